//! Enums that files and commands spell as words.

use std::fmt;

/// The text is none of the words for a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) expected: String,
    pub(crate) found: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, found {}", self.expected, hexgeo::text::quoted(&self.found))
    }
}

impl std::error::Error for ParseError {}

/// Declares an enum with `ALL`, `name`, `Display`, `FromStr`, serde and a reader. Each variant has
/// the word that we write, then any others that we read.
macro_rules! words {
    (
        $(#[$meta:meta])*
        pub enum $name:ident {
            $($(#[doc = $doc:literal])* $variant:ident = $word:literal $(| $alias:literal)*,)+
        }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        pub enum $name {
            $($(#[doc = $doc])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every value, in order.
            pub const ALL: &'static [Self] = &[$(Self::$variant),+];

            pub(crate) const WORDS: &'static [(&'static str, Self)] =
                &[$((concat!($word $(, "|", $alias)*), Self::$variant)),+];

            /// The word for it in files and commands.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        /// Reads the name in any case and with any separator.
        impl std::str::FromStr for $name {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::word::find(Self::WORDS, text).ok_or_else(|| $crate::ParseError {
                    expected: format!("one of {}", [$($word),+].join(", ")),
                    found: text.to_owned(),
                })
            }
        }

        impl hexgeo::json::Decode for $name {
            fn decode(node: hexgeo::json::Node<'_>) -> Option<Self> {
                node.word(Self::WORDS)
            }
        }

        $crate::file::deserialize_by_decode!($name);
    };
}

pub(crate) use words;

pub(crate) fn find<T: Copy>(words: &[(&str, T)], text: &str) -> Option<T> {
    let spells = |entry: &str| entry.split('|').any(|word| hexgeo::json::same_word(word, text));
    words.iter().find(|(entry, _)| spells(entry)).map(|&(_, value)| value)
}

/// `a, b, c`, or `none`.
pub(crate) fn listed<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}
