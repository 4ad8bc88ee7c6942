//! The `canal-wfc` command.

mod args;
mod batch;
mod exports;
mod images;
mod input;
mod mend;
mod samples;

use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use canal_wfc::{
    Area, Direction, DirectionSet, GenerateError, Map, Progress, Rotation, TileSet, Variant,
};
use clap::Parser;
use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json;
use hexgeo_files::text::quoted;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::args::{Cli, Command};
use crate::images::Images;

fn main() -> ExitCode {
    cli::exit(run(Cli::parse()))
}

fn run(Cli { command, out, strict }: Cli) -> Result<(), Failure> {
    let target = out.as_deref().unwrap_or(Path::new("-"));
    match command {
        Command::Generate { request, seed, exports } => {
            exports.check_flags(request.size.is_some())?;
            let setup = request.setup(strict)?;
            let files = exports.guard(setup.files().outputs([target]))?;
            let solver = request.solver(&setup, exports.flat.is_some())?;
            let exporter = exports.prepare(files, &setup.tiles, &setup.source, strict)?;
            let map = with_bar(solver.tileset(), |report| {
                solver.solve_with_progress(seed.unwrap_or(solver.config().seed()), report)
            })?;
            exporter.deliver(&map, out.as_deref())
        }
        Command::World { window, exports } => {
            exports.check_flags(false)?;
            let setup = window.setup(strict)?;
            let files = exports.guard(setup.files().inputs(&window.keep).outputs([target]))?;
            let exporter = exports.prepare(files, &setup.tiles, &setup.source, strict)?;
            use_threads(window.threads)?;
            let (width, height) = window.size;
            let region = window.world(&setup)?.region(window.from, width, height)?;
            exporter.deliver(&region, out.as_deref())
        }
        Command::Batch { request, seeds, threads, json, csv, out_dir, exports } => {
            exports.check_flags(request.size.is_some())?;
            let setup = request.setup(strict)?;
            let solver = request.solver(&setup, exports.flat.is_some())?;
            use_threads(threads)?;
            let mut folder = batch::Folder::new(out_dir, &exports, &setup, &seeds, target, strict)?;
            let report = match csv {
                true => batch::rows(&solver, seeds, &mut folder),
                false => batch::totals(&solver, seeds, json, &mut folder),
            };
            cli::write_file(target, report?)?;
            folder.verdict()
        }
        Command::Regenerate {
            map: path,
            around,
            radius,
            from,
            to,
            cell,
            config,
            seed,
            exports,
        } => {
            exports.check_flags(false)?;
            let files = exports.guard(Files::default().inputs(&config).update(&path, target))?;
            let area = match (around, from.zip(to)) {
                (Some(centre), _) => Area::around(centre, radius.unwrap_or(3)),
                (_, Some((from, to))) => Area::between(from, to),
                _ => Area::Cells(cell),
            };
            let old = input::map(&path, strict)?;
            let exporter = exports.prepare(files, old.tileset(), &path, strict)?;
            let extra = config.map(|config| input::patch(&config, &old, strict)).transpose()?;
            let map = with_bar(old.tileset(), |report| match &extra {
                Some(extra) => old.regenerate_with_config(&area, seed, extra, report),
                None => old.regenerate_with_progress(&area, seed, report),
            })?;
            exporter.deliver(&map, out.as_deref())
        }
        Command::Mend(args) => mend::mend(&args, out.as_deref(), strict),
        Command::Check { map, json } => check(&map, json, target, strict),
        Command::Render { map: path, mut exports } => {
            if exports.to.is_empty() {
                exports.to.svg = Some(target.to_owned());
            } else if out.is_some() {
                return Err(Failure::usage(
                    "--out is for the SVG that render gives when no export is named",
                ));
            }
            exports.check_flags(false)?;
            let files = exports.guard(Files::default().inputs([&path]))?;
            let map = input::map(&path, strict)?;
            exports.prepare(files, map.tileset(), &path, strict)?.export(&map)
        }
        Command::Lint { tiles, json } => {
            let set = input::tiles(&tiles, strict)?;
            let images = Images::new(&tiles, None);
            images
                .guard(Files::default().inputs(input::file_of(&tiles)).outputs([target]), &set)?;
            let findings = [set.lint(), images.lint(&set)].concat();
            let text = match findings.len() {
                _ if json => {
                    json::to_string(&std::collections::BTreeMap::from([("findings", &findings)]))
                }
                0 => "no findings\n".to_owned(),
                _ => findings.iter().map(|lint| format!("{lint}\n")).collect(),
            };
            cli::write_file(target, text)?;
            if strict && !findings.is_empty() { Err(Failure::Reported) } else { Ok(()) }
        }
        Command::Describe { tiles, tile, rotation, direction, svg, json, source } => {
            let files =
                Files::default().inputs(input::file_of(&tiles)).outputs(&svg).outputs([target]);
            let (images, tiles) = (Images::new(&tiles, None), input::tiles(&tiles, strict)?);
            images.guard(files, &tiles)?;
            let sides = direction.map_or(DirectionSet::ALL, Direction::into);
            let description = match tile {
                Some(id) => tiles.describe_variant(find_variant(&tiles, &id, rotation)?, sides),
                None => tiles.describe(),
            };
            if let Some(path) = svg {
                cli::write_file(&path, description.to_svg())?;
            }
            let text = match (source, json) {
                (true, _) => {
                    tiles.with_image_paths(|image| images.spelling(image, target)).to_json()
                }
                (_, true) => json::to_string(&description),
                _ => format!("{description}\n"),
            };
            cli::write_file(target, text)
        }
        Command::Learn { samples, pattern, turns } => {
            samples::learn(&samples, pattern, turns, target, strict)
        }
        Command::Schema { format } => {
            cli::print_schema(&canal_wfc::json_schemas(), format.as_deref(), out.as_deref())
        }
    }
}

