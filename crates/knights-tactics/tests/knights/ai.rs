//! The computer players and tournaments.

use std::ops::ControlFlow;

use knights_tactics::hexgeo::Rng;
use knights_tactics::{
    AiKind, Battle, Battlefield, Command, Event, GreedyAi, Player, Pos, SearchAi, Standings,
    Tournament, TournamentError, View, Visibility,
};
use serde_json::json;

use crate::scene::*;
use crate::worlds::World;

/// Greedy's turn, and its commands.
fn greedy(mut battle: Battle) -> (Battle, Vec<Command>) {
    battle.play_turn(&mut GreedyAi::new(0)).unwrap();
    let commands = battle.history().filter_map(|record| record.action.command()).collect();
    (battle, commands)
}

#[test]
fn greedy_scouts_with_its_cavalry_first() {
    let (battle, commands) = greedy(scene("A P C . . . . . . . . . . . p"));
    assert_eq!(commands[0].unit(), Some(id(3)));
    assert!(battle.view(Player::One).visibility(Pos::new(7, 0)) > Visibility::Hidden);
}

#[test]
fn greedy_focuses_its_fire() {
    let (battle, _) = greedy(scene_with("A w p \n A w p", |s| s["units"][3]["health"] = 20.into()));
    assert!(battle.state().unit(id(4)).is_none());
}

#[test]
fn greedy_goes_round_to_the_rear() {
    let picture = ". . . . . \n . . . . . \n . P . a . \n . . . . . \n . . . . .";
    let (battle, _) =
        greedy(scene_with(picture, |s| s["units"][1]["facing"] = "south_west".into()));
    let blow =
        battle.events(Player::One).iter().find(|event| matches!(event, Event::Attacked { .. }));
    assert_ne!(value(blow)["arc"], "front");
}

#[test]
fn greedy_keeps_archers_back() {
    let (battle, commands) = greedy(scene(". . . . . A . p"));
    assert!(commands.contains(&attack(1, 2)) && battle.unit(1).pos().x < 5, "{commands:?}");
}

#[test]
fn greedy_charges_besieges_and_garrisons() {
    assert!(greedy(scene("C . . a .")).1.contains(&charge(1, 2)));
    assert!(greedy(scene("P . k M . p")).1.contains(&siege(1, 3)));
    let spent = scene_with("K . P . p", |s| s["units"][0]["health"] = 5.into());
    assert!(greedy(spent).1.contains(&enter(1, 1)));
}

#[test]
fn greedy_leaves_the_fight_for_a_castle_that_will_soon_fall() {
    let opening = |health: u32| {
        let rules = json!({"castle": {"health": health}});
        greedy(scene_with("a . A k", |s| s["rules"] = rules)).1[0]
    };
    assert_eq!((opening(80), opening(1000)), (siege(2, 4), attack(2, 1)));
}

#[test]
fn greedy_holds_its_ground_when_it_need_only_survive() {
    let moves = |victory: serde_json::Value| {
        let battle = scene_with("P . p . . .", |s| s["victory_conditions"] = victory);
        greedy(battle).0.unit(1).pos().x
    };
    assert_eq!(moves(json!({"type": "survival", "turns": 5})), 0);
    assert_eq!(moves(json!({"type": "elimination"})), 1);
}

#[test]
fn greedy_hunts_down_an_enemy_that_hides() {
    for seed in 0..10 {
        let mut battle = Battle::new(&Battlefield::new().with_castles(false).generate(seed), seed);
        let outcome =
            battle.play_out(&mut |_: &View| Command::EndTurn, &mut GreedyAi::new(seed)).unwrap();
        assert_eq!(value(outcome), json!({"winner": 2, "reason": "elimination"}));
    }
}

