//! Long work that leaves the interpreter free, and ends at Ctrl-C.

use std::ops::ControlFlow;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use hexgames_calls::{Given, Host, Object, Progress};
use pyo3::prelude::*;

use crate::error::{Error, Result};

/// Between looks for a signal. Each takes the interpreter lock, which a busy thread holds for 5 ms.
const PATIENCE: Duration = Duration::from_millis(50);

/// No mutex here guards anything that a panic could leave half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Keeps the exception that ends work which runs without the interpreter lock.
pub(crate) struct Watch {
    due: Mutex<Instant>,
    raised: Mutex<Option<Error>>,
}

impl Watch {
    /// Runs `work`, which must ask the watch often. An exception takes the place of its result.
    pub(crate) fn over<T: Send>(py: Python<'_>, work: impl FnOnce(&Self) -> T + Send) -> Result<T> {
        let watch = Self { due: Mutex::new(Instant::now() + PATIENCE), raised: Mutex::new(None) };
        let done = py.detach(|| work(&watch));
        lock(&watch.raised).take().map_or(Ok(done), Err)
    }

    /// Runs Python code. If it raises, the work must end.
    pub(crate) fn call<T>(&self, code: impl FnOnce(Python<'_>) -> Result<T>) -> ControlFlow<(), T> {
        match Python::attach(|py| py.check_signals().map_err(Error::from).and_then(|()| code(py))) {
            Ok(value) => ControlFlow::Continue(value),
            Err(error) => {
                *lock(&self.raised) = Some(error);
                ControlFlow::Break(())
            }
        }
    }

    /// Whether to go on.
    pub(crate) fn ask(&self) -> ControlFlow<()> {
        if Instant::now() >= *lock(&self.due) {
            self.call(|_| Ok(()))?;
            *lock(&self.due) = Instant::now() + PATIENCE;
        }
        ControlFlow::Continue(())
    }
}

/// The host of a call that has no functions, and that nothing can end.
pub(crate) struct Unattended;

impl Host for Unattended {
    fn progress(&self, _: usize, _: &Progress) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn choose(&self, _: usize, _: Object) -> ControlFlow<(), Given<'static>> {
        ControlFlow::Break(())
    }
}

/// Runs work that cannot be cancelled on a thread of its own. Ctrl-C leaves it to finish unseen.
pub(crate) fn aside<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    let thread = thread::Builder::new().stack_size(8 << 20).spawn(move || _ = sender.send(work()));
    let thread = thread.map_err(PyErr::from)?;
    py.detach(move || {
        loop {
            match receiver.recv_timeout(PATIENCE) {
                Ok(done) => return Ok(done),
                Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())?,
                Err(RecvTimeoutError::Disconnected) => {
                    std::panic::resume_unwind(thread.join().expect_err("it sent nothing"))
                }
            }
        }
    })
}
