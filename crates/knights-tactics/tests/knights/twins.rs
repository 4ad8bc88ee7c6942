//! The fast sight and routes against slow, obvious ones.

use std::collections::{BTreeMap, BTreeSet};

use knights_tactics::hexgeo::{Grid, Rng, Tie};
use knights_tactics::{
    Battle, Direction, Event, Hex, Player, Pos, State, Terrain, Unit, View, Visibility,
};

use crate::worlds::{World, legal_command};

/// The hex and the vision of a unit, were it on `pos`.
fn eye(state: &State, unit: Unit<'_>, pos: Pos) -> (Pos, u32) {
    let rules = state.rules();
    let led = rules.generals().filter(|(name, _)| unit.generals().any(|g| g == *name));
    let own = unit.unit_type().figures().vision + led.map(|(_, g)| g.vision).sum::<u32>();
    let ground = state.terrain_type(pos).unwrap().figures().map_or(0, |it| it.vision);
    (pos, (own as i32 + ground).max(1) as u32)
}

fn eyes(state: &State, player: Player) -> Vec<(Pos, u32)> {
    let units = state.units().filter(|unit| unit.player() == player && unit.garrison().is_none());
    let castles =
        state.castles().filter(|castle| castle.player() == player && !castle.has_fallen());
    let castles = castles.map(|castle| (castle.pos(), state.rules().castle().vision));
    units.map(|unit| eye(state, unit, unit.pos())).chain(castles).collect()
}

/// What is in sight now, and what sight lines reach.
fn slow_fog(state: &State, eyes: Vec<(Pos, u32)>) -> BTreeMap<Pos, Visibility> {
    let blocks = |hex: Hex| state.terrain_type(hex.into()).is_none_or(|it| it.blocks_sight());
    let mut fog = BTreeMap::<Pos, Visibility>::new();
    let mut raise = |hex: Hex, level| {
        let old = fog.entry(hex.into()).or_insert(level);
        *old = level.max(*old);
    };
    for (pos, vision) in eyes {
        let eye = Hex::from(pos);
        for (to, tie) in eye.range(vision).flat_map(|to| Tie::ALL.map(|tie| (to, tie))) {
            for hex in eye.line_to_with(to, tie) {
                let near = eye.distance(to) < vision.max(2);
                raise(
                    hex,
                    match (hex == to, near) {
                        (false, _) => Visibility::Explored,
                        (true, false) => Visibility::Partial,
                        (true, true) => Visibility::Visible,
                    },
                );
                if hex != eye && blocks(hex) {
                    break;
                }
            }
        }
    }
    fog
}

fn step_cost(view: &View, unit: Unit<'_>, pos: Pos) -> Option<u32> {
    let own = unit.unit_type();
    let usual = view.rules().terrain_types().iter().find(|it| own.can_enter(it));
    let terrain = view.terrain_type(pos).or(usual).filter(|it| own.can_enter(it))?;
    Some(match (terrain.figures(), terrain.base(), own.name()) {
        _ if own.flies() => 10_000,
        (Some(rules), ..) => rules.cost_percent * own.move_percent(rules),
        (_, Terrain::Water, "boat") => 5000,
        (_, Terrain::Water, "goat") => 20_000,
        _ => 10_000,
    })
}

fn slow_reach(view: &View, unit: Unit<'_>) -> Vec<(Pos, u32)> {
    let enemies = view.units().filter(|other| other.player() != unit.player()).map(Unit::pos);
    let enemies: BTreeSet<Pos> = enemies.chain(view.contacts()).collect();
    let step = |pos: Pos| {
        let walled = view.castles().any(|castle| castle.pos() == pos && !castle.has_fallen());
        let open = view.board_size().contains(pos) && !walled && !enemies.contains(&pos);
        step_cost(view, unit, pos).filter(|_| open)
    };
    let mut costs = BTreeMap::from([(unit.pos(), 0)]);
    let mut open = vec![unit.pos()];
    while let Some(pos) = open.pop() {
        if pos != unit.pos()
            && !unit.unit_type().flies()
            && enemies.iter().any(|&enemy| {
                enemy.distance(pos) == 1 && !view.unit_at(enemy).is_some_and(Unit::is_routed)
            })
        {
            continue;
        }
        for next in Direction::ALL.map(|direction| pos.neighbour(direction)) {
            let Some(cost) = step(next).map(|step| costs[&pos] + step) else { continue };
            if cost <= unit.action_points() * 10_000
                && costs.get(&next).is_none_or(|&old| cost < old)
            {
                costs.insert(next, cost);
                open.insert(0, next);
            }
        }
    }
    let free = costs.into_iter().filter(|&(pos, _)| view.unit_at(pos).is_none());
    free.map(|(pos, cost)| (pos, cost.div_ceil(10_000))).collect()
}

