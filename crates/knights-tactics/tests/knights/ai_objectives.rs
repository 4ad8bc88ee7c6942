//! The computer players under a designer's rules and objectives, and on large boards.

use knights_tactics::{
    Ai, AiKind, Battle, Battlefield, BoardSize, Class, Command, EndReason, GreedyAi, Player, Pos,
    Scenario, SearchAi, Standings, Tournament, View,
};
use serde_json::{Value, json};

use crate::scene::*;

fn idle(_: &View) -> Command {
    Command::EndTurn
}

/// Each of the players that think, as player 1 against one that does nothing.
fn against_idle(battle: &Battle, rounds: u32) -> [Battle; 2] {
    let ais: [Box<dyn Ai>; 2] =
        [Box::new(GreedyAi::new(1)), Box::new(SearchAi::new(1).with_budget(1000))];
    ais.map(|mut ai| {
        let mut battle = battle.clone();
        battle.set_round_limit(rounds).unwrap();
        battle.play_out(&mut *ai, &mut idle).unwrap();
        battle
    })
}

#[track_caller]
fn assert_wins_by_objective(picture: &str, objective: Value, rounds: u32) {
    let battle = scene_with(picture, |s| s["objectives"] = json!([objective]));
    for battle in against_idle(&battle, rounds) {
        assert_eq!(
            value(battle.outcome()),
            json!({"winner": 1, "reason": "objective", "objective": 0})
        );
    }
}

#[test]
fn they_take_a_unit_to_its_hex_and_not_to_the_enemy() {
    let reach = json!({"player": 1, "type": "reach", "unit": 1, "hexes": [{"x": 0, "y": 0}]});
    assert_wins_by_objective(". . . . . . . . . . . . P . . p", reach, 2);
}

#[test]
fn they_put_a_unit_on_each_hex_to_hold_and_keep_it_there() {
    let hexes = json!([{"x": 0, "y": 0}, {"x": 3, "y": 0}]);
    let hold = json!({"player": 1, "type": "hold", "hexes": hexes, "rounds": 4});
    assert_wins_by_objective(". . . . . P A . . p", hold, 5);
}

#[test]
fn they_pass_an_easier_target_for_the_one_to_destroy() {
    let picture = "a w A w p";
    let destroy = json!({"player": 1, "type": "destroy", "unit": 3});
    let battle = scene_with(picture, |s| s["objectives"] = json!([destroy]));
    let first = |battle: &Battle| GreedyAi::new(1).choose(&battle.view(Player::One));
    assert_eq!((first(&scene(picture)), first(&battle)), (attack(2, 1), attack(2, 3)));
}

#[test]
fn greedy_takes_the_hex_that_the_enemy_must_hold() {
    let hold = json!({"player": 2, "type": "hold", "hexes": [{"x": 0, "y": 0}], "rounds": 3});
    let mut battle = scene_with(". . . . P . . . . . . . . p", |s| s["objectives"] = json!([hold]));
    battle.play_turn(&mut GreedyAi::new(1)).unwrap();
    assert_eq!(battle.unit(1).pos(), Pos::new(0, 0));
}

#[test]
fn greedy_keeps_its_escorts_by_a_slow_cart() {
    let mut battle = scene_with(&format!("P P C {}p", ". ".repeat(40)), |s| {
        s["rules"] = json!({"unit_types": {"cart": {"base": "warrior", "action_points": 2, "behaviours": ["move"]}}});
        s["units"][0]["type"] = "cart".into();
        s["objectives"] =
            json!([{"player": 1, "type": "reach", "unit": 1, "hexes": [{"x": 30, "y": 0}]}]);
    });
    while battle.outcome().is_none() && battle.turn() < 30 {
        battle.play_turn(&mut GreedyAi::new(1)).unwrap();
        let cart = battle.unit(1).pos();
        // Near the end, an escort may step over the hex that the cart needs.
        let leash = if cart.x < 26 { 4 } else { 5 };
        assert!([2, 3].iter().all(|&unit| battle.unit(unit).pos().distance(cart) <= leash));
        battle.play_turn(&mut idle).unwrap();
    }
    assert_eq!(battle.outcome().unwrap().reason, EndReason::Objective);
}

