//! From a recorded event back to its fact.
//!
//! The event may come from a file, so this checks all that applying the fact relies on. It does not
//! ask whether the rules would decide the same today.

use crate::rules::MAX_MORALE;
use crate::state::{Cell, Fact, Hit, Place, Roll, Striker};
use crate::{BlowKind, CastleId, Event, Pos, State, UnitId};

/// What is wrong with an event.
pub(super) type Misfit = &'static str;

fn require(holds: bool, otherwise: Misfit) -> Result<(), Misfit> {
    if holds { Ok(()) } else { Err(otherwise) }
}

fn given<T>(detail: Option<T>) -> Result<T, Misfit> {
    detail.ok_or("it lacks a detail that the referee's event has")
}

struct Recall<'a>(&'a State);

impl Recall<'_> {
    /// A unit on the board, and its cell.
    fn living(&self, id: UnitId) -> Result<(usize, Cell), Misfit> {
        let cell = self.0.pieces.get(id.index()).and_then(|piece| piece.cell());
        Ok((id.index(), cell.ok_or("it names a unit that is not in the battle")?))
    }

    /// A unit in the field that can pay these costs.
    fn paying(&self, id: UnitId, cost: u32, will: u32) -> Result<(usize, Cell), Misfit> {
        let (unit, cell) = self.living(id)?;
        let piece = &self.0.pieces[unit];
        require(piece.field().is_some(), "it names a unit that is in a garrison")?;
        require(cost <= piece.action_points && will <= piece.will, "the unit cannot pay for it")?;
        Ok((unit, cell))
    }

    fn standing(&self, id: CastleId) -> Result<usize, Misfit> {
        let castle = self.0.castle_index(id).filter(|&castle| self.0.castles[castle].standing);
        castle.ok_or("it names no standing castle")
    }

    fn hex(&self, pos: Pos) -> Result<Cell, Misfit> {
        self.0.shape().find(pos).ok_or("it names a hex off the board")
    }

    /// A hex of the board that is beside `from`.
    fn beside(&self, from: Cell, pos: Pos) -> Result<Cell, Misfit> {
        let cell = self.hex(pos)?;
        self.adjacent(from, cell).map(|()| cell)
    }

    fn adjacent(&self, a: Cell, b: Cell) -> Result<(), Misfit> {
        require(self.0.shape().distance(a, b) == 1, "it joins hexes that are not adjacent")
    }

    fn free(&self, unit: usize, cell: Cell) -> Result<Cell, Misfit> {
        require(
            self.0.has_room(&self.0.pieces[unit], cell),
            "it puts a unit on a hex that is not free",
        )
        .map(|()| cell)
    }
}

