//! What a scenario tells the built-in players to do with a unit.

use hexgeo_files::draft;

use crate::{BoardSize, Pos};

draft! {
    /// Keeps a unit at its post while a built-in player has it. The rules do not enforce it.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Orders {
        /// The hex to guard.
        pub guard: Pos,
        /// How far from that hex it may go. From further off, it makes its way back.
        pub radius: u32 = 2 => [range = 0..=BoardSize::MAX_SIDE],
    }
}

impl Orders {
    /// Orders to stay within `radius` of a hex.
    pub const fn guard(guard: Pos, radius: u32) -> Self {
        Self { guard, radius }
    }

    pub(crate) fn covers(self, pos: Pos) -> bool {
        self.guard.distance(pos) <= self.radius
    }
}
