//! The command line.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use canal_wfc::{Direction, Hex, OddR, Pattern, Rotation, Strategy, Wrap};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Arg, Args, Parser, Subcommand};
use hexgeo_files::cli::{parse_hex, parse_seeds};
use hexgeo_files::form::Word;

/// Makes canal maps on hexes that a boat can always travel, and checks the tile sets for them.
///
/// Results go to standard output and messages to standard error; `-` stands for either standard
/// stream. The exit code is 0 for success, 1 for bad input or no map, and 2 for bad usage.
#[derive(Parser)]
#[command(name = "canal-wfc", version)]
#[command(
    after_help = "Example:\n  canal-wfc generate --size 32x20 --seed 7 --png map.png --out map.json"
)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// Write the result to this file instead of standard output
    #[arg(long, short, global = true, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    /// Treat warnings as errors
    #[arg(long, global = true)]
    pub(crate) strict: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make a map, and print it as JSON
    #[command(after_help = "Examples:
  canal-wfc generate --seed 7 --svg map.svg --out map.json
  canal-wfc generate --tiles mine.json --config level.json --tiled level.tmj --out level-map.json

A config file, in which every key is optional:
  {\"shape\": \"rectangle\", \"width\": 32, \"height\": 20, \"seed\": 1, \"max_attempts\": 8,
   \"require_entry_exit_path\": true, \"auto_select_boundary_ports\": true,
   \"require_single_water_component\": true, \"disallow_unassigned_boundary_water\": true,
   \"entry_port\": {\"q\": 0, \"r\": 0, \"direction\": \"west\"}, \"exit_port\": null,
   \"holes\": [{\"q\": 5, \"r\": 5}],
   \"pins\": [{\"q\": 9, \"r\": 9, \"tile\": \"basin\", \"rotation\": \"any\"}],
   \"biomes\": [{\"around\": {\"q\": 20, \"r\": 6}, \"radius\": 5, \"multipliers\": {\"wood\": 40}}],
   \"counts\": [{\"tile\": \"lock_gate\", \"min\": 4, \"max\": 10}]}")]
    Generate {
        #[command(flatten)]
        request: Request,
        /// The seed [default: the config's, or 1]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[command(flatten)]
        exports: Exports,
    },
    /// Make a window on an endless world, and print it as JSON
    ///
    /// Windows on one world fit together, in whatever order they are made.
    #[command(after_help = "Example:
  canal-wfc world --seed 7 --from -20,-10 --size 64x40 --png west.png --out west.json

Counts, holes, ports, waypoints, min_path_length and wrap are refused.")]
    World {
        #[command(flatten)]
        window: Window,
        #[command(flatten)]
        exports: Exports,
    },
    /// Solve many seeds, and report success, failures, attempts, time, wet share and tile counts
    ///
    /// Seeds that fail are part of the report, so the exit code is still 0.
    #[command(after_help = "Examples:
  canal-wfc batch --tiles v0 --size 16x16 --seeds 1..1000
  canal-wfc batch --seeds 1..20 --out-dir levels --png --tiled tmj --csv

