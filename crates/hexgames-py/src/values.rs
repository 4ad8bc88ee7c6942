//! Python's values to JSON and back.

use std::fmt::Display;

use hexgames_calls::Refusal;
use hexgeo_files::form::{Path, Step};
use hexgeo_files::{Code, json};
use jiter::{PythonParse, StringCacheMode, map_json_error};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use serde::Serialize;

use crate::error::Result;

/// A Python value.
pub(crate) type Value<'py> = Bound<'py, PyAny>;

/// What `json.loads` gives for this text.
pub(crate) fn loads<'py>(py: Python<'py>, text: &str) -> PyResult<Value<'py>> {
    let parser = PythonParse { cache_mode: StringCacheMode::All, ..PythonParse::default() };
    parser
        .python_parse(py, text.as_bytes())
        .map_err(|error| map_json_error(text.as_bytes(), &error))
}

/// What `json.loads` gives for a value's JSON.
pub(crate) fn to_python<'py>(
    py: Python<'py>,
    value: &(impl Serialize + ?Sized),
) -> PyResult<Value<'py>> {
    loads(py, &json::to_line(value))
}

/// The argument `name` as JSON. Unlike `json.dumps`, it takes numpy's values, and gives the path to
/// whatever it cannot write.
pub(crate) fn to_json(name: &str, value: &Value<'_>, max_bytes: usize) -> Result<Vec<u8>> {
    let mut writer = Writer { name, max_bytes, text: String::new(), path: Vec::new() };
    writer.write(value, true)?;
    Ok(writer.text.into_bytes())
}

struct Writer<'a> {
    name: &'a str,
    max_bytes: usize,
    text: String,
    path: Vec<Step>,
}

impl Writer<'_> {
    fn refuse<T>(&self, code: Code, message: impl Display) -> Result<T> {
        let message = format_args!("{}: {message}", self.name);
        Err(Refusal::invalid(code, Path(self.path.clone()), message).into())
    }

    fn string(&self, text: &Bound<'_, PyString>) -> Result<String> {
        match text.to_str() {
            Ok(text) => Ok(text.to_owned()),
            Err(_) => self.refuse(Code::Encoding, "the text has a lone surrogate"),
        }
    }

    fn write(&mut self, value: &Value<'_>, may_convert: bool) -> Result<()> {
        if self.text.len() > self.max_bytes {
            return Err(json::too_large(self.max_bytes).into());
        } else if self.path.len() > json::MAX_DEPTH {
            let message =
                format_args!("it holds itself, or is over {} levels deep", json::MAX_DEPTH);
            return self.refuse(Code::TooLarge, message);
        }
        if value.is_none() {
            self.text += "null";
        } else if let Ok(flag) = value.cast::<PyBool>() {
            self.text += if flag.is_true() { "true" } else { "false" };
        } else if value.is_instance_of::<PyInt>() {
            match value.extract::<i128>() {
                Ok(number) => self.text += &number.to_string(),
                Err(_) => return self.refuse(Code::OutOfRange, "the number is too large"),
            }
        } else if let Ok(number) = value.cast::<PyFloat>() {
            match number.value() {
                number if number.is_finite() => self.text += &json::to_line(&number),
                number => return self.refuse(Code::OutOfRange, format_args!("found {number}")),
            }
        } else if let Ok(text) = value.cast::<PyString>() {
            self.text += &json::to_line(&self.string(text)?);
        } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            self.list(value)?;
        } else if let Ok(mapping) = value.cast::<PyMapping>() {
            self.object(mapping)?;
        } else if let Some(tolist) = value.getattr_opt("tolist")?.filter(|_| may_convert) {
            self.write(&tolist.call0()?, false)?;
        } else {
            let found = value.get_type().name()?;
            let message =
                format_args!("expected a dict, a list, a str or a number, found a {found}");
            return self.refuse(Code::WrongType, message);
        }
        Ok(())
    }

    fn within(&mut self, step: Step, value: &Value<'_>) -> Result<()> {
        self.path.push(step);
        self.write(value, true)?;
        self.path.pop();
        Ok(())
    }

    fn list(&mut self, list: &Value<'_>) -> Result<()> {
        self.text += "[";
        for (index, item) in list.try_iter()?.enumerate() {
            self.text += if index == 0 { "" } else { "," };
            self.within(Step::Index(index), &item?)?;
        }
        self.text += "]";
        Ok(())
    }

    fn object(&mut self, mapping: &Bound<'_, PyMapping>) -> Result<()> {
        self.text += "{";
        for (index, entry) in mapping.items()?.iter().enumerate() {
            let (key, value): (Value<'_>, Value<'_>) = entry.extract()?;
            if !(key.is_instance_of::<PyString>() || key.is_exact_instance_of::<PyInt>()) {
                let found = key.get_type().name()?;
                return self.refuse(Code::WrongType, format_args!("a key is a {found}, not a str"));
            }
            let key = self.string(&key.cast::<PyString>().cloned().or_else(|_| key.str())?)?;
            self.text += &format!("{}{}:", if index == 0 { "" } else { "," }, json::to_line(&key));
            self.within(Step::Key(key.into()), &value)?;
        }
        self.text += "}";
        Ok(())
    }
}
