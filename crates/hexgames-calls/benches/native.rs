//! Prints the seconds that Rust takes for a job that the bindings are timed at: a map of the tile
//! set that is named, or with no name random play.

use std::hint::black_box;
use std::time::Instant;

use canal_wfc::{Config, Shape, TileSet};
use hexgeo::Rng;
use knights_tactics::{Scenario, State};

/// For one of the first 500 commands of the default battle, each picked evenly from a list of the legal ones.
fn random_play() -> f64 {
    let scenario = Scenario::standard();
    let (started, mut commands) = (Instant::now(), 0);
    for seed in 0..100 {
        let (mut state, mut rng) = (State::new(&scenario, seed), Rng::new(seed));
        for _ in 0..500 {
            let Some(&command) = rng.choose(&state.legal_commands()) else { break };
            state.apply(command).expect("it was listed");
            commands += 1;
        }
    }
    started.elapsed().as_secs_f64() / f64::from(commands)
}

/// For one map of 128×128 with its cells read: the mean over the seeds 1 to 5 of the best of five.
fn generate(tiles: &TileSet) -> f64 {
    let once = |seed| {
        let (started, config) = (Instant::now(), Config::new(Shape::rectangle(128, 128)));
        let map =
            canal_wfc::generate(tiles, &config.with_seed(seed)).expect("these seeds have maps");
        black_box(map.cells().map(|(_, it)| u32::from(it.rotation().steps())).sum::<u32>());
        drop(map);
        started.elapsed().as_secs_f64()
    };
    (1..=5).map(|seed| (0..5).map(|_| once(seed)).fold(f64::MAX, f64::min)).sum::<f64>() / 5.0
}

fn main() {
    let tiles = std::env::args().nth(1).and_then(|name| TileSet::shipped(&name));
    // The first run of play warms the caches, as the Python process's earlier rounds do.
    println!("{}", tiles.as_ref().map_or_else(|| random_play().min(random_play()), generate));
}
