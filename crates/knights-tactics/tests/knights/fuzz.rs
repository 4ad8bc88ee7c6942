//! Seeded random commands, legal and not, on random scenarios.

use std::collections::BTreeSet;

use knights_tactics::hexgeo::Rng;
use knights_tactics::{
    Battle, Command, Event, Forecast, Game, Guesses, Player, Push, State, UnitId, View, Viewpoint,
};

use crate::scene::{kinds, value};
use crate::worlds::{
    World, conceivable_commands, has_mechanics, legal_command, pick, wild_command,
};

const WATCHERS: [Viewpoint; 3] =
    [Viewpoint::Player(Player::One), Viewpoint::Player(Player::Two), Viewpoint::Referee];

#[derive(Default)]
struct Coverage {
    commands: u64,
    refused: u64,
    events: BTreeSet<String>,
    errors: BTreeSet<&'static str>,
    edit_errors: BTreeSet<&'static str>,
    /// The kinds that ended a battle.
    objectives: BTreeSet<&'static str>,
}

fn check_forecast(forecast: &Forecast, events: &[Event]) {
    let events = events.iter().take_while(|event| !matches!(event, Event::Triggered { .. }));
    let (mut forecast, events): (_, Vec<_>) = (value(forecast), events.map(value).collect());
    if events[0]["missed"] == true {
        forecast["counter"] = forecast["counter_if_missed"].clone();
        forecast["push"] = "no".into();
    }
    let blows: Vec<_> = events.iter().filter(|event| event["type"] == "attacked").collect();
    let foretold: Vec<_> =
        [&forecast["blow"], &forecast["counter"]].into_iter().filter(|b| !b.is_null()).collect();
    assert_eq!(blows.len(), foretold.len());
    let routs = events.iter().filter(|event| event["type"] == "routed").count();
    let hits = blows.iter().zip(&foretold).filter(|(blow, _)| blow["missed"] != true);
    assert_eq!(routs, hits.filter(|(_, foretold)| foretold["routs"] == true).count());
    for (blow, foretold) in blows.iter().zip(foretold) {
        assert_eq!(blow["chance_percent"].as_u64().unwrap_or(100), foretold["chance_percent"]);
        let keys = ["kind", "arc", "casualties", "soldiers", "morale"];
        for key in &keys[..if blow["missed"] == true { 2 } else { 5 }] {
            assert_eq!(blow[key], foretold[key], "{key}");
        }
    }
    for key in ["cost", "damage", "health", "gained"] {
        assert_eq!(events[0][key], forecast[key], "{key}");
    }
    if !forecast["push"].is_null() && forecast["push"] != Push::Unknown.name() {
        assert_eq!(events.iter().any(|event| event["type"] == "pushed"), forecast["push"] == "yes");
    }
}

/// Whether any of the events can have given a unit soldiers.
fn gains(events: &[Event], id: UnitId) -> bool {
    events.iter().any(|event| {
        matches!(*event, Event::Healed { target: Some(unit), .. } | Event::Edited { unit, .. } if unit == id)
    })
}

/// What must hold from one state to the next. Only with the mechanics may a unit gain or come early.
fn check_transition(before: &State, after: &State, seed: u64, may_gain: impl Fn(UnitId) -> bool) {
    for unit in after.units() {
        match before.unit(unit.id()) {
            Some(old) => assert!(
                unit.soldiers() <= old.soldiers() || (has_mechanics(seed) && may_gain(unit.id()))
            ),
            None => {
                let view = before.view(Viewpoint::Referee);
                let entry = view.roster().find(|it| it.id == unit.id()).unwrap();
                assert!(!entry.destroyed, "the dead stay dead");
                assert!(has_mechanics(seed) || entry.arrives.unwrap().round <= after.turn());
            }
        }
    }
    for (old, new) in before.castles().zip(after.castles()) {
        assert!(old.pos() == new.pos() && new.health() <= old.health());
    }
    let wrapped = (before.current_player(), after.current_player()) == (Player::Two, Player::One);
    assert_eq!(after.turn(), before.turn() + u32::from(wrapped));
}