/// All cores, unless a number is given.
fn use_threads(count: Option<u16>) -> Result<(), Failure> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from)).build_global()?)
}

/// A bar on standard error, which shows only on a terminal.
fn bar(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}% {msg:24}");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Runs a solve, with a bar if it takes long enough to need one.
fn with_bar(
    tiles: &TileSet,
    solve: impl FnOnce(&mut dyn FnMut(Progress) -> ControlFlow<()>) -> Result<Map, GenerateError>,
) -> Result<Map, Failure> {
    let (started, mut shown) = (Instant::now(), None);
    let result = solve(&mut |progress| {
        if started.elapsed() > Duration::from_millis(200) {
            let bar = shown.get_or_insert_with(|| bar(progress.cells as u64));
            bar.set_position(progress.filled as u64);
            bar.set_message(
                format!("attempt {}: {:?}", progress.attempt, progress.stage).to_lowercase(),
            );
        }
        ControlFlow::Continue(())
    });
    shown.iter().for_each(ProgressBar::finish_and_clear);
    result.map_err(|error| input::failure(error, tiles))
}

fn check(path: &Path, as_json: bool, target: &Path, strict: bool) -> Result<(), Failure> {
    #[derive(Serialize)]
    struct Verdict {
        valid: bool,
        problems: canal_wfc::Report,
    }
    let loaded = Map::from_json_with_warnings(cli::read_file(path, json::MAX_BYTES_LARGE)?);
    let files = Files::default().inputs([path]).outputs([target]);
    match &loaded {
        Ok((map, _)) => Images::new(path, None).guard(files, map.tileset())?,
        Err(_) => files.check()?,
    }
    if !as_json {
        return cli::write_file(target, format!("valid: {}\n", cli::accept(path, strict, loaded)?));
    }
    let problems = loaded.map_or_else(|errors| errors, |(_, warnings)| warnings);
    let problems = if strict { problems.into_strict() } else { problems };
    let valid = !problems.has_errors();
    cli::write_file(target, json::to_string(&Verdict { valid, problems }))?;
    if valid { Ok(()) } else { Err(Failure::Reported) }
}

fn find_variant<'t>(
    tiles: &'t TileSet,
    id: &str,
    rotation: Option<Rotation>,
) -> Result<Variant<'t>, Failure> {
    let Some(tile) = tiles.tile(id) else {
        let near = json::nearest(id, tiles.tiles().iter().map(|tile| tile.id()));
        let hint = near.map_or(String::new(), |near| format!("; did you mean {}?", quoted(near)));
        return Err(Failure::input(format_args!("the set has no tile {}{hint}", quoted(id))));
    };
    let rotation = rotation.unwrap_or(tile.rotations()[0]);
    let refusal = || {
        Failure::input(format_args!(
            "tile {} does not allow rotation {}",
            quoted(id),
            rotation.steps()
        ))
    };
    tiles.variant(id, rotation).ok_or_else(refusal)
}
