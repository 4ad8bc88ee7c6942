//! The cheapest way from a site to the nearest place where it can join up.
//!
//! The [router](crate::solve::router) heads for one cell and chooses pieces. Here there is no telling
//! which mouth or which road is nearest, so this spreads evenly, and looks only at sides.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::laid::{APART, Stretch, Trees, turned};
use crate::Network;
use crate::lattice::{Slot, opposite, sides};
use crate::solve::canvas::Canvas;
use crate::solve::dice;
use crate::solve::sets::Set;

/// What a step costs, and the most that chance adds to it.
const STEP: u32 = 10;
const LUCK: u64 = 16;
/// What it costs to cross another network, or to run beside this one without joining it.
const CROSSING: u32 = 12;
/// What a step costs for each thousandth by which it falls less than the steepest would, and at most.
const SLOPE: (u32, u32) = (1, 24);
/// The fewest cells that a way to a new site passes.
const LEAST_RUN: u16 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Downhill to a drain, or to a cell that is joined up.
    Tree,
    /// Uphill to a cell where a new site can stand.
    Site,
}

/// The ways in which some pieces carry the network.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shapes {
    /// A bit for each mask of sides.
    masks: u64,
    /// What each costs for its rarity, by how far it turns: straight on, gently and sharply.
    turns: [u8; 3],
    /// Whether another network is sure to be there.
    is_crossing: bool,
}

impl Shapes {
    pub(super) fn has(self, mask: u8) -> bool {
        self.masks >> mask & 1 == 1
    }

    /// Whether some shape has all of these sides.
    fn may_grow_to(self, mask: u8) -> bool {
        (mask..64).any(|shape| shape & mask == mask && self.has(shape))
    }
}

/// A way so far, as it enters a cell.
#[derive(Clone, Copy, Debug)]
struct Node {
    slot: u32,
    enters: u8,
    before: Option<u32>,
    steps: u16,
    /// The lowest value passed on the way down, or the highest on the way up.
    mark: u16,
}

#[derive(Debug, Default)]
pub(super) struct Search {
    nodes: Vec<Node>,
    waiting: BinaryHeap<Reverse<(u32, u32)>>,
    /// For each slot, the sides by which it has been entered.
    entered: Vec<u8>,
    shapes: FxHashMap<(Set, Set), Shapes>,
}

impl Search {
    /// The shapes that a cell can take as one of `role`.
    pub(super) fn shapes(
        &mut self,
        canvas: &mut Canvas<'_>,
        index: usize,
        slot: Slot,
        role: Set,
    ) -> Shapes {
        let domain = canvas.wave.domain(slot);
        *self.shapes.entry((domain, role)).or_insert_with(|| {
            let (network, sets) = (&canvas.model.networks[index], &mut *canvas.wave.sets);
            let (pool, mut masks, mut weights) = (sets.and(domain, role), 0, [0_u64; 3]);
            for piece in sets.iter(pool).filter(|&at| network.strands[at].iter().count() == 1) {
                let mask = network.strands[piece].sides;
                masks |= 1 << mask;
                if let [a, b] = sides(mask).collect::<Vec<_>>()[..] {
                    let weight = &mut weights[turn(a, b)];
                    *weight = canvas.model.weights[piece].max(*weight);
                }
            }
            let most = weights.into_iter().fold(1, u64::max);
            let turns = weights.map(|weight| (3 * (most / weight.max(1)).ilog2()).min(16) as u8);
            Shapes { masks, turns, is_crossing: !sets.meets(pool, network.alone) }
        })
    }

