//! One call of the table, from Python.

use std::ops::ControlFlow;
use std::sync::LazyLock;

use hexgames_calls::knights::GAME as KNIGHTS;
use hexgames_calls::{Call, Entry, GAMES, Given, Host, Object, Pace, Progress, Reply, Type};
use pyo3::prelude::*;

use crate::argument::given;
use crate::error::{Result, warn};
use crate::handle::Handle;
use crate::result;
use crate::values::{Value, to_python};
use crate::waiting::{Unattended, Watch, aside};

pub(crate) struct Request<'a, 'py> {
    py: Python<'py>,
    game: usize,
    entry: &'static Entry,
    object: Option<&'a Object>,
    arguments: &'a [Option<&'a Value<'py>>],
}

impl<'a, 'py> Request<'a, 'py> {
    /// The entry with this number in the game at this place, with a value for each parameter.
    pub(crate) fn new(
        py: Python<'py>,
        game: usize,
        number: usize,
        object: Option<&'a Object>,
        arguments: &'a [Option<&'a Value<'py>>],
    ) -> Self {
        static ENTRIES: LazyLock<Vec<Vec<&Entry>>> = LazyLock::new(|| {
            GAMES.iter().map(|game| game.entries().map(|(_, entry)| entry).collect()).collect()
        });
        Self { py, game, entry: ENTRIES[game][number], object, arguments }
    }

    /// Makes the call, and gives its result.
    pub(crate) fn value(self) -> Result<Value<'py>> {
        Ok(result::to_value(self.py, self.game, self.entry.result, self.reply()?)?)
    }

    /// Makes the call of a constructor.
    pub(crate) fn handle(self) -> Result<PyClassInitializer<Handle>> {
        let Reply::Object(object) = self.reply()? else { unreachable!("it is a constructor") };
        Ok(Handle(object).into())
    }

    fn reply(&self) -> Result<Reply> {
        let &Self { py, entry, object, arguments, .. } = self;
        let mut givens = Vec::with_capacity(arguments.len());
        for (parameter, value) in entry.parameters.iter().zip(arguments) {
            givens.push(
                value.map_or(Ok(Given::Absent), |it| given(parameter.name, parameter.kind, it))?,
            );
        }
        let (reply, warnings) = match entry.pace {
            Pace::Quick => Call::new(object, &givens, &Unattended).run(entry),
            Pace::Slow => {
                let function = |(given, value): (&Given<'_>, &Option<&Value<'py>>)| {
                    value.filter(|_| matches!(given, Given::Function)).map(|it| it.clone().unbind())
                };
                let functions: Vec<_> = givens.iter().zip(arguments).map(function).collect();
                Watch::over(py, |watch| {
                    Call::new(object, &givens, &Attended { watch, functions: &functions })
                        .run(entry)
                })?
            }
            Pace::Long => {
                let object = object.cloned();
                aside(py, move || Call::new(object.as_ref(), &givens, &Unattended).run(entry))?
            }
        }?;
        warn(py, &warnings)?;
        Ok(reply)
    }
}

/// The host of a call that looks for Ctrl-C, and may call Python's functions.
struct Attended<'a> {
    watch: &'a Watch,
    /// By their places among the arguments.
    functions: &'a [Option<Py<PyAny>>],
}

impl Attended<'_> {
    fn function<'py>(&self, py: Python<'py>, place: usize) -> &Value<'py> {
        self.functions[place].as_ref().expect("it was given as a function").bind(py)
    }
}

impl Host for Attended<'_> {
    fn poll(&self) -> ControlFlow<()> {
        self.watch.ask()
    }

    fn progress(&self, place: usize, progress: &Progress) -> ControlFlow<()> {
        let cancels = self.watch.call(|py| {
            let said = self.function(py, place).call1((to_python(py, progress)?,))?;
            Ok(said.extract::<bool>().is_ok_and(|goes_on| !goes_on))
        })?;
        if cancels { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn choose(&self, place: usize, view: Object) -> ControlFlow<(), Given<'static>> {
        self.watch.call(|py| {
            let view = result::of_object(py, result::place_of(&KNIGHTS), view)?;
            given("command", Type::Text, &self.function(py, place).call1((view,))?)
        })
    }
}