With --out-dir, seed 7 gives 7.json. An export's flag then takes the ending of its files, or none
for 7.svg, 7.png, 7.tmx and 7.placements.json. The Tiled maps share one sheet, tiles.png.")]
    #[command(mut_arg("svg", |arg| ending(arg, "svg")), mut_arg("png", |arg| ending(arg, "png")))]
    #[command(mut_arg("tiled", |arg| ending(arg, "tmx").help("Write a Tiled map, as tmx or tmj")))]
    #[command(mut_arg("placements", |arg| ending(arg, "placements.json")))]
    Batch {
        #[command(flatten)]
        request: Request,
        /// The seeds, both ends included
        #[arg(long, value_name = "A..B", default_value = "1..100", value_parser = parse_seeds)]
        seeds: RangeInclusive<u64>,
        /// The number of threads; only the time depends on it [default: all cores]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Print CSV instead, with a row for each seed
        #[arg(long, conflicts_with = "json")]
        csv: bool,
        /// Also write each seed's map and exports into this folder
        #[arg(long, value_name = "FOLDER")]
        out_dir: Option<PathBuf>,
        #[command(flatten)]
        exports: Exports,
    },
    /// Solve one area of a map again, keeping everything outside it and every rule
    #[command(
        after_help = "Example:\n  canal-wfc regenerate map.json --around 10,8 --radius 4 --seed 2 --out new.json"
    )]
    Regenerate {
        /// A map file
        map: PathBuf,
        /// The middle of the area, in axial coordinates
        #[arg(long, value_name = "Q,R", value_parser = parse_hex, allow_hyphen_values = true)]
        #[arg(required_unless_present_any = ["from", "cell"], conflicts_with_all = ["from", "cell"])]
        around: Option<Hex>,
        /// The number of rings around it [default: 3]
        #[arg(long, value_name = "N", conflicts_with_all = ["from", "cell"])]
        radius: Option<u32>,
        /// Instead, one corner of a rectangle
        #[arg(long, value_name = "Q,R", value_parser = parse_hex, allow_hyphen_values = true)]
        #[arg(requires = "to", conflicts_with = "cell")]
        from: Option<Hex>,
        /// The opposite corner
        #[arg(long, value_name = "Q,R", value_parser = parse_hex, allow_hyphen_values = true)]
        #[arg(requires = "from", conflicts_with_all = ["around", "cell"])]
        to: Option<Hex>,
        /// Instead, one cell; repeat it for more
        #[arg(long, value_name = "Q,R", value_parser = parse_hex, allow_hyphen_values = true)]
        cell: Vec<Hex>,
        /// A config file whose pins and biomes hold in the area, for this once
        #[arg(long, value_name = "FILE")]
        config: Option<PathBuf>,
        /// The seed for the area
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        #[command(flatten)]
        exports: Exports,
    },
    /// Make some changes to a map, and as few others as its rules then need
    #[command(after_help = "Examples:
  canal-wfc mend map.json --config pins.json --out new.json
  canal-wfc mend map.json --refit config.json --out new.json
  canal-wfc mend map.json --edited level.tmx --out map.json --tiled mended.tmx")]
    Mend(Mend),
    /// Check a map against its own tile set and config, and name each broken rule
    #[command(after_help = "Example:\n  canal-wfc generate | canal-wfc check -")]
    Check {
        /// A map file, or a region of a world
        map: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Draw or export a map; with no export named, the result is its SVG
    #[command(after_help = "Example:\n  canal-wfc render map.json --png map.png --tiled map.tmj")]
    Render {
        /// A map file, or a region of a world
        map: PathBuf,
        #[command(flatten)]
        exports: Exports,
    },
    /// Find the traps in a tile set, and say how to mend them
    ///
    /// Findings are warnings: the exit code is 1 only with --strict, or if the file is invalid.
    #[command(after_help = "Example:\n  canal-wfc lint v0

A tile set file, with sockets in the order E, NE, NW, W, SW, SE:
  {\"name\": \"mine\", \"extra_sockets\": [\"meadow\"], \"tiles\": [
    {\"id\": \"land\", \"sockets\": [\"bank\", \"bank\", \"bank\", \"bank\", \"bank\", \"bank\"], \"weight\": 3},
    {\"id\": \"bend\", \"sockets\": [\"water\", \"bank\", \"water\", \"bank\", \"bank\", \"bank\"]}]}")]
    Lint {
        /// countryside, waterways, v0 or a tile set file
        #[arg(default_value = "waterways")]
        tiles: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Show what fits where, for a whole set or beside one tile
    #[command(after_help = "Examples:
  canal-wfc describe waterways --svg sheet.svg
  canal-wfc describe v0 --tile lock_gate --rotation 0 --direction east
  canal-wfc describe waterways --source --out mine.json")]
    Describe {
        /// countryside, waterways, v0 or a tile set file
        #[arg(default_value = "waterways")]
        tiles: PathBuf,
        /// List what may stand beside this tile
        #[arg(long, value_name = "ID")]
        tile: Option<String>,
        /// Its rotation, in counter-clockwise steps from 0 to 5 [default: its first]
        #[arg(long, value_name = "N", requires = "tile", value_parser = parse_rotation)]
        rotation: Option<Rotation>,
        /// Only this side: east, north_east, north_west, west, south_west or south_east
        #[arg(long, value_name = "D", requires = "tile", value_parser = parse_direction)]
        direction: Option<Direction>,
        /// Also write a contact sheet
        #[arg(long, value_name = "FILE")]
        svg: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        /// Print the tile set's own file instead, as a start for yours
        #[arg(long, conflicts_with_all = ["json", "tile"])]
        source: bool,
    },
    /// Make a tile set from hexagonal maps painted in Tiled, and print it as JSON
    ///
    /// Its maps are like the samples, and in their art.
    #[command(after_help = "Example:
  canal-wfc learn sample.tmx --out set.json
  canal-wfc generate --tiles set.json --tiled more.tmx --out more.json")]
    Learn {
        /// Tiled maps, as .tmx or .tmj
        #[arg(required = true, value_name = "SAMPLE")]
        samples: Vec<PathBuf>,
        /// The 7, 4, 3 or 2 cells that a tile stands for [default: the most that fill a large map like the samples]
        #[arg(long, ignore_case = true, value_parser = one_of::<Pattern>())]
        pattern: Option<Pattern>,
        /// Add each pattern at its five other rotations
        #[arg(long)]
        turns: bool,
    },
    /// Print the JSON Schema of a file format, for an editor's completion
    #[command(
        after_help = "Example:\n  canal-wfc schema canal_config --out canal_config.schema.json"
    )]
    Schema {
        /// The format [default: list them]
        format: Option<String>,
    },
}

