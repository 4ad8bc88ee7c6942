//! The pixels of one cell, from the built-in drawing or from the designer's images.

use hexgeo::Point;
use hexgeo_files::svg::Element;
use indexmap::IndexMap;
#[cfg(feature = "parallel")]
use rayon::prelude::*;
use resvg::tiny_skia::{FilterQuality, IntRect, Pixmap, PixmapPaint, Transform};

use super::art::Art;
use super::artwork::Fitted;
use super::grid::Grid;
use super::look::Look;
use super::raster::{blank, parse};
use crate::{Image, ImageError, Map};

/// Decoded files are kept for the next sprite until they have this many pixels.
const KEPT_PIXELS: u64 = 1 << 24;

/// What a sprite shows. Equal ones have equal pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Sprite {
    /// A variant's built-in picture, as an SVG document.
    Drawn(usize, String),
    /// Images from the bottom up.
    Own(Vec<Image>),
}

impl Sprite {
    pub(crate) fn drawn(map: &Map, look: Look, grid: Grid) -> Self {
        let art = Art::of(map.tileset(), look, map.level_count()).fitted(grid.hex);
        let [width, height] = grid.sprite_size();
        let svg = Element::new("svg")
            .attr("xmlns", "http://www.w3.org/2000/svg")
            .attr("width", width)
            .attr("height", height)
            .child(Element::group_at(middle(grid)).child(art));
        Self::Drawn(look.variant, svg.to_string())
    }
}

/// The middle of the hex in a sprite.
fn middle(grid: Grid) -> Point {
    Point::new(f64::from(grid.overhang[0]), f64::from(grid.overhang[1])) + grid.hex.extent() * 0.5
}

/// Renders sprites.
pub(super) struct Painter<'a> {
    art: &'a Fitted,
    decoded: IndexMap<String, Pixmap>,
}

impl<'a> Painter<'a> {
    pub(super) fn new(art: &'a Fitted) -> Self {
        Self { art, decoded: IndexMap::new() }
    }

    /// Built-in pictures are slow to render, and are spread over the cores.
    pub(super) fn render_all(&mut self, sprites: &[Sprite]) -> Result<Vec<Pixmap>, ImageError> {
        let [width, height] = self.art.grid.sprite_size();
        let ground = |sprite: &Sprite| {
            let mut pixmap = blank(width, height)?;
            if let Sprite::Drawn(_, svg) = sprite {
                resvg::render(&parse(svg)?, Transform::identity(), &mut pixmap.as_mut());
            }
            Ok(pixmap)
        };
        #[cfg(feature = "parallel")]
        let each = sprites.par_iter();
        #[cfg(not(feature = "parallel"))]
        let each = sprites.iter();
        let mut pixmaps = each.map(ground).collect::<Result<Vec<Pixmap>, ImageError>>()?;
        for (sprite, pixmap) in sprites.iter().zip(&mut pixmaps) {
            if let Sprite::Own(images) = sprite {
                images.iter().try_for_each(|image| self.draw(image, pixmap))?;
            }
        }
        Ok(pixmaps)
    }

    fn draw(&mut self, image: &Image, onto: &mut Pixmap) -> Result<(), ImageError> {
        let (mut pixels, (_, mut hex)) = (self.cut_out(image)?, self.art.measure(image));
        let (size, middle) = (self.art.grid.hex, middle(self.art.grid));
        let mut place = self.art.placement(image).post_translate(middle.x as f32, middle.y as f32);
        // One step of filtering would skip pixels, so a large image is halved first.
        while hex.width >= 2 * size.width && hex.height >= 2 * size.height {
            let mut half = blank(pixels.width().div_ceil(2), pixels.height().div_ceil(2))?;
            resample(&pixels, &mut half, Transform::from_scale(0.5, 0.5), FilterQuality::Bilinear);
            (pixels, place) = (half, place.pre_scale(2.0, 2.0));
            (hex.width, hex.height) = (hex.width / 2, hex.height / 2);
        }
        let is_crisp = self.art.is_crisp(image);
        let quality = if is_crisp { FilterQuality::Nearest } else { FilterQuality::Bilinear };
        resample(&pixels, onto, place, quality);
        Ok(())
    }

    /// The image alone, so that filtering takes nothing from its neighbours on a sheet.
    fn cut_out(&mut self, image: &Image) -> Result<Pixmap, ImageError> {
        self.art.artwork.require([image].into_iter())?;
        if !self.decoded.contains_key(image.path()) {
            let area = |file: &Pixmap| u64::from(file.width()) * u64::from(file.height());
            if self.decoded.values().map(area).sum::<u64>() > KEPT_PIXELS {
                self.decoded.clear();
            }
            self.decoded.insert(image.path().to_owned(), self.art.artwork.pixels(image.path())?);
        }
        let file = &self.decoded[image.path()];
        let part = |[x, y, width, height]: [u32; 4]| {
            file.clone_rect(IntRect::from_xywh(x as i32, y as i32, width, height)?)
        };
        Ok(image.part().and_then(part).unwrap_or_else(|| file.clone()))
    }
}

fn resample(image: &Pixmap, onto: &mut Pixmap, by: Transform, quality: FilterQuality) {
    onto.draw_pixmap(
        0,
        0,
        image.as_ref(),
        &PixmapPaint { quality, ..Default::default() },
        by,
        None,
    );
}
