//! Keeping a result from replacing a game that is under way.

use std::fs;
use std::path::Path;

use clap::Args;
use eclipse_map::{Galaxy, Ring};
use hexgeo_files::cli::{self, Failure};
use hexgeo_files::json::{MAX_BYTES, Outline};

use crate::io::Done;

#[derive(Args)]
pub(crate) struct Force {
    /// Write even over a file that holds a game under way
    #[arg(long)]
    force: bool,
}

impl Force {
    /// Refuses to write over a game under way, unless that is `expendable`, or over a galaxy that
    /// does not load, which may be one.
    pub(crate) fn spare(&self, path: &Path, expendable: impl FnOnce(&Galaxy) -> bool) -> Done {
        let may_be_game = |file: fs::Metadata| file.is_file() && file.len() <= MAX_BYTES as u64;
        if self.force || cli::is_stream(path) || !path.metadata().is_ok_and(may_be_game) {
            return Ok(());
        }
        let bytes = fs::read(path).unwrap_or_default();
        let is_galaxy = match Outline::of(&bytes) {
            Ok(outline) => outline.is(Galaxy::FORMAT) && outline.has("sectors"),
            Err(_) => String::from_utf8_lossy(&bytes).contains(&format!("{:?}", Galaxy::FORMAT)),
        };
        if !is_galaxy
            || Galaxy::from_json(bytes).is_ok_and(|it| !is_under_way(&it) || expendable(&it))
        {
            return Ok(());
        }
        Err(Failure::usage(format_args!(
            "{} holds a game that is under way; write to another file, or add --force to replace it",
            cli::name_of(path)
        )))
    }
}

/// A galaxy from another program may have been played in, and have no history.
fn is_under_way(galaxy: &Galaxy) -> bool {
    let (tiles, players) = (galaxy.tile_set(), galaxy.player_ids().len());
    let is_drawn_from = |&ring: &Ring| {
        let stack = galaxy.stack(ring);
        stack.reshuffles() > 0 || stack.len() != tiles.stack_size(ring, players, galaxy.modules())
    };
    galaxy.history().next().is_some() || Ring::ALL.iter().any(is_drawn_from)
}

/// Whether two galaxies undo to the same start.
pub(crate) fn is_same_game(a: &Galaxy, b: &Galaxy) -> bool {
    let [a, b] = [a, b].map(|galaxy| {
        let mut start = galaxy.clone();
        while start.undo().is_some() {}
        start
    });
    a == b
}
