//! PNG pictures. Each look is rendered once and stamped, so a large map takes no longer for
//! its detail.

use std::io::Write;

use hexgeo::Point;
use hexgeo_files::svg::Element;
use hexgeo_files::text::quoted;
use indexmap::IndexSet;
use resvg::tiny_skia::{Color, Pixmap, Transform};
use resvg::usvg;

use super::SvgOptions;
use super::artwork::{Fitted, MAX_SIDE};
use super::look::Look;
use super::map::{HEX_SIZE, Picture};
use super::sprite::{Painter, Sprite};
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
    /// The artwork lacks these files, by their paths in the tile set.
    #[error("the artwork needs the tiles' images: {}", listed(.0))]
    Missing(Vec<String>),
}

fn listed(paths: &[String]) -> String {
    let first: Vec<String> = paths.iter().take(8).map(|path| quoted(path)).collect();
    match paths.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}

pub(crate) fn refused(error: impl ToString) -> ImageError {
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

pub(super) fn parse(svg: &str) -> Result<usvg::Tree, ImageError> {
    #[cfg(not(feature = "png"))]
    let resolvers = usvg::Resolvers::default();
    #[cfg(feature = "png")]
    let resolvers = usvg::Resolvers { font: &BuiltInFont, ..usvg::Resolvers::default() };
    usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers).map_err(refused)
}

/// An SVG document as RGBA pixels, row by row. It lets the bindings draw other games' pictures with
/// the same font.
#[doc(hidden)]
pub fn rasterise(svg: &str) -> Result<Vec<u8>, ImageError> {
    let tree = parse(svg)?;
    let size = tree.size().to_int_size();
    let mut pixmap = blank(size.width(), size.height())?;
    resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
    Ok(pixmap.take())
}

pub(super) fn blank(width: u32, height: u32) -> Result<Pixmap, ImageError> {
    let fits = u64::from(width) * u64::from(height) <= MAX_PIXELS;
    fits.then(|| Pixmap::new(width, height)).flatten().ok_or(ImageError::TooLarge { width, height })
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
                _ => *below = [blend(0), blend(1), blend(2), blend(3)],
            }
        }
    }
}

/// The PNG file of a sheet with `sprites` in rows of `columns`. Only one row at a time is in memory.
pub(crate) fn sheet(sprites: &[Sprite], columns: u32, art: &Fitted) -> Result<Vec<u8>, ImageError> {
    let ([width, height], rows) = (art.grid.sprite_size(), sprites.chunks(columns as usize));
    let (mut file, mut painter) = (Vec::new(), Painter::new(art));
    let mut encoder = png::Encoder::new(&mut file, columns * width, rows.len() as u32 * height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::Up);
    let mut writer = encoder.write_header().map_err(refused)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(refused)?;
    for row in rows {
        let mut strip = blank(columns * width, height)?;
        for (column, sprite) in painter.render_all(row)?.iter().enumerate() {
            paste(&mut strip, sprite, column * width as usize, 0);
        }
        stream.write_all(&strip.take_demultiplied()).map_err(refused)?;
    }
    stream.finish().and_then(|()| writer.finish()).map_err(refused)?;
    Ok(file)
}

/// Encodes a picture that has no clear pixel.
fn encode_opaque(pixmap: &Pixmap) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgb);
    // Sprites repeat byte for byte, which filtering would only hide from the compressor.
    encoder.set_deflate_compression(png::DeflateCompression::Level(4));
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
        self.to_png_with(&SvgOptions::new())
    }

    /// The hex size of a PNG whose options give none.
    pub fn png_hex_size(&self) -> u32 {
        let shape = self.config().shape();
        ((4608 / shape.width().max(shape.height())) & !1).clamp(2, HEX_SIZE)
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
        let picture = Picture::new(self, options, self.png_hex_size());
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

        let mut distinct = IndexSet::new();
        let number = |&look: &Look| {
            let own = picture.images[look.variant].clone().map(Sprite::Own);
            distinct.insert_full(own.unwrap_or_else(|| Sprite::drawn(self, look, picture.grid))).0
        };
        let numbers: Vec<usize> = picture.looks.distinct.iter().map(number).collect();
        let [width, height] = picture.grid.sprite_size();
        if u64::from(width) * u64::from(height) * distinct.len() as u64 > MAX_PIXELS {
            return Err(refused(
                "the tiles' pictures would take too much memory; use smaller hexes",
            ));
        }
        let sprites = Painter::new(&picture.art).render_all(&Vec::from_iter(distinct))?;
        let [left, top] = picture.grid.anchor().map(f64::from);
        let corner = Point::new(f64::from(origin.tx) - left, f64::from(origin.ty) - top);
        for (centre, place) in picture.stamps() {
            let (at, sprite) = (corner + centre, &sprites[numbers[place]]);
            paste(&mut pixmap, sprite, at.x.round() as usize, at.y.round() as usize);
        }
        resvg::render(&overlay, Transform::identity(), &mut pixmap.as_mut());
        encode_opaque(&pixmap).map_err(refused)
    }
}
