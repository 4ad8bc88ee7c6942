//! `eclipse_tiles`.

use std::collections::{BTreeMap, BTreeSet};

use hexgeo::Direction;
use hexgeo_files::form::{At, Field};
use hexgeo_files::json::Format;
use hexgeo_files::{Code, checked, draft, file_type};

use super::values::{LABEL, NAME, each, unless_blank};
use crate::ids::MIN_PLAYERS;
use crate::tile_set::{Heading, OuterStack};
use crate::wormholes::Edges;
use crate::{
    CombatClass, Module, Refit, Square, Squares, Tile, TileId, TileKind, TileSet, TileStatus,
};

pub(super) const TILES: Format = Format::typed("eclipse_tiles").up_to(2);

/// As many as the picture of a sector has room for.
const MAX_SQUARES: u32 = 12;

// The limits on texts keep the largest set, with every character escaped, within a galaxy file.
draft! {
    /// The sector tiles of a game of Eclipse.
    struct TileSetDraft => [format = TILES] {
        /// The word that names the set in a galaxy file.
        edition: String = "custom".to_owned() => [chars = NAME],
        /// A title for people.
        name: Option<String> => [omit, chars = LABEL],
        /// Where the figures come from.
        credit: Option<String> => [omit, chars = 0..=2000],
        /// The size of the outer stack for 2, 3, 4, 5 and 6 players; all outer tiles if left out.
        outer_stack: Option<OuterStack> => [omit],
        /// The plain blueprint of each class; what is left out is the shipped edition's.
        blueprints: BTreeMap<CombatClass, Refit> => [omit],
        /// The tiles, with distinct ids and exactly one centre.
        tiles: Vec<Field<TileDraft>> => [most = TileSet::MAX_TILES],
    }
}

draft! {
    struct TileDraft {
        /// The number printed on the tile.
        id: Field<TileId>,
        /// What the tile is for: the centre, a stack, a home or a guardian.
        kind: Field<TileKind>,
        /// The group that a setup must turn on for it to take part. A home needs none.
        module: Module = Module::Base => [omit, alias = "set"],
        /// The edges with a wormhole at rotation 0: 0 is east, and they count counter-clockwise.
        wormholes: Field<Edges>,
        /// The population squares, by kind; at most 12, and no orbital.
        squares: Squares = Squares::NONE,
        /// The victory points.
        points: u8 = 0 => [alias = "vp"],
        /// Whether it starts with a discovery.
        discovery: bool => [omit],
        /// The number of ancients that it starts with.
        ancients: u8 => [omit],
        /// Whether it shows an artifact.
        artifact: bool => [omit],
        /// Whether it shows a warp portal.
        warp_portal: bool => [omit, alias = "warp"],
        /// A label that no rule reads.
        name: Option<String> => [omit, chars = LABEL],
        /// How far the sources agree. A tile with uncertain wormholes may be laid with any.
        status: Option<TileStatus> => [omit],
        /// Where the figures come from, by the keys of the credit.
        sources: Vec<String> => [omit, most = 8, chars = 1..=16],
        /// A remark, such as where the sources differ.
        note: Option<String> => [omit, chars = 0..=200],
    }
}

