//! Who has won, and how far each objective has got.

use serde::Serialize;
use serde::ser::SerializeStruct;

use super::{Fact, FactSink, Piece, State};
use crate::{EndReason, Objective, ObjectiveKind, Outcome, Player, Pos, Scenario, UnitId};

impl State {
    /// The scenario's further ways to win.
    pub fn objectives(&self) -> &[Objective] {
        &self.setting.objectives
    }

    /// As how many of its player's turns in a row the hexes of an objective have been held, if it is
    /// one of holding. Objectives count from 0.
    pub fn progress(&self, objective: usize) -> Option<u32> {
        let is_hold = self.objectives().get(objective)?.kind == ObjectiveKind::Hold;
        is_hold.then(|| self.held[objective])
    }

    /// Writes any objectives, each with its progress unless it is the enemy's of `viewer`.
    pub(crate) fn serialize_objectives<S: SerializeStruct>(
        &self,
        object: &mut S,
        viewer: Option<Player>,
    ) -> Result<(), S::Error> {
        #[derive(Serialize)]
        struct Entry<'a> {
            #[serde(flatten)]
            objective: &'a Objective,
            #[serde(skip_serializing_if = "Option::is_none")]
            progress: Option<u32>,
        }
        if self.objectives().is_empty() {
            return Ok(());
        }
        let entries = self.objectives().iter().enumerate().map(|(index, objective)| {
            let is_known = viewer.is_none_or(|viewer| viewer == objective.player);
            Entry { objective, progress: self.progress(index).filter(|_| is_known) }
        });
        object.serialize_field("objectives", &entries.collect::<Vec<_>>())
    }

    /// As a turn starts: adds it to each of its player's holds that stands, and restarts the others.
    pub(super) fn count_holds(&mut self) {
        for index in 0..self.held.len() {
            let Objective { player, kind, ref hexes, .. } = self.setting.objectives[index];
            if kind == ObjectiveKind::Hold && player == self.clock.current {
                let stands = hexes.iter().all(|&pos| self.is_held_by(player, pos));
                self.held[index] = if stands { self.held[index].saturating_add(1) } else { 0 };
            }
        }
    }

    /// Whether a unit that is not routed stands on a hex, or is inside a castle there.
    fn is_held_by(&self, player: Player, pos: Pos) -> bool {
        let cell = self.shape().cell(pos);
        let holds = |piece: &Piece| piece.player == player && !piece.routed;
        match self.tiles[cell].occupant.index() {
            Some(unit) => holds(&self.pieces[unit]),
            None => {
                self.tiles[cell].ground.is_walled() && self.garrison(cell).any(|(_, it)| holds(it))
            }
        }
    }

    /// The win by the first objective of a kind that `is_met`.
    fn first_met(
        &self,
        kind: ObjectiveKind,
        is_met: impl Fn(usize, &Objective) -> bool,
    ) -> Option<Outcome> {
        let mut objectives = self.objectives().iter().enumerate();
        let (index, met) = objectives.find(|&(index, it)| it.kind == kind && is_met(index, it))?;
        Some(Outcome {
            objective: Some(index as u32),
            ..Outcome::new(Some(met.player), EndReason::Objective)
        })
    }

    pub(super) fn hold_won(&self) -> Option<Outcome> {
        self.first_met(ObjectiveKind::Hold, |index, it| Some(self.held[index]) >= it.rounds)
    }

    /// The win that a unit earns by ending a move where it is.
    pub(super) fn reach_won(&self, unit: usize) -> Option<Outcome> {
        let piece = &self.pieces[unit];
        self.first_met(ObjectiveKind::Reach, |_, it| {
            it.player == piece.player
                && it.unit.is_none_or(|named| named == UnitId::of(unit))
                && piece.cell().is_some_and(|cell| it.hexes.contains(&self.pos(cell)))
        })
    }

    /// Ends the battle if a unit's own order has brought it to an objective.
    pub(super) fn judge_move(&mut self, unit: usize, sink: &mut impl FactSink) {
        self.fire_triggers(None, sink);
        self.end_with(self.reach_won(unit), sink);
    }

    /// Ends the battle if a loss has decided it. Triggers come first, since they may bring help.
    pub(super) fn judge(&mut self, sink: &mut impl FactSink) {
        self.fire_triggers(None, sink);
        self.end_with(self.defeat(), sink);
    }

    /// Ends the battle with this outcome, if there is one and a trigger has not ended it already.
    pub(super) fn end_with(&mut self, outcome: Option<Outcome>, sink: &mut impl FactSink) {
        if let Some(outcome) = outcome.filter(|_| self.clock.outcome.is_none()) {
            sink.enact(self, Fact::BattleEnded(outcome));
        }
    }

    /// The outcome that the losses so far call for.
    pub(super) fn defeat(&self) -> Option<Outcome> {
        let is_gone = |unit: UnitId| self.pieces[unit.index()].is_destroyed();
        let destroyed =
            self.first_met(ObjectiveKind::Destroy, |_, it| it.unit.is_some_and(is_gone));
        destroyed.or_else(|| {
            Player::ALL.into_iter().find_map(|loser| {
                let tally = self.tallies[loser.index()];
                let reason = if tally.began_with_castles && tally.castles == 0 {
                    EndReason::Castles
                } else if tally.units == 0 {
                    EndReason::Elimination
                } else {
                    return None;
                };
                Some(Outcome::new(Some(loser.opponent()), reason))
            })
        })
    }

    /// The outcome, if the turn just ended was the battle's last.
    pub(super) fn time_up(&self) -> Option<Outcome> {
        let reached = |rounds: Option<u32>| {
            self.clock.current == Player::Two && rounds.is_some_and(|last| self.clock.turn >= last)
        };
        if let Some(outcome) = self.first_met(ObjectiveKind::Survive, |_, it| reached(it.rounds)) {
            return Some(outcome);
        }
        if reached(self.setting.survival_rounds) {
            return Some(Outcome::new(Some(Player::One), EndReason::Survival));
        }
        (reached(self.clock.round_limit) || reached(Some(Scenario::MAX_ROUNDS)))
            .then(|| Outcome::new(self.leader(), EndReason::RoundLimit))
    }

    /// The side with the greater share of its starting soldiers left, unless the shares are equal.
    pub(crate) fn leader(&self) -> Option<Player> {
        // Each side's share, over the common denominator.
        let [one, two] = Player::ALL.map(|player| {
            self.soldiers(player)
                * u64::from(self.tallies[player.opponent().index()].starting_soldiers)
        });
        (one != two).then_some(if one > two { Player::One } else { Player::Two })
    }

    /// The soldiers that a side has in the battle.
    pub(crate) fn soldiers(&self, player: Player) -> u64 {
        self.army(player).map(|(_, piece)| u64::from(piece.soldiers)).sum()
    }
}
