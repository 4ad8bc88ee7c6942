use std::fmt;

use hexgeo::Hex;

use crate::{PlayerId, TileId};

/// The one or two tiles of a draw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Draw {
    /// A draw of one tile holds it twice, so that equal draws compare equal.
    tiles: [TileId; 2],
    len: u8,
}

impl Draw {
    /// A draw of one tile.
    pub const fn one(tile: TileId) -> Self {
        Self { tiles: [tile, tile], len: 1 }
    }

    /// A draw of two tiles, as the Descendants of Draco make.
    pub const fn two(first: TileId, second: TileId) -> Self {
        Self { tiles: [first, second], len: 2 }
    }

    /// The tiles, in the order drawn.
    pub fn tiles(&self) -> &[TileId] {
        &self.tiles[..usize::from(self.len)]
    }

    pub(crate) fn from_slice(tiles: &[TileId]) -> Option<Self> {
        match *tiles {
            [tile] => Some(Self::one(tile)),
            [first, second] => Some(Self::two(first, second)),
            _ => None,
        }
    }
}

impl fmt::Debug for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.tiles().fmt(f)
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.tiles() {
            [first, second] => write!(f, "tiles {first} and {second}"),
            _ => write!(f, "tile {}", self.tiles[0]),
        }
    }
}

hexgeo_files::draft! {
    /// The state between the two steps of exploring: tiles drawn face up, not yet placed or
    /// discarded.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Hand {
        /// The explorer.
        pub(crate) player: PlayerId,
        /// The zone that is being explored.
        pub(crate) zone: Hex,
        /// The tiles, in the order drawn.
        pub(crate) draw: Draw => [name = "tiles"],
        /// The explorer has drawn one tile of two, and may still draw the other.
        pub(crate) may_draw_second: bool => [omit],
    }
}

impl Hand {
    /// The explorer.
    pub fn player(&self) -> PlayerId {
        self.player
    }

    /// The zone that is being explored.
    pub fn zone(&self) -> Hex {
        self.zone
    }

    /// The tiles, in the order drawn.
    pub fn tiles(&self) -> &[TileId] {
        self.draw.tiles()
    }

    /// Whether the explorer may still [draw a second tile](crate::Action::DrawSecond).
    pub fn may_draw_second(&self) -> bool {
        self.may_draw_second
    }
}
