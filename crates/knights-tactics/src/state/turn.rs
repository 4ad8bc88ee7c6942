//! What happens by itself between one player's turn and the other's.

use std::collections::BTreeSet;

use super::{Cell, Fact, FactSink, Hit, Piece, Place, Search, State, Striker};
use crate::rules::{AP, MAX_MORALE};
use crate::{Behaviour, Recovery, UnitId};

impl State {
    pub(super) fn end_turn(&mut self, search: &mut Search, sink: &mut impl FactSink) {
        for castle in 0..self.castles.len() {
            if let Some(hit) = self.castle_shot(castle) {
                self.hit(hit, sink);
            }
            if self.clock.outcome.is_some() {
                return;
            }
        }
        self.recover(sink);
        if let Some(outcome) = self.time_up() {
            return sink.enact(self, Fact::BattleEnded(outcome));
        }
        sink.enact(self, Fact::TurnStarted);
        if let Some(outcome) = self.hold_won() {
            return sink.enact(self, Fact::BattleEnded(outcome));
        }
        self.restore(sink);
        self.open(sink);
        self.flee(search, sink);
    }

    /// What happens as any turn starts, the first of the battle included.
    pub(crate) fn open(&mut self, sink: &mut impl FactSink) {
        self.bring_in(Self::nearest_free, sink);
        self.fire_triggers(None, sink);
    }

    /// Lets the terrain heal the units of the player to move, and raise or lower their morale.
    fn restore(&mut self, sink: &mut impl FactSink) {
        if !self.rules().has_restoring_terrain() {
            return;
        }
        for unit in 0..self.pieces.len() {
            let piece = self.pieces[unit];
            let Some(cell) = piece.cell().filter(|_| piece.player == self.clock.current) else {
                continue;
            };
            let effect = *self.terrain_effect(&piece, cell);
            let gained = effect.heals.min(self.losses(&piece));
            if gained > 0 {
                sink.enact(self, Fact::Healed { by: None, target: unit, gained });
            }
            let morale = piece.morale.saturating_add_signed(effect.morale).min(MAX_MORALE);
            if morale != piece.morale {
                sink.enact(self, Fact::MoraleChanged { unit, morale });
                self.rout_or_rally(unit, sink);
            }
        }
    }

    /// Routs or rallies a unit, if its morale now calls for that.
    pub(super) fn rout_or_rally(&mut self, unit: usize, sink: &mut impl FactSink) {
        let piece = &self.pieces[unit];
        if self.breaks(piece, piece.morale) {
            sink.enact(self, Fact::Routed { unit });
        } else if piece.routed && self.rules().routing().is_some_and(|it| piece.morale >= it.rally)
        {
            sink.enact(self, Fact::Rallied { unit });
        }
    }

    /// The shot of a castle of the player to move, if it has a target.
    fn castle_shot(&self, index: usize) -> Option<Hit> {
        let castle = Some(self.castles[index])
            .filter(|it| it.standing && it.player == self.clock.current)?;
        let range = self.rules().castle().range;
        let targets = self.army(castle.player.opponent()).filter_map(|(target, piece)| {
            let cell = piece.field()?;
            let distance = self.shape().distance(castle.cell, cell);
            let can_shoot = distance <= range
                && self.tiles[cell].is_visible_to(castle.player)
                && self.has_line(castle.player, castle.cell, cell);
            can_shoot.then_some((distance, cell, target))
        });
        let (.., target) = targets.min()?;
        let casualties = self.castle_kills(castle.cell).min(self.pieces[target].soldiers);
        let morale = self.morale_after(&self.pieces[target], casualties);
        Some(Hit { by: Striker::Castle(index), target, casualties, morale, roll: None })
    }

    /// Rests the units of the player to move, and rallies those that have recovered enough.
    fn recover(&mut self, sink: &mut impl FactSink) {
        let player = self.clock.current;
        let (will, morale) = (self.rules().will(), self.rules().morale());
        let recovered = self.army(player).filter_map(|(index, piece)| {
            let rest = if piece.engaged_with.is_none() { morale.recovery } else { 0 };
            let after = Recovery {
                unit: UnitId::of(index),
                will: (piece.will + will.recovery).min(will.maximum),
                morale: (piece.morale + rest).min(MAX_MORALE),
            };
            ((after.will, after.morale) != (piece.will, piece.morale)).then_some(after)
        });
        let recovered: Vec<Recovery> = recovered.collect();
        sink.enact(self, Fact::TurnEnded { recovered: &recovered });

        for unit in 0..self.rules().routing().map_or(0, |_| self.pieces.len()) {
            if self.pieces[unit].player == player && self.pieces[unit].cell().is_some() {
                self.rout_or_rally(unit, sink);
            }
        }
    }

