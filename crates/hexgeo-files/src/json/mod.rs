//! Reads JSON as editors save it, and reports every problem at once.
//!
//! serde stops at the first problem and `serde_json::Value` drops repeated keys, so a
//! [`Form`](crate::form) is read from a parsed tree that knows each value's place.

mod format;
mod from_serde;
mod node;
mod number;
mod parse;
mod reading;
pub(crate) mod spelling;
mod tree;
mod write;

pub use format::Format;
pub use from_serde::deserialize;
pub use node::{Kind, Node};
pub use spelling::{list, nearest, same_word};
pub use write::{to_line, to_string};

use hexgeo::Hex;

use crate::path::Path;
use crate::{Code, Problem, Report, Severity};

/// The most bytes in a file of most formats.
pub const MAX_BYTES: usize = 16 << 20;
/// The most bytes in a file of the formats that hold a whole map or battle.
pub const MAX_BYTES_LARGE: usize = 256 << 20;
/// The most arrays and objects that may lie within each other.
pub const MAX_DEPTH: usize = 64;
/// The range of `q` and `r`, for a draft that has them among its own keys.
pub const COORDINATE: std::ops::RangeInclusive<i32> = -Hex::LIMIT..=Hex::LIMIT;
/// Bounds the memory that a file within the size limit can take.
const MAX_VALUES: usize = 48 << 20;

/// Parses `bytes` and hands the root to `read`. Gives the value and any warnings, or, if an error
/// was noted anywhere, every problem.
pub fn load<T>(
    bytes: &[u8],
    max_bytes: usize,
    read: impl FnOnce(Node<'_>) -> Option<T>,
) -> Result<(T, Report), Report> {
    if bytes.len() > max_bytes {
        return Err(too_large(max_bytes));
    }
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed {
        let before = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        let message =
            format!("this is not {}, or is cut off; save the file as UTF-8", encoding.name());
        return Err(reading::error_at(before, Code::Encoding, Path::default(), message));
    }
    reading::walk(&text, &parse::parse(&text)?, read)
}

fn too_deep() -> String {
    format!("nesting is deeper than the limit of {MAX_DEPTH} levels")
}

/// The report for input of more than `max_bytes`.
pub fn too_large(max_bytes: usize) -> Report {
    let message = format!("the file is larger than the limit of {} MiB", max_bytes >> 20);
    Problem::at(Severity::Error, Code::TooLarge, Path::default(), message).into()
}

/// What a file's top level says of its kind.
#[derive(Clone, Debug, Default)]
pub struct Outline {
    format: Option<String>,
    keys: Vec<String>,
}

impl Outline {
    /// Fails only if `bytes` is not JSON.
    pub fn of(bytes: &[u8]) -> Result<Outline, Report> {
        let mut outline = Outline::default();
        let loaded = load(bytes, MAX_BYTES_LARGE, |root| {
            let entries = root.entries().into_iter().flatten();
            let keys = entries.map(|(key, _)| key.to_owned()).collect();
            let format = root.peek("format").and_then(Node::as_text).map(str::to_owned);
            outline = Outline { format, keys };
            Some(())
        });
        // A repeated key is for the format's own loader to report, with everything else.
        if outline.keys.is_empty() { loaded.map(|_| outline) } else { Ok(outline) }
    }

    /// The `format` key.
    pub fn format(&self) -> Option<&str> {
        self.format.as_deref()
    }

    /// Whether the `format` key names `format`.
    pub fn is(&self, format: &str) -> bool {
        self.format().is_some_and(|found| same_word(found, format))
    }

    /// Whether the top level has `key`, in any spelling.
    pub fn has(&self, key: &str) -> bool {
        self.keys.iter().any(|found| same_word(found, key))
    }
}