fn random_play(seed: u64, mut check: impl FnMut(&Battle)) -> Battle {
    let mut rng = Rng::new(seed);
    let mut battle =
        Battle::new(&World::of_either_game(seed, &mut rng, (1, 13), 4).scenario().unwrap(), seed);
    while battle.outcome().is_none() && battle.history().len() < 16 {
        check(&battle);
        battle.submit(legal_command(&mut rng, &battle.legal_commands())).unwrap();
    }
    battle
}

fn in_random_play(mut check: impl FnMut(&Battle)) {
    (0..60).for_each(|seed| drop(random_play(seed, &mut check)));
}

#[test]
fn fog_matches_lines_drawn_one_by_one() {
    for (seed, player) in (0..60).flat_map(|seed| Player::ALL.map(|player| (seed, player))) {
        let battle = random_play(seed, |_| {});
        let (mut replay, mut explored) = (battle.replay(), BTreeSet::new());
        loop {
            let state = replay.battle().state().clone();
            let now = slow_fog(&state, eyes(&state, player));
            explored.extend(now.keys().copied());
            for pos in state.board_size().positions() {
                let before =
                    if explored.contains(&pos) { Visibility::Explored } else { Visibility::Hidden };
                let slow = now.get(&pos).copied().unwrap_or(before);
                assert_eq!(state.visibility(player, pos), slow, "seed {seed}: {pos}");
            }
            match replay.step().map(|step| step.event()) {
                None => break,
                Some(Event::Moved { unit, player: mover, path, .. }) if *mover == player => {
                    let unit = state.unit(unit.unwrap()).unwrap();
                    let passing = path.iter().map(|&pos| eye(&state, unit, pos)).collect();
                    explored.extend(slow_fog(&state, passing).into_keys());
                }
                Some(_) => {}
            }
        }
    }
}

#[test]
fn what_is_in_sight_is_hexgeos_field_of_view() {
    in_random_play(|battle| {
        let (state, size) = (battle.state(), battle.state().board_size());
        let grid = Grid::rectangle(size.width(), size.height()).unwrap();
        let blocks =
            |cell| state.terrain_type(grid.hex(cell).unwrap().into()).unwrap().blocks_sight();
        let fields = eyes(state, Player::One)
            .into_iter()
            .flat_map(|(pos, vision)| grid.field_of_view(pos.into(), vision, blocks));
        let seen: BTreeSet<Pos> = fields.map(Pos::from).collect();
        assert!(
            size.positions()
                .filter(|&pos| state.visibility(Player::One, pos) >= Visibility::Partial)
                .eq(seen)
        );
    });
}

#[test]
fn reach_and_routes_match_a_plain_search_of_the_view() {
    let mut routes = 0;
    in_random_play(|battle| {
        let view = battle.view(battle.current_player());
        for unit in view.units() {
            let Ok(reach) = battle.state().reach(unit.id()) else { continue };
            assert_eq!(
                reach.iter().map(|d| (d.to, d.cost)).collect::<Vec<_>>(),
                slow_reach(&view, unit)
            );
            for destination in reach.iter().step_by(5) {
                let route = battle.route(unit.id(), destination.to).unwrap();
                assert!(route.path.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
                let steps = route.path[1..].iter().map(|&pos| step_cost(&view, unit, pos).unwrap());
                assert_eq!(
                    [route.cost, steps.sum::<u32>().div_ceil(10_000)],
                    [destination.cost; 2]
                );
                routes += 1;
            }
        }
    });
    assert!(routes > 1000);
}
