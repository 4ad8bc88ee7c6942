//! A battle with its history.

mod disclose;
mod kept;
mod log;
mod recall;
mod replay;
pub(crate) mod save;
mod stage;
mod undo;

use std::collections::VecDeque;

use thiserror::Error;

pub(crate) use kept::KeptView;
use kept::KeptViews;
use log::Log;
pub use replay::{Replay, ReplayStep};

use crate::state::FactSink;
use crate::{
    Action, Command, CommandError, Edit, EditError, Event, Forecast, Outcome, Player, Pos, Route,
    Scenario, Seat, State, UnitId, View, Viewpoint, Violation,
};

/// A command or an edit that was carried out, from [`Battle::history`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record<'a> {
    /// Who was to move.
    pub player: Player,
    /// The command or the edit.
    pub action: &'a Action,
    /// What came of it, as the referee saw it.
    pub events: &'a [Event],
}

/// Why [`Battle::set_round_limit`] is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum RoundLimitError {
    /// The battle has an outcome.
    #[error("the battle is over")]
    BattleOver,
    /// Events of the last command have yet to finish.
    #[error("the last command's events have not finished playing")]
    Animating,
    /// The battle has already gone past that round.
    #[error("the battle is already in round {turn}, past a limit of {rounds}")]
    #[non_exhaustive]
    Passed {
        /// The limit asked for.
        rounds: u32,
        /// The round under way.
        turn: u32,
    },
}

/// A battle and its history, held by the referee: whoever runs the game. Give players only
/// [`view`](Self::view)s and their own [`events`](Self::events).
///
/// ```
/// use knights_tactics::{Battle, Command, Player, Scenario};
///
/// let mut battle = Battle::new(&Scenario::standard(), 7);
/// let command = battle.view(Player::One).legal_commands()[0];
/// let events = battle.submit(command)?;
/// assert_eq!(events.len(), 1);
/// battle.submit(Command::EndTurn)?;
/// assert_eq!(battle.current_player(), Player::Two);
/// # Ok::<(), knights_tactics::CommandError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Battle {
    scenario: Scenario,
    state: State,
    log: Log,
    /// The last command's events that have yet to be applied.
    pending: VecDeque<stage::Cue>,
    seats: Option<[Seat; 2]>,
    kept: KeptViews,
}

