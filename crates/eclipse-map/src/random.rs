use hexgeo::Rng;

use crate::{Ring, TileId};

/// Each use of a seed has its own stream, so one seed can serve them all without one use
/// foretelling another. The stream numbers are frozen: they decide what a seed deals.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Guardians,
    Stacks,
    Simulate,
    Deal,
    /// The dice of sampled battles.
    Dice,
    /// A ring's first, second or later reshuffle.
    Reshuffle(Ring, u32),
    /// Where in its stack a tile goes when it is taken back.
    TakeBack(TileId),
}

pub(crate) fn rng_for(seed: u64, purpose: Purpose) -> Rng {
    Rng::new(seed).with_stream(match purpose {
        Purpose::Guardians => 1,
        Purpose::Stacks => 2,
        Purpose::Simulate => 3,
        Purpose::Deal => 4,
        Purpose::Dice => 5,
        Purpose::Reshuffle(ring, count) => ((ring as u64 + 1) << 32) | u64::from(count),
        Purpose::TakeBack(tile) => (4 << 32) | u64::from(tile.number()),
    })
}
