//! The `learn` command.

use std::path::{Path, PathBuf};

use canal_wfc::{LearnOptions, Pattern};
use hexgeo_files::cli::{self, Failure, Files};

use crate::images::Images;

pub(crate) fn learn(
    paths: &[PathBuf],
    pattern: Option<Pattern>,
    turns: bool,
    target: &Path,
    strict: bool,
) -> Result<(), Failure> {
    let mut files = Files::default().inputs(paths).outputs([target]);
    files.check()?;
    let mut samples = Vec::new();
    for path in paths {
        let (sample, named) = cli::read_tiled(path)?;
        let images = Images::new(path, None);
        samples.push(sample.with_paths(|image| images.spelling(image, target)));
        files = files.inputs(named);
    }
    files.check()?;
    let name = paths[0].file_stem().filter(|_| !cli::is_stream(&paths[0])).unwrap_or_default();
    let options = LearnOptions::new().with_name(name.to_string_lossy()).with_turns(turns);
    let options = pattern.into_iter().fold(options, LearnOptions::with_pattern);
    let learned =
        canal_wfc::learn(&samples, &options).map(|it| ((it.tiles, it.pattern), it.warnings));
    let (tiles, pattern) = cli::accept(&paths[0], strict, learned)?;
    cli::write_file(target, tiles.to_json())?;
    cli::message(format_args!("learned {} tiles with the {pattern} pattern", tiles.tiles().len()));
    Ok(())
}
