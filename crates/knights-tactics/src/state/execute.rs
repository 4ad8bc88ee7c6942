//! Resolving a legal command into facts, on the true board.

use hexgeo::Rng;

use super::check::Order;
use super::{Cell, Dice, Fact, Findings, Hit, Roll, Search, State, Striker, Wound};
use crate::bearing::turned;
use crate::rules::{AP, IMPASSABLE};
use crate::{BlowKind, Command, CommandError, Push, Stop};

/// Takes each fact of a command as it is decided, and must apply it before the next is.
pub(crate) trait FactSink {
    fn enact(&mut self, state: &mut State, fact: Fact<'_>);
}

/// Applies facts and keeps no record.
pub(super) struct Unrecorded;

impl FactSink for Unrecorded {
    fn enact(&mut self, state: &mut State, fact: Fact<'_>) {
        state.apply_fact(fact, &mut Findings::default());
    }
}

impl Dice {
    /// The next roll, from 0 to 99. Applying its fact is what uses it up.
    fn peek(self) -> u32 {
        Rng::new(self.seed).with_stream(self.rolls).below(100)
    }
}

impl State {
    pub(crate) fn execute(
        &mut self,
        command: Command,
        sink: &mut impl FactSink,
    ) -> Result<(), CommandError> {
        Search::with(|search| {
            match self.order(command, search)? {
                Order::Move { unit, .. } => {
                    self.march(unit, &search.path, false, sink);
                    self.end_with(self.reach_won(unit), sink);
                }
                Order::Strike { unit, target, kind, cost } => {
                    self.strike(unit, target, kind, cost, sink)
                }
                Order::Siege { unit, castle, cost } => self.besiege(unit, castle, cost, sink),
                Order::Breakaway { unit, cost } => {
                    let success = self.dice.peek() < self.pieces[unit].will;
                    let will_cost = if success { self.rules().breakaway().will } else { 0 };
                    sink.enact(self, Fact::BreakawayRolled { unit, success, cost, will_cost });
                }
                Order::Rotate { unit, facing, cost } => {
                    sink.enact(self, Fact::Rotated { unit, facing, cost })
                }
                Order::Enter { unit, castle, cost } => {
                    sink.enact(self, Fact::Entered { unit, castle, cost });
                    self.judge_move(unit, sink);
                }
                Order::Exit { unit, to, cost } => {
                    sink.enact(self, Fact::Exited { unit, to, cost });
                    self.judge_move(unit, sink);
                }
                Order::Heal { unit, target, gained, cost } => {
                    sink.enact(self, Fact::Healed { by: Some((unit, cost)), target, gained });
                }
                Order::EndTurn => self.end_turn(search, sink),
            }
            Ok(())
        })
    }

    /// Moves a unit along a planned route, and fires any trigger that it meets.
    pub(super) fn march(
        &mut self,
        unit: usize,
        route: &[Cell],
        fled: bool,
        sink: &mut impl FactSink,
    ) {
        let (path, cost, stopped) = self.walk(unit, route);
        sink.enact(self, Fact::Moved { unit, path, cost, stopped, fled });
        self.fire_triggers(Some((unit, &path[1..])), sink);
    }

    /// Follows a planned route at its true cost, as far as it proves possible.
    ///
    /// The first stride is always made: its hexes are beside the unit or a friend, so in full sight.
    fn walk<'a>(&self, unit: usize, route: &'a [Cell]) -> (&'a [Cell], u32, Option<Stop>) {
        let piece = &self.pieces[unit];
        let (table, player) = (self.table(piece), piece.player);
        let (mut spent, mut stopped, mut has_sprung) = (0, None, false);
        // The last free hex reached, and the cost to there: a move never ends on a friend.
        let (mut end, mut paid) = (0, 0);
        for (index, &cell) in route.iter().enumerate().skip(1) {
            let tile = &self.tiles[cell];
            let step = table.step_cost(tile.ground);
            if step == IMPASSABLE || tile.occupant.belongs_to(player.opponent()) {
                stopped = Some(Stop::Obstacle);
                break;
            }
            spent += step;
            if spent > piece.action_points * AP {
                stopped = Some(Stop::ActionPoints);
                break;
            }
            if tile.occupant.is_none() {
                (end, paid) = (index, spent);
            }
            if index + 1 == route.len() {
                break;
            }
            has_sprung |= self.springs(unit, cell);
            if has_sprung && end == index {
                stopped = Some(Stop::Trigger);
                break;
            } else if self.is_held(piece, cell) {
                stopped = Some(Stop::ZoneOfControl);
                break;
            }
        }
        (&route[..=end], paid.div_ceil(AP), stopped)
    }

