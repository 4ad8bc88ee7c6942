//! Triggers and reserves, and the faults of a scenario that only a survey finds.

use insta::assert_snapshot;
use knights_tactics::{Battle, Command, Guesses, Player, Pos, Scenario, Viewpoint};
use serde_json::{Value, json};

use crate::scene::*;

fn trigger(when: Value, edits: Value) -> Value {
    json!({"when": when, "do": edits})
}

fn enters(x: i32) -> Value {
    json!({"type": "enters", "player": 1, "hexes": [{"x": x, "y": 0}]})
}

fn say(text: &str) -> Value {
    json!([{"type": "say", "text": text}])
}

fn said(battle: &Battle) -> Vec<String> {
    let events = battle.events(Player::One).iter().map(value);
    events.filter_map(|event| Some(event["text"].as_str()?.to_owned())).collect()
}

/// The last unit is in reserve until player 1 enters column 2.
fn ambush(picture: &str) -> Battle {
    scene_with(picture, |it| {
        let bandits = it["units"].as_array_mut().unwrap().last_mut().unwrap();
        (bandits["name"], bandits["reserve"]) = ("Bandits".into(), true.into());
        it["triggers"] =
            json!([trigger(enters(2), json!([{"type": "arrive", "unit": "Bandits"}]))]);
    })
}

#[test]
fn an_ambush_stops_the_move_springs_once_and_cannot_be_undone() {
    let mut battle = ambush("A . . . . . . . . p\n . . . . p . . . . .");
    let events = battle.play(go(1, 4, 0));
    assert_eq!(
        (kinds(&events), &value(&events)[0]["stopped"]),
        (vec!["moved".into(), "arrived".into()], &json!("trigger"))
    );
    assert_eq!(battle.unit(1).pos(), Pos::new(2, 0));
    battle.play(go(1, 1, 0));
    assert_eq!(kinds(&battle.play(go(1, 2, 0))), ["moved"]);
    assert_eq!(Battle::from_json(battle.to_json()).unwrap(), battle);
    while battle.undo(Viewpoint::Referee).is_ok() {}
    assert_eq!(battle, ambush("A . . . . . . . . p\n . . . . p . . . . ."));

    // On a board that is all in sight, nothing else stands in the way of an undo.
    let mut battle = ambush("A . .\n A p p");
    battle.edit(edit(json!({"type": "place", "unit": 3, "to": {"x": 2, "y": 1}}))).unwrap();
    battle.play(go(1, 1, 0));
    assert_eq!(battle.check_undo(Player::One), Ok(()));
    battle.play(go(1, 2, 0));
    assert_eq!(battle.undo(Player::One).unwrap_err().code(), "revealed");
}

#[test]
fn nobody_knows_of_a_reserve_until_it_has_met_it() {
    let (mut battle, plain) = (
        ambush("P . . . . . . . . p\n . . . . p . . . . ."),
        scene("P . . . . . . . . p\n . . . . . . . . . ."),
    );
    let roster = |battle: &Battle| Player::ALL.map(|player| battle.view(player).roster().count());
    for player in Player::ALL {
        assert_eq!(battle.view(player), plain.view(player));
        assert_eq!(battle.view(player).to_svg(), plain.view(player).to_svg());
    }
    assert_eq!(
        value(battle.view(Viewpoint::Referee))["roster"][2]["reserve"],
        json!({"x": 4, "y": 1})
    );
    battle.play(go(1, 2, 0));
    assert_eq!((roster(&battle), battle.view(Player::One).contacts().count()), ([2, 3], 1));
    battle.play(go(1, 3, 0));
    assert_eq!(roster(&battle), [3, 3]);
}

#[test]
fn a_contact_that_no_known_unit_can_be_is_imagined_as_a_stranger() {
    let mut battle = ambush("P . . . p .\n . . . . p .");
    battle.play(go(1, 2, 0));
    let dream = battle.view(Player::One).imagine(&Guesses::new(1)).unwrap();
    assert_eq!(
        (dream.unit_at(Pos::new(4, 1)).unwrap().name(), dream.audit()),
        ("Unit", Vec::new())
    );
}

#[test]
fn a_unit_cannot_slip_past_its_trigger_over_a_friend() {
    let mut battle = scene_with("P P . . . . . . . p", |it| {
        it["triggers"] = json!([trigger(
            json!({"type": "enters", "unit": 1, "hexes": [{"x": 1, "y": 0}]}),
            say("Halt")
        )]);
    });
    battle.play(go(1, 4, 0));
    assert_eq!((said(&battle), battle.unit(1).pos()), (vec!["Halt".into()], Pos::new(2, 0)));
}

#[test]
fn entering_a_castle_is_entering_its_hex() {
    let mut battle =
        scene_with("P K . . p", |it| it["triggers"] = json!([trigger(enters(1), say("Home"))]));
    battle.play(enter(1, 2));
    assert_eq!(said(&battle), ["Home"]);
}

#[test]
fn rounds_fire_as_turns_start_and_the_first_as_the_battle_opens() {
    let round = |round: u32, player: Value, text| {
        trigger(json!({"type": "round", "round": round, "player": player}), say(text))
    };
    let mut battle = scene_with("P . . p", |it| {
        it["triggers"] = json!([
            round(2, Value::Null, "d"),
            round(1, 2.into(), "c"),
            round(1, Value::Null, "a"),
            round(1, 1.into(), "b")
        ]);
    });
    assert_eq!(said(&battle), ["a", "b"]);
    battle.round();
    assert_eq!(said(&battle), ["a", "b", "c", "d"]);
    assert_eq!(Battle::from_json(battle.to_json()).unwrap(), battle);
    let mut replay = battle.replay();
    assert_eq!(replay.step().unwrap().action(), None);
    while replay.step().is_some() {}
    assert_eq!(replay.battle(), &battle);
}

