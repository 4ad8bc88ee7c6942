//! Hexagonal maps from the [Tiled](https://www.mapeditor.org) editor.
//!
//! Tiled's XML says what its JSON says, so XML is brought into the JSON's shape and both are read
//! by the same code. The reader is behind the `tiled` feature.

#[cfg(feature = "tiled")]
mod data;
#[cfg(feature = "tiled")]
mod file;
mod gid;
#[cfg(feature = "tiled")]
mod map;
#[cfg(feature = "tiled")]
mod object;
#[cfg(feature = "tiled")]
mod tileset;
#[cfg(feature = "tiled")]
mod xml;

use serde_json::{Map, Value};

pub use self::gid::Gid;
#[cfg(feature = "tiled")]
pub use self::{
    map::{Layer, TiledMap},
    object::Object,
    tileset::{Picture, Tile, Tileset},
};

/// Custom properties, by name.
pub type Properties = Map<String, Value>;

/// The items of a list; none for any other value.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// The properties of a map, a tile or an object in Tiled's JSON.
pub fn properties(of: &Value) -> Properties {
    let entry = |entry: &Value| Some((entry["name"].as_str()?.to_owned(), entry["value"].clone()));
    items(&of["properties"]).iter().filter_map(entry).collect()
}

/// Changes the path of each file that a tile set in Tiled's JSON names.
pub fn respell(tileset: &mut Value, change: &mut dyn FnMut(&str) -> String) {
    let Some(keys) = tileset.as_object_mut() else { return };
    let is_file = keys.get("type").is_some_and(|kind| kind == "file");
    for (key, value) in keys {
        match (&key[..], value) {
            ("source" | "image", Value::String(path)) => *path = change(path),
            ("value", Value::String(path)) if is_file && !path.is_empty() => *path = change(path),
            ("tiles" | "properties", Value::Array(parts)) => {
                parts.iter_mut().for_each(|part| respell(part, change));
            }
            _ => {}
        }
    }
}
