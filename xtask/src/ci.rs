//! Every check that a change must pass.

use hexgeo_files::cli::Failure;

use crate::workspace::{self, GAMES, cargo, output, run};
use crate::{manual, pictures, validate};

pub(crate) fn ci() -> Result<(), Failure> {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    for name in workspace::crates() {
        run(cargo("check --no-default-features --package").arg(name))?;
        run(cargo("check --all-targets --package").arg(name))?;
        run(cargo("check --all-features --package").arg(name))?;
    }
    check_layers()?;
    let mut doc = cargo("doc --no-deps --all-features");
    doc.args(workspace::crates().flat_map(|name| ["--package", name]));
    run(doc.env("RUSTDOCFLAGS", "-D warnings"))?;
    validate::validate(&[], true)?;
    pictures::check()?;
    manual::check()?;
    run(cargo("test --workspace").env("INSTA_UPDATE", "no"))
}

/// Runs every test that may hold a snapshot, and with `accept` stores what they give now.
pub(crate) fn snapshots(accept: bool) -> Result<(), Failure> {
    let mut tests = cargo("test --workspace --tests --no-fail-fast");
    run(tests.env("INSTA_UPDATE", if accept { "always" } else { "no" }))
}

/// Whoever takes one crate must not get the others, or what only a binary needs.
fn check_layers() -> Result<(), Failure> {
    let dependencies = |name: &str, features: &str| -> Result<Vec<String>, Failure> {
        let mut tree = cargo("tree --edges normal,build --prefix none --package");
        let tree = output(tree.args([name, features]))?;
        Ok(tree
            .lines()
            .skip(1)
            .filter_map(|line| Some(line.split(' ').next()?.to_owned()))
            .collect())
    };
    let refuse = |name: &str, found: Option<&String>| match found {
        Some(found) => Err(Failure::input(format!("{name} must not depend on {found}"))),
        None => Ok(()),
    };
    refuse("hexgeo without features", dependencies("hexgeo", "--no-default-features")?.first())?;
    let is_ours = |found: &&String| workspace::crates().any(|name| name == *found);
    refuse("hexgeo", dependencies("hexgeo", "--all-features")?.iter().find(is_ours))?;
    for name in GAMES {
        let is_game = |found: &&String| GAMES.contains(&found.as_str());
        refuse(name, dependencies(name, "--all-features")?.iter().find(is_game))?;
        let is_optional = |found: &&String| ["clap", "rayon", "tempfile"].contains(&found.as_str());
        refuse(name, dependencies(name, "--features=")?.iter().find(is_optional))?;
    }
    Ok(())
}
