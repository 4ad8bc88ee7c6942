//! The cost of walking to the most pressing goal, over the ground near one unit.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, VecDeque};

use crate::rules::{AP, IMPASSABLE, UnitType};
use crate::state::{Cell, Ground, Tile};
use crate::{Pos, State};

/// Costs are in these parts of an action point.
pub(super) const HEX: i32 = 4;
const NO_WAY: i32 = i32::MAX / 2;
/// No unit can move further in a turn.
const FULL_MOVE: i32 = 50 * HEX;
/// The most columns and rows that a field covers, however large the board.
const SIDE: i32 = 34;
/// A field serves a unit that is at least this far from where it stops short of the board's edge.
const MARGIN: i32 = 9;
/// The most hexes tried for a way that leaves the field.
const MOST_TRIED: usize = 20_000;

/// A hex to make for, with what is counted on top of the way there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub(super) cell: Cell,
    pub(super) cost: i32,
}

/// A rectangle of the board with a rim, stored as the board is, so that each step is one offset.
#[derive(Clone, Debug, Default)]
pub(super) struct Field {
    /// Its first hex, which is in an even row, and its last.
    corners: [Pos; 2],
    stride: i32,
    steps: Vec<i32>,
    /// What a friend in the way adds to the cost of passing through.
    jams: Vec<i32>,
    costs: Vec<i32>,
    frontier: VecDeque<usize>,
}

/// The cost of entering a hex as the player to move knows it.
fn step(state: &State, walker: &UnitType, tile: &Tile) -> i32 {
    match walker.step_cost(tile.known[state.current_player().index()]) {
        IMPASSABLE => NO_WAY,
        cost if cost > walker.figures.action_points * AP => NO_WAY,
        cost => (cost * HEX as u32).div_ceil(AP) as i32,
    }
}

impl Field {
    /// Starts afresh, with no goals, on the ground around a hex.
    pub(super) fn lay(&mut self, state: &State, walker: &UnitType, centre: Pos) {
        let size = state.board_size();
        let first = |at: i32, side: u32| (at - SIDE / 2).min(side as i32 - SIDE + 1).max(0) & !1;
        let last = |first: i32, side: u32| (first + SIDE).min(side as i32) - 1;
        let first = Pos::new(first(centre.x, size.width()), first(centre.y, size.height()));
        let last = Pos::new(last(first.x, size.width()), last(first.y, size.height()));
        (self.corners, self.stride) = ([first, last], last.x - first.x + 4);
        let len = ((last.y - first.y + 5) * self.stride) as usize;
        for list in [&mut self.steps, &mut self.costs] {
            list.clear();
            list.resize(len, NO_WAY);
        }
        self.jams.clear();
        self.jams.resize(len, 0);
        for y in first.y..=last.y {
            let (start, width) = (Pos::new(first.x, y), (last.x - first.x + 1) as usize);
            let (from, to) = (state.shape().cell(start).index(), self.slot(start));
            for (slot, tile) in self.steps[to..to + width].iter_mut().zip(&state.tiles.0[from..]) {
                *slot = step(state, walker, tile);
            }
        }
    }

    /// Makes a way through a friend's hex dearer, by the first cost if it is free and by the second if
    /// it is pinned. It comes before any goal is sought.
    pub(super) fn mind_friends(&mut self, state: &State, costs: [i32; 2]) {
        for (_, piece) in state.army(state.current_player()) {
            if let Some(cell) = piece.field().filter(|&cell| self.contains(state.pos(cell))) {
                let slot = self.slot(state.pos(cell));
                self.jams[slot] = costs[usize::from(state.is_held(piece, cell))];
            }
        }
    }

    /// Leads from these enemies, each with its action points, as the zones of control of the player to
    /// move would let them come. The unit that is `moving` has none.
    pub(super) fn lead_from(
        &mut self,
        state: &State,
        moving: usize,
        enemies: impl Iterator<Item = (Cell, u32)>,
    ) {
        let holders =
            state.army(state.current_player()).filter(|(unit, it)| *unit != moving && !it.routed);
        for pos in holders.filter_map(|(_, it)| Some(state.pos(it.field()?))) {
            if self.contains(pos) {
                let slot = self.slot(pos);
                self.steps[slot] = NO_WAY;
                self.around(slot).into_iter().for_each(|next| self.jams[next] = FULL_MOVE);
            }
        }
        for (cell, points) in enemies {
            if self.contains(state.pos(cell)) {
                self.aim(self.slot(state.pos(cell)), FULL_MOVE - HEX * points as i32);
            }
        }
        self.spread();
    }

    /// After [`lead_from`](Self::lead_from): the most that an enemy would have to spare on coming beside
    /// a hex, which is negative if none can.
    pub(super) fn spare(&self, pos: Pos) -> i32 {
        FULL_MOVE - if self.contains(pos) { self.cost_beside(pos) } else { NO_WAY }
    }

    fn slot(&self, pos: Pos) -> usize {
        let row = pos.y - self.corners[0].y + 2;
        (row * self.stride - (row >> 1) + pos.x - self.corners[0].x + 1) as usize
    }

    fn around(&self, slot: usize) -> [usize; 6] {
        let row = self.stride as usize;
        [slot + 1, slot - 1, slot + row, slot + row - 1, slot - row, slot - row + 1]
    }

    pub(super) fn contains(&self, pos: Pos) -> bool {
        let [first, last] = self.corners;
        (first.x..=last.x).contains(&pos.x) && (first.y..=last.y).contains(&pos.y)
    }

