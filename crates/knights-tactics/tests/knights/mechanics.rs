//! The keys of unit and terrain types that add mechanics.

use knights_tactics::{Battle, Command, Event, Forecast, Guesses, Player, Pos, Push};
use serde_json::{Value, json};

use crate::scene::*;

/// The scene with these rules, and unit 1 of a type with these keys.
fn with_type(picture: &str, keys: Value, mut rules: Value) -> Battle {
    rules["unit_types"]["own"] = keys;
    scene_with(picture, |it| (it["rules"], it["units"][0]["type"]) = (rules, "own".into()))
}

fn boat() -> Value {
    json!({"base": "warrior", "enters_only": ["water"]})
}

#[test]
fn a_type_enters_its_impassable_terrain_at_1_before_its_factor() {
    let goat = json!({"base": "mage", "vision": 9, "enters": ["water", "deep_water"]});
    let slow = json!({"terrain": {"deep_water": {"move_percent": {"own": 300}}}});
    let mut battle = with_type("G w W . M . p", goat, slow);
    assert_eq!(reach(&battle, 1), "- 1 4 5 - - -");
    assert_eq!(battle.refusal(go(1, 4, 0)), "impassable");
    battle.play(go(1, 2, 0));
    assert_eq!(Battle::from_json(battle.to_json()).unwrap(), battle);
}

#[test]
fn a_boat_keeps_to_the_water_and_takes_the_unexplored_for_it() {
    let mut battle = with_type("wP w w w w . p\n . . . . . . .", boat(), json!({}));
    let error = battle.state().check(go(1, 0, 1)).unwrap_err();
    assert_eq!(error.to_string(), "(0, 1) is plains, which unit 1 cannot enter");
    assert_eq!(value(battle.play(go(1, 5, 0)))[0]["stopped"], "obstacle");
    assert_eq!(battle.unit(1).pos(), Pos::new(4, 0));
}

#[test]
fn an_unseen_boat_is_imagined_on_water() {
    let battle = with_type("wP w . . . . . . . p", boat(), json!({}));
    assert_eq!(battle.view(Player::Two).imagine(&Guesses::new(1)).unwrap().audit(), []);
}

#[test]
fn a_flier_pays_1_everywhere_and_ignores_zones_of_control() {
    let bird = json!({"base": "cavalry", "flies": true, "action_points": 4, "vision": 9});
    let mut battle = with_type("C s r w W .\n p p . . . .", bird, json!({}));
    assert_eq!(reach(&battle, 1), "- 1 2 3 4 -\n - - 3 4 - -");
    assert_eq!(battle.refusal(breakaway(1)), "not_in_zone_of_control");
    assert_eq!(value(battle.play(go(1, 4, 0)))[0]["stopped"], Value::Null);
}

#[test]
fn a_push_needs_ground_that_both_units_can_stand_on() {
    let pushes = |picture: &str, keys: Value| {
        let mut battle = scene_with(picture, |it| {
            (it["rules"], it["units"][1]["type"]) =
                (json!({"unit_types": {"own": keys}}), "own".into());
        });
        let Ok(Forecast::Charge { push, .. }) = battle.forecast(charge(1, 2)) else { panic!() };
        assert_eq!(kinds(&battle.play(charge(1, 2))).contains(&"pushed".into()), push == Push::Yes);
        push == Push::Yes
    };
    assert!(pushes("C p w", json!({"base": "warrior", "enters": ["water"]})));
    assert!(!pushes("C wp w", boat()));
    assert!(!pushes("C p d", json!({"base": "warrior", "enters_only": ["plains"]})));
}

#[test]
fn a_boat_neither_enters_a_castle_on_land_nor_arrives_ashore() {
    assert_eq!(with_type("wP K . . p", boat(), json!({})).refusal(enter(1, 2)), "impassable");
    let mut battle = scene_with(". wP w P . . p", |it| {
        it["rules"] = json!({"unit_types": {"own": boat()}});
        it["units"][0]["type"] = "own".into();
        let mut second = it["units"][0].clone();
        second["arrives"] = 2.into();
        it["units"].as_array_mut().unwrap().push(second);
    });
    battle.round();
    assert_eq!(battle.unit(4).pos(), Pos::new(2, 0));
}

