//! Finding a course for a line: an A* search over the pieces that could carry it.
//!
//! Each step fits the one before by socket and by height, so a course has the locks that it needs.
//! A step costs the logarithm of its rarity plus noise, so a course takes each turn and tile about
//! as often as the weights say. What stands beside it is left to the wave.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::ops::Range;

use hexgeo::Hex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::canvas::Canvas;
use super::components::{Component, Components};
use super::dice;
use super::marks::Marks;
use super::sets::Set;
use crate::lattice::{Gate, Slot, opposite, sides};

/// In the place of a side, where a course stops inside a cell.
pub(crate) const INSIDE: usize = 6;
/// Costs are in quarters of a halving of the odds. This is what a cell that is left to go is thought
/// to cost. It is more than the usual step does, which keeps the search narrow.
const PACE: i32 = 14;
/// What it costs to pass beside another line or the boundary, and to leave a side to be led on.
const CROWDING: i32 = 7;
const LOOSE_END: i32 = 16;
/// A move that costs this much, luck included, is left out unless there is a reason to take it.
const UNLIKELY: i32 = 18;
/// What a piece of weight 0 costs.
const WEIGHTLESS: i32 = 60;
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
}

impl<'t> Trip<'t> {
    /// A trip over open cells, with the pieces that the rules welcome.
    pub(crate) fn new(network: usize, start: Start<'t>, end: End<'t>, aim: Slot) -> Self {
        let (height, may_cross, is_thorough) = (None, false, false);
        Self { network, start, end, aim, height, pool: &welcome, may_cross, is_thorough }
    }
}

/// The part of a cell's domain that the rules welcome, if there is any.
pub(crate) fn welcome(canvas: &mut Canvas<'_>, slot: Slot) -> Set {
    let (domain, welcome) = (canvas.wave.domain(slot), canvas.welcome(slot));
    canvas.wave.sets.favouring(domain, welcome)
}

/// One way through a cell.
#[derive(Clone, Copy, Debug)]
struct Move {
    leaves: u8,
    /// Whether it brings in a second strand.
    is_crossing: bool,
    /// Whether a cheaper move leaves by the same side.
    is_rare: bool,
    label: u16,
    piece: u16,
    cost: i32,
    pieces: Set,
}

#[derive(Clone, Copy, Debug)]
struct Node {
    step: Step,
    label: u16,
    before: Option<u32>,
    cost: i32,
    arrives: bool,
}

/// The search's memory, kept from one use to the next.
#[derive(Debug, Default)]
pub(crate) struct Router {
    /// Cells that a course keeps out of. The caller restarts and sets them.
    pub(crate) taken: Marks,
    nodes: Vec<Node>,
    waiting: BinaryHeap<Reverse<(i32, u32)>>,
    /// Each cell, side and label that a course has left by.
    closed: FxHashSet<u64>,
    /// The stretch of `moves` for a pool, with the network, the side entered and the sides laid.
    known: FxHashMap<(Set, u32), Range<u32>>,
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
    let excess = |side: usize| (32 * (3 * axes[side % 3] - all) / (all + 60)).clamp(-4, 7);
    let grain = std::array::from_fn(|side| if side == INSIDE { 0 } else { excess(side) });
    let mut search =
        Search { canvas, laid, router: &mut router, trip, aim, salt, grain, chart: Vec::new() };
    let mut course = search.run(45 + 5 * distance);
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
    /// The steps from each cell to the aim, once heading straight for it has failed.
    chart: Vec<u32>,
}

