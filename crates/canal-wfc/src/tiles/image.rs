//! The designer's own pictures of tiles, and how they lie on the grid.

use std::iter;

use hexgeo::{Orientation, Rotation};
use hexgeo_files::form::{At, Either, Field};
use hexgeo_files::tiled;
use hexgeo_files::{Code, checked, draft};
use serde_json::Value;

use super::{Tile, TileSet, Variant};

/// Far beyond any image, and small enough that sums cannot overflow.
const MAX_PIXELS: u32 = 1 << 16;
const FARTHEST: i32 = 2 * MAX_PIXELS as i32;

/// A tile's picture: a file, or a part of a sheet.
///
/// ```
/// use canal_wfc::{Image, TileSpec};
///
/// let tree = Image::new("sheet.png").with_part(36, 0, 18, 24);
/// let spec = TileSpec::new("tree", ["bank"; 6]).with_image(tree).with_upright(true);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[must_use]
pub struct Image {
    pub(crate) path: String,
    pub(crate) part: Option<[u32; 4]>,
    pub(crate) hex: Option<HexInImage>,
    pub(crate) mirrored: bool,
    pub(crate) rotation: Rotation,
}

checked!(Image as Either<String, ImageDraft>, ImageDraft::check, Image::to_draft);

draft! {
    /// A part of a sheet, in pixels from its top left corner.
    struct ImageDraft => [expected = "a path, or an object with a path, x, y, width and height"] {
        /// The sheet, relative to this file.
        path: String,
        /// The left of the part.
        x: Option<u32> => [omit, range = 0..=MAX_PIXELS],
        /// The top of the part.
        y: Option<u32> => [omit, range = 0..=MAX_PIXELS],
        /// The width of the part. Without it and the height, the image is the whole file.
        width: Option<u32> => [omit, range = 1..=MAX_PIXELS],
        /// The height of the part.
        height: Option<u32> => [omit, range = 1..=MAX_PIXELS],
        /// Where the hex lies in this image, in place of the set's.
        hex_in_image: Option<HexInImage> => [omit],
        /// Whether it is drawn mirrored from left to right.
        mirrored: bool => [omit],
        /// How far it is then turned, before the tile is.
        rotation: Option<Rotation> => [omit],
    }
}

impl ImageDraft {
    fn check(draft: Either<String, Self>, at: &At<'_>) -> Option<Image> {
        let Self { path, x, y, width, height, hex_in_image: hex, mirrored, rotation } = match draft
        {
            Either::Short(path) => return Some(Image::new(path)),
            Either::Long(draft) => draft,
        };
        let part = match (x.or(y), width, height) {
            (_, Some(width), Some(height)) => Some([x.unwrap_or(0), y.unwrap_or(0), width, height]),
            (None, None, None) => None,
            _ => return at.fail(Code::Missing, "a part of a sheet needs a width and a height"),
        };
        Some(Image { path, part, hex, mirrored, rotation: rotation.unwrap_or(Rotation::ZERO) })
    }
}

impl Image {
    /// A whole file, by its path from the tile set's file.
    pub fn new(path: impl Into<String>) -> Self {
        Self { path: path.into(), part: None, hex: None, mirrored: false, rotation: Rotation::ZERO }
    }

    /// Only this part of the file, in pixels from its top left corner.
    pub fn with_part(self, x: u32, y: u32, width: u32, height: u32) -> Self {
        Self { part: Some([x, y, width, height]), ..self }
    }

    /// The file, as the tile set spells the path.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The left, top, width and height of the part, unless it is the whole file.
    pub fn part(&self) -> Option<[u32; 4]> {
        self.part
    }

    /// Where the hex lies in it, if not where [the set](TileSet::hex_in_image) says.
    pub fn hex_in_image(&self) -> Option<HexInImage> {
        self.hex
    }

    /// Whether it is drawn mirrored from left to right, before it is turned.
    pub fn is_mirrored(&self) -> bool {
        self.mirrored
    }

    /// How far it is turned about the middle of its hex.
    pub fn rotation(&self) -> Rotation {
        self.rotation
    }

    /// Whether it is a whole file, drawn as it is.
    pub(crate) fn is_plain(&self) -> bool {
        (self.part, self.hex, self.mirrored, self.rotation) == (None, None, false, Rotation::ZERO)
    }

    /// What is wrong with it, if anything.
    pub(super) fn fault(&self) -> Option<String> {
        let is_sound = |[x, y, width, height]: [u32; 4]| {
            width.min(height) > 0 && x.max(y).max(width).max(height) <= MAX_PIXELS
        };
        if self.path.trim().is_empty() {
            return Some("the path is empty; leave the key out for no image".into());
        }
        let message = || format!("a part needs a size from 1, and no number over {MAX_PIXELS}");
        (!self.part.is_none_or(is_sound)).then(message)
    }

    fn to_draft(&self) -> Either<String, ImageDraft> {
        let Self { path, part, hex: hex_in_image, mirrored, rotation } = self.clone();
        if self.is_plain() {
            return Either::Short(path);
        }
        let [x, y, width, height] = part.map_or([None; 4], |part| part.map(Some));
        let rotation = Some(rotation).filter(|&rotation| rotation != Rotation::ZERO);
        Either::Long(ImageDraft { path, x, y, width, height, hex_in_image, mirrored, rotation })
    }
}

