//! The paths of tiles' images, and checks on the files that they name.

use std::collections::BTreeMap;

use hexgeo_files::text::{printable, quoted};

use crate::{Lint, LintKind, TileSet};

impl TileSet {
    /// Finds the images that cannot be read, and those whose size is not the commonest.
    ///
    /// `size_of` is asked once about each `image`, and gives its width and height in pixels, or the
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
        let mut users: indexmap::IndexMap<&str, Vec<String>> = indexmap::IndexMap::new();
        for (image, tile) in self.tiles().iter().filter_map(|tile| Some((tile.image()?, tile))) {
            users.entry(image).or_default().push(tile.id().to_owned());
        }
        let sizes: Vec<_> = users.keys().map(|image| size_of(image)).collect();
        let mut counts: BTreeMap<(u32, u32), usize> = BTreeMap::new();
        sizes.iter().flatten().for_each(|&size| *counts.entry(size).or_default() += 1);
        let usual = sizes.iter().flatten().rev().max_by_key(|size| counts[size]).copied();

        let finding = |((image, tiles), size): ((&str, Vec<String>), Result<_, String>)| {
            let (kind, fault, advice) = match (size, usual) {
                (Err(reason), _) => (
                    LintKind::MissingImage,
                    format!("cannot be read: {}", printable(&reason)),
                    "give its path from the folder of the file that names it".to_owned(),
                ),
                (Ok((w, h)), Some((width, height))) if (w, h) != (width, height) => (
                    LintKind::ImageSize,
                    format!("is {w}x{h}, but the set's usual size is {width}x{height}"),
                    format!("make it {width}x{height}, with the hex filling the picture"),
                ),
                _ => return None,
            };
            let message =
                format!("the image {} of tile {} {fault}", quoted(image), quoted(&tiles[0]));
            Some(Lint { kind, tiles, sockets: Vec::new(), message, advice })
        };
        let mut lints: Vec<Lint> = users.into_iter().zip(sizes).filter_map(finding).collect();
        lints.sort_by_key(|lint| lint.kind);
        lints
    }
}
