//! What to make: the grid, the rules and the designer's wishes.

mod bands;
mod defaults;
mod entries;
mod field;
pub(crate) mod file;
mod noise;
mod parts;
mod patch;
mod request;
mod rules;
mod shape;
pub(crate) mod steering;
mod symmetry;
mod unreal;
mod world;
mod wrap;

use hexgeo::Hex;

pub use self::bands::Band;
pub(crate) use self::field::FieldDraft;
pub use self::field::FieldSpec;
use self::file::{ConfigDraft, Given, Outline, PortKey, given};
pub use self::noise::Noise;
pub(crate) use self::noise::{Fractal, mix};
pub(crate) use self::parts::listed;
pub use self::parts::{Biome, Count, Pin, Port};
pub(crate) use self::request::{Request, absence, find_tile, locate};
pub use self::rules::{Network, Spacing};
pub use self::shape::{Area, Shape};
pub(crate) use self::steering::{Flow, Steering};
pub use self::symmetry::Symmetry;
pub use self::wrap::Wrap;
use crate::list::{items, names};

hexgeo_files::words! {
    /// A way of solving.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Strategy {
        /// Builds the rules in, and succeeds on nearly any request that can be met.
        #[default]
        Grown = "grown" | "connected",
        /// Textbook Wave Function Collapse: collapse, propagate, validate, restart. With the rules
        /// on, it rarely succeeds beyond a few cells.
        Baseline = "baseline",
    }
}

/// A request for a map. [`Solver::new`](crate::Solver::new) and [`generate`](crate::generate) check
/// it against the tiles. Whatever it has not been given comes from the set's defaults: see
/// [`resolved`](Self::resolved).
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
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Config(pub(crate) ConfigDraft);

/// Configs are equal if they ask for the same, whether a usual value is given or left out.
impl PartialEq for Config {
    fn eq(&self, other: &Self) -> bool {
        self.filled() == other.filled()
    }
}

