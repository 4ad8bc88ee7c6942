//! The arguments that several commands share.

use std::path::{Path, PathBuf};

use clap::Args;
use eclipse_map::{Galaxy, PlayerId, View, ZoneLayout};
use hexgeo_files::cli::{self, Failure, Files};
use hexgeo_files::json::{self, MAX_BYTES, Outline};
use hexgeo_files::text::quoted;
use serde::Serialize;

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

    /// The view in a view file, or that of the galaxy in a galaxy file.
    pub(crate) fn view(&self) -> Result<View, Failure> {
        cli::load(&self.path, MAX_BYTES, self.strict, |bytes| {
            if Outline::of(&bytes).is_ok_and(|outline| outline.is(View::FORMAT)) {
                return View::from_json_with_warnings(bytes);
            }
            let (galaxy, warnings) = Galaxy::from_json_with_warnings(bytes)?;
            Ok((galaxy.view().clone(), warnings))
        })
    }
}

#[derive(Args)]
pub(crate) struct Output {
    /// Write the result to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
}

impl Output {
    /// The file of `--out`, or `-`.
    pub(crate) fn path(&self) -> &Path {
        self.out.as_deref().unwrap_or(Path::new("-"))
    }

    /// Refuses a result that would replace one of `inputs`, or cannot be written.
    pub(crate) fn guard<'a>(&self, inputs: impl IntoIterator<Item = &'a PathBuf>) -> Done {
        Files::default().inputs(inputs).outputs([self.path()]).check()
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
