//! `serve`: a battle over JSON lines.

mod reply;
mod request;
mod table;

use hexgeo_files::cli::{self, Failure};
use knights_tactics::{Battle, Game, Outcome, Player, Report, Seat};

use crate::input::{Setup, Started};
use crate::lines::{self, Line};
use crate::output::Records;
use crate::seat;
use reply::Refusal;
use table::Table;

/// Let a program play: one JSON request a line on stdin, one reply a line on stdout
#[derive(clap::Args)]
#[command(after_help = r#"Requests, and the key that holds the answer:
  {"op":"view","player":1}                       view       what that player knows
  {"op":"legal"}                                 commands   for the player to move
  {"op":"do","command":COMMAND}                  events     as that player sees them
  {"op":"forecast","command":COMMAND}            forecast   of an attack, charge, siege, breakaway or heal
  {"op":"route","unit":1,"to":{"x":3,"y":4}}     route      the path and cost of a move
  {"op":"journey","unit":1,"to":{"x":9,"y":4}}   journey    the same over several turns
  {"op":"reach","unit":1}                        reach      every hex that it can move to
  {"op":"events","player":1,"since":0}           events     that player's, from the given count on
  {"op":"undo"}                                  command    the one taken back; or edit
  {"op":"edit","edit":EDIT}                      events     the referee's; not with --seat
  {"op":"rules"}                                 rules      every figure in force
  {"op":"state"}                                 state      the referee's; not with --seat
  {"op":"save"}                                  save       the referee's; not with --seat
A reply is {"ok":true,KEY:…} or {"ok":false,"error":{"code":…,"message":…}}.

A COMMAND is any item of "legal", such as
  {"type":"move","unit":1,"to":{"x":3,"y":4}}
  {"type":"attack","unit":1,"target":9}
  {"type":"end_turn"}
An EDIT is an arrive, remove, place, set, terrain, say or end, such as
  {"type":"set","unit":1,"soldiers":40}
  {"type":"terrain","at":{"x":3,"y":4},"terrain":"bridge"}

With one human seat a request is asked as that player, and with two as the referee, unless it says
"player":1, 2 or "referee". An AI plays as soon as its turn comes. --save is written as each turn
ends, and with --html when the input ends.

Example:
  echo '{"op":"legal"}' | knights-tactics serve --p2 greedy --seat 1"#)]
pub(crate) struct Args {
    /// Player 1: human (the client), random, greedy, search or search:BUDGET [default: as in the save, or human]
    #[arg(long, value_name = "human|AI")]
    p1: Option<Seat>,
    /// Player 2: human (the client), random, greedy, search or search:BUDGET [default: as in the save, or human]
    #[arg(long, value_name = "human|AI")]
    p2: Option<Seat>,
    /// Limit the client to what this player, 1 or 2, may know and do [default: it may ask as anyone]
    #[arg(long, value_name = "N", value_parser = seat::parse_player)]
    seat: Option<Player>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    records: Records,
}

pub(crate) fn serve(args: &Args) -> Result<(), Failure> {
    args.records.require_files()?;
    let flags = [args.p1, args.p2];
    let is_for_person = flags.iter().any(|flag| !matches!(flag, Some(Seat::Ai(_))));
    let started = args.setup.start_dialogue(is_for_person)?;
    let seats = started.seats(flags, [Seat::Human; 2]);
    let Started { mut battle, save } = started;
    args.records.guard(&args.setup.source.files(), save, None)?;
    if let [Seat::Ai(one), Seat::Ai(two)] = seats {
        // Unlike taking turns, this sets a round limit if the battle might never end.
        let seed = battle.seed();
        battle.play_out(&mut *one.create(seed), &mut *two.create(seed))?;
    }
    let game = Game::seated(battle, seats);
    if let Some(other) = args.seat.map(Player::opponent).filter(|&other| !game.is_ai(other)) {
        cli::message(format_args!("warning: nobody plays player {other}; add --p{other} greedy"));
    }
    let mut table = Table::new(game, args.seat)?;
    let talked = talk(&mut table, &args.records, args.setup.source.reading.strict);
    args.records.write(table.battle()).and(talked)
}

fn talk(table: &mut Table, records: &Records, strict: bool) -> Result<(), Failure> {
    let mut saved = moment(table.battle());
    while let Some(line) = lines::next_line()? {
        let request = match line {
            Line::Whole(bytes) => request::read(&bytes, strict),
            Line::TooLong => Err(Refusal::line_too_long()),
        };
        let reply = match request {
            Ok((request, warnings)) => reply::line(table.answer(request), &warnings),
            Err(refusal) => reply::line(Err(refusal), &Report::new()),
        };
        // Before the reply, so that a client that has it may stop the server. A failure leaves the
        // battle going, and the next turn tries again.
        let now = moment(table.battle());
        if std::mem::replace(&mut saved, now) != now
            && let Err(Failure::Input(why)) = records.checkpoint(table.battle())
        {
            cli::message(format_args!("warning: {why}"));
        }
        cli::print(reply)?;
    }
    Ok(())
}

/// It changes as a turn ends.
fn moment(battle: &Battle) -> (u32, Player, Option<Outcome>) {
    (battle.turn(), battle.current_player(), battle.outcome())
}
