//! Maps, and reading them.

use canal_wfc::{Area, Config, GenerateError, Map, Mended, TileSet, Variant};
use hexgeo::{Direction, Hex};
use hexgeo_files::Report;
use hexgeo_files::json::to_line;
use serde_json::json;

use super::pictures;
use super::solve::OnProgress;
use crate::file::File;
use crate::output::{Bytes, Output, Problems, shapes};
use crate::tiled::{self, Files};
use crate::{Answer, Call, Entry, FileType, Refusal, Reply, Type};

files!(Map => FileType::large("AnyMapFile"));
arguments!(Direction => Type::Alias("Direction", &Type::Text));
shapes!(Placed, Port, Pound, Route, TileCount);

impl Port {
    fn new(canal_wfc::Port { cell, direction, .. }: canal_wfc::Port) -> Self {
        Self(json!({"q": cell.q, "r": cell.r, "direction": direction}))
    }
}

impl Placed {
    pub(super) fn new(variant: Variant<'_>, level: Option<u8>) -> Self {
        Self(json!({
            "tile": variant.tile().id(),
            "rotation": variant.rotation().steps(),
            "level": level.unwrap_or(0),
            "sockets": Direction::ALL.map(|side| variant.socket(side).name()),
            "tags": variant.tile().tags(),
        }))
    }
}

/// Five numbers for each cell: `q`, `r`, its tile's place in the set, its rotation and its level.
pub fn cell_numbers(map: &Map) -> impl Iterator<Item = [i32; 5]> {
    let set = map.tileset().tiles();
    map.cells().map(|(at, variant)| {
        let tile = set.element_offset(variant.tile()).expect("a map's tiles are its set's");
        let (rotation, level) = (variant.rotation().steps(), map.level(at).unwrap_or(0));
        [at.q, at.r, tile as i32, rotation.into(), level.into()]
    })
}

fn packed(map: &Map) -> Vec<u8> {
    let mut cells = Vec::with_capacity(map.cell_count());
    cell_numbers(map).for_each(|cell| cells.push(cell.map(i32::to_ne_bytes)));
    cells.into_flattened().into_flattened()
}

fn ids(map: &Map) -> Vec<&str> {
    map.tileset().tiles().iter().map(|tile| tile.id()).collect()
}

struct Cells<'a>(&'a Map);

impl Output for Cells<'_> {
    const TYPE: Type = Type::Cells;

    fn reply(self, _: &Call<'_>) -> Answer<Reply> {
        Ok(Reply::Parts(vec![to_line(&ids(self.0)).into(), packed(self.0)]))
    }
}

class! {
    /// A complete map that keeps every rule of its config, or a region of a world. It never changes.
    pub MAP: Map as "Map" = [CALLS, pictures::CALLS] {
        fn describe(&self) -> String {
            format!("Map: {self}")
        }

        same_as_its_file!();
    }
}

