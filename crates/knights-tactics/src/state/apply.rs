//! Facts, and the one function that changes a state.
//!
//! A fact carries its results, so applying it runs no rule of combat or movement. That is why a save
//! still opens after such a rule is corrected.

use hexgeo::Direction;

use super::{Cell, Findings, Flags, Occupant, Place, State};
use crate::ground::TerrainKind;
use crate::{AttackArc, BlowKind, Outcome, Player, Recovery, Stop};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Striker {
    Unit {
        unit: usize,
        kind: BlowKind,
        arc: AttackArc,
        facing: Direction,
        cost: u32,
        will_cost: u32,
    },
    Castle(usize),
}

/// The die of a blow that was not sure to hit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Roll {
    pub(crate) chance: u32,
    pub(crate) missed: bool,
}

impl Hit {
    pub(crate) fn has_missed(&self) -> bool {
        self.roll.is_some_and(|roll| roll.missed)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub(crate) roll: Option<Roll>,
    pub(crate) by: Striker,
    pub(crate) target: usize,
    pub(crate) casualties: u32,
    pub(crate) morale: u32,
}

/// An [`Event`](crate::Event) with nothing hidden, in terms of indices and cells.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fact<'a> {
    Moved {
        unit: usize,
        path: &'a [Cell],
        cost: u32,
        stopped: Option<Stop>,
        fled: bool,
    },
    Rotated {
        unit: usize,
        facing: Direction,
        cost: u32,
    },
    Hit(Hit),
    Destroyed {
        unit: usize,
    },
    Pushed {
        unit: usize,
        to: Cell,
        charger: usize,
    },
    BreakawayRolled {
        unit: usize,
        success: bool,
        cost: u32,
        will_cost: u32,
    },
    Entered {
        unit: usize,
        castle: usize,
        cost: u32,
    },
    /// With no cost, the unit is fleeing a falling castle.
    Exited {
        unit: usize,
        to: Cell,
        cost: u32,
    },
    Besieged {
        unit: usize,
        castle: usize,
        facing: Direction,
        cost: u32,
        damage: u32,
    },
    CastleFell {
        castle: usize,
    },
    TurnEnded {
        recovered: &'a [Recovery],
    },
    TurnStarted,
    BattleEnded(Outcome),
    Routed {
        unit: usize,
    },
    Rallied {
        unit: usize,
    },
    Arrived {
        unit: usize,
        at: Cell,
    },
    /// With no healer and its cost, the terrain has healed.
    Healed {
        by: Option<(usize, u32)>,
        target: usize,
        gained: u32,
    },
    MoraleChanged {
        unit: usize,
        morale: u32,
    },
    Placed {
        unit: usize,
        to: Cell,
    },
    Edited {
        unit: usize,
        soldiers: u32,
        morale: u32,
        will: u32,
        action_points: u32,
    },
    TerrainChanged {
        cell: Cell,
        kind: TerrainKind,
    },
    Said {
        text: &'a str,
        player: Option<Player>,
    },
    Triggered {
        trigger: usize,
    },
}

