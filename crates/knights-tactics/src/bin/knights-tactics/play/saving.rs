//! Where a game is saved, and whether it has been.

use std::path::{Path, PathBuf};

use hexgeo_files::cli::{self, Failure};
use knights_tactics::Battle;

use super::tell::sentence;

const DEFAULT_FILE: &str = "knights-save.json";

pub(super) struct Saves {
    /// The files that hold this battle, and so may be written over. `save` uses the last.
    own: Vec<PathBuf>,
    /// The file of `--save`.
    automatic: Option<PathBuf>,
    /// The battle as it was last saved or opened.
    kept: Battle,
}

impl Saves {
    pub(super) fn new(battle: &Battle, opened: Option<&Path>, automatic: Option<&Path>) -> Self {
        let own = opened.into_iter().chain(automatic).map(Path::to_owned).collect();
        Self { own, automatic: automatic.map(Path::to_owned), kept: battle.clone() }
    }

    /// Whether leaving now would lose part of a battle under way.
    pub(super) fn is_behind(&self, battle: &Battle) -> bool {
        self.automatic.is_none() && battle.outcome().is_none() && *battle != self.kept
    }

    /// Saves on the player's order, and says how it went.
    pub(super) fn save(
        &mut self,
        battle: &Battle,
        file: Option<PathBuf>,
        overwrite: bool,
    ) -> String {
        let file = file.or(self.own.last().cloned()).unwrap_or(DEFAULT_FILE.into());
        let name = cli::name_of(&file);
        if cli::is_stream(&file) {
            return "A save would show you the enemy; name a file.".to_owned();
        }
        if !overwrite && file.is_file() && !self.own.iter().any(|own| cli::is_same_file(own, &file))
        {
            return format!("{name} exists. Name another file, or replace it: `save! {name}`.");
        }
        if let Err(failure) = cli::write_file(&file, battle.to_json()) {
            return complaint(failure);
        }
        self.own.push(file);
        self.kept = battle.clone();
        format!("Saved to {name}.")
    }

    /// Writes the file of `--save`, if there is one, and says if that failed.
    pub(super) fn autosave(&self, battle: &Battle) -> Option<String> {
        cli::write_file(self.automatic.as_ref()?, battle.to_json()).err().map(complaint)
    }
}

fn complaint(failure: Failure) -> String {
    match failure {
        Failure::Input(message) | Failure::Usage(message) => sentence(message),
        Failure::Reported | Failure::ClosedPipe => "The save was not written.".to_owned(),
    }
}
