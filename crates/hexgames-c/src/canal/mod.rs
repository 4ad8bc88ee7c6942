//! Typed functions for the commonest canal calls, which need no JSON to be read.

pub mod error;
pub mod map;
pub mod solve;
pub mod tiles;
pub mod world;

use std::ffi::{c_char, c_void};
use std::fmt::Display;
use std::ops::ControlFlow;
use std::ptr;

use hexgames_calls::{Answer, Call, Entry, Given, Host, Object, Progress, Refusal, Reply};

use crate::boundary::text;
use crate::calls::value::HexgamesValue;
use crate::calls::{function, method};
use solve::{CanalOnProgress, CanalProgress};

/// An argument that is a file's text.
///
/// # Safety
///
/// As for [`text`].
unsafe fn file<'a>(name: &str, start: *const c_char) -> Answer<Given<'a>> {
    // SAFETY: the caller's promise.
    Ok(Given::Bytes(unsafe { text(name, start) }?.as_bytes().into()))
}

fn number(number: impl Display) -> Given<'static> {
    Given::Json(number.to_string().into_bytes().into())
}

/// Makes calls that give an object, and tells a callback of their progress.
struct Watcher(CanalOnProgress, *mut c_void);

// SAFETY: the table calls its host only on the thread that made the call.
unsafe impl Sync for Watcher {}

impl Watcher {
    const NONE: Self = Self(None, ptr::null_mut());

    /// # Safety
    ///
    /// `on_progress` may be called with `user` for as long as the result lives.
    unsafe fn new(on_progress: CanalOnProgress, user: *mut c_void) -> Self {
        Self(on_progress, user)
    }

    fn open(&self, name: &str, arguments: &[Given<'_>]) -> Answer<Object> {
        self.make(None, function(name)?, arguments)
    }

    fn call(&self, on: &HexgamesValue, name: &str, arguments: &[Given<'_>]) -> Answer<Object> {
        let object = on.object("object")?;
        self.make(Some(object), method(object, name)?, arguments)
    }

    fn make(&self, on: Option<&Object>, entry: &Entry, arguments: &[Given<'_>]) -> Answer<Object> {
        match Call::new(on, arguments, self).run(entry)?.0 {
            Reply::Object(object) => Ok(object),
            _ => Err(Refusal::new("failed", format_args!("{} made no object", entry.name))),
        }
    }
}

impl Host for Watcher {
    fn progress(&self, _: usize, told: &Progress) -> ControlFlow<()> {
        let &Progress { attempt, filled, cells, .. } = told;
        let progress = CanalProgress { attempt, filled, cells };
        // SAFETY: the promise made to `new`.
        match self.0.is_none_or(|tell| unsafe { tell(&raw const progress, self.1) }) {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    }

    fn choose(&self, _: usize, _: Object) -> ControlFlow<(), Given<'static>> {
        ControlFlow::Break(())
    }
}
