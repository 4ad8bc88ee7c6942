//! Checking a config, first alone and then against a tile set.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hexgeo::{Direction, Hex};
use hexgeo_files::form::{self, At};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Report, Severity, json};

use super::bands::Classes;
use super::steering::{check_bars, check_waypoints, check_wrap};
use super::{Area, Biome, Config, Count, Pin, Port, Shape, Steering};
use crate::TileSet;
use crate::lattice::{Gate, Lattice, Slot};
use crate::list::List;
use crate::tiles::thousandths;

/// The most different combinations of biomes on one map.
pub(super) const MAX_ZONES: usize = 1024;
/// The most different pairs of a tag and a rotation among the pins.
const MAX_CHOICES: usize = 4096;
/// Keeps the sum of all weights within 64 bits however biomes pile up.
const MAX_MILLIONTHS: u128 = 1_000_000_000_000_000;

/// What a pin leaves open at a cell, by index into the tile set.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Hold {
    Free,
    Variant(u16),
    Tile(u16),
    /// Any tile with a tag.
    Among,
}

/// A [`Count`] by tile index.
#[derive(Clone, Debug)]
pub(crate) struct Bounds {
    pub(crate) tiles: Vec<usize>,
    pub(crate) min: usize,
    pub(crate) max: usize,
}

/// The tiles' weights, and what each biome multiplies them by.
#[derive(Clone, Debug)]
pub(crate) struct Scales {
    plain: Vec<u64>,
    multipliers: Vec<Vec<(usize, u32)>>,
}

impl Scales {
    /// Each tile's weight where all of `biomes` apply, in millionths.
    pub(crate) fn weights(&self, biomes: &[usize]) -> Vec<u64> {
        let mut weights = self.plain.clone();
        for &(tile, by) in biomes.iter().flat_map(|&biome| &self.multipliers[biome]) {
            let product = u128::from(weights[tile]) * u128::from(by);
            weights[tile] = product.div_ceil(1000).min(MAX_MILLIONTHS) as u64;
        }
        weights
    }
}

/// A config that has passed every check, with names and cells turned into indexes.
#[derive(Clone, Debug)]
pub(crate) struct Request {
    pub(crate) lattice: Arc<Lattice>,
    pub(crate) gates: [Option<Gate>; 2],
    /// For each slot, an index into `tile_weights`; empty when there are no biomes. Noise is not in
    /// it: see [`Steering::zones`].
    pub(crate) zones: Vec<u16>,
    /// The tiles' weights in millionths under each combination of biomes, starting with none.
    pub(crate) tile_weights: Vec<Vec<u64>>,
    pub(crate) scales: Scales,
    pub(crate) counts: Vec<Bounds>,
    pub(crate) steering: Steering,
}

impl Request {
    /// `config` must have been [resolved](Config::resolved).
    pub(crate) fn new(tiles: &TileSet, config: &Config) -> Result<Self, Report> {
        let check = |draft, at: &At<'_>| Self::check(Some(tiles), &Config(draft), at);
        form::build(config.0.clone(), check).map(|(request, _)| request)
    }

    /// Notes every problem. Gives a request if there are tiles and a grid.
    pub(super) fn check(tiles: Option<&TileSet>, config: &Config, at: &At<'_>) -> Option<Self> {
        Self::check_on(tiles, config, check_grid, at)
    }

