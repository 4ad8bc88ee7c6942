//! A finished map.

mod boats;
pub(crate) mod check;
pub(crate) mod file;
pub(crate) mod land;
pub(crate) mod net;
pub(crate) mod region;
mod warning;

use std::fmt;
use std::ops::ControlFlow;
use std::sync::Arc;

use hexgeo::{Direction, Grid, Hex, Layout, Point};
use hexgeo_files::form::collect;

pub use self::boats::{Pound, Route};
use self::check::Subject;
pub use self::warning::Warning;
use crate::fields::Fields;
use crate::lattice::{Gate, Lattice};
use crate::{Area, Config, GenerateError, Port, Progress, Rule, Tile, TileSet, Variant};

/// A complete map that keeps every rule of its config.
///
/// There is no other kind: a solver's result and a loaded file pass the same checker, which is
/// independent of the solvers. So [`Map::from_json`] is also the way to check a file.
///
/// A [region](crate::World::region) of an endless world is a map too, with an
/// [`origin`](Self::origin).
#[derive(Clone)]
pub struct Map {
    tiles: TileSet,
    config: Config,
    lattice: Arc<Lattice>,
    /// The variant in each slot; 0 where there is no cell.
    cells: Vec<u16>,
    /// The level in each slot; empty if all are 0.
    levels: Vec<u8>,
    fields: Arc<Fields>,
    gates: [Option<Gate>; 2],
    path: Option<Vec<Hex>>,
    attempts: u32,
    warnings: Vec<Warning>,
}

/// Warnings tell how a map was made, and are not compared.
impl PartialEq for Map {
    fn eq(&self, other: &Self) -> bool {
        (&self.tiles, &self.config, &self.cells, &self.levels)
            == (&other.tiles, &other.config, &other.cells, &other.levels)
            && self.fields == other.fields
            && self.origin() == other.origin()
            && (self.gates, &self.path, self.attempts) == (other.gates, &other.path, other.attempts)
    }
}

impl Map {
    /// A map, or the first rule that it would break.
    pub(crate) fn checked(
        tiles: TileSet,
        config: Config,
        lattice: Arc<Lattice>,
        (cells, mut levels, fields): (Vec<u16>, Vec<u8>, Arc<Fields>),
        gates: [Option<Gate>; 2],
        attempts: u32,
    ) -> Result<Self, Rule> {
        if !levels.is_empty() && lattice.cells().all(|slot| levels[slot] == 0) {
            levels = Vec::new();
        }
        (0..levels.len()).filter(|&slot| !lattice.is_cell(slot)).for_each(|slot| levels[slot] = 0);
        let findings = Subject {
            tiles: &tiles,
            config: &config,
            lattice: &lattice,
            cells: &cells,
            levels: &levels,
            fields: &fields,
            gates,
            path: None,
        }
        .inspect(1);
        match findings.faults.first() {
            Some(fault) => Err(fault.rule),
            None => Ok(Self {
                tiles,
                config,
                lattice,
                cells,
                levels,
                fields,
                gates,
                path: findings.path,
                attempts,
                warnings: Vec::new(),
            }),
        }
    }

    pub(crate) fn with_warnings(self, warnings: Vec<Warning>) -> Self {
        Self { warnings, ..self }
    }

