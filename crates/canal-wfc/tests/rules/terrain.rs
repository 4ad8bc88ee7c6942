//! Fields, rivers, roads between towns, routes and symmetry, on our sets and on others.

use canal_wfc::{
    Area, Config, Direction, GenerateError, Hex, Layout, Map, Pin, Rule, Shape, Solver, TileSet,
    World,
};
use serde_json::{Value, json};

use crate::notation::set;
use crate::referee::list;
use crate::solver;
use crate::survey::Survey;

fn shipped(name: &str) -> Value {
    json!(TileSet::shipped(name).unwrap())
}

fn with(mut config: Value, more: &Value) -> Value {
    config.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    config
}

fn surveyed(map: &Map) -> Survey {
    Survey::new(&json!(map), &map.to_placements_json(&Layout::pointy(1.0)).parse().unwrap())
}

#[track_caller]
fn judged(solver: &Solver, seed: u64) -> Map {
    let map = solver.solve(seed).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
    assert_eq!(surveyed(&map).judge(), Ok(()), "seed {seed}");
    map
}

const RAILWAY: &str = "land=BBBBBB:40 track=TBBTBB curve=TBTBBB points=TTBTBB:0.2 mirrored=TBBTBT:0.2 \
    wye=TBTBTB:0.1 terminus=TBBBBB:0.05#station";
/// A river whose tiles know which way it flows.
const FLOWING: &str = "land=BBBBBB:60 run=iBBoBB left=iBoBBB right=iBBBoB meeting=iBiBoB:0.3 \
    source=oBBBBB:0.05#source sink=iBBBBB:0.05#sink";
const PASSAGES: &str =
    "rock=BBBBBB:8 passage=RBBRBB:2 bend=RBRBBB fork=RBRBRB:0.3 cell=RBBBBB:0.2 trap=RBBRBB:0.1";
const CANALS: &str = "land=BBBBBB:12 straight=WBBWBB:2 bend=WBWBBB fork=WBWBWB:0.2 end=WBBBBB:0.1 lock=WBBWBB:0.1^100000";

