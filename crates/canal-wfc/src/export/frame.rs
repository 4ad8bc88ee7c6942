//! Tiled's columns and rows around a map.

use hexgeo::{Hex, OddQ, OddR, Orientation};

use crate::Map;

/// The smallest box of columns and rows around a map. Each pair is across, then down.
pub(super) struct Frame {
    orientation: Orientation,
    /// The odd-r or odd-q column and row of the top left cell.
    pub(super) first: [i32; 2],
    pub(super) size: [usize; 2],
}

impl Frame {
    pub(super) fn around(map: &Map, orientation: Orientation) -> Self {
        let mut frame = Self { orientation, first: [i32::MAX; 2], size: [0; 2] };
        let mut last = [i32::MIN; 2];
        for (cell, _) in map.indexed() {
            let at = frame.offset(cell);
            frame.first = [0, 1].map(|axis| frame.first[axis].min(at[axis]));
            last = [0, 1].map(|axis| last[axis].max(at[axis]));
        }
        Self { size: [0, 1].map(|axis| (last[axis] - frame.first[axis] + 1) as usize), ..frame }
    }

    fn offset(&self, cell: Hex) -> [i32; 2] {
        match self.orientation {
            Orientation::Pointy => [OddR::from(cell).col, cell.r],
            Orientation::Flat => [cell.q, OddQ::from(cell).row],
        }
    }

    /// The column and row that Tiled shows for a cell of the map.
    pub(super) fn position(&self, cell: Hex) -> [usize; 2] {
        let at = self.offset(cell);
        [0, 1].map(|axis| (at[axis] - self.first[axis]) as usize)
    }

    /// The place of a cell of the map in a layer's data.
    pub(super) fn index(&self, cell: Hex) -> usize {
        let [col, row] = self.position(cell);
        row * self.size[0] + col
    }
}
