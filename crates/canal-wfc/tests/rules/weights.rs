//! The solver follows the weights on anyone's tiles, and the rules change little more than they must.

use std::ops::ControlFlow;

use canal_wfc::hexgeo::Rng;
use canal_wfc::{Config, Direction, GenerateError, Hex, Map, OddR, Rule, Shape, Solver, TileSet};
use serde_json::{Value, json};

use crate::foreign::foreign;
use crate::solver;

/// The share of the cells that each tile has, over some seeds.
fn shares(tiles: &TileSet, config: &Config, seeds: u64) -> Vec<f64> {
    let batch = Solver::new(tiles, config).unwrap().batch(1..=seeds);
    assert_eq!(batch.solved(), seeds, "{batch}");
    let all: u64 = batch.tile_counts().iter().map(|found| found.1).sum();
    batch.tile_counts().iter().map(|found| found.1 as f64 / all as f64).collect()
}

fn countryside(config: Value) -> Solver {
    solver(&json!(TileSet::countryside()), &config)
}

#[test]
fn with_the_rules_off_being_wet_changes_no_share() {
    let config = Config::new(Shape::rectangle(48, 32)).without_rules().with_use_defaults(false);
    for (name, tiles, twin) in foreign() {
        let [own, twin] = [tiles, twin].map(|tiles| shares(&tiles, &config, 3));
        assert!(
            own.iter().zip(&twin).all(|(a, b)| (a - b).abs() < 0.05),
            "{name}: {own:?} {twin:?}"
        );
    }
}

#[test]
fn each_foreign_set_is_solved_by_its_weights_with_its_own_defaults() {
    for (name, tiles, _) in foreign() {
        let batch = Solver::new(&tiles, &Config::default()).unwrap().batch(1..=4);
        assert_eq!((batch.solved(), batch.warnings().count()), (4, 0), "{name}: {batch}");
    }
}

#[test]
fn the_rules_keep_a_sea_within_15_points_of_its_size() {
    let (tiles, config) = (foreign().next().unwrap().1, Config::new(Shape::rectangle(96, 64)));
    let [ruled, free] = [config.clone(), config.without_rules()]
        .map(|config| shares(&tiles, &config, 6)[2..].iter().sum::<f64>());
    assert!((ruled - free).abs() < 0.15 && (0.15..0.4).contains(&free), "{ruled} {free}");
}

#[test]
fn no_shipped_set_has_a_grain() {
    for tiles in TileSet::SHIPPED.iter().filter_map(|name| TileSet::shipped(name)) {
        let (solver, mut edges) = (Solver::new(&tiles, &Config::default()).unwrap(), [0.0; 3]);
        for map in (1..=200).map(|seed| solver.solve(seed).unwrap()) {
            for side in map.cells().flat_map(|(_, variant)| variant.wet_sides()) {
                edges[Direction::index(side) % 3] += 1.0;
            }
        }
        let all: f64 = edges.iter().sum();
        let is_even = edges.iter().all(|count| (0.3 * all..=0.37 * all).contains(count));
        assert!(is_even, "{}: {:?}", tiles.name(), edges.map(|count| count / all));
    }
}

#[test]
fn counts_steer_the_drawing() {
    let three_bridges = json!({"width": 64, "height": 40, "counts": [
        {"tile": "#bridges", "min": 3, "max": 3}, {"tile": "#village_bridges", "min": 3}]});
    let two_locks = json!({"width": 40, "height": 24, "min_path_length": 150, "counts": [
        {"tile": "#locks", "min": 2, "max": 2}, {"tile": "#junctions", "max": 0}, {"tile": "#bridges", "max": 3}]});
    for solver in [three_bridges, two_locks].map(countryside) {
        for map in (1..=5).map(|seed| solver.solve(seed).unwrap()) {
            assert!(map.warnings().is_empty() && map.wet_share() < 0.25, "{map}");
        }
    }
}

/// The share of the route's cells that have a part of it beside them which is over 3 steps further on.
fn hairpins(map: &Map) -> f64 {
    let path = map.path().unwrap();
    let touches = |&at: &usize| path.iter().skip(at + 4).any(|other| other.distance(path[at]) == 1);
    (0..path.len()).filter(touches).count() as f64 / path.len() as f64
}

#[test]
fn a_long_route_wanders_and_does_not_coil() {
    let solver = countryside(json!({"min_path_length": 60}));
    let coiled: f64 = (1..=10).map(|seed| hairpins(&solver.solve(seed).unwrap())).sum();
    assert!(coiled / 10.0 < 0.05, "{coiled}");
}

