//! The states of one side, numbered as they are found, and where one die can take each.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Budget;
use crate::Force;
use crate::blueprint::MAX_DAMAGE;
use crate::combat::order::{Health, Kind, Order, Side, Volley};

/// A state's number.
pub(super) type State = u32;

/// The state of a side that has no ship left.
pub(super) const DESTROYED: State = 0;

pub(super) struct States<'a> {
    side: &'a Side,
    index: usize,
    pub(super) unhurt: State,
    pub(super) health: Vec<Health>,
    /// The ships of each kind in each state.
    pub(super) alive: Vec<[u8; Force::MAX_KINDS]>,
    numbers: FxHashMap<Health, State>,
    /// Whether more damage is never worse for those who deal it. Between players it never is, but
    /// the rule of neutral ships can make better use of fewer dice.
    pub(super) monotone: bool,
    /// The damage of the dice that may yet be fired at this side.
    expected: Vec<u8>,
    /// For each state and damage, its part of `moves`, once that is known.
    known: Vec<[Option<Range<usize>>; MAX_DAMAGE as usize]>,
    /// The kind that a die hits, and the state that it leaves.
    pub(super) moves: Vec<(usize, State)>,
    dominance: FxHashMap<(Health, Health), bool>,
}

impl<'a> States<'a> {
    pub(super) fn new(order: &'a Order, index: usize) -> Self {
        let mut states = Self {
            side: &order.sides[index],
            index,
            unhurt: DESTROYED,
            health: Vec::new(),
            alive: Vec::new(),
            numbers: FxHashMap::default(),
            monotone: order.sides.iter().flat_map(|side| &side.kinds).all(|kind| !kind.neutral),
            expected: Vec::new(),
            known: Vec::new(),
            moves: Vec::new(),
            dominance: FxHashMap::default(),
        };
        states.insert(Health::DESTROYED);
        states.unhurt = states.insert(states.side.unhurt);
        states
    }

    pub(super) fn len(&self) -> usize {
        self.health.len()
    }

    /// Says which volleys are still to come. The fewer their kinds of dice, the fewer hits are
    /// worth trying.
    pub(super) fn expect(&mut self, volleys: &[Volley]) {
        let at_us = volleys.iter().filter(|volley| volley.target() == self.index);
        let dice = at_us.flat_map(|it| it.dice.by_damage().map(|(damage, _)| it.pieces(damage).0));
        let mut expected: Vec<u8> = dice.collect();
        expected.sort_unstable();
        expected.dedup();
        if expected != self.expected {
            self.expected = expected;
            self.known.fill(Default::default());
            self.dominance.clear();
        }
    }

    pub(super) fn number(&mut self, health: Health, budget: &mut Budget) -> Option<State> {
        let before = self.len();
        let state = self.insert(health);
        budget.spend(30, if self.len() > before { 400 } else { 0 })?;
        Some(state)
    }

    fn insert(&mut self, health: Health) -> State {
        *self.numbers.entry(health).or_insert_with(|| {
            let alive = |kind| self.side.kinds.get(kind).map_or(0, |kind| health.alive(kind) as u8);
            self.alive.push(std::array::from_fn(alive));
            self.known.push(Default::default());
            self.health.push(health);
            self.health.len() as State - 1
        })
    }

    /// The part of [`moves`](Self::moves) with the hits of one die that are worth trying.
    #[inline]
    pub(super) fn moves_of(
        &mut self,
        state: State,
        damage: u8,
        budget: &mut Budget,
    ) -> Option<Range<usize>> {
        match &self.known[state as usize][usize::from(damage - 1)] {
            Some(range) => Some(range.clone()),
            None => self.find_moves(state, damage, budget),
        }
    }

    fn find_moves(
        &mut self,
        state: State,
        damage: u8,
        budget: &mut Budget,
    ) -> Option<Range<usize>> {
        let (health, start) = (self.health[state as usize], self.moves.len());
        for (index, kind) in self.side.kinds.iter().enumerate() {
            let mut results: Vec<_> = after_hit(health, kind, damage).collect();
            results.sort_unstable();
            let mut kept: Vec<Health> = Vec::new();
            'results: for result in results {
                for &better in kept.iter().filter(|_| self.monotone).collect::<Vec<_>>() {
                    if self.dominates(only(better, kind), only(result, kind), kind, budget)? {
                        continue 'results;
                    }
                }
                kept.push(result);
                let next = self.number(result, budget)?;
                self.moves.push((index, next));
                budget.spend(60, 32)?;
            }
        }
        let range = start..self.moves.len();
        self.known[state as usize][usize::from(damage - 1)] = Some(range.clone());
        Some(range)
    }

    /// Whether leaving a kind as `a` is at least as good as leaving it as `b`: whatever dice come
    /// and wherever they go in `b`, they can leave no more ships in `a`. So with dice that all do
    /// the same damage, only the weakest ship of a kind is worth hitting.
    ///
    /// `a` must also stay the one that is preferred in a tie, so that dropping `b` changes no
    /// survivor's chance either.
    fn dominates(
        &mut self,
        a: Health,
        b: Health,
        kind: &Kind,
        budget: &mut Budget,
    ) -> Option<bool> {
        budget.spend(25, 0)?;
        if a > b || kind.slots().all(|slot| a.0[slot] <= b.0[slot]) {
            return Some(a <= b);
        }
        if let Some(&known) = self.dominance.get(&(a, b)) {
            return Some(known);
        }
        let mut holds = true;
        'dice: for damage in self.expected.clone() {
            'hits: for b in after_hit(b, kind, damage) {
                for a in after_hit(a, kind, damage) {
                    if self.dominates(a, b, kind, budget)? {
                        continue 'hits;
                    }
                }
                holds = false;
                break 'dice;
            }
        }
        budget.spend(100, 200)?;
        self.dominance.insert((a, b), holds);
        Some(holds)
    }

    /// Each state's place in the order that breaks a player's ties: the fewest of the largest
    /// kind, and so on down; then the most damage to the weakest ship of the largest kind.
    pub(super) fn preference(&self) -> Vec<u32> {
        let mut sorted: Vec<usize> = (0..self.len()).collect();
        sorted.sort_unstable_by_key(|&state| (self.alive[state], self.health[state]));
        let mut places = vec![0; self.len()];
        sorted.into_iter().zip(0..).for_each(|(state, place)| places[state] = place);
        places
    }
}

fn after_hit(health: Health, kind: &Kind, damage: u8) -> impl Iterator<Item = Health> {
    health.targets(kind).map(move |slot| health.hit(kind, slot, damage))
}

/// Without the other kinds, so that what is learnt of one holds beside any of them.
fn only(health: Health, kind: &Kind) -> Health {
    let mut alone = Health::DESTROYED;
    alone.0[kind.slots()].copy_from_slice(&health.0[kind.slots()]);
    alone
}
