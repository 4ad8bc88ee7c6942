//! One call: what goes in, what comes out, and the language that makes it.

use std::borrow::Cow;
use std::fmt;
use std::ops::{ControlFlow, RangeFrom};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use hexgeo_files::Code;
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Answer, Entry, Input, Object, Refusal};

/// Problems that did not stop a call, as JSON.
pub type Warnings = Vec<Value>;

/// An argument, as a language hands it over.
#[derive(Clone, Debug)]
pub enum Given<'a> {
    /// It was left out.
    Absent,
    /// A value, written as JSON. Its lines and columns mean nothing to the caller.
    Json(Cow<'a, [u8]>),
    /// A string. For a file, it is the file's text or a shipped one's name.
    Text(Cow<'a, str>),
    /// The bytes of a file.
    Bytes(Cow<'a, [u8]>),
    /// An object that an earlier call made.
    Object(Object),
    /// A function, which the [`Host`] calls.
    Function,
}

/// A result, as a language takes it.
#[derive(Debug)]
pub enum Reply {
    /// No value.
    Nothing,
    /// True or false.
    Bool(bool),
    /// A whole number, or a seed.
    Int(u64),
    /// Any number.
    Number(f64),
    /// A string.
    Text(String),
    /// Any other value, as JSON.
    Json(String),
    /// The bytes of a file.
    Bytes(Vec<u8>),
    /// A result in several parts. Its [`Type`](crate::Type) says what they are.
    Parts(Vec<Vec<u8>>),
    /// A new object.
    Object(Object),
}

/// How far a solve has come.
#[derive(Debug, Serialize)]
pub struct Progress {
    /// The attempt under way, from 1.
    pub attempt: u32,
    /// Such as `filling`.
    pub stage: String,
    /// The cells filled so far in this attempt.
    pub filled: usize,
    /// The cells in the map.
    pub cells: usize,
}

/// The language that makes a call. `Break` ends the call; a host whose function threw throws that
/// in place of the refusal.
pub trait Host: Sync {
    /// Whether to go on. It is asked often in long work.
    fn poll(&self) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    /// Tells the function that is argument number `place` of progress.
    fn progress(&self, place: usize, progress: &Progress) -> ControlFlow<()>;

    /// Asks the function that is argument number `place` for its command.
    fn choose(&self, place: usize, view: Object) -> ControlFlow<(), Given<'static>>;

    /// A seed that nobody can guess.
    #[cfg(target_family = "wasm")]
    fn system_seed(&self) -> Answer<u64>;
}

/// A seed that nobody can guess, and that differs even between forks of one process.
#[cfg(not(target_family = "wasm"))]
pub fn system_seed() -> Answer<u64> {
    let refuse = |error| format!("the system gave no seed, so give one: {error}");
    let bits = getrandom::u64().map_err(|error| Refusal::new("failed", refuse(error)))?;
    Ok(bits & hexgeo_files::Seed::MAX_UNQUOTED)
}

/// No mutex here guards anything that a panic could leave half changed.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A call that is under way.
pub struct Call<'a> {
    object: Option<&'a Object>,
    arguments: &'a [Given<'a>],
    pub(crate) host: &'a dyn Host,
    warnings: Mutex<Warnings>,
    /// Why a callback ended the work. It takes the place of whatever the work then gives.
    fault: OnceLock<Refusal>,
}

impl<'a> Call<'a> {
    /// A call on `object`, with an argument for each parameter. Those at the end may be left off.
    pub fn new(object: Option<&'a Object>, arguments: &'a [Given<'a>], host: &'a dyn Host) -> Self {
        Self { object, arguments, host, warnings: Mutex::default(), fault: OnceLock::new() }
    }

    /// Carries it out, and gives the result with what was doubtful in the arguments.
    pub fn run(self, entry: &Entry) -> Answer<(Reply, Warnings)> {
        let reply = (entry.body)(&self);
        let warnings = self.warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.fault.into_inner().map_or(reply, Err).map(|reply| (reply, warnings))
    }

    /// The next argument.
    pub fn input(&'a self, places: &mut RangeFrom<usize>, name: &'static str) -> Input<'a> {
        let place = places.next().unwrap_or_default();
        Input::new(self, place, name, self.arguments.get(place).unwrap_or(&Given::Absent))
    }

    pub(crate) fn object(&self) -> Answer<&'a Object> {
        self.object.ok_or_else(|| Refusal::of_argument("object", Code::Missing, "there is none"))
    }

    pub(crate) fn warn(&self, problems: impl IntoIterator<Item = impl Serialize>) {
        lock(&self.warnings).extend(problems.into_iter().map(|problem| json!(problem)));
    }

    /// Those so far. An object that the call makes keeps them.
    pub fn warnings(&self) -> Warnings {
        lock(&self.warnings).clone()
    }

    /// Those so far, for a result that holds them itself.
    pub(crate) fn take_warnings(&self) -> Warnings {
        std::mem::take(&mut lock(&self.warnings))
    }

    /// Ends the call with this refusal, from within work that cannot carry one.
    pub(crate) fn fail(&self, refusal: Refusal) {
        let _ = self.fault.set(refusal);
    }

    /// The seed that was given, or else one from the system.
    pub(crate) fn seed_or_system(&self, seed: Option<u64>) -> Answer<u64> {
        #[cfg(target_family = "wasm")]
        let system_seed = || self.host.system_seed();
        seed.map_or_else(system_seed, Ok)
    }
}

impl fmt::Debug for Call<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").field("arguments", &self.arguments).finish_non_exhaustive()
    }
}
