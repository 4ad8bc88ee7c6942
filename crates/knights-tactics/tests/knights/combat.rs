//! Invariant 4, with figures worked out by hand from the formula.

use knights_tactics::{Battle, Command, Direction, Forecast};
use serde_json::json;

use crate::scene::*;

/// The casualties of unit 1's attack on unit 2, which must be as forecast, and its modifiers.
fn blow(mut battle: Battle) -> (u32, String) {
    let Ok(Forecast::Attack { blow, .. }) = battle.forecast(attack(1, 2)) else {
        panic!("no attack")
    };
    let before = battle.unit(2).soldiers();
    battle.play(attack(1, 2));
    assert_eq!(
        before - battle.state().unit(id(2)).map_or(0, |unit| unit.soldiers()),
        blow.casualties
    );
    let modifiers: Vec<_> =
        blow.modifiers.iter().map(|m| format!("{} {}", m.kind, m.factor)).collect();
    (blow.casualties, modifiers.join(", "))
}

#[test]
fn melee_has_a_blow_a_counter_and_an_engagement() {
    let mut battle = scene("P p");
    // 0.5 × 40 × 40/70 = 11.4; then 0.5 × 40 × 24/54 × 0.98 = 8.7.
    insta::assert_snapshot!(hexgeo_json(&battle.forecast(attack(1, 2)).unwrap()));
    let events = battle.play(attack(1, 2));
    insta::assert_snapshot!("melee_events", hexgeo_json(&events));
    let [one, two] = [1, 2].map(|n| battle.unit(n));
    assert_eq!((two.soldiers(), two.morale(), one.soldiers(), one.morale()), (89, 96, 92, 97));
    assert_eq!((one.engaged_with(), two.engaged_with()), (Some(id(2)), Some(id(1))));
    assert_eq!((one.action_points(), one.has_acted(), two.action_points()), (4, true, 8));
    assert_eq!(battle.refusal(attack(1, 2)), "already_attacked");
    assert_eq!(battle.refusal(rotate(1, Direction::West)), "engaged");
}

fn hexgeo_json(value: &impl serde::Serialize) -> String {
    hexgeo_files::json::to_string(value)
}

#[test]
fn only_enemies_in_range_and_sight_can_be_attacked() {
    let mut battle = scene("A P . p . p");
    assert_eq!(battle.refusal(attack(1, 2)), "no_such_target");
    assert_eq!(battle.refusal(attack(2, 3)), "out_of_range");
    assert_eq!(battle.refusal(attack(1, 4)), "no_such_target");
    battle.play(attack(1, 3));
    assert_eq!(scene("A . . P p").refusal(attack(1, 3)), "out_of_range");
    assert_eq!(scene("G . P p").refusal(attack(1, 3)), "out_of_range");
}

#[test]
fn an_attack_needs_its_action_points() {
    let mut battle = scene("P . . . . . p");
    battle.play(go(1, 5, 0));
    assert_eq!(battle.refusal(attack(1, 2)), "not_enough_action_points");
}

#[test]
fn terrain_blocks_a_shot_that_a_friend_could_spot_for() {
    assert_eq!(scene("A f . p P").refusal(attack(1, 2)), "no_line_of_fire");
    scene("A l w p P").play(attack(1, 2));
}

#[test]
fn shots_draw_no_counter_and_archers_never_give_one() {
    assert_eq!(kinds(&scene("A . p").play(attack(1, 2))), ["attacked"]);
    assert_eq!(kinds(&scene("P a").play(attack(1, 2))), ["attacked"]);
    assert_eq!(kinds(&scene("A p").play(attack(1, 2))), ["attacked", "attacked"]);
    let mut battle = scene("A . p");
    battle.play(attack(1, 2));
    assert_eq!(battle.unit(1).engaged_with(), None);
}

#[test]
fn flanks_and_the_rear_take_more_and_lose_more_morale() {
    for (facing, casualties, morale) in [
        ("w", 11, 96),
        ("nw", 11, 96),
        ("sw", 11, 96),
        ("ne", 14, 85),
        ("se", 14, 85),
        ("e", 17, 79),
    ] {
        let mut battle = scene_with("P p", |s| s["units"][1]["facing"] = facing.into());
        battle.play(attack(1, 2));
        assert_eq!(
            (100 - battle.unit(2).soldiers(), battle.unit(2).morale()),
            (casualties, morale)
        );
    }
}

#[test]
fn a_shot_along_a_boundary_favours_the_defender() {
    // The archer is due north, between the target's north-east and north-west sides.
    let arcs = ["e", "ne", "nw", "w", "sw", "se"].map(|facing| {
        let battle =
            scene_with(". A . \n . . . \n . p .", |s| s["units"][1]["facing"] = facing.into());
        blow(battle).1
    });
    assert_eq!(arcs, ["", "", "", "", "flank 1.25", "flank 1.25"]);
}

#[test]
fn an_attacker_turns_to_its_target_unless_it_is_engaged() {
    let mut battle = scene("p P p");
    battle.play(attack(2, 1));
    assert_eq!(battle.unit(2).facing(), Direction::West);
    battle.play(Command::EndTurn);
    battle.play(attack(1, 2));
    battle.play(Command::EndTurn);
    let events = battle.play(attack(2, 3));
    assert_eq!(battle.unit(2).facing(), Direction::West);
    assert_eq!(value(&events[1])["arc"], "rear");
    assert_eq!(battle.unit(2).engaged_with(), Some(id(3)), "it names its latest opponent");
}