/// Plays one battle on three copies: one plain, one animated, and one that is saved and loaded.
fn play(seed: u64, save_one_in: u32, coverage: &mut Coverage) {
    let mut rng = Rng::new(seed);
    let world = World::of_either_game(seed, &mut rng, (1, 9), 6);
    let scenario = world.scenario().unwrap();
    let mut battle = Battle::new(&scenario, rng.next_u64());
    let (mut animated, mut reloaded) = (battle.clone(), battle.clone());
    assert_eq!(
        (battle.audit(), battle.state()),
        (Vec::new(), &State::new(&scenario, battle.seed()))
    );
    for _ in 0..200 {
        if has_mechanics(seed) && rng.chance(1, 5) {
            let (edit, before) = (world.edit(&mut rng), battle.clone());
            let result = battle.edit(edit.clone()).map(<[Event]>::to_vec);
            for copy in [&mut animated, &mut reloaded] {
                assert_eq!(copy.edit(edit.clone()).map(<[Event]>::to_vec), result);
            }
            assert_eq!(battle.audit(), [], "seed {seed}: {edit:?}");
            match result {
                Ok(events) => {
                    check_transition(before.state(), battle.state(), seed, |id| gains(&events, id));
                    coverage.events.extend(kinds(&events));
                }
                Err(error) => {
                    assert_eq!(battle, before);
                    coverage.edit_errors.insert(error.code());
                }
            }
        }
        let legal = battle.legal_commands();
        let is_wild = legal.is_empty() || rng.chance(1, 3);
        let command =
            if is_wild { wild_command(&mut rng, &battle) } else { legal_command(&mut rng, &legal) };
        let (player, watcher) = (battle.current_player(), pick(&mut rng, &WATCHERS));
        let (before, seen) = (battle.state().clone(), WATCHERS.map(|w| battle.events(w).len()));
        let (view, forecast) = (battle.view(player), battle.forecast(command));
        assert_eq!(
            (view.legal_commands(), view.forecast(command)),
            (legal.clone(), forecast.clone())
        );
        let route =
            if let Command::Move { unit, to } = command { view.route(unit, to).ok() } else { None };

        let result = battle.submit(command).map(<[Event]>::to_vec);
        coverage.commands += 1;
        assert_eq!(result.as_ref().err(), view.check(command).err().as_ref());
        assert_eq!(result.is_ok(), legal.contains(&command), "{command}");
        assert_eq!(reloaded.submit(command).map(<[Event]>::to_vec), result);
        let staged = animated.stage(command, watcher);
        let mut simulated = before.clone();
        assert_eq!(
            (simulated.apply(command).is_ok(), &simulated),
            (result.is_ok(), battle.state())
        );
        match result {
            Err(error) => {
                coverage.refused += 1;
                coverage.errors.insert(error.code());
                assert_eq!(
                    (battle.state(), WATCHERS.map(|w| battle.events(w).len())),
                    (&before, seen)
                );
                if battle.outcome().is_some() {
                    break;
                }
            }
            Ok(events) => {
                assert_eq!(battle.audit(), [], "seed {seed}: {command}");
                let in_full = &battle.events(Viewpoint::Referee)[seen[2]..];
                check_transition(&before, battle.state(), seed, |id| gains(in_full, id));
                coverage.events.extend(kinds(&events));
                forecast.iter().for_each(|forecast| check_forecast(forecast, in_full));
                if let (Some(route), Event::Moved { path, stopped, .. }) = (route, &events[0]) {
                    assert!(path.len() > 1 && route.path.starts_with(path));
                    assert_eq!(stopped.is_none(), *path == route.path);
                }
                let shown: Vec<Event> = std::iter::from_fn(|| {
                    assert_eq!(animated.audit(), []);
                    animated.finish_event()
                })
                .collect();
                let from = seen[WATCHERS.iter().position(|&w| w == watcher).unwrap()];
                assert_eq!(
                    (&staged.unwrap(), &shown[..]),
                    (&shown, &battle.events(watcher)[from..])
                );
            }
        }
        if rng.chance(1, save_one_in) {
            reloaded = Battle::from_json(reloaded.to_json()).unwrap();
            assert_eq!(reloaded, battle);
            let dream = battle.view(player).imagine(&Guesses::new(seed)).unwrap();
            assert_eq!(dream.view(player).legal_commands(), battle.view(player).legal_commands());
            assert!(battle.outcome().is_some() || dream.audit().is_empty(), "{:?}", dream.audit());
        }
    }
    assert_eq!((&animated, &reloaded), (&battle, &battle));
    let met = battle.outcome().and_then(|outcome| outcome.objective);
    coverage
        .objectives
        .extend(met.map(|index| scenario.objectives()[index as usize].kind().name()));
    let mut replay = battle.replay();
    let steps: Vec<_> = std::iter::from_fn(|| replay.step()).collect();
    assert_eq!(replay.battle(), &battle);
    for watcher in WATCHERS {
        assert!(steps.iter().filter_map(|step| step.seen_by(watcher)).eq(battle.events(watcher)));
    }
    if rng.chance(1, 4) {
        while battle.undo(Viewpoint::Referee).is_ok() {}
        assert_eq!(battle, Battle::new(&scenario, battle.seed()));
    }
}

