//! The `knights-tactics` command: a thin layer over the library.

mod check;
mod import;
mod input;
mod lines;
mod output;
mod play;
mod render;
mod run;
mod schema;
mod seat;
mod serve;
mod showcase;
mod tournament;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Medieval hex battles under fog of war: play them, run them, draw them or serve them
#[derive(Parser)]
#[command(
    version,
    after_help = "\
Examples:
  knights-tactics play
  knights-tactics run --p1 search --p2 greedy --html battle.html

A file named - is standard input or output. The exit code is 0 on success, 1 on bad input and 2 on \
bad usage."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Args),
    Run(run::RunArgs),
    Replay(run::ReplayArgs),
    Render(render::Args),
    Check(check::Args),
    Import(import::Args),
    Tournament(tournament::Args),
    Serve(serve::Args),
    Schema(schema::Args),
}

fn main() -> ExitCode {
    hexgeo_files::cli::exit(match Cli::parse().command {
        Command::Play(args) => play::play(&args),
        Command::Run(args) => run::run(&args),
        Command::Replay(args) => run::replay(&args),
        Command::Render(args) => render::render(&args),
        Command::Check(args) => check::check(&args),
        Command::Import(args) => import::import(&args),
        Command::Tournament(args) => tournament::tournament(&args),
        Command::Serve(args) => serve::serve(&args),
        Command::Schema(args) => schema::schema(&args),
    })
}
