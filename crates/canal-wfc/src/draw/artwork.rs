//! The designer's own images of tiles.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use hexgeo::Point;
use hexgeo_files::svg::Element;
use resvg::tiny_skia::{FilterQuality, Pixmap, PixmapPaint, Transform};

use super::raster::blank;
use super::{TileSize, named, regular_extent};
use crate::{ImageError, Variant};

/// The most pixels along a side of a tile's image.
pub(crate) const MAX_SIDE: u32 = 4096;

/// The PNG files that tiles name as their `image`, for pictures and baked Tiled maps.
///
/// Each is one hex that fills the picture, with the tile at rotation 0. Its first socket is on the
/// right of a pointy-top hex, and on the lower right of a flat-top one.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Artwork(BTreeMap<String, Arc<[u8]>>);

impl Artwork {
    /// No images.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the file for the tiles whose `image` is spelled like this.
    ///
    /// # Errors
    ///
    /// [`ImageError::Unreadable`] if it is not a whole PNG file of up to 4,096 pixels a side.
    pub fn insert(&mut self, image: impl Into<String>, png: &[u8]) -> Result<(), ImageError> {
        decode(png)?;
        self.0.insert(image.into(), png.into());
        Ok(())
    }

    fn file(&self, variant: Variant<'_>) -> Option<(&str, &[u8])> {
        self.0.get_key_value(variant.tile().image()?).map(|(name, png)| (&name[..], &png[..]))
    }

    pub(crate) fn shows(&self, variant: Variant<'_>) -> bool {
        self.file(variant).is_some()
    }

    /// The variant's image in an SVG. The file goes into `defs` once, and its id into `embedded`.
    pub(super) fn embed<'a>(
        &'a self,
        variant: Variant<'_>,
        size: TileSize,
        embedded: &mut BTreeMap<&'a str, String>,
        defs: &mut Element,
    ) -> Option<Element> {
        let ((name, png), number) = (self.file(variant)?, embedded.len());
        let id = embedded.entry(name).or_insert_with(|| {
            let image = Element::new("image")
                .attr("width", size.width)
                .attr("height", size.height)
                .attr("preserveAspectRatio", "none")
                .attr(
                    "href",
                    format_args!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)),
                );
            let (id, image) = named(number, image);
            defs.push(image);
            id
        });
        let Transform { sx, ky, kx, sy, tx, ty } = turning(variant, size.extent(), size);
        let matrix = format!("matrix({sx:.4} {ky:.4} {kx:.4} {sy:.4} {tx:.2} {ty:.2})");
        Some(Element::new("use").attr("href", format_args!("#{id}")).attr("transform", matrix))
    }

    /// The variant's image, turned and brought to `size`. `last` keeps the image last decoded.
    pub(super) fn sprite<'a>(
        &'a self,
        variant: Variant<'_>,
        size: TileSize,
        last: &mut Option<(&'a str, Pixmap)>,
    ) -> Result<Option<Pixmap>, ImageError> {
        let Some((name, png)) = self.file(variant) else { return Ok(None) };
        let (_, image) = match last.take().filter(|(known, _)| *known == name) {
            Some(known) => last.insert(known),
            None => last.insert((name, reduced(decode(png)?, size)?)),
        };
        let extent = Point::new(f64::from(image.width()), f64::from(image.height()));
        let centred = turning(variant, extent, size)
            .post_translate(size.width as f32 / 2.0, size.height as f32 / 2.0);
        resampled(image, size.width, size.height, centred).map(Some)
    }
}

impl fmt::Debug for Artwork {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

fn decode(png: &[u8]) -> Result<Pixmap, ImageError> {
    let unreadable = |error: png::DecodingError| ImageError::Unreadable(error.to_string());
    let (width, height) =
        png::Decoder::new(Cursor::new(png)).read_header_info().map_err(unreadable)?.size();
    if width.max(height) > MAX_SIDE {
        return Err(ImageError::Unreadable(format!("it is {width}x{height}")));
    }
    Pixmap::decode_png(png).map_err(unreadable)
}

/// Takes an image of `extent` to a hex of `size` about the origin. It is made regular before it is
/// turned, so that a squashed hex keeps its outline.
fn turning(variant: Variant<'_>, extent: Point, size: TileSize) -> Transform {
    let (regular, stretch) = (regular_extent(size.orientation), size.stretch());
    let (sin, cos) = {
        const HALF_ROOT_3: f32 = 0.866_025_4;
        let steps = usize::from(variant.rotation().steps());
        let sines = [0.0, HALF_ROOT_3, HALF_ROOT_3, 0.0, -HALF_ROOT_3, -HALF_ROOT_3];
        (sines[steps], [1.0, 0.5, -0.5, -1.0, -0.5, 0.5][steps])
    };
    Transform::from_translate(-extent.x as f32 / 2.0, -extent.y as f32 / 2.0)
        .post_scale((regular.x / extent.x) as f32, (regular.y / extent.y) as f32)
        .post_concat(Transform::from_row(cos, -sin, sin, cos, 0.0, 0.0))
        .post_scale(stretch.x as f32, stretch.y as f32)
}

/// Halves an image until it is under twice `size`, as one step of filtering would skip pixels.
fn reduced(mut image: Pixmap, size: TileSize) -> Result<Pixmap, ImageError> {
    while image.width() >= 2 * size.width && image.height() >= 2 * size.height {
        let (width, height) = (image.width() / 2, image.height() / 2);
        let share = |new: u32, old: u32| new as f32 / old as f32;
        let half =
            Transform::from_scale(share(width, image.width()), share(height, image.height()));
        image = resampled(&image, width, height, half)?;
    }
    Ok(image)
}

fn resampled(image: &Pixmap, width: u32, height: u32, by: Transform) -> Result<Pixmap, ImageError> {
    let mut pixmap = blank(width, height)?;
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    pixmap.draw_pixmap(0, 0, image.as_ref(), &paint, by, None);
    Ok(pixmap)
}
