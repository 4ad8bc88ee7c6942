use std::iter::FusedIterator;

use crate::shapes::exact_hint;
use crate::{Direction, Hex, Rotation};

/// Which hex a line takes where it passes exactly between two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tie {
    /// The earlier in row-major order: the upper one, or the left of two in one row.
    #[default]
    Earlier,
    /// The later in row-major order.
    Later,
}

impl Tie {
    /// Both ways to break a tie.
    pub const ALL: [Tie; 2] = [Tie::Earlier, Tie::Later];
}

impl Hex {
    /// The hexes on the straight line to `end`, both ends included, with [`Tie::Earlier`].
    ///
    /// A line keeps its shape when it is moved or reversed.
    ///
    /// ```
    /// use hexgeo::{Hex, Tie};
    ///
    /// let end = Hex::new(2, -1);
    /// assert_eq!(Hex::ORIGIN.line_to(end).nth(1), Some(Hex::new(1, -1)));
    /// assert_eq!(Hex::ORIGIN.line_to_with(end, Tie::Later).nth(1), Some(Hex::new(1, 0)));
    /// ```
    #[inline]
    pub fn line_to(self, end: Hex) -> Line {
        self.line_to_with(end, Tie::Earlier)
    }

    /// The line to `end` that breaks ties as `tie` says.
    #[inline]
    pub fn line_to_with(self, end: Hex, tie: Tie) -> Line {
        let (direction, straight, bent) = sextant(end - self);
        let step = direction.offset();
        let bent_step = (direction + Rotation::wrapping(1)).offset();
        let steps = straight + bent;
        let bend_at_tie = (bent_step < step) == (tie == Tie::Earlier);
        Line {
            next: self,
            left: steps as u64 + 1,
            step,
            bent_step,
            error: -steps - i64::from(!bend_at_tie),
            gain: 2 * bent,
            drop: 2 * steps,
        }
    }
}

/// Splits `delta` into steps in one direction and steps in the next, neither count negative.
#[inline]
fn sextant(delta: Hex) -> (Direction, i64, i64) {
    let (q, r) = (i64::from(delta.q), i64::from(delta.r));
    let s = -q - r;
    match (q >= 0, r >= 0, s >= 0) {
        (true, false, false) => (Direction::East, -s, -r),
        (true, _, true) => (Direction::NorthEast, q, s),
        (false, false, _) => (Direction::NorthWest, -r, -q),
        (false, true, true) => (Direction::West, s, r),
        (false, true, false) => (Direction::SouthWest, -q, -s),
        (true, true, false) => (Direction::SouthEast, r, q),
    }
}

/// The iterator of [`Hex::line_to`].
#[derive(Clone, Debug)]
pub struct Line {
    next: Hex,
    left: u64,
    step: Hex,
    bent_step: Hex,
    // Bresenham's method: the line bends when the error reaches 0.
    error: i64,
    gain: i64,
    drop: i64,
}

impl Iterator for Line {
    type Item = Hex;

    #[inline]
    fn next(&mut self) -> Option<Hex> {
        self.left = self.left.checked_sub(1)?;
        let hex = self.next;
        self.error += self.gain;
        let bends = self.error >= 0;
        self.error -= if bends { self.drop } else { 0 };
        self.next += if bends { self.bent_step } else { self.step };
        Some(hex)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        exact_hint(self.left)
    }
}

impl ExactSizeIterator for Line {}
impl FusedIterator for Line {}
