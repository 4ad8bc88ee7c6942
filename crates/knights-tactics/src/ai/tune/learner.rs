//! Teaching the networks, by RMSProp.

use hexgeo::Rng;

use crate::ai::judge::{Features, expectation};
use crate::ai::network::{HIDDEN, Network, Networks};
use crate::ai::policy::INPUTS;

/// How much of a position's target comes from those after the next, in TD(λ).
const LAMBDA: f32 = 0.7;
/// The step of each weight in one update, for the value network and for the policy.
const STEPS: [f32; 2] = [0.001, 0.001];
/// How slowly the scale of a weight's gradient is forgotten.
const MEMORY: f32 = 0.999;
/// The share of a step by which a weight is pulled to 0, so that one that nothing needs fades.
const DECAY: f32 = 0.01;
/// The most comparisons that are kept, and those drawn for each update.
const KEPT: usize = 100_000;
const DRAWN: usize = 16;
/// An error in a comparison counts as no more than this, since most large ones are luck.
const MOST_ERROR: f32 = 2.0;

/// The plans of one decision: the policy's inputs for each, and the output that it should have given,
/// give or take the same amount for all.
pub(super) type Comparison = Vec<([f32; INPUTS], f32)>;

fn weights(network: &mut Network) -> impl Iterator<Item = &mut f32> {
    let Network { hidden, output, linear } = network;
    hidden.iter_mut().flatten().chain(output).chain(linear)
}

fn add(sums: &mut [f32], values: &[f32], factor: f32) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
}

struct Optimiser {
    gradient: Network,
    /// The mean square of each weight's gradient, in the order of [`weights`].
    squares: Vec<f32>,
}

impl Optimiser {
    fn new(network: &Network) -> Self {
        let mut gradient = network.clone();
        let squares = weights(&mut gradient).map(|slope| *slope = 0.0).map(|()| 1.0).collect();
        Self { gradient, squares }
    }

    /// Adds the gradient of the network's output, times `error`.
    fn add(&mut self, network: &Network, inputs: &[f32], error: f32) {
        let activations = network.activations(inputs);
        add(&mut self.gradient.output, &activations, error);
        let slopes: [f32; HIDDEN] = std::array::from_fn(|neuron| {
            if activations[neuron] > 0.0 { network.output[neuron] } else { 0.0 }
        });
        for (row, input) in self.gradient.hidden.iter_mut().zip(inputs) {
            add(row, &slopes, error * input);
        }
    }

    /// Moves the network along the gradient, and clears that.
    fn update(&mut self, network: &mut Network, step: f32) {
        let pairs = weights(network).zip(weights(&mut self.gradient).map(std::mem::take));
        for ((weight, slope), square) in pairs.zip(&mut self.squares) {
            *square = MEMORY * *square + (1.0 - MEMORY) * slope * slope + 1e-9;
            *weight += step * (slope / (square.sqrt() + 0.01) - DECAY * *weight);
        }
    }
}

pub(super) struct Learner {
    pub(super) networks: Networks,
    value: Optimiser,
    policy: Optimiser,
    comparisons: Vec<Comparison>,
}

impl Learner {
    pub(super) fn new(networks: Networks) -> Self {
        let (value, policy) = (Optimiser::new(&networks.value), Optimiser::new(&networks.policy));
        Self { networks, value, policy, comparisons: Vec::new() }
    }

    /// Teaches the value network the positions of a game, which alternate from player 1's, and its
    /// outcome for that player. `rate` scales the step. Gives the mean squared error of its forecasts.
    pub(super) fn learn_game(&mut self, positions: &[Features], outcome: f32, rate: f32) -> f32 {
        let (network, mut target, mut squares) = (&mut self.networks.value, outcome, 0.0);
        for (turn, position) in positions.iter().enumerate().rev() {
            let side = if turn % 2 == 0 { 1.0 } else { -1.0 };
            let forecast = side * expectation(position.lead(network));
            let error = side * (target - forecast);
            add(&mut self.value.gradient.linear, &position.globals, error);
            for (inputs, factor) in &position.units {
                self.value.add(network, inputs, error * factor);
            }
            target = LAMBDA * target + (1.0 - LAMBDA) * forecast;
            squares += (outcome - forecast) * (outcome - forecast);
        }
        self.value.update(network, STEPS[0] * rate);
        squares / positions.len() as f32
    }

    /// Keeps a comparison, and teaches the policy some of those kept.
    pub(super) fn learn_comparison(&mut self, comparison: Comparison, rate: f32, rng: &mut Rng) {
        if self.comparisons.len() == KEPT {
            self.comparisons.swap_remove(rng.index(KEPT));
        }
        self.comparisons.push(comparison);
        // A few, drawn over and over, would be learnt by heart.
        if self.comparisons.len() < KEPT / 50 {
            return;
        }
        let network = &mut self.networks.policy;
        for plans in (0..DRAWN).filter_map(|_| rng.choose(&self.comparisons)) {
            let errors = plans.iter().map(|(inputs, target)| target - network.evaluate(inputs));
            let errors = Vec::from_iter(errors);
            let mean = errors.iter().sum::<f32>() / errors.len() as f32;
            let errors =
                Vec::from_iter(errors.iter().map(|it| (it - mean).clamp(-MOST_ERROR, MOST_ERROR)));
            let mean = errors.iter().sum::<f32>() / errors.len() as f32;
            for ((inputs, _), error) in plans.iter().zip(errors) {
                self.policy.add(network, inputs, error - mean);
            }
        }
        self.policy.update(network, STEPS[1] * rate);
    }

    pub(super) fn to_json(&self) -> String {
        let row = |weights: &[f32]| {
            format!("[{}]", Vec::from_iter(weights.iter().map(|it| format!("{it:.3}"))).join(", "))
        };
        let [value, policy] = [&self.networks.value, &self.networks.policy].map(|network| {
            let hidden = Vec::from_iter(network.hidden.iter().map(|it| row(it))).join(",\n      ");
            let (output, linear) = (row(&network.output), row(&network.linear));
            format!(
                "\"hidden\": [\n      {hidden}\n    ],\n    \"output\": {output},\n    \"linear\": {linear}"
            )
        });
        format!(
            "{{\n  \"value\": {{\n    {value}\n  }},\n  \"policy\": {{\n    {policy}\n  }}\n}}\n"
        )
    }
}
