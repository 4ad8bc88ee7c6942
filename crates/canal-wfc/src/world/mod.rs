//! An endless world.
//!
//! It starts as a [background]: a few blocks, repeated, that are a valid world by themselves.
//! [Layers](frame) of blocks are then redrawn over it by the solver, each under a [boundary](rim) that
//! leaves a valid world. So no block can fail, and a cell depends on thirteen blocks at most. Each
//! cell's random numbers are the same in every layer, so all layers paint towards one picture, and the
//! background leaves no trace.
//!
//! The layering is Boris the Brave's "infinite modifying in blocks"; keeping water, networks and
//! spacing through it is added here.

mod background;
mod cache;
mod collar;
mod error;
mod frame;
mod land;
mod layers;
mod overlay;
mod rim;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use hexgeo::{Hex, OddR, Rng};
use rustc_hash::{FxHashMap, FxHashSet};

use self::cache::{Cache, Content};
pub use self::error::WorldError;
use self::frame::{Block, LAYERS};
use self::land::{Land, Stand};
use self::layers::Layers;
pub(crate) use self::overlay::mend_region;
use crate::fields::Fields;
use crate::lattice::{Lattice, Slot};
use crate::map::check::broken_rule;
use crate::map::land::lay_land;
use crate::solve::plan::Grid;
use crate::{Config, Map, Network, Shape, TileSet, Variant, Warning};

/// A tile at every cell of the plane, made on demand from a tile set, a config and its seed.
///
/// - A cell's tile does not depend on what was asked before, the window, the cache or the thread.
/// - Only [`World::new`] can fail for want of a fitting tile.
/// - Any two wet cells of a window are joined by water within 64 cells of that window, and so is
///   each network. Every window of 64×64 has water. A set needs none, though, and
///   `require_single_water_component: false` lifts this.
/// - It has no seams and no period, and is about as wet as a bounded map.
/// - A far cell costs what a near one does, and memory is a [cache](World::with_cache).
///
/// It can be shared between threads. With the `parallel` feature, one large window is also spread
/// over the current rayon pool.
///
/// ```
/// use canal_wfc::{Config, Hex, OddR, TileSet, World};
///
/// let world = World::new(&TileSet::waterways(), &Config::default().with_seed(7))?;
/// let near = world.region(OddR::new(-10, -10), 20, 20)?;
/// let beside = world.region(OddR::new(0, 0), 40, 30)?;
/// let cell = Hex::new(3, 4);
/// assert_eq!(near.get(cell), beside.get(cell));
/// assert_eq!(near.get(cell), world.get(cell));
/// # Ok::<(), canal_wfc::WorldError>(())
/// ```
pub struct World {
    layers: Layers,
    /// Where the corner of the first block lies. It differs from seed to seed.
    shift: Hex,
    /// The cells that pins, bars and kept regions have changed.
    overlay: FxHashMap<Hex, Stand>,
    /// The cells of kept regions, whose land stays at the level that it had.
    kept: FxHashSet<Hex>,
    /// What each region is told.
    warnings: Vec<Warning>,
    cache: Mutex<Cache>,
}

/// No mutex guards anything that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The networks of a set's defaults that a map would have, and a world cannot. A config's own are refused.
fn left_out(tiles: &TileSet, config: &Config) -> Vec<Warning> {
    let config = config.resolved(tiles);
    let lost = config.networks().iter().filter(|it| it.drains_to().is_some() || !it.loops());
    let warning = |network: &Network| Warning::NetworkLeftOut {
        name: network.name().to_owned(),
        drains: network.drains_to().is_some(),
    };
    lost.map(warning).collect()
}

impl World {
    /// The chunks that a world keeps unless told otherwise.
    pub const DEFAULT_CACHE: usize = 1024;

