//! Laying a draft, which has only the figures that a file gives, over a whole set of them.

use std::collections::BTreeMap;
use std::fmt::Display;

use hexgeo_files::Code;
use hexgeo_files::form::{At, Field};

use crate::type_name::TypeName;
use crate::{Class, Terrain};

/// A part of the rules.
pub(crate) trait Layer {
    /// What a file says of it.
    type Draft;

    /// What is there before any file has spoken.
    fn blank() -> Self;

    /// Takes on what the draft says.
    fn lay(&mut self, draft: Self::Draft, at: &At<'_>);

    /// A draft that says all of it.
    fn draft(&self) -> Self::Draft;

    /// Whether a file that says all of the rules leaves it out.
    fn is_unsaid(&self) -> bool {
        false
    }

    /// Makes one draft say what it and a later one do together.
    fn merge(draft: &mut Self::Draft, later: Self::Draft) {
        *draft = later;
    }
}

macro_rules! numbers {
    ($($number:ty),+) => {$(
        impl Layer for $number {
            type Draft = Self;

            fn blank() -> Self {
                0
            }

            fn lay(&mut self, draft: Self, _: &At<'_>) {
                *self = draft;
            }

            fn draft(&self) -> Self {
                *self
            }
        }
    )+};
}

numbers!(u32, i32);

/// Values that a file need not give, and that are not written until one has.
macro_rules! optional {
    ($($value:ty),+) => {$(
        impl Layer for Option<$value> {
            type Draft = $value;

            fn blank() -> Self {
                None
            }

            fn lay(&mut self, draft: $value, _: &At<'_>) {
                *self = Some(draft);
            }

            fn draft(&self) -> $value {
                self.iter().next().cloned().unwrap_or_default()
            }

            fn is_unsaid(&self) -> bool {
                self.is_none()
            }
        }
    )+};
}

optional!(u32, i32, bool, Vec<TypeName<Terrain>>);

/// Makes a [`section!`] one that a file need not have, with the figures that it starts from if it does.
macro_rules! optional_section {
    ($name:ident from $draft:ident = $start:expr) => {
        impl Layer for Option<$name> {
            type Draft = $draft;

            fn blank() -> Self {
                None
            }

            fn lay(&mut self, draft: $draft, at: &hexgeo_files::form::At<'_>) {
                self.get_or_insert($start).lay(draft, at);
            }

            fn draft(&self) -> $draft {
                self.as_ref().map(Layer::draft).unwrap_or_default()
            }

            fn is_unsaid(&self) -> bool {
                self.is_none()
            }

            fn merge(draft: &mut $draft, later: $draft) {
                <$name>::merge(draft, later);
            }
        }
    };
}

/// A list of words, replaced whole. It has no repeats, and is kept in order.
impl<T: Copy + Ord + Display> Layer for Vec<T> {
    type Draft = Vec<Field<T>>;

    fn blank() -> Self {
        Self::new()
    }

    fn lay(&mut self, draft: Self::Draft, at: &At<'_>) {
        self.clear();
        for (index, Field(word)) in draft.into_iter().enumerate() {
            match word {
                Some(word) if self.contains(&word) => {
                    at.index(index).error(Code::Repeated, format!("\"{word}\" is listed twice"));
                }
                word => self.extend(word),
            }
        }
        self.sort();
    }

    fn draft(&self) -> Self::Draft {
        self.iter().copied().map(Field::from).collect()
    }
}

/// The key of a map in the rules.
pub(crate) trait Heading: Clone + Ord + Display {
    /// Whether a file's map replaces the whole map, and not just the figures that it gives.
    const REPLACES: bool = false;
}

impl Heading for Class {}
impl Heading for Terrain {}
impl Heading for String {
    const REPLACES: bool = true;
}

impl<K: Heading, T: Layer> Layer for BTreeMap<K, T> {
    type Draft = BTreeMap<K, T::Draft>;