#[test]
fn triggers_come_before_a_defeat_set_each_other_off_and_cannot_loop() {
    let mut battle = scene_with("P p . p", |it| {
        (it["units"][1]["soldiers"], it["units"][2]["reserve"]) = (1.into(), true.into());
        let place = |x: i32| json!([{"type": "place", "unit": 1, "to": {"x": x, "y": 0}}]);
        let dies = json!({"type": "destroyed", "unit": 2});
        it["triggers"] = json!([
            trigger(enters(1), place(2)),
            trigger(enters(2), place(1)),
            trigger(
                dies.clone(),
                json!([{"type": "set", "unit": 2, "will": 1}, {"type": "arrive", "unit": 3}])
            ),
            trigger(dies, place(1)),
        ]);
    });
    battle.play(attack(1, 2));
    let fired =
        battle.events(Viewpoint::Referee).iter().filter_map(|it| value(it)["trigger"].as_u64());
    assert_eq!((Vec::from_iter(fired), battle.outcome()), (vec![2, 3, 0, 1], None));
}

#[test]
fn a_castle_s_fall_can_end_the_battle_another_way() {
    let mut battle = scene_with("P k . . p", |it| {
        it["rules"] = json!({"castle": {"health": 1}});
        it["triggers"] = json!([trigger(
            json!({"type": "castle_fell", "player": 2}),
            json!([{"type": "end", "winner": 2}])
        )]);
    });
    battle.play(siege(1, 2));
    assert_eq!(value(battle.outcome()), json!({"winner": 2, "reason": "declared"}));
}

#[test]
fn each_faulty_trigger_or_unit_is_reported_at_its_path() {
    let mut scenario = sketch("P P P w p");
    scenario["units"][0] = json!({"name": "Guard", "key": "a", "type": "mage", "x": 0, "y": 0, "player": 1, "soldiers": 31});
    scenario["units"][1]["key"] = "a".into();
    scenario["units"][1]["orders"] = json!({"guard": {"x": 9, "y": 0}});
    scenario["units"][1]["meta"] = "x".repeat(5000).into();
    (scenario["units"][2]["reserve"], scenario["units"][2]["arrives"]) = (true.into(), 2.into());
    (scenario["units"][3]["health"], scenario["units"][3]["soldiers"]) = (50.into(), 50.into());
    let edits = json!([
        {"type": "arrive", "unit": "Guard"},
        {"type": "remove", "unit": "Gaurd"},
        {"type": "place", "unit": 1, "to": {"x": 3, "y": 0}},
        {"type": "set", "unit": 1, "soldiers": 31, "morale": 101},
        {"type": "terrain", "at": {"x": 0, "y": 1}, "terrain": "lava"},
        {"type": "end", "winner": 1},
        {"type": "set", "unit": 1},
    ]);
    scenario["triggers"] = json!([
        trigger(enters(7), edits),
        trigger(json!({"type": "castle_fell"}), say("Never")),
        trigger(json!({"type": "rond", "round": 1}), json!([])),
        trigger(json!({"type": "destroyed", "unit": 9}), say("Who?")),
    ]);
    assert_snapshot!(faults(&scenario).join("\n"));
}

#[test]
fn a_reinforcement_whose_hex_is_taken_does_not_cross_the_river() {
    let mut battle = scene_with(". . . w P . . . . . . p\n . . w P P . . . . . . .", |it| {
        let relief =
            json!({"name": "Relief", "type": "cavalry", "x": 3, "y": 1, "player": 1, "arrives": 2});
        it["units"].as_array_mut().unwrap().push(relief);
    });
    battle.play(Command::EndTurn);
    battle.play(Command::EndTurn);
    assert_eq!(battle.unit(5).pos(), Pos::new(5, 0));
}

#[test]
fn a_target_out_of_reach_is_an_error_of_the_lint_and_armies_apart_a_warning() {
    let problems = |picture: &str, change: fn(&mut Value)| {
        let mut scenario = sketch(picture);
        scenario["objectives"] = json!([{"player": 1, "type": "destroy", "unit": 2}]);
        change(&mut scenario);
        let (scenario, warnings) = Scenario::from_json_with_warnings(scenario.to_string()).unwrap();
        let apart = warnings.warnings().any(|it| it.message().contains("never meet"));
        (Vec::from_iter(scenario.lint().errors().map(|it| it.path().to_owned())).join(" "), apart)
    };
    assert_eq!(problems("P . w w w . p", |_| {}), ("$.objectives[0].unit".into(), true));
    assert_eq!(problems("P . w w . a", |_| {}), ("$.objectives[0].unit".into(), false));
    assert_eq!(problems("A . w w . p", |_| {}), (String::new(), false));
    assert_eq!(problems("A . w w p k", |_| {}), ("$.castles[0]".into(), false));
    let wings = |it: &mut Value| it["rules"] = json!({"classes": {"warrior": {"flies": true}}});
    assert_eq!(problems("P . w w w p k", wings), (String::new(), false));
    let bridge = |it: &mut Value| {
        let edits = json!([{"type": "terrain", "at": {"x": 2, "y": 0}, "terrain": "bridge"}]);
        it["triggers"] = json!([trigger(enters(1), edits)]);
    };
    assert_eq!(problems("P . w . p", bridge), (String::new(), false));
}