    /// The world of `config`'s seed. The config's shape and `rim` have no effect, and of its four
    /// switches only `require_single_water_component` has.
    ///
    /// # Errors
    ///
    /// The config has counts, holes, ports, waypoints, `min_path_length` or `wrap`, or is from an older
    /// [generator](Config::generator); the tiles cannot make a world whose water and networks each
    /// reach everywhere, or only one that repeats; or a pin or a biome cannot be fitted in.
    pub fn new(tiles: &TileSet, config: &Config) -> Result<Self, WorldError> {
        Self::keeping(tiles, config, &[])
    }

    /// Like [`new`](Self::new), with some stored regions laid into the world where they were, and
    /// joined up with it. They may be from another seed or generator, as long as `tiles` has their
    /// tiles. A bounded map is laid at its own coordinates.
    ///
    /// ```
    /// use canal_wfc::{Config, OddR, TileSet, World};
    ///
    /// let (tiles, config) = (TileSet::countryside(), Config::default());
    /// let town = World::new(&tiles, &config)?.region(OddR::new(100, 50), 20, 12)?;
    /// let other = World::keeping(&tiles, &config.with_seed(2), &[town.clone()])?;
    /// assert!(town.cells().all(|(cell, variant)| other.get(cell) == Some(variant)));
    /// # Ok::<(), canal_wfc::WorldError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`new`](Self::new); or a region is over 1,024 cells wide or high, uses a tile that `tiles`
    /// lacks, differs from another where they overlap, or cannot be fitted in.
    pub fn keeping(tiles: &TileSet, config: &Config, regions: &[Map]) -> Result<Self, WorldError> {
        let land = Land::new(tiles, config, false)?;
        let boundless = land.bars.iter().map(|bar| bar.biome).collect();
        let layers = Layers::new(land, boundless)?;
        let mut world = Self {
            shift: Hex::new(
                Rng::new(layers.land.config.seed()).index(layers.frame.cell_count()) as i32,
                0,
            ),
            layers,
            overlay: FxHashMap::default(),
            kept: FxHashSet::default(),
            warnings: left_out(tiles, config),
            cache: Mutex::new(Cache::new(Self::DEFAULT_CACHE)),
        };
        let mut trial = world.trial();
        if trial.iter().all(|(_, is_painted)| !is_painted) {
            // What looks like a line on open ground need not be one that can be laid there.
            world.layers.draws_lines = false;
            trial = world.trial();
        }
        if world.repeats(&trial) {
            return Err(WorldError::Repeats);
        }
        world.fit_all(regions)?;
        Ok(world)
    }

    /// [Paints](Self::paint) two blocks of the first layer. They are under the origin, where most
    /// worlds are first asked for, and so stay in the cache.
    fn trial(&self) -> [(Content, bool); 2] {
        let frame = &self.layers.frame;
        [Hex::ORIGIN, frame.sides()[0]].map(|cell| {
            let block = frame.holding(0, cell - self.shift);
            let painted = self.paint(block, &BTreeMap::new());
            lock(&self.cache).put(block, painted.0.clone());
            painted
        })
    }

    /// Whether the background shows through. It does only if blocks cannot be painted freely, and
    /// then cells a block apart are far more often alike than they are in a bounded map.
    fn repeats(&self, [(a, is_painted), (b, is_painted_too)]: &[(Content, bool); 2]) -> bool {
        let land = &self.layers.land;
        let unlike = a.iter().zip(b.iter()).filter(|&(&a, &b)| land.piece(a) != land.piece(b));
        let is_free = *is_painted && *is_painted_too && !self.layers.background.is_rigid;
        if is_free && unlike.count() > self.layers.frame.cell_count() / 10 {
            return false;
        }
        let lattice = Lattice::window(OddR::new(0, 0), 64, 32);
        let unlike = |grid: &Grid| {
            let pairs = lattice.hexes().filter_map(|(slot, cell)| {
                Some((slot, lattice.slot(cell + self.layers.frame.sides()[0])?))
            });
            pairs.filter(|&(a, b)| grid.piece(&land.model, a) != grid.piece(&land.model, b)).count()
        };
        let free =
            self.layers.sample(&lattice).map_or(lattice.cell_count() / 20, |grid| unlike(&grid));
        3 * unlike(&self.grid(&lattice)) < 2 * free
    }