    /// The cells of the way, from `from` to its goal.
    pub(super) fn find(
        &mut self,
        canvas: &mut Canvas<'_>,
        trees: &Trees<'_>,
        from: Slot,
        goal: Goal,
    ) -> Option<Vec<Stretch>> {
        let (lattice, network, salt) =
            (canvas.lattice, trees.planting.network, canvas.rng.next_u64());
        self.entered.resize(lattice.slot_count(), 0);
        self.nodes.drain(..).for_each(|node| self.entered[node.slot as Slot] = 0);
        self.waiting.clear();
        let (own, laid) =
            (self.shapes(canvas, network, from, trees.roles[from]), trees.masks[from]);
        let is_middle = canvas.wave.twin(from) == Some(from);
        let with = |side: usize| laid | 1 << side | if is_middle { 1 << opposite(side) } else { 0 };
        let free = || sides(lattice.inward(from) & !laid);
        let is_enough = free().any(|side| own.has(with(side)));
        let mark = match goal {
            Goal::Tree => trees.value(canvas, from),
            Goal::Site => trees.highest[from],
        };
        for side in
            free().filter(|&s| if is_enough { own.has(with(s)) } else { own.may_grow_to(with(s)) })
        {
            self.queue(
                canvas,
                trees,
                goal,
                (Node { slot: from as u32, enters: 0, before: None, steps: 0, mark }, None),
                side,
                0,
            );
        }
        while let Some(Reverse((cost, at))) = self.waiting.pop() {
            let node = self.nodes[at as usize];
            let (slot, enters) = (node.slot as Slot, usize::from(node.enters));
            if slot == from || self.entered[slot] >> enters & 1 == 1 {
                continue;
            }
            self.entered[slot] |= 1 << enters;
            canvas.meter.spend(usize::from(at % 4 == 0));
            if let Some(role) = self.arrival(canvas, trees, node, goal)
                && let Some(way) = self.way(canvas, trees, from, at, role)
            {
                return Some(way);
            }
            if trees.highest[slot] != APART || trees.masks[slot] != 0 || canvas.wave.is_middle(slot)
            {
                continue;
            }
            let shapes = self.shapes(canvas, network, slot, trees.roles[slot]);
            let cost =
                cost + STEP + toll(canvas, trees, slot) + CROSSING * u32::from(shapes.is_crossing);
            let ways = sides(lattice.inward(slot)).filter(|&side| side != enters);
            for side in ways.filter(|&side| shapes.has(1 << enters | 1 << side)) {
                let luck = dice::mix(salt ^ (6 * slot + side) as u64) % LUCK;
                let cost = cost + u32::from(shapes.turns[turn(enters, side)]) + luck as u32;
                self.queue(canvas, trees, goal, (node, Some(at)), side, cost);
            }
        }
        None
    }

    /// Goes on from a node by one side, unless that would climb too far.
    fn queue(
        &mut self,
        canvas: &Canvas<'_>,
        trees: &Trees<'_>,
        goal: Goal,
        (node, before): (Node, Option<u32>),
        side: usize,
        cost: u32,
    ) {
        let (lattice, here) = (canvas.lattice, node.slot as Slot);
        let (slot, enters) = (lattice.beside(here, side), opposite(side));
        let value = trees.value(canvas, slot);
        let (mark, rise) = match goal {
            Goal::Tree => (node.mark.min(value), value.saturating_sub(node.mark)),
            Goal::Site => (node.mark.max(value), node.mark.saturating_sub(value)),
        };
        if rise > Network::MAX_RISE || self.entered[slot] >> enters & 1 == 1 {
            return;
        }
        // Water takes the steepest way, so rivers gather in the valleys.
        let around =
            sides(lattice.inward(here)).map(|side| trees.value(canvas, lattice.beside(here, side)));
        let is_falling = goal == Goal::Tree && trees.planting.downhill.is_some();
        let shortfall = if is_falling { value - around.min().unwrap_or(value) } else { 0 };
        let cost = cost + (SLOPE.0 * u32::from(shortfall)).min(SLOPE.1);
        self.waiting.push(Reverse((cost, self.nodes.len() as u32)));
        let steps = node.steps.saturating_add(1);
        self.nodes.push(Node { slot: slot as u32, enters: enters as u8, before, steps, mark });
    }

