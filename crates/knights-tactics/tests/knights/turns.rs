//! Invariants 5 and 10.

use knights_tactics::{
    Battle, Command, CommandError, Game, GreedyAi, Player, Pos, Scenario, View, Viewpoint,
    Visibility,
};
use serde_json::json;

use crate::scene::*;

#[test]
fn players_alternate_and_the_turn_rises_with_player_one() {
    let mut battle = scene("P . . . p");
    let mut seen = Vec::new();
    for _ in 0..4 {
        seen.push((battle.turn(), battle.current_player().number()));
        battle.play(Command::EndTurn);
    }
    assert_eq!(seen, [(1, 1), (1, 2), (2, 1), (2, 2)]);
}

#[test]
fn a_player_commands_only_its_own_units_in_its_own_turn() {
    let mut battle = scene("P . . . p");
    for unit in [0, 2, 3, u32::MAX] {
        assert_eq!(battle.refusal(go(unit, 3, 0)), "not_your_unit");
    }
    assert_eq!(
        battle.submit_as(Player::Two, Command::EndTurn).unwrap_err().code(),
        "not_your_turn"
    );
    assert_eq!(battle.view(Player::Two).legal_commands(), []);
}

#[test]
fn a_turn_ends_with_recovery_and_then_a_reset() {
    let mut battle = scene_with("C p w A", |s| {
        [0, 1, 2].into_iter().for_each(|i| s["units"][i]["morale"] = 50.into())
    });
    battle.play(charge(1, 2));
    battle.play(Command::EndTurn);
    let (cavalry, archers) = (battle.unit(1), battle.unit(3));
    assert_eq!(
        (cavalry.will(), cavalry.morale(), archers.will(), archers.morale()),
        (80, 50, 100, 55)
    );
    assert_eq!((cavalry.action_points(), cavalry.engaged_with()), (10, None));
    assert!(!cavalry.has_moved() && !cavalry.has_acted() && !cavalry.has_used_special());
    assert_eq!(battle.unit(2).engaged_with(), Some(id(1)), "only the mover's units are reset");
}

#[test]
fn the_last_unit_lost_ends_the_battle_at_once() {
    let weak = |s: &mut serde_json::Value| s["units"][1]["health"] = 1.into();
    let mut battle = scene_with("P p", weak);
    assert_eq!(kinds(&battle.play(attack(1, 2))), ["attacked", "destroyed", "battle_ended"]);
    assert_eq!(value(battle.outcome()), json!({"winner": 1, "reason": "elimination"}));
    assert_eq!(battle.refusal(Command::EndTurn), "battle_over");

    let mut by_castle = scene_with("P K . p", weak);
    assert_eq!(kinds(&by_castle.play(Command::EndTurn)), ["attacked", "destroyed", "battle_ended"]);

    let mut by_counter = scene_with("p P", weak);
    by_counter.play(attack(2, 1));
    assert_eq!(by_counter.outcome().unwrap().winner, Some(Player::Two));
}

#[test]
fn a_garrison_counts_as_alive() {
    let mut battle = scene_with("P p . . k", |s| {
        s["units"][1]["health"] = 1.into();
        let guard =
            json!({"name": "Guard", "type": "mage", "x": 4, "y": 0, "player": 2, "garrison": true});
        s["units"].as_array_mut().unwrap().push(guard);
    });
    battle.play(attack(1, 2));
    assert_eq!(battle.outcome(), None);
}

#[test]
fn the_round_limit_goes_to_the_greater_share_of_starting_soldiers() {
    let limited = |picture| scene_with(picture, |s| s["round_limit"] = 1.into());
    let mut battle = limited("G . p");
    battle.play(attack(1, 2));
    battle.round();
    assert_eq!(
        (battle.turn(), value(battle.outcome())),
        (1, json!({"winner": 1, "reason": "round_limit"}))
    );

    let mut battle = scene_with("G . p", |s| {
        (s["round_limit"], s["units"][1]["health"]) = (1.into(), 50.into())
    });
    battle.round();
    assert_eq!(value(battle.outcome()), json!({"winner": null, "reason": "round_limit"}));
}

