//! Reversing steps. A history from a file may not fit the galaxy that it came with, so each
//! reversal checks what it relies on, and loading tries them all on a copy.

use hexgeo::Rotation;

use super::apply::Transfer;
use super::{Galaxy, Pull, Record, Step};
use crate::{Action, Draw, Hand, Piece, Ring, Sector, Squares, TileId};

impl Galaxy {
    /// Takes back the latest action and returns it, or `None` if the history is empty.
    ///
    /// The galaxy is then equal to what it was before, stack order included, so exploring again
    /// draws the same tiles. The history is saved with the galaxy.
    pub fn undo(&mut self) -> Option<Action> {
        let step = self.history.pop()?;
        let reverted = self.revert(step);
        debug_assert!(reverted.is_some(), "a history holds only steps that fit");
        Some(step.action)
    }

    /// Adopts the latest steps of a file, as far back as they fit. Returns how many did not.
    pub(crate) fn adopt_history(&mut self, steps: &[Step]) -> usize {
        let mut copy = self.clone();
        let misfit = steps.iter().rposition(|&step| copy.revert(step).is_none());
        let dropped = misfit.map_or(0, |index| index + 1);
        for &step in &steps[dropped..] {
            self.history.push(step);
        }
        dropped
    }

    /// `None` if the step cannot have led here; the galaxy is then fit only to be dropped.
    fn revert(&mut self, Step { action, record, amended }: Step) -> Option<()> {
        if let Some(player) = action.player() {
            self.check_player(player).ok()?;
        }
        let unamend = |galaxy: &mut Self, tile| {
            amended.and_then(|wormholes| galaxy.amend(tile, Rotation::ZERO, wormholes));
        };
        match (action, record) {
            (
                Action::Explore { .. } | Action::ExploreNamed { .. } | Action::ExploreFirst { .. },
                Record::Pulls(first, second),
            ) => self.undraw(first, second),
            (Action::DrawSecond { .. }, Record::Pulls(pull, None)) => self.undraw_second(pull),
            (Action::Place { tile, rotation, disc, .. }, Record::Hand(hand)) => {
                self.unplace(hand, tile, rotation, disc)
            }
            (Action::PlaceAsLaid { tile, wormholes, disc, .. }, Record::Hand(hand)) => self
                .unplace(hand, tile, self.rotation_as_laid(hand, tile, wormholes).ok()?, disc)
                .map(|()| unamend(self, tile)),
            (Action::Turn { at, .. }, Record::Sector(former)) => {
                unamend(self, former.tile);
                self.unturn(at, former)
            }
            (Action::Swap { at, tile, .. }, Record::Sector(former)) => {
                self.unswap(at, tile, former).map(|()| unamend(self, tile))
            }
            (Action::TakeBack { at, discard }, Record::Sector(former)) => {
                self.put_back(at, discard, former)
            }
            (Action::Discard { .. }, Record::Hand(hand)) => self.refill_hand(hand, None),
            (
                Action::Grant { player, ability } | Action::Revoke { player, ability },
                Record::Nothing,
            ) => {
                self.view.abilities[player.index()].toggle(ability);
                Some(())
            }
            (Action::Blueprint { player, class, refit }, Record::Blueprint(former)) => {
                let now = self.blueprint(player, class)?;
                (now.with(former).with(refit) == now).then(|| self.refit(player, class, former))?;
                Some(())
            }
            (Action::Score { player, edit }, Record::Sheet(former)) => {
                let fits = former.reputation.values().is_some()
                    && self.sheet(player) == Some(former.with(edit));
                fits.then(|| self.set_sheet(player, former))
            }
            (_, Record::Nothing) => self.untransfer(Transfer::of(action)?, Squares::NONE),
            (_, Record::Cubes(cubes)) => self.untransfer(Transfer::of(action)?, cubes),
            _ => None,
        }?;
        // The action was legal when it was taken, so it must be legal again now.
        self.check(action).ok()
    }

    fn undraw(&mut self, first: Pull, second: Option<Pull>) -> Option<()> {
        let hand = self.view.hand.take()?;
        let ring = Ring::of(hand.zone)?;
        let pulls = [Some(first), second].into_iter().flatten();
        if !pulls.clone().map(|pull| pull.tile).eq(hand.tiles().iter().copied()) {
            return None;
        }
        pulls.rev().try_for_each(|pull| self.unpull(ring, pull))
    }

    fn undraw_second(&mut self, pull: Pull) -> Option<()> {
        let hand = self.hand?;
        let &[first, second] = hand.tiles() else { return None };
        self.view.hand = Some(Hand { draw: Draw::one(first), may_draw_second: true, ..hand });
        (second == pull.tile).then_some(())?;
        self.unpull(Ring::of(hand.zone)?, pull)
    }

    fn unplace(&mut self, hand: Hand, tile: TileId, rotation: Rotation, disc: bool) -> Option<()> {
        let printed = self.tile_set().tile(tile)?;
        printed.kind().stack()?;
        let placed = Sector::explored(printed, hand.zone, rotation, disc.then_some(hand.player));
        self.view.map.pop().filter(|sector| *sector == placed)?;
        self.refill_hand(hand, Some(tile))
    }

    fn refill_hand(&mut self, hand: Hand, placed: Option<TileId>) -> Option<()> {
        let impossible =
            matches!(hand.tiles(), [first, second] if first == second || hand.may_draw_second);
        if impossible || self.hand.is_some() || self.sector(hand.zone).is_some() {
            return None;
        }
        let ring = Ring::of(hand.zone)?;
        if let Some(tile) = placed {
            (self.tile_set().tile(tile)?.kind().stack() == Some(ring)).then_some(())?;
        }
        self.view.hand = Some(hand);
        let mut discarded = hand.tiles().iter().filter(|&&tile| Some(tile) != placed);
        discarded.try_for_each(|&tile| self.undiscard(ring, tile))
    }

    fn untransfer(&mut self, done: Transfer, cubes: Squares) -> Option<()> {
        let back = Transfer { from: done.to, to: done.from, ..done };
        if let Some(cell) = back.from {
            self.check_remove(cell, back.piece, back.count).ok()?;
        }
        if let Some(cell) = back.to {
            self.check_add(cell, back.piece, back.count).ok()?;
        }
        if self.transfer(back) != Squares::NONE {
            return None;
        }
        cubes.iter().try_for_each(|(square, count)| {
            let (piece, to) = (Piece::Cube(square), back.to);
            self.check_add(to?, piece, count).ok()?;
            self.transfer(Transfer { piece, count, from: None, to });
            Some(())
        })
    }
}
