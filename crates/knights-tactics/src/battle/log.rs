//! The record of a battle: its commands and edits, and the events as each watcher saw them.

use std::ops::Range;

use super::disclose::{as_seen, in_full};
use crate::state::{Fact, FactSink, Findings, Hit, Striker};
use crate::{
    Action, BlowKind, Command, Event, Player, Push, Sighting, State, Trail, UndoError, UnitId,
    View, Viewpoint,
};

/// One command or edit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) action: Action,
    /// Who was to move.
    pub(super) player: Player,
    /// Where its events start in each watcher's list.
    starts: [usize; 3],
    /// [`Log::saved_bytes`] before it.
    saved_bytes: usize,
    /// Why its player may not take it back.
    pub(super) binding: Option<UndoError>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Log {
    /// The events before the first are those of the battle's opening.
    pub(super) entries: Vec<Entry>,
    /// By [`Viewpoint::index`].
    events: [Vec<Event>; 3],
    /// No less than the bytes that the entries take in a save.
    pub(super) saved_bytes: usize,
}

/// The most bytes that an event takes in a save, with a share of its command's.
fn saved_bytes(event: &Event) -> usize {
    match event {
        Event::Moved { path, .. } => 300 + 34 * path.len(),
        Event::TurnEnded { recovered, .. } => 200 + 60 * recovered.len(),
        Event::Attacked { .. } => 640,
        // Once in the edit and once in the event, each byte perhaps as an escape.
        Event::Said { text, .. } | Event::TerrainChanged { terrain: text, .. } => {
            340 + 12 * text.len()
        }
        _ => 340,
    }
}

impl Log {
    pub(super) fn events(&self, watcher: Viewpoint) -> &[Event] {
        &self.events[watcher.index()]
    }

    /// Where a command's events are in a watcher's list.
    pub(super) fn span(&self, entry: usize, watcher: Viewpoint) -> Range<usize> {
        let start = |entry: usize| self.entries.get(entry).map(|e| e.starts[watcher.index()]);
        let end = self.events(watcher).len();
        start(entry).unwrap_or(end)..start(entry + 1).unwrap_or(end)
    }

    /// The referee's events before any command or edit.
    pub(super) fn opening(&self) -> &[Event] {
        &self.events(Viewpoint::Referee)[..self.span(0, Viewpoint::Referee).start]
    }

    /// The events that follow belong to this action.
    pub(super) fn begin(&mut self, action: Action, player: Player) {
        let binding = match action {
            Action::Command(Command::EndTurn) => Some(UndoError::TurnEnded),
            Action::Command(_) => None,
            Action::Edit(_) => Some(UndoError::Edited),
        };
        let starts = self.events.each_ref().map(Vec::len);
        self.entries.push(Entry { action, player, starts, saved_bytes: self.saved_bytes, binding });
    }

    /// Forgets the last action and its events.
    pub(super) fn retract(&mut self) -> Option<Entry> {
        let entry = self.entries.pop()?;
        for (events, start) in self.events.iter_mut().zip(entry.starts) {
            events.truncate(start);
        }
        self.saved_bytes = entry.saved_bytes;
        Some(entry)
    }

    /// The moves of this turn and the last, from the events that the viewer saw.
    pub(super) fn trails(&self, view: &View) -> Vec<Trail> {
        let (mut trails, mut turn) = (Vec::new(), view.turn());
        for event in self.events(view.viewpoint()).iter().rev() {
            match *event {
                Event::TurnStarted { player: Player::One, .. } if turn < view.turn() => break,
                Event::TurnStarted { player: Player::One, .. } => turn -= 1,
                Event::Moved { unit: Some(unit), player, ref path, .. }
                    if view.state.pieces[unit.index()].is_alive() =>
                {
                    trails.push(Trail { unit, player, turn, path: path.clone() });
                }
                _ => {}
            }
        }
        trails.reverse();
        trails
    }
}

/// Why a fact binds the player to move, apart from any hex that it brings into sight.
fn binding(state: &State, fact: Fact<'_>) -> Option<UndoError> {
    match fact {
        Fact::BreakawayRolled { .. } | Fact::Hit(Hit { roll: Some(_), .. }) => {
            Some(UndoError::DiceRolled)
        }
        Fact::Triggered { .. } => Some(UndoError::Revealed),
        // Whether or not a garrison comes out, the besieger learns of it.
        Fact::CastleFell { .. } => Some(UndoError::Revealed),
        // A push that fails tells of something on the unseen hex behind.
        Fact::Hit(Hit {
            by: Striker::Unit { unit, kind: BlowKind::Charge, .. },
            target,
            casualties,
            ..
        }) => {
            let (charger, target) = (state.fighter(unit), state.fighter(target));
            let probes = casualties < target.piece.soldiers
                && state.push(&charger, &target) == Push::Unknown;
            probes.then_some(UndoError::Revealed)
        }
        _ => None,
    }
}

impl FactSink for Log {
    fn enact(&mut self, state: &mut State, fact: Fact<'_>) {
        let full = in_full(state, fact);
        for player in Player::ALL {
            self.events[player.index()].extend(as_seen(state, fact, &full, player));
        }
        self.saved_bytes += saved_bytes(&full);
        self.events[Viewpoint::Referee.index()].push(full);

        let binding = binding(state, fact);
        let wants_enemies = matches!(fact, Fact::Moved { .. });
        let mut findings = Findings { wants_enemies, ..Findings::default() };
        state.apply_fact(fact, &mut findings);

        let Some(entry) = self.entries.last_mut() else { return };
        entry.binding =
            entry.binding.or(binding).or(findings.raised.then_some(UndoError::Revealed));
        // A flight comes of the command that ended the other player's turn.
        let mover = state.current_player();
        if !findings.enemies.is_empty()
            && let Some(Event::Moved { sighted, .. }) = self.events[mover.index()].last_mut()
        {
            // The best sight of each, row by row.
            findings.enemies.sort_unstable_by_key(|&(cell, full)| (cell, !full));
            findings.enemies.dedup_by_key(|(cell, _)| *cell);
            sighted.extend(findings.enemies.iter().map(|&(cell, full)| Sighting {
                unit: state.tiles[cell].occupant.index().filter(|_| full).map(UnitId::of),
                at: state.pos(cell),
            }));
        }
    }
}