impl State {
    /// The fact must fit the state: it comes from the rules, or from an event that was checked.
    pub(crate) fn apply_fact(&mut self, fact: Fact<'_>, findings: &mut Findings) {
        match fact {
            Fact::Moved { unit, path, cost, .. } => {
                let &[from, .., to] = path else { return };
                for &cell in &path[1..path.len() - 1] {
                    self.look::<false>(self.eye(&self.pieces[unit], cell), findings);
                }
                path.iter().for_each(|&cell| self.expose(unit, cell));
                self.relocate(unit, Place::Field(to), findings);
                let facing = self.shape().bearing(path[path.len() - 2], to).first;
                let piece = &mut self.pieces[unit];
                piece.facing = facing;
                piece.action_points -= cost;
                piece.flags.moved = true;
                piece.flags.freed = false;
                self.part(unit, from);
            }
            Fact::Rotated { unit, facing, cost } => {
                self.pieces[unit].facing = facing;
                self.pieces[unit].action_points -= cost;
            }
            Fact::Hit(hit) => self.apply_hit(hit),
            Fact::Destroyed { unit } => {
                let field = self.pieces[unit].field();
                self.set_soldiers(unit, 0);
                self.tallies[self.pieces[unit].player.index()].units -= 1;
                self.relocate(unit, Place::Dead, findings);
                field.into_iter().for_each(|from| self.part(unit, from));
            }
            Fact::Pushed { unit, to, charger } => {
                let (from, at) = (self.fighter(charger).cell, self.fighter(unit).cell);
                self.relocate(unit, Place::Field(to), findings);
                self.relocate(charger, Place::Field(at), findings);
                self.pieces[charger].facing = self.shape().bearing(from, at).first;
                self.pieces[charger].flags.moved = true;
                self.part(unit, at);
                self.part(charger, from);
            }
            Fact::BreakawayRolled { unit, success, cost, will_cost } => {
                self.dice.rolls += 1;
                let piece = &mut self.pieces[unit];
                piece.action_points -= cost;
                piece.will -= will_cost;
                piece.flags.special = true;
                piece.flags.freed = success;
            }
            Fact::Entered { unit, castle, cost } => {
                let from = self.fighter(unit).cell;
                self.expose(unit, from);
                self.relocate(unit, Place::Garrison(self.castles[castle].cell), findings);
                self.pass_gate(unit, cost);
                self.part(unit, from);
            }
            Fact::Exited { unit, to, cost } => {
                self.pieces[unit].facing = self.shape().bearing(self.fighter(unit).cell, to).first;
                self.relocate(unit, Place::Field(to), findings);
                if cost > 0 {
                    self.pass_gate(unit, cost);
                }
            }
            Fact::Besieged { unit, castle, facing, cost, damage } => {
                self.castles[castle].health -= damage;
                let piece = &mut self.pieces[unit];
                piece.facing = facing;
                piece.action_points -= cost;
                piece.flags.acted = true;
            }
            Fact::CastleFell { castle } => {
                self.look_away(self.castle_eye(castle));
                let castle = &mut self.castles[castle];
                castle.standing = false;
                self.tallies[castle.player.index()].castles -= 1;
                // Its owner and its besieger both see it go.
                let tile = &mut self.tiles[castle.cell];
                tile.ground = tile.ground.with_walls(false);
                tile.known = [tile.ground; 2];
            }
            Fact::TurnEnded { recovered } => self.rest(recovered),
            Fact::TurnStarted => {
                (self.clock.current, self.clock.turn) = self.next_turn();
                for unit in 0..self.pieces.len() {
                    self.pieces[unit].field().into_iter().for_each(|cell| self.expose(unit, cell));
                }
                self.count_holds();
            }
            Fact::BattleEnded(outcome) => self.clock.outcome = Some(outcome),
            Fact::Routed { unit } => self.pieces[unit].routed = true,
            Fact::Rallied { unit } => self.pieces[unit].routed = false,
            Fact::Arrived { unit, at } => {
                let tally = &mut self.tallies[self.pieces[unit].player.index()];
                tally.units += 1;
                tally.starting_soldiers += self.pieces[unit].soldiers;
                self.relocate(unit, Place::Field(at), findings);
            }
            Fact::Healed { by, target, gained } => {
                if let Some((healer, cost)) = by {
                    self.pieces[healer].action_points -= cost;
                    self.pieces[healer].flags.healed = true;
                }
                self.set_soldiers(target, self.pieces[target].soldiers + gained);
            }
            Fact::MoraleChanged { unit, morale } => self.pieces[unit].morale = morale,
            Fact::Placed { unit, to } => {
                let from = self.fighter(unit).cell;
                self.relocate(unit, Place::Field(to), findings);
                self.part(unit, from);
            }
            Fact::Edited { unit, soldiers, morale, will, action_points } => {
                self.set_soldiers(unit, soldiers);
                let piece = &mut self.pieces[unit];
                (piece.morale, piece.will, piece.action_points) = (morale, will, action_points);
            }
            Fact::TerrainChanged { cell, kind } => {
                self.script.has_changed_terrain = true;
                self.change_ground(cell, self.rules().terrain_kind(kind).ground());
            }
            Fact::Said { .. } => {}
            Fact::Triggered { trigger } => self.script.mark_fired(trigger),
        }
    }

    /// An enemy that has the unit in full sight remembers the new number.
    fn set_soldiers(&mut self, unit: usize, soldiers: u32) {
        let piece = &mut self.pieces[unit];
        let gained = &mut self.tallies[piece.player.index()].gained_soldiers;
        *gained = gained.saturating_add(soldiers.saturating_sub(piece.soldiers));
        piece.soldiers = soldiers;
        piece.field().into_iter().for_each(|cell| self.expose(unit, cell));
    }