#[derive(Args)]
pub(crate) struct Mend {
    /// A map file, or a region of a world
    pub(crate) map: PathBuf,
    /// A config file whose pins are the changes
    #[arg(long, value_name = "FILE", required_unless_present_any = ["edited", "refit"])]
    pub(crate) config: Option<PathBuf>,
    /// A whole config of the map's size, which the map is to keep in place of its own
    #[arg(long, value_name = "FILE", conflicts_with_all = ["config", "edited"])]
    pub(crate) refit: Option<PathBuf>,
    /// The map's Tiled export, or a copy of its file, with the changes made in it
    #[arg(long, value_name = "FILE")]
    pub(crate) edited: Option<PathBuf>,
    /// The seed for the other cells that change
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(crate) seed: u64,
    #[command(flatten)]
    pub(crate) exports: Exports,
}

/// What to solve. Flags override the config file.
#[derive(Args)]
pub(crate) struct Request {
    /// A shipped set, such as countryside, or a tile set file [default: the config's, or waterways]
    #[arg(long, value_name = "SET")]
    pub(crate) tiles: Option<PathBuf>,
    /// A config file, for rules, ports, pins, biomes and more; it overrides the set's defaults, and flags override it
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// The width and height in cells, up to 4096x4096 [default: 32x20]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(crate) size: Option<(u32, u32)>,
    /// Make a hexagon of this radius instead
    #[arg(long, value_name = "N", conflicts_with = "size")]
    pub(crate) radius: Option<u32>,
    /// The way of solving [default: grown]
    #[arg(long, ignore_case = true, value_parser = one_of::<Strategy>())]
    pub(crate) strategy: Option<Strategy>,
    /// The number of water levels, up to 16 [default: 4 for a set with any rise, else 1]
    #[arg(long, value_name = "N")]
    pub(crate) levels: Option<u8>,
    /// Join these edges of the rectangle [default: none]
    #[arg(long, ignore_case = true, value_parser = one_of::<Wrap>())]
    pub(crate) wrap: Option<Wrap>,
    /// A cell that the route passes; repeat it for more, in order
    #[arg(long, value_name = "Q,R", value_parser = parse_hex, allow_hyphen_values = true)]
    pub(crate) waypoint: Vec<Hex>,
    /// The fewest cells in the route
    #[arg(long, value_name = "N")]
    pub(crate) min_path_length: Option<u32>,
    /// How often to start afresh before giving up [default: 8]
    #[arg(long, value_name = "N")]
    pub(crate) max_attempts: Option<u32>,
    /// Turn off require_entry_exit_path, so that the map needs no ports
    #[arg(long)]
    pub(crate) no_path: bool,
    /// Turn off the path, single-body and boundary rules
    #[arg(long)]
    pub(crate) no_rules: bool,
}

/// Which world, and which part of it.
#[derive(Args)]
pub(crate) struct Window {
    /// A shipped set or a tile set file [default: the config's, or countryside]
    #[arg(long, value_name = "SET")]
    pub(crate) tiles: Option<PathBuf>,
    /// A config file, for levels, spacing, networks, biomes and pins; it overrides the set's defaults
    #[arg(long, value_name = "FILE")]
    pub(crate) config: Option<PathBuf>,
    /// The seed [default: the config's, or 1]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// The odd-r column and row of the top left cell; either may be negative
    #[arg(long, value_name = "X,Y", value_parser = parse_corner, allow_hyphen_values = true)]
    pub(crate) from: OddR,
    /// The width and height in cells, up to 4096x4096
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    pub(crate) size: (u32, u32),
    /// Lay this stored region into the world where it was, and join it up; repeat it for more
    #[arg(long, value_name = "REGION")]
    pub(crate) keep: Vec<PathBuf>,
    /// The number of threads; only the time depends on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub(crate) threads: Option<u16>,
}

