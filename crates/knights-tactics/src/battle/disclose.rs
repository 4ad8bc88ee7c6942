//! Turning a fact into the event that each watcher gets: the one place that decides what a player
//! is told.

use crate::state::{Cell, Fact, Hit, Striker};
use crate::{BlowKind, Event, Player, Pos, Recovery, State, UnitId};

/// The fact in full. `state` is the one that it is about to be applied to.
pub(super) fn in_full(state: &State, fact: Fact<'_>) -> Event {
    let id = UnitId::of;
    let at = |unit| state.pos(state.fighter(unit).cell);
    let named = |castle: usize| {
        (state.castle_id(state.castles[castle].cell), state.pos(state.castles[castle].cell))
    };
    match fact {
        Fact::Moved { unit, path, cost, stopped, fled } => Event::Moved {
            unit: Some(id(unit)),
            player: state.pieces[unit].player,
            path: path.iter().map(|&cell| state.pos(cell)).collect(),
            cost: Some(cost),
            stopped,
            sighted: Vec::new(),
            fled,
        },
        Fact::Rotated { unit, facing, cost } => Event::Rotated { unit: id(unit), facing, cost },
        Fact::Hit(hit) => attacked(state, hit, true, true),
        Fact::Destroyed { unit } => Event::Destroyed { unit: id(unit), at: at(unit) },
        Fact::Pushed { unit, to, charger } => Event::Pushed {
            unit: id(unit),
            from: at(unit),
            to: state.pos(to),
            charger: id(charger),
        },
        Fact::BreakawayRolled { unit, success, cost, will_cost } => {
            Event::BreakawayRolled { unit: id(unit), success, cost, will_cost }
        }
        Fact::Entered { unit, castle, cost } => {
            Event::EnteredGarrison { unit: id(unit), from: at(unit), castle: named(castle).0, cost }
        }
        Fact::Exited { unit, to, cost } => {
            let castle = state.castle_id(state.fighter(unit).cell);
            Event::ExitedGarrison { unit: id(unit), castle, to: state.pos(to), cost }
        }
        Fact::Besieged { unit, castle, facing, cost, damage } => {
            let ((castle, at), health) = (named(castle), state.castles[castle].health - damage);
            Event::Besieged { unit: id(unit), facing, cost, castle, at, damage, health }
        }
        Fact::CastleFell { castle } => {
            Event::CastleFell { castle: named(castle).0, at: named(castle).1 }
        }
        Fact::TurnEnded { recovered } => {
            Event::TurnEnded { player: state.current_player(), recovered: recovered.into() }
        }
        Fact::TurnStarted => {
            let (player, turn) = state.next_turn();
            Event::TurnStarted { player, turn }
        }
        Fact::BattleEnded(outcome) => Event::BattleEnded { outcome },
        Fact::Routed { unit } => Event::Routed { unit: id(unit) },
        Fact::Rallied { unit } => Event::Rallied { unit: id(unit) },
        Fact::Arrived { unit, at } => Event::Arrived { unit: id(unit), at: state.pos(at) },
        Fact::Healed { by, target, gained } => healed(state, by, Some((target, gained))),
        Fact::MoraleChanged { unit, morale } => Event::MoraleChanged { unit: id(unit), morale },
        Fact::Placed { unit, to } => {
            Event::Placed { unit: id(unit), from: at(unit), to: state.pos(to) }
        }
        Fact::Edited { unit, soldiers, morale, will, action_points } => {
            Event::Edited { unit: id(unit), soldiers, morale, will, action_points }
        }
        Fact::TerrainChanged { cell, kind } => {
            let terrain = state.rules().terrain_kind(kind).name().to_owned();
            Event::TerrainChanged { at: state.pos(cell), terrain }
        }
        Fact::Said { text, player } => Event::Said { text: text.to_owned(), player },
        Fact::Triggered { trigger } => Event::Triggered { trigger: trigger as u32 },
    }
}

