//! What a designer needs of the AI players before trusting a tournament.

use knights_tactics::hexgeo::Rng;
use knights_tactics::{
    AiKind, Battle, BoardSize, Class, Command, Deployment, EndReason, Event, GreedyAi, Outcome,
    Player, Pos, Scenario, Terrain, View, Viewpoint,
};
use serde_json::{Value, json};

use crate::scene::*;
use crate::worlds::pick;

fn pass(_: &View) -> Command {
    Command::EndTurn
}

fn self_play(scenario: &Scenario, kind: AiKind, seed: u64) -> (Battle, Outcome) {
    let mut battle = Battle::new(scenario, seed);
    let outcome = battle.play_out(&mut kind.create(seed), &mut kind.create(seed)).unwrap();
    (battle, outcome)
}

/// A board of 4×3 to 10×8 with one to four units a side, who can all walk to each other.
fn small_board(rng: &mut Rng) -> Option<Scenario> {
    let (size, rough) = (BoardSize::new(4 + rng.below(7), 3 + rng.below(6))?, 1 + rng.below(4));
    let (mut builder, mut open) = (Scenario::builder(size), Vec::new());
    for pos in size.positions() {
        let terrain = if rng.chance(rough, 5) { pick(rng, Terrain::ALL) } else { Terrain::Plains };
        builder = builder.with_terrain(pos, terrain);
        open.extend(terrain.is_passable().then_some(pos));
    }
    let mut joined = vec![open.swap_remove(open.iter().position(|_| rng.chance(1, 4))?)];
    while let Some(next) = open.iter().position(|it| joined.iter().any(|to| it.distance(*to) == 1))
    {
        joined.push(open.swap_remove(next));
    }
    rng.shuffle(&mut joined);
    for player in Player::ALL {
        for _ in 0..1 + rng.below(4) {
            builder = builder.with_unit(Deployment::new(
                "Unit",
                pick(rng, Class::ALL),
                player,
                joined.pop()?,
            ));
        }
    }
    builder.build().ok()
}

fn standoffs(boards: usize) -> usize {
    let mut rng = Rng::new(26);
    let boards = std::iter::repeat_with(|| small_board(&mut rng)).flatten().take(boards);
    let outcomes = boards.zip(0..).map(|(board, seed)| self_play(&board, AiKind::Greedy, seed).1);
    outcomes.filter(|it| it.reason == EndReason::RoundLimit).count()
}

#[test]
fn battles_on_small_boards_end() {
    assert_eq!(standoffs(100), 0);
}

#[test]
#[ignore = "the full-size run"]
fn at_most_6_of_2000_battles_on_small_boards_reach_the_round_limit() {
    let count = standoffs(2000);
    println!("{count} of 2,000 reached the round limit");
    assert!(count <= 6);
}

/// Checks that ending every turn wins at most 5% of the seeds against greedy, from either side.
fn passing_loses(seeds: u64) {
    for (name, side) in Scenario::SHIPPED.iter().flat_map(|it| Player::ALL.map(|side| (it, side))) {
        let scenario = Scenario::shipped(name).unwrap();
        let wins = (1..=seeds).filter(|&seed| {
            let (mut battle, mut greedy) = (Battle::new(&scenario, seed), GreedyAi::new(seed));
            let outcome = match side {
                Player::One => battle.play_out(&mut pass, &mut greedy),
                Player::Two => battle.play_out(&mut greedy, &mut pass),
            };
            outcome.unwrap().winner == Some(side)
        });
        let wins = wins.count() as u64;
        println!("{name}: player {side} wins {wins} of {seeds} by passing");
        assert!(20 * wins <= seeds, "{name}");
    }
}

#[test]
fn no_built_in_scenario_is_won_by_passing() {
    passing_loses(2);
}

#[test]
#[ignore = "the full-size run"]
fn no_built_in_scenario_is_won_by_passing_in_100_seeds() {
    passing_loses(100);
}

macro_rules! held_out {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("held_out/", $name, ".json")))),+] };
}

