//! Fits the AI players by self-play, for `cargo xtask tune`.
//!
//! Greedy plays itself, and the results of whole games teach the value network. A game says too little
//! about any one choice, so the rest is fitted on single decisions. At some in each game, several plans
//! are played on through two more turns and judged by that network:
//!
//! - the unit's best plans, from which the policy network learns what their scores miss;
//! - the plans that it would follow with one weight a step up or down, which shifts towards the better.

mod boards;
mod learner;
mod parameters;
mod probe;

use hexgeo::Rng;

use super::judge::{Features, describe, sign};
use super::network::Networks;
use super::planner::Planner;
use super::{Ai, RandomAi, greedy};
use crate::{AiError, Battle, Command, Player};
use learner::Learner;
use parameters::{Parameters, Variants};
use probe::Probe;

/// The games that are played with one set of weights.
const BATCH: u32 = 40;
/// One decision in this many teaches the policy network, and one in this many the weights.
const FOR_POLICY: u32 = 5;
const FOR_WEIGHTS: u32 = 80;
/// One command in this many is random, so that the networks also see what greedy would not do.
const BLUNDERS: u32 = 100;

/// The contents of the two files that the players read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fit {
    /// `weights.json`.
    pub weights: String,
    /// `networks.json`.
    pub networks: String,
}

struct Tuner {
    rng: Rng,
    parameters: Parameters,
    learner: Learner,
    /// The factor on every step, which falls from 1 to 0 over the run.
    rate: f32,
}

/// Plays so many games, starting from the files that ship. `progress` is told of each game, with the
/// mean squared error of the value network's forecasts of its result.
///
/// # Errors
///
/// A player gave a command that was refused.
pub fn tune(seed: u64, games: u32, mut progress: impl FnMut(u32, f32)) -> Result<Fit, AiError> {
    let (parameters, learner) = (Parameters::tuned(), Learner::new(Networks::tuned().clone()));
    let mut tuner = Tuner { rng: Rng::new(seed), parameters, learner, rate: 1.0 };
    for first in (0..games).step_by(BATCH as usize) {
        let variants = tuner.parameters.variants();
        for game in first..games.min(first.saturating_add(BATCH)) {
            tuner.rate = 1.0 - game as f32 / games as f32;
            progress(game + 1, tuner.play(&variants)?);
        }
    }
    Ok(Fit { weights: tuner.parameters.to_json(), networks: tuner.learner.to_json() })
}

impl Tuner {
    /// Plays one game and learns from it. Gives the value network's error.
    fn play(&mut self, variants: &Variants) -> Result<f32, AiError> {
        let Self { rng, parameters, learner, rate } = self;
        let (scenario, seed) = (boards::board(rng), rng.next_u64());
        let (mut battle, mut planner) = (Battle::new(&scenario, seed), Planner::new(seed));
        planner.weights = variants.base;
        let (mut positions, mut last) = (Vec::new(), None);
        loop {
            if let Some(outcome) = battle.outcome() {
                let outcome = outcome.winner.map_or(0.0, |it| sign(it, Player::One));
                return Ok(learner.learn_game(&positions, outcome, *rate));
            }
            let player = battle.current_player();
            if last.replace(player) != Some(player) {
                describe(battle.state(), positions.push_mut(Features::default()));
            }
            let (view, networks) = (battle.kept_view(player), &learner.networks);
            let command = match rng.chance(1, BLUNDERS) {
                true => RandomAi::new(seed).choose(view),
                false => greedy::best_of_all(&mut planner, &view.state, &networks.policy)
                    .unwrap_or(Command::EndTurn),
            };
            let probe =
                |rng: &mut Rng| Probe::new(battle.state(), command, &variants.base, networks, rng);
            if let Some(probe) = rng.chance(1, FOR_WEIGHTS).then(|| probe(rng)).flatten() {
                probe
                    .try_weights(variants, rng, |index, gain| parameters.shift(index, gain, *rate));
            }
            let probe = rng.chance(1, FOR_POLICY).then(|| probe(rng)).flatten();
            if let Some(comparison) = probe.and_then(Probe::compare) {
                learner.learn_comparison(comparison, *rate, rng);
            }
            battle.submit(command).map_err(|error| AiError { player, command, error })?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ai::weights::Weights;

    #[test]
    fn a_seed_decides_the_fit_and_the_players_can_read_it() {
        let [one, again, other] = [1, 1, 2].map(|seed| tune(seed, 4, |_, _| {}).unwrap());
        assert!(one == again && one.weights != other.weights && one.networks != other.networks);
        serde_json::from_str::<Weights>(&one.weights).unwrap();
        serde_json::from_str::<Networks>(&one.networks).unwrap();
    }

    #[test]
    fn the_files_that_ship_are_as_the_tuner_writes_them() {
        let fit = tune(1, 0, |_, _| {}).unwrap();
        assert!(fit.weights.lines().eq(include_str!("../weights.json").lines()));
        assert!(fit.networks.lines().eq(include_str!("../networks.json").lines()));
    }

    #[test]
    fn the_networks_have_a_weight_for_each_feature() {
        let (Networks { value, policy }, mut position) = (Networks::tuned(), Features::default());
        describe(&crate::State::new(&crate::Scenario::standard(), 1), &mut position);
        assert_eq!(value.hidden.len(), position.units[0].0.len());
        assert_eq!(value.linear.len(), position.globals.len());
        assert_eq!(policy.hidden.len(), crate::ai::policy::INPUTS);
    }
}
