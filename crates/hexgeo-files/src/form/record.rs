//! Objects with known keys: the work behind the macros.

use serde::ser::SerializeStruct;

use super::{At, Key, Value, json};
use crate::json::spelling::{list, nearest, same_word};
use crate::json::{Format, Kind, Node};
use crate::text::quoted;
use crate::{Code, Severity};

/// What stands in a draft's or a variant's `=> [...]`: `name = value` calls that method.
#[derive(Debug)]
pub struct Record {
    format: Option<Format>,
    tag: Option<&'static str>,
    tag_key: &'static str,
    short: Option<&'static str>,
    expected: Option<&'static str>,
}

impl Record {
    /// An object with nothing but its fields.
    pub const PLAIN: Record =
        Record { format: None, tag: None, tag_key: "type", short: None, expected: None };

    /// It is a file of this format, with `format` and `version` before its fields.
    pub fn format(self, format: Format) -> Self {
        Record { format: Some(format), ..self }
    }

    /// It is the variant that `"type"` names by these spellings.
    pub fn tag(self, spellings: &'static str) -> Self {
        Record { tag: Some(spellings), ..self }
    }

    /// The key that names the variant, where that is not `"type"`. All variants give the same.
    pub fn tag_key(self, tag_key: &'static str) -> Self {
        Record { tag_key, ..self }
    }

    /// A value that is no object stands for an object with that under `key`.
    pub fn short(self, key: &'static str) -> Self {
        Record { short: Some(key), ..self }
    }

    /// What to say was expected of a value that is no object.
    pub fn expected(self, what: &'static str) -> Self {
        Record { expected: Some(what), ..self }
    }

    /// Finds the value of each of `keys`, and notes any other key.
    pub fn open<'a, const N: usize>(
        &self,
        node: Node<'a>,
        keys: &[Key; N],
    ) -> Option<[Option<Node<'a>>; N]> {
        let mut found = [None; N];
        if node.kind() != Kind::Object {
            let Some(short) = keys.iter().position(|key| Some(key.name) == self.short) else {
                return node.expected(self.expected.unwrap_or("an object"));
            };
            found[short] = Some(node);
            return Some(found);
        }
        let header: &[&str] = match (self.format, self.tag) {
            (Some(format), _) => format.check_header(node).map(|()| Format::HEADER)?,
            (_, Some(_)) => std::slice::from_ref(&self.tag_key),
            _ => &[],
        };
        match_keys(node, header, self.tag.is_some(), keys, &mut found);
        Some(found)
    }

    /// Starts to write an object of `len` fields, with its header or tag.
    ///
    /// # Errors
    ///
    /// The serializer's.
    pub fn begin<S: serde::Serializer>(
        &self,
        serializer: S,
        name: &'static str,
        len: usize,
    ) -> Result<S::SerializeStruct, S::Error> {
        let header = 2 * usize::from(self.format.is_some()) + usize::from(self.tag.is_some());
        let mut object = serializer.serialize_struct(name, len + header)?;
        if let Some(format) = self.format {
            object.serialize_field("format", format.name)?;
            object.serialize_field("version", &format.version)?;
        }
        if let Some(tag) = self.tag {
            object.serialize_field(self.tag_key, crate::json::spelling::canonical(tag))?;
        }
        Ok(object)
    }

    /// The schema, with the keys that `fields` adds.
    pub fn schema(&self, doc: &[&str], fields: impl FnOnce(&mut Value)) -> Value {
        let mut object = json!({"type": "object", "additionalProperties": false});
        if let Some(format) = self.format {
            object["properties"] = json!({
                "$schema": {"type": "string"},
                "format": {"const": format.name},
                "version": {"type": "integer", "minimum": 1, "maximum": format.version},
            });
            if format.needs_header {
                object["required"] = json!(["format", "version"]);
            }
        }
        if let Some(tag) = self.tag {
            object["properties"][self.tag_key] = json!({"enum": tag.split('|').collect::<Value>()});
            object["required"] = json!([self.tag_key]);
        }
        fields(&mut object);
        if let Some(short) = self.short {
            object = json!({"anyOf": [object["properties"][short].clone(), object]});
        }
        super::schema::document(&mut object, doc);
        object
    }
}

/// The place among `variants` of the one that an object's `"type"` names; 0 for a struct.
pub fn variant(node: Node<'_>, variants: &[Record]) -> Option<usize> {
    if variants[0].tag.is_none() {
        return Some(0);
    }
    let _ = node.entries()?;
    let Some(tag) = node.peek(variants[0].tag_key) else {
        node.missing(variants[0].tag_key);
        return None;
    };
    tag.choice(variants.iter().filter_map(|variant| variant.tag))
}

/// Puts the value of each of `keys` in `found`. A key of `header` is passed over. Any other is a
/// warning, and one that is given twice an error.
pub(super) fn match_keys<'a>(
    object: Node<'a>,
    header: &[&'static str],
    lists_header: bool,
    keys: &[Key],
    found: &mut [Option<Node<'a>>],
) {
    let names = || keys.iter().map(|key| key.name).chain(header.iter().copied());
    let mut found_header = [None; Format::HEADER.len()];
    for (given, value) in object.members() {
        let exact = names().position(|name| name == given);
        let by_alias = |key: &Key| key.other_names().any(|name| same_word(name, given));
        let Some(place) = exact
            .or_else(|| names().position(|name| same_word(name, given)))
            .or_else(|| keys.iter().position(by_alias))
        else {
            At::from(value).note(Severity::Warning, Code::UnknownKey, || {
                let unknown = format!("unknown key {}", quoted(given));
                let shown = header.iter().copied().filter(|_| lists_header);
                let shown = shown.chain(names().take(keys.len()));
                match nearest(given, names()) {
                    None => (format!("{unknown}; expected {}", list(shown)), None),
                    suggestion => (unknown, suggestion),
                }
            });
            continue;
        };
        if let (None, Some(key)) = (exact, keys.get(place)) {
            value.answers_to(key.name);
        }
        let slot = found.get_mut(place).unwrap_or_else(|| &mut found_header[place - keys.len()]);
        let Some(earlier) = *slot else {
            *slot = Some(value);
            continue;
        };
        // The parser has already reported a key that is repeated to the letter.
        if earlier.key() != given {
            let (kept, repeat) = if exact.is_some() { (value, earlier) } else { (earlier, value) };
            let message =
                format!("{} repeats the key {}", quoted(repeat.key()), quoted(kept.key()));
            At::from(repeat).error(Code::Repeated, message);
            *slot = Some(kept);
        }
    }
}
