//! Views to arrays, and actions to commands.

use std::sync::Arc;

use hexgames_calls::{Given, Refusal, Type, Within};
use hexgeo_files::Code;
use hexgeo_files::form::Path;
use knights_tactics::{Battle, Event, Player, Scenario, State, UnitId, View};
use numpy::{PyArray1, PyArray3, PyArrayMethods};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};

use super::actions::{Actions, Numbering};
use super::planes::Planes;
use super::position::Position;
use super::scenarios::Scenarios;
use crate::argument::{given, read};
use crate::error::{Error, Result};
use crate::handle::Handle;
use crate::values::{Value, to_python};

/// The most bytes of observations and masks in one step. An environment's spaces take four times that.
const MAX_BYTES: usize = 1 << 28;

type Slots = Within<1, { Scenario::MAX_UNITS as u32 }>;

/// Turns views into observations, and actions into commands, for boards of one size.
///
/// `scenario`, `turn_board` and `slots` are as for the environments, which each have their `encoder`.
/// Wherever it takes a view it also takes an imagined `State` or a `Battle`, and uses the view of the
/// player to move.
#[pyclass(module = "hexgames.knights", frozen)]
#[derive(Clone)]
pub(crate) struct Encoder {
    pub(super) scenarios: Scenarios,
    pub(super) actions: Actions,
    pub(super) planes: Arc<Planes>,
}

/// The error for an index whose mask is 0.
pub(super) fn masked(name: &str, path: Path, action: usize) -> Error {
    let message = format_args!("{name}: {action} is not legal now; choose where action_mask is 1");
    Refusal::invalid(Code::BrokenRule, path, message).into()
}

/// How many units a side has, with or without the reserves that the players do not know of.
fn army_size(scenario: &Scenario, player: Player, with_secrets: bool) -> usize {
    let is_named = |id| scenario.objectives().iter().any(|it| it.unit() == Some(id));
    let units = (1..).map(UnitId::new).zip(scenario.units());
    let own = units.filter(|(_, unit)| unit.player() == player);
    own.filter(|&(id, unit)| with_secrets || !unit.is_reserve() || is_named(id)).count()
}

fn largest_army(scenarios: &Scenarios, players: &[Player], with_secrets: bool) -> usize {
    let sizes = |scenario| players.iter().map(move |&it| army_size(scenario, it, with_secrets));
    scenarios.listed.iter().flat_map(sizes).max().unwrap_or(0)
}

/// Runs `$work` on the view or the state that `$value` holds.
macro_rules! with_position {
    ($value:expr, |$position:ident| $work:expr) => {{
        let object = object("view", $value)?;
        if object.is::<View>() {
            let $position = &*object.read::<View>()?;
            $work
        } else if object.is::<State>() {
            let $position = &*object.read::<State>()?;
            $work
        } else {
            let battle = object.read::<Battle>()?;
            let $position = battle.state();
            $work
        }
    }};
}

fn object(name: &str, value: &Value<'_>) -> Result<hexgames_calls::Object> {
    match given(name, Type::Object("View"), value)? {
        Given::Object(it) if it.is::<View>() || it.is::<State>() || it.is::<Battle>() => Ok(it),
        _ => {
            let found = value.get_type().name()?;
            let message = format_args!("expected a View, a State or a Battle, found a {found}");
            Err(Refusal::of_argument(name, Code::WrongType, message).into())
        }
    }
}

fn read_action(action: &Value<'_>) -> Result<usize> {
    match action.extract::<u32>() {
        Ok(index) if !action.is_instance_of::<PyBool>() => Ok(index as usize),
        _ => Ok(read::<u32>("action", action)? as usize),
    }
}

