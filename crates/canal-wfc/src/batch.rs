//! Solving many seeds, and what came of them.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};

use hexgeo_files::text::printable;
use serde::Serialize;

use crate::{GenerateError, Map, Rule, Solver, Tile, TileSet};

/// Statistics over a range of seeds. They are sums of whole numbers, so they do not depend on the
/// order of the work or the number of threads. `Display` gives a table and `Serialize` an object.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    tiles: TileSet,
    cells: u64,
    solved: u64,
    /// The sum and the most.
    attempts: (u64, u32),
    /// The sum, the fewest and the most.
    wet_cells: (u64, u64, u64),
    placed: Vec<u64>,
    /// The maps with each kind of warning.
    warned: BTreeMap<&'static str, u64>,
    /// By whether they are proofs, and by rule.
    failures: BTreeMap<(bool, Rule), BatchFailure>,
}

/// The seeds of a [`Batch`] that failed in one way.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BatchFailure {
    /// How many there were.
    pub count: u64,
    /// The lowest of them.
    pub first_seed: u64,
    /// That seed's error.
    pub error: GenerateError,
}

impl Solver {
    /// Solves every seed in a range. With the `parallel` feature it uses rayon's current pool.
    pub fn batch(&self, seeds: RangeInclusive<u64>) -> Batch {
        let batch = self.batch_with_progress(seeds, || ControlFlow::Continue(()));
        batch.unwrap_or_else(|| Batch::empty(self.tileset()))
    }

    /// Like [`batch`](Self::batch), and calls `done` after each seed, from any thread. Returning
    /// `Break` cancels the batch, which gives `None`.
    pub fn batch_with_progress(
        &self,
        seeds: RangeInclusive<u64>,
        done: impl Fn() -> ControlFlow<()> + Sync,
    ) -> Option<Batch> {
        self.batch_with_maps(seeds, |_| done())
    }

    /// Like [`batch_with_progress`](Self::batch_with_progress), and gives `done` each seed's map,
    /// or `None` for a seed that failed.
    pub fn batch_with_maps(
        &self,
        seeds: RangeInclusive<u64>,
        done: impl Fn(Option<&Map>) -> ControlFlow<()> + Sync,
    ) -> Option<Batch> {
        let empty = || Batch::empty(self.tileset());
        let add = |batch: Batch, seed: u64| {
            let result = self.solve(seed);
            let goes_on = done(result.as_ref().ok()).is_continue();
            goes_on.then(|| batch.merged(Batch::of_one(self.tileset(), seed, result)))
        };
        #[cfg(feature = "parallel")]
        {
            use rayon::prelude::*;
            seeds.into_par_iter().try_fold(empty, add).try_reduce(empty, |a, b| Some(a.merged(b)))
        }
        #[cfg(not(feature = "parallel"))]
        seeds.into_iter().try_fold(empty(), add)
    }
}

impl Batch {
    fn empty(tiles: &TileSet) -> Self {
        Self {
            tiles: tiles.clone(),
            cells: 0,
            solved: 0,
            attempts: (0, 0),
            wet_cells: (0, u64::MAX, 0),
            placed: vec![0; tiles.tiles().len()],
            warned: BTreeMap::new(),
            failures: BTreeMap::new(),
        }
    }

    fn of_one(tiles: &TileSet, seed: u64, result: Result<Map, GenerateError>) -> Self {
        let mut batch = Self::empty(tiles);
        match result {
            Ok(map) => {
                let counts = map.tile_counts();
                let wet =
                    counts.iter().filter(|(tile, _)| tile.is_wet()).map(|&(_, n)| n as u64).sum();
                (batch.cells, batch.solved) = (map.cell_count() as u64, 1);
                (batch.attempts, batch.wet_cells) =
                    ((map.attempts().into(), map.attempts()), (wet, wet, wet));
                batch.warned = map.warnings().iter().map(|warning| (warning.code(), 1)).collect();
                batch.placed = counts.iter().map(|&(_, n)| n as u64).collect();
            }
            Err(error) => {
                let kind = match &error {
                    GenerateError::Impossible(cause) => (true, cause.rule()),
                    GenerateError::Noise(cause) => (false, cause.rule()),
                    GenerateError::OutOfBudget { rule, .. } | GenerateError::Bug { rule } => {
                        (false, *rule)
                    }
                    GenerateError::Invalid(_) | GenerateError::Cancelled => (false, Rule::Sockets),
                };
                batch.failures.insert(kind, BatchFailure { count: 1, first_seed: seed, error });
            }
        }
        batch
    }

    fn merged(mut self, other: Self) -> Self {
        let (ours, theirs) = (self.wet_cells, other.wet_cells);
        self.wet_cells = (ours.0 + theirs.0, ours.1.min(theirs.1), ours.2.max(theirs.2));
        self.attempts = (self.attempts.0 + other.attempts.0, self.attempts.1.max(other.attempts.1));
        (self.cells, self.solved) = (self.cells.max(other.cells), self.solved + other.solved);
        self.placed.iter_mut().zip(other.placed).for_each(|(ours, theirs)| *ours += theirs);
        other.warned.into_iter().for_each(|(code, n)| *self.warned.entry(code).or_default() += n);
        for (kind, mut failure) in other.failures {
            if let Some(ours) = self.failures.remove(&kind) {
                let count = ours.count + failure.count;
                failure = BatchFailure {
                    count,
                    ..if ours.first_seed < failure.first_seed { ours } else { failure }
                };
            }
            self.failures.insert(kind, failure);
        }
        self
    }

