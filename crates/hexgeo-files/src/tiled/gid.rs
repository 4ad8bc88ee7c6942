//! What a cell of a Tiled map holds.

use hexgeo::Rotation;

const FLIP_ACROSS: u32 = 0x8000_0000;
const FLIP_DOWN: u32 = 0x4000_0000;
const TURN_60: u32 = 0x2000_0000;
const TURN_120: u32 = 0x1000_0000;

/// A global tile id, with the flags that flip the tile and then turn it clockwise. 0 is no tile.
///
/// ```
/// use hexgeo::Rotation;
/// use hexgeo_files::tiled::Gid;
///
/// // Both flips are half a turn, and the last flag adds 120° clockwise.
/// let gid = Gid(0xD000_0007);
/// assert_eq!((gid.id(), gid.is_mirrored(), gid.rotation()), (7, false, Rotation::wrapping(1)));
/// assert_eq!(Gid(7).turned(Rotation::wrapping(1)), gid);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gid(pub u32);

impl Gid {
    /// The largest id.
    pub const MAX_ID: u32 = TURN_120 - 1;

    /// The tile `id`, mirrored from left to right if `mirrored`, and then turned.
    pub fn new(id: u32, mirrored: bool, rotation: Rotation) -> Self {
        let clockwise = usize::from((-rotation).steps());
        let flips =
            [0, FLIP_ACROSS | FLIP_DOWN][clockwise / 3] ^ [0, FLIP_ACROSS][usize::from(mirrored)];
        Self(id | flips | [0, TURN_60, TURN_120][clockwise % 3])
    }

    /// The id without its flags.
    pub fn id(self) -> u32 {
        self.0 & Self::MAX_ID
    }

    /// Whether the tile is mirrored from left to right before it is turned.
    pub fn is_mirrored(self) -> bool {
        self.has(FLIP_ACROSS) != self.has(FLIP_DOWN)
    }

    /// How far the tile is turned, counter-clockwise.
    pub fn rotation(self) -> Rotation {
        let steps = |flag: u32, steps: i32| i32::from(self.has(flag)) * steps;
        Rotation::wrapping(-(steps(TURN_60, 1) + steps(TURN_120, 2) + steps(FLIP_DOWN, 3)))
    }

    /// The same tile, turned further.
    #[must_use]
    pub fn turned(self, by: Rotation) -> Self {
        Self::new(self.id(), self.is_mirrored(), self.rotation() + by)
    }

    /// What shows when the tile `inner` is flipped and turned by these flags.
    #[must_use]
    pub fn applied_to(self, inner: Self) -> Self {
        let turn = if self.is_mirrored() { -inner.rotation() } else { inner.rotation() };
        Self::new(inner.id(), self.is_mirrored() != inner.is_mirrored(), turn + self.rotation())
    }

    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }
}
