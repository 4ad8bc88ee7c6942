//! `hexgames.eclipse`.

use eclipse_map::{Action, PlayerId, Setup};
use hexgames_calls::eclipse;
use hexgeo::Hex;
use hexgeo_files::{Report, json};
use pyo3::prelude::*;
use pyo3::types::PyType;

use crate::argument::{self, read};
use crate::error::Result;
use crate::source::Source;
use crate::values::{Value, loads, to_python};

/// The shipped editions, each with the species and modules that it has tiles for.
#[pyfunction]
pub(crate) fn choices(py: Python<'_>) -> PyResult<Value<'_>> {
    to_python(py, &eclipse::choices())
}

/// A game's whole galaxy: what is public, the order of its stacks, and its history.
///
/// A new one has the centre, the homes and the guardians of an `eclipse_setup`.
#[pyclass(module = "hexgames.eclipse")]
pub(crate) struct Galaxy {
    galaxy: eclipse_map::Galaxy,
    /// Those of its setup or its file.
    doubts: Report,
}

impl Galaxy {
    fn player(&self, player: &Value<'_>) -> Result<PlayerId> {
        Ok(eclipse::seated(&self.galaxy, read("player", player)?)?)
    }
}

#[pymethods]
impl Galaxy {
    #[new]
    #[pyo3(signature = (setup = None, seed = 1))]
    fn new(
        py: Python<'_>,
        setup: Option<&Value<'_>>,
        #[pyo3(from_py_with = argument::seed)] seed: u64,
    ) -> Result<Self> {
        let setup = Source::typed("setup", setup)?;
        let (setup, doubts) = setup.load(py, |json| Setup::from_json_with_warnings(json))?;
        Ok(Self { galaxy: eclipse::galaxy(&setup, seed)?, doubts })
    }

    /// Opens an `eclipse_galaxy` file.
    #[classmethod]
    fn from_json(class: &Bound<'_, PyType>, source: &Value<'_>) -> Result<Self> {
        let file = Source::file("source", source, json::MAX_BYTES)?;
        let load = |json: &[u8]| eclipse_map::Galaxy::from_json_with_warnings(json);
        file.load_aside(class.py(), load).map(|(galaxy, doubts)| Self { galaxy, doubts })
    }

    /// What was doubtful in its setup or its file.
    #[getter]
    fn warnings<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        to_python(py, &self.doubts)
    }

    /// Whether `undo` has anything to take back.
    #[getter]
    fn can_undo(&self) -> bool {
        self.galaxy.history().next().is_some()
    }

    /// All that the players know.
    fn view<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        loads(py, &self.galaxy.view().to_json())
    }

    /// Every play that a player may make now.
    fn legal_actions<'py>(&self, player: &Value<'py>) -> Result<Value<'py>> {
        Ok(to_python(player.py(), &self.galaxy.legal_actions(self.player(player)?))?)
    }

    /// Carries out a play or an edit, and says what came of it.
    fn apply<'py>(&mut self, action: &Value<'py>) -> Result<Value<'py>> {
        let source = Source::contents("action", action, json::MAX_BYTES)?;
        let read = Action::from_json(&source.bytes).map_err(|report| source.refuse(report))?;
        Ok(to_python(action.py(), &self.galaxy.apply(read)?)?)
    }

    /// Takes back the latest action and gives it, or None if there is none.
    fn undo<'py>(&mut self, py: Python<'py>) -> PyResult<Value<'py>> {
        to_python(py, &self.galaxy.undo())
    }

    /// Stands in for the players until nobody can place a tile, as the command `simulate` does.
    #[pyo3(signature = (seed = 1))]
    fn simulate(&mut self, py: Python<'_>, #[pyo3(from_py_with = argument::seed)] seed: u64) {
        py.detach(|| self.galaxy.simulate(seed));
    }

    /// The zones that a player can explore.
    fn explorable_zones<'py>(&self, player: &Value<'py>) -> Result<Value<'py>> {
        Ok(to_python(player.py(), &self.galaxy.explorable_zones(self.player(player)?))?)
    }

    /// The exact odds if a player explored a zone now, from public knowledge alone.
    fn explore_odds<'py>(
        &self,
        player: &Value<'py>,
        #[pyo3(from_py_with = argument::zone)] zone: Hex,
    ) -> Result<Value<'py>> {
        Ok(to_python(player.py(), &self.galaxy.explore_odds(self.player(player)?, zone)?)?)
    }

    /// Where a player's ships in one sector can be within some moves, or any number of them.
    #[pyo3(signature = (player, start, moves = None))]
    fn reach<'py>(
        &self,
        player: &Value<'py>,
        #[pyo3(from_py_with = argument::start)] start: Hex,
        #[pyo3(from_py_with = argument::moves)] moves: Option<u32>,
    ) -> Result<Value<'py>> {
        let arrivals = eclipse::reach(&self.galaxy, self.player(player)?, start, moves)?;
        Ok(to_python(player.py(), &arrivals)?)
    }

    /// What each player holds.
    fn tally<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        to_python(py, &self.galaxy.tally())
    }

    /// One of the galaxies that look like this one to the players, for a search to play in.
    fn deal(&self, #[pyo3(from_py_with = argument::seed)] seed: u64) -> Self {
        Self { galaxy: self.galaxy.deal(seed), doubts: Report::new() }
    }

    /// A galaxy that goes on by itself from here.
    fn copy(&self) -> Self {
        Self { galaxy: self.galaxy.clone(), doubts: self.doubts.clone() }
    }

    /// The text of its file, which holds the order of the stacks.
    fn to_json(&self) -> String {
        self.galaxy.to_json()
    }

    /// A picture, with the zones that `explorer` can explore.
    #[pyo3(signature = (explorer = None))]
    fn to_svg(&self, explorer: Option<&Value<'_>>) -> Result<String> {
        let explorer = explorer.map(|player| read("explorer", player)).transpose()?;
        Ok(eclipse::svg(&self.galaxy, explorer)?)
    }

    fn _repr_svg_(&self) -> Result<String> {
        self.to_svg(None)
    }

    fn __repr__(&self) -> String {
        let (players, actions) = (self.galaxy.player_ids().len(), self.galaxy.history().count());
        format!("<Galaxy of {players} players, after {actions} actions>")
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.galaxy == other.galaxy
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Value<'_>) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json(),)))
    }
}
