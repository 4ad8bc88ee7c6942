use std::fmt;

use serde::Serialize;

/// The kind of a [`Problem`](crate::Problem). A problem keeps its code and its path in every
/// release, while its message may be reworded. In JSON and `Display` it is in snake_case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// The bytes are not text in UTF-8 or UTF-16.
    Encoding,
    /// The text is not JSON.
    Syntax,
    /// A file, a list or a text is past a stated limit of size.
    TooLarge,
    /// The file is of another format.
    WrongFormat,
    /// The file's version is newer than this build.
    Version,
    /// The format has no such key.
    UnknownKey,
    /// Something that must be given is not.
    Missing,
    /// A key, an id or an entry is given twice.
    Repeated,
    /// A value is not of the type or shape that its key takes.
    WrongType,
    /// A number, a length or a cell is outside its range.
    OutOfRange,
    /// A word or an id names nothing known.
    UnknownName,
    /// Values that are each sound cannot hold together.
    Conflict,
    /// A value has no effect.
    Unused,
    /// What the file describes breaks a rule of its game.
    BrokenRule,
    /// A file that a program wrote contradicts itself or its checksum.
    Damaged,
    /// The count of further problems, past those that are listed.
    MoreProblems,
    /// A problem made with [`Problem::new`](crate::Problem::new).
    Other,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
