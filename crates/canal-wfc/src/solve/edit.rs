//! Changing a finished map: regenerating an area, and mending.

use std::ops::ControlFlow;

use hexgeo_files::Code;
use hexgeo_files::form::collect;

use super::meter::Callback;
use super::plan::{Grid, Old, Plan};
use super::{GenerateError, mend, proof};
use crate::{Area, Config, Hex, Map, Report, Strategy, world};

/// What came of [`Map::mend`] or [`Map::refit`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mended {
    /// The new map.
    pub map: Map,
    /// The cells whose tile, rotation or level changed, row by row.
    pub changed: Vec<Hex>,
}

/// A cell that must hold one variant, at a level if that matters.
pub(crate) type Edit = (Hex, u16, Option<u8>);

pub(super) fn refusal(code: Code, message: impl std::fmt::Display) -> GenerateError {
    let report: Report = collect(|at| at.error(code, message)).1;
    report.into()
}

impl Map {
    /// Makes the pinned changes of `changes`, and as few others as it can. Its biomes' `only` and
    /// `never` count too.
    ///
    /// The ports stay, and so does the route where it can. The new map keeps this one's config, less
    /// any pin on a cell that `changes` pins. A [region](crate::World::region) keeps its rim and what
    /// is joined through it, so it still meets its world.
    ///
    /// ```
    /// use canal_wfc::{Config, Pin, TileSet};
    ///
    /// let map = canal_wfc::generate(&TileSet::countryside(), &Config::default())?;
    /// let (cell, _) = map.cells().find(|(_, variant)| variant.tile().has_tag("open")).unwrap();
    /// let mended = map.mend(&Config::default().with_pin(Pin::any_rotation(cell, "windmill")), 1)?;
    /// assert_eq!(mended.changed, [cell]);
    /// # Ok::<(), canal_wfc::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GenerateError::Invalid`] if `changes` is faulty or gives a rule otherwise than the map's
    /// config does; and as [`Solver::solve`](crate::Solver::solve) if no map has those changes.
    pub fn mend(&self, changes: &Config, seed: u64) -> Result<Mended, GenerateError> {
        self.mend_with(changes, &[], seed)
    }

    /// Like [`mend`](Self::mend), with the changes taken from the file of a copy that was edited by
    /// hand and may break rules. Each cell that differs there is kept as it was edited.
    ///
    /// # Errors
    ///
    /// [`GenerateError::Invalid`] if the file cannot be read, has other cells than this map, or uses a
    /// tile that this map's set lacks; otherwise as [`mend`](Self::mend).
    pub fn mend_edited(&self, json: impl AsRef<[u8]>, seed: u64) -> Result<Mended, GenerateError> {
        let edited = Self::read_unchecked(json.as_ref())?;
        if !edited.indexed().map(|at| at.0).eq(self.indexed().map(|at| at.0)) {
            return Err(refusal(Code::Conflict, "the edited copy has other cells than the map"));
        }
        let mut edits = Vec::new();
        for ((cell, new), (_, old)) in
            edited.variants_in(self.tileset())?.into_iter().zip(self.indexed())
        {
            // Whoever changes a tile picks it from the file's list, with whatever level it has there.
            if usize::from(new) != old {
                edits.push((cell, new, None));
            } else if edited.level(cell) != self.level(cell) {
                edits.push((cell, new, edited.level(cell)));
            }
        }
        self.mend_with(&Config::default(), &edits, seed)
    }

    /// Each cell's variant in another set that has the same tile ids.
    pub(crate) fn variants_in(&self, tiles: &crate::TileSet) -> Result<Vec<(Hex, u16)>, Report> {
        let find = |variant: crate::Variant<'_>| {
            tiles.variant_index(tiles.tile_index(variant.tile().id())?, variant.rotation())
        };
        let found: Vec<Option<usize>> = self.tileset().variants().map(find).collect();
        let convert = |(cell, variant): (Hex, usize)| {
            found[variant].map(|found| (cell, found as u16)).ok_or_else(|| {
                let variant = self.tileset().variant_at(variant);
                let message = format_args!("{cell} holds {variant}, which the tile set lacks");
                collect(|at| at.error(Code::UnknownName, message)).1
            })
        };
        self.indexed().map(convert).collect()
    }

    fn mend_with(
        &self,
        changes: &Config,
        edits: &[Edit],
        seed: u64,
    ) -> Result<Mended, GenerateError> {
        let cells = changes.pins().iter().map(|pin| pin.cell()).chain(edits.iter().map(|at| at.0));
        let own = self.config().without_pins_at(&cells.collect());
        let map = if self.origin().is_some() {
            world::mend_region(self, own, (changes, edits), seed)?
        } else {
            let everywhere = Area::around(Hex::ORIGIN, u32::MAX);
            let (config, report) =
                collect(|at| at.sound(|| own.patched(self.tileset(), changes, &everywhere, at)));
            let mut plan = self.plan(config.ok_or(report)?)?;
            plan.pins.hold(&plan.model, self.lattice(), edits);
            let (old, most) = (Grid::of_map(self), own.max_attempts());
            let mut go_on = |_| ControlFlow::Continue(());
            let paint = |canvas: &mut super::Canvas<'_>| {
                mend::mend(canvas, &old, most).map(|_| self.attempts())
            };
            plan.make(own, (seed, Old::Mended(&old)), &mut go_on, paint)?
        };
        Ok(self.compared(map))
    }

    /// A new map, with its cells that differ from this one's.
    pub(super) fn compared(&self, map: Self) -> Mended {
        let differs = |&cell: &Hex| {
            (map.index_at(cell), map.level(cell)) != (self.index_at(cell), self.level(cell))
        };
        Mended { changed: map.indexed().map(|at| at.0).filter(differs).collect(), map }
    }

    /// Redraws `area`, to the map's own config or to one with more pins and biomes.
    pub(crate) fn redraw(
        &self,
        config: Config,
        area: &Area,
        seed: u64,
        progress: Callback<'_>,
    ) -> Result<Self, GenerateError> {
        if self.origin().is_some() {
            let message = "a region of an endless world cannot be regenerated, \
                           since it would no longer meet the world around it; mend it instead";
            return Err(refusal(Code::Conflict, message));
        }
        let inside = area.slots(self.lattice());
        if inside.is_empty() {
            return Err(refusal(Code::OutOfRange, format_args!("{area} holds no cell of the map")));
        }
        let (plan, old) = (self.plan(config.clone())?, Grid::of_map(self));
        let is_own = config == *self.config();
        plan.make(config, (seed, Old::Redrawn(&old)), progress, |canvas| {
            mend::redraw(canvas, &old, &inside, plan.config.max_attempts()).or_else(|failure| {
                is_own.then_some(()).ok_or(failure)?;
                proof::admit(canvas, canvas.wave.sets.all());
                mend::vary_from(canvas, |slot| old.piece(&plan.model, slot));
                Ok(1)
            })
        })
    }

    /// The plan for changing it under `config`, which keeps its ports.
    fn plan(&self, config: Config) -> Result<Plan, Report> {
        let mut plan = Plan::new(self.tileset(), config.with_strategy(Strategy::Grown))?;
        plan.itinerary.ports = self.gates();
        plan.fields = Some(self.fields().clone());
        Ok(plan)
    }
}
