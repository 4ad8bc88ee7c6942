//! The attacker's chance in every position, when both sides choose best.

use std::ops::Range;

use super::choices::Effect;
use super::states::DESTROYED;
use super::{Budget, Graph};
use crate::combat::order::{ATTACKER, DEFENDER};

/// How many states of the side that fires have their choices weighed at once.
const LANES: usize = 8;

/// The states of a side by their total health, the least first. No hit leads from one state of a
/// level to another.
pub(super) fn levels(graph: &Graph<'_>, side: usize) -> Vec<Vec<usize>> {
    let health = &graph.states[side].health;
    let mut levels = vec![Vec::new(); graph.order.sides[side].unhurt.total() + 1];
    health.iter().enumerate().for_each(|(state, health)| levels[health.total()].push(state));
    levels.retain(|level| !level.is_empty());
    levels
}

/// The values of the positions just after one volley, laid out for that volley to choose by.
///
/// Each level of the side that fires has a block, with a row for each state of the target. In a
/// row, states with as many ships firing lie side by side, and so can share their work.
struct Table {
    /// 1 if the attacker fires, and else -1, so that the highest value is always the best.
    sign: f64,
    values: Vec<f64>,
    /// For each state of the side that fires: where it is in its first row, and the row's width.
    columns: Vec<(usize, usize)>,
    /// For each level, the states in the order of a row, each as (ships firing, place in the level).
    rows: Vec<Vec<(usize, usize)>>,
}

impl Table {
    fn new(graph: &Graph<'_>, index: usize, levels: &[Vec<usize>]) -> Self {
        let volley = &graph.order.volleys[index];
        let targets = graph.counts[index][volley.target()];
        let (mut columns, mut start) = (vec![(0, 0); levels.iter().map(Vec::len).sum()], 0);
        let rows = levels.iter().map(|level| {
            let mut row: Vec<_> = level.iter().map(|&it| graph.ships(index, it)).zip(0..).collect();
            row.sort_unstable();
            for (column, &(_, place)) in row.iter().enumerate() {
                columns[level[place]] = (start + column, level.len());
            }
            start += level.len() * targets;
            row
        });
        let (rows, sign) = (rows.collect(), if volley.side == ATTACKER { 1.0 } else { -1.0 });
        Self { sign, values: Vec::new(), columns, rows }
    }

    /// The parts of a level's row that are weighed at once, each with its number of ships.
    fn runs(&self, level: usize) -> impl Iterator<Item = (usize, &[(usize, usize)])> {
        let runs = self.rows[level].chunk_by(|a, b| a.0 == b.0).flat_map(|run| run.chunks(LANES));
        runs.map(|run| (run[0].0, run))
    }

    #[inline]
    fn set(&mut self, firing: usize, target: usize, value: f64) {
        let (column, width) = self.columns[firing];
        self.values[column + target * width] = self.sign * value;
    }
}

pub(super) struct Values<'a> {
    graph: &'a Graph<'a>,
    /// For each volley.
    tables: Vec<Table>,
}

impl<'a> Values<'a> {
    /// Counts all the work before it does any.
    pub(super) fn of(graph: &'a Graph<'a>, budget: &mut Budget) -> Option<Self> {
        let order = graph.order;
        let levels = [ATTACKER, DEFENDER].map(|side| levels(graph, side));
        // Missiles fire once, so all their states can be one level.
        let all = |index: usize| [(0..graph.counts[index][order.volleys[index].side]).collect()];
        let mut tables = Vec::new();
        for (index, volley) in order.volleys.iter().enumerate() {
            let table = match index < order.missiles {
                true => Table::new(graph, index, &all(index)),
                false => Table::new(graph, index, &levels[volley.side]),
            };
            let runs = (0..table.rows.len()).flat_map(|level| table.runs(level));
            budget.spend(runs.map(|(ships, _)| graph.choices[index].steps[ships]).sum(), 0)?;
            budget.spend_on_positions(graph.counts[index].map(|it| it as u64).iter().product())?;
            tables.push(table);
        }
        // Following the choices takes room too. It is a pity to find that out afterwards.
        budget.clone().spend(0, 8 * graph.pairs())?;
        for (table, [attackers, defenders]) in tables.iter_mut().zip(&graph.counts) {
            table.values = vec![0.0; attackers * defenders + LANES];
        }

        let mut values = Self { graph, tables };
        let mut volleys = Vec::new();
        for attackers in levels[ATTACKER].iter().enumerate() {
            for defenders in levels[DEFENDER].iter().enumerate() {
                values.solve_rounds([attackers, defenders], &mut volleys);
            }
        }
        if order.missiles > 0 {
            values.solve_missiles();
        }
        Some(values)
    }

    fn cannons(&self) -> Range<usize> {
        self.graph.order.missiles..self.tables.len()
    }

