//! Tile sets.

use std::ffi::{CString, c_char};

use canal_wfc::TileSet;
use hexgames_calls::{Answer, Given};
use hexgeo_files::json;

use super::error::CanalError;
use super::{Watcher, file};
use crate::boundary::{c_string, make, start, text};
use crate::calls::value::{HexgamesValue, hexgames_warnings};

/// A checked set of tiles.
#[derive(Debug)]
pub struct CanalTileSet {
    pub(super) value: HexgamesValue,
    ids: Vec<CString>,
}

impl CanalTileSet {
    fn new(source: Given<'_>) -> Answer<Self> {
        let object = Watcher::NONE.open("canal.TileSet", &[source])?;
        let ids = ids(&*object.read()?);
        Ok(Self { ids, value: object.into() })
    }
}

pub(super) fn ids(tiles: &TileSet) -> Vec<CString> {
    tiles.tiles().iter().map(|tile| c_string(tile.id().to_owned())).collect()
}

/// A set that comes with the library: one of `canal.shipped`, such as `"countryside"`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canal_tileset_shipped(
    name: *const c_char,
    error: *mut *mut CanalError,
) -> Option<Box<CanalTileSet>> {
    // SAFETY: the header's contract.
    unsafe {
        make(error, || {
            let name = json::to_line(&text("name", name)?);
            CanalTileSet::new(Given::Json(name.into_bytes().into()))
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
    unsafe { make(error, || CanalTileSet::new(file("json", json)?)) }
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
    hexgames_warnings(canal_tileset_value(tiles))
}

/// The set for `hexgames_call`, which has all of its methods. It belongs to the set.
#[unsafe(no_mangle)]
pub extern "C" fn canal_tileset_value(tiles: Option<&CanalTileSet>) -> Option<&HexgamesValue> {
    tiles.map(|tiles| &tiles.value)
}

/// Frees a set.
#[unsafe(no_mangle)]
pub extern "C" fn canal_tileset_free(tiles: Option<Box<CanalTileSet>>) {
    drop(tiles);
}
