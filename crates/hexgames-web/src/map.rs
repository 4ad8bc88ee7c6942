//! Canal maps.

use std::ops::ControlFlow;

use canal_wfc::{Config, GenerateError, Map, Progress, Solver};
use hexgames_calls::argument::read;
use hexgames_calls::{Refusal, canal};
use hexgeo_files::{Report, json};
use wasm_bindgen::prelude::*;

use crate::refusal::{Answer, Thrown};
use crate::tiles::{TileSet, config_value};

#[wasm_bindgen]
extern "C" {
    pub type Watcher;

    /// Gives whether to go on.
    #[wasm_bindgen(method, catch)]
    fn report(this: &Watcher, progress: &str) -> Result<bool, JsValue>;
}

type Callback<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Runs a solve. What the watcher throws ends it, and is thrown on once Rust has cleared up.
fn watched(
    tiles: &canal_wfc::TileSet,
    watcher: Option<Watcher>,
    solve: impl FnOnce(Callback<'_>) -> Result<Map, GenerateError>,
) -> Result<Map, JsValue> {
    let mut goes_on = Ok(true);
    let solved = solve(&mut |progress| {
        if let Some(watcher) = &watcher {
            goes_on = watcher.report(&canal::progress(progress).to_string());
        }
        if matches!(goes_on, Ok(true)) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    goes_on?;
    Ok(solved.map_err(|error| Thrown::from(Refusal::of_solve(error, tiles)))?)
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct CanalMap {
    pub(crate) map: Map,
    /// Those of its config or its file.
    pub(crate) warnings: Report,
}

#[wasm_bindgen]
impl CanalMap {
    pub fn generate(
        set: &TileSet,
        config: &[u8],
        watcher: Option<Watcher>,
    ) -> Result<CanalMap, JsValue> {
        let (config, warnings) = set.config(config)?;
        let solver = Solver::new(&set.tiles, &config).map_err(Thrown::from)?;
        let seed = solver.config().seed();
        let map =
            watched(&set.tiles, watcher, |progress| solver.solve_with_progress(seed, progress))?;
        Ok(Self { map, warnings })
    }

    pub fn read(file: &[u8]) -> Answer<CanalMap> {
        let (map, warnings) = Map::from_json_with_warnings(file)?;
        Ok(Self { map, warnings })
    }

    pub fn regenerate(
        &self,
        cells: &[u8],
        seed: &[u8],
        extra: &[u8],
        watcher: Option<Watcher>,
    ) -> Result<CanalMap, JsValue> {
        let area = canal::area(cells).map_err(Thrown::from)?;
        let seed = read("seed", seed).map_err(Thrown::from)?;
        let (extra, warnings) = Config::from_json_with_warnings(extra).map_err(Thrown::from)?;
        let map = watched(self.map.tileset(), watcher, |progress| {
            self.map.regenerate_with_config(&area, seed, &extra, progress)
        })?;
        Ok(Self { map, warnings })
    }

    pub fn warnings(&self) -> String {
        canal::warnings(&self.warnings, &self.map).to_string()
    }

    pub fn config(&self) -> String {
        config_value(self.map.config()).to_string()
    }

    pub fn wet_share(&self) -> f64 {
        self.map.wet_share()
    }

    pub fn path(&self) -> String {
        json::to_line(&self.map.path())
    }

    pub fn to_json(&self) -> String {
        self.map.to_json()
    }
}
