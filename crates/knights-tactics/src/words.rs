//! Enums that files and commands spell as words.

/// Declares an enum with its list of values, its words, `Display` and serde. Further spellings,
/// after a `|`, are read and never written.
macro_rules! words {
    (
        $(#[$meta:meta])*
        $vis:vis enum $name:ident { $($(#[$doc:meta])* $variant:ident = $word:literal $(| $also:literal)*,)+ }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        $vis enum $name {
            $($(#[$doc])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            /// Every value, in order.
            $vis const ALL: &'static [Self] = &[$(Self::$variant),+];

            pub(crate) const WORDS: &'static [(&'static str, Self)] =
                &[$((concat!($word $(, "|", $also)*), Self::$variant)),+];

            /// The word for it in JSON.
            $vis const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $word,)+
                }
            }
        }

        impl hexgeo::json::Decode for $name {
            fn decode(node: hexgeo::json::Node<'_>) -> Option<Self> {
                node.word(Self::WORDS)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                hexgeo::json::deserialize(from, |node| node.read())
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }
    };
}

pub(crate) use words;
