//! Taking a designer's changes back from Tiled.

use std::collections::BTreeMap;

use hexgeo::{Direction, Rotation};
use hexgeo_files::form::{At, collect};
use hexgeo_files::text::quoted;
use hexgeo_files::tiled::{Gid, Properties, Tile};
use hexgeo_files::{Code, Report, TiledMap};

use super::frame::Frame;
use crate::learn::stack_tag;
use crate::tiles::TiledSource;
use crate::{Map, Pin, TileSet, Variant};

const MAX_FAULTS: usize = 20;

/// What a tile in the edited map is to us.
#[derive(Clone, Copy)]
enum Meaning<'a> {
    Ours(Variant<'a>),
    /// A tile of a learned set's samples, with its id as in the set.
    Sample(Gid),
    /// Anything else that the designer has painted.
    Foreign,
}

impl Map {
    /// The cells that a designer has changed in this map's Tiled export, as pins for
    /// [`mend`](Self::mend).
    ///
    /// A tile may be turned or flipped in Tiled. Tiles of the designer's own on further layers, and
    /// the levels of tiles, are passed over.
    ///
    /// # Errors
    ///
    /// If `edited` is of another size or place, or a cell has no tile of this map's set.
    pub fn edits_from_tiled(&self, edited: &TiledMap) -> Result<Vec<Pin>, Report> {
        let (pins, problems) = collect(|at| at.sound(|| self.edits(edited, at)));
        pins.ok_or(problems)
    }

    fn edits(&self, edited: &TiledMap, at: &At<'_>) -> Option<Vec<Pin>> {
        let (tiles, frame) = (self.tileset(), Frame::around(self, edited.orientation()));
        let stated = ["first_col", "first_row"].map(|key| edited.properties().get(key));
        let is_there = stated
            .iter()
            .zip(frame.first)
            .all(|(stated, first)| stated.is_none_or(|it| it == first));
        let (cell, _) = self.indexed().next()?;
        // Tiled counts from the top left, and staggers to suit.
        let shift = edited.cell(frame.index(cell)) - cell;
        let lies_alike = |(cell, _)| edited.index(cell + shift) == Some(frame.index(cell));
        if edited.size() != frame.size || !is_there || !self.indexed().all(lies_alike) {
            let ([width, height], [columns, rows]) = (edited.size(), frame.size);
            return at.fail(Code::Conflict, format_args!(
                "this {width}x{height} map is not an export of the {columns}x{rows} one whose top left cell is at {},{}",
                frame.first[0], frame.first[1]
            ));
        }

        let mut meanings: BTreeMap<Gid, Result<Meaning<'_>, String>> = BTreeMap::new();
        let mut pins = Vec::new();
        for index in 0..frame.size[0] * frame.size[1] {
            let (cell, [col, row]) = (edited.cell(index) - shift, edited.position(index));
            let gids =
                edited.layers().iter().map(|layer| layer.cells[index]).filter(|gid| gid.id() != 0);
            let stack: Result<Vec<Meaning<'_>>, String> = gids
                .map(|gid| {
                    meanings.entry(gid).or_insert_with(|| meaning(tiles, edited, gid)).clone()
                })
                .collect();
            match stack.and_then(|stack| edit(tiles, self.get(cell), &stack)) {
                Ok(Some((name, Some(rotation)))) => pins.push(Pin::new(cell, name, rotation)),
                Ok(Some((tag, None))) => pins.push(Pin::any_rotation(cell, tag)),
                Ok(None) => {}
                Err(fault) if at.error_count() < MAX_FAULTS => {
                    at.error(Code::Conflict, format_args!("the cell at {col}, {row} {fault}"));
                }
                Err(_) => return at.fail(Code::MoreProblems, "more cells are at fault"),
            }
        }
        Some(pins)
    }
}

