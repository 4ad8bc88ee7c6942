//! The `canal_map` format.

use std::collections::BTreeMap;

use hexgeo::{Hex, Rotation};
use hexgeo_files::form::{At, Field, Form, Key, Schemas, Value};
use hexgeo_files::json::{COORDINATE, Format, Node};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Report, draft, file_type, through_form};
use serde::{Serialize, Serializer};

use super::Map;
use super::check::Place;
use super::net::Net;
use super::region::{self, RegionDraft};
use crate::config::file::{ConfigDraft, PortDraft};
use crate::config::{absence, find_tile, locate};
use crate::fields::{FULL, Fields};
use crate::lattice::{Lattice, Row, Slot};
use crate::{Config, Shape, TileSet};

pub(crate) const FORMAT: Format = Format::written("canal_map").large().up_to(3);

/// The most broken rules listed for one file.
const MAX_FAULTS: usize = 200;
const UNREAD: u16 = u16::MAX;
const LEVELS: usize = Config::MAX_LEVELS as usize;

file_type!(Map, FORMAT);
through_form!(Map);

draft! {
    /// A finished map, with the tile set and the config that made it.
    struct MapDraft => [format = FORMAT] {
        /// The tiles that it is made of.
        tileset: Field<TileSet>,
        /// The config, with the set's defaults filled in.
        config: Field<ConfigDraft>,
        /// The attempt that made it, from 1.
        attempts: u32 = 1 => [range = 1..=u32::MAX],
        /// Each tile, rotation and level that appears.
        variants: Field<Vec<Field<VariantDraft>>> => [most = VariantDraft::MAX],
        /// The cells, row by row.
        rows: Field<Rows>,
        /// Where the path comes in, or null.
        entry: Field<Option<PortDraft>>,
        /// Where the path leaves, or null.
        exit: Field<Option<PortDraft>>,
        /// A shortest route by water from the entry's cell, through any waypoints, to the exit's.
        path: Field<Option<Vec<Hex>>>,
    }
}

draft! {
    pub(super) struct VariantDraft {
        /// The id of a tile.
        tile: Field<String>,
        /// Counter-clockwise steps.
        rotation: Field<Rotation>,
        /// The level of the cell.
        level: Field<u8> => [omit, range = 0..=Config::MAX_LEVELS - 1],
    }
}

draft! {
    pub(super) struct RowDraft {
        /// The axial row.
        r: i32 => [range = COORDINATE],
        /// The `q` of the first cell.
        q: i32 => [range = COORDINATE],
        /// An index into `variants` for each cell, or null for a hole.
        cells: Vec<Field<Option<u16>>> => [most = Shape::MAX_SIDE as usize],
        /// For each of the config's fields, its value in each cell, in thousandths.
        fields: BTreeMap<String, Vec<u16>> => [omit, range = 0..=FULL],
    }
}

/// Rows are drafted one at a time, since all of them would dwarf the map. This holds the map that
/// is being written, and [`read_rows`] does the reading.
pub(super) struct Rows(Option<Map>);

impl Rows {
    pub(super) fn of(map: &Map) -> Self {
        Self(Some(map.clone()))
    }
}

impl Form for Rows {
    fn decode(_: Node<'_>) -> Option<Self> {
        Some(Self(None))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        Vec::<RowDraft>::schema(key, schemas)
    }
}

impl Serialize for Rows {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Some(map) = &self.0 else { return to.serialize_none() };
        let mut places = vec![0; map.tiles.table().len() * LEVELS];
        map.used_kinds()
            .into_iter()
            .zip(0..=u16::MAX)
            .for_each(|(kind, place)| places[kind] = place);
        let place = |slot| map.lattice.is_cell(slot).then(|| places[map.kind(slot)]);
        let draft = |row: &Row| {
            let cells = row.slots().map(|slot| place(slot).into()).collect();
            let values = map.fields.0.iter().map(|values| values[row.slots()].to_vec());
            let fields = map.config.field_names().map(String::from).zip(values).collect();
            RowDraft { r: row.first.r, q: row.first.q, cells, fields }
        };
        to.collect_seq(map.lattice.rows().iter().map(draft))
    }
}

impl Map {
    /// A cell's variant and level, as one number.
    fn kind(&self, slot: Slot) -> usize {
        usize::from(self.cells[slot]) * LEVELS
            + self.levels.get(slot).map_or(0, |&l| usize::from(l))
    }