/// A getter and a builder method for each plain setting, with the value that it has unless set.
macro_rules! settings {
    ($($(#[$doc:meta])+ $name:ident, $with:ident: $type:ty = $usual:expr;)+) => {
        $(
            $(#[$doc])+
            pub fn $name(&self) -> $type {
                self.0.$name.map_or($usual, Into::into)
            }

            #[doc = concat!("Sets [`", stringify!($name), "`](Self::", stringify!($name), ").")]
            pub fn $with(self, $name: $type) -> Self {
                Self(ConfigDraft { $name: Some($name.into()), ..self.0 })
            }
        )+

        fn with_usual_settings(self) -> Self {
            Self(ConfigDraft { $($name: Some(self.$name().into()),)+ ..self.0 })
        }
    };
}

/// A port's key, which is given from now on.
fn port_key(key: &mut Given<PortKey>) -> &mut PortKey {
    key.0.get_or_insert_default().get_or_insert_default()
}

impl Config {
    /// The number of this release's generator. It goes up whenever a seed may give another map.
    pub const GENERATOR: u32 = 2;
    /// The largest `max_attempts`.
    pub const MAX_ATTEMPTS: u32 = 1_000_000;
    /// The most levels.
    pub const MAX_LEVELS: u8 = 16;
    /// The most waypoints.
    pub const MAX_WAYPOINTS: usize = 64;

    /// A request for this shape, with seed 1 and every rule on.
    pub fn new(shape: Shape) -> Self {
        Self::default().with_shape(shape)
    }

    /// The outline of the map: a rectangle of 32 by 20 unless set.
    pub fn shape(&self) -> Shape {
        self.0.shape().unwrap_or_default()
    }

    /// Sets [`shape`](Self::shape).
    pub fn with_shape(self, shape: Shape) -> Self {
        let (outline, sizes) = match shape {
            Shape::Rectangle { width, height } => {
                (Outline::Rectangle, [Some(width), Some(height), None])
            }
            Shape::FlatRectangle { width, height } => {
                (Outline::FlatRectangle, [Some(width), Some(height), None])
            }
            Shape::Parallelogram { width, height } => {
                (Outline::Parallelogram, [Some(width), Some(height), None])
            }
            Shape::Hexagon { radius } => (Outline::Hexagon, [None, None, Some(radius)]),
        };
        let [width, height, radius] = sizes.map(Into::into);
        Self(ConfigDraft { shape: given(outline), width, height, radius, ..self.0 })
    }

    settings! {
        /// The seed that [`generate`](crate::generate) uses.
        seed, with_seed: u64 = 1;
        /// The way of solving.
        strategy, with_strategy: Strategy = Strategy::Grown;
        /// How often the solver starts afresh before it gives up: 8 unless set.
        max_attempts, with_max_attempts: u32 = 8;
        /// Whether the map has an entry and an exit with water between them.
        require_entry_exit_path, with_require_entry_exit_path: bool = true;
        /// Whether the solver may choose a port that the path needs and the config does not give.
        auto_select_boundary_ports, with_auto_select_boundary_ports: bool = true;
        /// Whether all water must be one body. A map without water passes.
        require_single_water_component, with_require_single_water_component: bool = true;
        /// Whether water may face the boundary only at ports and on flagged tiles.
        disallow_unassigned_boundary_water, with_disallow_unassigned_boundary_water: bool = true;
    }

    /// The tile set that it is for, if it names one: a shipped set, or a path from the config's
    /// file. The library opens no file, so this is for the program that does.
    pub fn tiles(&self) -> Option<&str> {
        self.0.tiles.as_deref()
    }

    /// Sets [`tiles`](Self::tiles).
    pub fn with_tiles(self, tiles: impl Into<String>) -> Self {
        Self(ConfigDraft { tiles: Some(tiles.into()), ..self.0 })
    }

    /// The [generator](Self::GENERATOR) that made the map or the region that this config is from.
    pub fn generator(&self) -> u32 {
        self.0.generator.unwrap_or(Self::GENERATOR)
    }

    /// Whether a tile set's defaults apply.
    pub fn use_defaults(&self) -> bool {
        self.0.use_defaults.unwrap_or(true)
    }

    /// Sets [`use_defaults`](Self::use_defaults).
    pub fn with_use_defaults(self, use_defaults: bool) -> Self {
        Self(ConfigDraft { use_defaults: Some(use_defaults), ..self.0 })
    }

    /// Turns off the path, single-body and boundary rules, which leaves plain tiling.
    pub fn without_rules(self) -> Self {
        self.with_require_entry_exit_path(false)
            .with_require_single_water_component(false)
            .with_disallow_unassigned_boundary_water(false)
    }

    /// Fixes the entry, or with `None` leaves it to the solver.
    pub fn with_entry_port(mut self, port: impl Into<Option<Port>>) -> Self {
        port_key(&mut self.0.entry_port).port = port.into();
        self
    }

    /// Fixes the exit, or with `None` leaves it to the solver.
    pub fn with_exit_port(mut self, port: impl Into<Option<Port>>) -> Self {
        port_key(&mut self.0.exit_port).port = port.into();
        self
    }

    /// Fixes the height of the entry's side. The entry must be given too.
    pub fn with_entry_level(mut self, level: impl Into<Option<u8>>) -> Self {
        port_key(&mut self.0.entry_port).level = level.into();
        self
    }

    /// Fixes the height of the exit's side. The exit must be given too.
    pub fn with_exit_level(mut self, level: impl Into<Option<u8>>) -> Self {
        port_key(&mut self.0.exit_port).level = level.into();
        self
    }

    /// Removes these cells too. Their edges count as boundary.
    pub fn with_holes(mut self, holes: impl IntoIterator<Item = Hex>) -> Self {
        self.0.holes.get_or_insert_default().items.extend(holes);
        self
    }

    /// Adds a pinned tile.
    pub fn with_pin(mut self, pin: Pin) -> Self {
        self.0.pins.get_or_insert_default().items.push(pin);
        self
    }

    /// Adds a biome to the set's, or in place of the set's of the same name.
    pub fn with_biome(mut self, biome: Biome) -> Self {
        self.0.biomes.get_or_insert_default().items.push(biome);
        self
    }

    /// Adds a tile count to the set's, or in place of the set's of the same name.
    pub fn with_count(mut self, count: Count) -> Self {
        self.0.counts.get_or_insert_default().items.push(count);
        self
    }

    /// Sets the number of levels, from 1 to 16. Unless set, it is 4 under a relief or for a set with any rise, and
    /// otherwise 1.
    pub fn with_levels(self, levels: u8) -> Self {
        Self(ConfigDraft { levels: given(levels), ..self.0 })
    }

    /// Sets which edges are joined.
    pub fn with_wrap(self, wrap: Wrap) -> Self {
        Self(ConfigDraft { wrap: Some(wrap), ..self.0 })
    }

    /// Lets only these dry sockets face the boundary.
    pub fn with_rim<S: Into<String>>(self, sockets: impl IntoIterator<Item = S>) -> Self {
        Self(ConfigDraft { rim: Some(names(sockets)), ..self.0 })
    }

    /// Sets the spacing rules that are added to the set's. An empty list turns off those of the set.
    pub fn with_spacing(self, rules: impl IntoIterator<Item = Spacing>) -> Self {
        Self(ConfigDraft { spacing: Some(rules.into_iter().collect()), ..self.0 })
    }

    /// Sets the networks that are added to the set's. An empty list turns off those of the set.
    pub fn with_networks(self, networks: impl IntoIterator<Item = Network>) -> Self {
        Self(ConfigDraft { networks: Some(networks.into_iter().collect()), ..self.0 })
    }

    /// Sets the cells that the water reaches, and that the path visits in order.
    pub fn with_waypoints(self, cells: impl IntoIterator<Item = Hex>) -> Self {
        Self(ConfigDraft { waypoints: Some(cells.into_iter().collect()), ..self.0 })
    }

    /// Sets the fewest cells in the map's path.
    pub fn with_min_path_length(self, cells: u32) -> Self {
        Self(ConfigDraft { min_path_length: Some(cells), ..self.0 })
    }

    /// Sets the most cells in the map's path.
    pub fn with_max_path_length(self, cells: u32) -> Self {
        Self(ConfigDraft { max_path_length: Some(cells), ..self.0 })
    }

    /// Adds a count of the tiles on the map's path.
    pub fn with_path_count(mut self, count: Count) -> Self {
        self.0.path_counts.get_or_insert_default().items.push(count);
        self
    }

    /// Makes the path and its ports use these sockets in place of water.
    pub fn with_path_sockets<S: Into<String>>(self, sockets: impl IntoIterator<Item = S>) -> Self {
        Self(ConfigDraft { path_sockets: Some(names(sockets)), ..self.0 })
    }

    /// Adds a field to the set's, or in place of the set's of the same name.
    pub fn with_field(mut self, name: impl Into<String>, field: FieldSpec) -> Self {
        self.0.fields.get_or_insert_default().insert(name.into(), field.0.into());
        self
    }

    /// Makes levels follow this field where they can, and gives dry cells a height too.
    pub fn with_relief(self, field: impl Into<String>) -> Self {
        Self(ConfigDraft { relief: Some(field.into()), ..self.0 })
    }

    /// Sets how the map repeats itself.
    pub fn with_symmetry(self, symmetry: Symmetry) -> Self {
        Self(ConfigDraft { symmetry: Some(symmetry), ..self.0 })
    }

    /// The most cells in the map's path, if there is such a rule.
    pub fn max_path_length(&self) -> Option<u32> {
        self.0.max_path_length
    }

    /// The counts of the tiles on the map's path.
    pub fn path_counts(&self) -> &[Count] {
        items(&self.0.path_counts)
    }

    /// The sockets that the path follows; `None` if it follows water.
    pub fn path_sockets(&self) -> Option<&[String]> {
        self.0.path_sockets.as_ref().map(|sockets| &sockets.items[..])
    }

    /// The names of the fields, in order.
    pub fn field_names(&self) -> impl Iterator<Item = &str> {
        self.0.fields.iter().flatten().map(|(name, _)| &name[..])
    }

    /// The field that levels follow.
    pub fn relief(&self) -> Option<&str> {
        self.0.relief.as_deref()
    }

    /// How the map repeats itself.
    pub fn symmetry(&self) -> Symmetry {
        self.0.symmetry.unwrap_or_default()
    }

    /// The entry, if it is given.
    pub fn entry_port(&self) -> Option<Port> {
        self.0.entry_port.0??.port
    }

    /// The exit, if it is given.
    pub fn exit_port(&self) -> Option<Port> {
        self.0.exit_port.0??.port
    }

    /// The cells removed from the shape.
    pub fn holes(&self) -> &[Hex] {
        items(&self.0.holes)
    }

    /// The pinned tiles.
    pub fn pins(&self) -> &[Pin] {
        items(&self.0.pins)
    }

    /// The biomes.
    pub fn biomes(&self) -> &[Biome] {
        items(&self.0.biomes)
    }

    /// The tile counts.
    pub fn counts(&self) -> &[Count] {
        items(&self.0.counts)
    }

    /// The number of levels, if it is given.
    pub fn levels(&self) -> Option<u8> {
        self.0.levels.0?
    }

    /// The height of the entry's side, if it is fixed.
    pub fn entry_level(&self) -> Option<u8> {
        self.0.entry_port.0??.level
    }

    /// The height of the exit's side, if it is fixed.
    pub fn exit_level(&self) -> Option<u8> {
        self.0.exit_port.0??.level
    }

    /// The dry sockets that may face the boundary; `None` if all may.
    pub fn rim(&self) -> Option<&[String]> {
        self.0.rim.as_ref().map(|rim| &rim.items[..])
    }

    /// The spacing rules.
    pub fn spacing(&self) -> &[Spacing] {
        items(&self.0.spacing)
    }

    /// The networks.
    pub fn networks(&self) -> &[Network] {
        items(&self.0.networks)
    }

    /// The waypoints, in order.
    pub fn waypoints(&self) -> &[Hex] {
        items(&self.0.waypoints)
    }

    /// The fewest cells in the map's path; 0 for no such rule.
    pub fn min_path_length(&self) -> u32 {
        self.0.min_path_length.unwrap_or(0)
    }

    /// Which edges are joined.
    pub fn wrap(&self) -> Wrap {
        self.0.wrap.unwrap_or_default()
    }
}

impl ConfigDraft {
    /// `None` if a key that it depends on could not be read.
    pub(super) fn shape(&self) -> Option<Shape> {
        let (width, height, radius) = (self.width.0?, self.height.0?, self.radius.0?);
        let implied = if width.or(height).is_none() && radius.is_some() {
            Outline::Hexagon
        } else {
            Outline::Rectangle
        };
        let usual = Shape::default();
        let (width, height) = (width.unwrap_or(usual.width()), height.unwrap_or(usual.height()));
        Some(match self.shape.0?.unwrap_or(implied) {
            Outline::Rectangle => Shape::rectangle(width, height),
            Outline::FlatRectangle => Shape::flat_rectangle(width, height),
            Outline::Parallelogram => Shape::parallelogram(width, height),
            Outline::Hexagon => Shape::hexagon(radius.unwrap_or(10)),
        })
    }
}
