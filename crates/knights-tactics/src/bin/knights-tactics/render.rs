//! `render`.

use std::path::PathBuf;

use hexgeo_files::cli::{self, Failure, Files};
use knights_tactics::{Battle, Player, Viewpoint};

use crate::input::Source;
use crate::seat;

/// Draw a scenario or a save as SVG
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  knights-tactics render --svg default.svg
  knights-tactics render battle.json --player 2 --svg red.svg")]
pub(crate) struct Args {
    /// Show only what this player, 1 or 2, knows [default: everything]
    #[arg(long, value_name = "N", value_parser = seat::parse_player)]
    player: Option<Player>,
    /// Write the picture here [default: standard output]
    #[arg(long, visible_alias = "out", value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    source: Source,
}

pub(crate) fn render(args: &Args) -> Result<(), Failure> {
    Files::default().inputs(args.source.files()).outputs(args.svg.as_deref()).check()?;
    let battle = Battle::from(args.source.open()?);
    let view = battle.view(args.player.map_or(Viewpoint::Referee, Viewpoint::from));
    cli::output(args.svg.as_deref(), view.to_svg())
}