#[test]
fn greedy_guards_its_castle_while_an_enemy_could_reach_it_unseen() {
    let nearest_to_home = |behaviours: Value| {
        let row = format!("K P P P P {}", ". ".repeat(25));
        let picture = format!("{row}\n{}\n. . . . c {}", "M ".repeat(30), ". ".repeat(25));
        let picture = format!("{picture}\n{}\n{}", ". ".repeat(30), ". ".repeat(30));
        let mut battle = scene_with(&picture, |s| {
            s["rules"] =
                json!({"classes": {"cavalry": {"action_points": 50, "behaviours": behaviours}}});
            s["units"] = json!([0, 1, 2, 3, 4, 4, 4].map(|unit| &s["units"][unit]));
            (s["units"][5]["x"], s["units"][6]["x"]) = (5.into(), 6.into());
        });
        for _ in 0..3 {
            battle.play_turn(&mut GreedyAi::new(1)).unwrap();
            battle.play_turn(&mut idle).unwrap();
        }
        (1..=4).map(|unit| battle.unit(unit).pos().x).min().unwrap()
    };
    assert!(nearest_to_home(json!(["move", "siege"])) <= 3);
    assert!(nearest_to_home(json!(["move"])) > 6);
}

#[test]
fn a_type_is_played_by_its_figures_and_not_by_its_name_or_base() {
    let play = |name: &str, base: &str| {
        let mut battle = scene_with(". . . . . A . p", |s| {
            let figures = json!({
                "base": base, "range": 3, "action_points": 7, "attack_cost": 2, "vision": 4,
                "soldiers": 80, "attack_percent": 150, "defence": 20, "behaviours": ["move", "attack"]
            });
            s["rules"] = json!({"unit_types": {name: figures}});
            s["units"][0]["type"] = name.into();
        });
        battle.play_turn(&mut GreedyAi::new(0)).unwrap();
        battle.history().filter_map(|record| record.action.command()).collect::<Vec<_>>()
    };
    let commands = play("wagon", "warrior");
    assert!(
        matches!(commands[..], [Command::Attack { .. }, Command::Move { .. }, ..]),
        "{commands:?}"
    );
    assert_eq!(commands, play("bowman", "archer"));
}

#[test]
fn greedy_goes_round_a_lake_that_is_wider_than_the_ground_it_looks_at() {
    let row = |y| (0..90).map(|x| if x == 45 && y < 84 { 'W' } else { '.' }).collect::<String>();
    let unit =
        |x, y, player| json!({"name": "U", "type": "cavalry", "x": x, "y": y, "player": player});
    let scenario = json!({
        "terrain": {"rows": (0..90).map(row).collect::<Vec<_>>()},
        "units": [unit(40, 5, 1), unit(0, 89, 2)],
        "objectives": [{"player": 1, "type": "reach", "hexes": [{"x": 50, "y": 5}]}],
        "round_limit": 60,
    });
    let mut battle = load(&scenario, &json!({}), 1);
    let outcome = battle.play_out(&mut GreedyAi::new(1), &mut idle).unwrap();
    assert_eq!(outcome.reason, EndReason::Objective);
}

#[test]
fn large_armies_are_played_and_go_on_from_a_save() {
    let army: Vec<Class> = Class::ALL.iter().copied().cycle().take(40).collect();
    let field = Battlefield::new().with_layout(BoardSize::new(40, 40).unwrap(), &army).unwrap();
    let scenario = field.with_castles(false).generate(1).with_round_limit(8);
    let (mut straight, mut resumed) = (Battle::new(&scenario, 1), Battle::new(&scenario, 1));
    let outcome = straight.play_out(&mut AiKind::Random.create(1), &mut AiKind::Search.create(1));
    assert_eq!(outcome.unwrap().winner, Some(Player::Two));
    let first_turn = straight.history().take_while(|record| record.player == Player::One);
    let units: std::collections::BTreeSet<_> =
        first_turn.filter_map(|it| it.action.command()?.unit()).collect();
    assert!(units.len() > 35, "{}", units.len());
    while resumed.outcome().is_none() {
        resumed.play_turn(&mut AiKind::Random.create(1)).unwrap();
        resumed.play_turn(&mut AiKind::Search.create(1)).unwrap();
    }
    assert_eq!(Battle::from_json(resumed.to_json()).unwrap(), straight);
}