/// A name, a set and a config for each.
fn requests() -> Vec<(&'static str, Value, Value)> {
    let dry = json!({"require_entry_exit_path": false, "require_single_water_component": false});
    let stations = json!({"networks": [{"sockets": ["rail"], "loops": false}],
        "counts": [{"tile": "#station", "min": 6, "max": 6}], "spacing": [{"tiles": ["#station"], "min": 5}]});
    let rivers = with(
        dry.clone(),
        &json!({"fields": {"land": {"size": 12}},
        "biomes": [{"where": {"land": [0.15, 1]}, "never": ["#sink"]}, {"where": {"land": [0, 0.6]}, "never": ["#source"]}],
        "networks": [{"sockets": ["inflow", "outflow"], "drains_to": ["#sink"], "downhill": "land", "loops": false}],
        "counts": [{"tile": "#source", "min": 4, "max": 7}]}),
    );
    let slope = json!({"fields": {"land": {"rows": [[1, 0.8, 0.5], [0.6, 0.3, 0]]}}});
    let half_turn = json!({"symmetry": "half_turn"});
    let locks = json!({"min_path_length": 45, "max_path_length": 70, "path_counts": [{"tile": "#locks", "min": 2, "max": 5}]});
    let overworld = json!({"fields": {"height": {"size": 20, "shape": "island"}, "rain": {"size": 12}},
        "biomes": [{"where": {"height": [0, 0.4]}, "only": ["#sea"]},
            {"where": {"height": [0.45, 0.8], "rain": [0.5, 1]}, "multipliers": {"#forest": 50}}],
        "relief": "height", "width": 48, "height": 36,
        "networks": [{"sockets": ["river"], "drains_to": ["#mouth"], "downhill": "height", "loops": false},
            {"sockets": ["road"], "loops": false}],
        "counts": [{"tile": "#spring", "min": 6, "max": 8}, {"tile": "#town", "min": 8, "max": 8}]});
    let small = json!({"width": 32, "height": 24});
    let plateau = json!({"fields": {"height": {"rows": [[0, 0, 0, 0], [0, 0.9, 0.85, 0], [0, 0.85, 1, 0], [0, 0, 0, 0]]}},
        "pins": [{"q": 10, "r": 12, "tile": "#town", "rotation": "any"}, {"q": 6, "r": 9, "tile": "#spring", "rotation": "any"}]});
    let maze = json!({"path_sockets": ["road"], "networks": [{"sockets": ["road"], "loops": false}], "max_path_length": 40});
    vec![
        ("railway", set(RAILWAY), stations.clone()),
        ("railway for two", set(RAILWAY), with(stations.clone(), &half_turn)),
        (
            "railway round a torus",
            set(RAILWAY),
            with(stations, &json!({"wrap": "both", "width": 24, "height": 20})),
        ),
        (
            "far termini",
            set(RAILWAY),
            json!({"width": 48, "height": 8, "networks": [{"sockets": ["rail"]}],
            "counts": [{"tile": "#station", "min": 2, "max": 2}], "spacing": [{"tiles": ["#station"], "min": 30}]}),
        ),
        ("flowing rivers", set(FLOWING), rivers.clone()),
        ("rivers down a slope", set(FLOWING), with(rivers.clone(), &slope)),
        (
            "rivers for two",
            set(FLOWING),
            with(
                with(rivers, &half_turn),
                &json!({"shape": "parallelogram", "width": 25, "height": 21}),
            ),
        ),
        ("maze", set(PASSAGES), maze.clone()),
        (
            "maze with traps",
            set(PASSAGES),
            with(maze, &json!({"path_counts": [{"tile": "trap", "min": 3, "max": 3}]})),
        ),
        ("short canal", set(CANALS), json!({"max_path_length": 12})),
        (
            "terraced canal",
            set(CANALS),
            json!({"levels": 6, "relief": "land", "fields": {"land": {"size": 14}}}),
        ),
        (
            "canal for two",
            set(CANALS),
            json!({"radius": 10, "symmetry": "half_turn", "min_path_length": 30}),
        ),
        (
            "water without loops",
            shipped("v0"),
            json!({"width": 16, "height": 12, "networks": [{"sockets": ["water"], "loops": false}]}),
        ),
        ("v0 for two", shipped("v0"), json!({"width": 15, "height": 12, "symmetry": "half_turn"})),
        ("levels of a length", shipped("countryside"), locks),
        ("countryside for two", shipped("countryside"), half_turn.clone()),
        ("overworld", shipped("island"), overworld.clone()),
        ("overworld for two", shipped("island"), with(overworld, &half_turn)),
        ("round island for two", shipped("island"), json!({"radius": 15, "symmetry": "half_turn"})),
        ("belt of land", shipped("island"), with(small.clone(), &json!({"wrap": "east_west"}))),
        (
            "many mouths",
            shipped("island"),
            json!({"width": 40, "height": 30, "counts": [{"tile": "#mouth", "min": 7, "max": 8}]}),
        ),
        ("plateau with pins", shipped("island"), with(small, &plateau)),
        (
            "locked door",
            shipped("dungeon"),
            json!({"width": 40, "height": 26, "min_path_length": 40,
            "path_counts": [{"tile": "locked_door", "min": 1, "max": 1}], "counts": [{"tile": "key", "min": 1, "max": 1}]}),
        ),
    ]
}

/// Gives the seeds that fail, for each request that has more than `spare` of them.
fn unsolved(seeds: u64, spare: usize) -> Vec<String> {
    let mut faults = Vec::new();
    for (name, tiles, config) in requests() {
        let (solver, mut failed) = (solver(&tiles, &config), Vec::new());
        for seed in 1..=seeds {
            match solver.solve(seed) {
                Ok(map) => {
                    assert_eq!(surveyed(&map).judge(), Ok(()), "{name}, seed {seed}");
                    assert_eq!(Map::from_json(map.to_json()).unwrap(), map, "{name}, seed {seed}");
                }
                Err(error) => failed.push(format!("{name}, seed {seed}: {error}")),
            }
        }
        println!("{name}: {} of {seeds} fail", failed.len());
        faults.extend(failed.iter().take(3).filter(|_| failed.len() > spare).cloned());
    }
    faults
}

