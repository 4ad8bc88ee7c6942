//! Endless worlds.

use std::ffi::{CString, c_char};

use canal_wfc::{Config, World};
use hexgeo::OddR;
use hexgeo_files::{Report, json};

use crate::boundary::{c_string, given, make, start, text};
use crate::error::CanalError;
use crate::map::CanalMap;
use crate::tiles::CanalTileSet;

/// A map without edges. A cell's tile does not depend on what was asked before, or on which thread.
#[derive(Debug)]
pub struct CanalWorld {
    world: World,
    warnings: CString,
}

/// Makes the world of a `canal_config`, such as `{"seed": 1}`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canal_world_new(
    tiles: Option<&CanalTileSet>,
    config: *const c_char,
    error: *mut *mut CanalError,
) -> Option<Box<CanalWorld>> {
    // SAFETY: the header's contract.
    unsafe {
        make(error, || {
            let tiles = &given("tiles", tiles)?.tiles;
            let (config, doubts) = Config::from_json_for_world(tiles, text("config", config)?)?;
            let warnings = c_string(json::to_line(&doubts));
            Ok(CanalWorld { world: World::new(tiles, &config)?, warnings })
        })
    }
}

/// Makes the window of `width` columns and `height` rows whose top left cell is in column `x` of
/// row `y`. Odd rows lie half a cell to the right, so that cell has `r = y` and
/// `q = x - (y - (y & 1)) / 2`. It fails only for a bad argument.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canal_world_region(
    world: Option<&CanalWorld>,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    error: *mut *mut CanalError,
) -> Option<Box<CanalMap>> {
    // SAFETY: the header's contract.
    unsafe {
        make(error, || {
            let map = given("world", world)?.world.region(OddR::new(x, y), width, height)?;
            Ok(CanalMap::new(map, &Report::new()))
        })
    }
}

/// What was doubtful in its config: a JSON list of problems.
#[unsafe(no_mangle)]
pub extern "C" fn canal_world_warnings(world: Option<&CanalWorld>) -> *const c_char {
    start(world.map(|world| &world.warnings))
}

/// Frees a world.
#[unsafe(no_mangle)]
pub extern "C" fn canal_world_free(world: Option<Box<CanalWorld>>) {
    drop(world);
}
