//! What to make: the grid, the rules and the designer's wishes.

pub(crate) mod file;
mod parts;
mod request;
mod shape;

use std::fmt;

use hexgeo::Hex;

pub use self::parts::{Biome, Count, Pin, Port};
pub(crate) use self::request::{Hold, Request, absence, find_tile, locate};
pub use self::shape::{Area, Shape};

/// A way of solving. Each is frozen: the same tiles, config and seed give the same map in every
/// release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Strategy {
    /// Builds the rules in, and succeeds on nearly any request that can be met.
    #[default]
    Connected,
    /// Textbook Wave Function Collapse: collapse, propagate, validate, restart. With the rules on,
    /// it rarely succeeds beyond a few cells.
    Baseline,
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Connected => "connected",
            Self::Baseline => "baseline",
        })
    }
}

/// A request for a map. [`Solver::new`](crate::Solver::new) and [`generate`](crate::generate) check
/// it against the tiles.
///
/// ```
/// use canal_wfc::{Config, Count, Direction, Hex, Port, Shape};
///
/// let config = Config::new(Shape::hexagon(8))
///     .with_seed(3)
///     .with_entry_port(Port::new(Hex::new(-8, 0), Direction::West))
///     .with_holes(Hex::ORIGIN.range(1))
///     .with_count(Count::new("basin").with_min(2).with_max(4));
/// assert_eq!(Config::from_json(config.to_json())?, config);
/// # Ok::<(), canal_wfc::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Config {
    shape: Shape,
    seed: u64,
    strategy: Strategy,
    max_attempts: u32,
    require_entry_exit_path: bool,
    auto_select_boundary_ports: bool,
    require_single_water_component: bool,
    disallow_unassigned_boundary_water: bool,
    entry_port: Option<Port>,
    exit_port: Option<Port>,
    holes: Vec<Hex>,
    pins: Vec<Pin>,
    biomes: Vec<Biome>,
    counts: Vec<Count>,
}

/// A getter and a builder method for each plain setting.
macro_rules! settings {
    ($($(#[$doc:meta])+ $name:ident, $with:ident: $type:ty;)+) => {$(
        $(#[$doc])+
        pub fn $name(&self) -> $type {
            self.$name
        }

        #[doc = concat!("Sets [`", stringify!($name), "`](Self::", stringify!($name), ").")]
        pub fn $with(self, $name: $type) -> Self {
            Self { $name, ..self }
        }
    )+};
}

impl Config {
    /// The largest `max_attempts`.
    pub const MAX_ATTEMPTS: u32 = 1_000_000;

    /// A request for this shape, with seed 1 and every rule on.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            seed: 1,
            strategy: Strategy::Connected,
            max_attempts: 8,
            require_entry_exit_path: true,
            auto_select_boundary_ports: true,
            require_single_water_component: true,
            disallow_unassigned_boundary_water: true,
            entry_port: None,
            exit_port: None,
            holes: Vec::new(),
            pins: Vec::new(),
            biomes: Vec::new(),
            counts: Vec::new(),
        }
    }

    settings! {
        /// The outline of the map.
        shape, with_shape: Shape;
        /// The seed that [`generate`](crate::generate) uses.
        seed, with_seed: u64;
        /// The way of solving.
        strategy, with_strategy: Strategy;
        /// How often the solver starts afresh before it gives up: 8 unless set. `connected` does not
        /// count a start that fails at very little cost.
        max_attempts, with_max_attempts: u32;
        /// Whether the map has an entry and an exit with water between them.
        require_entry_exit_path, with_require_entry_exit_path: bool;
        /// Whether the solver may choose a port that the path needs and the config does not give.
        auto_select_boundary_ports, with_auto_select_boundary_ports: bool;
        /// Whether all water must be one body. A map without water passes.
        require_single_water_component, with_require_single_water_component: bool;
        /// Whether water may face the boundary only at ports and on flagged tiles.
        disallow_unassigned_boundary_water, with_disallow_unassigned_boundary_water: bool;
    }

    /// Turns off the path, single-body and boundary rules, which leaves plain tiling.
    pub fn without_rules(self) -> Self {
        self.with_require_entry_exit_path(false)
            .with_require_single_water_component(false)
            .with_disallow_unassigned_boundary_water(false)
    }

    /// Fixes the entry, or with `None` leaves it to the solver.
    pub fn with_entry_port(self, port: impl Into<Option<Port>>) -> Self {
        Self { entry_port: port.into(), ..self }
    }

    /// Fixes the exit, or with `None` leaves it to the solver.
    pub fn with_exit_port(self, port: impl Into<Option<Port>>) -> Self {
        Self { exit_port: port.into(), ..self }
    }

    /// Removes these cells too. Their edges count as boundary.
    pub fn with_holes(mut self, holes: impl IntoIterator<Item = Hex>) -> Self {
        self.holes.extend(holes);
        self
    }

    /// Adds a pinned tile.
    pub fn with_pin(mut self, pin: Pin) -> Self {
        self.pins.push(pin);
        self
    }

    /// Adds a biome.
    pub fn with_biome(mut self, biome: Biome) -> Self {
        self.biomes.push(biome);
        self
    }

    /// Adds a tile count.
    pub fn with_count(mut self, count: Count) -> Self {
        self.counts.push(count);
        self
    }

    /// The entry, if it is given.
    pub fn entry_port(&self) -> Option<Port> {
        self.entry_port
    }

    /// The exit, if it is given.
    pub fn exit_port(&self) -> Option<Port> {
        self.exit_port
    }

    /// The cells removed from the shape.
    pub fn holes(&self) -> &[Hex] {
        &self.holes
    }

    /// The pinned tiles.
    pub fn pins(&self) -> &[Pin] {
        &self.pins
    }

    /// The biomes.
    pub fn biomes(&self) -> &[Biome] {
        &self.biomes
    }

    /// The tile counts.
    pub fn counts(&self) -> &[Count] {
        &self.counts
    }
}

/// [`Config::new`] for a rectangle of 32 by 20.
impl Default for Config {
    fn default() -> Self {
        Self::new(Shape::default())
    }
}
