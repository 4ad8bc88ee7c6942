//! Endless worlds.

use canal_wfc::{Config, Map, TileSet, WorldError};
use hexgeo::{Hex, OddR};
use hexgeo_files::Code;
use hexgeo_files::text::quoted;

use super::map::Placed;
use crate::file::File;
use crate::object::saved;
use crate::output::Problems;
use crate::{Answer, Entry, Refusal};

/// A world, with what it is saved as.
#[derive(Debug)]
pub struct World {
    world: canal_wfc::World,
    /// As it was given.
    config: Config,
    /// The texts of the regions that it keeps.
    kept: Vec<Vec<u8>>,
}

impl World {
    fn new(tiles: &TileSet, config: Config, kept: Vec<Vec<u8>>) -> Answer<Self> {
        let regions = kept.iter().map(Map::from_json).collect::<Result<Vec<_>, _>>()?;
        Ok(Self { world: canal_wfc::World::keeping(tiles, &config, &regions)?, config, kept })
    }
}

impl From<WorldError> for Refusal {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::Invalid(report) => report.into(),
            WorldError::Window { .. } => Self::of_argument("region", Code::OutOfRange, error),
            WorldError::OutOfBudget { rule, .. } => {
                Self::of_rule("out_of_budget", error.to_string(), rule)
            }
            _ => Self::new("impossible", error),
        }
    }
}

class! {
    /// A map without edges. A cell's tile does not depend on what was asked before, or on which
    /// thread.
    pub WORLD: World as "World" = [CALLS] {
        fn describe(&self) -> String {
            let name = quoted(self.world.tileset().name());
            format!("World of {name} tiles, seed {}", self.world.config().seed())
        }

        fn save(&self) -> Option<Vec<Vec<u8>>> {
            let own = [self.world.tileset().to_json().into(), self.config.to_json().into()];
            Some([&own[..], &self.kept].concat())
        }

        fn restore(files: &[Vec<u8>]) -> Answer<Self> {
            let tiles = TileSet::from_json(saved(files, 0))?;
            let (config, _) = Config::from_json_for_world(&tiles, saved(files, 1))?;
            Self::new(&tiles, config, files.iter().skip(2).cloned().collect())
        }
    }
}

const CALLS: &[Entry] = calls! { World, |own, call|
    /// This may fail, with a reason. After it, no region can.
    ///
    /// `keep` has the texts of stored regions, which are laid where they were and joined up with the
    /// world. They may be from another seed.
    Constructor new(
        tiles: File<'_, TileSet>,
        config: File<'_, Config> = {},
        #[option] keep: Option<Vec<String>>,
    ) -> World [Long] {
        let tiles = tiles.checked()?;
        let config = config.load(|json| Config::from_json_for_world(&tiles, json))?;
        World::new(&tiles, config, keep.into_iter().flatten().map(String::into_bytes).collect())?
    }

    /// What was doubtful in its config.
    Getter warnings() -> Problems<'_> { call.problems()? }

    /// The window whose top left is at odd-r column `x` and row `y`.
    Method region(x: i32, y: i32, width: u32, height: u32) -> Map [Long] {
        own.world.region(OddR::new(x, y), width, height)?
    }

    /// What stands on a cell, with its tags, and its sockets from east counter-clockwise.
    Method get(cell: Hex) -> Option<Placed> [Slow] {
        own.world.get(cell).map(|variant| Placed::new(variant, own.world.level(cell)))
    }
};
