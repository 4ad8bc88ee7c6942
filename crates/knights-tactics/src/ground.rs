//! What a hex is made of, as the board and the rules' tables both hold it.

use crate::Terrain;

/// A terrain type's place in the rules: the built-in ones in their order, then the file's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TerrainKind(pub(crate) u8);

impl From<Terrain> for TerrainKind {
    fn from(terrain: Terrain) -> Self {
        Self(terrain as u8)
    }
}

/// A terrain type, what it stops, and whether a castle stands on it, in one byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Ground(u8);

impl Ground {
    pub(crate) const KINDS: usize = 32;
    pub(crate) const CODES: usize = 128;
    const NO_TERRAIN: u8 = 31;
    const WALLED: u8 = 32;
    const BLOCKS: u8 = 64;
    const IMPASSABLE: u8 = 128;

    /// What a player has for a hex that it has never seen.
    pub(crate) const HIDDEN: Self = Self(Self::NO_TERRAIN);
    pub(crate) const RIM: Self = Self(Self::NO_TERRAIN | Self::WALLED | Self::BLOCKS);

    pub(crate) const fn new(kind: TerrainKind, is_passable: bool, blocks_sight: bool) -> Self {
        let stops_units = if is_passable { 0 } else { Self::IMPASSABLE };
        Self(kind.0 | stops_units | if blocks_sight { Self::BLOCKS } else { 0 })
    }

    pub(crate) const fn code(self) -> usize {
        self.0 as usize % Self::CODES
    }

    pub(crate) const fn kind(self) -> usize {
        self.0 as usize % Self::KINDS
    }

    /// Whether it is neither hidden nor the rim.
    pub(crate) const fn has_terrain(self) -> bool {
        self.kind() != Self::NO_TERRAIN as usize
    }

    pub(crate) const fn blocks_sight(self) -> bool {
        self.0 & Self::BLOCKS != 0
    }

    pub(crate) const fn is_walled(self) -> bool {
        self.0 & Self::WALLED != 0
    }

    pub(crate) const fn with_walls(self, walled: bool) -> Self {
        Self(self.0 & !Self::WALLED | if walled { Self::WALLED } else { 0 })
    }

    /// Whether a unit of the standard classes could stand here. Hidden ground is taken as plains.
    pub(crate) const fn is_open(self) -> bool {
        self.0 & (Self::WALLED | Self::IMPASSABLE) == 0
    }
}