/// Scenarios with objectives and mechanics. Nothing may be tuned on them.
fn held_out() -> [(&'static str, Scenario); 10] {
    let files = held_out!(
        "battery",
        "courier",
        "estuary",
        "eyrie",
        "goat-path",
        "island",
        "muskets",
        "rearguard",
        "springs",
        "two-kings"
    );
    files.map(|(name, json)| (name, Scenario::from_json(json).unwrap()))
}

#[test]
#[ignore = "the full-size run"]
fn greedy_and_search_agree_on_the_favourite_in_nine_of_ten_scenarios() {
    let agreed = held_out().into_iter().filter(|(name, scenario)| {
        let [greedy, search] =
            [(AiKind::Greedy, 200), (AiKind::Search, 21)].map(|(kind, seeds)| {
                let winners = Vec::from_iter(
                    (1001..1001 + seeds).map(|it| self_play(scenario, kind, it).1.winner),
                );
                Player::ALL.map(|side| winners.iter().filter(|&&it| it == Some(side)).count())
            });
        println!("{name}: greedy {greedy:?}, search {search:?}");
        greedy[0].cmp(&greedy[1]) == search[0].cmp(&search[1])
    });
    assert!(agreed.count() >= 9);
}

#[test]
fn both_players_use_each_mechanic_in_whole_battles() {
    type Sign = fn(&Value) -> bool;
    let signs: [(&str, &str, Sign); 7] = [
        ("estuary", "a boat shoots", |it| it["attacker"] == 4 || it["attacker"] == 5),
        ("eyrie", "a flier strikes", |it| it["attacker"] == 1 && it["kind"] == "melee"),
        ("battery", "a mortar fires", |it| it["attacker"] == 4 && it["kind"] == "shot"),
        ("muskets", "a shot misses", |it| it["missed"] == true),
        ("springs", "a healer heals", |it| it["type"] == "healed" && it["unit"] == 4),
        ("springs", "a spring heals", |it| it["type"] == "healed" && it["unit"].is_null()),
        ("courier", "a reserve fights", |it| it["attacker"] == 7 && it["kind"] == "melee"),
    ];
    let scenarios = held_out();
    for (name, what, is_sign) in signs {
        let scenario = &scenarios.iter().find(|it| it.0 == name).unwrap().1;
        for kind in [AiKind::Greedy, AiKind::SearchWith(1000)] {
            let shows = |seed| {
                self_play(scenario, kind, seed)
                    .0
                    .events(Viewpoint::Referee)
                    .iter()
                    .any(|it| is_sign(&value(it)))
            };
            assert!((1..=3).any(shows), "{kind}: {what}");
        }
    }
}

#[test]
fn an_army_held_up_at_one_bridge_crosses_by_the_other() {
    let rows = (0..14).map(|y| {
        format!("{}{}{}", ".".repeat(9), if y == 3 || y == 11 { 'b' } else { 'w' }, ".".repeat(6))
    });
    let unit = |kind, x, y, player| json!({"name": "Unit", "type": kind, "x": x, "y": y, "player": player});
    let army = (0..20).map(|index| unit("warrior", 3 + index % 4, 1 + index / 4, 1));
    let scenario = json!({
        "rules": {"unit_types": {"wall": {"base": "warrior", "soldiers": 1000}}},
        "terrain": {"rows": Vec::from_iter(rows)},
        "units": Vec::from_iter(army.chain([unit("wall", 10, 3, 2)])),
        "round_limit": 7,
    });
    let mut battle = load(&scenario, &json!({}), 1);
    battle.play_out(&mut GreedyAi::new(1), &mut pass).unwrap();
    let crosses = |it: &&Event| matches!(it, Event::Moved { path, .. } if path[1..].contains(&Pos::new(9, 11)));
    let crossings = battle.events(Viewpoint::Referee).iter().filter(crosses).count();
    assert!(crossings >= 5, "{crossings}");
}

#[test]
fn archers_keep_up_with_the_line_on_the_march() {
    let road = ". ".repeat(60);
    let picture = format!(". P {road} .\nA P {road} .\n. P {road} p\nA P {road} .\n. P {road} .");
    let mut gaps = Vec::new();
    for seed in 0..4 {
        let mut battle = scene(&picture);
        let front = |battle: &Battle, class: &str| {
            let own = battle.state().units().filter(|it| it.player() == Player::One);
            own.filter(|it| it.unit_type().name() == class).map(|it| it.pos().x).max().unwrap()
        };
        for _ in 0..8 {
            battle.play_turn(&mut GreedyAi::new(seed)).unwrap();
            battle.play(Command::EndTurn);
            gaps.push(front(&battle, "warrior") - front(&battle, "archer"));
        }
        assert!(front(&battle, "archer") >= 32);
    }
    // One warrior now and then runs ahead for a turn.
    gaps.sort_unstable();
    assert!(gaps[gaps.len() * 3 / 4] <= 3 && gaps[gaps.len() - 1] <= 5, "{gaps:?}");
}

#[test]
fn a_stronger_army_keeps_its_lord_alive() {
    let picture = ". P . . . . . . . . . c\n. P . . . . . . . . . .\nC P . . . . . . . . p a\n\
                   . P . . . . . . . . . .\n. P . . . . . . . . . c";
    let opening = scene_with(picture, |it| {
        it["units"][3]["soldiers"] = 30.into();
        it["objectives"] = json!([{"player": 2, "type": "destroy", "unit": 4}]);
    });
    let wins = (1..=20).map(|seed| self_play(opening.scenario(), AiKind::Greedy, seed).1.winner);
    assert!(wins.filter(|&it| it == Some(Player::One)).count() >= 17);
}
