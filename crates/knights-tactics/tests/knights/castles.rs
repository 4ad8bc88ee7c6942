//! Invariant 8.

use knights_tactics::{Battle, Command, Player, Pos};
use serde_json::{Value, json};

use crate::scene::*;

fn garrison(scenario: &mut Value, class: &str, x: u32, player: u32) {
    let unit =
        json!({"name": "Guard", "type": class, "x": x, "y": 0, "player": player, "garrison": true});
    scenario["units"].as_array_mut().unwrap().push(unit);
}

#[test]
fn a_castle_is_impassable_and_has_no_zone_of_control() {
    let mut battle = scene("P k . . . . . p \n . . . . . . . .");
    assert_eq!(battle.refusal(go(1, 1, 0)), "occupied");
    assert_eq!(battle.route(id(1), Pos::new(2, 0)).unwrap().cost, 3);
}

#[test]
fn a_castle_shoots_the_nearest_enemy_in_range_as_its_turn_ends() {
    let shot = |picture: &str| {
        let mut battle = scene(picture);
        battle.play(Command::EndTurn);
        let hurt = battle.state().units().filter(|unit| unit.soldiers() < unit.max_soldiers());
        hurt.map(|unit| (unit.id().number(), unit.max_soldiers() - unit.soldiers()))
            .collect::<Vec<_>>()
    };
    assert_eq!(shot("p . . K . p . . P"), [(2, 4)]);
    assert_eq!(shot("p . K . p . . . P"), [(1, 4)], "ties go row by row");
    assert_eq!(shot("K . . . p P"), [], "out of range");
    assert_eq!(shot("K f . p P"), [], "no clear line");
    assert_eq!(shot("k P . . . p"), [], "not its turn");
    let blind = json!({"castle": {"vision": 3}});
    let mut battle = load(&sketch("P K . . p"), &blind, 0);
    assert_eq!(kinds(&battle.play(Command::EndTurn)), ["turn_ended", "turn_started"]);
}

#[test]
fn archers_inside_add_a_tenth_of_their_number() {
    let mut battle = scene_with("K . p", |s| {
        ["archer", "archer", "warrior"].into_iter().for_each(|c| garrison(s, c, 0, 1))
    });
    battle.play(Command::EndTurn);
    assert_eq!(battle.unit(1).soldiers(), 80);
}

#[test]
fn a_garrisoned_unit_can_only_leave_and_not_in_the_turn_that_it_entered() {
    let mut battle = scene(". K A . . . . a");
    battle.play(enter(1, 2));
    let unit = battle.unit(1);
    assert_eq!(
        (unit.pos(), unit.garrison().map(|c| c.number()), unit.action_points()),
        (Pos::new(1, 0), Some(2), 6)
    );
    assert_eq!(battle.refusal(exit(1, 0, 0)), "garrison_used");
    assert_eq!(battle.refusal(go(1, 2, 0)), "garrisoned");
    battle.play(Command::EndTurn);
    battle.play(go(2, 2, 0));
    assert_eq!(battle.refusal(attack(2, 1)), "no_such_target");
    battle.play(Command::EndTurn);
    assert_eq!(battle.legal_commands(), [exit(1, 0, 0), Command::EndTurn]);
    assert_eq!(battle.refusal(attack(1, 2)), "garrisoned");
    assert_eq!(battle.refusal(exit(1, 2, 0)), "occupied");
    assert_eq!(battle.refusal(exit(1, 3, 0)), "out_of_range");
    battle.play(exit(1, 0, 0));
    assert_eq!((battle.unit(1).garrison(), battle.unit(1).action_points()), (None, 6));
    assert_eq!(battle.refusal(enter(1, 2)), "garrison_used");
    assert_eq!(battle.refusal(exit(1, 0, 0)), "not_garrisoned");
}

#[test]
fn entering_needs_an_adjacent_castle_of_ones_own_with_room() {
    assert_eq!(scene("K . P . . p").refusal(enter(1, 1)), "out_of_range");
    assert_eq!(scene("k P . . . p").refusal(enter(1, 1)), "enemy_castle");
    assert_eq!(scene("K P p").refusal(enter(1, 1)), "in_zone_of_control");
    assert_eq!(scene("K P . p").refusal(enter(1, 3)), "no_such_castle");
    let mut full = scene_with("K P . . p", |s| (0..3).for_each(|_| garrison(s, "mage", 0, 1)));
    assert_eq!(full.refusal(enter(1, 1)), "garrison_full");
}

#[test]
fn a_siege_is_an_adjacent_units_attack() {
    let damage = |picture| {
        let mut battle = scene(picture);
        let forecast = value(battle.forecast(siege(1, 2)).unwrap());
        let events = battle.play(siege(1, 2));
        assert_eq!((events.len(), &value(&events[0])["damage"]), (1, &forecast["damage"]));
        assert_eq!(battle.refusal(siege(1, 2)), "already_attacked");
        forecast["damage"].as_u64().unwrap()
    };
    assert_eq!((damage("P k . p"), damage("C k . p")), (40, 12));
    assert_eq!(scene("P . k . p").refusal(siege(1, 3)), "out_of_range");
    assert_eq!(scene("P K . p").refusal(siege(1, 2)), "own_castle");
}

#[test]
fn eight_full_strength_warrior_hits_fell_a_castle() {
    let battle = scene("P k . p");
    let castle = battle.state().castles().next().unwrap();
    assert_eq!(value(battle.forecast(siege(1, 2)).unwrap())["damage"], castle.max_health() / 8);
}

fn storm(picture: &str) -> Battle {
    let mut scenario = sketch(picture);
    (0..2).for_each(|_| garrison(&mut scenario, "warrior", 1, 2));
    load(&scenario, &json!({"castle": {"health": 40}}), 0)
}

#[test]
fn a_garrison_flees_a_falling_castle_or_is_lost() {
    let mut battle = storm("P k . M k");
    let seen = battle.play(siege(1, 2));
    let all = battle.history().last().unwrap().events;
    assert_eq!(kinds(all), ["besieged", "exited_garrison", "destroyed", "castle_fell"]);
    assert_eq!(kinds(&seen), ["besieged", "moved", "castle_fell"], "the lost unit is never seen");
    assert_eq!((battle.unit(2).pos(), battle.outcome()), (Pos::new(2, 0), None));
    assert!(battle.view(Player::One).roster().all(|entry| !entry.destroyed));
    assert_eq!(battle.refusal(siege(1, 2)), "no_such_castle");
    battle.play(go(1, 1, 0));
}

#[test]
fn a_side_loses_with_its_last_castle() {
    let mut battle = storm("P k . .");
    battle.play(siege(1, 2));
    assert_eq!(value(battle.outcome()), json!({"winner": 1, "reason": "castles"}));
}
