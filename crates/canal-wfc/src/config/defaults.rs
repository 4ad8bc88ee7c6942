//! Laying a config over a tile set's defaults, and choosing its strategy.

use hexgeo_files::form::Form;

use super::file::{ConfigDraft, Given, PortKey, given};
use super::{Area, Biome, Config, Shape, Strategy, Wrap};
use crate::TileSet;

impl Config {
    /// The request that is solved with `tiles`: the set's defaults for the keys that this config
    /// does not give, and the `grown` strategy if none is given and the request needs it.
    ///
    /// A map that wraps both ways has no rim to put ports on, so it asks for a path only if both
    /// ports are given.
    ///
    /// ```
    /// use canal_wfc::{Config, Strategy, TileSet, Wrap};
    ///
    /// let (plain, tiles) = (Config::default(), TileSet::v0());
    /// assert_eq!(plain.resolved(&tiles).strategy(), Strategy::Connected);
    /// assert_eq!(plain.with_wrap(Wrap::EastWest).resolved(&tiles).strategy(), Strategy::Grown);
    /// ```
    pub fn resolved(&self, tiles: &TileSet) -> Self {
        Self(self.clone().settled(Some(tiles)).filled())
    }

    /// Like [`resolved`](Self::resolved), and keeps what is needed to report on a faulty file.
    pub(super) fn settled(mut self, tiles: Option<&TileSet>) -> Self {
        if let Some(defaults) = tiles.and_then(TileSet::defaults) {
            self.0.fill_from(defaults);
        }
        let steers = self.keys_for_grown().next().is_some()
            || self.biomes().iter().any(|biome| biome.keys_for_grown().next().is_some())
            || self.entry_level().or(self.exit_level()).is_some();
        if steers || tiles.is_some_and(TileSet::is_steered) {
            self.0.strategy.get_or_insert(Strategy::Grown);
        }
        if self.wrap() == Wrap::Both && self.entry_port().and(self.exit_port()).is_none() {
            self.0.require_entry_exit_path = Some(false);
        }
        self
    }

    /// The keys whose values only `grown` can honour, but for those of ports and biomes.
    pub(super) fn keys_for_grown(&self) -> impl Iterator<Item = &'static str> {
        let keys = [
            ("levels", self.levels().is_some_and(|levels| levels > 1)),
            ("wrap", self.wrap() != Wrap::None),
            ("rim", self.rim().is_some()),
            ("spacing", !self.spacing().is_empty()),
            ("networks", !self.networks().is_empty()),
            ("waypoints", !self.waypoints().is_empty()),
            ("min_path_length", self.min_path_length() > 0),
        ];
        keys.into_iter().filter_map(|(key, is_used)| is_used.then_some(key))
    }

    /// The number of levels in a map of `tiles`.
    pub(crate) fn level_count(&self, tiles: &TileSet) -> u8 {
        self.levels().unwrap_or(if tiles.has_rise() { 4 } else { 1 })
    }
}

impl Biome {
    /// Its keys that only `grown` can honour.
    pub(super) fn keys_for_grown(&self) -> impl Iterator<Item = &'static str> {
        let keys = [
            ("noise", matches!(self.area(), Area::Noise(_))),
            ("only", self.only().is_some()),
            ("never", !self.never().is_empty()),
        ];
        keys.into_iter().filter_map(|(key, is_used)| is_used.then_some(key))
    }
}

impl ConfigDraft {
    fn fill_from(&mut self, defaults: &Config) {
        macro_rules! fill {
            ($($key:ident)+) => {$(
                if self.$key.is_blank() {
                    self.$key.clone_from(&defaults.0.$key);
                }
            )+};
        }
        fill!(seed strategy max_attempts require_entry_exit_path auto_select_boundary_ports);
        fill!(require_single_water_component disallow_unassigned_boundary_water);
        fill!(holes pins biomes counts levels wrap rim spacing networks waypoints min_path_length);
        fill_port(&mut self.entry_port, defaults.0.entry_port);
        fill_port(&mut self.exit_port, defaults.0.exit_port);

        // A size for one kind of outline says nothing of the other kind.
        let is_round = |shape: Shape| matches!(shape, Shape::Hexagon { .. });
        let Some(shape) = self.shape() else { return };
        if !self.has_shape() || is_round(shape) == is_round(defaults.shape()) {
            fill!(shape width height radius);
        }
    }

    pub(crate) fn has_shape(&self) -> bool {
        !self.shape.is_blank()
            || [self.width, self.height, self.radius].iter().any(|n| !n.is_blank())
    }
}

fn fill_port(own: &mut Given<PortKey>, default: Given<PortKey>) {
    if let (Some(key), Some(Some(default))) = (own.0.map(Option::unwrap_or_default), default.0)
        && key.port.is_none()
    {
        *own = given(PortKey { level: key.level.or(default.level), ..default });
    }
}
