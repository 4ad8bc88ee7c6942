//! The cells of a map, laid out so that a neighbour is always the same number of slots away.

use std::ops::Range;

use hexgeo::{Direction, Hex, OddR, Wrapping};

use crate::{Shape, Wrap};

/// A position in the arrays that hold one value for each cell.
pub(crate) type Slot = usize;

/// All six sides, as a mask with bit `d` for direction `d`.
pub(crate) const ALL_SIDES: u8 = 0b11_1111;
const OUTSIDE: u8 = 0x80;
const HOLE: u8 = 0xC0;

/// The side that faces `side`.
#[inline]
pub(crate) const fn opposite(side: usize) -> usize {
    if side < 3 { side + 3 } else { side - 3 }
}

/// The sides in a mask, in direction order.
#[inline]
pub(crate) fn sides(mut mask: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let side = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(side)
    })
}

/// One row of the outline, holes included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Row {
    pub(crate) first: Hex,
    pub(crate) start: Slot,
    pub(crate) len: usize,
}

impl Row {
    pub(crate) fn slots(&self) -> Range<Slot> {
        self.start..self.start + self.len
    }

    #[inline]
    pub(crate) fn hex(&self, slot: Slot) -> Hex {
        Hex::new(self.first.q + (slot - self.start) as i32, self.first.r)
    }
}

/// Slots run in row-major order, and every cell has a slot on all six sides, so no step needs a
/// table or a range test. That matters at sixteen million cells, where a neighbour table would be
/// larger than everything else together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Lattice {
    rows: Vec<Row>,
    steps: [isize; 6],
    /// For a cell, its boundary sides; otherwise `OUTSIDE` or `HOLE`.
    kinds: Vec<u8>,
    cell_count: usize,
    has_holes: bool,
    shape: Shape,
    wrap: Wrap,
    /// The top left cell, if this is a window on a world.
    origin: Option<OddR>,
    /// For each slot of a row, the index of that row.
    row_of: Vec<u16>,
    /// The cells that have a boundary side, in order.
    rim: Vec<u32>,
    /// The shifts that carry it onto its copies, if it [tiles the plane](Self::tiling).
    copies: Vec<Hex>,
    is_wrapped: bool,
}

impl Lattice {
    /// `shape` must be within the limits. Holes outside it have no effect.
    #[cfg(test)]
    pub(crate) fn new(shape: Shape, holes: &[Hex]) -> Self {
        Self::wrapped(shape, holes, Wrap::None)
    }

    /// A lattice whose joined edges are no boundary. `shape` must suit `wrap`.
    pub(crate) fn wrapped(shape: Shape, holes: &[Hex], wrap: Wrap) -> Self {
        Self::of_rows(shape, shape.rows(), holes, wrap)
    }

    /// A rectangle of a world, in the world's coordinates.
    pub(crate) fn window(from: OddR, width: u32, height: u32) -> Self {
        let row = |row: i32| (OddR::new(from.col, from.row + row).into(), width as usize);
        let (shape, rows) = (Shape::rectangle(width, height), (0..height as i32).map(row));
        Self { origin: Some(from), ..Self::of_rows(shape, rows, &[], Wrap::None) }
    }

    /// Whether every cell of such a window would be within [`Hex::LIMIT`].
    pub(crate) fn is_within_limit(from: OddR, width: u32, height: u32) -> bool {
        let (column, top) = (i64::from(from.col), i64::from(from.row));
        let bottom = top + i64::from(height) - 1;
        let ends =
            [top, bottom, column - (bottom >> 1), column + i64::from(width) - 1 - (top >> 1)];
        ends.iter().all(|end| end.abs() <= Hex::LIMIT.into())
    }

    pub(crate) fn origin(&self) -> Option<OddR> {
        self.origin
    }

