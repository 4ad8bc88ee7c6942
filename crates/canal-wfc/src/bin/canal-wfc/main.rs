//! The `canal-wfc` command.

mod args;
mod batch;
mod exports;
mod images;
mod input;

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::path::Path;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use canal_wfc::{
    Area, Direction, DirectionSet, GenerateError, Map, Progress, Rotation, Strategy, TileSet,
    Variant,
};
use clap::Parser;
use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json;
use hexgeo_files::text::quoted;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use crate::args::{Cli, Command, Exports};
use crate::images::Images;

fn main() -> ExitCode {
    cli::exit(run(Cli::parse()))
}

fn run(Cli { command, out, strict }: Cli) -> Result<(), Failure> {
    let target = out.as_deref().unwrap_or(Path::new("-"));
    match command {
        Command::Generate { request, seed, exports } => {
            let files = input::files(&request.tiles, request.config.as_deref());
            let files = exports.guard(files.outputs([target]))?;
            let solver = request.solver(strict)?;
            exports.guard_images(files, solver.tileset(), &request.tiles)?;
            let map = with_bar(solver.tileset(), |report| {
                solver.solve_with_progress(seed.unwrap_or(solver.config().seed()), report)
            })?;
            deliver(&map, &exports, &request.tiles, out.as_deref(), strict)
        }
        Command::World { window, exports } => {
            let files = input::files(&window.tiles, window.config.as_deref());
            let files = exports.guard(files.outputs([target]))?;
            use_threads(window.threads)?;
            let (width, height) = window.size;
            let world = window.world(strict)?;
            exports.guard_images(files, world.tileset(), &window.tiles)?;
            let region = world.region(window.from, width, height)?;
            deliver(&region, &exports, &window.tiles, out.as_deref(), strict)
        }
        Command::Batch { request, seeds, threads, json, csv } => {
            let files = input::files(&request.tiles, request.config.as_deref()).outputs([target]);
            files.check()?;
            let solver = request.solver(strict)?;
            Images::new(&request.tiles, None).guard(files, solver.tileset())?;
            use_threads(threads)?;
            let report =
                if csv { batch::rows(&solver, seeds) } else { batch::totals(&solver, seeds, json) };
            cli::write_file(target, report?)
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
            let files = exports.guard(Files::default().inputs(&config).update(&path, target))?;
            let area = match (around, from.zip(to)) {
                (Some(centre), _) => Area::around(centre, radius.unwrap_or(3)),
                (_, Some((from, to))) => Area::between(from, to),
                _ => Area::Cells(cell),
            };
            let old = input::map(&path, strict)?;
            exports.guard_images(files, old.tileset(), &path)?;
            let extra = config.map(|config| input::patch(&config, &old, strict)).transpose()?;
            let map = with_bar(old.tileset(), |report| match &extra {
                Some(extra) => old.regenerate_with_config(&area, seed, extra, report),
                None => old.regenerate_with_progress(&area, seed, report),
            })?;
            deliver(&map, &exports, &path, out.as_deref(), strict)
        }
        Command::Check { map, json } => check(&map, json, target, strict),
        Command::Render { map: path, mut exports } => {
            if exports.is_empty() {
                exports.svg = Some(target.to_owned());
            } else if out.is_some() {
                return Err(Failure::usage(
                    "--out is for the SVG that render gives when no export is named",
                ));
            }
            let files = exports.guard(Files::default().inputs([&path]))?;
            let map = input::map(&path, strict)?;
            exports.guard_images(files, map.tileset(), &path)?;
            exports.write(&map, &path, strict)
        }
        Command::Lint { tiles, json } => {
            let set = input::tiles(&tiles, strict)?;
            let images = Images::new(&tiles, None);
            images.guard(input::files(&tiles, None).outputs([target]), &set)?;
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
            let files = input::files(&tiles, None).outputs(&svg).outputs([target]);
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
    result.map_err(|error| match error {
        GenerateError::Invalid(report) => input::refusal(&report),
        error => Failure::input(error.explain(tiles)),
    })
}

/// Says what the solver gave up, and writes the map with its exports. `source` is the file that
/// the tiles came from.
fn deliver(
    map: &Map,
    exports: &Exports,
    source: &Path,
    out: Option<&Path>,
    strict: bool,
) -> Result<(), Failure> {
    // With the older strategies --strict has always let these maps through.
    let is_fatal = strict && map.config().strategy() == Strategy::Grown;
    for warning in map.warnings() {
        cli::message(format_args!("{}: {warning}", if is_fatal { "error" } else { "warning" }));
    }
    if is_fatal && !map.warnings().is_empty() {
        return Err(Failure::Reported);
    }
    exports.write(map, source, strict)?;
    if out.is_none() && !exports.is_empty() && std::io::stdout().is_terminal() {
        cli::message(format_args!("{map}; add --out FILE to keep the map itself"));
        return Ok(());
    }
    let target = out.unwrap_or(Path::new("-"));
    cli::write_file(target, exports.moved(map, source, target).to_json())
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
