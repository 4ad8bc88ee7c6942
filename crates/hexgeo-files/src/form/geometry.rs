//! The forms of hexgeo's types.

use hexgeo::{Direction, DirectionSet, Hex, PerDirection, Point, Rotation};

use super::{At, Form, Key, Schemas, Value, json};
use crate::Code;
use crate::json::{COORDINATE, Node};

crate::draft! {
    struct HexDraft => [expected = "a cell such as {\"q\": 1, \"r\": 2}"] {
        /// The axial column, which grows to the east.
        q: i32 => [range = COORDINATE],
        /// The axial row, which grows to the south-east.
        r: i32 => [range = COORDINATE],
    }
}

crate::draft! {
    struct PointDraft {
        /// Across, to the right.
        x: f64,
        /// Down.
        y: f64,
    }
}

impl Form for Hex {
    fn decode(node: Node<'_>) -> Option<Hex> {
        node.read().map(|HexDraft { q, r }| Hex::new(q, r))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        HexDraft::schema(key, schemas)
    }
}

impl Form for Point {
    fn decode(node: Node<'_>) -> Option<Point> {
        node.read().map(|PointDraft { x, y }| Point { x, y })
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        PointDraft::schema(key, schemas)
    }
}

/// A name, an abbreviation or an index.
impl Form for Direction {
    fn decode(node: Node<'_>) -> Option<Direction> {
        if node.as_number().is_some() {
            return Direction::from_index(node.read::<Rotation>()?.steps().into());
        }
        let named = node.as_text().and_then(Direction::from_name);
        named.or_else(|| node.not_one_of(Direction::ALL.into_iter().map(Direction::name)))
    }

    fn schema(_: &Key, schemas: &mut Schemas) -> Value {
        let names = Direction::ALL.map(Direction::name).into_iter();
        let words = names.chain(["E", "NE", "NW", "W", "SW", "SE"]).map(Value::from);
        let all: Value = words.chain((0..6).map(Value::from)).collect();
        schemas.named("Direction", |_| json!({"enum": all}))
    }
}

impl Form for Rotation {
    fn decode(node: Node<'_>) -> Option<Rotation> {
        Rotation::new(u8::decode_within(node, &Key::ANY.range(0..=5))?)
    }

    fn schema(_: &Key, schemas: &mut Schemas) -> Value {
        let description = "Steps of 60°; one step takes east to north-east.";
        let steps =
            json!({"description": description, "type": "integer", "minimum": 0, "maximum": 5});
        schemas.named("Rotation", |_| steps)
    }
}

/// A list of directions, none of them twice.
impl Form for DirectionSet {
    fn decode(node: Node<'_>) -> Option<DirectionSet> {
        let (at, mut set) = (At::from(node), DirectionSet::EMPTY);
        at.sound(|| {
            for item in node.items()? {
                let Some(direction) = item.read() else { continue };
                if set.contains(direction) {
                    let message = format_args!("edge {} is listed twice", item.found());
                    At::from(item).error(Code::Repeated, message);
                }
                set.insert(direction);
            }
            Some(set)
        })
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        json!({"type": "array", "items": Direction::schema(key, schemas), "uniqueItems": true})
    }
}

impl<T: Form> Form for PerDirection<T> {
    fn decode(node: Node<'_>) -> Option<PerDirection<T>> {
        node.read().map(PerDirection::new)
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        <[T; 6]>::schema(key, schemas)
    }
}
