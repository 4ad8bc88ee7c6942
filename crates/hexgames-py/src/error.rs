//! Refusals as `HexgamesError`, and doubts as `HexgamesWarning`.

use hexgames_calls::{Refusal, Warnings};
use hexgeo_files::Report;
use knights_tactics::{AiError, CommandError};
use pyo3::prelude::*;

use crate::values::to_python;

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Unlike a `HexgamesError`, it can be made without the interpreter lock.
pub(crate) enum Error {
    Refused(Box<Refusal>),
    Raised(PyErr),
}

macro_rules! refusals {
    ($($kind:ty),+) => {$(
        impl From<$kind> for Error {
            fn from(error: $kind) -> Self {
                Self::Refused(Box::new(error.into()))
            }
        }
    )+};
}

refusals!(Refusal, Report, AiError, CommandError);

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self::Raised(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Raised(error) => error,
            Error::Refused(refusal) => Python::attach(|py| {
                let made = to_python(py, &refusal).and_then(|fields| {
                    py.import("hexgames._errors")?.call_method1("refuse", (fields,))
                });
                made.map_or_else(|error| error, PyErr::from_value)
            }),
        }
    }
}

/// Issues a warning for each of a list of problems.
pub(crate) fn warn(py: Python<'_>, problems: &Warnings) -> PyResult<()> {
    if !problems.is_empty() {
        py.import("hexgames._errors")?.call_method1("warn", (to_python(py, problems)?,))?;
    }
    Ok(())
}
