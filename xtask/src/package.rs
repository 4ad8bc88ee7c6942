//! Proves that each crate works alone, outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hexgeo_files::cli::{self, Failure};

use crate::workspace::{self, GAMES, cargo, files_under, output, run, toml};

pub(crate) fn package() -> Result<(), Failure> {
    // Fresh each time: in a used target folder cargo verifies against a stale sibling.
    let scratch = tempfile::tempdir()?;
    let scratch = Scratch(scratch.path());
    let mut package = scratch.cargo("package --quiet --allow-dirty");
    run(package.args(workspace::crates().flat_map(|name| ["--package", name])))?;
    let url = scratch.commit_checkout()?;

    // Nobody takes hexgeo-files alone; each game's consumer builds it.
    for name in ["hexgeo"].into_iter().chain(GAMES) {
        let from_package =
            scratch.consume(name, &format!("path = {}", toml(&scratch.unpacked(name))), true)?;
        let from_git = scratch.consume(name, &format!("git = {url:?}"), false)?;
        if from_package.is_empty() || from_package != from_git {
            let outputs = format!("packaged:\n{from_package}\nfrom git:\n{from_git}");
            return Err(Failure::input(format!("the consumers of {name} disagree\n{outputs}")));
        }
    }
    for (name, subcommand) in GAMES.into_iter().zip(["generate", "simulate", "run"]) {
        scratch.install_and_run(name, subcommand)?;
    }
    cli::print(
        "each crate works from its package and from git, and each binary installs and runs\n",
    )
}

/// A folder outside the checkout.
struct Scratch<'a>(&'a Path);

impl Scratch<'_> {
    fn cargo(&self, words: &str) -> Command {
        let mut command = cargo(words);
        command.env("CARGO_TARGET_DIR", self.0.join("target"));
        // Nothing here is debugged or built twice.
        command.env("CARGO_PROFILE_DEV_DEBUG", "0").env("CARGO_INCREMENTAL", "0");
        command
    }

    /// Where `cargo package` unpacks a crate to verify it.
    fn unpacked(&self, name: &str) -> PathBuf {
        self.0.join(format!("target/package/{name}-{}", env!("CARGO_PKG_VERSION")))
    }

    /// Makes the packaged crates under `name` stand in for the published ones.
    fn patch(&self, name: &str) -> Vec<String> {
        let under =
            workspace::crates().take_while(|lower| *lower != name && !GAMES.contains(lower));
        let path = |lower| toml(&self.unpacked(lower));
        under
            .map(|lower| format!("--config=patch.crates-io.{lower}.path={}", path(lower)))
            .collect()
    }

    /// Commits the files as they stand to a new repository, so that uncommitted work is tested too.
    fn commit_checkout(&self) -> Result<String, Failure> {
        let (root, copy) = (workspace::root(), self.0.join("repository"));
        for file in files_under(&root)?.iter().filter(|file| !file.starts_with(root.join("target")))
        {
            cli::write_file(&copy.join(file.strip_prefix(&root)?), workspace::read(file)?)?;
        }
        let identity = "-c user.name=xtask -c user.email=xtask@localhost -c commit.gpgsign=false";
        for words in ["init --quiet", "add --all", &format!("{identity} commit --quiet -m copy")] {
            let mut git = Command::new("git");
            // A git hook sets these, and they would point the commands at the real repository.
            git.env_remove("GIT_DIR").env_remove("GIT_INDEX_FILE").env_remove("GIT_WORK_TREE");
            run(git.current_dir(&copy).args(words.split(' ')))?;
        }
        let path = copy.to_string_lossy().replace('\\', "/");
        Ok(format!("file:///{}", path.trim_start_matches('/')))
    }

    /// Builds and runs the crate's quickstart example as a project whose one dependency it is.
    fn consume(&self, name: &str, source: &str, packaged: bool) -> Result<String, Failure> {
        let consumer = format!("{name}-from-{}", if packaged { "package" } else { "git" });
        let project = self.0.join(&consumer);
        let manifest = format!(
            "[package]\nname = \"{consumer}\"\nedition = \"2024\"\n\n[workspace]\n\n\
             [dependencies]\n{name} = {{ {source} }}\n"
        );
        cli::write_file(&project.join("Cargo.toml"), manifest)?;
        // The examples of a workspace share one output folder, so their names differ.
        let stem = name.split('-').next().unwrap_or(name);
        let example = self.unpacked(name).join(format!("examples/{stem}_quickstart.rs"));
        let example = workspace::read(&example)?;
        cli::write_file(&project.join("src/main.rs"), example)?;
        let patch = if packaged { self.patch(name) } else { Vec::new() };
        output(self.cargo("run --quiet").args(patch).current_dir(project))
    }

    fn install_and_run(&self, name: &str, subcommand: &str) -> Result<(), Failure> {
        let (home, empty) = (self.0.join("installed"), self.0.join(format!("empty-{name}")));
        fs::create_dir(&empty)?;
        let mut install = self.cargo("install --quiet --debug --features cli --path");
        install.arg(self.unpacked(name)).args(self.patch(name)).arg("--root").arg(&home);
        run(install.current_dir(&empty))?;
        let mut binary = Command::new(home.join("bin").join(name));
        let result = output(binary.arg(subcommand).current_dir(&empty))?;
        hexgeo_files::json::Outline::of(result.as_bytes())?;
        Ok(())
    }
}
