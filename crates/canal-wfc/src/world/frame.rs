//! How the plane is cut into blocks.
//!
//! The blocks of the first two or three layers are parallelograms. Each layer is shifted by half of a
//! side or of both, so it redraws the rims of the one before. A point or two of each block lie on the
//! rims of them all. Some worlds have further layers, of *spots*: small hexagons around those points.

use hexgeo::{Chunk, Hex};

use super::rim;
use crate::lattice::{Lattice, Slot};

/// The most layers.
pub(super) const LAYERS: usize = 4;
const SPOT_RADIUS: u32 = 7;

/// A way to cut the plane. Its blocks are as large as lets a route, traced down through the layers and
/// up again, stray at most 64 cells.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    /// The sides of a parallelogram, across and down. They are tilted, so that every row and column
    /// meets every part of a block in turn. Tiles that come in a honeycomb can repeat along them.
    sides: [Hex; 2],
    /// For each layer, whether it is shifted across and down.
    shifts: [[bool; 2]; LAYERS],
    /// The first layer of spots.
    spots: usize,
}

impl Cut {
    /// Two layers of parallelograms. Its spots must move no route.
    pub(super) const TWO: Self = Self {
        sides: [Hex::new(28, 1), Hex::new(-14, 31)],
        shifts: [[false, false], [true, true], [false, true], [true, false]],
        spots: 2,
    };
    /// Three, which leave only one spot to a block, and room for that to move routes.
    pub(super) const THREE: Self = Self {
        sides: [Hex::new(22, 1), Hex::new(-14, 31)],
        shifts: [[false, false], [true, false], [true, true], [false, true]],
        spots: 3,
    };
}

/// One block of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Block {
    pub(super) layer: usize,
    pub(super) chunk: Chunk,
}

/// The block (0, 0) of a layer.
pub(super) struct Outline {
    pub(super) lattice: Lattice,
    /// For each slot, the steps to the nearest hex outside.
    pub(super) depths: Vec<u32>,
}

pub(super) struct Frame {
    cut: Cut,
    /// One for each layer.
    pub(super) outlines: Vec<Outline>,
}

impl Frame {
    pub(super) fn new(cut: Cut, has_spots: bool) -> Self {
        let (mut frame, sides) = (Self { cut, outlines: Vec::new() }, cut.sides);
        for layer in 0..if has_spots { LAYERS } else { cut.spots } {
            let [x, y] = cut.shifts[layer].map(i32::from);
            let twice = sides[0] * (1 + x) + sides[1] * (1 + y);
            let centre = Hex::new(twice.q / 2, twice.r / 2);
            let is_own = |&hex: &Hex| frame.holding(layer, hex).chunk == Chunk::new(0, 0);
            let cells: Vec<Hex> = match frame.is_spot(layer) {
                true => centre.range(SPOT_RADIUS).collect(),
                false => centre.range(sides[1].length()).filter(is_own).collect(),
            };
            let lattice = Lattice::of_cells(&cells);
            frame.outlines.push(Outline { depths: rim::depths(&lattice), lattice });
        }
        frame
    }

    pub(super) fn sides(&self) -> [Hex; 2] {
        self.cut.sides
    }

    pub(super) fn is_spot(&self, layer: usize) -> bool {
        layer >= self.cut.spots
    }

    /// The cells in a parallelogram.
    #[inline]
    pub(super) fn cell_count(&self) -> usize {
        let [across, down] = self.cut.sides;
        (across.q * down.r - across.r * down.q) as usize
    }

    /// The block that holds a cell, or in a layer of spots the only one that may.
    #[inline]
    pub(super) fn holding(&self, layer: usize, cell: Hex) -> Block {
        let along = |side: Hex| {
            i64::from(cell.q) * i64::from(side.r) - i64::from(cell.r) * i64::from(side.q)
        };
        let (whole, [x, y]) = (self.cell_count() as i64, self.cut.shifts[layer].map(i64::from));
        let count = |parts: i64, shift: i64| (parts - shift * whole / 2).div_euclid(whole) as i32;
        let [across, down] = self.cut.sides;
        Block { layer, chunk: Chunk::new(count(along(down), x), count(-along(across), y)) }
    }

