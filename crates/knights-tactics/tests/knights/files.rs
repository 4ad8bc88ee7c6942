//! Invariant 12, and rules files.

use knights_tactics::hexgeo::Rng;
use knights_tactics::{
    Battle, Battlefield, BoardSize, Class, Code, Command, Deployment, Direction, Player, Pos,
    Report, Rules, Scenario, Terrain,
};
use serde_json::{Value, json};

use crate::scene::*;
use crate::worlds::World;

fn paths(report: &Report) -> Vec<&str> {
    report.problems().iter().map(|problem| problem.path()).collect()
}

fn refused(picture: &str, edit: impl FnOnce(&mut Value)) -> String {
    let mut scenario = sketch(picture);
    edit(&mut scenario);
    let report = Scenario::from_json(scenario.to_string()).unwrap_err();
    let [problem] = report.problems() else { panic!("expected one problem: {report}") };
    format!("{}: {}", problem.path(), problem.message())
}

const FAULTY: &str = r#"{
  "board_size": [8, 6],
  "terrain": {"tiles": [{"x": 1, "y": 1, "type": "water"}, {"x": 2, "y": 2, "type": "forrest"}]},
  "units": [
    {"name": "Wet", "type": "warrior", "x": 1, "y": 1, "player": 1},
    {"name": "Lost", "type": "archer", "x": 40, "y": -1, "player": 1},
    {"name": "Under", "type": "dragon", "x": 4, "y": 4, "player": 2},
    {"name": "Over", "type": "mage", "x": 4, "y": 4, "player": 2, "morale": 101},
    {"name": "", "type": "cavalry", "x": 5, "y": 5, "player": 3, "helth": 5}
  ],
  "castles": [{"x": 0, "y": 0, "player": 1}, {"x": 0, "y": 0, "player": 2}]
}"#;

#[test]
fn every_problem_is_reported_at_once_with_its_path() {
    let report = Scenario::from_json(FAULTY).unwrap_err();
    insta::assert_snapshot!(report);
    for size in ["[0, 6]", "[8]", "\"big\"", "[8, 513]", "[8.5, 6]"] {
        let worse = Scenario::from_json(FAULTY.replace("[8, 6]", size)).unwrap_err();
        assert!(paths(&worse)[0].starts_with("$.board_size"), "{worse}");
        let lost = |path: &&str| *path != "$.units[1].x";
        assert!(
            paths(&worse)
                .into_iter()
                .skip(1)
                .filter(lost)
                .eq(paths(&report).into_iter().filter(lost))
        );
    }
}

#[test]
fn a_unit_far_out_is_pointed_at_even_when_the_size_is_bad() {
    for (size, path) in [
        (json!([8, 0]), "$.units[0].x"),
        (json!([0, 8]), "$.units[0]"),
        (json!("big"), "$.units[0]"),
    ] {
        let unit =
            |x, player| json!({"name": "U", "type": "mage", "x": x, "y": 0, "player": player});
        let scenario = json!({"board_size": size, "units": [unit(40, 1), unit(0, 2)]});
        assert_eq!(paths(&Scenario::from_json(scenario.to_string()).unwrap_err())[1..], [path]);
    }
}

#[test]
fn each_remaining_check_names_its_place() {
    let problems = [
        refused("P P", |_| {}),
        refused("P p", |s| s["units"][0]["x"] = 2.into()),
        refused("P p", |s| s["units"][0]["health"] = 0.into()),
        refused("P p wK", |_| {}),
        refused("P p K", |s| s["units"][0]["x"] = 2.into()),
        refused("P p", |s| s["units"][0]["garrison"] = true.into()),
        refused("P p k", |s| {
            (s["units"][0]["x"], s["units"][0]["garrison"]) = (2.into(), true.into())
        }),
        refused("P P P P p K", |s| {
            (0..4).for_each(|i| {
                (s["units"][i]["x"], s["units"][i]["garrison"]) = (5.into(), true.into())
            })
        }),
        refused("P p", |s| {
            s["units"][0]["generals"] =
                json!(["marshal", "castellan", "pathfinder", "standard_bearer"])
        }),
        refused("P p", |s| s["units"][0]["generals"] = json!(["marshal", "Marshal"])),
        refused("P p", |s| s["units"][0]["generals"] = json!(["marshall"])),
        refused("P p", |s| s["terrain"]["rows"] = json!(["..", "..."])),
        refused("P p", |s| s["terrain"]["rows"] = json!(["..?"])),
        refused("P p", |s| s["board_size"] = json!([2, 2])),
        refused("P p", |s| s["victory_conditions"] = json!({"type": "survival"})),
        refused("P p", |s| {
            (s["victory_conditions"], s["round_limit"]) = (json!({"turns": 5}), json!(6))
        }),
        refused("P p", |s| s["units"] = vec![s["units"][0].clone(); 1001].into()),
        refused("P p K", |s| s["castles"] = vec![s["castles"][0].clone(); 101].into()),
        refused("P p", |s| s["name"] = "x".repeat(201).into()),
        refused("P p", |s| s["version"] = 4.into()),
    ];
    insta::assert_snapshot!(problems.join("\n"));
}

