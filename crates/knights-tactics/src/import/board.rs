//! The terrain of a Tiled map, on a board of pointy-top hexes.

use std::collections::{BTreeMap, BTreeSet};

use hexgeo::{Hex, Orientation, Rotation};
use hexgeo_files::form::At;
use hexgeo_files::json::same_word;
use hexgeo_files::text::{quoted, shortened};
use hexgeo_files::tiled::{Gid, Tile};
use hexgeo_files::{Code, TiledMap};

use crate::{BoardSize, Pos, Rules, Terrain, TerrainType};

pub(super) struct Board<'r> {
    pub(super) size: BoardSize,
    /// Row by row; `None` where the map is empty.
    terrain: Vec<Option<&'r TerrainType>>,
    /// With the quarter turn of a flat-top map, 30° of this comes from its hexes being pointy.
    turn: Rotation,
    shift: Hex,
}

/// Finds the terrain of tiles.
struct Legend<'a, 'r> {
    map: &'a TiledMap,
    given: &'a BTreeMap<String, String>,
    rules: &'r Rules,
    used: BTreeSet<&'a str>,
}

impl<'r> Legend<'_, 'r> {
    /// What `--terrain` calls a tile.
    fn name(&self, tile: Tile<'_>) -> String {
        match self.map.tilesets() {
            [_] => tile.id.to_string(),
            _ => format!("{}:{}", tile.tileset.name(), tile.id),
        }
    }

    fn find(&self, name: &str) -> Option<&'r TerrainType> {
        let mut types = self.rules.terrain_types().iter();
        self.rules.terrain_type(name).or_else(|| types.find(|it| same_word(it.name(), name)))
    }

    fn terrain(&mut self, tile: Tile<'_>, at: &At<'_>) -> Option<&'r TerrainType> {
        let keys = [
            format!("{}:{}", tile.tileset.name(), tile.id),
            self.name(tile),
            tile.class().to_owned(),
        ];
        let given: Vec<_> = keys.iter().filter_map(|key| self.given.get_key_value(key)).collect();
        self.used.extend(given.iter().map(|(key, _)| key.as_str()));
        let property = tile
            .properties()
            .get("terrain")
            .map(|it| it.as_str().map_or(it.to_string(), str::to_owned));
        let Some(name) =
            given.first().map(|(_, name)| (*name).clone()).or(property.filter(|it| !it.is_empty()))
        else {
            return self.find(tile.class());
        };
        self.find(&name).or_else(|| {
            let message =
                format!("tile {}: there is no terrain {}", self.name(tile), quoted(&name));
            at.unknown(message, &name, self.rules.terrain_types().iter().map(TerrainType::name))
        })
    }

    fn list(&self, ids: &BTreeSet<u32>) -> String {
        let name = |tile: Tile<'_>| match tile.class() {
            "" => self.name(tile),
            class => format!("{} ({class})", self.name(tile)),
        };
        let names: Vec<String> =
            ids.iter().filter_map(|&id| self.map.tile(Gid(id))).map(name).collect();
        shortened(&names.join(", "), 2000).into_owned()
    }
}

impl<'r> Board<'r> {
    pub(super) fn new(
        map: &TiledMap,
        given: &BTreeMap<String, String>,
        rules: &'r Rules,
        at: &At<'_>,
    ) -> Option<Self> {
        let mut board = Self::around(map, at)?;
        let mut legend = Legend { map, given, rules, used: BTreeSet::new() };
        let mut known: BTreeMap<u32, Option<&TerrainType>> = BTreeMap::new();
        // The tiles that leave a hex without terrain.
        let mut bare = BTreeSet::new();
        for index in 0..map.layers()[0].cells.len() {
            let gids =
                map.layers().iter().map(|layer| layer.cells[index]).filter(|gid| gid.id() != 0);
            let mut terrain_of = |gid: Gid| {
                *known.entry(gid.id()).or_insert_with(|| legend.terrain(map.tile(gid)?, at))
            };
            let terrain = gids.clone().filter_map(&mut terrain_of).last();
            bare.extend(gids.map(Gid::id).filter(|_| terrain.is_none()));
            if let Some(pos) = board.pos(map.cell(index)) {
                board.terrain[board.size.index(pos)] = terrain;
            }
        }
        let unnamed = known.iter().filter(|(id, terrain)| terrain.is_none() && !bare.contains(id));
        let unnamed: BTreeSet<u32> = unnamed.map(|(&id, _)| id).collect();
        let advice = "give each a terrain property or class in Tiled, or --terrain ID=NAME";
        if at.error_count() > 0 {
            return None;
        } else if !bare.is_empty() {
            at.error(
                Code::Missing,
                format_args!("these tiles have no terrain: {}; {advice}", legend.list(&bare)),
            );
        }
        if !unnamed.is_empty() {
            let tiles = legend.list(&unnamed);
            at.warn(
                Code::Unused,
                format_args!(
                    "these tiles have no terrain, so that of another layer counts: {tiles}"
                ),
            );
        }
        for key in given.keys().filter(|key| !legend.used.contains(key.as_str())) {
            at.warn(
                Code::Unused,
                format_args!("a terrain is given for {}, which is no tile of the map", quoted(key)),
            );
        }
        Some(board)
    }

    /// The smallest empty board that holds the map.
    fn around(map: &TiledMap, at: &At<'_>) -> Option<Self> {
        let ([columns, rows], most) = (map.size(), BoardSize::MAX_SIDE);
        let too_large = || {
            at.fail(
                Code::TooLarge,
                format_args!("this {columns}x{rows} map does not fit a board of {most}x{most}"),
            )
        };
        if columns.max(rows) > most as usize {
            return too_large();
        }
        let turn = Rotation::wrapping(if map.orientation() == Orientation::Flat { -2 } else { 0 });
        let cells = (0..columns * rows).map(|index| map.cell(index).rotated(turn));
        let top = cells.clone().map(|cell| cell.r).min()?;
        let positions = cells.map(|cell| Pos::from(cell - Hex::new(0, top)));
        let left = positions.clone().map(|pos| pos.x).min()?;
        let [right, bottom] = positions.fold([left, 0], |[x, y], pos| [x.max(pos.x), y.max(pos.y)]);
        let Some(size) = BoardSize::new((right - left + 1) as u32, bottom as u32 + 1) else {
            return too_large();
        };
        Some(Self { size, terrain: vec![None; size.area()], turn, shift: Hex::new(left, top) })
    }

    /// Where a cell of the map is, if it is on the board.
    pub(super) fn pos(&self, cell: Hex) -> Option<Pos> {
        Some(Pos::from(cell.rotated(self.turn) - self.shift)).filter(|&pos| self.size.contains(pos))
    }

    pub(super) fn is_passable(&self, pos: Pos) -> bool {
        self.size.contains(pos)
            && self.terrain[self.size.index(pos)].is_some_and(|it| it.base().is_passable())
    }

    /// The letters of each row.
    pub(super) fn rows(&self) -> Vec<String> {
        let letter = |terrain: &Option<&TerrainType>| {
            terrain.map_or(Terrain::DeepWater.letter(), TerrainType::letter)
        };
        self.terrain
            .chunks(self.size.width() as usize)
            .map(|row| row.iter().map(letter).collect())
            .collect()
    }
}
