//! Many battles against a built-in player, stepped together.

use hexgames_calls::knights::STOP;
use hexgames_calls::{Refusal, Within, system_seed};
use hexgeo_files::Code;
use hexgeo_files::form::Path;
use knights_tactics::{Ai, AiKind, Command, Player, View};
use pyo3::prelude::*;

use super::encoding::{Arrays, Encoding, masked};
use crate::argument::read;
use crate::error::Result;
use crate::handle::Handle;
use crate::values::Value;
use crate::waiting::Watch;

const MAX_BATTLES: u32 = 1 << 16;

struct Game {
    battle: knights_tactics::Battle,
    /// The learner's.
    view: View,
    /// A step has told of its end, so the next one starts a new battle.
    is_told: bool,
}

/// The battles of a `VectorEnv`.
#[pyclass(module = "hexgames._core")]
pub(crate) struct Batch {
    encoding: Encoding,
    /// The number of battles.
    #[pyo3(get)]
    count: usize,
    player: Player,
    opponent: AiKind,
    /// The seed of the first battle at the last reset, or before any at the next, if one was given.
    seed: Option<u64>,
    /// Empty until a reset, and after a step that was interrupted.
    games: Vec<Game>,
}

impl Batch {
    fn start(&self, seed: u64) -> Game {
        let battle = knights_tactics::Battle::new(&self.encoding.scenario, seed);
        Game { view: battle.state().view(self.player), battle, is_told: false }
    }

    /// Lets the opponent play if it is to, and writes what the learner then sees.
    fn settle(&self, game: &mut Game, arrays: (&mut [u8], &mut [u8]), watch: &Watch) -> Result<()> {
        let (Game { battle, view, .. }, (planes, mask)) = (game, arrays);
        if battle.current_player() != self.player {
            // The built-in players keep nothing between turns.
            let mut opponent = self.opponent.create(battle.seed());
            battle.play_turn(&mut |view: &View| match watch.ask().is_continue() {
                true => opponent.choose(view),
                false => STOP,
            })?;
        }
        *view = battle.state().view(self.player);
        self.encoding.write(view, self.player, planes);
        self.encoding.actions.mark(view, mask);
        // A policy must have something to choose when the battle is over, too.
        mask[0] = 1;
        Ok(())
    }

    /// Changes each game, and observes it. The games are kept only if all goes well.
    fn advance<'py>(
        &mut self,
        py: Python<'py>,
        mut games: Vec<Game>,
        change: impl Fn(&Self, usize, &mut Game) -> Result<()> + Send + Sync,
    ) -> Result<Arrays<'py>> {
        let this = &*self;
        let arrays = this.encoding.arrays(py, games.len(), |arrays| {
            Watch::over(py, |watch| {
                games.iter_mut().zip(arrays).enumerate().try_for_each(|(index, (game, arrays))| {
                    change(this, index, game)?;
                    this.settle(game, arrays, watch)
                })
            })?
        })?;
        self.games = games;
        Ok(arrays)
    }

    fn games(&self) -> Result<&[Game]> {
        let message = "call reset() first, and again after a step that was interrupted";
        (!self.games.is_empty())
            .then_some(&self.games[..])
            .ok_or_else(|| Refusal::new("needs_reset", message).into())
    }

    /// Each game's command, unless it is over.
    fn decode(&self, actions: &Value<'_>) -> Result<Vec<Option<Command>>> {
        let (games, actions) = (self.games()?, read::<Vec<u32>>("actions", actions)?);
        if actions.len() != games.len() {
            let message = format_args!("expected {} of them, found {}", games.len(), actions.len());
            return Err(Refusal::of_argument("actions", Code::OutOfRange, message).into());
        }
        let decode = |(index, (game, action)): (usize, (&Game, u32))| {
            let command = self.encoding.actions.command(&game.view, action as usize);
            if command.is_none() && game.battle.outcome().is_none() {
                return Err(masked("actions", Path::default().index(index), action as usize));
            }
            Ok(command)
        };
        games.iter().zip(actions).enumerate().map(decode).collect()
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        encoding: &Encoding,
        count: &Value<'_>,
        player: &Value<'_>,
        opponent: &Value<'_>,
        seed: &Value<'_>,
    ) -> Result<Self> {
        let count = read::<Within<1, MAX_BATTLES>>("num_envs", count)?.0 as usize;
        let player = read("player", player)?;
        let seed = read("seed", seed)?;
        encoding.check_room("num_envs", count)?;
        let (encoding, opponent) = (encoding.clone(), read("opponent", opponent)?);
        Ok(Self { encoding, count, player, opponent, seed, games: Vec::new() })
    }

    /// Starts every battle, from `seed` or else with seeds that have not been played.
    fn reset<'py>(&mut self, seed: &Value<'py>) -> Result<Arrays<'py>> {
        let (py, seed) = (seed.py(), read::<Option<u64>>("seed", seed)?);
        let unplayed = |first: u64| {
            let played = self.games.iter().map(|game| game.battle.seed().wrapping_sub(first)).max();
            first.wrapping_add(played.map_or(0, |last| last + 1))
        };
        (self.seed, self.games) = (seed.or(self.seed.map(unplayed)), Vec::new());
        let first = self.seed.map_or_else(system_seed, Ok)?;
        let games = (0..self.count as u64).map(|index| self.start(first.wrapping_add(index)));
        let games = games.collect();
        self.advance(py, games, |_, _, _| Ok(()))
    }

    /// Gives the arrays, the rewards, and which battles have just ended.
    fn step<'py>(&mut self, actions: &Value<'py>) -> Result<(Arrays<'py>, Vec<i8>, Vec<bool>)> {
        let (commands, games) = (self.decode(actions)?, std::mem::take(&mut self.games));
        let restarts: Vec<bool> = games.iter().map(|game| game.is_told).collect();
        let arrays = self.advance(actions.py(), games, |this, index, game| {
            if game.is_told {
                *game = this.start(game.battle.seed().wrapping_add(this.count as u64));
            } else if let Some(command) = commands[index] {
                game.battle.submit(command)?;
            }
            Ok(())
        })?;
        let tell = |(game, is_new): (&mut Game, bool)| {
            let outcome = game.battle.outcome().filter(|_| !is_new);
            game.is_told = outcome.is_some();
            let winner = outcome.and_then(|outcome| outcome.winner);
            (winner.map_or(0, |winner| if winner == self.player { 1 } else { -1 }), game.is_told)
        };
        let (rewards, ended) = self.games.iter_mut().zip(restarts).map(tell).unzip();
        Ok((arrays, rewards, ended))
    }

    /// A copy of one battle.
    fn battle<'py>(&self, index: &Value<'py>) -> Result<Value<'py>> {
        let (py, games, index) = (index.py(), self.games()?, read::<u32>("index", index)?);
        let message =
            format_args!("expected a whole number from 0 to {}, found {index}", games.len() - 1);
        let game = games
            .get(index as usize)
            .ok_or_else(|| Refusal::of_argument("index", Code::OutOfRange, message))?;
        Ok(Handle::wrap(py, game.battle.clone())?)
    }
}