    pub(super) fn check_on(
        tiles: Option<&TileSet>,
        config: &Config,
        grid: fn(&Config, &At<'_>) -> Option<Lattice>,
        at: &At<'_>,
    ) -> Option<Self> {
        let is_bulky = config.holes().len() + config.pins().len() > 4096
            || config.biomes().len() + config.counts().len() + config.spacing().len() > 0;
        if is_bulky && config.to_json().len() > json::MAX_BYTES {
            at.error(Code::TooLarge, "written out, the config would be over the limit of 16 MiB");
        }
        let counts = each(&config.0.counts, "counts", at)
            .map(|(count, at)| check_count(tiles, count, &at))
            .collect();
        let biomes = each(&config.0.biomes, "biomes", at);
        let multipliers: Vec<_> =
            biomes.map(|(biome, at)| check_multipliers(tiles, biome, &at)).collect();
        let bars: Vec<_> = each(&config.0.biomes, "biomes", at)
            .map(|(biome, at)| check_bars(tiles, biome, &at))
            .collect();
        let mut steering = Steering::check(tiles, config, at);
        steering.path_counts = each(&config.0.path_counts, "path_counts", at)
            .map(|(count, at)| check_count(tiles, count, &at))
            .collect();
        let lattice = grid(config, at);
        check_pins(tiles, config, lattice.as_ref(), at);
        let lattice = lattice?;
        steering.waypoints = check_waypoints(config, &lattice, at);
        let gates = check_ports(config, &lattice, at);
        let (zones, combinations) = check_zones(config, &lattice, &steering.classes, at)?;
        let tiles = tiles?;
        let plain = tiles.tiles().iter().map(|tile| u64::from(tile.thousandths) * 1000).collect();
        let scales = Scales { plain, multipliers };
        let tile_weights = combinations.iter().map(|biomes| scales.weights(biomes)).collect();
        let allow = |biomes: &Vec<usize>| {
            let bars = || biomes.iter().filter_map(|&biome| bars[biome].as_ref());
            (0..tiles.tiles().len()).map(|tile| bars().all(|allowed| allowed[tile])).collect()
        };
        if bars.iter().any(Option::is_some) {
            steering.allowed = combinations.iter().map(allow).collect();
        }
        let lattice = Arc::new(lattice);
        Some(Self { lattice, gates, zones, tile_weights, scales, counts, steering })
    }
}

impl Config {
    /// Notes the problems of a set's defaults. Cells are judged only if they give a shape.
    pub(crate) fn check_as_defaults(self, tiles: Option<&TileSet>, at: &At<'_>) {
        if self.tiles().is_some() {
            at.key("tiles")
                .error(Code::Conflict, "a set's defaults are for that set; leave this out");
        }
        let grid = if self.0.has_shape() { check_grid } else { |_: &Self, _: &At<'_>| None };
        Request::check_on(tiles, &self.with_use_defaults(false).settled(tiles), grid, at);
    }
}

/// The entries of the list under `key`, each with its place.
pub(super) fn each<'l, 'a, T>(
    list: &'l Option<List<T>>,
    key: &'static str,
    at: &At<'a>,
) -> impl Iterator<Item = (&'l T, At<'a>)> + use<'l, 'a, T> {
    let at = at.key(key);
    list.iter().flat_map(move |list| list.located(at.clone()))
}

fn check_grid(config: &Config, at: &At<'_>) -> Option<Lattice> {
    let (draft, shape) = (&config.0, config.0.shape()?);
    let (unused, hint) = match shape {
        Shape::Hexagon { .. } => (vec![("width", draft.width), ("height", draft.height)], "a"),
        _ => (vec![("radius", draft.radius)], "only a"),
    };
    for (key, _) in unused.into_iter().filter(|(_, size)| size.0.flatten().is_some()) {
        let message = format!("this size is not used: {hint} hexagon takes a radius");
        at.key(key).warn(Code::Unused, message);
    }
    for (hole, at) in each(&draft.holes, "holes", at).filter(|(hole, _)| !shape.contains(**hole)) {
        let severity = if hole.is_within_limit() { Severity::Warning } else { Severity::Error };
        let message = || (format!("the hole {hole} is outside the {shape}"), None);
        at.note(severity, Code::OutOfRange, message);
    }
    let lattice = Lattice::wrapped(shape, config.holes(), check_wrap(config, at));
    if lattice.cell_count() == 0 {
        let message = format!("the holes leave no cell of the {shape}");
        return at.key("holes").fail(Code::Conflict, message);
    }
    Some(lattice)
}

/// Why a cell is not on the map.
pub(crate) fn absence(shape: Shape, cell: Hex) -> String {
    if shape.contains(cell) { "is a hole".to_owned() } else { format!("is outside the {shape}") }
}

/// A port's place in the lattice, if it is on the boundary and faces out.
pub(crate) fn locate(port: Port, shape: Shape, lattice: &Lattice, at: &At<'_>) -> Option<Gate> {
    let Port { cell, direction } = port;
    let outward = |slot| hexgeo::DirectionSet::from_bits_truncate(lattice.boundary(slot));
    let message = match lattice.slot(cell).map(|slot| (slot, outward(slot))) {
        None => format!("the port's cell {cell} {}", absence(shape, cell)),
        Some((slot, out)) if out.contains(direction) => {
            return Some(Gate { slot, side: direction.index() });
        }
        Some((_, out)) if out.is_empty() => {
            format!("the port's cell {cell} is inside the grid, not on its boundary")
        }
        Some((_, out)) => {
            let names = out.iter().map(Direction::name).collect::<Vec<_>>().join(", ");
            format!("the port at {port} faces inward; that cell faces out to the {names}")
        }
    };
    at.fail(Code::OutOfRange, message)
}

fn check_ports(config: &Config, lattice: &Lattice, at: &At<'_>) -> [Option<Gate>; 2] {
    let is_needed = config.require_entry_exit_path() && !config.auto_select_boundary_ports();
    let ports = [("entry_port", config.0.entry_port), ("exit_port", config.0.exit_port)];
    let gates = ports.map(|(key, port)| match port.0?.and_then(|key| key.port) {
        Some(port) => locate(port, config.shape(), lattice, &at.key(key)),
        None if is_needed => {
            let advice = "give one, or turn on auto_select_boundary_ports";
            let message = format!("require_entry_exit_path needs an {key}; {advice}");
            at.key(key).fail(Code::Missing, message)
        }
        None => None,
    });
    if let [Some(entry), Some(exit)] = gates
        && entry.slot == exit.slot
    {
        let cell = lattice.hex(exit.slot);
        let message =
            format!("the entry and the exit are both at {cell}; they need different cells");
        at.key("exit_port").error(Code::Conflict, message);
    }
    gates
}

/// Looks up a tile id, noting an unknown one.
pub(crate) fn find_tile(tiles: &TileSet, id: &str, at: &At<'_>) -> Option<usize> {
    tiles.tile_index(id).or_else(|| {
        // Each suggestion reads every id, so a flood of mistakes goes without.
        let known = tiles.tiles().iter().map(|tile| tile.id());
        let known = known.take(if at.error_count() < 100 { usize::MAX } else { 0 });
        at.unknown(format_args!("the set has no tile {}", quoted(id)), id, known)
    })
}

/// Looks up a tile id or a `#tag`, noting an unknown one.
pub(super) fn find_tiles<'t>(tiles: &'t TileSet, name: &str, at: &At<'_>) -> Option<&'t [usize]> {
    tiles.selection(name).or_else(|| {
        if !name.starts_with('#') {
            return find_tile(tiles, name, at).and(None);
        }
        let known = tiles.tags().take(if at.error_count() < 100 { usize::MAX } else { 0 });
        at.unknown(format_args!("no tile of the set has the tag {}", quoted(name)), name, known)
    })
}

/// Notes each pin that names no tile, lies off the map or clashes with another.
fn check_pins(tiles: Option<&TileSet>, config: &Config, lattice: Option<&Lattice>, at: &At<'_>) {
    let (mut choices, mut known) = (Vec::new(), BTreeMap::new());
    let slots = lattice.filter(|_| !config.pins().is_empty()).map_or(0, Lattice::slot_count);
    let (mut holds, mut pinned) = (vec![Hold::Free; slots], BTreeMap::<Slot, &Pin>::new());
    for (pin, at) in each(&config.0.pins, "pins", at) {
        let tile = tiles
            .zip(pin.tile.as_ref())
            .and_then(|(tiles, id)| find_tiles(tiles, id, &at.key("tile")));
        let (Some(lattice), Some(cell), id) = (lattice, pin.cell, quoted(pin.tile())) else {
            continue;
        };
        let Some(slot) = lattice.slot(cell) else {
            let message =
                format!("{id} is pinned at {cell}, which {}", absence(config.shape(), cell));
            at.error(Code::OutOfRange, message);
            continue;
        };
        let first = *pinned.entry(slot).or_insert(pin);
        if first != pin {
            let other = quoted(first.tile());
            let message = format!("the pin of {id} clashes with an earlier pin of {other}");
            at.error(Code::Conflict, format_args!("{message}: both are at {cell}"));
            continue;
        }
        let (Some(tiles), Some(found)) = (tiles, tile) else { continue };
        let &[tile] = found else {
            let key = (pin.tile(), pin.rotation.map(|rotation| rotation.steps()));
            let choice = *known.entry(key).or_insert_with(|| {
                let variants = found.iter().flat_map(|&tile| tiles.variants_of(tile));
                let suits =
                    |&at: &usize| pin.rotation.is_none_or(|r| r == tiles.table()[at].rotation);
                choices.push(variants.filter(suits).map(|at| at as u16).collect::<Vec<_>>());
                choices.len() - 1
            });
            if choice >= MAX_CHOICES {
                let message =
                    format!("the pins name tags in more than the limit of {MAX_CHOICES} ways");
                at.error(Code::TooLarge, message);
                break;
            } else if choices[choice].is_empty() {
                at.error(
                    Code::Conflict,
                    format_args!("{id}, pinned at {cell}, has no tile at that rotation"),
                );
            }
            holds[slot] = Hold::Among;
            continue;
        };
        holds[slot] =
            match pin.rotation.map(|turn| tiles.variant_index(tile, turn).ok_or(turn.steps())) {
                None => Hold::Tile(tile as u16),
                Some(Ok(variant)) => Hold::Variant(variant as u16),
                Some(Err(steps)) => {
                    let message =
                        format!("tile {id}, pinned at {cell}, does not allow rotation {steps}");
                    at.key("rotation").error(Code::Conflict, message);
                    continue;
                }
            };
        for side in Direction::ALL {
            let next = lattice.beside(slot, side.index());
            if let Some(reason) = clash(tiles, holds[slot], side, holds[next]) {
                let (there, theirs) = (pinned[&next].cell(), quoted(pinned[&next].tile()));
                let message = format!("the pin of {id} at {cell} clashes with {theirs} at {there}");
                at.error(Code::Conflict, format_args!("{message}: {reason}"));
            }
        }
    }
}

/// Why `there` cannot stand on `side` of `here`, if both are pinned and it cannot.
fn clash(tiles: &TileSet, here: Hold, side: Direction, there: Hold) -> Option<String> {
    let showing = |hold: Hold, side: Direction| {
        let variants = match hold {
            Hold::Free | Hold::Among => return None,
            Hold::Variant(variant) => usize::from(variant)..usize::from(variant) + 1,
            Hold::Tile(tile) => tiles.variants_of(usize::from(tile)),
        };
        Some(variants.map(|index| tiles.variant_at(index).socket(side)).collect::<Vec<_>>())
    };
    let theirs = showing(there, side.opposite())?;
    let ours = showing(here, side)?;
    match (&ours[..], &theirs[..]) {
        _ if ours.iter().any(|a| theirs.iter().any(|b| tiles.meets(a, b))) => None,
        ([a], [b]) => Some(format!("{a} does not meet {b}")),
        _ => Some("their sockets meet at no rotation".to_owned()),
    }
}

fn check_count(tiles: Option<&TileSet>, count: &Count, at: &At<'_>) -> Bounds {
    let (min, max) = (count.min as usize, count.max.unwrap_or(u32::MAX) as usize);
    if count.tiles().is_empty() && count.tiles.is_whole() {
        at.error(Code::Missing, "the count names no tile");
    } else if min > max {
        let message = format!("the count of {} has min {min} above max {max}", count.subject());
        at.error(Code::Conflict, message);
    }
    let is_single = count.tiles().len() == 1 && count.tiles.is_whole();
    let place = |nth| if is_single { at.key("tile") } else { at.key("tiles").index(nth) };
    let found = count
        .tiles
        .placed()
        .filter_map(|(nth, id)| find_tiles(tiles?, id, &place(nth)))
        .flatten()
        .copied();
    Bounds { tiles: BTreeSet::from_iter(found).into_iter().collect(), min, max }
}

/// A biome's tiles, with their multipliers in thousandths.
fn check_multipliers(tiles: Option<&TileSet>, biome: &Biome, at: &At<'_>) -> Vec<(usize, u32)> {
    let check = |(id, multiplier): (&str, f64)| {
        let at = at.key("multipliers").key(id.to_owned());
        let by = thousandths(multiplier).or_else(|| {
            let message = "expected a multiplier from 0 to 1000000, found";
            at.fail(Code::OutOfRange, format_args!("tile {}: {message} {multiplier:?}", quoted(id)))
        });
        let (tiles, found, by) = (tiles?, find_tiles(tiles?, id, &at)?, by?);
        let is_meant = |&tile: &usize| {
            let tile = &tiles.tiles()[tile];
            let ids = [tile.id(), tile.plain_id()];
            ids.into_iter()
                .find(|&own| biome.multipliers.contains_key(own))
                .is_none_or(|own| own == id)
        };
        Some(found.iter().copied().filter(is_meant).map(|tile| (tile, by)).collect::<Vec<_>>())
    };
    biome.multipliers().filter_map(check).flatten().collect()
}

/// The zone of each slot, and the biomes of each zone.
fn check_zones(
    config: &Config,
    lattice: &Lattice,
    classes: &Classes,
    at: &At<'_>,
) -> Option<(Vec<u16>, Vec<Vec<usize>>)> {
    let mut zones = vec![0_u16; if config.biomes().is_empty() { 0 } else { lattice.slot_count() }];
    let (mut combinations, mut noises) = (vec![Vec::new()], Vec::new());
    for (index, (biome, at)) in each(&config.0.biomes, "biomes", at).enumerate() {
        let Some(area) = &biome.area else { continue };
        let slots = area.slots(lattice);
        if let Area::Noise(_) = area {
            noises.push(index);
        } else if let Some(cell) = area.corners().into_iter().find(|cell| !cell.is_within_limit()) {
            at.error(
                Code::OutOfRange,
                format_args!("{cell} has a coordinate beyond ±{}", Hex::LIMIT),
            );
        } else if slots.is_empty() && lattice.origin().is_none() && !matches!(area, Area::Where(_))
        {
            at.warn(Code::Unused, format_args!("{area} holds no cell of the map"));
        }
        // For each zone so far, the zone that it becomes within this biome.
        let mut within = vec![None; combinations.len()];
        for slot in slots {
            let zone = usize::from(zones[slot]);
            zones[slot] = *within[zone].get_or_insert_with(|| {
                combinations.push([&combinations[zone][..], &[index]].concat());
                combinations.len() as u16 - 1
            });
        }
        if (combinations.len() * classes.biomes.len()) << noises.len() > MAX_ZONES {
            let message = format!("the biomes overlap in more than the limit of {MAX_ZONES} ways");
            return at.fail(Code::TooLarge, message);
        }
    }
    // Noise and bands may cover any cell, so each zone is split in every way that it could be.
    let splits = classes.biomes.len() << noises.len();
    zones.iter_mut().for_each(|zone| *zone *= splits as u16);
    let split = |zone: usize| {
        let covering = (0..noises.len()).filter(|nth| zone >> nth & 1 == 1).map(|nth| noises[nth]);
        let banded = &classes.biomes[(zone % splits) >> noises.len()];
        combinations[zone / splits].iter().chain(banded).copied().chain(covering).collect()
    };
    Some((zones, (0..combinations.len() * splits).map(split).collect()))
}