impl<S: Into<String>> From<S> for Image {
    fn from(path: S) -> Self {
        Self::new(path)
    }
}

draft! {
    /// The box around the hex in an image, in pixels. The rest of the image overhangs.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
    #[non_exhaustive]
    pub struct HexInImage {
        /// From the image's left edge to the hex's.
        pub x: i32 = 0 => [range = -FARTHEST..=FARTHEST],
        /// From the image's top edge to the hex's.
        pub y: i32 = 0 => [range = -FARTHEST..=FARTHEST],
        /// The hex's width.
        pub width: u32 => [range = 2..=MAX_PIXELS],
        /// The hex's height, which may be squashed.
        pub height: u32 => [range = 2..=MAX_PIXELS],
        /// Tiled's hex side length; by default, half the distance from corner to opposite corner.
        pub side: Option<u32> => [omit, range = 0..=MAX_PIXELS],
    }
}

impl HexInImage {
    /// A hex of the usual proportions, in a box whose top left corner is at `x`, `y`.
    pub const fn new(x: i32, y: i32, width: u32, height: u32) -> Self {
        Self { x, y, width, height, side: None }
    }
}

/// The image keys of a tile.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TileImages {
    pub(super) image: Option<Image>,
    /// One for each of the tile's rotations, in order; or none.
    pub(super) by_rotation: Vec<Image>,
    pub(super) overlays: Vec<Image>,
    pub(super) upright: bool,
    /// The tile whose pictures are drawn under these.
    pub(super) ground: Option<Box<Tile>>,
}

impl TileImages {
    pub(crate) fn all(&self) -> impl Iterator<Item = &Image> {
        self.image.iter().chain(&self.by_rotation).chain(&self.overlays)
    }

    pub(super) fn respell(&mut self, change: &mut dyn FnMut(&str) -> String) {
        let all = self.image.iter_mut().chain(&mut self.by_rotation).chain(&mut self.overlays);
        all.for_each(|image| image.path = change(&image.path));
        self.ground.iter_mut().for_each(|ground| ground.images.respell(change));
    }
}

impl Tile {
    /// The path of the designer's picture of it, as the tile set spells it.
    /// [`Variant::images`] says all that is drawn.
    pub fn image(&self) -> Option<&str> {
        self.images.all().next().map(Image::path)
    }

    /// Whether its images are drawn unturned at every rotation.
    pub fn is_upright(&self) -> bool {
        self.images.upright || !self.images.by_rotation.is_empty()
    }

    /// The tiles of a Tiled sample that it shows, one for each layer, as its `meta` gives them.
    #[cfg(any(feature = "raster", feature = "tiled"))]
    pub(crate) fn gids(&self) -> Option<Vec<tiled::Gid>> {
        let meta = self.meta.as_ref()?;
        let gids =
            meta["gids"].as_array().map_or(std::slice::from_ref(&meta["gid"]), Vec::as_slice);
        gids.iter().map(|gid| Some(tiled::Gid(gid.as_u64()?.try_into().ok()?))).collect()
    }
}

impl Variant<'_> {
    /// The designer's pictures of it from the bottom up, each with the turn at which it is drawn.
    /// There are none if the tile has only the built-in picture.
    pub fn images(self) -> Vec<Image> {
        let own = self.own_images();
        let ground = self.tile.images.ground.as_deref().filter(|_| !own.is_empty());
        let under = ground.map(|tile| {
            let is_allowed = tile.rotations.contains(&self.rotation);
            Variant { tile, rotation: if is_allowed { self.rotation } else { tile.rotations[0] } }
        });
        under.into_iter().flat_map(Variant::own_images).chain(own).collect()
    }

    /// The same without the tile's own turn, which an engine applies by itself.
    pub(crate) fn unturned_images(self) -> Vec<Image> {
        let turn = if self.tile.is_upright() { Rotation::ZERO } else { self.rotation };
        let unturned = |image: Image| Image { rotation: image.rotation - turn, ..image };
        self.images().into_iter().map(unturned).collect()
    }

    fn own_images(self) -> Vec<Image> {
        let TileImages { image, by_rotation, overlays, .. } = &self.tile.images;
        let nth = self.tile.rotations.iter().position(|&rotation| rotation == self.rotation);
        let Some(base) = image.as_ref().or_else(|| by_rotation.get(nth?)) else {
            return Vec::new();
        };
        let turn = if self.tile.is_upright() { Rotation::ZERO } else { self.rotation };
        let turned = |image: &Image| Image { rotation: image.rotation + turn, ..image.clone() };
        iter::once(base).chain(overlays).map(turned).collect()
    }
}

draft! {
    /// What a set that was learned keeps of its samples, for exports to Tiled.
    #[derive(Clone, Debug, PartialEq)]
    pub(crate) struct TiledSource {
        /// The names of the layers, from the bottom up.
        pub(crate) layers: Vec<String> => [least = 1, most = TiledSource::MAX_LAYERS],
        /// The tile sets in Tiled's JSON, each with its `firstgid`, and with paths from this file.
        pub(crate) tilesets: Vec<Value> => [least = 1, most = 1024],
    }
}

