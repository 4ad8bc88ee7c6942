//! Refusals as `HexgamesError`, and doubts as `HexgamesWarning`.

use canal_wfc::{ImageError, WorldError};
use eclipse_map::ActionError;
use hexgames_calls::Refusal;
use hexgeo_files::form::Path;
use hexgeo_files::{Problem, Report};
use knights_tactics::{AiError, CommandError, GuessError, UndoError};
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

refusals!(Refusal, Report, WorldError, ImageError, ActionError);
refusals!(AiError, CommandError, GuessError, UndoError);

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
pub(crate) fn warn(problems: Bound<'_, PyAny>) -> PyResult<()> {
    if problems.is_truthy()? {
        problems.py().import("hexgames._errors")?.call_method1("warn", (problems,))?;
    }
    Ok(())
}

/// A report about a Python value, without the lines and columns of the JSON that it was written as.
pub(crate) fn unplaced(report: Report) -> Report {
    let unplaced = |old: Problem| {
        if old.position().is_none() {
            return old;
        }
        let path = Path(old.steps().to_vec());
        let new = Problem::at(old.severity(), old.code(), path, old.message());
        old.suggestion().into_iter().fold(new, Problem::with_suggestion)
    };
    report.into_iter().map(unplaced).collect()
}

/// [`unplaced`] for any refusal.
pub(crate) fn of_value(refusal: Refusal) -> Error {
    if refusal.problems.is_empty() { refusal.into() } else { unplaced(refusal.problems).into() }
}
