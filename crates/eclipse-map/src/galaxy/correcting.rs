//! Turning, swapping and taking back a placed tile, and the exact reverse of each.

use std::sync::Arc;

use hexgeo::{DirectionSet, Hex, Rotation};

use super::{Galaxy, Record};
use crate::random::{Purpose, rng_for};
use crate::rules::{allowed_rotations, with_tile};
use crate::stack::Sighting;
use crate::{ActionError, Ring, Sector, TileId, TileKind, ring_radius};

hexgeo_files::draft! {
    /// What a sector was before a correction, apart from the players' pieces, which no correction
    /// touches.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Former {
        /// Its tile.
        pub(crate) tile: TileId,
        /// How far that was turned.
        pub(crate) rotation: Rotation,
        /// Its place in the order of placement, from 0.
        pub(crate) position: u16,
        /// Its ancients.
        pub(crate) ancients: u8 => [omit],
        /// Its guardians.
        pub(crate) guardians: u8 => [omit],
        /// Whether it had a discovery.
        pub(crate) discovery: bool => [omit],
        /// Whether it had a warp portal.
        pub(crate) warp_portal: bool => [omit],
    }
}

impl Former {
    fn restore(self, sector: Sector) -> Sector {
        let Self { ancients, guardians, discovery, warp_portal, .. } = self;
        Sector { ancients, guardians, discovery, warp_portal, ..sector }
    }
}

impl Galaxy {
    fn former(&self, cell: Hex) -> Result<Former, ActionError> {
        let position = self.map.position(cell).ok_or(ActionError::NoSector { cell })?;
        let &Sector { tile, rotation, ancients, guardians, discovery, warp_portal, .. } =
            self.map.at(position);
        let position = position as u16;
        Ok(Former { tile, rotation, position, ancients, guardians, discovery, warp_portal })
    }

    /// Makes this galaxy's own record of a tile show `laid` at `rotation`. Returns the wormholes
    /// that it had, if they were others.
    pub(super) fn amend(
        &mut self,
        tile: TileId,
        rotation: Rotation,
        laid: DirectionSet,
    ) -> Option<DirectionSet> {
        let (old, new) = (self.tile_set().tile(tile)?.wormholes(), laid.rotated(-rotation));
        (old != new).then(|| {
            let tiles = &mut Arc::make_mut(&mut self.view.game).tiles;
            tiles.tile_mut(tile).into_iter().for_each(|tile| tile.wormholes = new);
            old
        })
    }

    /// Puts a turned or swapped sector in the place of the one on its cell.
    pub(super) fn replace(&mut self, sector: Sector) -> Result<Record, ActionError> {
        let former = self.former(sector.cell)?;
        if former.tile != sector.tile {
            // The old tile goes exactly where the new one was, so every pile keeps its size.
            self.view.set_sighting(former.tile, self.sighting(sector.tile));
            self.view.set_sighting(sector.tile, Sighting::Taken);
            if let Some(slot) = self.piles.iter_mut().flatten().find(|id| **id == sector.tile) {
                *slot = former.tile;
            }
        }
        self.view.map.replace(sector);
        Ok(Record::Sector(former))
    }

    pub(super) fn unturn(&mut self, cell: Hex, former: Former) -> Option<()> {
        let sector = self.sector(cell).filter(|sector| sector.tile == former.tile)?;
        self.restore(*sector, former)
    }

    pub(super) fn unswap(&mut self, cell: Hex, tile: TileId, former: Former) -> Option<()> {
        let sector = self.sector(cell).filter(|sector| sector.tile == tile)?;
        self.check_substitute(sector, former.tile).ok()?;
        self.restore(*sector, former)
    }

    fn restore(&mut self, sector: Sector, former: Former) -> Option<()> {
        let tile = self.tile_set().tile(former.tile)?;
        allowed_rotations(tile, sector.cell).contains(former.rotation).then_some(())?;
        let sector = with_tile(&sector, tile, former.rotation).ok()?;
        self.replace(former.restore(sector)).ok().map(drop)
    }

    pub(super) fn take_back(&mut self, cell: Hex, discard: bool) -> Result<Record, ActionError> {
        let former @ Former { tile, .. } = self.former(cell)?;
        self.view.map.remove(former.position.into());
        match self.check_tile(tile)?.kind().stack() {
            None => self.view.set_sighting(tile, Sighting::Out),
            Some(ring) if discard => self.discard(ring, tile),
            Some(ring) => {
                // Not on top: the view, and so the odds, take every order to be as likely.
                let pile = &mut self.piles[ring as usize];
                let mut rng = rng_for(self.seed, Purpose::TakeBack(tile));
                pile.insert(rng.index(pile.len() + 1), tile);
                self.counts_mut(ring).draw += 1;
                self.view.set_sighting(tile, self.stack(ring).counts().in_stack());
            }
        }
        Ok(Record::Sector(former))
    }

    pub(super) fn put_back(&mut self, cell: Hex, discard: bool, former: Former) -> Option<()> {
        let Former { tile, rotation, position, .. } = former;
        let printed = self.tile_set().tile(tile)?;
        let ring = printed.kind().stack();
        let belongs = match printed.kind() {
            TileKind::Guardian => ring_radius(cell) == 2 && printed.is_in_play(self.modules()),
            _ => ring.is_some() && ring == Ring::of(cell),
        };
        let free = self.sector(cell).is_none() && self.hand.is_none_or(|hand| hand.zone != cell);
        let fits = allowed_rotations(printed, cell).contains(rotation)
            && usize::from(position) <= self.map.len();
        (belongs && free && fits).then_some(())?;
        let sector = former.restore(Sector::new(printed, cell, rotation));
        match ring {
            None => (self.sighting(tile) == Sighting::Out).then_some(())?,
            Some(ring) if discard => self.undiscard(ring, tile)?,
            Some(ring) => {
                let pile = &mut self.piles[ring as usize];
                pile.remove(pile.iter().position(|&other| other == tile)?);
                self.counts_mut(ring).draw -= 1;
            }
        }
        self.view.set_sighting(tile, Sighting::Taken);
        self.view.map.insert(position.into(), sector);
        Some(())
    }
}
