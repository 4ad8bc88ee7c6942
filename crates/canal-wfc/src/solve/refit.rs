//! Making a finished map keep another config.

use std::ops::ControlFlow;

use hexgeo_files::Code;

use super::canvas::Canvas;
use super::edit::{Mended, refusal};
use super::plan::{Grid, Old, Plan};
use super::{GenerateError, mend};
use crate::lattice::{Gate, Lattice, Slot};
use crate::map::check::Subject;
use crate::{Config, Map, Port, Strategy};

/// The most faults that are looked for. Beyond these, whole areas are solved again anyway.
const MOST_FAULTS: usize = 4096;

impl Map {
    /// Makes this map keep a whole other config of its shape and size, and changes as few cells as
    /// it can. That suits an editor: add a waypoint, a hole or a count to [`config`](Self::config),
    /// and the rest of the map stays.
    ///
    /// The new map has that config. Ports that it does not give stay where they are, if they can.
    /// Weights change no cell by themselves.
    ///
    /// ```
    /// use canal_wfc::{Config, Hex, TileSet};
    ///
    /// let map = canal_wfc::generate(&TileSet::countryside(), &Config::default())?;
    /// let mended = map.refit(&map.config().clone().with_holes([Hex::new(8, 9)]), 1)?;
    /// assert_eq!(mended.map.get(Hex::new(8, 9)), None);
    /// assert!(mended.changed.len() < map.cell_count() / 4);
    /// # Ok::<(), canal_wfc::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GenerateError::Invalid`] if `config` is faulty or has another shape, or if this is a region of
    /// a world; otherwise as [`Solver::solve`](crate::Solver::solve).
    pub fn refit(&self, config: &Config, seed: u64) -> Result<Mended, GenerateError> {
        let (own, config) = (self.config(), config.resolved(self.tileset()));
        if self.origin().is_some() {
            let message = "a region of an endless world keeps its world's config; mend it instead";
            return Err(refusal(Code::Conflict, message));
        } else if config.shape() != own.shape() {
            let (old, new) = (own.shape(), config.shape());
            let message = format_args!("the map is a {old}, and the config is for a {new}");
            return Err(refusal(Code::Conflict, message));
        }
        let mut plan = Plan::new(self.tileset(), config.clone().with_strategy(Strategy::Grown))?;
        let has_same_fields = config.field_drafts().eq(own.field_drafts())
            && (config.seed(), config.holes(), config.wrap())
                == (own.seed(), own.holes(), own.wrap())
            && config.is_symmetric() == own.is_symmetric();
        plan.fields = has_same_fields.then(|| self.fields().clone());

        let lattice = Lattice::wrapped(config.shape(), config.holes(), config.wrap());
        let (old, gaps) = self.grid_on(&lattice, plan.model.pieces.levels);
        let make = |plan: &Plan| {
            let faults = |canvas: &Canvas<'_>, Grid { cells, levels }: &Grid| {
                let (tiles, config, lattice) = (self.tileset(), &config, canvas.lattice);
                let (fields, gates) = (canvas.job.fields, canvas.ports);
                Subject { tiles, config, lattice, cells, levels, fields, gates, path: None }
                    .faulty_cells(MOST_FAULTS)
            };
            let paint = |canvas: &mut Canvas<'_>| {
                let faulty = [&gaps[..], &faults(canvas, &old).unwrap_or_default()].concat();
                let is_sound = |canvas: &Canvas<'_>| {
                    faults(canvas, &Grid::of_canvas(canvas, &plan.pins, Old::Mended(&old)))
                        .is_none()
                };
                mend::mend_faults(canvas, &old, (&faulty, is_sound), config.max_attempts())
                    .map(|_| self.attempts())
            };
            plan.make(
                config.clone(),
                (seed, Old::Mended(&old)),
                &mut |_| ControlFlow::Continue(()),
                paint,
            )
        };

        let given = plan.itinerary.ports;
        if plan.itinerary.needs_path {
            let kept =
                |port: Option<Port>| gate(&lattice, port?).filter(|&it| !given.contains(&Some(it)));
            plan.itinerary.ports =
                [given[0].or(kept(self.entry())), given[1].or(kept(self.exit()))];
        }
        let map = match make(&plan) {
            Err(_) if plan.itinerary.ports != given => {
                plan.itinerary.ports = given;
                make(&plan)
            }
            made => made,
        };
        Ok(self.compared(map?))
    }

    /// Its tiles in the slots of a lattice with other holes, each at the nearest of so many levels;
    /// and the cells that it lacks.
    fn grid_on(&self, lattice: &Lattice, levels: u8) -> (Grid, Vec<Slot>) {
        let slots = lattice.slot_count();
        let (mut grid, mut gaps) =
            (Grid { cells: vec![0; slots], levels: vec![0; slots] }, Vec::new());
        for (slot, cell) in lattice.hexes() {
            match self.index_at(cell).zip(self.level(cell)) {
                Some((variant, level)) => {
                    (grid.cells[slot], grid.levels[slot]) = (variant as u16, level.min(levels - 1))
                }
                None => gaps.push(slot),
            }
        }
        (grid, gaps)
    }
}

/// A port, if it is on the boundary.
fn gate(lattice: &Lattice, Port { cell, direction }: Port) -> Option<Gate> {
    let (slot, side) = (lattice.slot(cell)?, direction.index());
    (lattice.boundary(slot) >> side & 1 == 1).then_some(Gate { slot, side })
}
