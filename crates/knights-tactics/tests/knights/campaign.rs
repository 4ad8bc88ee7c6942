//! Carrying survivors from one battle into the next.

use knights_tactics::{Battle, GreedyAi, Player, Scenario};
use serde_json::{Value, json};

use crate::scene::*;

/// Units 1 to 3 have the keys `a`, `b` and `c`.
fn keyed(change: impl FnOnce(&mut Value)) -> Battle {
    scene_with("P A C P . . . . . p", |it| {
        (0..3).for_each(|index| it["units"][index]["key"] = ["a", "b", "c"][index].into());
        change(it);
    })
}

fn after_losing_a() -> Battle {
    let mut battle = keyed(|it| {
        (it["units"][1]["generals"], it["units"][1]["meta"]) =
            (json!(["marshal"]), json!({"xp": 7}));
        it["units"][2]["key"] = "other".into();
    });
    battle.edit(edit(json!({"type": "remove", "unit": 1}))).unwrap();
    battle.edit(edit(json!({"type": "set", "unit": 2, "soldiers": 43}))).unwrap();
    battle
}

#[test]
fn survivors_come_back_exactly_the_dead_stay_out_and_strangers_are_as_written() {
    let next = keyed(|it| {
        (it["units"][1]["health"], it["units"][2]["health"]) = (10.into(), 50.into());
        it["objectives"] = json!([{"player": 1, "type": "destroy", "unit": 5}]);
        let cheer = |unit: u32| json!({"type": "set", "unit": unit, "will": 1});
        it["triggers"] = json!([
            {"when": {"type": "destroyed", "unit": 1}, "do": [cheer(2)]},
            {"when": {"type": "round", "round": 1}, "do": [cheer(1), cheer(3)]}
        ]);
    });
    let scenario = next.scenario().carrying(&after_losing_a()).unwrap();
    let battle = Battle::from_json(Battle::new(&scenario, 1).to_json()).unwrap();
    let rangers = value(battle.unit(1));
    assert_eq!(
        [&rangers["soldiers"], &rangers["generals"], &rangers["meta"]],
        [&json!(43), &json!(["marshal"]), &json!({"xp": 7})]
    );
    assert_eq!(
        (battle.unit(2).soldiers(), battle.unit(2).will(), scenario.triggers().len()),
        (25, 1, 1)
    );
    assert_eq!(scenario.objectives()[0].unit(), Some(id(4)));

    // The second battle has no `a` at all, and the third must not raise it.
    let third = keyed(|_| {}).scenario().carrying(&battle).unwrap();
    assert_eq!(Vec::from_iter(third.units().iter().filter_map(|unit| unit.key())), ["b", "c"]);
}

#[test]
fn what_cannot_be_carried_exactly_is_refused() {
    let problem = |change: fn(&mut Value)| {
        keyed(change).scenario().carrying(&after_losing_a()).unwrap_err().to_string()
    };
    let hunted =
        problem(|it| it["objectives"] = json!([{"player": 2, "type": "destroy", "unit": 1}]));
    assert!(hunted.contains("died in an earlier battle"), "{hunted}");
    assert!(problem(|it| it["units"][1]["type"] = "mage".into()).contains("expected 1 to 30"));
}

#[test]
fn a_save_opens_after_a_tool_has_rewritten_the_numbers_in_its_meta() {
    let battle = scene_with("P p", |it| it["units"][0]["meta"] = json!({"luck": [1.0, 0.25]}));
    let mut save = value(&battle);
    save["scenario"]["units"][0]["meta"]["luck"][0] = 1.into();
    assert_eq!(Battle::from_json(save.to_string()), Ok(battle));
}

#[test]
fn the_enemy_is_not_told_a_unit_s_key_meta_or_orders() {
    let battle = scene_with("P p", |it| {
        let unit = &mut it["units"][0];
        (unit["key"], unit["meta"], unit["orders"]) =
            ("a".into(), 7.into(), json!({"guard": {"x": 0, "y": 0}}));
    });
    assert_eq!(battle.view(Player::One).unit(id(1)).unwrap().meta(), Some(&json!(7)));
    assert_eq!(value(battle.view(Player::Two)), value(scene("P p").view(Player::Two)));
}

#[test]
fn the_shipped_campaign_carries_its_company_through() {
    let (mut earlier, mut dead) = (None::<Battle>, 0);
    for name in ["campaign-1", "campaign-2", "campaign-3"] {
        let written = Scenario::shipped(name).unwrap();
        let scenario = earlier.as_ref().map_or(written.clone(), |it| written.carrying(it).unwrap());
        let mut battle = Battle::new(&scenario, 1);
        for survivor in
            earlier.iter().flat_map(|it| it.state().units()).filter(|it| it.key().is_some())
        {
            let now = battle.state().units().find(|it| it.key() == survivor.key()).unwrap();
            assert_eq!((now.soldiers(), now.meta()), (survivor.soldiers(), survivor.meta()));
            assert!(now.generals().eq(survivor.generals()));
        }
        assert_eq!(scenario.units().len() + dead, written.units().len());
        battle.play_out(&mut GreedyAi::new(1), &mut GreedyAi::new(1)).unwrap();
        let keyed = scenario.units().iter().filter(|unit| unit.key().is_some()).count();
        dead += keyed - battle.state().units().filter(|unit| unit.key().is_some()).count();
        earlier = Some(Battle::from_json(battle.to_json()).unwrap());
    }
}

#[test]
fn the_shipped_campaign_uses_every_key() {
    let text = ["campaign-1", "campaign-2", "campaign-3"]
        .map(|it| Scenario::shipped(it).unwrap().to_json())
        .concat();
    let words = "enters enters_only flies min_range indirect hit_percent heals cover_percent morale key soldiers meta \
                 orders reserve arrive remove place set terrain say end round destroyed castle_fell";
    for word in words.split_whitespace() {
        assert!(text.contains(&format!("\"{word}\"")), "{word}");
    }
}
