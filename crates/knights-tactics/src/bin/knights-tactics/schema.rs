//! `schema`.

use std::path::PathBuf;

use hexgeo_files::cli::{self, Failure};

/// Print the JSON Schema of a file format, for an editor's completion and checks
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  knights-tactics schema scenario --out scenario.schema.json")]
pub(crate) struct Args {
    /// scenario, rules or save [default: list the formats]
    format: Option<String>,
    /// Write the schema here [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(crate) fn schema(args: &Args) -> Result<(), Failure> {
    cli::print_schema(&knights_tactics::json_schemas(), args.format.as_deref(), args.out.as_deref())
}
