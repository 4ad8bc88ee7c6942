//! The player that looks ahead.

use std::cmp::Reverse;
use std::collections::VecDeque;

use hexgeo::Rng;

use super::judge::{Judge, expectation};
use super::network::Networks;
use super::plan::Plan;
use super::planner::Planner;
use super::policy::CANDIDATES;
use super::rollout::{PLIES, POINTS_A_VERDICT, roll_out};
use super::sample::sample;
use super::weights::Weights;
use super::{Ai, GreedyAi, action_points, is_large, rng_for};
use crate::{Command, Player, State, View};

/// The guesses that a plan's own value counts as, so that noise alone does not overturn it.
const PRIOR: i64 = 10;
/// Percent by which the weights of imagined play vary from one guess to the next.
const JITTER: i32 = 20;
/// The least share of its budget that it spends on a turn of a battle that looks decided.
const LEAST_EFFORT: f32 = 0.1;
/// Surveying or copying this many hexes takes about as long as planning for a unit.
const HEXES_A_PLAN: usize = 200;

/// Tries each unit's most promising plans on guesses at the hidden state, playing on through the
/// opponent's reply, and keeps the one that does best.
///
/// Its effort is counted, not timed, so its play is the same on every machine. It remembers nothing
/// from one turn to the next.
#[derive(Clone, Debug)]
pub struct SearchAi {
    seed: u64,
    budget: u64,
    turn: Option<Turn>,
    /// It plays an army that is too large for the budget.
    greedy: GreedyAi,
}

/// How far the present turn has got.
#[derive(Clone, Debug)]
struct Turn {
    /// The turn, the player, and the action points that it had at the last choice.
    moment: (u32, Player, u64),
    /// Units that have had their search.
    searched: Vec<usize>,
    /// Units that are to do no more.
    halted: Vec<usize>,
    queued: VecDeque<Command>,
    budget: u64,
}

impl SearchAi {
    /// The default budget, which takes under a tenth of a second a turn on the default board.
    pub const DEFAULT_BUDGET: u64 = 32_000;

    /// A player with the default budget. The seed decides its guesses.
    pub fn new(seed: u64) -> Self {
        Self { seed, budget: Self::DEFAULT_BUDGET, turn: None, greedy: GreedyAi::new(seed) }
    }

    /// Sets the most effort for a turn, as the number of times that it may plan for a unit in imagined
    /// play. With too little for one try of each plan, it does not look ahead. It spends less once the
    /// battle looks decided.
    #[must_use]
    pub fn with_budget(self, budget: u64) -> Self {
        Self { budget, ..self }
    }
}

impl Ai for SearchAi {
    fn choose(&mut self, view: &View) -> Command {
        let Ok(state) = view.to_move() else { return Command::EndTurn };
        let units = u64::from(state.tallies[state.current_player().index()].units);
        if is_large(state) && self.budget < units * CANDIDATES as u64 * least_cost(state) {
            return self.greedy.choose(view);
        }
        let moment = (state.turn(), state.current_player(), action_points(state));
        let goes_on = |turn: &Turn| {
            (turn.moment.0, turn.moment.1) == (moment.0, moment.1) && turn.moment.2 > moment.2
        };
        let mut turn = self.turn.take().filter(goes_on).unwrap_or_else(|| Turn {
            moment,
            searched: Vec::new(),
            halted: Vec::new(),
            queued: VecDeque::new(),
            budget: self.effort(state),
        });
        turn.moment = moment;
        let command = self.next(state, &mut turn, &mut rng_for(self.seed, state));
        self.turn = command.map(|_| turn);
        command.unwrap_or(Command::EndTurn)
    }
}

impl SearchAi {
    /// The budget for a turn, which is the less the surer the result of the battle looks.
    fn effort(&self, state: &State) -> u64 {
        let guess = sample(state, &mut rng_for(self.seed, state));
        let result = expectation(Judge::new(&guess, &Networks::tuned().value).start);
        (self.budget as f32 * (1.5 * (1.0 - result * result)).clamp(LEAST_EFFORT, 1.0)) as u64
    }

