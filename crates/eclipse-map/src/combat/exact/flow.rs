//! Following the best choices from the start, to find how likely each ending is.

use super::Graph;
use super::values::{Values, ended, levels};
use crate::combat::order::{ATTACKER, DEFENDER, Endings};

/// Options whose chances to win are this close are as good as each other, so that rounding does
/// not choose among them.
const TIE: f64 = 1e-12;

/// A position this unlikely is not followed. All that fit in memory add up to less than 1e-10.
const NEGLIGIBLE: f64 = 1e-18;

struct Flow<'a> {
    graph: &'a Graph<'a>,
    values: &'a Values<'a>,
    /// For each side.
    preference: [Vec<u32>; 2],
}

pub(super) fn endings(graph: &Graph<'_>, values: &Values<'_>) -> Endings {
    let preference = graph.states.each_ref().map(|states| states.preference());
    let flow = Flow { graph, values, preference };
    flow.rounds(&flow.missiles())
}

impl Flow<'_> {
    /// Passes on the part of `chance` in which a volley hits something.
    fn fire(
        &self,
        index: usize,
        pair: [usize; 2],
        chance: f64,
        mut to: impl FnMut([usize; 2], f64),
    ) {
        let (side, choices) = (self.graph.order.volleys[index].side, &self.graph.choices[index]);
        let (worth, preference) =
            (self.values.worth(index, pair[side]), &self.preference[1 - side]);
        let effect = choices.effect(pair[1 - side], self.graph.ships(index, pair[side]));
        for (share, options) in choices.of(effect).filter(|it| chance * it.0 > 0.0) {
            let options = options.iter().map(|&option| option as usize);
            let best = options.clone().map(&worth).fold(-1.0, |a, b| if a > b { a } else { b });
            let good = options.filter(|&option| worth(option) >= best - TIE);
            if let Some(chosen) = good.min_by_key(|&option| preference[option]) {
                let mut next = pair;
                next[1 - side] = chosen;
                to(next, chance * share);
            }
        }
    }

    fn miss(&self, index: usize, pair: [usize; 2]) -> f64 {
        let side = self.graph.order.volleys[index].side;
        self.graph.choices[index].effect(pair[1 - side], self.graph.ships(index, pair[side])).miss
    }

    /// The chance of each pair of states once the missiles have been fired, in rows by attacker.
    fn missiles(&self) -> Vec<f64> {
        let graph = self.graph;
        let mut chances = vec![0.0; graph.count_before(0).iter().product()];
        chances.last_mut().into_iter().for_each(|unhurt| *unhurt = 1.0);
        for index in 0..graph.order.missiles {
            let [attackers, defenders] = graph.counts[index];
            let mut after = vec![0.0; attackers * defenders];
            let mut add = |[a, d]: [usize; 2], chance| after[a * defenders + d] += chance;
            for (pair, chance) in likely(&chances, graph.count_before(index)[DEFENDER]) {
                add(pair, chance * self.miss(index, pair));
                self.fire(index, pair, chance, &mut add);
            }
            chances = after;
        }
        chances
    }

    fn rounds(&self, opening: &[f64]) -> Endings {
        let (graph, order) = (self.graph, self.graph.order);
        let cannons = order.missiles..order.volleys.len();
        let mut endings = Endings::new();
        let mut end = |[a, d]: [usize; 2], chance| {
            let health = [&graph.states[ATTACKER].health[a], &graph.states[DEFENDER].health[d]];
            endings.add(order, health, chance);
        };
        let opening = likely(opening, graph.count_before(order.missiles)[DEFENDER]);
        if cannons.is_empty() {
            opening.for_each(|(pair, chance)| end(pair, chance));
            return endings;
        }

        // The chance of entering each pair of states just before each volley.
        let ([attackers, defenders], turns) = (graph.count(), cannons.len());
        let mut entering = vec![0.0; attackers * defenders * turns];
        let mut reached = vec![false; attackers * defenders];
        for ([a, d], chance) in opening {
            (entering[(a * defenders + d) * turns], reached[a * defenders + d]) = (chance, true);
        }
        let [attacking, defending] = [ATTACKER, DEFENDER].map(|side| levels(graph, side).concat());
        let mut round = Vec::new();
        for pair in
            attacking.iter().rev().flat_map(|&a| defending.iter().rev().map(move |&d| [a, d]))
        {
            let place = pair[ATTACKER] * defenders + pair[DEFENDER];
            if !reached[place] {
                continue;
            }
            let entries = &entering[place * turns..][..turns];
            let total: f64 = entries.iter().sum();
            round.clear();
            round.extend(
                cannons.clone().map(|index| self.miss(index, pair)).zip(entries.iter().copied()),
            );
            let all_miss: f64 = round.iter().map(|&(miss, _)| miss).product();
            if ended(pair).is_some() || all_miss >= 1.0 {
                end(pair, total);
            } else if total > NEGLIGIBLE {
                // What comes round to the first volley, however often all miss.
                let around =
                    round.iter().fold(0.0, |chance, (miss, entry)| (chance + entry) * miss);
                let mut chance = around / (1.0 - all_miss);
                for (turn, &(miss, entry)) in round.iter().enumerate() {
                    chance += entry;
                    self.fire(cannons.start + turn, pair, chance, |[a, d], chance| {
                        entering[(a * defenders + d) * turns + (turn + 1) % turns] += chance;
                        reached[a * defenders + d] = true;
                    });
                    chance *= miss;
                }
            }
        }
        endings
    }
}

/// The pairs that are worth following, from rows of `defenders` chances.
fn likely(chances: &[f64], defenders: usize) -> impl Iterator<Item = ([usize; 2], f64)> {
    let likely = chances.iter().enumerate().filter(|&(_, &chance)| chance > NEGLIGIBLE);
    likely.map(move |(place, &chance)| ([place / defenders, place % defenders], chance))
}