/// What some of a battle's events cost each side: its soldiers, and its castles' health.
fn losses(battle: &Battle, events: &[Event]) -> [[u32; 2]; 2] {
    let (mut losses, state) = ([[0; 2]; 2], battle.state());
    for event in events {
        let (owner, kind, lost) = match *event {
            Event::Attacked { target, casualties, .. } => {
                (battle.scenario().units()[target.number() as usize - 1].player(), 0, casualties)
            }
            // Only the player to move besieges, and that ends no turn.
            Event::Besieged { damage, .. } => (state.current_player().opponent(), 1, damage),
            _ => continue,
        };
        losses[owner.number() as usize - 1][kind] += lost;
    }
    losses
}

impl Encoder {
    pub(super) fn plane_bytes(&self) -> usize {
        self.planes.count() * self.actions.hexes()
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

    /// Refuses to start if a learner could come to have a unit with no actions.
    pub(super) fn check_slots(&self, learners: &[Player]) -> Result<()> {
        let (needed, slots) = (largest_army(&self.scenarios, learners, true), self.actions.slots);
        if needed > slots {
            let message = format_args!(
                "an army has {needed} units with its reserves, but there are {slots} slots. Give \
                 slots={needed} or more: the default leaves reserves out, since they are secret"
            );
            return Err(Refusal::of_argument("slots", Code::OutOfRange, message).into());
        }
        Ok(())
    }

    fn decode(&self, position: &impl Position, action: usize) -> Result<knights_tactics::Command> {
        let command = self.actions.of(position)?.command(action);
        command.ok_or_else(|| masked("action", Path::default(), action))
    }

    fn arrays<'py>(&self, py: Python<'py>, view: &View) -> Result<Bound<'py, PyDict>> {
        let (numbering, types) = (self.actions.of(view)?, self.planes.of_types(view.rules())?);
        let planes = PyArray3::<u8>::zeros(py, self.shape(), false);
        self.planes.write(
            &numbering,
            &types,
            planes.readwrite().as_slice_mut().expect("it is new"),
        );
        let mut mask = vec![0_i8; self.actions.count()];
        numbering.actions(&view.legal_commands()).for_each(|action| mask[action] = 1);
        let arrays = PyDict::new(py);
        arrays.set_item(intern!(py, "observation"), planes)?;
        arrays.set_item(intern!(py, "action_mask"), PyArray1::from_slice(py, &mask))?;
        Ok(arrays)
    }
}