#[test]
fn each_mix_of_the_rules_is_solved() {
    assert_eq!(unsolved(2, 0), [""; 0]);
}

#[test]
#[ignore = "the full-size run"]
fn each_mix_of_the_rules_is_solved_on_99_of_100_seeds() {
    assert_eq!(unsolved(100, 1), [""; 0]);
}

fn solves_without_warning(shape: Shape, seeds: u64) {
    for tiles in [TileSet::island(), TileSet::dungeon()] {
        let solver = Solver::new(&tiles, &Config::new(shape)).unwrap();
        let batch = solver.batch(1..=seeds);
        assert!(batch.solved() == seeds && batch.warnings().next().is_none(), "{batch}");
    }
}

#[test]
fn island_and_dungeon_solve_without_a_warning_and_lint_finds_nothing() {
    solves_without_warning(Shape::rectangle(32, 24), 20);
    assert_eq!([TileSet::island().lint(), TileSet::dungeon().lint()], [[], []]);
}

#[test]
#[ignore = "the full-size run"]
fn island_and_dungeon_solve_1000_small_maps_and_20_large_ones() {
    solves_without_warning(Shape::rectangle(32, 24), 1000);
    solves_without_warning(Shape::rectangle(256, 256), 20);
}

#[test]
fn bands_cover_their_share_and_roads_take_short_ways() {
    let solver = solver(&shipped("island"), &json!({"width": 48, "height": 36}));
    for map in (1..=6).map(|seed| judged(&solver, seed)) {
        let survey = surveyed(&map);
        for (name, from, to) in [("height", 0.0, 0.45), ("height", 0.7, 0.9), ("rain", 0.2, 0.6)] {
            let is_within =
                |it: &&Value| (from..to).contains(&it["fields"][name].as_f64().unwrap());
            let share = survey.placed.values().filter(is_within).count() as f64 / (48.0 * 36.0);
            assert!((share - (to - from)).abs() < 0.02, "{name}: {share}");
        }
        assert!(survey.detour("road", "town") <= 1.5, "{}", survey.detour("road", "town"));
        assert_eq!(map.field("height", Hex::new(7, 0)), Some(0.0));
    }
}

#[test]
fn rows_of_the_map_s_own_size_are_its_values() {
    let rows = [[0.0, 0.123, 1.0], [0.5, 0.999, 0.07]];
    let config = json!({"width": 3, "height": 2, "fields": {"mine": {"rows": rows}}});
    let map = judged(&solver(&set("land=BBBBBB"), &config), 1);
    assert!(map.cells().map(|(cell, _)| map.field("mine", cell).unwrap()).eq(rows.concat()));
}

#[test]
fn routes_spread_over_their_range_and_canals_lie_in_the_land() {
    let (_, tiles, config) =
        requests().into_iter().find(|it| it.0 == "levels of a length").unwrap();
    let (solver, mut lengths, mut sides, mut banks) =
        (solver(&tiles, &config), Vec::new(), Vec::new(), [0; 2]);
    for map in (1..=24).map(|seed| solver.solve(seed).unwrap()) {
        let path = map.path().unwrap();
        assert!((2..=5).contains(&map.path_locks().unwrap().len()));
        assert!(path.iter().all(|&cell| map.get(cell).unwrap().tile().id() != "canal_boat"));
        lengths.push(path.len());
        sides.extend(
            [map.entry(), map.exit()].into_iter().flatten().map(|port| port.direction.index()),
        );
        for (cell, _) in map.cells().filter(|(_, variant)| variant.tile().is_wet()) {
            let near = Direction::ALL.into_iter().filter_map(|side| map.height(cell + side));
            near.for_each(|height| {
                banks[usize::from((height - map.height(cell).unwrap()).abs() <= 1.0)] += 1
            });
        }
    }
    assert!(lengths.iter().filter(|&&length| length > 55).count() >= 6, "{lengths:?}");
    assert!(lengths.iter().any(|&length| length < 55), "{lengths:?}");
    assert!(
        [[0, 0], [1, 2], [3, 3], [4, 5]]
            .iter()
            .all(|[a, b]| sides.contains(a) || sides.contains(b))
    );
    assert!(banks[1] >= 19 * banks[0], "{banks:?}");
}

