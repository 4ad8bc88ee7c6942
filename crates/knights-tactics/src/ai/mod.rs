//! Computer players.

mod aims;
mod field;
mod greedy;
mod intel;
mod judge;
mod network;
mod orders;
mod plan;
mod planner;
mod policy;
mod random;
mod role;
mod rollout;
mod sample;
mod search;
mod stance;
mod surroundings;
#[cfg(feature = "tune")]
pub mod tune;
mod weights;

use std::fmt;
use std::str::FromStr;

use hexgeo::Rng;
use hexgeo_files::form::{Form, Key, Schemas, Value, json};
use hexgeo_files::json::{Node, same_word};
use serde::{Serialize, Serializer};
use thiserror::Error;

pub use greedy::GreedyAi;
pub use random::RandomAi;
pub use search::SearchAi;

use crate::{Command, State, View};

/// A computer player. It gets a view and nothing else, so it cannot see through the fog.
///
/// A closure from a view to a command is one:
///
/// ```
/// use knights_tactics::{Battle, Command, GreedyAi, Player, Scenario, View};
///
/// let mut idle = |_: &View| Command::EndTurn;
/// let mut battle = Battle::new(&Scenario::standard(), 1);
/// let outcome = battle.play_out(&mut idle, &mut GreedyAi::new(1))?;
/// assert_eq!(outcome.winner, Some(Player::Two));
/// # Ok::<(), knights_tactics::AiError>(())
/// ```
pub trait Ai {
    /// The next command of the player whose view this is. It is asked again, with a new view, until
    /// it ends its turn.
    fn choose(&mut self, view: &View) -> Command;
}

impl<F: FnMut(&View) -> Command> Ai for F {
    fn choose(&mut self, view: &View) -> Command {
        self(view)
    }
}

impl Ai for Box<dyn Ai + Send> {
    fn choose(&mut self, view: &View) -> Command {
        (**self).choose(view)
    }
}

/// The players that ship with the crate. They may play better in a later release.
///
/// Files and flags spell them `random`, `greedy`, `search`, and `search:5000` for another budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AiKind {
    /// [`RandomAi`].
    Random,
    /// [`GreedyAi`].
    Greedy,
    /// [`SearchAi`], with its default budget.
    Search,
    /// [`SearchAi`], [with this budget](SearchAi::with_budget).
    SearchWith(u32),
}

impl AiKind {
    /// Those that are named by a word alone.
    pub const ALL: &'static [Self] = &[Self::Random, Self::Greedy, Self::Search];

    /// Its word in files and commands, without any budget.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::Greedy => "greedy",
            Self::Search | Self::SearchWith(_) => "search",
        }
    }
    /// A player of this kind. Both seats may be given the same seed.
    pub fn create(self, seed: u64) -> Box<dyn Ai + Send> {
        match self {
            Self::Random => Box::new(RandomAi::new(seed)),
            Self::Greedy => Box::new(GreedyAi::new(seed)),
            Self::Search => Box::new(SearchAi::new(seed)),
            Self::SearchWith(budget) => Box::new(SearchAi::new(seed).with_budget(budget.into())),
        }
    }
}

/// The text names no [`AiKind`].
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("expected random, greedy or search, or search:N with a budget, found {}", hexgeo_files::text::quoted(.0))]
pub struct UnknownAi(String);

impl FromStr for AiKind {
    type Err = UnknownAi;

    fn from_str(text: &str) -> Result<Self, UnknownAi> {
        let named = |word| Self::ALL.iter().copied().find(|kind| same_word(kind.name(), word));
        let kind = match text.split_once(':') {
            Some((word, budget)) if named(word) == Some(Self::Search) => {
                budget.trim().parse().ok().map(Self::SearchWith)
            }
            _ => named(text),
        };
        kind.ok_or_else(|| UnknownAi(text.to_owned()))
    }
}

impl fmt::Display for AiKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SearchWith(budget) => f.pad(&format!("search:{budget}")),
            _ => f.pad(self.name()),
        }
    }
}

impl Form for AiKind {
    fn decode(node: Node<'_>) -> Option<Self> {
        let names = Self::ALL.iter().map(|kind| kind.name());
        node.as_text().and_then(|text| text.parse().ok()).or_else(|| node.not_one_of(names))
    }

    fn schema(_: &Key, _: &mut Schemas) -> Value {
        let names = Vec::from_iter(Self::ALL.iter().map(|kind| kind.name()));
        json!({"anyOf": [{"enum": names}, {"type": "string", "pattern": "^search:[0-9]+$"}]})
    }
}

impl Serialize for AiKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

hexgeo_files::through_form!(AiKind);

/// Whether the player to move has too many units to think of them all for each command.
fn is_large(state: &State) -> bool {
    state.tallies[state.current_player().index()].units > 24
}

/// Randomness for one decision, from the seed and the view alone. A player that keeps none between
/// turns plays on after a save exactly as it would have without one.
fn rng_for(seed: u64, state: &State) -> Rng {
    let (turn, player) = (u64::from(state.turn()), state.current_player().index() as u64);
    // The top bit keeps these streams apart from those of the dice.
    Rng::new(seed).with_stream(1 << 63 | turn << 24 | action_points(state) << 1 | player)
}

/// The action points of the player to move, which every command but the last lowers.
fn action_points(state: &State) -> u64 {
    state.army(state.current_player()).map(|(_, piece)| u64::from(piece.action_points)).sum()
}
