//! Building a player's view: the one place that decides what a player knows of a state.

use std::sync::Arc;

use super::View;
use crate::state::{
    Access, CastlePiece, Cell, Clock, Dice, Flags, Occupant, Piece, Place, Script, Tally, Tile,
    Tiles,
};
use crate::{Player, State, Viewpoint};

impl State {
    /// What a player knows of this state, or all of it for the referee. It has no trails, since a
    /// state has no history.
    pub fn view(&self, viewpoint: impl Into<Viewpoint>) -> View {
        let viewpoint = viewpoint.into();
        let state = viewpoint.player().map_or_else(|| self.clone(), |player| self.known_to(player));
        View { viewpoint, state, trails: Vec::new() }
    }

    /// Starts from nothing and copies in what was seen, so a field added later stays hidden.
    pub(crate) fn known_to(&self, player: Player) -> Self {
        let mut occupants = Vec::with_capacity(self.pieces.len());
        let tiles = Tiles::new(self.shape(), |cell| {
            let tile = self.tiles[cell].known_to(player);
            if !tile.occupant.is_none() {
                occupants.push((cell, tile.occupant));
            }
            tile
        });
        let contacts = occupants.iter().filter(|(_, occupant)| occupant.index().is_none());
        let mut pieces =
            Vec::from_iter(self.pieces.iter().map(|it| self.piece_known_to(player, it)));
        // Not even the length of the list may tell of a reserve.
        while pieces.pop_if(|piece| piece.is_absent()).is_some() {}
        let mut known = Self {
            setting: Arc::clone(&self.setting),
            tiles,
            pieces,
            script: Script::default(),
            castles: self.castles_known_to(player).collect(),
            clock: self.clock_known_to(player),
            tallies: Default::default(),
            dice: Dice::default(),
            held: self.held_known_to(player).collect(),
            contacts: contacts.map(|&(cell, _)| cell).collect(),
        };
        for (cell, occupant) in occupants {
            known.occupy(cell, occupant);
        }
        let enemy = player.opponent();
        let enemies = known.pieces.iter().filter(|it| it.player == enemy && !it.is_absent());
        let starting_soldiers = enemies.map(|piece| self.table(piece).figures.soldiers).sum();
        known.tallies[enemy.index()] = Tally { starting_soldiers, ..known.count(enemy) };
        known.tallies[player.index()] = self.tallies[player.index()];
        known
    }

    pub(super) fn castles_known_to(
        &self,
        player: Player,
    ) -> impl Iterator<Item = CastlePiece> + Clone {
        self.castles.iter().copied().filter(move |it| self.tiles[it.cell].is_explored_by(player))
    }

    /// That the enemy has a command under way is not for the player to know.
    pub(super) fn clock_known_to(&self, player: Player) -> Clock {
        Clock { animating: self.clock.animating && self.clock.current == player, ..self.clock }
    }

    pub(super) fn held_known_to(&self, player: Player) -> impl Iterator<Item = u32> {
        let counts = self.objectives().iter().zip(&self.held);
        counts.map(move |(objective, &held)| if objective.player == player { held } else { 0 })
    }

    /// An enemy that has yet to arrive is like any other that has not been seen. A reserve is unknown
    /// to its own side until it arrives, and to the enemy until that has had it in full sight.
    pub(super) fn piece_known_to(&self, player: Player, piece: &Piece) -> Piece {
        let is_met = match piece.player == player {
            true => piece.due().is_none(),
            false => piece.glimpse.is_some(),
        };
        if piece.is_absent() || (piece.is_secret && !is_met) {
            return Piece::absent(self.rules());
        }
        let access = piece.access.min(Access::Name);
        if piece.player == player {
            // What the enemy has seen of it is the enemy's secret.
            return Piece { glimpse: None, ..*piece };
        }
        if piece.field().is_some_and(|cell| self.tiles[cell].is_visible_to(player)) {
            return Piece {
                flags: Flags { gate: false, ..piece.flags },
                access,
                is_secret: false,
                ..*piece
            };
        }
        let fresh = Piece::fresh(self.rules(), piece.player, piece.kind);
        let soldiers = piece.glimpse.map_or(fresh.soldiers, |glimpse| glimpse.soldiers);
        let place = if soldiers == 0 { Place::Dead } else { Place::Unknown };
        Piece { place, soldiers, glimpse: piece.glimpse, access, ..fresh }
    }

    /// In a view's state: the cells of the units in partial sight.
    pub(crate) fn contacts(&self) -> impl Iterator<Item = Cell> {
        // A guess may have put a name to one.
        self.contacts.iter().copied().filter(|&cell| self.tiles[cell].occupant.index().is_none())
    }
}

impl Tile {
    /// The tile in a player's view, but for the count of its neighbours.
    pub(super) fn known_to(&self, player: Player) -> Self {
        let own = player.index();
        let mut tile = Self::unseen(self.known[own]);
        tile.known[own] = self.known[own];
        tile.sight[own] = self.sight[own];
        tile.occupant = self.occupant_for(player);
        if !tile.occupant.is_none() && !self.is_visible_to(player) {
            tile.occupant = Occupant::contact(player.opponent());
        }
        tile
    }
}
