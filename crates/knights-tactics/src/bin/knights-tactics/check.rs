//! `check`.

use std::path::{Path, PathBuf};

use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json;
use hexgeo_files::text::quoted;
use knights_tactics::{Battle, Player, Report, Rules, Scenario};
use serde::Serialize;

use crate::input::{BUILT_IN, Kind, Reading};

/// Report every problem in a scenario, a save or a rules file
#[derive(clap::Args)]
#[command(after_help = "\
The exit code is 1 if there is an error, or with --strict a warning.

Examples:
  knights-tactics check siege.json
  knights-tactics check siege.json --rules house-rules.json --strict --json")]
pub(crate) struct Args {
    /// The file to check [default: the built-in battle]
    #[arg(value_name = "SCENARIO|SAVE|RULES")]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Print the verdict and the problems as JSON
    #[arg(long)]
    json: bool,
    /// Write the verdict here [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Serialize)]
struct Verdict {
    ok: bool,
    format: &'static str,
    problems: Report,
}

pub(crate) fn check(args: &Args) -> Result<(), Failure> {
    let (reading, out) = (&args.reading, args.out.as_deref());
    Files::default().inputs(reading.sources(args.file.as_deref())).outputs(out).check()?;
    let (path, bytes) = match &args.file {
        Some(path) => (&**path, reading.read(path)?),
        None => (Path::new(BUILT_IN), Scenario::standard().to_json().into_bytes()),
    };
    let rules = reading.rules()?;
    let (format, loaded) = match Kind::of(&bytes) {
        Kind::Scenario => {
            let loaded = Scenario::from_json_with_rules(bytes, &rules);
            let linted = |(scenario, warnings): (Scenario, Report)| {
                // The lint makes errors of some of the warnings.
                let lint = scenario.lint();
                let mut problems = Vec::from_iter(warnings);
                problems.retain(|it| lint.errors().all(|error| error.message() != it.message()));
                let problems: Report = problems.into_iter().chain(lint).collect();
                if problems.has_errors() {
                    Err(problems)
                } else {
                    Ok((outline("scenario", &scenario), problems))
                }
            };
            (Scenario::FORMAT, loaded.and_then(linted))
        }
        Kind::Save => {
            let loaded = Battle::from_json_with_warnings(bytes);
            loaded.iter().try_for_each(|(battle, _)| reading.agree(battle, &rules))?;
            (Battle::FORMAT, loaded.map(|(battle, warnings)| (progress(&battle), warnings)))
        }
        Kind::Rules if reading.rules.is_some() => {
            return Err(Failure::usage("the file to check holds rules itself; drop --rules"));
        }
        Kind::Rules => {
            let loaded = Rules::from_json_with_warnings(bytes);
            (Rules::FORMAT, loaded.map(|(_, warnings)| ("rules".to_owned(), warnings)))
        }
    };
    if !args.json {
        let summary = cli::accept(path, reading.strict, loaded)?;
        return cli::output(out, format!("{}: ok: {summary}\n", cli::name_of(path)));
    }
    let problems = loaded.map_or_else(|report| report, |(_, warnings)| warnings);
    let problems = if reading.strict { problems.into_strict() } else { problems };
    let verdict = Verdict { ok: !problems.has_errors(), format, problems };
    let printed = cli::output(out, json::to_string(&verdict));
    match printed {
        // The exit code is the verdict even if nobody reads the rest.
        Ok(()) | Err(Failure::ClosedPipe) if !verdict.ok => Err(Failure::Reported),
        printed => printed,
    }
}

fn outline(kind: &str, scenario: &Scenario) -> String {
    let [one, two] = Player::ALL.map(|player| {
        let units = scenario.units().iter().filter(|unit| unit.player() == player).count();
        (units, scenario.castles().filter(|&(_, owner)| owner == player).count())
    });
    let name = match scenario.name() {
        "" => String::new(),
        name => format!(" {}", quoted(name)),
    };
    let size = scenario.board_size();
    let aims = Player::ALL
        .map(|player| scenario.objectives().iter().filter(|it| it.player() == player).count());
    let aims = if aims == [0; 2] {
        String::new()
    } else {
        format!(", objectives {} v {}", aims[0], aims[1])
    };
    let triggers = match scenario.triggers().len() {
        0 => String::new(),
        count => format!(", triggers {count}"),
    };
    format!(
        "{kind}{name}, {size}, units {} v {}, castles {} v {}{aims}{triggers}",
        one.0, two.0, one.1, two.1
    )
}

fn progress(battle: &Battle) -> String {
    let stands = match battle.outcome() {
        Some(outcome) => outcome.to_string(),
        None => format!("player {} to move", battle.current_player()),
    };
    format!("{}; round {}, {stands}", outline("save", battle.scenario()), battle.turn())
}
