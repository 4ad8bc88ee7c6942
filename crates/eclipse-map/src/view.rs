use std::sync::Arc;

use hexgeo::Hex;

use crate::ability::Abilities;
use crate::boards::Boards;
use crate::ids::MAX_PLAYERS;
use crate::map::Map;
use crate::stack::{Sighting, Supply};
use crate::{
    Ability, Hand, Module, Player, PlayerId, Ring, Sector, Species, Stack, TileId, TileSet,
};

/// What is fixed at setup. All clones of a galaxy share one, until a tile is amended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Game {
    pub(crate) tiles: TileSet,
    /// The opt-in modules that are on, sorted, each once.
    pub(crate) modules: Vec<Module>,
    /// Each player's species and home tile.
    pub(crate) seats: Vec<(Species, TileId)>,
}

/// All that the players know: a galaxy without the order of its stacks, the values of reputation
/// tiles, its random state and its history.
///
/// Every question about the rules is a method here, so no answer can leak what is hidden. A
/// [`Galaxy`](crate::Galaxy) dereferences to its view, and so has all these methods too. Give an
/// AI `galaxy.view()`; it can [`deal`](Self::deal) galaxies of its own to search in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    pub(crate) game: Arc<Game>,
    pub(crate) abilities: [Abilities; MAX_PLAYERS],
    /// Shared, because a search clones a view far more often than it changes these.
    pub(crate) boards: Arc<Boards>,
    pub(crate) map: Map,
    pub(crate) supply: Supply,
    pub(crate) hand: Option<Hand>,
}

impl View {
    /// A view with these sectors and empty stacks, whose players start as their species do.
    /// The sectors must be on distinct cells, and include every seat's home.
    pub(crate) fn new(game: Game, sectors: Vec<Sector>) -> Self {
        let mut abilities = [Abilities::default(); MAX_PLAYERS];
        for (abilities, (species, _)) in abilities.iter_mut().zip(&game.seats) {
            *abilities = species.0.abilities;
        }
        let sightings = game.tiles.tiles().iter().map(|tile| {
            let stacked = tile.kind().stack().is_some() && tile.is_in_play(&game.modules);
            if stacked { Sighting::Unseen } else { Sighting::Out }
        });
        let supply = Supply { sightings: sightings.collect(), counts: Default::default() };
        let boards = Arc::new(Boards::new(game.seats.iter().map(|seat| &seat.0), &game.tiles));
        let mut view =
            Self { game: Arc::new(game), abilities, boards, map: Map::new(), supply, hand: None };
        for sector in sectors {
            view.set_sighting(sector.tile, Sighting::Taken);
            view.map.push(sector);
        }
        view
    }

    /// The tiles that this game is played with.
    #[inline]
    pub fn tile_set(&self) -> &TileSet {
        &self.game.tiles
    }

    /// The opt-in modules that are on.
    pub fn modules(&self) -> &[Module] {
        &self.game.modules
    }

    /// The players' ids, from 1. The iterator does not borrow the view.
    pub fn player_ids(&self) -> impl ExactSizeIterator<Item = PlayerId> + Clone + use<> {
        (0..self.game.seats.len()).map(PlayerId::from_index)
    }

    /// The players, in order of id.
    pub fn players(&self) -> impl Iterator<Item = Player<'_>> {
        self.player_ids().filter_map(|id| self.player(id))
    }

    /// One player, if they are in the game.
    pub fn player(&self, id: PlayerId) -> Option<Player<'_>> {
        let (species, home) = self.game.seats.get(id.index())?;
        Some(Player {
            id,
            species,
            home: self.find_tile(*home)?,
            abilities: self.abilities[id.index()],
        })
    }

    /// Whether a player has an ability, from their species or by a grant.
    #[inline]
    pub fn has_ability(&self, player: PlayerId, ability: Ability) -> bool {
        let abilities = self.abilities.get(player.index());
        abilities.is_some_and(|abilities| abilities.contains(ability))
    }

    /// The sectors, in order of placement: the centre, the homes, the guardians, then the rest.
    pub fn sectors(&self) -> impl DoubleEndedIterator<Item = &Sector> + ExactSizeIterator + Clone {
        self.map.iter()
    }

    /// The sectors that have a player's disc, in order of placement.
    pub fn sectors_of(&self, player: PlayerId) -> impl Iterator<Item = &Sector> {
        self.map.iter().filter(move |sector| sector.owner == Some(player))
    }

    /// The sector on a cell, unless that is still empty.
    #[inline]
    pub fn sector(&self, cell: Hex) -> Option<&Sector> {
        self.map.get(cell)
    }

    /// The sector that a tile has become, if it is on the map.
    pub fn find_tile(&self, tile: TileId) -> Option<&Sector> {
        self.map.iter().find(|sector| sector.tile == tile)
    }

    /// What is known of a ring's stack.
    pub fn stack(&self, ring: Ring) -> Stack<'_> {
        Stack { tiles: &self.game.tiles, supply: &self.supply, ring }
    }

    /// The tiles that an explorer has drawn and must now place or discard.
    pub fn hand(&self) -> Option<Hand> {
        self.hand
    }

    pub(crate) fn sighting(&self, tile: TileId) -> Sighting {
        let index = self.game.tiles.index_of(tile);
        index.map_or(Sighting::Out, |index| self.supply.sightings[index])
    }

    pub(crate) fn set_sighting(&mut self, tile: TileId, sighting: Sighting) {
        if let Some(index) = self.game.tiles.index_of(tile) {
            self.supply.sightings[index] = sighting;
        }
    }
}
