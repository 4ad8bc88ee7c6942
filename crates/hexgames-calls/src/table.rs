//! What the table says of each call. Every language's declarations are written from this.

use hexgeo_files::json;

use crate::{Answer, Call, Object, Reply};

/// One crate's calls: a module in Python and JavaScript, and a namespace in C#.
#[derive(Debug)]
pub struct Game {
    /// Such as `canal`.
    pub name: &'static str,
    /// Those that belong to no class.
    pub functions: &'static [Entry],
    /// Its kinds of object.
    pub classes: &'static [&'static Class],
}

impl Game {
    /// Every entry with its class. An entry's place here is its number in generated code.
    pub fn entries(&self) -> impl Iterator<Item = (Option<&'static Class>, &'static Entry)> {
        let methods = |&class: &&'static Class| class.entries().map(move |it| (Some(class), it));
        self.functions.iter().map(|it| (None, it)).chain(self.classes.iter().flat_map(methods))
    }

    /// An entry's whole name: `canal.generate`, `canal.World` for a constructor, or `canal.Map.route`.
    pub fn name_of(&self, class: Option<&Class>, entry: &Entry) -> String {
        let own = (entry.role != Role::Constructor).then_some(entry.name);
        let parts = [Some(self.name), class.map(|class| class.name), own];
        parts.into_iter().flatten().collect::<Vec<_>>().join(".")
    }
}

/// A kind of object.
#[derive(Debug)]
pub struct Class {
    /// Such as `Map`.
    pub name: &'static str,
    /// The lines of its documentation.
    pub doc: &'static [&'static str],
    /// Its entries, in groups that classes may share.
    pub groups: &'static [&'static [Entry]],
    /// Undoes [`Object::save`].
    pub restore: fn(&[Vec<u8>], crate::Warnings) -> Answer<Object>,
}

impl Class {
    /// Its entries.
    pub fn entries(&self) -> impl Iterator<Item = &'static Entry> + use<> {
        self.groups.iter().copied().flatten()
    }

    /// The entry of this name.
    pub fn entry(&self, name: &str) -> Option<&'static Entry> {
        self.entries().find(|entry| entry.name == name)
    }
}

/// One call.
#[derive(Debug)]
pub struct Entry {
    /// Its name in Rust and Python.
    pub name: &'static str,
    /// The lines of its documentation.
    pub doc: &'static [&'static str],
    /// What it is to its class.
    pub role: Role,
    /// How long it may take.
    pub pace: Pace,
    /// Its parameters, without its own object.
    pub parameters: &'static [Parameter],
    /// The type of its result.
    pub result: Type,
    pub(crate) body: fn(&Call<'_>) -> Answer<Reply>,
}

/// What an entry is to its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It makes an object, and is called by the class's name.
    Constructor,
    /// It needs no object.
    Function,
    /// A property.
    Getter,
    /// It reads its object.
    Method,
    /// It changes its object.
    Mutator,
}

impl Role {
    /// Whether it is called on an object.
    pub fn has_object(self) -> bool {
        !matches!(self, Self::Constructor | Self::Function)
    }
}

/// How long an entry may take, which tells Python what to do with its interpreter lock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Microseconds.
    Quick,
    /// Longer. If it may be very long, it asks [`Host::poll`](crate::Host::poll) often.
    Slow,
    /// It may be very long and never asks, but changes nothing, so it may be left to finish unseen.
    Long,
}

/// One parameter of an entry.
#[derive(Debug)]
pub struct Parameter {
    /// Its name in Python and C.
    pub name: &'static str,
    /// What it takes.
    pub kind: Type,
    /// The JSON that it has when it is left out.
    pub default: Option<&'static str>,
    /// It is given by name: a keyword in Python, and a key of one object in JavaScript.
    pub is_option: bool,
}

impl Parameter {
    /// Whether it may be left out.
    pub fn is_optional(&self) -> bool {
        self.default.is_some() || matches!(self.kind, Type::Optional(_))
    }
}

/// The type of an argument or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// No result.
    Nothing,
    /// True or false.
    Bool,
    /// A whole number that fits 32 bits.
    Int,
    /// Any number.
    Number,
    /// A whole number from 0 to 2⁶⁴ − 1.
    Seed,
    /// Seeds from `first` to `last`.
    Seeds,
    /// A string.
    Text,
    /// A number or a string.
    Id,
    /// The bytes of a file.
    Bytes,
    /// A JSON object, by its name in the game's `types.ts`.
    Shape(&'static str),
    /// A type for which `types.ts` has a narrower one of this name.
    Alias(&'static str, &'static Type),
    /// A list.
    List(&'static Type),
    /// That, or nothing.
    Optional(&'static Type),
    /// An object of the game's class of this name.
    Object(&'static str),
    /// A JSON file, as its value, its text or its bytes.
    File(&'static FileType),
    /// A function that is told of progress, and may cancel.
    Progress,
    /// A built-in player's name, an `Ai`, or a function from a view to a command.
    Player,
    /// A map's cells: [`Reply::Parts`] of the tiles' ids as JSON, and of five `i32` for each cell.
    Cells,
    /// A map for Tiled: [`Reply::Parts`] of its text, then of each sheet's path and PNG file.
    Tiled,
}

impl Type {
    /// The type, if something is given.
    pub fn required(self) -> Self {
        if let Self::Optional(inner) = self { *inner } else { self }
    }
}

/// A kind of JSON file.
#[derive(Debug, PartialEq, Eq)]
pub struct FileType {
    /// Its name in the game's `types.ts`.
    pub shape: &'static str,
    /// The class whose objects stand for such a file.
    pub class: Option<&'static str>,
    /// The names that stand for such a file.
    pub shipped: &'static [&'static str],
    /// Whether a language that opens files may take its path. A command may come from a stranger.
    pub may_be_path: bool,
    /// The most that it may hold.
    pub max_bytes: usize,
}

impl FileType {
    /// One of those that people type.
    pub(crate) const fn of(shape: &'static str) -> Self {
        Self { shape, class: None, shipped: &[], may_be_path: true, max_bytes: json::MAX_BYTES }
    }

    /// One that holds a whole map or battle.
    pub(crate) const fn large(shape: &'static str) -> Self {
        Self { max_bytes: json::MAX_BYTES_LARGE, ..Self::of(shape) }
    }

    /// A command or the like, which is never a path.
    pub(crate) const fn message(shape: &'static str) -> Self {
        Self { may_be_path: false, ..Self::of(shape) }
    }
}
