//! A file of Tiled's, in either format, in the shape of its JSON.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use super::data::Data;
use super::{TiledMap, xml};
use crate::path::Path;
use crate::text::{quoted, shortened};
use crate::{Code, Problem, Severity, json};

/// The most elements or objects in a file. Only XML with an element for each cell comes near this.
pub(super) const MAX_NODES: u32 = 1 << 21;

/// Reading stops at the first problem, since a program wrote the file.
pub(super) type Read<T> = Result<T, Box<Problem>>;

/// Gives the bytes of a file that the map names, or the reason that it cannot.
pub(super) type Open<'a> = &'a mut dyn FnMut(&str) -> Result<Vec<u8>, String>;

pub(super) fn fault(code: Code, message: impl Display) -> Box<Problem> {
    Box::new(Problem::at(Severity::Error, code, Path::default(), message))
}

/// Says in which part of the map a problem lies.
pub(super) fn within<T>(part: &str, name: &str, read: Read<T>) -> Read<T> {
    read.map_err(|problem| Box::new(problem.about(format_args!("{part} {}", quoted(name)))))
}

/// A map, a layer or a chunk. Its cells are kept out of `Value`, which would take eight times the
/// memory.
#[derive(Deserialize)]
#[serde(expecting = "a map or a layer, as an object")]
pub(super) struct Part {
    #[serde(default)]
    pub(super) layers: Vec<Part>,
    #[serde(default)]
    pub(super) chunks: Vec<Part>,
    pub(super) data: Option<Data>,
    #[serde(flatten)]
    pub(super) keys: Value,
}

pub(super) fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Read<T> {
    if bytes.len() > TiledMap::MAX_BYTES {
        let limit = TiledMap::MAX_BYTES >> 20;
        return Err(fault(
            Code::TooLarge,
            format_args!("the file is over the limit of {limit} MiB"),
        ));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let parsed = match text.trim_start().chars().next() {
        Some('<' | '{') if is_malformed => {
            return Err(fault(Code::Encoding, "this is not UTF-8; save the file in Tiled again"));
        }
        Some('<') => serde_json::from_value(xml::to_json(text.trim_start())?),
        Some('{') if text.matches('{').nth(MAX_NODES as usize).is_some() => {
            return Err(fault(Code::TooLarge, "the file has too many objects"));
        }
        Some('{') => serde_json::from_str(&text),
        _ => return Err(fault(Code::WrongFormat, "expected a file of Tiled's, as XML or JSON")),
    };
    parsed.map_err(|error| fault(Code::Syntax, shortened(&error.to_string(), 200)))
}

/// Reads the file that the map names as `path`.
pub(super) fn parse_named(path: &str, open: Open<'_>) -> Read<Value> {
    let bytes = open(path).map_err(|reason| fault(Code::Missing, reason))?;
    if bytes.len() > json::MAX_BYTES {
        return Err(fault(Code::TooLarge, "the file is over the limit of 16 MiB"));
    }
    parse::<Map<String, Value>>(&bytes).map(Value::Object)
}

/// The path from the map of what the file `from` names as `path`.
pub(super) fn beside(from: &str, path: &str) -> String {
    let is_rooted = path.starts_with(['/', '\\']) || path.contains(':');
    let folder = from.rfind(['/', '\\']).filter(|_| !is_rooted).map_or("", |end| &from[..=end]);
    format!("{folder}{path}")
}

pub(super) fn text<'a>(of: &'a Value, key: &str) -> &'a str {
    of[key].as_str().unwrap_or_default()
}

/// The class of a tile or an object, which only Tiled 1.9 did not call its type.
pub(super) fn class(of: &Value) -> &str {
    of["class"].as_str().unwrap_or(text(of, "type"))
}

/// The whole number under `key`, which is 0 if it is left out.
pub(super) fn whole<T>(of: &Value, key: &str, range: RangeInclusive<T>) -> Read<T>
where
    T: TryFrom<i64> + PartialOrd + Display,
{
    let number = if of[key].is_null() { Some(0) } else { of[key].as_i64() };
    number.and_then(|n| T::try_from(n).ok()).filter(|n| range.contains(n)).ok_or_else(|| {
        let (least, most, found) = (range.start(), range.end(), of[key].to_string());
        let found = if of[key].is_null() { "none".into() } else { shortened(&found, 40) };
        fault(Code::OutOfRange, format!("expected a {key} from {least} to {most}, found {found}"))
    })
}

/// The two numbers under `keys`, each 0 if it is left out.
pub(super) fn pair(of: &Value, keys: [&str; 2]) -> [f64; 2] {
    keys.map(|key| of[key].as_f64().unwrap_or(0.0))
}
