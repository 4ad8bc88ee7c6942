//! Each key from a builder, from a file and under `baseline`, and what `lint` makes of them.

use std::ops::ControlFlow;

use canal_wfc::{
    Area, Biome, Config, Count, Direction, GenerateError, Hex, LintKind, Network, Noise, Pin, Port,
    Rule, Shape, Solver, Spacing, Strategy, TileSet, TileSetBuilder, TileSpec, Wrap,
};
use serde_json::{Value, json};

use crate::mixed::request;
use crate::notation::set;
use crate::solver;

const PLAIN: &str = "land=BBBBBB:6 straight=WBBWBB bend=WBWBBB fork=WBWBWB#junction end=WBBBBB";

fn load(tiles: &Value) -> TileSet {
    TileSet::from_json(tiles.to_string()).unwrap()
}

#[test]
fn builders_say_what_files_say() {
    let town = Biome::new(Area::around(Hex::new(12, 8), 4)).with_never(["#wet"]);
    let wilds = Biome::new(Area::Noise(Noise::new(8, 0.3)))
        .with_never(["#church"])
        .with_multiplier("lake", 3.0);
    let built = Config::new(Shape::rectangle(32, 20))
        .with_strategy(Strategy::Grown)
        .with_wrap(Wrap::EastWest)
        .with_rim(["bank", "road"])
        .with_entry_port(Port::new(Hex::new(3, 0), Direction::NorthWest))
        .with_entry_level(3)
        .with_biome(town)
        .with_biome(wilds)
        .with_spacing([Spacing::new(["#works"], 3).with_from(["#junction"])])
        .with_networks([Network::new(["road"])])
        .with_waypoints([Hex::new(4, 12)])
        .with_min_path_length(60);
    assert_eq!(Config::from_json(request("everything").1.to_string()).unwrap(), built);
    assert_eq!(Config::from_json(built.to_json()).unwrap(), built);

    let sockets = ["water", "water", "bank", "water", "water", "bank"];
    let aqueduct = TileSpec::new("aqueduct", sockets)
        .with_tags(["works"])
        .with_rise([1, 0, 0, 1, 0, 0])
        .with_channel([Direction::East, Direction::West]);
    let built = TileSetBuilder::new("")
        .with_mates("water", "bank")
        .with_levelled_sockets(["water", "bank"])
        .with_defaults(Config::default().with_levels(3))
        .with_tile(aqueduct);
    let typed = json!({"mates": [["water", "bank"]], "levelled_sockets": ["water", "bank"], "defaults": {"levels": 3},
        "tiles": [{"id": "aqueduct", "sockets": sockets, "tags": ["works"], "rise": [1, 0, 0, 1, 0, 0], "channels": [[0, 3]]}]});
    assert_eq!(built.build().unwrap(), load(&typed));
}

#[test]
fn baseline_refuses_by_name_what_it_cannot_honour() {
    let cell = json!({"q": 0, "r": 0});
    let configs = [
        ("wrap", json!({"wrap": "east_west"})),
        ("rim", json!({"rim": ["bank"]})),
        ("spacing", json!({"spacing": [{"tiles": ["end"], "min": 2}]})),
        ("networks", json!({"networks": [{"sockets": ["road"]}]})),
        ("waypoints", json!({"waypoints": [cell]})),
        ("min_path_length", json!({"min_path_length": 9})),
        ("level", json!({"exit_port": {"q": 0, "r": 0, "direction": "west", "level": 0}})),
        ("only", json!({"biomes": [{"cells": [cell], "only": ["land"]}]})),
        ("never", json!({"biomes": [{"cells": [cell], "never": ["land"]}]})),
        (
            "noise",
            json!({"biomes": [{"noise": {"size": 3, "share": 0.5}, "multipliers": {"land": 2}}]}),
        ),
    ];
    let sets = [("channels", "x=WWBWWB/03"), ("mates", "lake=LLLLLL")];
    let sets = sets.map(|(key, more)| (key, set(&format!("{PLAIN} {more}")), json!({})));
    for (key, tiles, config) in
        configs.map(|(key, config)| (key, set(PLAIN), config)).into_iter().chain(sets)
    {
        solver(&tiles, &config).solve(1).unwrap();
        let textbook =
            Config::from_json(config.to_string()).unwrap().with_strategy(Strategy::Baseline);
        let report = Solver::new(&load(&tiles), &textbook).unwrap_err();
        let is_named = |message: &str| message.contains("cannot honour") && message.contains(key);
        assert!(report.errors().any(|problem| is_named(problem.message())), "{key}: {report}");
    }
}