impl Battle {
    /// Starts a scenario. The seed decides the dice. Whatever happens as it opens, such as a trigger of
    /// round 1, is in its first [`events`](Self::events).
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let mut battle = Self::deployed(scenario, seed);
        battle.state.open(&mut battle.log);
        battle
    }

    /// The battle before its first event.
    fn deployed(scenario: &Scenario, seed: u64) -> Self {
        let state = State::deployed(scenario, seed);
        let (log, pending, seats, kept) = Default::default();
        Self { scenario: scenario.clone(), state, log, pending, seats, kept }
    }

    /// How it began, with its rules.
    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.state.dice.seed
    }

    /// Who has seats 1 and 2, if that has been recorded.
    pub fn seats(&self) -> Option<[Seat; 2]> {
        self.seats
    }

    /// Records who has seats 1 and 2, for whoever opens a save. It makes no AI play:
    /// [`Game::seated`](crate::Game::seated) does both.
    pub fn set_seats(&mut self, seats: [Seat; 2]) {
        self.seats = Some(seats);
    }

    /// The whole truth now. Clone this, not the battle, for a search.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The turn number, from 1. It rises as player 1 starts, so it counts rounds.
    pub fn turn(&self) -> u32 {
        self.state.turn()
    }

    /// The player to move.
    pub fn current_player(&self) -> Player {
        self.state.current_player()
    }

    /// How the battle ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome()
    }

    /// What a player knows, or everything for [`Viewpoint::Referee`].
    pub fn view(&self, viewpoint: impl Into<Viewpoint>) -> View {
        let mut view = self.state.view(viewpoint);
        view.trails = self.log.trails(&view);
        view
    }

    /// As [`State::legal_commands`].
    pub fn legal_commands(&self) -> Vec<Command> {
        self.state.legal_commands()
    }

    /// As [`State::route`].
    ///
    /// # Errors
    ///
    /// The error that the move would get.
    pub fn route(&self, unit: UnitId, to: Pos) -> Result<Route, CommandError> {
        self.state.route(unit, to)
    }

    /// As [`State::forecast`].
    ///
    /// # Errors
    ///
    /// As [`State::forecast`].
    pub fn forecast(&self, command: Command) -> Result<Forecast, CommandError> {
        self.state.forecast(command)
    }

    /// Carries out a command of the player to move, and gives its events as that player sees them.
    ///
    /// # Errors
    ///
    /// Why [`State::check`] refuses it. Nothing has changed then, the dice included.
    pub fn submit(&mut self, command: Command) -> Result<&[Event], CommandError> {
        let player = self.current_player();
        let start = self.events(player).len();
        self.check_room()?;
        self.log.begin(Action::Command(command), player);
        if let Err(error) = self.state.execute(command, &mut self.log) {
            self.log.retract();
            return Err(error);
        }
        Ok(&self.events(player)[start..])
    }

    /// [`submit`](Self::submit) for a server: refused unless it is this player's turn.
    ///
    /// # Errors
    ///
    /// As `submit`, or that it is not this player's turn.
    pub fn submit_as(
        &mut self,
        player: Player,
        command: Command,
    ) -> Result<&[Event], CommandError> {
        self.state.ready(player)?;
        self.submit(command)
    }

    /// Makes an edit as the referee, and gives its events in full. Each player is told what it could
    /// see of them, and they are saved, replayed and undone as a command's are.
    ///
    /// ```
    /// use knights_tactics::{Battle, Edit, Player, Pos, Scenario};
    ///
    /// let mut battle = Battle::new(&Scenario::standard(), 7);
    /// battle.edit(Edit::Terrain { at: Pos::new(15, 0), terrain: "water".into() })?;
    /// assert_eq!(battle.events(Player::One), []);
    /// # Ok::<(), knights_tactics::EditError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// It names nothing in the battle, or would break an invariant. Nothing has changed then.
    pub fn edit(&mut self, edit: Edit) -> Result<&[Event], EditError> {
        let (edit, start) = (self.state.resolved(edit)?, self.events(Viewpoint::Referee).len());
        self.check_room()?;
        self.log.begin(Action::Edit(edit.clone()), self.current_player());
        if let Err(error) = self.state.edit(&edit, &mut self.log) {
            self.log.retract();
            return Err(error);
        }
        Ok(&self.events(Viewpoint::Referee)[start..])
    }

    /// Every event that a watcher has seen, oldest first. A player's list has no gaps for the events
    /// that it missed, so its length tells nothing of them. An undo shortens it.
    pub fn events(&self, watcher: impl Into<Viewpoint>) -> &[Event] {
        self.log.events(watcher.into())
    }

    /// Every command and edit so far with its events. This is for the referee.
    pub fn history(&self) -> impl ExactSizeIterator<Item = Record<'_>> + DoubleEndedIterator {
        self.log.entries.iter().enumerate().map(|(index, entry)| Record {
            player: entry.player,
            action: &entry.action,
            events: &self.events(Viewpoint::Referee)[self.log.span(index, Viewpoint::Referee)],
        })
    }

    /// Changes the round limit of a battle under way. 0 lifts it.
    ///
    /// # Errors
    ///
    /// The battle is over, is past that round, or has events playing.
    pub fn set_round_limit(&mut self, rounds: u32) -> Result<(), RoundLimitError> {
        let turn = self.turn();
        if self.outcome().is_some() {
            return Err(RoundLimitError::BattleOver);
        } else if self.is_animating() {
            return Err(RoundLimitError::Animating);
        } else if (1..turn).contains(&rounds) {
            return Err(RoundLimitError::Passed { rounds, turn });
        }
        self.scenario = self.scenario.clone().with_round_limit(rounds);
        self.state.clock.round_limit = self.scenario.round_limit();
        Ok(())
    }

    /// As [`State::audit`].
    pub fn audit(&self) -> Vec<Violation> {
        self.state.audit()
    }

    /// Applies and logs one of the referee's events, as part of the last action begun.
    fn enact(&mut self, event: &Event) -> Result<(), recall::Misfit> {
        let mut cells = Vec::new();
        let fact = recall::fact(&self.state, event, &mut cells)?;
        self.log.enact(&mut self.state, fact);
        Ok(())
    }
}