#[test]
fn water_follows_the_relief() {
    let config = json!({"width": 40, "height": 16, "fields": {"height": {"rows": [[1, 0]]}}});
    let (solver, mut gaps) = (solver(&shipped("countryside"), &config), Vec::new());
    for map in (1..=5).map(|seed| judged(&solver, seed)) {
        let placements: Value = map.to_placements_json(&Layout::pointy(1.0)).parse().unwrap();
        for (cell, point) in map.path().unwrap().iter().zip(list(&placements["route"])) {
            let land = map.field("height", *cell).unwrap() * 4.0 - 0.5;
            gaps.push((point["height"].as_f64().unwrap() - land).abs());
        }
    }
    let mean = gaps.iter().sum::<f64>() / gaps.len() as f64;
    assert!(mean < 0.6, "{mean}");
}

#[test]
fn relief_gives_land_without_any_lock_its_heights() {
    let map = judged(
        &solver(&shipped("island"), &json!({"width": 20, "height": 16, "relief": "height"})),
        1,
    );
    for (cell, _) in map.cells() {
        let wanted = (map.field("height", cell).unwrap() * 4.0 - 0.5).clamp(0.0, 3.0);
        assert!((map.height(cell).unwrap() - wanted).abs() < 0.001, "{cell}");
    }
}

#[test]
fn a_stored_map_keeps_its_fields_and_each_broken_rule_is_named() {
    let map = json!(judged(&solver(&shipped("island"), &json!({"width": 32, "height": 24})), 1));
    let load = |change: &dyn Fn(&mut Value)| {
        let mut file = map.clone();
        change(&mut file);
        Map::from_json(file.to_string()).map_err(|report| report.to_string())
    };
    // Another seed stands for a later release's noise.
    let reseeded = load(&|file| file["config"]["seed"] = 99.into()).unwrap();
    assert_eq!(json!(reseeded)["rows"], map["rows"]);
    let redone = reseeded.regenerate(&Area::around(Hex::new(10, 12), 6), 2).unwrap();
    assert!(surveyed(&redone).judge().is_ok() && redone != reseeded);
    let faults = [
        ("/config/networks/0/downhill", json!("rain"), "must climb"),
        ("/config/networks/0/drains_to", json!(["#town"]), "holds no tile of drains_to"),
        ("/config/networks/1/sockets", json!(["road", "plains"]), "has a loop"),
        ("/config/biomes/0/where/height", json!([0, 0.5]), "barred by biomes[0].only"),
        ("/rows/3/fields/rain", json!([1]), "a value for each of 32 cells"),
    ];
    for (place, value, words) in faults {
        let error = load(&|file| *file.pointer_mut(place).unwrap() = value.clone()).unwrap_err();
        assert!(error.contains(words), "{place}: {error}");
    }
    assert!(
        load(&|file| file["config"]["symmetry"] = "half_turn".into())
            .unwrap_err()
            .contains("turned by half")
    );
}

#[test]
fn an_island_is_mended_and_redrawn_within_its_rules() {
    let map = judged(&solver(&shipped("island"), &json!({"width": 32, "height": 24})), 1);
    let first = |id: &str| {
        map.cells().filter(|(_, it)| it.tile().id() == id).map(|it| it.0).nth(1).unwrap()
    };
    let towns: Vec<Hex> =
        map.cells().filter(|(_, it)| it.tile().has_tag("town")).map(|it| it.0).collect();
    let is_remote =
        |cell: &Hex| (6..9).contains(&towns.iter().map(|town| town.distance(*cell)).min().unwrap());
    let plains = map.cells().filter(|(_, it)| it.tile().id() == "plains").map(|it| it.0);
    let site = plains
        .filter(is_remote)
        .max_by_key(|&cell| (map.field("height", cell).unwrap() * 1e3) as i32)
        .unwrap();
    let river = map.cells().find(|(_, it)| it.tile().id().starts_with("river")).unwrap().0;
    for (cell, tile, most) in
        [(first("plains"), "grove", 1), (site, "#town", 25), (river, "hills", 25)]
    {
        let pinned = Config::default().with_pin(Pin::any_rotation(cell, tile));
        let mended = map.mend(&pinned, 1).unwrap_or_else(|error| panic!("{tile}: {error}"));
        assert_eq!(surveyed(&mended.map).judge(), Ok(()), "{tile}");
        assert!((1..=most).contains(&mended.changed.len()), "{tile}: {}", mended.changed.len());
    }
    let fair = judged(&solver(&shipped("countryside"), &json!({"symmetry": "half_turn"})), 1);
    let redone = fair.regenerate(&Area::around(Hex::new(12, 10), 6), 2).unwrap();
    assert!(surveyed(&redone).judge().is_ok() && redone != fair);
}

