//! Pictures and exports of canal maps. Each takes its options as a JSON object.

use canal_wfc::{Artwork, ImageError, Layout, Map, Orientation, SvgOptions, TiledOptions};
use hexgeo_files::draft;

use crate::argument::read;
use crate::{Answer, Refusal};

draft! {
    struct PictureDraft {
        hex_size: Option<u32> => [range = 2..=512],
        flat: bool = false,
        route: bool = true,
        legend: bool = true,
        coordinates: bool = false,
    }
}

draft! {
    struct PlacementsDraft {
        hex_size: f64 = 24.0 => [range = 0.001..=1e6],
        flat: bool = false,
    }
}

draft! {
    struct TiledDraft {
        sheet: Option<String>,
        tmx: bool = false,
        flat: bool = false,
        tile_size: Option<[u32; 2]>,
    }
}

fn orientation(is_flat: bool) -> Orientation {
    if is_flat { Orientation::Flat } else { Orientation::Pointy }
}

/// `start` with the options, and the art.
fn drawing(start: SvgOptions, options: &[u8], artwork: Artwork) -> Answer<SvgOptions> {
    let PictureDraft { hex_size, flat, route, legend, coordinates } = read("options", options)?;
    let sized = hex_size.into_iter().fold(start, SvgOptions::with_hex_size);
    let marked = sized.with_route(route).with_legend(legend).with_coordinates(coordinates);
    Ok(marked.with_orientation(orientation(flat)).with_artwork(artwork))
}

/// A picture.
pub fn svg(map: &Map, options: &[u8], artwork: Artwork) -> Answer<String> {
    Ok(map.to_svg_with(&drawing(SvgOptions::new(), options, artwork)?))
}

/// The same as a PNG file. A build with no font must leave out the lettering.
pub fn png(map: &Map, options: &[u8], artwork: Artwork, has_font: bool) -> Answer<Vec<u8>> {
    let options = drawing(SvgOptions::new().with_hex_size(map.png_hex_size()), options, artwork)?;
    let options = if has_font { options } else { options.with_legend(false) };
    Ok(map.to_png_with(&options)?)
}

/// The text of a `canal_placements` file.
pub fn placements(map: &Map, options: &[u8]) -> Answer<String> {
    let PlacementsDraft { hex_size, flat } = read("options", options)?;
    Ok(map.to_placements_json(&Layout::new(orientation(flat), hex_size)))
}

/// The text of a baked map for Tiled, and its sheet as a PNG file.
pub fn tiled(map: &Map, options: &[u8], artwork: Artwork) -> Answer<(String, Option<Vec<u8>>)> {
    let TiledDraft { sheet, tmx, flat, tile_size } = read("options", options)?;
    let mut options = TiledOptions::new(sheet.as_deref().unwrap_or("tiles.png"))
        .with_orientation(orientation(flat))
        .with_artwork(artwork);
    if let Some([width, height]) = tile_size {
        options = options.with_tile_size(width, height);
    }
    let export = map.to_tiled(&options)?;
    Ok((if tmx { export.xml } else { export.json }, export.sheets.first().map(|sheet| sheet.to_png()).transpose()?))
}

impl From<ImageError> for Refusal {
    fn from(error: ImageError) -> Self {
        let is_large = matches!(error, ImageError::TooLarge { .. });
        Self::new(if is_large { "too_large" } else { "bad_image" }, error)
    }
}
