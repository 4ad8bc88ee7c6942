//! JSON Schemas for the forms that we write.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::Format;
use crate::{Direction, DirectionSet, Hex, PerDirection, Point, Rotation};

/// The schema text of a file of `format` whose other keys are those of `T`.
///
/// Keys with `#[serde(default)]` (or `#[schemars(default)]`) and `Option`s are not required.
pub fn schema<T: JsonSchema>(format: Format) -> String {
    // Draft 7 is the newest that every common editor understands.
    let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<T>();
    let mut schema = schema.to_value();
    schema["title"] = format.name.into();
    schema["properties"]["$schema"] = json!({"type": "string"});
    schema["properties"]["format"] = json!({"const": format.name});
    schema["properties"]["version"] = json!({"const": format.version});
    Value::sort_all_objects(&mut schema);
    super::to_string(&schema)
}

macro_rules! describe {
    ($name:ident, |$generator:pat_param| $schema:tt) => {
        impl JsonSchema for $name {
            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                json_schema!($schema)
            }
        }
    };
}

describe!(Hex, |_| {
    "type": "object",
    "properties": {
        "q": {"type": "integer", "minimum": -Hex::LIMIT, "maximum": Hex::LIMIT},
        "r": {"type": "integer", "minimum": -Hex::LIMIT, "maximum": Hex::LIMIT}
    },
    "required": ["q", "r"]
});
describe!(Point, |_| {
    "type": "object",
    "properties": {"x": {"type": "number"}, "y": {"type": "number"}},
    "required": ["x", "y"]
});
describe!(Direction, |_| {"type": "string", "enum": Direction::ALL.map(Direction::name)});
describe!(Rotation, |_| {
    "description": "Steps of 60°; one step takes east to north-east.",
    "type": "integer", "minimum": 0, "maximum": 5
});
describe!(DirectionSet, |generator| {
    "type": "array", "items": generator.subschema_for::<Direction>(), "uniqueItems": true
});

impl<T: JsonSchema> JsonSchema for PerDirection<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        <[T; 6]>::schema_name()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        <[T; 6]>::json_schema(generator)
    }
}
