//! Runs the benchmarks and gathers their tables.

mod features;

use std::fs;

use hexgeo_files::cli::{self, Failure};

use crate::web;
use crate::workspace::{self, cargo, run};

pub(crate) const SUITES: [&str; 7] =
    ["geometry", "canal", "world", "eclipse", "knights", "web", "features"];

/// These need more than Rust, so they run only by name.
const BY_NAME: [&str; 2] = ["web", "features"];

pub(crate) fn bench(chosen: &[String], criterion_args: &[String]) -> Result<(), Failure> {
    let is_named = |suite: &str| chosen.iter().any(|name| name == suite);
    let is_chosen =
        |&suite: &&str| is_named(suite) || chosen.is_empty() && !BY_NAME.contains(&suite);
    if is_named("web") {
        web::build()?;
    }
    let mut tables = String::new();
    for suite in SUITES.into_iter().filter(is_chosen) {
        let table =
            if suite == "features" { features::table() } else { measure(suite, criterion_args) };
        tables += &format!("\n## {suite}\n\n{}", table?);
    }
    cli::print(tables)
}

fn measure(suite: &str, criterion_args: &[String]) -> Result<String, Failure> {
    let table = workspace::target().join(format!("criterion/{suite}.md"));
    // An earlier run's table must not pass for this one's.
    if table.exists() {
        fs::remove_file(&table)?;
    }
    let mut bench = cargo("bench --package workspace-benches --all-features --bench");
    run(bench.args([suite, "--"]).args(criterion_args))?;
    Ok(String::from_utf8(workspace::read(&table)?)?)
}
