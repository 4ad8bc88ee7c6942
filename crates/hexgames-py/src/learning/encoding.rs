//! One scenario's observations and actions.

use hexgames_calls::knights::MaxRounds;
use hexgames_calls::{Refusal, system_seed};
use hexgeo_files::Code;
use hexgeo_files::form::Path;
use knights_tactics::{Battle, Command, Player, Scenario, View};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyType};

use super::actions::Actions;
use super::planes;
use crate::argument::read;
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::values::{Value, to_python};

/// The most bytes of observations and masks in one step. An environment's spaces take four times that.
const MAX_BYTES: usize = 1 << 28;

/// The bytes of planes, and of masks.
pub(super) type Arrays<'py> = (Bound<'py, PyByteArray>, Bound<'py, PyByteArray>);

/// The class, and the arguments that make it again.
type Reduced<'py> = (Bound<'py, PyType>, (Value<'py>, Option<u32>));

/// How one scenario's battles are turned into arrays. It must be given only battles that it started.
#[pyclass(module = "hexgames._core", frozen)]
#[derive(Clone)]
pub(crate) struct Encoding {
    pub(super) scenario: Scenario,
    pub(super) actions: Actions,
    last_round: Option<u32>,
    /// Each plane's name.
    #[pyo3(get)]
    planes: Vec<String>,
}

/// The error for an index whose mask is 0.
pub(super) fn masked(name: &str, path: Path, action: usize) -> Error {
    let message = format_args!("{name}: {action} is not legal now; choose where action_mask is 1");
    Refusal::invalid(Code::BrokenRule, path, message).into()
}

impl Encoding {
    fn plane_bytes(&self) -> usize {
        self.planes.len() * self.actions.hexes()
    }

    /// Refuses a number of battles whose arrays would be too large.
    pub(super) fn check_room(&self, name: &str, battles: usize) -> Result<()> {
        let each = self.plane_bytes() as u64 + self.actions.count() as u64;
        let [needed, limit] = [each * battles as u64, MAX_BYTES as u64];
        if needed > limit {
            let (needed, limit) = (needed.div_ceil(1 << 20), limit >> 20);
            let message = format_args!("a step would take {needed} MiB, and the limit is {limit}");
            return Err(Refusal::of_argument(name, Code::TooLarge, message).into());
        }
        Ok(())
    }

    /// New arrays for so many battles. `write` gets each one's planes and mask, all 0.
    pub(super) fn arrays<'py>(
        &self,
        py: Python<'py>,
        battles: usize,
        write: impl FnOnce(Vec<(&mut [u8], &mut [u8])>) -> Result<()>,
    ) -> Result<Arrays<'py>> {
        let (plane_bytes, actions, mut masks) = (self.plane_bytes(), self.actions.count(), None);
        let planes = PyByteArray::new_with(py, battles * plane_bytes, |planes| {
            let planes = planes.chunks_mut(plane_bytes);
            let fill =
                |masks: &mut [u8]| Ok(write(planes.zip(masks.chunks_mut(actions)).collect())?);
            masks = Some(PyByteArray::new_with(py, battles * actions, fill)?);
            Ok(())
        })?;
        Ok((planes, masks.expect("they were made with the planes")))
    }

    pub(super) fn write(&self, view: &View, player: Player, planes: &mut [u8]) {
        planes::write(view, player, &self.actions, self.last_round, planes);
    }

    fn decode(&self, battle: &Battle, action: &Value<'_>) -> Result<Command> {
        let action = read::<u32>("action", action)? as usize;
        let view = battle.state().view(battle.current_player());
        self.actions.command(&view, action).ok_or_else(|| masked("action", Path::default(), action))
    }
}

#[pymethods]
impl Encoding {
    #[new]
    fn new(scenario: &Value<'_>, max_rounds: &Value<'_>) -> Result<Self> {
        let mut scenario =
            read::<Option<Scenario>>("scenario", scenario)?.unwrap_or_else(Scenario::standard);
        let is_endless = planes::last_round(&scenario).is_none();
        let default = is_endless.then_some(Battle::DEFAULT_ROUND_LIMIT);
        if let Some(rounds) =
            read::<Option<MaxRounds>>("max_rounds", max_rounds)?.map(|it| it.0).or(default)
        {
            scenario = scenario.with_round_limit(rounds);
        }
        let (actions, last_round) = (Actions::new(&scenario), planes::last_round(&scenario));
        let planes = planes::names(&scenario, &actions);
        let encoding = Self { scenario, actions, last_round, planes };
        encoding.check_room("scenario", 1)?;
        Ok(encoding)
    }

    /// The planes, rows and columns of an observation.
    #[getter]
    fn shape(&self) -> (usize, u32, u32) {
        let size = self.scenario.board_size();
        (self.planes.len(), size.height(), size.width())
    }

    #[getter]
    fn action_count(&self) -> usize {
        self.actions.count()
    }

    /// A new battle, with its seed from the system if it is `None`.
    fn start<'py>(&self, seed: &Value<'py>) -> Result<Value<'py>> {
        let drawn = read::<Option<u64>>("seed", seed)?.map_or_else(system_seed, Ok)?;
        Ok(Handle::wrap(seed.py(), Battle::new(&self.scenario, drawn))?)
    }

    fn observe<'py>(&self, battle: &Handle, player: &Value<'py>) -> Result<Arrays<'py>> {
        let (py, player) = (player.py(), read::<Player>("player", player)?);
        let view = battle.0.read::<Battle>()?.state().view(player);
        self.arrays(py, 1, |arrays| {
            for (planes, mask) in arrays {
                self.write(&view, player, planes);
                self.actions.mark(&view, mask);
            }
            Ok(())
        })
    }

    /// Carries out the command that has this index.
    fn step(&self, battle: &Handle, action: &Value<'_>) -> Result<()> {
        let command = self.decode(&*battle.0.read()?, action)?;
        Ok(battle.0.write::<Battle>()?.submit(command).map(drop)?)
    }

    /// The legal command that has this index.
    fn command<'py>(&self, battle: &Handle, action: &Value<'py>) -> Result<Value<'py>> {
        Ok(to_python(action.py(), &self.decode(&*battle.0.read()?, action)?)?)
    }

    /// The index of a legal command.
    fn action(&self, battle: &Handle, command: &Value<'_>) -> Result<usize> {
        let (command, battle) = (read("command", command)?, battle.0.read::<Battle>()?);
        let view = battle.view(battle.current_player());
        view.check(command)?;
        let none = || Refusal::new("failed", format_args!("there is no index to {command}")).into();
        self.actions.index(&view, command).ok_or_else(none)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Reduced<'py>> {
        Ok((py.get_type::<Self>(), (Handle::wrap(py, self.scenario.clone())?, None)))
    }
}