impl TiledSource {
    pub(crate) const MAX_LAYERS: usize = 16;

    /// The ids that a tile set takes.
    pub(crate) fn ids(tileset: &Value) -> Option<std::ops::Range<u32>> {
        let number = |value: &Value| u32::try_from(value.as_u64()?).ok().filter(|&n| n < 1 << 24);
        let listed = tiled::items(&tileset["tiles"]).iter().filter_map(|tile| number(&tile["id"]));
        let count = listed.map(|id| id + 1).fold(number(&tileset["tilecount"])?, u32::max);
        number(&tileset["firstgid"]).filter(|&first| first > 0).map(|first| first..first + count)
    }

    fn check(&self, at: &At<'_>) {
        let mut free = 1;
        for (index, tileset) in self.tilesets.iter().enumerate() {
            let is_shallow = !super::check::is_deeper_than(tileset, 32);
            match Self::ids(tileset).filter(|ids| ids.start >= free && is_shallow) {
                Some(ids) => free = ids.end,
                None => at.key("tilesets").index(index).error(
                    Code::WrongType,
                    format_args!(
                        "expected a tile set with a tilecount, and a firstgid from {free}"
                    ),
                ),
            }
        }
    }
}

/// The image keys of a set.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct SetImages {
    pub(super) hex: Option<HexInImage>,
    pub(super) flat: bool,
    pub(super) tiled: Option<TiledSource>,
}

impl SetImages {
    pub(super) fn check(&self, at: &At<'_>) {
        self.tiled.iter().for_each(|source| source.check(&at.key("tiled")));
        if self.tiled.is_some() && self.hex.is_none() {
            at.key("tiled").error(Code::Missing, "a set with this key also needs hex_in_image");
        }
    }

    pub(super) fn respell(&mut self, change: &mut dyn FnMut(&str) -> String) {
        let tilesets = self.tiled.iter_mut().flat_map(|source| &mut source.tilesets);
        tilesets.for_each(|tileset| tiled::respell(tileset, change));
    }
}

impl super::file::TileDraft {
    /// `allowed` are its rotations, in order.
    pub(super) fn check_images(&self, allowed: &[Rotation], at: &At<'_>) -> TileImages {
        let fault = |at: At<'_>, code, message: &str| at.error(code, self.owner() + message);
        let check = |image: &Image, at: At<'_>| {
            image
                .fault()
                .into_iter()
                .for_each(|message| fault(at.clone(), Code::OutOfRange, &message));
        };
        self.image.iter().for_each(|image| check(image, at.key("image")));
        for (key, list) in [("images", &self.images), ("overlays", &self.overlays)] {
            for (index, image) in list.iter().enumerate() {
                image.0.iter().for_each(|image| check(image, at.key(key).index(index)));
            }
        }
        let (listed, given) = (self.rotations.as_deref().unwrap_or(allowed), self.images.len());
        let order = if given == listed.len() { listed } else { &Rotation::ALL[..] };
        if given > 0 && self.image.is_some() {
            fault(at.key("images"), Code::Conflict, "give either image or images");
        } else if given > 0 && given != order.len() {
            let message = format!(
                "expected an image for each of its {} rotations, found {given}",
                listed.len()
            );
            fault(at.key("images"), Code::OutOfRange, &message);
        } else if given == 0 && self.image.is_none() && !self.overlays.is_empty() {
            fault(at.key("overlays"), Code::Missing, "overlays need an image under them");
        }
        let image_at = |rotation: &Rotation| {
            self.images.get(order.iter().position(|other| other == rotation)?)?.0.clone()
        };
        TileImages {
            image: self.image.clone(),
            by_rotation: allowed.iter().filter_map(image_at).collect(),
            overlays: self.overlays.iter().filter_map(|Field(image)| image.clone()).collect(),
            upright: self.upright,
            ground: None,
        }
    }
}

impl TileSet {
    /// Each file that a tile is drawn from, once, as the set spells its path. These are what an
    /// `Artwork` needs.
    pub fn image_paths(&self) -> Vec<&str> {
        let paths = self.tiles().iter().flat_map(|tile| tile.images.all()).map(Image::path);
        paths.collect::<indexmap::IndexSet<_>>().into_iter().collect()
    }

    /// Where the hex lies in each image; `None` if it fills them.
    pub fn hex_in_image(&self) -> Option<HexInImage> {
        self.0.images.hex
    }

    /// Which way the hexes of its images stand.
    pub fn orientation(&self) -> Orientation {
        if self.0.images.flat { Orientation::Flat } else { Orientation::Pointy }
    }

    /// Whether it was learned from Tiled maps, to whose tile sets its exports refer.
    pub fn is_learned(&self) -> bool {
        self.tiled_source().is_some()
    }

    pub(crate) fn tiled_source(&self) -> Option<&TiledSource> {
        self.0.images.tiled.as_ref()
    }
}
