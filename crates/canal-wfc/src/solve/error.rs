//! The ways a solve can fail.

use std::fmt;

use hexgeo::Hex;

use super::retry::Failure;
use crate::config::listed;
use crate::{Config, Port, Report, TileSet};

/// Why no map was made.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The config is faulty, or does not suit the tile set.
    #[error("{0}")]
    Invalid(#[from] Report),
    /// No map exists, whatever the seed.
    #[error("impossible: {0}")]
    Impossible(Cause),
    /// No map exists with this seed's noise, though one may with another's.
    #[error("this seed's noise is in the way: {0}; try another seed, or shrink the noise's share")]
    Noise(Cause),
    /// The solver gave up. A map may still exist.
    #[error("out of budget after {attempts} attempt{}, mostly because {}; {advice}",
        if *attempts == 1 { "" } else { "s" }, rule.obstacle())]
    #[non_exhaustive]
    OutOfBudget {
        /// How many attempts were made.
        attempts: u32,
        /// The rule that stopped the most attempts.
        rule: Rule,
        /// What to change in this request.
        advice: &'static str,
    },
    /// The progress callback asked to stop.
    #[error("cancelled")]
    Cancelled,
    /// The solver made a map that the checker rejected. The request is not at fault.
    #[error(
        "a bug in canal-wfc: the solver made a map that breaks {rule}; please report it with the tiles, config and seed, and try another seed meanwhile"
    )]
    #[non_exhaustive]
    Bug {
        /// The rule that the map broke.
        rule: Rule,
    },
}

impl GenerateError {
    /// The message, made plainer where knowing the tiles helps: `baseline` reports a
    /// set without water as a lack of ports, which this words as [`Cause::NoWater`].
    pub fn explain(&self, tiles: &TileSet) -> String {
        match self {
            Self::Impossible(Cause::NoPorts)
            | Self::OutOfBudget { rule: Rule::EntryExitPath, .. }
                if tiles.is_dry() =>
            {
                Self::Impossible(Cause::NoWater).to_string()
            }
            error => error.to_string(),
        }
    }
}

/// One of the rules that a map must keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Touching sockets meet, and pinned tiles stay.
    Sockets,
    /// Water faces the boundary only at ports and on flagged tiles.
    BoundaryWater,
    /// The ports are wet, and water leads from the entry to the exit.
    EntryExitPath,
    /// All water is one body.
    SingleWaterComponent,
    /// Each counted tile appears within its bounds.
    Counts,
    /// Levelled sockets meet at one height, within the levels, and ports are at theirs.
    Levels,
    /// Each biome's `only` and `never` hold.
    Areas,
    /// Only the sockets of `rim` face the boundary.
    Rim,
    /// Spaced tiles keep their distance.
    Spacing,
    /// Each network is one connected whole.
    Networks,
    /// Water leads through the waypoints.
    Waypoints,
    /// The path is long enough.
    MinPathLength,
    /// The path is short enough.
    MaxPathLength,
    /// Each tile that is counted on the path appears there within its bounds.
    PathCounts,
    /// Each piece of a network holds a tile that it drains to.
    DrainsTo,
    /// A network gets down to such a tile without climbing.
    Downhill,
    /// A network has no loop.
    Loops,
    /// The map is the same when turned by half.
    Symmetry,
}

