//! The built-in players use the mechanics, and obey orders.

use knights_tactics::{
    Ai, AiKind, Battle, Command, Event, GreedyAi, Player, Pos, SearchAi, Viewpoint,
};
use serde_json::{Value, json};

use crate::scene::*;

/// Player 1's first turn under each player that thinks, with unit 1 of a type with these keys.
fn first_turns(picture: &str, keys: Value, change: impl Fn(&mut Value)) -> [Battle; 2] {
    let players: [Box<dyn Ai>; 2] =
        [Box::new(GreedyAi::new(1)), Box::new(SearchAi::new(1).with_budget(3000))];
    players.map(|mut ai| {
        let mut battle = scene_with(picture, |it| {
            (it["rules"], it["units"][0]["type"]) =
                (json!({"unit_types": {"own": keys}}), "own".into());
            change(it);
        });
        battle.play_turn(&mut *ai).unwrap();
        battle
    })
}

fn has_given(battle: &Battle, command: Command) -> bool {
    battle.history().any(|record| record.action.command() == Some(command))
}

#[test]
fn a_healer_walks_to_the_wounded_and_heals() {
    let healer = json!({"base": "mage", "behaviours": ["move"], "heals": {"soldiers": 30}});
    let picture = "G . . P p . . .\n . . . . . . . .";
    for battle in first_turns(picture, healer, |it| it["units"][1]["soldiers"] = 40.into()) {
        assert!(has_given(&battle, heal(1, 2)));
    }
}

#[test]
fn a_catapult_backs_off_to_its_least_range_and_shoots_over_the_hill() {
    let catapult = json!({"base": "archer", "range": 5, "min_range": 4, "indirect": true});
    for battle in first_turns(". . A h P p", catapult, |_| {}) {
        assert!(has_given(&battle, attack(1, 3)));
    }
}

#[test]
fn an_archer_prefers_the_target_that_it_is_likely_to_hit() {
    let cover = |it: &mut Value| it["rules"]["terrain"] = json!({"desert": {"cover_percent": 90}});
    let archer = json!({"base": "archer", "behaviours": ["attack"]});
    for (picture, target) in [(". . A . .\n dp . . p .", 3), (". . A . .\n p . . dp .", 2)] {
        for battle in first_turns(picture, archer.clone(), cover) {
            assert!(has_given(&battle, attack(1, target)), "{picture}");
        }
    }
}

#[test]
fn boats_fliers_and_climbers_find_their_own_way_to_the_enemy() {
    for (picture, keys) in [
        (
            "wA w w w w w w w w w w w .\n . . . . . . . . . . . . p",
            json!({"base": "archer", "enters_only": ["water"]}),
        ),
        ("P . . w w w w w w w w . p", json!({"base": "warrior", "flies": true})),
        ("P . . M M M M M M M M . p", json!({"base": "warrior", "enters": ["mountains"]})),
    ] {
        let [mut battle, _] = first_turns(picture, keys, |it| it["round_limit"] = 6.into());
        battle.play_out(&mut GreedyAi::new(1), &mut |_: &_| Command::EndTurn).unwrap();
        assert!(
            battle.events(Viewpoint::Referee).iter().any(|it| matches!(it, Event::Attacked { .. })),
            "{picture}"
        );
    }
}

#[test]
fn every_player_keeps_a_guard_at_its_post_and_a_person_need_not() {
    let post = Pos::new(2, 0);
    let opening = scene_with(". . P . . . . . . p\n . . . . . . . . . .", |it| {
        it["units"][0]["orders"] = json!({"guard": post, "radius": 1});
        it["round_limit"] = 5.into();
    });
    for kind in [AiKind::Random, AiKind::Greedy, AiKind::Search] {
        let (mut battle, mut ai) = (opening.clone(), kind.create(1));
        battle.play_out(&mut ai, &mut |_: &_| Command::EndTurn).unwrap();
        for event in battle.events(Viewpoint::Referee) {
            assert!(
                !matches!(event, Event::Moved { path, .. } if path.last().unwrap().distance(post) > 1),
                "{kind}"
            );
        }
    }
    let mut battle = opening;
    battle.play(go(1, 6, 0));
    battle.round();
    battle.play_turn(&mut GreedyAi::new(1)).unwrap();
    assert!(battle.view(Player::One).unit(id(1)).unwrap().pos().distance(post) <= 1);
}

#[test]
fn a_guard_strikes_what_comes_within_its_radius() {
    let orders =
        |it: &mut Value| it["units"][0]["orders"] = json!({"guard": {"x": 0, "y": 0}, "radius": 2});
    for battle in first_turns("P . a . .\n . . . . .", json!({"base": "warrior"}), orders) {
        assert!(has_given(&battle, attack(1, 2)));
    }
}

#[test]
fn an_archer_shoots_from_cover() {
    let cover = |it: &mut Value| it["rules"]["terrain"] = json!({"desert": {"cover_percent": 80}});
    let archer = json!({"base": "archer", "action_points": 4});
    for (picture, y) in
        [(". d . . .\n A . . a .\n. . . . .", 0), (". . . . .\n A . . a .\n. d . . .", 2)]
    {
        for battle in first_turns(picture, archer.clone(), cover) {
            assert_eq!(battle.unit(1).pos(), Pos::new(1, y));
        }
    }
}

#[test]
fn a_wounded_unit_rests_on_ground_that_heals() {
    let spring = |it: &mut Value| {
        it["rules"]["terrain"] = json!({"desert": {"heals": 30}});
        it["units"][0]["soldiers"] = 30.into();
    };
    for battle in
        first_turns("d . P . . . . . . . . . . . . . . p", json!({"base": "warrior"}), spring)
    {
        assert_eq!(battle.unit(1).pos().x, 0);
    }
}

#[test]
fn a_flier_leaves_a_zone_of_control_for_a_better_target() {
    let flier = json!({"base": "warrior", "flies": true, "vision": 5});
    let prey =
        |it: &mut Value| it["objectives"] = json!([{"player": 1, "type": "destroy", "unit": 3}]);
    for battle in first_turns("P p w g\n . . w .", flier, prey) {
        assert!(has_given(&battle, attack(1, 3)));
    }
}
