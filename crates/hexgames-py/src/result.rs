//! The table's results as Python's values.

use std::ptr;

use hexgames_calls::{Call, GAMES, Game, Object, Reply, Type};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};
use pyo3::{IntoPyObjectExt, intern};

use crate::declared;
use crate::error::Error;
use crate::handle::Handle;
use crate::values::{Value, loads};
use crate::waiting::Unattended;

pub(crate) fn place_of(game: &Game) -> usize {
    GAMES.iter().position(|&it| ptr::eq(it, game)).expect("all the games are built")
}

/// The result of an entry of the game at this place.
pub(crate) fn to_value(
    py: Python<'_>,
    game: usize,
    kind: Type,
    reply: Reply,
) -> PyResult<Value<'_>> {
    match reply {
        Reply::Nothing => Ok(py.None().into_bound(py)),
        Reply::Bool(flag) => flag.into_bound_py_any(py),
        Reply::Int(number) => number.into_bound_py_any(py),
        Reply::Number(number) => number.into_bound_py_any(py),
        Reply::Text(text) => text.into_bound_py_any(py),
        Reply::Json(json) => loads(py, &json),
        Reply::Bytes(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
        Reply::Parts(parts) if kind == Type::Cells => cells(py, &parts[0], &parts[1]),
        Reply::Parts(parts) => tiled(py, &parts[0], &parts[1..]),
        Reply::Object(object) => of_object(py, game, object),
    }
}

/// An object as one of its own class. A view is a dict of its data, with the object inside.
pub(crate) fn of_object(py: Python<'_>, game: usize, object: Object) -> PyResult<Value<'_>> {
    if object.class().name != "View" {
        return declared::wrap(py, game, Handle(object));
    }
    let entry = object.class().entry("data").expect("a view has data");
    let (data, _) = Call::new(Some(&object), &[], &Unattended).run(entry).map_err(Error::from)?;
    let (data, sight) =
        (to_value(py, game, entry.result, data)?, declared::wrap(py, game, Handle(object))?);
    py.import(format!("hexgames.{}", GAMES[game].name))?.call_method1("View", (data, sight))
}

fn text<'py>(py: Python<'py>, bytes: &[u8]) -> Bound<'py, PyString> {
    PyString::new(py, &String::from_utf8_lossy(bytes))
}

/// Copying a dict is quicker than filling one, so each cell starts from the last of its tile.
fn cells<'py>(py: Python<'py>, ids: &[u8], packed: &[u8]) -> PyResult<Value<'py>> {
    let ids = loads(py, &String::from_utf8_lossy(ids))?;
    let keys = [
        intern!(py, "q"),
        intern!(py, "r"),
        intern!(py, "tile"),
        intern!(py, "rotation"),
        intern!(py, "level"),
    ];
    let mut latest: Vec<Option<([i32; 5], Bound<'py, PyDict>)>> = vec![None; ids.len()?];
    let mut listed = Vec::with_capacity(packed.len() / 20);
    for bytes in packed.as_chunks().0.as_chunks::<5>().0 {
        let numbers = bytes.map(i32::from_ne_bytes);
        let last = &mut latest[numbers[2] as usize];
        let cell = last.as_ref().map_or_else(|| Ok(PyDict::new(py)), |(_, cell)| cell.copy())?;
        for (place, (key, number)) in keys.iter().zip(numbers).enumerate() {
            match last {
                Some((old, _)) if old[place] == number => {}
                _ if place == 2 => cell.set_item(key, ids.get_item(number)?)?,
                _ => cell.set_item(key, number)?,
            }
        }
        *last = Some((numbers, cell.clone()));
        listed.push(cell);
    }
    Ok(PyList::new(py, listed)?.into_any())
}

fn tiled<'py>(py: Python<'py>, map: &[u8], parts: &[Vec<u8>]) -> PyResult<Value<'py>> {
    let (files, sheets) = (PyDict::new(py), PyDict::new(py));
    for [path, png] in parts.as_chunks().0 {
        sheets.set_item(text(py, path), PyBytes::new(py, png))?;
    }
    files.set_item("map", text(py, map))?;
    files.set_item("sheet", sheets.values().iter().next())?;
    files.set_item("sheets", sheets)?;
    Ok(files.into_any())
}
