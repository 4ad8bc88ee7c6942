//! The `batch` command.

use std::ops::{ControlFlow, RangeInclusive};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Instant;

use canal_wfc::{Direction, GenerateError, Hex, Map, Solver};
use hexgeo_files::cli::{self, Failure};
use hexgeo_files::json;
use hexgeo_files::text::printable;
use rayon::prelude::*;
use serde::Serialize;

use crate::args::{Exports, Targets};
use crate::bar;
use crate::exports::Exporter;
use crate::images::Images;
use crate::input::Setup;

/// What becomes of each seed's map: with `--out-dir`, its files.
pub(crate) struct Folder<'a> {
    out: Option<(PathBuf, Exporter<'a>)>,
    /// The endings of the exports' files.
    endings: &'a Targets,
    strict: bool,
    /// How many maps `--strict` has refused.
    refused: AtomicU64,
    has_sheets: AtomicBool,
    failure: OnceLock<Failure>,
}

fn files_of(folder: &Path, seed: u64, endings: &Targets) -> (PathBuf, Targets, Option<PathBuf>) {
    let file = |ending: &str| folder.join(format!("{seed}.{}", ending.trim_start_matches('.')));
    let [svg, png, tiled, placements] =
        [&endings.svg, &endings.png, &endings.tiled, &endings.placements]
            .map(|ending| ending.as_ref().map(|ending| file(&ending.to_string_lossy())));
    let sheet = tiled.as_ref().map(|_| folder.join("tiles.png"));
    (file("json"), Targets { svg, png, tiled, placements }, sheet)
}

impl<'a> Folder<'a> {
    /// Checks every file that the batch would write. The report goes to `target`.
    pub(crate) fn new(
        folder: Option<PathBuf>,
        exports: &'a Exports,
        setup: &Setup,
        seeds: &RangeInclusive<u64>,
        target: &Path,
        strict: bool,
    ) -> Result<Self, Failure> {
        if exports.to.paths().any(|ending| ending.components().count() != 1) {
            return Err(Failure::usage(
                "in a batch, an export takes the ending of its files, not a path",
            ));
        }
        let images = Images::new(&setup.source, exports.images.as_deref()).files(&setup.tiles);
        let files = || setup.files().inputs(&images).outputs([target]);
        let exporter = exports.prepare(files(), &setup.tiles, &setup.source, strict)?;
        if let Some(folder) = &folder {
            for seed in seeds.clone() {
                let (map, targets, sheet) = files_of(folder, seed, &exports.to);
                files().outputs([map]).outputs(targets.paths()).outputs(sheet).check()?;
            }
        }
        let (refused, has_sheets, failure) = Default::default();
        let out = folder.map(|folder| (folder, exporter));
        Ok(Self { out, endings: &exports.to, strict, refused, has_sheets, failure })
    }

