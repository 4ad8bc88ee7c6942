//! Why there is no world, or no such window on it.

use hexgeo::{Hex, OddR};

use crate::{GenerateError, Report, Rule, Shape};

/// Why a [`World`](crate::World) could not be made, or a region of it is not one that can be asked
/// for. A `network` is an index into the config's networks, or `None` for the water.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WorldError {
    /// The config is faulty, or has a key that means nothing in an endless world.
    #[error("{0}")]
    Invalid(#[from] Report),
    /// The set has more variants and levels than a world can tell apart.
    #[error(
        "the set has {found} distinct variants over its levels, and a world can take {most}; use fewer levels or tiles"
    )]
    #[non_exhaustive]
    TooManyVariants {
        /// How many it has.
        found: usize,
        /// The limit.
        most: usize,
    },
    /// The tiles cannot cover a plane.
    #[error(
        "these tiles cannot cover an endless plane: sooner or later a side has nothing to meet it"
    )]
    NoTiling,
    /// The water must be one body, and no wet tile can stand in a world.
    #[error(
        "every part of a world has water, and no wet tile of the set can be surrounded by others; add one, or turn off require_single_water_component"
    )]
    NoWater,
    /// No tile that can stand in a world lets a net branch.
    #[error("{} must branch to reach every part of a world; add a tile that joins three or more of its sides{}", name(*network), advice(*network))]
    #[non_exhaustive]
    NoJunction {
        /// What cannot branch.
        network: Option<usize>,
    },
    /// No repeating pattern was found for the world to start from. There may be one.
    #[error("no repeating pattern was found for the world to start from in {attempts} attempts: {}; raise max_attempts, or add tiles", obstacle(*rule))]
    #[non_exhaustive]
    OutOfBudget {
        /// The config's `max_attempts`.
        attempts: u32,
        /// The rule that stood in the way most often.
        rule: Rule,
    },
    /// The tiles leave so little freedom that the world would repeat.
    #[error(
        "these tiles leave so little freedom that their world would repeat; add plain straights, bends and dead ends for each kind of line, or tiles that let one pattern give way to another"
    )]
    Repeats,
    /// A pin, a biome's `only` or `never`, or a kept region could not be fitted into the world.
    #[error("{what} cannot be fitted into the world: {error}")]
    #[non_exhaustive]
    Unfitted {
        /// Which of them.
        what: String,
        /// Why not.
        error: Box<GenerateError>,
    },
    /// A region is empty, too large, or reaches past the coordinate range.
    #[error("{}", window(*from, *width, *height))]
    #[non_exhaustive]
    Window {
        /// Its top left cell.
        from: OddR,
        /// Its columns.
        width: u32,
        /// Its rows.
        height: u32,
    },
}

fn name(network: Option<usize>) -> String {
    network.map_or("the water".to_owned(), |index| format!("networks[{index}]"))
}

fn advice(network: Option<usize>) -> &'static str {
    network.map_or(", or turn off require_single_water_component", |_| ", or drop it from networks")
}

fn obstacle(rule: Rule) -> &'static str {
    match rule {
        Rule::SingleWaterComponent => "the water would not join up",
        Rule::Networks => "a network would not join up; each must branch, and cross the water",
        Rule::Areas => {
            "it can use only the tiles that every boundless biome's only and never allow, since any cell may lie in them"
        }
        _ => "the tiles would not fit together",
    }
}

pub(super) fn is_sized(width: u32, height: u32) -> bool {
    [width, height].iter().all(|side| (1..=Shape::MAX_SIDE).contains(side))
}

fn window(from: OddR, width: u32, height: u32) -> String {
    let fault = match is_sized(width, height) {
        true => format!("has a cell whose q or r is beyond ±{}", Hex::LIMIT),
        false => format!("must have sides from 1 to {} cells", Shape::MAX_SIDE),
    };
    format!("the region of {width}×{height} from {from} {fault}")
}
