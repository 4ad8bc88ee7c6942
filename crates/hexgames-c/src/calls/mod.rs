//! Every call of the table, by its name.

pub mod argument;
pub mod error;
pub mod value;

use std::collections::BTreeMap;
use std::ffi::{CStr, c_char};
use std::slice;
use std::sync::LazyLock;

use hexgames_calls::{Answer, Call, Entry, GAMES, Game, Object, Refusal};
use hexgeo_files::form::Path;
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Problem, Report, Severity, json};

use crate::boundary::{given, make, text};
use argument::{HexgamesArgument, Placed};
use error::HexgamesError;
use value::HexgamesValue;

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Refusal {
    let message = format_args!("there is no {what} {}", quoted(name));
    let problem = Problem::at(Severity::Error, Code::UnknownName, Path::default(), message);
    let nearest = json::nearest(name, known);
    Report::from(nearest.into_iter().fold(problem, Problem::with_suggestion)).into()
}

/// The entry of this whole name, which needs no object.
pub(crate) fn function(name: &str) -> Answer<&'static Entry> {
    static FUNCTIONS: LazyLock<BTreeMap<String, &Entry>> = LazyLock::new(|| {
        let of_game = |&game: &&'static Game| {
            let free = game.entries().filter(|(_, entry)| !entry.role.has_object());
            free.map(move |(class, entry)| (game.name_of(class, entry), entry))
        };
        GAMES.iter().flat_map(of_game).collect()
    });
    let names = FUNCTIONS.keys().map(String::as_str);
    FUNCTIONS.get(name).copied().ok_or_else(|| unknown("function", name, names))
}

/// An object's entry of this name.
pub(crate) fn method(object: &Object, name: &str) -> Answer<&'static Entry> {
    let methods = || object.class().entries().filter(|entry| entry.role.has_object());
    methods().find(|entry| entry.name == name).ok_or_else(|| {
        unknown(&format!("{} method", object.class().name), name, methods().map(|it| it.name))
    })
}

/// # Safety
///
/// The header's contract holds for `count` arguments.
unsafe fn run(
    object: Option<&Object>,
    entry: &Entry,
    arguments: *const HexgamesArgument,
    count: usize,
) -> Answer<HexgamesValue> {
    // SAFETY: the caller's promise.
    let (host, givens) = unsafe {
        let listed = (!arguments.is_null()).then(|| slice::from_raw_parts(arguments, count));
        Placed::new(entry, if count == 0 { &[] } else { given("arguments", listed)? })
    }?;
    let (reply, warnings) = Call::new(object, &givens, &host).run(entry)?;
    Ok(HexgamesValue::new(reply, &warnings))
}

/// The library's version, such as `"0.2.0"`.
#[unsafe(no_mangle)]
pub extern "C" fn hexgames_version() -> *const c_char {
    let version = concat!(env!("CARGO_PKG_VERSION"), "\0").as_bytes();
    CStr::from_bytes_with_nul(version).unwrap_or_default().as_ptr()
}

/// Makes a call that needs no object: a constructor such as `"knights.Battle"`, or a function such
/// as `"canal.generate"` or `"canal.Map.from_json"`. `arguments` may be NULL if `count` is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexgames_open(
    name: *const c_char,
    arguments: *const HexgamesArgument,
    count: usize,
    error: *mut *mut HexgamesError,
) -> Option<Box<HexgamesValue>> {
    // SAFETY: the header's contract.
    unsafe { make(error, || run(None, function(text("name", name)?)?, arguments, count)) }
}

/// Calls a method of an object, such as `"submit"`, or reads a property, such as `"outcome"`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn hexgames_call(
    object: Option<&HexgamesValue>,
    name: *const c_char,
    arguments: *const HexgamesArgument,
    count: usize,
    error: *mut *mut HexgamesError,
) -> Option<Box<HexgamesValue>> {
    // SAFETY: the header's contract.
    unsafe {
        make(error, || {
            // A callback may free the value while the call goes on.
            let object = given("object", object)?.object("object")?.clone();
            run(Some(&object), method(&object, text("name", name)?)?, arguments, count)
        })
    }
}
