//! Sets of pieces, each stored once and named by a number.
//!
//! A solve meets few different sets, and asks the same about them again and again. So the table is
//! built as they come, and an intersection or a step of propagation is then one look-up, however
//! many pieces there are. The numbers depend on what the table has seen, so no result may.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::adjacency::{Adjacency, JointMask};
use crate::lattice::opposite;

/// A set of pieces. Number 0 is the empty set, and the sets of one piece come next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Set(u32);

impl Set {
    pub(crate) const NONE: Self = Self(0);
    const UNKNOWN: Self = Self(u32::MAX);

    #[inline]
    pub(crate) fn only(piece: usize) -> Self {
        Self(piece as u32 + 1)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self == Self::NONE
    }

    #[inline]
    fn at(self) -> usize {
        self.0 as usize
    }
}

/// Names a [tracked](Sets::track) set.
pub(crate) type Tag = u16;

/// Where one network may lie in a cell, given the cell's domain.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Presence {
    /// The sides on which some piece has it, and those on which all do.
    pub(crate) possible: u8,
    pub(crate) certain: u8,
    /// Whether every piece has it somewhere.
    pub(crate) is_bound: bool,
    is_known: bool,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// What may stand on each side, once that has been asked.
    supports: [Set; 6],
    /// On each side, the joints that the next cell may not show back, and those that it shows itself.
    /// They are [folded](fold), and hold all joints where that is not known.
    refused: [u64; 6],
    shown: [u64; 6],
    /// The tracked sets that it lies within: a stretch of `Sets::tags`.
    first_tag: u32,
    tag_count: u32,
}

impl Entry {
    const NEW: Self = Self {
        supports: [Set::UNKNOWN; 6],
        refused: [u64::MAX; 6],
        shown: [u64::MAX; 6],
        first_tag: 0,
        tag_count: 0,
    };
}

#[derive(Clone, Debug)]
pub(crate) struct Sets {
    adjacency: Arc<Adjacency>,
    pieces: usize,
    words: usize,
    all: Set,
    /// `words` for each set.
    bits: Vec<u64>,
    entries: Vec<Entry>,
    /// For each network, the pieces that have it on each side, and then those without it.
    masks: Vec<[Set; 7]>,
    /// For each set, one for each network.
    presences: Vec<Presence>,
    tracked: Vec<Set>,
    tags: Vec<Tag>,
    /// The sets by the hash of their bits, with linear probing.
    index: Vec<Set>,
    /// Recent intersections by hash: two sets, and what they share.
    shared: Vec<[Set; 3]>,
    /// For each side, by the joints shown there: the support, and the joints refused.
    fitting: [FxHashMap<JointMask, (Set, u64)>; 6],
    scratch: Vec<u64>,
    /// How often sets have been forgotten. Whoever keeps sets between solves must watch it.
    pub(crate) epoch: u32,
}

impl Sets {
    /// The words' worth of sets, about 30 MB, from which it pays to forget some.
    const ROOM: usize = 1 << 22;

    /// `masks` has, for each network, the sides that each piece has it on.
    pub(crate) fn new(adjacency: Adjacency, masks: Vec<Vec<u8>>) -> Self {
        let pieces = adjacency.piece_count();
        let words = pieces.div_ceil(64).max(1);
        let mut sets = Self {
            adjacency: Arc::new(adjacency),
            pieces,
            words,
            all: Set::NONE,
            bits: Vec::new(),
            entries: Vec::new(),
            masks: vec![[Set::NONE; 7]; masks.len()],
            presences: Vec::new(),
            tracked: Vec::new(),
            tags: Vec::new(),
            index: Vec::new(),
            shared: Vec::new(),
            fitting: Default::default(),
            scratch: vec![0; words],
            epoch: 0,
        };
        sets.push();
        sets.entries[0].shown = [0; 6];
        sets.reindex(4 * pieces + 1024);
        (0..pieces).for_each(|piece| _ = sets.of([piece]));
        sets.all = sets.of(0..pieces);
        for (network, masks) in masks.iter().enumerate() {
            let suits = |piece: usize, side| {
                if side < 6 { masks[piece] >> side & 1 == 1 } else { masks[piece] == 0 }
            };
            sets.masks[network] =
                std::array::from_fn(|side: usize| sets.such_that(|piece| suits(piece, side)));
        }
        sets
    }

    #[inline]
    pub(crate) fn all(&self) -> Set {
        self.all
    }

    pub(crate) fn adjacency(&self) -> &Adjacency {
        &self.adjacency
    }

