//! Units that enter a battle late.

use knights_tactics::{Battle, Command, EndReason, Player, Pos};
use serde_json::{Value, json};

use crate::scene::*;

/// With one more unit, which takes the last id.
fn relieved(
    picture: &str,
    player: u32,
    (x, y): (i32, i32),
    round: u32,
    edit: fn(&mut Value),
) -> Battle {
    scene_with(picture, |scenario| {
        let unit = json!({"name": "Relief", "type": "cavalry", "x": x, "y": y, "player": player, "arrives": round});
        scenario["units"].as_array_mut().unwrap().push(unit);
        edit(scenario);
    })
}

#[test]
fn it_enters_as_its_sides_turn_starts_and_can_act_at_once() {
    let mut battle = relieved("P . . . . . . p", 1, (1, 0), 2, |_| {});
    assert_eq!((battle.state().units().count(), battle.refusal(go(3, 2, 0))), (2, "not_arrived"));
    let due = json!({"round": 2, "at": {"x": 1, "y": 0}});
    assert_eq!(value(battle.view(Player::One))["roster"][2]["arrives"], due);
    battle.round();
    assert_eq!(kinds(battle.events(Player::One)).last().unwrap(), "arrived");
    assert_eq!(kinds(battle.events(Player::Two)).last().unwrap(), "turn_started");
    battle.play(go(3, 2, 0));
    assert_eq!(relieved("P . p", 1, (1, 0), 1, |_| {}).unit(3).pos(), Pos::new(1, 0));
}

#[test]
fn a_taken_hex_gives_way_to_the_nearest_free_one_and_a_full_board_to_waiting() {
    let mut battle = relieved("P P . p .", 2, (0, 0), 1, |_| {});
    battle.play(Command::EndTurn);
    assert_eq!(battle.unit(4).pos(), Pos::new(2, 0));

    let mut full = relieved("P P p", 2, (0, 0), 1, |it| it["units"][1]["health"] = 1.into());
    full.play(Command::EndTurn);
    assert_eq!(full.refusal(go(4, 1, 0)), "not_arrived");
    full.play(attack(3, 2));
    full.round();
    assert_eq!(full.unit(4).pos(), Pos::new(1, 0));
}

#[test]
fn until_then_it_neither_keeps_its_side_alive_nor_counts_at_the_round_limit() {
    let mut battle = relieved("P p .", 2, (2, 0), 1, |it| it["units"][1]["health"] = 1.into());
    battle.play(attack(1, 2));
    assert_eq!(battle.outcome().unwrap().reason, EndReason::Elimination);

    let mut battle = relieved("P . p .", 2, (3, 0), 5, |it| it["round_limit"] = 1.into());
    battle.round();
    assert_eq!(battle.outcome().unwrap().winner, None);
}

#[test]
fn the_enemy_knows_who_is_coming_but_not_where_or_when() {
    let picture = "P . . . . . . . p .";
    let mut battles = [((9, 0), 1), ((7, 0), 2), ((1, 0), 9)]
        .map(|(at, round)| relieved(picture, 2, at, round, |_| {}));
    battles.iter_mut().for_each(|battle| (0..2).for_each(|_| battle.round()));
    for other in &battles[1..] {
        assert_eq!(battles[0].view(Player::One), other.view(Player::One));
        assert_eq!(battles[0].events(Player::One), other.events(Player::One));
    }
    assert_eq!(battles[2].view(Player::One).roster().last().unwrap().name, "Relief");
}

#[test]
fn at_the_edge_of_sight_it_is_a_nameless_move() {
    let last = |x| {
        let mut battle = relieved("P . . . . . p", 2, (x, 0), 1, |_| {});
        let event = value(battle.play(Command::EndTurn).last().unwrap());
        (event["type"].clone(), event["unit"].clone())
    };
    assert_eq!([last(2), last(3)], [(json!("arrived"), json!(3)), (json!("moved"), json!(null))]);
}
