use std::ops::{Index, IndexMut};

use crate::{Direction, Rotation};

/// One value for each direction, indexed by [`Direction`].
///
/// ```
/// use hexgeo::{Direction, PerDirection, Rotation};
///
/// let edges = PerDirection::new(['a', 'b', 'c', 'd', 'e', 'f']);
/// assert_eq!(edges[Direction::West], 'd');
/// assert_eq!(edges.rotated(Rotation::wrapping(1))[Direction::NorthEast], 'a');
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub struct PerDirection<T>([T; 6]);

impl<T> PerDirection<T> {
    /// The values in direction order, from east.
    #[inline]
    pub const fn new(values: [T; 6]) -> Self {
        PerDirection(values)
    }

    /// Calls `value` for each direction, in order.
    #[inline]
    pub fn from_fn(value: impl FnMut(Direction) -> T) -> Self {
        PerDirection(Direction::ALL.map(value))
    }

    /// The values in direction order.
    #[inline]
    pub const fn as_array(&self) -> &[T; 6] {
        &self.0
    }

    /// The values in direction order.
    #[inline]
    pub fn into_array(self) -> [T; 6] {
        self.0
    }

    /// Each direction with its value, in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Direction, &T)> + Clone {
        Direction::ALL.into_iter().zip(&self.0)
    }

    /// Converts each value.
    #[inline]
    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> PerDirection<U> {
        PerDirection(self.0.map(convert))
    }

    /// The values after a turn: what was at `d` is at `d + rotation`.
    #[inline]
    #[must_use]
    pub fn rotated(mut self, rotation: Rotation) -> Self {
        self.0.rotate_right(usize::from(rotation.steps()));
        self
    }
}

impl<T> From<[T; 6]> for PerDirection<T> {
    #[inline]
    fn from(values: [T; 6]) -> Self {
        PerDirection(values)
    }
}

/// Yields the values alone, in direction order.
impl<T> IntoIterator for PerDirection<T> {
    type Item = T;
    type IntoIter = std::array::IntoIter<T, 6>;
    #[inline]
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

impl<T> Index<Direction> for PerDirection<T> {
    type Output = T;
    #[inline]
    fn index(&self, direction: Direction) -> &T {
        &self.0[direction.index()]
    }
}

impl<T> IndexMut<Direction> for PerDirection<T> {
    #[inline]
    fn index_mut(&mut self, direction: Direction) -> &mut T {
        &mut self.0[direction.index()]
    }
}
