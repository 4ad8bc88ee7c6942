//! The rules that only `grown` honours: their checks, and the form in which it reads them.

use std::borrow::Cow;

use hexgeo_files::Code;
use hexgeo_files::form::At;
use hexgeo_files::text::quoted;

use super::bands::{Classes, check_bands};
use super::request::{Bounds, MAX_ZONES, absence, each, find_tiles};
use super::{Area, Biome, Config, Network, Noise, Shape, Spacing, Strategy, Wrap};
use crate::TileSet;
use crate::fields::Fields;
use crate::lattice::{Lattice, Slot};
use crate::list::List;
use crate::tiles::{SocketSet, socket_set};

/// A [`Spacing`], with a flag for each tile of the set.
#[derive(Clone, Debug)]
pub(crate) struct Gap {
    pub(crate) tiles: Vec<bool>,
    pub(crate) from: Vec<bool>,
    pub(crate) min: usize,
}

/// The shape that a [`Network`] must have.
#[derive(Clone, Debug)]
pub(crate) struct Flow {
    /// For each tile of the set, whether the network drains to it; `None` if it is one whole.
    pub(crate) drains: Option<Vec<bool>>,
    /// The number of the field that it runs down.
    pub(crate) downhill: Option<usize>,
    pub(crate) loops: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Steering {
    /// Every level and every height is below this.
    pub(crate) levels: u8,
    /// The heights of the entry's side and the exit's, where they are fixed.
    pub(crate) port_levels: [Option<u8>; 2],
    /// The sockets that may face the boundary. Wet ones have a rule of their own, and are
    /// all here.
    pub(crate) rim: SocketSet,
    pub(crate) spacing: Vec<Gap>,
    /// For each network, its sockets.
    pub(crate) networks: Vec<SocketSet>,
    pub(crate) waypoints: Vec<Slot>,
    pub(crate) min_path_length: usize,
    pub(crate) max_path_length: Option<usize>,
    pub(crate) path_counts: Vec<Bounds>,
    /// The sockets that the path follows, if not those of water.
    pub(crate) path_sockets: Option<SocketSet>,
    /// For each network.
    pub(crate) flows: Vec<Flow>,
    /// The number of the field that levels follow.
    pub(crate) relief: Option<usize>,
    /// The biomes that are given by `where`. A cell's class counts above the bits of its noises.
    pub(crate) classes: Classes,
    is_symmetric: bool,
    /// For each zone, whether each tile may stand in it; empty if no biome bars any.
    pub(crate) allowed: Vec<Vec<bool>>,
    /// The noise biomes. The `n`th sets bit `n` of a zone's number.
    pub(crate) noises: Vec<Noise>,
}

impl Steering {
    /// Notes every problem that does not depend on the grid.
    pub(super) fn check(tiles: Option<&TileSet>, config: &Config, at: &At<'_>) -> Self {
        check_strategy(tiles, config, at);
        config.check_fields(at);
        config.check_symmetry(at);
        let field = |name: &str, at: At<'_>| config.find_field(name, tiles.is_some(), &at);
        let flow = |(network, at): (&Network, At<'_>)| {
            if network.downhill.is_some() && network.drains_to.is_none() {
                at.key("downhill")
                    .error(Code::Missing, "downhill needs drains_to, to say where to");
            }
            let drains = network.drains_to.as_ref();
            Flow {
                drains: drains.map(|names| some_tiles(tiles, names, &at.key("drains_to"))),
                downhill: network.downhill().and_then(|name| field(name, at.key("downhill"))),
                loops: network.loops,
            }
        };
        let classes =
            Classes::new(&check_bands(config, tiles.is_some(), at), MAX_ZONES).or_else(|| {
                let message =
                    format!("the bands overlap in more than the limit of {MAX_ZONES} ways");
                at.key("biomes").fail(Code::TooLarge, message)
            });
        let gap = |(rule, at): (&Spacing, At<'_>)| {
            let flags = |key, names| some_tiles(tiles, names, &at.key(key));
            let tiles = flags("tiles", &rule.tiles);
            let from = rule.from.as_ref().map_or_else(|| tiles.clone(), |from| flags("from", from));
            Gap { tiles, from, min: rule.min as usize }
        };
        let network = |(Network { sockets, .. }, at): (&Network, At<'_>)| {
            if sockets.items.is_empty() && sockets.is_whole() {
                at.key("sockets").error(Code::Missing, "the network names no socket");
            }
            tiles.map_or(SocketSet::NONE, |tiles| {
                socket_set(tiles.sockets(), sockets, &at.key("sockets"))
            })
        };
        let noise = |biome: &Biome| match biome.area() {
            Area::Noise(noise) => Some(*noise),
            _ => None,
        };
        Self {
            levels: check_levels(tiles, config, at),
            port_levels: [config.entry_level(), config.exit_level()],
            rim: check_rim(tiles, config, &at.key("rim")),
            spacing: each(&config.0.spacing, "spacing", at).map(gap).collect(),
            networks: each(&config.0.networks, "networks", at).map(network).collect(),
            min_path_length: config.min_path_length() as usize,
            max_path_length: config.max_path_length().map(|cells| cells as usize),
            path_sockets: check_path(tiles, config, at),
            flows: each(&config.0.networks, "networks", at).map(flow).collect(),
            relief: config.relief().and_then(|name| field(name, at.key("relief"))),
            classes: classes.unwrap_or_default(),
            is_symmetric: config.is_symmetric(),
            noises: config.biomes().iter().filter_map(noise).collect(),
            ..Self::default()
        }
    }

