//! Finding a course for a line: an A* search over the pieces that could carry it.
//!
//! Each step fits the one before by socket and by height, so a course has the locks that it needs.
//! A step costs the logarithm of its rarity plus noise, so a course takes each turn and tile about
//! as often as the weights say. What stands beside it is left to the wave.

use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use hexgeo::{Direction, Hex};
use rustc_hash::{FxHashMap, FxHashSet};

use super::canvas::Canvas;
use super::components::{Component, Components};
use super::dice;
use super::marks::Marks;
use super::moves::{Move, WEIGHTLESS, list_moves, quarter_log};
use super::sets::Set;
use crate::lattice::{Gate, Slot, opposite, sides};

/// In the place of a side, where a course stops inside a cell.
pub(crate) const INSIDE: usize = 6;
/// Costs are in quarters of a halving of the odds. This is what a cell that is left to go is thought
/// to cost. It is more than the usual step does, which keeps the search narrow.
const PACE: i32 = 14;
/// What it costs to pass beside another line or the boundary.
const CROWDING: i32 = 7;
/// What arriving at a line gains. The last steps to it are crowded and a junction is rare, so the search
/// would otherwise try every way round first.
const JOINING: i32 = 20;
/// A move that costs this much, luck included, is left out unless there is a reason to take it.
const UNLIKELY: i32 = 18;
/// What a step gains for each level by which it comes nearer to the land, under `relief`. It is about
/// what a lock costs for its rarity.
const PULL: i32 = 26;
/// How many steps back a course is checked against itself.
const MEMORY: usize = 20;

/// One cell of a course.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub(crate) slot: Slot,
    pub(crate) enters: usize,
    pub(crate) leaves: usize,
    /// The pieces that could carry it there, and the heaviest of them.
    pub(crate) pieces: Set,
    pub(crate) piece: usize,
}

impl Step {
    pub(crate) fn reversed(self) -> Self {
        Self { enters: self.leaves, leaves: self.enters, ..self }
    }

