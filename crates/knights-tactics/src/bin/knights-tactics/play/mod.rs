//! `play`: a battle in the terminal.
//!
//! All that is shown comes from the view and the events of the player at the keyboard.

mod board;
mod console;
mod help;
mod news;
mod notation;
mod order;
mod palette;
mod saving;
mod screen;
mod session;
mod tell;

use hexgeo_files::cli::{self, Failure};

use crate::input::{Setup, Started};
use crate::output::Records;
use crate::seat::{self, Seat};
use console::Console;
use saving::Saves;
use session::Session;

/// Play a battle in the terminal, against an AI or a friend
#[derive(clap::Args)]
#[command(after_help = "\
Type a unit's number to see where it can go and what it can hit, then an order such as `move 6,5`, \
`attack 9` or `end`.\n`help` lists the orders, which may also be piped in, one a line.\n\
--save is written as you end each turn, and on leaving; --html on leaving.

Examples:
  knights-tactics play
  knights-tactics play --showcase siege --p2 search --save battle.json
  knights-tactics play --p2 human")]
pub(crate) struct Args {
    /// Player 1, Blue: human, random, greedy or search
    #[arg(long, value_name = "human|AI", default_value = "human")]
    p1: Seat,
    /// Player 2, Red: human, random, greedy or search
    #[arg(long, value_name = "human|AI", default_value = "greedy")]
    p2: Seat,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    records: Records,
    /// Colour the board; auto does so on a terminal, unless NO_COLOR is set
    #[arg(long, visible_alias = "color", value_name = "WHEN", default_value = "auto")]
    colour: clap::ColorChoice,
}

pub(crate) fn play(args: &Args) -> Result<(), Failure> {
    if args.p1 != Seat::Human && args.p2 != Seat::Human {
        return Err(Failure::usage("nobody is playing; add --p2 human, or let two AIs `run`"));
    }
    args.records.require_files()?;
    let Started { battle, save } = args.setup.start_dialogue()?;
    args.records.guard(&args.setup.source.files(), save, None)?;
    // Someone who runs yesterday's command again means to go on, not to wipe the game.
    if let Some(file) = args.records.save.as_deref()
        && file.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
        && !save.is_some_and(|opened| cli::is_same_file(opened, file))
    {
        let name = cli::name_of(file);
        return Err(Failure::usage(format_args!(
            "{name} exists; go on with `play {name} --save {name}`, or name another file"
        )));
    }
    let saves = Saves::new(&battle, save, args.records.save.as_deref());
    let mut session = Session::new(seat::game(battle, [args.p1, args.p2]), saves);
    let played = Console::open(args.colour).and_then(|mut console| session.run(&mut console));
    args.records.write(session.battle()).and(played)?;
    cli::print(session.farewell())
}
