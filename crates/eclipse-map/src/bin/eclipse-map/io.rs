//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use eclipse_map::{Galaxy, PlayerId, View, ZoneLayout};
use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json::{self, MAX_BYTES, Outline};
use hexgeo_files::text::quoted;
use serde::Serialize;

use crate::spare::{self, Force};

pub(crate) type Done = Result<(), Failure>;

#[derive(Args)]
pub(crate) struct Input {
    /// The galaxy file, or - for standard input
    #[arg(value_name = "GALAXY")]
    pub(crate) path: PathBuf,
    /// Treat warnings as errors
    #[arg(long)]
    pub(crate) strict: bool,
}

impl Input {
    pub(crate) fn galaxy(&self) -> Result<Galaxy, Failure> {
        cli::load(&self.path, MAX_BYTES, self.strict, Galaxy::from_json_with_warnings)
    }

    /// A view file or a galaxy file, whichever it is.
    pub(crate) fn state(&self) -> Result<State, Failure> {
        cli::load(&self.path, MAX_BYTES, self.strict, |bytes| {
            if Outline::of(&bytes).is_ok_and(|outline| outline.is(View::FORMAT)) {
                let (view, warnings) = View::from_json_with_warnings(bytes)?;
                return Ok((State::View(view), warnings));
            }
            let (galaxy, warnings) = Galaxy::from_json_with_warnings(bytes)?;
            Ok((State::Galaxy(galaxy), warnings))
        })
    }

    /// The view in a view file, or the public one of the galaxy in a galaxy file.
    pub(crate) fn view(&self) -> Result<View, Failure> {
        self.state()?.seen_by(None)
    }
}

pub(crate) enum State {
    Galaxy(Galaxy),
    View(View),
}

impl State {
    /// What the player of this number knows, or what all do.
    pub(crate) fn seen_by(self, number: Option<i64>) -> Result<View, Failure> {
        match (self, number) {
            (Self::Galaxy(galaxy), Some(number)) => Ok(galaxy.view_for(player(&galaxy, number)?)?),
            (Self::Galaxy(galaxy), None) => Ok(galaxy.view().clone()),
            (Self::View(view), None) => Ok(view),
            (Self::View(_), Some(_)) => {
                Err(Failure::usage("--player needs a galaxy; a view is somebody's already"))
            }
        }
    }
}

#[derive(Args)]
pub(crate) struct Output {
    /// Write the result to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) force: Force,
}

impl Output {
    /// The file of `--out`, or `-`.
    pub(crate) fn path(&self) -> &Path {
        self.out.as_deref().unwrap_or(Path::new("-"))
    }

    /// Refuses a result that would replace one of `inputs` or a game, or that cannot be written.
    pub(crate) fn guard<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Done {
        Files::default().inputs(inputs).outputs([self.path()]).check()?;
        self.force.spare(self.path(), |_| false)
    }

    /// Writes the game from `input` after a change. It may replace an earlier state of itself.
    pub(crate) fn update(&self, input: &Input, galaxy: &Galaxy) -> Done {
        if !cli::is_same_file(&input.path, self.path()) {
            self.force.spare(self.path(), |old| spare::is_same_game(old, galaxy))?;
        }
        self.text(galaxy.to_json())
    }

    pub(crate) fn text(&self, text: impl AsRef<[u8]>) -> Done {
        cli::output(self.out.as_deref(), text)
    }

    pub(crate) fn json(&self, value: &impl Serialize) -> Done {
        self.text(json::to_string(value))
    }
}

/// The player of this number, who must be in the game.
pub(crate) fn player(view: &View, number: i64) -> Result<PlayerId, Failure> {
    let found = view.player_ids().find(|id| i64::from(id.number()) == number);
    found.ok_or_else(|| {
        let players = view.player_ids().len();
        Failure::input(format_args!(
            "there is no player {number}: this game has players 1 to {players}"
        ))
    })
}

/// A shipped layout, or one from a file.
pub(crate) fn layout(name: &Path, strict: bool) -> Result<ZoneLayout, Failure> {
    match ZoneLayout::shipped(&name.to_string_lossy()) {
        Some(layout) => Ok(layout),
        None if cli::is_stream(name) || name.exists() => {
            cli::load(name, MAX_BYTES, strict, ZoneLayout::from_json_with_warnings)
        }
        None => Err(Failure::input(format_args!(
            "expected the layout regular, legacy or a file, found {}",
            quoted(&name.to_string_lossy())
        ))),
    }
}

/// Only a certainty is written as 0% or 100%.
pub(crate) fn percent(chance: f64) -> String {
    match format!("{:.1}%", 100.0 * chance).as_str() {
        "0.0%" if chance > 0.0 => "<0.1%".to_owned(),
        "100.0%" if chance < 1.0 - 1e-14 => ">99.9%".to_owned(),
        rounded => rounded.to_owned(),
    }
}
