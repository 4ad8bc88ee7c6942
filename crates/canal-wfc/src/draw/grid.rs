//! The grid of pixels that sprites are stamped on, which is the same in our pictures and in Tiled.

use hexgeo::{Layout, Orientation};

use super::TileSize;
#[cfg(feature = "raster")]
use crate::HexInImage;
use crate::{Map, Shape};

/// The size of a hex, and of the sprites that may overhang it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    pub(crate) hex: TileSize,
    /// Tiled's hex side length, which sets how closely the staggered lines follow each other.
    pub(crate) side: u32,
    /// The pixels by which a sprite reaches past its hex: left, up, right and down.
    pub(crate) overhang: [u32; 4],
}

impl Grid {
    /// Hexes of the usual proportions. Where pixels do not divide, lines overlap rather than part.
    pub(crate) fn new(hex: TileSize) -> Self {
        let long = [hex.width, hex.height][stagger_axis(hex.orientation)] & !1;
        Self { hex, side: 2 * (3 * long / 4) - long, overhang: [0; 4] }
    }

    /// Hexes of this size, with the proportions of `art`.
    #[cfg(feature = "raster")]
    pub(crate) fn like(art: HexInImage, hex: TileSize) -> Self {
        let (usual, axis) = (Self::new(hex), stagger_axis(hex.orientation));
        let (from, to) = ([art.width, art.height][axis], [hex.width, hex.height][axis]);
        let scaled =
            |side: u32| (u64::from(side.min(from)) * u64::from(to) / u64::from(from)) as u32;
        Self { side: art.side.map_or(usual.side, scaled), ..usual }
    }

    /// The pixels from one column to the next, and from one row to the next. Tiled rounds a hex's
    /// box down to even numbers.
    pub(crate) fn pitch(self) -> [u32; 2] {
        let mut pitch = [self.hex.width & !1, self.hex.height & !1];
        let along = &mut pitch[stagger_axis(self.hex.orientation)];
        *along = (*along + self.side) / 2;
        pitch
    }

    pub(super) fn layout(self) -> Layout {
        let mut regular = [3.0_f64.sqrt(); 2];
        regular[stagger_axis(self.hex.orientation)] = 1.5;
        let [x, y] = [0, 1].map(|axis| f64::from(self.pitch()[axis]) / regular[axis]);
        Layout::new(self.hex.orientation, 1.0).with_scale(x, y)
    }

    /// The width and height of a sprite.
    pub(crate) fn sprite_size(self) -> [u32; 2] {
        let [left, up, right, down] = self.overhang;
        [left + self.hex.width + right, up + self.hex.height + down]
    }

    /// From the top left of a sprite to the pixel at the centre of its cell.
    pub(super) fn anchor(self) -> [u32; 2] {
        [self.overhang[0] + self.hex.width / 2, self.overhang[1] + self.hex.height / 2]
    }
}

/// The axis along which every other line is shifted: 1, down, for pointy hexes, and 0 for flat ones.
pub(crate) fn stagger_axis(orientation: Orientation) -> usize {
    usize::from(orientation == Orientation::Pointy)
}

impl Map {
    /// Which way its hexes stand in pictures and Tiled maps, unless their options say: flat-top if
    /// its shape or its set's art is.
    pub fn orientation(&self) -> Orientation {
        match self.config().shape() {
            Shape::FlatRectangle { .. } => Orientation::Flat,
            _ => self.tileset().orientation(),
        }
    }
}
