//! The custom properties that Tiled shows for our tiles.

use hexgeo::Rotation;
use indexmap::IndexMap;
use serde_json::{Value, json};

use crate::Tile;

/// A property with the type that Tiled has for a plain value.
pub(super) fn property(name: &str, value: impl Into<Value>) -> Value {
    let value: Value = value.into();
    let kind = match &value {
        Value::Bool(_) => "bool",
        Value::Number(n) if n.as_i64().is_some_and(|n| i32::try_from(n).is_ok()) => "int",
        Value::Number(_) => "float",
        Value::Object(_) => "class",
        _ => "string",
    };
    json!({"name": name, "type": kind, "value": value})
}

/// The entry of a tile in a tile set, but for its id.
///
/// Each plain value of `meta` and each tag is a property. One whose name is taken gets `meta.` or
/// `#` before it.
pub(super) fn entry(tile: &Tile, rotation: Option<Rotation>, level: Option<u8>) -> Value {
    let mut all: IndexMap<String, Option<Value>> = IndexMap::from([
        ("tile".into(), Some(tile.id().into())),
        ("rotation".into(), rotation.map(|rotation| rotation.steps().into())),
        ("level".into(), level.map(Value::from)),
        ("meta".into(), tile.meta().map(|meta| meta.to_string().into())),
    ]);
    let is_plain = |value: &Value| value.is_string() || value.is_number() || value.is_boolean();
    let meta = tile.meta().and_then(Value::as_object).into_iter().flatten();
    let meta = meta.filter(|(_, value)| is_plain(value)).map(|(key, value)| ("meta.", key, value));
    let tags = tile.tags().iter().map(|tag| ("#", tag, &Value::Bool(true)));
    for (prefix, name, value) in meta.chain(tags) {
        let is_taken = name.is_empty() || all.contains_key(name);
        let name = format!("{}{name}", if is_taken { prefix } else { "" });
        all.entry(name).or_insert(Some(value.clone()));
    }
    let properties = all.into_iter().filter_map(|(name, value)| Some(property(&name, value?)));
    json!({"type": tile.id(), "properties": properties.collect::<Value>()})
}
