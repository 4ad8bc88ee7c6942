//! Writing results, saves and replay pages.

use std::path::{Path, PathBuf};

use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json;
use knights_tactics::Battle;

use crate::input::Kind;

/// The files that keep a battle.
#[derive(clap::Args)]
pub(crate) struct Records {
    /// Save the battle here, to replay it or go on with it
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Write a web page that steps through the battle
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
    /// Let --save replace another battle that is still under way
    #[arg(long, requires = "save")]
    pub(crate) force: bool,
}

impl Records {
    pub(crate) fn files(&self) -> impl Iterator<Item = &Path> {
        self.save.as_deref().into_iter().chain(self.html.as_deref())
    }

    /// Guards `inputs` from these files and `out`. Only `--save` may replace the save that was opened.
    pub(crate) fn guard(
        &self,
        inputs: &[&Path],
        opened_save: Option<&Path>,
        out: Option<&Path>,
    ) -> Result<(), Failure> {
        let others = inputs.iter().filter(|&&input| Some(input) != opened_save);
        let files = Files::default().inputs(others).outputs(&self.html).outputs(out);
        match opened_save.zip(self.save.as_deref()) {
            Some((opened, save)) => files.update(opened, save),
            None => files.inputs(opened_save).outputs(&self.save),
        }
        .check()?;
        match self.replaced(opened_save).filter(|&file| holds_unfinished_battle(file)) {
            Some(file) => Err(Failure::usage(format_args!(
                "{0} holds a battle under way; go on with it by giving {0} in place of the scenario, \
                 name another file, or replace it with --force",
                cli::name_of(file)
            ))),
            None => Ok(()),
        }
    }

    /// The file that `--save` would replace, unless that is the battle's own save or is forced.
    pub(crate) fn replaced(&self, opened_save: Option<&Path>) -> Option<&Path> {
        self.save.as_deref().filter(|&file| {
            !self.force
                && !cli::is_stream(file)
                && file.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
                && !opened_save.is_some_and(|opened| cli::is_same_file(opened, file))
        })
    }

    /// Writes `--save` while the battle goes on. A pipe or a device would keep every copy, so it gets
    /// only the last.
    pub(crate) fn checkpoint(&self, battle: &Battle) -> Result<(), Failure> {
        match &self.save {
            Some(file) if !file.exists() || file.is_file() => {
                cli::write_file(file, battle.to_json())
            }
            _ => Ok(()),
        }
    }

    /// Refuses standard output, for a command that talks on it.
    pub(crate) fn require_files(&self) -> Result<(), Failure> {
        if self.files().any(cli::is_stream) {
            return Err(Failure::usage(
                "standard output carries the replies, so name a file, not -",
            ));
        }
        Ok(())
    }

    /// Writes each, even if the other fails.
    pub(crate) fn write(&self, battle: &Battle) -> Result<(), Failure> {
        let save =
            self.save.as_ref().map_or(Ok(()), |path| cli::write_file(path, battle.to_json()));
        let html =
            self.html.as_ref().map_or(Ok(()), |path| cli::write_file(path, battle.to_html()));
        save.and(html)
    }
}

/// A save that does not open may be from a later release, so it counts as unfinished.
fn holds_unfinished_battle(file: &Path) -> bool {
    cli::read_file(file, json::MAX_BYTES_LARGE).is_ok_and(|bytes| {
        Kind::of(&bytes) == Kind::Save
            && !Battle::from_json(bytes).is_ok_and(|battle| battle.outcome().is_some())
    })
}
