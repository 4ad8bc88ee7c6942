//! The one table of calls behind Python, JavaScript, C and C#.
//!
//! Each [`Game`] lists its classes and their [`Entry`]s. A binding turns its language's values into
//! [`Given`]s, calls an entry, and turns the [`Reply`] back. It holds no rule, and is no public API.
//!
//! To add a method, write its entry in the game's module and a line in `tests/script.txt`, then run
//! `cargo xtask bindings`, which writes its declaration in every language.

#![cfg_attr(
    not(all(feature = "canal", feature = "eclipse", feature = "knights")),
    allow(dead_code, unused_imports, unused_macros, reason = "each game uses only some of it")
)]

#[macro_use]
mod macros;

mod argument;
mod call;
mod file;
mod object;
mod output;
mod refusal;
mod table;
#[cfg(any(feature = "canal", feature = "knights"))]
mod tiled;

#[cfg(feature = "canal")]
pub mod canal;
#[cfg(feature = "eclipse")]
pub mod eclipse;
#[cfg(feature = "knights")]
pub mod knights;

pub use argument::{Argument, Input, Within};
#[cfg(not(target_family = "wasm"))]
pub use call::system_seed;
pub use call::{Call, Given, Host, Progress, Reply, Warnings};
pub use object::{Held, Object};
pub use refusal::{Answer, Refusal};
pub use table::{Class, Entry, FileType, Game, Pace, Parameter, Role, Type};

/// The games that were built.
pub static GAMES: &[&Game] = &[
    #[cfg(feature = "canal")]
    &canal::GAME,
    #[cfg(feature = "eclipse")]
    &eclipse::GAME,
    #[cfg(feature = "knights")]
    &knights::GAME,
];