fn run(commands: u64) {
    let mut coverage = Coverage::default();
    let mut seed = 0;
    while coverage.commands < commands {
        seed += 1;
        play(seed, if seed % 49 == 0 { 1 } else { 50 }, &mut coverage);
    }
    println!(
        "{} commands, {} of them refused, in {seed} battles",
        coverage.commands, coverage.refused
    );
    assert_eq!(coverage.events.len(), 23, "{:?}", coverage.events);
    assert!(coverage.edit_errors.len() >= 10, "{:?}", coverage.edit_errors);
    assert!(coverage.errors.len() >= 28, "{:?}", coverage.errors);
    assert_eq!(coverage.objectives.len(), 4, "{:?}", coverage.objectives);
}

#[test]
fn random_commands_break_nothing() {
    run(25_000);
}

#[test]
#[ignore = "the full-size run"]
fn a_million_random_commands_break_nothing() {
    run(1_000_000);
}

/// Audits a bare state after each of this many legal commands, with a wild one now and then. It
/// leaves out the copies and views of [`play`], which take most of the time.
fn audit_each_of(commands: u64) {
    let (mut done, mut with_own_rules, mut seed) = (0, 0, 1 << 32);
    while done < commands {
        seed += 1;
        let mut rng = Rng::new(seed);
        let scenario = World::of_either_game(seed, &mut rng, (2, 9), 6).scenario().unwrap();
        for _ in 0..4 {
            let opening = Battle::new(&scenario, rng.next_u64());
            let (mut state, mut before) = (opening.state().clone(), opening.state().clone());
            for _ in 0..250 {
                let legal = state.legal_commands();
                if legal.is_empty() {
                    break;
                }
                before.clone_from(&state);
                let wild = rng.chance(1, 8).then(|| wild_command(&mut rng, &opening));
                if let Some(wild) = wild.filter(|wild| !legal.contains(wild)) {
                    assert!(state.apply(wild).is_err() && state == before, "seed {seed}: {wild}");
                }
                let command = legal_command(&mut rng, &legal);
                state.apply(command).unwrap();
                assert_eq!(state.audit(), [], "seed {seed}: {command}");
                check_transition(&before, &state, seed, |_| true);
                (done, with_own_rules) = (done + 1, with_own_rules + seed % 2);
            }
        }
    }
    println!("{done} commands carried out, {with_own_rules} of them under a designer's rules");
}

#[test]
fn random_commands_on_a_bare_state_break_no_invariant() {
    audit_each_of(30_000);
}

#[test]
#[ignore = "the full-size run"]
fn twenty_million_random_commands_break_no_invariant() {
    audit_each_of(20_000_000);
}

