//! Reading and writing tile sets, configs and maps.

use canal_wfc::hexgeo::Rng;
use canal_wfc::{
    Area, Biome, Config, Count, Direction, Hex, Map, Pin, Port, Rotation, Shape, Solver, TileSet,
    TileSetBuilder, TileSpec,
};
use serde_json::{Value, json};

use crate::{oracle, rectangle, solved};

fn full_config() -> Config {
    Config::new(Shape::parallelogram(7, 5))
        .with_seed(u64::MAX)
        .with_entry_port(Port::new(Hex::new(0, 2), Direction::West))
        .with_holes([Hex::new(3, 0), Hex::new(3, 2)])
        .with_pin(Pin::any_rotation(Hex::new(5, 2), "canal"))
        .with_pin(Pin::new(Hex::new(0, 4), "field", Rotation::HALF))
        .with_biome(
            Biome::new(Area::around(Hex::ORIGIN, 2))
                .with_name("farm")
                .with_multiplier("field", 2.5),
        )
        .with_biome(
            Biome::new(Area::between(Hex::ORIGIN, Hex::new(2, 2))).with_multiplier("wood", 0.0),
        )
        .with_biome(Biome::new(Area::Cells(vec![Hex::ORIGIN])))
        .with_count(Count::of_any(["wood", "trees"]).with_min(1).with_max(9))
}

#[test]
fn what_is_written_reads_back_the_same_without_warnings() {
    let map = solved(&TileSet::waterways(), &full_config());
    let (read, warnings) = Map::from_json_with_warnings(map.to_json()).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    assert_eq!((&read, read.to_json()), (&map, map.to_json()));
    assert_eq!(serde_json::from_str::<Map>(&map.to_json()).unwrap(), map);
    assert_eq!(Config::from_json(full_config().to_json()).unwrap(), full_config());
    assert_eq!(Config::from_json("{}").unwrap(), Config::default());
}

#[test]
fn unreal_field_names_and_loose_spellings_mean_the_same() {
    let loose = r#"{"Tiles": [{"TileId": "end", "Weight": "0.25", "bAllowAsBoundaryPort": true, // a comment
        "Sockets": ["ECanalSocketType::Water", "BANK", "TowpathL", "ECanalSocketType::TowpathR", "Lock", "road"]},]}"#;
    let tile = TileSpec::new("end", ["water", "bank", "towpath_l", "towpath_r", "lock", "road"]);
    let built = TileSetBuilder::new("")
        .with_tile(tile.with_weight(0.25).with_allow_as_boundary_port(true))
        .build();
    let (read, warnings) = TileSet::from_json_with_warnings(loose).unwrap();
    assert_eq!((read, warnings.is_empty()), (built.unwrap(), true));
}

#[test]
fn weights_round_to_thousandths_and_a_positive_one_stays_positive() {
    for (given, kept) in [(0.12345, 0.123), (1e-9, 0.001), (1e6, 1e6)] {
        let tiles = TileSetBuilder::new("")
            .with_tile(TileSpec::new("a", ["bank"; 6]).with_weight(given))
            .build();
        assert_eq!(tiles.unwrap().tiles()[0].weight(), kept);
    }
    assert!(
        TileSetBuilder::new("")
            .with_tile(TileSpec::new("a", ["bank"; 6]).with_weight(f64::NAN))
            .build()
            .is_err()
    );
}

#[test]
fn every_fault_of_a_tile_set_is_reported_at_once() {
    let bank = json!(["bank", "bank", "bank", "bank", "bank", "bank"]);
    let faulty = json!({"extra_sockets": ["Water"], "mates": [["water", "bank"]], "tiles": [
        {"id": "twin", "sockets": bank}, {"id": "twin", "sockets": bank},
        {"id": "five", "sockets": ["bank", "bank", "bank", "bank", "bank"]},
        {"id": "negative", "sockets": bank, "weight": -1}, {"id": "huge", "sockets": bank, "weight": 1e300},
        {"id": "wordy", "sockets": bank, "weight": "heavy", "rotations": [], "wieght": 1},
        {"id": "typo", "sockets": ["watre", "lava", "bank", "bank", "bank", "bank"]}, {"id": "", "sockets": bank},
    ]});
    let weightless = json!({"tiles": [{"id": "a", "sockets": bank, "weight": 0}]});
    let report = |set: Value| serde_json::from_value::<TileSet>(set).unwrap_err().to_string();
    insta::assert_snapshot!([faulty, json!({"tiles": []}), weightless].map(report).join("\n\n"));
}