#[test]
fn only_units_are_required_and_they_start_whole_facing_the_centre() {
    let unit =
        |x, y, player| json!({"name": "U", "type": "mage", "x": x, "y": y, "player": player});
    let battle = load(
        &json!({"units": [unit(0, 5, 1), unit(15, 6, 2), unit(1, 0, 1), unit(14, 11, 2)]}),
        &json!({}),
        0,
    );
    assert_eq!(battle.state().board_size(), BoardSize::new(16, 12).unwrap());
    let facings: Vec<_> = battle.state().units().map(|unit| unit.facing()).collect();
    assert_eq!(
        facings,
        [Direction::East, Direction::West, Direction::SouthEast, Direction::NorthWest]
    );
    let unit = battle.unit(1);
    assert_eq!(
        (
            unit.soldiers(),
            unit.action_points(),
            unit.morale(),
            unit.will(),
            unit.generals().count()
        ),
        (30, 6, 100, 100, 0)
    );
}

#[test]
fn the_older_spellings_load() {
    let (scenario, warnings) = Scenario::from_json_with_warnings(
        r#"{"board_size": [4, 2], "terrain": {"base": "grassland", "tiles": [{"x": 3, "y": 1, "type": "DEEP_WATER"}]},
            "units": [{"name": "A", "type": "pikeman", "x": 0, "y": 0, "player": 1, "facing": "NORTH"},
                      {"name": "B", "type": "Mage", "x": "2", "y": 1.0, "player": 2, "facing": "SOUTH", "health": 5}],
            "victory_conditions": {"type": "capture", "turns": 9}}"#,
    )
    .unwrap();
    assert_eq!(paths(&warnings), ["$.units[0].facing", "$.units[1].facing"]);
    assert_eq!(
        (scenario.terrain_type(Pos::new(3, 1)).map(|it| it.base()), scenario.round_limit()),
        (Some(Terrain::DeepWater), Some(9))
    );
    let battle = Battle::new(&scenario, 0);
    assert_eq!(
        (battle.unit(1).unit_type().class(), battle.unit(1).facing()),
        (Class::Warrior, Direction::NorthEast)
    );
    assert_eq!(
        (battle.unit(2).soldiers(), battle.unit(2).facing()),
        (2, Direction::SouthEast),
        "1.5 rounds up"
    );
}

#[test]
fn a_scenario_reads_back_as_it_was_written() {
    for seed in 0..40 {
        let scenario = World::random(&mut Rng::new(seed), (1, 12), 8).scenario().unwrap();
        let (again, warnings) =
            Scenario::from_json_with_rules(scenario.to_json(), scenario.rules()).unwrap();
        assert_eq!((&again, again.to_json()), (&scenario, scenario.to_json()));
        // A random board may well keep the armies apart.
        assert!(warnings.warnings().all(|it| it.message().contains("can never")), "{warnings}");
    }
    assert_eq!(
        serde_json::from_value::<Scenario>(value(Scenario::standard())).unwrap(),
        Scenario::standard()
    );
    assert!(serde_json::from_str::<Scenario>(FAULTY).is_err());
}

