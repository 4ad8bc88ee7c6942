//! What a config means for an endless world.

use std::collections::{BTreeMap, BTreeSet};

use hexgeo::{Hex, OddR};
use hexgeo_files::form::{self, At};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Report};

use super::file::{ConfigDraft, FORMAT};
use super::request::{each, find_tiles};
use super::{Area, Biome, Config, Request, Shape, Wrap};
use crate::lattice::Lattice;
use crate::{Tile, TileSet};

/// The largest `min` of a world's spacing.
const MOST_SPACING: u32 = 16;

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
            config.check_generator(&at);
            config.clone().check_for_world(Some(tiles), &at);
            Some(config)
        })
    }

    /// The resolved config of a world, which has no shape of its own, and its request.
    pub(crate) fn for_world(&self, tiles: &TileSet) -> Result<(Self, Request), Report> {
        let check = |draft, at: &At<'_>| {
            let config = Self(draft);
            config.check_generator(at);
            config.check_for_world(Some(tiles), at)
        };
        let ((config, request), _) = form::build(self.0.clone(), check)?;
        Ok((config.with_shape(Shape::default()).restamped(), request))
    }

    /// The same config, as this release's.
    pub(crate) fn restamped(self) -> Self {
        Self(ConfigDraft { generator: Some(Self::GENERATOR), ..self.0 })
    }

    /// Resolves and checks it, with the rules of a world in place of those of a boundary.
    fn check_for_world(mut self, tiles: Option<&TileSet>, at: &At<'_>) -> Option<(Self, Request)> {
        // Dropped first, so that it selects no strategy, and again once the set has had its say.
        self.0.rim = None;
        let defaults = tiles.and_then(|tiles| Some(tiles.defaults()?.endless(tiles)));
        let mut config = self.settled_over(defaults.as_ref(), tiles);
        let is_fit = at.sound(|| config.refuse_keys(at)).is_some();
        let is_single = config.require_single_water_component();
        config = config.without_rules().with_require_single_water_component(is_single);
        let pins = at.sound(|| config.check_world_pins(tiles, at));
        let unpinned = Self(ConfigDraft { pins: None, ..config.0.clone() });
        // What is left to check of cells is the same in any window.
        let any_window = |_: &Self, _: &At<'_>| Some(Lattice::window(OddR::new(0, 0), 1, 1));
        let grid = if is_fit { any_window } else { |_: &Self, _: &At<'_>| None };
        let request = at.sound(|| Request::check_on(tiles, &unpinned, grid, at))?;
        pins?;
        config.0.rim = None;
        config.0.shape()?;
        Some((Self(config.filled()), request))
    }

    /// A set's defaults, less what speaks of a rim, of a path or of a whole line. Rivers that have to
    /// drain are left out, and the bars of bands become multipliers of 0.
    fn endless(&self, tiles: &TileSet) -> Self {
        let mut draft = ConfigDraft { path_counts: None, max_path_length: None, ..self.0.clone() };
        draft
            .counts
            .iter_mut()
            .for_each(|counts| counts.items.retain(|count| count.max().is_some()));
        let fields = draft.fields.iter_mut().flatten().flat_map(|(_, field)| &mut field.0);
        fields.for_each(|field| field.shape = None);
        draft
            .networks
            .iter_mut()
            .for_each(|all| all.items.retain(|it| it.loops() && it.drains_to().is_none()));
        let biomes = &mut draft.biomes.get_or_insert_default().items;
        for biome in biomes.iter_mut().filter(|biome| matches!(biome.area(), Area::Where(_))) {
            let allowed =
                biome.only.take().map(|only| tiles.selected(&only.items)).unwrap_or_default();
            let barred =
                tiles.tiles().iter().zip(allowed).filter(|it| !it.1).map(|it| it.0.id().to_owned());
            let barred = barred.chain(biome.never.take().into_iter().flat_map(|never| never.items));
            biome.multipliers.extend(barred.map(|name| (name, 0.0)));
        }
        for network in self.networks().iter().filter(|network| network.drains_to().is_some()) {
            let sockets = tiles.sockets_named(network.sockets());
            let lines = sockets & !tiles.socket_set(|socket| tiles.is_ground(socket));
            let has_line = |tile: &&Tile| {
                tile.sockets().iter().any(|(_, socket)| lines.contains(socket.index))
            };
            let ids: BTreeSet<&str> =
                tiles.tiles().iter().filter(has_line).map(Tile::plain_id).collect();
            biomes.push(
                Biome::new(Area::around(Hex::ORIGIN, u32::MAX))
                    .with_name(network.name())
                    .with_never(ids),
            );
        }
        Self(draft)
    }

    /// Refuses each key that a world cannot honour.
    fn refuse_keys(&self, at: &At<'_>) -> Option<()> {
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
            ("waypoints", !self.waypoints().is_empty(), "pin a wet tile there instead"),
            ("counts", !self.counts().is_empty(), "use weights and spacing"),
            ("min_path_length", self.min_path_length() > 0, "it has no path"),
            ("max_path_length", self.max_path_length().is_some(), "it has no path"),
            ("path_counts", !self.path_counts().is_empty(), "it has no path"),
            ("symmetry", self.is_symmetric(), "it has no middle"),
        ];
        keys.into_iter().for_each(|key| refuse(at, key));
        for (name, field) in self.field_drafts() {
            let at = at.key("fields").key(name.to_owned());
            refuse(&at, ("shape", field.is_island(), EDGELESS));
            refuse(&at, ("rows", field.rows.is_some(), EDGELESS));
        }
        for (network, at) in each(&self.0.networks, "networks", at) {
            let why = "no chunk can see where a line leads";
            refuse(&at, ("drains_to", network.drains_to().is_some(), why));
            refuse(&at, ("loops", !network.loops(), why));
        }
        for (rule, at) in each(&self.0.spacing, "spacing", at) {
            let why = "its chunks are too small to keep tiles over 16 steps apart";
            refuse(&at, ("min", rule.min() > MOST_SPACING, why));
        }
        Some(())
    }

    /// Pins may lie anywhere, so only their tiles and their range are checked here.
    fn check_world_pins(&self, tiles: Option<&TileSet>, at: &At<'_>) -> Option<()> {
        let mut known = BTreeMap::new();
        for (pin, at) in each(&self.0.pins, "pins", at) {
            let named = tiles.zip(pin.tile.as_ref());
            let found = named
                .and_then(|(tiles, id)| Some((tiles, find_tiles(tiles, id, &at.key("tile"))?)));
            let (Some(cell), id) = (pin.cell, quoted(pin.tile())) else { continue };
            if !cell.is_within_limit() {
                at.error(
                    Code::OutOfRange,
                    format_args!("{cell} has a coordinate beyond ±{}", Hex::LIMIT),
                );
            } else if *known.entry(cell).or_insert(pin) != pin {
                at.error(
                    Code::Conflict,
                    format_args!("the pin of {id} clashes with an earlier pin at {cell}"),
                );
            } else if let Some(((tiles, found), turn)) = found.zip(pin.rotation)
                && found.iter().all(|&tile| tiles.variant_index(tile, turn).is_none())
            {
                let message =
                    format!("{id}, pinned at {cell}, does not allow rotation {}", turn.steps());
                at.key("rotation").error(Code::Conflict, message);
            }
        }
        Some(())
    }

    /// Refuses the config of a world that an older generator made.
    fn check_generator(&self, at: &At<'_>) {
        if self.generator() != Self::GENERATOR {
            let message = format_args!(
                "this config is from a world of generator {}, and this release makes other worlds from \
                 the same seed; take generator out for a new world, and keep the old one's regions in \
                 it (world --keep REGION)",
                self.generator()
            );
            at.key("generator").error(Code::Conflict, message);
        }
    }

    /// The same config with just these biomes.
    pub(crate) fn with_only_biomes(&self, biomes: Vec<Biome>) -> Self {
        Self(ConfigDraft { biomes: Some(biomes.into_iter().collect()), ..self.0.clone() })
    }

    /// The same config without its pins on some cells.
    pub(crate) fn without_pins_at(&self, cells: &BTreeSet<Hex>) -> Self {
        let mut config = self.clone();
        config
            .0
            .pins
            .iter_mut()
            .for_each(|pins| pins.items.retain(|pin| !cells.contains(&pin.cell())));
        config
    }
}

impl ConfigDraft {
    /// The resolved config of a region, whose shape is that of its window.
    pub(crate) fn check_for_region(self, tiles: Option<&TileSet>, at: &At<'_>) -> Option<Config> {
        Some(Config(self.translated(at).stored()).check_for_world(tiles, at)?.0)
    }
}