    /// The kinds that appear, in order.
    fn used_kinds(&self) -> Vec<usize> {
        let mut used = vec![false; self.tiles.table().len() * LEVELS];
        self.lattice.cells().for_each(|slot| used[self.kind(slot)] = true);
        (0..used.len()).filter(|&kind| used[kind]).collect()
    }

    pub(super) fn variant_drafts(&self) -> Vec<Field<VariantDraft>> {
        let draft = |kind: usize| {
            let variant = self.tiles.variant_at(kind / LEVELS);
            let level = ((kind % LEVELS) as u8).into();
            let tile = variant.tile().id().to_owned().into();
            VariantDraft { tile, rotation: variant.rotation().into(), level }.into()
        };
        self.used_kinds().into_iter().map(draft).collect()
    }

    /// Notes each broken rule at its place in the file, and gives a shortest path.
    fn report_faults(&self, sources: &Sources, at: &At<'_>) -> Option<Vec<Hex>> {
        let findings = self.subject().inspect(MAX_FAULTS);
        for fault in &findings.faults {
            let at = match fault.place {
                Place::Key(key) => at.key(key),
                Place::Cell(slot) => {
                    let cell = self.lattice.hex(slot);
                    let (index, q) = sources[&cell.r];
                    at.key("rows").index(index).key("cells").index((cell.q - q) as usize)
                }
            };
            at.error(Code::BrokenRule, &fault.message);
        }
        findings.path
    }
}

impl Map {
    /// The cells and levels of a map's or a region's file, which may break any rule.
    pub(crate) fn read_unchecked(json: &[u8]) -> Result<Self, Report> {
        FORMAT.load(json, |node| Some(Self::read(node)?.0)).map(|(map, _)| map)
    }

    fn read(node: Node<'_>) -> Option<(Self, Sources)> {
        let (at, rows) = (At::from(node), node.peek("rows"));
        if node.peek("format").is_some_and(|format| format.spells(region::FORMAT.name)) {
            node.read::<RegionDraft>()?.check(rows, &at)
        } else {
            node.read::<MapDraft>()?.check(rows, &at)
        }
    }
}

impl Form for Map {
    fn decode(node: Node<'_>) -> Option<Self> {
        let at = At::from(node);
        at.sound(|| {
            let (map, sources) = Self::read(node)?;
            if let Some(fault) = path_fault(&map, map.report_faults(&sources, &at)) {
                let at = if map.path.is_some() { at.key("path") } else { at.clone() };
                at.error(Code::Damaged, fault);
            }
            Some(map)
        })
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        MapDraft::schema(key, schemas)
    }
}

impl Serialize for Map {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if let Some(from) = self.origin() {
            return RegionDraft::new(self, from).serialize(to);
        }
        let draft = MapDraft {
            tileset: self.tiles.clone().into(),
            config: self.config.filled().into(),
            attempts: self.attempts,
            variants: self.variant_drafts().into(),
            rows: Rows::of(self).into(),
            entry: self.entry().map(PortDraft::new).into(),
            exit: self.exit().map(PortDraft::new).into(),
            path: self.path.clone().into(),
        };
        draft.serialize(to)
    }
}

impl MapDraft {
    fn check(self, rows: Option<Node<'_>>, at: &At<'_>) -> Option<(Map, Sources)> {
        let tiles = self.tileset.0;
        let config =
            self.config.0.and_then(|config| config.check(tiles.as_ref(), &at.key("config")));
        let variants = check_variants(self.variants, tiles.as_ref(), at);
        let (Some(tiles), Some((config, request)), Some(variants)) = (tiles, config, variants)
        else {
            return rows?.read::<Vec<RowDraft>>().and(None);
        };
        let (lattice, shape) = (request.lattice, config.shape());
        let gates =
            [("entry", self.entry), ("exit", self.exit)].map(|(key, port)| match port.0? {
                Some(port) => locate(port.port(), shape, &lattice, &at.key(key)).map(Some),
                None => Some(None),
            });
        let (cells, levels, fields, sources) = read_rows(rows?, &config, &lattice, &variants)?;
        let gates = [gates[0]?, gates[1]?];
        let (path, attempts) = (self.path.0?, self.attempts);
        let map = Map {
            tiles,
            config,
            lattice,
            cells,
            levels,
            fields: fields.into(),
            gates,
            path,
            attempts,
            warnings: Vec::new(),
        };
        Some((map, sources))
    }
}