#[test]
fn a_tournament_counts_seats_endings_and_what_each_type_did() {
    let battle = scene_with("A w g M p", |s| {
        s["objectives"] = json!([{"player": 2, "type": "survive", "rounds": 9}, {"player": 1, "type": "destroy", "unit": 2}]);
    });
    let player =
        |_| |view: &View| view.check(attack(1, 2)).map_or(Command::EndTurn, |()| attack(1, 2));
    let tournament = Tournament::new().with_scenario(battle.scenario());
    let standings = value(tournament.run(&player, &player, 1..=3).unwrap());
    assert_eq!([&standings["first_player_wins"], &standings["second_player_wins"]], [6, 0]);
    assert_eq!(standings["endings"], json!({"objective": 6}));
    assert_eq!(standings["objective_wins"], json!([0, 6]));
    let record = |survivors: u32, dealt, taken| {
        json!({"units": 6, "survivors": survivors, "survival": f64::from(survivors) / 6.0,
               "casualties_dealt": dealt, "casualties_taken": taken})
    };
    assert_eq!(
        standings["unit_types"],
        json!({"archer": record(6, 180, 0), "mage": record(0, 0, 180), "warrior": record(6, 0, 0)})
    );
}

/// Greedy against itself on each of the three scenarios with objectives.
fn shipped(seeds: u64) -> [Standings; 3] {
    ["convoy", "bridge", "relief"].map(|name| {
        let tournament = Tournament::new().with_scenario(&Scenario::shipped(name).unwrap());
        let standings = tournament.run(&AiKind::Greedy, &AiKind::Greedy, 1..=seeds).unwrap();
        println!("{name}: {}", value(&standings));
        assert!(standings.objective_wins().iter().any(|&wins| wins > 0), "{name}");
        standings
    })
}

#[test]
fn either_side_can_win_each_shipped_scenario() {
    assert!(shipped(8).iter().all(|it| it.first_player_wins() > 0 && it.second_player_wins() > 0));
}

#[test]
#[ignore = "the full-size run"]
fn the_shipped_scenarios_are_balanced_over_200_seeds() {
    for standings in shipped(200) {
        let seats = [standings.first_player_wins(), standings.second_player_wins()];
        assert!(seats.iter().all(|wins| (120..=280).contains(wins)), "{seats:?}");
        assert!(3 * standings.objective_wins().iter().sum::<u64>() >= standings.games());
    }
}

#[test]
fn the_side_that_would_lose_at_the_limit_attacks() {
    // Whoever strikes must do so from the marsh, which disrupts it.
    let opening = scene_with("m m m m m\n m C m c m\nm m m m m", |it| {
        (it["units"][0]["soldiers"], it["units"][1]["soldiers"]) = (27.into(), 50.into());
    });
    for seed in 0..8 {
        let mut battle = Battle::new(opening.scenario(), seed);
        let outcome = battle.play_out(&mut GreedyAi::new(seed), &mut idle).unwrap();
        assert_eq!(outcome.reason.name(), "elimination", "seed {seed}");
    }
}

#[test]
fn the_unit_whose_death_loses_leaves_the_fighting_to_the_others() {
    let opening = scene_with(". P . . . . .\n C P . . a . p\n. P . . . . c", |it| {
        it["objectives"] = json!([{"player": 2, "type": "destroy", "unit": 2}]);
    });
    for seed in 0..8 {
        let mut battle = Battle::new(opening.scenario(), seed);
        battle.play_turn(&mut GreedyAi::new(seed)).unwrap();
        let mut blows = battle.history().filter_map(|it| match it.action.command()? {
            Command::Attack { unit, .. } | Command::Charge { unit, .. } => Some(unit.number()),
            _ => None,
        });
        assert!(blows.all(|unit| unit != 2), "seed {seed}");
    }
}