    /// The sides that it uses.
    pub(crate) fn sides(self) -> u8 {
        (1 << self.enters | 1 << self.leaves) & 0x3F
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Start<'t> {
    /// At the end of these steps, of which there is at least one.
    After(&'t [Step]),
    /// In any of these cells, each entered by the given side.
    At(&'t [Gate]),
}

#[derive(Clone, Copy)]
pub(crate) enum End<'t> {
    /// On its way on, having passed within so many steps of the aim.
    Near(u32),
    /// Leaving a cell by a side that passes the test.
    Port(&'t dyn Fn(Gate) -> bool),
    /// Leading into a step of a course.
    Into(Step),
    /// Joined to a component that passes the test.
    Joined(&'t dyn Fn(Component) -> bool),
    /// At a dead end or off the map, as near to the aim as it gets.
    Anywhere,
}

/// A course to find.
#[derive(Clone, Copy)]
pub(crate) struct Trip<'t> {
    pub(crate) network: usize,
    pub(crate) start: Start<'t>,
    pub(crate) end: End<'t>,
    /// The cell to head for, and the height to make for.
    pub(crate) aim: Slot,
    pub(crate) height: Option<u8>,
    /// The pieces that a cell could hold.
    pub(crate) pool: &'t dyn Fn(&mut Canvas<'_>, Slot) -> Set,
    /// Whether it may lay a crossing for a line that is not there yet.
    pub(crate) may_cross: bool,
    /// Whether to find a way round any obstacle, at the cost of a flood of the grid.
    pub(crate) is_thorough: bool,
    /// Whether to give up early, since any other trip would do as well.
    pub(crate) is_brief: bool,
}

impl<'t> Trip<'t> {
    /// A trip over open cells, with the pieces that the rules welcome.
    pub(crate) fn new(network: usize, start: Start<'t>, end: End<'t>, aim: Slot) -> Self {
        let (height, may_cross, is_thorough, is_brief) = (None, false, false, false);
        Self { network, start, end, aim, height, pool: &welcome, may_cross, is_thorough, is_brief }
    }
}

/// The part of a cell's domain that the rules welcome, if there is any.
#[inline]
pub(crate) fn welcome(canvas: &mut Canvas<'_>, slot: Slot) -> Set {
    let (domain, welcome) = (canvas.wave.domain(slot), canvas.welcome(slot));
    if welcome == canvas.wave.sets.all() {
        domain
    } else {
        canvas.wave.sets.favouring(domain, welcome)
    }
}

/// A course so far, by its last step.
#[derive(Clone, Copy, Debug)]
struct Node {
    slot: u32,
    /// A place among the router's moves.
    way: u32,
    /// A place among the nodes; past them all for a first step.
    before: u32,
    cost: i32,
}

/// A node that waits its turn. Those that promise to cost least are the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Waiting(i64);

impl Waiting {
    fn new(estimate: i32, node: usize, arrives: bool) -> Self {
        Self(!(i64::from(estimate) << 32 | (node as i64) << 1 | i64::from(arrives)))
    }

    fn node(self) -> u32 {
        !self.0 as u32 >> 1
    }

    fn arrives(self) -> bool {
        self.0 & 1 == 0
    }
}

/// What all the moves through one cell have in common.
struct Surroundings {
    slot: Slot,
    around: [Slot; 6],
    /// The sides that lead to a cell which is not taken.
    open: u8,
    /// How many of the cells beside it hold a line.
    crowd: i32,
    /// From it to the aim.
    offset: Hex,
}

/// The search's memory, kept from one use to the next.
#[derive(Debug, Default)]
pub(crate) struct Router {
    /// Cells that a course keeps out of. The caller restarts and sets them.
    pub(crate) taken: Marks,
    nodes: Vec<Node>,
    waiting: BinaryHeap<Waiting>,
    /// Each cell, side and label that a course has left by.
    closed: FxHashSet<u64>,
    /// The stretch of `moves` for a pool, with the network, the side entered and the sides laid.
    known: FxHashMap<u64, Range<u32>>,
    moves: Vec<Move>,
    epoch: u32,
}

/// A course that never crosses itself, unless none turns up soon. `laid` is what there is of the
/// network so far.
pub(crate) fn find(
    canvas: &mut Canvas<'_>,
    laid: &mut Components<'_>,
    trip: Trip<'_>,
) -> Option<Vec<Step>> {
    let lattice = canvas.lattice;
    let mut router = std::mem::take(canvas.router);
    if router.epoch != canvas.wave.sets.epoch {
        router.known.clear();
        router.moves.clear();
        router.epoch = canvas.wave.sets.epoch;
    }
    let from = match trip.start {
        Start::After(steps) => steps.last().map(|step| step.slot),
        Start::At(gates) => gates.first().map(|gate| gate.slot),
    };
    let (aim, salt) = (lattice.hex(trip.aim), canvas.rng.next_u64());
    let distance = from.map_or(0, |from| lattice.distance(lattice.hex(from), aim)) as usize;
    // Lines tend to run beside each other and the rim, so the axis that has most of them costs more.
    let mut axes = laid.axes;
    if let Start::After(steps) = trip.start {
        let latest = steps.iter().rev().take(2 * MEMORY);
        latest.flat_map(|step| sides(step.sides())).for_each(|side| axes[side % 3] += 1);
    }
    let all: i32 = axes.iter().sum();
    let excess = |side: usize| (64 * (3 * axes[side % 3] - all) / (all + 60)).clamp(-6, 10);
    let grain = std::array::from_fn(|side| if side == INSIDE { 0 } else { excess(side) });
    let steps = Direction::ALL.map(|side| Hex::ORIGIN.neighbour(side));
    let chart = Vec::new();
    let mut search =
        Search { canvas, laid, router: &mut router, trip, aim, salt, grain, steps, chart };
    let mut course = search.run(if trip.is_brief { 12 + 3 * distance } else { 45 + 5 * distance });
    if course.is_none() && trip.is_thorough {
        let farthest = search.draw_chart();
        course = search.run(1500 + 30 * farthest);
    }
    *canvas.router = router;
    course
}

struct Search<'s, 'a, 'l> {
    canvas: &'s mut Canvas<'a>,
    laid: &'s mut Components<'l>,
    router: &'s mut Router,
    trip: Trip<'s>,
    aim: Hex,
    salt: u64,
    /// What it costs to leave by each side, or [`INSIDE`].
    grain: [i32; 7],
    /// The shift across each side.
    steps: [Hex; 6],
    /// The steps from each cell to the aim, once heading straight for it has failed.
    chart: Vec<u32>,
}

impl Search<'_, '_, '_> {
    fn run(&mut self, budget: usize) -> Option<Vec<Step>> {
        self.router.nodes.clear();
        self.router.waiting.clear();
        self.router.closed.clear();
        self.router.closed.shrink_to(256);
        match self.trip.start {
            Start::After(steps) => self.go_on(*steps.last()?, u32::MAX, 0),
            Start::At(gates) => {
                let all = self.canvas.wave.sets.all();
                gates.iter().for_each(|&gate| self.enter(gate, all, u32::MAX, 0));
            }
        }
        for _ in 0..4 * budget {
            let next = self.router.waiting.pop()?;
            let Node { slot, way, before, cost } = self.router.nodes[next.node() as usize];
            let way = self.router.moves[way as usize];
            let state = u64::from(slot) << 24 | u64::from(way.leaves) << 16 | u64::from(way.label);
            let step = way.through(slot);
            if (!next.arrives() && self.router.closed.contains(&state))
                || self.clashes(step, before)
            {
                continue;
            }
            self.canvas.meter.spend(2);
            if !next.arrives() {
                self.router.closed.insert(state);
                (self.router.closed.len() < budget).then(|| self.go_on(step, next.node(), cost))?;
                continue;
            }
            let mut course = Vec::with_capacity(16);
            course.extend(self.steps_back_from(next.node()));
            course.reverse();
            let taken = &mut self.router.taken;
            let apart = course.iter().take_while(|step| taken.visit(step.slot, 0)).count();
            course[..apart].iter().for_each(|step| taken.unmark(step.slot));
            return (apart == course.len()).then_some(course);
        }
        None
    }

