//! Ways that take more than one turn, planned on what the mover knows.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use super::{Cell, Piece, State};
use crate::rules::AP;
use crate::{CommandError, Journey, Pos, UnitId};

/// Standing on a cell. The order of the fields makes the earliest the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Step {
    /// From 0, which is this turn.
    turn: u32,
    /// In that turn, in parts of an [`AP`].
    spent: u32,
    cell: Cell,
    /// The step before it, among those that are settled.
    after: usize,
}

impl State {
    /// The quickest known way to a hex, over as many turns as it takes. Where this turn will do, it
    /// is the [`route`](Self::route).
    ///
    /// ```
    /// use knights_tactics::{Command, Pos, Scenario, State, UnitId};
    ///
    /// let (mut state, unit) = (State::new(&Scenario::standard(), 1), UnitId::new(1));
    /// let journey = state.journey(unit, Pos::new(15, 0))?;
    /// assert!(journey.turns > 1);
    /// state.apply(Command::Move { unit, to: journey.stops[0] })?;
    /// # Ok::<(), knights_tactics::CommandError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The error that a move there would get, but for being too far. There is no route through a known
    /// zone of control, or over a hex that costs more than a whole turn's action points.
    pub fn journey(&self, unit: UnitId, to: Pos) -> Result<Journey, CommandError> {
        match self.route(unit, to) {
            Ok(route) => {
                return Ok(Journey {
                    path: route.path,
                    cost: route.cost,
                    turns: 1,
                    stops: vec![to],
                });
            }
            Err(CommandError::TooFar { .. }) => {}
            Err(error) => return Err(error),
        }
        let (piece, start) = self.mover(unit)?;
        let steps =
            self.steps(piece, start, self.vacant(unit, to)?).ok_or(CommandError::NoRoute { to })?;
        let ends = steps.chunk_by(|a, b| a.turn == b.turn).filter_map(<[Step]>::last);
        let stops: Vec<Pos> = ends.clone().map(|step| self.pos(step.cell)).collect();
        Ok(Journey {
            path: steps.iter().map(|step| self.pos(step.cell)).collect(),
            cost: ends.map(|step| step.spent.div_ceil(AP)).sum(),
            turns: stops.len() as u32,
            stops,
        })
    }

    /// Dijkstra's search by turn and then by cost.
    fn steps(&self, piece: &Piece, start: Cell, goal: Cell) -> Option<Vec<Step>> {
        let (table, player) = (self.table(piece), piece.player);
        let (first, whole) = (piece.action_points * AP, table.figures.action_points * AP);
        // No turn ends on a friend, so a later turn may get past one where an earlier could not.
        let is_friend = |cell: Cell| cell != start && self.tiles[cell].occupant.belongs_to(player);
        let (mut reached, mut crossed) = (vec![false; self.shape().len()], BTreeSet::new());
        let mut settled: Vec<Step> = Vec::new();
        let mut open =
            BinaryHeap::from([Reverse(Step { turn: 0, spent: 0, cell: start, after: 0 })]);
        while settled.last().is_none_or(|step| step.cell != goal) {
            let Reverse(step @ Step { turn, spent, cell, .. }) = open.pop()?;
            let is_new = if is_friend(cell) {
                crossed.insert((cell, turn))
            } else {
                !std::mem::replace(&mut reached[cell.index()], true)
            };
            if !is_new {
                continue;
            }
            let after = settled.len();
            settled.push(step);
            if cell != start && self.is_known_held(piece, cell) {
                continue;
            }
            // A breakaway frees only a move of this turn.
            let may_wait = !is_friend(cell) && !self.is_known_held(piece, cell);
            for next in self.shape().around(cell) {
                let tile = &self.tiles[next];
                if reached[next.index()] || tile.occupant_for(player).belongs_to(player.opponent())
                {
                    continue;
                }
                let cost = table.step_cost(tile.known[player.index()]);
                let fits = spent + cost <= if turn == 0 { first } else { whole };
                if fits {
                    open.push(Reverse(Step { turn, spent: spent + cost, cell: next, after }));
                }
                if may_wait && cost <= whole && (!fits || is_friend(next)) {
                    open.push(Reverse(Step { turn: turn + 1, spent: cost, cell: next, after }));
                }
            }
        }
        let back = |step: &Step| (step.cell != start).then(|| settled[step.after]);
        let mut steps: Vec<Step> = std::iter::successors(settled.last().copied(), back).collect();
        steps.reverse();
        Some(steps)
    }
}
