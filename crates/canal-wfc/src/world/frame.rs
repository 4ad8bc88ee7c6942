//! How the plane is cut into blocks.
//!
//! The blocks of the first three layers are parallelograms with the sides [`ACROSS`] and [`DOWN`].
//! The second layer is shifted by half of one, and the third by half of both, so each redraws the
//! rims of the one before. One point of each block lies on the rims of all three, and the fourth
//! layer is a small hexagon around it. Since each axis shifts only once, tracing a route down through
//! the layers and up again strays at most 64 cells.

use std::sync::OnceLock;

use hexgeo::{Chunk, Hex};

use crate::lattice::{Lattice, Slot};

/// The sides are tilted, so that every row and column meets every part of a block in turn. Tiles
/// that come in a honeycomb can repeat along them.
pub(super) const ACROSS: Hex = Hex::new(22, 1);
pub(super) const DOWN: Hex = Hex::new(-14, 31);
/// The cells in a parallelogram.
pub(super) const CELLS: usize = (ACROSS.q * DOWN.r - ACROSS.r * DOWN.q) as usize;
pub(super) const LAYERS: usize = 4;
/// For each layer, whether it is shifted across and down.
const SHIFTS: [[bool; 2]; LAYERS] = [[false, false], [true, false], [true, true], [false, true]];
/// The layer of hexagons, which does not cover the plane, and their radius.
pub(super) const SPOTS: usize = 3;
const SPOT_RADIUS: u32 = 7;
const SPOT_CENTRE: Hex = Hex::new(ACROSS.q / 2 + DOWN.q, DOWN.r);

/// One block of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Block {
    pub(super) layer: usize,
    pub(super) chunk: Chunk,
}

impl Block {
    /// The block that holds a cell, or in the layer of spots the only one that may.
    #[inline]
    pub(super) fn holding(layer: usize, cell: Hex) -> Self {
        let along = |side: Hex| {
            i64::from(cell.q) * i64::from(side.r) - i64::from(cell.r) * i64::from(side.q)
        };
        let (whole, [x, y]) = (CELLS as i64, SHIFTS[layer].map(i64::from));
        let count = |parts: i64, shift: i64| (parts - shift * whole / 2).div_euclid(whole) as i32;
        Self { layer, chunk: Chunk::new(count(along(DOWN), x), count(-along(ACROSS), y)) }
    }

    /// The last block to draw a cell, and the cell's slot there.
    #[inline]
    pub(super) fn showing(cell: Hex, has_spots: bool) -> (Self, Slot) {
        let mut layers = [SPOTS, SPOTS - 1]
            .into_iter()
            .skip((!has_spots).into())
            .map(|layer| Self::holding(layer, cell));
        layers
            .find_map(|block| Some((block, block.slot(cell)?)))
            .expect("the third layer covers the plane")
    }

    /// What to add to the hexes of its layer's [`frame`].
    #[inline]
    pub(super) fn origin(self) -> Hex {
        ACROSS * self.chunk.x + DOWN * self.chunk.y
    }

    #[inline]
    pub(super) fn slot(self, cell: Hex) -> Option<Slot> {
        frame(self.layer).slot(cell - self.origin())
    }

    /// The blocks of earlier layers that it overlaps, the latest first.
    pub(super) fn ancestors(self) -> impl Iterator<Item = Self> {
        (0..self.layer).rev().flat_map(move |layer| {
            let span = move |axis: usize| match (SHIFTS[self.layer][axis], SHIFTS[layer][axis]) {
                (true, false) => 0..=1,
                (false, true) => -1..=0,
                _ => 0..=0,
            };
            let chunk = move |x, y| Chunk::new(self.chunk.x + x, self.chunk.y + y);
            span(1).flat_map(move |y| span(0).map(move |x| Self { layer, chunk: chunk(x, y) }))
        })
    }
}

/// The cells of a layer's block (0, 0).
#[inline]
pub(super) fn frame(layer: usize) -> &'static Lattice {
    static FRAMES: OnceLock<[Lattice; LAYERS]> = OnceLock::new();
    let cells = |layer: usize| -> Vec<Hex> {
        let is_own = |&hex: &Hex| Block::holding(layer, hex).chunk == Chunk::new(0, 0);
        match layer {
            SPOTS => SPOT_CENTRE.range(SPOT_RADIUS).collect(),
            _ => (ACROSS + DOWN).range(44).filter(is_own).collect(),
        }
    };
    &FRAMES.get_or_init(|| std::array::from_fn(|layer| Lattice::of_cells(&cells(layer))))[layer]
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hexgeo::OddR;

    use super::*;

    fn hexes(block: Block) -> impl Iterator<Item = Hex> {
        frame(block.layer).hexes().map(move |(_, hex)| block.origin() + hex)
    }

    fn touched(layer: usize, cells: &BTreeSet<Hex>) -> BTreeSet<Block> {
        let holding =
            |&hex: &Hex| Some(Block::holding(layer, hex)).filter(|at| at.slot(hex).is_some());
        cells.iter().filter_map(holding).collect()
    }

    #[test]
    fn blocks_agree_with_hex_arithmetic() {
        for layer in 0..LAYERS {
            let block = Block { layer, chunk: Chunk::new(-3, 2) };
            let cells: BTreeSet<Hex> = hexes(block).collect();
            assert!(layer == SPOTS || cells.len() == CELLS);
            assert_eq!(touched(layer, &cells), [block].into());
            let below = (0..layer).flat_map(|earlier| touched(earlier, &cells));
            assert_eq!(BTreeSet::from_iter(block.ancestors()), below.collect());
        }
    }

    #[test]
    fn no_route_need_stray_more_than_64_cells() {
        for (_, cell) in
            frame(2).hexes().filter(|&(slot, _)| frame(2).boundary(slot) != 0 || slot % 7 == 0)
        {
            let mut cells = BTreeSet::from([cell]);
            for layer in [3, 2, 1, 0, 1, 2, 3] {
                cells.extend(touched(layer, &cells).into_iter().flat_map(hexes));
            }
            let own = OddR::from(cell);
            let strays = |at: OddR| at.col.abs_diff(own.col).max(at.row.abs_diff(own.row));
            let most = cells.into_iter().map(OddR::from).map(strays).max();
            assert!(most <= Some(64), "{cell}: {most:?}");
        }
    }

    #[test]
    fn a_window_of_64_holds_a_whole_block() {
        let (_, width, height) = crate::lattice::bounds(frame(2).hexes().map(|at| at.1));
        assert!(width <= 32 && height <= 32, "{width} {height}");
    }
}