    /// Brings in the units of the player to move that are due, each on the hex that `find` gives for
    /// its own. With none, it goes on waiting.
    pub(crate) fn bring_in(
        &mut self,
        find: impl Fn(&Self, &Piece, Cell) -> Option<Cell>,
        sink: &mut impl FactSink,
    ) {
        for unit in 0..self.pieces.len() {
            let piece = &self.pieces[unit];
            if let Place::Expected { cell, round } = piece.place
                && piece.player == self.clock.current
                && round <= self.clock.turn
                && let Some(at) = find(self, piece, cell)
            {
                sink.enact(self, Fact::Arrived { unit, at });
            }
        }
    }

    /// Of the free hexes that are the fewest steps from a cell over terrain that the unit can enter, the
    /// first row by row.
    pub(super) fn nearest_free(&self, piece: &Piece, cell: Cell) -> Option<Cell> {
        self.nearest_free_where(piece, cell, |_| true)
    }

    /// The same among the hexes that are `wanted`.
    pub(crate) fn nearest_free_where(
        &self,
        piece: &Piece,
        cell: Cell,
        wanted: impl Fn(Cell) -> bool,
    ) -> Option<Cell> {
        let (mut ring, mut reached) = (vec![cell], BTreeSet::from([cell]));
        while !ring.is_empty() {
            if let Some(&free) =
                ring.iter().filter(|&&it| self.has_room(piece, it) && wanted(it)).min()
            {
                return Some(free);
            }
            let next = ring.iter().flat_map(|&cell| self.shape().around(cell));
            let open = next.filter(|&cell| self.table(piece).can_stand(self.tiles[cell].ground));
            ring = open.filter(|&cell| reached.insert(cell)).collect();
        }
        None
    }

    /// Lets the routed units of the player to move run from the enemies that it sees now.
    fn flee(&mut self, search: &mut Search, sink: &mut impl FactSink) {
        if self.rules().routing().is_none() {
            return;
        }
        let player = self.clock.current;
        let enemies = self.army(player.opponent()).filter_map(|(_, piece)| piece.field());
        let enemies: Vec<Cell> =
            enemies.filter(|&cell| self.tiles[cell].is_watched_by(player)).collect();
        for unit in 0..self.pieces.len() {
            let piece = &self.pieces[unit];
            let runs = piece.routed
                && piece.player == player
                && self.table(piece).can(Behaviour::Move)
                && self.clock.outcome.is_none();
            if let Some(start) = piece.field().filter(|&cell| runs && !self.is_held(piece, cell))
                && let Some(refuge) = self.refuge(unit, start, &enemies, search)
            {
                search.trace(self, piece, refuge);
                self.march(unit, &search.path, true, sink);
            }
        }
    }

    /// The hex in reach that is farthest from its nearest enemy, if one is farther than `start`. Ties
    /// go to the cheapest, then row by row.
    fn refuge(
        &self,
        unit: usize,
        start: Cell,
        enemies: &[Cell],
        search: &mut Search,
    ) -> Option<Cell> {
        let (piece, shape) = (&self.pieces[unit], self.shape());
        let room = |cell| enemies.iter().map(move |&enemy| shape.distance(cell, enemy));
        let (mut most, mut best) = (room(start).min()?, None::<(u32, Cell)>);
        search.run(self, piece, start, piece.action_points * AP, None);
        search.destinations(self, piece.player, |cell, cost| {
            let needed = most + u32::from(best.is_none_or(|(cheapest, _)| cost >= cheapest));
            if room(cell).all(|distance| distance >= needed) {
                (most, best) = (room(cell).min().unwrap_or(most), Some((cost, cell)));
            }
        });
        best.map(|(_, cell)| cell)
    }
}
