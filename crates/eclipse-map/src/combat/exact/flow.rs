//! Following the best choices from the start, to find how likely each ending is.

use super::values::{Values, ended, levels};
use super::{Budget, Graph};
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

pub(super) fn endings(
    graph: &Graph<'_>,
    values: &Values<'_>,
    budget: &mut Budget,
) -> Option<Endings> {
    let preference = graph.states.each_ref().map(|states| states.preference());
    let flow = Flow { graph, values, preference };
    let most = graph.counts[..graph.order.missiles].last().map_or(0, |[a, d]| a * d);
    budget.spend(0, 16 * most as u64)?;
    flow.rounds(&flow.missiles(), *budget)
}

/// The chance of entering each pair of states just before each volley of cannons. Best play reaches
/// few pairs, and only those that are still to be followed take room.
struct Entering {
    defenders: usize,
    turns: usize,
    /// For each pair, where its chances start; 0 if it has none.
    places: Vec<u32>,
    chances: Vec<f64>,
    free: Vec<u32>,
}

impl Entering {
    fn new([attackers, defenders]: [usize; 2], turns: usize) -> Self {
        let places = vec![0; attackers * defenders];
        Self { defenders, turns, places, chances: vec![0.0], free: Vec::new() }
    }

    #[inline]
    fn add(&mut self, [a, d]: [usize; 2], turn: usize, chance: f64) {
        let place = &mut self.places[a * self.defenders + d];
        if *place == 0 {
            *place = self.free.pop().unwrap_or_else(|| {
                self.chances.resize(self.chances.len() + self.turns, 0.0);
                (self.chances.len() - self.turns) as u32
            });
        }
        self.chances[*place as usize + turn] += chance;
    }

    /// A pair's chances, if it has been reached. It cannot be reached again.
    fn take(&mut self, [a, d]: [usize; 2]) -> Option<impl Iterator<Item = f64>> {
        let place = Some(self.places[a * self.defenders + d]).filter(|&place| place > 0)?;
        self.free.push(place);
        Some(self.chances[place as usize..][..self.turns].iter_mut().map(std::mem::take))
    }

    fn bytes(&self) -> u64 {
        let (places, chances) = (self.places.len() + self.free.capacity(), self.chances.capacity());
        4 * places as u64 + 8 * chances as u64
    }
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
            let mut next = pair;
            if let [only] = *options {
                next[1 - side] = only as usize;
                to(next, chance * share);
                continue;
            }
            let options = options.iter().map(|&option| option as usize);
            let best = options.clone().map(&worth).fold(-1.0, |a, b| if a > b { a } else { b });
            let good = options.filter(|&option| worth(option) >= best - TIE);
            if let Some(chosen) = good.min_by_key(|&option| preference[option]) {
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

    fn rounds(&self, opening: &[f64], budget: Budget) -> Option<Endings> {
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
            return Some(endings);
        }

        let turns = cannons.len();
        let mut entering = Entering::new(graph.count(), turns);
        opening.for_each(|(pair, chance)| entering.add(pair, 0, chance));
        let [attacking, defending] = [ATTACKER, DEFENDER].map(|side| levels(graph, side).concat());
        let mut round = Vec::new();
        for pair in
            attacking.iter().rev().flat_map(|&a| defending.iter().rev().map(move |&d| [a, d]))
        {
            let Some(entries) = entering.take(pair) else { continue };
            round.clear();
            round.extend(cannons.clone().map(|index| self.miss(index, pair)).zip(entries));
            budget.clone().spend(0, entering.bytes())?;
            let total: f64 = round.iter().map(|&(_, entry)| entry).sum();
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
                    let next = (turn + 1) % turns;
                    let enter = |pair, chance| entering.add(pair, next, chance);
                    self.fire(cannons.start + turn, pair, chance, enter);
                    chance *= miss;
                }
            }
        }
        Some(endings)
    }
}

/// The pairs that are worth following, from rows of `defenders` chances.
fn likely(chances: &[f64], defenders: usize) -> impl Iterator<Item = ([usize; 2], f64)> {
    let likely = chances.iter().enumerate().filter(|&(_, &chance)| chance > NEGLIGIBLE);
    likely.map(move |(place, &chance)| ([place / defenders, place % defenders], chance))
}
