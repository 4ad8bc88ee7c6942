//! Two battles that differ only in what a player has not seen are the same to that player.
//!
//! What the player has seen is worked out here from the referee's state, never from the view or the
//! events under test.

use std::collections::{BTreeMap, BTreeSet};

use knights_tactics::hexgeo::Rng;
use knights_tactics::{
    Ai, Battle, Class, Command, Event, GreedyAi, Player, Pos, RandomAi, SearchAi, State, Unit,
    UnitId, Viewpoint, Visibility,
};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::scene::value;
use crate::worlds::{
    World, conceivable_commands, deploy, has_mechanics, legal_command, pick, terrain,
};

fn assert_alike(a: &Battle, b: &Battle, player: Player, thorough: bool) {
    let (one, two) = (a.view(player), b.view(player));
    assert_eq!(value(&one), value(&two));
    assert_eq!(one, two);
    assert_eq!(a.events(player), b.events(player));
    assert_eq!(a.check_undo(player), b.check_undo(player));
    assert_eq!(one.describe_victory(), two.describe_victory());
    if thorough {
        assert_eq!(one.to_svg(), two.to_svg());
    }
    if a.current_player() != player {
        return;
    }
    // The battles themselves, which do hold the hidden facts.
    assert_eq!(a.legal_commands(), b.legal_commands());
    assert_eq!(GreedyAi::new(1).choose(&one), GreedyAi::new(1).choose(&two));
    assert_eq!(RandomAi::new(1).choose(&one), RandomAi::new(1).choose(&two));
    if thorough {
        let search = || SearchAi::new(1).with_budget(600);
        assert_eq!(search().choose(&one), search().choose(&two));
        for command in conceivable_commands(a) {
            match command {
                Command::Move { unit, to } => {
                    assert_eq!(a.route(unit, to), b.route(unit, to));
                    if to.x == to.y {
                        assert_eq!(a.state().journey(unit, to), b.state().journey(unit, to));
                    }
                }
                _ => assert_eq!(a.forecast(command), b.forecast(command)),
            }
        }
    }
}

/// All that a player has had in sight over a battle, at any step of any move.
#[derive(Default)]
struct Seen {
    /// Hexes that were ever in full or partial sight.
    watched: BTreeSet<Pos>,
    /// Enemies that were ever on such a hex, or that struck a blow.
    met: BTreeSet<UnitId>,
}

impl Seen {
    fn over(battle: &Battle, player: Player) -> Self {
        let (mut seen, mut replay) = (Self::default(), battle.replay());
        loop {
            let state = replay.battle().state().clone();
            let watches = |pos| state.visibility(player, pos) >= Visibility::Partial;
            seen.watched.extend(state.board_size().positions().filter(|&pos| watches(pos)));
            seen.met.extend(
                state.units().filter(|u| u.garrison().is_none() && watches(u.pos())).map(Unit::id),
            );
            match replay.step().map(|step| step.event()) {
                None => return seen,
                Some(Event::Moved { unit: Some(id), player: mover, path, .. })
                    if *mover == player =>
                {
                    // It sees no further than this from a hex in passing, with a hill and a general.
                    let vision = state.unit(*id).unwrap().unit_type().figures().vision + 2;
                    let near = |pos: Pos| {
                        path[1..path.len() - 1].iter().any(|step| step.distance(pos) <= vision)
                    };
                    seen.watched.extend(state.board_size().positions().filter(|&pos| near(pos)));
                    seen.met.extend(state.units().filter(|unit| near(unit.pos())).map(Unit::id));
                }
                Some(Event::Moved { unit, path, .. }) => {
                    seen.met.extend(unit.filter(|_| path.iter().any(|&pos| watches(pos))))
                }
                Some(Event::Attacked { attacker, .. }) => seen.met.extend(*attacker),
                Some(_) => {}
            }
        }
    }
}