#[test]
fn the_limits_on_variants_and_sockets_are_exact() {
    let with_tiles = |count: usize| {
        let tile =
            |n: usize| TileSpec::new(n.to_string(), ["bank"; 6]).with_rotations([Rotation::ZERO]);
        (0..count).map(tile).fold(TileSetBuilder::new(""), TileSetBuilder::with_tile)
    };
    solved(&with_tiles(4096).build().unwrap(), &rectangle(3, 3).without_rules());
    assert!(with_tiles(4097).build().unwrap_err().to_string().contains("limit of 4096"));
    let with_sockets = |count: usize| {
        (6..count).map(|n| format!("s{n}")).fold(with_tiles(0), TileSetBuilder::with_socket)
    };
    let last = with_sockets(1024).with_tile(TileSpec::new("a", ["s1023"; 6])).build().unwrap();
    solved(&last, &rectangle(3, 3).without_rules());
    assert!(with_sockets(1025).build().unwrap_err().to_string().contains("limit of 1024"));
}

#[test]
fn every_fault_of_a_config_is_reported_at_once() {
    let faulty = r#"{"width": 8, "height": 8, "strategy": "groan", "holes": [{"q": 5, "r": 5}, {"q": 50, "r": 0}],
"entry_port": {"q": 3, "r": 3, "direction": "west"},
"exit_port": {"q": 0, "r": 0, "direction": "east"},
"pins": [{"q": 1, "r": 1, "tile": "solid_bank", "rotation": 9},
 {"q": 2, "r": 2, "tile": "solid_bank"}, {"q": 2, "r": 2, "tile": "water_cross"},
 {"q": 3, "r": 2, "tile": "water_straight_ew"},
 {"q": 5, "r": 5, "tile": "solid_bnak"}],
"biomes": [{"radius": 1, "cells": [], "multipliers": {}}, {"cells": [], "multipliers": {"lock_gate": -2}}],
"counts": [{"tile": "lock_gate", "min": 3, "max": 2}]}"#;
    let report = |text: &str| {
        Config::from_json_for(&TileSet::v0(), text, |config| config).unwrap_err().to_string()
    };
    let others = [
        r#"{"width": 0, "height": 4097}"#,
        r#"{"width": 1, "height": 1, "holes": [{"q": 0, "r": 0}]}"#,
    ];
    insta::assert_snapshot!([faulty, others[0], others[1]].map(report).join("\n\n"));
}

#[test]
fn a_config_built_in_code_passes_the_same_checks() {
    let far = Hex::new(i32::MIN, i32::MAX);
    let faulty = [
        rectangle(0, 5),
        rectangle(u32::MAX, u32::MAX),
        Config::new(Shape::hexagon(u32::MAX)),
        rectangle(4, 4).with_max_attempts(0),
        rectangle(4, 4).with_holes([far]),
        rectangle(4, 4).with_entry_port(Port::new(far, Direction::West)),
        rectangle(4, 4).with_pin(Pin::any_rotation(far, "meadow")),
        rectangle(4, 4).with_biome(Biome::new(Area::between(far, Hex::ORIGIN))),
        rectangle(4, 4)
            .with_biome(Biome::new(Area::around(Hex::ORIGIN, 1)).with_multiplier("wood", f64::NAN)),
        rectangle(4, 4).with_count(Count::of_any::<&str>([])),
    ];
    for config in faulty {
        assert!(Solver::new(&TileSet::waterways(), &config).is_err(), "{config:?}");
    }
}

