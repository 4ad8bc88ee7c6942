//! Canal maps and worlds.

/// Without the feature `art`, whatever follows this is dead code, and the linker leaves it out.
macro_rules! require_art {
    () => {
        if !cfg!(feature = "art") {
            let message =
                "this module has no PNG or Tiled files; give init() hexgames/canal-art.wasm";
            return Err($crate::Refusal::new("not_ready", message));
        }
    };
}

mod map;
mod mended;
mod pictures;
mod solve;
mod solver;
mod tiles;
mod world;

use canal_wfc::{Config, LearnOptions, Map, TileSet};

pub use map::{MAP, cell_numbers};
pub use tiles::TILE_SET;
pub use world::{WORLD, World};

use crate::file::File;
use crate::tiled::{self, Files};
use crate::{Answer, Entry, Game, Type};
use solve::OnProgress;

/// The calls of `canal-wfc`.
pub static GAME: Game = Game {
    name: "canal",
    functions: FUNCTIONS,
    classes: &[&TILE_SET, &pictures::ARTWORK, &solver::SOLVER, &MAP, &mended::MENDED, &WORLD],
};

arguments!(LearnOptions => Type::Shape("LearnOptions"));

const FUNCTIONS: &[Entry] = calls! { (), |none, call|
    /// The names of the shipped tile sets.
    Function shipped() -> &[&str] { TileSet::SHIPPED }

    /// Makes the map for the config's seed.
    ///
    /// A refusal's code is `invalid`, `impossible`, `out_of_budget` or `cancelled`.
    Function generate(
        tiles: File<'_, TileSet>,
        config: File<'_, Config> = {},
        on_progress: Option<OnProgress>,
    ) -> Map [Slow] {
        let solver = solver::checked(tiles, config)?;
        call.solve(&solver, solver.config().seed(), on_progress)?
    }

    /// Learns a tile set from the texts of maps that were painted in Tiled. `files` has the text of
    /// each tile set that they name, by its path. The set's `warnings` tell what it does not keep.
    Function learn(
        samples: Vec<String>,
        files: Option<Files>,
        settings: LearnOptions = {},
    ) -> TileSet [Long] {
        require_art!();
        let samples = samples.iter().map(|sample| tiled::read(sample, files.as_ref()));
        let learned = canal_wfc::learn(&samples.collect::<Answer<Vec<_>>>()?, &settings)?;
        call.warn(learned.warnings);
        learned.tiles
    }
};