    /// Whether it has enough of the ground around a hex.
    pub(super) fn serves(&self, state: &State, pos: Pos) -> bool {
        let (width, height) =
            (state.board_size().width() as i32, state.board_size().height() as i32);
        [-MARGIN, MARGIN].into_iter().all(|by| {
            self.contains(Pos::new(
                (pos.x + by).clamp(0, width - 1),
                (pos.y + by).clamp(0, height - 1),
            ))
        })
    }

    /// The cost from a hex of the field; 0 if no goal can be reached from there.
    pub(super) fn cost(&self, pos: Pos) -> i32 {
        Some(self.costs[self.slot(pos)]).filter(|&cost| cost < NO_WAY).unwrap_or(0)
    }

    /// The least cost beside a hex, which may be a castle's.
    fn cost_beside(&self, pos: Pos) -> i32 {
        self.around(self.slot(pos)).into_iter().map(|slot| self.costs[slot]).fold(NO_WAY, i32::min)
    }

    fn aim(&mut self, slot: usize, cost: i32) {
        if cost < self.costs[slot] {
            self.costs[slot] = cost;
            self.frontier.push_back(slot);
        }
    }

    fn spread(&mut self) {
        while let Some(slot) = self.frontier.pop_front() {
            let so_far = self.costs[slot] + self.jams[slot];
            for next in self.around(slot) {
                self.aim(next, so_far + self.steps[next]);
            }
        }
    }

    /// Leads to these goals, and says whether any can be reached from `start`.
    pub(super) fn seek(
        &mut self,
        state: &State,
        walker: &UnitType,
        start: Cell,
        goals: &[Goal],
    ) -> bool {
        for goal in goals {
            if self.contains(state.pos(goal.cell)) {
                self.aim(self.slot(state.pos(goal.cell)), goal.cost);
            }
        }
        self.spread();
        let (size, from) = (state.board_size(), state.pos(start));
        let is_whole = self.corners == [Pos::new(0, 0), size.mirror(Pos::new(0, 0))];
        let known = self.cost_beside(from);
        let as_the_crow =
            |goal: &Goal| goal.cost + HEX * state.shape().distance(start, goal.cell) as i32;
        let is_beyond = |goal: &&Goal| known == NO_WAY || !self.contains(state.pos(goal.cell));
        let beyond =
            goals.iter().filter(|_| !is_whole).filter(is_beyond).min_by_key(|it| as_the_crow(it));
        if let Some(&goal) = beyond.filter(|goal| as_the_crow(goal) < known)
            && let Some(exit) = self.way_out(state, walker, start, goal)
        {
            self.aim(self.slot(state.pos(exit.cell)), exit.cost);
            self.spread();
        }
        self.cost_beside(from) < NO_WAY
    }

    /// Where the way to a goal leaves the field, or the most hopeful way if that is too hard to find.
    fn way_out(&self, state: &State, walker: &UnitType, start: Cell, goal: Goal) -> Option<Goal> {
        let (shape, usual) = (state.shape(), step(state, walker, &Tile::unseen(Ground::HIDDEN)));
        // Going by the cost of unexplored ground, the search crosses that in a line.
        let usual = if usual == NO_WAY { HEX } else { usual };
        let rest = |cell| usual * shape.distance(cell, goal.cell) as i32;
        let mut reached = HashMap::from([(start, (0, start))]);
        let mut open = BinaryHeap::from([Reverse((rest(start), rest(start), start))]);
        let (total, mut cell) = loop {
            let Reverse((total, left, cell)) = open.pop()?;
            if left <= usual || reached.len() >= MOST_TRIED {
                break (total, cell);
            }
            for next in shape.around(cell) {
                let cost = total - left + step(state, walker, &state.tiles[next]);
                if cost < reached.get(&next).map_or(NO_WAY, |known| known.0) {
                    reached.insert(next, (cost, cell));
                    open.push(Reverse((cost + rest(next), rest(next), next)));
                }
            }
        };
        let mut exit = cell;
        while cell != start {
            let before = reached[&cell].1;
            if !self.contains(state.pos(cell)) {
                exit = before;
            }
            cell = before;
        }
        Some(Goal { cell: exit, cost: goal.cost + total - reached[&exit].0 })
    }

    /// Leads to every wanted hex, preferring those near `anchor`, since the nearest may be cut off.
    /// Says whether any can be reached from `start`.
    pub(super) fn sweep(
        &mut self,
        state: &State,
        start: Cell,
        anchor: Cell,
        wanted: impl Fn(&Tile) -> bool,
    ) -> bool {
        let shape = state.shape();
        for cell in shape.cells_near(self.corners, 0).filter(|&cell| wanted(&state.tiles[cell])) {
            self.aim(self.slot(shape.pos(cell)), 2 * HEX * shape.distance(anchor, cell) as i32);
        }
        // The cheapest alone lowers most of the others, which then need no visit of their own.
        let mut seeds = std::mem::take(&mut self.frontier);
        let first = seeds.iter().copied().min_by_key(|&slot| self.costs[slot]);
        let costs: Vec<i32> = seeds.iter().map(|&slot| self.costs[slot]).collect();
        self.frontier.extend(first);
        self.spread();
        let mut costs = costs.into_iter();
        seeds.retain(|&slot| costs.next() == Some(self.costs[slot]));
        self.frontier = seeds;
        self.spread();
        self.cost_beside(state.pos(start)) < NO_WAY
    }
}
