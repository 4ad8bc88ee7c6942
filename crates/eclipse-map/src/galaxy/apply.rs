use hexgeo::{Hex, Rotation};

use super::{Galaxy, Record, Step};
use crate::{
    Action, ActionError, Draw, Hand, Outcome, Piece, PlayerId, Ring, Sector, Squares, TileId,
};

impl Galaxy {
    /// Carries out an action, and records it for [`undo`](Self::undo).
    ///
    /// # Errors
    ///
    /// The reason why [`check`](crate::View::check) refuses the action. Nothing has changed then.
    pub fn apply(&mut self, action: Action) -> Result<Outcome, ActionError> {
        self.check(action)?;
        let mut outcome = Outcome::default();
        let record = match action {
            Action::Explore { player, zone } => self.draw(player, zone, None, &mut outcome)?,
            Action::ExploreNamed { player, zone, tiles } => {
                self.draw(player, zone, Some(tiles), &mut outcome)?
            }
            Action::Place { player, tile, rotation, disc } => {
                self.place(player, tile, rotation, disc, &mut outcome)?
            }
            Action::PlaceAsLaid { player, tile, wormholes, disc } => {
                let rotation = self.rotation_as_laid(tile, wormholes)?;
                self.place(player, tile, rotation, disc, &mut outcome)?
            }
            Action::Discard { player } => self.empty_hand(self.check_hand(player)?, None),
            Action::Grant { player, ability } | Action::Revoke { player, ability } => {
                self.view.abilities[player.index()].toggle(ability);
                Record::Nothing
            }
            _ => {
                if let Some(transfer) = Transfer::of(action) {
                    outcome.returned_cubes = self.transfer(transfer);
                }
                Record::of_cubes(outcome.returned_cubes)
            }
        };
        self.history.push(Step { action, record });
        Ok(outcome)
    }

    fn draw(
        &mut self,
        player: PlayerId,
        zone: Hex,
        named: Option<Draw>,
        outcome: &mut Outcome,
    ) -> Result<Record, ActionError> {
        let ring = Ring::of(zone).ok_or(ActionError::ZoneTooFar { zone })?;
        let named = named.map(|draw| self.in_drawing_order(draw));
        let name = |nth: usize| named.and_then(|draw| draw.tiles().get(nth).copied());
        let two = self.draw_size(player, ring) == 2;
        let first = self.pull(ring, name(0));
        let second = two.then(|| self.pull(ring, name(1)));
        let draw = second.map_or(Draw::one(first.tile), |s| Draw::two(first.tile, s.tile));
        self.view.hand = Some(Hand { player, zone, draw });
        outcome.drawn = Some(draw);
        outcome.reshuffled = first.reshuffled || second.is_some_and(|pull| pull.reshuffled);
        Ok(Record::Pulls(first, second))
    }

    fn place(
        &mut self,
        player: PlayerId,
        tile: TileId,
        rotation: Rotation,
        disc: bool,
        outcome: &mut Outcome,
    ) -> Result<Record, ActionError> {
        let hand = self.check_hand(player)?;
        let printed = self.check_tile(tile)?;
        let sector = Sector::explored(printed, hand.zone, rotation, disc.then_some(player));
        outcome.took_discovery = printed.has_discovery() && !sector.discovery;
        self.view.map.push(sector);
        Ok(self.empty_hand(hand, Some(tile)))
    }

    fn empty_hand(&mut self, hand: Hand, placed: Option<TileId>) -> Record {
        if let Some(ring) = Ring::of(hand.zone) {
            for &tile in hand.tiles().iter().filter(|&&tile| Some(tile) != placed) {
                self.discard(ring, tile);
            }
        }
        self.view.hand = None;
        Record::Hand(hand)
    }

    /// Carries out a checked transfer, and returns the cubes that left with the pieces.
    pub(super) fn transfer(&mut self, transfer: Transfer) -> Squares {
        let Transfer { piece, count, from, to } = transfer;
        let map = &mut self.view.map;
        let source = from.and_then(|cell| map.get_mut(cell));
        let lost = source.map_or(Squares::NONE, |sector| sector.remove(piece, count));
        if let Some(sector) = to.and_then(|cell| map.get_mut(cell)) {
            sector.add(piece, count);
        }
        lost
    }
}

/// Pieces going from one place to another, where `None` is the caller's supply. Once checked,
/// every action that moves pieces is one of these, and its reverse is another.
#[derive(Clone, Copy)]
pub(super) struct Transfer {
    pub(super) piece: Piece,
    pub(super) count: u8,
    pub(super) from: Option<Hex>,
    pub(super) to: Option<Hex>,
}

impl Transfer {
    pub(super) fn of(action: Action) -> Option<Self> {
        let (piece, count, from, to) = match action {
            Action::PlaceDisc { player, at } => (Piece::Disc(player), 1, None, Some(at)),
            Action::MoveDisc { player, from, to } => (Piece::Disc(player), 1, Some(from), Some(to)),
            Action::RemoveDisc { player, at } => (Piece::Disc(player), 1, Some(at), None),
            Action::Colonise { at, square, .. } => (Piece::Cube(square), 1, None, Some(at)),
            Action::Move { player, ship, from, to } => {
                (Piece::Ship(player, ship), 1, Some(from), Some(to))
            }
            Action::Add { at, piece, count } => (piece, count, None, Some(at)),
            Action::Remove { at, piece, count } => (piece, count, Some(at), None),
            Action::Explore { .. }
            | Action::ExploreNamed { .. }
            | Action::Place { .. }
            | Action::PlaceAsLaid { .. }
            | Action::Discard { .. }
            | Action::Grant { .. }
            | Action::Revoke { .. } => return None,
        };
        Some(Self { piece, count, from, to })
    }
}
