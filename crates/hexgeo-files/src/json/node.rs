use std::fmt::{self, Display};

use serde_json::Value;

use super::number;
use super::reading::Reading;
use super::spelling::{canonical, list, matches, nearest};
use super::tree::{Data, Span, Tree};
use crate::form::{At, Form, Key};
use crate::path::{Path, Step};
use crate::text::{quoted, shortened};
use crate::{Code, Problem, Severity};

/// The JSON type of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "JSON's own names")]
pub enum Kind {
    Null,
    Bool,
    Number,
    Text,
    Array,
    Object,
}

/// One value of a file. A method that returns `None` has noted an error at this value's path,
/// unless it says that it is quiet.
#[derive(Clone, Copy)]
pub struct Node<'a> {
    reading: &'a Reading<'a>,
    tree: &'a Tree,
    index: u32,
}

impl<'a> Node<'a> {
    /// The first value of a new tree, whose repeated keys are noted now.
    pub(super) fn root(reading: &'a Reading<'a>, tree: &'a Tree) -> Node<'a> {
        for index in tree.repeated_keys(reading.source) {
            let node = Node { reading, tree, index };
            let message =
                || (format!("the key {} is repeated; keep one", quoted(node.key())), None);
            At::from(node).note(Severity::Error, Code::Repeated, message);
        }
        Node { reading, tree, index: 0 }
    }

    #[inline]
    fn data(self) -> Data {
        self.tree.entries[self.index as usize].data
    }

    fn offset(self) -> u32 {
        self.tree.entries[self.index as usize].offset
    }

    fn slice(self, span: Span) -> &'a str {
        self.tree.text(self.reading.source, span)
    }

