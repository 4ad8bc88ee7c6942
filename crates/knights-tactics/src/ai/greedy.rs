//! The player that does what looks best now.

use std::cmp::Reverse;

use hexgeo::Rng;

use super::network::{Network, Networks};
use super::plan::Options;
use super::planner::Planner;
use super::weights::Weights;
use super::{Ai, is_large};
use crate::{Command, Player, State, View};

/// The most units whose plans are compared for one command.
const SHORTLIST: usize = 8;
/// Percent by which the seed varies its weights, so that it does not play one game over and over.
const JITTER: i32 = 10;

/// Weighs every move and attack of each unit, without looking ahead. A small neural network gives a
/// second opinion on the best few.
///
/// It scouts, keeps action points in hand for what it may find, focuses fire, goes for flanks, pins
/// those that shoot, shoots and withdraws, charges, shelters in its castles and storms the enemy's.
/// It escorts, holds and hunts as the objectives ask, and guards a castle that could be raided.
///
/// Its choice depends on the seed and the view alone, except that it goes through an army of more
/// than 24 units in order, and keeps its place until the turn ends.
#[derive(Clone, Debug)]
pub struct GreedyAi {
    seed: u64,
    planner: Planner,
    /// The turn and the player that the planner's weights and `waiting` are for.
    moment: Option<(u32, Player)>,
    /// The units of a large army that have yet to be played, from the last to the next.
    waiting: Vec<usize>,
}

impl GreedyAi {
    /// The seed varies its weights a little, and decides where it patrols once the board is explored.
    pub fn new(seed: u64) -> Self {
        Self { seed, planner: Planner::new(seed), moment: None, waiting: Vec::new() }
    }

    /// The command of the next unit that has one, at a cost that hardly grows with the army.
    fn next_in_order(&mut self, state: &State) -> Option<Command> {
        if self.waiting.is_empty() {
            // Twice, for those that come to have a target or room after their first chance.
            self.planner.survey(state, None);
            self.waiting = self.planner.order(state).repeat(2);
            self.waiting.reverse();
        }
        while let Some(&unit) = self.waiting.last() {
            let piece = state.pieces.get(unit).filter(|it| it.player == state.current_player());
            if let Some(cell) = piece.and_then(|_| Options::exist(state, unit)) {
                self.planner.survey(state, Some(cell));
                if let Some(plan) = self.planner.best(state, unit) {
                    return plan.commands().next();
                }
            }
            self.waiting.pop();
        }
        None
    }
}

/// The next command of the unit with the most to gain, of the first few that have anything to.
pub(super) fn best_of_all(
    planner: &mut Planner,
    state: &State,
    policy: &Network,
) -> Option<Command> {
    planner.survey(state, None);
    let (mut units, mut keen) = (planner.order(state), 0);
    units.sort_by_cached_key(|&unit| {
        let plan = if keen < SHORTLIST { planner.best(state, unit) } else { None };
        keen += usize::from(plan.is_some());
        Reverse(plan.map(|plan| planner.priority(state, unit, plan)))
    });
    units.into_iter().find_map(|unit| planner.choose(state, unit, policy))?.commands().next()
}

impl Ai for GreedyAi {
    fn choose(&mut self, view: &View) -> Command {
        let Ok(state) = view.to_move() else { return Command::EndTurn };
        let (turn, player) = (state.turn(), state.current_player());
        if self.moment.replace((turn, player)) != Some((turn, player)) {
            let mut rng = Rng::new(self.seed).with_stream(1 << 61 | player.index() as u64);
            self.planner.weights = Weights::tuned().jittered(JITTER, &mut rng);
            self.waiting.clear();
        }
        let command = if is_large(state) {
            self.next_in_order(state)
        } else {
            best_of_all(&mut self.planner, state, &Networks::tuned().policy)
        };
        command.unwrap_or(Command::EndTurn)
    }
}
