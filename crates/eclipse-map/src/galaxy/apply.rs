use hexgeo::{DirectionSet, Hex, Rotation};

use super::{Galaxy, Record, Step};
use crate::rules::orient;
use crate::{
    Action, ActionError, Draw, Hand, Orientation, Outcome, Piece, PlayerId, Ring, Sector, Squares,
    TileId,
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
        let mut amended = None;
        let mut amend = |galaxy: &mut Self, tile, rotation, wormholes| {
            amended = galaxy.amend(tile, rotation, wormholes);
            amended.map(|_| tile)
        };
        let record = match action {
            Action::Explore { player, zone } => {
                self.draw(player, zone, None, false, &mut outcome)?
            }
            Action::ExploreNamed { player, zone, tiles } => {
                self.draw(player, zone, Some(tiles), false, &mut outcome)?
            }
            Action::ExploreFirst { player, zone, tile } => {
                self.draw(player, zone, tile.map(Draw::one), true, &mut outcome)?
            }
            Action::DrawSecond { player, tile } => self.draw_second(player, tile, &mut outcome)?,
            Action::Place { player, tile, rotation, disc } => {
                self.place(player, tile, rotation, disc, &mut outcome)?
            }
            Action::PlaceAsLaid { player, tile, wormholes, disc } => {
                let rotation = self.rotation_as_laid(self.check_hand(player)?, tile, wormholes)?;
                outcome.amended = amend(self, tile, rotation, wormholes);
                // Amended, the tile may look the same at a lower rotation.
                let rotation = self.rotation_as_laid(self.check_hand(player)?, tile, wormholes)?;
                self.place(player, tile, rotation, disc, &mut outcome)?
            }
            Action::Discard { player } => self.empty_hand(self.check_hand(player)?, None),
            Action::Turn { at, orientation } => {
                let sector = self.turned(at, orientation)?;
                outcome.amended = amend(self, sector.tile, sector.rotation, sector.wormholes);
                self.replace(sector)?
            }
            Action::Swap { at, tile, orientation } => {
                let sector = self.swapped(at, tile, orientation)?;
                outcome.amended = amend(self, tile, sector.rotation, sector.wormholes);
                self.replace(sector)?
            }
            Action::TakeBack { at, discard } => self.take_back(at, discard)?,
            Action::Grant { player, ability } | Action::Revoke { player, ability } => {
                self.view.abilities[player.index()].toggle(ability);
                Record::Nothing
            }
            Action::Blueprint { player, class, refit } => {
                Record::Blueprint(self.refit(player, class, refit).into())
            }
            Action::Score { player, edit } => {
                let sheet = self.sheet(player).unwrap_or_default();
                self.set_sheet(player, sheet.with(edit));
                Record::Sheet(sheet)
            }
            _ => {
                if let Some(transfer) = Transfer::of(action) {
                    outcome.returned_cubes = self.transfer(transfer);
                }
                Record::of_cubes(outcome.returned_cubes)
            }
        };
        self.history.push(Step { action, record, amended });
        Ok(outcome)
    }

    pub(super) fn rotation_as_laid(
        &self,
        hand: Hand,
        tile: TileId,
        wormholes: DirectionSet,
    ) -> Result<Rotation, ActionError> {
        Ok(orient(self.check_tile(tile)?, hand.zone, Orientation::Wormholes(wormholes))?.0)
    }

    fn draw(
        &mut self,
        player: PlayerId,
        zone: Hex,
        named: Option<Draw>,
        one_at_a_time: bool,
        outcome: &mut Outcome,
    ) -> Result<Record, ActionError> {
        let ring = Ring::of(zone).ok_or(ActionError::ZoneTooFar { zone })?;
        let named = named.map(|draw| self.in_drawing_order(draw));
        let name = |nth: usize| named.and_then(|draw| draw.tiles().get(nth).copied());
        let two = self.draw_size(player, ring) == 2;
        let first = self.pull(ring, name(0));
        let second = (two && !one_at_a_time).then(|| self.pull(ring, name(1)));
        let draw = second.map_or(Draw::one(first.tile), |s| Draw::two(first.tile, s.tile));
        self.view.hand = Some(Hand { player, zone, draw, may_draw_second: two && one_at_a_time });
        outcome.drawn = Some(draw);
        outcome.reshuffled = first.reshuffled || second.is_some_and(|pull| pull.reshuffled);
        Ok(Record::Pulls(first, second))
    }

    fn draw_second(
        &mut self,
        player: PlayerId,
        named: Option<TileId>,
        outcome: &mut Outcome,
    ) -> Result<Record, ActionError> {
        let (hand, ring) = self.check_second_draw(player)?;
        let pull = self.pull(ring, named);
        let draw = Draw::two(hand.tiles()[0], pull.tile);
        self.view.hand = Some(Hand { draw, may_draw_second: false, ..hand });
        (outcome.drawn, outcome.reshuffled) = (Some(Draw::one(pull.tile)), pull.reshuffled);
        Ok(Record::Pulls(pull, None))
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
            Action::Move { player, ship, from, to } | Action::Jump { player, ship, from, to } => {
                (Piece::Ship(player, ship), 1, Some(from), Some(to))
            }
            Action::Add { at, piece, count } => (piece, count, None, Some(at)),
            Action::Remove { at, piece, count } => (piece, count, Some(at), None),
            Action::Explore { .. }
            | Action::ExploreNamed { .. }
            | Action::ExploreFirst { .. }
            | Action::DrawSecond { .. }
            | Action::Turn { .. }
            | Action::Swap { .. }
            | Action::TakeBack { .. }
            | Action::Place { .. }
            | Action::PlaceAsLaid { .. }
            | Action::Discard { .. }
            | Action::Blueprint { .. }
            | Action::Score { .. }
            | Action::Grant { .. }
            | Action::Revoke { .. } => return None,
        };
        Some(Self { piece, count, from, to })
    }
}
