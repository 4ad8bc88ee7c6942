//! The commands that need no galaxy: `zone`, `data` and `schema`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use eclipse_map::{Edition, SpeciesSet, Start, ZoneLayout, json_schemas};
use hexgeo_files::cli::{self, Failure, parse_hex};

use crate::io::{self, Done, Output};

/// Look up the cell of a zone id, or the ids of a cell
///
/// A zone id names a place, never a tile. `id` is null for a cell that the layout does not name.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  eclipse-map zone 201\n  eclipse-map zone -2,1 --layout legacy"
)]
pub(crate) struct Zone {
    /// A zone id such as GC or 201, or a cell such as -2,1
    #[arg(value_name = "ID|Q,R", allow_hyphen_values = true)]
    zone: String,
    /// regular, legacy or a layout file
    #[arg(long, value_name = "LAYOUT", default_value = "regular")]
    layout: PathBuf,
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
    #[command(flatten)]
    output: Output,
}

impl Zone {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([&self.layout])?;
        // Cells may start with a hyphen, so a mistyped flag ends up here.
        if self.zone.starts_with("--") {
            return Err(Failure::usage(format_args!("unknown flag {}; try --help", self.zone)));
        }
        let layout = io::layout(&self.layout, self.strict)?;
        let zone = match self.zone.contains(',') {
            true => Start::Cell(parse_hex(&self.zone).map_err(Failure::input)?),
            false => Start::Zone(self.zone.parse()?),
        };
        self.output.json(&layout.place(zone)?)
    }
}

/// Print shipped data, to read or to start a file of your own from
#[derive(Args)]
#[command(after_help = "Example:\n  eclipse-map data second-dawn --out my_tiles.json")]
pub(crate) struct Data {
    /// What to print
    #[arg(ignore_case = true)]
    name: Shipped,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Shipped {
    /// The tiles of the second edition
    #[value(alias = "second_dawn")]
    SecondDawn,
    /// The tiles of the first edition
    #[value(alias = "new_dawn")]
    NewDawn,
    /// The species
    Species,
    /// The regular zone layout
    Regular,
    /// The legacy zone layout
    Legacy,
}

impl Data {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([])?;
        self.output.text(match self.name {
            Shipped::SecondDawn => Edition::SecondDawn.tile_set().to_json(),
            Shipped::NewDawn => Edition::NewDawn.tile_set().to_json(),
            Shipped::Species => SpeciesSet::shipped().to_json(),
            Shipped::Regular => ZoneLayout::regular().to_json(),
            Shipped::Legacy => ZoneLayout::legacy().to_json(),
        })
    }
}

/// Print the JSON Schema of a kind of file, for an editor to check and complete it with
#[derive(Args)]
#[command(after_help = "Example:\n  eclipse-map schema setup --out eclipse_setup.schema.json")]
pub(crate) struct Schema {
    /// The format, such as eclipse_setup or setup; without one, they are listed
    format: Option<String>,
    #[command(flatten)]
    output: Output,
}

impl Schema {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([])?;
        cli::print_schema(&json_schemas(), self.format.as_deref(), self.output.out.as_deref())
    }
}
