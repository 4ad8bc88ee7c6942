//! Why a canal call made nothing.

use std::ffi::c_char;

use crate::calls::error::{HexgamesError, hexgames_error_json, hexgames_error_message};

/// Why a call made nothing.
pub type CanalError = HexgamesError;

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

/// The kind of the error, or `CANAL_STATUS_OK` for NULL.
#[unsafe(no_mangle)]
pub extern "C" fn canal_error_status(error: Option<&CanalError>) -> CanalStatus {
    match error.map(HexgamesError::code) {
        None => CanalStatus::Ok,
        Some("invalid") => CanalStatus::Invalid,
        Some("impossible") => CanalStatus::Impossible,
        Some("out_of_budget") => CanalStatus::OutOfBudget,
        Some("cancelled") => CanalStatus::Cancelled,
        Some(_) => CanalStatus::Failed,
    }
}

/// As `hexgames_error_message`.
#[unsafe(no_mangle)]
pub extern "C" fn canal_error_message(error: Option<&CanalError>) -> *const c_char {
    hexgames_error_message(error)
}

/// As `hexgames_error_json`.
#[unsafe(no_mangle)]
pub extern "C" fn canal_error_json(error: Option<&CanalError>) -> *const c_char {
    hexgames_error_json(error)
}

/// Frees an error.
#[unsafe(no_mangle)]
pub extern "C" fn canal_error_free(error: Option<Box<CanalError>>) {
    drop(error);
}