    fn strike(
        &mut self,
        unit: usize,
        target: usize,
        kind: BlowKind,
        cost: u32,
        sink: &mut impl FactSink,
    ) {
        let defender = self.fighter(target);
        let attacker = self.squared_up(self.fighter(unit), defender.cell);
        let (wound, roll) = self.roll(self.wound(kind, &attacker, &defender, drop), target);
        let counter = self.counter(&attacker, &defender, &wound, drop);

        let will_cost = if kind == BlowKind::Charge { self.rules().charge().will } else { 0 };
        let facing = attacker.piece.facing;
        let by = Striker::Unit { unit, kind, arc: wound.arc, facing, cost, will_cost };
        let hit = Hit { by, target, casualties: wound.casualties, morale: wound.morale, roll };
        let survives = self.hit(hit, sink);

        if let Some(wound) = counter {
            let (Wound { kind, arc, casualties, morale, .. }, roll) = self.roll(wound, unit);
            let facing = defender.piece.facing;
            let by = Striker::Unit { unit: target, kind, arc, facing, cost: 0, will_cost: 0 };
            self.hit(Hit { by, target: unit, casualties, morale, roll }, sink);
        } else if kind == BlowKind::Charge && survives && !hit.has_missed() {
            let to = defender.cell.beyond(attacker.cell);
            // The forecast goes by the ground as it is remembered, and must come true.
            if self.push(&attacker, &defender) != Push::No && self.has_room(&defender.piece, to) {
                sink.enact(self, Fact::Pushed { unit: target, to, charger: unit });
                self.judge_move(unit, sink);
            }
        }
    }

    /// What a blow comes to, and its die. A certain hit rolls none.
    fn roll(&self, wound: Wound, target: usize) -> (Wound, Option<Roll>) {
        let chance = wound.chance;
        match (chance < 100).then(|| Roll { chance, missed: self.dice.peek() >= chance }) {
            roll @ Some(Roll { missed: true, .. }) => (wound.missing(&self.pieces[target]), roll),
            roll => (wound, roll),
        }
    }

    /// Lands a blow and clears up after it. Returns whether the target survives.
    pub(super) fn hit(&mut self, hit: Hit, sink: &mut impl FactSink) -> bool {
        sink.enact(self, Fact::Hit(hit));
        let survives = self.pieces[hit.target].soldiers > 0;
        if !survives {
            sink.enact(self, Fact::Destroyed { unit: hit.target });
            self.judge(sink);
        } else if self.breaks(&self.pieces[hit.target], hit.morale) {
            sink.enact(self, Fact::Routed { unit: hit.target });
        }
        survives
    }

    fn besiege(&mut self, unit: usize, castle: usize, cost: u32, sink: &mut impl FactSink) {
        let (cell, health) = (self.castles[castle].cell, self.castles[castle].health);
        let attacker = self.squared_up(self.fighter(unit), cell);
        let (_, damage) = self.siege(&attacker, health, drop);
        let facing = attacker.piece.facing;
        sink.enact(self, Fact::Besieged { unit, castle, facing, cost, damage });
        if damage < health {
            return;
        }
        // The garrison flees by the far side first.
        let away = self.shape().bearing(attacker.cell, cell).first;
        let exits = [0, 1, 5, 2, 4].map(|turn| self.shape().step(cell, turned(away, turn)));
        loop {
            let Some((unit, piece)) = self.garrison(cell).next() else { break };
            let fact = match exits.into_iter().find(|&to| self.has_room(piece, to)) {
                Some(to) => Fact::Exited { unit, to, cost: 0 },
                None => Fact::Destroyed { unit },
            };
            sink.enact(self, fact);
        }
        sink.enact(self, Fact::CastleFell { castle });
        self.judge(sink);
    }
}
