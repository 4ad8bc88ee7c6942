//! The arguments of a call.

use std::ffi::{CStr, c_char, c_void};
use std::ops::ControlFlow;
use std::slice;

use hexgames_calls::{Answer, Entry, Given, Host, Object, Progress, Refusal, Type};
use hexgeo_files::{Code, json};

use super::unknown;
use super::value::HexgamesValue;
use crate::boundary::{c_string, text};

/// Is told `{"attempt", "stage", "filled", "cells"}` every few thousand steps of a solve. It returns
/// true to go on, and false to cancel.
pub type HexgamesOnProgress =
    Option<unsafe extern "C" fn(progress: *const c_char, user: *mut c_void) -> bool>;

/// Is lent a `knights.View`, and returns its command as JSON, or NULL to cancel. That text stays
/// yours; it is copied as soon as the function returns, so it must not lie on its stack.
pub type HexgamesBot =
    Option<unsafe extern "C" fn(view: *const HexgamesValue, user: *mut c_void) -> *const c_char>;

/// One argument: its name, and one of the other fields. The rest must be zero.
#[derive(Debug)]
#[repr(C)]
pub struct HexgamesArgument {
    /// The parameter's name.
    pub name: *const c_char,
    /// A value as JSON, such as `7` or `{"q": 1, "r": 2}`.
    pub json: *const c_char,
    /// A string. For a file, it is the file's text or a shipped one's name.
    pub text: *const c_char,
    /// The bytes of a file.
    pub bytes: *const u8,
    /// The number of `bytes`.
    pub size: usize,
    /// An object.
    pub object: *const HexgamesValue,
    /// A progress callback.
    pub on_progress: HexgamesOnProgress,
    /// A player.
    pub bot: HexgamesBot,
    /// Is handed to `on_progress` or `bot`.
    pub user: *mut c_void,
}

impl HexgamesArgument {
    /// # Safety
    ///
    /// Its pointers are NULL or valid.
    unsafe fn given(&self, name: &str, kind: Type) -> Answer<Given<'_>> {
        let refuse = |code, message| Err(Refusal::of_argument(name, code, message));
        let pointers = [self.json.cast(), self.text.cast(), self.bytes, self.object.cast()];
        let functions = [self.on_progress.is_some(), self.bot.is_some()];
        let are_set = pointers.map(|it: *const u8| !it.is_null()).into_iter().chain(functions);
        if are_set.filter(|&is_set| is_set).count() > 1 {
            return refuse(Code::Conflict, "set only one field beside the name");
        }
        // SAFETY: the caller's promise.
        Ok(unsafe {
            match (functions, kind.required()) {
                ([true, _], Type::Player) => return refuse(Code::WrongType, "expected a bot"),
                ([_, true], Type::Progress) => {
                    return refuse(Code::WrongType, "expected on_progress");
                }
                ([true, _] | [_, true], _) => Given::Function,
                _ if !self.json.is_null() => Given::Json(text(name, self.json)?.as_bytes().into()),
                _ if !self.text.is_null() => Given::Text(text(name, self.text)?.into()),
                _ if !self.bytes.is_null() => {
                    Given::Bytes(slice::from_raw_parts(self.bytes, self.size).into())
                }
                _ => match self.object.as_ref() {
                    Some(value) => Given::Object(value.object(name)?.clone()),
                    None => Given::Absent,
                },
            }
        })
    }
}

/// The arguments in the order of an entry's parameters.
pub(super) struct Placed<'a>(Vec<Option<&'a HexgamesArgument>>);

// SAFETY: the table calls its host only on the thread that made the call.
unsafe impl Sync for Placed<'_> {}

impl<'a> Placed<'a> {
    /// # Safety
    ///
    /// Their pointers are NULL or valid, and their functions may be called, for `'a`.
    pub(super) unsafe fn new(
        entry: &Entry,
        arguments: &'a [HexgamesArgument],
    ) -> Answer<(Self, Vec<Given<'a>>)> {
        let mut placed = vec![None; entry.parameters.len()];
        let mut givens = vec![Given::Absent; placed.len()];
        for argument in arguments {
            // SAFETY: the caller's promise.
            let name = unsafe { text("name", argument.name) }?;
            let names = || entry.parameters.iter().map(|it| it.name);
            let place = names().position(|it| it == name);
            let place = place.ok_or_else(|| unknown("parameter", name, names()))?;
            if placed[place].replace(argument).is_some() {
                return Err(Refusal::of_argument(name, Code::Repeated, "it is given twice"));
            }
            // SAFETY: the caller's promise.
            givens[place] = unsafe { argument.given(name, entry.parameters[place].kind) }?;
        }
        Ok((Self(placed), givens))
    }
}

impl Host for Placed<'_> {
    fn progress(&self, place: usize, progress: &Progress) -> ControlFlow<()> {
        let progress = c_string(json::to_line(progress));
        // SAFETY: the promise made to `new`.
        let tell =
            |it: &HexgamesArgument| Some(unsafe { it.on_progress?(progress.as_ptr(), it.user) });
        match self.0[place].and_then(tell) {
            Some(false) => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        }
    }

    fn choose(&self, place: usize, view: Object) -> ControlFlow<(), Given<'static>> {
        let view = HexgamesValue::from(view);
        // SAFETY: the promise made to `new`, and the bot's to return NULL or a string.
        let ask = |it: &HexgamesArgument| unsafe {
            let command = it.bot?(&raw const view, it.user);
            (!command.is_null()).then(|| CStr::from_ptr(command).to_bytes().to_vec())
        };
        let command = self.0[place].and_then(ask);
        command.map_or(ControlFlow::Break(()), |it| ControlFlow::Continue(Given::Bytes(it.into())))
    }
}
