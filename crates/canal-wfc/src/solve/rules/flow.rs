//! The shape of one network: that it drains, downhill if need be, and that it has no loop.
//!
//! Where it can, it has the network [planted](Planting) whole, which keeps all three. Otherwise the
//! lines are drawn as usual, and it judges the result.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Constraint;
use crate::config::{Flow as Asked, Request};
use crate::disjoint::DisjointSets;
use crate::lattice::{Gate, Slot, opposite, sides};
use crate::solve::canvas::Canvas;
use crate::solve::model::{Model, ROUTE};
use crate::solve::paint::Stop;
use crate::solve::repair::{Change, Cost, Patch, rework};
use crate::solve::route::Route;
use crate::solve::sets::Set;
use crate::solve::trees::Planting;
use crate::solve::{Cause, Rule};

/// How far around a cell that has to change an old network may be redrawn.
const LEEWAY: u32 = 5;
/// The steps of work that a failed planting counts as.
const FAILURE: usize = 125_000;

#[derive(Debug)]
pub(super) struct Flow {
    network: usize,
    /// Its place among the config's networks.
    index: usize,
    planting: Option<Planting>,
    loops: bool,
    /// Whether the route follows it too.
    is_routed: bool,
}

impl Flow {
    /// One for each network that is more than one whole. Those that drain have less choice of way,
    /// so they come first.
    pub(super) fn all(model: &mut Model, request: &Request) -> Vec<Self> {
        let flow = |(index, asked): (usize, &Asked)| {
            let network = ROUTE + 1 + index;
            let planting = Planting::new(model, request, network, asked);
            let strands =
                model.networks[ROUTE].strands.iter().zip(&model.networks[network].strands);
            let is_routed = strands.into_iter().any(|(route, own)| route.sides & own.sides != 0);
            let loops = asked.loops;
            (planting.is_some() || !loops).then_some(Self {
                network,
                index,
                planting,
                loops,
                is_routed,
            })
        };
        let mut all: Vec<Self> =
            request.steering.flows.iter().enumerate().filter_map(flow).collect();
        all.sort_by_key(|flow| flow.drains().is_none());
        all
    }

    fn drains(&self) -> Option<Set> {
        self.planting.as_ref()?.drains
    }

    /// One side of each strand.
    fn strands(&self, canvas: &Canvas<'_>) -> Vec<Gate> {
        let of_cell = |slot: Slot| {
            let strands = canvas.strands(self.network, slot).iter();
            strands.map(move |strand| Gate { slot, side: strand.trailing_zeros() as usize })
        };
        canvas.lattice.cells().flat_map(of_cell).collect()
    }

    /// The edges that close a loop. Those for which `is_firm` holds are taken in first.
    fn loops(&self, canvas: &Canvas<'_>, is_firm: impl Fn(Gate) -> bool) -> Vec<Gate> {
        let (network, mut edges) = (self.network, Vec::new());
        for slot in canvas.lattice.cells() {
            let own =
                sides(canvas.strands(network, slot).sides & 0b111).map(|side| Gate { slot, side });
            edges.extend(own.filter_map(|at| Some((at, canvas.facing(network, at)?))));
        }
        edges.sort_by_cached_key(|&(at, _)| !is_firm(at));
        let number = |at: Gate| canvas.strand_number(network, at);
        let most = edges.iter().map(|&(a, b)| number(a).max(number(b))).max().unwrap_or(0);
        let mut joined = DisjointSets::new(most + 1);
        edges.retain(|&(a, b)| {
            let is_loop = joined.same(number(a), number(b));
            joined.join(number(a), number(b));
            is_loop
        });
        edges.into_iter().map(|edge| edge.0).collect()
    }

    /// How many strands have no way to a drain.
    fn undrained(&self, canvas: &mut Canvas<'_>) -> usize {
        let Some(Planting { drains: Some(drains), downhill, .. }) = self.planting else { return 0 };
        let (fields, strands) = (canvas.job.fields, self.strands(canvas));
        let value = |slot: Slot| downhill.map_or(0, |field| fields.at(field, slot));
        let mouths = strands.iter().filter(|at| canvas.wave.may_be(at.slot, drains));
        let mut waiting: BinaryHeap<_> =
            mouths.map(|at| Reverse((value(at.slot), at.slot, at.side))).collect();
        let mut left = strands.len();
        canvas.restart_flood(self.network);
        while let Some(Reverse((highest, slot, side))) = waiting.pop() {
            let number = canvas.strand_number(self.network, Gate { slot, side });
            if canvas.strand_marks.visit(number, 0) {
                left -= 1;
                let above = canvas.links(self.network, Gate { slot, side });
                let above = above.filter(|at| highest <= value(at.slot) + crate::Network::MAX_RISE);
                waiting.extend(
                    above.map(|at| Reverse((highest.max(value(at.slot)), at.slot, at.side))),
                );
            }
        }
        left
    }

    /// The two cells of an edge, each with the pieces that lack that edge and no other.
    fn without_edge(&self, canvas: &Canvas<'_>, Gate { slot, side }: Gate) -> [(Slot, Set); 2] {
        [(slot, side), (canvas.lattice.beside(slot, side), opposite(side))].map(|(slot, side)| {
            let mut strands = canvas.strands(self.network, slot).without(1 << side);
            strands.of.iter_mut().for_each(|strand| *strand &= !(1 << side));
            (slot, canvas.model.networks[self.network].shape(strands))
        })
    }
}

