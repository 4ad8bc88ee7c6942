//! Enums that files and commands spell as words.

use std::fmt;

use hexgeo_files::form::Word;

/// The text is none of the words for a value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub(crate) expected: String,
    pub(crate) found: String,
}

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}, found {}", self.expected, hexgeo_files::text::quoted(&self.found))
    }
}

impl std::error::Error for ParseError {}

/// [`hexgeo_files::words!`], and `FromStr`.
macro_rules! words {
    ($(#[$meta:meta])* pub enum $name:ident $variants:tt) => {
        hexgeo_files::words! { $(#[$meta])* pub enum $name $variants }

        /// Reads the name in any case and with any separator.
        impl std::str::FromStr for $name {
            type Err = $crate::ParseError;

            fn from_str(text: &str) -> Result<Self, Self::Err> {
                $crate::word::parse(text)
            }
        }
    };
}

pub(crate) use words;

pub(crate) fn parse<T: Word + fmt::Display>(text: &str) -> Result<T, ParseError> {
    T::find(text).ok_or_else(|| ParseError {
        expected: format!("one of {}", listed(T::WORDS.iter().map(|(_, value)| value))),
        found: text.to_owned(),
    })
}

/// `a, b, c`, or `none`.
pub(crate) fn listed<T: fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".to_owned() } else { items.join(", ") }
}
