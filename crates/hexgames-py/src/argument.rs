//! Python's values as the table's arguments.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::slice;

use hexgames_calls::{Argument, Call, FileType, Given, Refusal, Type};
use hexgeo_files::{Code, json, text};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyDict, PyInt, PyRange, PyString};

use crate::error::{Result, warn};
use crate::handle::Handle;
use crate::values::{Value, to_json};
use crate::waiting::Unattended;

/// What was given for the parameter `name`.
pub(crate) fn given(name: &str, kind: Type, value: &Value<'_>) -> Result<Given<'static>> {
    if value.is_none() {
        return Ok(Given::Absent);
    } else if let Ok(handle) = value.cast::<Handle>() {
        return Ok(Given::Object(handle.get().0.clone()));
    }
    match kind.required() {
        Type::Progress | Type::Player if value.is_callable() => Ok(Given::Function),
        Type::Object(_) => match value.getattr_opt("_sight")? {
            Some(sight) if sight.is_instance_of::<Handle>() => given(name, kind, &sight),
            _ => contents(name, value, json::MAX_BYTES),
        },
        Type::Seeds => seeds(name, value),
        Type::File(file) if file.may_be_path && is_path(file, value)? => {
            open(name, value, file.max_bytes)
        }
        Type::File(file) => contents(name, value, file.max_bytes),
        Type::Bytes if value.is_instance_of::<PyString>() || value.hasattr("__fspath__")? => {
            open(name, value, json::MAX_BYTES_LARGE)
        }
        _ => contents(name, value, json::MAX_BYTES),
    }
}

/// Reads an argument of a call that is not in the table.
pub(crate) fn read<T: for<'a> Argument<'a>>(name: &'static str, value: &Value<'_>) -> Result<T> {
    let given = given(name, <T as Argument<'_>>::TYPE, value)?;
    let call = Call::new(None, slice::from_ref(&given), &Unattended);
    let read = call.input(&mut (0..), name).read()?;
    warn(value.py(), &call.warnings())?;
    Ok(read)
}

fn contents(name: &str, value: &Value<'_>, max_bytes: usize) -> Result<Given<'static>> {
    Ok(if let Ok(Ok(text)) = value.cast::<PyString>().map(|text| text.to_str()) {
        Given::Text(text.to_owned().into())
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        Given::Bytes(bytes.as_bytes().to_vec().into())
    } else if let Ok(bytes) = value.cast::<PyByteArray>() {
        Given::Bytes(bytes.to_vec().into())
    } else {
        Given::Json(to_json(name, value, max_bytes)?.into())
    })
}

/// A shipped thing's name comes before a file of that name.
fn is_path(file: &FileType, value: &Value<'_>) -> Result<bool> {
    let Ok(text) = value.cast::<PyString>() else {
        return Ok(!value.is_instance_of::<PyDict>() && value.hasattr("__fspath__")?);
    };
    let text = text.to_string_lossy();
    let is_shipped = file.shipped.iter().any(|name| json::same_word(&text, name));
    let is_file = || text.contains(['.', '/', '\\']) || Path::new(&*text).is_file();
    Ok(!text.contains('{')
        && !is_shipped
        && !text.trim().is_empty()
        && (file.shipped.is_empty() || is_file()))
}

fn open(name: &str, value: &Value<'_>, max_bytes: usize) -> Result<Given<'static>> {
    let unusable = |error| Refusal::of_argument(name, Code::WrongType, error);
    let (path, mut bytes) = (value.extract::<PathBuf>().map_err(unusable)?, Vec::new());
    // One byte past the limit is enough for the reader to refuse it.
    let read = || File::open(&path)?.take(max_bytes as u64 + 1).read_to_end(&mut bytes);
    value.py().detach(read).map_err(|error| {
        let path = text::shortened(&path.to_string_lossy(), 200).to_string();
        let message = format_args!("cannot read the file {path}: {error}");
        Refusal::of_argument(name, Code::Missing, message)
    })?;
    Ok(Given::Bytes(bytes.into()))
}

fn seeds(name: &str, range: &Value<'_>) -> Result<Given<'static>> {
    if !range.is_instance_of::<PyRange>() || range.getattr("step")?.ne(1)? {
        let message = "expected a range with a step of 1, such as range(100)";
        return Err(Refusal::of_argument(name, Code::WrongType, message).into());
    }
    let ends = PyDict::new(range.py());
    ends.set_item("first", range.getattr("start")?)?;
    ends.set_item("last", range.getattr("stop")?.sub(PyInt::new(range.py(), 1))?)?;
    contents(name, &ends, json::MAX_BYTES)
}
