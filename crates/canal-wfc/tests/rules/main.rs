//! The rules that steer a map, alone and mixed. Tests marked `ignore` are the full-size runs:
//! `cargo test -p canal-wfc --test rules -- --ignored`.

mod boats;
mod cases;
mod commands;
mod contradictions;
mod countryside;
mod defaults;
mod foreign;
mod keys;
mod mending;
mod mixed;
mod notation;
mod referee;
mod small;
mod survey;
mod terrain;
mod weights;

use canal_wfc::{Config, Solver, TileSet};
use serde_json::Value;

#[track_caller]
fn solver(tiles: &Value, config: &Value) -> Solver {
    let (tiles, warnings) = TileSet::from_json_with_warnings(tiles.to_string()).unwrap();
    let (config, more) = Config::from_json_for(&tiles, config.to_string(), |same| same).unwrap();
    assert!(warnings.is_empty() && more.is_empty(), "{warnings}{more}");
    Solver::new(&tiles, &config).unwrap()
}

/// Saves a request that went wrong, and gives the command that repeats it.
fn command(name: &str, tiles: &Value, config: &Value) -> String {
    let (mut tiles, path) = (tiles.clone(), format!("{}/{name}.json", env!("CARGO_TARGET_TMPDIR")));
    tiles["defaults"] = config.clone();
    std::fs::write(&path, tiles.to_string()).unwrap();
    format!("cargo canal batch --tiles {path}")
}
