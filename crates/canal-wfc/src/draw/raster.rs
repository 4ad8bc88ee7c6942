//! PNG pictures. Each look is rendered once and stamped, so a large map takes no longer for
//! its detail.

use std::io::Write;

use hexgeo::Point;
use hexgeo_files::svg::Element;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg;

use super::art::Art;
use super::artwork::{Artwork, MAX_SIDE};
use super::look::Look;
use super::map::Picture;
use super::{SvgOptions, TileSize};
use crate::Map;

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
    /// A tile's image cannot be used, for this reason.
    #[error("not a PNG file of up to {MAX_SIDE} pixels a side: {0}")]
    Unreadable(String),
}

fn refused(error: impl ToString) -> ImageError {
    ImageError::Refused(error.to_string())
}

/// One built-in font gives the same picture on every machine, and opens no file.
#[cfg(feature = "png")]
struct BuiltInFont;

#[cfg(feature = "png")]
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
    #[cfg(not(feature = "png"))]
    let resolvers = usvg::Resolvers::default();
    #[cfg(feature = "png")]
    let resolvers = usvg::Resolvers { font: &BuiltInFont, ..usvg::Resolvers::default() };
    usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(refused)
}

pub(super) fn blank(width: u32, height: u32) -> Result<Pixmap, ImageError> {
    let fits = u64::from(width) * u64::from(height) <= MAX_PIXELS;
    fits.then(|| Pixmap::new(width, height)).flatten().ok_or(ImageError::TooLarge { width, height })
}

/// The sprite of each look, made as it is asked for.
fn sprites<'a>(
    map: &'a Map,
    looks: &'a [Look],
    size: TileSize,
    artwork: &'a Artwork,
) -> impl Iterator<Item = Result<Pixmap, ImageError>> {
    let mut last = None;
    looks.iter().map(move |&look| {
        if let Some(own) =
            artwork.sprite(map.tileset().variant_at(look.variant), size, &mut last)?
        {
            return Ok(own);
        }
        let mut pixmap = blank(size.width, size.height)?;
        let art = size.fit(Art::of(map.tileset(), look, map.level_count()).elements);
        let svg = Element::new("svg")
            .attr("xmlns", "http://www.w3.org/2000/svg")
            .attr("width", size.width)
            .attr("height", size.height)
            .child(Element::group_at(size.extent() * 0.5).child(art));
        resvg::render(&parse(&svg.to_string())?, Transform::identity(), &mut pixmap.as_mut());
        Ok(pixmap)
    })
}

/// Lays a sprite over a picture that has room for it. Nearly every pixel is opaque or clear, which
/// makes this several times as fast as the rasteriser's own blending.
fn paste(onto: &mut Pixmap, sprite: &Pixmap, x: usize, y: usize) {
    let width = onto.width() as usize;
    let rows = onto.data_mut().as_chunks_mut::<4>().0.chunks_mut(width).skip(y);
    for (row, line) in rows.zip(sprite.data().as_chunks::<4>().0.chunks(sprite.width() as usize)) {
        for (below, &above) in row.iter_mut().skip(x).zip(line) {
            let through = u16::from(255 - above[3]);
            let blend = |i: usize| above[i] + ((u16::from(below[i]) * through + 127) / 255) as u8;
            match through {
                0 => *below = above,
                255 => {}
                _ => *below = [0, 1, 2, 3].map(blend),
            }
        }
    }
}

/// The pictures of `looks` in rows of `columns`, with `gap` pixels between them.
pub(crate) fn atlas(
    map: &Map,
    looks: &[Look],
    size: TileSize,
    artwork: &Artwork,
    (columns, gap): (u32, u32),
) -> Result<Vec<u8>, ImageError> {
    let rows = (looks.len() as u32).div_ceil(columns);
    let (across, down) = (size.width + gap, size.height + gap);
    let mut pixmap = blank(columns * across - gap, rows * down - gap)?;
    for (place, sprite) in (0..).zip(sprites(map, looks, size, artwork)) {
        let (x, y) = (place % columns * across, place / columns * down);
        paste(&mut pixmap, &sprite?, x as usize, y as usize);
    }
    pixmap.encode_png().map_err(refused)
}

/// Encodes a picture that has no clear pixel.
fn encode_opaque(pixmap: &Pixmap) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    // Sprites repeat byte for byte, which filtering would only hide from the compressor.
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;
    let mut line = vec![[0; 3]; pixmap.width() as usize];
    for row in pixmap.data().as_chunks::<4>().0.chunks(line.len()) {
        line.iter_mut().zip(row).for_each(|(pixel, &[r, g, b, _])| *pixel = [r, g, b]);
        stream.write_all(line.as_flattened())?;
    }
    stream.finish()?;
    writer.finish()?;
    Ok(file)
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
    ///
    /// # Errors
    ///
    /// If it would have over 2²⁸ pixels, or over 250,000 cells with their coordinates.
    pub fn to_png_with(&self, options: &SvgOptions) -> Result<Vec<u8>, ImageError> {
        if options.coordinates && self.cell_count() > MAX_LABELS {
            return Err(refused(format_args!(
                "at most {MAX_LABELS} cells can show their coordinates"
            )));
        }
        let picture = Picture::new(self, options);
        let mut canvas = picture.canvas().with_colours("none", "#22262b");
        // An invisible marker tells where the canvas puts the origin.
        canvas.add(
            Element::rect(Point::default(), 1.0, 1.0).attr("id", "origin").num("fill-opacity", 0.0),
        );
        picture.annotate(&mut canvas);
        let overlay = parse(&canvas.finish())?;
        let origin =
            overlay.node_by_id("origin").ok_or_else(|| refused("no origin"))?.abs_transform();
        let page = overlay.size().to_int_size();
        let mut pixmap = blank(page.width(), page.height())?;
        pixmap.fill(Color::from_rgba8(0xFB, 0xFA, 0xF6, 0xFF));

        let sprites = sprites(self, &picture.looks.distinct, picture.size, &options.artwork);
        let sprites: Vec<Pixmap> = sprites.collect::<Result<_, _>>()?;
        let corner =
            Point::new(f64::from(origin.tx), f64::from(origin.ty)) - picture.size.extent() * 0.5;
        for (centre, place) in picture.stamps() {
            let at = corner + centre;
            paste(&mut pixmap, &sprites[place], at.x.round() as usize, at.y.round() as usize);
        }
        resvg::render(&overlay, Transform::identity(), &mut pixmap.as_mut());
        encode_opaque(&pixmap).map_err(refused)
    }
}