    /// For one state of the side that fires a volley: how good each state of its target is for it.
    pub(super) fn worth(&self, index: usize, firing: usize) -> impl Fn(usize) -> f64 {
        let table = &self.tables[index];
        let (column, width) = table.columns[firing];
        move |target| table.values[column + target * width]
    }

    fn set_after(&mut self, index: usize, pair: [usize; 2], value: f64) {
        let side = self.graph.order.volleys[index].side;
        self.tables[index].set(pair[side], pair[1 - side], value);
    }

    /// The sum of each choice's chance times its best value, for the lanes from state `first` on.
    #[inline]
    fn weigh(&self, index: usize, effect: &Effect, first: usize) -> [f64; LANES] {
        let table = &self.tables[index];
        let (column, width) = table.columns[first];
        let values = &table.values[column..];
        let mut sum = [0.0; LANES];
        for (chance, options) in self.graph.choices[index].of(effect) {
            let mut best = [-1.0; LANES];
            for &option in options {
                let row = &values[option as usize * width..][..LANES];
                for (best, &value) in best.iter_mut().zip(row) {
                    *best = if *best > value { *best } else { value };
                }
            }
            sum.iter_mut().zip(best).for_each(|(sum, best)| *sum += chance * best);
        }
        sum.map(|sum| table.sign * sum)
    }

    /// Solves every pair of states from one level of each side, given all weaker pairs.
    ///
    /// `volleys` is room for the chance that each volley misses, and for what it gives if not.
    fn solve_rounds(&mut self, levels: [(usize, &Vec<usize>); 2], volleys: &mut Vec<(f64, f64)>) {
        let (graph, cannons) = (self.graph, self.cannons());
        let [attackers, defenders] = levels.map(|(_, states)| states);
        let strides = [defenders.len() * cannons.len(), cannons.len()];
        volleys.resize(volleys.len().max(attackers.len() * strides[ATTACKER]), (0.0, 0.0));
        for (turn, index) in cannons.clone().enumerate() {
            let side = graph.order.volleys[index].side;
            let ((level, firing), (_, targets)) = (levels[side], levels[1 - side]);
            for (ships, run) in self.tables[index].runs(level) {
                for (place, &target) in targets.iter().enumerate() {
                    let effect = graph.choices[index].effect(target, ships);
                    let gains = self.weigh(index, effect, firing[run[0].1]);
                    let start = place * strides[1 - side] + turn;
                    for (&(_, place), gain) in run.iter().zip(gains) {
                        volleys[start + place * strides[side]] = (effect.miss, gain);
                    }
                }
            }
        }

        let pairs = attackers.iter().flat_map(|&a| defenders.iter().map(move |&d| [a, d]));
        for (pair, round) in pairs.zip(volleys.chunks(cannons.len().max(1))) {
            let mut value = ended(pair).unwrap_or_else(|| {
                // A round in which all miss begins again, so only the others count.
                let all = |(misses, gains), &(miss, gain)| (miss * misses, gain + miss * gains);
                let (miss, gain): (f64, f64) = round.iter().rfold((1.0, 0.0), all);
                if miss < 1.0 { gain / (1.0 - miss) } else { 0.0 }
            });
            for (index, &(miss, gain)) in cannons.clone().zip(round).rev() {
                self.set_after(index, pair, value);
                value = ended(pair).unwrap_or(gain + miss * value);
            }
        }
    }

    fn solve_missiles(&mut self) {
        let (graph, last) = (self.graph, self.graph.order.missiles - 1);
        let [attackers, defenders] = graph.counts[last];
        for pair in (0..attackers).flat_map(|a| (0..defenders).map(move |d| [a, d])) {
            // The first round begins as any other does, after the last volley of cannons.
            let opening = self.cannons().last().map(|index| {
                let side = graph.order.volleys[index].side;
                self.tables[index].sign * self.worth(index, pair[side])(pair[1 - side])
            });
            self.set_after(last, pair, ended(pair).or(opening).unwrap_or(0.0));
        }
        for index in (1..=last).rev() {
            let (side, table) = (graph.order.volleys[index].side, &self.tables[index]);
            let runs: Vec<_> = table.runs(0).map(|(ships, run)| (ships, run.to_vec())).collect();
            let sign = table.sign;
            for (ships, run) in runs {
                for target in 0..graph.count_before(index)[1 - side] {
                    let effect = graph.choices[index].effect(target, ships);
                    for (&(_, firing), gain) in run.iter().zip(self.weigh(index, effect, run[0].1))
                    {
                        let value = gain + effect.miss * sign * self.worth(index, firing)(target);
                        let pair =
                            if side == ATTACKER { [firing, target] } else { [target, firing] };
                        self.set_after(index - 1, pair, value);
                    }
                }
            }
        }
    }
}

/// The value of a pair in which a side is gone.
pub(super) fn ended(pair: [usize; 2]) -> Option<f64> {
    match pair.map(|state| state == DESTROYED as usize) {
        [true, _] => Some(0.0),
        [false, true] => Some(1.0),
        [false, false] => None,
    }
}
