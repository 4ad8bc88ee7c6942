//! Tile sets made in code.

use hexgeo::{Direction, Orientation, Rotation};
use hexgeo_files::{Report, form};
use serde_json::Value;

use super::file::{Channel, TileDraft, TileSetDraft, Weight};
use super::{HexInImage, Image, Scenery, TileSet};
use crate::Config;
use crate::list::names;

/// A tile before it is checked.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct TileSpec(TileDraft);

impl TileSpec {
    /// A tile of weight 1 that may take any rotation. The six sockets run counter-clockwise from
    /// the east: E, NE, NW, W, SW, SE.
    pub fn new<S: Into<String>>(
        id: impl Into<String>,
        sockets: impl IntoIterator<Item = S>,
    ) -> Self {
        let sockets = sockets.into_iter().map(Into::into).collect();
        Self(TileDraft { id: id.into().into(), sockets, ..TileDraft::default() })
    }

    /// Makes it one tile over each of these grounds, with an id such as `river@plains`. Its socket
    /// `*` is the ground's, and it gains the ground's tags.
    pub fn with_over<S: Into<String>>(self, grounds: impl IntoIterator<Item = S>) -> Self {
        Self(TileDraft { over: Some(names(grounds)), ..self.0 })
    }

    /// Sets the weight of each rotation, from 0 to [`MAX_WEIGHT`](crate::Tile::MAX_WEIGHT). A tile of weight 0 is
    /// placed only when it is pinned or counted, or when nothing else fits.
    pub fn with_weight(self, weight: f64) -> Self {
        Self(TileDraft { weight: Weight::Number(weight), ..self.0 })
    }

    /// Sets whether its water may face the boundary where there is no port.
    pub fn with_allow_as_boundary_port(self, allow_as_boundary_port: bool) -> Self {
        Self(TileDraft { allow_as_boundary_port, ..self.0 })
    }

    /// Allows only these rotations.
    pub fn with_rotations(self, rotations: impl IntoIterator<Item = Rotation>) -> Self {
        Self(TileDraft { rotations: Some(rotations.into_iter().collect()), ..self.0 })
    }

    /// Names its picture at rotation 0: a path, or an [`Image`].
    pub fn with_image(self, image: impl Into<Image>) -> Self {
        Self(TileDraft { image: Some(image.into()), ..self.0 })
    }

    /// Instead, names a picture for each of its rotations. They are drawn unturned.
    pub fn with_images<I: Into<Image>>(self, images: impl IntoIterator<Item = I>) -> Self {
        let images = images.into_iter().map(|image| image.into().into()).collect();
        Self(TileDraft { images, ..self.0 })
    }

    /// Adds a picture that is drawn over those before it.
    pub fn with_overlay(mut self, image: impl Into<Image>) -> Self {
        self.0.overlays.push(image.into().into());
        self
    }

    /// Sets whether its pictures are never turned, as for a tree or a house.
    pub fn with_upright(self, upright: bool) -> Self {
        Self(TileDraft { upright, ..self.0 })
    }

    /// Sets what the built-in pictures draw on it.
    pub fn with_scenery(self, scenery: Scenery) -> Self {
        Self(TileDraft { scenery: Some(scenery), ..self.0 })
    }

    /// Sets its tags, by which a config can name it as `#tag`.
    pub fn with_tags<S: Into<String>>(self, tags: impl IntoIterator<Item = S>) -> Self {
        Self(TileDraft { tags: tags.into_iter().map(|tag| tag.into().into()).collect(), ..self.0 })
    }

    /// Sets how far each side stands above the level of its cell, in the order of the sockets.
    pub fn with_rise(self, rise: [i8; 6]) -> Self {
        Self(TileDraft { rise, ..self.0 })
    }

    /// Adds a group of sides that are joined to each other inside the tile, and to no others.
    pub fn with_channel(mut self, sides: impl IntoIterator<Item = Direction>) -> Self {
        self.0.channels.push(Channel(sides.into_iter().collect()).into());
        self
    }

