//! What a config means for an endless world.

use hexgeo::OddR;
use hexgeo_files::form::{self, At};
use hexgeo_files::{Code, Report};

use super::file::{ConfigDraft, FORMAT};
use super::{Config, Request, Shape, Wrap};
use crate::TileSet;
use crate::lattice::Lattice;

impl Config {
    /// Like [`from_json_for`](Self::from_json_for), for a [`World`](crate::World): a key that a
    /// world cannot honour is a problem with its line, and a biome may lie anywhere.
    ///
    /// # Errors
    ///
    /// Every problem in the file, or between it and the tiles.
    pub fn from_json_for_world(
        tiles: &TileSet,
        json: impl AsRef<[u8]>,
    ) -> Result<(Self, Report), Report> {
        FORMAT.load(json.as_ref(), |node| {
            let at = At::from(node);
            let config = Self::read(node)?;
            config.clone().check_for_world(Some(tiles), &at);
            Some(config)
        })
    }

    /// The resolved config of a world, which has no shape of its own, and its request.
    pub(crate) fn for_world(&self, tiles: &TileSet) -> Result<(Self, Request), Report> {
        let check = |draft, at: &At<'_>| Self(draft).check_for_world(Some(tiles), at);
        let ((config, request), _) = form::build(self.0.clone(), check)?;
        Ok((config.with_shape(Shape::default()), request))
    }

    /// Resolves and checks it, with the rules of a world in place of those of a boundary.
    fn check_for_world(mut self, tiles: Option<&TileSet>, at: &At<'_>) -> Option<(Self, Request)> {
        // Dropped first, so that it selects no strategy, and again once the set has had its say.
        self.0.rim = None;
        let mut config = self.settled(tiles);
        let is_fit = at.sound(|| config.refuse_keys(at)).is_some();
        config = config.without_rules().with_require_single_water_component(true);
        // What is left to check of cells is the same in any window.
        let any_window = |_: &Self, _: &At<'_>| Some(Lattice::window(OddR::new(0, 0), 1, 1));
        let grid = if is_fit { any_window } else { |_: &Self, _: &At<'_>| None };
        let request = at.sound(|| Request::check_on(tiles, &config, grid, at))?;
        config.0.rim = None;
        config.0.shape()?;
        Some((Self(config.filled()), request))
    }

    /// Refuses each key that a world cannot honour.
    fn refuse_keys(&self, at: &At<'_>) -> Option<()> {
        const FIXED: &str = "it fixes nothing in advance; use a biome's multipliers";
        const EDGELESS: &str = "it has no boundary";
        let refuse = |at: &At<'_>, (key, is_given, why): (&'static str, bool, &str)| {
            if is_given {
                let message = format_args!("an endless world cannot honour {key}: {why}");
                at.key(key).error(Code::Conflict, message);
            }
        };
        let keys = [
            ("entry_port", self.entry_port().is_some(), EDGELESS),
            ("exit_port", self.exit_port().is_some(), EDGELESS),
            ("holes", !self.holes().is_empty(), EDGELESS),
            ("wrap", self.wrap() != Wrap::None, EDGELESS),
            ("pins", !self.pins().is_empty(), FIXED),
            ("waypoints", !self.waypoints().is_empty(), FIXED),
            ("counts", !self.counts().is_empty(), "use weights and spacing"),
            ("min_path_length", self.min_path_length() > 0, "it has no path"),
        ];
        keys.into_iter().for_each(|key| refuse(at, key));
        for (index, biome) in self.biomes().iter().enumerate() {
            let (at, why) = (at.key("biomes").index(index), "use multipliers");
            refuse(&at, ("only", biome.only().is_some(), why));
            refuse(&at, ("never", !biome.never().is_empty(), why));
        }
        Some(())
    }
}

impl ConfigDraft {
    /// The resolved config of a region, whose shape is that of its window.
    pub(crate) fn check_for_region(self, tiles: Option<&TileSet>, at: &At<'_>) -> Option<Config> {
        Some(Config(self.translated(at).stored()).check_for_world(tiles, at)?.0)
    }
}
