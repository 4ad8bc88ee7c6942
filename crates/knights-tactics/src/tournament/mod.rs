//! Many games between two AIs.

mod standings;

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering};

use thiserror::Error;

pub use standings::{Standings, UnitTypeRecord};

use crate::{Ai, AiError, AiKind, Battle, Battlefield, Player, Scenario};

/// Makes a fresh AI for each game of a [`Tournament`]: an [`AiKind`], or a closure from the seed.
pub trait Entrant: Sync {
    /// The AI for the games of this seed.
    fn enter(&self, seed: u64) -> Box<dyn Ai + '_>;
}

impl Entrant for AiKind {
    fn enter(&self, seed: u64) -> Box<dyn Ai + '_> {
        self.create(seed)
    }
}

impl<A: Ai + 'static, F: Fn(u64) -> A + Sync> Entrant for F {
    fn enter(&self, seed: u64) -> Box<dyn Ai + '_> {
        Box::new(self(seed))
    }
}

/// Why a tournament has no result.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum TournamentError {
    /// The range of seeds is empty, or has more than [`Tournament::MAX_SEEDS`].
    #[error("a tournament takes 1 to {} seeds", Tournament::MAX_SEEDS)]
    Seeds,
    /// The progress callback asked to stop.
    #[error("the tournament was cancelled")]
    Cancelled,
    /// An AI chose a command that is not legal.
    #[error("with seed {seed}, {error}")]
    #[non_exhaustive]
    Ai {
        /// The game's seed.
        seed: u64,
        /// What went wrong.
        error: AiError,
    },
    /// The threads could not be started.
    #[error("the threads could not be started: {0}")]
    Threads(String),
}

#[derive(Clone, Debug)]
enum Venue {
    Fixed(Scenario),
    Mirrored(Battlefield),
}

/// Plays each seed from both seats. With the `parallel` feature it uses all cores; the result does
/// not depend on their number.
///
/// ```
/// use knights_tactics::{AiKind, Tournament};
///
/// let standings = Tournament::new().run(&AiKind::Greedy, &AiKind::Random, 1..=2)?;
/// assert_eq!(standings.games(), 4);
/// # Ok::<(), knights_tactics::TournamentError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tournament {
    venue: Venue,
    round_limit: u32,
    #[cfg_attr(not(feature = "parallel"), allow(dead_code, reason = "there is one thread"))]
    threads: usize,
}

impl Default for Tournament {
    fn default() -> Self {
        Self::new()
    }
}

impl Tournament {
    /// The most seeds in one tournament.
    pub const MAX_SEEDS: u64 = 1_000_000_000;

    /// A tournament on the mirrored battlefield of each seed.
    pub fn new() -> Self {
        Self { venue: Venue::Mirrored(Battlefield::new()), round_limit: 0, threads: 0 }
    }

    /// Plays every game on one scenario.
    pub fn with_scenario(self, scenario: &Scenario) -> Self {
        Self { venue: Venue::Fixed(scenario.clone()), ..self }
    }

    /// Plays on other mirrored battlefields, or under other rules.
    pub fn with_battlefield(self, battlefield: Battlefield) -> Self {
        Self { venue: Venue::Mirrored(battlefield), ..self }
    }

    /// Limits each game. By default, and with 0, it is as in [`Battle::play_out`].
    pub fn with_round_limit(self, round_limit: u32) -> Self {
        Self { round_limit, ..self }
    }

    /// Plays on at most this many threads. 0, the default, means one for each core. Without the
    /// feature `parallel` it always plays on the caller's.
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Plays two games for each seed: `a` is player 1 in the first, and `b` in the second.
    ///
    /// # Errors
    ///
    /// If there are no seeds or too many, or an AI gives a command that is refused.
    pub fn run(
        &self,
        a: &dyn Entrant,
        b: &dyn Entrant,
        seeds: RangeInclusive<u64>,
    ) -> Result<Standings, TournamentError> {
        self.run_with_progress(a, b, seeds, |_, _| ControlFlow::Continue(()))
    }

    /// [`run`](Self::run), telling `progress` after each game how many are done, and of how many.
    /// It may be called from any thread, and can cancel.
    ///
    /// # Errors
    ///
    /// Those of `run`, and [`TournamentError::Cancelled`].
    pub fn run_with_progress(
        &self,
        a: &dyn Entrant,
        b: &dyn Entrant,
        seeds: RangeInclusive<u64>,
        progress: impl Fn(u64, u64) -> ControlFlow<()> + Sync,
    ) -> Result<Standings, TournamentError> {
        let span = seeds.end().checked_sub(*seeds.start()).filter(|&span| span < Self::MAX_SEEDS);
        let games = 2 * (span.ok_or(TournamentError::Seeds)? + 1);
        let (next, done) = (AtomicU64::new(0), AtomicU64::new(0));
        // Each worker takes the next game, so a long one holds up no other.
        let work = || {
            let mut standings = Standings::default();
            loop {
                let game = next.fetch_add(1, Ordering::Relaxed);
                if game >= games {
                    return Ok(standings);
                }
                let seat = Player::ALL[(game % 2) as usize];
                let played = self.play(a, b, seeds.start() + game / 2, seat, &mut standings);
                let played = played.and_then(|()| {
                    match progress(done.fetch_add(1, Ordering::Relaxed) + 1, games) {
                        ControlFlow::Continue(()) => Ok(()),
                        ControlFlow::Break(()) => Err(TournamentError::Cancelled),
                    }
                });
                if let Err(error) = played {
                    next.fetch_max(games, Ordering::Relaxed);
                    return Err((game, error));
                }
            }
        };
        let (mut total, mut failures) = (Standings::default(), Vec::new());
        for share in self.share_out(games, work)? {
            match share {
                Ok(standings) => total.add(standings),
                Err(failure) => failures.push(failure),
            }
        }
        failures
            .into_iter()
            .min_by_key(|(game, _)| *game)
            .map_or(Ok(total), |(_, error)| Err(error))
    }

    #[cfg(feature = "parallel")]
    fn share_out<T: Send>(
        &self,
        games: u64,
        work: impl Fn() -> T + Sync,
    ) -> Result<Vec<T>, TournamentError> {
        const MOST_THREADS: u64 = 1024;
        let threads = self.threads.min(games.min(MOST_THREADS) as usize);
        if threads == 1 {
            return Ok(vec![work()]);
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|error| TournamentError::Threads(error.to_string()))?;
        Ok(pool.broadcast(|_| work()))
    }

    #[cfg(not(feature = "parallel"))]
    fn share_out<T>(&self, _games: u64, work: impl Fn() -> T) -> Result<Vec<T>, TournamentError> {
        Ok(vec![work()])
    }

    /// One game, with `a` in `seat`.
    fn play(
        &self,
        a: &dyn Entrant,
        b: &dyn Entrant,
        seed: u64,
        seat: Player,
        standings: &mut Standings,
    ) -> Result<(), TournamentError> {
        let mut scenario = match &self.venue {
            Venue::Fixed(scenario) => scenario.clone(),
            Venue::Mirrored(battlefield) => battlefield.generate(seed),
        };
        if self.round_limit > 0 {
            scenario = scenario.with_round_limit(self.round_limit);
        }
        let (one, two) = if seat == Player::One { (a, b) } else { (b, a) };
        let mut battle = Battle::new(&scenario, seed);
        let outcome = battle.play_out(&mut *one.enter(seed), &mut *two.enter(seed));
        let outcome = outcome.map_err(|error| TournamentError::Ai { seed, error })?;
        standings.count(&battle, outcome, seat);
        Ok(())
    }
}