#[test]
fn a_river_with_nowhere_to_drain_is_refused_with_the_rule_and_a_cell() {
    let everywhere =
        |never: &str| json!({"around": {"q": 0, "r": 0}, "radius": 99, "never": [never]});
    let crater = json!({"fields": {"height": {"rows": [[0, 1, 1, 1, 1], [0, 1, 0.85, 0.85, 1], [0, 1, 0.85, 0.85, 1], [0, 1, 1, 1, 1]]}},
        "pins": [{"q": 13, "r": 12, "tile": "#spring", "rotation": "any"}]});
    for (config, rule) in
        [(json!({"biomes": [everywhere("#mouth")]}), Rule::DrainsTo), (crater, Rule::Downhill)]
    {
        let config = with(config, &json!({"width": 32, "height": 24}));
        let error = solver(&shipped("island"), &config).solve(1).unwrap_err();
        let message = error.to_string();
        assert!(message.contains(rule.name()) && message.contains(" ("), "{message}");
        assert!(!matches!(error, GenerateError::Bug { .. }), "{message}");
    }
}

#[test]
fn each_fault_of_the_keys_is_reported_at_once() {
    let config = json!({"height": 21, "symmetry": "half_turn", "relief": "hieght", "min_path_length": 9, "max_path_length": 8,
        "fields": {"height": {"size": 0}, "own": {"rows": [[0, 1], [1]]}, "metres": {"rows": [[300]]}},
        "biomes": [{"where": {"rain": [0, 1], "own": [0.5, 0.2]}, "only": ["solid_bank"]}],
        "networks": [{"sockets": ["road"], "downhill": "own"}], "path_sockets": ["raod"],
        "spacing": [{"tiles": ["solid_bank"], "min": 129}]});
    let report =
        Config::from_json_for(&TileSet::v0(), config.to_string(), |same| same).unwrap_err();
    insta::assert_snapshot!(
        Vec::from_iter(report.errors().map(|it| format!("{}: {}", it.path(), it.message())))
            .join("\n")
    );
}

#[test]
fn island_and_dungeon_have_worlds_and_a_world_names_the_keys_that_it_refuses() {
    for tiles in [TileSet::island(), TileSet::dungeon()] {
        let world = World::new(&tiles, &Config::default()).unwrap();
        let [wide, part] = [(-20, 60), (5, 12)].map(|(from, side)| {
            world.region(canal_wfc::OddR::new(from, from), side, side).unwrap()
        });
        assert_eq!(Map::from_json(wide.to_json()).unwrap(), wide);
        for (cell, variant) in part.cells() {
            assert_eq!(
                (wide.get(cell), wide.field("height", cell)),
                (Some(variant), part.field("height", cell))
            );
        }
    }
    let refused = [
        ("symmetry", json!({"symmetry": "half_turn"})),
        ("max_path_length", json!({"max_path_length": 9})),
        ("path_counts", json!({"path_counts": [{"tile": "road", "max": 1}]})),
        ("shape", json!({"fields": {"height": {"shape": "island"}}})),
        ("rows", json!({"fields": {"height": {"rows": [[1]]}}})),
        ("drains_to", json!({"networks": [{"sockets": ["river"], "drains_to": ["#mouth"]}]})),
        ("loops", json!({"networks": [{"sockets": ["road"], "loops": false}]})),
    ];
    for (key, config) in refused {
        let report =
            Config::from_json_for_world(&TileSet::island(), config.to_string()).unwrap_err();
        assert!(report.to_string().contains(&format!("cannot honour {key}")), "{report}");
    }
}
