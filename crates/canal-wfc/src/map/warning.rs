//! What a solver gave up to make a map.

use hexgeo::Hex;
use hexgeo_files::text::quoted;

/// A wish that a map does not fulfil, though it keeps every rule.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Warning {
    /// The ports that the solver chose are nearer than half the map's width.
    #[error("the ports are {distance} apart, not {wanted} or more: no longer route was found")]
    #[non_exhaustive]
    PortsNear {
        /// The steps between them.
        distance: u32,
        /// The fewest that the solver looked for at first.
        wanted: u32,
    },
    /// Filling by the weights failed, so the map was made plain and then varied.
    #[error(
        "the weights were not followed: filling by them could not keep the rules, so the map was made plain and then varied"
    )]
    WeightsNotFollowed,
    /// Tiles stand where a biome multiplies their weight by 0.
    #[error(
        "a biome's multiplier of 0 was overruled in {cells} cell{}, first by {} at {cell}; list the tiles under never to forbid them",
        if *cells == 1 { "" } else { "s" }, quoted(tile)
    )]
    #[non_exhaustive]
    BiomeOverruled {
        /// How many cells hold such a tile.
        cells: usize,
        /// The first of them, in row order.
        cell: Hex,
        /// The id of its tile.
        tile: String,
    },
}

impl Warning {
    /// The kind's name in snake case, which stays the same in every release.
    pub fn code(&self) -> &'static str {
        match self {
            Self::PortsNear { .. } => "ports_near",
            Self::WeightsNotFollowed => "weights_not_followed",
            Self::BiomeOverruled { .. } => "biome_overruled",
        }
    }
}
