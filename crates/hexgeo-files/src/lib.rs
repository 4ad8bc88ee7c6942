#![doc = include_str!("../README.md")]

mod code;
mod path;
mod report;
mod seed;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod form;
#[doc(hidden)]
pub mod json;
#[doc(hidden)]
pub mod svg;
#[doc(hidden)]
pub mod text;
#[doc(hidden)]
pub mod tiled;

pub use code::Code;
pub use report::{Position, Problem, Report, Severity};
#[doc(hidden)]
pub use seed::Seed;
#[cfg(feature = "tiled")]
pub use tiled::TiledMap;
