//! What is legal. Everything here reads a [`View`], so no verdict, list or error can depend on
//! the order of a stack.

mod connection;
mod correction;
mod edit;
mod error;
mod explore;
mod influence;
mod legal;
mod movement;

pub(crate) use connection::joins_unaided;
pub(crate) use correction::{allowed_rotations, orient, with_tile};
pub use error::ActionError;
pub(crate) use explore::Approach;
pub use explore::Zone;
pub use legal::PlayQuery;

use hexgeo::Hex;

use crate::{Action, Draw, Orientation, Piece, PlayerId, Reputation, Sector, View};

impl View {
    /// Whether [`Galaxy::apply`](crate::Galaxy::apply) would accept an action.
    ///
    /// # Errors
    ///
    /// The reason why it would not.
    pub fn check(&self, action: Action) -> Result<(), ActionError> {
        if let Some(player) = action.player() {
            self.check_player(player)?;
        }
        if let Some(hand) = self.hand {
            let allowed = match action {
                Action::Place { player, .. }
                | Action::PlaceAsLaid { player, .. }
                | Action::DrawSecond { player, .. }
                | Action::Discard { player } => player == hand.player,
                Action::Add { .. }
                | Action::Remove { .. }
                | Action::Grant { .. }
                | Action::Revoke { .. }
                | Action::Blueprint { .. }
                | Action::Score { .. }
                | Action::Turn { .. }
                | Action::Swap { .. }
                | Action::TakeBack { .. } => true,
                _ => false,
            };
            if !allowed {
                return Err(ActionError::ExploreUnfinished {
                    player: hand.player,
                    zone: hand.zone,
                    tiles: hand.draw,
                });
            }
        }
        match action {
            Action::Explore { player, zone } => self.check_explore(player, zone).map(drop),
            Action::ExploreNamed { player, zone, tiles } => {
                let ring = self.check_explore(player, zone)?;
                let (draws, named) = (self.draw_size(player, ring), tiles.tiles().len());
                if draws != named {
                    return Err(ActionError::WrongDrawSize { player, draws, named });
                }
                self.check_named_draw(zone, ring, tiles)
            }
            Action::ExploreFirst { player, zone, tile } => {
                let ring = self.check_explore(player, zone)?;
                tile.map_or(Ok(()), |tile| self.check_named_draw(zone, ring, Draw::one(tile)))
            }
            Action::DrawSecond { player, tile } => {
                let (hand, ring) = self.check_second_draw(player)?;
                tile.map_or(Ok(()), |tile| self.check_named_draw(hand.zone, ring, Draw::one(tile)))
            }
            Action::Place { player, tile, rotation, disc } => {
                self.check_place(player, tile, Orientation::Rotation(rotation), disc)
            }
            Action::PlaceAsLaid { player, tile, wormholes, disc } => {
                self.check_place(player, tile, Orientation::Wormholes(wormholes), disc)
            }
            Action::Discard { player } => self.check_hand(player).map(drop),
            Action::PlaceDisc { player, at } => self.check_influence(player, at, None),
            Action::MoveDisc { player, from, to } => {
                self.check_owner(player, from)?;
                self.check_influence(player, to, Some(from))
            }
            Action::RemoveDisc { player, at } => self.check_owner(player, at),
            Action::Colonise { player, at, square } => {
                self.check_owner(player, at)?;
                self.check_add(at, Piece::Cube(square), 1)
            }
            Action::Move { player, ship, from, to } => self.check_move(player, ship, from, to),
            Action::Jump { player, ship, from, to } => self.check_jump(player, ship, from, to),
            Action::Turn { at, orientation } => self.turned(at, orientation).map(drop),
            Action::Swap { at, tile, orientation } => self.swapped(at, tile, orientation).map(drop),
            Action::TakeBack { at, .. } => self.check_take_back(at),
            Action::Add { at, piece, count } => self.check_add(at, piece, count),
            Action::Remove { at, piece, count } => self.check_remove(at, piece, count),
            Action::Grant { player, ability } if self.has_ability(player, ability) => {
                Err(ActionError::AbilityHeld { player, ability })
            }
            Action::Revoke { player, ability } if !self.has_ability(player, ability) => {
                Err(ActionError::AbilityLacked { player, ability })
            }
            Action::Grant { .. } | Action::Revoke { .. } => Ok(()),
            Action::Blueprint { player, class, refit } => match self.blueprint(player, class) {
                Some(_) => edit::check_ranges(refit),
                None => Err(ActionError::WrongOwner { class }),
            },
            Action::Score { edit, .. } => match edit.reputation.map(Reputation::values) {
                Some(None) => Err(ActionError::HiddenReputation {}),
                _ => edit::check_ranges(edit),
            },
        }
    }

    pub(crate) fn check_player(&self, player: PlayerId) -> Result<(), ActionError> {
        let players = self.game.seats.len();
        if player.index() < players {
            Ok(())
        } else {
            Err(ActionError::UnknownPlayer { player, players })
        }
    }

    pub(crate) fn check_sector(&self, cell: Hex) -> Result<&Sector, ActionError> {
        self.map.get(cell).ok_or(ActionError::NoSector { cell })
    }
}
