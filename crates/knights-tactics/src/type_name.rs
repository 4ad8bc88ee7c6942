//! The name of a unit type or a terrain type in a file.

use std::marker::PhantomData;

use hexgeo_files::form::{Form, Key, Schemas, Value, Word, json};
use hexgeo_files::json::Node;

/// Only the rules can tell what it means. The words of `W` are the built-in ones, which editors offer.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(transparent)]
pub(crate) struct TypeName<W> {
    pub(crate) text: String,
    #[serde(skip)]
    built_in: PhantomData<W>,
}

impl<W> From<String> for TypeName<W> {
    fn from(text: String) -> Self {
        Self { text, built_in: PhantomData }
    }
}

impl<W: Word> Form for TypeName<W> {
    fn decode(node: Node<'_>) -> Option<Self> {
        node.read::<String>().map(Self::from)
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        json!({"anyOf": [W::schema(key, schemas), String::schema(key, schemas)]})
    }
}
