//! Reading the small types from JSON, through the reader that reports every problem.

use hexgeo::json::{Decode, Kind, Node, Object};

use crate::{BoardSize, CastleId, Player, Pos, UnitId};

/// Reads a key. One that is left out reads as `null` or `[]` would, where its type allows.
pub(crate) fn field<T: Field>(object: Object<'_>, key: &str) -> Option<T> {
    match T::absent() {
        Some(default) => object.read_or(key, default),
        None => object.read(key),
    }
}

pub(crate) trait Field: Decode {
    fn absent() -> Option<Self> {
        None
    }
}

impl<T: Decode> Field for Option<T> {
    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl<T: Decode> Field for Vec<T> {
    fn absent() -> Option<Self> {
        Some(Vec::new())
    }
}

impl Field for u32 {}
impl Field for bool {}
impl Field for hexgeo::Direction {}
impl Field for crate::BlowKind {}
impl Field for crate::EndReason {}

/// Gives a type that has `Decode` its `Deserialize`.
macro_rules! through_decode {
    ($($name:ty),+) => {$(
        impl crate::decode::Field for $name {}

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                hexgeo::json::deserialize(from, |node| node.read())
            }
        }
    )+};
}

/// Reads a struct whose keys are its fields.
macro_rules! record {
    ($name:ident { $($field:ident),* }) => {
        impl hexgeo::json::Decode for $name {
            fn decode(node: hexgeo::json::Node<'_>) -> Option<Self> {
                let object = node.object(&[$(stringify!($field)),*])?;
                $(let $field = crate::decode::field(object, stringify!($field));)*
                Some(Self { $($field: $field?),* })
            }
        }

        crate::decode::through_decode!($name);
    };
}

/// Reads an enum whose `"type"` names the variant and whose other keys are that one's fields.
macro_rules! tagged {
    ($name:ident { $($word:literal => $variant:ident { $($field:ident),* },)+ }) => {
        impl hexgeo::json::Decode for $name {
            fn decode(node: hexgeo::json::Node<'_>) -> Option<Self> {
                type Read = fn(hexgeo::json::Node<'_>) -> Option<$name>;
                const VARIANTS: &[(&str, Read)] = &[$(($word, |node| {
                    let _object = node.object(&["type" $(, stringify!($field))*])?;
                    $(let $field = crate::decode::field(_object, stringify!($field));)*
                    Some($name::$variant { $($field: $field?),* })
                })),+];
                let _ = node.entries()?;
                let tag = node.peek("type").or_else(|| node.fail("the key \"type\" is missing"))?;
                tag.word(VARIANTS)?(node)
            }
        }

        crate::decode::through_decode!($name);
    };
}

pub(crate) use {record, tagged, through_decode};

through_decode!(Player, UnitId, CastleId, Pos, BoardSize);

impl Decode for Player {
    fn decode(node: Node<'_>) -> Option<Self> {
        let number = node.as_int().and_then(|number| u32::try_from(number).ok());
        number.and_then(Self::from_number).or_else(|| node.expected("player 1 or 2"))
    }
}

impl Decode for UnitId {
    fn decode(node: Node<'_>) -> Option<Self> {
        node.read().map(Self::new)
    }
}

impl Decode for CastleId {
    fn decode(node: Node<'_>) -> Option<Self> {
        node.read().map(Self::new)
    }
}

impl Decode for Pos {
    fn decode(node: Node<'_>) -> Option<Self> {
        if node.kind() != Kind::Object {
            return node.expected("a hex such as {\"x\": 3, \"y\": 4}");
        }
        let object = node.object(&["x", "y"])?;
        let (x, y) = (object.read("x"), object.read("y"));
        Some(Self::new(x?, y?))
    }
}

impl Decode for BoardSize {
    fn decode(node: Node<'_>) -> Option<Self> {
        if node.kind() != Kind::Array || node.items()?.len() != 2 {
            return node.expected("[width, height]");
        }
        let sides = node.list(2, |side| side.int_in(1..=Self::MAX_SIDE))?;
        Self::new(sides[0], sides[1])
    }
}