#[test]
fn the_ais_give_only_legal_commands_under_any_rules() {
    for seed in 0..150 {
        let scenario = World::of_either_game(seed, &mut Rng::new(seed), (1, 11), 6)
            .scenario()
            .unwrap()
            .with_round_limit(8);
        let mut battle = Battle::new(&scenario, seed);
        battle
            .play_out(&mut GreedyAi::new(seed), &mut SearchAi::new(seed).with_budget(500))
            .unwrap();
        assert_eq!(battle.audit(), []);
    }
}

fn tournament(a: AiKind, b: AiKind, seeds: u64) -> Standings {
    let standings = Tournament::new().run(&a, &b, 1..=seeds).unwrap();
    println!("{a} against {b}: {}", value(&standings));
    standings
}

#[test]
fn greedy_beats_random() {
    assert!(tournament(AiKind::Greedy, AiKind::Random, 10).a_wins() >= 19);
}

#[test]
fn search_beats_greedy_even_on_a_small_budget() {
    let standings = Tournament::new()
        .run(&|seed| SearchAi::new(seed).with_budget(6000), &AiKind::Greedy, 1..=8)
        .unwrap();
    assert!(standings.a_wins() > standings.b_wins(), "{standings:?}");
}

#[test]
#[ignore = "the full-size run"]
fn greedy_beats_random_in_200_games() {
    assert!(tournament(AiKind::Greedy, AiKind::Random, 100).a_wins() >= 190);
}

#[test]
#[ignore = "the full-size run"]
fn search_beats_greedy_in_200_games() {
    assert!(tournament(AiKind::Search, AiKind::Greedy, 100).a_wins() >= 140);
}

#[test]
#[ignore = "the full-size run"]
fn greedy_against_itself_is_decisive_and_even_in_1000_games() {
    let standings = tournament(AiKind::Greedy, AiKind::Greedy, 500);
    assert!(standings.decisive() >= 900 && (8..=40).contains(&standings.median_rounds()));
    let wins = standings.a_wins() + standings.b_wins();
    assert!((42 * wins..=58 * wins).contains(&(100 * standings.first_player_wins())));
}

#[test]
fn a_tournament_plays_each_seed_from_both_seats() {
    let idle = |_| |_: &View| Command::EndTurn;
    let duel = Tournament::new().with_scenario(scene("A . . a").scenario()).with_round_limit(2);
    let standings = value(duel.run(&AiKind::Greedy, &idle, 1..=5).unwrap());
    let counts =
        ["games", "a_wins", "b_wins", "draws", "decisive", "first_player_wins", "median_rounds"]
            .map(|key| standings[key].as_u64().unwrap());
    assert_eq!(counts, [10, 10, 0, 0, 0, 5, 2]);
    // Wilson's interval for 10 of 10 starts at 10 / (10 + 1.96²).
    assert!((standings["a_score_interval"][0].as_f64().unwrap() - 0.7225).abs() < 1e-4);
    assert_eq!(duel.run(&idle, &idle, u64::MAX..=u64::MAX).unwrap().draws(), 2);
}

#[test]
fn a_tournament_can_fail_or_be_cancelled() {
    let (tournament, random) = (Tournament::new().with_round_limit(1), AiKind::Random);
    assert_eq!(tournament.run(&random, &random, 0..=u64::MAX), Err(TournamentError::Seeds));
    let cancelled = tournament
        .run_with_progress(&random, &random, 1..=1_000_000, |_, _| ControlFlow::Break(()));
    assert_eq!(cancelled, Err(TournamentError::Cancelled));
    let error = tournament.run(&|_| |_: &View| attack(1, 1), &random, 4..=9).unwrap_err();
    assert!(error.to_string().starts_with("with seed 4, player 1's AI tried to attack"), "{error}");
}

#[cfg(feature = "parallel")]
#[test]
fn standings_do_not_depend_on_the_threads() {
    let on = |threads| {
        Tournament::new().with_threads(threads).run(&AiKind::Greedy, &AiKind::Greedy, 1..=6)
    };
    assert_eq!(on(1).unwrap(), on(3).unwrap());
}