impl Search<'_, '_, '_> {
    fn run(&mut self, budget: usize) -> Option<Vec<Step>> {
        self.router.nodes.clear();
        self.router.waiting.clear();
        self.router.closed.clear();
        self.router.closed.shrink_to(256);
        let mut given = 0;
        match self.trip.start {
            Start::After(steps) => {
                for &step in &steps[steps.len().saturating_sub(MEMORY)..] {
                    let before = u32::checked_sub(given, 1);
                    self.router.nodes.push(Node {
                        step,
                        label: 0,
                        before,
                        cost: 0,
                        arrives: false,
                    });
                    given += 1;
                }
                self.go_on(given - 1);
            }
            Start::At(gates) => {
                gates.iter().for_each(|&gate| self.enter(gate, self.canvas.wave.sets.all(), None));
            }
        }
        for _ in 0..4 * budget {
            let Reverse((_, at)) = self.router.waiting.pop()?;
            let Node { step, label, arrives, .. } = self.router.nodes[at as usize];
            let state = (step.slot as u64) << 24 | (step.leaves as u64) << 16 | u64::from(label);
            if (!arrives && self.router.closed.contains(&state)) || self.clashes(at) {
                continue;
            }
            self.canvas.meter.spend(2);
            if !arrives {
                self.router.closed.insert(state);
                (self.router.closed.len() < budget).then(|| self.go_on(at))?;
                continue;
            }
            let fresh = self.back_from(at).take_while(|&at| at >= given);
            let mut course: Vec<Step> =
                fresh.map(|at| self.router.nodes[at as usize].step).collect();
            course.reverse();
            let seen = &mut self.canvas.slot_marks;
            seen.restart(self.canvas.lattice.slot_count());
            return course.iter().all(|step| seen.visit(step.slot, 0)).then_some(course);
        }
        None
    }

    fn back_from(&self, at: u32) -> impl Iterator<Item = u32> + '_ {
        std::iter::successors(Some(at), |&at| self.router.nodes[at as usize].before)
    }

    /// Whether a step is on one of the last few, or a rule turns it down.
    fn clashes(&self, at: u32) -> bool {
        let (Step { slot, pieces, .. }, canvas) =
            (self.router.nodes[at as usize].step, &*self.canvas);
        let earlier = self.back_from(at).skip(1).take(MEMORY);
        let earlier = earlier.map(|at| &self.router.nodes[at as usize].step);
        if !canvas.wave.sets.is_tagged(pieces) {
            return earlier.take(MEMORY / 2).any(|step| step.slot == slot);
        }
        let planned: Vec<(Slot, Set)> = earlier.map(|step| (step.slot, step.pieces)).collect();
        planned.iter().any(|step| step.0 == slot)
            || !canvas.rules().all(|rule| rule.admits(canvas, slot, pieces, &planned))
    }

    fn go_on(&mut self, at: u32) {
        let Step { slot, leaves, piece, .. } = self.router.nodes[at as usize].step;
        let gate = Gate { slot: self.canvas.lattice.beside(slot, leaves), side: opposite(leaves) };
        let fitting = self.canvas.wave.sets.supports(Set::only(piece))[leaves];
        if self.canvas.lattice.is_cell(gate.slot) {
            self.enter(gate, fitting, Some(at));
        }
    }

    /// Queues every way through a cell.
    fn enter(&mut self, Gate { slot, side: enters }: Gate, fitting: Set, before: Option<u32>) {
        let pool = (self.trip.pool)(self.canvas, slot);
        let pool = self.canvas.wave.sets.and(pool, fitting);
        let so_far = before.map_or(0, |at| self.router.nodes[at as usize].cost) + self.toll(slot);
        let positive = self.canvas.positive(slot);
        // A line starts at the height of the land, or as near to it as lets it reach its aim.
        let land = self.canvas.land_level(slot).filter(|_| before.is_none()).map(|land| {
            self.trip.height.map_or(land, |aim| land.clamp(aim.saturating_sub(1), aim + 1))
        });
        let (laid, mut ahead) = (self.laid.sides(slot), (usize::MAX, None));
        let mut roll = dice::mix(self.salt ^ (slot << 3 | enters) as u64);
        for at in self.moves(pool, enters, laid) {
            let Move { leaves, is_crossing, is_rare, label, piece, cost, pieces } =
                self.router.moves[at as usize];
            let step = Step { slot, enters, leaves: leaves.into(), pieces, piece: piece.into() };
            roll = roll.wrapping_mul(0xD134_2543_DE82_EF95).wrapping_add(1);
            let luck = NOISE[(roll >> 56) as usize];
            let is_pointless = || laid == 0 && self.chart.is_empty() && !self.climbs(step);
            if (is_crossing && !self.trip.may_cross)
                || (is_rare && cost + luck >= UNLIKELY && is_pointless())
            {
                continue;
            }
            if ahead.0 != step.leaves || matches!(self.trip.end, End::Into(_)) {
                ahead = (step.leaves, self.look_ahead(step));
            }
            let Some((left, arrives)) = ahead.1 else { continue };
            let (canvas, network) = (&*self.canvas, self.trip.network);
            let tolls = canvas.rules().map(|rule| rule.toll(canvas, network, step));
            let Some(tolls) = tolls.sum::<Option<i32>>() else { continue };
            let start = land.zip(canvas.model.pieces[step.piece].height(enters));
            let tolls =
                tolls + start.map_or(0, |(land, own)| 3 * PACE * i32::from(land.abs_diff(own)));
            let is_overruled =
                cost < WEIGHTLESS && !canvas.wave.sets.contains(positive, step.piece);
            let cost = so_far
                + cost
                + tolls
                + self.grain[step.leaves]
                + luck
                + WEIGHTLESS * i32::from(is_overruled);
            // The height matters only once there is little more room than its locks need.
            let climb = if arrives { 0 } else { self.climb(step) };
            let left = left + (PACE * (5 + 7 * climb) - left).clamp(0, 2 * PACE * climb);
            self.router.waiting.push(Reverse((cost + left, self.router.nodes.len() as u32)));
            self.router.nodes.push(Node { step, label, before, cost, arrives });
        }
    }

    /// What it costs to be in a cell: lines keep off each other, off the boundary, and out of biomes
    /// that have little of them.
    fn toll(&self, slot: Slot) -> i32 {
        let (canvas, network) = (&*self.canvas, self.trip.network);
        let is_busy =
            |&next: &Slot| (self.laid.sides(next) != 0) | self.router.taken.get(next).is_some();
        let crowd = canvas.lattice.around(slot).into_iter().filter(is_busy).count() as i32
            + i32::from(canvas.lattice.boundary(slot) != 0 && !canvas.is_inland);
        let [usual, here] = [&*canvas.job.zones[0], canvas.zone(slot)].map(|at| at.shares[network]);
        let drought = if usual > 2 * here { (usual / (here + 1)).max(1).ilog2().min(4) } else { 0 };
        5 + CROWDING * crowd.min(3) + 2 * drought as i32
    }

    /// What the rest may cost after a step, and whether it arrives; `None` if it leads nowhere.
    fn look_ahead(&mut self, step: Step) -> Option<(i32, bool)> {
        let lattice = self.canvas.lattice;
        if step.leaves == INSIDE {
            // Stopping is rare among the tiles, but here it is what was asked for.
            let left = self.left(step.slot)?;
            let cost = if left <= 3 * PACE / 2 { -2 * PACE } else { left + PACE };
            return matches!(self.trip.end, End::Anywhere).then_some((cost, true));
        }
        let (gate, next) =
            (Gate { slot: step.slot, side: step.leaves }, lattice.beside(step.slot, step.leaves));
        let goes_on =
            lattice.is_cell(next) && next != step.slot && self.router.taken.get(next).is_none();
        // A line may set out from a shore, which is a side of the network that faces none of it.
        let own = self.laid.sides(step.slot);
        let is_shore = goes_on
            && own & step.sides() == step.sides()
            && self.laid.sides(next) >> opposite(step.leaves) & 1 == 0;
        let met = self.laid.at(gate).filter(|_| !is_shore);
        let arrives = match self.trip.end {
            End::Near(steps) => {
                goes_on && lattice.distance(lattice.hex(step.slot), self.aim) <= steps
            }
            End::Port(test) => test(gate),
            End::Into(then) => {
                let fitting = self.canvas.wave.sets.supports(Set::only(step.piece))[step.leaves];
                (next, opposite(step.leaves)) == (then.slot, then.enters)
                    && self.canvas.wave.sets.contains(fitting, then.piece)
            }
            End::Joined(test) => met.is_some_and(test),
            End::Anywhere if !lattice.is_cell(next) && met.is_none() => {
                return Some((self.left(step.slot)? - PACE, true));
            }
            End::Anywhere => false,
        };
        if arrives {
            return Some((0, true));
        }
        Some((self.left(next).filter(|_| goes_on && met.is_none())? + PACE, false))
    }

    /// What the way from a cell to the aim may cost.
    fn left(&self, slot: Slot) -> Option<i32> {
        let lattice = self.canvas.lattice;
        match self.chart.get(slot) {
            Some(&u32::MAX) => None,
            Some(&steps) => Some(PACE * steps as i32),
            None if !lattice.is_cell(slot) => None,
            None => {
                let Hex { q, r } = lattice.offset(lattice.hex(slot), self.aim);
                Some((((q * q + q * r + r * r) as f32).sqrt() * PACE as f32) as i32)
            }
        }
    }

    /// The levels between a step and the aim.
    fn climb(&self, step: Step) -> i32 {
        let heights =
            self.canvas.model.pieces[step.piece].height(step.leaves).zip(self.trip.height);
        heights.map_or(0, |(now, wanted)| i32::from(now.abs_diff(wanted)))
    }

    /// Whether a step is needed for the height that it gains or loses.
    fn climbs(&self, step: Step) -> bool {
        step.leaves != INSIDE && self.climb(step) < self.climb(step.reversed())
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
    fn moves(&mut self, pool: Set, enters: usize, laid: u8) -> Range<u32> {
        let key = (pool, (self.trip.network as u32) << 16 | (enters as u32) << 8 | u32::from(laid));
        if let Some(known) = self.router.known.get(&key) {
            return known.clone();
        }
        let first = self.router.moves.len() as u32;
        self.router.moves.extend(list_moves(self.canvas, self.trip.network, pool, enters, laid));
        let found = first..self.router.moves.len() as u32;
        self.router.known.insert(key, found.clone());
        found
    }
}

