//! Making maps, with progress.

use std::ffi::{c_char, c_void};

use hexgames_calls::Given;

use super::error::CanalError;
use super::map::CanalMap;
use super::tiles::CanalTileSet;
use super::{Watcher, file, number};
use crate::boundary::{given, make, text};

/// How far a solve has got. A later release may add fields at the end.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CanalProgress {
    /// The attempt under way, from 1.
    pub attempt: u32,
    /// The cells filled so far in this attempt.
    pub filled: usize,
    /// The cells in the map.
    pub cells: usize,
}

/// Is told of progress every few thousand steps, on the calling thread, with the `user` pointer
/// that came with it. It returns true to go on, and false to cancel. It must not throw or
/// `longjmp`.
pub type CanalOnProgress =
    Option<unsafe extern "C" fn(progress: *const CanalProgress, user: *mut c_void) -> bool>;

/// Makes the map of a `canal_config`, such as `{"width": 32, "height": 20, "seed": 1}`.
/// `on_progress` and `user` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canal_generate(
    tiles: Option<&CanalTileSet>,
    config: *const c_char,
    on_progress: CanalOnProgress,
    user: *mut c_void,
    error: *mut *mut CanalError,
) -> Option<Box<CanalMap>> {
    // SAFETY: the header's contract.
    unsafe {
        make(error, || {
            let tiles = Given::Object(given("tiles", tiles)?.value.object("tiles")?.clone());
            let arguments = [tiles, file("config", config)?, Given::Function];
            CanalMap::new(Watcher::new(on_progress, user).open("canal.generate", &arguments)?)
        })
    }
}

/// Makes a copy of a map with an area solved again, in which all rules still hold.
///
/// `area` is `{"around": CELL, "radius": N}`, `{"from": CELL, "to": CELL}` or `{"cells": [CELL]}`,
/// where a cell is `{"q": 3, "r": 4}`. `extra` is a config whose pins and biomes hold for this
/// once, or `{}`. `on_progress` and `user` may be NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canal_map_regenerate(
    map: Option<&CanalMap>,
    area: *const c_char,
    seed: u64,
    extra: *const c_char,
    on_progress: CanalOnProgress,
    user: *mut c_void,
    error: *mut *mut CanalError,
) -> Option<Box<CanalMap>> {
    // SAFETY: the header's contract.
    unsafe {
        make(error, || {
            let old = &given("map", map)?.value;
            let area = Given::Json(text("area", area)?.as_bytes().into());
            let arguments = [area, number(seed), file("extra", extra)?, Given::Function];
            CanalMap::new(Watcher::new(on_progress, user).call(old, "regenerate", &arguments)?)
        })
    }
}
