//! The `mend` command.

use std::path::Path;

use canal_wfc::{Config, GenerateError, Map, Mended, Report};
use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json::{MAX_BYTES_LARGE, Outline};

use crate::args::Mend;
use crate::input;

/// The most changed cells that are named.
const LISTED: usize = 40;

pub(crate) fn mend(args: &Mend, out: Option<&Path>, strict: bool) -> Result<(), Failure> {
    let Mend { map: path, config, refit, edited, seed, exports } = args;
    exports.check_flags(false)?;
    let files = Files::default().inputs(config).inputs(refit).inputs(edited);
    let mut files = exports.guard(files.update(path, out.unwrap_or(Path::new("-"))))?;
    let old = input::map(path, strict)?;
    let mut changes =
        config.as_deref().map(|config| input::patch(config, &old, strict)).transpose()?;
    let whole = refit.as_deref().map(|path| input::whole(path, &old, strict)).transpose()?;
    let mut copy = None;
    if let Some(edited) = edited {
        let bytes = cli::read_file(edited, MAX_BYTES_LARGE)?;
        if is_from_tiled(&bytes) {
            let (tiled, named) = cli::parse_tiled(edited, &bytes)?;
            files = files.inputs(named);
            let pins = cli::accept(
                edited,
                strict,
                old.edits_from_tiled(&tiled).map(|pins| (pins, Report::new())),
            )?;
            changes = Some(pins.into_iter().fold(changes.unwrap_or_default(), Config::with_pin));
        } else if changes.is_some() {
            return Err(Failure::usage(
                "--config goes with a map from Tiled, but not with an edited copy",
            ));
        } else {
            copy = Some((edited, bytes));
        }
    }
    let exporter = exports.prepare(files, old.tileset(), path, strict)?;
    let mended = match (&copy, &whole) {
        (Some((_, bytes)), _) => old.mend_edited(bytes, *seed),
        (None, Some(config)) => old.refit(config, *seed),
        (None, None) => old.mend(&changes.unwrap_or_default(), *seed),
    };
    let Mended { map, changed, .. } = mended.map_err(|error| match (error, copy) {
        (GenerateError::Invalid(report), Some((edited, _))) => {
            cli::print_report(edited, &report);
            Failure::Reported
        }
        (error, _) => input::failure(error, old.tileset()),
    })?;
    exporter.deliver(&map, out)?;
    let cells: Vec<String> = changed.iter().take(LISTED).map(ToString::to_string).collect();
    cli::message(match changed.len() {
        0 => "changed no cell".to_owned(),
        1 => format!("changed 1 cell: {}", cells[0]),
        count => format!(
            "changed {count} cells: {}{}",
            cells.join(" "),
            if count > LISTED { " …" } else { "" }
        ),
    });
    Ok(())
}

/// Whether the file is not meant as one of our maps, which would name its format at its start.
fn is_from_tiled(bytes: &[u8]) -> bool {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(256)]);
    let formats = [Map::FORMAT, Map::REGION_FORMAT];
    !formats.iter().any(|format| head.contains(format))
        && !Outline::of(bytes).is_ok_and(|outline| outline.has("rows"))
}
