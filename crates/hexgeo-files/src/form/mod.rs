//! One description for each format. Reading, writing, "did you mean", ranges and the schema
//! all follow from a [`draft!`](crate::draft); one check turns the draft into the real type.
//!
//! ```
//! use hexgeo_files::form::{self, At, Field};
//! use hexgeo_files::json::Format;
//! use hexgeo_files::{Code, checked, draft, file_type};
//!
//! const CAMP: Format = Format::typed("camp").up_to(2);
//!
//! draft! {
//!     /// Doc comments become the schema's descriptions.
//!     #[derive(Clone, Default)]
//!     struct CampDraft => [format = CAMP] {
//!         tents: Field<u8> => [range = 1..=20, alias = "TentCount"],
//!         guards: u8 = 2,
//!         dogs: Vec<String> => [most = 3, omit],
//!     }
//! }
//!
//! #[derive(Debug)]
//! struct Camp { tents: u8, guards: u8, dogs: Vec<String> }
//!
//! fn check(CampDraft { tents, guards, dogs }: CampDraft, at: &At<'_>) -> Option<Camp> {
//!     if dogs.len() > guards.into() {
//!         at.key("dogs").error(Code::Conflict, "each dog needs a guard");
//!     }
//!     Some(Camp { tents: tents.0?, guards, dogs })
//! }
//!
//! checked!(Camp as CampDraft, check, |camp| {
//!     CampDraft { tents: camp.tents.into(), guards: camp.guards, dogs: camp.dogs.clone() }
//! });
//! file_type!(Camp, CAMP);
//!
//! let camp = Camp::from_json(r#"{"TentCount": "3"}"#)?;
//! assert_eq!(camp.to_json(), "{\"format\": \"camp\", \"version\": 2, \"tents\": 3, \"guards\": 2}\n");
//!
//! let report = Camp::from_json(r#"{"tents": 99, "guards": 0, "dogs": ["Rex"]}"#).unwrap_err();
//! assert_eq!(report.to_string(), "\
//! error: $.tents (line 1, column 11): expected a whole number from 1 to 20, found 99
//! error: $.dogs (line 1, column 36): each dog needs a guard");
//!
//! // A builder fills the same draft, and gets the same ranges and the same check.
//! let report = form::build(CampDraft { tents: 0.into(), ..Default::default() }, check).unwrap_err();
//! assert_eq!(report.to_string(), "error: $.tents: expected a whole number from 1 to 20, found 0");
//! # Ok::<(), hexgeo_files::Report>(())
//! ```
//!
//! Every field is read, whatever is wrong with the others. Its type says what happens next:
//!
//! | field | left out or `null` | wrong |
//! |---|---|---|
//! | `T` | an error; no draft | no draft |
//! | `T = default` | the default | the default |
//! | `Option<T>`, or a [`Key::optional`] list, map, text, number or switch | blank | blank |
//! | [`Field<T>`] | as for `T` | `Field(None)`, so that the check knows, and goes on |
//!
//! A `Vec<T>` is wrong if any item is; a `Vec<Field<T>>` keeps every item in its place.

mod at;
mod collections;
mod geometry;
mod key;
mod macros;
mod record;
mod schema;
mod values;

pub use at::{At, build, collect};
pub use collections::{Either, Field, Word};
pub use key::Key;
pub use record::{Record, variant};
pub use schema::{Schemas, schema};
#[cfg(feature = "schema")]
pub use {schema::bridge, schemars};
pub use {serde, serde_json::Value, serde_json::json};

use crate::json::Node;
pub use crate::path::{Path, Step};

/// A type with one form in a file. The macros implement it; by hand, give `decode` and `schema`.
pub trait Form: Sized {
    /// Whether a key of this type may always be left out.
    const OPTIONAL: bool = false;

    /// Reads the value, or notes why not.
    fn decode(node: Node<'_>) -> Option<Self>;

    /// Its JSON Schema, within the limits of `key`.
    fn schema(key: &Key, schemas: &mut Schemas) -> Value;

    /// Reads the value within the limits of `key`.
    fn decode_within(node: Node<'_>, _key: &Key) -> Option<Self> {
        Self::decode(node)
    }

    /// Holds a value that a builder made to the limits of `key`, as reading would have. Gives
    /// whether the check may use it.
    fn vet(&mut self, _key: &Key, _at: &At<'_>) -> bool {
        true
    }

    /// What an optional key with no default is when it is left out: nothing, empty, 0 or false.
    fn blank() -> Option<Self> {
        None
    }

    /// Whether this is the blank value.
    fn is_blank(&self) -> bool {
        false
    }

    /// What stands for a value that was wrong, if the type has room for that.
    fn spoiled() -> Option<Self> {
        None
    }
}
