//! A group of cells that is solved again.

use crate::lattice::{Slot, opposite, sides};
use crate::solve::canvas::Canvas;
use crate::solve::sets::Set;

/// Cells are named by their place in it.
pub(crate) struct Patch {
    /// The core first, then each ring around it.
    pub(crate) cells: Vec<Slot>,
    /// What each must become.
    pub(crate) demands: Vec<Set>,
    /// The number of cells in the core.
    pub(crate) core: usize,
    /// For each cell, the places of those beside it.
    beside: Vec<[Option<u32>; 6]>,
}

impl Patch {
    /// The cells of `core`, each with what it must become, and all within `radius` steps of them.
    pub(crate) fn cut(
        canvas: &mut Canvas<'_>,
        core: impl IntoIterator<Item = (Slot, Set)>,
        radius: usize,
    ) -> Self {
        let mut core: Vec<(Slot, Set)> = core.into_iter().collect();
        for nth in 0..core.len() {
            let Some(twin) = canvas.wave.twin(core[nth].0) else { break };
            core.push((twin, canvas.wave.turned(core[nth].1)));
        }
        let (lattice, places, sets) =
            (canvas.lattice, &mut canvas.slot_marks, &mut canvas.wave.sets);
        places.restart(lattice.slot_count());
        let (mut cells, mut demands) = (Vec::with_capacity(24), Vec::with_capacity(24));
        for (slot, pieces) in core {
            if let Some(place) = places.get(slot) {
                demands[place] = sets.and(demands[place], pieces);
            } else {
                places.visit(slot, cells.len());
                cells.push(slot);
                demands.push(pieces);
            }
        }
        let (core, mut ring) = (cells.len(), 0..cells.len());
        for _ in 0..radius {
            for place in ring.clone() {
                for side in sides(lattice.inward(cells[place])) {
                    let next = lattice.beside(cells[place], side);
                    if places.visit(next, cells.len()) {
                        cells.push(next);
                    }
                }
            }
            ring = ring.end..cells.len();
        }
        demands.resize(cells.len(), sets.all());
        let place = |slot: Slot, side| places.get(lattice.beside(slot, side)).map(|at| at as u32);
        let beside = cells.iter().map(|&slot| std::array::from_fn(|s| place(slot, s))).collect();
        Self { cells, demands, core, beside }
    }

    /// All within `radius` steps of some cells, with no demands.
    pub(crate) fn around(
        canvas: &mut Canvas<'_>,
        core: impl IntoIterator<Item = Slot>,
        radius: usize,
    ) -> Self {
        let all = canvas.wave.sets.all();
        Self::cut(canvas, core.into_iter().map(|slot| (slot, all)), radius)
    }

    /// Demands of the cells around the core that every network runs through them as it does now.
    pub(crate) fn keep_shapes(mut self, canvas: &Canvas<'_>) -> Self {
        for place in self.core..self.len() {
            self.demands[place] = canvas.model.alike[canvas.wave.piece(self.cells[place])];
        }
        self
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// The place of a cell. It holds until the canvas's scratch is next used, by a cut or a search
    /// for a gap.
    #[inline]
    pub(crate) fn place(&self, canvas: &Canvas<'_>, slot: Slot) -> Option<usize> {
        canvas.slot_marks.get(slot)
    }

    #[inline]
    pub(crate) fn beside(&self, place: usize, side: usize) -> Option<usize> {
        self.beside[place][side].map(|place| place as usize)
    }

    /// A number below six times the cells for the edge on a side of one.
    #[inline]
    pub(crate) fn edge(&self, place: usize, side: usize) -> usize {
        match self.beside(place, side) {
            Some(next) if side >= 3 => 6 * next + side - 3,
            _ => 6 * place + side,
        }
    }

    /// Lets each cell be anything that its demand, `permitted` and its surroundings allow. False if
    /// that leaves nothing somewhere. The caller undoes it.
    pub(crate) fn reopen(
        &self,
        canvas: &mut Canvas<'_>,
        permitted: impl Fn(&mut Canvas<'_>, usize) -> Set,
    ) -> bool {
        for (place, &slot) in self.cells.iter().enumerate().rev() {
            let (permitted, wave) = (permitted(canvas, place), &mut canvas.wave);
            let mut domain = wave.sets.and(permitted, self.demands[place]);
            for side in
                sides(canvas.lattice.inward(slot)).filter(|&s| self.beside(place, s).is_none())
            {
                let next = wave.domain(canvas.lattice.beside(slot, side));
                if !next.is_empty() {
                    let support = wave.sets.supports(next)[opposite(side)];
                    domain = wave.sets.and(domain, support);
                }
            }
            if domain.is_empty() {
                wave.culprit = slot;
                return false;
            }
            wave.set(slot, domain);
        }
        canvas.propagate()
    }
}
