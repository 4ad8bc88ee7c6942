//! Checks on the files that tiles name as their images.

use hexgeo_files::text::{printable, quoted};
use indexmap::IndexMap;

use crate::{Image, Lint, LintKind, TileSet};

/// The size that comes most often, or the first of those that do.
pub(super) fn commonest(sizes: impl Iterator<Item = [u32; 2]>) -> Option<[u32; 2]> {
    let mut counts: IndexMap<[u32; 2], usize> = IndexMap::new();
    sizes.for_each(|size| *counts.entry(size).or_default() += 1);
    counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(size, _)| size)
}

impl TileSet {
    /// Finds the images that cannot be read or lie outside their sheet, and, unless the set has a
    /// [`hex_in_image`](Self::hex_in_image), those whose size is not the commonest.
    ///
    /// `size_of` is asked once about each file, and gives its width and height in pixels, or the
    /// reason that it cannot.
    ///
    /// ```
    /// use canal_wfc::{LintKind, TileSetBuilder, TileSpec};
    ///
    /// let land = TileSpec::new("land", ["bank"; 6]).with_image("land.png");
    /// let tiles = TileSetBuilder::new("mine").with_tile(land).build()?;
    /// assert!(tiles.lint_images(|_| Ok((52, 60))).is_empty());
    /// assert_eq!(tiles.lint_images(|_| Err("no such file".into()))[0].kind, LintKind::MissingImage);
    /// # Ok::<(), canal_wfc::Report>(())
    /// ```
    pub fn lint_images(
        &self,
        mut size_of: impl FnMut(&str) -> Result<(u32, u32), String>,
    ) -> Vec<Lint> {
        let files: IndexMap<&str, Result<(u32, u32), String>> =
            self.image_paths().into_iter().map(|path| (path, size_of(path))).collect();
        let mut users: IndexMap<Image, Vec<String>> = IndexMap::new();
        for tile in self.tiles() {
            for image in tile.images.all() {
                // A file that cannot be read is named once, however many parts it has.
                let part = image.part.filter(|_| files[image.path()].is_ok());
                let ids = users
                    .entry(Image {
                        part,
                        hex: image.hex.filter(|_| part.is_some()),
                        ..Image::new(image.path())
                    })
                    .or_default();
                ids.extend(
                    ids.last().is_none_or(|last| last != tile.id()).then(|| tile.id().to_owned()),
                );
            }
        }
        let size = |image: &Image| {
            let &(width, height) = files[image.path()].as_ref().ok()?;
            let fills = image.hex.or(self.hex_in_image()).is_none();
            fills.then_some(image.part.map_or([width, height], |[_, _, w, h]| [w, h]))
        };
        let usual = commonest(users.keys().filter_map(size));

        let finding = |(image, tiles): (Image, Vec<String>)| {
            let (kind, fault, advice) =
                match (&files[image.path()], image.part, size(&image).zip(usual)) {
                    (Err(reason), ..) => (
                        LintKind::MissingImage,
                        format!("cannot be read: {}", printable(reason)),
                        "give its path from the folder of the file that names it".to_owned(),
                    ),
                    (&Ok((width, height)), Some([x, y, w, h]), _)
                        if x + w > width || y + h > height =>
                    {
                        (
                            LintKind::MissingImage,
                            format!("is {width}x{height}, so it has no {w}x{h} part at {x},{y}"),
                            "give the part in pixels from the sheet's top left corner".to_owned(),
                        )
                    }
                    (_, _, Some(([w, h], [width, height]))) if (w, h) != (width, height) => (
                        LintKind::ImageSize,
                        format!("is {w}x{h}, but the set's usual size is {width}x{height}"),
                        format!("make it {width}x{height}, or give the set a hex_in_image"),
                    ),
                    _ => return None,
                };
            let message =
                format!("the image {} of tile {} {fault}", quoted(image.path()), quoted(&tiles[0]));
            Some(Lint { kind, tiles, sockets: Vec::new(), message, advice })
        };
        let mut lints: Vec<Lint> = users.into_iter().filter_map(finding).collect();
        lints.sort_by_key(|lint| lint.kind);
        lints
    }
}
