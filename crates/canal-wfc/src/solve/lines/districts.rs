//! Finding the nearest part of a network.

use hexgeo::{Hex, OddR};

use crate::lattice::{Gate, Lattice};

/// The side of a district, in cells.
const SIDE: i32 = 8;

/// The sides that a network lies on, sorted into squares of the grid. It knows nothing of joined
/// edges.
pub(super) struct Districts {
    all: Vec<Vec<(Hex, u32, u8)>>,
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

    pub(super) fn add(&mut self, cell: Hex, Gate { slot, side }: Gate) {
        let (x, y) = self.place(cell);
        self.all[(y / SIDE * self.columns + x / SIDE) as usize].push((
            cell,
            slot as u32,
            side as u8,
        ));
        self.is_empty = false;
    }

    /// Whether anything is fewer than `steps` from a cell.
    pub(super) fn is_within(&self, cell: Hex, steps: u32) -> bool {
        let (x, y) = self.place(cell);
        let span = |at: i32, len: i32| {
            (at - steps as i32).max(0) / SIDE..=((at + steps as i32) / SIDE).min(len - 1)
        };
        span(y, self.rows).any(|down| {
            let row = span(x, self.columns).map(|across| (down * self.columns + across) as usize);
            row.flat_map(|at| &self.all[at]).any(|entry| entry.0.distance(cell) < steps)
        })
    }

    /// About the nearest side to a cell that passes `test`.
    pub(super) fn nearest(&self, cell: Hex, mut test: impl FnMut(Gate) -> bool) -> Option<Gate> {
        let (x, y) = self.place(cell);
        let (x, y, mut best) = (x / SIDE, y / SIDE, (u32::MAX, None));
        for ring in 0..if self.is_empty { 0 } else { self.columns.max(self.rows) } {
            if ring > 1 && best.0 <= ((ring - 1) * SIDE) as u32 {
                break;
            }
            for down in (y - ring).max(0)..=(y + ring).min(self.rows - 1) {
                let stride = if (down - y).abs() == ring { 1 } else { 2 * ring as usize };
                let row = (x - ring..=x + ring)
                    .step_by(stride)
                    .filter(|at| (0..self.columns).contains(at));
                for &(hex, slot, side) in
                    row.flat_map(|at| &self.all[(down * self.columns + at) as usize])
                {
                    let (steps, gate) =
                        (hex.distance(cell), Gate { slot: slot as usize, side: side.into() });
                    if steps < best.0 && test(gate) {
                        best = (steps, Some(gate));
                    }
                }
            }
        }
        best.1
    }
}
