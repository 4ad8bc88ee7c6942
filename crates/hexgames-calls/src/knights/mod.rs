//! Knights battles.

mod battle;
mod players;
mod scenario;
mod state;
mod view;

use std::ops::RangeInclusive;

use hexgeo_files::Code;
use knights_tactics::{
    AiError, Command, CommandError, GuessError, Player, Pos, Scenario, Standings, Tournament,
    TournamentError, UndoError, UnitId, Viewpoint,
};

pub use scenario::MaxRounds;

use crate::file::File;
use crate::output::Data;
use crate::{Answer, Argument, Entry, FileType, Game, Input, Refusal, Reply, Type};
use players::Contender;

/// The calls of `knights-tactics`.
pub static GAME: Game = Game {
    name: "knights",
    functions: FUNCTIONS,
    classes: &[&scenario::SCENARIO, &players::AI, &battle::BATTLE, &view::VIEW, &state::STATE],
};

const PLAYER: Type = Type::Alias("Player", &Type::Int);

files!(Command => FileType::message("Command"));
arguments!(Player => PLAYER, UnitId => Type::Int, Pos => Type::Shape("Pos"));
results!(Command => Type::Shape("Command"), Standings => Type::Shape("Standings"));
refusals!(CommandError, UndoError);

impl Data for Player {
    const TYPE: Type = PLAYER;

    fn to_reply(&self) -> Reply {
        Reply::Int(self.number().into())
    }
}

impl<'a> Argument<'a> for Command {
    const TYPE: Type = <File<'a, Self>>::TYPE;

    fn read(input: Input<'a>) -> Answer<Self> {
        input.read::<File<'a, Self>>()?.load(Self::from_json_with_warnings)
    }
}

/// A player's, or without one the referee's.
impl Argument<'_> for Viewpoint {
    const TYPE: Type = <Option<Player> as Argument>::TYPE;

    fn read(input: Input<'_>) -> Answer<Self> {
        Ok(input.read::<Option<Player>>()?.map_or(Self::Referee, Self::from))
    }
}

impl From<AiError> for Refusal {
    fn from(error: AiError) -> Self {
        Self::new(error.error.code(), error)
    }
}

impl From<GuessError> for Refusal {
    fn from(error: GuessError) -> Self {
        Self::new("bad_guess", error)
    }
}

impl From<TournamentError> for Refusal {
    fn from(error: TournamentError) -> Self {
        match &error {
            TournamentError::Seeds => Self::of_argument("seeds", Code::OutOfRange, error),
            TournamentError::Ai { error: cause, .. } => Self::new(cause.error.code(), &error),
            _ => Self::new("failed", error),
        }
    }
}

const FUNCTIONS: &[Entry] = calls! { (), |none, call|
    /// The names of the shipped scenarios.
    Function shipped() -> &[&str] { Scenario::SHIPPED }

    /// Plays each of a range of seeds from both seats, and gives the standings.
    ///
    /// `a` and `b` are each a built-in player's name, or a bot: a function from a view to a command.
    /// Without a scenario, each seed has its own mirrored battlefield. A game lasts at most
    /// `max_rounds`, which by default is the scenario's limit, or 100.
    Function tournament(
        a: Contender<'_>,
        b: Contender<'_>,
        seeds: RangeInclusive<u64>,
        scenario: Option<Scenario>,
        max_rounds: Option<MaxRounds>,
    ) -> Standings [Slow] {
        // Callbacks must come on the caller's thread.
        let games = Tournament::new().with_threads(1);
        let games = games.with_round_limit(max_rounds.map_or(0, |rounds| rounds.0));
        scenario.iter().fold(games, Tournament::with_scenario).run(&a, &b, seeds)?
    }
};
