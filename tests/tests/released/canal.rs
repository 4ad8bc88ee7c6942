//! Opening a map checks it against every rule, so these also pin where its noise lies.

use canal_wfc::{Config, Layout, Map, TileSet};
use serde_json::Value;

use crate::{Stored, assert_keeps};

const V1: Stored = Stored("v1/canal");
const V2: Stored = Stored("v2/canal");

#[test]
fn every_format_opens_whole_and_the_request_is_still_solved() {
    for stored in [V1, V2] {
        let tiles = stored.opened(TileSet::FORMAT, TileSet::from_json_with_warnings);
        let config = stored.opened(Config::FORMAT, Config::from_json_with_warnings);
        let map = stored.opened(Map::FORMAT, Map::from_json_with_warnings);
        assert_eq!(map.tileset(), &tiles);
        assert_eq!(canal_wfc::generate(&tiles, &config).unwrap().cell_count(), map.cell_count());
        let placements: Value = map.to_placements_json(&Layout::pointy(24.0)).parse().unwrap();
        assert_keeps(placements, &stored.parsed("exports/placements"));
    }
}

#[test]
fn the_sets_that_were_shipped_open_whole() {
    for (stored, name) in [(V1, "sets/v0"), (V1, "sets/waterways"), (V2, "sets/countryside")] {
        stored.opened(name, TileSet::from_json_with_warnings);
    }
}

#[test]
fn regions_open_whole() {
    for name in ["canal_region", "countryside_region"] {
        V2.opened(name, Map::from_json_with_warnings);
    }
}
