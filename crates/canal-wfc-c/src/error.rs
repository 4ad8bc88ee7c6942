//! Why a call made nothing.

use std::ffi::{CString, c_char};

use hexgames_calls::Refusal;
use hexgeo_files::json;

use crate::boundary::{c_string, start};

/// The kind of an error. A later release may add kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C)]
pub enum CanalStatus {
    /// There is no error.
    Ok = 0,
    /// An argument is NULL or not UTF-8, or its JSON is faulty.
    Invalid = 1,
    /// No map or world exists, whatever the seed.
    Impossible = 2,
    /// The solver gave up. Another seed may do.
    OutOfBudget = 3,
    /// The progress callback returned false.
    Cancelled = 4,
    /// A bug in the library.
    Failed = 5,
}

/// Why a call made nothing.
#[derive(Debug)]
pub struct CanalError {
    status: CanalStatus,
    message: CString,
    json: CString,
}

impl From<Refusal> for CanalError {
    fn from(refusal: Refusal) -> Self {
        let status = match refusal.code.as_str() {
            "invalid" => CanalStatus::Invalid,
            "impossible" => CanalStatus::Impossible,
            "out_of_budget" => CanalStatus::OutOfBudget,
            "cancelled" => CanalStatus::Cancelled,
            _ => CanalStatus::Failed,
        };
        Self { status, json: c_string(json::to_line(&refusal)), message: c_string(refusal.message) }
    }
}

/// The kind of the error, or `CANAL_STATUS_OK` for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn canal_error_status(error: Option<&CanalError>) -> CanalStatus {
    error.map_or(CanalStatus::Ok, |error| error.status)
}

/// The reason, for people: a line for each problem.
#[unsafe(no_mangle)]
pub extern "C" fn canal_error_message(error: Option<&CanalError>) -> *const c_char {
    start(error.map(|error| &error.message))
}

/// The reason, for programs: `{"code", "message", "problems", "rule", "cells"}`.
///
/// Each problem has a `code`, a `path` and a `message`. `rule` is the config key of a rule that
/// could not be kept, and `cells` says where, if that is known.
#[unsafe(no_mangle)]
pub extern "C" fn canal_error_json(error: Option<&CanalError>) -> *const c_char {
    start(error.map(|error| &error.json))
}

/// Frees an error.
#[unsafe(no_mangle)]
pub extern "C" fn canal_error_free(error: Option<Box<CanalError>>) {
    drop(error);
}
