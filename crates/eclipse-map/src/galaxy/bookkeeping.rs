//! Changing blueprints and score sheets, and keeping the values of reputation tiles secret.

use std::sync::Arc;

use hexgeo::Rng;

use super::Galaxy;
use crate::score::MAX_REPUTATION;
use crate::{ActionError, Blueprint, CombatClass, PlayerId, Refit, Reputation, Sheet, Tally, View};

impl Galaxy {
    /// What one player knows: the public [`view`](Self::view), and the values of their own
    /// reputation tiles.
    ///
    /// # Errors
    ///
    /// If the player is not in the game.
    pub fn view_for(&self, player: PlayerId) -> Result<View, ActionError> {
        self.check_player(player)?;
        Ok(self.showing([player]))
    }

    /// A player's score sheet, with the values of their reputation tiles.
    pub fn sheet(&self, player: PlayerId) -> Option<Sheet> {
        let public = self.view.sheet(player)?;
        Some(Sheet { reputation: self.reputation[player.index()], ..public })
    }

    /// As [`View::tally`], but with everyone's reputation, as at the end of the game.
    pub fn tally(&self) -> Tally {
        self.showing(self.player_ids()).tally()
    }

    /// The view with these players' reputation tiles face up.
    pub(crate) fn showing(&self, players: impl IntoIterator<Item = PlayerId>) -> View {
        let mut view = self.view.clone();
        for index in players.into_iter().map(PlayerId::index) {
            Arc::make_mut(&mut view.boards).players[index].sheet.reputation =
                self.reputation[index];
        }
        view
    }

    /// Gives a player a sheet, and shows the others only its public part.
    pub(crate) fn set_sheet(&mut self, player: PlayerId, sheet: Sheet) {
        self.reputation[player.index()] = sheet.reputation;
        if self.view.sheet(player) != Some(sheet.face_down()) {
            Arc::make_mut(&mut self.view.boards).players[player.index()].sheet = sheet.face_down();
        }
    }

    /// Keeps the values that the view shows, and makes up the others, each as likely as any.
    pub(super) fn deal_reputation(&mut self, rng: &mut Rng) {
        for player in self.player_ids() {
            let sheet = self.view.sheet(player).unwrap_or_default();
            let any = |_| 1 + rng.below(MAX_REPUTATION.into()) as u8;
            let known = sheet.reputation.values();
            let values = known.unwrap_or_else(|| (0..sheet.reputation.tiles()).map(any).collect());
            let reputation = Reputation::new(&values).unwrap_or_default();
            self.set_sheet(player, Sheet { reputation, ..sheet });
        }
    }

    /// Changes a blueprint that a check has found, and returns what it was.
    pub(super) fn refit(
        &mut self,
        player: Option<PlayerId>,
        class: CombatClass,
        refit: Refit,
    ) -> Blueprint {
        let blueprint = Arc::make_mut(&mut self.view.boards).blueprint_mut(player, class);
        std::mem::replace(blueprint, blueprint.with(refit))
    }
}
