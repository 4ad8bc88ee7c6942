use std::fmt;

use hexgeo::Hex;
use hexgeo_files::form::Path;
use hexgeo_files::{Code, Problem, Report, Severity};
use serde::Serialize;

use crate::word::words;

words! {
    /// The check that a [`Finding`] comes from.
    #[non_exhaustive]
    pub enum Validator {
        /// Reading the file: its syntax, keys, types, ranges and history.
        File = "file",
        /// [`Draft::validate_geometry`](crate::Draft::validate_geometry).
        Geometry = "geometry",
        /// [`Draft::validate_connections`](crate::Draft::validate_connections).
        Connections = "connections",
        /// [`Draft::validate_tile_placement`](crate::Draft::validate_tile_placement).
        TilePlacement = "tile_placement",
        /// [`Draft::validate_starting_sectors`](crate::Draft::validate_starting_sectors).
        StartingSectors = "starting_sectors",
        /// [`Draft::validate_ids`](crate::Draft::validate_ids).
        Layout = "layout",
    }
}

/// Something that a validator found, with its cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Finding {
    pub(crate) validator: Validator,
    pub(crate) cell: Option<Hex>,
    #[serde(flatten)]
    pub(crate) problem: Problem,
}

impl Finding {
    /// The check that found it.
    pub fn validator(&self) -> Validator {
        self.validator
    }

    /// The cell that it is about; none if it is about a stack, a player or the file as a whole.
    pub fn cell(&self) -> Option<Hex> {
        self.cell
    }

    /// Whether it keeps the galaxy from loading. If not, it is a warning.
    pub fn is_error(&self) -> bool {
        self.problem.severity() == Severity::Error
    }

    /// Its message, and its path in the galaxy file.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The same as an error, even if it was a warning.
    #[must_use]
    pub fn into_strict(self) -> Self {
        let report = std::iter::once(self.problem.clone()).collect::<Report>().into_strict();
        Self { problem: report.into_iter().next().unwrap_or(self.problem), ..self }
    }
}

/// A problem from reading a file, which is about no cell.
impl From<Problem> for Finding {
    fn from(problem: Problem) -> Self {
        Self { validator: Validator::File, cell: None, problem }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.cell {
            Some(cell) => write!(f, "{} [{} at {cell}]", self.problem, self.validator),
            None => write!(f, "{} [{}]", self.problem, self.validator),
        }
    }
}

/// A place in a galaxy file.
#[derive(Clone)]
pub(super) struct Spot {
    pub(super) path: Path,
    pub(super) cell: Option<Hex>,
}

impl Spot {
    pub(super) fn new(key: &'static str, cell: Option<Hex>) -> Self {
        Self { path: Path::default().key(key), cell }
    }

    pub(super) fn sector(index: usize, cell: Hex) -> Self {
        Self::new("sectors", Some(cell)).index(index)
    }

    pub(super) fn key(self, key: &'static str) -> Self {
        Self { path: self.path.key(key), ..self }
    }

    pub(super) fn index(self, index: usize) -> Self {
        Self { path: self.path.index(index), ..self }
    }
}

/// Collects what one validator finds.
pub(super) struct Findings {
    validator: Validator,
    pub(super) list: Vec<Finding>,
}

impl Findings {
    pub(super) fn new(validator: Validator) -> Self {
        Self { validator, list: Vec::new() }
    }

    pub(super) fn error(&mut self, at: Spot, message: impl fmt::Display) {
        self.note(Severity::Error, at, message);
    }

    pub(super) fn warn(&mut self, at: Spot, message: impl fmt::Display) {
        self.note(Severity::Warning, at, message);
    }

    fn note(&mut self, severity: Severity, at: Spot, message: impl fmt::Display) {
        let problem = Problem::at(severity, Code::BrokenRule, at.path, message);
        self.list.push(Finding { validator: self.validator, cell: at.cell, problem });
    }
}
