//! Endless worlds.

use std::sync::Arc;

use canal_wfc::Config;
use hexgames_calls::canal;
use hexgeo_files::{Report, json};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyType};

use super::{Map, TileSet};
use crate::error::{Result, of_value};
use crate::source::Source;
use crate::values::{Value, to_json, to_python};
use crate::waiting::aside;

/// A map without edges. A cell's tile does not depend on what was asked before.
///
/// Making one may fail, with a reason. After that, no region can. Threads may share it.
#[pyclass(module = "hexgames.canal", frozen)]
pub(crate) struct World {
    world: Arc<canal_wfc::World>,
    /// As it was given.
    config: Vec<u8>,
    doubts: Report,
}

#[pymethods]
impl World {
    #[new]
    #[pyo3(signature = (tiles, config = None))]
    fn new(py: Python<'_>, tiles: &Value<'_>, config: Option<&Value<'_>>) -> Result<Self> {
        let (tiles, file) = (TileSet::of(tiles)?, Source::typed("config", config)?);
        let (config, doubts) = file.load(py, |json| Config::from_json_for_world(&tiles, json))?;
        let world = Arc::new(aside(py, move || canal_wfc::World::new(&tiles, &config))??);
        Ok(Self { world, config: file.bytes, doubts })
    }

    /// What was doubtful in its config.
    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        to_python(py, &self.doubts)
    }

    /// The window whose top left is at odd-r column `x` and row `y`, as a `Map`.
    fn region(
        &self,
        x: &Value<'_>,
        y: &Value<'_>,
        width: &Value<'_>,
        height: &Value<'_>,
    ) -> Result<Map> {
        let (py, world) = (x.py(), Arc::clone(&self.world));
        let window = [("x", x), ("y", y), ("width", width), ("height", height)].into_py_dict(py)?;
        let window = to_json("region", &window, json::MAX_BYTES)?;
        let map = aside(py, move || canal::region(&world, &window))?.map_err(of_value)?;
        Ok(Map::new(map, Report::new()))
    }

    fn __repr__(&self) -> String {
        let name = hexgeo_files::text::quoted(self.world.tileset().name());
        format!("<World of {name} tiles, seed {}>", self.world.config().seed())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String, Vec<u8>)) {
        (py.get_type::<Self>(), (self.world.tileset().to_json(), self.config.clone()))
    }
}
