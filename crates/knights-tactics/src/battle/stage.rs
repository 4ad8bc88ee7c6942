//! The animation stage: a command's events apply one at a time, as a front end finishes them.

use super::{Battle, Log};
use crate::state::{Fact, FactSink};
use crate::{Action, Command, CommandError, Event, State, Viewpoint};

/// An event that is decided but not yet applied.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Cue {
    full: Event,
    /// What the watcher sees of it.
    shown: Option<Event>,
}

/// Plays a command through on a copy of the state, to learn its events.
struct Rehearsal {
    log: Log,
    watcher: Viewpoint,
    cues: Vec<Cue>,
}

impl FactSink for Rehearsal {
    fn enact(&mut self, state: &mut State, fact: Fact<'_>) {
        let seen = self.log.events(self.watcher).len();
        self.log.enact(state, fact);
        let shown = self.log.events(self.watcher).get(seen).cloned();
        let full = self.log.events(Viewpoint::Referee).last().cloned();
        self.cues.extend(full.map(|full| Cue { full, shown }));
    }
}

impl Battle {
    /// Decides a command of the player to move, and gives its events as `watcher` sees them, without
    /// applying those. Call [`finish_event`](Self::finish_event) as each one's animation ends.
    ///
    /// Until then commands are refused, and views show the battle as it was. Events that the watcher
    /// cannot see apply as soon as they are next. The result is the same as that of
    /// [`submit`](Self::submit).
    ///
    /// ```
    /// use knights_tactics::{Battle, Command, Player, Scenario};
    ///
    /// let mut battle = Battle::new(&Scenario::standard(), 7);
    /// for event in battle.stage(Command::EndTurn, Player::One)? {
    ///     assert_eq!(battle.current_player(), Player::One);
    ///     // Animate `event`, and then:
    ///     battle.finish_event();
    /// }
    /// assert_eq!(battle.current_player(), Player::Two);
    /// # Ok::<(), knights_tactics::CommandError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As [`submit`](Self::submit).
    pub fn stage(
        &mut self,
        command: Command,
        watcher: impl Into<Viewpoint>,
    ) -> Result<Vec<Event>, CommandError> {
        let player = self.current_player();
        self.check_room()?;
        let mut rehearsal =
            Rehearsal { log: Log::default(), watcher: watcher.into(), cues: Vec::new() };
        rehearsal.log.begin(Action::Command(command), player);
        self.state.clone().execute(command, &mut rehearsal)?;
        self.log.begin(Action::Command(command), player);
        self.pending = rehearsal.cues.into();
        self.skip_unseen();
        Ok(self.pending_events().cloned().collect())
    }

    /// Whether staged events are waiting to be finished.
    pub fn is_animating(&self) -> bool {
        self.state.clock.animating
    }

    /// The staged events that are waiting, as their watcher sees them. The first is the one playing.
    pub fn pending_events(&self) -> impl Iterator<Item = &Event> {
        self.pending.iter().filter_map(|cue| cue.shown.as_ref())
    }

    /// Applies the event that is playing, with its effect on the fog, and gives it. It does nothing
    /// if none is.
    pub fn finish_event(&mut self) -> Option<Event> {
        let shown = self.apply_cue()?;
        self.skip_unseen();
        shown
    }

    /// Applies all the staged events at once.
    pub fn finish_all_events(&mut self) {
        while self.finish_event().is_some() {}
    }

    /// Stages recorded events for the referee.
    pub(super) fn cue(&mut self, events: &[Event]) {
        self.pending.extend(events.iter().map(|e| Cue { full: e.clone(), shown: Some(e.clone()) }));
        self.skip_unseen();
    }

    fn apply_cue(&mut self) -> Option<Option<Event>> {
        let cue = self.pending.pop_front()?;
        let applied = self.enact(&cue.full);
        debug_assert_eq!(applied, Ok(()), "the rehearsal applied it to the same state");
        Some(cue.shown)
    }

    fn skip_unseen(&mut self) {
        while self.pending.front().is_some_and(|cue| cue.shown.is_none()) {
            self.apply_cue();
        }
        self.state.clock.animating = !self.pending.is_empty();
    }
}
