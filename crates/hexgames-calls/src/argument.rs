//! Reading the arguments of a call. Each problem starts with the argument's name.

use std::borrow::Cow;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::sync::RwLockReadGuard;

use hexgeo::Hex;
use hexgeo_files::form::{Form, Key, Schemas, Value};
use hexgeo_files::json::{self, Node};
use hexgeo_files::{Code, Report, draft};

use crate::refusal::unplaced;
use crate::{Answer, Call, Given, Held, Object, Refusal, Type};

/// The Rust type of a parameter.
pub trait Argument<'a>: Sized {
    /// What it takes in other languages.
    const TYPE: Type;

    /// Checks what was given.
    fn read(input: Input<'a>) -> Answer<Self>;
}

/// What was given for one parameter.
#[derive(Clone, Copy, Debug)]
pub struct Input<'a> {
    pub(crate) call: &'a Call<'a>,
    pub(crate) place: usize,
    pub(crate) name: &'static str,
    pub(crate) given: &'a Given<'a>,
    default: Option<&'static str>,
}

impl<'a> Input<'a> {
    pub(crate) fn new(
        call: &'a Call<'a>,
        place: usize,
        name: &'static str,
        given: &'a Given<'a>,
    ) -> Self {
        Self { call, place, name, given, default: None }
    }

    /// With the JSON that it has if it was left out.
    pub(crate) fn or(self, default: Option<&'static str>) -> Self {
        Self { default: default.filter(|_| self.is_absent()), ..self }
    }

    /// Checks it.
    pub fn read<T: Argument<'a>>(self) -> Answer<T> {
        T::read(self)
    }

    fn is_absent(self) -> bool {
        match self.given {
            Given::Json(json) => **json == *b"null",
            other => matches!(other, Given::Absent),
        }
    }

    /// Its JSON, if it is a value that is not a string.
    pub(crate) fn json(self) -> Option<&'a [u8]> {
        match (self.default, self.given) {
            (Some(default), _) => Some(default.as_bytes()),
            (None, Given::Json(json)) => Some(json),
            _ => None,
        }
    }

    /// The refusal of something that is not `expected` at all.
    pub(crate) fn mismatch(self, expected: impl Display) -> Refusal {
        let (code, found) = match self.given {
            Given::Absent => (Code::Missing, "nothing".to_owned()),
            Given::Json(_) => (Code::WrongType, "a plain value".to_owned()),
            Given::Text(_) => (Code::WrongType, "text".to_owned()),
            Given::Bytes(_) => (Code::WrongType, "bytes".to_owned()),
            Given::Object(object) => (Code::WrongType, format!("a {}", object.class().name)),
            Given::Function => (Code::WrongType, "a function".to_owned()),
        };
        Refusal::of_argument(self.name, code, format_args!("expected {expected}, found {found}"))
    }

    /// Reads it as a file's value is read, but a misspelt key is an error.
    pub(crate) fn value<T>(self, read: impl FnOnce(Node<'_>) -> Option<T>) -> Answer<T> {
        let bytes = match (self.json(), self.given) {
            (Some(json), _) => Cow::Borrowed(json),
            (None, Given::Text(text)) => Cow::Owned(json::to_line(text).into_bytes()),
            _ => return Err(self.mismatch("a plain value")),
        };
        match json::load(&bytes, json::MAX_BYTES, read) {
            Ok((value, report)) if report.is_empty() => Ok(value),
            Ok((_, report)) | Err(report) => Err(self.refusal(report)),
        }
    }

    fn refusal(self, report: Report) -> Refusal {
        let problems = unplaced(report.into_strict()).into_iter();
        problems.map(|problem| problem.about(self.name)).collect::<Report>().into()
    }

    /// The object, if a `T` was given.
    pub(crate) fn object<T: Held>(self) -> Option<&'a Object> {
        match self.given {
            Given::Object(object) if object.is::<T>() => Some(object),
            _ => None,
        }
    }
}

/// A type that is read as a file's value is.
pub(crate) trait Plain: Form {
    const TYPE: Type;
}

impl<T: Plain> Argument<'_> for T {
    const TYPE: Type = <T as Plain>::TYPE;

    fn read(input: Input<'_>) -> Answer<Self> {
        input.value(|node| node.read())
    }
}

arguments! {
    bool => Type::Bool,
    i32 => Type::Int,
    u32 => Type::Int,
    u64 => Type::Seed,
    f64 => Type::Number,
    String => Type::Text,
    Hex => Type::Shape("Cell"),
}

impl<T: Plain> Plain for Vec<T> {
    const TYPE: Type = Type::List(&<T as Plain>::TYPE);
}

impl<T: Plain, const N: usize> Plain for [T; N] {
    const TYPE: Type = Type::List(&<T as Plain>::TYPE);
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Clone, Copy, Debug)]
pub struct Within<const LEAST: u32, const MOST: u32>(pub u32);

impl<const LEAST: u32, const MOST: u32> Form for Within<LEAST, MOST> {
    fn decode(node: Node<'_>) -> Option<Self> {
        u32::decode_within(node, &Key::ANY.range(LEAST..=MOST)).map(Self)
    }

    fn schema(_: &Key, schemas: &mut Schemas) -> Value {
        u32::schema(&Key::ANY.range(LEAST..=MOST), schemas)
    }
}

impl<const LEAST: u32, const MOST: u32> Plain for Within<LEAST, MOST> {
    const TYPE: Type = Type::Int;
}

draft! {
    struct Seeds { first: u64, last: u64 }
}

impl Argument<'_> for RangeInclusive<u64> {
    const TYPE: Type = Type::Seeds;

    fn read(input: Input<'_>) -> Answer<Self> {
        input.value(|node| node.read().map(|Seeds { first, last }| first..=last))
    }
}

impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    const TYPE: Type = Type::Optional(&T::TYPE);

    fn read(input: Input<'a>) -> Answer<Self> {
        (!input.is_absent()).then(|| T::read(input)).transpose()
    }
}

/// An object that a call reads beside its own.
pub(crate) type Lent<'a, T> = RwLockReadGuard<'a, T>;

impl<'a, T: Held> Argument<'a> for Lent<'a, T> {
    const TYPE: Type = Type::Object(T::NAME);

    fn read(input: Input<'a>) -> Answer<Self> {
        input.object::<T>().ok_or_else(|| input.mismatch(format_args!("a {}", T::NAME)))?.read()
    }
}

impl<'a> Argument<'a> for &'a [u8] {
    const TYPE: Type = Type::Bytes;

    fn read(input: Input<'a>) -> Answer<Self> {
        match input.given {
            Given::Bytes(bytes) => Ok(bytes),
            _ => Err(input.mismatch("the bytes of a file")),
        }
    }
}
