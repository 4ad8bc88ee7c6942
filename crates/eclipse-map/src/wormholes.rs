//! Turning patterns of wormholes.

use std::fmt;

use hexgeo::{Direction, DirectionSet, Directions, Rotation};

use crate::word::listed;

/// The lowest rotation that puts one of `wormholes` on `edge`; none for a tile without any.
///
/// ```
/// use eclipse_map::{Direction::*, DirectionSet, rotation_facing};
///
/// let straight = DirectionSet::from([East, West]);
/// let rotation = rotation_facing(straight, SouthWest).unwrap();
/// assert_eq!(rotation.steps(), 1);
/// assert_eq!(straight.rotated(rotation), DirectionSet::from([NorthEast, SouthWest]));
/// ```
pub fn rotation_facing(wormholes: DirectionSet, edge: Direction) -> Option<Rotation> {
    rotations_touching(wormholes, edge.into()).iter().next()
}

/// The rotations that put at least one of `wormholes` on one of `edges`.
#[inline]
pub(crate) fn rotations_touching(wormholes: DirectionSet, edges: DirectionSet) -> RotationSet {
    TOUCHING[usize::from(wormholes.bits() % 64)][usize::from(edges.bits() % 64)]
}

static TOUCHING: [[RotationSet; 64]; 64] = {
    let mut table = [[RotationSet::EMPTY; 64]; 64];
    let mut entry = 0;
    while entry < 64 * 64 * 6 {
        let (wormholes, edges, steps) = (entry / (64 * 6), entry / 6 % 64, entry % 6);
        let turned =
            DirectionSet::from_bits_truncate(wormholes as u8).rotated(Rotation::ALL[steps]);
        if turned.bits() & edges as u8 != 0 {
            table[wormholes][edges].0.insert(image(Rotation::ALL[steps]));
        }
        entry += 1;
    }
    table
};

/// Where a rotation takes the first direction. A [`RotationSet`] keeps it in the rotation's place.
#[inline]
const fn image(rotation: Rotation) -> Direction {
    Direction::ALL[rotation.steps() as usize]
}

/// A set of the six rotations, in one byte.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct RotationSet(DirectionSet);

impl RotationSet {
    /// No rotation.
    pub const EMPTY: Self = Self(DirectionSet::EMPTY);

    /// All six.
    pub const ALL: Self = Self(DirectionSet::ALL);

    /// Whether `rotation` is in the set.
    #[inline]
    pub const fn contains(self, rotation: Rotation) -> bool {
        self.0.contains(image(rotation))
    }

    /// The number of rotations.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.len()
    }

    /// Whether there is none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// The rotations, the lowest first.
    #[inline]
    pub const fn iter(self) -> Rotations {
        Rotations(self.0.iter())
    }

    /// Keeps only the lowest of any rotations at which a tile with `wormholes` looks the same.
    #[must_use]
    pub fn without_lookalikes(self, wormholes: DirectionSet) -> Self {
        let first_of_its_look = |&rotation: &Rotation| {
            let look = wormholes.rotated(rotation);
            self.iter().find(|&other| wormholes.rotated(other) == look) == Some(rotation)
        };
        self.iter().filter(first_of_its_look).collect()
    }
}

/// The rotations of a [`RotationSet`], the lowest first.
#[derive(Clone, Debug)]
pub struct Rotations(Directions);

impl Iterator for Rotations {
    type Item = Rotation;

    #[inline]
    fn next(&mut self) -> Option<Rotation> {
        self.0.next().map(|image| Rotation::ALL[image.index()])
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl ExactSizeIterator for Rotations {}

impl IntoIterator for RotationSet {
    type Item = Rotation;
    type IntoIter = Rotations;

    #[inline]
    fn into_iter(self) -> Rotations {
        self.iter()
    }
}

impl FromIterator<Rotation> for RotationSet {
    fn from_iter<I: IntoIterator<Item = Rotation>>(rotations: I) -> Self {
        Self(rotations.into_iter().map(image).collect())
    }
}

impl fmt::Debug for RotationSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter().map(Rotation::steps)).finish()
    }
}

/// Writes `0, 3`, or `none`.
impl fmt::Display for RotationSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&listed(*self))
    }
}

/// Wormholes as files and messages show them: by edge number.
#[derive(Clone, Copy)]
pub(crate) struct Edges(pub(crate) DirectionSet);

impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.0.iter().map(Direction::index).collect::<Vec<_>>())
    }
}
