//! Plain arguments. Each is read as a file's value is, so its problems have the same codes.

use hexgames_calls::Answer;
use hexgeo::Hex;
use hexgeo_files::form::Form;
use hexgeo_files::{Code, json};
use knights_tactics::{Player, Pos, UnitId};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{Result, of_value};
use crate::values::{Value, to_json};

/// Gives `read` the argument `name` as JSON.
pub(crate) fn with<T>(
    name: &str,
    value: &Value<'_>,
    read: impl FnOnce(&[u8]) -> Answer<T>,
) -> Result<T> {
    read(&to_json(name, value, json::MAX_BYTES)?).map_err(of_value)
}

pub(crate) fn read<T: Form>(name: &str, value: &Value<'_>) -> Result<T> {
    with(name, value, |bytes| hexgames_calls::argument::read(name, bytes))
}

/// Reads a whole number from 1 to `most`.
pub(crate) fn count(name: &str, value: &Value<'_>, most: u32) -> Result<u32> {
    let count = |node: json::Node<'_>| match node.as_int().map(u32::try_from) {
        Some(Ok(count)) if (1..=most).contains(&count) => Some(count),
        found => {
            let code = if found.is_some() { Code::OutOfRange } else { Code::WrongType };
            node.refuse(code, format_args!("a whole number from 1 to {most}"))
        }
    };
    with(name, value, |bytes| hexgames_calls::argument::with(name, bytes, count))
}

/// A call's keyword arguments as JSON.
pub(crate) fn keywords(options: Option<&Bound<'_, PyDict>>) -> Result<Vec<u8>> {
    options.map_or(Ok(b"{}".to_vec()), |options| to_json("options", options, json::MAX_BYTES))
}

/// A reader for `#[pyo3(from_py_with)]`, for each argument's name.
macro_rules! readers {
    ($($name:ident: $kind:ty),+ $(,)?) => {$(
        pub(crate) fn $name<T: OrNone<$kind>>(value: &Value<'_>) -> PyResult<T> {
            Ok(read(stringify!($name), value)?)
        }
    )+};
}

/// `T`, or `Option<T>` for an argument that may be `None`.
pub(crate) trait OrNone<T>: Form {}

impl<T: Form> OrNone<T> for T {}

impl<T: Form> OrNone<T> for Option<T> {}

readers! {
    seed: u64,
    since: u32,
    moves: u32,
    player: Player,
    unit: UnitId,
    to: Pos,
    zone: Hex,
    start: Hex,
}