/// A piece's way through a cell: the side, the label and whether it crosses; how many loose ends it
/// leaves; its weight; and the piece.
type Way = ((u8, u16, bool), u32, Reverse<u64>, usize);

/// One move for each side and label, by the pieces that leave the fewest other sides to be led on,
/// and one more by those that cross another strand. They are in the order of their sides.
fn list_moves(
    canvas: &mut Canvas<'_>,
    index: usize,
    pool: Set,
    enters: usize,
    laid: u8,
) -> Vec<Move> {
    let (network, weights) = (&canvas.model.networks[index], &canvas.model.weights);
    let sets = &mut *canvas.wave.sets;
    let pool = sets.and(pool, network.on(enters));
    let pool = sets.favouring(pool, network.alone);
    let (certain, mut ways) = (sets.presence(pool, index).certain, Vec::new());
    for piece in sets.iter(pool) {
        let (strand, firm) = (network.strands[piece].of[enters], network.firm_sides(piece));
        // A strand that touches what is laid either branches from it or ends by joining it.
        let is_joining = strand & laid != 0 && laid >> enters & 1 == 0;
        let onward = if is_joining { strand & laid } else { strand & !(1 << enters) };
        let stops = strand & firm & !(1 << enters) == 0 && !is_joining;
        for leaves in sides(onward | u8::from(stops) << INSIDE) {
            let label = if leaves == INSIDE { 0 } else { sets.adjacency().label(piece, leaves) };
            let loose = firm & !(laid | 1 << enters | 1 << leaves);
            let is_crossing = loose & !strand & !certain != 0;
            // Open water leads anywhere, and would otherwise make every course a string of ponds.
            let loose = (loose & strand).count_ones() + u32::from(network.shores[piece] != 0);
            ways.push(((leaves as u8, label, is_crossing), loose, Reverse(weights[piece]), piece));
        }
    }
    ways.sort_unstable();
    let groups = ways.chunk_by(|a, b| a.0 == b.0);
    let groups: Vec<_> =
        groups.map(|all| &all[..all.partition_point(|way| way.1 == all[0].1)]).collect();
    let weight = |group: &[Way]| group.iter().map(|way| u128::from(way.2.0)).sum();
    let total: u128 = groups.iter().map(|group| weight(group)).sum();
    let as_move = |group: &&[Way]| {
        let ((leaves, label, is_crossing), loose, _, piece) = group[0];
        let rarity = (16 * total).checked_div(weight(group));
        let rarity = rarity.map_or(WEIGHTLESS, |odds| quarter_log(odds.min(1 << 14) as u64) - 16);
        let pieces = sets.of(group.iter().map(|way| way.3));
        let cost = if total == 0 { 0 } else { rarity } + LOOSE_END * loose as i32;
        Move { leaves, is_crossing, is_rare: false, label, piece: piece as u16, cost, pieces }
    };
    let mut moves: Vec<Move> = groups.iter().map(as_move).collect();
    // Where every way has sides to spare, as in open water, that is no reason to search elsewhere.
    if network.has_shores || network.plain.is_empty() {
        let least = moves.iter().map(|way| way.cost).min().unwrap_or(0);
        moves.iter_mut().for_each(|way| way.cost -= (least - 6).max(0));
    }
    for alike in moves.chunk_by_mut(|a, b| a.leaves == b.leaves) {
        let least = alike.iter().map(|way| way.cost).min().unwrap_or(0);
        alike.iter_mut().for_each(|way| way.is_rare = way.cost > least + 8);
    }
    moves
}

/// Four times the logarithm of a number from 1 to 2¹⁶ − 1.
const fn quarter_log(number: u64) -> i32 {
    number.pow(4).ilog2() as i32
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
