//! Built-in players and Python's bots, as the crate's `Ai`.

use std::ops::ControlFlow;
use std::sync::Mutex;

use hexgames_calls::Refusal;
use hexgeo_files::Code;
use knights_tactics::{Ai as _, AiKind, Command, UnitId, View};
use pyo3::prelude::*;

use super::{Battle, Sight, read_command};
use crate::argument::{self, read};
use crate::error::Result;
use crate::values::{Value, to_python};
use crate::waiting::{Watch, lock};

/// No battle has this unit. An `Ai` cannot fail, so it stops play with a command that is refused.
const STOP: Command = Command::Breakaway { unit: UnitId::new(u32::MAX) };

/// A built-in player, `random`, `greedy` or `search`, for one side of one battle.
///
/// It sees only that side's view. It is also a bot: call it with a `View`.
#[pyclass(module = "hexgames.knights", frozen)]
pub(crate) struct Ai(Mutex<Box<dyn knights_tactics::Ai + Send>>);

impl Ai {
    fn choose_in<'py>(&self, py: Python<'py>, view: &View) -> Result<Value<'py>> {
        view.check(Command::EndTurn)?;
        Ok(to_python(py, &py.detach(|| lock(&self.0).choose(view)))?)
    }
}

#[pymethods]
impl Ai {
    #[new]
    #[pyo3(signature = (kind, seed = 1))]
    fn new(kind: &Value<'_>, #[pyo3(from_py_with = argument::seed)] seed: u64) -> Result<Self> {
        Ok(Self(Mutex::new(read::<AiKind>("kind", kind)?.create(seed))))
    }

    /// The command that it would give now for the player to move.
    fn choose<'py>(&self, battle: &Value<'py>) -> Result<Value<'py>> {
        let wrong = |error| Refusal::of_argument("battle", Code::WrongType, error);
        let battle = battle.cast::<Battle>().map_err(wrong)?.try_borrow().map_err(PyErr::from)?;
        self.choose_in(battle.py(), &battle.mover().0)
    }

    fn __call__<'py>(&self, view: &Value<'py>) -> Result<Value<'py>> {
        let sight = view.getattr_opt("_sight")?.and_then(|it| it.cast_into::<Sight>().ok());
        let wrong = || Refusal::of_argument("view", Code::WrongType, "expected a View");
        self.choose_in(view.py(), &sight.ok_or_else(wrong)?.get().0)
    }
}

/// Whoever is to play a side.
pub(super) enum Contender {
    Kind(AiKind),
    Ai(Py<Ai>),
    Bot(Py<PyAny>),
}

impl Contender {
    /// Reads a built-in player's name, an `Ai`, or a function from a view to a command.
    pub(super) fn read(name: &str, value: &Value<'_>) -> Result<Self> {
        Ok(match value.cast::<Ai>() {
            Ok(ai) => Self::Ai(ai.clone().unbind()),
            Err(_) if value.is_callable() => Self::Bot(value.clone().unbind()),
            Err(_) => Self::Kind(read(name, value)?),
        })
    }

    /// The player for one battle. It stops play when the watch has an exception.
    pub(super) fn seat<'a>(
        &'a self,
        seed: u64,
        watch: &'a Watch,
    ) -> Box<dyn knights_tactics::Ai + 'a> {
        match self {
            Self::Kind(kind) => {
                let mut ai = kind.create(seed);
                Box::new(attended(watch, move |view| ai.choose(view)))
            }
            Self::Ai(ai) => Box::new(attended(watch, |view| lock(&ai.get().0).choose(view))),
            Self::Bot(bot) => Box::new(|view: &View| {
                let chosen = watch.call(|py| {
                    read_command(&bot.bind(py).call1((Sight(view.clone()).into_view(py)?,))?)
                });
                chosen.continue_value().unwrap_or(STOP)
            }),
        }
    }
}

/// A player that looks for Ctrl-C between its commands.
pub(crate) fn attended(
    watch: &Watch,
    mut choose: impl FnMut(&View) -> Command,
) -> impl FnMut(&View) -> Command {
    move |view| match watch.ask() {
        ControlFlow::Continue(()) => choose(view),
        ControlFlow::Break(()) => STOP,
    }
}
