//! The files of the designer's own images, and where each goes around its hex.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Cursor;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use hexgeo::{Orientation, Rotation};
use hexgeo_files::svg::Element;
use hexgeo_files::text::quoted;
use resvg::tiny_skia::{Pixmap, Rect, Transform};

use super::grid::Grid;
use super::{TileSize, named, regular_extent};
use crate::{HexInImage, Image, ImageError, Variant};

/// The most pixels along a side of an image, or of a sheet that we draw.
pub(crate) const MAX_SIDE: u32 = 4096;

/// The PNG files that tiles name as their images, for pictures and Tiled maps.
/// [`TileSet::image_paths`](crate::TileSet::image_paths) lists them.
///
/// An image shows its tile at rotation 0, with the first socket on the right of a pointy-top hex,
/// or on the lower right of a flat-top one.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Artwork(BTreeMap<String, File>);

#[derive(Clone, PartialEq, Eq)]
struct File {
    png: Arc<[u8]>,
    size: [u32; 2],
}

impl Artwork {
    /// No images.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the file that the tile set spells as `path`.
    ///
    /// # Errors
    ///
    /// [`ImageError::Unreadable`] if it is not a whole PNG file of up to 4,096 pixels a side.
    pub fn insert(&mut self, path: impl Into<String>, png: &[u8]) -> Result<(), ImageError> {
        let pixels = decode(png)?;
        self.0
            .insert(path.into(), File { png: png.into(), size: [pixels.width(), pixels.height()] });
        Ok(())
    }

    /// The variant's images, if it has any and all their files are here.
    pub(crate) fn images(&self, variant: Variant<'_>) -> Option<Vec<Image>> {
        let is_here = |image: &Image| self.0.contains_key(image.path());
        Some(variant.images()).filter(|images| !images.is_empty() && images.iter().all(is_here))
    }

    pub(crate) fn file_size(&self, path: &str) -> Option<[u32; 2]> {
        self.0.get(path).map(|file| file.size)
    }

    /// The left, top, width and height of an image in its file.
    pub(crate) fn part(&self, image: &Image) -> Option<[u32; 4]> {
        image.part().or_else(|| self.file_size(image.path()).map(|[w, h]| [0, 0, w, h]))
    }

    /// Refuses images whose files are not here, or are too small for their parts.
    pub(crate) fn require<'a>(
        &self,
        images: impl Iterator<Item = &'a Image>,
    ) -> Result<(), ImageError> {
        let mut missing = indexmap::IndexSet::new();
        for image in images {
            match (self.file_size(image.path()), image.part()) {
                (None, _) => drop(missing.insert(image.path())),
                (Some([across, down]), Some([x, y, w, h])) if x + w > across || y + h > down => {
                    let path = quoted(image.path());
                    return Err(ImageError::Refused(format!(
                        "the {w}x{h} part at {x},{y} is outside {path}, which is {across}x{down}"
                    )));
                }
                _ => {}
            }
        }
        match missing.is_empty() {
            true => Ok(()),
            false => Err(ImageError::Missing(missing.into_iter().map(str::to_owned).collect())),
        }
    }

    pub(super) fn pixels(&self, path: &str) -> Result<Pixmap, ImageError> {
        decode(&self.0.get(path).ok_or_else(|| ImageError::Missing(vec![path.to_owned()]))?.png)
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

/// The box of a hex that is `size` from centre to corner, squashed as the hex of `art` is.
pub(crate) fn scaled_like(art: HexInImage, size: u32, orientation: Orientation) -> TileSize {
    let regular = TileSize::of_hex(size, orientation);
    let height = u64::from(regular.width) * u64::from(art.height) / u64::from(art.width);
    TileSize { height: (height.min(MAX_SIDE.into()) as u32 & !1).max(2), ..regular }
}

/// Artwork fitted to a grid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fitted {
    pub(super) artwork: Artwork,
    hex_in_image: Option<HexInImage>,
    pub(crate) grid: Grid,
}

