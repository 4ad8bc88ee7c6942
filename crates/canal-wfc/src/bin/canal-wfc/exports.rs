//! Writing pictures and exports.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use canal_wfc::{Layout, Map, SvgOptions, TiledOptions};
use hexgeo::cli::{self, Failure};
use hexgeo::text::quoted;

use crate::args::Exports;

const HEX_SIZE: f64 = 24.0;

/// Refuses two results bound for one place, since one of them would be lost.
pub(crate) fn check_distinct<'p>(
    targets: impl IntoIterator<Item = &'p Path>,
) -> Result<(), Failure> {
    let mut seen = BTreeSet::new();
    match targets.into_iter().find(|path| !seen.insert(resolved(path))) {
        None => Ok(()),
        Some(path) if cli::is_stream(path) => Err(Failure::usage(
            "two results would go to standard output; send the main one to a file with --out",
        )),
        Some(path) => {
            Err(Failure::usage(format_args!("two results would go to {}", cli::name_of(path))))
        }
    }
}

/// An absolute path, without links or `..` as far as it exists.
fn resolved(path: &Path) -> PathBuf {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let real = |part: &Path| Some(part.canonicalize().ok()?.join(path.strip_prefix(part).ok()?));
    path.ancestors().find_map(real).map_or(path.clone(), |real| real.components().collect())
}

fn atlas_beside(map: &Path) -> PathBuf {
    map.with_extension("tiles.png")
}

impl Exports {
    pub(crate) fn is_empty(&self) -> bool {
        [&self.svg, &self.png, &self.tiled, &self.placements].iter().all(|path| path.is_none())
    }

    /// Refuses flags that would have no effect, before any work is done. `main` is where the
    /// command's own result goes.
    pub(crate) fn check(&self, main: Option<&Path>) -> Result<(), Failure> {
        let draws = self.svg.is_some() || self.png.is_some();
        if (self.coordinates || self.plain) && !draws {
            return Err(Failure::usage("--coordinates and --plain need --svg or --png"));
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
        check_distinct(targets.into_iter().filter_map(Option::as_deref).chain(main))
    }

    /// `source` is the file that the tiles came from.
    pub(crate) fn write(&self, map: &Map, source: &Path, strict: bool) -> Result<(), Failure> {
        let options = SvgOptions::new().with_coordinates(self.coordinates);
        let options = options.with_route(!self.plain).with_legend(!self.plain);
        let sized = |usual: u32| {
            options.clone().with_hex_size(self.hex_size.map_or(usual, |size| size as u32))
        };
        if let Some(path) = &self.svg {
            cli::write_file(path, map.to_svg_with(&sized(HEX_SIZE as u32)))?;
        }
        if let Some(path) = &self.png {
            cli::write_file(path, map.to_png_with(&sized(map.png_hex_size()))?)?;
        }
        if let Some(path) = &self.placements {
            let size = self.hex_size.unwrap_or(HEX_SIZE);
            let layout = if self.flat { Layout::flat(size) } else { Layout::pointy(size) };
            cli::write_file(path, map.to_placements_json(&layout))?;
        }
        if let Some(path) = &self.tiled {
            let folder = self.images.as_deref().or(source.parent()).unwrap_or(Path::new(""));
            let export = map.to_tiled(&tiled_options(map, path, folder, strict)?)?;
            if let Some(atlas) = &export.atlas {
                cli::write_file(&atlas_beside(path), atlas)?;
            }
            cli::write_file(path, &export.json)?;
        }
        Ok(())
    }
}

/// Finds the designer's images under `folder`, and takes the tile size from the first.
fn tiled_options(
    map: &Map,
    target: &Path,
    folder: &Path,
    strict: bool,
) -> Result<TiledOptions, Failure> {
    let atlas = atlas_beside(target);
    let mut options = TiledOptions::new(atlas.file_name().unwrap_or_default().to_string_lossy());
    let home = resolved(target).with_file_name("");
    let (mut first_size, mut doubtful) = (None, false);
    for tile in map.tileset().tiles() {
        let Some(image) = tile.image() else { continue };
        let file = resolved(&folder.join(image.replace('\\', "/")));
        let measured = imagesize::size(&file).map(|size| (size.width as u32, size.height as u32));
        let fault = match measured {
            Ok(size) if *first_size.get_or_insert(size) == size => None,
            Ok(_) => Some("differs in size from the first image".to_owned()),
            Err(ref error) => Some(format!("cannot be read ({error}); --images sets the folder")),
        };
        if let Some(fault) = fault {
            let (id, file) = (quoted(tile.id()), cli::name_of(&file));
            cli::message(format_args!(
                "{}: tile {id}: the image {file} {fault}",
                if strict { "error" } else { "warning" }
            ));
            doubtful = true;
        }
        if let Ok((width, height)) = measured {
            let relative = pathdiff::diff_paths(&file, &home).unwrap_or(file);
            options = options.with_image(
                image,
                relative.to_string_lossy().replace('\\', "/"),
                width,
                height,
            );
        }
    }
    if strict && doubtful {
        return Err(Failure::Reported);
    }
    Ok(first_size
        .into_iter()
        .fold(options, |options, (width, height)| options.with_tile_size(width, height)))
}
