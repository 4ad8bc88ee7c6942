//! The referee's edits.

use knights_tactics::{Action, Battle, Command, Event, Player, Pos, Viewpoint};
use serde_json::{Value, json};

use crate::scene::*;

/// Makes an edit that must be allowed, and audits the result.
#[track_caller]
fn make(battle: &mut Battle, change: Value) -> Vec<String> {
    let events = kinds(battle.edit(edit(change)).unwrap());
    assert_eq!(battle.audit(), []);
    assert_eq!(Battle::from_json(battle.to_json()).as_ref(), Ok(&*battle));
    events
}

fn terrain(x: i32, name: &str) -> Value {
    json!({"type": "terrain", "at": {"x": x, "y": 0}, "terrain": name})
}

fn place(unit: u32, x: i32) -> Value {
    json!({"type": "place", "unit": unit, "to": {"x": x, "y": 0}})
}

#[test]
fn an_edit_that_would_break_an_invariant_is_refused_and_changes_nothing() {
    let mut battle = scene("P P w K . . p");
    for (change, code) in [
        (place(1, 1), "occupied"),
        (place(1, 3), "occupied"),
        (place(1, 2), "impassable"),
        (place(1, 7), "off_board"),
        (place(9, 4), "no_such_unit"),
        (terrain(0, "water"), "impassable"),
        (terrain(3, "road"), "occupied"),
        (terrain(4, "lava"), "no_such_terrain"),
        (json!({"type": "remove", "unit": "warrior"}), "shared_name"),
        (json!({"type": "arrive", "unit": 1}), "not_waiting"),
        (json!({"type": "set", "unit": 1}), "nothing_to_set"),
        (json!({"type": "set", "unit": 1, "morale": 5, "soldiers": 101}), "out_of_range"),
        (json!({"type": "set", "unit": 1, "soldiers": 0}), "out_of_range"),
        (json!({"type": "set", "unit": 3, "action_points": 1}), "not_its_turn"),
    ] {
        let before = battle.clone();
        assert_eq!(battle.edit(edit(change.clone())).unwrap_err().code(), code, "{change}");
        assert_eq!(battle, before);
    }
    battle.stage(Command::EndTurn, Player::One).unwrap();
    assert_eq!(battle.edit(edit(place(1, 4))).unwrap_err().code(), "animating");
}

#[test]
fn edits_have_the_consequences_that_blows_have() {
    let mut battle = scene_with("P p . .", |it| it["rules"] = json!({"routing": {}}));
    battle.play(attack(1, 2));
    assert_eq!(make(&mut battle, place(2, 3)), ["placed"]);
    assert_eq!(battle.unit(1).engaged_with(), None);
    assert_eq!(
        make(&mut battle, json!({"type": "set", "unit": 2, "morale": 10})),
        ["edited", "routed"]
    );
    assert_eq!(
        make(&mut battle, json!({"type": "set", "unit": 2, "morale": 50})),
        ["edited", "rallied"]
    );
    assert_eq!(
        make(&mut battle, json!({"type": "remove", "unit": 2})),
        ["destroyed", "battle_ended"]
    );
    assert_eq!(battle.edit(edit(place(1, 2))).unwrap_err().code(), "battle_over");
}

#[test]
fn the_referee_can_declare_a_winner_or_a_draw() {
    for winner in [json!(2), Value::Null] {
        let mut battle = scene("P . p");
        make(&mut battle, json!({"type": "end", "winner": winner}));
        assert_eq!(value(battle.outcome()), json!({"winner": winner, "reason": "declared"}));
    }
}

#[test]
fn a_player_remembers_the_old_terrain_until_it_looks_again() {
    let mut battle = scene("C . . . . . . . . . . . . . p");
    battle.play(go(1, 4, 0));
    battle.play(go(1, 0, 0));
    battle.round();
    let (before, seen) = (battle.view(Player::One), battle.events(Player::One).len());
    make(&mut battle, terrain(6, "water"));
    assert_eq!((battle.view(Player::One), battle.events(Player::One).len()), (before, seen));
    assert_eq!(value(battle.play(go(1, 7, 0)))[0]["stopped"], "obstacle");
    assert_eq!(battle.view(Player::One).terrain_type(Pos::new(6, 0)).unwrap().name(), "water");
    assert_eq!(battle.undo(Player::One).unwrap_err().code(), "revealed");
}

#[test]
fn a_change_in_sight_is_told_and_changes_what_can_be_seen() {
    let mut battle = scene("A . . p . . .");
    make(&mut battle, terrain(1, "Dense Forest"));
    assert_eq!(
        (fog(&battle).as_str(), kinds(battle.events(Player::One))),
        ("V V e e e # #", vec!["terrain_changed".into()])
    );
    make(&mut battle, terrain(1, "road"));
    assert_eq!(fog(&battle), "V V V V p # #");
}

#[test]
fn a_text_goes_to_those_that_it_is_for() {
    let mut battle = scene("P . p");
    make(&mut battle, json!({"type": "say", "text": "Psst", "player": 2}));
    make(&mut battle, json!({"type": "say", "text": "Hear\nye\u{1b}"}));
    assert_eq!(Player::ALL.map(|player| battle.events(player).len()), [1, 2]);
    assert_eq!(
        battle.view(Player::One).describe(&battle.events(Player::One)[0]),
        "“Hear ye\\u001b”"
    );
}

#[test]
fn only_the_referee_undoes_an_edit_and_an_unseen_one_is_in_no_player_s_way() {
    let mut battle = scene("P . . . . . . p");
    let turn = rotate(1, knights_tactics::Direction::West);
    let wound = |unit: u32| json!({"type": "set", "unit": unit, "soldiers": 9});
    battle.play(turn);
    make(&mut battle, wound(2));
    make(&mut battle, wound(1));
    assert_eq!(battle.undo(Player::One).unwrap_err().code(), "edited");
    assert_eq!(battle.undo(Viewpoint::Referee), Ok(Action::Edit(edit(wound(1)))));
    assert_eq!(battle.undo(Player::One), Ok(Action::Command(turn)));
    assert!(matches!(battle.events(Viewpoint::Referee), [Event::Edited { soldiers: 9, .. }]));
    assert_eq!(battle.undo(Player::One).unwrap_err().code(), "nothing_to_undo");
}

#[test]
fn a_unit_whose_hex_was_taken_unseen_goes_back_to_the_nearest_other() {
    // The archers watch the way, so the move shows nothing new.
    let mut opening = scene("P . . . . A . . . M . p");
    opening.play(go(1, 4, 0));
    for taken in [terrain(0, "water"), json!({"type": "place", "unit": 3, "to": {"x": 0, "y": 0}})]
    {
        let mut battle = opening.clone();
        make(&mut battle, taken.clone());
        assert_eq!(battle.view(Player::One), opening.view(Player::One));
        assert_eq!(battle.undo(Player::One), Ok(Action::Command(go(1, 4, 0))));
        assert_eq!((battle.unit(1).pos().x, battle.unit(1).action_points()), (1, 8));
        assert_eq!(battle.history().next_back().unwrap().action, &Action::Edit(edit(taken)));
        assert_eq!(Battle::from_json(battle.to_json()).unwrap(), battle);
    }
}
