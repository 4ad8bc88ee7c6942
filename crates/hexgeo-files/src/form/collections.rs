//! The forms of types that hold other values.

use std::collections::BTreeMap;

use serde::Serialize;

use super::record::match_keys;
use super::{At, Form, Key, Schemas, Value, json};
use crate::json::spelling::canonical;
use crate::json::{Kind, Node};

/// A value that never fails to read: `None` stands for one that was wrong and has been reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(transparent)]
pub struct Field<T>(pub Option<T>);

impl<T> From<T> for Field<T> {
    fn from(value: T) -> Field<T> {
        Field(Some(value))
    }
}

impl<T: Default> Default for Field<T> {
    fn default() -> Field<T> {
        T::default().into()
    }
}

impl<T: Form> Form for Field<T> {
    const OPTIONAL: bool = T::OPTIONAL;

    fn decode(node: Node<'_>) -> Option<Self> {
        Self::decode_within(node, &Key::ANY)
    }

    fn decode_within(node: Node<'_>, key: &Key) -> Option<Self> {
        Some(Field(T::decode_within(node, key)))
    }

    fn vet(&mut self, key: &Key, at: &At<'_>) -> bool {
        self.0.take_if(|value| !value.vet(key, at));
        true
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        T::schema(key, schemas)
    }

    fn blank() -> Option<Self> {
        T::blank().map(Field::from)
    }

    fn is_blank(&self) -> bool {
        self.0.as_ref().is_none_or(T::is_blank)
    }

    fn spoiled() -> Option<Self> {
        Some(Field(None))
    }
}

impl<T: Form> Form for Option<T> {
    const OPTIONAL: bool = true;

    fn decode(node: Node<'_>) -> Option<Self> {
        Self::decode_within(node, &Key::ANY)
    }

    fn decode_within(node: Node<'_>, key: &Key) -> Option<Self> {
        if node.is_null() { Some(None) } else { T::decode_within(node, key).map(Some) }
    }

    fn vet(&mut self, key: &Key, at: &At<'_>) -> bool {
        self.as_mut().is_none_or(|value| value.vet(key, at))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        super::schema::or_null(T::schema(key, schemas))
    }

    fn blank() -> Option<Self> {
        Some(None)
    }

    fn is_blank(&self) -> bool {
        self.is_none()
    }
}

fn vet_items<T: Form>(items: &mut [T], key: &Key, at: &At<'_>) -> bool {
    let vet = |(index, item): (usize, &mut T)| usize::from(!item.vet(key, &at.index(index)));
    items.iter_mut().enumerate().map(vet).sum::<usize>() == 0
}

impl<T: Form> Form for Vec<T> {
    fn decode(node: Node<'_>) -> Option<Self> {
        Self::decode_within(node, &Key::ANY)
    }

    fn decode_within(node: Node<'_>, key: &Key) -> Option<Self> {
        let (len, of_items) = (node.len()?, key.of_items());
        let items = key.admits(len, &node.into()).then(|| node.items())??;
        let mut values = Vec::with_capacity(len.min(4096));
        values.extend(items.filter_map(|item| T::decode_within(item, &of_items)));
        (values.len() == len).then_some(values)
    }

    fn vet(&mut self, key: &Key, at: &At<'_>) -> bool {
        key.admits(self.len(), at) && vet_items(self, &key.of_items(), at)
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        let mut schema = json!({"type": "array", "items": T::schema(&key.of_items(), schemas)});
        let (least, most) = key.items;
        for (bound, len) in [("minItems", least), ("maxItems", most)] {
            if (1..usize::MAX).contains(&len) {
                schema[bound] = json!(len);
            }
        }
        schema
    }

    fn blank() -> Option<Self> {
        Some(Vec::new())
    }

    fn is_blank(&self) -> bool {
        self.is_empty()
    }
}

impl<T: Form, const N: usize> Form for [T; N] {
    fn decode(node: Node<'_>) -> Option<Self> {
        Self::decode_within(node, &Key::ANY)
    }

    fn decode_within(node: Node<'_>, key: &Key) -> Option<Self> {
        if node.kind() != Kind::Array || node.len()? != N {
            return node.expected(format_args!("a list of {N}"));
        }
        Vec::decode_within(node, key)?.try_into().ok()
    }

