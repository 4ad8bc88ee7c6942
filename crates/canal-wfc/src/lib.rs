#![doc = include_str!("../README.md")]

mod batch;
mod config;
mod describe;
mod disjoint;
mod draw;
mod export;
mod fields;
#[cfg(feature = "schema")]
mod files;
mod lattice;
#[cfg(feature = "tiled")]
mod learn;
mod lint;
mod list;
mod map;
mod solve;
mod tiles;
mod world;

pub use hexgeo;
pub use hexgeo::{
    Direction, DirectionSet, Hex, Layout, OddR, Orientation, PerDirection, Point, Rotation,
};
#[cfg(feature = "tiled")]
pub use hexgeo_files::TiledMap;
pub use hexgeo_files::{Code, Problem, Report, Severity};

pub use crate::batch::{Batch, BatchFailure};
pub use crate::config::{
    Area, Band, Biome, Config, Count, FieldSpec, Network, Noise, Pin, Port, Shape, Spacing,
    Strategy, Symmetry, Wrap,
};
pub use crate::describe::Description;
pub use crate::draw::SvgOptions;
#[cfg(feature = "raster")]
pub use crate::draw::artwork::Artwork;
#[cfg(feature = "raster")]
pub use crate::draw::raster::{ImageError, rasterise};
#[cfg(feature = "raster")]
pub use crate::export::tiled::{Sheet, TiledExport, TiledOptions};
#[cfg(feature = "schema")]
pub use crate::files::json_schemas;
#[cfg(feature = "tiled")]
pub use crate::learn::{LearnOptions, Learned, Pattern, learn};
pub use crate::lint::{Lint, LintKind};
pub use crate::map::{Map, Pound, Route, Warning};
pub use crate::solve::{Cause, GenerateError, Mended, Progress, Rule, Solver, Stage, generate};
pub use crate::tiles::{
    HexInImage, Image, Scenery, Socket, Tile, TileSet, TileSetBuilder, TileSpec, Variant,
};
pub use crate::world::{World, WorldError};