/// The index and the level of each variant; `None` for one that is faulty.
pub(super) fn check_variants(
    variants: Field<Vec<Field<VariantDraft>>>,
    tiles: Option<&TileSet>,
    at: &At<'_>,
) -> Option<Vec<Option<(u16, u8)>>> {
    let check = |(index, variant): (usize, Field<VariantDraft>)| {
        variant.0?.check(tiles?, &at.key("variants").index(index))
    };
    Some(variants.0?.into_iter().enumerate().map(check).collect())
}

impl VariantDraft {
    pub(super) const MAX: usize = TileSet::MAX_VARIANTS * LEVELS;

    fn check(self, tiles: &TileSet, at: &At<'_>) -> Option<(u16, u8)> {
        let id = self.tile.0?;
        let (tile, rotation) = (find_tile(tiles, &id, &at.key("tile"))?, self.rotation.0?);
        let level = self.level.0?;
        tiles.variant_index(tile, rotation).map(|index| (index as u16, level)).or_else(|| {
            let message =
                format!("tile {} does not allow rotation {}", quoted(&id), rotation.steps());
            at.fail(Code::Conflict, message)
        })
    }
}

/// For each `r`, the index and the `q` of the entry that gave its row.
pub(super) type Sources = BTreeMap<i32, (usize, i32)>;

/// The variant, the level and the fields in each slot. Holes at the ends of a row, and rows of holes, may be
/// left out.
pub(super) fn read_rows(
    node: Node<'_>,
    config: &Config,
    lattice: &Lattice,
    variants: &[Option<(u16, u8)>],
) -> Option<(Vec<u16>, Vec<u8>, Fields, Sources)> {
    let (shape, mut stored) = (config.shape(), vec![Vec::new(); config.field_names().count()]);
    let (mut cells, mut sources) = (vec![UNREAD; lattice.slot_count()], Sources::new());
    let has_levels = variants.iter().flatten().any(|&(_, level)| level > 0);
    let mut levels = vec![0; if has_levels { lattice.slot_count() } else { 0 }];
    let (errors, top, mut all_known) = (node.error_count(), lattice.rows()[0].first.r, true);
    for (index, item) in node.items_up_to(lattice.rows().len())?.enumerate() {
        let (Some(RowDraft { r, q, cells: places, fields }), at) = (item.read(), At::from(item))
        else {
            continue;
        };
        let earlier = sources.entry(r).or_insert((index, q)).0;
        if !(0..lattice.rows().len() as i32).contains(&(r - top)) {
            at.error(Code::OutOfRange, format_args!("row {r} is outside the {shape}"));
            continue;
        } else if earlier != index {
            at.error(Code::Repeated, format_args!("row {r} was already given by rows[{earlier}]"));
            continue;
        }
        for (name, values) in fields {
            let at = at.key("fields").key(name.clone());
            let Some(field) = config.field_index(&name) else {
                at.warn(Code::Unused, format_args!("the config has no field {}", quoted(&name)));
                continue;
            };
            if values.len() != places.len() {
                let (cells, found) = (places.len(), values.len());
                at.error(
                    Code::Conflict,
                    format_args!("expected a value for each of {cells} cells, found {found}"),
                );
            }
            stored[field].resize(lattice.slot_count(), UNREAD);
            for (value, q) in values.into_iter().zip(q..) {
                lattice
                    .slot(Hex::new(q, r))
                    .into_iter()
                    .for_each(|slot| stored[field][slot] = value);
            }
        }
        for (along, place) in places.into_iter().enumerate() {
            let (Some(place), cell) = (place.0, Hex::new(q + along as i32, r)) else { continue };
            let fault = |message| at.key("cells").index(along).error(Code::OutOfRange, message);
            match (lattice.slot(cell), place.and_then(|place| variants.get(usize::from(place)))) {
                (None, _) if place.is_none() => {}
                (None, _) if lattice.origin().is_some() => {
                    fault(format!("{cell} is outside the region, so it must be null"));
                }
                (None, _) => fault(format!("{cell} {}, so it must be null", absence(shape, cell))),
                (Some(slot), Some(&Some((variant, level)))) => {
                    cells[slot] = variant;
                    if has_levels {
                        levels[slot] = level;
                    }
                }
                (Some(_), Some(None)) => all_known = false,
                (Some(_), None) => {
                    let (len, found) = (variants.len(), Value::from(place));
                    fault(format!(
                        "expected an index into the {len} variants for {cell}, found {found}"
                    ));
                }
            }
        }
    }
    if node.error_count() > errors || !all_known {
        return None;
    }
    let mut missing = lattice.cells().filter(|&slot| cells[slot] == UNREAD);
    if let Some(first) = missing.next() {
        let (cell, more) = (lattice.hex(first), missing.count());
        let message =
            format!("the rows give no tile for {cell} and {more} more cells of the {shape}");
        return At::from(node).fail(Code::Missing, message);
    }
    cells.iter_mut().filter(|cell| **cell == UNREAD).for_each(|cell| *cell = 0);
    Some((cells, levels, whole_fields(stored, config, lattice, &node.into())?, sources))
}

