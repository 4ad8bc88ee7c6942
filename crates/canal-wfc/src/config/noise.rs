//! Seeded patches over the whole plane. Everything is in integers, so every platform agrees.

use std::sync::OnceLock;

use hexgeo::Hex;

use crate::lattice::Lattice;

/// Patches that depend on the map's seed, as a [`Biome`](crate::Biome)'s area.
///
/// Each noise biome of a config has patches of its own, chosen by its place among the noise biomes.
#[derive(Clone, Copy, Debug)]
pub struct Noise {
    size: u32,
    share: f64,
}

impl Noise {
    /// The largest `size`.
    pub const MAX_SIZE: u32 = 4096;

    /// Patches about `size` cells across, covering about `share` of the plane, from 0 to 1.
    pub const fn new(size: u32, share: f64) -> Self {
        Self { size, share }
    }

    /// Roughly how many cells across a patch is.
    pub const fn size(self) -> u32 {
        self.size
    }

    /// Roughly how much of the plane is covered.
    pub const fn share(self) -> f64 {
        self.share
    }

    /// The patches of a config's `nth` noise biome. They repeat after `periods`, in columns and
    /// rows, so that a wrapped map has no seam.
    pub(crate) fn patches(self, seed: u64, nth: usize, periods: [Option<u32>; 2]) -> Patches {
        let rank = (self.share * SAMPLES as f64).round() as usize;
        let threshold = if rank == 0 { 0 } else { heights().get(rank).map_or(i64::MAX, |&h| h) };
        Patches { threshold, ..Patches::new(self.size, mix(mix(seed) ^ nth as u64), periods) }
    }
}

impl PartialEq for Noise {
    fn eq(&self, other: &Self) -> bool {
        (self.size, self.share.to_bits()) == (other.size, other.share.to_bits())
    }
}

impl Eq for Noise {}

/// The hollows of a smooth random landscape.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patches {
    /// The shape of the patches, and the ragging of their edges.
    octaves: [Octave; 2],
    threshold: i64,
}

impl Patches {
    fn new(size: u32, key: u64, periods: [Option<u32>; 2]) -> Self {
        let tenths = i64::from(size.clamp(1, Noise::MAX_SIZE));
        let octave = |nth: u64, tenths: i64| Octave::new(mix(key ^ nth), tenths, periods);
        Self { octaves: [octave(1, tenths * 9), octave(2, tenths * 4)], threshold: 0 }
    }

    /// Whether a patch covers `cell`, which may lie anywhere.
    #[inline]
    pub(crate) fn contains(&self, cell: Hex) -> bool {
        self.height(cell) < self.threshold
    }

    /// Sets `bit` in each slot that a patch covers. On a symmetric map, the second half repeats the
    /// first.
    pub(crate) fn mark(&self, lattice: &Lattice, is_symmetric: bool, marks: &mut [u16], bit: u16) {
        let mut sweeps = self.octaves.map(Sweep::new);
        for row in lattice.rows() {
            self.mark_row(&mut sweeps, row.first, &mut marks[row.slots()], bit);
        }
        let twins = lattice.cells().zip(lattice.cells().rev());
        for (slot, twin) in twins.take_while(|(slot, twin)| is_symmetric && slot < twin) {
            marks[twin] = marks[twin] & !bit | marks[slot] & bit;
        }
    }

    /// Sets `bit` for each cell that a patch covers, in the row that runs east from `first`. This is
    /// several times as fast as asking cell by cell.
    fn mark_row(&self, [coarse, fine]: &mut [Sweep; 2], first: Hex, row: &mut [u16], bit: u16) {
        let threshold = self.threshold.min(i32::MAX.into()) as i32;
        let heights = coarse.row(first, row.len()).iter().zip(fine.row(first, row.len()));
        for (marks, (&coarse, &fine)) in row.iter_mut().zip(heights) {
            *marks |= if 3 * i32::from(coarse) + i32::from(fine) < threshold { bit } else { 0 };
        }
    }

    #[inline]
    fn height(&self, cell: Hex) -> i64 {
        let [coarse, fine] = self.octaves.each_ref().map(|octave| octave.height(cell));
        3 * coarse + fine
    }
}

/// A landscape with detail at three scales, which fields are made from.
pub(crate) struct Fractal([Sweep; 3]);

impl Fractal {
    pub(crate) fn new(key: u64, size: u32, periods: [Option<u32>; 2]) -> Self {
        let tenths = |share: i64| (i64::from(size) * share / 10).max(10);
        let octave = |share: i64| Octave::new(mix(key ^ share as u64), tenths(share), periods);
        Self([90, 42, 19].map(octave).map(Sweep::new))
    }

