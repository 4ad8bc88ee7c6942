//! Reading and writing types, routing, arrivals and objectives.

use knights_tactics::{Report, Rules, Scenario};
use serde_json::{Value, json};

use crate::scene::*;

fn lines(report: &Report) -> String {
    let line = |it: &knights_tactics::Problem| {
        let hint = it.suggestion().map(|word| format!(" [{word}]")).unwrap_or_default();
        format!("{:?} {} {}: {}{hint}\n", it.severity(), it.code(), it.path(), it.message())
    };
    report.problems().iter().map(line).collect()
}

fn problems(picture: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut scenario = sketch(picture);
    edit(&mut scenario);
    lines(&Scenario::from_json_with_warnings(scenario.to_string()).map_or_else(|it| it, |it| it.1))
}

#[test]
fn each_faulty_type_is_reported_at_its_path_along_with_the_scenarios_faults() {
    insta::assert_snapshot!(problems("P p", |it| {
        it["units"][0]["type"] = "lancre".into();
        it["rules"] = json!({
            "unit_types": {
                "Archer": {"base": "archer"},
                " ": {"base": "mage"},
                "baseless": {"defence": 5000},
                "lancer": {"base": "warrior", "behaviours": ["charge"], "against_percent": {"cavalary": 150, "mage": 0}},
                "slinger": {"base": "archer", "behaviours": ["counter"], "symbol": "long"},
                "SLINGER": {"base": "lancer"},
            },
            "terrain": {"road": {"move_percent": {"lancer": 200, "wagon": 200}}},
            "terrain_types": {
                "ford": {"base": "marsh", "letter": "f", "colour": "blue", "move_percent": {"wagon": 300}},
                "forest": {"base": "forest", "letter": "x"},
                "moat": {"base": "water", "letter": "oo", "cost_percent": 100},
                "pit": {},
            },
            "routing": {"below": 60},
        });
    }));
}

#[test]
fn each_faulty_objective_or_arrival_is_reported_at_its_path() {
    let hex = |x: i32| json!({"x": x, "y": 0});
    insta::assert_snapshot!(problems("P P w c K", |it| {
        it["units"][2]["arrives"] = 3.into();
        it["units"][1] = json!({"name": "warrior", "type": "mage", "x": 4, "y": 0, "player": 1, "garrison": true, "arrives": 2});
        it["objectives"] = json!([
            {"player": 1, "type": "reach", "unit": "warrior", "hexes": [hex(2), hex(9), hex(1), hex(1)]},
            {"player": 1, "type": "reach", "unit": 3, "hexes": [], "rounds": 2},
            {"player": 1, "type": "hold"},
            {"player": 2, "type": "destroy", "unit": "cavalry"},
            {"player": 1, "type": "destroy", "unit": "cavalary"},
            {"player": 3, "type": "capture", "unit": 0},
            {"player": 2, "type": "survive", "rounds": 0},
        ]);
    }));
}

#[test]
fn an_objective_that_can_never_be_met_is_an_error() {
    let hexes = |xs: &[i32]| xs.iter().map(|x| json!({"x": x, "y": 0})).collect::<Value>();
    insta::assert_snapshot!(problems("P P s . k w . p p", |it| {
        it["rules"]["unit_types"]["wagon"] = json!({"base": "warrior", "action_points": 2});
        (it["units"][0]["type"], it["units"][3]["arrives"]) = ("wagon".into(), 9.into());
        it["round_limit"] = 8.into();
        it["objectives"] = json!([
            {"player": 1, "type": "reach", "hexes": hexes(&[6])},
            {"player": 1, "type": "reach", "unit": 1, "hexes": hexes(&[3])},
            {"player": 1, "type": "reach", "hexes": hexes(&[4])},
            {"player": 1, "type": "hold", "hexes": hexes(&[0, 1, 3]), "rounds": 2},
            {"player": 1, "type": "hold", "hexes": hexes(&[0]), "rounds": 1},
            {"player": 1, "type": "destroy", "unit": 4},
            {"player": 2, "type": "survive", "rounds": 9},
            {"player": 1, "type": "reach", "unit": 2, "hexes": hexes(&[6, 3])},
            {"player": 1, "type": "survive", "rounds": 8},
            {"player": 2, "type": "survive", "rounds": 8},
        ]);
    }));
}

#[test]
fn more_types_than_the_limit_are_refused_even_in_two_layers() {
    let types = |numbers: std::ops::Range<u32>| {
        let types = numbers.map(|number| (format!("u{number}"), json!({"base": "mage"})));
        json!({"unit_types": types.collect::<serde_json::Map<_, _>>()})
    };
    assert!(
        lines(&Rules::from_json(types(0..65).to_string()).unwrap_err()).contains("limit of 64")
    );
    let (rules, mut scenario) =
        (Rules::from_json(types(0..64).to_string()).unwrap(), sketch("P p"));
    scenario["rules"] = types(63..65);
    let report = Scenario::from_json_with_rules(scenario.to_string(), &rules).unwrap_err();
    assert!(lines(&report).starts_with("Error too_large $.rules.unit_types.u64"), "{report}");
}
