#![doc = include_str!("../README.md")]

mod config;
mod disjoint;
mod files;
mod lattice;
mod map;
mod solve;
mod tiles;

pub use hexgeo;
pub use hexgeo::{
    Direction, DirectionSet, Hex, Layout, PerDirection, Point, Problem, Report, Rotation, Severity,
};

pub use crate::config::{Area, Biome, Config, Count, Pin, Port, Shape, Strategy};
#[cfg(feature = "schema")]
pub use crate::files::json_schemas;
pub use crate::map::Map;
pub use crate::solve::{Cause, GenerateError, Progress, Rule, Solver, Stage, generate};
pub use crate::tiles::{Scenery, Socket, Tile, TileSet, TileSetBuilder, TileSpec, Variant};
