use hexgeo::Hex;

use crate::word::words;

/// The farthest ring that may hold a sector. Even a straight line of the most tiles that a set
/// may have stops well short of it.
pub const MAX_RING: u32 = 4000;

words! {
    /// One of the three regions that have a stack of their own.
    pub enum Ring {
        /// Ring 1.
        Inner = "inner",
        /// Ring 2.
        Middle = "middle",
        /// Ring 3 and beyond.
        Outer = "outer",
    }
}

impl Ring {
    pub(crate) const EACH: [Self; 3] = [Self::Inner, Self::Middle, Self::Outer];

    /// The stack that a zone takes its tile from; none for the centre and beyond [`MAX_RING`].
    #[inline]
    pub fn of(zone: Hex) -> Option<Self> {
        match ring_radius(zone) {
            1 => Some(Self::Inner),
            2 => Some(Self::Middle),
            3..=MAX_RING => Some(Self::Outer),
            _ => None,
        }
    }
}

/// The number of steps from the galactic centre, exact for every cell.
///
/// ```
/// use eclipse_map::{Hex, ring_radius};
///
/// assert_eq!(ring_radius(Hex::new(2, -1)), 2);
/// assert_eq!(ring_radius(Hex::new(2, 1)), 3);
/// ```
#[inline]
pub fn ring_radius(cell: Hex) -> u32 {
    let (q, r) = (i64::from(cell.q), i64::from(cell.r));
    u32::try_from(q.abs().max(r.abs()).max((q + r).abs())).unwrap_or(u32::MAX)
}
