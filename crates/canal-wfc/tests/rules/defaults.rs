//! What a config means beside a set's defaults, and what it says of itself.

use canal_wfc::{Area, Biome, Config, Hex, Map, Shape, Solver, TileSet, generate};
use serde_json::{Value, json};

use crate::notation::set;
use crate::solver;

fn resolved(config: &Value) -> Config {
    let (tiles, config) = (TileSet::countryside(), Config::from_json(config.to_string()).unwrap());
    let resolved = config.resolved(&tiles);
    assert_eq!(Config::from_json(config.to_json()).unwrap().resolved(&tiles), resolved);
    assert_eq!(Config::from_json(resolved.to_json()).unwrap().resolved(&tiles), resolved);
    resolved
}

fn biomes(config: &Value) -> Vec<String> {
    resolved(config).biomes().iter().map(|biome| biome.name().to_owned()).collect()
}

fn copse(name: &str) -> Value {
    json!({"name": name, "around": {"q": 5, "r": 5}, "radius": 3, "multipliers": {"wood": 2}})
}

#[test]
fn lists_add_to_the_set_s_and_a_name_replaces_its_entry() {
    let usual = biomes(&json!({}));
    assert_eq!(
        biomes(&json!({"biomes": [copse("mine")]})),
        [&usual[..], &["mine".into()]].concat()
    );
    let replaced = json!({"biomes": [copse("woods")]});
    assert_eq!(biomes(&replaced), usual);
    assert_eq!(resolved(&replaced).biomes()[1].area(), &Area::around(Hex::new(5, 5), 3));

    let gaps = |config: Value| Vec::from_iter(resolved(&config).spacing().iter().map(|s| s.min()));
    let usual = gaps(json!({}));
    let mut rule = json!({"tiles": ["#junctions"], "min": 11});
    assert_eq!(gaps(json!({"spacing": [rule]})), [&usual[..], &[11]].concat());
    rule["name"] = "junctions".into();
    assert_eq!(gaps(json!({"spacing": [rule]})), [&[11], &usual[1..]].concat());

    let networks = |socket: &str| resolved(&json!({"networks": [{"sockets": [socket]}]}));
    assert_eq!(["Road", "garden"].map(|socket| networks(socket).networks().len()), [1, 2]);
}

#[test]
fn counts_add_to_the_set_s() {
    let mut tiles = set("land=BBBBBB:9 a=BBBBBB:0 b=BBBBBB:0");
    tiles["defaults"] = json!({"counts": [{"name": "mine", "tile": "a", "min": 3, "max": 3}]});
    let placed = |name: &str| {
        let config = json!({"counts": [{"name": name, "tile": "b", "min": 2, "max": 2}]});
        let map = solver(&tiles, &config).solve(1).unwrap();
        [1, 2].map(|tile| map.tile_counts()[tile].1)
    };
    assert_eq!([placed(""), placed("mine")], [[3, 2], [0, 2]]);
}

#[test]
fn doubling_the_wood_in_one_spot_keeps_the_other_woods() {
    let woods = |config: Config| {
        let map = generate(&TileSet::countryside(), &config).unwrap();
        map.cells().filter(|(_, variant)| variant.tile().id() == "wood").count()
    };
    let plain = Config::new(Shape::rectangle(48, 32));
    let spot = Biome::new(Area::around(Hex::new(5, 5), 3)).with_multiplier("wood", 2.0);
    assert!(woods(plain.clone().with_biome(spot)) * 10 > woods(plain) * 7);
}

#[test]
fn the_set_s_lists_can_be_dropped() {
    let cleared = resolved(&json!({"biomes": []}));
    assert!(cleared.biomes().is_empty() && !cleared.spacing().is_empty());
    let bare = resolved(&json!({"use_defaults": false, "biomes": [copse("mine")]}));
    assert_eq!([bare.biomes().len(), bare.spacing().len(), bare.networks().len()], [1, 0, 0]);
    assert_eq!(biomes(&json!({"replace": ["biomes"], "biomes": [copse("mine")]})), ["mine"]);
}

