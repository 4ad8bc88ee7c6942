//! Fits the built-in players, and writes their files. `cargo xtask tune` runs this.

use std::error::Error;
use std::path::Path;
use std::{env, fs};

/// The games between two lines of progress.
const REPORT: u32 = 500;

fn main() -> Result<(), Box<dyn Error>> {
    let [seed, games, folder] = <[String; 3]>::try_from(Vec::from_iter(env::args().skip(1)))
        .map_err(|_| "expected a seed, a number of games, and a folder")?;
    let (seed, games, folder) = (seed.parse()?, games.parse()?, Path::new(&folder));
    fs::create_dir_all(folder)?;
    let mut errors = 0.0;
    let fit = knights_tactics::tune::tune(seed, games, |done, error| {
        errors += error;
        if done % REPORT == 0 {
            let error = std::mem::take(&mut errors) / REPORT as f32;
            eprintln!(
                "{done} of {games} games; the value network's mean squared error is {error:.3}"
            );
        }
    })?;
    for (name, text) in [("weights.json", fit.weights), ("networks.json", fit.networks)] {
        fs::write(folder.join(name), text)?;
        eprintln!("wrote {}", folder.join(name).display());
    }
    Ok(())
}