#[test]
fn height_counts_for_shots_only() {
    assert_eq!(blow(scene("A . p")), (13, "".into()));
    assert_eq!(blow(scene("hA . p")), (20, "downhill 1.5".into()));
    // 0.5 × 40 × 60/100, halved.
    assert_eq!(blow(scene("A . hp")), (6, "uphill 0.5".into()));
    assert_eq!(blow(scene("hA . hp")), (12, "".into()));
    assert_eq!(blow(scene("hA p")), (13, "".into()));
}

#[test]
fn terrain_helps_the_defender_and_suits_some_attackers() {
    assert_eq!(blow(scene("P Hp")), (9, "".into()));
    assert_eq!(blow(scene("fA . p")), (16, "terrain 1.2".into()));
    assert_eq!(blow(scene("C p")), (8, "terrain 1.15".into()));
}

#[test]
fn low_morale_lowers_damage() {
    assert_eq!(
        blow(scene_with("P p", |s| s["units"][0]["morale"] = 0.into())),
        (5, "morale 0.5".into())
    );
    assert_eq!(
        blow(scene_with("P p", |s| s["units"][0]["morale"] = 75.into())),
        (10, "morale 0.875".into())
    );
}

#[test]
fn disruption_halves_damage_and_defence() {
    // 0.5 × 25 × 50/80 × 0.6 × 0.5 = 2.3.
    assert_eq!(blow(scene("sC p")), (2, "terrain 0.6, disrupted 0.5".into()));
    // 0.5 × 40 × 40/52.5 = 15.2, against 12.3 on plains.
    assert_eq!((blow(scene("P sc")).0, blow(scene("P c")).0), (15, 12));
    for (terrain, disrupted) in
        [("l", true), ("f", true), ("F", true), ("s", true), ("m", true), ("h", false)]
    {
        let battle = scene(&format!("{terrain}C {terrain}p"));
        assert_eq!(
            (battle.unit(1).is_disrupted(), battle.unit(2).is_disrupted()),
            (disrupted, false)
        );
    }
}

#[test]
fn generals_change_attack_defence_and_morale() {
    let led = |unit: usize, general: &str| {
        blow(scene_with("P p", |s| {
            s["units"][unit]["generals"] = json!([general]);
            s["units"][0]["morale"] = 60.into();
        }))
    };
    assert_eq!(led(0, "marshal"), (10, "morale 0.8, attacker_generals 1.2".into()));
    assert_eq!(led(1, "castellan"), (7, "morale 0.8, defender_generals 0.8".into()));
    assert_eq!(led(0, "standard_bearer"), (10, "morale 0.9".into()));
}

#[test]
fn a_blow_kills_at_least_one_and_at_most_all() {
    assert_eq!(blow(scene_with("P p", |s| s["units"][0]["health"] = 1.into())).0, 1);
    let mut battle = scene_with("P p . . p", |s| s["units"][1]["health"] = 3.into());
    assert_eq!(blow(battle.clone()).0, 3);
    assert_eq!(kinds(&battle.play(attack(1, 2))), ["attacked", "destroyed"]);
    assert!(battle.state().unit(id(2)).is_none());
    assert_eq!(battle.unit(1).engaged_with(), None);
    battle.play(go(1, 1, 0));
}

#[test]
fn the_greatest_figures_that_rules_allow_do_not_overflow() {
    let names = ["a", "b", "c", "d", "e", "f", "g", "h"];
    let general = json!({"attack_percent": 50, "defence_percent": 1, "morale": 0, "vision": 4});
    let class = json!({"soldiers": 10000, "attack_percent": 2000, "defence": 1000, "frontage": 1000, "siege_percent": 500, "vision": 12});
    let rules = json!({
        "classes": {"cavalry": class, "warrior": class},
        "terrain": {"plains": {"defence": 1000, "vision": 4, "combat_percent": {"cavalry": 500, "warrior": 500}}},
        "combat": {"base_percent": 100, "rear_percent": 500, "counter_percent": 200},
        "morale": {"loss": 1000},
        "charge": {"casualties_percent": 500},
        "max_generals": 8,
        "generals": names.iter().map(|&name| (name.to_owned(), general.clone())).collect::<serde_json::Map<_, _>>(),
    });
    let mut scenario = sketch("k C p");
    for unit in scenario["units"].as_array_mut().unwrap() {
        (unit["generals"], unit["morale"], unit["facing"]) =
            (json!(names), json!(99), json!("east"));
    }
    let battle = load(&scenario, &rules, 0);
    assert_eq!(value(battle.forecast(charge(1, 2)).unwrap())["blow"]["casualties"], 10000);
    assert_eq!(value(battle.forecast(siege(1, 1)).unwrap())["health"], 0);
    let (mut one, mut two) =
        (knights_tactics::SearchAi::new(1).with_budget(200), knights_tactics::GreedyAi::new(1));
    assert!(battle.clone().play_out(&mut one, &mut two).unwrap().winner.is_some());
}
