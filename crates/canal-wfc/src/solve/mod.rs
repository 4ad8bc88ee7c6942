//! Making a map from a tile set and a config.

mod attempt;
mod baseline;
pub(crate) mod bits;
pub(crate) mod board;
mod complete;
mod connected;
mod domains;
mod error;
mod grown;
mod joints;
mod kinds;
mod meter;
mod opening;
pub(crate) mod palette;
mod plan;
mod ports;
mod proof;
mod repair;
mod sweep;
mod tries;
mod walk;
pub(crate) mod wave;

use std::ops::ControlFlow;

use hexgeo_files::Code;
use hexgeo_files::form::collect;

pub use error::{Cause, GenerateError, Rule};
pub use meter::{Progress, Stage};

use self::board::Board;
use self::grown::Net;
use self::meter::{Callback, Meter};
use self::plan::Plan;
use crate::config::{Hold, Request};
use crate::lattice::Gate;
use crate::{Area, Config, Map, Report, Strategy, TileSet, Warning};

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

/// A tile set and a config, checked against each other once and ready for any number of seeds.
#[derive(Clone, Debug)]
pub struct Solver {
    plan: Plan,
}

/// This solver holds sockets as the bits of one word.
pub(crate) fn mask(sockets: crate::tiles::SocketSet) -> u64 {
    sockets.iter().take_while(|&socket| socket < 64).fold(0, |mask, socket| mask | 1 << socket)
}

impl TileSet {
    pub(crate) fn meets_mask(&self, socket: usize) -> u64 {
        mask(*self.met_by(socket))
    }

    pub(crate) fn socket_mask(&self, test: impl Fn(&crate::Socket) -> bool) -> u64 {
        mask(self.socket_set(test))
    }

    fn networks(&self) -> Vec<u64> {
        self.water_families().into_iter().map(mask).collect()
    }
}

/// A filled grid that has not been checked yet.
pub(crate) struct Solution {
    /// The variant in each slot.
    cells: Vec<u16>,
    /// The level in each slot, or none if all are 0.
    levels: Vec<u8>,
    gates: [Option<Gate>; 2],
    attempts: u32,
    /// Whether the weights were given up to make it.
    is_plain: bool,
}

impl Solver {
    /// The most cells for a set of over 1,024 distinct variants.
    const MAX_CELLS_FOR_HUGE_SETS: usize = 1 << 22;

    /// Checks `config` against `tiles`.
    ///
    /// # Errors
    ///
    /// Every problem, at its path in the config, or that the map is too large for so many variants.
    pub fn new(tiles: &TileSet, config: &Config) -> Result<Self, Report> {
        let config = config.resolved(tiles);
        Self::for_request(tiles, &config, Request::new(tiles, &config)?)
    }

    fn for_request(tiles: &TileSet, config: &Config, request: Request) -> Result<Self, Report> {
        if tiles.sockets().len() > 64 {
            return Err(collect(|at| {
                at.error(Code::TooLarge, "this solver takes 64 socket kinds")
            })
            .1);
        }
        let palette = Plan::palette(tiles, config, &request);
        let (cells, pieces) = (request.lattice.cell_count(), palette.pieces.len());
        let (most, levels) = (Self::MAX_CELLS_FOR_HUGE_SETS, request.steering.levels);
        let refuse = |code, message| collect(|at| at.key("levels").error(code, message)).1;
        if pieces > TileSet::MAX_VARIANTS {
            let message = format!(
                "at {levels} levels the set has {pieces} distinct variants, over the limit of {}",
                TileSet::MAX_VARIANTS
            );
            Err(refuse(Code::TooLarge, message))
        } else if pieces == 0 {
            Err(refuse(Code::Conflict, format!("every tile rises too far for {levels} levels")))
        } else if cells > most && pieces > 1024 {
            let message = format_args!(
                "{cells} cells are over the limit of {most} for a set with {pieces} distinct variants"
            );
            Err(collect(|at| at.error(Code::TooLarge, message)).1)
        } else {
            Ok(Self { plan: Plan::new(tiles, config, request, palette) })
        }
    }

    /// The tiles that it solves with.
    pub fn tileset(&self) -> &TileSet {
        &self.plan.tiles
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
        let config = self.plan.config.clone().with_seed(seed);
        self.run(seed, config, None, &mut progress)
    }

