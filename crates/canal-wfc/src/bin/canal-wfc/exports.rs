//! Writing pictures and exports.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use canal_wfc::{
    Artwork, Layout, LintKind, Map, Orientation, SvgOptions, Tile, TileSet, TiledOptions,
};
use hexgeo_files::cli::{self, Failure, Files};

use crate::args::Exports;
use crate::images::Images;

const HEX_SIZE: f64 = 24.0;

fn atlas_beside(map: &Path) -> PathBuf {
    map.with_extension("tiles.png")
}

impl Exports {
    pub(crate) fn is_empty(&self) -> bool {
        [&self.svg, &self.png, &self.tiled, &self.placements].iter().all(|path| path.is_none())
    }

    /// Adds what the exports write to `files`, and refuses flags that would have no effect.
    pub(crate) fn guard(&self, files: Files) -> Result<Files, Failure> {
        let draws = self.svg.is_some() || self.png.is_some();
        if (self.coordinates || self.plain || self.art) && !draws {
            return Err(Failure::usage("--art, --coordinates and --plain need --svg or --png"));
        }
        if self.flat.is_some() && self.is_empty() {
            return Err(Failure::usage("--flat needs --svg, --png, --tiled or --placements"));
        }
        if self.hex_size.is_some() && !draws && self.placements.is_none() {
            return Err(Failure::usage("--hex-size needs --svg, --png or --placements"));
        }
        if draws && self.hex_size.is_some_and(|size| size % 2.0 != 0.0 || size > 512.0) {
            return Err(Failure::usage(
                "for a picture, --hex-size must be an even number from 2 to 512",
            ));
        }
        if self.tiled.as_deref().is_some_and(cli::is_stream) {
            return Err(Failure::usage(
                "--tiled needs a file name, since it writes the tiles' pictures beside it",
            ));
        }
        let atlas = self.tiled.as_deref().map(atlas_beside);
        let targets = [&self.svg, &self.png, &self.tiled, &atlas, &self.placements];
        let files = files.outputs(targets.into_iter().flatten());
        files.check()?;
        Ok(files)
    }

    /// Checks `files` again, now that the images of the tiles from `source` are known.
    pub(crate) fn guard_images(
        &self,
        files: Files,
        tiles: &TileSet,
        source: &Path,
    ) -> Result<(), Failure> {
        Images::new(source, self.images.as_deref()).guard(files, tiles)
    }

    /// `map`, whose tiles came from the file `source`, as the file `target` must name their images.
    pub(crate) fn moved(&self, map: &Map, source: &Path, target: &Path) -> Map {
        let images = Images::new(source, self.images.as_deref());
        map.with_image_paths(|image| images.spelling(image, target))
    }

    /// `source` is the file that the tiles came from.
    pub(crate) fn write(&self, map: &Map, source: &Path, strict: bool) -> Result<(), Failure> {
        let (tiles, images) = (map.tileset(), Images::new(source, self.images.as_deref()));
        if self.art || self.tiled.is_some() {
            self.report_images(tiles, &images, strict)?;
        }
        let artwork = if self.art || self.bake { images.artwork(tiles)? } else { Artwork::new() };
        let artwork_if = |wanted: bool| if wanted { artwork.clone() } else { Artwork::new() };
        let flat_if = |is_flat: bool| if is_flat { Orientation::Flat } else { Orientation::Pointy };
        // Scripts that ask for flat placements and a picture together rely on a pointy picture.
        let turns_all = |all: &Option<String>| all.is_some() || self.placements.is_none();
        let orientation = flat_if(self.flat.as_ref().is_some_and(turns_all));
        let sized = |usual: u32| {
            SvgOptions::new()
                .with_hex_size(self.hex_size.map_or(usual, |size| size as u32))
                .with_orientation(orientation)
                .with_coordinates(self.coordinates)
                .with_route(!self.plain)
                .with_legend(!self.plain)
                .with_artwork(artwork_if(self.art))
        };
        if let Some(path) = &self.svg {
            cli::write_file(path, map.to_svg_with(&sized(HEX_SIZE as u32)))?;
        }
        if let Some(path) = &self.png {
            cli::write_file(path, map.to_png_with(&sized(map.png_hex_size()))?)?;
        }
        if let Some(path) = &self.placements {
            let layout =
                Layout::new(flat_if(self.flat.is_some()), self.hex_size.unwrap_or(HEX_SIZE));
            let moved = self.moved(map, source, path);
            cli::write_file(path, moved.to_placements_json(&layout))?;
        }
        if let Some(path) = &self.tiled {
            let options = tiled_options(tiles, &images, path).with_orientation(orientation);
            let export = map.to_tiled(&options.with_baked(artwork_if(self.bake)))?;
            if let Some(atlas) = &export.atlas {
                cli::write_file(&atlas_beside(path), atlas)?;
            }
            let is_xml =
                |end: &OsStr| ["tmx", "xml"].iter().any(|xml| end.eq_ignore_ascii_case(xml));
            let text = if path.extension().is_some_and(is_xml) { export.xml } else { export.json };
            cli::write_file(path, text)?;
        }
        Ok(())
    }

    /// Warns of images that are missing or of an odd size. A missing one cannot be baked.
    fn report_images(&self, tiles: &TileSet, images: &Images, strict: bool) -> Result<(), Failure> {
        let mut failed = false;
        for lint in tiles.lint_images(|image| images.size(image)) {
            let is_missing = lint.kind == LintKind::MissingImage;
            let is_error = strict || self.bake && is_missing;
            let hint = if is_missing { "; --images sets the folder" } else { "" };
            let label = if is_error { "error" } else { "warning" };
            cli::message(format_args!("{label}: {}{hint}", lint.message));
            failed |= is_error;
        }
        if failed { Err(Failure::Reported) } else { Ok(()) }
    }
}

/// Refers to the images from the file `target`, and takes the tile size from the first.
fn tiled_options(tiles: &TileSet, images: &Images, target: &Path) -> TiledOptions {
    let atlas = atlas_beside(target);
    let mut options = TiledOptions::new(atlas.file_name().unwrap_or_default().to_string_lossy());
    let named = || tiles.tiles().iter().filter_map(Tile::image);
    let usual = named().find_map(|image| images.size(image).ok());
    for image in named() {
        options = match (images.size(image), usual) {
            (Ok((width, height)), _) => {
                options.with_image(image, images.relative(image, target), width, height)
            }
            (Err(_), Some((width, height))) => {
                options.with_image(image, images.spelling(image, target), width, height)
            }
            (Err(_), None) => options,
        };
    }
    usual
        .into_iter()
        .fold(options, |options, (width, height)| options.with_tile_size(width, height))
}
