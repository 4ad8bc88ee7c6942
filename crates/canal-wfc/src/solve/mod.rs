//! Making a map from a tile set and a config.
//!
//! One function, [`paint::paint`], fills an area so that it keeps some [rules]. A map, a
//! regeneration, a mend and a world's chunk differ only in those. docs/architecture.md has the tour.

// What is placed, and where.
mod adjacency;
pub(crate) mod canvas;
pub(crate) mod components;
pub(crate) mod dice;
mod marks;
mod meter;
pub(crate) mod model;
mod network;
pub(crate) mod pieces;
pub(crate) mod rules;
pub(crate) mod sets;
mod twins;
mod wave;

// The stages, and their tools.
pub(crate) mod course;
mod detours;
mod fill;
mod join;
mod lines;
mod moves;
mod order;
mod paint;
pub(crate) mod ports;
mod repair;
pub(crate) mod route;
mod router;
mod trees;

// Who calls them.
mod baseline;
mod edit;
mod error;
pub(crate) mod mend;
pub(crate) mod plan;
pub(crate) mod proof;
mod refit;
pub(crate) mod retry;

use std::ops::ControlFlow;
use std::sync::Arc;

pub(crate) use edit::Edit;
pub use edit::Mended;
pub use error::{Cause, GenerateError, Rule};
pub use meter::{Progress, Stage};

use self::canvas::Canvas;
use self::plan::Plan;
use crate::{Config, Map, Report, TileSet};

/// Makes the map for `config`'s seed.
///
/// ```
/// use canal_wfc::{Config, Shape, TileSet};
///
/// let config = Config::new(Shape::rectangle(12, 8)).with_seed(7);
/// let map = canal_wfc::generate(&TileSet::waterways(), &config)?;
/// assert_eq!(map.path().unwrap()[0], map.entry().unwrap().cell);
/// # Ok::<(), canal_wfc::GenerateError>(())
/// ```
///
/// # Errors
///
/// [`GenerateError::Invalid`] if [`Solver::new`] refuses the config; otherwise as [`Solver::solve`].
pub fn generate(tiles: &TileSet, config: &Config) -> Result<Map, GenerateError> {
    Solver::new(tiles, config)?.solve(config.seed())
}

/// A tile set and a config, checked against each other once and ready for any number of seeds. Later
/// seeds are quicker than the first.
#[derive(Clone, Debug)]
pub struct Solver {
    plan: Arc<Plan>,
}

impl Solver {
    /// Checks `config` against `tiles`.
    ///
    /// # Errors
    ///
    /// Every problem, at its path in the config, or that the map is too large for so many variants.
    pub fn new(tiles: &TileSet, config: &Config) -> Result<Self, Report> {
        Ok(Self { plan: Arc::new(Plan::new(tiles, config.resolved(tiles))?) })
    }

    /// The tiles that it solves with.
    pub fn tileset(&self) -> &TileSet {
        &self.plan.model.tiles
    }

    /// The request that it answers.
    pub fn config(&self) -> &Config {
        &self.plan.config
    }

    /// Makes the map for `seed`, which takes the place of the config's own.
    ///
    /// # Errors
    ///
    /// [`GenerateError::Impossible`] if no seed can give a map, and [`GenerateError::OutOfBudget`]
    /// if this one gave none within `max_attempts`.
    pub fn solve(&self, seed: u64) -> Result<Map, GenerateError> {
        self.solve_with_progress(seed, |_| ControlFlow::Continue(()))
    }

    /// Like [`solve`](Self::solve), and calls `progress` at each stage and every few thousand
    /// cells. The callback has no effect on the map.
    ///
    /// # Errors
    ///
    /// As [`solve`](Self::solve), and [`GenerateError::Cancelled`] if `progress` returns `Break`.
    pub fn solve_with_progress(
        &self,
        seed: u64,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Map, GenerateError> {
        self.plan.solve(seed, &mut progress)
    }
}

#[cfg(test)]
mod tests {
    use super::plan::Old;
    use super::*;

    #[test]
    fn a_map_that_the_checker_rejects_is_our_bug() {
        let solver = Solver::new(&TileSet::v0(), &Config::default().without_rules()).unwrap();
        let (stricter, mut go_on) = (Config::default(), |_| ControlFlow::Continue(()));
        let made = solver.plan.make(stricter, (1, Old::None), &mut go_on, |it| retry::solve(it, 1));
        assert!(made.unwrap_err().to_string().starts_with("a bug in canal-wfc"));
    }
}
