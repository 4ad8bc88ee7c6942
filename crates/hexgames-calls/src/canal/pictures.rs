//! Pictures and exports of maps.

use canal_wfc::{Artwork, ImageError, Map, SvgOptions, TiledOptions};
use hexgeo::{Layout, Orientation};
use hexgeo_files::checked;
use serde_json::json;

use crate::argument::{Lent, Within};
use crate::output::{Bytes, Output, Same, shapes};
use crate::{Answer, Call, Entry, Refusal, Reply, Type};

/// From a hex's centre to its corner, in the engine's units.
struct HexSize(f64);

checked!(HexSize as f64 => [range = 0.001..=1e6], |size, _| Some(HexSize(size)), |size| size.0);
arguments!(HexSize => Type::Number);
shapes!(Point);

/// From a hex's centre to its corner, in a picture.
type Pixels = Within<2, 512>;

/// The text of a map for Tiled, and each sheet's path and PNG file.
struct Tiled(String, Vec<(String, Vec<u8>)>);

impl Output for Tiled {
    const TYPE: Type = Type::Tiled;

    fn reply(self, _: &Call<'_>) -> Answer<Reply> {
        let sheets = self.1.into_iter().flat_map(|(path, png)| [path.into(), png]);
        Ok(Reply::Parts([self.0.into()].into_iter().chain(sheets).collect()))
    }
}

impl From<ImageError> for Refusal {
    fn from(error: ImageError) -> Self {
        let is_large = matches!(error, ImageError::TooLarge { .. });
        Self::new(if is_large { "too_large" } else { "bad_image" }, error)
    }
}

fn orientation(map: &Map, is_flat: Option<bool>) -> Orientation {
    is_flat.map_or(map.orientation(), |it| if it { Orientation::Flat } else { Orientation::Pointy })
}

fn images(artwork: Option<Lent<'_, Artwork>>) -> Artwork {
    artwork.as_deref().cloned().unwrap_or_default()
}

fn drawing(
    hex_size: u32,
    orientation: Orientation,
    [route, legend, coordinates]: [bool; 3],
    artwork: Option<Lent<'_, Artwork>>,
) -> SvgOptions {
    let sized = SvgOptions::new().with_hex_size(hex_size).with_orientation(orientation);
    let marked = sized.with_route(route).with_legend(legend).with_coordinates(coordinates);
    marked.with_artwork(images(artwork))
}

class! {
    /// The PNG files that tiles name as their `image`.
    pub(super) ARTWORK: Artwork as "Artwork" = [ARTWORK_CALLS] {}
}

const ARTWORK_CALLS: &[Entry] = calls! { Artwork, |artwork, call|
    /// Starts with no files.
    Constructor new() -> Artwork { Artwork::new() }

    /// Adds the file for the tiles whose `image` is spelled like this.
    Mutator add(image: String, png: &[u8]) -> Same<Artwork> {
        require_art!();
        artwork.insert(image, png)?;
        Same::OBJECT
    }
};

pub(super) const CALLS: &[Entry] = calls! { Map, |map, call|
    /// A picture. Tiles whose images are in `artwork` are shown by them.
    ///
    /// `hex_size` is the pixels from a hex's centre to its corner, 2 to 512. `route` marks the ports
    /// and the way between them. `flat` turns the map by 30°, as is the default for flat-top art or a
    /// `flat_rectangle`.
    Method to_svg(
        #[option] hex_size: Pixels = 24,
        #[option] flat: Option<bool>,
        #[option] route: bool = true,
        #[option] legend: bool = true,
        #[option] coordinates: bool = false,
        artwork: Option<Lent<'_, Artwork>>,
    ) -> String [Long] {
        map.to_svg_with(&drawing(hex_size.0, orientation(map, flat), [route, legend, coordinates], artwork))
    }

    /// The picture of `to_svg` as a PNG file. By default a large map gets smaller hexes.
    ///
    /// In JavaScript it has no lettering, since that package has no font.
    Method to_png(
        #[option] hex_size: Option<Pixels>,
        #[option] flat: Option<bool>,
        #[option] route: bool = true,
        #[option] legend: bool = true,
        #[option] coordinates: bool = false,
        artwork: Option<Lent<'_, Artwork>>,
    ) -> Bytes [Long] {
        require_art!();
        let hex_size = hex_size.map_or_else(|| map.png_hex_size(), |size| size.0);
        let marks = [route, legend && cfg!(feature = "font"), coordinates];
        Bytes(map.to_png_with(&drawing(hex_size, orientation(map, flat), marks, artwork))?)
    }

    /// The text of a `canal_placements` file: each cell's tile, position and angle.
    Method to_placements(
        #[option] hex_size: HexSize = 24,
        #[option] flat: Option<bool>,
    ) -> String [Long] {
        map.to_placements_json(&Layout::new(orientation(map, flat), hex_size.0))
    }

    /// The centres of the cells of `path`, placed as by `to_placements`.
    Method path_points(
        #[option] hex_size: HexSize = 24,
        #[option] flat: Option<bool>,
    ) -> Option<Vec<Point>> {
        let points = map.path_points(&Layout::new(orientation(map, flat), hex_size.0));
        points.map(|all| all.iter().map(|it| Point(json!({"x": it.x, "y": it.y}))).collect())
    }

    /// A map for Tiled and the engines that import its files, baked so that it has no flags.
    ///
    /// `sheet` is where you will save the PNG file, from the map's own. `tmx` gives XML in place of
    /// JSON. `hex_size`, or the width and height `tile_size`, scales the tiles. If tiles name images,
    /// `artwork` must have them, unless `bake` is false: then the map turns those images by flags,
    /// which some importers misread.
    Method to_tiled(
        #[option] sheet: String = "tiles.png",
        #[option] tmx: bool = false,
        #[option] flat: Option<bool>,
        #[option] tile_size: Option<[u32; 2]>,
        #[option] hex_size: Option<Pixels>,
        #[option] bake: bool = true,
        artwork: Option<Lent<'_, Artwork>>,
    ) -> Tiled [Long] {
        require_art!();
        let mut options = TiledOptions::new(sheet).with_orientation(orientation(map, flat));
        options = options.with_artwork(images(artwork)).with_bake(bake);
        options = hex_size.iter().fold(options, |options, size| options.with_hex_size(size.0));
        options = tile_size.iter().fold(options, |options, &[x, y]| options.with_tile_size(x, y));
        let export = map.to_tiled(&options)?;
        let sheets = export.sheets.iter().map(|it| Ok((it.path().to_owned(), it.to_png()?)));
        let sheets = sheets.collect::<Answer<_>>()?;
        Tiled(if tmx { export.xml } else { export.json }, sheets)
    }
};