    /// Attaches data of your own, which maps and exports pass on.
    pub fn with_meta(self, meta: Value) -> Self {
        Self(TileDraft { meta: Some(meta).filter(|meta| !meta.is_null()), ..self.0 })
    }
}

/// Makes a [`TileSet`] in code.
///
/// ```
/// use canal_wfc::{TileSetBuilder, TileSpec};
///
/// let tiles = TileSetBuilder::new("mine")
///     .with_socket("grass")
///     .with_tile(TileSpec::new("land", ["grass"; 6]).with_weight(3.0))
///     .with_tile(TileSpec::new("bend", ["water", "grass", "water", "grass", "grass", "grass"]))
///     .build()?;
/// assert_eq!(tiles.variants().len(), 12);
/// # Ok::<(), canal_wfc::Report>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[must_use]
pub struct TileSetBuilder(TileSetDraft);

impl TileSetBuilder {
    /// A set with no tiles and the standard sockets: `water` and `lock`, which are wet, and `bank`,
    /// `towpath_l`, `towpath_r` and `road`.
    pub fn new(name: impl Into<String>) -> Self {
        Self(TileSetDraft { name: name.into(), ..TileSetDraft::default() })
    }

    /// Adds a kind of dry socket.
    pub fn with_socket(mut self, name: impl Into<String>) -> Self {
        self.0.extra_sockets.push(name.into().into());
        self
    }

    /// Adds a kind of wet socket.
    pub fn with_wet_socket(mut self, name: impl Into<String>) -> Self {
        self.0.extra_wet_sockets.push(name.into().into());
        self
    }

    /// Makes two sockets meet each other. A socket that is in any pair meets only its mates, so it
    /// meets itself only if it is paired with itself. Where a wet one meets a dry one is a shore,
    /// which no boat crosses.
    pub fn with_mates(mut self, a: impl Into<String>, b: impl Into<String>) -> Self {
        self.0.mates.push([a.into(), b.into()].map(Into::into).into());
        self
    }

    /// Gives a socket a colour such as `#2f6b3a` in the built-in pictures.
    pub fn with_colour(mut self, socket: impl Into<String>, colour: impl Into<String>) -> Self {
        self.0.colours.insert(socket.into(), colour.into());
        self
    }

    /// Sets the socket kinds that carry a height, in place of the wet ones.
    pub fn with_levelled_sockets<S: Into<String>>(
        self,
        sockets: impl IntoIterator<Item = S>,
    ) -> Self {
        Self(TileSetDraft { levelled_sockets: Some(names(sockets)), ..self.0 })
    }

    /// Sets the config keys that come with the set: those that `defaults` has been given.
    pub fn with_defaults(self, defaults: Config) -> Self {
        Self(TileSetDraft { defaults: Some(defaults.0), ..self.0 })
    }

    /// Says where the hex lies in each image, if it does not fill it.
    pub fn with_hex_in_image(self, hex: HexInImage) -> Self {
        Self(TileSetDraft { hex_in_image: Some(hex), ..self.0 })
    }

    /// Says which way the hexes of the images stand.
    pub fn with_orientation(self, orientation: Orientation) -> Self {
        Self(TileSetDraft { flat: orientation == Orientation::Flat, ..self.0 })
    }

    #[cfg(feature = "tiled")]
    pub(crate) fn with_tiled_source(self, source: super::TiledSource) -> Self {
        Self(TileSetDraft { tiled: Some(source), ..self.0 })
    }

    /// Adds a tile.
    pub fn with_tile(mut self, tile: TileSpec) -> Self {
        self.0.tiles.0.get_or_insert_default().push(tile.0.into());
        self
    }

    /// Checks the set, and reports every problem at the path it would have in a file.
    ///
    /// # Errors
    ///
    /// Every problem with the set.
    pub fn build(self) -> Result<TileSet, Report> {
        form::build(self.0, |draft, at| draft.check(at, &at.key("tiles"))).map(|(tiles, _)| tiles)
    }
}
