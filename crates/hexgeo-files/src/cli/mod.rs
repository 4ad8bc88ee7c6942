//! What the workspace's binaries share: files, streams and exit codes.
//!
//! This is the one module that prints and opens files. Only a binary's `cli` feature turns it on,
//! and no library code calls it.

mod files;
mod replace;
#[cfg(feature = "tiled")]
mod tiled;

use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;

use hexgeo::Hex;

pub use self::files::{Files, is_same_file, resolved};
#[cfg(feature = "tiled")]
pub use self::tiled::{parse_tiled, read_tiled};
use crate::text::{printable, quoted};
use crate::{Report, Seed, json};

/// Why a command stops early. Any error type converts to it with `?`.
#[derive(Debug)]
pub enum Failure {
    /// Bad input or no solution: exit code 1, with this message.
    Input(String),
    /// Flags that make no sense together: exit code 2, with this message.
    Usage(String),
    /// Exit code 1; the cause has been printed.
    Reported,
    /// Whoever read our output has gone: exit code 0, with no message.
    ClosedPipe,
}

impl Failure {
    /// Bad input or no solution.
    pub fn input(message: impl Display) -> Failure {
        Failure::Input(message.to_string())
    }

    /// Bad usage.
    pub fn usage(message: impl Display) -> Failure {
        Failure::Usage(message.to_string())
    }
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Failure {
        Failure::input(error)
    }
}

/// Prints the failure, if any, and gives the exit code: the last line of `main`.
pub fn exit(result: Result<(), Failure>) -> ExitCode {
    let (code, text) = match result {
        Ok(()) | Err(Failure::ClosedPipe) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Input(text)) => (1, text),
        Err(Failure::Usage(text)) => (2, text),
    };
    let is_labelled = text.starts_with("error: ") || text.starts_with("warning: ");
    message(format_args!("{}{text}", if is_labelled { "" } else { "error: " }));
    ExitCode::from(code)
}

/// Prints to stderr with control characters spelled out. Unlike `eprintln!`, it never panics.
pub fn message(text: impl Display) {
    let mut stderr = io::stderr().lock();
    for line in text.to_string().lines() {
        let _ = writeln!(stderr, "{}", printable(line));
    }
}

/// Prints to stdout as it is, and flushes. Unlike `print!`, it never panics.
pub fn print(bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()).map_err(|error| {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::input(format_args!("cannot write to standard output: {error}")),
        }
    })
}

/// Writes a command's result to its `--out` file, or else to stdout.
pub fn output(out: Option<&Path>, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    write_file(out.unwrap_or(Path::new("-")), bytes)
}

/// Whether `path` is `-`, which stands for stdin or stdout.
pub fn is_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// What messages call the input `path`.
pub fn name_of(path: &Path) -> String {
    if is_stream(path) { "<stdin>".to_owned() } else { printable(&path.to_string_lossy()).into() }
}

/// Reads a file, or stdin for `-`, taking no more memory than `max_bytes` allows.
pub fn read_file(path: &Path, max_bytes: usize) -> Result<Vec<u8>, Failure> {
    let unreadable = |error| Failure::input(format_args!("cannot read {}: {error}", name_of(path)));
    let too_large = || {
        print_report(path, &json::too_large(max_bytes));
        Failure::Reported
    };
    let source: Box<dyn Read> = if is_stream(path) {
        Box::new(io::stdin().lock())
    } else {
        let file = File::open(path).map_err(unreadable)?;
        if file.metadata().is_ok_and(|metadata| metadata.len() > max_bytes as u64) {
            return Err(too_large());
        }
        Box::new(file)
    };
    let mut bytes = Vec::new();
    source.take(max_bytes as u64 + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() > max_bytes { Err(too_large()) } else { Ok(bytes) }
}

/// Prints each problem to stderr after its file's name.
pub fn print_report(path: &Path, report: &Report) {
    for problem in report.problems() {
        message(format_args!("{}: {problem}", name_of(path)));
    }
}

/// Prints what a loader found in `path`, and fails on an error, or with `strict` on a warning.
pub fn accept<T>(
    path: &Path,
    strict: bool,
    loaded: Result<(T, Report), Report>,
) -> Result<T, Failure> {
    let (value, report) = match loaded {
        Ok((value, warnings)) => (Some(value), warnings),
        Err(report) => (None, report),
    };
    let report = if strict { report.into_strict() } else { report };
    print_report(path, &report);
    value.filter(|_| !report.has_errors()).ok_or(Failure::Reported)
}

/// [`read_file`], then `load`, then [`accept`].
pub fn load<T>(
    path: &Path,
    max_bytes: usize,
    strict: bool,
    load: impl FnOnce(Vec<u8>) -> Result<(T, Report), Report>,
) -> Result<T, Failure> {
    accept(path, strict, load(read_file(path, max_bytes)?))
}

/// Writes a file, whole or not at all if it is a plain one, making its folder if need be; `-` is stdout.
pub fn write_file(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), Failure> {
    if is_stream(path) {
        return print(bytes);
    }
    replace::replace(path, bytes.as_ref()).map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> Failure {
    match error.kind() {
        io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => Failure::input(format_args!("cannot write {}: {error}", name_of(path))),
    }
}

/// A seed from the operating system, small enough for any JSON reader to hold as a number.
pub fn system_seed() -> Result<u64, Failure> {
    let failure = |error| Failure::input(format_args!("cannot draw a seed: {error}; give --seed"));
    Ok(getrandom::u64().map_err(failure)? & Seed::MAX_UNQUOTED)
}

/// The `schema` subcommand: writes the schema of `format`, or with none lists the formats.
pub fn print_schema(
    schemas: &[(&str, String)],
    format: Option<&str>,
    out: Option<&Path>,
) -> Result<(), Failure> {
    let names = || schemas.iter().map(|(name, _)| *name);
    let Some(format) = format else {
        return output(out, names().flat_map(|name| [name, "\n"]).collect::<String>());
    };
    let is_meant = |name: &str| {
        let short = name.split_once('_').map_or(name, |(_game, short)| short);
        json::same_word(name, format) || json::same_word(short, format)
    };
    let Some((_, schema)) = schemas.iter().find(|(name, _)| is_meant(name)) else {
        let (known, found) = (json::list(names()), quoted(format));
        return Err(Failure::usage(format_args!("expected {known}, found {found}")));
    };
    output(out, schema)
}

/// Parses a cell given as `Q,R` or `(Q, R)`.
pub fn parse_hex(text: &str) -> Result<Hex, String> {
    let parts = text.trim().trim_start_matches('(').trim_end_matches(')').split_once(',');
    let hex =
        parts.and_then(|(q, r)| Some(Hex::new(q.trim().parse().ok()?, r.trim().parse().ok()?)));
    hex.filter(|hex| hex.is_within_limit()).ok_or_else(|| {
        format!("expected a cell such as 2,-1 within ±{}, found {}", Hex::LIMIT, quoted(text))
    })
}

/// Parses `--seeds A..B`, which includes both ends, or a single seed.
pub fn parse_seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<u64>(), last.trim_start_matches('=').trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(first), Ok(last)) => Err(format!("the range is empty; did you mean {last}..{first}?")),
        _ => Err(format!("expected seeds such as 1..100, found {}", quoted(text))),
    }
}