/// Changes the terrain, castles and enemies that `player` has not seen. Gives the units changed.
fn alter(world: &mut World, battle: &Battle, player: Player, rng: &mut Rng) -> BTreeSet<UnitId> {
    let (seen, state) = (Seen::over(battle, player), battle.state());
    let hidden: Vec<Pos> = world
        .size
        .positions()
        .filter(|&pos| state.visibility(player, pos) == Visibility::Hidden)
        .collect();
    for &pos in &hidden {
        let taken = world.units.iter().any(|unit| unit.pos() == pos)
            || world.castles.iter().any(|c| c.0 == pos)
            || world.objectives.iter().any(|it| it.hexes().contains(&pos));
        if !taken && rng.chance(1, 2) {
            *world.terrain_at(pos) = terrain(rng);
            world.retype(rng, pos);
        }
    }
    let mut free: Vec<Pos> =
        world.size.positions().filter(|pos| !seen.watched.contains(pos)).collect();
    free.retain(|&pos| {
        world.terrain_at(pos).is_passable() && !world.castles.iter().any(|c| c.0 == pos)
    });
    free.retain(|&pos| world.units.iter().all(|unit| unit.pos() != pos));
    rng.shuffle(&mut free);
    let mut changed = BTreeSet::new();
    for (unit, id) in world.units.iter_mut().zip((1..).map(UnitId::new)) {
        if unit.player() != player && !seen.met.contains(&id) && !unit.is_garrisoned() {
            let pos = free.pop().unwrap_or(unit.pos());
            *unit = deploy(rng, unit.name(), Class::Warrior, unit.player(), pos)
                .with_type(unit.type_name())
                .with_reserve(unit.is_reserve());
            if world.rules.unit_types().len() > 4
                && id.number() > 2
                && !unit.is_reserve()
                && rng.chance(1, 3)
            {
                *unit = unit.clone().with_arrival(1 + rng.below(4));
            }
            changed.insert(id);
        }
    }
    if let Some(pos) = free.pop().filter(|pos| hidden.contains(pos) && rng.chance(1, 3)) {
        world.castles.push((pos, player.opponent()));
    }
    changed
}

/// The part of the referee's events that touches anyone but the altered units, and might be felt.
fn effects(battle: &Battle, changed: &BTreeSet<UnitId>, player: Player) -> Vec<serde_json::Value> {
    let records = battle.history().filter(|record| {
        record.action.command().and_then(Command::unit).is_none_or(|unit| !changed.contains(&unit))
    });
    // An altered unit may fire a trigger, or heal one that is not altered.
    let all = battle.events(Viewpoint::Referee).iter();
    let deeds = all
        .filter(|it| matches!(it, Event::Triggered { .. } | Event::Healed { unit: Some(_), .. }));
    let events =
        records.flat_map(|record| record.events).chain(deeds).filter_map(|event| match event {
            Event::TurnEnded { .. } => None,
            Event::Arrived { unit, .. }
            | Event::Rallied { unit, .. }
            | Event::MoraleChanged { unit, .. }
            | Event::Healed { unit: None, target: Some(unit), .. }
            | Event::Moved { unit: Some(unit), .. }
                if changed.contains(unit) =>
            {
                None
            }
            // What a hidden move cost is no effect.
            Event::Moved { unit, player: mover, path, .. } if *mover != player => {
                Some(value((unit, path)))
            }
            _ => Some(value(event)),
        });
    events.collect()
}

/// What is in the player's sight, from the referee's state.
fn in_sight(state: &State, player: Player) -> Vec<serde_json::Value> {
    let units = state.units().filter(|u| {
        u.garrison().is_none() && state.visibility(player, u.pos()) >= Visibility::Partial
    });
    units.map(value).collect()
}

