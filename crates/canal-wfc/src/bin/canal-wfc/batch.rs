//! The `batch` command.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Instant;

use canal_wfc::{GenerateError, Solver};
use hexgeo_files::cli::Failure;
use hexgeo_files::json;
use hexgeo_files::text::printable;
use rayon::prelude::*;
use serde::Serialize;

use crate::bar;

fn count(seeds: &RangeInclusive<u64>) -> u64 {
    (seeds.end() - seeds.start()).saturating_add(1)
}

/// The totals, as a table or as JSON.
pub(crate) fn totals(
    solver: &Solver,
    seeds: RangeInclusive<u64>,
    json: bool,
) -> Result<Vec<u8>, Failure> {
    #[derive(Serialize)]
    struct Timed {
        #[serde(flatten)]
        batch: canal_wfc::Batch,
        seconds: f64,
    }
    let count = count(&seeds);
    let (bar, started) = (bar(count), Instant::now());
    let done = || {
        bar.inc(1);
        ControlFlow::Continue(())
    };
    let batch = solver.batch_with_progress(seeds, done).ok_or(GenerateError::Cancelled)?;
    let seconds = started.elapsed().as_secs_f64();
    bar.finish_and_clear();
    if json {
        return Ok(json::to_string(&Timed { batch, seconds }).into());
    }
    let each = seconds * 1000.0 / count as f64;
    Ok(format!("{batch}\n\ntime: {seconds:.3} s, or {each:.3} ms a seed\n").into())
}

const COLUMNS: [&str; 9] = [
    "seed",
    "result",
    "rule",
    "message",
    "attempts",
    "wet_share",
    "path_length",
    "pounds",
    "warnings",
];

/// A row of CSV for each seed.
pub(crate) fn rows(solver: &Solver, mut seeds: RangeInclusive<u64>) -> Result<Vec<u8>, Failure> {
    // After the prefix, no id can be taken for a formula, a number or a date.
    let tiles =
        solver.tileset().tiles().iter().map(|tile| format!("tile:{}", printable(tile.id())));
    let header: Vec<String> = COLUMNS.map(String::from).into_iter().chain(tiles).collect();
    let (mut table, bar) = (csv::Writer::from_writer(Vec::new()), bar(count(&seeds)));
    table.write_record(&header)?;
    while !seeds.is_empty() {
        let some: Vec<u64> = seeds.by_ref().take(1024).collect();
        let solve = |seed| {
            let mut row = row(solver, seed);
            row.resize(header.len(), String::new());
            bar.inc(1);
            row
        };
        for row in some.into_par_iter().map(solve).collect::<Vec<_>>() {
            table.write_record(row)?;
        }
    }
    bar.finish_and_clear();
    Ok(table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

fn row(solver: &Solver, seed: u64) -> Vec<String> {
    let map = match solver.solve(seed) {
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
    ];
    figures.into_iter().chain(map.tile_counts().iter().map(|(_, n)| n.to_string())).collect()
}
