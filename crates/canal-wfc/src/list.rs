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

#[derive(Clone, Debug)]
pub(crate) struct List<T> {
    pub(crate) items: Vec<T>,
    /// The places of the entries that were left out.
    gaps: Vec<usize>,
    /// After [`laid_over`](Self::laid_over), the place of each entry; `None` for an inherited one.
    places: Vec<Option<usize>>,
}

impl<T: PartialEq> PartialEq for List<T> {
    fn eq(&self, other: &Self) -> bool {
        (&self.items, &self.gaps) == (&other.items, &other.gaps)
    }
}

impl<T: Eq> Eq for List<T> {}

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

    /// Each entry with where its problems are shown. An inherited one has the whole list's place.
    pub(crate) fn located<'a>(&self, at: At<'a>) -> impl Iterator<Item = (&T, At<'a>)> {
        self.placed().enumerate().map(move |(nth, (place, item))| {
            let place = self.places.get(nth).copied().unwrap_or(Some(place));
            (item, place.map_or_else(|| at.clone(), |place| at.index(place)))
        })
    }

    /// The `inherited` entries and then its own. An own entry that `replaces` an inherited one
    /// stands where that one stood.
    pub(crate) fn laid_over(&self, inherited: &[T], replaces: impl Fn(&T, &T) -> bool) -> Self
    where
        T: Clone,
    {
        let mut all: Vec<_> = inherited.iter().map(|item| (None, item)).collect();
        for (place, own) in self.placed() {
            let is_replaced =
                |&(place, item): &(Option<_>, _)| place.is_none() && replaces(own, item);
            match all.iter().position(is_replaced) {
                Some(first) => {
                    all[first] = (Some(place), own);
                    all.retain(|entry| !is_replaced(entry));
                }
                None => all.push((Some(place), own)),
            }
        }
        let (places, items) = all.into_iter().map(|(place, item)| (place, item.clone())).unzip();
        Self { items, gaps: self.gaps.clone(), places }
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
        Self { items: items.into_iter().collect(), gaps: Vec::new(), places: Vec::new() }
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
        Some(Self { gaps: vec![0], ..Self::default() })
    }
}

impl<T: Part> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.items.iter().map(T::write))
    }
}
