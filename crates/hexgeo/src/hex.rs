use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use crate::{Direction, PerDirection, Rotation};

/// A hex in axial coordinates: `q` grows to the east and `r` to the south-east.
///
/// Hexes are ordered row-major: by `r`, then by `q`.
///
/// Every operation is exact while coordinates stay within [`Hex::LIMIT`]. Beyond it arithmetic
/// wraps, so results mean nothing, but nothing panics.
///
/// ```
/// use hexgeo::{Direction, Hex};
///
/// let hex = Hex::new(2, -1);
/// assert_eq!(hex.s(), -1);
/// assert_eq!(hex + Direction::SouthWest, Hex::new(1, 0));
/// assert_eq!(hex.distance(Hex::new(-1, 0)), 3);
/// assert!(Hex::new(9, 0) < Hex::new(0, 1));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hex {
    /// The position along the row.
    pub q: i32,
    /// The row.
    pub r: i32,
}

impl Hex {
    /// The hex at (0, 0).
    pub const ORIGIN: Hex = Hex::new(0, 0);

    /// The greatest magnitude of `q` and `r`. Deserialising and [`Grid`](crate::Grid) check it.
    pub const LIMIT: i32 = 100_000_000;

    /// The hex at (`q`, `r`).
    #[inline]
    pub const fn new(q: i32, r: i32) -> Hex {
        Hex { q, r }
    }

    /// The third cube coordinate: `q + r + s` is 0.
    #[inline]
    pub const fn s(self) -> i32 {
        self.q.wrapping_add(self.r).wrapping_neg()
    }

    /// Whether both coordinates are within [`Hex::LIMIT`].
    #[inline]
    pub const fn is_within_limit(self) -> bool {
        self.q.unsigned_abs() <= Hex::LIMIT as u32 && self.r.unsigned_abs() <= Hex::LIMIT as u32
    }

    /// The number of steps from the origin.
    #[inline]
    pub fn length(self) -> u32 {
        let (q, r, s) = (self.q, self.r, self.s());
        q.unsigned_abs().wrapping_add(r.unsigned_abs()).wrapping_add(s.unsigned_abs()) / 2
    }

    /// The number of steps to `other`.
    #[inline]
    pub fn distance(self, other: Hex) -> u32 {
        (self - other).length()
    }

    /// The adjacent hex in `direction`; the same as `self + direction`.
    #[inline]
    #[doc(alias = "neighbor")]
    pub fn neighbour(self, direction: Direction) -> Hex {
        self + direction.offset()
    }

    /// The six adjacent hexes, in direction order.
    #[inline]
    #[doc(alias = "neighbors")]
    pub fn neighbours(self) -> PerDirection<Hex> {
        PerDirection::from_fn(|direction| self + direction)
    }

    /// The direction of `other`, if it is adjacent.
    #[inline]
    pub fn direction_to(self, other: Hex) -> Option<Direction> {
        let step = other - self;
        Direction::ALL.into_iter().find(|d| d.offset() == step)
    }

    /// This hex turned about the origin. One step takes east to north-east.
    ///
    /// ```
    /// use hexgeo::{Hex, Rotation};
    ///
    /// assert_eq!(Hex::new(2, 0).rotated(Rotation::wrapping(1)), Hex::new(2, -2));
    /// ```
    #[inline]
    #[must_use]
    pub fn rotated(self, rotation: Rotation) -> Hex {
        let (q, r, s) = (self.q, self.r, self.s());
        match rotation.steps() {
            0 => self,
            1 => -Hex::new(s, q),
            2 => Hex::new(r, s),
            3 => -self,
            4 => Hex::new(s, q),
            _ => -Hex::new(r, s),
        }
    }

    /// This hex turned about `centre`.
    #[inline]
    #[must_use]
    pub fn rotated_about(self, centre: Hex, rotation: Rotation) -> Hex {
        centre + (self - centre).rotated(rotation)
    }

    /// This hex mirrored in the line that runs through `centre` in direction `axis`.
    ///
    /// ```
    /// use hexgeo::{Direction, Hex};
    ///
    /// let north_east = Hex::new(1, -1);
    /// assert_eq!(north_east.reflected_along(Hex::ORIGIN, Direction::East), Hex::new(0, 1));
    /// assert_eq!(north_east.reflected_across(Hex::ORIGIN, Direction::East), Hex::new(0, -1));
    /// ```
    #[must_use]
    pub fn reflected_along(self, centre: Hex, axis: Direction) -> Hex {
        let turn = axis - Direction::East;
        let level = (self - centre).rotated(-turn);
        centre + (-Hex::new(level.s(), level.r)).rotated(turn)
    }

    /// This hex mirrored in the line through `centre` at right angles to `axis`, so that `axis`
    /// and its opposite change places.
    #[must_use]
    pub fn reflected_across(self, centre: Hex, axis: Direction) -> Hex {
        centre - (self.reflected_along(centre, axis) - centre)
    }
}

impl Ord for Hex {
    #[inline]
    fn cmp(&self, other: &Hex) -> Ordering {
        (self.r, self.q).cmp(&(other.r, other.q))
    }
}

impl PartialOrd for Hex {
    #[inline]
    fn partial_cmp(&self, other: &Hex) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Writes `(q, r)`.
impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.q, self.r)
    }
}

impl From<(i32, i32)> for Hex {
    #[inline]
    fn from((q, r): (i32, i32)) -> Hex {
        Hex::new(q, r)
    }
}

impl Add for Hex {
    type Output = Hex;
    #[inline]
    fn add(self, other: Hex) -> Hex {
        Hex::new(self.q.wrapping_add(other.q), self.r.wrapping_add(other.r))
    }
}

impl Add<Direction> for Hex {
    type Output = Hex;
    #[inline]
    fn add(self, direction: Direction) -> Hex {
        self.neighbour(direction)
    }
}

impl Sub for Hex {
    type Output = Hex;
    #[inline]
    fn sub(self, other: Hex) -> Hex {
        Hex::new(self.q.wrapping_sub(other.q), self.r.wrapping_sub(other.r))
    }
}

impl Neg for Hex {
    type Output = Hex;
    #[inline]
    fn neg(self) -> Hex {
        Hex::ORIGIN - self
    }
}

impl Mul<i32> for Hex {
    type Output = Hex;
    #[inline]
    fn mul(self, factor: i32) -> Hex {
        Hex::new(self.q.wrapping_mul(factor), self.r.wrapping_mul(factor))
    }
}

impl AddAssign for Hex {
    #[inline]
    fn add_assign(&mut self, other: Hex) {
        *self = *self + other;
    }
}

impl AddAssign<Direction> for Hex {
    #[inline]
    fn add_assign(&mut self, direction: Direction) {
        *self = *self + direction;
    }
}

impl SubAssign for Hex {
    #[inline]
    fn sub_assign(&mut self, other: Hex) {
        *self = *self - other;
    }
}
