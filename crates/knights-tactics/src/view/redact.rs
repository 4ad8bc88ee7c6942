//! Building a player's view: the one place that decides what a player knows of a state.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::View;
use crate::state::{
    Access, CastlePiece, Cell, Clock, Dice, Flags, Occupant, Piece, Place, Script, Tally, Tile,
};
use crate::{Player, State, UnitId, Viewpoint};

impl State {
    /// What a player knows of this state, or all of it for the referee. It has no trails, since a
    /// state has no history.
    pub fn view(&self, viewpoint: impl Into<Viewpoint>) -> View {
        let viewpoint = viewpoint.into();
        let state = viewpoint.player().map_or_else(|| self.clone(), |player| self.known_to(player));
        View { viewpoint, state, trails: Vec::new() }
    }

    /// [`view`](Self::view), in the memory of a view that is no longer needed.
    pub fn view_reusing(&self, player: Player, spare: Option<View>) -> View {
        let state = self.redacted(player, spare.map(|view| view.state));
        View { viewpoint: player.into(), state, trails: Vec::new() }
    }

    /// The units that a player knows to be its own, the dead and the expected included: those that
    /// were public from the start, then the reserves that have arrived, each in order of id.
    pub fn known_army(&self, player: Player) -> impl Iterator<Item = UnitId> {
        let those = move |is_secret: bool| {
            let is_listed = move |piece: &Piece| {
                (piece.player, piece.is_secret) == (player, is_secret)
                    && !piece.is_absent()
                    && !(is_secret && piece.due().is_some())
            };
            let pieces = self.pieces.iter().enumerate();
            pieces.filter(move |(_, piece)| is_listed(piece)).map(|(index, _)| UnitId::of(index))
        };
        those(false).chain(those(true))
    }

    pub(crate) fn known_to(&self, player: Player) -> Self {
        self.redacted(player, None)
    }

    /// Starts from nothing and copies in what was seen, so a field added later stays hidden.
    fn redacted(&self, player: Player, spare: Option<Self>) -> Self {
        fn refilled<T>(mut list: Vec<T>, items: impl Iterator<Item = T>) -> Vec<T> {
            list.clear();
            list.extend(items);
            list
        }
        let parts = |it: Self| (Some(it.setting), it.tiles.0, it.pieces, it.castles, it.contacts);
        let (setting, tiles, pieces, castles, contacts) = spare.map(parts).unwrap_or_default();
        // Threads that play one scenario would otherwise contend for its count of references.
        let setting = setting.filter(|it| Arc::ptr_eq(it, &self.setting));
        let mut pieces =
            refilled(pieces, self.pieces.iter().map(|it| self.piece_known_to(player, it)));
        // Not even the length of the list may tell of a reserve.
        while pieces.pop_if(|piece| piece.is_absent()).is_some() {}
        let mut known = Self {
            setting: setting.unwrap_or_else(|| Arc::clone(&self.setting)),
            tiles: match player {
                // Each loop is compiled for its player.
                Player::One => {
                    self.tiles.mapped(self.shape(), tiles, |it| it.known_to(Player::One))
                }
                Player::Two => {
                    self.tiles.mapped(self.shape(), tiles, |it| it.known_to(Player::Two))
                }
            },
            pieces,
            script: Script::default(),
            castles: refilled(castles, self.castles_known_to(player)),
            clock: self.clock_known_to(player),
            tallies: Default::default(),
            dice: Dice::default(),
            held: self.held_known_to(player).collect(),
            contacts: refilled(contacts, std::iter::empty()),
        };
        for cell in self.occupied_cells() {
            let occupant = known.tiles[cell].occupant;
            if !occupant.is_none() {
                known.occupy(cell, occupant);
                known.contacts.extend(occupant.index().is_none().then_some(cell));
            }
        }
        known.contacts.sort_unstable();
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

    /// The cell of each unit in the field, and in a view's state of each contact.
    pub(crate) fn occupied_cells(&self) -> impl Iterator<Item = Cell> {
        self.pieces.iter().filter_map(Piece::field).chain(self.contacts())
    }

    /// In a view's state: the cells of the units in partial sight.
    pub(crate) fn contacts(&self) -> impl Iterator<Item = Cell> {
        // A guess may have put a name to one.
        self.contacts.iter().copied().filter(|&cell| self.tiles[cell].occupant.index().is_none())
    }
}

impl Tile {
    /// The tile in a player's view, but for the count of its neighbours.
    #[inline(always)]
    pub(super) fn known_to(&self, player: Player) -> Self {
        let own = player.index();
        let is_plain = self.is_visible_to(player) | self.occupant.is_none();
        let contact = Occupant::contact(player.opponent());
        let glimpsed = select_unpredictable(self.is_watched_by(player), contact, Occupant::NONE);
        let mut tile = Self::unseen(self.known[own]);
        tile.known[own] = self.known[own];
        tile.sight[own] = self.sight[own];
        tile.occupant = select_unpredictable(is_plain, self.occupant, glimpsed);
        tile
    }
}
