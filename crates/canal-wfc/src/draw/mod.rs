//! Pictures of maps and tile sets.

mod art;
#[cfg(feature = "raster")]
pub(crate) mod artwork;
mod colour;
mod cover;
mod figures;
pub(crate) mod grid;
mod ground;
mod lane;
mod legend;
mod lines;
pub(crate) mod look;
mod map;
#[cfg(feature = "raster")]
pub(crate) mod raster;
mod route;
mod scenery;
pub(crate) mod sheet;
#[cfg(feature = "raster")]
pub(crate) mod sprite;
mod water;
mod ways;

use hexgeo::{Orientation, Point};
use hexgeo_files::svg::Element;

pub use self::map::SvgOptions;

/// The box around one hex, in whole pixels, so that sprites can be stamped without blurring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileSize {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) orientation: Orientation,
}

impl TileSize {
    /// The nearest to a regular hex that is `size` from centre to corner.
    pub(crate) fn of_hex(size: u32, orientation: Orientation) -> Self {
        let size = size.next_multiple_of(2);
        let (short, long) = (2 * (f64::from(size) * 0.866).round() as u32, 2 * size);
        match orientation {
            Orientation::Pointy => Self { width: short, height: long, orientation },
            Orientation::Flat => Self { width: long, height: short, orientation },
        }
    }

    fn extent(self) -> Point {
        Point::new(f64::from(self.width), f64::from(self.height))
    }

    /// Stretches a regular hex of radius 1 to this size.
    fn stretch(self) -> Point {
        let (extent, regular) = (self.extent(), regular_extent(self.orientation));
        Point::new(extent.x / regular.x, extent.y / regular.y)
    }

    /// A drawing of a pointy hex of [`lane::RADIUS`], brought to this size and orientation.
    fn fit(self, elements: impl IntoIterator<Item = Element>) -> Element {
        let Point { x, y } = self.stretch() * (1.0 / lane::RADIUS);
        let turn = if self.orientation == Orientation::Flat { " rotate(30)" } else { "" };
        Element::new("g")
            .attr("transform", format_args!("scale({x:.4} {y:.4}){turn}"))
            .children(elements)
    }
}

/// The box around a regular hex of radius 1.
fn regular_extent(orientation: Orientation) -> Point {
    match orientation {
        Orientation::Pointy => Point::new(3.0_f64.sqrt(), 2.0),
        Orientation::Flat => Point::new(2.0, 3.0_f64.sqrt()),
    }
}

/// Gives a drawing an id for [`stamp`] to refer to. The id follows from what is drawn, so that
/// several pictures can share one HTML page.
fn named(number: usize, drawing: Element) -> (String, Element) {
    let id = format!("t{number}-{:04x}", hash(&drawing.to_string()) >> 16);
    let drawing = drawing.attr("id", &id);
    (id, drawing)
}

fn hash(text: &str) -> u32 {
    text.bytes().fold(0x811C_9DC5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

fn stamp(id: &str, at: Point) -> Element {
    Element::new("use").attr("href", format_args!("#{id}")).num("x", at.x).num("y", at.y)
}