    /// Gives `row` the heights of the cells east from `first`.
    pub(crate) fn fill_row(&mut self, first: Hex, row: &mut [u16]) {
        let [coarse, medium, fine] = self.0.each_mut().map(|sweep| sweep.row(first, row.len()));
        for (((height, &coarse), &medium), &fine) in
            row.iter_mut().zip(coarse).zip(medium).zip(fine)
        {
            *height =
                ((9 * u32::from(coarse) + 5 * u32::from(medium) + 2 * u32::from(fine)) / 16) as u16;
        }
    }
}

const SAMPLES: usize = 4000;

/// Heights from all over a landscape, in order: the threshold for each share.
fn heights() -> &'static [i64] {
    static HEIGHTS: OnceLock<Vec<i64>> = OnceLock::new();
    HEIGHTS.get_or_init(|| {
        let patches = Patches::new(10, 0, [None; 2]);
        let sample = |nth: i32| patches.height(Hex::new(nth % 64 * 101, nth / 64 * 103));
        let mut heights: Vec<i64> = (0..SAMPLES as i32).map(sample).collect();
        heights.sort_unstable();
        heights
    })
}

/// Positions along an axis have this many bits after the point.
const FRACTION: u32 = 24;
const ONE: i64 = 1 << FRACTION;

/// Random heights at knots, eased between them. Each row of knots is slid sideways at random, so
/// that they form no grid.
#[derive(Clone, Copy, Debug)]
struct Octave {
    key: u64,
    across: Axis,
    down: Axis,
}

#[derive(Clone, Copy, Debug)]
struct Axis {
    /// How far between knots one half column, or one row, goes.
    pace: i64,
    /// The knots after which the heights repeat.
    knots: Option<i64>,
}

impl Axis {
    fn new(pace: i64, period: Option<i64>) -> Self {
        let Some(period) = period else { return Self { pace, knots: None } };
        let knots = ((pace * period + ONE / 2) >> FRACTION).max(2);
        Self { pace: knots * ONE / period, knots: Some(knots) }
    }

    /// Where a place lies among knots that are slid along by `key`.
    #[inline]
    fn position(self, place: i64, key: u64) -> i64 {
        place * self.pace + (key >> (64 - FRACTION)) as i64
    }

    /// The knots either side of a position.
    #[inline]
    fn knots_around(self, position: i64) -> [u64; 2] {
        let fold = |knot: i64| self.knots.map_or(knot, |knots| knot.rem_euclid(knots)) as u64;
        [fold(position >> FRACTION), fold((position >> FRACTION) + 1)]
    }
}

/// The weight of the knot after a position, in 65,536ths.
#[inline]
fn weight(position: i64) -> i64 {
    let part = (position & (ONE - 1)) >> (FRACTION - 16);
    (part * part * ((3 << 16) - 2 * part)) >> 32
}

#[inline]
fn ease([from, to]: [i64; 2], weight: i64) -> i64 {
    from + (((to - from) * weight) >> 16)
}

/// A walk to the east along one row of knots, a cell at a time.
struct Walk {
    axis: Axis,
    key: u64,
    position: i64,
    /// The heights of the knots either side, and the position at which they change.
    heights: [i64; 2],
    until: i64,
}

impl Walk {
    #[inline]
    fn step(&mut self) -> i64 {
        let position = self.position;
        if position >= self.until {
            self.heights =
                self.axis.knots_around(position).map(|k| (mix(self.key ^ k) >> 48) as i64);
            self.until = (position | (ONE - 1)) + 1;
        }
        self.position += 2 * self.axis.pace;
        ease(self.heights, weight(position))
    }
}

impl Octave {
    /// Knots are `tenths` tenths of a cell apart. Rows of cells are 13/15 of a cell apart.
    fn new(key: u64, tenths: i64, [columns, rows]: [Option<u32>; 2]) -> Self {
        Self {
            key,
            across: Axis::new(ONE * 5 / tenths, columns.map(|columns| 2 * i64::from(columns))),
            down: Axis::new(ONE * 26 / (3 * tenths), rows.map(i64::from)),
        }
    }

    /// The rows of knots above and below a cell, and the weight of the lower.
    fn lines_around(&self, cell: Hex) -> ([u64; 2], i64) {
        let down = self.down.position(cell.r.into(), self.key);
        (self.down.knots_around(down), weight(down))
    }

    /// A walk along a row of knots from a half column.
    fn walk(&self, line: u64, from: i64) -> Walk {
        let (axis, key) = (self.across, mix(self.key ^ line));
        Walk { axis, key, position: axis.position(from, key), heights: [0; 2], until: i64::MIN }
    }

    /// The height of a cell, from 0 to 65,535.
    fn height(&self, cell: Hex) -> i64 {
        let (lines, weight) = self.lines_around(cell);
        ease(lines.map(|line| self.walk(line, half_column(cell)).step()), weight)
    }
}

fn half_column(cell: Hex) -> i64 {
    2 * i64::from(cell.q) + i64::from(cell.r)
}

/// An octave's heights, a row of cells at a time. Many rows lie between the same two rows of knots,
/// so the walks along those are kept.
struct Sweep {
    octave: Octave,
    /// For even and for odd half columns, the walks above and below the last row.
    walks: [[Walked; 2]; 2],
    heights: Vec<u16>,
}

