//! Battles.

use hexgames_calls::knights::{self, viewpoint};
use hexgeo_files::json;
use knights_tactics::{AiKind, Player, UnitId};
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::players::Contender;
use super::{Scenario, Sight, State, read_command};
use crate::argument;
use crate::error::Result;
use crate::source::Source;
use crate::values::{Value, to_python};
use crate::waiting::{Watch, aside};

/// A battle and its history. `scenario` is a `Scenario`, a shipped one's name or a file, and the seed
/// decides the dice.
///
/// A method that takes a `player` answers from what that player knows, and without one as the
/// referee, who sees everything.
#[pyclass(module = "hexgames.knights")]
pub(crate) struct Battle(pub(crate) knights_tactics::Battle);

impl Battle {
    /// What the player to move knows.
    pub(super) fn mover(&self) -> Sight {
        Sight(self.0.view(self.0.current_player()))
    }
}

#[pymethods]
impl Battle {
    #[new]
    #[pyo3(signature = (scenario = None, seed = 1))]
    fn new(
        scenario: Option<&Value<'_>>,
        #[pyo3(from_py_with = argument::seed)] seed: u64,
    ) -> Result<Self> {
        Ok(Self(knights_tactics::Battle::new(&Scenario::of(scenario)?, seed)))
    }

    /// Opens a `knights_save` file.
    #[classmethod]
    fn from_json(class: &Bound<'_, PyType>, source: &Value<'_>) -> Result<Self> {
        let file = Source::file("source", source, json::MAX_BYTES_LARGE)?;
        let load = |json: &[u8]| knights_tactics::Battle::from_json_with_warnings(json);
        Ok(Self(file.load_aside(class.py(), load)?.0))
    }

    /// The player to move.
    #[getter]
    fn current_player(&self) -> u32 {
        self.0.current_player().number()
    }

