use std::fmt;
use std::iter::FusedIterator;
use std::ops::{BitAnd, BitOr, BitXor, Not, Sub};

use crate::{Direction, Rotation};

/// A set of directions in six bits; bit `d` stands for direction `d`.
///
/// ```
/// use hexgeo::{Direction::*, DirectionSet, Rotation};
///
/// let straight = DirectionSet::from([East, West]);
/// let turned = straight.rotated(Rotation::wrapping(1));
/// assert_eq!(turned.iter().collect::<Vec<_>>(), [NorthEast, SouthWest]);
/// assert!((straight & turned).is_empty());
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DirectionSet(u8);

impl DirectionSet {
    /// No direction.
    pub const EMPTY: DirectionSet = DirectionSet(0);

    /// All six directions.
    pub const ALL: DirectionSet = DirectionSet(0b11_1111);

    /// The set with these bits, if only the low six are used.
    #[inline]
    pub const fn from_bits(bits: u8) -> Option<DirectionSet> {
        if bits < 64 { Some(DirectionSet(bits)) } else { None }
    }

    /// The set of the low six of these bits.
    #[inline]
    pub const fn from_bits_truncate(bits: u8) -> DirectionSet {
        DirectionSet(bits & DirectionSet::ALL.0)
    }

    /// The bits, 0 to 63.
    #[inline]
    pub const fn bits(self) -> u8 {
        self.0
    }

    /// Whether `direction` is in the set.
    #[inline]
    pub const fn contains(self, direction: Direction) -> bool {
        self.0 >> direction.index() & 1 != 0
    }

    /// This set and `direction`.
    #[inline]
    #[must_use]
    pub const fn with(self, direction: Direction) -> DirectionSet {
        DirectionSet(self.0 | 1 << direction.index())
    }

    /// This set less `direction`.
    #[inline]
    #[must_use]
    pub const fn without(self, direction: Direction) -> DirectionSet {
        DirectionSet(self.0 & !(1 << direction.index()))
    }

    /// Adds `direction`.
    #[inline]
    pub const fn insert(&mut self, direction: Direction) {
        *self = self.with(direction);
    }

    /// Removes `direction`.
    #[inline]
    pub const fn remove(&mut self, direction: Direction) {
        *self = self.without(direction);
    }

    /// The number of directions.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether the set has no direction.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The set with each direction turned.
    #[inline]
    #[must_use]
    pub const fn rotated(self, rotation: Rotation) -> DirectionSet {
        let shifted = (self.0 as u16) << rotation.steps();
        DirectionSet::from_bits_truncate((shifted | shifted >> 6) as u8)
    }

    /// The directions, in index order.
    #[inline]
    pub const fn iter(self) -> Directions {
        Directions(self)
    }
}

/// The directions of a [`DirectionSet`], in index order.
#[derive(Clone, Debug)]
pub struct Directions(DirectionSet);

impl Iterator for Directions {
    type Item = Direction;

    #[inline]
    fn next(&mut self) -> Option<Direction> {
        let first = Direction::from_index(self.0.0.trailing_zeros() as usize)?;
        self.0.0 &= self.0.0 - 1;
        Some(first)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.0.len(), Some(self.0.len()))
    }
}

impl ExactSizeIterator for Directions {}
impl FusedIterator for Directions {}

impl IntoIterator for DirectionSet {
    type Item = Direction;
    type IntoIter = Directions;
    #[inline]
    fn into_iter(self) -> Directions {
        self.iter()
    }
}

impl FromIterator<Direction> for DirectionSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Direction>>(directions: I) -> DirectionSet {
        directions.into_iter().fold(DirectionSet::EMPTY, DirectionSet::with)
    }
}

impl From<Direction> for DirectionSet {
    #[inline]
    fn from(direction: Direction) -> DirectionSet {
        DirectionSet::EMPTY.with(direction)
    }
}

impl<const N: usize> From<[Direction; N]> for DirectionSet {
    #[inline]
    fn from(directions: [Direction; N]) -> DirectionSet {
        directions.into_iter().collect()
    }
}

impl fmt::Debug for DirectionSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

macro_rules! set_operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $name for DirectionSet {
            type Output = DirectionSet;
            #[inline]
            fn $method(self, other: DirectionSet) -> DirectionSet {
                let ($a, $b) = (self.0, other.0);
                DirectionSet($bits)
            }
        }
    };
}

set_operator!(BitAnd, bitand, |a, b| a & b);
set_operator!(BitOr, bitor, |a, b| a | b);
set_operator!(BitXor, bitxor, |a, b| a ^ b);
set_operator!(Sub, sub, |a, b| a & !b);

impl Not for DirectionSet {
    type Output = DirectionSet;
    #[inline]
    fn not(self) -> DirectionSet {
        DirectionSet::ALL - self
    }
}