    #[inline]
    fn back_from(&self, at: u32) -> impl Iterator<Item = &Node> {
        let nodes = &self.router.nodes[..];
        std::iter::successors(nodes.get(at as usize), |node| nodes.get(node.before as usize))
    }

    fn steps_back_from(&self, at: u32) -> impl Iterator<Item = Step> + '_ {
        self.back_from(at).map(|node| self.router.moves[node.way as usize].through(node.slot))
    }

    /// Whether a step is on one of the last few, or a rule turns it down.
    fn clashes(&mut self, Step { slot, pieces, .. }: Step, before: u32) -> bool {
        if self.back_from(before).take(MEMORY / 2).any(|node| node.slot as Slot == slot) {
            return true;
        } else if !self.canvas.wave.sets.is_tagged(pieces) {
            return false;
        }
        let canvas = &*self.canvas;
        let given = if let Start::After(steps) = self.trip.start { steps } else { &[] };
        let earlier = self.steps_back_from(before).chain(given.iter().rev().copied()).take(MEMORY);
        let tagged = earlier.filter(|step| canvas.wave.sets.is_tagged(step.pieces));
        let planned: Vec<(Slot, Set)> = tagged.map(|step| (step.slot, step.pieces)).collect();
        !canvas.rules().all(|rule| rule.admits(canvas, slot, pieces, &planned))
    }

    #[inline]
    fn go_on(&mut self, Step { slot, leaves, piece, .. }: Step, node: u32, cost: i32) {
        let gate = Gate { slot: self.canvas.lattice.beside(slot, leaves), side: opposite(leaves) };
        if self.canvas.lattice.is_cell(gate.slot) {
            let fitting = self.canvas.wave.sets.beside(piece, leaves);
            self.enter(gate, fitting, node, cost);
        }
    }

    /// Queues every way through a cell.
    fn enter(&mut self, Gate { slot, side: enters }: Gate, fitting: Set, before: u32, cost: i32) {
        let pool = (self.trip.pool)(self.canvas, slot);
        let pool = self.canvas.wave.sets.and(pool, fitting);
        let laid = self.laid.sides(slot);
        let moves = self.moves(pool, enters, laid);
        if moves.is_empty() {
            return;
        }
        let here = self.survey(slot);
        let so_far = cost + self.toll(&here);
        let positive =
            Some(self.canvas.positive(slot)).filter(|&it| it != self.canvas.wave.sets.all());
        let (land, height) = (self.canvas.land_level(slot), self.trip.height);
        let is_first = before == u32::MAX && matches!(self.trip.start, Start::At(_));
        // A line starts at the height of the land, or as near to it as lets it reach its aim.
        let start = land
            .filter(|_| is_first)
            .map(|land| height.map_or(land, |aim| land.clamp(aim.saturating_sub(1), aim + 1)));
        let is_choosy = laid == 0 && self.chart.is_empty();
        let mut ahead = (u8::MAX, None);
        let mut roll = dice::mix(self.salt ^ (slot << 3 | enters) as u64);
        for at in moves {
            let way = self.router.moves[at as usize];
            roll = roll.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(1);
            let mut cost = way.cost + NOISE[(roll >> 56) as usize];
            let [from, to] = way.heights;
            let climbs = || to.is_some() && gap(to, height) < gap(from, height);
            if (way.is_crossing && !self.trip.may_cross)
                || (way.is_rare && cost >= UNLIKELY && is_choosy && !climbs())
            {
                continue;
            }
            if ahead.0 != way.leaves || matches!(self.trip.end, End::Into(_)) {
                ahead = (way.leaves, self.look_ahead(&here, way, laid));
            }
            let Some((mut left, arrives)) = ahead.1 else { continue };
            cost += so_far + self.grain[usize::from(way.leaves)] + 3 * PACE * gap(from, start);
            if land.is_some() && from.is_some() && to.is_some() {
                let after = gap(to, land);
                cost += PULL * (after - gap(from, land)) + 2 * (after - 1).clamp(0, 2);
            }
            let is_overruled = |it| !self.canvas.wave.sets.contains(it, way.piece.into());
            if positive.is_some_and(is_overruled) && way.cost < WEIGHTLESS {
                cost += WEIGHTLESS;
            }
            // The height matters only once there is little more room than its locks need.
            let climb = gap(to, height);
            if climb > 0 && !arrives {
                left += (PACE * (5 + 7 * climb) - left).clamp(0, 2 * PACE * climb);
            }
            self.router.waiting.push(Waiting::new(cost + left, self.router.nodes.len(), arrives));
            self.router.nodes.push(Node { slot: slot as u32, way: at, before, cost });
        }
    }

    #[inline]
    fn survey(&self, slot: Slot) -> Surroundings {
        let lattice = self.canvas.lattice;
        let (around, mut open, mut crowd) = (lattice.around(slot), lattice.inward(slot), 0);
        for (side, &next) in around.iter().enumerate() {
            let is_taken = self.router.taken.has(next);
            open &= !(u8::from(is_taken | (next == slot)) << side);
            crowd += i32::from(is_taken | (self.laid.sides(next) != 0));
        }
        let offset = lattice.offset(lattice.hex(slot), self.aim);
        Surroundings { slot, around, open, crowd, offset }
    }

    /// What it costs to be in a cell: lines keep off each other, off the boundary, and out of biomes
    /// that have little of them.
    #[inline]
    fn toll(&self, &Surroundings { slot, crowd, .. }: &Surroundings) -> i32 {
        let (canvas, network) = (&*self.canvas, self.trip.network);
        let crowd = crowd + i32::from(canvas.lattice.boundary(slot) != 0 && !canvas.is_inland);
        5 + CROWDING * crowd.min(3) + 2 * canvas.scarcity(network, slot).min(4) as i32
    }

    /// What the rest may cost after a move, and whether it arrives; `None` if it leads nowhere.
    #[inline]
    fn look_ahead(&mut self, here: &Surroundings, way: Move, laid: u8) -> Option<(i32, bool)> {
        let (slot, side) = (here.slot, usize::from(way.leaves));
        if side >= INSIDE {
            matches!(self.trip.end, End::Anywhere).then_some(())?;
            // Stopping is rare among the tiles, but here it is what was asked for.
            let left = self.left(slot, here.offset)?;
            return Some((if left <= 3 * PACE / 2 { -2 * PACE } else { left + PACE }, true));
        }
        let (gate, next, goes_on) =
            (Gate { slot, side }, here.around[side], here.open >> side & 1 == 1);
        // A line may set out from a shore, which is a side of the network that faces none of it.
        let is_shore = |all: &Components<'_>| {
            let own = 1 << way.enters | 1 << side;
            goes_on && laid & own == own && all.sides(next) >> opposite(side) & 1 == 0
        };
        let met = self.laid.between(gate, next).filter(|_| !is_shore(self.laid));
        let arrives = match self.trip.end {
            End::Near(steps) => goes_on && here.offset.length() <= steps,
            End::Port(test) => test(gate),
            End::Into(then) => {
                let fitting = self.canvas.wave.sets.beside(way.piece.into(), side);
                (next, opposite(side)) == (then.slot, then.enters)
                    && self.canvas.wave.sets.contains(fitting, then.piece)
            }
            End::Joined(test) => met.is_some_and(test),
            End::Anywhere if !goes_on && met.is_none() && !self.canvas.lattice.is_cell(next) => {
                return Some((self.left(slot, here.offset)? - PACE, true));
            }
            End::Anywhere => false,
        };
        if arrives {
            return Some((if met.is_some() { -JOINING } else { 0 }, true));
        }
        (goes_on && met.is_none()).then_some(())?;
        Some((self.left(next, here.offset - self.steps[side])? + PACE, false))
    }

    /// What the way to the aim may cost from a cell that lies `offset` from it.
    #[inline]
    fn left(&self, slot: Slot, Hex { q, r }: Hex) -> Option<i32> {
        match self.chart.get(slot) {
            Some(&u32::MAX) => None,
            Some(&steps) => Some(PACE * steps as i32),
            None => Some((((q * q + q * r + r * r) as f32).sqrt() * PACE as f32) as i32),
        }
    }

    /// Counts the steps from the aim to each cell, by any edge that could carry the network, until
    /// it is well past the start. Gives the most.
    fn draw_chart(&mut self) -> usize {
        let lattice = self.canvas.lattice;
        let start = match self.trip.start {
            Start::After(steps) => steps.last().map(|step| lattice.beside(step.slot, step.leaves)),
            Start::At(gates) => gates.first().map(|gate| gate.slot),
        };
        self.chart = vec![u32::MAX; lattice.slot_count()];
        self.chart[self.trip.aim] = 0;
        let (mut queue, mut most, mut farthest) = (VecDeque::from([self.trip.aim]), u32::MAX, 0);
        while let Some(slot) = queue.pop_front().filter(|&slot| self.chart[slot] < most) {
            farthest = self.chart[slot];
            most = if Some(slot) == start { farthest + 8 } else { most };
            let pool = (self.trip.pool)(self.canvas, slot);
            let possible = self.canvas.wave.sets.presence(pool, self.trip.network).possible;
            for next in
                sides(possible & lattice.inward(slot)).map(|side| lattice.beside(slot, side))
            {
                if self.chart[next] == u32::MAX && self.router.taken.get(next).is_none() {
                    self.chart[next] = farthest + 1;
                    queue.push_back(next);
                }
            }
        }
        self.canvas.meter.spend(lattice.cell_count() / 8);
        farthest as usize
    }

    /// The ways in which `pool` leads on from a side, in a cell that has the sides `laid` already.
    #[inline]
    fn moves(&mut self, pool: Set, enters: usize, laid: u8) -> Range<u32> {
        let way_in = (self.trip.network << 16 | enters << 8) as u32 | u32::from(laid);
        let key = u64::from(way_in) << 32 | u64::from(pool.number());
        match self.router.known.get(&key) {
            Some(known) => known.clone(),
            None => self.learn_moves(key, pool, enters, laid),
        }
    }

    #[cold]
    fn learn_moves(&mut self, key: u64, pool: Set, enters: usize, laid: u8) -> Range<u32> {
        let first = self.router.moves.len() as u32;
        self.router.moves.extend(list_moves(self.canvas, self.trip.network, pool, enters, laid));
        let found = first..self.router.moves.len() as u32;
        self.router.known.insert(key, found.clone());
        found
    }
}

/// The levels between two heights; 0 unless both are given.
#[inline]
fn gap(a: Option<u8>, b: Option<u8>) -> i32 {
    a.zip(b).map_or(0, |(a, b)| a.abs_diff(b).into())
}

/// The quantiles of about the logarithm of an exponential variable. Adding one at random to each
/// option's rarity makes the cheapest option a draw by weight.
const NOISE: [i32; 256] = {
    let (mut all, mut at) = ([0; 256], 0);
    while at < 256 {
        all[at] = quarter_log(2 * at as u64 + 1) - quarter_log(511 - 2 * at as u64) / 3 - 23;
        at += 1;
    }
    all
};
