//! The two small neural networks of the AI players.
//!
//! They only add and multiply, in a fixed order, so they give the same on every machine.

use std::sync::LazyLock;

use serde::Deserialize;

/// The neurons of the hidden layer.
pub(super) const HIDDEN: usize = 24;

/// One hidden layer of rectified linear neurons, and one output.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Network {
    /// A row for each input.
    pub(super) hidden: Vec<[f32; HIDDEN]>,
    pub(super) output: [f32; HIDDEN],
    /// The weights of any further features, which bypass the hidden layer.
    pub(super) linear: Vec<f32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Networks {
    /// Judges a position, as [`judge`](super::judge) describes it.
    pub(super) value: Network,
    /// Corrects the score of a plan, as [`policy`](super::policy) describes it.
    pub(super) policy: Network,
}

impl Networks {
    /// The networks that ship, which `cargo xtask tune` fits.
    pub(super) fn tuned() -> &'static Self {
        static TUNED: LazyLock<Networks> = LazyLock::new(|| {
            serde_json::from_str(include_str!("networks.json")).expect("the tuner wrote it")
        });
        &TUNED
    }
}

impl Network {
    /// The hidden neurons' outputs.
    pub(super) fn activations(&self, inputs: &[f32]) -> [f32; HIDDEN] {
        let mut sums = [0.0; HIDDEN];
        for (row, input) in self.hidden.iter().zip(inputs) {
            sums.iter_mut().zip(row).for_each(|(sum, weight)| *sum += weight * input);
        }
        sums.map(|sum| sum.max(0.0))
    }

    pub(super) fn evaluate(&self, inputs: &[f32]) -> f32 {
        dot(&self.activations(inputs), &self.output)
    }
}

pub(super) fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// `part` of `whole`, up to 1.
pub(super) fn share(part: u32, whole: u32) -> f32 {
    (part as f32 / whole.max(1) as f32).min(1.0)
}

/// From 1 at no distance to 0 at `far`.
pub(super) fn nearness(distance: Option<u32>, far: u32) -> f32 {
    1.0 - share(distance.unwrap_or(far), far)
}

pub(super) fn flag(holds: bool) -> f32 {
    f32::from(u8::from(holds))
}
