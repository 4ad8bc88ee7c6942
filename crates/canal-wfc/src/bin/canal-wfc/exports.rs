//! Writing maps, pictures and exports.

use std::ffi::OsStr;
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use canal_wfc::{
    Artwork, ImageError, Layout, LintKind, Map, Orientation, Sheet, SvgOptions, TileSet,
    TiledOptions,
};
use hexgeo_files::cli::{self, Failure, Files};

use crate::args::{Exports, Targets};
use crate::images::Images;

const HEX_SIZE: f64 = 24.0;

impl Targets {
    pub(crate) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.svg, &self.png, &self.tiled, &self.placements].into_iter().flatten()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.paths().next().is_none()
    }

    fn draws(&self) -> bool {
        self.svg.is_some() || self.png.is_some()
    }

    /// The first sheet of the Tiled map.
    fn sheet(&self) -> Option<PathBuf> {
        self.tiled.as_ref().map(|map| map.with_extension("tiles.png"))
    }
}

impl Exports {
    /// Refuses flags that would have no effect. `--flat` has one if the command `sets_size`.
    pub(crate) fn check_flags(&self, sets_size: bool) -> Result<(), Failure> {
        let (to, is_baked) = (&self.to, self.to.tiled.is_some() && !self.no_bake);
        let is_beyond =
            |most: f64| self.hex_size.is_some_and(|size| size % 2.0 != 0.0 || size > most);
        let refusal = if (self.coordinates || self.plain || self.art) && !to.draws() {
            "--art, --coordinates and --plain need --svg or --png"
        } else if self.flat.is_some() && to.is_empty() && !sets_size {
            "--flat needs --size, --svg, --png, --tiled or --placements"
        } else if self.hex_size.is_some() && !to.draws() && !is_baked && to.placements.is_none() {
            "--hex-size needs --svg, --png, --placements or a baked --tiled"
        } else if to.draws() && is_beyond(512.0) {
            "for a picture, --hex-size must be an even number from 2 to 512"
        } else if is_baked && is_beyond(2048.0) {
            "for Tiled, --hex-size must be an even number from 2 to 2048"
        } else if to.tiled.as_deref().is_some_and(cli::is_stream) {
            "--tiled needs a file name, since it writes the tiles' pictures beside it"
        } else {
            return Ok(());
        };
        Err(Failure::usage(refusal))
    }

    /// Adds what the exports write to `files`, and checks them.
    pub(crate) fn guard(&self, files: Files) -> Result<Files, Failure> {
        let files = files.outputs(self.to.paths()).outputs(self.to.sheet());
        files.check()?;
        Ok(files)
    }

    /// Reads the images of `tiles`, which came from the file `source`, once `files` are known to
    /// leave them alone.
    pub(crate) fn prepare(
        &self,
        files: Files,
        tiles: &TileSet,
        source: &Path,
        strict: bool,
    ) -> Result<Exporter<'_>, Failure> {
        let images = Images::new(source, self.images.as_deref());
        let files = files.inputs(images.files(tiles));
        files.check()?;
        // The built-in pictures have nothing to say of a learned set.
        let shows_art = self.art || tiles.is_learned() && self.to.draws();
        let bakes_all = self.to.tiled.is_some() && !self.no_bake && !tiles.is_learned();
        let mut artwork = Artwork::new();
        if shows_art || self.to.tiled.is_some() {
            report_images(tiles, &images, strict, bakes_all)?;
            artwork = images.artwork(tiles, shows_art || bakes_all)?;
        }
        Ok(Exporter { flags: self, images, artwork, shows_art, files, strict })
    }
}

/// Warns of images that are missing or of an odd size. A missing one cannot be baked.
fn report_images(
    tiles: &TileSet,
    images: &Images,
    strict: bool,
    bakes: bool,
) -> Result<(), Failure> {
    let mut failed = false;
    for lint in tiles.lint_images(|image| images.size(image)) {
        let (is_error, hint) = match lint.kind {
            LintKind::MissingImage if bakes => {
                (true, "; --images sets the folder, and --no-bake needs no file")
            }
            LintKind::MissingImage => (strict, "; --images sets the folder"),
            _ => (strict, ""),
        };
        let label = if is_error { "error" } else { "warning" };
        cli::message(format_args!("{label}: {}{hint}", lint.message));
        failed |= is_error;
    }
    if failed { Err(Failure::Reported) } else { Ok(()) }
}

/// Writes the maps of one tile set.
pub(crate) struct Exporter<'a> {
    flags: &'a Exports,
    images: Images,
    artwork: Artwork,
    shows_art: bool,
    files: Files,
    strict: bool,
}

/// A map's exports. All are made before the first is written, so that a failure changes no file.
#[derive(Default)]
pub(crate) struct Rendered {
    files: Vec<(PathBuf, Vec<u8>)>,
    pub(crate) sheets: Vec<(PathBuf, Sheet)>,
}

