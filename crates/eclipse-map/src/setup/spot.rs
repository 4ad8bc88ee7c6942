//! Where homes go, and how they are turned.

use hexgeo::{Direction, Hex, Rotation};

use crate::{RotationSet, ZoneId, ring_radius};

/// A ring-2 cell for a home or a guardian, by coordinates or by its id in the setup's layout.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Start {
    /// By coordinates.
    Cell(Hex),
    /// By zone id.
    Zone(ZoneId),
}

impl From<Hex> for Start {
    fn from(cell: Hex) -> Self {
        Self::Cell(cell)
    }
}

impl From<ZoneId> for Start {
    fn from(id: ZoneId) -> Self {
        Self::Zone(id)
    }
}

/// The starting spots of a game, in the order of the seats; none unless there are 2 to 6 players.
///
/// Each lies two steps from the centre in one direction. Six players use them all.
///
/// ```
/// use eclipse_map::{Hex, starting_spots};
///
/// assert_eq!(starting_spots(2), [Hex::new(2, 0), Hex::new(-2, 0)]);
/// ```
pub fn starting_spots(players: usize) -> Vec<Hex> {
    let directions: &[usize] = match players {
        2 => &[0, 3],
        3 => &[0, 2, 4],
        4 => &[0, 1, 3, 4],
        5 => &[0, 1, 2, 3, 4],
        6 => &[0, 1, 2, 3, 4, 5],
        _ => &[],
    };
    directions.iter().map(|&d| Direction::ALL[d].offset() * 2).collect()
}

/// The rotation that setup gives a home or a guardian: its edge 0 faces a cell of ring 1. Between
/// two starting spots, `d` and `d + 1` both do, and this is `d`. None outside ring 2.
///
/// ```
/// use eclipse_map::{Hex, Rotation, home_rotation};
///
/// assert_eq!(home_rotation(Hex::new(2, 0)), Rotation::new(3));
/// assert_eq!(home_rotation(Hex::new(-1, -1)), Rotation::new(5)); // or 0
/// ```
pub fn home_rotation(cell: Hex) -> Option<Rotation> {
    let inward = inward_rotations(cell);
    inward.iter().find(|&rotation| !inward.contains(rotation - Rotation::wrapping(1)))
}

/// The rotations at which edge 0 of a tile in ring 2 faces ring 1.
pub(crate) fn inward_rotations(cell: Hex) -> RotationSet {
    let faces_in = |&turn: &Rotation| ring_radius(cell.neighbour(Direction::East + turn)) == 1;
    Rotation::ALL.into_iter().filter(|_| ring_radius(cell) == 2).filter(faces_in).collect()
}