    fn of_rows(
        shape: Shape,
        spans: impl Iterator<Item = (Hex, usize)>,
        holes: &[Hex],
        wrap: Wrap,
    ) -> Self {
        // This leaves at least two slots between rows.
        let stride = shape.width() as isize + 3;
        let mut rows: Vec<Row> = Vec::new();
        for (first, len) in spans {
            let start = rows.last().map_or(stride + 2, |above| {
                above.start as isize + stride + (first.q - above.first.q) as isize
            });
            rows.push(Row { first, start: start as Slot, len });
        }
        let end = rows.last().map_or(0, |row| row.slots().end);
        let mut lattice = Self {
            steps: [1, 1 - stride, -stride, -1, stride - 1, stride],
            kinds: vec![OUTSIDE; end + stride as usize + 2],
            cell_count: rows.iter().map(|row| row.len).sum(),
            has_holes: false,
            shape,
            wrap,
            origin: None,
            row_of: vec![0; end],
            rim: Vec::new(),
            copies: Vec::new(),
            is_wrapped: wrap != Wrap::None,
            rows,
        };
        for (index, row) in lattice.rows.iter().enumerate() {
            lattice.kinds[row.slots()].fill(0);
            lattice.row_of[row.slots()].fill(index as u16);
        }
        lattice.mark_rim();
        for &hole in holes {
            if let Some(slot) = lattice.slot(hole) {
                lattice.kinds[slot] = HOLE;
                lattice.cell_count -= 1;
                lattice.has_holes = true;
                for side in 0..6 {
                    let next = lattice.beside(slot, side);
                    if lattice.is_cell(next) {
                        lattice.kinds[next] |= 1 << opposite(side);
                    }
                }
            }
        }
        lattice.list_rim();
        lattice
    }

    /// Just these cells, of which there is at least one.
    pub(crate) fn of_cells(cells: &[Hex]) -> Self {
        let (from, width, height) = bounds(cells.iter().copied());
        let mut lattice = Self::window(from, width, height);
        let slots: Vec<Slot> = cells.iter().filter_map(|&cell| lattice.slot(cell)).collect();
        lattice.kinds.fill(OUTSIDE);
        slots.iter().for_each(|&slot| lattice.kinds[slot] = 0);
        (lattice.cell_count, lattice.origin) = (slots.len(), None);
        lattice.mark_boundaries();
        lattice
    }

    /// The same cells, each edge of whose rim is joined to the opposite one. Shifting them by either
    /// of `periods` again and again must cover the plane. Distances do not go across those edges.
    pub(crate) fn tiling(&self, [across, down]: [Hex; 2]) -> Self {
        let copies = (-1..=1).flat_map(|x| (-1..=1).map(move |y| across * x + down * y)).collect();
        let mut lattice = Self { copies, is_wrapped: true, ..self.clone() };
        lattice.mark_boundaries();
        lattice
    }

    /// The same slots, for cells that lie `by` further on.
    pub(crate) fn shifted(&self, by: Hex) -> Self {
        let mut lattice = self.clone();
        lattice.rows.iter_mut().for_each(|row| row.first += by);
        lattice
    }

    fn mark_boundaries(&mut self) {
        for slot in self.cells().collect::<Vec<_>>() {
            let outward = (0..6).filter(|&side| !self.is_cell(self.beside(slot, side)));
            self.kinds[slot] = outward.map(|side| 1 << side).sum();
        }
        self.list_rim();
    }

    fn list_rim(&mut self) {
        let is_rim = |&slot: &Slot| (1..OUTSIDE).contains(&self.kinds[slot]);
        self.rim = (0..self.kinds.len()).filter(is_rim).map(|slot| slot as u32).collect();
    }