/// Plays a battle, alters what one player has not seen, and plays the same commands there, with other
/// ones for the altered units. If the two really were the same in that player's sight, gives what differed.
fn twins_agree(seed: u64) -> Vec<&'static str> {
    let mut rng = Rng::new(seed);
    let mut world = World::of_either_game(seed, &mut rng, (8, 16), 4);
    world.round_limit = 0;
    let player = pick(&mut rng, &Player::ALL);
    let mut a = Battle::new(&world.scenario().unwrap(), seed);
    for _ in 0..rng.below(24) {
        if a.outcome().is_none() {
            a.submit(legal_command(&mut rng, &a.legal_commands())).unwrap();
        }
    }
    let changed = alter(&mut world, &a, player, &mut rng);
    // The changes may have put an objective out of reach.
    let Some(altered) = world.scenario() else { return Vec::new() };
    let mut b = Battle::new(&altered, seed);
    for command in a.history().filter_map(|record| record.action.command()) {
        match command.unit().filter(|unit| changed.contains(unit)) {
            // None to two commands for one, so that the counts of commands differ too.
            Some(unit) => (0..rng.below(3)).for_each(|_| {
                let legal = b.state().legal_commands_for(unit);
                if !legal.is_empty() {
                    b.submit(legal_command(&mut rng, &legal)).unwrap();
                }
            }),
            None if b.submit(command).is_err() => return Vec::new(),
            None => {}
        }
    }
    // An unseen unit may win by reaching its hex, and an outcome is public.
    let is_fair = a.outcome() == b.outcome()
        && Seen::over(&b, player).met.is_disjoint(&changed)
        && effects(&a, &changed, player) == effects(&b, &changed, player)
        && in_sight(a.state(), player) == in_sight(b.state(), player);
    if is_fair {
        assert_alike(&a, &b, player, seed % 8 < 2);
    }
    let differ = |fact: &dyn Fn(&Battle) -> serde_json::Value| fact(&a) != fact(&b);
    let unseen = |battle: &Battle, is_wanted: fn(&Event) -> bool| {
        value(Vec::from_iter(battle.events(Viewpoint::Referee).iter().filter(|it| is_wanted(it))))
    };
    let differences = [
        ("units", !changed.is_empty()),
        ("arrivals", differ(&|it| unseen(it, |it| matches!(it, Event::Arrived { .. })))),
        (
            "routs",
            differ(&|it| {
                value(Vec::from_iter(it.state().units().filter(|u| u.is_routed()).map(Unit::id)))
            }),
        ),
        ("rallies", differ(&|it| unseen(it, |it| matches!(it, Event::Rallied { .. })))),
        ("progress", differ(&|it| value(it.state())["objectives"].clone())),
    ];
    differences
        .into_iter()
        .filter(|&(_, differs)| is_fair && differs)
        .map(|(what, _)| what)
        .collect()
}

/// How many fair pairs differed in each way.
fn differences(seeds: std::ops::Range<u64>) -> BTreeMap<&'static str, usize> {
    let mut counts = BTreeMap::new();
    seeds.flat_map(twins_agree).for_each(|what| *counts.entry(what).or_default() += 1);
    println!("pairs that differed in hidden facts: {counts:?}");
    counts
}

#[test]
fn altering_the_unseen_changes_nothing_for_a_player() {
    let counts = differences(0..700);
    assert!(counts["units"] > 120 && counts.len() == 5, "{counts:?}");
}

#[test]
#[ignore = "the full-size run"]
fn altering_the_unseen_changes_nothing_in_many_more_battles() {
    let counts = differences(700..40_000);
    assert!(counts["units"] > 8000 && counts.values().all(|&count| count > 100), "{counts:?}");
}

/// Whether a player could notice an edit or a heal, going by the referee's states around it.
fn is_unseen(before: &State, after: &State, event: &Event, player: Player) -> bool {
    let is_below = |state: &State, id: UnitId, level: Visibility| {
        state.unit(id).is_none_or(|unit| {
            unit.garrison().is_some() || state.visibility(player, unit.pos()) < level
        })
    };
    let is_hidden = |id: UnitId, level| {
        let owner = before.unit(id).or(after.unit(id)).map(Unit::player);
        owner != Some(player) && is_below(before, id, level) && is_below(after, id, level)
    };
    match *event {
        Event::Arrived { unit, .. }
        | Event::Placed { unit, .. }
        | Event::Destroyed { unit, .. } => is_hidden(unit, Visibility::Partial),
        Event::Edited { unit, .. } | Event::Routed { unit, .. } | Event::Rallied { unit, .. } => {
            is_hidden(unit, Visibility::Visible)
        }
        Event::Healed { unit, target, .. } => {
            unit.into_iter().chain(target).all(|id| is_hidden(id, Visibility::Visible))
        }
        // A sight line may pass a hex that is not seen, but only beside one that is.
        Event::TerrainChanged { at, .. } => before.board_size().positions().all(|pos| {
            pos.distance(at) > 1 || before.visibility(player, pos) < Visibility::Partial
        }),
        Event::Said { player: hearer, .. } => hearer == Some(player.opponent()),
        _ => false,
    }
}

