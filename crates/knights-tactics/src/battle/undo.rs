//! Taking back commands and edits.

use super::{Battle, KeptViews, recall};
use crate::state::Findings;
use crate::{Action, Command, Edit, Event, Pos, State, UndoError, Viewpoint};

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
    /// that it has not seen stay made; if one has taken the hex that its unit would go back to, the unit is
    /// placed on the nearest other. The time taken grows with the history.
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
        let start = self.log.span(index, Viewpoint::Referee).end;
        let edited = self.events(Viewpoint::Referee)[start..].iter().filter_map(|it| match *it {
            Event::Placed { to: at, .. }
            | Event::Arrived { at, .. }
            | Event::TerrainChanged { at, .. } => Some(at),
            _ => None,
        });
        let edited = Vec::from_iter(edited);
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
        if !edited.is_empty() && self.clone().edit_again(&actions).is_err() {
            self.give_way(undone.command(), &edited).ok_or(UndoError::Edited)?;
        }
        self.edit_again(&actions)?;
        Ok(undone)
    }

    /// Makes these edits, which are listed from the last to the first.
    fn edit_again(&mut self, actions: &[Action]) -> Result<(), UndoError> {
        for action in actions.iter().rev() {
            if let Action::Edit(edit) = action {
                self.edit(edit.clone()).map_err(|_| UndoError::Edited)?;
            }
        }
        Ok(())
    }

    /// Puts a command's unit on the nearest free hex that is not among the `edited`. To refuse the
    /// undo instead would tell the player of an edit that it has not seen.
    fn give_way(&mut self, undone: Option<Command>, edited: &[Pos]) -> Option<()> {
        let (unit, state) = (undone?.unit()?, &self.state);
        let piece = &state.pieces[unit.index()];
        let is_spared = |cell| !edited.contains(&state.pos(cell));
        let to = state.pos(state.nearest_free_where(piece, piece.field()?, is_spared)?);
        self.edit(Edit::Place { unit: unit.into(), to }).ok().map(drop)
    }
}