    /// The cells that have a boundary side, in row-major order.
    pub(crate) fn rim_cells(&self) -> impl Iterator<Item = Slot> + '_ {
        self.rim.iter().map(|&slot| slot as Slot)
    }

    fn mark_rim(&mut self) {
        for index in 0..self.rows.len() {
            let slots = self.rows[index].slots();
            let whole = index == 0 || index + 1 == self.rows.len();
            // A flat rectangle's rows start and end up to two cells from those beside them.
            let ends = slots.clone().take(2).chain(slots.clone().rev().take(2));
            for slot in if whole { slots } else { 0..0 }.chain(ends) {
                for side in 0..6 {
                    if !self.is_cell(self.beside(slot, side)) {
                        self.kinds[slot] |= 1 << side;
                    }
                }
            }
        }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.shape
    }

    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.kinds.len()
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.cell_count
    }

    pub(crate) fn has_holes(&self) -> bool {
        self.has_holes
    }

    /// The slot beside a cell, which may not be a cell itself.
    #[inline]
    pub(crate) fn step(&self, slot: Slot, side: usize) -> Slot {
        slot.wrapping_add_signed(self.steps[side])
    }

    /// Like [`step`](Self::step), and goes across joined edges.
    #[inline]
    pub(crate) fn beside(&self, slot: Slot, side: usize) -> Slot {
        let next = self.step(slot, side);
        if self.is_wrapped() && self.kinds[next] == OUTSIDE {
            self.across(slot, side).unwrap_or(next)
        } else {
            next
        }
    }

    /// The cell or hole beyond a joined edge.
    #[cold]
    fn across(&self, slot: Slot, side: usize) -> Option<Slot> {
        let hex = self.fold(self.hex(slot).neighbour(Direction::ALL[side]));
        if !self.copies.is_empty() {
            return self.copies.iter().find_map(|&by| self.slot(hex + by));
        }
        let row = self.rows.get(usize::try_from(hex.r).ok()?)?;
        Some(row.start + (hex.q - row.first.q) as usize)
    }

    #[inline]
    pub(crate) fn is_wrapped(&self) -> bool {
        self.is_wrapped
    }

    /// See [`Wrap::fold`].
    pub(crate) fn fold(&self, hex: Hex) -> Hex {
        self.wrap.fold(self.shape, hex)
    }

    /// The steps between two cells, whatever holes lie between.
    #[inline]
    pub(crate) fn distance(&self, a: Hex, b: Hex) -> u32 {
        self.offset(a, b).length()
    }

    /// The shortest shift from one cell to another.
    #[inline]
    pub(crate) fn offset(&self, a: Hex, b: Hex) -> Hex {
        if self.is_wrapped { self.wrapped_offset(a, b) } else { b - a }
    }

    fn wrapped_offset(&self, a: Hex, b: Hex) -> Hex {
        let wrapping = match self.periods() {
            [None, _] => return b - a,
            [Some(width), None] => Wrapping::east_west(width),
            [Some(width), Some(height)] => Wrapping::both(width, height),
        };
        wrapping.unwrap_or(Wrapping::NONE).offset(a, b)
    }

    /// The six slots [beside](Self::beside) a cell.
    #[inline]
    pub(crate) fn around(&self, slot: Slot) -> [Slot; 6] {
        let mut around = [0; 6];
        for (side, next) in around.iter_mut().enumerate() {
            *next = self.step(slot, side);
        }
        if self.is_wrapped { self.around_wrapped(slot) } else { around }
    }

    #[inline(never)]
    fn around_wrapped(&self, slot: Slot) -> [Slot; 6] {
        std::array::from_fn(|side| self.beside(slot, side))
    }

    /// Whether any of [`spans_around`](Self::spans_around) passes `test`. It is quicker than that,
    /// and near the rim its spans have other slots too.
    #[inline]
    pub(crate) fn any_span_covering(
        &self,
        slot: Slot,
        radius: u32,
        test: impl FnMut(Range<Slot>) -> bool,
    ) -> bool {
        if self.is_wrapped() {
            return self.spans_around(slot, radius).into_iter().any(test);
        }
        let radius = radius as isize;
        let within = |at: isize| at.clamp(0, self.kinds.len() as isize) as Slot;
        let row = |down: isize| {
            let first = slot as isize + down * self.steps[5] - radius - down.min(0);
            within(first)..within(first + 2 * radius + 1 - down.abs())
        };
        (-radius..radius + 1).map(row).any(test)
    }

    /// The slots within `radius` steps of a cell, holes too, in runs along the rows.
    pub(crate) fn spans_around(&self, slot: Slot, radius: u32) -> Vec<Range<Slot>> {
        let (centre, radius) = (self.hex(slot), radius as i32);
        let mut spans = Vec::with_capacity(4 * radius as usize + 2);
        for down in -radius..=radius {
            let first = self.fold(centre + Hex::new(-radius - down.min(0), down));
            let row = usize::try_from(first.r - self.rows[0].first.r).ok();
            let Some(row) = row.and_then(|row| self.rows.get(row)) else { continue };
            let (from, len) = (first.q - row.first.q, 2 * radius + 1 - down.abs());
            let within = |along: i32| row.start + along.clamp(0, row.len as i32) as usize;
            spans.push(within(from)..within(from + len));
            if self.is_wrapped() {
                spans.push(row.start..within(from + len - row.len as i32));
            }
        }
        spans
    }

    /// See [`Wrap::shifts`].
    pub(crate) fn shifts(&self) -> Vec<Hex> {
        self.wrap.shifts(self.shape)
    }

    /// See [`Wrap::periods`].
    pub(crate) fn periods(&self) -> [Option<u32>; 2] {
        self.wrap.periods(self.shape)
    }

    #[inline]
    pub(crate) fn is_cell(&self, slot: Slot) -> bool {
        self.kinds[slot] < OUTSIDE
    }

    pub(crate) fn is_hole(&self, slot: Slot) -> bool {
        self.kinds[slot] == HOLE
    }

    /// The sides of a cell that face the outside or a hole.
    #[inline]
    pub(crate) fn boundary(&self, slot: Slot) -> u8 {
        self.kinds[slot] & ALL_SIDES
    }

    /// The sides of a cell that face another cell.
    #[inline]
    pub(crate) fn inward(&self, slot: Slot) -> u8 {
        !self.kinds[slot] & ALL_SIDES
    }

    /// Every cell, in row-major order.
    #[inline]
    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Slot> + '_ {
        let kinds = self.kinds.iter().enumerate();
        kinds.filter_map(|(slot, &kind)| (kind < OUTSIDE).then_some(slot))
    }

    /// Every cell with its coordinates, in row-major order.
    #[inline]
    pub(crate) fn hexes(&self) -> impl Iterator<Item = (Slot, Hex)> + '_ {
        let all = self.rows.iter().flat_map(|row| row.slots().map(|slot| (slot, row.hex(slot))));
        all.filter(|&(slot, _)| self.is_cell(slot))
    }

    /// The slot of a cell; `None` for a hole or a hex outside the shape.
    pub(crate) fn slot(&self, hex: Hex) -> Option<Slot> {
        let down = i64::from(hex.r) - i64::from(self.rows.first()?.first.r);
        let row = self.rows.get(usize::try_from(down).ok()?)?;
        let along = usize::try_from(i64::from(hex.q) - i64::from(row.first.q)).ok()?;
        (along < row.len && self.is_cell(row.start + along)).then(|| row.start + along)
    }

    /// The coordinates of a cell.
    #[inline]
    pub(crate) fn hex(&self, slot: Slot) -> Hex {
        self.rows[usize::from(self.row_of[slot])].hex(slot)
    }

    /// The boundary edges that face the outside, directly or through holes that touch it.
    pub(crate) fn outer_rim(&self) -> Vec<Gate> {
        let mut open = Vec::new();
        if self.has_holes {
            open = self.kinds.iter().map(|&kind| kind == OUTSIDE).collect();
            let touches_outside =
                |&slot: &Slot| self.is_hole(slot) && (0..6).any(|s| open[self.beside(slot, s)]);
            let mut stack: Vec<Slot> = (0..self.kinds.len()).filter(touches_outside).collect();
            while let Some(slot) = stack.pop() {
                if self.is_hole(slot) && !std::mem::replace(&mut open[slot], true) {
                    stack.extend((0..6).map(|side| self.beside(slot, side)));
                }
            }
        }
        let mut rim = Vec::new();
        for slot in self.rim_cells() {
            let outer = |&side: &usize| !self.has_holes || open[self.beside(slot, side)];
            rim.extend(sides(self.boundary(slot)).filter(outer).map(|side| Gate { slot, side }));
        }
        rim
    }

    pub(crate) fn port(&self, gate: Gate) -> crate::Port {
        crate::Port::new(self.hex(gate.slot), Direction::ALL[gate.side])
    }
}