#[test]
fn a_catapult_shoots_over_a_hill_at_what_a_friend_sees_but_not_up_close() {
    let catapult = json!({"base": "mage", "range": 4, "min_range": 2, "indirect": true});
    let mut battle = with_type(
        "p G h . p P",
        json!({"base": "warrior"}),
        json!({"classes": {"mage": {"range": 4}}}),
    );
    assert_eq!(battle.refusal(attack(2, 3)), "no_line_of_fire");
    let mut battle = with_type("G h . p P\n p . . . .", catapult.clone(), json!({}));
    assert_eq!(battle.refusal(attack(1, 4)), "too_close");
    battle.play(attack(1, 2));
    battle.play(Command::EndTurn);
    assert_eq!(kinds(&battle.play(attack(4, 1))), ["attacked"], "it does not counter");
    assert_eq!(with_type("G h . p", catapult, json!({})).refusal(attack(1, 2)), "no_such_target");
}

fn duel(hit_percent: u32, cover_percent: u32, seed: u64) -> Battle {
    let rules = json!({
        "classes": {"warrior": {"hit_percent": hit_percent}, "cavalry": {"hit_percent": hit_percent}},
        "terrain": {"desert": {"cover_percent": cover_percent}}
    });
    load(&sketch("P dp . .\n C . . ."), &rules, seed)
}

#[test]
fn ten_thousand_blows_hit_as_often_as_their_forecasts_say() {
    for (hit_percent, cover, chances) in [(85, 20, [65, 85]), (100, 75, [25, 100]), (1, 0, [1, 1])]
    {
        let scenario = duel(hit_percent, cover, 0).scenario().clone();
        let forecast = value(Battle::new(&scenario, 0).forecast(attack(1, 2)).unwrap());
        assert_eq!(
            [&forecast["chance_percent"], &forecast["counter"]["chance_percent"]],
            chances.map(Value::from).each_ref()
        );
        let mut hits = [0.0; 2];
        for seed in 0..10_000 {
            let mut battle = Battle::new(&scenario, seed);
            for (hits, blow) in hits.iter_mut().zip(battle.submit(attack(1, 2)).unwrap()) {
                *hits += f64::from(matches!(blow, Event::Attacked { missed: false, .. }));
            }
        }
        println!("chances {chances:?} gave {hits:?} hits of 10,000");
        for (hits, chance) in hits.into_iter().zip(chances.map(|it| f64::from(it) / 100.0)) {
            let deviation = (10_000.0 * chance * (1.0 - chance)).sqrt();
            assert!((hits - 10_000.0 * chance).abs() <= 3.5 * deviation, "{hits} at {chance}");
        }
    }
}

#[test]
fn a_miss_costs_the_attack_does_no_harm_and_cannot_be_undone() {
    let mut battle = duel(100, 100, 0);
    let forecast = value(battle.forecast(attack(1, 2)).unwrap());
    let events = value(battle.play(attack(1, 2)));
    assert_eq!(
        (&events[0]["missed"], battle.unit(2).soldiers(), battle.unit(1).has_acted()),
        (&json!(true), 100, true)
    );
    assert_eq!(events[1]["casualties"], forecast["counter_if_missed"]["casualties"]);
    assert_eq!(battle.undo(Player::One).unwrap_err().code(), "dice_rolled");
    assert_eq!(kinds(&battle.play(charge(3, 2))), ["attacked"]);
    assert!(!battle.unit(2).is_disrupted());
    assert_eq!(value(&battle)["dice"]["rolls"], 2);
    assert_eq!(Battle::from_json(battle.to_json()).unwrap(), battle);
}

#[test]
fn a_certain_hit_rolls_no_die() {
    let mut battle = duel(120, 20, 0);
    battle.play(attack(1, 2));
    assert_eq!(
        (&value(&battle)["dice"]["rolls"], battle.check_undo(Player::One)),
        (&json!(0), Ok(()))
    );
}