    /// The last block to draw a cell, and the cell's slot there.
    #[inline]
    pub(super) fn showing(&self, cell: Hex) -> (Block, Slot) {
        let mut blocks = (0..self.outlines.len()).rev().map(|layer| self.holding(layer, cell));
        blocks
            .find_map(|block| Some((block, self.slot(block, cell)?)))
            .expect("the parallelograms cover the plane")
    }

    /// What to add to the hexes of its layer's outline.
    #[inline]
    pub(super) fn origin(&self, block: Block) -> Hex {
        self.cut.sides[0] * block.chunk.x + self.cut.sides[1] * block.chunk.y
    }

    #[inline]
    pub(super) fn slot(&self, block: Block, cell: Hex) -> Option<Slot> {
        self.outlines[block.layer].lattice.slot(cell - self.origin(block))
    }

    /// The parallelograms of earlier layers that a block overlaps, the latest first.
    pub(super) fn ancestors(&self, block: Block) -> impl Iterator<Item = Block> + use<> {
        let Cut { shifts, spots, .. } = self.cut;
        (0..block.layer.min(spots)).rev().flat_map(move |layer| {
            let span = move |axis: usize| match (shifts[block.layer][axis], shifts[layer][axis]) {
                (true, false) => 0..=1,
                (false, true) => -1..=0,
                _ => 0..=0,
            };
            let chunk = move |x, y| Chunk::new(block.chunk.x + x, block.chunk.y + y);
            span(1).flat_map(move |y| span(0).map(move |x| Block { layer, chunk: chunk(x, y) }))
        })
    }
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use hexgeo::OddR;

    use super::*;
    use crate::lattice::bounds;

    fn hexes(frame: &Frame, block: Block) -> impl Iterator<Item = Hex> {
        frame.outlines[block.layer].lattice.hexes().map(move |(_, hex)| frame.origin(block) + hex)
    }

    fn touched(frame: &Frame, layer: usize, cells: &BTreeSet<Hex>) -> BTreeSet<Block> {
        let holding = |&hex: &Hex| {
            Some(frame.holding(layer, hex)).filter(|&at| frame.slot(at, hex).is_some())
        };
        cells.iter().filter_map(holding).collect()
    }

    #[test]
    fn blocks_agree_with_hex_arithmetic_and_no_spots_overlap() {
        for frame in [Cut::TWO, Cut::THREE].map(|cut| Frame::new(cut, true)) {
            for layer in 0..LAYERS {
                let block = Block { layer, chunk: Chunk::new(-3, 2) };
                let cells: BTreeSet<Hex> = hexes(&frame, block).collect();
                assert!(frame.is_spot(layer) || cells.len() == frame.cell_count());
                assert_eq!(touched(&frame, layer, &cells), [block].into());
                let below = (0..layer).flat_map(|earlier| touched(&frame, earlier, &cells));
                assert_eq!(BTreeSet::from_iter(frame.ancestors(block)), below.collect());
            }
        }
    }

    #[test]
    fn no_route_need_stray_more_than_64_cells() {
        for frame in [Frame::new(Cut::TWO, false), Frame::new(Cut::THREE, true)] {
            let (layers, mut reaches) = (0..frame.outlines.len(), BTreeMap::new());
            for (_, cell) in frame.outlines[frame.cut.spots - 1].lattice.hexes() {
                let (from, width, height) =
                    *reaches.entry(frame.showing(cell).0).or_insert_with(|| {
                        let mut cells = BTreeSet::from([cell]);
                        for layer in layers.clone().rev().chain(layers.clone()) {
                            let blocks = touched(&frame, layer, &cells).into_iter();
                            cells.extend(blocks.flat_map(|block| hexes(&frame, block)));
                        }
                        bounds(cells.into_iter())
                    });
                let own = OddR::from(cell);
                let (left, up) = (own.col - from.col, own.row - from.row);
                let strays = [left, up, width as i32 - 1 - left, height as i32 - 1 - up];
                assert!(strays.iter().all(|&steps| steps <= 64), "{cell}: {strays:?}");
            }
        }
    }

    #[test]
    fn a_window_of_64_holds_a_whole_block() {
        for frame in [Cut::TWO, Cut::THREE].map(|cut| Frame::new(cut, false)) {
            let (_, width, height) = bounds(frame.outlines[1].lattice.hexes().map(|at| at.1));
            assert!(width <= 32 && height <= 32, "{width} {height}");
        }
    }
}
