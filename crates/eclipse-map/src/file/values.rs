//! The small values that several formats share.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use hexgeo::{Direction, DirectionSet, Hex};
use hexgeo_files::form::{At, Either, Field, Form, Key, Schemas, Value, json};
use hexgeo_files::json::Node;
use hexgeo_files::{checked, through_form};
use serde::{Serialize, Serializer};

use crate::ability::Abilities;
use crate::ids::MAX_PLAYERS;
use crate::wormholes::Edges;
use crate::{
    Ability, Draw, Edition, PlayerId, RotationSet, ShipClass, Ships, SpeciesSet, Square, Squares,
    Start, TileId, ZoneId,
};

/// The characters in an id or a name.
pub(crate) const NAME: RangeInclusive<usize> = 1..=80;
/// The same for a name that may be blank.
pub(super) const LABEL: RangeInclusive<usize> = 0..=80;

/// Blank text counts as absent, as a spreadsheet means it.
pub(super) fn unless_blank(text: Option<String>) -> Option<String> {
    text.filter(|text| !text.trim().is_empty())
}

/// Checks every entry of a list, going on after a bad one.
pub(super) fn each<D, T>(
    entries: Vec<Field<D>>,
    mut check: impl FnMut(usize, D) -> Option<T>,
) -> Option<Vec<T>> {
    let entries = entries.into_iter().enumerate();
    let checked: Vec<_> = entries.map(|(index, entry)| check(index, entry.0?)).collect();
    checked.into_iter().collect()
}

checked!(TileId as u16 => [range = 1..=TileId::MAX.number()],
    |number, _| Some(TileId::new(number)), |id| id.number());
checked!(PlayerId as u8 => [range = 1..=MAX_PLAYERS as u8],
    |number, _| Some(PlayerId::new(number)), |id| id.number());
checked!(Abilities as Vec<Ability>, |list, _| Some(list.into_iter().collect()), |abilities| {
    abilities.iter().collect()
});
checked!(Squares as BTreeMap<Square, u8>, |counts, _| Some(Squares::of(&counts)), |squares| {
    squares.iter().collect()
});
checked!(Ships as BTreeMap<ShipClass, u8>, |counts, _| Some(Ships::of(&counts)), |ships| ships
    .iter()
    .collect());
checked!(Draw as Either<TileId, Vec<TileId>> => [least = 1, most = 2, expected = "one or two tiles"],
    |tiles, _| Draw::from_slice(&tiles_of(tiles)), |draw| Either::Long(draw.tiles().to_vec()));
checked!(
    Start as Either<ZoneId, Hex>,
    |start, _| Some(match start {
        Either::Short(id) => Start::Zone(id),
        Either::Long(cell) => Start::Cell(cell),
    }),
    |start| match *start {
        Start::Zone(id) => Either::Short(id),
        Start::Cell(cell) => Either::Long(cell),
    }
);

pub(super) fn tiles_of(tiles: Either<TileId, Vec<TileId>>) -> Vec<TileId> {
    match tiles {
        Either::Short(tile) => vec![tile],
        Either::Long(tiles) => tiles,
    }
}

/// Declares a text that may be anything, for which a schema offers some words.
macro_rules! offered {
    ($vis:vis $name:ident, $words:expr) => {
        #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
        $vis struct $name($vis String);

        impl Form for $name {
            fn decode(node: Node<'_>) -> Option<Self> {
                Self::decode_within(node, &Key::ANY)
            }

            fn decode_within(node: Node<'_>, key: &Key) -> Option<Self> {
                String::decode_within(node, key).map(Self)
            }

            fn vet(&mut self, key: &Key, at: &At<'_>) -> bool {
                self.0.vet(key, at)
            }

            fn schema(key: &Key, schemas: &mut Schemas) -> Value {
                json!({"anyOf": [{"enum": $words}, String::schema(key, schemas)]})
            }
        }
    };
}

offered!(pub(crate) SpeciesName, SpeciesSet::shipped().species().iter().map(|it| it.id()).collect::<Value>());
offered!(pub(super) EditionName, Edition::ALL);

/// A 64-bit number, always written in quotes so that no JSON library rounds it.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Seed(pub(super) u64);

/// Gives a newtype the form of what it holds, but its own way of writing that.
macro_rules! respelled {
    ($name:ident($inner:ty), |$value:ident| $written:expr) => {
        impl Form for $name {
            fn decode(node: Node<'_>) -> Option<Self> {
                node.read().map(Self)
            }

            fn schema(key: &Key, schemas: &mut Schemas) -> Value {
                <$inner>::schema(key, schemas)
            }
        }

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let Self($value) = self;
                $written.serialize(serializer)
            }
        }
    };
}

respelled!(Seed(u64), |seed| seed.to_string());
respelled!(Edges(DirectionSet), |edges| edges.iter().map(Direction::index).collect::<Vec<_>>());

impl Serialize for RotationSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl Form for ZoneId {
    fn decode(node: Node<'_>) -> Option<Self> {
        let number = node.as_int().and_then(|number| number.try_into().ok()).map(Self::Number);
        let id = number.or_else(|| node.as_text()?.parse().ok());
        id.or_else(|| node.expected("a zone id such as \"GC\" or 201"))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        json!({"anyOf": [u16::schema(key, schemas), {"enum": ["GC", "centre", "center"]}]})
    }
}

impl Serialize for ZoneId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Centre => serializer.collect_str(self),
            Self::Number(number) => serializer.serialize_u16(number),
        }
    }
}

through_form!(ZoneId);
