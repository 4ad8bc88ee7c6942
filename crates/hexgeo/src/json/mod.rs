//! Reads JSON as editors save it, and reports every problem at once.
//!
//! serde stops at the first problem and `serde_json::Value` drops repeated keys, so a loader walks
//! a parsed tree instead. Each step notes its own problems and returns `None`. Read every field
//! first and apply `?` last, so that one mistake does not hide the next.
//!
//! ```
//! use hexgeo::Hex;
//! use hexgeo::json::{self, Format, Node};
//!
//! const CAMP: Format = Format::typed("camp");
//!
//! fn camp(node: Node<'_>) -> Option<(Hex, u8, bool)> {
//!     let object = CAMP.open(node, &["at", "tents|TentCount", "walled"])?;
//!     let at = object.read::<Hex>("at");
//!     let tents = object.required("tents").and_then(|node| node.int_in(1..=20));
//!     let walled = object.read_or("walled", false);
//!     Some((at?, tents?, walled?))
//! }
//!
//! let (value, warnings) = CAMP.load(br#"{"at": {"q": "1", "r": 2.0}, "TentCount": 3,}"#, camp)?;
//! assert_eq!(value, (Hex::new(1, 2), 3, false));
//! assert!(warnings.is_empty());
//!
//! let report = CAMP.load(br#"{"tents": 99, "waled": true}"#, camp).unwrap_err();
//! assert_eq!(report.to_string(), "\
//! error: $ (line 1, column 1): the key \"at\" is missing
//! error: $.tents (line 1, column 11): expected a whole number from 1 to 20, found 99
//! warning: $.waled (line 1, column 24): unknown key \"waled\"; did you mean \"walled\"?");
//! # Ok::<(), hexgeo::Report>(())
//! ```

mod decode;
mod encoding;
mod format;
mod from_serde;
mod node;
mod number;
mod object;
mod parse;
#[cfg(feature = "schema")]
mod schema;
mod spelling;
mod tree;
mod write;

pub use decode::Decode;
pub use format::{Format, Tagged};
pub use from_serde::deserialize;
pub use node::{Kind, Node};
pub use object::Object;
#[cfg(feature = "schema")]
pub use schema::schema;
pub use spelling::nearest;
pub use write::{to_line, to_string};

pub use crate::word::same_word;
use crate::{Problem, Report, Severity};

/// The most bytes in a file of most formats.
pub const MAX_BYTES: usize = 16 << 20;
/// The most bytes in a file of the formats that hold a whole map or battle.
pub const MAX_BYTES_LARGE: usize = 256 << 20;
/// The most arrays and objects that may lie within each other.
pub const MAX_DEPTH: usize = 64;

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
    let text = encoding::decode(bytes)?;
    parse::parse(&text)?.walk(read)
}

/// The report for input of more than `max_bytes`.
pub fn too_large(max_bytes: usize) -> Report {
    let message = format!("the file is larger than the limit of {} MiB", max_bytes >> 20);
    Problem::new(Severity::Error, "$", message).into()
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
