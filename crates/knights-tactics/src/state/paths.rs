//! Cheapest routes, planned on what the mover knows.

use std::hint::select_unpredictable;

use super::{Cell, Occupant, Piece, State, Tile};
use crate::Player;
use crate::bearing::turned;
use crate::rules::{AP, IMPASSABLE};

const UNREACHED: u32 = u32::MAX;
const END: u32 = u32::MAX;
/// A search of at most this many steps is a flood.
const FLOOD_STEPS: u32 = 32;

/// The cheapest ways from one hex. Its memory is reused, and after the first searches it allocates
/// nothing.
#[derive(Debug, Default)]
pub(crate) struct Search {
    /// By cell, in parts of an [`AP`].
    costs: Vec<u32>,
    /// The first `found` entries are the cells reached, from the start, with repeats.
    queue: Vec<Entry>,
    found: usize,
    /// In Dijkstra's search: the first entry of each bucket, and for each entry the next.
    buckets: Vec<u32>,
    links: Vec<u32>,
    /// One bit a cell, for listing the cells found in order.
    marks: Vec<u64>,
    /// The route last traced, from its start.
    pub(crate) path: Vec<Cell>,
}

/// A cell, and in the low bits the direction of the step onto it.
#[derive(Clone, Copy, Debug, Default)]
struct Entry(u32);

impl Entry {
    const fn new(cell: Cell, way: usize) -> Self {
        Self(cell.0 << 3 | way as u32)
    }

    const fn cell(self) -> Cell {
        Cell(self.0 >> 3)
    }

    const fn way(self) -> usize {
        self.0 as usize & 7
    }
}

/// For an entry's direction: what to add to it for each step on that turns by 60° at most.
pub(super) fn onward_steps(steps: [i32; 6]) -> [[i32; 3]; 8] {
    std::array::from_fn(|way| {
        [0, 1, 5].map(|turn| (way + turn) % 6).map(|on| 8 * steps[on] + on as i32 - way as i32)
    })
}