#[test]
fn a_tag_gives_the_map_that_its_one_tile_does() {
    let made = |name: &str| {
        let config = Config::default()
            .with_pin(Pin::any_rotation(Hex::new(5, 5), name))
            .with_count(Count::new(name).with_max(6))
            .with_biome(Biome::new(Area::around(Hex::new(9, 9), 4)).with_multiplier(name, 9.0));
        let map = json!(canal_wfc::generate(&load(&set(PLAIN)), &config).unwrap());
        [map["variants"].clone(), map["rows"].clone()]
    };
    assert_eq!(made("#junction"), made("fork"));
}

#[test]
fn a_config_overrides_the_set_s_defaults_key_by_key() {
    let mut tiles = set(PLAIN);
    tiles["defaults"] =
        json!({"width": 9, "height": 7, "levels": 3, "spacing": [{"tiles": ["end"], "min": 4}]});
    let config = solver(&tiles, &json!({"width": 12, "spacing": []})).config().clone();
    assert_eq!(
        (config.shape(), config.levels(), config.spacing()),
        (Shape::rectangle(12, 7), Some(3), &[][..])
    );
}

#[test]
fn an_area_can_be_redone_with_more_pins_and_bars() {
    let town = Biome::new(Area::around(Hex::new(10, 10), 30)).with_never(["end"]);
    let extra =
        Config::default().with_biome(town).with_pin(Pin::any_rotation(Hex::new(10, 10), "land"));
    let area = Area::around(Hex::new(10, 10), 5);
    for strategy in ["connected", "grown"] {
        let map = solver(&set(PLAIN), &json!({"strategy": strategy})).solve(1).unwrap();
        let redo = |extra: &Config| {
            map.regenerate_with_config(&area, 2, extra, |_| ControlFlow::Continue(()))
        };
        let redone = redo(&extra).unwrap();
        assert_eq!(
            (redone.config(), redone.get(Hex::new(10, 10)).unwrap().tile().id()),
            (map.config(), "land")
        );
        for (cell, variant) in redone.cells() {
            let is_inside = cell.distance(Hex::new(10, 10)) <= 5;
            assert!(if is_inside {
                variant.tile().id() != "end"
            } else {
                map.get(cell) == Some(variant)
            });
        }
        let refusal = |extra: Config| redo(&extra).unwrap_err().to_string();
        assert!(
            refusal(Config::default().with_pin(Pin::any_rotation(Hex::ORIGIN, "land")))
                .contains("is outside")
        );
        assert!(
            refusal(Config::default().with_min_path_length(9)).contains("min_path_length differs")
        );
    }
}

#[test]
fn a_batch_counts_failures_under_the_new_rules() {
    let batch = solver(&set(PLAIN), &json!({"min_path_length": 641})).batch(1..=3);
    let failure = batch.failures().next().unwrap();
    assert!(
        matches!(&failure.error, GenerateError::Impossible(cause) if cause.rule() == Rule::MinPathLength)
    );
    assert_eq!(
        (failure.count, &json!(batch)["failures"][0]["rule"]),
        (3, &json!("min_path_length"))
    );
}

#[test]
fn lint_knows_rises_channels_shores_and_defaults() {
    let lints = |more: &str, defaults: Value| {
        let mut tiles = set(&format!("{PLAIN} {more}"));
        tiles["defaults"] = defaults;
        let found = load(&tiles).lint().into_iter().filter(|lint| lint.kind != LintKind::NoMirror);
        Vec::from_iter(found.map(|lint| format!("{} {}", lint.kind.name(), lint.tiles.join(" "))))
    };
    let sound =
        "lock=WBBWBB^100000 aqueduct=WWBWWB/03^100100 crossing=WWBWWB/03 lake=LLLLLL mouth=WBBLBB";
    assert_eq!(lints(sound, json!({})), [""; 0]);
    assert_eq!(lints("cliff=WBBWBB^400000", json!({})), ["never_appears cliff"]);
    assert_eq!(lints("cliff=WBBWBB^400000", json!({"levels": 5})), [""; 0]);
    assert_eq!(lints("askew=WBBWBB^010000", json!({})), ["idle_rise askew"]);
    assert_eq!(lints("aqueduct=WWBWWB/03^100100", json!({})), ["never_appears aqueduct"]);
    let apart = json!({"spacing": [{"tiles": ["#church"], "min": 2}]});
    assert_eq!(
        lints("nave=pBBBBB#church choir=qBBBBB#church", apart),
        ["never_appears nave choir"]
    );
    assert_eq!(lints("", json!({"min_path_length": 9999})), ["no_map "]);
}
