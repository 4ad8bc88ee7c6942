//! Choosing the ports, and starting an attempt with a route between them.

use std::ops::RangeInclusive;

use hexgeo::{Hex, OddR};

use super::attempt::{Attempt, Fill, Stop};
use super::route::Guide;
use crate::lattice::{Gate, Slot, opposite};
use crate::solve::board::Board;
use crate::solve::{Rule, Stage};

/// An edge of the outer rim that could be a port.
#[derive(Clone, Copy, Debug)]
pub(super) struct Berth {
    pub(super) gate: Gate,
    pub(super) cell: Hex,
}

/// Keeps the berths that pass `test`, unless none does.
fn prefer(berths: &mut Vec<Berth>, test: impl Fn(&Berth) -> bool) {
    if berths.iter().any(&test) {
        berths.retain(test);
    }
}

/// Twice the distance from the left, in cell widths.
fn across(cell: Hex) -> i32 {
    2 * cell.q + cell.r
}

impl<const W: usize> Board<'_, W> {
    pub(super) fn berth(&self, gate: Gate) -> Berth {
        Berth { gate, cell: self.lattice.hex(gate.slot) }
    }

    /// How far apart the ports should be: half the grid's width.
    pub(super) fn far(&self) -> u32 {
        self.plan.config.shape().width().div_ceil(2)
    }

    /// The cells from a port straight across to the boundary.
    fn straight_from(&self, gate: Gate) -> Vec<Slot> {
        let next = |&slot: &Slot| {
            Some(self.lattice.step(slot, opposite(gate.side)))
                .filter(|&next| self.lattice.is_cell(next))
        };
        std::iter::successors(Some(gate.slot), next).collect()
    }

    /// A first port, which may be anywhere unless it is to be handsome.
    fn first_berth(&mut self, rim: &[Berth], handsome: bool) -> Option<Berth> {
        let mut options = rim.to_vec();
        if handsome {
            self.prefer_handsome(&mut options, rim);
        }
        self.rng.choose(&options).copied()
    }

    /// A port whose distance from the first is in `apart`.
    fn second_berth(
        &mut self,
        rim: &[Berth],
        first: Berth,
        apart: &RangeInclusive<u32>,
        handsome: bool,
    ) -> Option<Berth> {
        let distance = |berth: &Berth| berth.cell.distance(first.cell);
        let mut options: Vec<Berth> =
            rim.iter().copied().filter(|b| apart.contains(&distance(b))).collect();
        if handsome {
            let column = |cell: Hex| OddR::from(cell).col;
            prefer(&mut options, |berth| {
                column(berth.cell).abs_diff(column(first.cell)) >= *apart.start()
            });
            let farthest = options.iter().map(distance).max()?;
            prefer(&mut options, |berth| distance(berth) >= farthest - farthest / 4);
            self.prefer_handsome(&mut options, rim);
        }
        self.rng.choose(&options).copied()
    }

    /// Prefers berths at an end of the grid, so that the route crosses all of it, and those that
    /// face squarely out: not into a hole, and not out of a corner.
    fn prefer_handsome(&self, options: &mut Vec<Berth>, rim: &[Berth]) {
        let (lattice, shape) = (self.lattice, self.plan.config.shape());
        let mut prefer_ends = |measure: fn(Hex) -> i32| {
            let places = rim.iter().map(|berth| measure(berth.cell));
            let (low, high) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
            let off_end = |cell| (measure(cell) - low).min(high - measure(cell));
            prefer(options, |berth| off_end(berth.cell) <= (high - low) / 8);
        };
        if shape.height() > shape.width() + shape.width() / 4 {
            prefer_ends(|cell| cell.r);
        } else {
            prefer_ends(across);
            prefer(options, |berth| berth.gate.side % 3 == 0);
        }
        prefer(options, |Berth { gate, .. }| !lattice.is_hole(lattice.step(gate.slot, gate.side)));
        prefer(options, |Berth { gate, .. }| lattice.boundary(gate.slot).count_ones() <= 3);
    }
}