#[test]
fn a_damaged_map_is_refused_with_the_place() {
    let map = json!({"format": "canal_map", "version": 1, "tileset": TileSet::v0(), "config": rectangle(3, 2).resolved(&TileSet::v0()),
        "variants": [{"tile": "water_straight_ew", "rotation": 0}, {"tile": "solid_bank", "rotation": 0},
            {"tile": "water_dead_end", "rotation": 0}, {"tile": "water_dead_end", "rotation": 3}],
        "rows": [{"r": 0, "q": 0, "cells": [0, 0, 0]}, {"r": 1, "q": 0, "cells": [1, 1, 1]}],
        "entry": {"q": 0, "r": 0, "direction": "west"}, "exit": {"q": 2, "r": 0, "direction": "east"},
        "path": [{"q": 0, "r": 0}, {"q": 1, "r": 0}, {"q": 2, "r": 0}]});
    assert_eq!(serde_json::from_value::<Map>(map.clone()).unwrap().wet_share(), 0.5);
    let damage = [
        ("/rows/0/cells/1", json!(1)),
        ("/rows/1/cells", json!([2, 3, 1])),
        ("/rows/1/cells", json!([0, 0, 0])),
        ("/rows/1/cells", json!([1, null, 9])),
        ("/rows/1/cells", json!([1])),
        ("/rows/1/r", json!(0)),
        ("/variants/1/tile", json!("solid")),
        ("/entry", json!(null)),
        ("/exit/direction", json!("north_east")),
        ("/path/1/r", json!(1)),
        ("/path", json!(null)),
        ("/config/pins", json!([{"q": 1, "r": 0, "tile": "water_straight_ew", "rotation": 3}])),
        ("/config/counts", json!([{"tile": "solid_bank", "max": 2}])),
        ("/version", json!(4)),
    ];
    let report = |(place, value): (&str, Value)| {
        let mut damaged = map.clone();
        *damaged.pointer_mut(place).unwrap() = value.clone();
        format!("{place} = {value}\n{}\n", serde_json::from_value::<Map>(damaged).unwrap_err())
    };
    insta::assert_snapshot!(damage.map(report).join("\n"));
}

#[test]
fn the_checker_agrees_with_the_oracle_on_altered_maps() {
    let (mut rng, mut verdicts) = (Rng::new(1), [0, 0]);
    for seed in 0..400 {
        let config = rectangle(4, 3)
            .with_seed(seed)
            .with_require_single_water_component(seed % 2 == 0)
            .with_disallow_unassigned_boundary_water(seed % 4 < 2);
        let mut file = serde_json::to_value(solved(&TileSet::v0(), &config)).unwrap();
        let variants = file["variants"].as_array().unwrap().len();
        file["rows"][rng.index(3)]["cells"][rng.index(4)] = rng.index(variants).into();
        let is_valid = Map::from_json(file.to_string()).is_ok();
        assert_eq!(is_valid, oracle::broken(&file).is_none(), "{file}");
        verdicts[usize::from(is_valid)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 30), "{verdicts:?}");
}

#[test]
fn one_fault_of_an_entry_does_not_hide_another() {
    use canal_wfc::Code::{Missing, UnknownName, WrongType};
    let said = |report: canal_wfc::Report| -> Vec<_> {
        report.errors().map(|problem| (problem.code(), problem.path().to_owned())).collect()
    };
    let tiles = r#"{"tiles": [{"sockets": ["water", "bank", "bank", "watre", "bank", "bank"]}]}"#;
    assert_eq!(
        said(TileSet::from_json(tiles).unwrap_err()),
        [(Missing, "$.tiles[0]".into()), (UnknownName, "$.tiles[0].sockets[3]".into())]
    );
    let config = r#"{"width": [], "pins": [7, {"q": [], "r": 0, "tile": "no"}],
        "counts": [{"tiles": [1, "no"]}]}"#;
    assert_eq!(
        said(Config::from_json_for(&TileSet::v0(), config, |config| config).unwrap_err()),
        [
            (WrongType, "$.width"),
            (WrongType, "$.pins[0]"),
            (WrongType, "$.pins[1].q"),
            (UnknownName, "$.pins[1].tile"),
            (WrongType, "$.counts[0].tiles[0]"),
            (UnknownName, "$.counts[0].tiles[1]"),
        ]
        .map(|(code, path)| (code, path.to_owned()))
    );
}
