//! What calls make, and later calls are made on.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError, TryLockResult};

use hexgeo_files::Code;
use serde_json::Value;

use crate::{Answer, Class, Refusal, Warnings};

/// The Rust type of a class's objects.
pub trait Held: Any + Send + Sync + Sized {
    /// The class's name.
    const NAME: &'static str;

    /// The class.
    fn class() -> &'static Class;

    /// A few words about it, for a prompt or a debugger.
    fn describe(&self) -> String {
        Self::NAME.to_owned()
    }

    /// Whether it equals another, if that has a meaning.
    fn equals(&self, _other: &Self) -> bool {
        false
    }

    /// The files from which [`restore`](Self::restore) makes it again, if any can.
    fn save(&self) -> Option<Vec<Vec<u8>>> {
        None
    }

    /// Undoes [`save`](Self::save).
    fn restore(_files: &[Vec<u8>]) -> Answer<Self> {
        Err(Refusal::new("failed", format_args!("a {} cannot be saved", Self::NAME)))
    }
}

/// One of the files that [`Held::save`] gave. A missing one is empty, which no reader takes.
pub(crate) fn saved(files: &[Vec<u8>], index: usize) -> &[u8] {
    files.get(index).map_or(&[], Vec::as_slice)
}

/// An object of any class. A clone is the same object.
///
/// Any number of calls may read it at once. One that changes it needs it alone, and is refused
/// otherwise: waiting would never end for a callback that reaches for its own call's object.
#[derive(Clone)]
pub struct Object(Arc<dyn Erased>);

struct Slot<T> {
    value: RwLock<T>,
    warnings: Warnings,
}

trait Erased: Any + Send + Sync {
    fn class(&self) -> &'static Class;
    fn warnings(&self) -> &[Value];
    fn describe(&self) -> Answer<String>;
    fn equals(&self, other: &Object) -> Answer<bool>;
    fn save(&self) -> Answer<Option<Vec<Vec<u8>>>>;
}

fn taken<G>(name: &str, tried: TryLockResult<G>) -> Answer<G> {
    tried.map_err(|error| match error {
        TryLockError::WouldBlock => {
            Refusal::new("busy", format_args!("another call is using this {name}"))
        }
        TryLockError::Poisoned(_) => {
            Refusal::new("failed", format_args!("an earlier fault left this {name} unusable"))
        }
    })
}

impl<T: Held> Erased for Slot<T> {
    fn class(&self) -> &'static Class {
        T::class()
    }

    fn warnings(&self) -> &[Value] {
        &self.warnings
    }

    fn describe(&self) -> Answer<String> {
        Ok(taken(T::NAME, self.value.try_read())?.describe())
    }

    fn equals(&self, other: &Object) -> Answer<bool> {
        Ok(other.is::<T>() && taken(T::NAME, self.value.try_read())?.equals(&*other.read()?))
    }

    fn save(&self) -> Answer<Option<Vec<Vec<u8>>>> {
        Ok(taken(T::NAME, self.value.try_read())?.save())
    }
}

impl Object {
    /// An object, with what was doubtful in its making.
    pub fn new<T: Held>(value: T, warnings: Warnings) -> Self {
        Self(Arc::new(Slot { value: RwLock::new(value), warnings }))
    }

    /// Its class.
    pub fn class(&self) -> &'static Class {
        self.0.class()
    }

    /// What was doubtful in its making.
    pub fn warnings(&self) -> &[Value] {
        self.0.warnings()
    }

    /// See [`Held::describe`].
    pub fn describe(&self) -> Answer<String> {
        self.0.describe()
    }

    /// See [`Held::equals`]. An object always equals itself.
    pub fn equals(&self, other: &Self) -> Answer<bool> {
        Ok(Arc::ptr_eq(&self.0, &other.0) || self.0.equals(other)?)
    }

    /// A number that only its clones share while it lives.
    pub fn identity(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// Whether its class compares objects by their values.
    pub fn has_equality(&self) -> Answer<bool> {
        self.0.equals(self)
    }

    /// See [`Held::save`].
    pub fn save(&self) -> Answer<Option<Vec<Vec<u8>>>> {
        self.0.save()
    }

    /// Whether it holds a `T`.
    pub fn is<T: Held>(&self) -> bool {
        (&*self.0 as &dyn Any).is::<Slot<T>>()
    }

    /// Its value, to read.
    pub fn read<T: Held>(&self) -> Answer<RwLockReadGuard<'_, T>> {
        taken(T::NAME, self.slot::<T>()?.value.try_read())
    }

    /// Its value, to change.
    pub fn write<T: Held>(&self) -> Answer<RwLockWriteGuard<'_, T>> {
        taken(T::NAME, self.slot::<T>()?.value.try_write())
    }

    fn slot<T: Held>(&self) -> Answer<&Slot<T>> {
        (&*self.0 as &dyn Any).downcast_ref().ok_or_else(|| {
            let message = format_args!("expected a {}, found a {}", T::NAME, self.class().name);
            Refusal::of_argument("object", Code::WrongType, message)
        })
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.class().name)
    }
}
