//! Laying a config over a tile set's defaults.

use hexgeo_files::form::Form;
use hexgeo_files::words;

use super::file::{ConfigDraft, Given, PortKey, given};
use super::{Area, Biome, Config, Network, Shape, Strategy, Wrap};
use crate::TileSet;
use crate::list::{List, items};

/// The levels of a map that has locks or a relief, unless it is given others.
const USUAL_LEVELS: u8 = 4;

words! {
    /// The keys whose defaults a config can do without.
    pub(super) enum Layered {
        Biomes = "biomes",
        Counts = "counts",
        Spacing = "spacing",
        Networks = "networks",
        PathCounts = "path_counts",
        Fields = "fields",
        Relief = "relief",
    }
}

impl Config {
    /// The request that is solved with `tiles`. A key that this config does not give comes from the
    /// set's defaults. Its biomes, counts, spacing and networks add to the set's, and take the
    /// place of those with the same name.
    ///
    /// If no tile is wet, the water's switches are off unless they are given. A map that wraps both
    /// ways has no rim to put ports on, so it asks for a path only if both ports are given.
    ///
    /// ```
    /// use canal_wfc::{Config, Spacing, TileSet};
    ///
    /// let tiles = TileSet::countryside();
    /// let usual = Config::default().resolved(&tiles).spacing().len();
    /// let config = Config::default().with_spacing([Spacing::new(["windmill"], 9)]);
    /// assert_eq!(config.resolved(&tiles).spacing().len(), usual + 1);
    /// assert_eq!(config.with_use_defaults(false).resolved(&tiles).spacing().len(), 1);
    /// ```
    pub fn resolved(&self, tiles: &TileSet) -> Self {
        let draft = self.clone().settled(Some(tiles)).filled();
        Self(ConfigDraft { generator: Some(Self::GENERATOR), ..draft })
    }

    /// Like [`resolved`](Self::resolved), and keeps what is needed to report on a faulty file.
    pub(super) fn settled(self, tiles: Option<&TileSet>) -> Self {
        self.settled_over(tiles.and_then(TileSet::defaults), tiles)
    }

    pub(super) fn settled_over(mut self, defaults: Option<&Self>, tiles: Option<&TileSet>) -> Self {
        if let Some(defaults) = defaults.filter(|_| self.use_defaults()) {
            if self.0.strategy.or(defaults.0.strategy) == Some(Strategy::Baseline) {
                // The textbook solver knows none of these, and it is asked for by name.
                self.0.replace.extend([
                    Layered::Spacing,
                    Layered::Networks,
                    Layered::PathCounts,
                    Layered::Relief,
                ]);
            }
            self.0.fill_from(&defaults.0);
            // They are in it now, and must not be added a second time.
            self.0.use_defaults = Some(false);
        }
        (self.0.tiles, self.0.replace) = (None, Vec::new());
        self.complete_ports();
        if tiles.is_some() && self.relief().is_some() && self.0.levels.0 == Some(None) {
            self.0.levels = given(USUAL_LEVELS);
        }
        if tiles.is_some_and(TileSet::is_dry) {
            let has_path = self.path_sockets().is_some();
            self.0.require_entry_exit_path.get_or_insert(has_path);
            self.0.require_single_water_component.get_or_insert(false);
            self.0.disallow_unassigned_boundary_water.get_or_insert(has_path);
        }
        if self.wrap() == Wrap::Both && self.entry_port().and(self.exit_port()).is_none() {
            self.0.require_entry_exit_path = Some(false);
        }
        self
    }

    /// The keys whose values only `grown` can honour, but for those of ports and biomes.
    pub(super) fn keys_for_grown(&self) -> impl Iterator<Item = &'static str> {
        let keys = [
            ("wrap", self.wrap() != Wrap::None),
            ("rim", self.rim().is_some()),
            ("spacing", !self.spacing().is_empty()),
            ("networks", !self.networks().is_empty()),
            ("waypoints", !self.waypoints().is_empty()),
            ("min_path_length", self.min_path_length() > 0),
            ("max_path_length", self.max_path_length().is_some()),
            ("path_counts", !self.path_counts().is_empty()),
            ("path_sockets", self.path_sockets().is_some()),
            ("relief", self.relief().is_some()),
            ("symmetry", self.is_symmetric()),
        ];
        keys.into_iter().filter_map(|(key, is_used)| is_used.then_some(key))
    }

    /// The number of levels in a map of `tiles`.
    pub(crate) fn level_count(&self, tiles: &TileSet) -> u8 {
        self.levels().unwrap_or(if tiles.has_rise() { USUAL_LEVELS } else { 1 })
    }
}