impl Exporter<'_> {
    /// Says what the solver gave up, and writes the map with its exports.
    pub(crate) fn deliver(&self, map: &Map, out: Option<&Path>) -> Result<(), Failure> {
        for warning in map.warnings() {
            cli::message(format_args!(
                "{}: {warning}",
                if self.strict { "error" } else { "warning" }
            ));
        }
        if self.strict && !map.warnings().is_empty() {
            return Err(Failure::Reported);
        }
        let target = out.unwrap_or(Path::new("-"));
        let is_kept = out.is_some() || self.flags.to.is_empty() || !std::io::stdout().is_terminal();
        let json = is_kept.then(|| self.map_file(map, target));
        self.export(map)?;
        match json {
            Some(json) => cli::write_file(target, json),
            None => {
                cli::message(format_args!("{map}; add --out FILE to keep the map itself"));
                Ok(())
            }
        }
    }

    /// Writes the exports that the flags name.
    pub(crate) fn export(&self, map: &Map) -> Result<(), Failure> {
        self.write(&self.render(map, &self.flags.to, self.flags.to.sheet())?)
    }

    pub(crate) fn write(&self, Rendered { files, sheets }: &Rendered) -> Result<(), Failure> {
        // Only now is it known how many sheets there are.
        if let [_, more @ ..] = &sheets[..]
            && !more.is_empty()
        {
            self.files.clone().outputs(more.iter().map(|(path, _)| path)).check()?;
        }
        sheets.iter().try_for_each(|(path, sheet)| cli::write_file(path, sheet.to_png()?))?;
        files.iter().try_for_each(|(path, bytes)| cli::write_file(path, bytes))
    }

    /// The text of `map` in the file `target`.
    pub(crate) fn map_file(&self, map: &Map, target: &Path) -> String {
        self.moved(map, target).to_json()
    }

    /// `map`, as the file `target` must name its images.
    fn moved(&self, map: &Map, target: &Path) -> Map {
        map.with_image_paths(|image| self.images.spelling(image, target))
    }

    /// `sheet` is the first sheet of the Tiled map, and lies beside it.
    pub(crate) fn render(
        &self,
        map: &Map,
        to: &Targets,
        sheet: Option<PathBuf>,
    ) -> Result<Rendered, Failure> {
        let (flags, mut rendered) = (self.flags, Rendered::default());
        let orientation = if flags.flat.is_some() { Orientation::Flat } else { map.orientation() };
        let picture = SvgOptions::new()
            .with_orientation(orientation)
            .with_coordinates(flags.coordinates)
            .with_route(!flags.plain)
            .with_legend(!flags.plain)
            .with_artwork(if self.shows_art { self.artwork.clone() } else { Artwork::new() });
        let picture =
            flags.hex_size.iter().fold(picture, |it, &size| it.with_hex_size(size as u32));
        if let Some(path) = &to.svg {
            rendered.files.push((path.clone(), map.to_svg_with(&picture).into()));
        }
        if let Some(path) = &to.png {
            rendered.files.push((path.clone(), map.to_png_with(&picture)?));
        }
        if let Some(path) = &to.placements {
            let layout = Layout::new(orientation, flags.hex_size.unwrap_or(HEX_SIZE));
            let placements = self.moved(map, path).to_placements_json(&layout);
            rendered.files.push((path.clone(), placements.into()));
        }
        if let Some((path, sheet)) = to.tiled.as_ref().zip(sheet) {
            let options = self.tiled_options(map.tileset(), path, &sheet);
            let export =
                map.to_tiled(&options.with_orientation(orientation)).map_err(
                    |error| match error {
                        ImageError::Missing(_) => {
                            Failure::input(format_args!("{error}; each must be a PNG file"))
                        }
                        error => error.into(),
                    },
                )?;
            let is_xml =
                |end: &OsStr| ["tmx", "xml"].iter().any(|xml| end.eq_ignore_ascii_case(xml));
            let text = if path.extension().is_some_and(is_xml) { export.xml } else { export.json };
            rendered.files.push((path.clone(), text.into()));
            let placed = |sheet: Sheet| (path.with_file_name(sheet.path()), sheet);
            rendered.sheets = export.sheets.into_iter().map(placed).collect();
        }
        Ok(rendered)
    }

    /// Refers to the designer's files from the file `target`.
    fn tiled_options(&self, tiles: &TileSet, target: &Path, sheet: &Path) -> TiledOptions {
        let mut options =
            TiledOptions::new(sheet.file_name().unwrap_or_default().to_string_lossy())
                .with_bake(!self.flags.no_bake)
                .with_artwork(self.artwork.clone());
        for image in tiles.image_paths() {
            if let Ok((width, height)) = self.images.size(image) {
                options =
                    options.with_image(image, self.images.relative(image, target), width, height);
            }
        }
        let options = options.with_paths(tiles, |path| self.images.spelling(path, target));
        let size = self.flags.hex_size.filter(|_| !self.flags.no_bake);
        size.iter().fold(options, |options, &size| options.with_hex_size(size as u32))
    }
}
