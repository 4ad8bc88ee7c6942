use hexgeo_files::draft;

use super::influence::Support;
use crate::{Ability, Action, ActionError, Hand, Piece, PlayerId, Sector, ShipClass, Square, View};

/// Room for the plays of most positions, which saves growing the list.
const USUAL_ACTIONS: usize = 32;

draft! {
    /// Which of a player's legal plays to list, for [`View::plays`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct PlayQuery {
        /// The player.
        pub player: PlayerId,
        /// Leave out rotations that look like a lower one.
        pub distinct: bool => [omit],
        /// Leave out exploring zones that no wormhole of the player faces.
        pub faced: bool => [omit],
        /// List each explore as one that draws a tile at a time, as Draco may.
        pub one_at_a_time: bool => [omit],
    }
}

impl PlayQuery {
    /// All the plays of this player.
    pub fn new(player: PlayerId) -> Self {
        Self { player, distinct: false, faced: false, one_at_a_time: false }
    }
}

impl View {
    /// Every play that [`check`](Self::check) accepts from a player, each once.
    ///
    /// Between the two steps of exploring, the explorer has the placements (by tile, then
    /// rotation, without and with a disc), a second draw if one is open, and the discard; nobody
    /// else has any. Otherwise the order is: explore, place a disc, move a disc, remove a disc,
    /// colonise, move a ship, jump. Each [`Explore`](Action::Explore) may also be played as
    /// [`ExploreFirst`](Action::ExploreFirst).
    ///
    /// Turn order, action counts and the supply of pieces are not considered.
    pub fn legal_actions(&self, player: PlayerId) -> Vec<Action> {
        let mut actions = Vec::with_capacity(USUAL_ACTIONS);
        self.legal_actions_into(player, &mut actions);
        actions
    }

    /// [`legal_actions`](Self::legal_actions), replacing the contents of a buffer that a search
    /// can reuse.
    pub fn legal_actions_into(&self, player: PlayerId, actions: &mut Vec<Action>) {
        actions.clear();
        match self.hand {
            Some(hand) if hand.player == player => self.list_placements(hand, actions),
            Some(_) => {}
            None => {
                let zones = self.explorable_zones(player).into_iter();
                actions.extend(zones.map(|zone| Action::Explore { player, zone: zone.cell }));
                self.list_influence(player, actions);
                self.list_colonies(player, actions);
                self.list_moves(player, actions);
            }
        }
    }

    /// The [`legal_actions`](Self::legal_actions) that the query asks for.
    ///
    /// # Errors
    ///
    /// If the player is not in the game.
    pub fn plays(&self, query: &PlayQuery) -> Result<Vec<Action>, ActionError> {
        let &PlayQuery { player, distinct, faced, one_at_a_time } = query;
        self.check_player(player)?;
        let as_asked = |action| match (action, self.hand) {
            (Action::Explore { zone, .. }, _)
                if faced && self.approach(player, zone).faced.is_empty() =>
            {
                None
            }
            (Action::Explore { zone, .. }, _) if one_at_a_time => {
                Some(Action::ExploreFirst { player, zone, tile: None })
            }
            (Action::Place { tile, rotation, .. }, Some(hand)) if distinct => self
                .distinct_rotations(player, hand.zone, tile)
                .contains(rotation)
                .then_some(action),
            _ => Some(action),
        };
        Ok(self.legal_actions(player).into_iter().filter_map(as_asked).collect())
    }

    fn list_placements(&self, hand: Hand, actions: &mut Vec<Action>) {
        let player = hand.player;
        for &tile in hand.tiles() {
            let may_claim = self.check_tile(tile).is_ok_and(|t| self.may_claim(player, t));
            for rotation in self.legal_rotations(player, hand.zone, tile) {
                actions.push(Action::Place { player, tile, rotation, disc: false });
                if may_claim {
                    actions.push(Action::Place { player, tile, rotation, disc: true });
                }
            }
        }
        if self.check_second_draw(player).is_ok() {
            actions.push(Action::DrawSecond { player, tile: None });
        }
        actions.push(Action::Discard { player });
    }

    fn list_influence(&self, player: PlayerId, actions: &mut Vec<Action>) {
        let targets: Vec<_> = self
            .map
            .iter()
            .filter(|sector| sector.owner.is_none() && self.hostile(player, sector) == 0)
            .map(|sector| (sector.cell, self.support(player, sector)))
            .filter(|&(_, support)| support != Support::Nothing)
            .collect();
        let owned = || self.sectors_of(player).map(|sector| sector.cell);
        actions.extend(targets.iter().map(|&(at, _)| Action::PlaceDisc { player, at }));
        for from in owned() {
            let open = targets.iter().filter(|(_, support)| support.holds_without(Some(from)));
            actions.extend(open.map(|&(to, _)| Action::MoveDisc { player, from, to }));
        }
        actions.extend(owned().map(|at| Action::RemoveDisc { player, at }));
    }

    fn list_colonies(&self, player: PlayerId, actions: &mut Vec<Action>) {
        for sector in self.sectors_of(player) {
            for &square in Square::ALL {
                if sector.cubes[square] < sector.squares[square] {
                    actions.push(Action::Colonise { player, at: sector.cell, square });
                }
            }
        }
    }

    fn list_moves(&self, player: PlayerId, actions: &mut Vec<Action>) {
        let sources = || self.map.iter().filter(|sector| self.unpinned(player, sector) > 0);
        for near in sources() {
            for far in self.linked(player, near) {
                let (from, to) = (near.cell, far.cell);
                let ships = movable(player, near, far);
                actions.extend(ships.map(|ship| Action::Move { player, ship, from, to }));
            }
        }
        if !self.has_ability(player, Ability::JumpDrive) {
            return;
        }
        for near in sources() {
            for far in self.map.around(near.cell).map(|(_, position)| self.map.at(position)) {
                let (from, to) = (near.cell, far.cell);
                let ships = movable(player, near, far);
                actions.extend(ships.map(|ship| Action::Jump { player, ship, from, to }));
            }
        }
    }
}

/// The classes of which a player has a ship in one sector that can move, and room in another.
#[inline]
fn movable(player: PlayerId, near: &Sector, far: &Sector) -> impl Iterator<Item = ShipClass> {
    ShipClass::ALL.iter().copied().filter(move |&ship| {
        let piece = Piece::Ship(player, ship);
        ship.can_move() && near.count(piece) > 0 && far.count(piece) < far.capacity(piece)
    })
}