/// A field that no row gives is worked out from the seed. Any other must be there for every cell.
fn whole_fields(
    stored: Vec<Vec<u16>>,
    config: &Config,
    lattice: &Lattice,
    at: &At<'_>,
) -> Option<Fields> {
    let whole = |(mut values, name): (Vec<u16>, &str)| {
        if values.is_empty() {
            return Some(Fields::values(config, name, lattice));
        } else if let Some(slot) = lattice.cells().find(|&slot| values[slot] == UNREAD) {
            let (name, cell) = (quoted(name), lattice.hex(slot));
            return at
                .fail(Code::Missing, format_args!("the rows give no value of {name} for {cell}"));
        }
        values.iter_mut().filter(|value| **value == UNREAD).for_each(|value| *value = 0);
        Some(values)
    };
    stored.into_iter().zip(config.field_names()).map(whole).collect::<Option<_>>().map(Fields)
}

/// What is wrong with the stored path, which may be any shortest route.
fn path_fault(map: &Map, shortest: Option<Vec<Hex>>) -> Option<String> {
    let (path, shortest) = match (map.path(), shortest) {
        (None, None) => return None,
        (Some(path), Some(shortest)) => (path, shortest),
        (None, _) => {
            return Some("the path is missing, though water joins the entry to the exit".into());
        }
        _ if map.gates.contains(&None) => {
            return Some("a map without both ports has no path".into());
        }
        _ => return Some("there is a path, but no water joins the entry to the exit".into()),
    };
    let (from, to) = (shortest[0], shortest[shortest.len() - 1]);
    if (path.first(), path.last()) != (Some(&from), Some(&to)) {
        Some(format!("the path must run from the entry at {from} to the exit at {to}"))
    } else if let Some(fault) = passage_fault(map, path) {
        Some(fault)
    } else {
        let (found, least) = (path.len(), shortest.len());
        (found > least).then(|| format!("the path has {found} cells, and the shortest has {least}"))
    }
}

/// Why no boat can follow `path` from the entry, through the waypoints, to the exit.
fn passage_fault(map: &Map, path: &[Hex]) -> Option<String> {
    let net = Net::new(&map.tiles, &map.lattice, &map.cells, map.config.route_sockets(&map.tiles));
    let [entry, exit] = map.gates.map(|gate| gate.map(|gate| net.node(gate.slot, gate.side)));
    // The channels that the boat may be in.
    let mut afloat = vec![entry?];
    for pair in path.windows(2) {
        let (slot, links) = (map.lattice.slot(pair[1]), afloat.iter().flat_map(|&n| net.links(n)));
        afloat = links.map(|(_, next)| next).filter(|next| Some(next.slot()) == slot).collect();
        afloat.sort_unstable();
        afloat.dedup();
        if afloat.is_empty() {
            return Some(format!("no water leads from {} straight to {}", pair[0], pair[1]));
        }
    }
    if !afloat.contains(&exit?) {
        return Some("the path ends in another channel than the exit's".into());
    }
    let mut ahead = path;
    for waypoint in map.config.waypoints() {
        let Some(place) = ahead.iter().position(|cell| cell == waypoint) else {
            return Some(format!("the path does not pass the waypoint {waypoint} in its turn"));
        };
        ahead = &ahead[place..];
    }
    None
}
