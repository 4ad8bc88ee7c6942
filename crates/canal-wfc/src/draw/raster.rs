//! PNG pictures. Each variant is rendered once and stamped, so a large map takes no longer for
//! its detail.

use std::collections::BTreeMap;

use hexgeo::Point;
use hexgeo::svg::Element;
use resvg::tiny_skia::{Color, Pixmap, PixmapPaint, Transform};
use resvg::usvg;

use super::art::Art;
use super::{SvgOptions, TileSize};
use crate::{Map, TileSet};

/// The most pixels in one picture: a gibibyte of memory.
const MAX_PIXELS: u64 = 1 << 28;
/// The rasteriser takes a million elements at most.
const MAX_LABELS: usize = 250_000;

/// Why a PNG could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// The picture would take too much memory.
    #[error(
        "a picture of {width}x{height} pixels is over the limit of {MAX_PIXELS}; use smaller hexes"
    )]
    #[non_exhaustive]
    TooLarge {
        /// Its width.
        width: u32,
        /// Its height.
        height: u32,
    },
    /// The rasteriser or the encoder refused it.
    #[error("cannot make the picture: {0}")]
    Refused(String),
}

fn refused(error: impl ToString) -> ImageError {
    ImageError::Refused(error.to_string())
}

/// One built-in font gives the same picture on every machine, and opens no file.
struct BuiltInFont;

impl usvg::FontResolver for BuiltInFont {
    fn select_font(&self, _: &usvg::Font) -> Option<usvg::FontKey> {
        Some(usvg::FontKey(0))
    }

    fn select_fallback(
        &self,
        _: char,
        _: &usvg::Font,
        _: &[usvg::FontKey],
    ) -> Option<usvg::FontKey> {
        None
    }

    fn load(&self, _: usvg::FontKey) -> Option<usvg::FontData> {
        Some(usvg::FontData::new(epaint_default_fonts::UBUNTU_LIGHT, 0))
    }
}

fn parse(svg: &str) -> Result<usvg::Tree, ImageError> {
    let resolvers = usvg::Resolvers { font: &BuiltInFont, ..usvg::Resolvers::default() };
    usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(refused)
}

fn blank(width: u32, height: u32) -> Result<Pixmap, ImageError> {
    let fits = u64::from(width) * u64::from(height) <= MAX_PIXELS;
    fits.then(|| Pixmap::new(width, height)).flatten().ok_or(ImageError::TooLarge { width, height })
}

fn sprite(tiles: &TileSet, variant: usize, size: TileSize) -> Result<Pixmap, ImageError> {
    let TileSize { width, height } = size;
    let mut pixmap = blank(width, height)?;
    let centre = Point::new(f64::from(width), f64::from(height)) * 0.5;
    let art = Element::group_at(centre).child(size.fit(Art::of(tiles.variant_at(variant))));
    let root = Element::new("svg").attr("xmlns", "http://www.w3.org/2000/svg");
    let svg = root.attr("width", width).attr("height", height).child(art).to_string();
    let tree = parse(&svg)?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    Ok(pixmap)
}

fn paste(onto: &mut Pixmap, sprite: &Pixmap, x: i32, y: i32) {
    onto.draw_pixmap(x, y, sprite.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
}

/// The pictures of `variants` in rows of `columns`, with `gap` pixels between them.
pub(crate) fn atlas(
    tiles: &TileSet,
    variants: &[usize],
    size: TileSize,
    columns: u32,
    gap: u32,
) -> Result<Vec<u8>, ImageError> {
    let rows = (variants.len() as u32).div_ceil(columns);
    let (across, down) = (size.width + gap, size.height + gap);
    let mut pixmap = blank(columns * across - gap, rows * down - gap)?;
    for (place, &variant) in (0..).zip(variants) {
        let (x, y) = (place % columns * across, place / columns * down);
        paste(&mut pixmap, &sprite(tiles, variant, size)?, x as i32, y as i32);
    }
    pixmap.encode_png().map_err(refused)
}

impl Map {
    /// The picture of [`to_svg`](Self::to_svg) as a PNG file. A large map gets smaller hexes, to
    /// keep it within about 8,000 pixels a side.
    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        self.to_png_with(&SvgOptions::new().with_hex_size(self.png_hex_size()))
    }

    /// The hex size that [`to_png`](Self::to_png) uses.
    pub fn png_hex_size(&self) -> u32 {
        let shape = self.config().shape();
        ((4608 / shape.width().max(shape.height())) & !1).clamp(2, SvgOptions::new().hex_size)
    }

    /// The picture of [`to_svg_with`](Self::to_svg_with) as a PNG file.
    pub fn to_png_with(&self, options: &SvgOptions) -> Result<Vec<u8>, ImageError> {
        if options.coordinates && self.cell_count() > MAX_LABELS {
            return Err(refused(format_args!(
                "at most {MAX_LABELS} cells can show their coordinates"
            )));
        }
        let size = TileSize::of_hex(options.hex_size);
        let mut canvas = self.canvas(options).with_colours("none", "#22262b");
        // An invisible marker tells where the canvas puts the origin.
        canvas.add(
            Element::rect(Point::default(), 1.0, 1.0).attr("id", "origin").num("fill-opacity", 0.0),
        );
        self.annotate(&mut canvas, options);
        let overlay = parse(&canvas.finish())?;
        let origin =
            overlay.node_by_id("origin").ok_or_else(|| refused("no origin"))?.abs_transform();
        let page = overlay.size().to_int_size();
        let mut pixmap = blank(page.width(), page.height())?;
        pixmap.fill(Color::from_rgba8(0xFB, 0xFA, 0xF6, 0xFF));

        let mut sprites = BTreeMap::new();
        for variant in self.used_variants() {
            sprites.insert(variant, sprite(self.tileset(), variant, size)?);
        }
        let corner = Point::new(f64::from(origin.tx), f64::from(origin.ty))
            - Point::new(f64::from(size.width), f64::from(size.height)) * 0.5;
        for (cell, variant) in self.indexed() {
            let at = corner + size.layout().centre(cell);
            paste(&mut pixmap, &sprites[&variant], at.x.round() as i32, at.y.round() as i32);
        }
        resvg::render(&overlay, Transform::identity(), &mut pixmap.as_mut());
        pixmap.encode_png().map_err(refused)
    }
}
