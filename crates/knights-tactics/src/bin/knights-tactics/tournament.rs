//! `tournament`.

use std::fmt::Display;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::PathBuf;

use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json;
use hexgeo_files::text::printable;
use indicatif::{ProgressBar, ProgressStyle};
use knights_tactics::{AiKind, Battlefield, Standings, Tournament, TournamentError};

use crate::input::{Carry, Opened, Reading};

/// Play many games between two AIs, each seed from both seats
#[derive(clap::Args)]
#[command(after_help = "\
The result does not depend on the number of threads.

Examples:
  knights-tactics tournament --a search --b greedy --seeds 1..20
  knights-tactics tournament siege.json --a greedy --b greedy --seeds 1..500 --json")]
pub(crate) struct Args {
    /// Play every game on this scenario [default: the mirrored battlefield of each seed]
    scenario: Option<PathBuf>,
    /// One entrant: random, greedy, search or search:BUDGET
    #[arg(long, value_name = "AI", default_value = "greedy")]
    a: AiKind,
    /// The other entrant
    #[arg(long, value_name = "AI", default_value = "random")]
    b: AiKind,
    /// The seeds, both ends included; each gives two games
    #[arg(long, value_name = "A..B", default_value = "1..10", value_parser = cli::parse_seeds)]
    seeds: RangeInclusive<u64>,
    /// After this round, the greater share of soldiers left wins [default: the scenario's, or 100]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max_rounds: Option<u32>,
    /// Play on this many threads [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    #[command(flatten)]
    carry: Carry,
    #[command(flatten)]
    reading: Reading,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Write the standings here [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(crate) fn tournament(args: &Args) -> Result<(), Failure> {
    Files::default()
        .inputs(args.reading.sources(args.scenario.as_deref()))
        .inputs(&args.carry.saves)
        .outputs(args.out.as_deref())
        .check()?;
    let tournament = Tournament::new()
        .with_round_limit(args.max_rounds.unwrap_or(0))
        .with_threads(args.threads.map_or(0, NonZeroUsize::get));
    let tournament = match &args.scenario {
        None if !args.carry.saves.is_empty() => {
            return Err(Failure::usage("--carry needs a scenario"));
        }
        None => tournament.with_battlefield(Battlefield::new().with_rules(&args.reading.rules()?)),
        Some(path) => match args.carry.bring_into(args.reading.open(path)?, args.reading.strict)? {
            Opened::Scenario(scenario) => tournament.with_scenario(&scenario),
            Opened::Save(_) => {
                let name = cli::name_of(path);
                return Err(Failure::input(format_args!("{name} is a save, not a scenario")));
            }
        },
    };
    // It draws nothing unless standard error is a terminal.
    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left")?);
    let played = tournament.run_with_progress(&args.a, &args.b, args.seeds.clone(), |_, games| {
        bar.set_length(games);
        bar.inc(1);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    let standings = played.map_err(|error| match error {
        TournamentError::Seeds => Failure::usage(error),
        error => Failure::input(error),
    })?;
    let text = if args.json { json::to_string(&standings) } else { table(args, &standings) };
    cli::output(args.out.as_deref(), text)
}

fn table(args: &Args, standings: &Standings) -> String {
    let (a, b, games) = (args.a, args.b, standings.games());
    let share = |count: u64| format!("{count} ({:.1}%)", 100.0 * count as f64 / games as f64);
    let [low, high] = standings.a_score_interval().map(|end| 100.0 * end);
    let score = 100.0 * standings.a_score();
    let score = format!("{score:.1}% (95% interval {low:.1}% to {high:.1}%)");
    let seats = [
        row("won by player 1", share(standings.first_player_wins())),
        row("won by player 2", share(standings.second_player_wins())),
    ];
    let entrants = [
        row(format!("won by a ({a})"), standings.a_wins()),
        row(format!("won by b ({b})"), standings.b_wins()),
        row("a's score", score),
    ];
    // One player against itself scores 50% whatever the scenario; it is the seats that tell.
    let (first, second) = if a == b {
        (seats.concat(), entrants.concat())
    } else {
        (entrants.concat(), seats.concat())
    };
    let mut text = row("games", games) + &first + &row("drawn", standings.draws()) + "\n";
    text += &row("median rounds", standings.median_rounds());
    text += &row("ended before the limit", standings.decisive());
    text.extend(
        standings.endings().map(|(why, count)| row(format!("ended by {why}"), share(count))),
    );
    let objectives = standings.objective_wins().iter().enumerate();
    text.extend(
        objectives.map(|(index, &count)| row(format!("  objectives[{index}]"), share(count))),
    );
    text += &format!("\n{second}\n");
    text += &row("for each unit", "dealt   taken   survives");
    for (name, record) in standings.unit_types() {
        let [dealt, taken] = [record.casualties_dealt, record.casualties_taken]
            .map(|soldiers| soldiers as f64 / record.units as f64);
        let survives = 100.0 * record.survival();
        text += &row(printable(name), format!("{dealt:5.1} {taken:7.1} {survives:9.0}%"));
    }
    text
}

fn row(label: impl Display, value: impl Display) -> String {
    format!("{label:<23} {value}\n")
}
