#![doc = include_str!("../README.md")]

mod chunks;
mod components;
mod direction;
mod direction_set;
mod edge;
mod fractional;
mod grid;
mod hex;
mod hex_map;
mod layout;
mod line;
mod offset;
mod per_direction;
mod presence;
mod rotation;
mod search;
mod shapes;
mod sight;
mod stretch;
mod wedge;
mod wrapping;

#[cfg(feature = "mint")]
mod mint_impls;
#[cfg(feature = "rng")]
mod rng;
#[cfg(feature = "serde")]
mod serde_impls;

pub use chunks::{Chunk, Chunks};
pub use components::Components;
pub use direction::Direction;
pub use direction_set::{DirectionSet, Directions};
pub use edge::{Edge, Vertex};
pub use fractional::FractionalHex;
pub use grid::{CellId, Grid, GridError};
pub use hex::Hex;
pub use hex_map::HexMap;
pub use layout::{Bounds, Layout, Orientation, Point};
pub use line::{Line, Tie};
pub use offset::{DoubledHeight, DoubledWidth, EvenQ, EvenR, OddQ, OddR};
pub use per_direction::PerDirection;
#[cfg(feature = "rng")]
pub use rng::Rng;
pub use rotation::Rotation;
pub use search::{NoPath, Path, Pathfinder, Reach};
pub use shapes::{Range, Ring};
pub use wrapping::Wrapping;
