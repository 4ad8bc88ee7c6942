//! The validators that look at cells and edges.

use std::collections::BTreeMap;

use hexgeo::{Direction, Hex};
use hexgeo_files::text::quoted;

use super::finding::{Findings, Spot};
use super::{Draft, DraftSector, Finding, Validator};
use crate::wormholes::Edges;
use crate::{MAX_RING, TileKind, ZoneId, ZoneLayout, ring_radius};

impl Draft {
    /// Errors: a missing centre, two tiles on one cell, a tile outside its ring.
    pub fn validate_geometry(&self) -> Vec<Finding> {
        let mut found = Findings::new(Validator::Geometry);
        let mut occupants = BTreeMap::new();
        for (index, &DraftSector { cell, tile, .. }, printed) in self.known_sectors() {
            let here = || Spot::sector(index, cell);
            match occupants.get(&cell) {
                Some(other) => {
                    found.error(here(), format!("two tiles lie on {cell}: {other} and {tile}"));
                }
                None => drop(occupants.insert(cell, tile)),
            }
            let Some(kind) = printed.map(|tile| tile.kind()) else { continue };
            let (rings, place) = match kind {
                TileKind::Centre => (0..=0, "at (0, 0)".into()),
                TileKind::Inner => (1..=1, "in ring 1".into()),
                TileKind::Middle | TileKind::Home | TileKind::Guardian => {
                    (2..=2, "in ring 2".into())
                }
                TileKind::Outer => (3..=MAX_RING, format!("in rings 3 to {MAX_RING}")),
            };
            let ring = ring_radius(cell);
            if !rings.contains(&ring) {
                let message = format!(
                    "tile {tile} at {cell} is in ring {ring}, but {kind} tiles belong {place}"
                );
                found.error(here(), message);
            }
        }
        for centre in self.tiles.of_kind(TileKind::Centre).map(|tile| tile.id()) {
            let placed =
                self.known_sectors().any(|(_, s, _)| s.tile == centre && s.cell == Hex::ORIGIN);
            if self.is_whole() && !placed {
                let message = format!("the centre is missing: tile {centre} must be at (0, 0)");
                found.error(Spot::new("sectors", Some(Hex::ORIGIN)), message);
            }
        }
        found.list
    }

    /// Errors: wormholes that are not those of the tile at its rotation.
    ///
    /// Warnings: an explored sector that nobody could have placed, because no wormhole, on either
    /// side, lies between it and an earlier sector.
    pub fn validate_connections(&self) -> Vec<Finding> {
        let mut found = Findings::new(Validator::Connections);
        let mut earlier: BTreeMap<Hex, &DraftSector> = BTreeMap::new();
        let whole = self.is_whole();
        for (index, sector, printed) in self.known_sectors() {
            let &DraftSector { cell, tile, rotation, wormholes, .. } = sector;
            let joins = |direction: Direction| {
                earlier.get(&cell.neighbour(direction)).is_some_and(|other| {
                    wormholes.contains(direction) || other.wormholes.contains(direction.opposite())
                })
            };
            if let Some(printed) = printed {
                let turned = printed.wormholes().rotated(rotation);
                let explored = printed.kind().stack().is_some() && ring_radius(cell) <= MAX_RING;
                if wormholes != turned {
                    let message = format!(
                        "tile {tile} at {cell} lists wormholes {}, but at rotation {rotation} it has {}",
                        Edges(wormholes),
                        Edges(turned)
                    );
                    found.error(Spot::sector(index, cell).key("wormholes"), message);
                } else if whole && explored && !Direction::ALL.into_iter().any(joins) {
                    let message = format!(
                        "tile {tile} at {cell} has no wormhole to or from a sector placed before it"
                    );
                    found.warn(Spot::sector(index, cell), message);
                }
            }
            earlier.entry(cell).or_insert(sector);
        }
        found.list
    }

    /// Warnings: placed tiles whose number is not an id of `layout`, for programs that look a
    /// tile's number up as if it were a zone's. The centre counts as `GC`.
    pub fn validate_ids(&self, layout: &ZoneLayout) -> Vec<Finding> {
        let mut found = Findings::new(Validator::Layout);
        for (index, &DraftSector { cell, tile, .. }, printed) in self.known_sectors() {
            let is_centre = printed.is_some_and(|tile| tile.kind() == TileKind::Centre);
            let id = if is_centre { ZoneId::Centre } else { ZoneId::Number(tile.number()) };
            if layout.cell(id).is_err() {
                let name = quoted(layout.name());
                let message = format!("tile {tile} at {cell}: the layout {name} has no id {id}");
                found.warn(Spot::sector(index, cell).key("tile"), message);
            }
        }
        found.list
    }
}