#[test]
fn the_builder_checks_what_a_file_would() {
    let builder = Scenario::builder(BoardSize::default())
        .with_terrain(Pos::new(99, 0), Terrain::Snow)
        .with_unit(
            Deployment::new("A", Class::Mage, Player::One, Pos::new(i32::MIN, 0)).with_morale(500),
        );
    assert_eq!(
        paths(&builder.build().unwrap_err()),
        ["$.units", "$.units[0].x", "$.units[0].morale", "$.terrain"]
    );
}

#[test]
fn a_builder_s_problem_names_the_unit_and_the_value_and_no_line() {
    let unit = |name, player, x| Deployment::new(name, Class::Mage, player, Pos::new(x, 0));
    let builder = Scenario::builder(BoardSize::default())
        .with_unit(unit("Calm", Player::One, 0))
        .with_unit(unit("Eager", Player::Two, 1).with_morale(500));
    let report = builder.build().unwrap_err();
    assert_eq!(
        report.to_string(),
        "error: $.units[1].morale: unit \"Eager\": expected a whole number from 0 to 100, found 500"
    );
    assert_eq!(report.problems()[0].code(), Code::OutOfRange);
}

#[test]
fn each_problem_has_a_code() {
    let report = Scenario::from_json(FAULTY).unwrap_err();
    let codes: Vec<_> = report.problems().iter().map(|it| it.code().to_string()).collect();
    assert_eq!(
        codes.join(" "),
        "unknown_name broken_rule out_of_range out_of_range unknown_name conflict out_of_range \
         out_of_range out_of_range unknown_key conflict"
    );
}

#[test]
fn rules_that_depart_from_an_invariant_load_with_a_warning_that_names_it() {
    let slow = r#"{"terrain": {"road": {"cost_percent": 300}}, "disrupts_cavalry": []}"#;
    let (rules, warnings) = Rules::from_json_with_warnings(slow).unwrap();
    assert_eq!(rules.terrain(Terrain::Road).unwrap().cost_percent, 300);
    assert_eq!(paths(&warnings), ["$.terrain.road", "$.disrupts_cavalry"]);
    assert!(warnings.problems().iter().all(|it| it.message().contains("invariant 7.2")));
    let save = Battle::new(&Scenario::standard().with_rules(&rules).unwrap(), 0).to_json();
    assert_eq!(Battle::from_json_with_warnings(save).unwrap().1, Report::new());
    for (rules, number) in [
        (json!({"classes": {"archer": {"range": 2}}}), "4.1"),
        (json!({"combat": {"disrupted_damage_percent": 90}}), "4.2"),
        (json!({"combat": {"uphill_percent": 90}}), "4.3"),
        (json!({"blocks_sight": []}), "6.2"),
        (json!({"terrain": {"road": {"move_percent": {"mage": 200}}}}), "7.2"),
        (json!({"breakaway": {"will": 0}}), "9.2"),
        (json!({"costs": {"rotate": 2}}), "9.3"),
    ] {
        let (_, warnings) = Rules::from_json_with_warnings(rules.to_string()).unwrap();
        let [warning] = warnings.problems() else { panic!("{warnings}") };
        assert!(warning.code() == Code::BrokenRule && warning.message().contains(number));
    }
}

#[test]
fn the_largest_scenario_loads_and_plays() {
    let size = BoardSize::new(512, 512).unwrap();
    let scenario =
        Battlefield::new().with_layout(size, &[Class::Cavalry; 500]).unwrap().generate(1);
    let mut battle = Battle::new(&Scenario::from_json(scenario.to_json()).unwrap(), 1);
    battle.submit(battle.state().legal_commands_for(id(1))[0]).unwrap();
    assert_eq!(battle.submit(go(1, 300, 511)).map_err(|error| error.code()), Err("too_far"));
    assert_eq!((battle.state().units().count(), battle.audit()), (1000, vec![]));
}