impl Search {
    /// Lends this thread's search. A nested call gets a new one.
    pub(crate) fn with<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        thread_local! {
            static SPARE: std::cell::Cell<Option<Box<Search>>> = const { std::cell::Cell::new(None) };
        }
        let mut search = SPARE.try_with(|spare| spare.take()).ok().flatten().unwrap_or_default();
        let result = work(&mut search);
        // While the thread is ending there is nowhere to keep it, and it is dropped.
        let _ = SPARE.try_with(|spare| spare.set(Some(search)));
        result
    }

    /// Finds the cost of every cell that `piece` can enter from `start` within `budget`, or of enough
    /// of them to settle `goal`. The start's own zone of control is the caller's concern.
    pub(crate) fn run(
        &mut self,
        state: &State,
        piece: &Piece,
        start: Cell,
        budget: u32,
        goal: Option<Cell>,
    ) {
        let costs = &mut self.costs[..];
        for entry in &self.queue[..self.found] {
            costs[entry.cell().index()] = UNREACHED;
        }
        if self.costs.len() < state.tiles.0.len() {
            self.costs.resize(state.tiles.0.len(), UNREACHED);
            self.marks.resize(self.costs.len().div_ceil(64), 0);
            self.queue.resize(self.queue.len().max(64), Entry::default());
        }
        (self.queue[0], self.found) = (Entry::new(start, 0), 1);
        self.costs[start.index()] = 0;
        if budget <= FLOOD_STEPS.saturating_mul(state.table(piece).cheapest_step) {
            match goal {
                Some(goal) => self.flood(state, piece, budget, |costs| costs[goal.index()]),
                None => self.flood(state, piece, budget, |_| UNREACHED),
            }
        } else {
            self.settle(state, piece, budget.min(IMPASSABLE - 1), goal);
        }
    }

    /// Spreads in order of steps, and goes over a cell again if it finds a cheaper way there. Near
    /// the start that is rare, and costs less than the branches of keeping the cells in order.
    /// `enough` gives a cost from which nothing more is of use.
    fn flood(&mut self, state: &State, piece: &Piece, budget: u32, enough: impl Fn(&[u32]) -> u32) {
        let (tiles, shape) = (&state.tiles.0[..], state.shape());
        let costs = &mut self.costs[..tiles.len()];
        let (table, player, start) = (state.table(piece), piece.player, self.queue[0].cell());
        let (side, enemy) = (player.index(), player.opponent());
        let (mut queue, mut next, mut found) = (&mut self.queue[..], 1, 1);
        let (mut limit, cheapest) = ((budget + 1).min(IMPASSABLE), table.cheapest_step);
        let is_barred = |to: Cell| tiles[to.index()].occupant_for(player).belongs_to(enemy);
        let is_beside_enemy = |cell: Cell| tiles[cell.index()].control[enemy.index()] != 0;
        let step_cost = |to: Cell| table.step_cost(tiles[to.index()].known[side]);

        // Each round reads all that it needs before it writes, so that no read waits for a write.
        let first = shape.around(start);
        let mut first_costs = first.map(step_cost);
        if is_beside_enemy(start) {
            (0..6).filter(|&way| is_barred(first[way])).for_each(|way| first_costs[way] = limit);
        }
        for (way, cost) in first_costs.into_iter().enumerate() {
            costs[first[way].index()] = select_unpredictable(cost < limit, cost, UNREACHED);
            queue[found] = Entry::new(first[way], way);
            found += usize::from(cost < limit);
        }
        while next < found {
            let from = queue[next];
            let cost = costs[from.cell().index()];
            next += 1;
            limit = limit.min(enough(costs));
            if cost + cheapest >= limit {
                continue;
            }
            // A step costs the same from every side, so the three hexes behind were reached more
            // cheaply from the hex before.
            let [ahead, left, right] = shape.onward[from.way()];
            let look = |by: i32| {
                let to = Entry(from.0.wrapping_add_signed(by));
                (to, cost + step_cost(to.cell()), costs[to.cell().index()])
            };
            let mut onward = [look(ahead), look(left), look(right)];
            if is_beside_enemy(from.cell()) {
                if state.is_known_held(piece, from.cell()) {
                    continue;
                }
                onward =
                    onward.map(|it| if is_barred(it.0.cell()) { (it.0, limit, it.2) } else { it });
            }
            if queue.len() < found + 3 {
                self.queue.resize(2 * found + 3, Entry::default());
                queue = &mut self.queue[..];
            }
            let (room, mut added) = (&mut queue[found..found + 3], 0);
            for (to, total, known) in onward {
                let is_better = total < limit.min(known);
                costs[to.cell().index()] = select_unpredictable(is_better, total, known);
                room[added] = to;
                added += usize::from(is_better);
            }
            found += added;
        }
        self.found = found;
    }

    /// Dijkstra's search over buckets no wider than the cheapest step, so that nothing found from a
    /// bucket falls into it.
    fn settle(&mut self, state: &State, piece: &Piece, budget: u32, goal: Option<Cell>) {
        let tiles = &state.tiles.0[..];
        let costs = &mut self.costs[..tiles.len()];
        let (table, player, steps) = (state.table(piece), piece.player, state.shape().steps);
        let (side, enemy) = (player.index(), player.opponent());
        let (start, shift) = (self.queue[0].cell(), table.cheapest_step.ilog2());
        self.queue.truncate(1);
        for (list, first) in [(&mut self.buckets, 0), (&mut self.links, END)] {
            list.clear();
            list.push(first);
        }

        let mut bucket = 0;
        while let Some(&first) = self.buckets.get(bucket) {
            let mut entry = first;
            while let Some(cell) = self.queue.get(entry as usize).map(|it| it.cell()) {
                entry = self.links[entry as usize];
                let cost = costs[cell.index()];
                let is_stale = (cost >> shift) as usize != bucket;
                if is_stale || cost + table.cheapest_step > budget {
                    continue;
                }
                // The start is the only cell of a known zone that can be left.
                let is_beside_enemy = tiles[cell.index()].control[enemy.index()] != 0;
                if is_beside_enemy && cell != start && state.is_known_held(piece, cell) {
                    continue;
                }
                for step in steps {
                    let to = cell.offset(step);
                    let tile = &tiles[to.index()];
                    let total = cost + table.step_cost(tile.known[side]);
                    if total < costs[to.index()].min(budget + 1)
                        && !(is_beside_enemy && tile.occupant_for(player).belongs_to(enemy))
                    {
                        costs[to.index()] = total;
                        let into = (total >> shift) as usize;
                        if into >= self.buckets.len() {
                            self.buckets.resize(into + 1, END);
                        }
                        let link =
                            std::mem::replace(&mut self.buckets[into], self.queue.len() as u32);
                        self.queue.push(Entry::new(to, 0));
                        self.links.push(link);
                    }
                }
            }
            // A step costs the same from every side, so no later bucket has a cheaper way in.
            if goal.is_some_and(|goal| costs[goal.index()] != UNREACHED) {
                break;
            }
            bucket += 1;
        }
        self.found = self.queue.len();
        self.queue.resize(self.found.max(64), Entry::default());
    }

    /// The action points needed to reach a cell, if the search did.
    pub(crate) fn action_points(&self, cell: Cell) -> Option<u32> {
        let cost = self.costs[cell.index()];
        (cost != UNREACHED).then(|| cost.div_ceil(AP))
    }

    /// Calls `visit` with each hex on which the move may end and its action points, row by row.
    #[inline]
    pub(crate) fn destinations(
        &mut self,
        state: &State,
        player: Player,
        mut visit: impl FnMut(Cell, u32),
    ) {
        let (tiles, marks) = (&state.tiles.0[..], &mut self.marks[..]);
        let costs = &self.costs[..tiles.len()];
        let (mut low, mut high) = (usize::MAX, 0);
        for cell in self.queue[1..self.found].iter().map(|entry| entry.cell().index()) {
            marks[cell / 64] |= 1 << (cell % 64);
            (low, high) = (low.min(cell), high.max(cell));
        }
        for (word, bits) in marks[..=high / 64].iter_mut().enumerate().skip(low / 64) {
            let mut bits = std::mem::take(bits);
            while bits != 0 {
                let cell = word * 64 + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if !tiles[cell].occupant.belongs_to(player) {
                    visit(Cell(cell as u32), costs[cell].div_ceil(AP));
                }
            }
        }
    }

    /// The cells reached, from the start, with repeats.
    pub(super) fn reached(&self) -> impl Iterator<Item = Cell> {
        self.queue[..self.found].iter().map(|entry| entry.cell())
    }

    /// An upper bound on the number of destinations.
    pub(crate) fn len(&self) -> usize {
        self.found
    }

    /// The hex from which the route to a reached cell enters it.
    ///
    /// Among equally cheap routes this takes the one that arrives most nearly along the line from
    /// the start. The choice depends on costs alone, not on the order of the search.
    pub(crate) fn previous(&self, state: &State, piece: &Piece, cell: Cell) -> Cell {
        let (shape, start) = (state.shape(), self.queue[0].cell());
        let step = state.table(piece).step_cost(state.tiles[cell].known[piece.player.index()]);
        let before = self.costs[cell.index()] - step;
        if before == 0 {
            return start;
        }
        let back = shape.bearing(cell, start).first;
        let sides = [0, 1, 5, 2, 4, 3].into_iter().map(|turn| shape.step(cell, turned(back, turn)));
        let mut sides = sides.filter(|from| self.costs[from.index()] == before);
        sides.find(|&from| !state.is_known_held(piece, from)).unwrap_or(start)
    }

    /// Fills [`path`](Self::path) with the route to a reached cell.
    pub(crate) fn trace(&mut self, state: &State, piece: &Piece, goal: Cell) {
        self.path.clear();
        let mut cell = goal;
        while cell != self.queue[0].cell() {
            self.path.push(cell);
            cell = self.previous(state, piece, cell);
        }
        self.path.push(cell);
        self.path.reverse();
    }
}

