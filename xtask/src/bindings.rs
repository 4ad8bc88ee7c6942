//! What the bindings share: their generated declarations, their script of calls, and the Rust that
//! they are timed beside.

use std::path::{Path, PathBuf};
use std::process::Command;

use hexgeo_files::cli::{self, Failure};

use crate::web;
use crate::workspace::{self, cargo, output, read, run};

/// The tile sets that are timed, and how often each program is run for each.
const TIMED: [&str; 3] = ["countryside", "waterways", "v0"];
const ROUNDS: usize = 3;

fn declare() -> Result<Command, Failure> {
    let built = workspace::built(&mut cargo("build --package hexgames-calls"))?;
    Ok(workspace::tool(built.join("hexgames-declare"), ""))
}

/// Writes every language's declarations afresh.
pub(crate) fn write() -> Result<(), Failure> {
    run(&mut declare()?)?;
    web::csharp_shapes()
}

/// Writes the script of calls as a program in each language, and gives their folder.
pub(crate) fn script() -> Result<PathBuf, Failure> {
    let folder = workspace::target().join("script");
    run(declare()?.arg("script").arg(&folder))?;
    Ok(folder)
}

/// A README's examples in one language.
pub(crate) fn examples(readme: &Path, language: &str) -> Result<Vec<String>, Failure> {
    let (text, opening) = (String::from_utf8(read(readme)?)?, format!("{language}\n"));
    Ok(text
        .split("```")
        .filter_map(|block| block.strip_prefix(&opening))
        .map(str::to_owned)
        .collect())
}

/// Builds one of the programs that time the Rust calls.
pub(crate) fn example(name: &str) -> Result<PathBuf, Failure> {
    run(cargo("build --release --package hexgames-calls --example").arg(name))?;
    Ok(workspace::target().join("release/examples").join(name))
}

/// Times a program beside Rust. Each is given a tile set, and prints its seconds for a map.
pub(crate) fn compare(language: &str, program: impl Fn() -> Command) -> Result<(), Failure> {
    let native = example("native")?;
    let mut table =
        format!("| 128×128, cells read | {language} | Rust | ratio |\n|---|--:|--:|--:|\n");
    for tiles in TIMED {
        let mut best = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            for (best, mut command) in best.iter_mut().zip([program(), Command::new(&native)]) {
                *best = best.min(1e3 * output(command.arg(tiles))?.trim().parse::<f64>()?);
            }
        }
        let [own, rust] = best;
        table += &format!("| {tiles} | {own:.2} ms | {rust:.2} ms | {:.2} |\n", own / rust);
    }
    cli::print(table)
}
