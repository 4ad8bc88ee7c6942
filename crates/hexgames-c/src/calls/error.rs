//! Why a call made nothing.

use std::ffi::{CString, c_char};

use hexgames_calls::Refusal;
use hexgeo_files::json;

use crate::boundary::{c_string, start};

/// Why a call made nothing.
#[derive(Debug)]
pub struct HexgamesError {
    code: CString,
    message: CString,
    json: CString,
}

impl HexgamesError {
    #[cfg(any(test, feature = "canal"))]
    pub(crate) fn code(&self) -> &str {
        self.code.to_str().unwrap_or_default()
    }
}

impl From<Refusal> for HexgamesError {
    fn from(refusal: Refusal) -> Self {
        let json = c_string(json::to_line(&refusal));
        Self { json, code: c_string(refusal.code), message: c_string(refusal.message) }
    }
}

/// `"invalid"` for bad input; otherwise such as `"impossible"`, `"cancelled"` or `"too_far"`.
#[unsafe(no_mangle)]
pub extern "C" fn hexgames_error_code(error: Option<&HexgamesError>) -> *const c_char {
    start(error.map(|error| &error.code))
}

/// The reason, for people: a line for each problem.
#[unsafe(no_mangle)]
pub extern "C" fn hexgames_error_message(error: Option<&HexgamesError>) -> *const c_char {
    start(error.map(|error| &error.message))
}

/// The reason, for programs: `{"code", "message", "problems", "rule", "cells"}`.
///
/// Each problem has a `code`, a `path` and a `message`. `rule` is the config key of a rule that a
/// canal map could not keep, and `cells` says where, if that is known.
#[unsafe(no_mangle)]
pub extern "C" fn hexgames_error_json(error: Option<&HexgamesError>) -> *const c_char {
    start(error.map(|error| &error.json))
}

/// Frees an error.
#[unsafe(no_mangle)]
pub extern "C" fn hexgames_error_free(error: Option<Box<HexgamesError>>) {
    drop(error);
}