/// Plays a battle, and its twin with more reserves and triggers. Then it edits and heals in the twin
/// alone, out of one player's sight. Gives what differed.
fn secrets_keep(seed: u64) -> Vec<String> {
    let mut rng = Rng::new(seed);
    let mut world = World::of_either_game(seed, &mut rng, (7, 14), 5);
    let mut a = Battle::new(&world.scenario().unwrap(), seed);
    let known = (world.units.len(), world.triggers.len());
    world.add_secrets(&mut rng);
    let mut b = Battle::new(&world.scenario().unwrap(), seed);
    for _ in 0..rng.below(30) {
        if a.outcome().is_some() || a.events(Viewpoint::Referee) != b.events(Viewpoint::Referee) {
            break;
        }
        let command = legal_command(&mut rng, &a.legal_commands());
        assert!(a.submit(command).is_ok() && b.submit(command).is_ok());
    }
    if a.events(Viewpoint::Referee) != b.events(Viewpoint::Referee) {
        // One of the twin's own triggers has fired.
        return Vec::new();
    }
    let player = pick(&mut rng, &Player::ALL);
    let secrets =
        [("reserve", world.units.len() > known.0), ("trigger", world.triggers.len() > known.1)];
    let mut differences =
        Vec::from_iter(secrets.into_iter().filter(|it| it.1).map(|it| it.0.to_owned()));
    for _ in 0..16 {
        let (mut next, edit) = (b.clone(), world.edit(&mut rng));
        let heal = b.legal_commands().into_iter().find(|it| matches!(it, Command::Heal { .. }));
        let is_done = match heal.filter(|_| rng.chance(1, 3)) {
            Some(heal) => next.submit(heal).is_ok(),
            None => next.edit(edit).is_ok(),
        };
        let events = &next.events(Viewpoint::Referee)[b.events(Viewpoint::Referee).len()..];
        if is_done && events.iter().all(|event| is_unseen(b.state(), next.state(), event, player)) {
            differences.extend(crate::scene::kinds(events));
            b = next;
        }
    }
    assert_alike(&b, &a, player, seed % 32 == 3);
    differences
}

fn secrets(seeds: std::ops::Range<u64>) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    let secrets = seeds.filter(|&seed| has_mechanics(seed)).flat_map(secrets_keep);
    secrets.for_each(|what| *counts.entry(what).or_default() += 1);
    println!("hidden differences: {counts:?}");
    counts
}

#[test]
fn reserves_triggers_and_unseen_edits_and_heals_change_nothing_for_a_player() {
    let counts = secrets(0..1200);
    for what in [
        "reserve",
        "trigger",
        "arrived",
        "placed",
        "destroyed",
        "edited",
        "healed",
        "terrain_changed",
        "said",
    ] {
        assert!(counts.contains_key(what), "{what}: {counts:?}");
    }
}

