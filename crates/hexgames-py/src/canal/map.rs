//! Maps, and making them.

use std::ops::ControlFlow;
use std::sync::Arc;

use canal_wfc::{Config, GenerateError, Progress, Solver};
use hexgames_calls::{Answer, Refusal, canal, pictures};
use hexgeo_files::{Code, Report, json};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};

use super::tiles::config_for;
use super::{Artwork, TileSet};
use crate::argument::{self, keywords};
use crate::error::{Result, of_value, warn};
use crate::source::Source;
use crate::values::{Value, loads, to_python};
use crate::waiting::{Watch, aside};

/// A notebook shows a larger map as a PNG, since its SVG would be megabytes.
const MOST_SVG_CELLS: usize = 64 * 64;

type Solved = std::result::Result<canal_wfc::Map, GenerateError>;

/// Runs a solve without the interpreter lock, and warns of what it gave up.
fn watched(
    py: Python<'_>,
    tiles: &canal_wfc::TileSet,
    on_progress: Option<Py<PyAny>>,
    solve: impl FnOnce(&mut dyn FnMut(Progress) -> ControlFlow<()>) -> Solved + Send,
) -> Result<canal_wfc::Map> {
    if on_progress.as_ref().is_some_and(|it| !it.bind(py).is_callable()) {
        let message = "expected a function or None";
        return Err(Refusal::of_argument("on_progress", Code::WrongType, message).into());
    }
    let solved = Watch::over(py, |watch| {
        solve(&mut |progress| {
            let Some(tell) = &on_progress else { return watch.ask() };
            let cancels = watch.call(|py| {
                let said = tell.bind(py).call1((to_python(py, &canal::progress(progress))?,))?;
                Ok(said.extract::<bool>().is_ok_and(|goes_on| !goes_on))
            })?;
            if cancels { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    })?;
    let map = solved.map_err(|error| Refusal::of_solve(error, tiles))?;
    warn(to_python(py, &canal::warnings(&Report::new(), &map))?)?;
    Ok(map)
}

/// Makes the map for the config's seed.
///
/// `on_progress` is told `{"attempt", "stage", "filled", "cells"}`, and may return False to cancel.
/// The error's code is `invalid`, `impossible`, `out_of_budget` or `cancelled`.
#[pyfunction]
#[pyo3(signature = (tiles, config = None, on_progress = None))]
pub(crate) fn generate(
    tiles: &Value<'_>,
    config: Option<&Value<'_>>,
    on_progress: Option<Py<PyAny>>,
) -> Result<Map> {
    let (py, tiles) = (tiles.py(), TileSet::of(tiles)?);
    let (config, doubts) = config_for(py, &tiles, config)?;
    let map = watched(py, &tiles, on_progress, |progress| {
        let solver = Solver::new(&tiles, &config)?;
        solver.solve_with_progress(solver.config().seed(), progress)
    })?;
    Ok(Map::new(map, doubts))
}

/// A complete map that keeps every rule of its config, or a region of a world. It never changes.
#[pyclass(module = "hexgames.canal", frozen)]
pub(crate) struct Map {
    map: Arc<canal_wfc::Map>,
    /// Those of its config or its file.
    doubts: Report,
}

impl Map {
    pub(super) fn new(map: canal_wfc::Map, doubts: Report) -> Self {
        Self { map: Arc::new(map), doubts }
    }

    /// Runs work whose time grows with the map.
    fn export<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&canal_wfc::Map) -> Answer<T> + Send + 'static,
    ) -> Result<T> {
        let map = Arc::clone(&self.map);
        aside(py, move || work(&map))?.map_err(of_value)
    }
}

#[pymethods]
impl Map {
    /// Reads a `canal_map` or `canal_region` file, and checks every rule.
    #[classmethod]
    fn from_json(class: &Bound<'_, PyType>, source: &Value<'_>) -> Result<Self> {
        let file = Source::file("source", source, json::MAX_BYTES_LARGE)?;
        let load = |json: &[u8]| canal_wfc::Map::from_json_with_warnings(json);
        file.load_aside(class.py(), load).map(|(map, doubts)| Self::new(map, doubts))
    }

    /// What was doubtful in its config or its file, and what the solver gave up to make it.
    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        to_python(py, &canal::warnings(&self.doubts, &self.map))
    }

    /// The request that it answers.
    #[getter]
    fn config<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        to_python(py, self.map.config())
    }

    /// The share of its cells that have a wet socket.
    #[getter]
    fn wet_share(&self) -> f64 {
        self.map.wet_share()
    }

    /// A shortest route by water from the entry to the exit, through the waypoints.
    #[getter]
    fn path<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        to_python(py, &self.map.path())
    }

    /// `{"q", "r", "tile", "rotation", "level"}` for each cell, row by row.
    fn cells<'py>(&self, py: Python<'py>) -> Result<Value<'py>> {
        Ok(loads(py, &self.export(py, |map| Ok(canal::cells(map)))?)?)
    }

    /// A copy with an area solved again, in which all rules still hold.
    ///
    /// `area` is `{"around": CELL, "radius": N}`, `{"from": CELL, "to": CELL}` or
    /// `{"cells": [CELL]}`. The pins and biomes of the config `extra` hold for this once.
    #[pyo3(signature = (area, seed, extra = None, on_progress = None))]
    fn regenerate(
        &self,
        area: &Value<'_>,
        #[pyo3(from_py_with = argument::seed)] seed: u64,
        extra: Option<&Value<'_>>,
        on_progress: Option<Py<PyAny>>,
    ) -> Result<Self> {
        let (py, area) = (area.py(), argument::with("area", area, canal::area)?);
        let extra = Source::typed("extra", extra)?;
        let (extra, doubts) = extra.load(py, |json| Config::from_json_with_warnings(json))?;
        let map = watched(py, self.map.tileset(), on_progress, |progress| {
            self.map.regenerate_with_config(&area, seed, &extra, progress)
        })?;
        Ok(Self::new(map, doubts))
    }

    /// The text of its file, byte for byte as the command writes it.
    fn to_json(&self, py: Python<'_>) -> Result<String> {
        self.export(py, |map| Ok(map.to_json()))
    }

    /// A picture. Tiles whose images are in `artwork` are shown by them.
    ///
    /// The options are `hex_size=24`, `flat=False`, `route=True`, `legend=True` and
    /// `coordinates=False`.
    #[pyo3(signature = (artwork = None, **options))]
    fn to_svg(
        &self,
        py: Python<'_>,
        artwork: Option<&Value<'_>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Result<String> {
        let (artwork, options) = (Artwork::of(artwork)?, keywords(options)?);
        self.export(py, move |map| pictures::svg(map, &options, artwork))
    }

    /// The picture of `to_svg` as a PNG file. By default a large map gets smaller hexes.
    #[pyo3(signature = (artwork = None, **options))]
    fn to_png(
        &self,
        py: Python<'_>,
        artwork: Option<&Value<'_>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Result<Vec<u8>> {
        let (artwork, options) = (Artwork::of(artwork)?, keywords(options)?);
        self.export(py, move |map| pictures::png(map, &options, artwork, true))
    }

    /// The text of a `canal_placements` file: each cell's tile, position and angle.
    ///
    /// The options are `hex_size=24` and `flat=False`.
    #[pyo3(signature = (**options))]
    fn to_placements(&self, py: Python<'_>, options: Option<&Bound<'_, PyDict>>) -> Result<String> {
        let options = keywords(options)?;
        self.export(py, move |map| pictures::placements(map, &options))
    }

    /// A map for Tiled, baked so that it has no flags: `{"map": TEXT, "sheet": PNG}`.
    ///
    /// The options are `sheet="tiles.png"`, which is where you will put the PNG file, `tmx=False`,
    /// `flat=False` and `tile_size`.
    #[pyo3(signature = (artwork = None, **options))]
    fn to_tiled<'py>(
        &self,
        py: Python<'py>,
        artwork: Option<&Value<'_>>,
        options: Option<&Bound<'_, PyDict>>,
    ) -> Result<Bound<'py, PyDict>> {
        let (artwork, options) = (Artwork::of(artwork)?, keywords(options)?);
        let (map, sheet) = self.export(py, move |map| pictures::tiled(map, &options, artwork))?;
        let files = PyDict::new(py);
        files.set_item("map", map)?;
        files.set_item("sheet", sheet)?;
        Ok(files)
    }

    fn _repr_svg_(&self, py: Python<'_>) -> Result<Option<String>> {
        (self.map.cell_count() <= MOST_SVG_CELLS).then(|| self.to_svg(py, None, None)).transpose()
    }

    fn _repr_png_(&self, py: Python<'_>) -> Result<Option<Vec<u8>>> {
        (self.map.cell_count() > MOST_SVG_CELLS).then(|| self.to_png(py, None, None)).transpose()
    }

    fn __repr__(&self) -> String {
        format!("<Map: {}>", self.map)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.map == other.map
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> Result<(Value<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json(py)?,)))
    }
}
