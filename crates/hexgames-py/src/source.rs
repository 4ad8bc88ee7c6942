//! Arguments that stand for a file: its value, its text, its bytes or its path.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use hexgames_calls::{Refusal, argument};
use hexgeo_files::{Code, Report, json};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyString};

use crate::error::{Error, Result, of_value, unplaced, warn};
use crate::values::{Value, to_json, to_python};
use crate::waiting::aside;

/// What a loader gives: a checked value and its warnings, or its errors.
type Loaded<T> = std::result::Result<(T, Report), Report>;

pub(crate) struct Source {
    pub(crate) bytes: Vec<u8>,
    /// The bytes were written from a Python value, so their lines mean nothing to the caller.
    is_value: bool,
}

/// Whether this is a `str` that is no file's text.
fn is_name(value: &Value<'_>) -> bool {
    let text = value.cast::<PyString>().map(|text| text.to_string_lossy());
    text.is_ok_and(|text| !text.contains('{') && !text.trim().is_empty())
}

impl Source {
    /// A file of the kind that people type. `None` is one with no keys.
    pub(crate) fn typed(name: &str, value: Option<&Value<'_>>) -> Result<Self> {
        let empty = || Ok(Self { bytes: b"{}".to_vec(), is_value: true });
        value.map_or_else(empty, |value| Self::file(name, value, json::MAX_BYTES))
    }

    pub(crate) fn file(name: &str, value: &Value<'_>, max_bytes: usize) -> Result<Self> {
        if !is_name(value) && !value.hasattr("__fspath__")? {
            return Self::contents(name, value, max_bytes);
        }
        let unusable = |error| Refusal::of_argument(name, Code::WrongType, error);
        let (path, mut bytes) = (value.extract::<PathBuf>().map_err(unusable)?, Vec::new());
        // One byte past the limit is enough for the loader to refuse it.
        let read = || File::open(&path)?.take(max_bytes as u64 + 1).read_to_end(&mut bytes);
        match value.py().detach(read) {
            Ok(_) => Ok(Self { bytes, is_value: false }),
            Err(error) => {
                let path = hexgeo_files::text::shortened(&path.to_string_lossy(), 200).to_string();
                let message = format_args!("cannot read the file {path}: {error}");
                Err(Refusal::of_argument(name, Code::Missing, message).into())
            }
        }
    }

    /// Never a path, since a command may come from a stranger.
    pub(crate) fn contents(name: &str, value: &Value<'_>, max_bytes: usize) -> Result<Self> {
        let bytes = if let Ok(Ok(text)) = value.cast::<PyString>().map(|text| text.to_str()) {
            text.as_bytes().to_vec()
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            bytes.as_bytes().to_vec()
        } else if let Ok(bytes) = value.cast::<PyByteArray>() {
            bytes.to_vec()
        } else {
            return Ok(Self { bytes: to_json(name, value, max_bytes)?, is_value: true });
        };
        Ok(Self { bytes, is_value: false })
    }

    /// The error for a refusal of this file.
    pub(crate) fn refuse(&self, refusal: impl Into<Refusal>) -> Error {
        if self.is_value { of_value(refusal.into()) } else { refusal.into().into() }
    }

    /// Runs a loader, and issues its warnings.
    pub(crate) fn load<T>(
        &self,
        py: Python<'_>,
        load: impl FnOnce(&[u8]) -> Loaded<T>,
    ) -> Result<(T, Report)> {
        self.settle(py, load(&self.bytes))
    }

    /// [`load`](Self::load) for a file that may take long.
    pub(crate) fn load_aside<T: Send + 'static>(
        mut self,
        py: Python<'_>,
        load: impl FnOnce(&[u8]) -> Loaded<T> + Send + 'static,
    ) -> Result<(T, Report)> {
        let bytes = std::mem::take(&mut self.bytes);
        self.settle(py, aside(py, move || load(&bytes))?)
    }

    fn settle<T>(&self, py: Python<'_>, loaded: Loaded<T>) -> Result<(T, Report)> {
        let (value, doubts) = loaded.map_err(|report| self.refuse(report))?;
        let doubts = if self.is_value { unplaced(doubts) } else { doubts };
        if !doubts.is_empty() {
            warn(to_python(py, &doubts)?)?;
        }
        Ok((value, doubts))
    }
}

/// The shipped thing that `value` names, or `None` if it stands for a file. A name comes before a
/// file of that name.
pub(crate) fn shipped<T>(
    value: &Value<'_>,
    names: &[&str],
    find: impl FnOnce(&str) -> Option<T>,
) -> Result<Option<T>> {
    if !is_name(value) {
        return Ok(None);
    }
    let name = value.str()?.to_string_lossy().into_owned();
    match crate::argument::with("name", value, |json| argument::shipped(json, names, find)) {
        Err(_) if name.contains(['.', '/', '\\']) || PathBuf::from(name).is_file() => Ok(None),
        found => found.map(Some),
    }
}
