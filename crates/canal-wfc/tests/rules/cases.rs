//! What people who make hex games bring: slopes, crossings, shores, lakes and Unreal's files.

use canal_wfc::{Config, Direction, Hex, Map, Port, TileSet};
use serde_json::json;

use crate::notation::set;
use crate::referee::Referee;
use crate::solver;

pub(crate) const SLOPES: &str =
    "low=BBBBBB:500 high=HHHHHH:500 slope=HHHBBB:26 spur=HBBBBB:6 notch=BHHHHH:6";

fn id(map: &Map, cell: Hex) -> Option<&str> {
    map.get(cell).map(|variant| variant.tile().id())
}

fn judged(words: &str, seed: u64) -> Map {
    let (tiles, config) = (set(words), json!({"width": 32, "height": 20}));
    let map = solver(&tiles, &config).solve(seed).unwrap();
    assert_eq!(Referee::new(&tiles, &config).judge(&json!(map)), Ok(()));
    map
}

#[test]
fn slopes_grow_in_round_patches() {
    let grain = |strategy: &str| {
        let config = json!({"width": 96, "height": 96, "require_entry_exit_path": false, "strategy": strategy});
        let solver = solver(&set(SLOPES), &config);
        let maps: Vec<Map> = (1..=20).map(|seed| solver.solve(seed).unwrap()).collect();
        let mut unlike = [Hex::new(3, 0), Hex::new(0, 3), Hex::new(3, -3)].map(|step| {
            let pairs = maps.iter().flat_map(|map| {
                map.cells()
                    .filter_map(move |(cell, _)| Some(id(map, cell)? != id(map, cell + step)?))
            });
            let (found, all) = pairs
                .fold((0.0, 0.0), |(found, all), differs| (found + f64::from(differs), all + 1.0));
            found / all
        });
        unlike.sort_by(f64::total_cmp);
        unlike[2] / unlike[0]
    };
    assert!(grain("grown") <= 1.15);
}

#[test]
fn a_set_without_water_says_so_and_names_the_switch() {
    for strategy in ["connected", "grown", "baseline"] {
        let solver =
            solver(&set(SLOPES), &json!({"strategy": strategy, "require_entry_exit_path": true}));
        let error = solver.solve(1).unwrap_err().explain(solver.tileset());
        assert!(
            error.contains("can carry water") && error.contains("turn off require_entry_exit_path"),
            "{error}"
        );
    }
}

#[test]
fn the_canals_of_a_crossing_pass_each_other_and_are_one_water() {
    let words = "land=BBBBBB:6 straight=WBBWBB:2 bend=WBWBBB:2 fork=WBWBWB:0.3 end=WBBBBB:0.2 crossing=WWBWWB:2/03/14";
    let (mut detours, map) = (0, judged(words, 1));
    for (cell, variant) in map.cells().filter(|(_, variant)| variant.tile().id() == "crossing") {
        let [a, b] = [Direction::East, Direction::NorthEast]
            .map(|side| cell.neighbour(side + variant.rotation()));
        let Some(route) = map.route(a, b, 0) else {
            assert!(map.get(a).and(map.get(b)).is_none());
            continue;
        };
        assert_ne!(route.cells(), [a, cell, b]);
        detours += 1;
    }
    assert!(detours > 0);
}

#[test]
fn lakes_meet_grass_and_are_fed_through_their_mouths() {
    let words = "land=BBBBBB:8 lake=LLLLLL mouth=WBBLBB:0.5 straight=WBBWBB bend=WBWBBB";
    let mut shores = 0;
    for map in (1..=5).map(|seed| judged(words, seed)) {
        for (cell, _) in map.cells().filter(|(_, variant)| variant.tile().id() == "lake") {
            shores += Direction::ALL
                .iter()
                .filter(|&&side| id(&map, cell.neighbour(side)) == Some("land"))
                .count();
            let canal = map.cells().find(|(_, variant)| variant.tile().id() == "bend").unwrap().0;
            assert!(
                map.route(canal, cell, 0)
                    .unwrap()
                    .cells()
                    .iter()
                    .any(|&at| id(&map, at) == Some("mouth"))
            );
        }
    }
    assert!(shores > 20, "{shores}");
}

pub(crate) const UNREAL_TILES: &str = r#"[
    {"Name": "A", "TileId": "land", "Sockets": ["Bank", "Bank", "Bank", "Bank", "Bank", "Bank"], "Weight": 4.0, "bAllowAsBoundaryPort": false},
    {"Name": "B", "TileId": "reach", "Sockets": ["Water", "Bank", "Bank", "Water", "Bank", "Bank"], "Weight": 1.0},
    {"Name": "C", "TileId": "curve", "Sockets": ["Water", "Bank", "Water", "Bank", "Bank", "Bank"], "Weight": 1.0}]"#;
pub(crate) const UNREAL_CONFIG: &str = r#"{"shape": "parallelogram", "Width": 10, "Height": 8, "Seed": -7,
    "MaxAttempts": 8, "MaxPropagationSteps": 100000, "MaxSolveTimeSeconds": 0.0, "bRequireEntryExitPath": true,
    "EntryPort": {"bEnabled": true, "Coord": {"Q": 0, "R": 3}, "Direction": "West"},
    "ExitPort": {"bEnabled": false, "Coord": {"Q": 0, "R": 0}, "Direction": "East"},
    "BiomeProfile": "dry", "BiomeWeightMultipliers": [{"TileId": "land", "Multiplier": 3.0}]}"#;

#[test]
fn unreal_s_files_load_and_its_time_limits_get_a_warning() {
    let (tiles, none) = TileSet::from_json_with_warnings(UNREAL_TILES).unwrap();
    let (config, warnings) = Config::from_json_for(&tiles, UNREAL_CONFIG, |same| same).unwrap();
    assert!(
        none.is_empty() && warnings.to_string().matches("has no effect").count() == 2,
        "{none}{warnings}"
    );
    assert_eq!((config.seed() as i64, config.exit_port()), (-7, None));
    assert!(config.biomes()[0].multipliers().eq([("land", 3.0)]));
    let map = canal_wfc::generate(&tiles, &config).unwrap();
    assert_eq!(map.entry(), Some(Port::new(Hex::new(0, 3), Direction::West)));
    assert_eq!(Map::from_json(map.to_json()).unwrap(), map);
}

#[test]
fn a_tile_without_an_id_still_shows_its_other_fault() {
    let report = TileSet::from_json(
        r#"{"tiles": [{"sockets": ["water", "bank", "bank", "watre", "bank", "bank"]}]}"#,
    )
    .unwrap_err();
    assert!(
        report.errors().count() == 2 && report.to_string().contains("did you mean \"water\""),
        "{report}"
    );
}
