//! What each cell may still be, kept consistent with its neighbours, with undo.

use std::ops::Range;

use super::sets::{Set, Sets, Tag};
use super::twins::Twins;
use crate::lattice::{Lattice, Slot, opposite, sides};

/// A point in the wave's history to which it can return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mark(usize);

pub(crate) struct Wave<'a> {
    lattice: &'a Lattice,
    pub(crate) sets: &'a mut Sets,
    /// Empty for a slot that is not a cell, which makes it a neighbour that never changes.
    domains: Vec<Set>,
    /// Each change, with the domain from before it.
    trail: Vec<(u32, Set)>,
    /// How many of those the neighbours have been told of.
    told: usize,
    /// For each tracked set, how many cells lie within it.
    tallies: Vec<usize>,
    /// For each slot, whether it lies within any tracked set. Empty if there are none.
    is_tagged: Vec<bool>,
    /// For the tracked sets that are [listed](Self::list), which cells those are.
    lists: Vec<Option<Vec<Slot>>>,
    /// The cells that have come to lie within a tracked set, for the rules to look at.
    pub(super) tagged: Vec<Slot>,
    /// The cell that last ran out of pieces.
    pub(crate) culprit: Slot,
    /// On a symmetric map, whatever is learnt of a cell is learnt of its twin too.
    pub(crate) twins: Option<Twins>,
}

impl<'a> Wave<'a> {
    /// A wave of empty slots.
    pub(crate) fn new(lattice: &'a Lattice, sets: &'a mut Sets) -> Self {
        Self {
            lattice,
            domains: vec![Set::NONE; lattice.slot_count()],
            trail: Vec::new(),
            told: 0,
            tallies: vec![0; sets.tag_count()],
            is_tagged: vec![false; if sets.tag_count() > 0 { lattice.slot_count() } else { 0 }],
            lists: vec![None; sets.tag_count()],
            tagged: Vec::new(),
            culprit: 0,
            twins: None,
            sets,
        }
    }

    #[inline]
    pub(crate) fn domain(&self, slot: Slot) -> Set {
        self.domains[slot]
    }

    pub(crate) fn domains(&self) -> &[Set] {
        &self.domains
    }

    #[inline]
    pub(crate) fn is_open(&self, slot: Slot) -> bool {
        self.sets.has_many(self.domains[slot])
    }

    /// The piece in a decided cell, or the lowest in another.
    #[inline]
    pub(crate) fn piece(&self, slot: Slot) -> usize {
        self.sets.first(self.domains[slot])
    }

    #[inline]
    pub(crate) fn may_be(&self, slot: Slot, pieces: Set) -> bool {
        self.sets.meets(self.domains[slot], pieces)
    }

    #[inline]
    pub(crate) fn must_be(&self, slot: Slot, pieces: Set) -> bool {
        self.sets.within(self.domains[slot], pieces)
    }

    /// How many cells lie within a tracked set.
    #[inline]
    pub(crate) fn tally(&self, tag: Tag) -> usize {
        self.tallies[usize::from(tag)]
    }

