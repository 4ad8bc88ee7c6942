//! Percentages by the name of a class or a unit type.

use std::collections::BTreeMap;

use hexgeo_files::form::{At, Form, Key, Schemas, Value, Word};
use hexgeo_files::json::{Node, list, nearest, same_word};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Severity};
use serde::{Serialize, Serializer};

use super::Layer;
use crate::Class;

/// As a file spells them, until [`resolve`](Self::resolve) has made each name exact.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Factors(BTreeMap<String, u32>);

/// The place among `names` of the one that `text` spells. The built-in words of `W` come first among
/// them; their other spellings give way to the author's own names.
pub(super) fn find_name<'n, W: Word>(
    names: impl Iterator<Item = &'n str> + Clone,
    text: &str,
) -> Option<usize> {
    let built_in = || W::WORDS.iter().position(|&(_, word)| Some(word) == W::find(text));
    let exact = names.clone().position(|name| name == text);
    exact.or_else(|| names.clone().position(|name| same_word(name, text))).or_else(built_in)
}

impl Factors {
    /// The entry of a type, or else that of its class, or else 100.
    pub(super) fn of(&self, name: &str, class: Class) -> u32 {
        self.0.get(name).or_else(|| self.0.get(class.name())).copied().unwrap_or(100)
    }

    /// Puts each entry under the one of `names` that it spells, and drops and reports any other.
    pub(super) fn resolve(&mut self, names: &[String], unknown: Severity, at: &At<'_>) {
        let names_of = || names.iter().map(String::as_str);
        for (text, percent) in std::mem::take(&mut self.0) {
            let at = at.key(text.clone());
            let Some(place) = find_name::<Class>(names_of(), &text) else {
                at.note(unknown, Code::UnknownKey, || {
                    let message = format!("unknown key {}", quoted(&text));
                    match nearest(&text, names_of()) {
                        None => (format!("{message}; expected {}", list(names_of())), None),
                        suggestion => (message, suggestion),
                    }
                });
                continue;
            };
            if self.0.insert(names[place].clone(), percent).is_some() {
                at.error(Code::Repeated, format_args!("{} is given twice", quoted(&names[place])));
            }
        }
    }
}

impl Form for Factors {
    fn decode(node: Node<'_>) -> Option<Self> {
        Self::decode_within(node, &Key::ANY)
    }

    fn decode_within(node: Node<'_>, key: &Key) -> Option<Self> {
        let entries = BTreeMap::<String, Option<u32>>::decode_within(node, &key.most(1000))?;
        Some(Self(entries.into_iter().filter_map(|(name, it)| Some((name, it?))).collect()))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        let mut schema = BTreeMap::<String, Option<u32>>::schema(key, schemas);
        for class in Class::ALL {
            let mut entry = schema["additionalProperties"].clone();
            entry["description"] = format!("The factor for {class} units; 100 is 1.0.").into();
            schema["properties"][class.name()] = entry;
        }
        schema
    }
}

/// The classes come first, in their order.
impl Serialize for Factors {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut entries = Vec::from_iter(&self.0);
        let place = |name: &str| Class::ALL.iter().take_while(|it| it.name() != name).count();
        entries.sort_by_key(|(name, _)| place(name));
        serializer.collect_map(entries)
    }
}

impl Layer for Factors {
    type Draft = Self;

    fn blank() -> Self {
        Self::default()
    }

    fn lay(&mut self, draft: Self, _: &At<'_>) {
        Self::merge(self, draft);
    }

    fn draft(&self) -> Self {
        self.clone()
    }

    fn is_unsaid(&self) -> bool {
        self.0.is_empty()
    }

    fn merge(draft: &mut Self, later: Self) {
        draft.0.extend(later.0);
    }
}