impl<const W: usize> Attempt<'_, '_, W> {
    /// Applies the rules to a fresh wave, settles the ports and lays the route.
    pub(super) fn open(&mut self, rim: &[Berth]) -> Result<(), Stop> {
        self.board.meter.enter(Stage::Routing)?;
        let given = self.board.plan.gates;
        (self.board.gates, self.board.gate_pending) = (given, false);
        if !self.board.rules.path {
            return if self.board.reset() { Ok(()) } else { Err(Stop::Stuck(Rule::Sockets)) };
        }
        let both_given = given.iter().all(Option::is_some);
        let tries = if both_given { self.style.port_tries.min(4) } else { self.style.port_tries };
        for nth in 0..tries {
            self.board.meter.spend(self.board.lattice.cell_count() / 8)?;
            if self.try_ports(rim, nth) {
                self.board.wave.commit();
                return Ok(());
            }
        }
        Err(Stop::Stuck(Rule::EntryExitPath))
    }

    /// Cheap ways of finding a route come first, then those that suit stiffer tiles.
    fn try_ports(&mut self, rim: &[Berth], nth: usize) -> bool {
        let board = &mut *self.board;
        let given = board.plan.gates;
        let handsome = nth < 3 && self.style.handsome;
        // The route is walked from a given port, if there is one.
        let (from, to) = if given[0].is_none() && given[1].is_some() { (1, 0) } else { (0, 1) };
        let apart = self.style.ports_within.map_or(board.far()..=u32::MAX, |most| 1..=most);
        let mut fixed = [from, to].map(|port| given[port].map(|gate| board.berth(gate)));
        for (port, &slot) in fixed.iter_mut().filter(|port| port.is_none()).zip(&board.bound_ports)
        {
            let here: Vec<Berth> =
                rim.iter().copied().filter(|berth| berth.gate.slot == slot).collect();
            *port = board.rng.choose(&here).copied();
        }
        let Some(start) = fixed[0].or_else(|| board.first_berth(rim, handsome)) else {
            return false;
        };
        if self.style.fill == Fill::Regular && nth.is_multiple_of(2) {
            let line = board.straight_from(start.gate);
            let end =
                board.berth(Gate { slot: line[line.len() - 1], side: opposite(start.gate.side) });
            let is_free = || {
                apart.contains(&end.cell.distance(start.cell))
                    && rim.iter().any(|b| b.gate == end.gate)
            };
            if fixed[1].map_or_else(is_free, |fixed| fixed.gate == end.gate) {
                (board.gates[from], board.gates[to], board.gate_pending) =
                    (Some(start.gate), Some(end.gate), false);
                let wet = board.kinds.wet[start.gate.side] & board.kinds.wet[end.gate.side];
                return board.reset() && line.into_iter().all(|slot| board.wave.narrow(slot, wet));
            }
        }
        let Some(end) = fixed[1].or_else(|| board.second_berth(rim, start, &apart, handsome))
        else {
            return false;
        };
        let roams = fixed[1].is_none() && self.style.routed && nth > 2 && nth % 2 == 1;
        board.gates[from] = Some(start.gate);
        board.gates[to] = (!roams).then_some(end.gate);
        board.gate_pending = roams;
        if !board.reset() {
            return false;
        }
        if !self.style.routed {
            return true;
        }
        let guide = if roams {
            let exits = rim
                .iter()
                .copied()
                .filter(|berth| berth.cell.distance(start.cell) >= *apart.start());
            Guide::Roam { exits: exits.collect(), port: to }
        } else if nth < 2 {
            Guide::Wander(board.waypoints(start, end))
        } else {
            Guide::Chart(board.chart(end.gate))
        };
        board.walk(start, end, &guide).map(|route| self.route = route).is_some()
    }
}
