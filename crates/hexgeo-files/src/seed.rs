//! A seed, as a file holds it.

use serde::{Serialize, Serializer};

use crate::form::{Form, Key, Schemas, Value};
use crate::json::Node;

/// A 64-bit seed. It is written in quotes if a reader with only doubles would round it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seed(pub u64);

impl Seed {
    /// The largest seed that is written as a number: 2⁵³ − 1.
    pub const MAX_UNQUOTED: u64 = (1 << 53) - 1;
}

impl Form for Seed {
    fn decode(node: Node<'_>) -> Option<Seed> {
        node.read().map(Seed)
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        u64::schema(key, schemas)
    }
}

impl Serialize for Seed {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if self.0 > Seed::MAX_UNQUOTED { to.collect_str(&self.0) } else { to.serialize_u64(self.0) }
    }
}

crate::through_form!(Seed);