fn hospital() -> Battle {
    let healer = json!({"base": "mage", "heals": {"soldiers": 15, "range": 2, "cost": 3}});
    let mut battle = with_type("G P P P . . . . . p\n P . . . . . . . . .", healer, json!({}));
    for (unit, soldiers) in [(1, 5), (2, 50), (3, 95), (4, 50)] {
        battle.edit(edit(json!({"type": "set", "unit": unit, "soldiers": soldiers}))).unwrap();
    }
    battle
}

#[test]
fn a_healer_heals_one_wounded_friend_in_range_a_turn_up_to_full_strength() {
    let mut battle = hospital();
    let refusals =
        [heal(1, 1), heal(1, 5), heal(1, 4), heal(1, 6), heal(2, 3)].map(|it| battle.refusal(it));
    assert_eq!(
        refusals,
        ["no_such_friend", "no_such_friend", "out_of_range", "not_wounded", "not_a_healer"]
    );
    assert_eq!(
        value(battle.forecast(heal(1, 3)).unwrap()),
        json!({"type": "heal", "cost": 3, "gained": 5, "soldiers": 100})
    );
    let healed = json!({"type": "healed", "unit": 1, "cost": 3, "target": 2, "at": {"x": 1, "y": 0}, "gained": 15, "soldiers": 65});
    assert_eq!(value(battle.play(heal(1, 2))), json!([healed]));
    assert_eq!(battle.refusal(heal(1, 3)), "already_healed");
    assert_eq!(battle.events(Player::Two), []);
    battle.undo(Player::One).unwrap();
    assert_eq!(battle, hospital());
}

#[test]
fn terrain_heals_and_changes_morale_as_a_turn_starts() {
    let rules = json!({
        "terrain_types": {"shrine": {"base": "plains", "letter": "o", "heals": 7, "morale": 20}},
        "terrain": {"swamp": {"morale": -30}},
        "routing": {"below": 30, "rally": 50}
    });
    let mut battle = scene_with("P P . . . . . p", |it| {
        (it["rules"], it["terrain"]["rows"][0]) = (rules, "os......".into());
        (it["units"][0]["soldiers"], it["units"][0]["morale"]) = (90.into(), 25.into());
        it["units"][1]["morale"] = 50.into();
    });
    battle.play(Command::EndTurn);
    assert_eq!(kinds(&battle.play(Command::EndTurn)), ["turn_ended", "turn_started"]);
    let figures = |unit: u32| {
        (battle.unit(unit).soldiers(), battle.unit(unit).morale(), battle.unit(unit).is_routed())
    };
    assert_eq!([figures(1), figures(2)], [(97, 50, false), (100, 25, true)]);
}

#[test]
fn each_faulty_key_is_reported_at_its_path() {
    let mut scenario = sketch("P P p");
    scenario["rules"] = json!({
        "unit_types": {
            "boat": {"base": "warrior", "enters_only": ["watr", "water"], "min_range": 2},
            "bird": {"base": "mage", "flies": true, "enters_only": ["road"], "hit_percent": 0, "heals": {"range": 9}}
        },
        "terrain": {"forest": {"cover_percent": 101, "morale": -200}}
    });
    scenario["units"][0]["type"] = "boat".into();
    let mut paths = faults(&scenario);
    paths.sort();
    let expected = [
        "$.rules.terrain.forest.cover_percent",
        "$.rules.terrain.forest.morale",
        "$.rules.unit_types.bird.enters_only",
        "$.rules.unit_types.bird.heals.range",
        "$.rules.unit_types.bird.hit_percent",
        "$.rules.unit_types.boat.enters_only[0]",
        "$.rules.unit_types.boat.min_range",
        "$.units[0]",
    ];
    assert_eq!(
        Vec::from_iter(paths.iter().map(|it| it.split(':').next().unwrap())),
        expected,
        "{paths:#?}"
    );
}
