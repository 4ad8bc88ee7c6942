//! Invariants 9.1 and 9.2.

use knights_tactics::{Battle, Command, Direction, Pos};
use serde_json::json;

use crate::scene::*;

fn push(battle: &Battle, target: u32) -> String {
    value(battle.forecast(charge(1, target)).unwrap())["push"].as_str().unwrap().into()
}

#[test]
fn a_charge_doubles_casualties_pushes_and_disrupts() {
    let mut battle = scene("C p . .");
    assert_eq!(push(&battle, 2), "yes");
    assert_eq!(kinds(&battle.play(charge(1, 2))), ["attacked", "pushed"]);
    let [one, two] = [1, 2].map(|n| battle.unit(n));
    // 0.5 × 25 × 50/80 × 1.15 × 2 = 17.97.
    assert_eq!((two.soldiers(), two.pos(), two.is_disrupted()), (83, Pos::new(2, 0), true));
    assert_eq!(
        (one.soldiers(), one.pos(), one.action_points(), one.will()),
        (50, Pos::new(1, 0), 5, 60)
    );
    assert!(one.has_acted() && one.has_used_special() && one.has_moved());
    assert_eq!(battle.refusal(attack(1, 2)), "already_attacked");
    assert_eq!(battle.refusal(breakaway(1)), "special_used");
    battle.play(Command::EndTurn);
    assert!(battle.unit(2).is_disrupted());
    battle.play(Command::EndTurn);
    assert!(!battle.unit(2).is_disrupted());
}

#[test]
fn a_charge_pushes_only_onto_a_free_passable_hex() {
    for picture in ["C p", "C p w", "C p a", "C p A", "C p k"] {
        let mut battle = scene(picture);
        assert_eq!(push(&battle, 2), "no", "{picture}");
        assert_eq!(kinds(&battle.play(charge(1, 2))), ["attacked"], "{picture}");
    }
}

#[test]
fn a_push_into_the_fog_is_unknown() {
    for (picture, events) in [("C fp .", 2), ("C fp w", 1), ("C fp a", 1)] {
        let mut battle = scene(picture);
        assert_eq!(push(&battle, 2), "unknown");
        assert_eq!(battle.play(charge(1, 2)).len(), events);
    }
}

#[test]
fn a_charger_follows_whatever_the_zones_of_control() {
    let mut battle = scene("C p . \n p . .");
    battle.play(charge(1, 2));
    assert_eq!(battle.unit(1).pos(), Pos::new(1, 0));
}

#[test]
fn a_push_parts_the_target_from_its_other_opponent() {
    let mut battle = scene("C p . \n P . .");
    battle.play(attack(3, 2));
    battle.play(charge(1, 2));
    assert_eq!((battle.unit(3).engaged_with(), battle.unit(2).engaged_with()), (None, Some(id(1))));
}

#[test]
fn a_charge_needs_undisrupted_cavalry_beside_its_target_with_will() {
    assert_eq!(scene("P p").refusal(charge(1, 2)), "missing_behaviour");
    assert_eq!(scene("C . p").refusal(charge(1, 2)), "out_of_range");
    assert_eq!(scene("lC p").refusal(charge(1, 2)), "disrupted");
    let weak = json!({"will": {"maximum": 39}});
    assert_eq!(load(&sketch("C p"), &weak, 0).refusal(charge(1, 2)), "not_enough_will");
    let mut battle = scene("C . . . . . . p");
    battle.play(go(1, 6, 0));
    assert_eq!(battle.refusal(charge(1, 2)), "not_enough_action_points");
    let mut battle = scene("C c");
    battle.play(charge(1, 2));
    battle.play(Command::EndTurn);
    assert_eq!(battle.refusal(charge(2, 1)), "disrupted");
}

#[test]
fn a_breakaway_frees_one_move() {
    let mut battle = scene("p . . C p");
    battle.play(attack(2, 3));
    assert_eq!(battle.refusal(go(2, 2, 0)), "in_zone_of_control");
    battle.play(breakaway(2));
    assert_eq!((battle.unit(2).will(), battle.unit(2).action_points()), (90, 5));
    assert_eq!(battle.refusal(breakaway(2)), "special_used");
    battle.play(go(2, 1, 0));
    assert_eq!((battle.unit(2).engaged_with(), battle.unit(3).engaged_with()), (None, None));
    assert_eq!(battle.refusal(go(2, 2, 0)), "in_zone_of_control");
    battle.play(rotate(2, Direction::East));
}

#[test]
fn a_freed_unit_cannot_pass_through_an_enemy() {
    let mut battle = scene(". C p . .");
    battle.play(breakaway(1));
    assert_eq!(battle.refusal(go(1, 3, 0)), "no_route");
    assert_eq!(battle.refusal(charge(1, 2)), "special_used");
}

#[test]
fn a_breakaway_needs_cavalry_in_a_zone_with_forty_will() {
    assert_eq!(scene(". P p").refusal(breakaway(1)), "missing_behaviour");
    assert_eq!(scene("C . p").refusal(breakaway(1)), "not_in_zone_of_control");
    let with_will = |will: u32| load(&sketch(". C p"), &json!({"will": {"maximum": will}}), 0);
    assert_eq!(with_will(39).refusal(breakaway(1)), "not_enough_will");
    with_will(40).play(breakaway(1));
}

#[test]
fn a_breakaway_succeeds_as_often_as_will_says_and_only_then_costs_will() {
    let scenario = load(&sketch(". C p"), &json!({"will": {"maximum": 60}}), 0).scenario().clone();
    let successes = (0..2000).filter(|&seed| {
        let mut battle = Battle::new(&scenario, seed);
        battle.submit(breakaway(1)).unwrap();
        let freed = battle.state().check(go(1, 0, 0)).is_ok();
        assert_eq!(
            (battle.unit(1).will(), battle.unit(1).action_points()),
            (if freed { 50 } else { 60 }, 8)
        );
        freed
    });
    let successes = successes.count();
    assert!((1130..=1270).contains(&successes), "{successes} of 2000");
}
