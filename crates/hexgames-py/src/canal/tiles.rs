//! Tile sets.

use canal_wfc::Config;
use hexgeo_files::{Report, json};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use crate::error::Result;
use crate::source::{self, Source};
use crate::values::{Value, loads, to_python};
use crate::waiting::aside;

/// The names of the shipped tile sets.
#[pyfunction]
pub(crate) fn shipped_tile_sets() -> Vec<&'static str> {
    canal_wfc::TileSet::SHIPPED.to_vec()
}

/// A checked set of tiles, from a shipped set's name or a `canal_tileset` file.
///
/// Make one to use a set many times, or to ask about it.
#[pyclass(module = "hexgames.canal", frozen)]
pub(crate) struct TileSet {
    tiles: canal_wfc::TileSet,
    doubts: Report,
}

impl TileSet {
    /// The set that an argument stands for.
    pub(super) fn of(tiles: &Value<'_>) -> Result<canal_wfc::TileSet> {
        Ok(Self::new(tiles)?.tiles)
    }
}

/// Reads a config for these tiles.
pub(super) fn config_for(
    py: Python<'_>,
    tiles: &canal_wfc::TileSet,
    config: Option<&Value<'_>>,
) -> Result<(Config, Report)> {
    Source::typed("config", config)?.load(py, |json| Config::from_json_for(tiles, json, |it| it))
}

#[pymethods]
impl TileSet {
    #[new]
    fn new(source: &Value<'_>) -> Result<Self> {
        use canal_wfc::TileSet as Set;
        if let Ok(Self { tiles, doubts }) = source.cast::<Self>().map(Bound::get) {
            return Ok(Self { tiles: tiles.clone(), doubts: doubts.clone() });
        } else if let Some(tiles) = source::shipped(source, Set::SHIPPED, Set::shipped)? {
            return Ok(Self { tiles, doubts: Report::new() });
        }
        let file = Source::file("tiles", source, json::MAX_BYTES)?;
        let (tiles, doubts) = file.load(source.py(), |json| Set::from_json_with_warnings(json))?;
        Ok(Self { tiles, doubts })
    }

    /// What was doubtful in its file.
    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        to_python(py, &self.doubts)
    }

    /// Looks for traps, and says how to mend each.
    fn lint<'py>(&self, py: Python<'py>) -> Result<Value<'py>> {
        let tiles = self.tiles.clone();
        Ok(loads(py, &aside(py, move || json::to_line(&tiles.lint()))?)?)
    }

    /// Checks a config against these tiles, and fills in what it leaves out.
    ///
    /// It gives `{"config", "warnings"}`.
    #[pyo3(signature = (config = None))]
    fn resolve<'py>(
        &self,
        py: Python<'py>,
        config: Option<&Value<'_>>,
    ) -> Result<Bound<'py, PyDict>> {
        let ((config, doubts), resolved) = (config_for(py, &self.tiles, config)?, PyDict::new(py));
        resolved.set_item("config", to_python(py, &config.resolved(&self.tiles))?)?;
        resolved.set_item("warnings", to_python(py, &doubts)?)?;
        Ok(resolved)
    }

    /// The text of its `canal_tileset` file.
    fn to_json(&self) -> String {
        self.tiles.to_json()
    }

    /// A contact sheet of the tiles, with their sockets marked.
    fn to_svg(&self) -> String {
        self.tiles.to_svg()
    }

    fn _repr_svg_(&self) -> String {
        self.to_svg()
    }

    fn __repr__(&self) -> String {
        let name = hexgeo_files::text::quoted(self.tiles.name());
        format!("<TileSet {name} of {} tiles>", self.tiles.tiles().len())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (self.to_json(),))
    }
}
