//! What the rules of a world ask about each piece.

use std::collections::BTreeMap;

use crate::TileSet;
use crate::config::Steering;
use crate::solve::palette::{Palette, Piece};

/// A variant at a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stand(pub(super) u16);

impl Stand {
    pub(super) fn new(variant: u16, level: u8) -> Self {
        Self(variant << 4 | u16::from(level))
    }

    pub(super) fn variant(self) -> u16 {
        self.0 >> 4
    }

    pub(super) fn level(self) -> u8 {
        self.0 as u8 & 15
    }
}

pub(super) struct Pieces {
    pub(super) tiles: TileSet,
    /// Only those that can be surrounded, since a world has no boundary for the others.
    pub(super) list: Vec<Piece>,
    /// The sockets of each net: water, then the config's networks.
    pub(super) nets: Vec<u64>,
    pub(super) steering: Steering,
}

/// The sides that show a socket of `net`.
pub(super) fn sides_in(sockets: [u8; 6], net: u64) -> u8 {
    (0..6).map(|side| ((net >> sockets[side] & 1) as u8) << side).sum()
}

/// The most sides that are joined in `net`.
pub(super) fn degree(sockets: [u8; 6], joined: [u8; 6], net: u64) -> u32 {
    let sides = sides_in(sockets, net);
    joined.iter().map(|channel| (channel & sides).count_ones()).max().unwrap_or(0)
}

impl Pieces {
    pub(super) fn new(tiles: &TileSet, steering: Steering) -> Self {
        let mut known = BTreeMap::new();
        let class = |tile: usize| {
            let rules = steering.spacing.iter().map(|gap| [gap.tiles[tile], gap.from[tile]]);
            *known.entry(rules.collect::<Vec<_>>()).or_insert(tile)
        };
        let classes: Vec<usize> = (0..tiles.tiles().len()).map(class).collect();
        let list = Palette::new(tiles, Some(&classes), steering.levels).pieces;
        let wet = tiles.socket_mask(|socket| socket.is_wet());
        let nets = [wet]
            .into_iter()
            .chain(steering.networks.iter().copied().map(crate::solve::mask))
            .collect();
        let mut pieces = Self { tiles: tiles.clone(), list, nets, steering };
        while pieces.drop_misfits() {}
        pieces
    }

    /// Drops the pieces with a side that nothing meets. True if there were any.
    fn drop_misfits(&mut self) -> bool {
        let shown: [Vec<_>; 6] = std::array::from_fn(|side| {
            let mut labels: Vec<_> = self.list.iter().map(|piece| piece.labels()[side]).collect();
            labels.sort_unstable();
            labels.dedup();
            labels
        });
        let before = self.list.len();
        self.list.retain(|piece| {
            let is_met = |(side, ours)| {
                let theirs: &Vec<_> = &shown[crate::lattice::opposite(side)];
                theirs.iter().any(|&theirs| Piece::meets(&self.tiles, ours, theirs))
            };
            piece.labels().into_iter().enumerate().all(is_met)
        });
        self.list.len() < before
    }

    /// The most sides that any piece joins in a net.
    pub(super) fn widest(&self, net: usize) -> u32 {
        let degrees = self.list.iter().map(|p| degree(p.sockets, p.joined, self.nets[net]));
        degrees.max().unwrap_or(0)
    }

    pub(super) fn tile_of(&self, variant: u16) -> usize {
        self.tiles.table()[usize::from(variant)].tile.into()
    }
}
