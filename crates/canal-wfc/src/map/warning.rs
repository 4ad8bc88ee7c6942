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
    /// A network of the set's defaults has `drains_to` or `"loops": false`, which no world can keep.
    #[error(
        "the set's network {} {}, because no part of an endless world can see where a line leads; generate a bounded map to have it, or set \"networks\": [] to do without",
        quoted(name),
        if *drains { "is left out" } else { "is not joined up, and may have loops" }
    )]
    #[non_exhaustive]
    NetworkLeftOut {
        /// Its name.
        name: String,
        /// Whether it has `drains_to`, so that none of its lines are drawn.
        drains: bool,
    },
}

impl Warning {
    /// The kind's name in snake case, which stays the same in every release.
    pub fn code(&self) -> &'static str {
        match self {
            Self::PortsNear { .. } => "ports_near",
            Self::WeightsNotFollowed => "weights_not_followed",
            Self::BiomeOverruled { .. } => "biome_overruled",
            Self::NetworkLeftOut { .. } => "network_left_out",
        }
    }
}