    /// This value in a tree that holds what is in it.
    fn unfolded(self) -> Node<'a> {
        let Some(cell) = self.tree.folded(self.index) else { return self };
        if let Some(tree) = cell.get() {
            return Node { tree, index: 0, ..self };
        }
        let unfold =
            || super::parse::unfold(self.reading.source, self.offset() as usize, self.path());
        Node::root(self.reading, cell.get_or_init(unfold))
    }

    fn children(self) -> impl ExactSizeIterator<Item = Node<'a>> + Clone {
        let whole = self.unfolded();
        whole.tree.children(whole.index).map(move |index| Node { index, ..whole })
    }

    /// The keys and values of an object; nothing for any other value.
    pub(crate) fn members(self) -> impl Iterator<Item = (&'a str, Node<'a>)> + Clone {
        let values = (self.kind() == Kind::Object).then(|| self.children());
        values.into_iter().flatten().map(|child| (child.key(), child))
    }

    /// The value's JSON type.
    #[inline]
    pub fn kind(self) -> Kind {
        match self.data() {
            Data::Null => Kind::Null,
            Data::Bool(_) => Kind::Bool,
            Data::Int(_) | Data::Number(_) => Kind::Number,
            Data::Text(_) => Kind::Text,
            Data::Array { .. } => Kind::Array,
            Data::Object { .. } => Kind::Object,
        }
    }

    /// Whether the value is `null`.
    #[inline]
    pub fn is_null(self) -> bool {
        self.kind() == Kind::Null
    }

    /// The path, such as `$.units[3].morale`.
    pub fn path(self) -> Path {
        self.tree.path(self.reading.source, self.index)
    }

    /// The number of errors noted so far in the whole file.
    pub fn error_count(self) -> usize {
        self.reading.error_count()
    }

    /// The value as a message shows it.
    pub fn found(self) -> String {
        match self.data() {
            Data::Null => "null".to_owned(),
            Data::Bool(value) => value.to_string(),
            Data::Int(value) => value.to_string(),
            Data::Number(text) => shortened(self.slice(text), 40).into_owned(),
            Data::Text(text) => quoted(self.slice(text)),
            Data::Array { len, .. } => format!("a list of {len}"),
            Data::Object { .. } => "an object".to_owned(),
        }
    }

    /// Notes a problem at the nearest value that exists on the way of `steps`.
    pub(crate) fn note_below(
        self,
        mut steps: &[Step],
        severity: Severity,
        problem: impl FnOnce(Path) -> Problem,
    ) {
        self.reading.note(severity, || {
            let mut node = self;
            while let Some(child) = steps.first().and_then(|step| node.child(step)) {
                (node, steps) = (child, &steps[1..]);
            }
            (node.offset(), problem(node.path().join(steps)))
        });
    }

    fn child(self, step: &Step) -> Option<Node<'a>> {
        let respelled = self.reading.respelled.borrow();
        let answers = |node: &Node<'_>, key: &str| respelled.get(&node.offset()) == Some(&key);
        match step {
            Step::Index(index) => {
                self.children().nth(*index).filter(|_| self.kind() == Kind::Array)
            }
            Step::Key(key) => {
                let values = || self.members().map(|(_, node)| node);
                let exact = values().find(|node| node.key() == key);
                exact.or_else(|| values().find(|node| answers(node, key)))
            }
        }
    }

    /// Remembers that this value's key is another spelling of `name`.
    pub(crate) fn answers_to(self, name: &'static str) {
        self.reading.respelled.borrow_mut().insert(self.offset(), name);
    }

    /// The key of a value in an object.
    pub(crate) fn key(self) -> &'a str {
        self.tree.key_of(self.reading.source, self.index)
    }

    /// Notes that this object lacks `key`.
    pub(crate) fn missing(self, key: &str) {
        At::from(self).error(Code::Missing, format_args!("the key \"{key}\" is missing"));
    }

    /// Whether the value is text that spells `word`, quietly.
    pub fn spells(self, word: &str) -> bool {
        self.as_text().is_some_and(|text| matches(word, text))
    }

    /// The length of a list.
    pub(crate) fn len(self) -> Option<usize> {
        if let Data::Array { len, .. } = self.data() {
            Some(len as usize)
        } else {
            self.expected("a list")
        }
    }

    /// Notes "expected `what`, found …" and returns `None`.
    pub fn expected<T>(self, what: impl Display) -> Option<T> {
        self.refuse(Code::WrongType, what)
    }

    /// [`expected`](Self::expected), with another code.
    pub fn refuse<T>(self, code: Code, what: impl Display) -> Option<T> {
        let message = || (format!("expected {what}, found {}", self.found()), None);
        At::from(self).note(Severity::Error, code, message);
        None
    }

    /// Reads any [`Form`].
    pub fn read<T: Form>(self) -> Option<T> {
        T::decode(self)
    }

    pub(crate) fn as_bool(self) -> Option<bool> {
        if let Data::Bool(value) = self.data() { Some(value) } else { None }
    }

    /// The text, quietly, if the value is text.
    #[inline]
    pub fn as_text(self) -> Option<&'a str> {
        match self.data() {
            Data::Text(text) => Some(self.slice(text)),
            _ => None,
        }
    }

    /// The whole number, quietly, if the value is one: `3`, `3.0` or `"3"`.
    #[inline]
    pub fn as_int(self) -> Option<i128> {
        match self.data() {
            Data::Int(value) => Some(value.into()),
            Data::Number(text) | Data::Text(text) => number::whole(self.slice(text)),
            _ => None,
        }
    }

    /// The finite number, quietly, if the value is one: `0.5` or `"0.5"`.
    pub fn as_number(self) -> Option<f64> {
        match self.data() {
            Data::Int(value) => Some(value.into()),
            Data::Number(text) | Data::Text(text) => number::finite(self.slice(text)),
            _ => None,
        }
    }

    /// The value under `key` (in any spelling, or as `"id|TileId"`), quietly: for reading a tag before the keys
    /// that go with it are known.
    pub fn peek(self, key: &str) -> Option<Node<'a>> {
        let exact = self.members().find(|(found, _)| *found == canonical(key));
        exact
            .or_else(|| self.members().find(|(found, _)| matches(key, found)))
            .map(|(_, node)| node)
    }

    /// Reads one of `entries`, and gives its place.
    pub fn choice<'e>(self, entries: impl Iterator<Item = &'e str> + Clone) -> Option<usize> {
        let exact = entries.clone().position(|entry| Some(entry) == self.as_text());
        let spelt = exact.or_else(|| entries.clone().position(|entry| self.spells(entry)));
        spelt.or_else(|| self.not_one_of(entries.map(canonical)))
    }

    /// Notes that the value is none of `names`, with the nearest, and returns `None`.
    pub fn not_one_of<'n, T>(self, names: impl Iterator<Item = &'n str> + Clone) -> Option<T> {
        At::from(self).note(Severity::Error, Code::UnknownName, || {
            let message = format!("expected {}, found {}", list(names.clone()), self.found());
            (message, self.as_text().and_then(|text| nearest(text, names)))
        });
        None
    }

    /// The items of a list.
    pub fn items(self) -> Option<impl ExactSizeIterator<Item = Node<'a>> + Clone> {
        if self.kind() == Kind::Array { Some(self.children()) } else { self.expected("a list") }
    }

    /// The items of a list of at most `most`.
    pub fn items_up_to(
        self,
        most: usize,
    ) -> Option<impl ExactSizeIterator<Item = Node<'a>> + Clone> {
        Key::ANY.most(most).admits(self.len()?, &self.into()).then(|| self.children())
    }

    /// The keys and values of an object whose keys are the author's own.
    pub fn entries(self) -> Option<impl Iterator<Item = (&'a str, Node<'a>)> + Clone> {
        if self.kind() == Kind::Object { Some(self.members()) } else { self.expected("an object") }
    }

    /// The value as it stands, for free-form data. A number that no `f64` holds is an error.
    pub fn to_value(self) -> Option<Value> {
        Some(match self.data() {
            Data::Null => Value::Null,
            Data::Bool(value) => value.into(),
            Data::Int(value) => value.into(),
            Data::Text(_) => self.as_text()?.into(),
            Data::Number(text) => {
                let text = self.slice(text);
                let exact =
                    text.parse::<u64>().map(Value::from).or(text.parse::<i64>().map(Value::from));
                let value = exact.ok().or_else(|| self.as_number().map(Value::from));
                value.or_else(|| self.expected("a number of at most 1e308"))?
            }
            Data::Array { .. } => self.read::<Vec<Value>>()?.into(),
            Data::Object { .. } => {
                // Sorted, so that the order is the same whether or not serde_json preserves it.
                let mut members: Vec<_> = self.members().map(|(k, v)| (k, v.to_value())).collect();
                members.sort_by_key(|(key, _)| *key);
                let members =
                    members.into_iter().map(|(key, value)| Some((key.to_owned(), value?)));
                Value::Object(members.collect::<Option<_>>()?)
            }
        })
    }
}

impl fmt::Debug for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}", self.found(), self.path())
    }
}