impl Biome {
    /// Its keys that only `grown` can honour.
    pub(super) fn keys_for_grown(&self) -> impl Iterator<Item = &'static str> {
        let keys = [
            ("noise", matches!(self.area(), Area::Noise(_))),
            ("where", matches!(self.area(), Area::Where(_))),
            ("only", self.only().is_some()),
            ("never", !self.never().is_empty()),
        ];
        keys.into_iter().filter_map(|(key, is_used)| is_used.then_some(key))
    }
}

impl ConfigDraft {
    /// The meaning that it had before version 3, when a list took the place of the set's.
    pub(super) fn with_lists_replacing(mut self) -> Self {
        let is_given = [
            (Layered::Biomes, !items(&self.biomes).is_empty()),
            (Layered::Counts, !items(&self.counts).is_empty()),
            (Layered::Spacing, !items(&self.spacing).is_empty()),
            (Layered::Networks, !items(&self.networks).is_empty()),
        ];
        self.replace.extend(is_given.into_iter().filter(|key| key.1).map(|key| key.0));
        self
    }

    /// Its meaning inside a map or a region, where it has the set's defaults in it already.
    pub(super) fn stored(mut self) -> Self {
        self.generator.get_or_insert(1);
        self.with_lists_replacing()
    }

    fn fill_from(&mut self, defaults: &Self) {
        macro_rules! fill {
            ($($key:ident)+) => {$(
                if self.$key.is_blank() {
                    self.$key.clone_from(&defaults.$key);
                }
            )+};
        }
        let adds = |key: Layered| !self.replace.contains(&key);
        let is_named = |own: &str, theirs: &str| !own.is_empty() && own == theirs;
        if adds(Layered::Biomes) {
            add(&mut self.biomes, &defaults.biomes, |a, b| is_named(a.name(), b.name()));
        }
        if adds(Layered::Counts) {
            add(&mut self.counts, &defaults.counts, |a, b| is_named(a.name(), b.name()));
        }
        if adds(Layered::Spacing) {
            add(&mut self.spacing, &defaults.spacing, |a, b| is_named(a.name(), b.name()));
        }
        if adds(Layered::Networks) {
            let is_same = |a: &Network, b: &Network| is_named(a.name(), b.name()) || a.is_like(b);
            add(&mut self.networks, &defaults.networks, is_same);
        }
        if adds(Layered::PathCounts) {
            add(&mut self.path_counts, &defaults.path_counts, |a, b| is_named(a.name(), b.name()));
        }
        if adds(Layered::Fields) && self.fields.as_ref().is_none_or(|own| !own.is_empty()) {
            for (name, field) in defaults.fields.iter().flatten() {
                self.fields.get_or_insert_default().entry(name.clone()).or_insert(field.clone());
            }
        }
        if adds(Layered::Relief) {
            fill!(relief);
        }
        fill!(max_path_length path_sockets symmetry);
        fill!(seed strategy max_attempts require_entry_exit_path auto_select_boundary_ports);
        fill!(require_single_water_component disallow_unassigned_boundary_water);
        fill!(holes pins levels wrap rim waypoints min_path_length);
        fill_port(&mut self.entry_port, defaults.entry_port);
        fill_port(&mut self.exit_port, defaults.exit_port);

        // A size for one kind of outline says nothing of the other kind.
        let is_round = |shape: Shape| matches!(shape, Shape::Hexagon { .. });
        let Some(shape) = self.shape() else { return };
        if !self.has_shape() || is_round(shape) == is_round(defaults.shape().unwrap_or_default()) {
            fill!(shape width height radius);
        }
    }

    pub(crate) fn has_shape(&self) -> bool {
        !self.shape.is_blank()
            || [self.width, self.height, self.radius].iter().any(|n| !n.is_blank())
    }
}

/// Lays `own` over the set's list, unless it is given as empty. A copy of one of the set's entries
/// does not count twice.
fn add<T: Clone + PartialEq>(
    own: &mut Option<List<T>>,
    inherited: &Option<List<T>>,
    is_same: impl Fn(&T, &T) -> bool,
) {
    match own {
        None => own.clone_from(inherited),
        Some(own) if own.items.is_empty() => {}
        Some(own) => *own = own.laid_over(items(inherited), |a, b| a == b || is_same(a, b)),
    }
}

fn fill_port(own: &mut Given<PortKey>, default: Given<PortKey>) {
    if let (Some(key), Some(Some(default))) = (own.0.map(Option::unwrap_or_default), default.0)
        && key.port.is_none()
    {
        *own = given(PortKey { level: key.level.or(default.level), ..default });
    }
}
