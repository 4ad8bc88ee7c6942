//! `eclipse_tiles`.

use std::collections::BTreeSet;

use hexgeo::json::{Decode, Format, Node};
use hexgeo::{Direction, Report};
use serde::Serialize;

use super::values::{MAX_NAME, is_default, label, text};
use super::{file_type, schema_as, serialize_as};
use crate::ids::MIN_PLAYERS;
use crate::tile_set::{Heading, OuterStack};
use crate::wormholes::Edges;
use crate::{Module, Square, Squares, Tile, TileId, TileKind, TileSet, TileStatus};

pub(super) const TILES: Format = Format::typed("eclipse_tiles");

// Together these keep the largest set, with every character escaped, well within a galaxy file.
const MAX_NOTE: usize = 200;
const MAX_SOURCES: usize = 8;
const MAX_SOURCE: usize = 16;
const MAX_CREDIT: usize = 2000;
/// As many as the picture of a sector has room for.
const MAX_SQUARES: u32 = 12;

/// The sector tiles of a game of Eclipse.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct TileSetForm<'a> {
    /// The word that names the set in a galaxy file; "custom" if left out.
    edition: Option<&'a str>,
    /// A title for people.
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    /// Where the figures come from.
    #[serde(skip_serializing_if = "Option::is_none")]
    credit: Option<&'a str>,
    /// The size of the outer stack for 2, 3, 4, 5 and 6 players; all outer tiles if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    outer_stack: Option<OuterStack>,
    tiles: Vec<TileForm<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct TileForm<'a> {
    id: TileId,
    kind: TileKind,
    #[serde(skip_serializing_if = "Option::is_none")]
    module: Option<Module>,
    /// The edges with a wormhole at rotation 0: 0 is east, and they count counter-clockwise.
    wormholes: Edges,
    #[serde(default)]
    squares: Squares,
    #[serde(default)]
    points: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    discovery: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    ancients: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    artifact: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    warp_portal: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    status: Option<TileStatus>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sources: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'a str>,
}

impl<'a> TileForm<'a> {
    fn of(tile: &'a Tile) -> Self {
        Self {
            id: tile.id,
            kind: tile.kind,
            module: Some(tile.module).filter(|&module| module != Module::Base),
            wormholes: Edges(tile.wormholes),
            squares: tile.squares,
            points: tile.points,
            discovery: tile.discovery,
            ancients: tile.ancients,
            artifact: tile.artifact,
            warp_portal: tile.warp_portal,
            name: tile.name(),
            status: tile.status,
            sources: tile.sources().collect(),
            note: tile.note(),
        }
    }
}

