//! A battle's triggers, and firing them.
//!
//! Every condition is one that stays true or is about where units stand, so it is enough to look after
//! anything has happened. Each trigger fires once, so they cannot loop.

use std::sync::Arc;

use super::{Cell, Fact, FactSink, State};
use crate::{Player, Pos, Scenario, Trigger, UnitId, When};

/// What only the referee knows of a battle's course. A player's view has the default.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Script {
    triggers: Option<Arc<[Trigger]>>,
    /// One bit for each.
    fired: [u64; Scenario::MAX_TRIGGERS / 64],
    /// Some terrain has been changed, so that a player's memory of it may be out of date.
    pub(super) has_changed_terrain: bool,
}

/// A unit that has just moved, and the cells that it entered.
pub(super) type Passage<'a> = Option<(usize, &'a [Cell])>;

impl Script {
    pub(super) fn new(triggers: &[Trigger]) -> Self {
        Self { triggers: (!triggers.is_empty()).then(|| triggers.into()), ..Self::default() }
    }

    /// The triggers that have yet to fire, with their indices.
    pub(crate) fn waiting(&self) -> impl Iterator<Item = (usize, &Trigger)> {
        let triggers = self.triggers.as_deref().unwrap_or_default().iter().enumerate();
        triggers.filter(|(index, _)| self.fired[index / 64] >> (index % 64) & 1 == 0)
    }

    pub(super) fn mark_fired(&mut self, index: usize) {
        self.fired[index / 64] |= 1 << (index % 64);
    }
}

impl State {
    /// Fires each trigger that is due, the first listed first, and then ends the battle if they have
    /// decided it.
    #[inline]
    pub(super) fn fire_triggers(&mut self, passage: Passage<'_>, sink: &mut impl FactSink) {
        if self.script.triggers.is_some() {
            self.fire_due(passage, sink);
        }
    }

    #[cold]
    fn fire_due(&mut self, passage: Passage<'_>, sink: &mut impl FactSink) {
        let before = self.script.clone();
        let triggers = before.triggers.as_deref().unwrap_or_default();
        while self.clock.outcome.is_none() {
            let due = self.script.waiting().find(|(_, it)| self.holds(&it.when, passage));
            let Some((trigger, _)) = due else { break };
            sink.enact(self, Fact::Triggered { trigger });
            for edit in &triggers[trigger].edits {
                if self.clock.outcome.is_none() {
                    // The battle may have made it impossible, as by destroying its unit.
                    let _ = self.enact_edit(edit, sink);
                }
            }
        }
        if self.script.fired != before.fired {
            self.end_with(self.defeat(), sink);
        }
    }

    fn holds(&self, when: &When, passage: Passage<'_>) -> bool {
        match *when {
            When::Enters { ref hexes, .. } => {
                let is_awaited = |unit: usize| self.waits_for(when, unit).is_some();
                hexes.iter().map(|&pos| self.shape().cell(pos)).any(|cell| {
                    let tile = &self.tiles[cell];
                    tile.occupant.index().is_some_and(is_awaited)
                        || (tile.ground.is_walled() && self.garrison(cell).any(|it| is_awaited(it.0)))
                })
                    // No move ends on a friend, so the unit may have gone a step beyond the hex.
                    || passage.is_some_and(|(unit, path)| {
                        path.iter().any(|&cell| self.is_sprung(when, unit, cell))
                    })
            }
            When::Round { round, player } => {
                (self.clock.turn, self.clock.current) >= (round, player.unwrap_or(Player::One))
            }
            When::Destroyed { ref unit } => {
                unit.id().is_some_and(|unit| self.pieces[unit.index()].is_destroyed())
            }
            When::CastleFell { at, player } => self.castles.iter().any(|castle| {
                !castle.standing
                    && at.is_none_or(|at| at == self.pos(castle.cell))
                    && player.is_none_or(|player| player == castle.player)
            }),
        }
    }

    /// The hexes on which a condition waits for this unit, if it does.
    fn waits_for<'a>(&self, when: &'a When, index: usize) -> Option<&'a [Pos]> {
        let When::Enters { player, unit, hexes } = when else { return None };
        let is_meant = player.is_none_or(|player| player == self.pieces[index].player)
            && unit.as_ref().is_none_or(|unit| unit.id() == Some(UnitId::of(index)));
        is_meant.then_some(hexes)
    }

    fn is_sprung(&self, when: &When, unit: usize, cell: Cell) -> bool {
        self.waits_for(when, unit).is_some_and(|hexes| hexes.contains(&self.pos(cell)))
    }

    /// Whether a unit would fire a trigger by entering a cell.
    #[inline]
    pub(super) fn springs(&self, unit: usize, cell: Cell) -> bool {
        self.script.triggers.is_some()
            && self.script.waiting().any(|(_, it)| self.is_sprung(&it.when, unit, cell))
    }
}
