//! Who plays a side.

use std::fmt;
use std::str::FromStr;

use hexgeo_files::form::{Form, Key, Schemas, Value, json};
use hexgeo_files::json::{Node, same_word};
use hexgeo_files::text::quoted;
use serde::{Serialize, Serializer};
use thiserror::Error;

use crate::AiKind;

/// Who plays a side. Files and flags spell it `human`, or as the name of the AI.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// A person, or a program outside this crate.
    Human,
    /// A built-in player.
    Ai(AiKind),
}

/// The text names no [`Seat`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("expected human, random, greedy or search, or search:N with a budget, found {}", quoted(.0))]
pub struct UnknownSeat(String);

impl FromStr for Seat {
    type Err = UnknownSeat;

    fn from_str(text: &str) -> Result<Self, UnknownSeat> {
        if same_word(text, "human") {
            return Ok(Self::Human);
        }
        text.parse().map(Self::Ai).map_err(|_| UnknownSeat(text.to_owned()))
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human => f.pad("human"),
            Self::Ai(kind) => kind.fmt(f),
        }
    }
}

impl Form for Seat {
    fn decode(node: Node<'_>) -> Option<Self> {
        let names = ["human"].into_iter().chain(AiKind::ALL.iter().map(|kind| kind.name()));
        node.as_text().and_then(|text| text.parse().ok()).or_else(|| node.not_one_of(names))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        json!({"anyOf": [{"enum": ["human"]}, AiKind::schema(key, schemas)]})
    }
}

impl Serialize for Seat {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

hexgeo_files::through_form!(Seat);