file_type!(TileSet, TILES);
schema_as!(TileSet, TileSetForm<'_>);
serialize_as!(TileSet, |set| TILES.tag(TileSetForm {
    edition: Some(set.edition()),
    name: set.heading().name.as_deref(),
    credit: set.credit(),
    outer_stack: set.heading().outer_stack,
    tiles: set.tiles().iter().map(TileForm::of).collect(),
}));

impl Decode for TileSet {
    fn decode(node: Node<'_>) -> Option<Self> {
        let set = read_without_advice(node)?;
        node.attach(advice(&set, node));
        Some(set)
    }
}

/// Warnings about what is allowed, but probably not meant.
fn advice(set: &TileSet, node: Node<'_>) -> Report {
    let mut report = Report::new();
    let entries = node.peek("tiles").and_then(Node::items).into_iter().flatten().enumerate();
    for (index, entry) in entries {
        let Some(tile) = entry.peek("id").and_then(|id| set.tile(id.read()?)) else { continue };
        let turned_inward = matches!(tile.kind, TileKind::Home | TileKind::Guardian);
        let fault = if tile.wormholes.is_empty() {
            "has no wormhole, so only a Wormhole Generator connects it"
        } else if turned_inward && !tile.wormholes.contains(Direction::East) {
            "has no wormhole on edge 0, which will face the centre"
        } else {
            continue;
        };
        report.warning(
            format_args!("$.tiles[{index}].wormholes"),
            format_args!("tile {} {fault}", tile.id),
        );
    }
    let homes = set.of_kind(TileKind::Home).count();
    if homes < MIN_PLAYERS {
        report
            .warning("$.tiles", format_args!("a game needs 2 home tiles, but the set has {homes}"));
    }
    let outer = set.of_kind(TileKind::Outer).count();
    for (index, &size) in set.heading().outer_stack.iter().flatten().enumerate() {
        if usize::from(size) > outer {
            let message =
                format!("the set has only {outer} outer tiles, so the stack will not hold {size}");
            report.warning(format_args!("$.outer_stack[{index}]"), message);
        }
    }
    report
}

/// For a set within a galaxy file, whose author has had the advice already.
pub(super) fn read_without_advice(node: Node<'_>) -> Option<TileSet> {
    let object = TILES.open(node, &["edition", "name", "credit", "outer_stack", "tiles"])?;
    let edition = object.map_or("edition", "custom".to_owned(), |node| text(node, MAX_NAME));
    let name = label(object, "name", MAX_NAME);
    let credit = label(object, "credit", MAX_CREDIT);
    let outer_stack = object.read_or("outer_stack", None);
    let tiles = object.required("tiles").and_then(tiles);
    let heading =
        Heading { edition: edition?, name: name?, credit: credit?, outer_stack: outer_stack? };
    Some(TileSet::new(heading, tiles?))
}

/// What the tiles so far have claimed, even those with a mistake elsewhere.
#[derive(Default)]
struct Seen {
    ids: BTreeSet<TileId>,
    centre: bool,
    unread_kind: bool,
}

fn tiles(node: Node<'_>) -> Option<Vec<Tile>> {
    let mut seen = Seen::default();
    let items = node.items_up_to(TileSet::MAX_TILES)?;
    let tiles: Vec<Option<Tile>> = items.map(|node| tile(node, &mut seen)).collect();
    if !seen.centre && !seen.unread_kind {
        return node.fail("no tile is of kind \"centre\"; a set needs exactly one");
    }
    tiles.into_iter().collect()
}

fn tile(node: Node<'_>, seen: &mut Seen) -> Option<Tile> {
    let object = node.object(&[
        "id",
        "kind",
        "module|set",
        "wormholes",
        "squares",
        "points|vp",
        "discovery",
        "ancients",
        "artifact",
        "warp_portal|warp",
        "name",
        "status",
        "sources",
        "note",
    ])?;
    let id = object.required("id").and_then(|node| {
        let id = node.read()?;
        if seen.ids.insert(id) {
            Some(id)
        } else {
            node.fail(format_args!("tile {id} is listed twice"))
        }
    });
    let it = id.map_or("this tile".to_owned(), |id| format!("tile {id}"));
    let kind = object.required("kind").and_then(|node| match node.read()? {
        TileKind::Centre if std::mem::replace(&mut seen.centre, true) => {
            node.fail(format_args!("{it} is a second centre; a set needs exactly one"))
        }
        kind => Some(kind),
    });
    seen.unread_kind |= kind.is_none();
    let module = object.map_or("module", Module::Base, |node| match node.read()? {
        module if module != Module::Base && kind == Some(TileKind::Centre) => {
            node.fail(format_args!("{it} is the centre, which cannot be part of {module}"))
        }
        module => Some(module),
    });
    let wormholes = object.read("wormholes");
    let squares = object.map_or("squares", Squares::NONE, |node| match node.read::<Squares>()? {
        squares if squares[Square::Orbital] > 0 => {
            node.fail(format_args!("{it} cannot have an orbital printed on it; orbitals are built"))
        }
        squares if squares.total() > MAX_SQUARES => node
            .fail(format_args!("{it} has {} squares; the limit is {MAX_SQUARES}", squares.total())),
        squares => Some(squares),
    });
    let [points, ancients] = ["points", "ancients"].map(|key| object.read_or(key, 0));
    let [discovery, artifact, warp_portal] =
        ["discovery", "artifact", "warp_portal"].map(|key| object.read_or(key, false));
    let [name, note] =
        [("name", MAX_NAME), ("note", MAX_NOTE)].map(|(key, most)| label(object, key, most));
    let status = object.read_or("status", None);
    let sources = object.map_or("sources", Vec::new(), |node| {
        node.list(MAX_SOURCES, |node| text(node, MAX_SOURCE))
    });
    Some(Tile {
        id: id?,
        kind: kind?,
        module: module?,
        wormholes: wormholes?,
        squares: squares?,
        points: points?,
        ancients: ancients?,
        discovery: discovery?,
        artifact: artifact?,
        warp_portal: warp_portal?,
        name: name?,
        status: status?,
        sources: sources?,
        note: note?,
    })
}
