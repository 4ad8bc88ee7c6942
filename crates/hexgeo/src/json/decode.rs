use super::{Kind, Node};
use crate::{Direction, DirectionSet, Hex, PerDirection, Rotation};

/// A type with one obvious form in a file.
pub trait Decode: Sized {
    /// Reads the value, or notes why not.
    fn decode(node: Node<'_>) -> Option<Self>;
}

macro_rules! decode_integers {
    ($($int:ty),+) => {$(
        impl Decode for $int {
            fn decode(node: Node<'_>) -> Option<$int> {
                node.int_in(<$int>::MIN..=<$int>::MAX)
            }
        }
    )+};
}

decode_integers!(u8, u16, u32, u64, i8, i16, i32, i64);

impl Decode for f64 {
    fn decode(node: Node<'_>) -> Option<f64> {
        node.as_number().or_else(|| node.expected("a number"))
    }
}

impl Decode for bool {
    fn decode(node: Node<'_>) -> Option<bool> {
        node.boolean()
    }
}

impl Decode for String {
    fn decode(node: Node<'_>) -> Option<String> {
        node.text().map(str::to_owned)
    }
}

impl<T: Decode> Decode for Option<T> {
    fn decode(node: Node<'_>) -> Option<Option<T>> {
        if node.is_null() { Some(None) } else { node.read().map(Some) }
    }
}

impl<T: Decode> Decode for Vec<T> {
    fn decode(node: Node<'_>) -> Option<Vec<T>> {
        node.list(usize::MAX, Node::read)
    }
}

impl<T: Decode, const N: usize> Decode for [T; N] {
    fn decode(node: Node<'_>) -> Option<[T; N]> {
        if node.kind() != Kind::Array || node.items()?.len() != N {
            return node.expected(format_args!("a list of {N}"));
        }
        node.read::<Vec<T>>()?.try_into().ok()
    }
}

impl<T: Decode> Decode for PerDirection<T> {
    fn decode(node: Node<'_>) -> Option<PerDirection<T>> {
        node.read().map(PerDirection::new)
    }
}

/// `{"q": 1, "r": 2}`.
impl Decode for Hex {
    fn decode(node: Node<'_>) -> Option<Hex> {
        if node.kind() != Kind::Object {
            return node.expected("a cell such as {\"q\": 1, \"r\": 2}");
        }
        node.object(&["q", "r"])?.hex()
    }
}

/// A name, an abbreviation or an index.
impl Decode for Direction {
    fn decode(node: Node<'_>) -> Option<Direction> {
        if node.as_number().is_some() {
            return Direction::from_index(node.int_in(0..=5)?);
        }
        let named = node.as_text().and_then(Direction::from_name);
        named.or_else(|| node.not_one_of(Direction::ALL.into_iter().map(Direction::name)))
    }
}

impl Decode for Rotation {
    fn decode(node: Node<'_>) -> Option<Rotation> {
        Rotation::new(node.int_in(0..=5)?)
    }
}

/// A list of directions, none of them twice.
impl Decode for DirectionSet {
    fn decode(node: Node<'_>) -> Option<DirectionSet> {
        let mut set = DirectionSet::EMPTY;
        node.list(usize::MAX, |item| {
            let direction = item.read()?;
            if set.contains(direction) {
                return item.fail(format_args!("edge {} is listed twice", item.found()));
            }
            set.insert(direction);
            Some(())
        })?;
        Some(set)
    }
}