    fn next(&self, state: &State, turn: &mut Turn, rng: &mut Rng) -> Option<Command> {
        if let Some(command) =
            turn.queued.pop_front().filter(|&command| state.check(command).is_ok())
        {
            return Some(command);
        }
        let mut planner = Planner::new(self.seed);
        planner.survey(state, None);
        let order = planner.order(state);
        // A unit that has had its search finishes greedily, as it did in the imagined play.
        for &unit in turn.searched.iter().rev().filter(|unit| order.contains(unit)) {
            let plan = planner.choose(state, unit, &Networks::tuned().policy);
            let plan = plan.filter(|plan| {
                !turn.halted.contains(&unit) || (plan.step.is_none() && plan.action.is_some())
            });
            if let Some(plan) = plan {
                return plan.commands().next();
            }
        }
        let mut waiting: Vec<usize> =
            order.into_iter().filter(|unit| !turn.searched.contains(unit)).collect();
        // They go in the order in which the greedy player would take them.
        waiting.sort_by_cached_key(|&unit| {
            Reverse(planner.best(state, unit).map(|plan| planner.priority(state, unit, plan)))
        });
        for (index, &unit) in waiting.iter().enumerate() {
            turn.searched.push(unit);
            let candidates = candidates(&mut planner, state, unit);
            let share = turn.budget / (waiting.len() - index) as u64;
            let mut trial = Trial {
                seed: self.seed,
                known: state,
                unit,
                later: &waiting[index + 1..],
                spent: 0,
            };
            let Some(choice) = trial.pick(candidates, share, rng) else { continue };
            turn.budget = turn.budget.saturating_sub(trial.spent);
            if choice.halts {
                turn.halted.push(unit);
            }
            turn.queued = choice.plan.commands().collect();
            if let Some(command) = turn.queued.pop_front() {
                return Some(command);
            }
            if let Some(plan) = planner.best(state, unit).filter(|plan| plan.step.is_none()) {
                return plan.action;
            }
        }
        None
    }
}

/// The part of the budget that one imagined battle takes for its board.
fn upkeep(state: &State) -> u64 {
    state.board_size().area().div_ceil(HEXES_A_PLAN) as u64 * PLIES
}

/// The least that it takes in all.
fn least_cost(state: &State) -> u64 {
    upkeep(state) + state.pieces.len() as u64 * PLIES
}

/// The unit's best plans, from the likeliest.
fn candidates(planner: &mut Planner, state: &State, unit: usize) -> Vec<Candidate> {
    let shortlist = planner.shortlist(state, unit, &Networks::tuned().policy);
    let candidates = shortlist.iter().enumerate().map(|(rank, it)| Candidate {
        plan: it.plan,
        halts: rank > 0 && it.plan.action.is_none(),
        total: PRIOR * i64::from(it.value.max(-1000)) / POINTS_A_VERDICT,
    });
    let mut candidates = Vec::from_iter(candidates);
    candidates.sort_by_key(|candidate| -candidate.total);
    candidates
}

#[derive(Clone, Copy, Debug)]
struct Candidate {
    plan: Plan,
    /// The unit is to stay where the plan leaves it, though the greedy player would move on.
    halts: bool,
    /// The sum of its results, on top of its own value.
    total: i64,
}

/// The search for one unit's plan.
struct Trial<'a> {
    seed: u64,
    known: &'a State,
    unit: usize,
    /// The units that act after it.
    later: &'a [usize],
    spent: u64,
}

impl Trial<'_> {
    /// Tries every candidate on the same guesses, dropping the worse ones as the budget goes.
    fn pick(
        &mut self,
        mut candidates: Vec<Candidate>,
        budget: u64,
        rng: &mut Rng,
    ) -> Option<Candidate> {
        let entered = candidates.len() as u64;
        let mut planner = Planner::new(self.seed);
        let (upkeep, mut cost) = (upkeep(self.known), least_cost(self.known));
        while candidates.len() > 1 && self.spent + cost * candidates.len() as u64 <= budget {
            let (before, world) = (self.spent, sample(self.known, rng));
            let (mut scratch, mut judge) =
                (world.clone(), Judge::new(&world, &Networks::tuned().value));
            planner.weights = Weights::tuned().jittered(JITTER, rng);
            for candidate in &mut candidates {
                scratch.clone_from(&world);
                self.spent += upkeep;
                candidate.total += self.play(&mut planner, &mut scratch, candidate, &mut judge);
            }
            cost = ((self.spent - before) / candidates.len() as u64).max(1);
            candidates.sort_by_key(|candidate| -candidate.total);
            let left = budget.saturating_sub(self.spent);
            let kept = u128::from(entered) * u128::from(left) / u128::from(budget) + 2;
            candidates.truncate(kept as usize);
        }
        candidates.first().copied()
    }

    /// Plays a candidate, the rest of the turn and the turns after it, and judges the result.
    fn play(
        &mut self,
        planner: &mut Planner,
        state: &mut State,
        candidate: &Candidate,
        judge: &mut Judge<'_>,
    ) -> i64 {
        let _ = candidate.plan.commands().try_for_each(|command| state.apply(command));
        if state.outcome().is_none() {
            planner.survey(state, None);
            if !candidate.halts {
                self.spent += u64::from(planner.play_unit(state, self.unit));
            } else if state.pieces[self.unit].is_alive()
                && let Some(plan) =
                    planner.best(state, self.unit).filter(|plan| plan.step.is_none())
            {
                planner.carry_out(state, plan);
            }
        }
        let (verdict, plans) = roll_out(planner, state, self.later, judge);
        self.spent += plans;
        verdict
    }
}
