//! What each cell may still be, kept consistent with its neighbours, with undo.

use super::sets::{Set, Sets, Tag};
use crate::lattice::{Lattice, Slot};

/// A point in the wave's history to which it can return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mark(usize);

pub(crate) struct Wave<'a> {
    lattice: &'a Lattice,
    pub(crate) sets: &'a mut Sets,
    /// Empty for a slot that is not a cell, which makes it a neighbour that never changes.
    domains: Vec<Set>,
    trail: Vec<(u32, Set)>,
    /// The cells whose neighbours are yet to be told, each with the domain that they last heard of.
    queue: Vec<(u32, Set)>,
    /// For each tracked set, how many cells lie within it.
    tallies: Vec<usize>,
    /// For the tracked sets that are [listed](Self::list), which cells those are.
    lists: Vec<Option<Vec<Slot>>>,
    /// The cells that have come to lie within a tracked set, for the rules to look at.
    pub(super) tagged: Vec<Slot>,
    /// The cell that last ran out of pieces.
    pub(crate) culprit: Slot,
}

impl<'a> Wave<'a> {
    /// A wave of empty slots.
    pub(crate) fn new(lattice: &'a Lattice, sets: &'a mut Sets) -> Self {
        Self {
            lattice,
            domains: vec![Set::NONE; lattice.slot_count()],
            trail: Vec::new(),
            queue: Vec::new(),
            tallies: vec![0; sets.tag_count()],
            lists: vec![None; sets.tag_count()],
            tagged: Vec::new(),
            culprit: 0,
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

    /// Keeps a list of the cells within a tracked set, from the next [`load`](Self::load) on.
    pub(crate) fn list(&mut self, tag: Tag) {
        self.lists[usize::from(tag)].get_or_insert_default();
    }

    pub(crate) fn listed(&self, tag: Tag) -> Option<&[Slot]> {
        self.lists[usize::from(tag)].as_deref()
    }

    /// Starts afresh from `domains`. Neighbours are told of each that is not `usual`.
    pub(crate) fn load(&mut self, domains: &[Set], usual: Set) {
        self.domains.copy_from_slice(domains);
        self.trail.clear();
        self.queue.clear();
        self.tagged.clear();
        self.tallies.fill(0);
        self.lists.iter_mut().flatten().for_each(Vec::clear);
        let usual = if self.sets.is_tagged(usual) { Set::NONE } else { usual };
        for (slot, &domain) in domains.iter().enumerate() {
            if domain != usual && !domain.is_empty() {
                self.queue.push((slot as u32, Set::NONE));
                self.retally(slot, Set::NONE, domain);
            }
        }
    }

    /// Replaces a domain with any other. The neighbours hear of it when the wave next propagates.
    #[inline]
    pub(crate) fn set(&mut self, slot: Slot, domain: Set) {
        self.replace(slot, domain);
        self.queue.push((slot as u32, Set::NONE));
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
            self.shrink(slot, new);
        }
        !new.is_empty()
    }

    /// Like [`restrict`](Self::restrict), to a part of the cell's domain.
    #[inline]
    pub(crate) fn shrink(&mut self, slot: Slot, part: Set) {
        self.queue.push((slot as u32, self.domains[slot]));
        self.replace(slot, part);
    }

    /// Tells the neighbours of each changed cell, and theirs in turn. False on a contradiction,
    /// after which the caller must undo or start again.
    pub(super) fn propagate(&mut self) -> bool {
        let mut next = 0;
        while let Some(&(slot, heard)) = self.queue.get(next) {
            next += 1;
            if !self.tell_neighbours(slot as Slot, heard) {
                self.queue.clear();
                return false;
            }
        }
        self.queue.clear();
        true
    }

    #[inline]
    fn tell_neighbours(&mut self, slot: Slot, heard: Set) -> bool {
        let (before, now) = (self.sets.supports(heard), self.sets.supports(self.domains[slot]));
        let is_news = |side: usize| u8::from(before[side] != now[side]) << side;
        let news = if heard.is_empty() { 0x3F } else { (0..6).map(is_news).sum() };
        for side in crate::lattice::sides(news) {
            let next = self.lattice.beside(slot, side);
            let old = self.domains[next];
            let new = self.sets.and(old, now[side]);
            if new != old {
                if new.is_empty() {
                    self.culprit = next;
                    return false;
                }
                self.shrink(next, new);
            }
        }
        true
    }

    #[inline]
    fn replace(&mut self, slot: Slot, new: Set) {
        let old = std::mem::replace(&mut self.domains[slot], new);
        self.trail.push((slot as u32, old));
        self.retally(slot, old, new);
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
        self.queue.clear();
        self.tagged.clear();
    }

    /// Makes every change so far permanent.
    #[inline]
    pub(crate) fn commit(&mut self) {
        self.trail.clear();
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
