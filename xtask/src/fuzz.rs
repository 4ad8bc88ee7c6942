//! Runs libFuzzer on each reader, the table of calls and `serve`, with stable Rust's coverage counters.

use std::path::Path;

use canal_wfc::Map;
use hexgeo_files::cli::{self, Failure};
use hexgeo_files::json::Outline;

use crate::kinds::KINDS;
use crate::workspace::{self, cargo, files_under, read, run, tool};

const CALLS: &str = "calls";
const SERVE: &str = "serve";
const TILED: &str = "tiled";

const COVERAGE: &str = "-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=3 \
    -Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table";

/// An input that takes more than this, in memory or in seconds, is a failure.
const LIMITS: &str = "-rss_limit_mb=1024 -timeout=60 -max_len=32768 -print_final_stats=1";

/// Every format that has a reader of its own, the table of calls, the protocol, and Tiled's maps.
pub(crate) fn targets() -> Vec<&'static str> {
    let formats = KINDS.iter().map(|kind| kind.format);
    formats.filter(|&format| format != Map::REGION_FORMAT).chain([CALLS, SERVE, TILED]).collect()
}

/// Each run goes on from the inputs that earlier ones kept.
pub(crate) fn fuzz(chosen: &[String], seconds: u32) -> Result<(), Failure> {
    workspace::require([(tool("c++", "--version"), "a C++ compiler, for libFuzzer")])?;
    let folder = workspace::target().join("fuzzing");
    // Naming a target keeps the counters out of build scripts and macros.
    let host = workspace::output(&mut tool("rustc", "--print host-tuple"))?;
    let mut build = cargo("build --profile fuzz --package hexgames-fuzz --features fuzzer");
    run(build.args(["--target", host.trim()]).env("RUSTFLAGS", COVERAGE))?;
    let fuzzer = workspace::target().join(host.trim()).join("fuzz/hexgames-fuzz");

    for target in targets() {
        if chosen.is_empty() || chosen.iter().any(|name| name == target) {
            let [corpus, donors] = ["corpus", "donors"].map(|it| folder.join(target).join(it));
            sow(target, &corpus, &donors)?;
            let mut command = tool(&fuzzer, &format!("{LIMITS} -max_total_time={seconds}"));
            command.env("FUZZ_TARGET", target).env("FUZZ_DONORS", donors);
            run(command.arg(corpus).current_dir(folder.join(target)))?;
        }
    }
    Ok(())
}

/// Copies the target's samples to both folders, and its schema to `donors`.
fn sow(target: &str, corpus: &Path, donors: &Path) -> Result<(), Failure> {
    let samples = if target == CALLS { scripts()? } else { samples(target)? };
    for (number, sample) in samples.iter().enumerate() {
        for folder in [corpus, donors] {
            cli::write_file(&folder.join(format!("sample-{number}")), sample)?;
        }
    }
    if [CALLS, TILED].contains(&target) {
        return Ok(());
    }
    // A save's schema has the commands.
    let format = if target == SERVE { knights_tactics::Battle::FORMAT } else { target };
    let schema = workspace::root().join(format!("data/schemas/{format}.schema.json"));
    cli::write_file(&donors.join("schema"), read(&schema)?)
}

fn samples(target: &str) -> Result<Vec<Vec<u8>>, Failure> {
    let root = workspace::root();
    let mut samples = Vec::new();
    for folder in ["data", "tests/released", "crates/hexgames-fuzz/samples"] {
        for file in files_under(&root.join(folder))? {
            let is = |format: &str| {
                format == target || (format, target) == (Map::REGION_FORMAT, Map::FORMAT)
            };
            let bytes = read(&file)?;
            let outline = Outline::of(&bytes).ok();
            let stem = file.file_stem().and_then(|it| it.to_str());
            if outline.as_ref().and_then(|it| it.format()).or(stem).is_some_and(is) {
                samples.push(bytes);
            }
        }
    }
    Ok(samples)
}

/// Each line of the script of calls as JSON, after the lines that make its variables.
fn scripts() -> Result<Vec<Vec<u8>>, Failure> {
    let script = read(&workspace::root().join("crates/hexgames-calls/tests/script.txt"))?;
    let script = String::from_utf8(script)?;
    let lines = script
        .lines()
        .filter(|it| !it.is_empty() && !it.starts_with('#') && !it.starts_with("refused"));
    let lines: Vec<&str> = lines.collect();
    let as_json = |line: &&str| {
        let (call, with) = line.find('{').map_or((*line, "{}"), |at| line.split_at(at));
        format!("{{\"call\": \"{call}\", \"with\": {with}}}\n")
    };
    let with_its_variables = |last: usize| {
        let mut needed = vec![lines[last]];
        for &line in lines[..last].iter().rev() {
            let Some((name, _)) = line.split_once(" = ") else { continue };
            let uses = [format!("{name}."), format!("${name}")];
            if needed.iter().any(|later| uses.iter().any(|it| later.contains(it))) {
                needed.push(line);
            }
        }
        needed.iter().rev().map(as_json).collect::<String>().into_bytes()
    };
    Ok((0..lines.len()).map(with_its_variables).collect())
}