#[test]
fn a_route_that_is_far_too_long_is_given_up_at_once_by_name() {
    let error = countryside(json!({"width": 48, "height": 48, "min_path_length": 2000}))
        .solve(1)
        .unwrap_err();
    assert!(
        matches!(error, GenerateError::OutOfBudget { attempts: 1, rule: Rule::MinPathLength, .. }),
        "{error}"
    );
}

#[test]
fn a_route_that_a_large_map_has_no_room_for_costs_the_work_of_a_few_maps() {
    let reports = |config: Value| {
        let mut count = 0;
        let map = countryside(config).solve_with_progress(1, |_| {
            count += 1;
            ControlFlow::Continue(())
        });
        (count, map.err())
    };
    let (usual, _) = reports(json!({"width": 128, "height": 128}));
    let (count, error) = reports(json!({"width": 128, "height": 128, "min_path_length": 12000}));
    assert!(matches!(error, Some(GenerateError::OutOfBudget { rule: Rule::MinPathLength, .. })));
    assert!(count <= 4 * usual, "{count} {usual}");
}

#[test]
fn noise_that_is_in_the_way_is_not_called_impossible() {
    let solver = countryside(json!({"waypoints": [{"q": 10, "r": 10}],
        "biomes": [{"noise": {"size": 4, "share": 0.3}, "never": ["#wet"]}]}));
    let errors: Vec<_> = (1..=12).filter_map(|seed| solver.solve(seed).err()).collect();
    assert!((1..12).contains(&errors.len()), "{errors:?}");
    assert!(
        errors.iter().all(|error| error.to_string().starts_with("this seed's noise")),
        "{errors:?}"
    );
}

/// A request that a level designer might make of `countryside`, with a few rules at once.
fn plausible(nth: u64) -> Value {
    let rng = &mut Rng::new(nth);
    let (width, height) = (rng.between(28, 56), 2 * rng.between(10, 18));
    let mut config = json!({"width": width, "height": height});
    let mut columns: Vec<i32> = (1..=5).map(|fifth| width * fifth / 6).collect();
    rng.shuffle(&mut columns);
    let mut cell =
        |nth: usize| json!(Hex::from(OddR::new(columns[nth], rng.between(4, height - 5))));
    let [first, second, dry, pinned, hole] = [0, 1, 2, 3, 4].map(&mut cell);
    let port = |col: i32, row: i32, side: &str, level: u32| {
        let Hex { q, r } = OddR::new(col, row).into();
        json!({"q": q, "r": r, "direction": side, "level": level})
    };
    let tile = *rng
        .choose(&["lock", "basin", "#village_bridges", "windmill", "farm", "#aqueducts"])
        .unwrap();
    let tag = *rng
        .choose(&["#locks", "#bridges", "#junctions", "basin", "farm", "#village_bridges"])
        .unwrap();
    let least = rng.below(4);
    let rules = [
        ("entry_port", port(0, rng.between(2, height - 3), "west", rng.below(4))),
        ("exit_port", port(width - 1, rng.between(2, height - 3), "east", rng.below(4))),
        ("waypoints", json!([first, second][..=rng.index(2)])),
        ("min_path_length", json!(width + rng.between(0, 2 * width))),
        ("biomes", json!([{"around": dry, "radius": rng.between(1, 2), "never": ["#wet"]}])),
        ("pins", json!([{"q": pinned["q"], "r": pinned["r"], "tile": tile, "rotation": "any"}])),
        ("holes", json!([hole])),
        ("counts", json!([{"tile": tag, "min": least, "max": least + 3 + rng.below(4)}])),
        ("rim", json!(["bank"])),
        ("spacing", json!([{"tiles": ["basin", "farm"], "min": rng.between(3, 8)}])),
        ("levels", json!(rng.between(4, 8))),
    ];
    rules.into_iter().filter(|_| rng.chance(2, 5)).for_each(|(key, value)| config[key] = value);
    config
}

/// How many maps of the first requests were not made, and how many gave up their weights.
fn misses(requests: u64, seeds: u64) -> [u64; 2] {
    (1..=requests).fold([0; 2], |[failed, plain], nth| {
        let batch = countryside(plausible(nth)).batch(1..=seeds);
        let given_up = batch.warnings().find(|found| found.0 == "weights_not_followed");
        if batch.failed() > 0 || given_up.is_some() {
            println!("{}\n{batch:.300}", plausible(nth));
        }
        [failed + batch.failed(), plain + given_up.map_or(0, |found| found.1)]
    })
}

#[test]
fn plausible_requests_are_solved_by_the_weights() {
    assert_eq!(misses(20, 1), [0, 0]);
}

#[test]
#[ignore = "the full-size run"]
fn of_a_thousand_plausible_maps_at_most_ten_fail_or_give_up_their_weights() {
    let found = misses(100, 10);
    println!("{found:?}");
    assert!(found.iter().all(|&count| count <= 10));
}