#[derive(Default)]
struct Walked {
    /// The row of knots, and the first half column.
    start: (u64, i64),
    heights: Vec<u16>,
}

impl Sweep {
    fn new(octave: Octave) -> Self {
        Self { octave, walks: Default::default(), heights: Vec::new() }
    }

    /// The heights of `len` cells east from `first`.
    fn row(&mut self, first: Hex, len: usize) -> &[u16] {
        let ((lines, weight), from) = (self.octave.lines_around(first), half_column(first));
        let walks = &mut self.walks[(from & 1) as usize];
        if walks[1].start == (lines[0], from) {
            walks.swap(0, 1);
        }
        for (Walked { start, heights }, line) in walks.iter_mut().zip(lines) {
            if *start != (line, from) || heights.len() != len {
                let mut walk = self.octave.walk(line, from);
                heights.resize(len, 0);
                heights.iter_mut().for_each(|height| *height = walk.step() as u16);
                *start = (line, from);
            }
        }
        // This is `ease`, in a form that fits 32 bits.
        let weight = weight as u32;
        let eased = |(&above, &below): (&u16, &u16)| {
            ((u32::from(above) * ((1 << 16) - weight) + u32::from(below) * weight) >> 16) as u16
        };
        self.heights.clear();
        self.heights.extend(walks[0].heights.iter().zip(&walks[1].heights).map(eased));
        &self.heights
    }
}

/// One step of SplitMix64 (Steele, Lea and Flood, 2014).
#[inline]
pub(crate) fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let word = (word ^ word >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    word ^ word >> 31
}

#[cfg(test)]
mod tests {
    use hexgeo::{Direction, OddR};

    use super::*;
    use crate::Shape;

    fn window(corner: i32) -> impl Iterator<Item = Hex> {
        (0..200 * 200).map(move |nth| Hex::new(corner + nth % 200, nth / 200 - corner))
    }

    #[test]
    fn patches_cover_their_share_anywhere_on_the_plane() {
        for corner in [0, -Hex::LIMIT + 200, Hex::LIMIT - 200] {
            for (size, share, slack) in
                [(1, 0.5, 0.03), (5, 0.1, 0.03), (5, 0.0, 0.0), (3, 1.0, 0.0)]
            {
                let patches = Noise::new(size, share).patches(7, 0, [None; 2]);
                let found = window(corner).filter(|&cell| patches.contains(cell)).count();
                assert!((found as f64 / 40_000.0 - share).abs() <= slack, "{size} {share} {found}");
            }
        }
    }

    #[test]
    fn patches_are_about_their_size_along_every_axis() {
        for side in [Direction::East, Direction::NorthEast, Direction::NorthWest] {
            let patches = Noise::new(8, 0.3).patches(3, 1, [None; 2]);
            let inside: Vec<Hex> = window(0).filter(|&cell| patches.contains(cell)).collect();
            let ends = inside.iter().filter(|cell| !patches.contains(cell.neighbour(side))).count();
            let chord = inside.len() as f64 / ends as f64;
            assert!((6.0..10.0).contains(&chord), "{side:?} {chord}");
        }
    }

    #[test]
    fn a_row_has_the_patches_of_its_cells() {
        for (size, period) in [(1, None), (7, None), (5, Some(32))] {
            let (patches, first) =
                (Noise::new(size, 0.4).patches(9, 2, [period; 2]), Hex::new(-70, -3));
            let mut row = [1; 200];
            patches.mark_row(&mut patches.octaves.map(Sweep::new), first, &mut row, 4);
            let alone = (0..200).map(|along| patches.contains(first + Hex::new(along, 0)));
            assert!(row.into_iter().eq(alone.map(|is_covered| 1 + 4 * u16::from(is_covered))));
        }
    }

    #[test]
    fn a_grid_has_the_patches_of_its_cells() {
        for shape in [Shape::rectangle(31, 40), Shape::hexagon(12), Shape::parallelogram(9, 30)] {
            for size in [1, 3, 15] {
                let lattice = Lattice::new(shape, &[]);
                let patches = Noise::new(size, 0.4).patches(9, 2, [None; 2]);
                let mut marks = vec![0; lattice.slot_count()];
                patches.mark(&lattice, false, &mut marks, 1);
                assert!(
                    lattice.hexes().all(|(at, cell)| (marks[at] == 1) == patches.contains(cell))
                );
            }
        }
    }

    #[test]
    fn wrapped_patches_repeat() {
        let patches = Noise::new(6, 0.5).patches(1, 0, [Some(32), Some(16)]);
        for (column, row) in (0..32).flat_map(|column| (0..16).map(move |row| (column, row))) {
            let at = |column, row| patches.height(OddR::new(column, row).into());
            assert_eq!([at(column + 32, row), at(column, row - 16)], [at(column, row); 2]);
        }
    }
}
