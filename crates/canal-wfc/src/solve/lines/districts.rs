//! Finding the nearest part of a network.

use hexgeo::{Hex, OddR};

use crate::lattice::{Gate, Lattice};

/// The side of a district, in cells.
const SIDE: i32 = 8;

/// One side of one cell, in eight bytes.
#[derive(Clone, Copy)]
struct Entry {
    /// From the grid's corner.
    cell: [i16; 2],
    gate: u32,
}

impl Entry {
    #[inline]
    fn steps_from(self, from: [i16; 2]) -> u32 {
        let [q, r] = [0, 1].map(|axis| i32::from(self.cell[axis]) - i32::from(from[axis]));
        Hex::new(q, r).length()
    }

    fn gate(self) -> Gate {
        Gate { slot: (self.gate >> 3) as usize, side: (self.gate & 7) as usize }
    }
}

/// The sides that a network lies on, sorted into squares of the grid. It knows nothing of joined
/// edges.
pub(super) struct Districts {
    all: Vec<Vec<Entry>>,
    columns: i32,
    rows: i32,
    corner: OddR,
    is_empty: bool,
}

impl Districts {
    pub(super) fn new(lattice: &Lattice) -> Self {
        let spans = lattice.rows().iter().map(|row| (OddR::from(row.first).col, row.len as i32));
        let left = spans.clone().map(|span| span.0).min().unwrap_or(0);
        let right = spans.map(|(first, len)| first + len).max().unwrap_or(0);
        let (columns, rows) = ((right - left) / SIDE + 1, lattice.rows().len() as i32 / SIDE + 1);
        let corner = OddR::new(left, lattice.rows()[0].first.r);
        Self {
            all: vec![Vec::new(); (columns * rows) as usize],
            columns,
            rows,
            corner,
            is_empty: true,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.is_empty
    }

    fn place(&self, cell: Hex) -> (i32, i32) {
        let OddR { col, row } = cell.into();
        (col - self.corner.col, row - self.corner.row)
    }

    fn local(&self, cell: Hex) -> [i16; 2] {
        let Hex { q, r } = cell - Hex::from(self.corner);
        [q as i16, r as i16]
    }

    pub(super) fn add(&mut self, cell: Hex, Gate { slot, side }: Gate) {
        let (x, y) = self.place(cell);
        let entry = Entry { cell: self.local(cell), gate: (slot << 3 | side) as u32 };
        let district = &mut self.all[(y / SIDE * self.columns + x / SIDE) as usize];
        district.reserve(if district.is_empty() { 16 } else { 0 });
        district.push(entry);
        self.is_empty = false;
    }

    /// Whether anything is fewer than `steps` from a cell.
    pub(super) fn is_within(&self, cell: Hex, steps: u32) -> bool {
        let (x, y) = self.place(cell);
        let span = |at: i32, len: i32| {
            (at - steps as i32).max(0) / SIDE..=((at + steps as i32) / SIDE).min(len - 1)
        };
        let from = self.local(cell);
        let has_any = |across: i32, down: i32| {
            let district = &self.all[(down * self.columns + across) as usize];
            district.iter().any(|entry| entry.steps_from(from) < steps)
        };
        // Its own district most often settles it.
        has_any(x / SIDE, y / SIDE)
            || span(y, self.rows)
                .any(|down| span(x, self.columns).any(|across| has_any(across, down)))
    }

    /// About the nearest side to a cell, once `detour` has added its steps to each. That is told the
    /// fewest that would be too many.
    pub(super) fn nearest(
        &self,
        cell: Hex,
        mut detour: impl FnMut(Gate, u32) -> Option<u32>,
    ) -> Option<Gate> {
        let ((column, line), from) = (self.place(cell), self.local(cell));
        let (x, y, mut best) = (column / SIDE, line / SIDE, (u32::MAX, None));
        let gap = |at: i32, district: i32| {
            at.abs_diff(at.clamp(district * SIDE, district * SIDE + SIDE - 1))
        };
        for ring in 0..if self.is_empty { 0 } else { self.columns.max(self.rows) } {
            if ring > 1 && best.0 <= ((ring - 1) * SIDE) as u32 {
                break;
            }
            for down in (y - ring).max(0)..=(y + ring).min(self.rows - 1) {
                let stride = if (down - y).abs() == ring { 1 } else { 2 * ring as usize };
                let row = (x - ring..=x + ring)
                    .step_by(stride)
                    .filter(|at| (0..self.columns).contains(at));
                for across in row {
                    if gap(column, across).max(gap(line, down)) >= best.0 {
                        continue;
                    }
                    for entry in &self.all[(down * self.columns + across) as usize] {
                        let steps = entry.steps_from(from);
                        if steps < best.0
                            && let Some(more) = detour(entry.gate(), best.0 - steps)
                            && steps + more < best.0
                        {
                            best = (steps + more, Some(entry.gate()));
                        }
                    }
                }
            }
        }
        best.1
    }
}