/// The fact as `watcher` sees it, if it does. `full` is what [`in_full`] made of it.
pub(super) fn as_seen(
    state: &State,
    fact: Fact<'_>,
    full: &Event,
    watcher: Player,
) -> Option<Event> {
    let is_own = |unit: usize| state.pieces[unit].player == watcher;
    let is_plain = |unit: usize| {
        let field = state.pieces[unit].field();
        is_own(unit) || field.is_some_and(|cell| state.tiles[cell].is_visible_to(watcher))
    };
    match fact {
        Fact::Moved { unit, path, fled, .. } if !is_own(unit) => {
            passing(state, unit, path, fled, watcher)
        }
        Fact::Arrived { unit, at } if !is_own(unit) && !state.tiles[at].is_visible_to(watcher) => {
            passing(state, unit, &[at], false, watcher)
        }
        // A garrison is secret, so the enemy sees the unit only vanish or appear.
        Fact::Entered { unit, .. } if !is_own(unit) => {
            passing(state, unit, &[state.fighter(unit).cell], false, watcher)
        }
        Fact::Exited { unit, to, .. } if !is_own(unit) => {
            passing(state, unit, &[to], false, watcher)
        }
        Fact::Placed { unit, to } if !is_own(unit) => {
            let path = Vec::from_iter(state.pieces[unit].field().into_iter().chain([to]));
            passing(state, unit, &path, false, watcher)
        }
        Fact::Healed { by, target, gained } => {
            let (by, of) =
                (by.filter(|it| is_plain(it.0)), is_plain(target).then_some((target, gained)));
            (by.is_some() || of.is_some()).then(|| healed(state, by, of))
        }
        Fact::TerrainChanged { cell, .. } if !state.overlooks(watcher, cell) => None,
        Fact::Said { player: Some(player), .. } if player != watcher => None,
        Fact::Triggered { .. } => None,
        Fact::Rotated { unit, .. }
        | Fact::Destroyed { unit }
        | Fact::MoraleChanged { unit, .. }
        | Fact::Edited { unit, .. }
        | Fact::Routed { unit }
        | Fact::Rallied { unit }
            if !is_plain(unit) =>
        {
            None
        }
        Fact::Hit(hit) => {
            let tile = &state.tiles[source(state, hit.by)];
            let located = tile.is_watched_by(watcher);
            // A castle has no details to make out.
            let is_castle = matches!(hit.by, Striker::Castle(_));
            Some(attacked(
                state,
                hit,
                located,
                tile.is_visible_to(watcher) || (is_castle && located),
            ))
        }
        Fact::TurnEnded { recovered } => {
            let seen = recovered.iter().filter(|Recovery { unit, .. }| is_plain(unit.index()));
            Some(Event::TurnEnded {
                player: state.current_player(),
                recovered: seen.copied().collect(),
            })
        }
        // The watcher's own deeds, those that are public, and those done at arm's length.
        Fact::Moved { .. }
        | Fact::Entered { .. }
        | Fact::Exited { .. }
        | Fact::Rotated { .. }
        | Fact::Destroyed { .. }
        | Fact::Pushed { .. }
        | Fact::BreakawayRolled { .. }
        | Fact::Besieged { .. }
        | Fact::CastleFell { .. }
        | Fact::Routed { .. }
        | Fact::Rallied { .. }
        | Fact::Arrived { .. }
        | Fact::MoraleChanged { .. }
        | Fact::Placed { .. }
        | Fact::Edited { .. }
        | Fact::TerrainChanged { .. }
        | Fact::Said { .. }
        | Fact::TurnStarted
        | Fact::BattleEnded(_) => Some(full.clone()),
    }
}

/// An enemy on its way over `path`. Steps in partial sight are never put to a name.
fn passing(
    state: &State,
    unit: usize,
    path: &[Cell],
    fled: bool,
    watcher: Player,
) -> Option<Event> {
    let named = path.iter().any(|&cell| state.tiles[cell].is_visible_to(watcher));
    let seen = path.iter().filter(|&&cell| {
        let tile = &state.tiles[cell];
        if named { tile.is_visible_to(watcher) } else { tile.is_watched_by(watcher) }
    });
    let path: Vec<Pos> = seen.map(|&cell| state.pos(cell)).collect();
    (!path.is_empty()).then(|| Event::Moved {
        unit: named.then_some(UnitId::of(unit)),
        player: watcher.opponent(),
        path,
        cost: None,
        stopped: None,
        sighted: Vec::new(),
        fled: fled && named,
    })
}

/// A heal, with or without the healer and its cost, and the target and its gain.
fn healed(state: &State, by: Option<(usize, u32)>, of: Option<(usize, u32)>) -> Event {
    Event::Healed {
        unit: by.map(|(healer, _)| UnitId::of(healer)),
        cost: by.map(|(_, cost)| cost),
        target: of.map(|(target, _)| UnitId::of(target)),
        at: of.map(|(target, _)| state.pos(state.fighter(target).cell)),
        gained: of.map(|(_, gained)| gained),
        soldiers: of.map(|(target, gained)| state.pieces[target].soldiers + gained),
    }
}

fn source(state: &State, by: Striker) -> Cell {
    match by {
        Striker::Unit { unit, .. } => state.fighter(unit).cell,
        Striker::Castle(castle) => state.castles[castle].cell,
    }
}

/// A blow, with or without the place and the identity of whoever dealt it.
fn attacked(state: &State, hit: Hit, located: bool, named: bool) -> Event {
    let (from, target) = (source(state, hit.by), state.fighter(hit.target));
    let (kind, details) = match hit.by {
        Striker::Unit { unit, kind, arc, facing, cost, will_cost } => {
            (kind, named.then_some((UnitId::of(unit), facing, cost, will_cost, arc)))
        }
        Striker::Castle(_) => (BlowKind::Shot, None),
    };
    Event::Attacked {
        kind,
        attacker: details.map(|details| details.0),
        castle: (named && details.is_none()).then(|| state.castle_id(from)),
        from: located.then(|| state.pos(from)),
        facing: details.map(|details| details.1),
        cost: details.map(|details| details.2),
        will_cost: details.map(|details| details.3),
        arc: details.map(|details| details.4),
        target: UnitId::of(hit.target),
        at: state.pos(target.cell),
        casualties: hit.casualties,
        soldiers: target.piece.soldiers - hit.casualties,
        morale: hit.morale,
        // It would tell of the attacker's type.
        chance_percent: hit.roll.filter(|_| named).map(|roll| roll.chance),
        missed: hit.has_missed(),
    }
}
