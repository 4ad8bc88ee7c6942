//! One request, solved for many seeds.

use std::ops::RangeInclusive;

use canal_wfc::{Batch, Config, Map, Solver, TileSet};

use super::solve::OnProgress;
use crate::file::File;
use crate::object::saved;
use crate::output::Problems;
use crate::{Answer, Call, Entry, Refusal, Type};

results!(Batch => Type::Shape("Batch"));

pub(super) fn checked(tiles: File<'_, TileSet>, config: File<'_, Config>) -> Answer<Solver> {
    let tiles = tiles.checked()?;
    Ok(Solver::new(&tiles, &config.for_tiles(&tiles)?)?)
}

impl Call<'_> {
    pub(super) fn solve(
        &self,
        solver: &Solver,
        seed: u64,
        told: Option<OnProgress>,
    ) -> Answer<Map> {
        let solved = solver.solve_with_progress(seed, self.watch(told));
        Ok(self.solved(solved.map_err(|error| Refusal::of_solve(error, solver.tileset()))?))
    }
}

class! {
    /// A tile set and a config that are checked once, for any number of seeds. Its later maps are
    /// quicker than those of `generate`.
    pub(super) SOLVER: Solver as "Solver" = [CALLS] {
        fn save(&self) -> Option<Vec<Vec<u8>>> {
            Some(vec![self.tileset().to_json().into(), self.config().to_json().into()])
        }

        fn restore(files: &[Vec<u8>]) -> Answer<Self> {
            let tiles = TileSet::from_json(saved(files, 0))?;
            Ok(Self::new(&tiles, &Config::from_json(saved(files, 1))?)?)
        }
    }
}

const CALLS: &[Entry] = calls! { Solver, |solver, call|
    /// Takes what `generate` does.
    Constructor new(tiles: File<'_, TileSet>, config: File<'_, Config> = {}) -> Solver [Slow] {
        checked(tiles, config)?
    }

    /// What was doubtful in its files.
    Getter warnings() -> Problems<'_> { call.problems()? }

    /// Makes the map for a seed, which takes the place of the config's own.
    Method solve(seed: u64, on_progress: Option<OnProgress>) -> Map [Slow] {
        call.solve(solver, seed, on_progress)?
    }

    /// Solves a range of seeds, and counts the tiles that were placed and the ways in which seeds failed.
    Method batch(seeds: RangeInclusive<u64>) -> Batch [Slow] {
        let batch = solver.batch_with_progress(seeds, || call.host.poll());
        batch.ok_or_else(|| Refusal::new("cancelled", "the batch was cancelled"))?
    }
};
