//! Each fast algorithm beside a slow, obvious twin, and the conventions held to pixels.

mod coordinates;
mod grids;
mod parts;
mod pixels;
mod plane;
#[cfg(feature = "rng")]
mod rng;
mod search;
#[cfg(feature = "serde")]
mod serde_forms;
mod shapes;
mod sight;

use hexgeo::{Grid, Hex, HexMap};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn any_hex(limit: i32) -> impl Strategy<Value = Hex> {
    (-limit..=limit, -limit..=limit).prop_map(Hex::from)
}

/// A round map off the origin, with a tenth of its cells missing and values from `value`.
fn any_map<T: Clone + std::fmt::Debug>(
    radius: u32,
    value: impl Strategy<Value = T>,
) -> impl Strategy<Value = HexMap<T>> {
    let cells = Hex::ORIGIN.range(radius).len();
    let values = prop::collection::vec(prop::option::weighted(0.9, value), cells);
    (any_hex(1000), values).prop_map(move |(centre, values)| {
        let kept = centre.range(radius).zip(&values).filter(|(_, value)| value.is_some());
        let grid = Grid::from_hexes(kept.map(|(hex, _)| hex)).unwrap();
        let mut values = values.into_iter().flatten();
        HexMap::from_fn(grid, |_| values.next().unwrap())
    })
}
