//! Playing on from each of several plans at one decision.

use hexgeo::Rng;

use super::learner::Comparison;
use super::parameters::{Scope, Variants};
use crate::ai::judge::{Judge, VICTORY};
use crate::ai::network::Networks;
use crate::ai::plan::{Options, Plan};
use crate::ai::planner::Planner;
use crate::ai::policy::POINTS;
use crate::ai::role::Role;
use crate::ai::rollout::{POINTS_A_VERDICT, roll_out};
use crate::ai::weights::Weights;
use crate::{Command, State};

/// A weight that all the roles share comes up so much more often that it is tried once in this many.
const SHARED: u32 = 2;

/// One unit's decision. Plans are made on the player's view, and played on the truth.
pub(super) struct Probe<'a> {
    truth: &'a State,
    known: State,
    unit: usize,
    /// The units that act after it.
    later: Vec<usize>,
    weights: &'a Weights,
    networks: &'a Networks,
    /// One for the view, and one for playing on.
    planners: [Planner; 2],
    judge: Judge<'a>,
}

impl<'a> Probe<'a> {
    /// For the unit that is about to get `command`, or for any that could act if the turn is to end.
    pub(super) fn new(
        truth: &'a State,
        command: Command,
        weights: &'a Weights,
        networks: &'a Networks,
        rng: &mut Rng,
    ) -> Option<Self> {
        let (known, mut planner) =
            (truth.known_to(truth.current_player()), Planner::new(rng.next_u64()));
        planner.weights = *weights;
        planner.survey(&known, None);
        let mut later = planner.order(&known);
        later.retain(|&unit| Options::exist(&known, unit).is_some());
        let unit =
            command.unit().map(|unit| unit.index()).or_else(|| rng.choose(&later).copied())?;
        later.retain(|&other| other != unit);
        let (planners, judge) = ([planner.clone(), planner], Judge::new(truth, &networks.value));
        Some(Self { truth, known, unit, later, weights, networks, planners, judge })
    }

    /// The verdict on a plan, after which `finish` ends the unit's turn.
    fn play(&mut self, plan: Plan, finish: impl FnOnce(&mut Planner, &mut State)) -> f32 {
        let (mut state, planner) = (self.truth.clone(), &mut self.planners[1]);
        planner.survey(&state, None);
        if plan != Plan::IDLE {
            planner.carry_out(&mut state, plan);
            finish(planner, &mut state);
        }
        planner.weights = *self.weights;
        roll_out(planner, &mut state, &self.later, &mut self.judge).0 as f32
    }

    /// Plays each of the unit's best plans, if the policy network has a say in them.
    pub(super) fn compare(mut self) -> Option<Comparison> {
        let (unit, policy) = (self.unit, &self.networks.policy);
        let candidates = self.planners[0].shortlist(&self.known, unit, policy);
        let best = candidates.get(1).and(candidates.first())?.plan.score;
        // No correction would bring a plan back from further behind.
        let near = candidates.iter().filter(|it| best - it.plan.score < 2 * POINTS as i32);
        let results = near.map(|candidate| {
            let inputs = candidate.inputs?;
            let verdict = self.play(candidate.plan, |planner, state| {
                for _ in 0..2 {
                    let plan =
                        state.outcome().is_none().then(|| planner.choose(state, unit, policy));
                    let Some(plan) = plan.flatten() else { break };
                    planner.carry_out(state, plan);
                }
            });
            let points = POINTS_A_VERDICT as f32 * verdict + (best - candidate.plan.score) as f32;
            Some((inputs, points / POINTS))
        });
        results.collect()
    }

    /// Tries each weight a step up or down. Where that changes the unit's plan, tells `shift` of the
    /// weight and of the gain from raising it.
    pub(super) fn try_weights(
        mut self,
        variants: &Variants,
        rng: &mut Rng,
        mut shift: impl FnMut(usize, f32),
    ) {
        let (unit, mut resurveyed) = (self.unit, self.planners[0].clone());
        let role = Role::of(self.known.table(&self.known.pieces[unit]));
        let usual = self.planners[0].best(&self.known, unit).unwrap_or(Plan::IDLE);
        let is_same = |a: Plan, b: Plan| a.commands().eq(b.commands());
        let mut results: Vec<(Plan, f32)> = Vec::new();
        for (index, variant) in variants.all.iter().enumerate() {
            let (sign, weights) =
                if rng.chance(1, 2) { (1.0, &variant.up) } else { (-1.0, &variant.down) };
            let planner = match variant.scope {
                Scope::Role(own) if own == role => &mut self.planners[0],
                Scope::Shared if rng.chance(1, SHARED) => &mut self.planners[0],
                Scope::Goals if rng.chance(1, SHARED) => &mut resurveyed,
                _ => continue,
            };
            planner.weights = *weights;
            if variant.scope == Scope::Goals {
                planner.survey(&self.known, None);
            }
            let plan = planner.best(&self.known, unit).unwrap_or(Plan::IDLE);
            if is_same(plan, usual) {
                continue;
            }
            let [before, after] =
                [(usual, &variants.base), (plan, weights)].map(|(plan, weights)| {
                    let known = results.iter().find(|it| is_same(it.0, plan)).map(|it| it.1);
                    known.unwrap_or_else(|| {
                        // The weights that began its turn end it, or the usual ones would undo their choice.
                        let verdict = self.play(plan, |planner, state| {
                            planner.weights = *weights;
                            planner.play_unit(state, unit);
                        });
                        results.push_mut((plan, verdict)).1
                    })
                });
            shift(index, sign * (after - before) / VICTORY);
        }
    }
}
