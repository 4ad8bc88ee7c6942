//! Seating people and computer players at a battle.

use std::fmt;

use thiserror::Error;

use crate::{
    Action, Ai, Battle, Command, CommandError, Event, Outcome, Player, Seat, UndoError, Viewpoint,
};

/// An AI chose a command that is not legal. The battle is as it was before that command.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("player {player}'s AI tried to {command}, but {error}")]
#[non_exhaustive]
pub struct AiError {
    /// The AI's seat.
    pub player: Player,
    /// What it chose.
    pub command: Command,
    /// Why that was refused.
    pub error: CommandError,
}

impl Battle {
    /// The round limit that [`play_out`](Self::play_out) sets if there is none.
    pub const DEFAULT_ROUND_LIMIT: u32 = 100;

    /// Lets an AI play the rest of the turn of the player to move, seeing only that player's view.
    /// Any staged events are finished first. It does nothing once the battle is over.
    ///
    /// # Errors
    ///
    /// The AI chose a command that is not legal.
    pub fn play_turn(&mut self, ai: &mut dyn Ai) -> Result<(), AiError> {
        self.finish_all_events();
        let player = self.current_player();
        // Every other command costs action points, so this ends.
        while self.current_player() == player && self.outcome().is_none() {
            let command = ai.choose(self.kept_view(player));
            self.submit(command).map_err(|error| AiError { player, command, error })?;
        }
        Ok(())
    }

    /// Lets two AIs play to the end.
    ///
    /// A battle that could go on for ever gets a round limit, so that it has an end: it may last
    /// [`DEFAULT_ROUND_LIMIT`](Self::DEFAULT_ROUND_LIMIT) rounds, counting the one under way.
    ///
    /// # Errors
    ///
    /// An AI chose a command that is not legal.
    pub fn play_out(&mut self, one: &mut dyn Ai, two: &mut dyn Ai) -> Result<Outcome, AiError> {
        self.finish_all_events();
        if self.scenario().last_round().is_none() {
            // Refused only if the battle is over already.
            let _ = self.set_round_limit(self.turn().saturating_add(Self::DEFAULT_ROUND_LIMIT - 1));
        }
        loop {
            match (self.outcome(), self.current_player()) {
                (Some(outcome), _) => return Ok(outcome),
                (None, Player::One) => self.play_turn(one)?,
                (None, Player::Two) => self.play_turn(two)?,
            }
        }
    }
}

/// A battle in which AIs hold some of the seats, and people cannot give orders for those.
///
/// ```
/// use knights_tactics::{Battle, Command, Game, GreedyAi, Player, Scenario};
///
/// let mut game = Game::vs_ai(Battle::new(&Scenario::standard(), 7), GreedyAi::new(7));
/// game.submit(Command::EndTurn)?;
/// assert!(game.submit(Command::EndTurn).is_err());
/// game.play_ai_turn()?;
/// assert_eq!(game.battle().current_player(), Player::One);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Game {
    battle: Battle,
    seats: [Option<Box<dyn Ai + Send>>; 2],
}

impl Game {
    /// A game between two people.
    pub fn new(battle: Battle) -> Self {
        Self { battle, seats: [None, None] }
    }

    /// A game with these players in seats 1 and 2, which the battle records for its saves. Each AI is
    /// seeded as the battle is, so it plays on from a save as it would have without one.
    pub fn seated(mut battle: Battle, seats: [Seat; 2]) -> Self {
        battle.set_seats(seats);
        let seats = seats.map(|seat| match seat {
            Seat::Human => None,
            Seat::Ai(kind) => Some(kind.create(battle.seed())),
        });
        Self { battle, seats }
    }

    /// A game in which an AI is player 2.
    pub fn vs_ai(battle: Battle, ai: impl Ai + Send + 'static) -> Self {
        Self::new(battle).with_ai(Player::Two, ai)
    }

    /// Gives a seat to an AI.
    #[must_use]
    pub fn with_ai(mut self, player: Player, ai: impl Ai + Send + 'static) -> Self {
        self.seats[player.index()] = Some(Box::new(ai));
        self
    }

    /// Whether an AI has this seat.
    pub fn is_ai(&self, player: Player) -> bool {
        self.seats[player.index()].is_some()
    }

    /// The battle.
    pub fn battle(&self) -> &Battle {
        &self.battle
    }

    /// The battle, for the referee, whom the seats do not bind. Use it to stage events.
    pub fn battle_mut(&mut self) -> &mut Battle {
        &mut self.battle
    }

    /// The battle, without its players.
    pub fn into_battle(self) -> Battle {
        self.battle
    }

    /// [`Battle::submit`] for a person: refused while an AI is to move.
    ///
    /// # Errors
    ///
    /// As [`Battle::submit`], or that an AI is to move.
    pub fn submit(&mut self, command: Command) -> Result<&[Event], CommandError> {
        let player = self.battle.current_player();
        if self.is_ai(player) && self.battle.outcome().is_none() {
            return Err(CommandError::AiControlled { player });
        }
        self.battle.submit(command)
    }

    /// [`Battle::undo`].
    ///
    /// # Errors
    ///
    /// As [`Battle::undo`].
    pub fn undo(&mut self, by: impl Into<Viewpoint>) -> Result<Action, UndoError> {
        self.battle.undo(by)
    }

    /// The next command of the AI to move, if one is, for a front end that stages each.
    pub fn ai_command(&mut self) -> Option<Command> {
        let player = self.battle.current_player();
        self.battle.state().ready(player).ok()?;
        Some(self.seats[player.index()].as_mut()?.choose(self.battle.kept_view(player)))
    }

    /// Plays one whole turn, if an AI is to move, and says whether one was.
    ///
    /// # Errors
    ///
    /// The AI chose a command that is not legal.
    pub fn play_ai_turn(&mut self) -> Result<bool, AiError> {
        self.battle.finish_all_events();
        match &mut self.seats[self.battle.current_player().index()] {
            Some(ai) if self.battle.outcome().is_none() => self.battle.play_turn(ai).map(|()| true),
            _ => Ok(false),
        }
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ais = Player::ALL.map(|player| self.is_ai(player));
        f.debug_struct("Game").field("battle", &self.battle).field("ais", &ais).finish()
    }
}
