//! A number at either end of its range must be fit for use, and not only for reading.

use std::panic::{self, RefUnwindSafe};

use canal_wfc::{Area, Config, GenerateError, Hex, Map, TileSet, generate};
use knights_tactics::{AiKind, Battle, Rules, Scenario};
use serde_json::{Value, json};

use crate::mutated::pointers;
use crate::{in_checkout, parse};

/// The usual ends of a range, from the greatest down.
fn bounds() -> Vec<Value> {
    let powers = (0..10).map(|power| 10_i64.pow(power));
    let widths = [4, 5, 6, 7, 8, 10, 12, 15, 16, 31, 32].map(|bits| 1_i64 << bits);
    let sizes = powers.chain(widths).flat_map(|size| [size, size - 1]).chain(2..8);
    let mut all = Vec::from_iter(sizes.flat_map(|size| [size, -size]));
    all.sort_unstable();
    all.into_iter().rev().map(Value::from).collect()
}

/// Uses the sample with each number at the greatest and the least that loads, and then with as many at
/// each end as load together. The keys in `spared` only make the job longer.
fn try_extremes<T: RefUnwindSafe>(
    sample: &Value,
    spared: &[&str],
    load: impl Fn(String) -> Option<T>,
    work: fn(&T),
) {
    assert!(load(sample.to_string()).is_some(), "{sample}");
    let mut numbers = pointers(sample, "");
    numbers.retain(|at| {
        sample.pointer(at).unwrap().is_number() && !spared.iter().any(|key| at.ends_with(key))
    });
    let (mut bounds, mut failed) = (bounds(), Vec::new());
    for _ in 0..2 {
        let pushed = |file: &Value, at: &str| {
            let mut file = file.clone();
            let loaded = bounds.iter().find_map(|bound| {
                *file.pointer_mut(at).unwrap() = bound.clone();
                load(file.to_string())
            });
            loaded.map(|loaded| (file, loaded))
        };
        let together = numbers
            .iter()
            .fold(sample.clone(), |file, at| pushed(&file, at).map_or(file, |it| it.0));
        let alone = numbers.iter().filter_map(|at| {
            pushed(sample, at)
                .map(|(file, it)| (format!("{at}: {}", file.pointer(at).unwrap()), it))
        });
        let all = alone.chain([(together.to_string(), load(together.to_string()).unwrap())]);
        failed
            .extend(all.filter(|(_, it)| panic::catch_unwind(|| work(it)).is_err()).map(|it| it.0));
        bounds.reverse();
    }
    assert!(failed.is_empty(), "{failed:#?}");
}

fn solve((tiles, config): &(TileSet, Config)) {
    let made = generate(tiles, &config.clone().with_max_attempts(1));
    let patched = made.iter().map(|map| map.regenerate(&Area::around(Hex::new(2, 2), 1), 2));
    for map in [made.clone()].into_iter().chain(patched) {
        match map {
            Ok(map) => drop(Map::from_json(map.to_json()).unwrap()),
            Err(error) => assert!(!matches!(error, GenerateError::Bug { .. }), "{error}"),
        }
    }
}

#[test]
fn configs_are_solved_or_refused() {
    let configs = json!([
        {"tiles": "countryside", "levels": 2, "min_path_length": 10, "max_path_length": 40,
         "entry_port": {"q": 0, "r": 0, "direction": "west", "level": 1},
         "waypoints": [{"q": 3, "r": 3}], "holes": [{"q": 5, "r": 5}],
         "pins": [{"q": 1, "r": 1, "tile": "trees", "rotation": 0}],
         "biomes": [{"around": {"q": 6, "r": 1}, "radius": 1, "multipliers": {"#wet": 2}},
                    {"from": {"q": 0, "r": 5}, "to": {"q": 2, "r": 6}, "multipliers": {"#dry": 2}},
                    {"noise": {"size": 4, "share": 0.3}, "multipliers": {"wood": 2, "canal": 2}}],
         "spacing": [{"tiles": ["#locks"], "min": 2}],
         "counts": [{"tile": "lock", "min": 1, "max": 4}, {"tile": "wood", "min": 1}]},
        {"tiles": "island", "fields": {"danger": {"size": 4}, "rain": {"rows": [[0.2, 0.5]]}},
         "biomes": [{"where": {"danger": [0.5, 0.9]}, "multipliers": {"#sea": 2}}],
         "counts": [{"tile": "#town", "min": 1}]},
        {"tiles": "dungeon", "max_path_length": 30,
         "path_counts": [{"tile": "#corridor", "min": 2}, {"tile": "door", "max": 3}]},
        {"tiles": "waterways", "min_path_length": 10, "symmetry": "half_turn"},
    ]);
    for config in configs.as_array().unwrap() {
        let mut config = config.clone();
        (config["width"], config["height"]) = (10.into(), 8.into());
        let tiles = TileSet::shipped(config["tiles"].as_str().unwrap()).unwrap();
        let load = |text| {
            let (config, _) = Config::from_json_for(&tiles, text, |same| same).ok()?;
            Some(panic::AssertUnwindSafe((tiles.clone(), config)))
        };
        try_extremes(&config, &["/width", "/height"], load, |it| solve(it));
    }
}

fn fight(scenario: &Scenario) {
    let mut battle = Battle::new(scenario, 1);
    let mut players = [AiKind::Greedy, AiKind::SearchWith(500)].map(|kind| kind.create(1));
    for turn in 0..6 {
        if battle.outcome().is_none() {
            battle.play_turn(&mut players[turn % 2]).unwrap();
        }
    }
    assert_eq!(battle.audit(), []);
    Battle::from_json(battle.to_json()).unwrap();
}

fn file(path: &str) -> Value {
    parse(&std::fs::read_to_string(in_checkout(path)).unwrap())
}

#[test]
fn scenarios_are_played() {
    let sample = file("tests/released/v3/knights/knights_scenario.json");
    let load = |text| Scenario::from_json(text).ok().map(panic::AssertUnwindSafe);
    try_extremes(&sample, &["/version"], load, |it| fight(it));
}

#[test]
fn rules_are_played() {
    let scenario = Scenario::standard();
    let load = |text| {
        let rules = Rules::from_json(text).ok()?;
        scenario.clone().with_rules(&rules).ok().map(panic::AssertUnwindSafe)
    };
    try_extremes(&file("data/knights/rules.json"), &["/version"], load, |it| fight(it));
}
