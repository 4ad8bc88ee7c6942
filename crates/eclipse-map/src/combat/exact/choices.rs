//! What one volley can do to each state of its target.

use std::hash::BuildHasher;
use std::ops::Range;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Budget;
use super::rolls::{Hit, Rolls};
use super::states::{DESTROYED, State, States};
use crate::combat::order::{Order, Volley};
use crate::combat::targeting::as_neutral;

/// With this chance, those who fire choose among some states.
#[derive(Clone)]
pub(super) struct Choice {
    pub(super) chance: f64,
    options: Range<u32>,
}

/// What some number of ships do to one state.
#[derive(Clone)]
pub(super) struct Effect {
    /// The chance that they hit nothing.
    pub(super) miss: f64,
    choices: Range<u32>,
}

pub(super) struct Choices {
    rolls: Rolls,
    /// For each state so far, one for each number of ships from 0.
    effects: Vec<Effect>,
    choices: Vec<Choice>,
    options: Vec<State>,
    /// For each number of ships, the steps that it takes to weigh their choices in every state.
    pub(super) steps: Vec<u64>,
    sets: Sets,
}

/// The different sets of options that the rolls give in the state at hand. The first is that state.
#[derive(Default)]
struct Sets {
    /// Their parts of [`Choices::options`].
    ranges: Vec<Range<u32>>,
    by_hash: FxHashMap<u64, usize>,
    /// For each set and each hit, the set that the hit leads to, once that is known.
    next: Vec<Option<usize>>,
    of_roll: Vec<usize>,
    chances: Vec<f64>,
    /// The set that is being made, and the one that it is made from.
    new: Vec<State>,
    old: Vec<State>,
    /// For each state, the last `stamp` under which it was put in `new`.
    seen: Vec<u64>,
    stamp: u64,
}

fn part<'a, T>(all: &'a [T], range: &Range<u32>) -> &'a [T] {
    &all[range.start as usize..range.end as usize]
}

impl Choices {
    pub(super) fn new(order: &Order, volley: &Volley, budget: &mut Budget) -> Option<Self> {
        let rolls = Rolls::of(volley, order.firing(volley).slots().len(), budget)?;
        let (effects, choices, options, sets) = Default::default();
        Some(Self { steps: vec![0; rolls.chances.len()], rolls, effects, choices, options, sets })
    }

    /// How many states have been worked out.
    pub(super) fn len(&self) -> usize {
        self.effects.len() / self.steps.len()
    }

    #[inline]
    pub(super) fn effect(&self, state: usize, ships: usize) -> &Effect {
        &self.effects[state * self.steps.len() + ships]
    }

    /// Each choice's chance and options.
    #[inline]
    pub(super) fn of(&self, effect: &Effect) -> impl Iterator<Item = (f64, &[State])> {
        let choices = part(&self.choices, &effect.choices).iter();
        choices.map(|choice| (choice.chance, part(&self.options, &choice.options)))
    }

    /// Works out the first state that has not been.
    pub(super) fn add_next(
        &mut self,
        order: &Order,
        volley: &Volley,
        states: &mut States<'_>,
        budget: &mut Budget,
    ) -> Option<()> {
        let state = self.len() as State;
        self.sets.ranges.clear();
        self.sets.by_hash.clear();
        self.sets.next.clear();
        self.sets.new.clear();
        self.sets.new.push(state);
        let unchanged = self.keep_new_set(budget)?;
        self.sets.of_roll.clear();
        self.sets.of_roll.push(unchanged);
        for index in 1..self.rolls.rolls.len() {
            let set = if order.firing(volley).neutral {
                let (side, dice) = (&order.sides[volley.target()], self.rolls.dice(volley, index));
                let after = as_neutral(states.health[state as usize], side, &volley.needs, dice);
                budget.spend(300, 0)?;
                self.sets.new.clear();
                self.sets.new.push(states.number(after, budget)?);
                self.keep_new_set(budget)?
            } else {
                let roll = self.rolls.rolls[index];
                let earlier = self.sets.of_roll[roll.earlier];
                let place = earlier * self.rolls.hits.len() + roll.hit;
                if self.sets.next[place].is_none() {
                    self.assign(earlier, self.rolls.hits[roll.hit], volley, states, budget)?;
                    self.sets.next[place] = Some(self.keep_new_set(budget)?);
                }
                self.sets.next[place]?
            };
            self.sets.of_roll.push(set);
        }
        self.add_effects(budget)
    }

