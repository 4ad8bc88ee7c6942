//! Budgets, progress reports and cancelling.

use std::ops::ControlFlow;

/// What a solve is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Choosing the ports and the route between them.
    Routing,
    /// Placing tiles.
    Filling,
    /// Joining separate bodies of water.
    Joining,
    /// Adjusting the finished map: tile counts, tiles of weight 0 and variety.
    Adjusting,
    /// Trying every possibility on a small grid.
    Searching,
    /// Checking the result.
    Checking,
}

/// One report to a progress callback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The attempt under way, from 1.
    pub attempt: u32,
    /// What it is doing.
    pub stage: Stage,
    /// Cells filled so far in this attempt.
    pub filled: usize,
    /// Cells in the map.
    pub cells: usize,
}

pub(crate) type Callback<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Counts steps of work, and calls back at each stage and every few thousand steps.
pub(crate) struct Meter<'a> {
    /// `None` once it has asked to stop.
    callback: Option<Callback<'a>>,
    pub(crate) progress: Progress,
    spent: u64,
    limit: u64,
    next_report: u64,
}

impl<'a> Meter<'a> {
    const REPORT_EVERY: u64 = 4096;

    pub(crate) fn new(callback: Callback<'a>, cells: usize) -> Self {
        let progress = Progress { attempt: 1, stage: Stage::Routing, filled: 0, cells };
        Self { callback: Some(callback), progress, spent: 0, limit: u64::MAX, next_report: 0 }
    }

    pub(crate) fn spent(&self) -> u64 {
        self.spent
    }

    /// Allows so many steps from now on.
    pub(crate) fn allow(&mut self, steps: u64) {
        self.limit = self.spent.saturating_add(steps);
    }

    /// Whether the work in hand must stop. Every loop that could run long asks.
    #[inline]
    pub(crate) fn is_out(&self) -> bool {
        self.spent >= self.limit || self.is_cancelled()
    }

    #[inline]
    pub(crate) fn is_cancelled(&self) -> bool {
        self.callback.is_none()
    }

    pub(crate) fn enter(&mut self, stage: Stage) {
        self.progress.stage = stage;
        self.report();
    }

    #[inline]
    pub(crate) fn spend(&mut self, steps: usize) {
        self.spent += steps as u64;
        if self.spent >= self.next_report {
            self.report();
        }
    }

    #[cold]
    fn report(&mut self) {
        self.next_report = self.spent + Self::REPORT_EVERY;
        self.callback.take_if(|callback| callback(self.progress).is_break());
    }
}
