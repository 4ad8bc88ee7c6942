//! Maps, and reading them.

use std::ffi::{CString, c_char};
use std::sync::OnceLock;

use canal_wfc::Map;
use hexgames_calls::canal;
use hexgeo_files::Report;

use crate::boundary::{array, c_string, guarded, make, start, text};
use crate::error::CanalError;
use crate::tiles;

/// A hex in axial coordinates. `q` grows to the east, and `r` to the south-east.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CanalHex {
    /// The column, slanting.
    pub q: i32,
    /// The row.
    pub r: i32,
}

/// A cell of a map, with what stands on it.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct CanalCell {
    /// The column, slanting.
    pub q: i32,
    /// The row.
    pub r: i32,
    /// The tile's place in its set, from 0.
    pub tile: u32,
    /// Steps of 60 degrees counter-clockwise, with north up, from 0 to 5.
    pub rotation: u8,
    /// Its height, from 0.
    pub level: u8,
}

/// A complete map that keeps every rule of its config, or a region of a world.
#[derive(Debug)]
pub struct CanalMap {
    pub(crate) map: Map,
    cells: Vec<CanalCell>,
    path: Vec<CanalHex>,
    ids: Vec<CString>,
    warnings: CString,
    json: OnceLock<CString>,
}

impl CanalMap {
    /// `doubts` are those of its config or its file.
    pub(crate) fn new(map: Map, doubts: &Report) -> Self {
        let set = map.tileset().tiles();
        let mut cells = Vec::with_capacity(map.cell_count());
        cells.extend(map.cells().map(|(at, variant)| CanalCell {
            q: at.q,
            r: at.r,
            tile: set.element_offset(variant.tile()).expect("a map's tiles are its set's") as u32,
            rotation: variant.rotation().steps(),
            level: map.level(at).unwrap_or(0),
        }));
        let path = map.path().unwrap_or_default().iter();
        Self {
            cells,
            path: path.map(|at| CanalHex { q: at.q, r: at.r }).collect(),
            ids: tiles::ids(map.tileset()),
            warnings: c_string(canal::warnings(doubts, &map).to_string()),
            json: OnceLock::new(),
            map,
        }
    }
}

/// Reads the text of a `canal_map` or `canal_region` file, and checks every rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canal_map_from_json(
    json: *const c_char,
    error: *mut *mut CanalError,
) -> Option<Box<CanalMap>> {
    // SAFETY: the header's contract.
    unsafe {
        make(error, || {
            let (map, doubts) = Map::from_json_with_warnings(text("json", json)?)?;
            Ok(CanalMap::new(map, &doubts))
        })
    }
}

/// Its cells, row by row. Unless `count` is NULL, `*count` is set to their number.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canal_map_cells(
    map: Option<&CanalMap>,
    count: *mut usize,
) -> *const CanalCell {
    // SAFETY: the header's contract.
    unsafe { array(map.map_or(&[], |map| &map.cells), count) }
}

/// A shortest route by water from the entry to the exit, through the waypoints; NULL if the map has
/// no ports. Unless `count` is NULL, `*count` is set to its number of cells.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn canal_map_path(
    map: Option<&CanalMap>,
    count: *mut usize,
) -> *const CanalHex {
    // SAFETY: the header's contract.
    unsafe { array(map.map_or(&[], |map| &map.path), count) }
}

/// The id of a cell's `tile`; NULL past the last of the map's set.
#[unsafe(no_mangle)]
pub extern "C" fn canal_map_tile_id(map: Option<&CanalMap>, tile: u32) -> *const c_char {
    start(map.and_then(|map| map.ids.get(tile as usize)))
}

/// The text of its file, byte for byte as the command writes it.
#[unsafe(no_mangle)]
pub extern "C" fn canal_map_json(map: Option<&CanalMap>) -> *const c_char {
    start(map.and_then(|CanalMap { map, json, .. }| {
        guarded(|| Ok(json.get_or_init(|| c_string(map.to_json())))).ok()
    }))
}

/// What was doubtful in its config or its file, and what the solver gave up to make it: a JSON list
/// of problems.
#[unsafe(no_mangle)]
pub extern "C" fn canal_map_warnings(map: Option<&CanalMap>) -> *const c_char {
    start(map.map(|map| &map.warnings))
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn canal_map_free(map: Option<Box<CanalMap>>) {
    drop(map);
}