    /// How many seeds gave a map.
    pub fn solved(&self) -> u64 {
        self.solved
    }

    /// How many did not.
    pub fn failed(&self) -> u64 {
        self.failures().map(|failure| failure.count).sum()
    }

    /// The ways in which seeds failed.
    pub fn failures(&self) -> impl Iterator<Item = &BatchFailure> {
        self.failures.values()
    }

    /// The [code](crate::Warning::code) of each kind of warning, with the number of maps that got it.
    pub fn warnings(&self) -> impl Iterator<Item = (&'static str, u64)> {
        self.warned.iter().map(|(&code, &maps)| (code, maps))
    }

    /// The mean number of attempts for a map, if there was any map.
    pub fn mean_attempts(&self) -> Option<f64> {
        (self.solved > 0).then(|| self.attempts.0 as f64 / self.solved as f64)
    }

    /// The most attempts that any map took.
    pub fn max_attempts(&self) -> Option<u32> {
        (self.solved > 0).then_some(self.attempts.1)
    }

    /// The mean of the maps' [wet shares](Map::wet_share).
    pub fn mean_wet_share(&self) -> Option<f64> {
        self.share(self.wet_cells.0)
    }

    /// The lowest and the highest wet share.
    pub fn wet_share_range(&self) -> Option<RangeInclusive<f64>> {
        let share = |wet: u64| wet as f64 / self.cells as f64;
        (self.solved > 0).then(|| share(self.wet_cells.1)..=share(self.wet_cells.2))
    }

    /// How many cells held each tile over all the maps, in the set's order.
    pub fn tile_counts(&self) -> Vec<(&Tile, u64)> {
        self.tiles.tiles().iter().zip(self.placed.iter().copied()).collect()
    }

    fn share(&self, cells: u64) -> Option<f64> {
        (self.solved > 0).then(|| cells as f64 / (self.solved as f64 * self.cells as f64))
    }
}

impl Serialize for Batch {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Summary<'a> {
            solved: u64,
            failed: u64,
            failures: Vec<Failure>,
            warnings: &'a BTreeMap<&'static str, u64>,
            mean_attempts: Option<f64>,
            max_attempts: Option<u32>,
            mean_wet_share: Option<f64>,
            min_wet_share: Option<f64>,
            max_wet_share: Option<f64>,
            tiles: indexmap::IndexMap<&'a str, u64>,
        }
        #[derive(Serialize)]
        struct Failure {
            kind: &'static str,
            rule: &'static str,
            count: u64,
            first_seed: u64,
            message: String,
        }
        let failures = self.failures.iter().map(|(&(proved, rule), failure)| Failure {
            kind: match failure.error {
                GenerateError::Bug { .. } => "bug",
                _ if proved => "impossible",
                _ => "out_of_budget",
            },
            rule: rule.name(),
            count: failure.count,
            first_seed: failure.first_seed,
            message: failure.error.explain(&self.tiles),
        });
        let summary = Summary {
            solved: self.solved,
            failed: self.failed(),
            failures: failures.collect(),
            warnings: &self.warned,
            mean_attempts: self.mean_attempts(),
            max_attempts: self.max_attempts(),
            mean_wet_share: self.mean_wet_share(),
            min_wet_share: self.wet_share_range().map(|range| *range.start()),
            max_wet_share: self.wet_share_range().map(|range| *range.end()),
            tiles: self.tile_counts().into_iter().map(|(tile, count)| (tile.id(), count)).collect(),
        };
        summary.serialize(serializer)
    }
}

impl fmt::Display for Batch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "solved {} of {} seeds", self.solved, self.solved + self.failed())?;
        for BatchFailure { count, first_seed, error } in self.failures() {
            write!(f, "\n{count} failed like seed {first_seed}: {}", error.explain(&self.tiles))?;
        }
        for (code, maps) in self.warnings() {
            write!(f, "\n{maps} came with the warning {code}")?;
        }
        let (Some(attempts), Some(wet), Some(range)) =
            (self.mean_attempts(), self.mean_wet_share(), self.wet_share_range())
        else {
            return Ok(());
        };
        let [wet, least, most] = [wet, *range.start(), *range.end()].map(|share| share * 100.0);
        writeln!(f, "\nattempts: mean {attempts:.2}, most {}", self.attempts.1)?;
        writeln!(f, "wet share: mean {wet:.1}%, from {least:.1}% to {most:.1}%")?;
        let counts = self.tile_counts();
        let width =
            counts.iter().map(|(tile, _)| printable(tile.id()).chars().count()).max().unwrap_or(0);
        let most = self.placed.iter().copied().max().unwrap_or(1);
        for (tile, count) in counts {
            let (share, bar) =
                (self.share(count).unwrap_or(0.0) * 100.0, (count * 40).div_ceil(most) as usize);
            let line = format!(
                "{:width$} {count:>10} {share:5.1}% {}",
                printable(tile.id()),
                "#".repeat(bar)
            );
            write!(f, "\n{}", line.trim_end())?;
        }
        Ok(())
    }
}