impl Constraint for Flow {
    fn rule(&self) -> Rule {
        match &self.planting {
            Some(Planting { downhill: Some(_), .. }) => Rule::Downhill,
            Some(Planting { drains: Some(_), .. }) => Rule::DrainsTo,
            Some(_) if self.loops => Rule::Networks,
            _ => Rule::Loops,
        }
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        for network in [self.network].into_iter().chain(self.is_routed.then_some(ROUTE)) {
            canvas.ties[network].has_loops &= self.loops && self.planting.is_none();
            canvas.ties[network].grows &= self.planting.is_none();
        }
    }

    fn lay(&self, canvas: &mut Canvas<'_>, _: &Route) -> Result<(), Stop> {
        let Some(planting) = &self.planting else { return Ok(()) };
        if let Some(old) = canvas.job.old {
            let misfits = misfits(canvas, self.network, old);
            if misfits.is_empty() || !canvas.may_replant {
                keep(canvas, self.network, old, &misfits);
                return Ok(());
            }
        }
        if !canvas.kept.is_empty() || (self.is_routed && !canvas.stops().is_empty()) {
            return Ok(());
        }
        // It tries every site that could serve, so a fresh start seldom does better.
        planting.plant(canvas, self.rule()).inspect_err(|_| canvas.meter.spend(FAILURE))
    }

    fn strain(&self, canvas: &mut Canvas<'_>, open: &[Slot]) -> usize {
        if canvas.ties[self.network].is_settled || !canvas.is_due(self.network, open) {
            return 0;
        }
        let loops = if self.loops { 0 } else { self.loops(canvas, |_| true).len() };
        loops + self.undrained(canvas)
    }

    fn can_strain(&self) -> bool {
        true
    }

    /// Opens each loop at an edge that its two cells can do without.
    fn finish(&self, canvas: &mut Canvas<'_>) {
        let (mut is_cutting, mut firm) =
            (!self.loops && !canvas.ties[self.network].is_settled, Vec::new());
        while std::mem::take(&mut is_cutting) && !canvas.meter.is_out() {
            firm.sort_unstable();
            let is_firm = |at: Gate| {
                let fits = |(slot, pieces): (Slot, Set)| {
                    canvas.wave.sets.meets(canvas.limits[slot], pieces)
                };
                firm.binary_search(&(at.slot, at.side)).is_ok()
                    || !self.without_edge(canvas, at).into_iter().all(fits)
            };
            for edge in self.loops(canvas, is_firm) {
                let ends = self.without_edge(canvas, edge);
                let is_cut = (0..2).any(|radius| {
                    let patch = Patch::cut(canvas, ends, radius).keep_shapes(canvas);
                    rework(canvas, &patch, Change::gentle(Cost::Anything, 20))
                });
                let is_new = !is_cut && !firm.contains(&(edge.slot, edge.side));
                firm.extend(is_new.then_some((edge.slot, edge.side)));
                is_cutting |= is_cut || is_new;
            }
        }
    }

    fn refute(&self, canvas: &mut Canvas<'_>) -> Option<Cause> {
        let planting = self.planting.as_ref()?;
        let by_rule = [(Rule::DrainsTo, None), (Rule::Downhill, planting.downhill)];
        let (rule, slot) = by_rule
            .into_iter()
            .find_map(|(rule, field)| Some((rule, planting.stranded(canvas, field)?)))?;
        Some(Cause::NoDrain { network: self.index, cell: canvas.lattice.hex(slot), rule })
    }

    fn is_demanding(&self) -> bool {
        false
    }
}

/// The pieces through which a network runs as it does through `piece`.
fn shape_like(canvas: &Canvas<'_>, index: usize, piece: Set) -> Set {
    let network = &canvas.model.networks[index];
    network.shape(network.strands[canvas.wave.sets.first(piece)])
}

/// The cells where a network can no longer run as it does in an old map.
fn misfits(canvas: &Canvas<'_>, index: usize, old: &[Set]) -> Vec<Slot> {
    let fits = |slot: Slot| {
        canvas.wave.sets.meets(canvas.limits[slot], shape_like(canvas, index, old[slot]))
    };
    canvas.lattice.cells().filter(|&slot| !fits(slot)).collect()
}

/// Has a network run as it does in an old map, except near its `misfits`.
fn keep(canvas: &mut Canvas<'_>, index: usize, old: &[Set], misfits: &[Slot]) {
    let (lattice, network) = (canvas.lattice, &canvas.model.networks[index]);
    let mut is_free = vec![false; lattice.slot_count()];
    for &slot in misfits {
        lattice.spans_around(slot, LEEWAY).into_iter().for_each(|span| is_free[span].fill(true));
    }
    for slot in lattice.cells().filter(|&slot| !is_free[slot]) {
        // A spring stays a spring, and a town a town.
        let is_site = canvas.wave.sets.is_tagged(old[slot])
            || canvas.wave.sets.meets(old[slot], network.ends);
        let is_site = is_site && !canvas.wave.sets.meets(old[slot], network.bare);
        canvas.wave.commit();
        let _ = (is_site && canvas.try_narrow(slot, old[slot]))
            || canvas.try_narrow(slot, shape_like(canvas, index, old[slot]));
    }
}