impl State {
    /// Whether any enemy in the field that is not routed is beside the cell.
    #[inline]
    pub(crate) fn in_zone(&self, player: Player, cell: Cell) -> bool {
        let enemy = player.opponent();
        let controls = |&next: &Cell| {
            let occupant = self.tiles[next].occupant;
            occupant.belongs_to(enemy) && !self.is_routed(occupant)
        };
        self.tiles[cell].control[enemy.index()] != 0
            && (self.rules().routing().is_none() || self.shape().around(cell).iter().any(controls))
    }

    /// Whether a zone of control would stop a unit on the cell.
    #[inline]
    pub(crate) fn is_held(&self, piece: &Piece, cell: Cell) -> bool {
        self.in_zone(piece.player, cell) && !self.table(piece).flies()
    }

    /// The same as far as its player knows: by an enemy that it can see, and does not see to be routed.
    #[inline]
    pub(crate) fn is_known_held(&self, piece: &Piece, cell: Cell) -> bool {
        let (player, enemy) = (piece.player, piece.player.opponent());
        let controls = |&step: &i32| {
            let tile = &self.tiles[cell.offset(step)];
            tile.occupant_for(player).belongs_to(enemy) && !self.is_seen_routed(player, tile)
        };
        self.tiles[cell].control[enemy.index()] != 0
            && self.shape().steps.iter().any(controls)
            && !self.table(piece).flies()
    }

    pub(super) fn is_seen_routed(&self, player: Player, tile: &Tile) -> bool {
        tile.is_visible_to(player) && self.is_routed(tile.occupant)
    }

    fn is_routed(&self, occupant: Occupant) -> bool {
        occupant.index().is_some_and(|index| self.pieces[index].routed)
    }
}