    /// The zone of each slot in the map of `seed`, from the zones that the other biomes make.
    pub(crate) fn zones<'z>(
        &self,
        fixed: &'z [u16],
        lattice: &Lattice,
        seed: u64,
        fields: &Fields,
    ) -> Cow<'z, [u16]> {
        let mut zones = Cow::Borrowed(fixed);
        for (nth, noise) in self.noises.iter().enumerate() {
            let (patches, zones) = (noise.patches(seed, nth, lattice.periods()), zones.to_mut());
            patches.mark(lattice, self.is_symmetric, zones, 1 << nth);
        }
        if self.classes.biomes.len() > 1 {
            let zones = zones.to_mut();
            for slot in lattice.cells() {
                zones[slot] += self.classes.of(|field| fields.at(field, slot)) << self.noises.len();
            }
        }
        zones
    }
}

impl Config {
    /// The sockets that the path and its ports use.
    pub(crate) fn route_sockets(&self, tiles: &TileSet) -> SocketSet {
        let wet = || tiles.socket_set(|socket| socket.is_wet());
        self.path_sockets().map_or_else(wet, |names| tiles.sockets_named(names))
    }
}

/// Notes the problems of the path's rules, and gives its sockets.
fn check_path(tiles: Option<&TileSet>, config: &Config, at: &At<'_>) -> Option<SocketSet> {
    let has_ports = config.entry_port().and(config.exit_port()).is_some();
    let needs_path = [
        ("min_path_length", config.min_path_length() > 0),
        ("path_counts", config.path_counts().iter().any(|count| count.min() > 0)),
    ];
    for (key, _) in needs_path.into_iter().filter(|key| key.1) {
        if !config.require_entry_exit_path() && !has_ports {
            let message = "a map without both ports has no path; give entry_port and exit_port";
            at.key(key).error(Code::Conflict, message);
        }
    }
    let least = config.min_path_length();
    if let Some(most) = config.max_path_length().filter(|&most| most < least) {
        let message = format_args!("max_path_length {most} is below min_path_length {least}");
        at.key("max_path_length").error(Code::Conflict, message);
    }
    let (names, at) = (config.0.path_sockets.as_ref()?, at.key("path_sockets"));
    if names.items.is_empty() && names.is_whole() {
        at.error(Code::Missing, "the list names no socket; leave the key out for water");
    }
    Some(socket_set(tiles?.sockets(), names, &at))
}

fn check_strategy(tiles: Option<&TileSet>, config: &Config, at: &At<'_>) {
    let strategy = config.strategy();
    if strategy == Strategy::Grown {
        return;
    }
    let refuse = |at: At<'_>, key: &str| {
        let advice = "use grown, or leave the strategy out";
        at.error(
            Code::Conflict,
            format_args!("the {strategy} strategy cannot honour {key}; {advice}"),
        );
    };
    config.keys_for_grown().for_each(|key| refuse(at.key(key), key));
    for (port, level) in [("entry_port", config.entry_level()), ("exit_port", config.exit_level())]
    {
        level.into_iter().for_each(|_| refuse(at.key(port).key("level"), "a port's level"));
    }
    for (biome, at) in each(&config.0.biomes, "biomes", at) {
        biome.keys_for_grown().for_each(|key| refuse(at.key(key), &format!("a biome's {key}")));
    }
    for key in tiles.into_iter().flat_map(TileSet::keys_for_grown) {
        refuse(at.key("strategy"), &format!("the set's {key}"));
    }
}

