use std::fmt;

use hexgeo::Hex;

use crate::{ZoneId, ZoneLayout, ring_radius};

/// A way in which a [`ZoneLayout`] is not a valid board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Defect {
    /// The cell has more than one id.
    SharedCell(Hex),
    /// The id's cell is not in the ring that its hundreds claim.
    WrongRing(ZoneId),
    /// The cell lies within the rings that the layout numbers, but has no id.
    UnnamedCell(Hex),
}

impl fmt::Display for Defect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SharedCell(cell) => write!(f, "{cell} has more than one id"),
            Self::WrongRing(id) => write!(f, "zone {id} lies outside ring {}", id.ring()),
            Self::UnnamedCell(cell) => write!(f, "{cell} has no id"),
        }
    }
}

impl ZoneLayout {
    /// Works out every defect from the table: shared cells, then wrong rings, then unnamed cells.
    pub fn defects(&self) -> Vec<Defect> {
        let shared = self.0.ids.iter().filter(|(_, ids)| ids.len() > 1);
        let misplaced = self.zones().filter(|&(id, cell)| id.ring() != ring_radius(cell));
        let rings = self.zones().map(|(id, _)| id.ring()).max().unwrap_or(0);
        let unnamed = Hex::ORIGIN.range(rings).filter(|&cell| self.ids(cell).is_empty());
        let mut defects: Vec<Defect> = shared
            .map(|(&cell, _)| Defect::SharedCell(cell))
            .chain(misplaced.map(|(id, _)| Defect::WrongRing(id)))
            .chain(unnamed.map(Defect::UnnamedCell))
            .collect();
        defects.sort();
        defects
    }
}