#[test]
#[ignore = "the full-size run"]
fn secrets_keep_in_many_more_battles() {
    let counts = secrets(1200..60_000);
    assert!(counts["healed"] > 50 && counts["terrain_changed"] > 5000, "{counts:?}");
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    /// In the thick of a battle, the enemy gives different commands that the player cannot see.
    #[test]
    fn unseen_commands_leave_no_trace(seed: u64, length in 0..80usize) {
        let mut rng = Rng::new(seed);
        let mut a = Battle::new(&World::of_either_game(seed, &mut rng, (5, 12), 6).scenario().unwrap(), seed);
        while a.outcome().is_none() && a.history().len() < length {
            a.submit(legal_command(&mut rng, &a.legal_commands())).unwrap();
        }
        let (player, mut b) = (a.current_player().opponent(), a.clone());
        let level = |pos| a.state().visibility(player, pos);
        for _ in 0..12 {
            let Some(&command) = rng.choose(&b.legal_commands()) else { break };
            let mut next = b.clone();
            next.submit(command).unwrap();
            let events = &next.events(Viewpoint::Referee)[b.events(Viewpoint::Referee).len()..];
            let is_unseen = match events.last().filter(|_| events.len() == 1) {
                Some(Event::Moved { path, .. }) => path.iter().all(|&pos| level(pos) < Visibility::Partial),
                Some(Event::Rotated { unit, .. }) => level(next.state().unit(*unit).unwrap().pos()) < Visibility::Visible,
                Some(Event::EnteredGarrison { from: pos, .. } | Event::ExitedGarrison { to: pos, .. }) => level(*pos) < Visibility::Partial,
                _ => false,
            };
            if is_unseen {
                b = next;
            }
        }
        assert_alike(&a, &b, player, false);
        // Unless a castle shoots, for a changed garrison shoots differently.
        let is_quiet = |battle: &mut Battle| {
            battle.submit(Command::EndTurn).is_ok() && battle.history().next_back().is_some_and(|it| it.events.len() == 2)
        };
        if is_quiet(&mut a) && is_quiet(&mut b) {
            assert_alike(&a, &b, player, true);
        }
    }

    /// No event or view names an enemy on a hex that the player does not have in full sight.
    #[test]
    fn only_what_is_in_full_sight_is_named(seed: u64) {
        let mut rng = Rng::new(seed);
        let mut battle = Battle::new(&World::of_either_game(seed, &mut rng, (4, 10), 6).scenario().unwrap(), seed);
        while battle.outcome().is_none() && battle.history().len() < 40 {
            battle.submit(legal_command(&mut rng, &battle.legal_commands())).unwrap();
        }
        let (player, mut replay) = (pick(&mut rng, &Player::ALL), battle.replay());
        loop {
            let state = replay.battle().state().clone();
            let level = |pos| state.visibility(player, pos);
            let plain = |id| state.unit(id).is_some_and(|u: Unit<'_>| u.player() == player || (u.garrison().is_none() && level(u.pos()) == Visibility::Visible));
            let view = replay.battle().view(player);
            prop_assert!(view.units().map(Unit::id).eq(state.units().map(Unit::id).filter(|&id| plain(id))));
            prop_assert!(state.board_size().positions().all(|pos| view.terrain_type(pos).is_none() == (level(pos) == Visibility::Hidden)));
            let Some(step) = replay.step() else { break };
            let holds = match step.seen_by(player) {
                Some(Event::Moved { unit, player: mover, path, .. }) if *mover != player => {
                    let least = if unit.is_some() { Visibility::Visible } else { Visibility::Partial };
                    path.iter().all(|&pos| level(pos) >= least)
                }
                Some(Event::Attacked { attacker, from, target, .. }) => {
                    attacker.is_none_or(plain) && plain(*target) && from.is_none_or(|pos| level(pos) >= Visibility::Partial)
                }
                Some(Event::Healed { unit, target, .. }) => unit.is_none_or(plain) && target.is_none_or(plain),
                Some(Event::Triggered { .. }) => false,
                Some(Event::Arrived { unit, at, .. }) => battle.scenario().units()[unit.number() as usize - 1].player() == player || level(*at) == Visibility::Visible,
                Some(Event::TurnEnded { recovered, .. }) => recovered.iter().all(|r| plain(r.unit)),
                Some(Event::EnteredGarrison { .. } | Event::ExitedGarrison { .. }) => {
                    value(step.event())["unit"].as_u64().and_then(|n| state.unit(UnitId::new(n as u32))).is_some_and(|u| u.player() == player)
                }
                Some(event) => value(event)["unit"].as_u64().is_none_or(|n| plain(UnitId::new(n as u32))),
                None => true,
            };
            prop_assert!(holds, "{:?}", step.seen_by(player));
        }
    }
}
