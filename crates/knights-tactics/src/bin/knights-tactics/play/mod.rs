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
use knights_tactics::{AiKind, Game, Seat};

use crate::input::{Setup, Started};
use crate::output::Records;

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
    /// Player 1, Blue: human, random, greedy, search or search:BUDGET [default: as in the save, or human]
    #[arg(long, value_name = "human|AI")]
    p1: Option<Seat>,
    /// Player 2, Red: human, random, greedy, search or search:BUDGET [default: as in the save; greedy in a new battle]
    #[arg(long, value_name = "human|AI")]
    p2: Option<Seat>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    records: Records,
    /// Colour the board; auto does so on a terminal, unless NO_COLOR is set
    #[arg(long, visible_alias = "color", value_name = "WHEN", default_value = "auto")]
    colour: clap::ColorChoice,
}

pub(crate) fn play(args: &Args) -> Result<(), Failure> {
    args.records.require_files()?;
    let started = args.setup.start_dialogue(true)?;
    let mut seats = started.seats([args.p1, args.p2], [Seat::Human, Seat::Ai(AiKind::Greedy)]);
    if !seats.contains(&Seat::Human) && args.p1.is_none() {
        // The save is of two AIs, and someone has come to take over.
        seats[0] = Seat::Human;
    }
    if !seats.contains(&Seat::Human) {
        return Err(Failure::usage("nobody is playing; add --p2 human, or let two AIs `run`"));
    }
    let Started { battle, save } = started;

    // Someone who runs yesterday's command again means to go on, not to wipe the game.
    if let Some(file) = args.records.replaced(save)
        && !args.setup.source.files().iter().any(|input| cli::is_same_file(input, file))
    {
        let name = cli::name_of(file);
        return Err(Failure::usage(format_args!(
            "{name} exists; go on with `play {name} --save {name}`, or name another file"
        )));
    }
    args.records.guard(&args.setup.source.files(), save, None)?;
    let game = Game::seated(battle, seats);
    let saves = Saves::new(game.battle(), save, args.records.save.as_deref());
    let mut session = Session::new(game, saves);
    let played = Console::open(args.colour).and_then(|mut console| session.run(&mut console));
    args.records.write(session.battle()).and(played)?;
    cli::print(session.farewell())
}