#[test]
fn a_round_limit_can_be_set_in_mid_battle_but_not_in_the_past() {
    let mut battle = scene("P . . . p");
    battle.round();
    assert!(battle.set_round_limit(1).is_err());
    battle.set_round_limit(2).unwrap();
    let mut battle = Battle::from_json(battle.to_json()).unwrap();
    battle.round();
    assert!(battle.outcome().is_some() && battle.set_round_limit(9).is_err());
}

#[test]
fn player_one_wins_a_survival_by_lasting() {
    let mut battle = scene_with("P . . . p", |s| {
        s["victory_conditions"] = json!({"type": "survival", "turns": 2})
    });
    battle.round();
    battle.play(Command::EndTurn);
    assert_eq!(battle.outcome(), None);
    battle.play(Command::EndTurn);
    assert_eq!(value(battle.outcome()), json!({"winner": 1, "reason": "survival"}));
}

#[test]
fn under_vs_ai_only_the_ai_commands_player_two() {
    let mut game = Game::vs_ai(Battle::new(&Scenario::standard(), 1), GreedyAi::new(1));
    assert_eq!((game.play_ai_turn(), game.ai_command()), (Ok(false), None));
    game.submit(Command::EndTurn).unwrap();
    assert_eq!(game.submit(Command::EndTurn).unwrap_err().code(), "ai_controlled");
    assert!(game.ai_command().is_some());
    assert_eq!(game.play_ai_turn(), Ok(true));
    assert_eq!((game.battle().turn(), game.battle().current_player()), (2, Player::One));
    assert!(game.battle().history().filter(|record| record.player == Player::Two).count() > 1);
}

#[test]
fn an_ai_that_breaks_the_rules_is_reported() {
    let error = scene("P . . . p").play_turn(&mut |_: &View| attack(1, 2)).unwrap_err();
    assert_eq!(error.error, CommandError::NoSuchTarget);
}

#[test]
fn a_staged_move_and_its_fog_wait_for_the_animation() {
    let mut battle = scene("P . . . . . . . p");
    let before = battle.view(Player::One);
    let events = battle.stage(go(1, 4, 0), Player::One).unwrap();
    assert_eq!(
        (battle.unit(1).pos(), value(battle.view(Player::One))),
        (Pos::new(0, 0), value(before))
    );
    assert_eq!(battle.refusal(Command::EndTurn), "animating");
    assert_eq!(battle.undo(Viewpoint::Referee).unwrap_err().code(), "animating");
    assert_eq!(battle.finish_event().as_ref(), events.first());
    assert_eq!(battle.unit(1).pos(), Pos::new(4, 0));
    assert_eq!(battle.view(Player::One).visibility(Pos::new(6, 0)), Visibility::Visible);
    assert_eq!((battle.is_animating(), battle.finish_event()), (false, None));
}

#[test]
fn staged_damage_lands_and_the_dead_leave_event_by_event() {
    let mut battle = scene_with("P p", |s| s["units"][1]["health"] = 5.into());
    battle.stage(attack(1, 2), Player::Two).unwrap();
    let mut seen = Vec::new();
    while battle.is_animating() {
        assert_eq!(battle.audit(), []);
        seen.push((battle.state().unit(id(2)).map(|unit| unit.soldiers()), battle.outcome()));
        battle.finish_event();
    }
    assert_eq!(seen, [(Some(5), None), (Some(0), None), (None, None)]);
    assert!(battle.outcome().is_some());
}

#[test]
fn events_that_the_watcher_cannot_see_apply_at_once() {
    let mut battle = scene("P . . . . . . . p");
    assert_eq!(battle.stage(go(1, 1, 0), Player::Two), Ok(vec![]));
    assert_eq!((battle.is_animating(), battle.unit(1).pos()), (false, Pos::new(1, 0)));
}
