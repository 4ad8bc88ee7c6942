//! Arguments that stand for a JSON file.

use std::marker::PhantomData;

use hexgeo_files::form::At;
use hexgeo_files::{Report, json};

use crate::refusal::unplaced;
use crate::{Answer, Argument, FileType, Given, Held, Input, Type};

/// A type that is read from a file.
pub(crate) trait Filed {
    const FILE: FileType;
}

/// Whether a string is a name, and no file's text.
fn is_name(text: &str) -> bool {
    !text.contains(['{', '[']) && !text.trim().is_empty()
}

/// The file of a `T`, not yet read.
pub(crate) struct File<'a, T>(Input<'a>, PhantomData<T>);

impl<'a, T: Filed> Argument<'a> for File<'a, T> {
    const TYPE: Type = Type::File(&T::FILE);

    fn read(input: Input<'a>) -> Answer<Self> {
        Ok(Self(input, PhantomData))
    }
}

impl<'a, T: Filed> File<'a, T> {
    /// Runs a reader that gives a value and its warnings, which become the call's.
    pub(crate) fn load<U>(
        &self,
        read: impl FnOnce(&'a [u8]) -> Result<(U, Report), Report>,
    ) -> Answer<U> {
        let (bytes, tidy): (_, fn(Report) -> Report) = match (self.0.json(), self.0.given) {
            (Some(json), _) => (json, unplaced),
            (None, Given::Text(text)) => (text.as_bytes(), |report| report),
            (None, Given::Bytes(bytes)) => (&**bytes, |report| report),
            _ => return Err(self.0.mismatch("a file's value, text or bytes")),
        };
        let (value, doubts) = read(bytes).map_err(tidy)?;
        if !doubts.is_empty() {
            self.0.call.warn(tidy(doubts));
        }
        Ok(value)
    }

    /// The `T` that was given as an object or by a shipped one's name, and not as a file.
    pub(crate) fn ready(&self, shipped: impl FnOnce(&str) -> Option<T>) -> Answer<Option<T>>
    where
        T: Held + Clone,
    {
        if let Some(object) = self.0.object::<T>() {
            return Ok(Some(object.read::<T>()?.clone()));
        }
        let is_named = match (self.0.json(), self.0.given) {
            (Some(json), _) => json.starts_with(b"\""),
            (None, given) => matches!(given, Given::Text(text) if is_name(text)),
        };
        let find = |node: json::Node<'_>| {
            let (name, names): (String, _) = (node.read()?, T::FILE.shipped.iter().copied());
            let (known, found) = (json::list(names.clone()), node.found());
            let message = format!("expected {known}, or a file, found {found}");
            shipped(&name).or_else(|| At::from(node).unknown(message, &name, names))
        };
        is_named.then(|| self.0.value(find)).transpose()
    }
}
