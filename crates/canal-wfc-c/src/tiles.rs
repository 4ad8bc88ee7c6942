//! Tile sets.

use std::ffi::{CString, c_char};

use canal_wfc::TileSet;
use hexgames_calls::argument;
use hexgeo_files::{Report, json};

use crate::boundary::{c_string, make, start, text};
use crate::error::CanalError;

/// A checked set of tiles.
#[derive(Debug)]
pub struct CanalTileSet {
    pub(crate) tiles: TileSet,
    ids: Vec<CString>,
    warnings: CString,
}

impl CanalTileSet {
    fn new((tiles, warnings): (TileSet, Report)) -> Self {
        Self { ids: ids(&tiles), tiles, warnings: c_string(json::to_line(&warnings)) }
    }
}

pub(crate) fn ids(tiles: &TileSet) -> Vec<CString> {
    tiles.tiles().iter().map(|tile| c_string(tile.id().to_owned())).collect()
}

/// A set that comes with the library: `"countryside"`, `"waterways"` or `"v0"`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canal_tileset_shipped(
    name: *const c_char,
    error: *mut *mut CanalError,
) -> Option<Box<CanalTileSet>> {
    // SAFETY: the header's contract.
    unsafe {
        make(error, || {
            let name = json::to_line(&text("name", name)?);
            let tiles = argument::shipped(name.as_bytes(), TileSet::SHIPPED, TileSet::shipped)?;
            Ok(CanalTileSet::new((tiles, Report::new())))
        })
    }
}

/// Reads the text of a `canal_tileset` file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canal_tileset_from_json(
    json: *const c_char,
    error: *mut *mut CanalError,
) -> Option<Box<CanalTileSet>> {
    // SAFETY: the header's contract.
    unsafe {
        make(error, || {
            Ok(CanalTileSet::new(TileSet::from_json_with_warnings(text("json", json)?)?))
        })
    }
}

/// The number of tiles in a set.
#[unsafe(no_mangle)]
pub extern "C" fn canal_tileset_tile_count(tiles: Option<&CanalTileSet>) -> usize {
    tiles.map_or(0, |tiles| tiles.ids.len())
}

/// The id of a tile, counted from 0 in the order of the set's file; NULL past the last.
#[unsafe(no_mangle)]
pub extern "C" fn canal_tileset_tile_id(tiles: Option<&CanalTileSet>, tile: u32) -> *const c_char {
    start(tiles.and_then(|tiles| tiles.ids.get(tile as usize)))
}

/// What was doubtful in its file, such as a misspelt key: a JSON list of problems.
#[unsafe(no_mangle)]
pub extern "C" fn canal_tileset_warnings(tiles: Option<&CanalTileSet>) -> *const c_char {
    start(tiles.map(|tiles| &tiles.warnings))
}

/// Frees a set.
#[unsafe(no_mangle)]
pub extern "C" fn canal_tileset_free(tiles: Option<Box<CanalTileSet>>) {
    drop(tiles);
}
