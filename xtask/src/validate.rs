//! Loads files through the crates' own loaders, and reports every problem.

use std::path::{Path, PathBuf};

use hexgeo_files::cli::{self, Failure};
use hexgeo_files::json::{self, Outline};
use hexgeo_files::{Problem, Report, Severity};

use crate::workspace::{self, files_under, shown};
use crate::{kinds, sync};

/// With no `paths`, checks `data/` and everything that is made from it.
pub(crate) fn validate(paths: &[PathBuf], strict: bool) -> Result<(), Failure> {
    let root = workspace::root();
    let data = root.join("data");
    let mut tally = Tally { strict, ..Tally::default() };
    for path in if paths.is_empty() { std::slice::from_ref(&data) } else { paths } {
        if !path.is_dir() {
            tally.file(path, true)?;
            continue;
        }
        let (files, before) = (files_under(path)?, tally.files);
        for file in files {
            tally.file(&file, is_inside(&file, &data))?;
        }
        if tally.files == before {
            tally.record(path, None, error("this folder has no file of a known kind"))?;
        }
    }
    if paths.is_empty() {
        // A schema that exists was compared above.
        let is_unseen =
            |file: &&sync::Derived| !(file.path.starts_with(&data) && file.path.exists());
        for file in sync::derived_files(&root)?.iter().filter(is_unseen).filter(|f| f.is_stale()) {
            tally.record(&file.path, None, error(STALE))?;
        }
    }
    let Tally { files, errors, warnings, .. } = tally;
    tally.say(format!("files: {files}, errors: {errors}, warnings: {warnings}"))?;
    if errors == 0 { Ok(()) } else { Err(Failure::Reported) }
}

const STALE: &str = "this is not what its source gives; run `cargo xtask sync-data`";

fn error(message: impl std::fmt::Display) -> Report {
    Problem::new(Severity::Error, "$", message).into()
}

fn is_inside(file: &Path, folder: &Path) -> bool {
    let parent = file.parent().and_then(|parent| parent.canonicalize().ok());
    parent
        .zip(folder.canonicalize().ok())
        .is_some_and(|(parent, folder)| parent.starts_with(folder))
}

#[derive(Default)]
struct Tally {
    strict: bool,
    files: usize,
    errors: usize,
    warnings: usize,
}

impl Tally {
    fn file(&mut self, path: &Path, must_be_known: bool) -> Result<(), Failure> {
        let is_named_json = path.extension().is_some_and(|end| {
            end.eq_ignore_ascii_case("json") || end.eq_ignore_ascii_case("jsonc")
        });
        let bytes = match cli::read_file(shown(path), json::MAX_BYTES_LARGE) {
            Ok(bytes) => bytes,
            Err(Failure::Input(message)) => return self.record(path, None, error(message)),
            Err(_) => return self.record(path, None, json::too_large(json::MAX_BYTES_LARGE)),
        };
        let outline = match Outline::of(&bytes) {
            Ok(outline) => outline,
            Err(report) if must_be_known || is_named_json => {
                return self.record(path, None, report);
            }
            Err(_) => return self.skip(path),
        };
        if outline.has("$schema") && outline.has("properties") {
            return self.schema(path, &bytes, must_be_known);
        }
        if outline.is(kinds::EXPORT) {
            return self
                .say(format!("{}: skipped: an export; check its map", cli::name_of(shown(path))));
        }
        match kinds::identify(&outline, &bytes) {
            Ok(kind) => self.record(path, Some(kind.format), (kind.load)(&bytes)),
            // A misspelt format is meant to be one of ours.
            Err(problem) if must_be_known || problem.suggestion().is_some() => {
                self.record(path, None, problem.into())
            }
            Err(_) => self.skip(path),
        }
    }

    /// A schema is right if it says what the types say now.
    fn schema(&mut self, path: &Path, bytes: &[u8], must_be_known: bool) -> Result<(), Failure> {
        let value = |bytes| json::load(bytes, json::MAX_BYTES, |root| root.to_value()).ok();
        let found = value(bytes).map(|(value, _)| value).unwrap_or_default();
        match sync::SCHEMAS.iter().find(|(format, _)| found["title"] == *format) {
            Some((_, ours)) if value(ours.as_bytes()).is_some_and(|(ours, _)| ours == found) => {
                self.record(path, Some("schema"), Report::new())
            }
            Some(_) => self.record(path, Some("schema"), error(STALE)),
            None if must_be_known => {
                self.record(path, None, error("this is the schema of no known format"))
            }
            None => self.skip(path),
        }
    }

    fn skip(&self, path: &Path) -> Result<(), Failure> {
        self.say(format!("{}: skipped: of no known kind", cli::name_of(shown(path))))
    }

    fn record(&mut self, path: &Path, kind: Option<&str>, report: Report) -> Result<(), Failure> {
        let report = if self.strict { report.into_strict() } else { report };
        self.files += 1;
        self.errors += report.errors().count();
        self.warnings += report.warnings().count();
        let name = cli::name_of(shown(path));
        for problem in report.problems() {
            self.say(format!("{name}: {problem}"))?;
        }
        let verdict = if report.has_errors() { "not a valid" } else { "a valid" };
        kind.map_or(Ok(()), |kind| self.say(format!("{name}: {verdict} {kind}")))
    }

    /// The exit code must tell of every file, so a closed pipe does not end the run.
    fn say(&self, line: String) -> Result<(), Failure> {
        match cli::print(line + "\n") {
            Err(Failure::ClosedPipe) => Ok(()),
            result => result,
        }
    }
}
