//! Finding and reading the files that tiles name as their images.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use canal_wfc::{Artwork, Lint, Tile, TileSet};
use hexgeo_files::cli::{self, Failure, Files, resolved};

/// Far more than a PNG file of 4,096 pixels a side needs.
const MAX_BYTES: usize = 1 << 27;

/// The folder of a file. A standard stream is in the current one.
fn folder_of(file: &Path) -> PathBuf {
    resolved(&file.with_file_name("."))
}

/// Whether only an engine can look it up, as with Godot's `res://`.
fn is_address(image: &str) -> bool {
    image.contains("://")
}

/// Where the images of a tile set lie.
pub(crate) struct Images {
    /// The folder of the file that names them.
    home: PathBuf,
    /// A folder to look in first.
    given: Option<PathBuf>,
}

impl Images {
    pub(crate) fn new(source: &Path, given: Option<&Path>) -> Self {
        Self { home: folder_of(source), given: given.map(resolved) }
    }

    /// The folder that an image's path starts from.
    fn start(&self, image: &str) -> &Path {
        let holds = |folder: &Path| folder.join(image.replace('\\', "/")).exists();
        self.given
            .as_deref()
            .filter(|given| holds(given) || !holds(&self.home))
            .unwrap_or(&self.home)
    }

    fn file(&self, image: &str) -> PathBuf {
        resolved(&self.start(image).join(image.replace('\\', "/")))
    }

    /// Every file that `tiles` names.
    pub(crate) fn files(&self, tiles: &TileSet) -> Vec<PathBuf> {
        let mut paths = BTreeSet::new();
        let _ = tiles.with_image_paths(|path| {
            paths.insert(path.to_owned());
            String::new()
        });
        paths.iter().map(|path| self.file(path)).collect()
    }

    /// Checks `files` with those of `tiles` among the inputs.
    pub(crate) fn guard(&self, files: Files, tiles: &TileSet) -> Result<(), Failure> {
        files.inputs(self.files(tiles)).check()
    }

    /// The path of an image from the file `target`.
    pub(crate) fn relative(&self, image: &str, target: &Path) -> String {
        let file = self.file(image);
        let path = pathdiff::diff_paths(&file, folder_of(target)).unwrap_or(file);
        path.to_string_lossy().replace('\\', "/")
    }

    /// How the file `target` should spell an image. What does not depend on the folder stays.
    pub(crate) fn spelling(&self, image: &str, target: &Path) -> String {
        let is_rooted = image.starts_with(['/', '\\']) || image.get(1..2) == Some(":");
        let stays = image.is_empty() || is_rooted || is_address(image);
        if stays || self.start(image) == folder_of(target) {
            return image.to_owned();
        }
        self.relative(image, target)
    }

    pub(crate) fn size(&self, image: &str) -> Result<(u32, u32), String> {
        let file = self.file(image);
        let fault = |reason: &dyn std::fmt::Display| format!("{}: {reason}", cli::name_of(&file));
        // Opening a pipe would wait for ever.
        if !file.is_file() {
            return Err(fault(&"no such file"));
        }
        let size = imagesize::size(&file).map_err(|error| fault(&error))?;
        Ok((size.width as u32, size.height as u32))
    }

    /// The faults of the images that are files.
    pub(crate) fn lint(&self, tiles: &TileSet) -> Vec<Lint> {
        let mut lints = tiles.lint_images(|image| self.size(image));
        lints.retain(|lint| {
            !tiles.tile(&lint.tiles[0]).and_then(Tile::image).is_some_and(is_address)
        });
        lints
    }

    /// Reads every image that is there. One that is no PNG file is refused if `all_needed`.
    pub(crate) fn artwork(&self, tiles: &TileSet, all_needed: bool) -> Result<Artwork, Failure> {
        let mut artwork = Artwork::new();
        for (image, file) in tiles.image_paths().into_iter().map(|image| (image, self.file(image)))
        {
            if file.is_file()
                && let Err(error) = artwork.insert(image, &cli::read_file(&file, MAX_BYTES)?)
                && all_needed
            {
                return Err(Failure::input(format_args!("{}: {error}", cli::name_of(&file))));
            }
        }
        Ok(artwork)
    }
}
