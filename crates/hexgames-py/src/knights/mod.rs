//! `hexgames.knights`.

mod battle;
mod contest;
mod players;
mod scenario;
mod sight;
mod state;

use hexgeo_files::json;
use knights_tactics::Command;

pub(crate) use battle::Battle;
pub(crate) use contest::tournament;
pub(crate) use players::{Ai, attended};
pub(crate) use scenario::{Scenario, shipped_scenarios};
pub(crate) use sight::Sight;
pub(crate) use state::State;

use crate::error::Result;
use crate::source::Source;
use crate::values::Value;

/// Reads a command, from its value or its text.
pub(crate) fn read_command(command: &Value<'_>) -> Result<Command> {
    let source = Source::contents("command", command, json::MAX_BYTES)?;
    Ok(source.load(command.py(), |json| Command::from_json_with_warnings(json))?.0)
}

/// Reads `max_rounds`.
pub(crate) fn read_limit(rounds: Option<&Value<'_>>) -> Result<Option<u32>> {
    let most = knights_tactics::Scenario::MAX_ROUNDS;
    rounds.map(|rounds| crate::argument::count("max_rounds", rounds, most)).transpose()
}
