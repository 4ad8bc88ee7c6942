//! Opening a map checks it against every rule, so these also pin where its noise lies.

use canal_wfc::{Config, Layout, Map, OddR, TileSet, World};
use serde_json::Value;

use crate::{Stored, assert_keeps};

const V1: Stored = Stored("v1/canal");
const V2: Stored = Stored("v2/canal");
const V3: Stored = Stored("v3/canal");

#[test]
fn every_format_opens_whole_and_the_request_is_still_solved() {
    for stored in [V1, V2, V3] {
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
fn a_map_with_a_dry_route_and_a_region_with_fields_open_whole() {
    for name in ["dungeon_map", "canal_region"] {
        V3.opened(name, Map::from_json_with_warnings);
    }
}

#[test]
fn regions_open_whole() {
    for name in ["canal_region", "countryside_region"] {
        V2.opened(name, Map::from_json_with_warnings);
    }
}

#[test]
fn an_older_generator_s_region_names_no_world_but_can_be_kept_in_a_new_one() {
    for name in ["canal_region", "countryside_region"] {
        let region = V2.opened(name, Map::from_json_with_warnings);
        let (tiles, from) = (region.tileset(), region.origin().unwrap());
        let refusal = World::new(tiles, region.config()).unwrap_err();
        assert!(refusal.to_string().contains("--keep"), "{refusal}");
        let mut config = serde_json::json!(region.config());
        config.as_object_mut().unwrap().remove("generator");
        let config = Config::from_json(config.to_string()).unwrap();
        let world = World::keeping(tiles, &config, std::slice::from_ref(&region)).unwrap();
        assert!(region.cells().all(|(cell, variant)| world.get(cell) == Some(variant)), "{name}");
        // Loading a window checks that all its water is joined to the world.
        let around = world.region(OddR::new(from.col - 30, from.row - 30), 110, 100).unwrap();
        Map::from_json(around.to_json()).unwrap();
    }
}