impl Fitted {
    /// Hexes of the size `hex`, in sprites with room for all of `images`.
    pub(crate) fn new<'a>(
        artwork: &Artwork,
        hex_in_image: Option<HexInImage>,
        hex: TileSize,
        images: impl Iterator<Item = &'a Image>,
    ) -> Self {
        let grid = hex_in_image.map_or(Grid::new(hex), |art| Grid::like(art, hex));
        let mut fitted = Self { artwork: artwork.clone(), hex_in_image, grid };
        for reach in images.filter_map(|image| fitted.overhang(image)).collect::<Vec<_>>() {
            let most = &mut fitted.grid.overhang;
            *most = [0, 1, 2, 3].map(|side| most[side].max(reach[side]));
        }
        fitted
    }

    /// The size of an image, and where its hex lies.
    pub(super) fn measure(&self, image: &Image) -> ([u32; 2], HexInImage) {
        let [_, _, width, height] = self.artwork.part(image).unwrap_or([1; 4]);
        let filling = HexInImage::new(0, 0, width, height);
        ([width, height], image.hex.or(self.hex_in_image).unwrap_or(filling))
    }

    fn overhang(&self, image: &Image) -> Option<[u32; 4]> {
        let ([width, height], hex) = self.measure(image);
        // The corners of an image that its hex fills are empty, however it is turned.
        if (hex.x, hex.y, hex.width, hex.height) == (0, 0, width, height) {
            return None;
        }
        let whole = Rect::from_xywh(0.0, 0.0, width as f32, height as f32)?;
        let placed = whole.transform(self.placement(image))?;
        let [x, y] = [self.grid.hex.width, self.grid.hex.height].map(|side| side as f32 / 2.0);
        let reach =
            [-placed.left() - x, -placed.top() - y, placed.right() - x, placed.bottom() - y];
        Some(reach.map(|pixels| (pixels - 0.01).ceil().clamp(0.0, 65_536.0) as u32))
    }

    /// Takes an image's pixels to its hex, about the origin. The hex is made regular before it is
    /// turned, so that a squashed one keeps its outline.
    pub(super) fn placement(&self, image: &Image) -> Transform {
        const HALF_ROOT_3: f32 = 0.866_025_4;
        let (size, (_, hex)) = (self.grid.hex, self.measure(image));
        let (width, height) = (hex.width as f32, hex.height as f32);
        let steps = usize::from(image.rotation().steps());
        let sin = [0.0, HALF_ROOT_3, HALF_ROOT_3, 0.0, -HALF_ROOT_3, -HALF_ROOT_3][steps];
        let cos = [1.0, 0.5, -0.5, -1.0, -0.5, 0.5][steps];
        let regular = regular_extent(size.orientation);
        let aspect = (regular.x / regular.y) as f32;
        let mirror = if image.is_mirrored() { -1.0 } else { 1.0 };
        let (across, down) = (size.width as f32, size.height as f32);
        Transform::from_row(
            mirror * cos * across / width,
            -mirror * sin * aspect * down / width,
            sin / aspect * across / height,
            cos * down / height,
            0.0,
            0.0,
        )
        .pre_translate(-(hex.x as f32) - width / 2.0, -(hex.y as f32) - height / 2.0)
    }

    /// Whether each pixel of an image becomes a whole block of pixels, which needs no smoothing.
    pub(super) fn is_crisp(&self, image: &Image) -> bool {
        let (size, (_, hex)) = (self.grid.hex, self.measure(image));
        image.rotation() + image.rotation() == Rotation::ZERO
            && size.width.is_multiple_of(hex.width)
            && size.height.is_multiple_of(hex.height)
    }

    /// An image in an SVG. Its file goes into `defs` once, and the id of that into `embedded`.
    pub(super) fn embed(
        &self,
        image: &Image,
        embedded: &mut BTreeMap<String, String>,
        defs: &mut Element,
    ) -> Option<Element> {
        let (File { png, size }, number) = (self.artwork.0.get(image.path())?, embedded.len());
        let id = embedded.entry(image.path().to_owned()).or_insert_with(|| {
            let data = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
            let file = Element::new("image").attr("width", size[0]).attr("height", size[1]);
            let (id, file) = named(number, file.attr("href", data));
            defs.push(file);
            id
        });
        let mut shown = Element::new("use").attr("href", format_args!("#{id}"));
        if self.is_crisp(image) {
            shown = shown.attr("style", "image-rendering:pixelated");
        }
        if let Some([x, y, width, height]) = image.part() {
            let window = Element::new("svg").attr("width", width).attr("height", height);
            shown = window.attr("viewBox", format_args!("{x} {y} {width} {height}")).child(shown);
        }
        let Transform { sx, ky, kx, sy, tx, ty } = self.placement(image);
        let matrix = format!("matrix({sx:.5} {ky:.5} {kx:.5} {sy:.5} {tx:.2} {ty:.2})");
        Some(Element::new("g").attr("transform", matrix).child(shown))
    }
}
