//! The small values that several formats share.

use hexgeo::json::{Decode, Kind, Node, Object};
use hexgeo::{Direction, Hex};
use serde::Serialize;

use super::{deserialize_by_decode, schema_as, serialize_as};
use crate::ids::MAX_PLAYERS;
use crate::player::Abilities;
use crate::wormholes::Edges;
use crate::{
    Ability, Draw, Hand, PlayerId, RotationSet, ShipClass, Ships, Square, Squares, Start, TileId,
    ZoneId,
};

/// The most characters in an id or a name.
pub(super) const MAX_NAME: usize = 80;

/// Reads text of 1 to `most` characters.
pub(super) fn text(node: Node<'_>, most: usize) -> Option<String> {
    let text = node.text()?;
    if text.trim().is_empty() || text.chars().nth(most).is_some() {
        return node.expected(format_args!("text of 1 to {most} characters"));
    }
    Some(text.to_owned())
}

/// Reads optional text that only people read. Blank counts as absent, as a spreadsheet means it.
pub(super) fn label(object: Object<'_>, key: &str, most: usize) -> Option<Option<String>> {
    object.map_or(key, None, |node| match node.as_text() {
        Some(blank) if blank.trim().is_empty() => Some(None),
        _ => text(node, most).map(Some),
    })
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

deserialize_by_decode!(TileId, PlayerId, ZoneId);

impl Decode for TileId {
    fn decode(node: Node<'_>) -> Option<Self> {
        node.int_in(1..=Self::MAX.number()).map(Self::new)
    }
}

impl Decode for PlayerId {
    fn decode(node: Node<'_>) -> Option<Self> {
        node.int_in(1..=MAX_PLAYERS as u8).map(Self::new)
    }
}

serialize_as!(Edges, |edges| edges.0.iter().map(Direction::index).collect::<Vec<_>>());
schema_as!(Edges, std::collections::BTreeSet<u8>);
serialize_as!(RotationSet, |set| set.iter().collect::<Vec<_>>());

/// Counts by word, in the order of the enum.
struct Counts<I>(I);

impl<K: Serialize, I: Iterator<Item = (K, u8)> + Clone> Serialize for Counts<I> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.clone())
    }
}

/// Reads an object whose keys are `words`, and hands each count to `set`.
fn counts<T: Copy>(node: Node<'_>, words: &[(&str, T)], mut set: impl FnMut(T, u8)) -> Option<()> {
    let keys: Vec<&str> = words.iter().map(|&(entry, _)| entry).collect();
    let object = node.object(&keys)?;
    let read = words.iter().map(|&(entry, value)| {
        let key = entry.split('|').next()?;
        object.read_or(key, 0).map(|count| set(value, count))
    });
    (read.flatten().count() == words.len()).then_some(())
}

serialize_as!(Squares, |squares| Counts(squares.iter()));
schema_as!(Squares, std::collections::BTreeMap<Square, u8>);

impl Decode for Squares {
    fn decode(node: Node<'_>) -> Option<Self> {
        let mut squares = Self::NONE;
        counts(node, Square::WORDS, |square, count| squares.set(square, count))?;
        Some(squares)
    }
}

serialize_as!(Ships, |ships| Counts(ships.iter()));
schema_as!(Ships, std::collections::BTreeMap<ShipClass, u8>);

impl Decode for Ships {
    fn decode(node: Node<'_>) -> Option<Self> {
        let mut ships = Self::NONE;
        counts(node, ShipClass::WORDS, |class, count| ships.set(class, count))?;
        Some(ships)
    }
}

serialize_as!(Abilities, |abilities| abilities.iter().collect::<Vec<_>>());
schema_as!(Abilities, Vec<Ability>);

impl Decode for Abilities {
    fn decode(node: Node<'_>) -> Option<Self> {
        Some(node.read::<Vec<Ability>>()?.into_iter().collect())
    }
}

serialize_as!(Draw, |draw| draw.tiles());
schema_as!(Draw, Vec<TileId>);

impl Decode for Draw {
    fn decode(node: Node<'_>) -> Option<Self> {
        if node.kind() != Kind::Array {
            return node.read().map(Self::one);
        }
        Self::from_slice(&node.read::<Vec<TileId>>()?).or_else(|| node.expected("one or two tiles"))
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct HandForm {
    player: PlayerId,
    zone: Hex,
    tiles: Draw,
}

serialize_as!(Hand, |hand| HandForm { player: hand.player, zone: hand.zone, tiles: hand.draw });
schema_as!(Hand, HandForm);

impl Decode for Hand {
    fn decode(node: Node<'_>) -> Option<Self> {
        let object = node.object(&["player", "zone", "tiles"])?;
        let (player, zone, draw) =
            (object.read("player"), object.read("zone"), object.read("tiles"));
        Some(Self { player: player?, zone: zone?, draw: draw? })
    }
}

/// A zone's number, or "GC" for the centre.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum ZoneIdForm {
    Number(u16),
    Word(&'static str),
}

serialize_as!(ZoneId, |id| match *id {
    ZoneId::Centre => ZoneIdForm::Word("GC"),
    ZoneId::Number(number) => ZoneIdForm::Number(number),
});
schema_as!(ZoneId, ZoneIdForm);

impl Decode for ZoneId {
    fn decode(node: Node<'_>) -> Option<Self> {
        let number = node.as_int().and_then(|number| number.try_into().ok()).map(Self::Number);
        let id = number.or_else(|| node.as_text()?.parse().ok());
        id.or_else(|| node.expected("a zone id such as \"GC\" or 201"))
    }
}

/// A cell of ring 2, or its zone id.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum StartForm {
    Cell(Hex),
    Zone(ZoneId),
}

serialize_as!(Start, |start| match *start {
    Start::Cell(cell) => StartForm::Cell(cell),
    Start::Zone(id) => StartForm::Zone(id),
});
schema_as!(Start, StartForm);

impl Decode for Start {
    fn decode(node: Node<'_>) -> Option<Self> {
        match node.kind() {
            Kind::Number | Kind::Text => node.read().map(Self::Zone),
            _ => node.read().map(Self::Cell),
        }
    }
}
