//! What each cell may still be, kept consistent with its neighbours, with undo.

use std::collections::VecDeque;

use super::bits::Bits;
use super::plan::Plan;
use crate::lattice::{Slot, opposite};

/// A point in the wave's history to which it can return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Mark(usize);

/// The pieces that may stand on each side of any piece in `domain`.
#[derive(Clone, Copy)]
struct Support<const W: usize> {
    domain: Bits<W>,
    beside: [Bits<W>; 6],
}

/// The pieces that show one socket on a side, and those that may then stand on that side.
#[derive(Clone, Copy)]
struct Joint<const W: usize> {
    showing: Bits<W>,
    fitting: Bits<W>,
}

pub(super) struct Wave<const W: usize> {
    /// Empty for a slot that is not a cell, which makes it a neighbour that never changes.
    domains: Vec<Bits<W>>,
    steps: [isize; 6],
    joints: [Vec<Joint<W>>; 6],
    /// Few distinct domains occur in a solve, so their supports are cached by hash.
    supports: Vec<Support<W>>,
    shift: u32,
    queue: VecDeque<u32>,
    trail: Vec<(u32, Bits<W>)>,
    /// How many entries have been dropped from the front of the trail.
    forgotten: usize,
    /// The cell that last ran out of pieces.
    pub(super) culprit: Slot,
}

impl<const W: usize> Wave<W> {
    pub(super) fn new(plan: &Plan) -> Self {
        let kinds = plan.tiles.sockets().len();
        let mut showing: [Vec<Bits<W>>; 6] = std::array::from_fn(|_| vec![Bits::NONE; kinds]);
        for (index, piece) in plan.palette.pieces.iter().enumerate() {
            for (side, &socket) in piece.sockets.iter().enumerate() {
                showing[side][usize::from(socket)].insert(index);
            }
        }
        let joints = std::array::from_fn(|side| {
            let used = (0..kinds).filter(|&socket| !showing[side][socket].is_empty());
            used.map(|socket| Joint {
                showing: showing[side][socket],
                fitting: (0..kinds)
                    .filter(|&mate| plan.tiles.meets_mask(socket) >> mate & 1 == 1)
                    .fold(Bits::NONE, |all, mate| all | showing[opposite(side)][mate]),
            })
            .collect()
        });
        let cached = plan.lattice.cell_count().next_power_of_two().clamp(64, 2048);
        Self {
            domains: vec![Bits::NONE; plan.lattice.slot_count()],
            steps: plan.lattice.steps(),
            joints,
            supports: vec![Support { domain: Bits::NONE, beside: [Bits::NONE; 6] }; cached],
            shift: 64 - cached.trailing_zeros(),
            queue: VecDeque::new(),
            trail: Vec::new(),
            forgotten: 0,
            culprit: 0,
        }
    }

    #[inline]
    pub(super) fn domain(&self, slot: Slot) -> Bits<W> {
        self.domains[slot]
    }

    #[inline]
    fn cached(&mut self, domain: Bits<W>) -> usize {
        let at = (domain.hash() >> self.shift) as usize;
        if self.supports[at].domain != domain {
            self.compute(at, domain);
        }
        at
    }

    #[inline(never)]
    fn compute(&mut self, at: usize, domain: Bits<W>) {
        let beside = std::array::from_fn(|side| {
            let fitting = |joint: &Joint<W>| {
                if joint.showing.meets(&domain) { joint.fitting } else { Bits::NONE }
            };
            self.joints[side].iter().fold(Bits::NONE, |all, joint| all | fitting(joint))
        });
        self.supports[at] = Support { domain, beside };
    }

    /// The pieces that may stand on `side` of some piece in `domain`.
    #[inline]
    pub(super) fn beside(&mut self, domain: Bits<W>, side: usize) -> Bits<W> {
        let at = self.cached(domain);
        self.supports[at].beside[side]
    }

    /// Replaces a domain beyond undo, and tells no neighbour.
    #[inline]
    pub(super) fn overwrite(&mut self, slot: Slot, domain: Bits<W>) {
        self.domains[slot] = domain;
    }

    /// Replaces a domain, and tells no neighbour.
    #[inline]
    pub(super) fn set(&mut self, slot: Slot, domain: Bits<W>) {
        self.trail.push((slot as u32, self.domains[slot]));
        self.domains[slot] = domain;
    }

    /// Keeps only `mask` in a cell, and follows the consequences. False on a contradiction, after
    /// which the caller must undo or start again.
    #[inline]
    pub(super) fn narrow(&mut self, slot: Slot, mask: Bits<W>) -> bool {
        let old = self.domains[slot];
        let new = old & mask;
        if new.is_empty() {
            self.culprit = slot;
            return false;
        }
        new == old || {
            self.set(slot, new);
            self.spread::<true>(slot)
        }
    }

    /// Like `narrow`, but a contradiction leaves the wave as it was.
    #[inline]
    pub(super) fn try_narrow(&mut self, slot: Slot, mask: Bits<W>) -> bool {
        let mark = self.mark();
        self.narrow(slot, mask) || {
            self.undo(mark);
            false
        }
    }

    /// Tells the neighbours of a cell what it may be, and theirs in turn. Changes can be undone
    /// only if `RECORD` is set.
    pub(super) fn spread<const RECORD: bool>(&mut self, mut slot: Slot) -> bool {
        loop {
            let at = self.cached(self.domains[slot]);
            let beside = &self.supports[at].beside;
            for (&step, &fitting) in self.steps.iter().zip(beside) {
                let next = slot.wrapping_add_signed(step);
                let old = self.domains[next];
                let new = old & fitting;
                if new != old {
                    if new.is_empty() {
                        self.culprit = next;
                        self.queue.clear();
                        return false;
                    }
                    if RECORD {
                        self.trail.push((next as u32, old));
                    }
                    self.domains[next] = new;
                    self.queue.push_back(next as u32);
                }
            }
            match self.queue.pop_front() {
                Some(next) => slot = next as Slot,
                None => return true,
            }
        }
    }

    #[inline]
    pub(super) fn mark(&self) -> Mark {
        Mark(self.forgotten + self.trail.len())
    }

    pub(super) fn remembers(&self, mark: Mark) -> bool {
        mark.0 >= self.forgotten
    }

    pub(super) fn undo(&mut self, mark: Mark) {
        for (slot, old) in self.trail.drain(mark.0 - self.forgotten..).rev() {
            self.domains[slot as Slot] = old;
        }
    }

    /// Makes every change so far permanent.
    #[inline]
    pub(super) fn commit(&mut self) {
        self.forgotten = 0;
        self.trail.clear();
    }

    /// Makes the changes before `mark` permanent, if there are enough to be worth the memory.
    pub(super) fn forget_before(&mut self, mark: Mark) {
        if mark.0 > self.forgotten + (1 << 16) {
            self.trail.drain(..mark.0 - self.forgotten);
            self.forgotten = mark.0;
        }
    }

    /// How many cells have come to lie within `pieces` since the last commit.
    pub(super) fn settled_within(&self, pieces: &Bits<W>) -> usize {
        let gained = |(slot, old): &&(u32, Bits<W>)| {
            !old.within(pieces) && self.domains[*slot as Slot].within(pieces)
        };
        let mut slots: Vec<u32> = self.trail.iter().filter(gained).map(|entry| entry.0).collect();
        slots.sort_unstable();
        slots.dedup();
        slots.len()
    }

    /// The cells changed since the last commit, with repeats.
    pub(super) fn changed(&self) -> impl Iterator<Item = Slot> + '_ {
        self.trail.iter().map(|&(slot, _)| slot as Slot)
    }
}
