//! Views that follow a battle, at a cost that does not grow with its board or its armies.
//!
//! The events since a view was last wanted say where to look; what is found there goes through the
//! same redaction as a fresh view does.

use super::Battle;
use crate::state::{Cell, MAX_VISION};
use crate::view::Changes;
use crate::{Event, Player, Pos, State, Trail, UnitId, View, Viewpoint};

/// A view, and how many events it has taken in.
#[derive(Clone, Debug)]
pub(crate) struct KeptView {
    pub(crate) view: View,
    /// Of the referee's events.
    happened: usize,
    /// Of the viewer's.
    seen: usize,
    /// What the last catching up changed.
    pub(crate) changes: Changes,
}

impl KeptView {
    pub(crate) fn new(battle: &Battle, viewpoint: Viewpoint) -> Self {
        let [happened, seen] = [Viewpoint::Referee, viewpoint].map(|it| battle.events(it).len());
        Self { view: battle.view(viewpoint), happened, seen, changes: Changes::default() }
    }

    /// Makes the view what [`Battle::view`] would give. No command has been undone meanwhile.
    pub(crate) fn catch_up(&mut self, battle: &Battle) {
        self.changes.clear();
        let happened = battle.events(Viewpoint::Referee);
        for event in &happened[std::mem::replace(&mut self.happened, happened.len())..] {
            self.take_in(battle.state(), event);
        }
        self.view.refresh_rest(battle.state(), &mut self.changes);
        self.follow_trails(battle);
    }

    /// Refreshes all that one of the referee's events can have changed.
    fn take_in(&mut self, truth: &State, event: &Event) {
        match *event {
            Event::Moved { unit: Some(unit), ref path, .. } => self.walked(truth, unit, path),
            Event::Destroyed { unit, at }
            | Event::Arrived { unit, at }
            | Event::EnteredGarrison { unit, from: at, .. }
            | Event::ExitedGarrison { unit, to: at, .. } => self.walked(truth, unit, &[at]),
            Event::Pushed { unit, from, to, charger } => {
                let behind = truth.shape().cell(from).beyond(truth.shape().cell(to));
                self.walked(truth, unit, &[from, to]);
                self.walked(truth, charger, &[truth.pos(behind), from]);
            }
            Event::Placed { unit, from, to } => {
                self.walked(truth, unit, &[from]);
                self.walked(truth, unit, &[to]);
            }
            Event::Healed { unit, target, .. } => {
                unit.into_iter().chain(target).for_each(|unit| self.unit(truth, unit));
            }
            // As far as anyone who can see it can see.
            Event::TerrainChanged { at, .. } => self.area(truth, [at; 2], 2 * MAX_VISION),
            Event::Attacked { attacker, target, .. } => {
                attacker.into_iter().chain([target]).for_each(|unit| self.unit(truth, unit));
            }
            Event::Rotated { unit, .. }
            | Event::BreakawayRolled { unit, .. }
            | Event::Besieged { unit, .. }
            | Event::MoraleChanged { unit, .. }
            | Event::Edited { unit, .. }
            | Event::Routed { unit }
            | Event::Rallied { unit } => self.unit(truth, unit),
            Event::CastleFell { at, .. } => {
                self.area(truth, [at; 2], truth.rules().castle().vision)
            }
            Event::TurnEnded { .. } | Event::TurnStarted { .. } => {
                (0..truth.pieces.len()).for_each(|index| self.unit(truth, UnitId::of(index)));
            }
            Event::Moved { unit: None, .. }
            | Event::BattleEnded { .. }
            | Event::Said { .. }
            | Event::Triggered { .. } => {}
        }
    }

    fn unit(&mut self, truth: &State, unit: UnitId) {
        self.view.refresh_unit(truth, unit.index(), &mut self.changes);
    }

    fn area(&mut self, truth: &State, corners: [Pos; 2], radius: u32) {
        let refresh = |cell: Cell| self.view.refresh_cell(truth, cell, &mut self.changes);
        truth.shape().cells_near(corners, radius).for_each(refresh);
    }

    /// A unit has been on these hexes: it changed what its side sees, and its neighbours' engagements.
    fn walked(&mut self, truth: &State, unit: UnitId, path: &[Pos]) {
        let piece = &truth.pieces[unit.index()];
        let is_own = self.view.player().is_none_or(|viewer| viewer == piece.player);
        let vision = |&pos: &Pos| truth.eye(piece, truth.shape().cell(pos)).vision;
        let radius = path.iter().filter(|_| is_own).map(vision).max().unwrap_or(1);
        let corner = |pick: fn(i32, i32) -> i32| {
            path.iter().fold(path[0], |a, b| Pos::new(pick(a.x, b.x), pick(a.y, b.y)))
        };
        self.area(truth, [corner(i32::min), corner(i32::max)], radius);
        self.unit(truth, unit);
    }

    fn follow_trails(&mut self, battle: &Battle) {
        let Self { view, changes, .. } = self;
        let seen = battle.events(view.viewpoint());
        let news = &seen[std::mem::replace(&mut self.seen, seen.len())..];
        if news.iter().any(|event| matches!(event, Event::TurnStarted { player: Player::One, .. }))
        {
            let trails = battle.log.trails(view);
            changes.new_trails = trails.len();
            changes.old_trails = std::mem::replace(&mut view.trails, trails);
            return;
        }
        let is_alive = |unit: UnitId| view.state.pieces[unit.index()].is_alive();
        if changes.units.iter().any(|&index| view.state.pieces[index].is_destroyed()) {
            changes.old_trails =
                view.trails.iter().filter(|it| !is_alive(it.unit)).cloned().collect();
            view.trails.retain(|trail| is_alive(trail.unit));
        }
        for event in news {
            if let Event::Moved { unit: Some(unit), player, ref path, .. } = *event
                && is_alive(unit)
            {
                view.trails.push(Trail { unit, player, turn: battle.turn(), path: path.clone() });
                changes.new_trails += 1;
            }
        }
    }
}

/// Each player's view, once an AI has wanted it. It is no part of what a battle is.
#[derive(Clone, Default)]
pub(super) struct KeptViews([Option<Box<KeptView>>; 2]);

impl PartialEq for KeptViews {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for KeptViews {}

impl std::fmt::Debug for KeptViews {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("KeptViews").finish_non_exhaustive()
    }
}

impl Battle {
    /// [`view`](Self::view) for a player that asks after every command.
    pub(crate) fn kept_view(&mut self, player: Player) -> &View {
        let kept = self.kept.0[player.index()].take();
        let mut kept = kept.unwrap_or_else(|| Box::new(KeptView::new(self, player.into())));
        kept.catch_up(self);
        &self.kept.0[player.index()].insert(kept).view
    }
}
