use std::iter::FusedIterator;

use crate::{Direction, Hex, Rotation};

impl Hex {
    /// The hexes exactly `radius` steps away, counter-clockwise from the one due east.
    ///
    /// Radius 0 gives this hex alone.
    ///
    /// ```
    /// use hexgeo::Hex;
    ///
    /// assert!(Hex::ORIGIN.ring(1).eq(Hex::ORIGIN.neighbours()));
    /// assert_eq!(Hex::ORIGIN.ring(3).len(), 18);
    /// ```
    #[inline]
    pub fn ring(self, radius: u32) -> Ring {
        Ring {
            next: self + Direction::East.offset() * radius as i32,
            heading: Direction::NorthWest,
            left_on_side: radius.max(1),
            sides_left: if radius == 0 { 0 } else { 5 },
            radius,
        }
    }

    /// The hexes at most `radius` steps away, ring by ring from this one outward.
    #[inline]
    pub fn spiral(self, radius: u32) -> impl Iterator<Item = Hex> + Clone {
        (0..=radius).flat_map(move |ring| self.ring(ring))
    }

    /// The hexes at most `radius` steps away, in row-major order.
    ///
    /// ```
    /// use hexgeo::Hex;
    ///
    /// assert_eq!(Hex::ORIGIN.range(2).len(), 19);
    /// assert!(Hex::ORIGIN.range(2).is_sorted());
    /// ```
    #[inline]
    pub fn range(self, radius: u32) -> Range {
        let radius = i64::from(radius.min(i32::MAX as u32));
        let total = 3 * radius as u64 * (radius as u64 + 1) + 1;
        let mut range =
            Range { centre: self, radius, row: -radius - 1, next: self, in_row: 0, later: total };
        range.start_row();
        range
    }
}

#[inline]
pub(crate) fn exact_hint(len: u64) -> (usize, Option<usize>) {
    let len = usize::try_from(len).unwrap_or(usize::MAX);
    (len, Some(len))
}

/// The iterator of [`Hex::ring`].
#[derive(Clone, Debug)]
pub struct Ring {
    next: Hex,
    heading: Direction,
    left_on_side: u32,
    sides_left: u8,
    radius: u32,
}

impl Ring {
    #[inline]
    fn turn_corner(&mut self) -> Option<()> {
        self.sides_left = self.sides_left.checked_sub(1)?;
        self.heading = self.heading + Rotation::wrapping(1);
        self.left_on_side = self.radius;
        Some(())
    }
}

impl Iterator for Ring {
    type Item = Hex;

    #[inline]
    fn next(&mut self) -> Option<Hex> {
        if self.left_on_side == 0 {
            self.turn_corner()?;
        }
        self.left_on_side -= 1;
        let hex = self.next;
        self.next += self.heading;
        Some(hex)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let later = u64::from(self.sides_left) * u64::from(self.radius);
        exact_hint(later + u64::from(self.left_on_side))
    }

    #[inline]
    fn fold<B, F: FnMut(B, Hex) -> B>(mut self, mut sum: B, mut add: F) -> B {
        loop {
            let step = self.heading.offset();
            for _ in 0..self.left_on_side {
                sum = add(sum, self.next);
                self.next += step;
            }
            if self.turn_corner().is_none() {
                return sum;
            }
        }
    }
}

impl ExactSizeIterator for Ring {}
impl FusedIterator for Ring {}

/// The iterator of [`Hex::range`].
#[derive(Clone, Debug)]
pub struct Range {
    centre: Hex,
    radius: i64,
    /// The current row, counted from the centre's.
    row: i64,
    next: Hex,
    in_row: u32,
    /// The number of hexes in the rows after the current one.
    later: u64,
}

impl Range {
    #[inline]
    fn start_row(&mut self) -> Option<()> {
        if self.later == 0 {
            return None;
        }
        self.row += 1;
        let first = -self.radius - self.row.min(0);
        self.next = self.centre + Hex::new(first as i32, self.row as i32);
        self.in_row = (2 * self.radius + 1 - self.row.abs()) as u32;
        self.later -= u64::from(self.in_row);
        Some(())
    }
}

impl Iterator for Range {
    type Item = Hex;

    #[inline]
    fn next(&mut self) -> Option<Hex> {
        if self.in_row == 0 {
            self.start_row()?;
        }
        self.in_row -= 1;
        let hex = self.next;
        self.next += Direction::East;
        Some(hex)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        exact_hint(self.later + u64::from(self.in_row))
    }

    #[inline]
    fn fold<B, F: FnMut(B, Hex) -> B>(mut self, mut sum: B, mut add: F) -> B {
        loop {
            for step in 0..self.in_row {
                sum = add(sum, self.next + Hex::new(step as i32, 0));
            }
            if self.start_row().is_none() {
                return sum;
            }
        }
    }
}

impl ExactSizeIterator for Range {}
impl FusedIterator for Range {}