    /// What the solver gave up to make it. A map that was read from a file has none.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// What the checker reads.
    pub(crate) fn subject(&self) -> Subject<'_> {
        let Self { tiles, config, lattice, cells, levels, fields, gates, .. } = self;
        Subject { tiles, config, lattice, cells, levels, fields, gates: *gates, path: self.path() }
    }

    /// The tiles that it is made of.
    pub fn tileset(&self) -> &TileSet {
        &self.tiles
    }

    /// The same map, with its tiles as [`TileSet::with_image_paths`] gives them.
    #[must_use]
    pub fn with_image_paths(&self, respell: impl FnMut(&str) -> String) -> Self {
        Self { tiles: self.tiles.with_image_paths(respell), ..self.clone() }
    }

    /// The request that it answers, with the seed that made it. Regenerating does not change this.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// The number of cells, holes not counted.
    pub fn cell_count(&self) -> usize {
        self.lattice.cell_count()
    }

    /// The tile at a cell; `None` for a hole or a cell off the map.
    pub fn get(&self, cell: Hex) -> Option<Variant<'_>> {
        self.lattice.slot(cell).map(|slot| self.tiles.variant_at(usize::from(self.cells[slot])))
    }

    /// The level of a cell; `None` for a hole or a cell off the map. A side's height is this plus
    /// its [rise](Variant::rise).
    pub fn level(&self, cell: Hex) -> Option<u8> {
        self.lattice.slot(cell).map(|slot| self.slot_levels().get(slot).copied().unwrap_or(0))
    }

    /// The number of levels. Every level and every height is below it.
    pub fn level_count(&self) -> u8 {
        self.config.level_count(&self.tiles)
    }

    /// The cell on one side of a cell, across a joined edge if the map wraps; `None` at the
    /// boundary.
    pub fn neighbour(&self, cell: Hex, side: Direction) -> Option<Hex> {
        let next = self.lattice.beside(self.lattice.slot(cell)?, side.index());
        self.lattice.is_cell(next).then(|| self.lattice.fold(cell.neighbour(side)))
    }

    /// Every cell with its tile, row by row.
    pub fn cells(&self) -> impl Iterator<Item = (Hex, Variant<'_>)> {
        self.indexed().map(|(cell, variant)| (cell, self.tiles.variant_at(variant)))
    }

    /// The cells, for `hexgeo`'s searches and maps. The grid knows nothing of joined edges.
    pub fn grid(&self) -> Grid {
        Grid::from_hexes(self.lattice.hexes().map(|(_, cell)| cell))
            .expect("a map is within a grid's limits")
    }

    /// Where boats come in, if the map has such a port.
    pub fn entry(&self) -> Option<Port> {
        self.gates[0].map(|gate| self.lattice.port(gate))
    }

    /// Where boats leave, if the map has such a port.
    pub fn exit(&self) -> Option<Port> {
        self.gates[1].map(|gate| self.lattice.port(gate))
    }

    /// A shortest route by water, or by the config's `path_sockets`, from the entry's cell, through any waypoints in order, to the
    /// exit's, both included. It is always there when the config requires a path.
    pub fn path(&self) -> Option<&[Hex]> {
        self.path.as_deref()
    }

    /// The centre of each cell of the [`path`](Self::path).
    pub fn path_points(&self, layout: &Layout) -> Option<Vec<Point>> {
        Some(self.path()?.iter().map(|&cell| layout.centre(cell)).collect())
    }

    /// The middle of each edge that the [`path`](Self::path) crosses, from the entry port to the
    /// exit port. These points are on the water however a tile draws its bends.
    pub fn path_crossings(&self, layout: &Layout) -> Option<Vec<Point>> {
        let (entry, steps) = (self.entry()?, self.path_steps()?);
        let onward = steps.into_iter().map(|(cell, [_, to])| layout.edge_midpoint(cell, to));
        Some(
            [layout.edge_midpoint(entry.cell, entry.direction)].into_iter().chain(onward).collect(),
        )
    }

    /// How many cells hold each tile of the set, in the set's order.
    pub fn tile_counts(&self) -> Vec<(&Tile, usize)> {
        let mut counts: Vec<_> = self.tiles.tiles().iter().map(|tile| (tile, 0)).collect();
        for slot in self.lattice.cells() {
            counts[usize::from(self.tiles.table()[usize::from(self.cells[slot])].tile)].1 += 1;
        }
        counts
    }

    /// The share of cells that have a wet socket, from 0 to 1.
    pub fn wet_share(&self) -> f64 {
        let wet: usize =
            self.tile_counts().iter().filter(|(tile, _)| tile.is_wet()).map(|(_, n)| n).sum();
        wet as f64 / self.cell_count() as f64
    }

    /// The number of the attempt that made it, from 1.
    pub fn attempts(&self) -> u32 {
        self.attempts
    }

    /// A copy with `area` solved again. Every cell outside it, the ports and the pins stay as they
    /// are, and all rules still hold.
    ///
    /// Where the surroundings leave no choice, tiles come back unchanged.
    ///
    /// # Errors
    ///
    /// Only if `area` holds no cell of the map, or this is a [region](Self::origin) of a world.
    ///
    /// ```
    /// use canal_wfc::{Area, Config, Hex, TileSet};
    ///
    /// let map = canal_wfc::generate(&TileSet::waterways(), &Config::default())?;
    /// let centre = Hex::new(10, 10);
    /// let redone = map.regenerate(&Area::around(centre, 4), 2)?;
    /// for ((cell, before), (_, after)) in map.cells().zip(redone.cells()) {
    ///     assert!(before == after || cell.distance(centre) <= 4);
    /// }
    /// # Ok::<(), canal_wfc::GenerateError>(())
    /// ```
    pub fn regenerate(&self, area: &Area, seed: u64) -> Result<Self, GenerateError> {
        self.regenerate_with_progress(area, seed, |_| ControlFlow::Continue(()))
    }

    /// Like [`regenerate`](Self::regenerate), with a callback as in
    /// [`Solver::solve_with_progress`](crate::Solver::solve_with_progress).
    ///
    /// # Errors
    ///
    /// If `area` holds no cell of the map, or the callback cancels.
    pub fn regenerate_with_progress(
        &self,
        area: &Area,
        seed: u64,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, GenerateError> {
        self.redraw(self.config.clone(), area, seed, &mut progress)
    }

    /// Like [`regenerate_with_progress`](Self::regenerate_with_progress), with the pins and biomes of
    /// `extra` added for this once, and only within `area`. The new map keeps this one's config.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use canal_wfc::{Area, Config, Hex, Pin, TileSet};
    ///
    /// let map = canal_wfc::generate(&TileSet::waterways(), &Config::default())?;
    /// let centre = Hex::new(10, 10);
    /// let extra = Config::default().with_pin(Pin::any_rotation(centre, "wood"));
    /// let go_on = |_| ControlFlow::Continue(());
    /// let redone = map.regenerate_with_config(&Area::around(centre, 5), 2, &extra, go_on)?;
    /// assert_eq!(redone.get(centre).unwrap().tile().id(), "wood");
    /// # Ok::<(), canal_wfc::GenerateError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`GenerateError::Invalid`] if `extra` is faulty, pins a cell outside `area` or gives a rule
    /// otherwise than the map's config does; and as [`Solver::solve_with_progress`](crate::Solver::solve_with_progress) if the area
    /// cannot hold what it asks for.
    pub fn regenerate_with_config(
        &self,
        area: &Area,
        seed: u64,
        extra: &Config,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self, GenerateError> {
        let (config, report) =
            collect(|at| at.sound(|| self.config.patched(&self.tiles, extra, area, at)));
        let map = self.redraw(config.ok_or(report)?, area, seed, &mut progress)?;
        Ok(Self { config: self.config.clone(), ..map })
    }

    /// Every cell with its variant's index, row by row.
    pub(crate) fn indexed(&self) -> impl Iterator<Item = (Hex, usize)> {
        self.lattice.hexes().map(|(slot, cell)| (cell, usize::from(self.cells[slot])))
    }

    /// The index of the variant at a cell.
    pub(crate) fn index_at(&self, cell: Hex) -> Option<usize> {
        self.lattice.slot(cell).map(|slot| usize::from(self.cells[slot]))
    }

    pub(crate) fn lattice(&self) -> &Lattice {
        &self.lattice
    }

    pub(crate) fn slots(&self) -> &[u16] {
        &self.cells
    }

    /// The level in each slot; empty if all are 0.
    pub(crate) fn slot_levels(&self) -> &[u8] {
        &self.levels
    }

    pub(crate) fn fields(&self) -> &Arc<Fields> {
        &self.fields
    }

    pub(crate) fn gates(&self) -> [Option<Gate>; 2] {
        self.gates
    }
}

/// One line: the shape, the set, the seed, the wet share and the route.
impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, seed) = (self.config.shape(), self.config.seed());
        let name = Some(self.tiles.name()).filter(|name| !name.is_empty()).unwrap_or("unnamed");
        let (name, wet) = (hexgeo_files::text::printable(name), self.wet_share() * 100.0);
        let from = self.origin().map_or(String::new(), |from| format!(" from {from} in a world"));
        write!(f, "{shape}{from} of {name} tiles, seed {seed}: {wet:.0}% wet")?;
        match self.path() {
            Some(path @ [first, .., last]) => {
                write!(f, ", a route of {} cells from {first} to {last}", path.len())
            }
            _ => Ok(()),
        }
    }
}

/// The same line as `Display`: a map's cells would fill any screen.
impl fmt::Debug for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Map({self})")
    }
}