    /// The cells among some slots that lie within any tracked set.
    #[inline]
    pub(crate) fn tagged_among(&self, slots: Range<Slot>) -> impl Iterator<Item = Slot> + '_ {
        let has_any = self.is_tagged[slots.clone()].iter().fold(false, |any, &is| any | is);
        (if has_any { slots } else { 0..0 }).filter(|&slot| self.is_tagged[slot])
    }

    /// Keeps a list of the cells within a tracked set, from the next [`load`](Self::load) on.
    pub(crate) fn list(&mut self, tag: Tag) {
        self.lists[usize::from(tag)].get_or_insert_default();
    }

    pub(crate) fn listed(&self, tag: Tag) -> Option<&[Slot]> {
        self.lists[usize::from(tag)].as_deref()
    }

    /// Starts afresh from each cell's limit, which is within `allowed`.
    ///
    /// Some pieces can stand only near the boundary. Taking those out of all deeper cells at once
    /// spares most of the grid any propagation.
    pub(crate) fn start(&mut self, limits: &[Set], allowed: Set) {
        const DEEPEST: usize = 6;
        let (lattice, mut domains, mut usual) = (self.lattice, limits.to_vec(), allowed);
        let (mut ring, mut is_near) =
            (Vec::from_iter(lattice.rim_cells()), vec![false; limits.len()]);
        ring.iter().for_each(|&slot| is_near[slot] = true);
        for _ in 0..DEEPEST {
            let deeper =
                self.sets.supports(usual).into_iter().fold(usual, |all, by| self.sets.and(all, by));
            if deeper == usual {
                for slot in lattice.cells().filter(|&slot| usual != allowed && !is_near[slot]) {
                    domains[slot] = self.sets.and(domains[slot], usual);
                }
                if lattice.cells().any(|slot| domains[slot].is_empty()) {
                    break;
                }
                self.load(&domains, usual);
                return ring.into_iter().for_each(|slot| self.touch(slot));
            }
            let beside = ring.iter().flat_map(|&slot| lattice.around(slot));
            ring = beside
                .filter(|&at| lattice.is_cell(at) && !std::mem::replace(&mut is_near[at], true))
                .collect();
            ring.iter().for_each(|&slot| domains[slot] = self.sets.and(domains[slot], deeper));
            usual = deeper;
        }
        self.load(limits, Set::NONE);
    }

    /// Starts afresh from `domains`. Neighbours are told of each that is not `usual`.
    pub(crate) fn load(&mut self, domains: &[Set], usual: Set) {
        self.domains.copy_from_slice(domains);
        self.commit();
        self.tallies.fill(0);
        self.is_tagged.fill(false);
        self.lists.iter_mut().flatten().for_each(Vec::clear);
        let usual = if self.sets.is_tagged(usual) { Set::NONE } else { usual };
        for (slot, &domain) in domains.iter().enumerate() {
            if domain != usual && !domain.is_empty() {
                self.trail.push((slot as u32, domain));
                self.retally(slot, Set::NONE, domain);
            }
        }
    }

    /// Replaces a domain with any other. The neighbours hear of it when the wave next propagates.
    #[inline]
    pub(crate) fn set(&mut self, slot: Slot, domain: Set) {
        let old = std::mem::replace(&mut self.domains[slot], domain);
        self.trail.push((slot as u32, old));
        self.retally(slot, old, domain);
    }

    /// Makes a cell look like a slot off the grid, until that is undone.
    pub(crate) fn hide(&mut self, slot: Slot) {
        self.set(slot, Set::NONE);
        self.told = self.trail.len();
    }

    /// Has the neighbours and the rules hear of a cell as if it had changed.
    #[inline]
    pub(crate) fn touch(&mut self, slot: Slot) {
        self.trail.push((slot as u32, self.domains[slot]));
        self.tagged.extend(self.sets.is_tagged(self.domains[slot]).then_some(slot));
    }

    /// Keeps only `pieces` in a cell, unless that leaves none. The neighbours hear of it when the
    /// wave next propagates.
    #[inline]
    pub(crate) fn restrict(&mut self, slot: Slot, pieces: Set) -> bool {
        let old = self.domains[slot];
        let new = self.sets.and(old, pieces);
        if new.is_empty() {
            self.culprit = slot;
        } else if new != old {
            self.set(slot, new);
        }
        !new.is_empty()
    }

    /// Tells the neighbours of each changed cell, and theirs in turn. False on a contradiction,
    /// after which the caller must undo or start again.
    pub(super) fn propagate(&mut self) -> bool {
        self.propagate_by(|_, _| 0x3F)
    }

    /// The same, but only across the sides that a network is certain to be on.
    pub(super) fn propagate_along(&mut self, network: usize) -> bool {
        self.propagate_by(|sets, domain| sets.presence(domain, network).certain)
    }

    #[inline]
    fn propagate_by(&mut self, across: impl Fn(&mut Sets, Set) -> u8) -> bool {
        while let Some(&(slot, _)) = self.trail.get(self.told) {
            self.told += 1;
            let (domain, beside) = (self.domains[slot as Slot], self.lattice.around(slot as Slot));
            let (supports, mut narrowed) = (self.sets.supports(domain), 0);
            // Which neighbours change is a coin toss to the processor, so none is branched on.
            for (side, &refused) in self.sets.refused(domain).iter().enumerate() {
                let shown = self.sets.shown(self.domains[beside[side]])[opposite(side)];
                narrowed |= u8::from(shown & refused != 0) << side;
            }
            for side in sides(narrowed & across(self.sets, domain)) {
                if !self.restrict(beside[side], supports[side]) {
                    return false;
                }
            }
            if !self.tell_twin(slot as Slot) {
                return false;
            }
        }
        true
    }

    #[inline]
    fn retally(&mut self, slot: Slot, old: Set, new: Set) {
        if !self.tallies.is_empty() && (self.sets.is_tagged(old) || self.sets.is_tagged(new)) {
            self.move_tags(slot, old, new);
        }
    }

    #[inline(never)]
    fn move_tags(&mut self, slot: Slot, old: Set, new: Set) {
        let (old, new) = (self.sets.tags(old), self.sets.tags(new));
        self.is_tagged[slot] = !new.is_empty();
        for tag in old.iter().filter(|tag| !new.contains(tag)).map(|&tag| usize::from(tag)) {
            self.tallies[tag] -= 1;
            if let Some(list) = &mut self.lists[tag] {
                list.iter().rposition(|&other| other == slot).map(|at| list.swap_remove(at));
            }
        }
        for tag in new.iter().filter(|tag| !old.contains(tag)).map(|&tag| usize::from(tag)) {
            self.tallies[tag] += 1;
            self.lists[tag].iter_mut().for_each(|list| list.push(slot));
            if self.tagged.last() != Some(&slot) {
                self.tagged.push(slot);
            }
        }
    }

    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark(self.trail.len())
    }

    pub(crate) fn undo(&mut self, mark: Mark) {
        while let Some((slot, old)) =
            (self.trail.len() > mark.0).then(|| self.trail.pop()).flatten()
        {
            let new = std::mem::replace(&mut self.domains[slot as Slot], old);
            self.retally(slot as Slot, new, old);
        }
        self.told = self.trail.len();
        self.tagged.clear();
    }

    /// Makes every change so far permanent. Nothing more follows from those not yet propagated.
    #[inline]
    pub(crate) fn commit(&mut self) {
        self.trail.clear();
        self.tagged.clear();
        self.told = 0;
    }

    /// The cells changed since `mark`, with repeats.
    pub(crate) fn changed_since(&self, mark: Mark) -> impl Iterator<Item = Slot> + '_ {
        self.trail[mark.0..].iter().map(|&(slot, _)| slot as Slot)
    }

    /// Commits, and if the sets made since there were `kept` take much room, forgets those that no
    /// cell holds. The caller must hold none of them.
    #[inline]
    pub(crate) fn tidy(&mut self, kept: &mut usize) {
        self.commit();
        if self.sets.is_crowded(*kept) {
            self.sets.forget(*kept, &mut self.domains);
            *kept = self.sets.count();
        }
    }
}
