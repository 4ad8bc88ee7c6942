//! Endless worlds.

use std::ffi::c_char;

use hexgames_calls::Given;

use super::error::CanalError;
use super::map::CanalMap;
use super::tiles::CanalTileSet;
use super::{Watcher, file, number};
use crate::boundary::{given, make};
use crate::calls::value::{HexgamesValue, hexgames_warnings};

/// A map without edges. A cell's tile does not depend on what was asked before, or on which thread.
#[derive(Debug)]
pub struct CanalWorld {
    value: HexgamesValue,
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
            let tiles = Given::Object(given("tiles", tiles)?.value.object("tiles")?.clone());
            let world = Watcher::NONE.open("canal.World", &[tiles, file("config", config)?])?;
            Ok(CanalWorld { value: world.into() })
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
            let window = [number(x), number(y), number(width), number(height)];
            CanalMap::new(Watcher::NONE.call(&given("world", world)?.value, "region", &window)?)
        })
    }
}

/// What was doubtful in its config: a JSON list of problems.
#[unsafe(no_mangle)]
pub extern "C" fn canal_world_warnings(world: Option<&CanalWorld>) -> *const c_char {
    hexgames_warnings(canal_world_value(world))
}

/// The world for `hexgames_call`, which has all of its methods. It belongs to the world.
#[unsafe(no_mangle)]
pub extern "C" fn canal_world_value(world: Option<&CanalWorld>) -> Option<&HexgamesValue> {
    world.map(|world| &world.value)
}

/// Frees a world.
#[unsafe(no_mangle)]
pub extern "C" fn canal_world_free(world: Option<Box<CanalWorld>>) {
    drop(world);
}
