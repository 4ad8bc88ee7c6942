//! Taking pointers from C, and handing them over.

use std::ffi::{CStr, CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;

use hexgames_calls::{Answer, Refusal};
use hexgeo_files::Code;

use crate::calls::error::HexgamesError;

/// An argument that may not be NULL.
pub(crate) fn given<T>(name: &str, argument: Option<T>) -> Answer<T> {
    argument.ok_or_else(|| Refusal::of_argument(name, Code::Missing, "the pointer is NULL"))
}

/// A string argument.
///
/// # Safety
///
/// `start` is NULL, or a string that ends in a NUL and outlives `'a`.
pub(crate) unsafe fn text<'a>(name: &str, start: *const c_char) -> Answer<&'a str> {
    // SAFETY: the caller's promise.
    let string = given(name, (!start.is_null()).then(|| unsafe { CStr::from_ptr(start) }))?;
    string.to_str().map_err(|error| Refusal::of_argument(name, Code::Encoding, error))
}

/// Text for C. A NUL within it, which would cut it short, becomes U+FFFD.
pub(crate) fn c_string(text: String) -> CString {
    let text = if text.contains('\0') { text.replace('\0', "\u{fffd}") } else { text };
    CString::new(text).unwrap_or_default()
}

/// The start of a string, or NULL.
pub(crate) fn start(string: Option<&CString>) -> *const c_char {
    string.map_or(ptr::null(), |string| string.as_ptr())
}

/// Runs `work`, with a panic as one more refusal.
pub(crate) fn guarded<T>(work: impl FnOnce() -> Answer<T>) -> Answer<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let said = panic.downcast_ref::<String>().map(String::as_str);
        let said = said.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Refusal::new("failed", format_args!("a bug in hexgames; please report it: {said}")))
    })
}

/// Hands C what `work` makes, or else its error.
///
/// # Safety
///
/// `error` is NULL, or can be written.
pub(crate) unsafe fn make<T>(
    error: *mut *mut HexgamesError,
    work: impl FnOnce() -> Answer<T>,
) -> Option<Box<T>> {
    let (made, refusal) = match guarded(work) {
        Ok(made) => (Some(Box::new(made)), None),
        Err(refusal) => (None, Some(refusal)),
    };
    if !error.is_null() {
        let owned = |refusal| Box::into_raw(Box::new(HexgamesError::from(refusal)));
        // SAFETY: the caller's promise.
        unsafe { error.write(refusal.map_or(ptr::null_mut(), owned)) };
    }
    made
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::calls::error::hexgames_error_message;

    #[test]
    fn a_panic_becomes_an_error() {
        let mut error = ptr::null_mut();
        // SAFETY: `error` is a local, and `make` fills it with a box.
        let error = unsafe {
            assert!(make::<()>(&raw mut error, || panic!("cell {}", 1 + 6)).is_none());
            Box::from_raw(error)
        };
        assert_eq!(error.code(), "failed");
        // SAFETY: the error outlives its message.
        let message = unsafe { text("message", hexgames_error_message(Some(&error))) };
        assert!(message.unwrap().ends_with("cell 7"));
    }
}
