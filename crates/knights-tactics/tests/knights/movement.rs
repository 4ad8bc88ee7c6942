//! Invariants 1, 3, 7 and 9.3.

use knights_tactics::{Command, Direction, Pos};
use serde_json::json;

use crate::scene::*;

#[test]
fn every_neighbour_costs_the_same() {
    let battle = scene(". . . w p \n . P . w . \n . . . w .");
    assert_eq!(reach(&battle, 2), "2 1 1 - -\n 1 - 1 - -\n2 1 1 - -");
}

#[test]
fn costs_are_summed_and_rounded_up_once() {
    // Half a point for each road, then 2 × 0.9 for a warrior in forest.
    let mut battle = scene("P r r r f . M M p");
    battle.play(go(1, 1, 0));
    assert_eq!(battle.unit(1).action_points(), 7);
    battle.play(go(1, 4, 0));
    assert_eq!(battle.unit(1).action_points(), 4);
}

#[test]
fn a_road_costs_every_class_half_a_point() {
    for class in ["P", "A", "C", "G"] {
        assert_eq!(reach(&scene(&format!("{class} r r M p")), 1), "- 1 1 - -", "{class}");
    }
}

#[test]
fn terrain_cost_is_multiplied_by_the_class_factor() {
    let costs = ["P", "A", "C", "G"].map(|class| reach(&scene(&format!("{class} s M p")), 1));
    assert_eq!(costs, ["- 3 - -", "- 4 - -", "- 8 - -", "- 5 - -"]);
}

#[test]
fn impassable_terrain_can_be_neither_entered_nor_crossed() {
    for terrain in ["w", "W", "M"] {
        let mut battle = scene(&format!("P {terrain} . . . . p"));
        assert_eq!(battle.refusal(go(1, 1, 0)), "impassable");
        assert_eq!(battle.refusal(go(1, 2, 0)), "no_route");
    }
}

#[test]
fn a_move_stays_on_the_board_and_within_action_points() {
    let mut battle = scene("P . . . . . . . . . . . p");
    for (x, y) in [(-1, 0), (0, 1), (13, 0), (i32::MAX, i32::MIN)] {
        assert_eq!(battle.refusal(go(1, x, y)), "off_board");
    }
    let error = battle.submit(go(1, 9, 0)).unwrap_err();
    assert_eq!(error.to_string(), "reaching (9, 0) costs 9 AP, but 8 remain");
    assert!(!battle.unit(1).has_moved());
    battle.play(go(1, 8, 0));
    assert!(battle.unit(1).has_moved());
    assert_eq!(battle.legal_commands(), [Command::EndTurn], "nothing is free at 0 AP");
}

#[test]
fn a_unit_passes_friends_but_never_stops_on_one() {
    let mut battle = scene("P A A . M p");
    assert_eq!(battle.refusal(go(1, 1, 0)), "occupied");
    battle.play(go(1, 3, 0));
    assert_eq!(battle.unit(1).action_points(), 5);
}

#[test]
fn a_unit_that_cannot_pay_through_a_friend_stops_before_it() {
    // The mage cannot see the swamp at first, and it leaves too little to pass the archers.
    let mut battle = scene("G f s . A . M p");
    battle.play(go(1, 1, 0));
    battle.round();
    assert_eq!(battle.refusal(go(1, 5, 0)), "too_far");
    let mut battle = scene("G . . . d f A . M p");
    let events = battle.play(go(1, 4, 0));
    assert_eq!(value(&events[0])["cost"], 5);
    let mut battle = scene("P . . . d f A . M p");
    let events = battle.play(go(1, 7, 0));
    assert_eq!(value(&events[0])["stopped"], "action_points");
    assert_eq!((battle.unit(1).pos(), battle.unit(1).action_points()), (Pos::new(5, 0), 1));
}

#[test]
fn entering_a_zone_of_control_ends_the_move() {
    let mut battle = scene(". . . . . . \n C . . p . . \n . . . . . .");
    assert_eq!(reach(&battle, 1), "1 1 2 3 - -\n - 1 2 - - -\n1 1 2 3 - -");
    battle.play(go(1, 2, 1));
    assert_eq!(battle.refusal(go(1, 1, 1)), "in_zone_of_control");
}

#[test]
fn a_contact_has_a_zone_of_control_too() {
    let battle = scene("P . . p . \n w . . . .");
    assert_eq!(reach(&battle, 1), "- 1 2 - -\n - 2 3 - -");
}

#[test]
fn hidden_hexes_are_planned_as_plains_and_paid_at_their_true_cost() {
    let mut battle = scene("P . . . s s . . M p");
    let route = battle.route(id(1), Pos::new(7, 0)).unwrap();
    assert_eq!((route.cost, route.path.len()), (7, 8));
    let events = battle.play(go(1, 7, 0));
    assert_eq!(value(&events[0])["stopped"], "action_points");
    assert_eq!((battle.unit(1).pos(), battle.unit(1).action_points()), (Pos::new(4, 0), 2));
}

#[test]
fn a_move_stops_at_an_unseen_obstacle_or_zone() {
    for (picture, stop, x) in [
        ("P . . . . w . . p", "obstacle", 4),
        ("P . . . . k . . p", "obstacle", 4),
        ("P . . . . . p . .", "zone_of_control", 5),
    ] {
        let mut battle = scene(picture);
        let events = battle.play(go(1, 7, 0));
        assert_eq!(value(&events[0])["stopped"], stop);
        assert_eq!((battle.unit(1).pos().x, battle.unit(1).action_points()), (x, 8 - x as u32));
    }
}

#[test]
fn a_unit_faces_its_last_step() {
    let mut battle = scene("P . w . p \n w . w . .");
    battle.play(go(1, 1, 1));
    assert_eq!(battle.unit(1).facing(), Direction::SouthEast);
}

#[test]
fn rotating_costs_a_point_for_each_sixty_degrees() {
    let mut battle = scene("P . . . p");
    assert_eq!(battle.refusal(rotate(1, Direction::East)), "already_facing");
    for (facing, left) in
        [(Direction::SouthEast, 7), (Direction::NorthEast, 5), (Direction::SouthWest, 2)]
    {
        battle.play(rotate(1, facing));
        assert_eq!((battle.unit(1).facing(), battle.unit(1).action_points()), (facing, left));
    }
    assert_eq!(battle.refusal(rotate(1, Direction::NorthEast)), "not_enough_action_points");
}

#[test]
fn a_class_does_only_what_its_behaviours_list() {
    let rules = json!({"classes": {"warrior": {"behaviours": ["attack"]}}});
    let mut battle = load(&sketch("K P . . p"), &rules, 0);
    for command in [go(1, 2, 0), rotate(1, Direction::West), enter(1, 1), siege(1, 1)] {
        assert_eq!(battle.refusal(command), "missing_behaviour");
    }
}