/// The top left cell, the columns and the rows of the smallest window that holds some cells.
pub(crate) fn bounds(cells: impl Iterator<Item = Hex>) -> (OddR, u32, u32) {
    let none = [i32::MAX, i32::MAX, i32::MIN, i32::MIN];
    let [left, top, right, bottom] = cells.map(OddR::from).fold(none, |[a, b, c, d], at| {
        [a.min(at.col), b.min(at.row), c.max(at.col), d.max(at.row)]
    });
    (
        OddR::new(left, top),
        left.abs_diff(right).saturating_add(1),
        top.abs_diff(bottom).saturating_add(1),
    )
}

/// One side of one cell, such as a port.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Gate {
    pub(crate) slot: Slot,
    pub(crate) side: usize,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_and_boundaries_agree_with_hex_arithmetic() {
        let mut shapes: Vec<Shape> = (0..4).map(Shape::hexagon).collect();
        for (width, height) in (1..6).flat_map(|w| (1..6).map(move |h| (w, h))) {
            shapes.extend([Shape::rectangle(width, height), Shape::parallelogram(width, height)]);
            shapes.push(Shape::flat_rectangle(width, height));
        }
        for shape in shapes {
            for holes in [&[][..], &[Hex::new(1, 1), Hex::new(0, 2)]] {
                let lattice = Lattice::new(shape, holes);
                assert_eq!(lattice.cells().count(), lattice.cell_count());
                for (slot, hex) in lattice.hexes() {
                    assert_eq!((lattice.slot(hex), lattice.hex(slot)), (Some(slot), hex));
                    for (side, direction) in Direction::ALL.into_iter().enumerate() {
                        let beside = hex.neighbour(direction);
                        let is_cell = shape.contains(beside) && !holes.contains(&beside);
                        let next = lattice.step(slot, side);
                        assert_eq!(lattice.is_cell(next), is_cell, "{shape:?} {hex:?} {side}");
                        assert_eq!(lattice.slot(beside), is_cell.then_some(next));
                        assert_eq!(lattice.boundary(slot) >> side & 1 == 0, is_cell);
                    }
                }
            }
        }
    }
}