    pub(crate) fn of(&mut self, pieces: impl IntoIterator<Item = usize>) -> Set {
        self.scratch.fill(0);
        pieces.into_iter().for_each(|piece| self.scratch[piece / 64] |= 1 << (piece % 64));
        self.enter()
    }

    pub(crate) fn such_that(&mut self, test: impl Fn(usize) -> bool) -> Set {
        self.of((0..self.pieces).filter(|&piece| test(piece)))
    }

    /// Whether there is still a choice to make.
    #[inline]
    pub(crate) fn has_many(&self, set: Set) -> bool {
        set.at() > self.pieces
    }

    /// The lowest piece, or 0 for the empty set.
    #[inline]
    pub(crate) fn first(&self, set: Set) -> usize {
        match self.has_many(set) {
            true => self.iter(set).next().unwrap_or(0),
            false => set.at().saturating_sub(1),
        }
    }

    #[inline]
    pub(crate) fn contains(&self, set: Set, piece: usize) -> bool {
        self.bits[set.at() * self.words + piece / 64] >> (piece % 64) & 1 == 1
    }

    pub(crate) fn len(&self, set: Set) -> u32 {
        self.bits(set).iter().map(|word| word.count_ones()).sum()
    }

    #[inline]
    pub(crate) fn iter(&self, set: Set) -> impl Iterator<Item = usize> + Clone + '_ {
        members(self.bits(set))
    }

    #[inline]
    pub(crate) fn and(&mut self, a: Set, b: Set) -> Set {
        let at = self.shared_at(a, b);
        match self.shared[at] {
            [first, second, both] if (first, second) == (a, b) => both,
            _ => self.intersect(a, b),
        }
    }

    pub(crate) fn or(&mut self, a: Set, b: Set) -> Set {
        self.combine(a, b, |a, b| a | b)
    }

    pub(crate) fn without(&mut self, a: Set, b: Set) -> Set {
        if b.is_empty() { a } else { self.combine(a, b, |a, b| a & !b) }
    }

    pub(crate) fn not(&mut self, set: Set) -> Set {
        self.without(self.all, set)
    }

    /// The part of `set` inside `preferred`, or all of it if that part is empty.
    #[inline]
    pub(crate) fn favouring(&mut self, set: Set, preferred: Set) -> Set {
        let both = self.and(set, preferred);
        if both.is_empty() { set } else { both }
    }

    #[inline]
    pub(crate) fn meets(&self, a: Set, b: Set) -> bool {
        self.bits(a).iter().zip(self.bits(b)).any(|(a, b)| a & b != 0)
    }

    #[inline]
    pub(crate) fn within(&self, a: Set, b: Set) -> bool {
        self.bits(a).iter().zip(self.bits(b)).all(|(a, b)| a & !b == 0)
    }

    /// For each side, the pieces that may stand there beside some piece of `set`.
    #[inline]
    pub(crate) fn supports(&mut self, set: Set) -> [Set; 6] {
        let supports = self.entries[set.at()].supports;
        if supports[0] == Set::UNKNOWN { self.find_supports(set) } else { supports }
    }

    /// On each side, joints that the next cell may not show back. With [`shown`](Self::shown), it
    /// tells at a glance that most neighbours need no narrowing.
    #[inline]
    pub(crate) fn refused(&self, set: Set) -> &[u64; 6] {
        &self.entries[set.at()].refused
    }

    #[inline]
    pub(crate) fn shown(&self, set: Set) -> &[u64; 6] {
        &self.entries[set.at()].shown
    }

    /// The pieces that show on `side` what `piece` does.
    pub(crate) fn showing(&mut self, piece: usize, side: usize) -> Set {
        self.scratch.fill(0);
        self.adjacency.add_showing(piece, side, &mut self.scratch);
        self.enter()
    }

    #[inline]
    pub(crate) fn presence(&mut self, set: Set, network: usize) -> Presence {
        let known = self.presences[set.at() * self.masks.len() + network];
        if known.is_known { known } else { self.find_presence(set, network) }
    }

    #[inline(never)]
    fn find_presence(&mut self, set: Set, network: usize) -> Presence {
        let [on @ .., bare] = self.masks[network];
        let sides =
            |test: &dyn Fn(Set) -> bool| (0..6).map(|side| u8::from(test(on[side])) << side).sum();
        let (possible, certain) =
            (sides(&|on| self.meets(set, on)), sides(&|on| self.within(set, on)));
        let presence =
            Presence { possible, certain, is_bound: !self.meets(set, bare), is_known: true };
        self.presences[set.at() * self.masks.len() + network] = presence;
        presence
    }

    /// Has every wave count the cells whose domains lie within `set`. Call it before any solve.
    pub(crate) fn track(&mut self, set: Set) -> Tag {
        let known = self.tracked.iter().position(|&other| other == set);
        known.unwrap_or_else(|| {
            self.tracked.push(set);
            self.tracked.len() - 1
        }) as Tag
    }

    /// Brings the tags up to date, once all the sets to track are known.
    pub(crate) fn retag(&mut self) {
        self.tags.clear();
        (1..self.entries.len()).for_each(|at| self.tag(Set(at as u32)));
    }

    pub(crate) fn tag_count(&self) -> usize {
        self.tracked.len()
    }

    /// The tracked sets that `set` lies within.
    #[inline]
    pub(crate) fn tags(&self, set: Set) -> &[Tag] {
        let Entry { first_tag, tag_count, .. } = self.entries[set.at()];
        &self.tags[first_tag as usize..][..tag_count as usize]
    }

    #[inline]
    pub(crate) fn is_tagged(&self, set: Set) -> bool {
        self.entries[set.at()].tag_count != 0
    }

    /// How many sets there are. Those so far outlast a [`forget`](Self::forget) from here on.
    pub(crate) fn count(&self) -> usize {
        self.entries.len()
    }

    /// Whether the sets since there were `kept` take much room.
    #[inline]
    pub(crate) fn is_crowded(&self, kept: usize) -> bool {
        (self.count() - kept) * (self.words + 20) > Self::ROOM
    }

    /// Forgets all but the first `kept` sets and those in `live`, which get new numbers.
    pub(crate) fn forget(&mut self, kept: usize, live: &mut [Set]) {
        let young = self.bits.split_off(kept * self.words);
        self.entries.truncate(kept);
        self.entries.iter_mut().for_each(|entry| entry.supports = [Set::UNKNOWN; 6]);
        self.presences.truncate(kept * self.masks.len());
        self.retag();
        self.reindex(self.index.len());
        (self.fitting, self.epoch) = (Default::default(), self.epoch + 1);
        for set in live.iter_mut().filter(|set| set.at() >= kept) {
            self.scratch.copy_from_slice(&young[(set.at() - kept) * self.words..][..self.words]);
            *set = self.enter();
        }
    }

    #[inline]
    fn bits(&self, set: Set) -> &[u64] {
        &self.bits[set.at() * self.words..][..self.words]
    }

    #[inline]
    fn shared_at(&self, a: Set, b: Set) -> usize {
        let hash = (u64::from(a.0) << 32 | u64::from(b.0)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (hash >> 44) as usize & (self.shared.len() - 1)
    }

    #[inline(never)]
    fn intersect(&mut self, a: Set, b: Set) -> Set {
        let both = self.combine(a, b, |a, b| a & b);
        let at = self.shared_at(a, b);
        self.shared[at] = [a, b, both];
        both
    }

    #[inline]
    fn combine(&mut self, a: Set, b: Set, merge: impl Fn(u64, u64) -> u64) -> Set {
        let [ours, theirs] = [a, b].map(|set| &self.bits[set.at() * self.words..][..self.words]);
        let mut changed = 0;
        for ((word, &ours), &theirs) in self.scratch.iter_mut().zip(ours).zip(theirs) {
            *word = merge(ours, theirs);
            changed |= *word ^ ours;
        }
        if changed == 0 { a } else { self.enter() }
    }

    #[inline(never)]
    fn find_supports(&mut self, set: Set) -> [Set; 6] {
        let (len, mut entry) = (self.len(set) as usize, self.entries[set.at()]);
        for side in 0..6 {
            let bits = &self.bits[set.at() * self.words..][..self.words];
            let (adjacency, scratch) = (&*self.adjacency, &mut self.scratch[..]);
            if !adjacency.has_masks(side) {
                scratch.fill(0);
                adjacency
                    .each_shown(bits, len, side, |at| _ = adjacency.add_fitting(at, side, scratch));
                entry.supports[side] = self.enter();
                continue;
            }
            let mut shown: JointMask = 0;
            adjacency.each_shown(bits, len, side, |joint| shown |= 1 << joint);
            if !self.fitting[side].contains_key(&shown) {
                scratch.fill(0);
                let joints = (0..JointMask::BITS as usize).filter(|joint| shown >> joint & 1 == 1);
                let met = joints.fold(0, |met, at| met | adjacency.add_fitting(at, side, scratch));
                let refused = fold(adjacency.all_joints(opposite(side)) & !met);
                let support = self.enter();
                self.fitting[side].insert(shown, (support, refused));
            }
            entry.shown[side] = fold(shown);
            (entry.supports[side], entry.refused[side]) = self.fitting[side][&shown];
        }
        self.entries[set.at()] = entry;
        entry.supports
    }

    /// The number of the set in `scratch`.
    fn enter(&mut self) -> Set {
        let at = self.place(&self.scratch);
        if !self.index[at].is_empty() || self.scratch.iter().all(|&word| word == 0) {
            return self.index[at];
        }
        let set = self.push();
        self.index[at] = set;
        self.tag(set);
        if 3 * self.count() > self.index.len() {
            self.reindex(4 * self.index.len());
        }
        set
    }

    fn push(&mut self) -> Set {
        self.bits.extend_from_slice(&self.scratch);
        self.entries.push(Entry::NEW);
        self.presences.resize(self.count() * self.masks.len(), Presence::default());
        Set(self.count() as u32 - 1)
    }

    fn tag(&mut self, set: Set) {
        let (first_tag, piece) = (self.tags.len() as u32, self.first(set));
        for (tag, &tracked) in self.tracked.iter().enumerate() {
            if self.contains(tracked, piece) && self.within(set, tracked) {
                self.tags.push(tag as Tag);
            }
        }
        let entry = &mut self.entries[set.at()];
        (entry.first_tag, entry.tag_count) = (first_tag, self.tags.len() as u32 - first_tag);
    }

    /// Where a set is in the index, or would go.
    #[inline]
    fn place(&self, bits: &[u64]) -> usize {
        let mix = |hash: u64, &word: &u64| {
            (hash.rotate_left(29) ^ word ^ word >> 31).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let mut at = (bits.iter().fold(0, mix) >> (64 - self.index.len().ilog2())) as usize;
        let differs = |set: Set| self.bits(set).iter().zip(bits).any(|(a, b)| a != b);
        while !self.index[at].is_empty() && differs(self.index[at]) {
            at = (at + 1) & (self.index.len() - 1);
        }
        at
    }

    /// Makes an index of at least `len` entries, and forgets the intersections.
    fn reindex(&mut self, len: usize) {
        self.index = vec![Set::NONE; len.next_power_of_two()];
        self.shared = vec![[Set::NONE; 3]; (2 * self.index.len()).min(1 << 17)];
        for set in (1..self.count() as u32).map(Set) {
            let at = self.place(self.bits(set));
            self.index[at] = set;
        }
    }
}

/// A mask in one word, in which two joints share each bit.
fn fold(mask: JointMask) -> u64 {
    mask as u64 | (mask >> 64) as u64
}

/// The positions of the ones, in order.
#[inline]
pub(super) fn members(bits: &[u64]) -> impl Iterator<Item = usize> + Clone + '_ {
    let (mut at, mut word) = (0, bits[0]);
    std::iter::from_fn(move || {
        while word == 0 {
            at += 1;
            word = *bits.get(at)?;
        }
        let bit = word.trailing_zeros() as usize;
        word &= word - 1;
        Some(64 * at + bit)
    })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use hexgeo::Rng;

    use super::*;

    #[test]
    fn numbers_agree_with_plain_sets_while_old_ones_are_forgotten() {
        let mut rng = Rng::new(1);
        let labels: Vec<[(usize, Option<u8>); 6]> =
            (0..150).map(|_| [0; 6].map(|_| (rng.index(40), None))).collect();
        let mut sets = Sets::new(Adjacency::new(&labels, |socket| vec![socket]), Vec::new());
        let (kept, mut live) = (sets.count(), [sets.all(); 20]);
        let mut plain = vec![BTreeSet::from_iter(0..150); 20];
        for round in 0..3000 {
            let [new, a, b, side] = [20, 20, 20, 6].map(|len| rng.index(len));
            plain[new] = (0..rng.below(90)).map(|_| rng.index(150)).collect();
            live[new] = sets.of(plain[new].iter().copied());
            let support = sets.supports(live[b])[side];
            live[a] = sets.and(live[a], support);
            let shown: Vec<_> = plain[b].iter().map(|&piece| labels[piece][side]).collect();
            plain[a].retain(|&piece| shown.contains(&labels[piece][opposite(side)]));
            if round % 500 == 0 {
                sets.forget(kept, &mut live);
                assert!(sets.count() <= kept + 20);
            }
            assert!((0..20).all(|at| sets.iter(live[at]).eq(plain[at].iter().copied())));
        }
    }
}
