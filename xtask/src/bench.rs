//! Runs the benchmarks and gathers their tables.

use std::{env, fs};

use hexgeo_files::cli::{self, Failure};

use crate::web;
use crate::workspace::{self, cargo, run};

pub(crate) const SUITES: [&str; 6] = ["geometry", "canal", "world", "eclipse", "knights", "web"];

pub(crate) fn bench(chosen: &[String], criterion_args: &[String]) -> Result<(), Failure> {
    // `web` needs more than Rust, so it runs only by name.
    let is_named = |suite: &str| chosen.iter().any(|name| name == suite);
    let is_chosen = |&suite: &&str| is_named(suite) || chosen.is_empty() && suite != "web";
    if is_named("web") {
        web::build()?;
    }
    let target = workspace::root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
    let mut tables = String::new();
    for suite in SUITES.into_iter().filter(is_chosen) {
        let table = target.join(format!("criterion/{suite}.md"));
        // An earlier run's table must not pass for this one's.
        if table.exists() {
            fs::remove_file(&table)?;
        }
        let mut bench = cargo("bench --package workspace-benches --all-features --bench");
        run(bench.args([suite, "--"]).args(criterion_args))?;
        tables +=
            &format!("\n## {suite}\n\n{}", String::from_utf8_lossy(&workspace::read(&table)?));
    }
    cli::print(tables)
}