    /// What the cell becomes if the way can end in it.
    fn arrival(
        &mut self,
        canvas: &mut Canvas<'_>,
        trees: &Trees<'_>,
        node: Node,
        goal: Goal,
    ) -> Option<Set> {
        let (slot, planting) = (node.slot as Slot, trees.planting);
        let mut mask = trees.masks[slot] | 1 << node.enters;
        if canvas.wave.twin(slot) == Some(slot) {
            mask |= turned(mask);
        }
        let mut suits = |canvas: &mut Canvas<'_>, role: Set| {
            let shapes = self.shapes(canvas, planting.network, slot, role);
            let is_open_water = !canvas.wave.sets.and(role, planting.unlined).is_empty();
            shapes.has(mask) || (is_open_water && shapes.may_grow_to(mask))
        };
        let is_free = trees.masks[slot] == 0 && trees.roles[slot] == planting.lines;
        match goal {
            Goal::Tree if trees.highest[slot] != APART => {
                let is_below = trees.highest[slot] <= node.mark + Network::MAX_RISE;
                let needs_own_mouth =
                    planting.mouths.iter().any(|it| canvas.wave.tally(it.tag) < it.min);
                (is_below && !needs_own_mouth && suits(canvas, trees.roles[slot]))
                    .then_some(trees.roles[slot])
            }
            Goal::Tree => {
                let drains = planting.drains.filter(|_| {
                    is_free
                        || canvas
                            .wave
                            .sets
                            .within(trees.roles[slot], planting.drains.unwrap_or(Set::NONE))
                })?;
                let full = planting
                    .mouths
                    .iter()
                    .filter(|it| is_free && canvas.wave.tally(it.tag) >= it.max);
                let full: Vec<Set> = full.map(|it| it.pieces).collect();
                let drains = full
                    .into_iter()
                    .fold(drains, |left, full| canvas.wave.sets.without(left, full));
                suits(canvas, drains).then_some(drains)
            }
            Goal::Site => {
                let kinds = planting.kinds.iter().filter(|_| is_free && node.steps >= LEAST_RUN);
                kinds.into_iter().map(|kind| (kind.pieces, kind.tag, kind.max)).find_map(
                    |(pieces, tag, max)| {
                        let has_room = canvas.wave.tally(tag) < max && suits(canvas, pieces);
                        let is_admitted =
                            || canvas.rules().all(|rule| rule.admits(canvas, slot, pieces, &[]));
                        (has_room && is_admitted()).then_some(pieces)
                    },
                )
            }
        }
    }

    /// The way that ends at a node, unless it meets itself or its own twin.
    fn way(
        &self,
        canvas: &mut Canvas<'_>,
        trees: &Trees<'_>,
        from: Slot,
        end: u32,
        role: Set,
    ) -> Option<Vec<Stretch>> {
        let (mut way, mut onward) = (Vec::new(), 0);
        for at in std::iter::successors(Some(end), |&at| self.nodes[at as usize].before) {
            let Node { slot, enters, .. } = self.nodes[at as usize];
            let role = if at == end { role } else { trees.roles[slot as Slot] };
            way.push(Stretch { slot: slot as Slot, sides: onward | 1 << enters, role });
            onward = turned(1 << enters);
        }
        way.push(Stretch { slot: from, sides: onward, role: trees.roles[from] });
        way.reverse();
        canvas.slot_marks.restart(canvas.lattice.slot_count());
        let first = |slot: Slot| canvas.wave.twin(slot).map_or(slot, |twin| twin.min(slot));
        way.iter().all(|at| canvas.slot_marks.visit(first(at.slot), 0)).then_some(way)
    }
}

/// How far a line between two sides turns: 0 for straight on, 1 for gently and 2 for sharply.
fn turn(a: usize, b: usize) -> usize {
    a.abs_diff(b).abs_diff(3)
}

/// What it costs to be in a cell: lines keep off each other, and out of biomes that have little of
/// them.
fn toll(canvas: &Canvas<'_>, trees: &Trees<'_>, slot: Slot) -> u32 {
    let (lattice, network) = (canvas.lattice, trees.planting.network);
    let crowd = (0..6).filter(|&side| trees.masks[lattice.beside(slot, side)] != 0).count() as u32;
    CROSSING * crowd.saturating_sub(1).min(1) + 6 * canvas.scarcity(network, slot).min(6)
}
