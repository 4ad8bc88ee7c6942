//! `new` and `simulate`.

use std::path::PathBuf;

use clap::Args;
use eclipse_map::{Edition, Galaxy, Module, Setup, SpeciesSet, SvgOptions, TileSet};
use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json::MAX_BYTES;

use crate::io::{Done, Output};

#[derive(Args)]
pub(crate) struct Start {
    /// 2 to 6 [default: as the setup file says, or the number of species named, or 4]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    players: Option<usize>,
    /// second-dawn or new-dawn [default: second-dawn]
    #[arg(long, value_name = "E", conflicts_with = "tiles")]
    edition: Option<Edition>,
    /// The species of the first seats: planta, eridani, hydran, mechanema, orion, draco, terran
    /// (or terran-red, -blue, -green, -yellow, -white, -black), magellan, exiles, rho-indi, lyra
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    species: Vec<String>,
    /// Shuffle in the tiles of these modules: warp; in new-dawn also expansion (Rise of the Ancients),
    /// shadow-of-the-rift, ancient-homeworlds
    #[arg(long, alias = "module", value_name = "A,B", value_delimiter = ',')]
    modules: Vec<Module>,
    /// A setup file, which can also name cells and guardians; the other flags override it
    #[arg(long, value_name = "FILE")]
    setup: Option<PathBuf>,
    /// Your own tile set (`eclipse-map data second-dawn` prints one to start from)
    #[arg(long, value_name = "FILE")]
    tiles: Option<PathBuf>,
    /// Your own species, beside the shipped ones (`eclipse-map data species` prints those)
    #[arg(long, value_name = "FILE")]
    species_file: Option<PathBuf>,
    /// The same seed gives the same galaxy, whose file records it [default: one from the system]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Also write the picture
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    output: Output,
}

impl Start {
    pub(crate) fn run(&self, simulate: bool) -> Done {
        let inputs = [&self.setup, &self.tiles, &self.species_file].into_iter().flatten();
        Files::default().inputs(inputs).outputs(&self.svg).outputs([self.output.path()]).check()?;
        let seed = self.seed.map_or_else(cli::system_seed, Ok)?;
        let mut galaxy = Galaxy::new(&self.setup()?, seed)?;
        for &module in &self.modules {
            let tiles = galaxy.tile_set();
            if tiles.tiles().iter().all(|tile| tile.module() != module) {
                let message = format!("{} has no tiles of the module {module}", tiles.edition());
                if self.strict {
                    return Err(Failure::input(message));
                }
                cli::message(format_args!("warning: {message}"));
            }
        }
        if simulate {
            galaxy.simulate(seed);
        }
        self.output.force.spare(self.output.path(), |old| *old == galaxy)?;
        if let Some(path) = &self.svg {
            self.output.force.spare(path, |_| false)?;
            cli::write_file(path, galaxy.to_svg_with(&SvgOptions::new().with_ids()))?;
        }
        self.output.text(galaxy.to_json())
    }

    fn setup(&self) -> Result<Setup, Failure> {
        let strict = self.strict;
        let tiles = match &self.tiles {
            Some(path) => {
                Some(cli::load(path, MAX_BYTES, strict, TileSet::from_json_with_warnings)?)
            }
            None => self.edition.map(Edition::tile_set),
        };
        let load_species = |path: &PathBuf| {
            cli::load(path, MAX_BYTES, strict, SpeciesSet::from_json_with_warnings)
        };
        let species_set = self.species_file.as_ref().map(load_species).transpose()?;
        let with_flags = |mut setup: Setup, players: usize| {
            if let Some(tiles) = &tiles {
                setup = setup.with_tile_set(tiles.clone());
            }
            if let Some(species) = &species_set {
                setup = setup.with_species_set(species.clone());
            }
            let setup =
                setup.with_species(&self.species).with_players(self.players.unwrap_or(players));
            self.modules.iter().copied().fold(setup, Setup::with_module)
        };

        let named = self.species.len();
        let usual = Setup::default().players();
        let setup = with_flags(Setup::default(), if named > 0 { named } else { usual });
        let Some(path) = &self.setup else { return Ok(setup) };
        // The flags go on before the file too, so that it is checked with their tiles and species.
        let setup = cli::load(path, MAX_BYTES, strict, |bytes| setup.overlay_json(bytes))?;
        let players = setup.players().max(named);
        Ok(with_flags(setup, players))
    }
}