const CALLS: &[Entry] = calls! { Map, |map, call|
    /// Reads a `canal_map` or `canal_region` file, and checks every rule.
    Function from_json(source: File<'_, Map>) -> Map [Long] {
        call.solved(source.load(Map::from_json_with_warnings)?)
    }

    /// What was doubtful in its config or its file, and what the solver gave up to make it.
    Getter warnings() -> Problems<'_> { call.problems()? }

    /// The request that it answers.
    Getter config() -> &Config { map.config() }

    /// The share of its cells that have a wet socket.
    Getter wet_share() -> f64 { map.wet_share() }

    /// Where the route comes in.
    Getter entry() -> Option<Port> { map.entry().map(Port::new) }

    /// Where the route goes out.
    Getter exit() -> Option<Port> { map.exit().map(Port::new) }

    /// A shortest route by water from the entry to the exit, through the waypoints.
    Getter path() -> Option<&[Hex]> { map.path() }

    /// The cells of `path` at which a boat goes through a lock.
    Getter path_locks() -> Option<Vec<Hex>> { map.path_locks() }

    /// The ids of its set's tiles, in order.
    Getter tile_ids() -> Vec<&str> { ids(map) }

    /// The number of its cells.
    Getter cell_count() -> u32 { map.cell_count() as u32 }

    /// Its set of tiles.
    Method tileset() -> TileSet { map.tileset().clone() }

    /// Each cell with its tile, rotation and level, row by row.
    Method cells() -> Cells<'_> [Slow] { Cells(map) }

    /// The cells as five 32-bit integers each, which is quicker for a large map: `q`, `r`, the
    /// tile's place in `tile_ids`, the rotation and the level.
    Method packed_cells() -> Bytes [Slow] { Bytes(packed(map)) }

    /// What stands on a cell, with its tags, and its sockets from east counter-clockwise.
    Method get(cell: Hex) -> Option<Placed> {
        map.get(cell).map(|variant| Placed::new(variant, map.level(cell)))
    }

    /// The value of one of the config's fields at a cell, from 0 to 1.
    Method field(name: String, cell: Hex) -> Option<f64> { map.field(&name, cell) }

    /// How high the middle of a cell stands, in levels.
    Method height(cell: Hex) -> Option<f64> { map.height(cell) }

    /// The cell across a side, which on a wrapped map may be at the far edge.
    Method neighbour(cell: Hex, side: Direction) -> Option<Hex> { map.neighbour(cell, side) }

    /// How many cells each tile has.
    Method tile_counts() -> Vec<TileCount> {
        let counts = map.tile_counts().into_iter();
        counts.map(|(tile, count)| TileCount(json!({"tile": tile.id(), "count": count}))).collect()
    }

    /// A boat's cheapest way between two cells, if a lock takes it as long as `lock_cost` cells do.
    Method route(start: Hex, to: Hex, lock_cost: u32 = 1) -> Option<Route> [Slow] {
        let route = map.route(start, to, lock_cost);
        route.map(|it| Route(json!({"cells": it.cells(), "locks": it.locks(), "cost": it.cost()})))
    }

    /// The stretches of water that each lie at one level.
    Method pounds() -> Vec<Pound> [Slow] {
        let pounds = map.pounds().into_iter();
        pounds.map(|it| Pound(json!({"level": it.level(), "cells": it.cells()}))).collect()
    }

    /// A copy with an area solved again, in which all rules still hold.
    ///
    /// `area` has `around` and `radius`, `from` and `to`, or `cells`. The pins and biomes of the
    /// config `extra` hold for this once, within that area.
    Method regenerate(
        area: Area,
        seed: u64,
        extra: File<'_, Config> = {},
        on_progress: Option<OnProgress>,
    ) -> Map [Slow] {
        let extra = extra.load(Config::from_json_with_warnings)?;
        let solved = map.regenerate_with_config(&area, seed, &extra, call.watch(on_progress));
        call.solved(solved.map_err(|error| Refusal::of_solve(error, map.tileset()))?)
    }

    /// Makes the pinned changes of a config, and as few others as it can. It chooses the area itself.
    Method mend(changes: File<'_, Config>, seed: u64 = 1) -> Mended [Long] {
        call.mended(map, map.mend(&changes.load(Config::from_json_with_warnings)?, seed))?
    }

    /// Makes it keep a whole other config of its size, such as its own with a waypoint more, and
    /// changes as few cells as it can.
    Method refit(config: File<'_, Config>, seed: u64 = 1) -> Mended [Long] {
        call.mended(map, map.refit(&config.for_tiles(map.tileset())?, seed))?
    }

    /// As `mend`, with the changes taken from a copy of its file that was edited by hand, and may
    /// break rules.
    Method mend_edited(edited: File<'_, Map>, seed: u64 = 1) -> Mended [Long] {
        let done = edited.load(|json| match map.mend_edited(json, seed) {
            Err(GenerateError::Invalid(report)) => Err(report),
            other => Ok((other, Report::new())),
        })?;
        call.mended(map, done)?
    }

    /// The cells that differ in the text of a Tiled export that was edited, as a config of pins for
    /// `mend`.
    /// `files` is as for `learn`.
    Method edits_from_tiled(edited: String, files: Option<Files>) -> Config [Long] {
        require_art!();
        let pins = map.edits_from_tiled(&tiled::read(&edited, files.as_ref())?)?;
        pins.into_iter().fold(Config::default(), Config::with_pin)
    }

    /// The text of its file, byte for byte as the command writes it.
    Method to_json() -> String [Long] { map.to_json() }
};
