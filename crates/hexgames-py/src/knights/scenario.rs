//! Scenarios.

use hexgeo_files::{Report, json};
use knights_tactics::Rules;
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::Battle;
use crate::error::Result;
use crate::source::{self, Source};
use crate::values::{Value, to_python};

/// The names of the shipped scenarios.
#[pyfunction]
pub(crate) fn shipped_scenarios() -> Vec<&'static str> {
    knights_tactics::Scenario::SHIPPED.to_vec()
}

/// A board with two armies, from a shipped scenario's name or a `knights_scenario` file.
///
/// `rules` is a `knights_rules` file, to play it under other rules than the standard ones.
#[pyclass(module = "hexgames.knights", frozen)]
pub(crate) struct Scenario {
    scenario: knights_tactics::Scenario,
    doubts: Report,
}

impl From<knights_tactics::Scenario> for Scenario {
    fn from(scenario: knights_tactics::Scenario) -> Self {
        Self { scenario, doubts: Report::new() }
    }
}

impl Scenario {
    /// The scenario that an argument stands for. `None` is the default battle.
    pub(crate) fn of(scenario: Option<&Value<'_>>) -> Result<knights_tactics::Scenario> {
        let Some(scenario) = scenario else { return Ok(knights_tactics::Scenario::standard()) };
        Ok(Self::new(scenario, None)?.scenario)
    }
}

#[pymethods]
impl Scenario {
    #[new]
    #[pyo3(signature = (source, rules = None))]
    fn new(source: &Value<'_>, rules: Option<&Value<'_>>) -> Result<Self> {
        use knights_tactics::Scenario as Checked;
        let (py, given) = (source.py(), source.cast::<Self>().ok().map(Bound::get));
        let read = |rules| {
            Source::typed("rules", Some(rules))?
                .load(py, |json| Rules::from_json_with_warnings(json))
        };
        let (rules, doubts) = rules.map(read).transpose()?.unzip();
        let mut doubts = doubts.unwrap_or_default();
        let ready = match given {
            Some(given) => Some(given.scenario.clone()),
            None => source::shipped(source, Checked::SHIPPED, Checked::shipped)?,
        };
        let scenario = match (ready, rules) {
            (Some(scenario), None) => scenario,
            (Some(scenario), Some(rules)) => scenario.with_rules(&rules)?,
            (None, rules) => {
                let rules = rules.unwrap_or_else(Rules::standard);
                let file = Source::file("scenario", source, json::MAX_BYTES)?;
                let (scenario, own) =
                    file.load(py, |json| Checked::from_json_with_rules(json, &rules))?;
                doubts.extend(own);
                scenario
            }
        };
        Ok(Self { scenario, doubts })
    }

    /// What was doubtful in its files.
    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        to_python(py, &self.doubts)
    }

    /// The text of its `knights_scenario` file.
    fn to_json(&self) -> String {
        self.scenario.to_json()
    }

    fn _repr_svg_(&self) -> String {
        knights_tactics::State::new(&self.scenario, 0)
            .view(knights_tactics::Viewpoint::Referee)
            .to_svg()
    }

    fn __repr__(&self) -> String {
        let name = hexgeo_files::text::quoted(self.scenario.name());
        format!("<Scenario {name} of {} units>", self.scenario.units().len())
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.scenario == other.scenario
    }

    /// As a battle, whose save holds the rules too.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, (Battle,))> {
        let battle = Battle(knights_tactics::Battle::new(&self.scenario, 0));
        Ok((py.get_type::<Self>().getattr("_of_battle")?, (battle,)))
    }

    #[classmethod]
    fn _of_battle(_class: &Bound<'_, PyType>, battle: &Battle) -> Self {
        battle.0.scenario().clone().into()
    }
}