/// The set, and its tiles' ids in the order of the file.
fn check(draft: TileSetDraft, at: &At<'_>) -> Option<(TileSet, Vec<TileId>)> {
    let kinds = || draft.tiles.iter().map(|tile| tile.0.as_ref()?.kind.0);
    let centre = kinds().position(|kind| kind == Some(TileKind::Centre));
    let (at, mut ids) = (at.key("tiles"), BTreeSet::new());
    if centre.is_none() && kinds().all(|kind| kind.is_some()) {
        at.error(Code::Missing, "no tile is of kind \"centre\"; a set needs exactly one");
    }
    let tiles = each(draft.tiles, |index, tile| {
        let TileDraft { id: Field(id), kind: Field(kind), module, squares, .. } = tile;
        let fault = |key: &'static str, code, fault: &str| {
            let it = id.map_or("this tile".to_owned(), |id| format!("tile {id}"));
            at.index(index).key(key).error(code, format_args!("{it} {fault}"));
        };
        if id.is_some_and(|id| !ids.insert(id)) {
            fault("id", Code::Repeated, "is listed twice");
        }
        if kind == Some(TileKind::Centre) && centre != Some(index) {
            fault("kind", Code::Repeated, "is a second centre; a set needs exactly one");
        } else if kind == Some(TileKind::Centre) && module != Module::Base {
            fault("module", Code::Conflict, &format!("is the centre, which cannot be in {module}"));
        }
        if squares[Square::Orbital] > 0 {
            let message = "cannot have an orbital printed on it; orbitals are built";
            fault("squares", Code::BrokenRule, message);
        } else if squares.total() > MAX_SQUARES {
            let message = format!("has {} squares; the limit is {MAX_SQUARES}", squares.total());
            fault("squares", Code::TooLarge, &message);
        }
        Some(Tile {
            id: id?,
            kind: kind?,
            module,
            wormholes: tile.wormholes.0?.0,
            squares,
            points: tile.points,
            ancients: tile.ancients,
            discovery: tile.discovery,
            artifact: tile.artifact,
            warp_portal: tile.warp_portal,
            name: unless_blank(tile.name),
            status: tile.status,
            sources: tile.sources,
            note: unless_blank(tile.note),
        })
    })?;
    let (name, credit) = (unless_blank(draft.name), unless_blank(draft.credit));
    let TileSetDraft { edition, outer_stack, blueprints, .. } = draft;
    let heading = Heading { edition, name, credit, outer_stack, blueprints };
    let order = tiles.iter().map(Tile::id).collect();
    Some((TileSet::new(heading, tiles), order))
}

/// Warns of what is allowed, but probably not meant.
fn advise(set: &TileSet, order: &[TileId], at: &At<'_>) {
    for (index, tile) in order.iter().filter_map(|&id| set.tile(id)).enumerate() {
        let turned_inward = matches!(tile.kind, TileKind::Home | TileKind::Guardian);
        let fault = if tile.wormholes.is_empty() {
            "has no wormhole, so only a Wormhole Generator connects it"
        } else if turned_inward && !tile.wormholes.contains(Direction::East) {
            "has no wormhole on edge 0, which will face the centre"
        } else {
            continue;
        };
        let at = at.key("tiles").index(index).key("wormholes");
        at.warn(Code::BrokenRule, format_args!("tile {} {fault}", tile.id));
    }
    let [homes, outer] = [TileKind::Home, TileKind::Outer].map(|kind| set.of_kind(kind).count());
    if homes < MIN_PLAYERS {
        let message = format_args!("a game needs 2 home tiles, but the set has {homes}");
        at.key("tiles").warn(Code::Missing, message);
    }
    for (index, &size) in set.heading().outer_stack.iter().flatten().enumerate() {
        if usize::from(size) > outer {
            let message =
                format!("the set has only {outer} outer tiles, so the stack will not hold {size}");
            at.key("outer_stack").index(index).warn(Code::Conflict, message);
        }
    }
}

fn tile_draft(tile: &Tile) -> TileDraft {
    let tile = tile.clone();
    TileDraft {
        id: tile.id.into(),
        kind: tile.kind.into(),
        module: tile.module,
        wormholes: Edges(tile.wormholes).into(),
        squares: tile.squares,
        points: tile.points,
        discovery: tile.discovery,
        ancients: tile.ancients,
        artifact: tile.artifact,
        warp_portal: tile.warp_portal,
        name: tile.name,
        status: tile.status,
        sources: tile.sources,
        note: tile.note,
    }
}

/// As in a tile set.
impl serde::Serialize for Tile {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        tile_draft(self).serialize(serializer)
    }
}

fn to_draft(set: &TileSet) -> TileSetDraft {
    let Heading { edition, name, credit, outer_stack, blueprints } = set.heading().clone();
    let tiles = set.tiles().iter().map(tile_draft).map(Field::from).collect();
    TileSetDraft { edition, name, credit, outer_stack, blueprints, tiles }
}

checked!(
    TileSet as TileSetDraft,
    |draft, at| {
        let (set, order) = at.sound(|| check(draft, at))?;
        advise(&set, &order, at);
        Some(set)
    },
    to_draft
);
file_type!(TileSet, TILES);

/// A set within a galaxy file, whose author has had the advice already.
pub(super) struct Embedded(pub(super) TileSet);

checked!(
    Embedded as TileSetDraft,
    |draft, at| Some(Embedded(check(draft, at)?.0)),
    |set| to_draft(&set.0)
);