    fn vet(&mut self, key: &Key, at: &At<'_>) -> bool {
        vet_items(self, key, at)
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        Vec::<T>::schema(&key.least(N).most(N), schemas)
    }
}

/// An enum that files spell as words, from [`words!`](crate::words).
pub trait Word: Copy + Ord + Form + 'static {
    /// Each value's spellings, as `"plains|grassland"`. The first is the one that we write.
    const WORDS: &'static [(&'static str, Self)];

    /// The value that `text` spells, in any case and with any separator.
    fn find(text: &str) -> Option<Self> {
        let spells = |entry: &str| crate::json::spelling::matches(entry, text);
        Self::WORDS.iter().find(|(entry, _)| spells(entry)).map(|&(_, value)| value)
    }

    /// The schema of the words.
    fn choices() -> Value {
        json!({"enum": Self::WORDS.iter().flat_map(|(entry, _)| entry.split('|')).collect::<Value>()})
    }
}

/// What the two kinds of map share. An entry that is wrong is left out, so that the rest is checked.
macro_rules! map {
    (|$name:ident| $step:expr) => {
        fn decode(node: Node<'_>) -> Option<Self> {
            Self::decode_within(node, &Key::ANY)
        }

        fn vet(&mut self, key: &Key, at: &At<'_>) -> bool {
            self.retain(|$name, value| value.vet(&key.of_items(), &at.key($step)));
            key.admits(self.len(), at)
        }

        fn blank() -> Option<Self> {
            Some(BTreeMap::new())
        }

        fn is_blank(&self) -> bool {
            self.is_empty()
        }
    };
}

/// An object whose keys are the author's own.
impl<T: Form> Form for BTreeMap<String, T> {
    map!(|name| name.clone());

    fn decode_within(node: Node<'_>, key: &Key) -> Option<Self> {
        let entries = node.entries()?;
        let read = |(name, node): (&str, _)| {
            Some((name.to_owned(), T::decode_within(node, &key.of_items())?))
        };
        key.admits(entries.clone().count(), &node.into())
            .then(|| entries.filter_map(read).collect())
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        let values = T::schema(&key.of_items(), schemas);
        let mut schema = json!({"type": "object", "additionalProperties": values});
        if key.items.1 < usize::MAX {
            schema["maxProperties"] = json!(key.items.1);
        }
        schema
    }
}

/// An object whose keys are words. `null` counts as absent.
impl<K: Word + std::fmt::Display, T: Form> Form for BTreeMap<K, T> {
    map!(|name| name.to_string());

    fn decode_within(node: Node<'_>, key: &Key) -> Option<Self> {
        let _ = node.entries()?;
        let keys = K::WORDS.iter().map(|(entry, _)| Key::ANY.name(canonical(entry)).alias(entry));
        let mut found = vec![None; K::WORDS.len()];
        match_keys(node, &[], false, &keys.collect::<Vec<Key>>(), &mut found);
        let read = |(&(_, word), node): (&(&str, K), Option<Node<'_>>)| {
            Some((word, T::decode_within(node.filter(|node| !node.is_null())?, key)?))
        };
        Some(K::WORDS.iter().zip(found).filter_map(read).collect())
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        let (names, values) = (K::schema(key, schemas), T::schema(key, schemas));
        json!({"type": "object", "propertyNames": names, "additionalProperties": values})
    }
}

/// A value with a short form and a long one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Either<S, L> {
    /// From a number or a text.
    Short(S),
    /// From anything else.
    Long(L),
}

impl<S: Form, L: Form> Form for Either<S, L> {
    fn decode(node: Node<'_>) -> Option<Self> {
        Self::decode_within(node, &Key::ANY)
    }

    fn decode_within(node: Node<'_>, key: &Key) -> Option<Self> {
        match node.kind() {
            Kind::Number | Kind::Text => S::decode_within(node, key).map(Self::Short),
            _ => L::decode_within(node, key).map(Self::Long),
        }
    }

    fn vet(&mut self, key: &Key, at: &At<'_>) -> bool {
        match self {
            Self::Short(value) => value.vet(key, at),
            Self::Long(value) => value.vet(key, at),
        }
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        json!({"anyOf": [S::schema(key, schemas), L::schema(key, schemas)]})
    }
}