#[derive(Args)]
#[command(next_help_heading = "Exports")]
pub(crate) struct Targets {
    /// Write a picture as SVG
    #[arg(long, value_name = "FILE")]
    pub(crate) svg: Option<PathBuf>,
    /// Write a picture as PNG
    #[arg(long, value_name = "FILE")]
    pub(crate) png: Option<PathBuf>,
    /// Write a Tiled map, as XML for NAME.tmx and as JSON for NAME.tmj, with NAME.tiles.png
    #[arg(long, value_name = "NAME.tmx")]
    pub(crate) tiled: Option<PathBuf>,
    /// Write each cell's tile, position and angle, and the route as points, for an engine
    #[arg(long, value_name = "FILE")]
    pub(crate) placements: Option<PathBuf>,
}

#[derive(Args)]
#[command(next_help_heading = "Exports")]
pub(crate) struct Exports {
    #[command(flatten)]
    pub(crate) to: Targets,
    /// Put the tiles' images into NAME.tiles.png ready turned, which is the default
    #[arg(long, requires = "tiled", overrides_with = "no_bake")]
    bake: bool,
    /// Refer to the tiles' own files instead, turned by flags that many importers misread
    #[arg(long, requires = "tiled")]
    pub(crate) no_bake: bool,
    /// Draw the tiles' own images in the picture
    #[arg(long)]
    pub(crate) art: bool,
    /// The folder that the tiles' image paths start from [default: that of the file they are in]
    #[arg(long, value_name = "FOLDER")]
    pub(crate) images: Option<PathBuf>,
    /// Use flat-top hexes and images in every export, by turning the map 30° clockwise; a rectangle of --size stays upright
    #[arg(long, value_name = "all", value_parser = ["all"], hide_possible_values = true)]
    #[arg(require_equals = true)]
    pub(crate) flat: Option<Option<String>>,
    /// Pixels from a hex's centre to its corner, in every export [default: 24; for Tiled, 30 or that of the tiles' images]
    #[arg(long, value_name = "PIXELS", value_parser = parse_hex_size)]
    pub(crate) hex_size: Option<f64>,
    /// Label each cell of the picture with its q,r
    #[arg(long)]
    pub(crate) coordinates: bool,
    /// Leave the route, the ports and the legend off the picture
    #[arg(long)]
    pub(crate) plain: bool,
}

/// An export's flag in a batch, where it names no one file.
fn ending(arg: Arg, usual: &'static str) -> Arg {
    arg.value_name("ENDING").num_args(0..=1).default_missing_value(usual).requires("out_dir")
}

/// One of the words that files have for a type.
fn one_of<T: Word + Send + Sync>() -> impl TypedValueParser<Value = T> {
    let spellings = T::WORDS.iter().map(|(entry, _)| {
        let mut words = entry.split('|');
        PossibleValue::new(words.next().unwrap_or(entry)).aliases(words)
    });
    PossibleValuesParser::new(spellings).try_map(|word| T::find(&word).ok_or("no such word"))
}

fn parse_size(text: &str) -> Result<(u32, u32), String> {
    let sides = text.split_once(['x', 'X', '×']);
    let size = sides.and_then(|(w, h)| Some((w.trim().parse().ok()?, h.trim().parse().ok()?)));
    size.ok_or_else(|| "expected a width and a height such as 32x20".to_owned())
}

fn parse_corner(text: &str) -> Result<OddR, String> {
    let parts = text.split_once(',');
    let corner = parts.and_then(|(x, y)| Some((x.trim().parse().ok()?, y.trim().parse().ok()?)));
    let advice = || format!("expected a column and a row such as -64,0 within ±{}", Hex::LIMIT);
    corner.map(|(col, row)| OddR::new(col, row)).ok_or_else(advice)
}

fn parse_rotation(text: &str) -> Result<Rotation, String> {
    text.parse()
        .ok()
        .and_then(Rotation::new)
        .ok_or_else(|| "expected a rotation from 0 to 5".to_owned())
}

fn parse_direction(text: &str) -> Result<Direction, String> {
    let numbered = || Direction::from_index(text.parse().ok()?);
    let names = || format!("expected one of {}", Direction::ALL.map(Direction::name).join(", "));
    Direction::from_name(text).or_else(numbered).ok_or_else(names)
}

fn parse_hex_size(text: &str) -> Result<f64, String> {
    let size = text.parse().ok().filter(|size| (0.001..=100_000.0).contains(size));
    size.ok_or_else(|| "expected a number from 0.001 to 100000".to_owned())
}