#[test]
fn older_configs_and_those_in_maps_keep_their_meaning() {
    for version in [1, 2] {
        let config = json!({"version": version, "biomes": [copse("mine")]});
        assert_eq!(biomes(&config), ["mine"]);
        assert_eq!(resolved(&config).spacing(), resolved(&json!({})).spacing());
    }
    let config = resolved(&json!({"version": 2, "biomes": [copse("mine")]}));
    let mut file = json!(generate(&TileSet::countryside(), &config).unwrap());
    assert_eq!(file["config"]["generator"], 2);
    for key in ["use_defaults", "version", "generator"] {
        file["config"].as_object_mut().unwrap().remove(key);
    }
    let map = Map::from_json(file.to_string()).unwrap();
    assert_eq!((map.config().biomes(), map.config().generator()), (config.biomes(), 1));
    assert_eq!(json!(map)["config"]["generator"], 1);
    let (old, warnings) =
        Config::from_json_for(map.tileset(), map.config().to_json(), |same| same).unwrap();
    assert!(warnings.to_string().contains("another map"), "{warnings}");
    assert_eq!(generate(map.tileset(), &old).unwrap().config().generator(), 2);
}

#[test]
fn a_fault_in_an_added_entry_is_shown_at_its_own_place() {
    let config =
        json!({"biomes": [copse("woods"), {"cells": [{"q": 1, "r": 1}], "only": ["nope"]}]});
    let report = Config::from_json_for(&TileSet::countryside(), config.to_string(), |same| same);
    assert!(report.unwrap_err().to_string().contains("$.biomes[1].only[0]"));
}

#[test]
fn a_config_may_name_its_tiles_and_a_map_holds_them_instead() {
    let config =
        Config::from_json(r#"{"tiles": "sets/mine.json", "width": 6, "height": 4}"#).unwrap();
    assert_eq!(Config::from_json(config.to_json()).unwrap().tiles(), Some("sets/mine.json"));
    assert_eq!(generate(&TileSet::v0(), &config).unwrap().config().tiles(), None);
}

#[test]
fn a_seed_that_a_double_would_round_is_written_in_quotes() {
    for (seed, written) in
        [((1 << 53) - 1, json!((1_u64 << 53) - 1)), (1 << 63, json!("9223372036854775808"))]
    {
        let map =
            generate(&TileSet::v0(), &Config::new(Shape::hexagon(2)).with_seed(seed)).unwrap();
        assert_eq!(json!(map)["config"]["seed"], written);
        assert_eq!(Map::from_json(map.to_json()).unwrap().config().seed(), seed);
    }
}

#[test]
fn connected_reads_as_grown() {
    assert_eq!(Config::from_json(r#"{"strategy": "connected"}"#).unwrap(), Config::default());
}

#[test]
fn a_set_without_water_needs_no_switch_turned_off() {
    let tiles = TileSet::from_json(set("land=BBBBBB road=RBBRBB").to_string()).unwrap();
    assert_eq!(generate(&tiles, &Config::default()).unwrap().entry(), None);
    let asked = Config::default().with_require_entry_exit_path(true);
    assert!(Solver::new(&tiles, &asked).unwrap().solve(1).is_err());
}

#[test]
fn a_flat_rectangle_is_upright_in_odd_q() {
    let spot = |col: i32, row: i32| Hex::new(col, row - col / 2);
    let barred = Biome::new(Area::between(spot(3, 2), spot(6, 4))).with_only(["solid_bank"]);
    let config = Config::new(Shape::flat_rectangle(11, 7)).with_biome(barred);
    let map = generate(&TileSet::v0(), &config).unwrap();
    assert_eq!((map.cell_count(), &Map::from_json(map.to_json()).unwrap()), (77, &map));
    for (col, row) in (0..11).flat_map(|col| (0..7).map(move |row| (col, row))) {
        let is_barred = (3..=6).contains(&col) && (2..=4).contains(&row);
        assert!(map.get(spot(col, row)).unwrap().tile().id() == "solid_bank" || !is_barred);
    }
}
