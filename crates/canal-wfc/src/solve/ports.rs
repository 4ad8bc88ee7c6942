//! Choosing places for the ports.

use std::ops::RangeInclusive;

use hexgeo::Hex;

use super::canvas::Canvas;
use super::wave::Wave;
use crate::lattice::{Gate, Lattice, Slot, opposite};

/// An edge of the outer rim that could be a port.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Site {
    pub(crate) gate: Gate,
    pub(crate) cell: Hex,
}

impl Site {
    pub(crate) fn new(lattice: &Lattice, gate: Gate) -> Self {
        Self { gate, cell: lattice.hex(gate.slot) }
    }
}

/// Where the ports that are not given may be.
#[derive(Clone, Debug)]
pub(crate) struct Sites {
    /// In slot order.
    pub(crate) all: Vec<Site>,
    /// Cells that can hold a tile only as ports, such as sharp corners in a set with no dry tile.
    pub(crate) bound: Vec<Slot>,
    /// How many cells apart the ports may be.
    pub(crate) apart: RangeInclusive<u32>,
}

/// Keeps the sites that pass `test`, unless none does.
fn prefer(sites: &mut Vec<Site>, test: impl Fn(&Site) -> bool) {
    if sites.iter().any(&test) {
        sites.retain(test);
    }
}

/// Twice the distance from the left, in cell widths.
pub(super) fn across(cell: Hex) -> i32 {
    2 * cell.q + cell.r
}

impl Sites {
    pub(crate) fn new(canvas: &Canvas<'_>) -> Self {
        let (lattice, itinerary) = (canvas.lattice, canvas.job.itinerary);
        let chooses = itinerary.needs_path && itinerary.ports.contains(&None);
        let rim = if chooses { lattice.outer_rim() } else { Vec::new() };
        let all = rim.into_iter().map(|gate| Site::new(lattice, gate)).collect();
        Self {
            all,
            bound: Vec::new(),
            apart: itinerary.far..=itinerary.most_length.map_or(u32::MAX, |most| most as u32 - 1),
        }
    }

    pub(crate) fn contains(&self, gate: Gate) -> bool {
        let first = self.all.partition_point(|site| site.gate.slot < gate.slot);
        self.all[first..].iter().take(6).any(|site| site.gate == gate)
    }

    /// An entry and an exit, each with whether it had to be that cell. With `at_ends`, the route
    /// between them crosses the whole grid.
    pub(crate) fn choose(
        &self,
        canvas: &mut Canvas<'_>,
        at_ends: bool,
    ) -> Option<[(Gate, bool); 2]> {
        let (lattice, given) = (canvas.lattice, canvas.job.itinerary.ports);
        let mut fixed = given.map(|gate| gate.map(|gate| Site::new(lattice, gate)));
        for (port, &slot) in fixed.iter_mut().filter(|port| port.is_none()).zip(&self.bound) {
            let here: Vec<&Site> = self.all.iter().filter(|site| site.gate.slot == slot).collect();
            *port = canvas.rng.choose(&here).map(|&&site| site);
        }
        let twin = |Site { gate, .. }: Site, wave: &Wave<'_>| {
            Some(Gate { slot: wave.twin(gate.slot)?, side: opposite(gate.side) })
        };
        // A route of a given length may run between any two sides.
        let most = canvas.job.itinerary.most_length.map(|most| most as u32);
        let at_ends = at_ends && most.is_none();
        let runs_down = runs_down(canvas);
        let turned = canvas.wave.twin(0);
        let mut pick = |other: Option<Site>| {
            let distance = |site: &Site| other.map(|other| lattice.distance(site.cell, other.cell));
            let is_apart = |site: &&Site| distance(site).is_none_or(|by| self.apart.contains(&by));
            let mut options: Vec<Site> = self.all.iter().filter(is_apart).copied().collect();
            let span = |site: &Site| {
                twin(*site, &canvas.wave)
                    .map(|at| lattice.distance(site.cell, lattice.hex(at.slot)))
                    .or(distance(site))
            };
            if most.is_some() || canvas.wave.twins.is_some() {
                prefer(&mut options, |site| span(site).is_none_or(|by| self.apart.contains(&by)));
                prefer(&mut options, |site| {
                    span(site).zip(most).is_none_or(|(by, most)| by <= most - most.div_ceil(4))
                });
                prefer(&mut options, |site| lattice.boundary(site.gate.slot).count_ones() <= 3);
            }
            if at_ends {
                let farthest = options.iter().filter_map(distance).max().unwrap_or(0);
                prefer(&mut options, |site| distance(site) >= Some(farthest - farthest / 4));
                self.prefer_ends(lattice, &mut options, runs_down);
            }
            canvas.rng.choose(&options).copied()
        };
        let entry = fixed[0].or_else(|| pick(fixed[1]))?;
        let turned = turned
            .map(|sum: Slot| Gate { slot: sum - entry.gate.slot, side: opposite(entry.gate.side) });
        let exit = turned
            .map(|gate| Site::new(lattice, gate))
            .or(fixed[1])
            .or_else(|| pick(Some(entry)))?;
        Some([(entry.gate, fixed[0].is_some()), (exit.gate, fixed[1].is_some())])
    }

    /// Prefers sites at an end of the grid, and those that face squarely out: not into a hole, and
    /// not out of a corner.
    fn prefer_ends(&self, lattice: &Lattice, options: &mut Vec<Site>, runs_down: bool) {
        let measure = |site: &Site| if runs_down { site.cell.r } else { across(site.cell) };
        let places = self.all.iter().map(measure);
        let (low, high) = (places.clone().min().unwrap_or(0), places.max().unwrap_or(0));
        prefer(options, |site| (measure(site) - low).min(high - measure(site)) <= (high - low) / 8);
        prefer(options, |site| (site.gate.side % 3 != 0) == runs_down);
        prefer(options, |Site { gate, .. }| !lattice.is_hole(lattice.beside(gate.slot, gate.side)));
        prefer(options, |Site { gate, .. }| lattice.boundary(gate.slot).count_ones() <= 3);
    }
}

/// Whether the route runs from top to bottom. It runs either way where both are far enough.
fn runs_down(canvas: &mut Canvas<'_>) -> bool {
    let rows = canvas.lattice.rows();
    let (width, height) = (rows.iter().map(|row| row.len).max().unwrap_or(0), rows.len());
    let is_tall_enough = height > canvas.job.itinerary.far as usize;
    canvas.lattice.is_wrapped()
        || height > width + width / 4
        || (is_tall_enough && canvas.rng.chance(1, 2))
}
