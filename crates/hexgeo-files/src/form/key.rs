//! One key of a draft: its spellings, its limits, and when it is written.

use std::ops::RangeInclusive;

use super::{At, Form, Schemas, Value, json};
use crate::Code;
use crate::json::Node;

/// What stands in a field's `=> [...]`: `name = value` or a bare `name` calls that method. Lists
/// and maps take `least` and `most` for themselves, and pass the other limits on to their items.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    pub(super) name: &'static str,
    pub(super) aliases: &'static str,
    pub(super) range: Option<(f64, f64)>,
    pub(super) chars: Option<(usize, usize)>,
    pub(super) items: (usize, usize),
    expected: Option<&'static str>,
    pub(super) by_check: bool,
    optional: bool,
    omit: bool,
}

impl Key {
    /// No name and no limits.
    pub const ANY: Key = Key {
        name: "",
        aliases: "",
        range: None,
        chars: None,
        items: (0, usize::MAX),
        expected: None,
        by_check: false,
        optional: false,
        omit: false,
    };

    /// The key as it is written, where that is not the field's name.
    pub const fn name(self, name: &'static str) -> Key {
        Key { name, ..self }
    }

    /// Other spellings that are read, such as `"at|zone"`. Case and separators never matter.
    pub const fn alias(self, aliases: &'static str) -> Key {
        Key { aliases, ..self }
    }

    /// The range of a number.
    pub fn range<T: Into<f64> + Copy>(self, range: RangeInclusive<T>) -> Key {
        Key { range: Some(((*range.start()).into(), (*range.end()).into())), ..self }
    }

    /// The characters in a text. Where some are needed, spaces alone will not do.
    pub const fn chars(self, range: RangeInclusive<usize>) -> Key {
        Key { chars: Some((*range.start(), *range.end())), ..self }
    }

    /// The fewest items in a list.
    pub const fn least(self, least: usize) -> Key {
        Key { items: (least, self.items.1), ..self }
    }

    /// The most items in a list or a map.
    pub const fn most(self, most: usize) -> Key {
        Key { items: (self.items.0, most), ..self }
    }

    /// What to say was expected of a number, a text or a short list, in place of its limits.
    pub const fn expected(self, what: &'static str) -> Key {
        Key { expected: Some(what), ..self }
    }

    /// `range`, `chars` and `least` are for the schema: the check holds them, in its own words.
    pub const fn by_check(self) -> Key {
        Key { by_check: true, ..self }
    }

    /// The key may be left out, and is then blank.
    pub const fn optional(self) -> Key {
        Key { optional: true, ..self }
    }

    /// The key is optional, and is not written while it has its default or is blank.
    pub const fn omit(self) -> Key {
        Key { omit: true, ..self.optional() }
    }

    /// The limit that [`most`](Self::most) set, unless it is left to the check.
    pub const fn most_items(&self) -> usize {
        if self.by_check { usize::MAX } else { self.items.1 }
    }

    pub(super) fn of_items(&self) -> Key {
        Key { items: Key::ANY.items, ..*self }
    }

    pub(super) fn expecting(&self, usual: impl FnOnce() -> String) -> String {
        self.expected.map_or_else(usual, str::to_owned)
    }

    fn fallback<T: Form>(&self, default: Option<T>) -> Option<T> {
        default.or_else(|| (self.optional || T::OPTIONAL).then(T::blank).flatten())
    }

    /// Reads this key of `object`, whose value is `found`.
    pub fn read<T: Form>(
        &self,
        object: Node<'_>,
        found: Option<Node<'_>>,
        default: Option<T>,
    ) -> Option<T> {
        let default = self.fallback(default);
        match found.filter(|node| default.is_none() || !node.is_null()) {
            Some(node) => T::decode_within(node, self).or_else(T::spoiled).or(default),
            None => default.or_else(|| {
                object.missing(self.name);
                T::spoiled()
            }),
        }
    }

    /// [`Form::vet`] for this key of the draft at `at`.
    pub fn vet<T: Form>(&self, value: &mut T, default: Option<T>, at: &At<'_>) -> bool {
        (self.optional && value.is_blank())
            || value.vet(self, &at.key(self.name))
            || self.fallback(default).map(|default| *value = default).is_some()
    }

    /// The name under which a value is written, unless it is left out.
    pub fn written(&self, is_usual: bool) -> Option<&'static str> {
        (!(self.omit && is_usual)).then_some(self.name)
    }

    /// Adds this key to the schema of its `object`.
    pub fn describe<T: Form + serde::Serialize>(
        &self,
        object: &mut Value,
        doc: &[&str],
        default: Option<T>,
        schemas: &mut Schemas,
    ) {
        let is_required = default.is_none() && self.fallback::<T>(None).is_none();
        let mut schema = T::schema(self, schemas);
        if !is_required && !T::OPTIONAL {
            schema = super::schema::or_null(schema);
        }
        super::schema::document(&mut schema, doc);
        if let Some(default) = default {
            schema["default"] = json!(default);
        }
        let spellings: Vec<&str> = [self.name].into_iter().chain(self.other_names()).collect();
        for spelling in &spellings {
            object["properties"][spelling] = schema.clone();
        }
        let (list, need) = match spellings[..] {
            _ if !is_required => return,
            [name] => ("required", json!(name)),
            _ => {
                let each: Value =
                    spellings.iter().map(|name| json!({"required": [name]})).collect();
                ("allOf", json!({"anyOf": each}))
            }
        };
        match &mut object[list] {
            Value::Array(needs) => needs.push(need),
            empty => *empty = json!([need]),
        }
    }

    pub(super) fn other_names(&self) -> impl Iterator<Item = &'static str> {
        self.aliases.split_terminator('|')
    }

    /// Whether a list or a map of `len` items is within the limits; if not, notes why.
    pub(crate) fn admits(&self, len: usize, at: &At<'_>) -> bool {
        let (least, most) = self.items;
        if len > most {
            at.error(Code::TooLarge, format_args!("{len} entries are over the limit of {most}"));
        } else if len < least && !self.by_check {
            let what = self.expecting(|| format!("a list of at least {least}"));
            at.error(Code::OutOfRange, format_args!("expected {what}, found a list of {len}"));
        } else {
            return true;
        }
        false
    }
}
