//! Taking back commands and edits.

use super::{Battle, KeptViews, recall};
use crate::state::Findings;
use crate::{Action, State, UndoError, Viewpoint};

impl Battle {
    /// Whether [`undo`](Self::undo) would be allowed.
    ///
    /// # Errors
    ///
    /// Why it would not.
    pub fn check_undo(&self, by: impl Into<Viewpoint>) -> Result<(), UndoError> {
        self.entry_to_undo(by.into()).map(drop)
    }

    /// Takes back the last command or edit, and gives it.
    ///
    /// The referee may take back anything. A player may take back its own commands of this turn, until
    /// one has rolled the dice, fired a trigger or shown it something new, or it has seen an edit. Edits
    /// that it has not seen stay made. The time taken grows with the history.
    ///
    /// # Errors
    ///
    /// Why [`check_undo`](Self::check_undo) refuses it.
    pub fn undo(&mut self, by: impl Into<Viewpoint>) -> Result<Action, UndoError> {
        let entry = self.entry_to_undo(by.into())?;
        self.take_back(entry)
    }

    fn entry_to_undo(&self, by: Viewpoint) -> Result<usize, UndoError> {
        let (entries, current) = (&self.log.entries, self.current_player());
        // First, so that the enemy's hidden commands cannot decide which error a player gets.
        if by.player().is_some_and(|player| player != current) {
            return Err(UndoError::NotYourTurn { current });
        }
        if self.is_animating() {
            return Err(UndoError::Animating);
        }
        // Nor may an edit that the player has not seen.
        let is_known = |&index: &usize| {
            entries[index].action.command().is_some() || !self.log.span(index, by).is_empty()
        };
        let index = (0..entries.len()).rev().find(is_known).ok_or(UndoError::NothingToUndo)?;
        entries[index].binding.filter(|_| by != Viewpoint::Referee).map_or(Ok(()), Err)?;
        if index + 1 < entries.len() {
            self.clone().take_back(index)?;
        }
        Ok(index)
    }

    /// Takes back an entry, and makes the edits that follow it again.
    fn take_back(&mut self, index: usize) -> Result<Action, UndoError> {
        let retracted = (index..self.log.entries.len()).filter_map(|_| self.log.retract());
        let mut actions = Vec::from_iter(retracted.map(|entry| entry.action));
        self.state = State::deployed(&self.scenario, self.seed());
        self.kept = KeptViews::default();
        let mut cells = Vec::new();
        for event in self.log.events(Viewpoint::Referee) {
            // Each of these has been applied to the same state before.
            if let Ok(fact) = recall::fact(&self.state, event, &mut cells) {
                self.state.apply_fact(fact, &mut Findings::default());
            }
        }
        let undone = actions.pop().ok_or(UndoError::NothingToUndo)?;
        while let Some(Action::Edit(edit)) = actions.pop() {
            self.edit(edit).map_err(|_| UndoError::Edited)?;
        }
        Ok(undone)
    }
}