/// The tile or the tag, and the rotation, that a cell must now have, if it has changed.
fn edit(
    tiles: &TileSet,
    old: Option<Variant<'_>>,
    stack: &[Meaning<'_>],
) -> Result<Option<(String, Option<Rotation>)>, String> {
    let ours = stack
        .iter()
        .rev()
        .find_map(|it| if let Meaning::Ours(new) = it { Some(*new) } else { None });
    let gids: Vec<Gid> = stack
        .iter()
        .filter_map(|it| if let Meaning::Sample(gid) = it { Some(*gid) } else { None })
        .collect();
    match (old, ours) {
        (None, None) if gids.is_empty() => Ok(None),
        (None, _) => Err("is outside the map, and must stay empty".into()),
        (Some(old), Some(new))
            if std::ptr::eq(old.tile(), new.tile()) && old.rotation() == new.rotation() =>
        {
            Ok(None)
        }
        (Some(_), Some(new)) => Ok(Some((new.tile().id().to_owned(), Some(new.rotation())))),
        (Some(_), None) if gids.is_empty() => Err("has no tile of the set; paint one there".into()),
        (Some(old), None) => {
            let tag = stack_tag(&gids);
            if old.tile().gids().is_some_and(|old| stack_tag(&old) == tag) {
                return Ok(None);
            }
            let is_known = tiles.tiles().iter().any(|tile| tile.has_tag(&tag));
            let unknown = "shows what the set did not learn; paint it in a sample, and learn again";
            is_known.then(|| Some((format!("#{tag}"), None))).ok_or(unknown.into())
        }
    }
}

fn meaning<'a>(tiles: &'a TileSet, edited: &TiledMap, gid: Gid) -> Result<Meaning<'a>, String> {
    let Some(tile) = edited.tile(gid) else { return Ok(Meaning::Foreign) };
    let properties = properties(edited, tile);
    if let Some(source) = tiles.tiled_source() {
        let baked = properties.get(super::SAMPLE_GID).and_then(|it| it.as_str()?.parse().ok());
        if let Some(inner) = baked.or_else(|| sample_id(source, edited, tile)) {
            return Ok(Meaning::Sample(gid.applied_to(Gid(inner))));
        }
    }
    let Some(id) = properties.get("tile").and_then(|id| id.as_str()) else {
        return Ok(Meaning::Foreign);
    };
    let Some(own) = tiles.tile(id) else {
        return Err(format!("has the tile {}, which is not in the set", quoted(id)));
    };
    let steps = properties.get("rotation").and_then(|steps| steps.as_i64()).unwrap_or(0);
    let shown = Variant { tile: own, rotation: Rotation::wrapping((steps % 6) as i32) };
    if gid.0 == gid.id() && own.rotations().contains(&shown.rotation) {
        return Ok(Meaning::Ours(shown));
    }
    // The side of the picture that the flags bring to a side of the cell.
    let mirror = if edited.orientation() == hexgeo::Orientation::Flat { 4 } else { 3 };
    let source = |side: Direction| {
        let side = (side - gid.rotation()).index();
        Direction::ALL[if gid.is_mirrored() { (6 + mirror - side) % 6 } else { side }]
    };
    let fits = |new: &Variant<'_>| {
        Direction::ALL.into_iter().all(|side| {
            let (from, joined) = (source(side), new.channel(side).iter().map(source).collect());
            (new.socket(side), new.rise(side), joined)
                == (shown.socket(from), shown.rise(from), shown.channel(from))
        })
    };
    // A tile with the same sides at several rotations may allow only some of them.
    let turned =
        (!gid.is_mirrored()).then(|| tiles.variant(id, shown.rotation + gid.rotation())).flatten();
    let same_tile = own.rotations().iter().map(|&rotation| Variant { tile: own, rotation });
    let found = turned.into_iter().chain(same_tile).find(fits).map(Meaning::Ours);
    found.ok_or_else(|| {
        format!("has {} turned or flipped in a way that the set does not allow", quoted(id))
    })
}

/// A tile's properties. Where our tile sets share a sheet, one that has none for a picture means
/// what the first does.
fn properties(edited: &TiledMap, tile: Tile<'_>) -> Properties {
    let sheet = &tile.tileset.json["image"];
    let first =
        edited.tilesets().iter().find(|set| sheet.is_string() && set.json["image"] == *sheet);
    match (tile.properties(), first) {
        (own, Some(first)) if own.is_empty() => first.tile(tile.id).properties(),
        (own, _) => own,
    }
}

/// The id that a tile has in a learned set. Tiled numbers tile sets afresh, but keeps their names
/// and their order.
fn sample_id(source: &TiledSource, edited: &TiledMap, tile: Tile<'_>) -> Option<u32> {
    let name = tile.tileset.name();
    let earlier = edited
        .tilesets()
        .iter()
        .filter(|set| set.name() == name && set.first_gid < tile.tileset.first_gid);
    let mut named =
        source.tilesets.iter().filter(|set| set["name"].as_str().unwrap_or_default() == name);
    TiledSource::ids(named.nth(earlier.count())?)?.nth(tile.id as usize)
}
