//! Where things are, and how to run other programs there.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use hexgeo_files::cli::{self, Failure};

/// The game crates.
pub(crate) const GAMES: [&str; 3] = ["canal-wfc", "eclipse-map", "knights-tactics"];

/// The crates that are published.
pub(crate) fn crates() -> impl Iterator<Item = &'static str> {
    ["hexgeo", "hexgeo-files"].into_iter().chain(GAMES)
}

/// The top of the checkout.
pub(crate) fn root() -> PathBuf {
    // Cargo's value at run time is right even in a checkout that was moved after building.
    let own = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    Path::new(&own).parent().map(Path::to_owned).unwrap_or_default()
}

/// Where cargo builds.
pub(crate) fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Builds the games' commands, for a binding's tests to compare with, and gives their folder.
pub(crate) fn commands() -> Result<PathBuf, Failure> {
    built(cargo("build --all-features --bins").args(GAMES.map(|name| format!("--package={name}"))))
}

/// Runs a debug build, and gives its folder. In CI it takes the build of the whole workspace
/// instead, which the tests have made already.
pub(crate) fn built(build: &mut Command) -> Result<PathBuf, Failure> {
    let mut whole = cargo("build --workspace --all-targets");
    run(if env::var_os("CI").is_some() { &mut whole } else { build })?;
    Ok(target().join("debug"))
}

/// `path` as a message shows it: from the current folder, if it lies there.
pub(crate) fn shown(path: &Path) -> &Path {
    let inside = env::current_dir().ok().and_then(|here| path.strip_prefix(here).ok());
    inside.filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path)
}

/// Every file under `folder` in name order, leaving out hidden ones and those of cargo and npm.
pub(crate) fn files_under(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let is_wanted = |entry: &walkdir::DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_built =
            || entry.file_name() == "node_modules" || entry.path().join("CACHEDIR.TAG").exists();
        entry.depth() == 0 || !(is_hidden || is_built())
    };
    let walk = walkdir::WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(is_wanted).collect::<Result<Vec<_>, _>>()?;
    let files = entries.into_iter().filter(|entry| entry.file_type().is_file());
    Ok(files.map(walkdir::DirEntry::into_path).collect())
}

/// Reads one of the workspace's own files.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path)
        .map_err(|error| Failure::input(format!("cannot read {}: {error}", path.display())))
}

/// The cargo that runs us, at the top of the checkout, with `words` as its first arguments.
pub(crate) fn cargo(words: &str) -> Command {
    tool(env::var_os("CARGO").unwrap_or(OsString::from("cargo")), words)
}

/// The same for any program, which may run cargo in its turn.
pub(crate) fn tool(program: impl AsRef<OsStr>, words: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(root()).args(words.split_whitespace());
    // Build scripts watch some of the variables that `cargo run` gave us, and would run again.
    for (name, _) in env::vars_os() {
        if ["CARGO_PKG_", "CARGO_MANIFEST_"]
            .iter()
            .any(|own| name.to_string_lossy().starts_with(own))
        {
            command.env_remove(name);
        }
    }
    command
}

/// Tries each tool, and names what to install for all that fail, before minutes go into a build.
pub(crate) fn require<const N: usize>(tools: [(Command, &str); N]) -> Result<(), Failure> {
    let mut missing = String::new();
    for (mut command, remedy) in tools {
        if !command.output().is_ok_and(|done| done.status.success()) {
            missing += &format!("\n  {remedy}");
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    Err(Failure::input(format!("this needs more than is installed:{missing}")))
}

/// Shows `command` and runs it.
pub(crate) fn run(command: &mut Command) -> Result<(), Failure> {
    output(command.stdout(Stdio::inherit())).map(drop)
}

/// Shows `command`, runs it and gives what it printed.
pub(crate) fn output(command: &mut Command) -> Result<String, Failure> {
    let program = Path::new(command.get_program()).file_stem().unwrap_or_default();
    let words = [program].into_iter().chain(command.get_args());
    let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
    cli::message(format_args!("$ {line}"));
    match command.stdin(Stdio::null()).stderr(Stdio::inherit()).output() {
        Ok(done) if done.status.success() => Ok(String::from_utf8_lossy(&done.stdout).into_owned()),
        Ok(done) => Err(Failure::input(format!("`{line}` failed ({})", done.status))),
        Err(error) => Err(Failure::input(format!("cannot run `{line}`: {error}"))),
    }
}

/// `path` as a TOML string.
pub(crate) fn toml(path: &Path) -> String {
    hexgeo_files::json::to_line(&path.to_string_lossy())
}