    /// Breaks if a file cannot be written.
    fn keep(&self, map: &Map) -> ControlFlow<()> {
        if self.strict && !map.warnings().is_empty() {
            self.refused.fetch_add(1, Ordering::Relaxed);
        } else if let Err(failure) = self.write(map) {
            let _ = self.failure.set(failure);
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn write(&self, map: &Map) -> Result<(), Failure> {
        let Some((folder, exporter)) = &self.out else { return Ok(()) };
        let (path, targets, sheet) = files_of(folder, map.config().seed(), self.endings);
        let mut rendered = exporter.render(map, &targets, sheet)?;
        if self.has_sheets.swap(true, Ordering::Relaxed) {
            rendered.sheets.clear();
        }
        exporter.write(&rendered)?;
        cli::write_file(&path, exporter.map_file(map, &path))
    }

    /// Why the batch was stopped.
    fn failure(&mut self) -> Failure {
        self.failure.take().unwrap_or(GenerateError::Cancelled.into())
    }

    /// Fails if `--strict` has refused a map.
    pub(crate) fn verdict(self) -> Result<(), Failure> {
        match self.refused.into_inner() {
            0 => Ok(()),
            count => Err(Failure::input(format_args!("the solver warned on {count} of the seeds"))),
        }
    }
}

fn count(seeds: &RangeInclusive<u64>) -> u64 {
    (seeds.end() - seeds.start()).saturating_add(1)
}

/// The totals, as a table or as JSON.
pub(crate) fn totals(
    solver: &Solver,
    seeds: RangeInclusive<u64>,
    json: bool,
    folder: &mut Folder<'_>,
) -> Result<Vec<u8>, Failure> {
    #[derive(Serialize)]
    struct Timed {
        #[serde(flatten)]
        batch: canal_wfc::Batch,
        seconds: f64,
    }
    let count = count(&seeds);
    let (bar, started) = (bar(count), Instant::now());
    let done = |map: Option<&Map>| {
        bar.inc(1);
        map.map_or(ControlFlow::Continue(()), |map| folder.keep(map))
    };
    let batch = solver.batch_with_maps(seeds, done).ok_or_else(|| folder.failure())?;
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();
    if json {
        return Ok(json::to_string(&Timed { batch, seconds }).into());
    }
    let each = seconds * 1000.0 / count as f64;
    Ok(format!("{batch}\n\ntime: {seconds:.3} s, or {each:.3} ms a seed\n").into())
}

const COLUMNS: [&str; 10] = [
    "seed",
    "result",
    "rule",
    "message",
    "attempts",
    "wet_share",
    "path_length",
    "pounds",
    "warnings",
    "locks",
];

/// A row of CSV for each seed.
pub(crate) fn rows(
    solver: &Solver,
    mut seeds: RangeInclusive<u64>,
    folder: &mut Folder<'_>,
) -> Result<Vec<u8>, Failure> {
    // After the prefix, no id can be taken for a formula, a number or a date.
    let tiles =
        solver.tileset().tiles().iter().map(|tile| format!("tile:{}", printable(tile.id())));
    let header: Vec<String> = COLUMNS.map(String::from).into_iter().chain(tiles).collect();
    let (mut table, bar) = (csv::Writer::from_writer(Vec::new()), bar(count(&seeds)));
    table.write_record(&header)?;
    while !seeds.is_empty() {
        let some: Vec<u64> = seeds.by_ref().take(1024).collect();
        let solve = |seed| {
            let result = solver.solve(seed);
            result.iter().try_for_each(|map| folder.keep(map)).continue_value()?;
            let mut row = row(solver, seed, result);
            row.resize(header.len(), String::new());
            bar.inc(1);
            Some(row)
        };
        let rows: Option<Vec<_>> = some.into_par_iter().map(solve).collect();
        for row in rows.ok_or_else(|| folder.failure())? {
            table.write_record(row)?;
        }
    }
    bar.finish_and_clear();
    Ok(table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// How many locks the route goes through.
fn locks(map: &Map) -> Option<usize> {
    let (path, ports) = (map.path()?, [map.entry()?, map.exit()?]);
    let has_rise = map.tileset().tiles().iter().any(|tile| tile.rise().into_array() != [0; 6]);
    let is_lock = |(at, &cell): (usize, &Hex)| {
        let tile = map.get(cell)?;
        let towards = |next: &Hex| {
            Direction::ALL.into_iter().find(|&side| map.neighbour(cell, side) == Some(*next))
        };
        let from = path[..at].last().map_or(Some(ports[0].direction), towards)?;
        let to = path.get(at + 1).map_or(Some(ports[1].direction), towards)?;
        let has_gate =
            from != to && [from, to].iter().any(|&side| tile.socket(side).name() == "lock");
        Some(if has_rise { tile.rise(from) != tile.rise(to) } else { has_gate })
    };
    Some(path.iter().enumerate().filter(|&step| is_lock(step) == Some(true)).count())
}

fn row(solver: &Solver, seed: u64, result: Result<Map, GenerateError>) -> Vec<String> {
    let map = match result {
        Ok(map) => map,
        Err(error) => {
            let (kind, rule) = match &error {
                GenerateError::Impossible(cause) => ("impossible", cause.rule().name()),
                GenerateError::OutOfBudget { rule, .. } => ("out_of_budget", rule.name()),
                _ => ("bug", ""),
            };
            return vec![
                seed.to_string(),
                kind.into(),
                rule.into(),
                error.explain(solver.tileset()),
            ];
        }
    };
    let warnings: Vec<&str> = map.warnings().iter().map(|warning| warning.code()).collect();
    let figures = [
        seed.to_string(),
        "solved".into(),
        String::new(),
        String::new(),
        map.attempts().to_string(),
        format!("{:.4}", map.wet_share()),
        map.path().map_or(String::new(), |path| path.len().to_string()),
        map.pounds().len().to_string(),
        warnings.join(" "),
        locks(&map).map_or(String::new(), |locks| locks.to_string()),
    ];
    figures.into_iter().chain(map.tile_counts().iter().map(|(_, n)| n.to_string())).collect()
}
