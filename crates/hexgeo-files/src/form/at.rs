//! Where a check is looking, and where its problems go.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fmt::{self, Display};

use super::{Form, Key, Path, Step};
use crate::json::{Node, nearest};
use crate::{Code, Problem, Report, Severity};

/// A place in a draft. A problem noted there gets its path and, if the draft came from a file, the
/// line of the nearest value that the file has. `Display` gives the path.
#[derive(Clone, Debug)]
pub struct At<'a> {
    origin: Origin<'a>,
    path: Path,
}

#[derive(Clone, Copy, Debug)]
enum Origin<'a> {
    File(Node<'a>),
    Builder(&'a RefCell<Report>),
}

impl<'a> From<Node<'a>> for At<'a> {
    fn from(node: Node<'a>) -> At<'a> {
        At { origin: Origin::File(node), path: Path::default() }
    }
}

impl<'a> At<'a> {
    /// The value under `key`.
    #[must_use]
    pub fn key(&self, key: impl Into<Cow<'static, str>>) -> At<'a> {
        At { origin: self.origin, path: self.path.clone().key(key) }
    }

    /// The item at `index`.
    #[must_use]
    pub fn index(&self, index: usize) -> At<'a> {
        At { origin: self.origin, path: self.path.clone().index(index) }
    }

    /// Notes an error here.
    pub fn error(&self, code: Code, message: impl Display) {
        self.note(Severity::Error, code, || (message, None));
    }

    /// Notes a warning here.
    pub fn warn(&self, code: Code, message: impl Display) {
        self.note(Severity::Warning, code, || (message, None));
    }

    /// Notes an error here and returns `None`.
    pub fn fail<T>(&self, code: Code, message: impl Display) -> Option<T> {
        self.error(code, message);
        None
    }

    /// Notes that `name` is none of `known`, with the nearest, and returns `None`.
    pub fn unknown<'n, T>(
        &self,
        message: impl Display,
        name: &str,
        known: impl IntoIterator<Item = &'n str>,
    ) -> Option<T> {
        self.note(Severity::Error, Code::UnknownName, || (message, nearest(name, known)));
        None
    }

    /// Notes a problem, and works out its message and suggestion only if it is going to be listed.
    pub fn note<'s, M: Display>(
        &self,
        severity: Severity,
        code: Code,
        describe: impl FnOnce() -> (M, Option<&'s str>),
    ) {
        let problem = |path| {
            let (message, suggestion) = describe();
            let problem = Problem::at(severity, code, path, message);
            suggestion.into_iter().fold(problem, Problem::with_suggestion)
        };
        match self.origin {
            Origin::File(node) => node.note_below(&self.path.0, severity, problem),
            Origin::Builder(report) => report.borrow_mut().push(problem(self.path.clone())),
        }
    }

    /// Takes over problems from [`collect`], whose root stands for this place.
    pub fn adopt(&self, problems: impl IntoIterator<Item = Problem>) {
        for problem in problems {
            let at = At { origin: self.origin, path: self.path.clone().join(problem.steps()) };
            at.note(problem.severity(), problem.code(), || {
                (problem.message(), problem.suggestion())
            });
        }
    }

    /// The `version` that the file states for the object here, for reading what an older one meant.
    pub fn stated_version(&self) -> Option<u32> {
        let Origin::File(root) = self.origin else { return None };
        let object = self.path.0.iter().try_fold(root, |node, step| match step {
            Step::Key(key) => node.peek(key),
            Step::Index(index) => node.items()?.nth(*index),
        })?;
        object.peek("version")?.as_int()?.try_into().ok()
    }

    /// The number of errors noted so far, anywhere.
    pub fn error_count(&self) -> usize {
        match self.origin {
            Origin::File(node) => node.error_count(),
            Origin::Builder(report) => report.borrow().errors().count(),
        }
    }

    /// What `check` gives, unless it notes an error.
    pub fn sound<T>(&self, check: impl FnOnce() -> Option<T>) -> Option<T> {
        let errors = self.error_count();
        check().filter(|_| self.error_count() == errors)
    }
}

impl Display for At<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.origin {
            Origin::File(node) => node.path().join(&self.path.0).fmt(f),
            Origin::Builder(_) => self.path.fmt(f),
        }
    }
}

/// Runs a check that has no file behind it, and gives its result with its problems.
pub fn collect<T>(check: impl FnOnce(&At<'_>) -> T) -> (T, Report) {
    let report = RefCell::default();
    let value = check(&At { origin: Origin::Builder(&report), path: Path::default() });
    (value, report.into_inner())
}

/// Holds a builder's draft to its limits and runs `check`. Gives the value and any warnings.
///
/// # Errors
///
/// Every problem, if any is an error.
pub fn build<D: Form, T>(
    mut draft: D,
    check: impl FnOnce(D, &At<'_>) -> Option<T>,
) -> Result<(T, Report), Report> {
    let (value, report) =
        collect(|at| if draft.vet(&Key::ANY, at) { check(draft, at) } else { None });
    report.verdict(value)
}
