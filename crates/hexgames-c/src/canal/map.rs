//! Maps, and reading them.

use std::ffi::{CString, c_char};
use std::ptr;
use std::sync::OnceLock;

use canal_wfc::Map;
use hexgames_calls::{Answer, Object, canal};

use super::error::CanalError;
use super::{Watcher, file, tiles};
use crate::boundary::{c_string, guarded, make, start};
use crate::calls::value::{HexgamesValue, hexgames_warnings};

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
    pub(super) value: HexgamesValue,
    cells: Vec<CanalCell>,
    path: Vec<CanalHex>,
    ids: Vec<CString>,
    json: OnceLock<CString>,
}

impl CanalMap {
    pub(super) fn new(object: Object) -> Answer<Self> {
        let map = object.read::<Map>()?;
        let mut cells = Vec::with_capacity(map.cell_count());
        canal::cell_numbers(&map).for_each(|[q, r, tile, rotation, level]| {
            let (tile, rotation, level) = (tile as u32, rotation as u8, level as u8);
            cells.push(CanalCell { q, r, tile, rotation, level });
        });
        let path = map.path().unwrap_or_default().iter();
        Ok(Self {
            cells,
            path: path.map(|at| CanalHex { q: at.q, r: at.r }).collect(),
            ids: tiles::ids(map.tileset()),
            json: OnceLock::new(),
            value: object.clone().into(),
        })
    }
}

/// The start of an array, or NULL if it is empty.
///
/// # Safety
///
/// `count` is NULL, or can be written.
unsafe fn array<T>(items: &[T], count: *mut usize) -> *const T {
    if !count.is_null() {
        // SAFETY: the caller's promise.
        unsafe { count.write(items.len()) };
    }
    if items.is_empty() { ptr::null() } else { items.as_ptr() }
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
            CanalMap::new(Watcher::NONE.open("canal.Map.from_json", &[file("json", json)?])?)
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
    start(map.and_then(|CanalMap { value, json, .. }| {
        let map = value.object("map").and_then(Object::read::<Map>).ok()?;
        guarded(|| Ok(json.get_or_init(|| c_string(map.to_json())))).ok()
    }))
}

/// What was doubtful in its config or its file, and what the solver gave up to make it: a JSON list
/// of problems.
#[unsafe(no_mangle)]
pub extern "C" fn canal_map_warnings(map: Option<&CanalMap>) -> *const c_char {
    hexgames_warnings(canal_map_value(map))
}

/// The map for `hexgames_call`, which has all of its methods. It belongs to the map.
#[unsafe(no_mangle)]
pub extern "C" fn canal_map_value(map: Option<&CanalMap>) -> Option<&HexgamesValue> {
    map.map(|map| &map.value)
}

/// Frees a map.
#[unsafe(no_mangle)]
pub extern "C" fn canal_map_free(map: Option<Box<CanalMap>>) {
    drop(map);
}
