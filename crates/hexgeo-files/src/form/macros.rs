//! The macros that declare forms. Each gives its type [`Form`](super::Form), `Serialize`,
//! `Deserialize` through the same reader and, with the `schema` feature, `JsonSchema`.

/// Declares a struct whose fields are the keys of an object, or an enum whose `"type"` names the
/// variant. A field is `name: Type = default => [options]`, with the options of
/// [`Key`](super::Key); the struct or a variant takes those of [`Record`](super::Record).
///
/// ```
/// hexgeo_files::draft! {
///     #[derive(Debug, PartialEq)]
///     enum Order {
///         March = "march" | "walk" { steps: u8 = 1 => [range = 1..=9] },
///         Rest = "rest",
///     }
/// }
/// assert_eq!(serde_json::from_str::<Order>(r#"{"type": "Walk"}"#)?, Order::March { steps: 1 });
/// assert_eq!(serde_json::to_string(&Order::Rest)?, r#"{"type":"rest"}"#);
/// # Ok::<(), serde_json::Error>(())
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! draft {
    (
        $(#[$($attr:tt)*])* $vis:vis struct $name:ident $(=> $options:tt)? {$(
            $(#[$($field_attr:tt)*])*
            $field_vis:vis $field:ident: $type:ty $(= $default:expr)? $(=> $key:tt)?
        ),* $(,)?}
    ) => {
        $(#[$($attr)*])*
        $vis struct $name { $($(#[$($field_attr)*])* $field_vis $field: $type,)* }

        $crate::draft!(@impl $name, |schemas| schemas.remove(0), {
            [Self] [$($crate::draft!(@doc $($attr)*)),*]
            ($crate::draft!(@options $crate::form::Record::PLAIN, $($options)?))
            $($field: $type, [$($default)?], [$($key)?], [$($crate::draft!(@doc $($field_attr)*)),*];)*
        });
    };
    (
        $(#[$($attr:tt)*])* $vis:vis enum $name:ident {$(
            $(#[$($variant_attr:tt)*])*
            $variant:ident = $tag:literal $(| $alias:literal)* $(=> $options:tt)? $({$(
                $(#[$($field_attr:tt)*])* $field:ident: $type:ty $(= $default:expr)? $(=> $key:tt)?
            ),* $(,)?})?
        ),+ $(,)?}
    ) => {
        $(#[$($attr)*])*
        $vis enum $name {$(
            $(#[$($variant_attr)*])* $variant $({ $($(#[$($field_attr)*])* $field: $type,)* })?,
        )+}

        $crate::draft!(@impl $name,
            |schemas| $crate::form::json!({"oneOf": schemas}),
            $({
                [Self::$variant] [$($crate::draft!(@doc $($variant_attr)*)),*]
                ($crate::draft!(@options
                    $crate::form::Record::PLAIN.tag(concat!($tag $(, "|", $alias)*)),
                    $($options)?))
                $($($field: $type, [$($default)?], [$($key)?],
                    [$($crate::draft!(@doc $($field_attr)*)),*];)*)?
            })+
        );
    };
    // A struct is an enum of one variant with no tag.
    (@impl $name:ident, |$all:ident| $one_of:expr, $({
        [$($path:tt)+] $doc:tt ($record:expr)
        $($field:ident: $type:ty, $default:tt, $key:tt, $field_doc:tt;)*
    })+) => {
        #[allow(unused_variables, unused_mut, reason = "a variant may have no fields")]
        impl $crate::form::Form for $name {
            fn decode(node: $crate::json::Node<'_>) -> Option<Self> {
                let readers: &[fn($crate::json::Node<'_>) -> Option<Self>] = &[$(|node| {
                    let keys = [$($crate::draft!(@key $field $key)),*];
                    let mut found = keys.iter().zip($record.open(node, &keys)?);
                    $(let $field = found.next().and_then(|(key, value)| {
                        key.read::<$type>(node, value, $crate::draft!(@default $default))
                    });)*
                    Some($($path)+ { $($field: $field?),* })
                }),+];
                readers[$crate::form::variant(node, &[$($record),+])?](node)
            }

            fn vet(&mut self, _: &$crate::form::Key, at: &$crate::form::At<'_>) -> bool {
                match self {$($($path)+ { $($field),* } => {
                    true $(& $crate::draft!(@key $field $key)
                        .vet($field, $crate::draft!(@default $default), at))*
                })+}
            }

            #[inline] // So that no code is made of it for a program that asks for no schema.
            fn schema(_: &$crate::form::Key, schemas: &mut $crate::form::Schemas) -> $crate::form::Value {
                schemas.named(::std::any::type_name::<Self>(), |schemas| {
                    let mut $all = vec![$($record.schema(&$doc, |object| {$(
                        $crate::draft!(@key $field $key).describe::<$type>(
                            object, &$field_doc, $crate::draft!(@default $default), schemas);
                    )*})),+];
                    $one_of
                })
            }
        }

        #[allow(unused_variables, unused_mut, reason = "a variant may have no fields")]
        impl $crate::form::serde::Serialize for $name {
            fn serialize<S: $crate::form::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                use $crate::form::serde::ser::SerializeStruct;
                match self {$($($path)+ { $($field),* } => {
                    let names: &[Option<&str>] = &[$($crate::draft!(@key $field $key)
                        .written($crate::draft!(@is_usual $field $default))),*];
                    let (len, mut names) = (names.iter().flatten().count(), names.iter());
                    let mut object = $record.begin(to, stringify!($name), len)?;
                    $(if let Some(Some(name)) = names.next() {
                        object.serialize_field(name, $field)?;
                    })*
                    object.end()
                })+}
            }
        }

        $crate::through_form!($name);
    };
    (@doc doc = $line:literal) => { $line };
    (@doc $($other:tt)*) => { "" };
    (@options $start:expr, $([$($option:ident $(= $value:expr)?),* $(,)?])?) => {
        $start $($(.$option($($value)?))*)?
    };
    (@key $field:ident [$($key:tt)?]) => {
        $crate::draft!(@options $crate::form::Key::ANY.name(stringify!($field)), $($key)?)
    };
    (@default []) => { None };
    (@default [$default:expr]) => { Some($default) };
    (@is_usual $field:ident []) => { $crate::form::Form::is_blank($field) };
    (@is_usual $field:ident [$default:expr]) => { PartialEq::eq($field, &$default) };
}

/// Declares an enum that files spell as words, with `ALL`, `name`, `Display` and
/// [`Word`](super::Word). A variant is `Name = "written" | "also_read"`.
#[doc(hidden)]
#[macro_export]
macro_rules! words {
    (
        $(#[$meta:meta])* $vis:vis enum $name:ident {$(
            $(#[$doc:meta])*
            $variant:ident = $word:literal $(| $alias:literal)*,
        )+}
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $vis enum $name { $($(#[$doc])* $variant,)+ }

        #[allow(dead_code, reason = "a private enum may need neither")]
        impl $name {
            /// Every value, in order.
            $vis const ALL: &'static [Self] = &[$(Self::$variant),+];

            /// The word for it in files and commands.
            $vis const fn name(self) -> &'static str {
                match self { $(Self::$variant => $word,)+ }
            }
        }

        impl $crate::form::Word for $name {
            const WORDS: &'static [(&'static str, Self)] =
                &[$((concat!($word $(, "|", $alias)*), Self::$variant)),+];
        }

        impl $crate::form::Form for $name {
            fn decode(node: $crate::json::Node<'_>) -> Option<Self> {
                let words = <Self as $crate::form::Word>::WORDS;
                node.choice(words.iter().map(|(entry, _)| *entry)).map(|place| words[place].1)
            }

            #[inline] // So that no code is made of it for a program that asks for no schema.
            fn schema(_: &$crate::form::Key, schemas: &mut $crate::form::Schemas) -> $crate::form::Value {
                schemas.named(::std::any::type_name::<Self>(), |_| <Self as $crate::form::Word>::choices())
            }
        }

        impl $crate::form::serde::Serialize for $name {
            fn serialize<S: $crate::form::serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                to.serialize_unit_variant(stringify!($name), *self as u32, self.name())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        $crate::through_form!($name);
    };
}

/// Gives a checked type the form of its draft: `checked!(Type as Draft => [options], check,
/// to_draft)`. `check` is `fn(Draft, &At) -> Option<Type>`, and its value is dropped if reading or
/// checking noted an error. The draft may be any form, with the options of a [`Key`](super::Key):
/// `checked!(TileId as u16 => [range = 1..=9999], |n, _| Some(TileId(n)), |id| id.0)`.
#[doc(hidden)]
#[macro_export]
macro_rules! checked {
    ($name:ident as $draft:ty $(=> $key:tt)?, $check:expr, $to_draft:expr $(,)?) => {
        const _: () = {
            use $crate::form::{At, Form, Key, Schemas, Value, serde};

            const CHECK: fn($draft, &At<'_>) -> Option<$name> = $check;
            const TO_DRAFT: fn(&$name) -> $draft = $to_draft;

            fn key() -> Key {
                $crate::draft!(@options Key::ANY, $($key)?)
            }

            impl Form for $name {
                fn decode(node: $crate::json::Node<'_>) -> Option<Self> {
                    let at = At::from(node);
                    at.sound(|| CHECK(Form::decode_within(node, &key())?, &at))
                }

                fn schema(_: &Key, schemas: &mut Schemas) -> Value {
                    <$draft as Form>::schema(&key(), schemas)
                }
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                    serde::Serialize::serialize(&TO_DRAFT(self), to)
                }
            }
        };

        $crate::through_form!($name);
    };
}

/// Gives a type that has a form the methods of a file of `$format`.
#[doc(hidden)]
#[macro_export]
macro_rules! file_type {
    ($name:ty, $format:expr) => {
        impl $name {
            /// The value of the `format` key in such a file.
            pub const FORMAT: &'static str = $format.name;

            /// Reads and checks a file. Warnings alone are dropped.
            ///
            /// # Errors
            ///
            /// Every problem in it, each with its code, JSON path and line.
            pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, $crate::Report> {
                Self::from_json_with_warnings(json).map(|(value, _)| value)
            }

            /// [`from_json`](Self::from_json), also giving the warnings of a file that loads.
            ///
            /// # Errors
            ///
            /// Every problem in it, each with its code, JSON path and line.
            pub fn from_json_with_warnings(
                json: impl AsRef<[u8]>,
            ) -> Result<(Self, $crate::Report), $crate::Report> {
                $format.load(json.as_ref(), |node| node.read())
            }

            /// The file's text. Reading it and writing again gives the same bytes.
            pub fn to_json(&self) -> String {
                $crate::json::to_string(self)
            }
        }
    };
}

/// Gives types with a hand-written form their `Deserialize` and `JsonSchema`.
#[doc(hidden)]
#[macro_export]
macro_rules! through_form {
    ($($name:ident),+) => {$(
        impl<'de> $crate::form::serde::Deserialize<'de> for $name {
            fn deserialize<D: $crate::form::serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                $crate::json::deserialize(from, |node| node.read())
            }
        }

        $crate::json_schema!($name);
    )+};
}

/// Gives types that have a form their `JsonSchema`, or one type that of its draft: `Type as Draft`.
#[cfg(feature = "schema")]
#[doc(hidden)]
#[macro_export]
macro_rules! json_schema {
    ($($name:ident),+) => { $($crate::json_schema!($name as $name);)+ };
    ($name:ident as $draft:ty) => {
        impl $crate::form::schemars::JsonSchema for $name {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(
                generator: &mut $crate::form::schemars::SchemaGenerator,
            ) -> $crate::form::schemars::Schema {
                $crate::form::bridge::<$draft>(generator)
            }
        }
    };
}

/// Without the `schema` feature, nothing.
#[cfg(not(feature = "schema"))]
#[doc(hidden)]
#[macro_export]
macro_rules! json_schema {
    ($($any:tt)+) => {};
}
