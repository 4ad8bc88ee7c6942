//! Solving a battle.
//!
//! A position is a state of each side, and the volley that comes next. What a volley can do to
//! its target depends only on the target's state and the number of ships firing, so it is worked
//! out once for each such state ([`choices`]), and not for each position. Hits only lower a side's
//! health, so the attacker's chance in every position follows from those of weaker positions
//! ([`values`]). Following the best choices from the start then gives the survivors ([`flow`]).

mod choices;
mod flow;
mod rolls;
mod states;
mod values;

use super::order::{ATTACKER, DEFENDER, Endings, Order};
use choices::Choices;
use states::States;

/// The endings, with their chances; `None` if that takes more than `steps`, or too much memory.
pub(super) fn solve(order: &Order, steps: u64) -> Option<Endings> {
    let mut budget = Budget { steps, bytes: MAX_BYTES };
    budget.spend(1, 0)?;
    let graph = Graph::of(order, &mut budget)?;
    let values = values::Values::of(&graph, &mut budget)?;
    flow::endings(&graph, &values, &mut budget)
}

const MAX_BYTES: u64 = 480 << 20;

/// The steps and the bytes that each position takes, apart from its choices.
const POSITION: (u64, u64) = (15, 8);

/// What is left to spend. A step is about a nanosecond's work.
#[derive(Clone, Copy)]
struct Budget {
    steps: u64,
    bytes: u64,
}

impl Budget {
    fn spend(&mut self, steps: u64, bytes: u64) -> Option<()> {
        self.steps = self.steps.checked_sub(steps)?;
        self.bytes = self.bytes.checked_sub(bytes)?;
        Some(())
    }

    fn spend_on_positions(&mut self, positions: u64) -> Option<()> {
        self.spend(positions * POSITION.0, positions * POSITION.1)
    }
}

/// The states that each side can be in, and the ways between them.
struct Graph<'a> {
    order: &'a Order,
    states: [States<'a>; 2],
    /// For each volley.
    choices: Vec<Choices>,
    /// For each volley, how many states each side may be in after it. States are numbered as they
    /// are found, so these are the first so many.
    counts: Vec<[usize; 2]>,
}

impl<'a> Graph<'a> {
    fn of(order: &'a Order, budget: &mut Budget) -> Option<Self> {
        let states = [ATTACKER, DEFENDER].map(|side| States::new(order, side));
        let choices = order.volleys.iter().map(|volley| Choices::new(order, volley, budget));
        let choices = choices.collect::<Option<_>>()?;
        let mut graph = Self { order, states, choices, counts: Vec::new() };
        for (index, volley) in order.volleys[..order.missiles].iter().enumerate() {
            let states = &mut graph.states[volley.target()];
            states.expect(&order.volleys[index..]);
            for _ in 0..states.len() {
                graph.choices[index].add_next(order, volley, states, budget)?;
            }
            graph.counts.push(graph.count());
        }

        let cannons = &order.volleys[order.missiles..];
        graph.states.iter_mut().for_each(|states| states.expect(cannons));
        // The volleys take turns, so that both sides grow and a battle that is too large shows soon.
        let mut growing = true;
        while std::mem::take(&mut growing) {
            for (volley, choices) in cannons.iter().zip(&mut graph.choices[order.missiles..]) {
                let states = &mut graph.states[volley.target()];
                if choices.len() < states.len() {
                    choices.add_next(order, volley, states, budget)?;
                    growing = true;
                }
            }
            budget.clone().spend_on_positions(graph.pairs() * cannons.len() as u64)?;
        }
        graph.counts.resize(order.volleys.len(), graph.count());
        Some(graph)
    }

    fn count(&self) -> [usize; 2] {
        self.states.each_ref().map(States::len)
    }

    fn pairs(&self) -> u64 {
        self.count().map(|count| count as u64).iter().product()
    }

    /// How many states each side may be in before a volley of missiles, or before the first round.
    fn count_before(&self, index: usize) -> [usize; 2] {
        let first = || self.states.each_ref().map(|states| states.unhurt as usize + 1);
        index.checked_sub(1).map_or_else(first, |index| self.counts[index])
    }

    /// How many ships fire a volley from a state of its side.
    fn ships(&self, index: usize, state: usize) -> usize {
        let volley = &self.order.volleys[index];
        self.states[volley.side].alive[state][volley.kind].into()
    }
}