    fn blank() -> Self {
        Self::new()
    }

    fn lay(&mut self, draft: Self::Draft, at: &At<'_>) {
        self.retain(|_, _| !K::REPLACES);
        for (key, value) in draft {
            let at = at.key(key.to_string());
            self.entry(key).or_insert_with(T::blank).lay(value, &at);
        }
    }

    fn draft(&self) -> Self::Draft {
        self.iter().map(|(key, value)| (key.clone(), value.draft())).collect()
    }
}

/// Declares a group of figures and its draft, in which every key may be left out. The options are
/// those of [`draft!`](hexgeo_files::draft).  `varied by` declares the
/// draft of a type that starts from these figures, and has some keys of its own.
macro_rules! section {
    (
        $(#[$($attr:tt)*])* $vis:vis struct $name:ident from $draft:ident $fields:tt
         varied by $variant:ident { $($own:tt)* }
    ) => {
        section! { $(#[$($attr)*])* $vis struct $name from $draft $fields  }
        section! { @variant $variant of $draft { $($own)* } $fields }
    };
    (@variant $variant:ident of $draft:ident { $($own:tt)* } {$(
        $(#[$($doc:tt)*])* $field_vis:vis $field:ident: $type:ty $(=> [$($key:tt)*])?,
    )+}) => {
        hexgeo_files::draft! {
            /// A type of the author's own. It has only the figures that differ from its base's.
            #[derive(Clone, Debug, PartialEq, Eq)]
            pub(crate) struct $variant {
                $($own)*
                $(
                    $(#[$($doc)*])*
                    pub(crate) $field: Option<<$type as Layer>::Draft> => [omit, $($($key)*)?],
                )+
            }
        }

        impl $variant {
            /// The figures that it changes.
            pub(crate) fn figures(&self) -> $draft {
                $draft { $($field: self.$field.clone(),)+ }
            }

            /// Takes on the figures of an earlier draft that it does not change.
            pub(crate) fn inherit_figures(&mut self, earlier: Self) {
                $(if let Some(mut merged) = earlier.$field {
                    self.$field.take().into_iter().for_each(|own| <$type>::merge(&mut merged, own));
                    self.$field = Some(merged);
                })+
            }
        }
    };
    (
        $(#[$($attr:tt)*])* $vis:vis struct $name:ident from $draft:ident $(=> $options:tt)? {$(
            $(#[$($doc:tt)*])* $field_vis:vis $field:ident: $type:ty $(=> [$($key:tt)*])?,
        )+}

    ) => {
        $(#[$($attr)*])*
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        $vis struct $name {
            $($(#[$($doc)*])* $field_vis $field: $type,)+

        }

        hexgeo_files::draft! {
            $(#[$($attr)*])*
            #[derive(Clone, Debug, Default, PartialEq, Eq)]
            pub(crate) struct $draft $(=> $options)? {$(
                $(#[$($doc)*])*
                pub(crate) $field: Option<<$type as Layer>::Draft> => [omit, $($($key)*)?],
            )+}
        }

        impl Layer for $name {
            type Draft = $draft;

            fn blank() -> Self {
                Self { $($field: Layer::blank(),)+  }
            }

            fn lay(&mut self, draft: $draft, at: &hexgeo_files::form::At<'_>) {
                $(if let Some(value) = draft.$field {
                    self.$field.lay(value, &at.key(stringify!($field)));
                })+
            }

            fn draft(&self) -> $draft {
                $draft { $($field: (!self.$field.is_unsaid()).then(|| self.$field.draft()),)+ }
            }

            fn merge(draft: &mut $draft, later: $draft) {
                $(if let Some(value) = later.$field {
                    draft.$field = Some(value);
                })+
            }
        }

        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                serde::Serialize::serialize(&self.draft(), to)
            }
        }

        hexgeo_files::json_schema!($name as $draft);
    };
}

pub(crate) use {optional_section, section};
