//! What the objects of every class can do: show themselves, be compared and be pickled.

use std::ptr;

use hexgames_calls::{GAMES, Held, Object, Refusal};
use hexgeo_files::json;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::declared;
use crate::error::Result;
use crate::values::Value;
use crate::waiting::aside;

/// A notebook shows a larger map as a PNG, since its SVG would be megabytes.
const MOST_SVG_CELLS: usize = 64 * 64;
/// A notebook shows no picture of a larger map, whose hexes would be too small to draw.
const MOST_PNG_CELLS: usize = 512 * 512;
/// The pixels of a map's PNG in a notebook, which stores it in its own file.
const PREVIEW_PIXELS: f64 = 1.2e6;

/// The arguments of `restore`.
type Saved = (&'static str, &'static str, Vec<Vec<u8>>, String);

/// An object of one of the games.
#[pyclass(module = "hexgames._core", subclass, frozen)]
pub(crate) struct Handle(pub(crate) Object);

impl Handle {
    /// A new object as one of its own class.
    pub(crate) fn wrap(py: Python<'_>, value: impl Held) -> PyResult<Value<'_>> {
        let handle = Self(Object::new(value, Vec::new()));
        declared::wrap(py, handle.game(), handle)
    }

    fn game(&self) -> usize {
        let is_own = |class: &&hexgames_calls::Class| ptr::eq(*class, self.0.class());
        GAMES.iter().position(|game| game.classes.iter().any(is_own)).expect("it has a game")
    }

    /// The number of its cells, if it is a map.
    fn cells(this: &Bound<'_, Self>) -> PyResult<usize> {
        this.getattr_opt("cell_count")?.map_or(Ok(0), |it| it.extract())
    }
}

#[pymethods]
impl Handle {
    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Value<'py>>> {
        let is_drawn = this.hasattr("to_svg")? && Self::cells(this)? <= MOST_SVG_CELLS;
        is_drawn.then(|| this.call_method0("to_svg")).transpose()
    }

    fn _repr_png_<'py>(this: &Bound<'py, Self>) -> PyResult<Option<Value<'py>>> {
        let cells = Self::cells(this)?;
        if !(MOST_SVG_CELLS + 1..=MOST_PNG_CELLS).contains(&cells) {
            return Ok(None);
        }
        // A hex covers 2.6 times the square of its size.
        let hex_size = (PREVIEW_PIXELS / 2.6 / cells as f64).sqrt().max(2.0) as u32;
        let options = [("hex_size", hex_size)].into_py_dict(this.py())?;
        this.call_method("to_png", (), Some(&options)).map(Some)
    }

    fn __repr__(&self) -> String {
        format!("<{}>", self.0.describe().unwrap_or_else(|refusal| refusal.message))
    }

    fn __eq__(&self, other: &Self) -> Result<bool> {
        Ok(self.0.equals(&other.0)?)
    }

    fn __hash__(&self) -> Result<usize> {
        if self.0.has_equality()? {
            let message = format!("unhashable type: '{}'", self.0.class().name);
            return Err(PyTypeError::new_err(message).into());
        }
        Ok(self.0.identity())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Value<'py>, Saved)> {
        let name = self.0.class().name;
        let unsaved = || PyTypeError::new_err(format!("a {name} cannot be pickled"));
        let files = py.detach(|| self.0.save())?.ok_or_else(unsaved)?;
        let saved = (GAMES[self.game()].name, name, files, json::to_line(self.0.warnings()));
        Ok((py.import("hexgames._core")?.getattr("restore")?, saved))
    }
}

/// Unpickles an object, with its warnings, which are not issued again.
#[pyfunction]
pub(crate) fn restore<'py>(
    py: Python<'py>,
    game: &str,
    name: &str,
    files: Vec<Vec<u8>>,
    warnings: &str,
) -> Result<Value<'py>> {
    let mut classes = GAMES.iter().filter(|it| it.name == game).flat_map(|it| it.classes);
    let found = classes.find(|it| it.name == name).zip(serde_json::from_str(warnings).ok());
    let (class, warnings) = found.ok_or_else(|| Refusal::new("failed", "the pickle is damaged"))?;
    let handle = Handle(aside(py, move || (class.restore)(&files, warnings))??);
    Ok(declared::wrap(py, handle.game(), handle)?)
}