#[test]
fn the_legal_list_does_not_depend_on_the_states_listed_before() {
    for seed in 0..120 {
        let mut rng = Rng::new(seed);
        let scenario = World::of_either_game(seed, &mut rng, (2, 14), 8).scenario().unwrap();
        let mut states = vec![State::new(&scenario, seed)];
        for _ in 0..150 {
            // Mostly the latest state; else an earlier one, or a guess at what its fog hides.
            let back = if rng.chance(1, 8) { rng.index(states.len().min(12)) } else { 0 };
            let mut state = states[states.len() - 1 - back].clone();
            let view = state.view(state.current_player());
            if rng.chance(1, 16) {
                state = view.imagine(&Guesses::new(rng.next_u64())).unwrap();
            }
            let legal = state.legal_commands();
            let Some((_, of_units)) = legal.split_last() else { break };
            let afresh = state.units().flat_map(|unit| state.legal_commands_for(unit.id()));
            assert_eq!(of_units, afresh.collect::<Vec<_>>(), "seed {seed}");
            assert_eq!(view.legal_commands(), legal, "seed {seed}");
            state.apply(legal_command(&mut rng, &legal)).unwrap();
            states.push(state);
        }
    }
}

#[test]
fn the_legal_list_agrees_with_the_check_on_every_conceivable_command() {
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let mut battle = Battle::new(
            &World::of_either_game(seed, &mut rng, (2, 7), 5).scenario().unwrap(),
            seed,
        );
        let conceivable = conceivable_commands(&battle);
        for _ in 0..15 {
            let legal = battle.legal_commands();
            let allowed: Vec<_> =
                conceivable.iter().filter(|&&c| battle.state().check(c).is_ok()).collect();
            assert_eq!(allowed.len(), legal.len());
            assert!(allowed.iter().all(|command| legal.contains(command)));
            if !legal.is_empty() {
                battle.submit(legal_command(&mut rng, &legal)).unwrap();
            }
        }
    }
}

/// An AI's view is not built afresh for each command, but must be what it would be if it were.
#[test]
fn the_view_that_an_ai_gets_is_the_battles() {
    use std::sync::mpsc::channel;
    for seed in 0..150 {
        let mut rng = Rng::new(seed);
        let world = World::of_either_game(seed, &mut rng, (3, 18), 8);
        let scenario = world.scenario().unwrap();
        let (sender, views) = channel();
        let mut game = Player::ALL.into_iter().fold(
            Game::new(Battle::new(&scenario, seed)),
            |game, player| {
                let sender = sender.clone();
                game.with_ai(player, move |view: &View| {
                    sender.send(view.clone()).unwrap();
                    Command::EndTurn
                })
            },
        );
        for _ in 0..80 {
            if rng.chance(3, 4) && game.ai_command().is_some() {
                let battle = game.battle();
                assert_eq!(
                    views.recv().unwrap(),
                    battle.view(battle.current_player()),
                    "seed {seed}"
                );
            }
            let (legal, battle) = (game.battle().legal_commands(), game.battle_mut());
            if legal.is_empty() || rng.chance(1, 40) {
                battle.undo(Viewpoint::Referee).ok();
            } else if has_mechanics(seed) && rng.chance(1, 4) {
                battle.edit(world.edit(&mut rng)).ok();
            } else {
                battle.submit(legal_command(&mut rng, &legal)).unwrap();
            }
        }
    }
}

#[test]
fn the_built_in_players_give_only_legal_commands_under_any_mechanics() {
    use knights_tactics::{GreedyAi, RandomAi, SearchAi};
    for seed in (0..240).filter(|&seed| has_mechanics(seed)) {
        let mut rng = Rng::new(seed);
        let scenario = World::of_either_game(seed, &mut rng, (3, 12), 6).scenario().unwrap();
        let mut battle = Battle::new(&scenario.with_round_limit(5), seed);
        let mut greedy = GreedyAi::new(seed);
        let played = match seed % 3 {
            0 => battle.play_out(&mut SearchAi::new(seed).with_budget(1500), &mut greedy),
            1 => battle.play_out(&mut greedy, &mut RandomAi::new(seed)),
            _ => battle.play_out(&mut greedy, &mut GreedyAi::new(seed)),
        };
        assert_eq!((played.err(), battle.audit()), (None, Vec::new()), "seed {seed}");
    }
}
