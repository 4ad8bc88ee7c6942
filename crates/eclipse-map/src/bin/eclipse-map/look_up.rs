//! The commands that need no galaxy: `zone` and `data`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use eclipse_map::{Edition, Hex, Ring, SpeciesSet, ZoneId, ZoneLayout, ring_radius};
use hexgeo_files::cli::{Failure, parse_hex};
use serde::Serialize;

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

#[derive(Serialize)]
struct Place<'a> {
    id: Option<ZoneId>,
    ids: &'a [ZoneId],
    q: i32,
    r: i32,
    ring: u32,
    stack: Option<Ring>,
    layout: &'a str,
}

impl Zone {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([&self.layout])?;
        // Cells may start with a hyphen, so a mistyped flag ends up here.
        if self.zone.starts_with("--") {
            return Err(Failure::usage(format_args!("unknown flag {}; try --help", self.zone)));
        }
        let layout = io::layout(&self.layout, self.strict)?;
        let (id, cell) = if self.zone.contains(',') {
            let cell = parse_hex(&self.zone).map_err(Failure::input)?;
            (layout.id(cell), cell)
        } else {
            let id: ZoneId = self.zone.parse()?;
            (Some(id), layout.cell(id)?)
        };
        let (Hex { q, r }, ids) = (cell, layout.ids(cell));
        let (ring, stack) = (ring_radius(cell), Ring::of(cell));
        self.output.json(&Place { id, ids, q, r, ring, stack, layout: layout.name() })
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
        self.output.text(match self.name {
            Shipped::SecondDawn => Edition::SecondDawn.tile_set().to_json(),
            Shipped::NewDawn => Edition::NewDawn.tile_set().to_json(),
            Shipped::Species => SpeciesSet::shipped().to_json(),
            Shipped::Regular => ZoneLayout::regular().to_json(),
            Shipped::Legacy => ZoneLayout::legacy().to_json(),
        })
    }
}