/// The fact of one of the referee's events. `cells` holds the path of a move.
pub(super) fn fact<'a>(
    state: &State,
    event: &'a Event,
    cells: &'a mut Vec<Cell>,
) -> Result<Fact<'a>, Misfit> {
    let recall = Recall(state);
    require(state.outcome().is_none(), "the battle was already over")?;
    Ok(match *event {
        Event::Moved { unit, ref path, cost, stopped, fled, .. } => {
            let cost = given(cost)?;
            let (unit, mut cell) = recall.paying(given(unit)?, cost, 0)?;
            cells.clear();
            cells.push(cell);
            for &pos in path.iter().skip(1) {
                cell = recall.beside(cell, pos)?;
                let is_open = state.table(&state.pieces[unit]).can_stand(state.tiles[cell].ground);
                require(is_open, "its path crosses impassable ground")?;
                cells.push(cell);
            }
            recall.free(unit, cell)?;
            Fact::Moved { unit, path: cells, cost, stopped, fled }
        }
        Event::Rotated { unit, facing, cost } => {
            Fact::Rotated { unit: recall.paying(unit, cost, 0)?.0, facing, cost }
        }
        Event::Attacked {
            kind,
            attacker,
            castle,
            facing,
            cost,
            will_cost,
            arc,
            target,
            casualties,
            morale,
            chance_percent,
            missed,
            ..
        } => {
            let (target, at) = recall.paying(target, 0, 0)?;
            require(
                casualties <= state.pieces[target].soldiers,
                "it kills more soldiers than there are",
            )?;
            require(morale <= MAX_MORALE, "its morale is over 100")?;
            let by = match castle {
                Some(castle) => Striker::Castle(recall.standing(castle)?),
                None => {
                    let (cost, will_cost) = (given(cost)?, given(will_cost)?);
                    let (unit, from) = recall.paying(given(attacker)?, cost, will_cost)?;
                    if kind != BlowKind::Shot {
                        recall.adjacent(from, at)?;
                    }
                    Striker::Unit {
                        unit,
                        kind,
                        arc: given(arc)?,
                        facing: given(facing)?,
                        cost,
                        will_cost,
                    }
                }
            };
            require(!missed || casualties == 0, "it kills though it missed")?;
            let roll = chance_percent.map(|chance| Roll { chance, missed });
            Fact::Hit(Hit { by, target, casualties, morale, roll })
        }
        Event::Destroyed { unit, .. } => Fact::Destroyed { unit: recall.living(unit)?.0 },
        Event::Pushed { unit, to, charger, .. } => {
            let ((unit, at), (charger, from)) =
                (recall.paying(unit, 0, 0)?, recall.paying(charger, 0, 0)?);
            recall.adjacent(from, at)?;
            let can_follow = state.table(&state.pieces[charger]).can_stand(state.tiles[at].ground);
            require(can_follow, "its charger cannot stand where it ends")?;
            Fact::Pushed { unit, to: recall.free(unit, recall.beside(at, to)?)?, charger }
        }
        Event::BreakawayRolled { unit, success, cost, will_cost } => Fact::BreakawayRolled {
            unit: recall.paying(unit, cost, will_cost)?.0,
            success,
            cost,
            will_cost,
        },
        Event::EnteredGarrison { unit, castle, cost, .. } => {
            let ((unit, from), castle) = (recall.paying(unit, cost, 0)?, recall.standing(castle)?);
            recall.adjacent(from, state.castles[castle].cell)?;
            Fact::Entered { unit, castle, cost }
        }
        Event::ExitedGarrison { unit, to, cost, .. } => {
            let (unit, from) = recall.living(unit)?;
            let piece = &state.pieces[unit];
            require(
                piece.place == Place::Garrison(from),
                "it names a unit that is not in a garrison",
            )?;
            require(cost <= piece.action_points, "the unit cannot pay for it")?;
            Fact::Exited { unit, to: recall.free(unit, recall.beside(from, to)?)?, cost }
        }
        Event::Besieged { unit, facing, cost, castle, damage, .. } => {
            let (unit, castle) = (recall.paying(unit, cost, 0)?.0, recall.standing(castle)?);
            require(
                damage <= state.castles[castle].health,
                "it deals more damage than the castle can take",
            )?;
            Fact::Besieged { unit, castle, facing, cost, damage }
        }
        Event::CastleFell { castle, .. } => Fact::CastleFell { castle: recall.standing(castle)? },
        Event::TurnEnded { ref recovered, .. } => {
            for recovery in recovered {
                recall.living(recovery.unit)?;
                let bounded =
                    recovery.will <= state.rules().will().maximum && recovery.morale <= MAX_MORALE;
                require(bounded, "it raises will or morale over the maximum")?;
            }
            Fact::TurnEnded { recovered }
        }
        Event::TurnStarted { .. } => Fact::TurnStarted,
        Event::BattleEnded { outcome } => Fact::BattleEnded(outcome),
        Event::Routed { unit } => Fact::Routed { unit: recall.living(unit)?.0 },
        Event::Rallied { unit } => Fact::Rallied { unit: recall.living(unit)?.0 },
        Event::Arrived { unit, at } => {
            let unit = unit.index();
            let is_due = state.pieces.get(unit).is_some_and(|piece| piece.due().is_some());
            require(is_due, "it names no unit that is expected")?;
            Fact::Arrived { unit, at: recall.free(unit, recall.hex(at)?)? }
        }
        Event::Healed { unit, cost, target, gained, .. } => {
            let ((target, _), gained) = (recall.living(given(target)?)?, given(gained)?);
            require(
                gained <= state.losses(&state.pieces[target]),
                "it heals beyond full strength",
            )?;
            let by = match unit {
                Some(unit) => Some((recall.paying(unit, given(cost)?, 0)?.0, given(cost)?)),
                None => None,
            };
            Fact::Healed { by, target, gained }
        }
        Event::MoraleChanged { unit, morale } => {
            require(morale <= MAX_MORALE, "its morale is over 100")?;
            Fact::MoraleChanged { unit: recall.living(unit)?.0, morale }
        }
        Event::Placed { unit, to, .. } => {
            let (unit, _) = recall.living(unit)?;
            Fact::Placed { unit, to: recall.free(unit, recall.hex(to)?)? }
        }
        Event::Edited { unit, soldiers, morale, will, action_points } => {
            let (unit, _) = recall.living(unit)?;
            let figures = &state.table(&state.pieces[unit]).figures;
            let bounded = (1..=figures.soldiers).contains(&soldiers)
                && morale <= MAX_MORALE
                && will <= state.rules().will().maximum
                && action_points <= figures.action_points;
            require(bounded, "it sets a figure outside its range")?;
            Fact::Edited { unit, soldiers, morale, will, action_points }
        }
        Event::TerrainChanged { at, ref terrain } => {
            let cell = recall.hex(at)?;
            let terrain = state.rules().terrain_type(terrain).ok_or("it names no terrain")?;
            let bears = state.unit_at(at).is_none_or(|unit| unit.unit_type().can_enter(terrain));
            require(bears && !state.tiles[cell].ground.is_walled(), "something stands in its way")?;
            Fact::TerrainChanged { cell, kind: terrain.kind }
        }
        Event::Said { ref text, player } => Fact::Said { text, player },
        Event::Triggered { trigger } => {
            let waiting = state.script.waiting().find(|it| it.0 == trigger as usize);
            Fact::Triggered {
                trigger: waiting.ok_or("it names no trigger that has yet to fire")?.0,
            }
        }
    })
}
