//! Writing results, saves and replay pages.

use std::path::{Path, PathBuf};

use hexgeo_files::cli::{self, Failure, Files};
use knights_tactics::Battle;

/// The files that keep a battle.
#[derive(clap::Args)]
pub(crate) struct Records {
    /// Save the battle here, to replay it or go on with it
    #[arg(long, value_name = "FILE")]
    pub(crate) save: Option<PathBuf>,
    /// Write a web page that steps through the battle
    #[arg(long, value_name = "FILE")]
    pub(crate) html: Option<PathBuf>,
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
        .check()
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
