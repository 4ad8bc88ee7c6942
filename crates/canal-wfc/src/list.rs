//! Lists of public types in a draft. An entry that cannot be read is left out and the others keep
//! their places, so that the rest is still checked.

use hexgeo_files::form::{At, Form, Key, Schemas, Value};
use hexgeo_files::json::Node;
use serde::{Serialize, Serializer};

/// A type that stands in files as its draft.
pub(crate) trait Part: Sized {
    type Draft: Form + Serialize;

    fn read(draft: Self::Draft, at: &At<'_>) -> Option<Self>;
    fn write(&self) -> Self::Draft;
}

impl<T: Form + Serialize + Clone> Part for T {
    type Draft = Self;

    fn read(draft: Self, _: &At<'_>) -> Option<Self> {
        Some(draft)
    }

    fn write(&self) -> Self {
        self.clone()
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct List<T> {
    pub(crate) items: Vec<T>,
    /// The places of the entries that were left out.
    gaps: Vec<usize>,
}

impl<T> List<T> {
    /// Whether every entry could be read.
    pub(crate) fn is_whole(&self) -> bool {
        self.gaps.is_empty()
    }

    /// Each entry with its place in the file.
    pub(crate) fn placed(&self) -> impl Iterator<Item = (usize, &T)> {
        let places = (0..).filter(|place| self.gaps.binary_search(place).is_err());
        places.zip(&self.items)
    }
}

pub(crate) fn names<S: Into<String>>(names: impl IntoIterator<Item = S>) -> List<String> {
    names.into_iter().map(Into::into).collect()
}

/// The entries of a list that may be left out.
pub(crate) fn items<T>(list: &Option<List<T>>) -> &[T] {
    list.as_ref().map_or(&[], |list| &list.items)
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<T> FromIterator<T> for List<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        Self { items: items.into_iter().collect(), gaps: Vec::new() }
    }
}

impl<T: Part> Form for List<T> {
    fn decode(node: Node<'_>) -> Option<Self> {
        Self::decode_within(node, &Key::ANY)
    }

    fn decode_within(node: Node<'_>, key: &Key) -> Option<Self> {
        let mut list = Self::default();
        for (place, item) in node.items_up_to(key.most_items())?.enumerate() {
            match item.read().and_then(|draft| T::read(draft, &item.into())) {
                Some(part) => list.items.push(part),
                None => list.gaps.push(place),
            }
        }
        Some(list)
    }

    fn vet(&mut self, key: &Key, at: &At<'_>) -> bool {
        let key = Key::ANY.most(key.most_items());
        self.items.iter().map(T::write).collect::<Vec<_>>().vet(&key, at)
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        Vec::<T::Draft>::schema(key, schemas)
    }

    fn spoiled() -> Option<Self> {
        Some(Self { items: Vec::new(), gaps: vec![0] })
    }
}

impl<T: Part> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.items.iter().map(T::write))
    }
}