impl Rule {
    /// The config key behind the rule, or `sockets` for the rule that has none.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sockets => "sockets",
            Self::BoundaryWater => "disallow_unassigned_boundary_water",
            Self::EntryExitPath => "require_entry_exit_path",
            Self::SingleWaterComponent => "require_single_water_component",
            Self::Counts => "counts",
            Self::Levels => "levels",
            Self::Areas => "only/never",
            Self::Rim => "rim",
            Self::Spacing => "spacing",
            Self::Networks => "networks",
            Self::Waypoints => "waypoints",
            Self::MinPathLength => "min_path_length",
            Self::MaxPathLength => "max_path_length",
            Self::PathCounts => "path_counts",
            Self::DrainsTo => "drains_to",
            Self::Downhill => "downhill",
            Self::Loops => "loops",
            Self::Symmetry => "symmetry",
        }
    }

    fn obstacle(self) -> &'static str {
        match self {
            Self::Sockets => "some cell was left with no tile that fits",
            Self::BoundaryWater => "water ran off the edge of the map",
            Self::EntryExitPath => "no water led from an entry to an exit",
            Self::SingleWaterComponent => "the water stayed in separate bodies",
            Self::Counts => "the tile counts were not met",
            Self::Levels => "the levels did not agree",
            Self::Areas => "a biome's only or never left no tile that fits",
            Self::Rim => "no tile suited the rim",
            Self::Spacing => "tiles could not keep their spacing",
            Self::Networks => "one of the networks stayed in separate parts",
            Self::MaxPathLength => "the path stayed longer than max_path_length",
            Self::PathCounts => "the path did not get the tiles that path_counts asks for",
            Self::DrainsTo => "too few lines could be led to a tile of drains_to",
            Self::Downhill => "too few lines could be led downhill to a tile of drains_to",
            Self::Loops => "a network without loops could not join all that it has to",
            Self::Symmetry => "the tiles could not be the same when turned by half",
            Self::Waypoints => "the water did not reach the waypoints",
            Self::MinPathLength => "the path stayed shorter than min_path_length",
        }
    }

    fn advice(self, config: &Config) -> &'static str {
        let is_pinned = !config.pins().is_empty();
        match self {
            Self::Sockets if !config.counts().is_empty() && !is_pinned => {
                "widen the counts, add tiles that end or turn lines (lint the set to see which), or raise max_attempts"
            }
            Self::Sockets if !is_pinned && config.holes().is_empty() => {
                "add tiles that end or turn lines (lint the set to see which), or raise max_attempts"
            }
            Self::SingleWaterComponent if !is_pinned => {
                "add a junction or a dry tile to the set, raise max_attempts, or turn off require_single_water_component"
            }
            Self::Sockets => {
                "add tiles that end or turn lines (lint the set to see which), remove pins or holes, or raise max_attempts"
            }
            Self::BoundaryWater => {
                "use the grown strategy, flag tiles with allow_as_boundary_port, or turn off disallow_unassigned_boundary_water"
            }
            Self::EntryExitPath => {
                "move the ports, add bends to the set, raise max_attempts, or turn off require_entry_exit_path"
            }
            Self::SingleWaterComponent => {
                "add a junction or a dry tile to the set, remove wet pins, raise max_attempts, or turn off require_single_water_component"
            }
            Self::Counts => "widen the counts, enlarge the map, or raise max_attempts",
            Self::Levels => "bring the ports' levels closer, raise levels, or enlarge the map",
            Self::Areas => "allow more tiles there, shrink the area, or raise max_attempts",
            Self::MaxPathLength => "raise it, or bring the ports and the waypoints closer",
            Self::PathCounts => "widen them, ask for a longer path, or ease the spacing",
            Self::DrainsTo => "allow those tiles in more places, or ask for fewer springs",
            Self::Downhill => {
                "allow those tiles on lower ground, ask for fewer springs, or ease their spacing"
            }
            Self::Loops => {
                "ask for fewer of its ends, ease their spacing, add junctions, or allow loops"
            }
            Self::Symmetry => {
                "allow the tiles more rotations, or make the pins and the biomes symmetric"
            }
            Self::Rim => "add sockets to rim, or tiles that end at it",
            Self::Spacing => "lower min, or add tiles that can stand between",
            Self::Networks => "add junctions and ends for its sockets, or raise max_attempts",
            Self::Waypoints => "move the waypoints, add bends to the set, or raise max_attempts",
            Self::MinPathLength => "lower it, enlarge the map, or raise max_attempts",
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The proof that no map exists.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The boundary, ports and pins leave one cell with no tile.
    #[error("no tile fits at {cell}{}", match rule {
        Rule::Sockets => " beside its neighbours".to_owned(),
        Rule::Counts => " within the counts".to_owned(),
        rule => format!(" while {rule} is on"),
    })]
    #[non_exhaustive]
    NoTileFits {
        /// The cell that ran out of tiles.
        cell: Hex,
        /// The rule that took the last of them away.
        rule: Rule,
    },
    /// No tile that may stand at a port has water on that side.
    #[error("no tile that fits there has water at the port {port}")]
    #[non_exhaustive]
    DryPort {
        /// The port.
        port: Port,
    },
    /// Fewer than two cells of the rim can hold a port that water could reach.
    #[error(
        "require_entry_exit_path needs water at two different cells of the outer rim, and these tiles cannot put it there on this grid"
    )]
    NoPorts,
    /// Two cells must be on one body of water, and no tiles can link them.
    #[error("{from} and {to} must be joined by water under {rule}, and no tiles can join them")]
    #[non_exhaustive]
    WaterApart {
        /// One cell.
        from: Hex,
        /// The other.
        to: Hex,
        /// The rule that asks for the link.
        rule: Rule,
    },
    /// Two cells must be on one of the config's networks, and no tiles can link them.
    #[error("{from} and {to} must be joined under networks, and no tiles can join them")]
    #[non_exhaustive]
    NetworkApart {
        /// One cell.
        from: Hex,
        /// The other.
        to: Hex,
    },
    /// Wet sockets pair up across edges, and these tiles always leave one over.
    #[error(
        "these tiles always leave one wet socket without a partner on this grid; add or remove a cell, or turn off disallow_unassigned_boundary_water"
    )]
    Parity,
    /// A tile count asks for more, or fewer, than the grid allows.
    #[error(
        "this grid must hold from {least} to {most} of {}, which counts[{index}] does not allow",
        listed(tiles)
    )]
    #[non_exhaustive]
    Count {
        /// The count's position in the config.
        index: usize,
        /// The tiles that it counts.
        tiles: Vec<String>,
        /// The fewest that any map would hold.
        least: usize,
        /// The most that any map could hold.
        most: usize,
    },
    /// A tile count asks for more than fit on the grid at their spacing.
    #[error(
        "their spacing leaves room for at most {most} of {} on this grid, and counts[{index}] asks for more; enlarge the map, lower the count or ease the spacing",
        listed(tiles)
    )]
    #[non_exhaustive]
    Crowded {
        /// The count's position in the config.
        index: usize,
        /// The tiles that it counts.
        tiles: Vec<String>,
        /// A number of them that no map can pass.
        most: usize,
    },
    /// The rules need water, and the set has no wet tile.
    #[error(
        "no tile of this set can carry water between ports; turn off require_entry_exit_path (--no-path does), and give no ports or waypoints"
    )]
    NoWater,
    /// No tile that may stand at a waypoint is wet.
    #[error(
        "waypoints needs water at {cell}, and a pin, or a biome's only or never, leaves no wet tile there"
    )]
    #[non_exhaustive]
    DryWaypoint {
        /// The waypoint.
        cell: Hex,
    },
    /// The grid has no room for so long a path.
    #[error(
        "no path on this grid can have more than {most} cells, and min_path_length asks for more"
    )]
    #[non_exhaustive]
    PathTooLong {
        /// A length that no path can pass.
        most: usize,
    },
    /// The ports are further apart in height than the locks can make up.
    #[error(
        "the ports are {needed} levels apart, and the locks that the tiles, the grid, the counts and the spacing allow can climb at most {most}"
    )]
    #[non_exhaustive]
    TooSteep {
        /// The difference between the ports' levels.
        needed: u8,
        /// The most that all the locks of a map could climb.
        most: u8,
    },
    /// A network must start at a cell, or at one of several, and cannot drain from there.
    #[error("networks[{network}] has no way {} from {cell}, where a pin or a count needs it, to a tile of drains_to", if *rule == Rule::Downhill { "downhill" } else { "at all" })]
    #[non_exhaustive]
    NoDrain {
        /// The network's position in the config.
        network: usize,
        /// One such cell.
        cell: Hex,
        /// Whether it is `drains_to` or `downhill` that stands in the way.
        rule: Rule,
    },
    /// The ports and the waypoints are too far apart for so short a path.
    #[error(
        "no path from {from} to {to} can have fewer than {least} cells, and max_path_length allows fewer"
    )]
    #[non_exhaustive]
    PathTooShort {
        /// Its first given place.
        from: Hex,
        /// Its last.
        to: Hex,
        /// The cells on the straightest way.
        least: usize,
    },
    /// Every possibility was tried.
    #[error("{}", match rule {
        Rule::Sockets => "no arrangement of these tiles fills the grid with all sockets meeting".to_owned(),
        rule => format!("no arrangement of these tiles on this grid satisfies {rule}"),
    })]
    #[non_exhaustive]
    Exhausted {
        /// The rule at fault.
        rule: Rule,
    },
}

