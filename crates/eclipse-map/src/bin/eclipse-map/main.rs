//! The `eclipse-map` command: a thin layer over the library.

mod ask;
mod battle;
mod check;
mod io;
mod look_up;
mod play;
mod spare;
mod start;
mod tally;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// The galaxy of the board game Eclipse (unofficial): deal one or follow a table, play on it, and
/// ask about it.
///
/// A game is one JSON file, and `-` is standard input. Cells are axial Q,R with the centre at 0,0.
/// Edges 0 to 5 are E, NE, NW, W, SW, SE; a rotation step takes edge d to d + 1.
/// The exit code is 0 for success, 1 for bad input and 2 for bad usage.
#[derive(Parser)]
#[command(
    name = "eclipse-map",
    version,
    after_help = "\
Example:
  eclipse-map new --players 3 --seed 7 --out game.json
  eclipse-map actions game.json --player 1
  eclipse-map apply game.json --out game.json --action '{\"type\":\"explore\",\"player\":1,\"zone\":{\"q\":1,\"r\":0}}'
  eclipse-map render game.json --svg game.svg"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Set up a game and print its galaxy
    #[command(
        after_help = "Example:\n  eclipse-map new --species planta,draco,orion --seed 7 --out game.json"
    )]
    New(start::Start),
    /// Set up a game, explore until nobody can place a tile, and print the galaxy
    #[command(
        after_help = "Example:\n  eclipse-map simulate --players 6 --edition new-dawn --svg game.svg --out game.json"
    )]
    Simulate(start::Start),
    Actions(ask::Actions),
    Apply(play::Apply),
    Undo(play::Undo),
    View(play::Show),
    Deal(play::Deal),
    Odds(ask::Odds),
    Reach(ask::Reach),
    Battle(battle::Fight),
    Tally(tally::Tally),
    Check(check::Check),
    Render(play::Render),
    Zone(look_up::Zone),
    Data(look_up::Data),
    Schema(look_up::Schema),
}

fn main() -> ExitCode {
    hexgeo_files::cli::exit(match Cli::parse().command {
        Command::New(command) => command.run(false),
        Command::Simulate(command) => command.run(true),
        Command::Actions(command) => command.run(),
        Command::Apply(command) => command.run(),
        Command::Undo(command) => command.run(),
        Command::View(command) => command.run(),
        Command::Deal(command) => command.run(),
        Command::Odds(command) => command.run(),
        Command::Reach(command) => command.run(),
        Command::Battle(command) => command.run(),
        Command::Tally(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Render(command) => command.run(),
        Command::Zone(command) => command.run(),
        Command::Data(command) => command.run(),
        Command::Schema(command) => command.run(),
    })
}