    /// Makes the new set of all the ways to assign one more die after those of a set.
    fn assign(
        &mut self,
        set: usize,
        hit: Hit,
        volley: &Volley,
        states: &mut States<'_>,
        budget: &mut Budget,
    ) -> Option<()> {
        let before = states.alive[self.len()];
        let Sets { ranges, new, old, seen, stamp, .. } = &mut self.sets;
        new.clear();
        new.extend_from_slice(part(&self.options, &ranges[set]));
        let (damage, pieces) = volley.pieces(hit.damage);
        let reaches = |kind: usize| volley.needs[kind] <= hit.face;
        for _ in 0..pieces {
            std::mem::swap(old, new);
            new.clear();
            *stamp += 1;
            for &state in old.iter() {
                let moves = states.moves_of(state, damage, budget)?;
                budget.spend(15 + 10 * moves.len() as u64, 0)?;
                seen.resize(states.len(), 0);
                let mut offer = |next: State| {
                    if std::mem::replace(&mut seen[next as usize], *stamp) != *stamp {
                        new.push(next);
                    }
                };
                let landing = states.moves[moves].iter().filter(|&&(kind, _)| reaches(kind));
                let landed = landing.map(|&(_, next)| offer(next)).count() > 0;
                // A die may also go to a ship that this volley has destroyed already.
                let fell =
                    |kind| reaches(kind) && states.alive[state as usize][kind] < before[kind];
                if !landed || (!states.monotone && (0..volley.needs.len()).any(fell)) {
                    offer(state);
                }
            }
        }
        new.sort_unstable();
        if new[0] == DESTROYED {
            new.truncate(1);
        }
        Some(())
    }

    /// The number of the new set, which may be that of an equal one.
    fn keep_new_set(&mut self, budget: &mut Budget) -> Option<usize> {
        let Sets { ranges, by_hash, next, new, .. } = &mut self.sets;
        budget.spend(50, 0)?;
        let mut hash = FxBuildHasher.hash_one(&new);
        while let Some(&set) = by_hash.get(&hash) {
            if part(&self.options, &ranges[set]) == new {
                return Some(set);
            }
            hash = hash.wrapping_add(1);
        }
        budget.spend(0, 8 * new.len() as u64)?;
        let start = self.options.len() as u32;
        self.options.extend_from_slice(new);
        by_hash.insert(hash, ranges.len());
        ranges.push(start..self.options.len() as u32);
        next.resize(ranges.len() * self.rolls.hits.len(), None);
        Some(ranges.len() - 1)
    }

    fn add_effects(&mut self, budget: &mut Budget) -> Option<()> {
        let Sets { ranges, of_roll, chances, .. } = &mut self.sets;
        for (rolls, steps) in self.rolls.chances.iter().zip(&mut self.steps) {
            chances.clear();
            chances.resize(ranges.len(), 0.0);
            rolls.iter().for_each(|&(roll, chance)| chances[of_roll[roll]] += chance);
            let start = self.choices.len();
            for (&chance, options) in chances.iter().zip(ranges.iter()).skip(1) {
                if chance > 0.0 {
                    *steps += 6 + 3 * options.len() as u64;
                    self.choices.push(Choice { chance, options: options.clone() });
                }
            }
            let bytes = 32 * (1 + self.choices.len() - start);
            budget.spend(4 * (rolls.len() + ranges.len()) as u64, bytes as u64)?;
            let choices = start as u32..self.choices.len() as u32;
            self.effects.push(Effect { miss: chances[0], choices });
        }
        Some(())
    }
}
