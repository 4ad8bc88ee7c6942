//! What each cell may still be, kept consistent with its neighbours, with undo.

use std::ops::Range;

use super::sets::{Set, Sets, Tag};
use super::twins::Twins;
use crate::lattice::{ALL_SIDES, Lattice, Slot, opposite, sides};

/// A point in the wave's history to which it can return.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mark(usize);

/// One entry of the trail.
#[derive(Clone, Copy, Debug)]
struct Change {
    /// The slot, and in the low six bits the sides on which its neighbours may care.
    place: u32,
    old: Set,
}

impl Change {
    #[inline]
    fn new(slot: Slot, sides: u8, old: Set) -> Self {
        Self { place: (slot as u32) << 6 | u32::from(sides), old }
    }

    #[inline]
    fn slot(self) -> Slot {
        (self.place >> 6) as Slot
    }
}

pub(crate) struct Wave<'a> {
    lattice: &'a Lattice,
    pub(crate) sets: &'a mut Sets,
    /// Empty for a slot that is not a cell, which makes it a neighbour that never changes.
    domains: Vec<Set>,
    trail: Vec<Change>,
    /// How many of those the neighbours have been told of.
    told: usize,
    /// For each tracked set, how many cells lie within it.
    tallies: Vec<usize>,
    /// A bit for each slot that lies within any tracked set.
    is_tagged: Vec<u64>,
    /// For the tracked sets that are [listed](Self::list), which cells those are.
    lists: Vec<Option<Vec<Slot>>>,
    /// The cells that have come to lie within a tracked set, for the rules to look at.
    pub(super) tagged: Vec<Slot>,
    /// Whether a change goes no further than a cell that can still be plain ground. Little else would
    /// follow, and a choice that it rules out still fails at once when it is made.
    pub(crate) is_lazy: bool,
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
            is_tagged: vec![0; lattice.slot_count() / 64 + 1],
            lists: vec![None; sets.tag_count()],
            tagged: Vec::new(),
            is_lazy: false,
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

    /// Whether some slots have a cell that lies within a tracked set and passes `test`.
    #[inline]
    pub(crate) fn any_tagged(&self, mut slots: Range<Slot>, test: impl Fn(Slot) -> bool) -> bool {
        while !slots.is_empty() {
            let rest = self.is_tagged[slots.start / 64] >> (slots.start % 64);
            let slot = slots.start + rest.trailing_zeros() as usize;
            if slot < slots.end && rest != 0 && test(slot) {
                return true;
            }
            slots.start = 1 + if rest == 0 { slots.start | 63 } else { slot };
        }
        false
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
        self.is_tagged.fill(0);
        self.lists.iter_mut().flatten().for_each(Vec::clear);
        let usual = if self.sets.is_tagged(usual) { Set::NONE } else { usual };
        for (slot, &domain) in domains.iter().enumerate() {
            if domain != usual && !domain.is_empty() {
                self.trail.push(Change::new(slot, ALL_SIDES, domain));
                self.retally(slot, Set::NONE, domain);
            }
        }
    }

    /// Replaces a domain with any other. The neighbours hear of it when the wave next propagates.
    #[inline]
    pub(crate) fn set(&mut self, slot: Slot, domain: Set) {
        self.change(slot, domain, ALL_SIDES);
    }

    #[inline(always)]
    fn change(&mut self, slot: Slot, domain: Set, sides: u8) {
        let old = std::mem::replace(&mut self.domains[slot], domain);
        self.trail.push(Change::new(slot, sides, old));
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
        self.trail.push(Change::new(slot, ALL_SIDES, self.domains[slot]));
        self.tagged.extend(self.sets.is_tagged(self.domains[slot]).then_some(slot));
    }

    /// Whether [touching](Self::touch) a cell could have any effect.
    #[inline]
    pub(crate) fn has_news(&mut self, slot: Slot) -> bool {
        let domain = self.domains[slot];
        self.sets.supports(domain);
        self.narrowed(domain, &self.lattice.around(slot)) != 0
            || self.sets.is_tagged(domain)
            || self.twins.is_some()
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
        self.propagate_by(|_, _| ALL_SIDES)
    }

    /// The same, but only across the sides that a network is certain to be on.
    pub(super) fn propagate_along(&mut self, network: usize) -> bool {
        self.propagate_by(|sets, domain| sets.presence(domain, network).certain)
    }

    #[inline]
    fn propagate_by(&mut self, across: impl Fn(&mut Sets, Set) -> u8) -> bool {
        while let Some(&change) = self.trail.get(self.told) {
            self.told += 1;
            let (slot, news) = (change.slot(), change.place as u8 & ALL_SIDES);
            if news != 0 {
                let (domain, beside) = (self.domains[slot], self.lattice.around(slot));
                let supports = self.sets.supports(domain);
                let news = if news == ALL_SIDES { self.narrowed(domain, &beside) } else { news };
                for side in sides(news & across(self.sets, domain)) {
                    let (next, old) = (beside[side], self.domains[beside[side]]);
                    if old.is_empty() {
                        continue;
                    }
                    let (new, news) = self.sets.narrow(old, supports[side], self.is_lazy);
                    if new.is_empty() {
                        self.culprit = next;
                        return false;
                    } else if new != old {
                        self.change(next, new, news);
                    }
                }
            }
            if self.twins.is_some() && !self.tell_twin(slot) {
                return false;
            }
        }
        true
    }

    /// The sides on which a domain may narrow the cell beside it.
    #[inline(always)]
    fn narrowed(&self, domain: Set, beside: &[Slot; 6]) -> u8 {
        let mut narrowed = 0;
        // Which neighbours change is a coin toss to the processor, so none is branched on.
        for (side, &refused) in self.sets.refused(domain).iter().enumerate() {
            let shown = self.sets.shown(self.domains[beside[side]])[opposite(side)];
            narrowed |= u8::from(shown & refused != 0) << side;
        }
        narrowed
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
        let (word, bit) = (&mut self.is_tagged[slot / 64], 1 << (slot % 64));
        *word = if new.is_empty() { *word & !bit } else { *word | bit };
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
        while let Some(change) = (self.trail.len() > mark.0).then(|| self.trail.pop()).flatten() {
            let new = std::mem::replace(&mut self.domains[change.slot()], change.old);
            self.retally(change.slot(), new, change.old);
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

    /// Gives back the memory of a trail that has run over the whole grid.
    pub(crate) fn shrink(&mut self) {
        self.trail.shrink_to(1 << 14);
    }

    /// The cells changed since `mark`, with repeats.
    pub(crate) fn changed_since(&self, mark: Mark) -> impl Iterator<Item = Slot> + '_ {
        self.trail[mark.0..].iter().map(|change| change.slot())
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
