//! The library's tests. Those marked `ignore` are the full-size runs:
//! `cargo test -p canal-wfc --release -- --ignored`.

mod authoring;
mod baseline;
mod exports;
mod files;
mod grounds;
mod honesty;
mod oracle;
mod pictures;
mod random_sets;
mod sets;
mod solving;
mod wishes;

use canal_wfc::{Config, Map, Shape, TileSet};

fn rectangle(width: u32, height: u32) -> Config {
    Config::new(Shape::rectangle(width, height))
}

/// Generates a map, and holds it to the oracle.
#[track_caller]
fn solved(tiles: &TileSet, config: &Config) -> Map {
    let map = canal_wfc::generate(tiles, config);
    let map =
        map.unwrap_or_else(|error| panic!("{error}\n{}{}", config.to_json(), tiles.describe()));
    oracle::assert_valid(&map);
    map
}

fn count(map: &Map, id: &str) -> usize {
    map.cells().filter(|(_, variant)| variant.tile().id() == id).count()
}
