//! The whole state of a game, and the only code that changes it.

mod apply;
mod bookkeeping;
mod correcting;
mod drawing;
mod history;
mod simulate;
mod undo;

pub(crate) use correcting::Former;
pub(crate) use drawing::{Origin, Pull};
pub(crate) use history::{History, Record, Step};

use std::ops::Deref;

use hexgeo::Rng;

use crate::ids::MAX_PLAYERS;
use crate::random::{Purpose, rng_for};
use crate::stack::Sighting;
use crate::{Action, Reputation, Ring, TileId, View};

/// A game's whole galaxy: its public [`View`], the order of its stacks, the values of the
/// reputation tiles, its random state and the actions that led here.
///
/// It dereferences to the view, which answers every question about the rules. It changes only by
/// [`apply`](Self::apply) and [`undo`](Self::undo), so it is always valid. A clone copies the
/// sectors and stacks, and shares the tile set and the history.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Galaxy {
    pub(crate) view: View,
    /// Indexed by ring; the top tile first.
    pub(crate) piles: [Vec<TileId>; 3],
    /// With a ring and its count of reshuffles, this fixes the order of a reshuffled stack.
    pub(crate) seed: u64,
    /// For each player. The view has only their number.
    pub(crate) reputation: [Reputation; MAX_PLAYERS],
    pub(crate) history: History,
}

/// Where a tile is. Each tile of the set is in exactly one of these places.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Location {
    /// On the map.
    Map,
    /// Face down in its ring's stack.
    Stack,
    /// In its ring's discard pile.
    Discards,
    /// Drawn, and not yet placed or discarded.
    Hand,
    /// Out of the game.
    Box,
}

impl Galaxy {
    /// What all the players know. Clone it to keep it.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The seed of its reshuffles, which the players do not know. A galaxy from
    /// [`new`](Self::new) has the one that it was set up with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// A ring's face-down tiles, the top one first. The players do not know this.
    pub fn stack_order(&self, ring: Ring) -> &[TileId] {
        &self.piles[ring as usize]
    }

    /// Where a tile is, if the set has it. The players cannot tell the stack from the box.
    pub fn location(&self, tile: TileId) -> Option<Location> {
        let ring = self.tile_set().tile(tile)?.kind().stack();
        let held = self.hand().is_some_and(|hand| hand.tiles().contains(&tile));
        Some(match self.sighting(tile) {
            Sighting::Taken if held => Location::Hand,
            Sighting::Taken => Location::Map,
            Sighting::Discarded => Location::Discards,
            _ if ring.is_some_and(|ring| self.stack_order(ring).contains(&tile)) => Location::Stack,
            _ => Location::Box,
        })
    }

    /// The actions that [`undo`](Self::undo) can take back, the latest first.
    pub fn history(&self) -> impl Iterator<Item = Action> + '_ {
        self.history.iter().map(|step| step.action)
    }
}

impl Deref for Galaxy {
    type Target = View;

    #[inline]
    fn deref(&self) -> &View {
        &self.view
    }
}

impl View {
    /// Deals one of the galaxies that have this view, each as likely as any other, for a search
    /// to play in. It has no history, and its own view equals this one. A hidden reputation tile
    /// gets any value from 1 to 4.
    pub fn deal(&self, seed: u64) -> Galaxy {
        // Not the streams of a setup, so that the real game's seed is as good a guess as any other.
        let mut rng = rng_for(seed, Purpose::Deal);
        let reshuffle_seed = rng.next_u64();
        let mut galaxy = self.clone().shuffled(&mut rng, reshuffle_seed, |_, _| None);
        galaxy.deal_reputation(&mut rng);
        galaxy
    }

    /// Fills the stacks from their candidates. `seed` is kept for the reshuffles. An `extra` tile
    /// is shuffled with a stack, and then taken out.
    pub(crate) fn shuffled(
        self,
        rng: &mut Rng,
        seed: u64,
        extra: fn(&View, Ring) -> Option<TileId>,
    ) -> Galaxy {
        let piles = Ring::EACH.map(|ring| {
            let (stack, extra) = (self.stack(ring), extra(&self, ring));
            let mut pile: Vec<TileId> = stack.candidates().chain(extra).collect();
            pile.sort_unstable();
            rng.shuffle(&mut pile);
            pile.retain(|&tile| Some(tile) != extra);
            pile.truncate(stack.len());
            pile
        });
        let (reputation, history) = Default::default();
        Galaxy { view: self, piles, seed, reputation, history }
    }
}
