//! What everyone at the table knows about the tiles that are not on the map.

use std::fmt;

use crate::{Ring, Tile, TileId, TileSet};

/// The public knowledge about one tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sighting {
    /// In its ring's stack as first dealt, or in the box: nobody can tell which.
    Unseen,
    /// Discarded, and since shuffled into a new stack.
    Reshuffled,
    Discarded,
    /// On the map or in the hand.
    Taken,
    /// In the box for good: an unused home or guardian, or part of a module that is off.
    Out,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Counts {
    pub(crate) draw: u16,
    pub(crate) discards: u16,
    pub(crate) reshuffles: u32,
}

impl Counts {
    /// How the tiles that may be in the stack are marked. The first reshuffle happens when the
    /// dealt stack is used up, so from then on every unseen tile is known to be in the box.
    pub(crate) fn in_stack(self) -> Sighting {
        if self.reshuffles == 0 { Sighting::Unseen } else { Sighting::Reshuffled }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Supply {
    /// One for each tile, in the order of the tile set.
    pub(crate) sightings: Vec<Sighting>,
    /// Indexed by ring.
    pub(crate) counts: [Counts; 3],
}

/// A ring's stack and discard pile, as the players know them.
#[derive(Clone, Copy)]
pub struct Stack<'a> {
    pub(crate) tiles: &'a TileSet,
    pub(crate) supply: &'a Supply,
    pub(crate) ring: Ring,
}

impl<'a> Stack<'a> {
    /// The number of face-down tiles.
    pub fn len(&self) -> usize {
        self.counts().draw.into()
    }

    /// Whether no face-down tile is left. The next draw then reshuffles the discards.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The face-down and the discarded tiles together. At 0 the ring cannot be explored.
    pub fn remaining(&self) -> usize {
        self.len() + usize::from(self.counts().discards)
    }

    /// How often the discards have been shuffled into a new stack.
    pub fn reshuffles(&self) -> u32 {
        self.counts().reshuffles
    }

    /// The discard pile, in order of id.
    pub fn discards(&self) -> impl Iterator<Item = TileId> + use<'a> {
        self.discarded_tiles().map(Tile::id)
    }

    /// The tiles that the face-down ones may be, in order of id.
    ///
    /// There are more than [`len`](Self::len) while some lie unseen in the box, as outer tiles
    /// do. After a reshuffle they are exactly the tiles of the stack.
    pub fn candidates(&self) -> impl Iterator<Item = TileId> + use<'a> {
        self.candidate_tiles().map(Tile::id)
    }

    pub(crate) fn discarded_tiles(&self) -> impl Iterator<Item = &'a Tile> + Clone + use<'a> {
        self.marked(Some(Sighting::Discarded))
    }

    pub(crate) fn candidate_tiles(&self) -> impl Iterator<Item = &'a Tile> + Clone + use<'a> {
        self.marked((!self.is_empty()).then(|| self.counts().in_stack()))
    }

    fn marked(&self, mark: Option<Sighting>) -> impl Iterator<Item = &'a Tile> + Clone + use<'a> {
        let (tiles, sightings) = (self.tiles, &self.supply.sightings);
        let of_ring = tiles.indices_of(self.ring).iter().copied();
        of_ring
            .filter(move |&index| Some(sightings[index]) == mark)
            .map(move |index| &tiles.tiles()[index])
    }

    pub(crate) fn counts(&self) -> Counts {
        self.supply.counts[self.ring as usize]
    }
}

impl fmt::Debug for Stack<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stack")
            .field("ring", &self.ring)
            .field("len", &self.len())
            .field("candidates", &self.candidates().collect::<Vec<_>>())
            .field("discards", &self.discards().collect::<Vec<_>>())
            .finish()
    }
}