    /// Who moves next, and in which turn.
    pub(crate) fn next_turn(&self) -> (Player, u32) {
        let next = self.clock.current.opponent();
        (next, self.clock.turn.saturating_add(u32::from(next == Player::One)))
    }

    fn apply_hit(&mut self, hit: Hit) {
        self.dice.rolls += u64::from(hit.roll.is_some());
        let target = &mut self.pieces[hit.target];
        target.soldiers -= hit.casualties;
        target.morale = hit.morale;
        self.expose(hit.target, self.fighter(hit.target).cell);
        let Striker::Unit { unit, kind, facing, cost, will_cost, .. } = hit.by else { return };
        if kind == BlowKind::Counter {
            return;
        }
        let attacker = &mut self.pieces[unit];
        attacker.facing = facing;
        attacker.action_points -= cost;
        attacker.will -= will_cost;
        attacker.flags.acted = true;
        if kind != BlowKind::Shot {
            attacker.engaged_with = Some(hit.target as u16);
            self.pieces[hit.target].engaged_with = Some(unit as u16);
        }
        if kind == BlowKind::Charge {
            self.pieces[unit].flags.special = true;
            self.pieces[hit.target].shaken |= !hit.has_missed();
        }
    }

    fn pass_gate(&mut self, unit: usize, cost: u32) {
        let piece = &mut self.pieces[unit];
        piece.action_points -= cost;
        piece.flags.moved = true;
        piece.flags.gate = true;
    }

    fn rest(&mut self, recovered: &[Recovery]) {
        for recovery in recovered {
            let piece = &mut self.pieces[recovery.unit.index()];
            (piece.will, piece.morale) = (recovery.will, recovery.morale);
        }
        for piece in
            self.pieces.iter_mut().filter(|p| p.player == self.clock.current && !p.is_absent())
        {
            piece.action_points = self.setting.rules.table(piece.kind).figures.action_points;
            piece.flags = Flags::default();
            piece.shaken = false;
            piece.engaged_with = None;
        }
    }

    /// Lets the enemy remember a unit on `cell`, if it has that hex in full sight.
    fn expose(&mut self, unit: usize, cell: Cell) {
        let piece = &mut self.pieces[unit];
        if self.tiles[cell].is_visible_to(piece.player.opponent()) {
            piece.glimpse_at(cell, self.clock.turn);
        }
    }

    /// Takes a unit, its zone of control and its sight to another place.
    fn relocate(&mut self, unit: usize, place: Place, findings: &mut Findings) {
        let before = self.pieces[unit];
        self.pieces[unit].place = place;
        if let Some(from) = before.field() {
            self.vacate(from);
        }
        // The new sight comes before the old goes, so that only what is new counts as revealed.
        if let Place::Field(to) = place {
            self.occupy(to, Occupant::unit(unit, before.player));
            self.look::<true>(self.eye(&before, to), findings);
            self.expose(unit, to);
        }
        if let Some(from) = before.field() {
            self.look_away(self.eye(&before, from));
        }
    }

    pub(crate) fn occupy(&mut self, cell: Cell, occupant: Occupant) {
        self.tiles[cell].occupant = occupant;
        let side = usize::from(occupant.belongs_to(Player::Two));
        for cell in self.shape().around(cell) {
            self.tiles[cell].control[side] += 1;
        }
    }

    /// Takes away whoever stands on a cell.
    pub(crate) fn vacate(&mut self, cell: Cell) {
        let occupant = std::mem::replace(&mut self.tiles[cell].occupant, Occupant::NONE);
        let side = usize::from(occupant.belongs_to(Player::Two));
        for cell in self.shape().around(cell) {
            self.tiles[cell].control[side] -= 1;
        }
    }

    /// Ends each engagement that a unit broke by leaving `from`.
    fn part(&mut self, unit: usize, from: Cell) {
        let neighbours = self.shape().around(from).map(|cell| self.tiles[cell].occupant.index());
        for index in neighbours.into_iter().flatten().chain([unit]) {
            let Some(other) = self.pieces[index].engaged_with else { continue };
            let cells = self.pieces[index].field().zip(self.pieces[usize::from(other)].field());
            if cells.is_none_or(|(a, b)| self.shape().distance(a, b) != 1) {
                self.pieces[index].engaged_with = None;
            }
        }
    }
}
