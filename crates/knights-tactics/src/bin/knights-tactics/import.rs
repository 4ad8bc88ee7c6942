//! `import`.

use std::path::{Path, PathBuf};

use hexgeo_files::cli::{self, Failure, Files};
use knights_tactics::{ImportOptions, Scenario};

use crate::input::Reading;

/// Make a scenario of a hexagonal map from Tiled
#[derive(clap::Args)]
#[command(after_help = "\
Each tile names its terrain by a `terrain` property or by its class. Objects with a `player` \
property become units and castles; if none is a unit, the standard armies are placed.

Examples:
  knights-tactics import island.tmx --out island.json
  knights-tactics import field.tmj --terrain 0=plains --terrain 3=forest --out field.json")]
pub(crate) struct Args {
    /// A .tmx or .tmj file
    map: PathBuf,
    /// The terrain of a tile, by the ID that Tiled shows, by TILESET:ID, or by its class; repeat it for more
    #[arg(long, value_name = "ID=NAME", value_parser = parse_terrain)]
    terrain: Vec<(String, String)>,
    #[command(flatten)]
    reading: Reading,
    /// Write the scenario here [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn parse_terrain(text: &str) -> Result<(String, String), String> {
    let (tile, name) =
        text.rsplit_once('=').ok_or("expected a tile and a terrain, such as 3=forest")?;
    Ok((tile.trim().to_owned(), name.trim().to_owned()))
}

pub(crate) fn import(args: &Args) -> Result<(), Failure> {
    let target = args.out.as_deref().unwrap_or(Path::new("-"));
    let files = Files::default().inputs([&args.map]).inputs(&args.reading.rules).outputs([target]);
    files.check()?;
    let (map, named) = cli::read_tiled(&args.map)?;
    files.inputs(named).check()?;
    let name = args.map.file_stem().filter(|_| !cli::is_stream(&args.map)).unwrap_or_default();
    let options = ImportOptions::new().with_name(name.to_string_lossy());
    let options = args.terrain.iter().fold(options, |it, (tile, name)| it.with_terrain(tile, name));
    let imported = Scenario::from_tiled(&map, &options, &args.reading.rules()?);
    cli::write_file(target, cli::accept(&args.map, args.reading.strict, imported)?.to_json())
}
