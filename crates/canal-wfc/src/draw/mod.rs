//! Pictures of maps and tile sets.

mod art;
mod lane;
mod map;
#[cfg(feature = "png")]
pub(crate) mod raster;
mod scenery;
pub(crate) mod sheet;

use hexgeo::svg::Element;
use hexgeo::{Layout, Point};

pub use self::map::SvgOptions;
use crate::TileSet;

/// The box around one hex, in whole pixels, so that sprites can be stamped without blurring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileSize {
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl TileSize {
    /// The nearest to a regular hex that is `size` from centre to corner.
    pub(crate) fn of_hex(size: u32) -> Self {
        let size = size.next_multiple_of(2);
        Self { width: 2 * (f64::from(size) * 0.866).round() as u32, height: 2 * size }
    }

    /// Stretches a regular hex of radius 1 to this size.
    fn stretch(self) -> Point {
        Point::new(f64::from(self.width) / 3.0_f64.sqrt(), f64::from(self.height) / 2.0)
    }

    fn layout(self) -> Layout {
        Layout::pointy(1.0).with_scale(self.stretch().x, self.stretch().y)
    }

    /// The picture of a variant at this size, centred on the origin.
    fn fit(self, art: art::Art<'_>) -> Element {
        let Point { x, y } = self.stretch() * (1.0 / lane::RADIUS);
        Element::new("g")
            .attr("transform", format_args!("scale({x:.4} {y:.4})"))
            .children(art.elements)
    }

    /// Defines a variant's picture, for [`stamp`] to refer to.
    fn define(self, tiles: &TileSet, variant: usize) -> Element {
        self.fit(art::Art::of(tiles.variant_at(variant))).attr("id", self.id(tiles, variant))
    }

    /// Differs between sets and sizes, so that several pictures can share one HTML page.
    fn id(self, tiles: &TileSet, variant: usize) -> String {
        let (entry, tile) = (tiles.table()[variant], tiles.variant_at(variant).tile());
        let bytes = tile.id().bytes().chain(entry.sockets).chain(self.height.to_le_bytes());
        let hash = bytes
            .fold(0x811C_9DC5_u32, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193));
        format!("t{variant}-{:04x}", hash >> 16)
    }
}

fn stamp(id: &str, at: Point) -> Element {
    Element::new("use").attr("href", format_args!("#{id}")).num("x", at.x).num("y", at.y)
}