    /// How it ended, once it has.
    #[getter]
    fn outcome<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        self.0.outcome().map_or(Ok(py.None().into_bound(py)), |outcome| to_python(py, &outcome))
    }

    /// The whole truth now.
    fn state<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        to_python(py, self.0.state())
    }

    /// All that a player knows, as a `View`.
    #[pyo3(signature = (player = None))]
    fn view<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = argument::player)] player: Option<Player>,
    ) -> PyResult<Value<'py>> {
        Sight(self.0.view(viewpoint(player))).into_view(py)
    }

    /// The scenario and its ways to win, in English.
    #[pyo3(signature = (player = None))]
    fn briefing<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = argument::player)] player: Option<Player>,
    ) -> PyResult<Value<'py>> {
        to_python(py, &knights::briefing(&self.0, viewpoint(player)))
    }

    /// Every command that the player to move may give, or those for one unit.
    #[pyo3(signature = (unit = None))]
    fn legal_commands<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = argument::unit)] unit: Option<UnitId>,
    ) -> PyResult<Value<'py>> {
        self.mover().legal_commands(py, unit)
    }

    /// Every hex that a unit can move to now.
    fn reach<'py>(&self, unit: &Value<'py>) -> Result<Value<'py>> {
        self.mover().reach(unit.py(), argument::unit(unit)?)
    }

    /// The way that a move would go, if the fog holds no surprise.
    fn route<'py>(&self, unit: &Value<'py>, to: &Value<'py>) -> Result<Value<'py>> {
        self.mover().route(unit.py(), argument::unit(unit)?, argument::to(to)?)
    }

    /// The quickest known way to a hex, over as many turns as it takes.
    fn journey<'py>(&self, unit: &Value<'py>, to: &Value<'py>) -> Result<Value<'py>> {
        self.mover().journey(unit.py(), argument::unit(unit)?, argument::to(to)?)
    }

    /// What an attack, a charge, a siege or a breakaway would do.
    fn forecast<'py>(&self, command: &Value<'py>) -> Result<Value<'py>> {
        self.mover().forecast(command)
    }

    /// Carries out a command of the player to move, and gives its events as that player sees them.
    fn submit<'py>(&mut self, command: &Value<'py>) -> Result<Value<'py>> {
        Ok(to_python(command.py(), self.0.submit(read_command(command)?)?)?)
    }

    /// Why `undo` would be refused; None if it would not.
    #[pyo3(signature = (player = None))]
    fn why_no_undo(
        &self,
        #[pyo3(from_py_with = argument::player)] player: Option<Player>,
    ) -> Option<String> {
        self.0.check_undo(viewpoint(player)).err().map(|error| error.to_string())
    }

    /// Takes back the last command, and gives it.
    ///
    /// A player cannot, once the command has rolled dice or revealed anything.
    #[pyo3(signature = (player = None))]
    fn undo<'py>(
        &mut self,
        py: Python<'py>,
        #[pyo3(from_py_with = argument::player)] player: Option<Player>,
    ) -> Result<Value<'py>> {
        Ok(to_python(py, &self.0.undo(viewpoint(player))?)?)
    }

    /// The events that a player has seen, without the first `since`.
    #[pyo3(signature = (player = None, since = 0))]
    fn events<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = argument::player)] player: Option<Player>,
        #[pyo3(from_py_with = argument::since)] since: u32,
    ) -> PyResult<Value<'py>> {
        to_python(py, knights::events(&self.0, viewpoint(player), since))
    }

    /// A line of English for each of those events. Markup in names is not escaped.
    #[pyo3(signature = (player = None, since = 0))]
    fn log(
        &self,
        #[pyo3(from_py_with = argument::player)] player: Option<Player>,
        #[pyo3(from_py_with = argument::since)] since: u32,
    ) -> Vec<String> {
        knights::log(&self.0, viewpoint(player), since)
    }

    /// Lets an `Ai`, a built-in player by its name, or a bot play the rest of this turn.
    ///
    /// A bot must ask its view, since the battle is busy. If it raises, the commands so far stand.
    fn play_turn(&mut self, ai: &Value<'_>) -> Result<()> {
        let (py, ai, seed) = (ai.py(), Contender::read("ai", ai)?, self.0.seed());
        Ok(Watch::over(py, |watch| self.0.play_turn(&mut *ai.seat(seed, watch)))??)
    }

    /// Lets two players, as for `play_turn`, play to the end, and gives the outcome.
    ///
    /// Each is `greedy` by default. A battle that could go on for ever gets 100 more rounds.
    #[pyo3(signature = (one = None, two = None))]
    fn play_out<'py>(
        &mut self,
        py: Python<'py>,
        one: Option<&Value<'_>>,
        two: Option<&Value<'_>>,
    ) -> Result<Value<'py>> {
        let read = |name, given: Option<&Value<'_>>| {
            given.map_or(Ok(Contender::Kind(AiKind::Greedy)), |it| Contender::read(name, it))
        };
        let (one, two, seed) = (read("one", one)?, read("two", two)?, self.0.seed());
        let play = |watch: &Watch| {
            self.0.play_out(&mut *one.seat(seed, watch), &mut *two.seat(seed, watch))
        };
        Ok(to_python(py, &Watch::over(py, play)??)?)
    }

    /// A `State` that agrees with a player's view, with guesses for the rest, to copy and search.
    #[pyo3(signature = (player, seed = 1))]
    fn imagine(
        &self,
        #[pyo3(from_py_with = argument::player)] player: Player,
        #[pyo3(from_py_with = argument::seed)] seed: u64,
    ) -> Result<State> {
        Sight(self.0.view(player)).imagine(seed)
    }

    /// A battle that goes on by itself from here.
    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    /// The text of its save, which hides nothing.
    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.to_json())
    }

    /// The board as a player knows it.
    #[pyo3(signature = (player = None))]
    fn to_svg(
        &self,
        py: Python<'_>,
        #[pyo3(from_py_with = argument::player)] player: Option<Player>,
    ) -> String {
        Sight(self.0.view(viewpoint(player))).to_svg(py)
    }

    /// A page that steps through the battle so far. It holds every side's view.
    fn to_html(&self, py: Python<'_>) -> Result<String> {
        let battle = self.0.clone();
        aside(py, move || battle.to_html())
    }

    fn _repr_svg_(&self, py: Python<'_>) -> String {
        self.to_svg(py, None)
    }

    fn __repr__(&self) -> String {
        let (name, turn) = (hexgeo_files::text::quoted(self.0.scenario().name()), self.0.turn());
        match self.0.outcome() {
            Some(outcome) => format!("<Battle {name}, round {turn}: {outcome}>"),
            None => {
                format!("<Battle {name}, round {turn}: player {} to move>", self.current_player())
            }
        }
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0 == other.0
    }

    fn __copy__(&self) -> Self {
        self.copy()
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(&self, _memo: &Value<'_>) -> Self {
        self.copy()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Value<'py>, (String,))> {
        Ok((py.get_type::<Self>().getattr("from_json")?, (self.to_json(py),)))
    }
}