fn check_levels(tiles: Option<&TileSet>, config: &Config, at: &At<'_>) -> u8 {
    let tiles = tiles.filter(|_| config.0.levels.0.is_some());
    let levels = config.levels().or(tiles.map(|tiles| config.level_count(tiles)));
    let levels = levels.unwrap_or(Config::MAX_LEVELS);
    for (name, key) in [("entry_port", config.0.entry_port), ("exit_port", config.0.exit_port)] {
        let key = key.0.flatten().unwrap_or_default();
        let message = match key.level {
            Some(_) if key.port.is_none() => format!("a level needs its {name} to be given"),
            Some(level) if level >= levels => {
                format!("expected a level below levels, which is {levels}, found {level}")
            }
            _ => continue,
        };
        at.key(name).key("level").error(Code::Conflict, message);
    }
    levels
}

fn check_rim(tiles: Option<&TileSet>, config: &Config, at: &At<'_>) -> SocketSet {
    let (Some(names), Some(tiles)) = (&config.0.rim, tiles) else { return SocketSet::ALL };
    for (index, name) in names.placed() {
        if tiles.socket(name).is_some_and(|socket| socket.is_wet()) {
            let message = "is wet; rim lists dry sockets, and water at the boundary is up to \
                           disallow_unassigned_boundary_water";
            at.index(index).error(Code::Conflict, format_args!("{} {message}", quoted(name)));
        }
    }
    tiles.socket_set(|socket| socket.is_wet()) | socket_set(tiles.sockets(), names, at)
}

/// For each tile of the set, whether any of `names` selects it.
fn any_tiles(tiles: Option<&TileSet>, names: &List<String>, at: &At<'_>) -> Vec<bool> {
    let Some(tiles) = tiles else { return Vec::new() };
    for (index, name) in names.placed() {
        find_tiles(tiles, name, &at.index(index));
    }
    tiles.selected(&names.items)
}

/// The same for a list that may not be empty.
fn some_tiles(tiles: Option<&TileSet>, names: &List<String>, at: &At<'_>) -> Vec<bool> {
    if names.items.is_empty() && names.is_whole() {
        at.error(Code::Missing, "the list names no tile");
    }
    any_tiles(tiles, names, at)
}

/// Whether each tile may stand in a biome, if it bars any.
pub(super) fn check_bars(tiles: Option<&TileSet>, biome: &Biome, at: &At<'_>) -> Option<Vec<bool>> {
    let only = biome.only.as_ref().map(|only| some_tiles(tiles, only, &at.key("only")));
    let never = biome.never.as_ref().map(|never| any_tiles(tiles, never, &at.key("never")));
    let is_allowed = |tile: usize| {
        only.as_ref().is_none_or(|only| only[tile])
            && never.as_ref().is_none_or(|never| !never[tile])
    };
    tiles
        .filter(|_| biome.is_barring())
        .map(|tiles| (0..tiles.tiles().len()).map(is_allowed).collect())
}

/// The wrap, or none if the shape cannot take it.
pub(super) fn check_wrap(config: &Config, at: &At<'_>) -> Wrap {
    let message = match (config.wrap(), config.shape()) {
        (Wrap::Both, Shape::Rectangle { height, .. }) if height % 2 == 1 => {
            format!("wrapping both ways needs an even height, found {height}")
        }
        (Wrap::None, _) | (_, Shape::Rectangle { .. }) => return config.wrap(),
        (_, shape) => format!("only a rectangle can wrap, and this is a {shape}"),
    };
    at.key("wrap").error(Code::Conflict, message);
    Wrap::None
}

pub(super) fn check_waypoints(config: &Config, lattice: &Lattice, at: &At<'_>) -> Vec<Slot> {
    let place = |(&cell, at): (&hexgeo::Hex, At<'_>)| {
        let message = || format!("the waypoint {cell} {}", absence(config.shape(), cell));
        lattice.slot(cell).or_else(|| at.fail(Code::OutOfRange, message()))
    };
    each(&config.0.waypoints, "waypoints", at).filter_map(place).collect()
}