#[test]
fn mirrored_battlefields_are_symmetric_valid_and_connected() {
    for (width, height, units) in [(16, 12, 8), (10, 4, 8), (11, 6, 1), (23, 18, 40)] {
        let size = BoardSize::new(width, height).unwrap();
        let battlefield =
            Battlefield::new().with_layout(size, &vec![Class::Warrior; units]).unwrap();
        let turned = |pos: Pos| Pos::new(width as i32 - 1 - pos.x, height as i32 - 1 - pos.y);
        for seed in 0..150 {
            let scenario = battlefield.generate(seed);
            assert_eq!(Scenario::from_json(scenario.to_json()).as_ref(), Ok(&scenario));
            assert!(
                size.positions()
                    .all(|pos| scenario.terrain_type(pos) == scenario.terrain_type(turned(pos)))
            );
            assert!(scenario.castles().all(|(pos, player)| {
                scenario.castles().any(|c| c == (turned(pos), player.opponent()))
            }));
            let battle = Battle::new(&scenario, 0);
            for unit in battle.state().units() {
                let twin = battle.state().unit_at(turned(unit.pos())).unwrap();
                assert_eq!(
                    (twin.player(), twin.facing()),
                    (unit.player().opponent(), unit.facing().opposite())
                );
            }
            let open = |pos: &Pos| {
                scenario.terrain_type(*pos).is_some_and(|it| it.base().is_passable())
                    && scenario.castles().all(|c| c.0 != *pos)
            };
            let mut reached = std::collections::BTreeSet::new();
            let mut frontier = vec![battle.unit(1).pos()];
            while let Some(pos) = frontier.pop() {
                frontier.extend(
                    Direction::ALL
                        .map(|d| pos.neighbour(d))
                        .into_iter()
                        .filter(|p| open(p) && reached.insert(*p)),
                );
            }
            assert!(
                battle.state().units().all(|unit| reached.contains(&unit.pos())),
                "{size}, seed {seed}"
            );
        }
    }
    assert_ne!(
        Scenario::mirrored(1).to_json().split_once("terrain").unwrap().1,
        Scenario::mirrored(2).to_json().split_once("terrain").unwrap().1
    );
    assert!(
        Battlefield::new().with_layout(BoardSize::new(16, 11).unwrap(), &[Class::Mage]).is_err()
    );
    assert!(Battlefield::new().with_layout(BoardSize::default(), &[]).is_err());
}

#[test]
fn the_embedded_rules_file_has_every_figure() {
    let file: Value = serde_json::from_str(include_str!("../../data/knights/rules.json")).unwrap();
    assert_eq!(value(Rules::standard()), file);
    assert_eq!(
        Rules::from_json_with_warnings(file.to_string()),
        Ok((Rules::standard(), Report::new()))
    );
}

#[test]
fn rules_cannot_break_the_invariants() {
    let rules = json!({
        "classes": {
            "archer": {"behaviours": ["move", "counter", "move"], "attack_cost": 0},
            "mage": {"behaviours": ["charge", "fly"]},
            "knight": {},
        },
        "terrain": {"water": {"cost_percent": 100}, "road": {"defence": -1, "move_percent": {"mage": 0}}},
        "generals": {" ": {}, "hero": {"attack_percent": 900}},
    });
    insta::assert_snapshot!(
        Rules::from_json(serde_json::to_string_pretty(&rules).unwrap()).unwrap_err()
    );
}

#[test]
fn a_scenario_is_checked_against_the_rules_that_it_is_given() {
    let scenario =
        scene_with("P p", |s| s["units"][0]["generals"] = json!(["marshal"])).scenario().clone();
    let other = Rules::from_json(r#"{"generals": {"hero": {"vision": 1}}}"#).unwrap();
    assert_eq!(paths(&scenario.with_rules(&other).unwrap_err()), ["$.units[0].generals[0]"]);
}

#[test]
fn commands_read_as_people_type_them() {
    let read = |text: &str| Command::from_json(text).map_err(|report| paths(&report).join(" "));
    assert_eq!(read(r#"{"type":"move","unit":1,"to":{"x":3,"y":4}}"#), Ok(go(1, 3, 4)));
    assert_eq!(
        read(r#"{"Type":"ROTATE","unit":"2","facing":"NE",}"#),
        Ok(rotate(2, Direction::NorthEast))
    );
    assert_eq!(read(r#"{"type":"EndTurn"}"#), Ok(Command::EndTurn));
    assert_eq!(read(r#"{"type":"attack","unit":-1}"#), Err("$ $.unit".into()));
    assert_eq!(read(r#"{"type":"fly"}"#), Err("$.type".into()));
    assert_eq!(attack(1, 2).to_json(), r#"{"type":"attack","unit":1,"target":2}"#);
}
