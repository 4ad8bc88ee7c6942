//! Many games between two players.

use std::ops::RangeInclusive;

use hexgames_calls::Refusal;
use hexgeo_files::Code;
use knights_tactics::{Ai, Entrant, Tournament, TournamentError};
use pyo3::prelude::*;
use pyo3::types::PyRange;

use super::Scenario;
use super::players::Contender;
use crate::argument::read;
use crate::error::{Error, Result};
use crate::values::{Value, to_python};
use crate::waiting::Watch;

struct Entry<'a>(&'a Contender, &'a Watch);

impl Entrant for Entry<'_> {
    fn enter(&self, seed: u64) -> Box<dyn Ai + '_> {
        self.0.seat(seed, self.1)
    }
}

fn read_seeds(seeds: &Value<'_>) -> Result<RangeInclusive<u64>> {
    if !seeds.is_instance_of::<PyRange>() || seeds.getattr("step")?.ne(1)? {
        let message = "expected a range with a step of 1, such as range(100)";
        return Err(Refusal::of_argument("seeds", Code::WrongType, message).into());
    } else if !seeds.is_truthy()? {
        return Err(refusal(TournamentError::Seeds));
    }
    Ok(read("seeds", &seeds.get_item(0)?)?..=read("seeds", &seeds.get_item(-1)?)?)
}

fn refusal(error: TournamentError) -> Error {
    Error::from(match &error {
        TournamentError::Seeds => Refusal::of_argument("seeds", Code::OutOfRange, error),
        TournamentError::Ai { error: cause, .. } => Refusal::new(cause.error.code(), &error),
        _ => Refusal::new("failed", error),
    })
}

/// Plays each of a range of seeds from both seats, and gives the standings.
///
/// `a` and `b` are each a built-in player's name, or a bot: a function from a `View` to a command.
/// Without a scenario, each seed has its own mirrored battlefield. A game lasts at most
/// `max_rounds`, which by default is the scenario's limit, or 100.
#[pyfunction]
#[pyo3(signature = (a, b, seeds, scenario = None, max_rounds = None))]
pub(crate) fn tournament<'py>(
    a: &Value<'py>,
    b: &Value<'py>,
    seeds: &Value<'py>,
    scenario: Option<&Value<'py>>,
    max_rounds: Option<&Value<'py>>,
) -> Result<Value<'py>> {
    let (py, seeds) = (seeds.py(), read_seeds(seeds)?);
    let (a, b) = (Contender::read("a", a)?, Contender::read("b", b)?);
    let mut games = Tournament::new().with_round_limit(super::read_limit(max_rounds)?.unwrap_or(0));
    if scenario.is_some() {
        games = games.with_scenario(&Scenario::of(scenario)?);
    }
    let standings =
        Watch::over(py, |watch| games.run(&Entry(&a, watch), &Entry(&b, watch), seeds))?;
    Ok(to_python(py, &standings.map_err(refusal)?)?)
}