#[pymethods]
impl Encoder {
    #[new]
    #[pyo3(
        signature = (scenario=None, *, turn_board=None, slots=None),
        text_signature = "(scenario=None, *, turn_board=False, slots=None)"
    )]
    fn new<'py>(
        py: Python<'py>,
        scenario: Option<&Value<'py>>,
        turn_board: Option<&Value<'py>>,
        slots: Option<&Value<'py>>,
    ) -> Result<Self> {
        let none = py.None().into_bound(py);
        let [scenario, turn_board, slots] =
            [scenario, turn_board, slots].map(|it| it.unwrap_or(&none));
        let scenarios = match scenario.cast::<Scenarios>() {
            Ok(scenarios) => scenarios.get().clone(),
            Err(_) => Scenarios::new(scenario, &none)?,
        };
        let turn_board = read::<Option<bool>>("turn_board", turn_board)?.unwrap_or(false);
        let public = largest_army(&scenarios, &Player::ALL, false);
        let slots = read::<Option<Slots>>("slots", slots)?.map_or(public, |it| it.0 as usize);
        if slots < public {
            let message =
                format_args!("expected at least {public}, the larger army, found {slots}");
            return Err(Refusal::of_argument("slots", Code::OutOfRange, message).into());
        }
        let actions = Actions { size: scenarios.listed[0].board_size(), slots, turn_board };
        let planes = Arc::new(Planes::new(&scenarios.listed, slots));
        let encoder = Self { scenarios, actions, planes };
        encoder.check_room("scenario", 1)?;
        Ok(encoder)
    }

    /// The name of each plane of an observation.
    #[getter]
    fn planes(&self) -> Vec<String> {
        self.planes.names()
    }

    /// The planes, rows and columns of an observation.
    #[getter]
    pub(super) fn shape(&self) -> (usize, usize, usize) {
        let size = self.actions.size;
        (self.planes.count(), size.height() as usize, size.width() as usize)
    }

    /// The length of a mask.
    #[getter]
    fn action_count(&self) -> usize {
        self.actions.count()
    }

    /// How many units have actions.
    #[getter]
    fn slots(&self) -> usize {
        self.actions.slots
    }

    /// A dict of `observation` and `action_mask`, as the environments give. With a state or a battle,
    /// `player` may name the one who is not to move.
    #[pyo3(signature = (view, player=None))]
    fn observe<'py>(
        &self,
        view: &Value<'py>,
        player: Option<&Value<'py>>,
    ) -> Result<Bound<'py, PyDict>> {
        let player = player.map(|player| read::<Player>("player", player)).transpose()?;
        let of_state = |state: &State| state.view(player.unwrap_or(state.current_player()));
        let (py, object) = (view.py(), object("view", view)?);
        if object.is::<State>() {
            return self.arrays(py, &of_state(&*object.read()?));
        } else if object.is::<Battle>() {
            return self.arrays(py, &of_state(object.read::<Battle>()?.state()));
        }
        let view = object.read::<View>()?;
        if player.is_some_and(|player| player != Position::player(&*view)) {
            let message = "the view is the other player's";
            return Err(Refusal::of_argument("player", Code::BrokenRule, message).into());
        }
        self.arrays(py, &view)
    }

    /// The actions whose mask is 1, in the order of `legal_commands()`.
    fn legal_actions<'py>(&self, view: &Value<'py>) -> Result<Bound<'py, PyArray1<i64>>> {
        fn list(numbering: &Numbering<'_, impl Position>) -> Vec<i64> {
            numbering.actions(&numbering.position.commands(None)).map(|it| it as i64).collect()
        }
        let actions = with_position!(view, |position| list(&self.actions.of(position)?));
        Ok(PyArray1::from_slice(view.py(), &actions))
    }

    /// The command that a legal action stands for.
    fn command<'py>(&self, view: &Value<'py>, action: &Value<'py>) -> Result<Value<'py>> {
        let action = read_action(action)?;
        let command = with_position!(view, |position| self.decode(position, action)?);
        Ok(to_python(view.py(), &command)?)
    }

    /// The action that stands for a legal command.
    fn action(&self, view: &Value<'_>, command: &Value<'_>) -> Result<usize> {
        let command = read("command", command)?;
        let action = with_position!(view, |position| {
            position.check(command)?;
            self.actions.of(position)?.action(command)
        });
        Ok(action
            .ok_or_else(|| Refusal::new("failed", format_args!("no action is to {command}")))?)
    }

    /// Carries out a legal action in an imagined state or a battle.
    fn apply(&self, state: &Value<'_>, action: &Value<'_>) -> Result<()> {
        let (action, object) = (read_action(action)?, object("state", state)?);
        if object.is::<Battle>() {
            let mut battle = object.write::<Battle>()?;
            let command = self.decode(battle.state(), action)?;
            return Ok(battle.submit(command).map(drop)?);
        }
        let mut state = object.write::<State>()?;
        let command = self.decode(&*state, action)?;
        Ok(state.apply(command)?)
    }

    /// [`apply`](Self::apply) for the AEC environment. Gives each side's losses.
    fn _step(&self, battle: &Bound<'_, Handle>, action: &Value<'_>) -> Result<[[u32; 2]; 2]> {
        self.apply(battle, action)?;
        let battle = battle.get().0.read::<Battle>()?;
        Ok(losses(&battle, battle.history().next_back().map_or(&[], |it| it.events)))
    }

    fn _check_slots(&self) -> Result<()> {
        self.check_slots(&Player::ALL)
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<((Scenarios,), Bound<'py, PyDict>)> {
        let named = PyDict::new(py);
        named.set_item("turn_board", self.actions.turn_board)?;
        named.set_item("slots", self.actions.slots)?;
        Ok(((self.scenarios.clone(),), named))
    }
}
