//! `run` and `replay`.

use std::path::{Path, PathBuf};

use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json;
use knights_tactics::{AiKind, Battle, Seat};

use crate::input::{Opened, Reading, Setup, Started};
use crate::output::Records;

/// Let two AIs play a battle out, and print its last state as JSON
#[derive(clap::Args)]
#[command(after_help = "\
A battle with no round limit of its own, and no rounds to survive, gets a limit of 100.

Examples:
  knights-tactics run
  knights-tactics run campaign-2 --carry first.json --save second.json
  knights-tactics run siege.json --p1 search --seed 7 --save battle.json --html battle.html")]
pub(crate) struct RunArgs {
    /// Player 1: random, greedy, search or search:BUDGET [default: a save's own AI, or greedy]
    #[arg(long, value_name = "AI")]
    p1: Option<AiKind>,
    /// Player 2: random, greedy, search or search:BUDGET [default: a save's own AI, or greedy]
    #[arg(long, value_name = "AI")]
    p2: Option<AiKind>,
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    records: Records,
    /// Write the state here [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(crate) fn run(args: &RunArgs) -> Result<(), Failure> {
    let started = args.setup.start(false)?;
    let seats = started.seats([args.p1, args.p2].map(|it| it.map(Seat::Ai)), [Seat::Human; 2]);
    let [one, two] = seats.map(|seat| match seat {
        Seat::Ai(kind) => kind,
        Seat::Human => AiKind::Greedy,
    });
    let Started { mut battle, save } = started;
    args.records.guard(&args.setup.source.files(), save, args.out.as_deref())?;
    if battle.outcome().is_none() {
        battle.set_seats([one, two].map(Seat::Ai));
    }
    let seed = battle.seed();
    battle.play_out(&mut *one.create(seed), &mut *two.create(seed))?;
    report(&battle, &args.records, args.out.as_deref())
}

/// Check a save event by event, and print its last state as JSON
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  knights-tactics replay battle.json --html battle.html")]
pub(crate) struct ReplayArgs {
    /// A save from run, play or serve
    save: PathBuf,
    /// Write a web page that steps through the battle
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Write the state here [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(crate) fn replay(args: &ReplayArgs) -> Result<(), Failure> {
    let (save, records) =
        (Some(&*args.save), Records { save: None, html: args.html.clone(), force: false });
    Files::default()
        .inputs(args.reading.sources(save))
        .outputs(records.files().chain(args.out.as_deref()))
        .check()?;
    match args.reading.open(&args.save)? {
        Opened::Save(battle) => report(&battle, &records, args.out.as_deref()),
        Opened::Scenario(_) => Err(Failure::input(format_args!(
            "{} is a scenario, not a save; make one with `run --save`",
            cli::name_of(&args.save)
        ))),
    }
}

/// Writes the records and the state. A record that goes to standard output takes the state's place.
fn report(battle: &Battle, records: &Records, out: Option<&Path>) -> Result<(), Failure> {
    let written = records.write(battle);
    if out.is_none() && records.files().any(cli::is_stream) {
        return written;
    }
    written.and(cli::output(out, json::to_string(battle.state())))
}
