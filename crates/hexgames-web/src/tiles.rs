//! Canal tile sets and configs.

use canal_wfc::Config;
use hexgames_calls::argument;
use hexgeo_files::{Report, json};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use crate::refusal::Answer;

/// The largest whole number that JavaScript holds exactly.
const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

/// A config as JavaScript can read it without rounding its seed.
pub(crate) fn config_value(config: &Config) -> Value {
    let mut value = json!(config);
    if config.seed() > MAX_SAFE_INTEGER {
        value["seed"] = config.seed().to_string().into();
    }
    value
}

#[wasm_bindgen]
pub fn shipped_tile_sets() -> Vec<String> {
    canal_wfc::TileSet::SHIPPED.iter().map(|&name| name.to_owned()).collect()
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct TileSet {
    pub(crate) tiles: canal_wfc::TileSet,
    warnings: Report,
}

impl TileSet {
    /// Reads a config for these tiles, with its warnings.
    pub(crate) fn config(&self, config: &[u8]) -> Answer<(Config, Report)> {
        Ok(Config::from_json_for(&self.tiles, config, |config| config)?)
    }
}

#[wasm_bindgen]
impl TileSet {
    pub fn shipped(name: &[u8]) -> Answer<TileSet> {
        use canal_wfc::TileSet as Shipped;
        let tiles = argument::shipped(name, Shipped::SHIPPED, Shipped::shipped)?;
        Ok(Self { tiles, warnings: Report::new() })
    }

    pub fn read(file: &[u8]) -> Answer<TileSet> {
        let (tiles, warnings) = canal_wfc::TileSet::from_json_with_warnings(file)?;
        Ok(Self { tiles, warnings })
    }

    pub fn warnings(&self) -> String {
        json::to_line(self.warnings.problems())
    }

    pub fn lint(&self) -> String {
        json::to_line(&self.tiles.lint())
    }

    pub fn resolve(&self, config: &[u8]) -> Answer<String> {
        let (config, warnings) = self.config(config)?;
        let config = config_value(&config.resolved(&self.tiles));
        Ok(json!({"config": config, "warnings": warnings.problems()}).to_string())
    }

    pub fn to_json(&self) -> String {
        self.tiles.to_json()
    }

    pub fn to_svg(&self) -> String {
        self.tiles.to_svg()
    }
}
