//! Endless canal worlds.

use canal_wfc::Config;
use hexgames_calls::canal;
use hexgeo_files::{Report, json};
use wasm_bindgen::prelude::*;

use crate::map::CanalMap;
use crate::refusal::Answer;
use crate::tiles::TileSet;

#[wasm_bindgen]
#[derive(Debug)]
pub struct World {
    world: canal_wfc::World,
    /// Those of its config.
    warnings: Report,
}

#[wasm_bindgen]
impl World {
    #[wasm_bindgen(constructor)]
    pub fn new(set: &TileSet, config: &[u8]) -> Answer<World> {
        let (config, warnings) = Config::from_json_for_world(&set.tiles, config)?;
        Ok(Self { world: canal_wfc::World::new(&set.tiles, &config)?, warnings })
    }

    pub fn warnings(&self) -> String {
        json::to_line(self.warnings.problems())
    }

    pub fn region(&self, window: &[u8]) -> Answer<CanalMap> {
        let map = canal::region(&self.world, window)?;
        Ok(CanalMap { map, warnings: Report::new() })
    }
}
