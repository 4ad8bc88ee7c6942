//! The cells from which a network could be joined up.

use super::Planting;
use crate::Network;
use crate::fields::FULL;
use crate::lattice::{Slot, sides};
use crate::solve::canvas::Canvas;

const UNREACHED: u32 = u32::MAX;

pub(super) struct Land {
    /// In the order in which they were reached.
    cells: Vec<u32>,
    /// For each slot, its place among them.
    places: Vec<u32>,
}

impl Land {
    /// The cells that have a way down to a drain. For a network that is one whole, the stretch of
    /// land that a pin or the symmetry decides on, or else the largest.
    pub(super) fn survey(canvas: &mut Canvas<'_>, planting: &Planting) -> Self {
        let lattice = canvas.lattice;
        let mut land = Self { cells: Vec::new(), places: vec![UNREACHED; lattice.slot_count()] };
        canvas.meter.spend(lattice.cell_count() / 8);
        if let Some(drains) = planting.drains {
            let mouths = lattice.cells().filter(|&slot| {
                let domain = canvas.wave.domain(slot);
                !canvas.wave.sets.and(domain, drains).is_empty()
            });
            let mouths: Vec<Slot> = mouths.collect();
            land.flood(canvas, planting, mouths);
            return land;
        }
        let pinned = planting.pinned(canvas).first().map(|site| site.0);
        if let Some(start) = canvas.wave.middle().map(|middle| middle.0).or(pinned) {
            land.flood(canvas, planting, [start]);
            return land;
        }
        let mut largest = 0..0;
        for slot in lattice.cells() {
            let (first, domain) = (land.cells.len(), canvas.wave.domain(slot));
            if !land.has(slot) && canvas.wave.sets.presence(domain, planting.network).possible != 0
            {
                land.flood(canvas, planting, [slot]);
                largest = if land.cells.len() - first > largest.len() {
                    first..land.cells.len()
                } else {
                    largest
                };
            }
        }
        land.cells.truncate(largest.end);
        land.cells.drain(..largest.start);
        land
    }

    /// Spreads uphill from some cells, by any edge that could carry the network. Each cell is
    /// reached by the way whose highest value is least.
    fn flood(
        &mut self,
        canvas: &mut Canvas<'_>,
        planting: &Planting,
        from: impl IntoIterator<Item = Slot>,
    ) {
        let (lattice, fields) = (canvas.lattice, canvas.job.fields);
        let value = |slot: Slot| planting.downhill.map_or(0, |field| fields.at(field, slot));
        let mut waiting =
            vec![Vec::new(); if planting.downhill.is_some() { FULL.into() } else { 0 } + 1];
        for slot in from {
            self.places[slot] = 0;
            waiting[usize::from(value(slot))].push(slot);
        }
        for highest in 0..waiting.len() {
            let mut done = 0;
            while let Some(&slot) = waiting[highest].get(done) {
                (self.places[slot], done) = (self.cells.len() as u32, done + 1);
                self.cells.push(slot as u32);
                let domain = canvas.wave.domain(slot);
                let open = canvas.wave.sets.presence(domain, planting.network).possible;
                for next in
                    sides(open & lattice.inward(slot)).map(|side| lattice.beside(slot, side))
                {
                    if !self.has(next) && highest <= usize::from(value(next) + Network::MAX_RISE) {
                        self.places[next] = 0;
                        waiting[highest.max(value(next).into())].push(next);
                    }
                }
            }
        }
    }

    pub(super) fn cells(&self) -> &[u32] {
        &self.cells
    }

    pub(super) fn has(&self, slot: Slot) -> bool {
        self.places[slot] != UNREACHED
    }

    /// A number that grows with the steps from where the survey began.
    pub(super) fn steps(&self, slot: Slot) -> u32 {
        self.places[slot]
    }
}
