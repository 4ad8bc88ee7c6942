//! Prints the seconds that Rust takes for a map of the tile set that is named, to time the bindings
//! beside.

use std::hint::black_box;
use std::time::Instant;

use canal_wfc::{Config, Shape, TileSet};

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
    println!("{}", generate(&tiles.expect("a shipped set is named")));
}
