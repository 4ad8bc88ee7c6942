//! Tiled maps as grids of symbols. A symbol is all that one cell shows: a tile for each layer.

use std::collections::BTreeSet;

use hexgeo::{Direction, Hex, Rotation};
use hexgeo_files::form::At;
use hexgeo_files::text::quoted;
use hexgeo_files::tiled::{Gid, Tile, Tileset};
use hexgeo_files::{Code, TiledMap};
use indexmap::IndexSet;
use serde_json::Value;

use crate::tiles::TiledSource;

/// A symbol's place in [`Samples::symbols`].
pub(super) type Symbol = u32;

pub(super) struct Samples<'a> {
    pub(super) maps: &'a [TiledMap],
    /// For each map, the symbol of each cell that is not empty.
    grids: Vec<Vec<Option<Symbol>>>,
    /// With ids as in `tilesets`.
    pub(super) symbols: IndexSet<Vec<Gid>>,
    /// Each tile set once, with its first id. Those of the first map keep theirs.
    tilesets: Vec<(u32, u32, &'a Tileset)>,
}

impl<'a> Samples<'a> {
    pub(super) fn new(maps: &'a [TiledMap], at: &At<'_>) -> Option<Self> {
        let Some(first) = maps.first() else { return at.fail(Code::Missing, "there is no sample") };
        if maps.iter().any(|map| {
            (map.orientation(), map.hex_size()) != (first.orientation(), first.hex_size())
        }) {
            return at.fail(
                Code::Conflict,
                "the samples' hexes differ in size or in which way they stand",
            );
        }
        let depth = maps.iter().map(|map| map.layers().len()).max()?;
        if depth > TiledSource::MAX_LAYERS {
            let message = format_args!(
                "a sample may show {} layers of tiles, not {depth}; hide some",
                TiledSource::MAX_LAYERS
            );
            return at.fail(Code::TooLarge, message);
        }
        for layer in maps.iter().flat_map(TiledMap::layers).filter(|layer| layer.offset != [0.0; 2])
        {
            at.warn(
                Code::Unused,
                format_args!("the offset of layer {} is not kept", quoted(&layer.name)),
            );
        }
        let mut samples =
            Self { maps, grids: Vec::new(), symbols: IndexSet::new(), tilesets: Vec::new() };
        for map in maps {
            let firsts: Vec<u32> =
                map.tilesets().iter().map(|set| samples.first_gid(set)).collect();
            if firsts.iter().any(|&first| first > Gid::MAX_ID / 32) {
                return at.fail(Code::TooLarge, "the samples' tile sets take too many ids");
            }
            let renumbered = |gid: Gid| {
                let set =
                    map.tilesets().partition_point(|set| set.first_gid <= gid.id()).checked_sub(1);
                set.map_or(Gid(0), |set| {
                    let id = gid.id() - map.tilesets()[set].first_gid + firsts[set];
                    Gid::new(id.min(Gid::MAX_ID), gid.is_mirrored(), gid.rotation())
                })
            };
            let mut stack = vec![Gid(0); depth];
            let mut grid = Vec::new();
            for index in 0..map.layers()[0].cells.len() {
                stack
                    .iter_mut()
                    .zip(map.layers())
                    .for_each(|(gid, layer)| *gid = renumbered(layer.cells[index]));
                grid.push(stack.iter().any(|gid| gid.id() != 0).then(|| samples.symbol(&stack)));
            }
            samples.grids.push(grid);
        }
        Some(samples)
    }

    fn first_gid(&mut self, set: &'a Tileset) -> u32 {
        let known = self.tilesets.iter().find(|(.., known)| known.json == set.json);
        known.map(|known| known.0).unwrap_or_else(|| {
            let free =
                self.tilesets.last().map_or(1, |&(first, count, _)| first.saturating_add(count));
            let first = if self.grids.is_empty() { free.max(set.first_gid) } else { free };
            self.tilesets.push((first, set.id_count.unwrap_or(0), set));
            first
        })
    }

    fn symbol(&mut self, stack: &[Gid]) -> Symbol {
        let known = self.symbols.get_index_of(stack);
        known.unwrap_or_else(|| self.symbols.insert_full(stack.to_vec()).0) as Symbol
    }

    /// For each symbol, what it becomes when a pattern is turned by each rotation.
    ///
    /// A tile that the samples show turned anywhere has a direction, as a road has, and turns with
    /// its pattern. Any other stays upright.
    pub(super) fn add_turns(&mut self) -> Vec<[Symbol; 6]> {
        let turned = self.symbols.iter().flatten().filter(|gid| gid.rotation() != Rotation::ZERO);
        let directed: BTreeSet<u32> = turned.map(|gid| gid.id()).collect();
        let symbols: Vec<Vec<Gid>> = self.symbols.iter().cloned().collect();
        let turns = |stack: Vec<Gid>| {
            Rotation::ALL.map(|by| {
                let turn =
                    |&gid: &Gid| if directed.contains(&gid.id()) { gid.turned(by) } else { gid };
                self.symbol(&stack.iter().map(turn).collect::<Vec<_>>())
            })
        };
        symbols.into_iter().map(turns).collect()
    }

    /// Calls `visit` with the symbols at `offsets` from each cell, where none of them is empty.
    pub(super) fn each_window(&self, offsets: &[Hex], mut visit: impl FnMut(&[Symbol])) {
        let mut window = Vec::new();
        for (map, grid) in self.maps.iter().zip(&self.grids) {
            for cell in
                (0..grid.len()).filter(|&index| grid[index].is_some()).map(|index| map.cell(index))
            {
                window.clear();
                window.extend(offsets.iter().map_while(|&offset| grid[map.index(cell + offset)?]));
                if window.len() == offsets.len() {
                    visit(&window);
                }
            }
        }
    }

    /// Calls `visit` with the symbols of each pair of neighbours.
    pub(super) fn each_pair(&self, mut visit: impl FnMut(Symbol, Symbol)) {
        for side in &Direction::ALL[..3] {
            self.each_window(&[Hex::ORIGIN, side.offset()], |pair| visit(pair[0], pair[1]));
        }
    }

    pub(super) fn tile(&self, gid: Gid) -> Option<Tile<'a>> {
        let &(first, _, set) = self.tilesets.iter().rfind(|set| set.0 <= gid.id())?;
        Some(set.tile(gid.id() - first))
    }

    pub(super) fn source(&self) -> TiledSource {
        let deepest =
            self.maps.iter().rev().map(TiledMap::layers).max_by_key(|layers| layers.len());
        let entry = |&(first, count, set): &(u32, u32, &Tileset)| {
            let mut json: Value = set.json.clone();
            json["firstgid"] = first.into();
            if json["tilecount"].is_null() {
                json["tilecount"] = count.into();
            }
            json
        };
        TiledSource {
            layers: deepest.into_iter().flatten().map(|layer| layer.name.clone()).collect(),
            tilesets: self.tilesets.iter().map(entry).collect(),
        }
    }
}
