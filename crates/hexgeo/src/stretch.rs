//! A grid's hexes and neighbours in about four bytes a cell, so that searches stay in the cache.

use crate::{Grid, Hex};

/// Cells of a row whose neighbours' numbers differ from their own by the same amounts.
#[derive(Debug, PartialEq)]
pub(crate) struct Stretch {
    steps: [u32; 6],
    /// Where cell 0 would lie.
    zero: Hex,
}

impl Stretch {
    /// The grid's stretches, and the number of each cell's.
    pub(crate) fn cut(grid: &Grid) -> (Vec<Stretch>, Vec<u32>) {
        let (mut all, mut numbers) = (Vec::new(), Vec::with_capacity(grid.len()));
        for (first, mut cells) in grid.runs() {
            let zero = first - Hex::new(cells.start as i32, 0);
            while !cells.is_empty() {
                let (cell, beside) =
                    (cells.start, (zero + Hex::new(cells.start as i32, 0)).neighbours());
                let step = |next| grid.cell(next).map_or(1 << 31, |next| next.0.wrapping_sub(cell));
                let stretch = Stretch { steps: beside.map(step).into_array(), zero };
                all.extend((all.last() != Some(&stretch)).then_some(stretch));
                // Skipping ahead costs six searches, which a few cells do not repay.
                cells.start += match cells.end - cell {
                    ..16 => 1,
                    left => {
                        beside.into_iter().map(|next| grid.alike_from(next)).fold(left, u32::min)
                    }
                };
                numbers.resize(cells.start as usize, all.len() as u32 - 1);
            }
        }
        (all, numbers)
    }

    #[inline]
    pub(crate) fn hex(&self, cell: u32) -> Hex {
        self.zero + Hex::new(cell as i32, 0)
    }

    /// Where the grid ends, this is past the end of any per-cell slice.
    #[inline]
    pub(crate) fn beside(&self, cell: u32, side: usize) -> u32 {
        cell.wrapping_add(self.steps[side])
    }
}