    /// Keeps at most `chunks` chunks between calls. A chunk is up to 900 cells and 2 kB, and each
    /// cell lies in two to four. No size changes any cell.
    #[must_use]
    pub fn with_cache(self, chunks: usize) -> Self {
        Self { cache: Mutex::new(Cache::new(chunks)), ..self }
    }

    /// The tiles that it is made of.
    pub fn tileset(&self) -> &TileSet {
        &self.layers.land.model.tiles
    }

    /// The request that it answers, with the set's defaults applied.
    pub fn config(&self) -> &Config {
        &self.layers.land.config
    }

    /// The tile at a cell; `None` only beyond [`Hex::LIMIT`].
    pub fn get(&self, cell: Hex) -> Option<Variant<'_>> {
        Some(self.tileset().variant_at(self.stand(cell)?.variant().into()))
    }

    /// The level of a cell; `None` only beyond [`Hex::LIMIT`].
    pub fn level(&self, cell: Hex) -> Option<u8> {
        let stand = self.stand(cell)?;
        if self.config().relief().is_none()
            || self.tileset().table()[usize::from(stand.variant())].levelled != 0
        {
            return Some(stand.level());
        }
        let lattice = Lattice::window(cell.into(), 1, 1);
        Some(self.landscape(&lattice).levels[lattice.slot(cell)?])
    }

    /// The window of `width` columns and `height` rows whose top left cell is `from`: a map in the
    /// world's own coordinates, with no ports, that is written as a `canal_region`. Its
    /// [warnings](Map::warnings) name any network of the set's defaults that a world cannot have.
    ///
    /// # Errors
    ///
    /// A side is 0 or over [`Shape::MAX_SIDE`], or a cell is beyond [`Hex::LIMIT`].
    pub fn region(&self, from: OddR, width: u32, height: u32) -> Result<Map, WorldError> {
        if !error::is_sized(width, height) || !Lattice::is_within_limit(from, width, height) {
            return Err(WorldError::Window { from, width, height });
        }
        let lattice = Lattice::window(from, width, height);
        let Grid { cells, levels } = self.landscape(&lattice);
        let fields = Fields::of_world(self.config(), &lattice).into();
        let config = self.config().clone().with_shape(Shape::rectangle(width, height));
        let map = Map::of_window(self.tileset().clone(), config, lattice, (cells, levels, fields));
        debug_assert_eq!(broken_rule(&map.subject()), None, "each layer leaves a valid world");
        Ok(map.with_warnings(self.warnings.clone()))
    }

    /// What the world has in a window, with its dry cells at the level of the land. That depends on
    /// the canals within two steps.
    fn landscape(&self, window: &Lattice) -> Grid {
        let (config, shape) = (self.config(), window.shape());
        let relief = config.relief().and_then(|name| config.field_index(name));
        let (Some(field), Some(from)) = (relief, window.origin()) else { return self.grid(window) };
        let wider = Lattice::window(
            OddR::new(from.col - 2, from.row - 2),
            shape.width() + 4,
            shape.height() + 4,
        );
        let (all, fields, table) =
            (self.grid(&wider), Fields::of_world(config, &wider), self.tileset().table());
        let (mut levels, relief) =
            (all.levels.clone(), (&fields.0[field][..], config.level_count(self.tileset())));
        lay_land(&wider, |slot| &table[usize::from(all.cells[slot])], relief, &mut levels);
        let mut grid =
            Grid { cells: vec![0; window.slot_count()], levels: vec![0; window.slot_count()] };
        for (slot, cell) in window.hexes() {
            let at = wider.slot(cell).unwrap_or(0);
            grid.cells[slot] = all.cells[at];
            grid.levels[slot] = if self.kept.contains(&cell) { all.levels[at] } else { levels[at] };
        }
        grid
    }

    /// What the world has at the cells of a lattice.
    fn grid(&self, lattice: &Lattice) -> Grid {
        let (mut wanted, mut last) = (BTreeSet::new(), None);
        for (block, _) in lattice.hexes().map(|(_, cell)| self.showing(cell)) {
            wanted.extend((last.replace(block) != Some(block)).then_some(block));
        }
        let blocks = self.blocks(wanted);
        let mut grid =
            Grid { cells: vec![0; lattice.slot_count()], levels: vec![0; lattice.slot_count()] };
        let mut last: Option<(Block, &Content)> = None;
        for (slot, cell) in lattice.hexes() {
            let (block, at) = self.showing(cell);
            let content =
                last.filter(|last| last.0 == block).map_or_else(|| &blocks[&block], |last| last.1);
            let stand = self.overlay.get(&cell).copied().unwrap_or(content[at]);
            (grid.cells[slot], grid.levels[slot], last) =
                (stand.variant(), stand.level(), Some((block, content)));
        }
        grid
    }

    /// The last block to draw a cell, and the cell's slot there.
    #[inline]
    fn showing(&self, cell: Hex) -> (Block, Slot) {
        self.layers.frame.showing(cell - self.shift)
    }

    fn stand(&self, cell: Hex) -> Option<Stand> {
        let (block, slot) = cell.is_within_limit().then(|| self.showing(cell))?;
        Some(self.overlay.get(&cell).copied().unwrap_or_else(|| {
            let cached = lock(&self.cache).get(block);
            cached.map_or_else(|| self.blocks([block].into())[&block][slot], |all| all[slot])
        }))
    }

    /// The blocks that are `wanted`, and any others that they needed.
    fn blocks(&self, mut wanted: BTreeSet<Block>) -> BTreeMap<Block, Content> {
        let (mut found, mut missing) = (BTreeMap::new(), [const { Vec::new() }; LAYERS]);
        let mut cache = lock(&self.cache);
        // Later layers sort last, so no block is wanted again after it is taken.
        while let Some(block) = wanted.pop_last() {
            if let Some(content) = cache.get(block) {
                found.insert(block, content);
            } else {
                missing[block.layer].push(block);
                wanted.extend(self.layers.frame.ancestors(block));
            }
        }
        drop(cache);
        for layer in missing {
            #[cfg(feature = "parallel")]
            use rayon::prelude::*;
            let paint = |block| (block, self.paint(block, &found).0);
            #[cfg(feature = "parallel")]
            let painted: Vec<_> = layer.into_par_iter().map(paint).collect();
            #[cfg(not(feature = "parallel"))]
            let painted: Vec<_> = layer.into_iter().map(paint).collect();
            let mut cache = lock(&self.cache);
            painted.iter().for_each(|(block, content)| cache.put(*block, content.clone()));
            found.extend(painted);
        }
        found
    }

    /// Redraws a block over those in `found`, and says whether it could be painted as a whole.
    fn paint(&self, block: Block, found: &BTreeMap<Block, Content>) -> (Content, bool) {
        let below: Vec<_> =
            self.layers.frame.ancestors(block).map(|other| (other, &found[&other])).collect();
        let old = |hex: Hex| {
            let mut drawn = below
                .iter()
                .filter_map(|(other, all)| Some(all[self.layers.frame.slot(*other, hex)?]));
            drawn.next().unwrap_or_else(|| self.layers.background.stand(&self.layers.frame, hex))
        };
        let (content, is_painted) = self.layers.redraw(block, self.shift, &old);
        (content.into(), is_painted)
    }
}

/// The set, the seed, and the number of chunks in the cache.
impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("World")
            .field("tiles", &self.tileset().name())
            .field("seed", &self.config().seed())
            .field("chunks", &lock(&self.cache).len())
            .finish()
    }
}
