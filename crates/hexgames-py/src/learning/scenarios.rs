//! The scenario that an environment plays for each seed.

use std::sync::Arc;

use hexgames_calls::knights::MaxRounds;
use hexgames_calls::{Refusal, system_seed};
use hexgeo_files::form::Path;
use hexgeo_files::{Code, json};
use knights_tactics::{Battle, Scenario};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::argument::read;
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::values::Value;

const MIRRORED: &str = "mirrored";

/// One scenario, several of one size, or a mirrored battlefield for each seed.
#[pyclass(module = "hexgames._core", frozen)]
#[derive(Clone)]
pub(crate) struct Scenarios {
    /// Each with its round limit. For mirrored battlefields, one that stands for them all.
    pub(super) listed: Arc<[Scenario]>,
    pub(super) is_mirrored: bool,
}

impl Scenarios {
    /// Its place in [`listed`](Self::listed).
    pub(super) fn place(&self, seed: u64) -> usize {
        (seed % self.listed.len() as u64) as usize
    }

    pub(super) fn for_seed(&self, seed: u64) -> Scenario {
        let listed = &self.listed[self.place(seed)];
        match self.is_mirrored {
            true => Scenario::mirrored(seed).with_round_limit(listed.round_limit().unwrap_or(0)),
            false => listed.clone(),
        }
    }
}

fn read_list(list: &Value<'_>) -> Result<Vec<Scenario>> {
    let mut scenarios: Vec<Scenario> = Vec::new();
    for (index, item) in list.try_iter()?.enumerate() {
        let scenario = read::<Scenario>("scenario", &item?).map_err(|mut error| {
            if let Error::Refused(refusal) = &mut error {
                refusal.message = format!("in scenario[{index}]:\n{}", refusal.message);
            }
            error
        })?;
        let (size, first) = (scenario.board_size(), scenarios.first().map(Scenario::board_size));
        if let Some(first) = first.filter(|&first| first != size) {
            let message = format_args!("scenario: its board is {size}, but the first is {first}");
            let path = Path::default().index(index);
            return Err(Refusal::invalid(Code::BrokenRule, path, message).into());
        }
        scenarios.push(scenario);
    }
    if scenarios.is_empty() {
        return Err(Refusal::of_argument("scenario", Code::Missing, "the list is empty").into());
    }
    Ok(scenarios)
}

#[pymethods]
impl Scenarios {
    #[new]
    pub(super) fn new(scenario: &Value<'_>, max_rounds: &Value<'_>) -> Result<Self> {
        let is_mirrored = scenario.extract::<&str>().is_ok_and(|it| json::same_word(it, MIRRORED));
        let listed = if is_mirrored {
            vec![Scenario::mirrored(0)]
        } else if scenario.is_instance_of::<PyList>() || scenario.is_instance_of::<PyTuple>() {
            read_list(scenario)?
        } else {
            vec![read::<Option<Scenario>>("scenario", scenario)?.unwrap_or_default()]
        };
        let max_rounds = read::<Option<MaxRounds>>("max_rounds", max_rounds)?.map(|it| it.0);
        let limited = |scenario: Scenario| {
            let default = scenario.last_round().is_none().then_some(Battle::DEFAULT_ROUND_LIMIT);
            max_rounds.or(default).into_iter().fold(scenario, Scenario::with_round_limit)
        };
        Ok(Self { listed: listed.into_iter().map(limited).collect(), is_mirrored })
    }

    /// A new battle, with its seed from the system if it is `None`.
    fn start<'py>(&self, seed: &Value<'py>) -> Result<Value<'py>> {
        let drawn = read::<Option<u64>>("seed", seed)?.map_or_else(system_seed, Ok)?;
        Ok(Handle::wrap(seed.py(), Battle::new(&self.for_seed(drawn), drawn))?)
    }

    fn __getnewargs__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, Option<u32>)> {
        if self.is_mirrored {
            return Ok((MIRRORED.into_bound_py_any(py)?, self.listed[0].round_limit()));
        }
        let listed = self.listed.iter().map(|scenario| Handle::wrap(py, scenario.clone()));
        Ok((listed.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)?, None))
    }
}
