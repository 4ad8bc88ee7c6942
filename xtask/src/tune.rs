//! `cargo xtask tune`. The tuner is in knights-tactics, beside the weights that it fits.

use hexgeo_files::cli::Failure;

use crate::workspace::{cargo, run};

/// Runs the tuner in a release build, which this program is not.
pub(crate) fn tune(seed: u64, games: u32) -> Result<(), Failure> {
    let mut tuner = cargo("run --release --package knights-tactics --features tune --example tune");
    let numbers = [seed.to_string(), games.to_string()];
    run(tuner.arg("--").args(numbers).arg("crates/knights-tactics/src/ai"))
}
