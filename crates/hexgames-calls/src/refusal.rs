//! Every error in one shape.

use std::fmt::Display;

use hexgeo::Hex;
use hexgeo_files::form::Path;
use hexgeo_files::{Code, Problem, Report, Severity};
use serde::Serialize;

/// What a call gives.
pub type Answer<T> = Result<T, Refusal>;

/// Why a call was refused.
#[derive(Debug, Serialize)]
pub struct Refusal {
    /// `invalid` for bad input; otherwise such as `impossible`, `cancelled` or `too_far`.
    pub code: String,
    /// The reason, for people.
    pub message: String,
    /// With `invalid`, everything that is wrong with the input.
    pub problems: Report,
    /// The config key of the rule that a canal map could not keep.
    pub rule: Option<&'static str>,
    /// The cells at which it could not.
    pub cells: Vec<Hex>,
}

impl Refusal {
    /// A refusal of sound input.
    pub fn new(code: impl Into<String>, message: impl Display) -> Self {
        let (code, message) = (code.into(), message.to_string());
        Self { code, message, problems: Report::new(), rule: None, cells: Vec::new() }
    }

    /// Bad input with one problem.
    pub fn invalid(code: Code, path: Path, message: impl Display) -> Self {
        Report::from(Problem::at(Severity::Error, code, path, message)).into()
    }

    /// An argument that is bad as a whole.
    pub fn of_argument(name: &str, code: Code, message: impl Display) -> Self {
        Self::invalid(code, Path::default(), format_args!("{name}: {message}"))
    }
}

impl From<Report> for Refusal {
    fn from(report: Report) -> Self {
        let message = report.to_string();
        Self { problems: report, ..Self::new("invalid", message) }
    }
}

/// A report about a value, without the lines and columns of the JSON that it was written as.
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
