//! `check`.

use std::fmt::Write;
use std::path::PathBuf;

use clap::Args;
use eclipse_map::{
    Battle, Finding, Galaxy, Report, Setup, SpeciesSet, TileSet, View, ZoneLayout, validate_json,
};
use hexgeo_files::cli::{self, Failure};
use hexgeo_files::json::{MAX_BYTES, Outline};
use serde::Serialize;

use crate::io::{self, Done, Output};

/// Report all that is wrong with a file, and exit with 1 on any error
///
/// A galaxy goes through the four validators (geometry, connections, tile placement, starting
/// sectors), and each finding names its cell. Views, setups, tile sets, species, layouts and
/// battles are told apart by their content.
#[derive(Args)]
#[command(after_help = "Example:\n  eclipse-map check game.json --layout legacy")]
pub(crate) struct Check {
    /// The file, or - for standard input
    #[arg(value_name = "GALAXY")]
    path: PathBuf,
    /// Also warn of placed tiles whose number is no id in this layout: regular, legacy or a file
    #[arg(long, value_name = "LAYOUT")]
    layout: Option<PathBuf>,
    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,
    /// Print JSON: {"format", "valid", "findings"}
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct Verdict {
    format: &'static str,
    valid: bool,
    findings: Vec<Finding>,
}

type Loader = fn(&[u8]) -> Report;

fn report<T>(loaded: Result<(T, Report), Report>) -> Report {
    let (Ok((_, report)) | Err(report)) = loaded;
    report
}

/// The other formats, each with the key that gives it away when `format` is left out.
const OTHERS: [(&str, Option<&str>, Loader); 6] = [
    (View::FORMAT, None, |json| report(View::from_json_with_warnings(json))),
    (Battle::FORMAT, Some("attacker"), |json| report(Battle::from_json_with_warnings(json))),
    (TileSet::FORMAT, Some("tiles"), |json| report(TileSet::from_json_with_warnings(json))),
    (ZoneLayout::FORMAT, Some("zones"), |json| report(ZoneLayout::from_json_with_warnings(json))),
    (SpeciesSet::FORMAT, Some("species"), |json| report(SpeciesSet::from_json_with_warnings(json))),
    (Setup::FORMAT, None, |json| report(Setup::from_json_with_warnings(json))),
];

/// The format and its loader, unless the file is to be read as a galaxy.
fn other_kind(outline: &Outline) -> Option<(&'static str, Loader)> {
    let found = match outline.format() {
        Some(_) => OTHERS.iter().find(|(format, ..)| outline.is(format)),
        None if outline.has("sectors") || outline.has("stacks") => None,
        None => {
            let keyed = OTHERS.iter().find(|(_, key, _)| key.is_some_and(|key| outline.has(key)));
            let setup_keys =
                ["players", "seats", "edition", "guardians", "modules", "tile_set", "species_set"];
            keyed.or(OTHERS.last().filter(|_| setup_keys.iter().any(|key| outline.has(key))))
        }
    };
    found.map(|&(format, _, loader)| (format, loader))
}

impl Check {
    pub(crate) fn run(&self) -> Done {
        self.output.guard(self.layout.iter().chain([&self.path]))?;
        let layout = self.layout.as_ref().map(|name| io::layout(name, self.strict)).transpose()?;
        let bytes = cli::read_file(&self.path, MAX_BYTES)?;
        let (format, mut findings) = match other_kind(&Outline::of(&bytes).unwrap_or_default()) {
            Some((format, _)) if layout.is_some() => {
                return Err(Failure::usage(format_args!(
                    "--layout needs a galaxy, not a file of {format}"
                )));
            }
            Some((format, load)) => (format, load(&bytes).into_iter().map(Finding::from).collect()),
            None => (Galaxy::FORMAT, validate_json(&bytes, layout.as_ref())),
        };
        if self.strict {
            findings = findings.into_iter().map(Finding::into_strict).collect();
        }
        let errors = findings.iter().filter(|finding| finding.is_error()).count();
        let (valid, warnings) = (errors == 0, findings.len() - errors);

        let printed = if self.json {
            self.output.json(&Verdict { format, valid, findings })
        } else {
            let (name, mut text) = (cli::name_of(&self.path), String::new());
            for finding in findings {
                let _ = writeln!(text, "{name}: {finding}");
            }
            let verdict = if valid { "a valid" } else { "not a valid" };
            let _ = writeln!(
                text,
                "{name}: {verdict} {format} (errors: {errors}, warnings: {warnings})"
            );
            self.output.text(text)
        };
        match printed {
            Ok(()) | Err(Failure::ClosedPipe) if !valid => Err(Failure::Reported),
            printed => printed,
        }
    }
}