    /// Redraws `area` of `map`, to the map's own config or to one with more pins and biomes.
    pub(crate) fn redraw(
        map: &Map,
        config: Config,
        area: &Area,
        seed: u64,
        progress: Callback<'_>,
    ) -> Result<Map, GenerateError> {
        if map.origin().is_some() {
            let message = "a region of an endless world cannot be regenerated, \
                           since it would no longer meet the world around it";
            return Err(collect(|at| at.error(Code::Conflict, message)).1.into());
        }
        let asked = config.clone().with_strategy(Strategy::Grown);
        let mut request = Request::new(map.tileset(), &asked)?;
        let inside = area.slots(&request.lattice);
        if inside.is_empty() {
            let message = format_args!("{area} holds no cell of the map");
            return Err(collect(|at| at.error(Code::OutOfRange, message)).1.into());
        }
        let mut holds: Vec<Hold> = map.slots().iter().map(|&v| Hold::Variant(v)).collect();
        let level = |slot: usize| Some(map.slot_levels().get(slot).copied().unwrap_or(0));
        let mut levels: Vec<Option<u8>> = (0..holds.len()).map(level).collect();
        for slot in inside {
            holds[slot] = request.holds.get(slot).copied().unwrap_or(Hold::Free);
            levels[slot] = None;
        }
        (request.holds, request.gates) = (holds, map.gates());
        let mut solver = Self::for_request(map.tileset(), &asked, request)?;
        solver.plan.kept_levels = levels;
        let old = (config == *map.config()).then_some(map);
        solver.run(seed, config, old, progress)
    }

    /// Makes a map that records `config`, whose seed is that of its noise.
    fn run(
        &self,
        seed: u64,
        config: Config,
        old: Option<&Map>,
        progress: Callback<'_>,
    ) -> Result<Map, GenerateError> {
        let plan = &self.plan;
        // Each width is a copy of the solver, so only a few are compiled. None changes the result.
        let fill = match plan.palette.pieces.len() {
            0..=64 => fill::<1>,
            65..=128 => fill::<2>,
            129..=512 => fill::<8>,
            _ => fill::<64>,
        };
        let zones = plan.zones(config.seed());
        let solution = fill(plan, &zones, seed, old, progress)?;
        let warnings = solution.warnings(plan, &zones);
        let Solution { cells, levels, gates, attempts, .. } = solution;
        // The checker has the last word, so a fault in a solver can never reach a caller as a map.
        Map::checked(
            plan.tiles.clone(),
            config,
            plan.lattice.clone(),
            cells,
            levels,
            gates,
            attempts,
        )
        .map(|map| map.with_warnings(warnings))
        .map_err(|rule| GenerateError::Bug { rule })
    }
}

impl Solution {
    /// What was given up to make it.
    fn warnings(&self, plan: &Plan, zones: &[u16]) -> Vec<Warning> {
        let (lattice, mut warnings) = (&plan.lattice, Vec::new());
        if let [Some(entry), Some(exit)] = self.gates
            && plan.gates.contains(&None)
            && plan.config.strategy() != Strategy::Baseline
        {
            let distance = lattice.distance(lattice.hex(entry.slot), lattice.hex(exit.slot));
            let wanted = plan.far();
            warnings.extend((distance < wanted).then_some(Warning::PortsNear { distance, wanted }));
        }
        warnings.extend(self.is_plain.then_some(Warning::WeightsNotFollowed));
        let is_overruled = |&slot: &usize| {
            let weight =
                |zone: u16| plan.weights[usize::from(zone)].variants[usize::from(self.cells[slot])];
            weight(zones[slot]) == 0 && weight(0) > 0 && !plan.is_pinned(slot)
        };
        let mut overruled = lattice.cells().take(zones.len()).filter(is_overruled);
        if let Some(slot) = overruled.next() {
            let tile = plan.tiles.variant_at(self.cells[slot].into()).tile().id().to_owned();
            let (cell, cells) = (lattice.hex(slot), 1 + overruled.count());
            warnings.push(Warning::BiomeOverruled { cells, cell, tile });
        }
        warnings
    }
}

fn fill<const W: usize>(
    plan: &Plan,
    zones: &[u16],
    seed: u64,
    old: Option<&Map>,
    progress: Callback<'_>,
) -> Result<Solution, GenerateError> {
    let strategy = plan.config.strategy();
    let nets = if strategy == Strategy::Grown { Net::all(plan) } else { Vec::new() };
    let meter = Meter::new(progress, plan.lattice.cell_count());
    let mut board = Board::<W>::new(plan, zones, &nets, seed, meter);
    let solution = match strategy {
        Strategy::Baseline => board.solve_baseline(),
        Strategy::Grown => board.solve_grown(old),
    }?;
    board.meter.progress.filled = plan.lattice.cell_count();
    board.meter.enter(Stage::Checking)?;
    Ok(solution)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_map_that_the_checker_rejects_is_our_bug() {
        let solver = Solver::new(&TileSet::v0(), &Config::default().without_rules()).unwrap();
        let stricter = Config::default();
        let error = solver.run(1, stricter, None, &mut |_| ControlFlow::Continue(())).unwrap_err();
        assert!(error.to_string().starts_with("a bug in canal-wfc"), "{error}");
    }
}
