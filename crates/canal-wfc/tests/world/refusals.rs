//! What cannot be a world, or a window on one, is refused with the reason.

use canal_wfc::{Area, Code, Config, GenerateError, Hex, OddR, Rule, TileSet, World, WorldError};
use serde_json::{Value, json};

use crate::{CANALS, Kind};

fn refusal(words: &str, config: Value) -> WorldError {
    let kind = Kind::new("", words, config);
    World::new(&kind.tiles, &kind.config).expect_err(words)
}

#[test]
fn a_set_that_cannot_make_a_world_says_why() {
    assert_eq!(refusal("land=BBBBBB spring=oBBBBB", json!({})), WorldError::NoWater);
    assert_eq!(refusal("nave=pBBBBB spring=oBBBBB", json!({})), WorldError::NoTiling);

    let lines = refusal("land=BBBBBB straight=WBBWBB bend=WBWBBB cross=WWBWWB/03/14", json!({}));
    assert!(matches!(lines, WorldError::NoJunction { network: None, .. }), "{lines}");
    assert!(lines.to_string().starts_with("the water must branch"), "{lines}");

    let roads = json!({"networks": [{"sockets": ["road"]}], "max_attempts": 1});
    let unforked = refusal(&format!("{CANALS} road=RBBRBB bridge=WRBWRB"), roads.clone());
    assert!(unforked.to_string().starts_with("networks[0] must branch"), "{unforked}");

    let unbridged = refusal(&format!("{CANALS} road=RBBRBB turn=RBRBBB y=RBRBRB"), roads);
    assert!(matches!(unbridged, WorldError::OutOfBudget { rule: Rule::Networks, .. }));
    assert!(unbridged.to_string().contains("cross the water"), "{unbridged}");
}

#[test]
fn a_world_needs_no_water_and_may_have_many() {
    let window = |kind: Kind| kind.world(1).region(OddR::new(0, 0), 40, 40).unwrap();
    assert_eq!(window(Kind::new("", "land=BBBBBB", json!({}))).wet_share(), 0.0);
    let ponds = "land=BBBBBB:6 end=WBBBBB";
    assert!(matches!(refusal(ponds, json!({})), WorldError::NoJunction { .. }));
    assert!(
        window(Kind::new("", ponds, json!({"require_single_water_component": false}))).wet_share()
            > 0.02
    );
}

#[test]
fn a_set_that_could_only_repeat_is_refused() {
    // Straight lines that can neither turn nor end are the same in every block that they cross.
    assert_eq!(refusal("land=BBBBBB:0.2@0 east=RBBRBB@0", json!({})), WorldError::Repeats);
}

#[test]
fn each_key_that_a_world_cannot_honour_is_refused_by_name_and_line() {
    let (cell, tiles) = (json!({"q": 500, "r": 0}), TileSet::v0());
    let text = json!({
        "entry_port": {"q": 0, "r": 0, "direction": "north_west"},
        "exit_port": {"q": 1, "r": 0, "direction": "north_west"},
        "holes": [cell], "wrap": "east_west", "generator": 1,
        "waypoints": [{"q": 3, "r": 3}], "counts": [{"tile": "lock_gate", "min": 1}],
        "min_path_length": 9,
    });
    let text = format!("{text:#}");
    let keys = "counts entry_port exit_port generator holes min_path_length waypoints wrap";
    let in_file = Config::from_json_for_world(&tiles, &text).unwrap_err();
    assert!(in_file.problems().iter().all(|problem| problem.position().is_some()));
    let Err(WorldError::Invalid(built)) = World::new(&tiles, &Config::from_json(text).unwrap())
    else {
        panic!("it is invalid");
    };
    for report in [in_file, built] {
        let mut paths: Vec<_> = report.problems().iter().map(|p| &p.path()[2..]).collect();
        paths.sort_unstable();
        assert_eq!(paths.join(" "), keys);
        assert!(report.errors().all(|problem| problem.code() == Code::Conflict));
    }
}

#[test]
fn a_set_s_defaults_are_refused_too_unless_the_config_clears_them() {
    let mut set = crate::notation::set(CANALS);
    set["defaults"] = json!({"counts": [{"tile": "fork", "max": 9}]});
    let tiles = TileSet::from_json(set.to_string()).unwrap();
    let error = World::new(&tiles, &Config::default()).unwrap_err();
    assert!(error.to_string().contains("cannot honour counts"), "{error}");
    World::new(&tiles, &Config::from_json(r#"{"counts": []}"#).unwrap()).unwrap();
}

#[test]
fn a_region_tells_which_of_the_set_s_networks_its_world_lacks() {
    let told = |tiles: TileSet, config: &str| {
        let world = World::new(&tiles, &Config::from_json(config).unwrap()).unwrap();
        let region = world.region(OddR::new(0, 0), 4, 4).unwrap();
        Vec::from_iter(region.warnings().iter().map(ToString::to_string))
    };
    let [rivers, roads] = told(TileSet::island(), "{}").try_into().unwrap();
    assert!(rivers.contains(r#""rivers" is left out"#), "{rivers}");
    assert!(roads.contains(r#""roads" is not joined up"#), "{roads}");
    assert!(told(TileSet::island(), r#"{"networks": []}"#).is_empty());
    assert!(told(TileSet::countryside(), "{}").is_empty());
}

#[test]
fn a_window_must_have_a_size_and_lie_within_the_range() {
    let world = Kind::shipped("v0").world(1);
    for (col, row, width, height, reason) in [
        (0, 0, 0, 5, "sides from 1 to 4096"),
        (0, 0, 5, 4097, "sides from 1 to 4096"),
        (0, 0, u32::MAX, u32::MAX, "sides from 1 to 4096"),
        (Hex::LIMIT, 0, 2, 1, "beyond"),
        (0, Hex::LIMIT, 1, 2, "beyond"),
        (-Hex::LIMIT, 0, 1, 3, "beyond"),
        (i32::MIN, i32::MAX, 9, 9, "beyond"),
    ] {
        let error = world.region(OddR::new(col, row), width, height).unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
    assert_eq!(world.get(Hex::new(Hex::LIMIT + 1, 0)), None);
    assert_eq!(world.level(Hex::new(i32::MIN, i32::MIN)), None);
}

#[test]
fn a_region_is_not_regenerated() {
    let map = Kind::shipped("v0").world(1).region(OddR::new(0, 0), 8, 8).unwrap();
    let error = map.regenerate(&Area::around(Hex::new(3, 3), 2), 1).unwrap_err();
    assert!(matches!(error, GenerateError::Invalid(_)) && error.to_string().contains("region"));
}
