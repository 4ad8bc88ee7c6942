//! Sharing a step's jobs between threads.
//!
//! The threads last for one step, so an environment survives a `fork`, which a pool would not.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::thread;

use pyo3::PyErr;

use crate::error::Result;
use crate::waiting::Watch;

/// Does every job, on this thread and `threads - 1` more. `work` is given its thread's scratch
/// value, and a function that says whether to go on. After an error or Ctrl-C, the rest are left
/// undone.
pub(super) fn share<Job: Send, Scratch: Default>(
    jobs: impl DoubleEndedIterator<Item = Job> + Send,
    threads: usize,
    watch: &Watch,
    work: impl Fn(Job, &mut Scratch, &dyn Fn() -> ControlFlow<()>) -> Result<()> + Sync,
) -> Result<()> {
    let (jobs, is_stopped) = (Mutex::new(jobs), AtomicBool::new(false));
    let stop = || is_stopped.store(true, Ordering::Relaxed);
    let run = |is_caller: bool| {
        let poll = || {
            // Only the calling thread can be told of a signal.
            if is_caller && !is_stopped.load(Ordering::Relaxed) && watch.ask().is_break() {
                stop();
            }
            match is_stopped.load(Ordering::Relaxed) {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        };
        // Working from opposite ends keeps most battles in one core's cache from step to step.
        let next = || {
            let mut jobs = jobs.lock().unwrap_or_else(PoisonError::into_inner);
            if is_caller { jobs.next() } else { jobs.next_back() }
        };
        let mut taken = std::iter::from_fn(|| poll().continue_value().and_then(|()| next()));
        let mut scratch = Scratch::default();
        taken.try_for_each(|job| work(job, &mut scratch, &poll)).inspect_err(|_| stop())
    };
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, || run(false));
        let others: Vec<_> = (1..threads).map(spawn).collect();
        others.into_iter().fold(run(true), |done, other| {
            let joined = other.map_err(PyErr::from)?.join();
            done.and(joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        })
    })
}