impl Cause {
    /// The rule that cannot be kept.
    pub fn rule(&self) -> Rule {
        match self {
            Self::NoTileFits { rule, .. }
            | Self::WaterApart { rule, .. }
            | Self::NoDrain { rule, .. }
            | Self::Exhausted { rule } => *rule,
            Self::DryPort { .. } | Self::NoPorts | Self::NoWater => Rule::EntryExitPath,
            Self::NetworkApart { .. } => Rule::Networks,
            Self::DryWaypoint { .. } => Rule::Waypoints,
            Self::PathTooLong { .. } => Rule::MinPathLength,
            Self::TooSteep { .. } => Rule::Levels,
            Self::PathTooShort { .. } => Rule::MaxPathLength,
            Self::Parity => Rule::BoundaryWater,
            Self::Count { .. } | Self::Crowded { .. } => Rule::Counts,
        }
    }
}

impl Failure {
    pub(crate) fn into_error(self, config: &Config) -> GenerateError {
        match self {
            Self::Impossible(cause) => GenerateError::Impossible(cause),
            Self::OutOfBudget(failures) => {
                let (attempts, rule) = (failures.total(), failures.commonest());
                GenerateError::OutOfBudget { attempts, rule, advice: rule.advice(config) }
            }
        }
    }
}
