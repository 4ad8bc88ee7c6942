//! The result of a call.

use std::ffi::{CString, c_char};
use std::ptr;

use hexgames_calls::{Answer, Object, Refusal, Reply, Warnings};
use hexgeo_files::{Code, json};

use crate::boundary::{c_string, start};

/// What a call gave: an object to make more calls on, or data to read.
#[derive(Debug)]
pub struct HexgamesValue {
    object: Option<Object>,
    /// Each has a NUL after it.
    parts: Vec<Vec<u8>>,
    warnings: CString,
}

impl HexgamesValue {
    pub(crate) fn new(reply: Reply, warnings: &Warnings) -> Self {
        let mut parts = match reply {
            Reply::Object(object) => return object.into(),
            Reply::Nothing => Vec::new(),
            Reply::Bool(flag) => vec![flag.to_string().into()],
            Reply::Int(number) => vec![number.to_string().into()],
            Reply::Number(number) => vec![json::to_line(&number).into()],
            Reply::Text(text) | Reply::Json(text) => vec![text.into()],
            Reply::Bytes(bytes) => vec![bytes],
            Reply::Parts(parts) => parts,
        };
        for part in &mut parts {
            part.reserve_exact(1);
            part.push(0);
        }
        Self { object: None, parts, warnings: c_string(json::to_line(warnings)) }
    }

    /// The object, for the argument `name`.
    pub(crate) fn object(&self, name: &str) -> Answer<&Object> {
        let data = || Refusal::of_argument(name, Code::WrongType, "expected an object, found data");
        self.object.as_ref().ok_or_else(data)
    }
}

impl From<Object> for HexgamesValue {
    fn from(object: Object) -> Self {
        let warnings = c_string(json::to_line(object.warnings()));
        Self { object: Some(object), parts: Vec::new(), warnings }
    }
}

/// A result that is a string, as it is, and any other data as JSON. It is NULL for an object, and
/// if the call gave nothing.
#[unsafe(no_mangle)]
pub extern "C" fn hexgames_text(value: Option<&HexgamesValue>) -> *const c_char {
    value.and_then(|value| value.parts.first()).map_or(ptr::null(), |part| part.as_ptr().cast())
}

/// One part of a result, from 0; NULL past the last. Unless `size` is NULL, `*size` is set to its
/// number of bytes, after which there is a NUL.
///
/// Most data has one part, such as a PNG file. `cells` has the tiles' ids as JSON, and then five
/// `int32_t` for each cell. `to_tiled` has the map, and then each sheet's path and PNG file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexgames_part(
    value: Option<&HexgamesValue>,
    index: usize,
    size: *mut usize,
) -> *const u8 {
    let part = value.and_then(|value| value.parts.get(index));
    if !size.is_null() {
        // SAFETY: the header's contract.
        unsafe { size.write(part.map_or(0, |part| part.len() - 1)) };
    }
    part.map_or(ptr::null(), Vec::as_ptr)
}

/// What was doubtful in the call that gave it, such as a misspelt key: a JSON list of problems.
#[unsafe(no_mangle)]
pub extern "C" fn hexgames_warnings(value: Option<&HexgamesValue>) -> *const c_char {
    start(value.map(|value| &value.warnings))
}

/// The same object, for you to free apart from the first; NULL for data. A bot keeps its view so.
#[unsafe(no_mangle)]
pub extern "C" fn hexgames_share(object: Option<&HexgamesValue>) -> Option<Box<HexgamesValue>> {
    Some(Box::new(object?.object.clone()?.into()))
}

/// Frees an object or data.
#[unsafe(no_mangle)]
pub extern "C" fn hexgames_free(value: Option<Box<HexgamesValue>>) {
    drop(value);
}
