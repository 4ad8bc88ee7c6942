//! The units and castles that a Tiled map's objects stand for.

use hexgeo::Orientation;
use hexgeo_files::form::At;
use hexgeo_files::json::same_word;
use hexgeo_files::text::quoted;
use hexgeo_files::tiled::Object;
use hexgeo_files::{Code, TiledMap};
use serde_json::{Value, json};

use super::board::Board;
use crate::{Pos, Rules};

/// Each way that a unit may face on a flat-top map, and that way after a quarter turn clockwise.
const QUARTER_TURN: [[&str; 2]; 6] = [
    ["north", "east"],
    ["north_east", "south_east"],
    ["south_east", "south_west"],
    ["south", "west"],
    ["south_west", "north_west"],
    ["north_west", "north_east"],
];

/// A unit or a castle.
pub(super) struct Piece {
    /// What messages call it.
    pub(super) source: String,
    pub(super) pos: Pos,
    /// Its entry in a scenario's file.
    pub(super) keys: Value,
}

impl Piece {
    pub(super) fn new(source: String, pos: Pos, mut keys: Value) -> Self {
        (keys["x"], keys["y"]) = (pos.x.into(), pos.y.into());
        Self { source, pos, keys }
    }
}

#[derive(Default)]
pub(super) struct Forces {
    pub(super) units: Vec<Piece>,
    pub(super) castles: Vec<Piece>,
}

impl Forces {
    pub(super) fn new(map: &TiledMap, board: &Board<'_>, rules: &Rules, at: &At<'_>) -> Self {
        let mut forces = Self::default();
        for object in map.objects() {
            let source = match &object.name[..] {
                "" => format!("object {}", object.id),
                name => format!("object {} {}", object.id, quoted(name)),
            };
            let property =
                |key: &str| object.properties.iter().find(|it| same_word(it.0, key)).map(|it| it.1);
            let kind = [
                property("type").and_then(Value::as_str).unwrap_or_default(),
                &object.class,
                &object.name,
            ];
            let kind = kind.into_iter().find(|kind| !kind.is_empty()).unwrap_or_default();
            let is_castle = same_word(kind, "castle");
            let Some(player) = property("player") else {
                if is_castle || rules.unit_type(kind).is_some() {
                    at.warn(
                        Code::Unused,
                        format_args!("{source} has no player property, so it is left out"),
                    );
                }
                continue;
            };
            let Some(pos) = object.cell.and_then(|cell| board.pos(cell)) else {
                at.error(Code::OutOfRange, format_args!("{source} is off the map"));
                continue;
            };
            match is_castle {
                true => forces.castles.push(Piece::new(source, pos, json!({"player": player}))),
                false => {
                    let keys = unit_keys(object, kind, map.orientation(), &source, at);
                    forces.units.push(Piece::new(source, pos, keys));
                }
            }
        }
        forces
    }
}

/// An object's properties are the keys of a unit.
fn unit_keys(
    object: &Object,
    kind: &str,
    orientation: Orientation,
    source: &str,
    at: &At<'_>,
) -> Value {
    let name =
        if object.name.is_empty() { format!("{kind} {}", object.id) } else { object.name.clone() };
    let mut keys = json!({"name": name, "type": kind});
    for (key, value) in &object.properties {
        let text = value.as_str().unwrap_or_default();
        keys[key.to_lowercase()] = match &key.to_lowercase()[..] {
            "type" => continue,
            "generals" if value.is_string() => {
                text.split(',').map(str::trim).filter(|it| !it.is_empty()).collect()
            }
            "facing" if orientation == Orientation::Flat => {
                let turned = QUARTER_TURN.iter().find(|[flat, _]| same_word(flat, text));
                if turned.is_none() {
                    let ways = QUARTER_TURN.map(|[flat, _]| flat).join(", ");
                    at.error(
                        Code::UnknownName,
                        format_args!("{source}: on a flat-top map, expected a facing of {ways}"),
                    );
                }
                turned.map(|[_, pointy]| *pointy).into()
            }
            _ => value.clone(),
        };
    }
    keys
}
