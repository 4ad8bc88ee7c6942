//! Sets of pieces, each stored once and named by a number.
//!
//! A solve meets few different sets, and asks the same about them again and again. So the table is
//! built as they come, and an intersection or a step of propagation is then one look-up, however
//! many pieces there are. The numbers depend on what the table has seen, so no result may.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::adjacency::{Adjacency, JointMask};
use crate::lattice::{ALL_SIDES, opposite};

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
    pub(crate) fn number(self) -> u32 {
        self.0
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

/// What two sets share.
#[derive(Clone, Copy, Debug, Default)]
struct Shared {
    of: [Set; 2],
    both: Set,
    /// What [`Sets::narrow`] gives with it when eager and when lazy, once that has been asked.
    news: [Option<u8>; 2],
}

#[derive(Clone, Debug)]
pub(crate) struct Sets {
    adjacency: Arc<Adjacency>,
    pieces: usize,
    words: usize,
    all: Set,
    /// The piece that fills most of the open ground, if one does.
    pub(super) ground: Option<usize>,
    /// `words` for each set.
    bits: Vec<u64>,
    entries: Vec<Entry>,
    /// For each network, the pieces that have it on each side, and then those without it.
    masks: Vec<[Set; 7]>,
    /// For each set, one for each network.
    presences: Vec<Presence>,
    tracked: Vec<Set>,
    tags: Vec<Tag>,
    /// The sets of several pieces by the hash of their bits, with linear probing.
    index: Vec<Set>,
    /// Recent intersections, by hash.
    shared: Vec<Shared>,
    /// For each set that has been [listed](Self::list), its stretch of `listed`.
    lists: Vec<Range<u32>>,
    listed: Vec<u16>,
    /// For each joint and side, once asked: what may stand beside it, and what may in its place.
    beside: Vec<[Set; 6]>,
    akin: Vec<[Set; 6]>,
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
        let room = 2 * pieces + 256;
        let mut sets = Self {
            beside: vec![[Set::UNKNOWN; 6]; adjacency.joint_count()],
            akin: vec![[Set::UNKNOWN; 6]; adjacency.joint_count()],
            lists: Vec::new(),
            listed: Vec::new(),
            adjacency: Arc::new(adjacency),
            pieces,
            words,
            all: Set::NONE,
            ground: None,
            bits: Vec::with_capacity(room * words),
            entries: Vec::with_capacity(room),
            masks: vec![[Set::NONE; 7]; masks.len()],
            presences: Vec::new(),
            tracked: Vec::new(),
            tags: Vec::new(),
            index: Vec::new(),
            shared: Vec::new(),
            fitting: std::array::from_fn(|_| {
                FxHashMap::with_capacity_and_hasher(96, FxBuildHasher)
            }),
            scratch: vec![0; words],
            epoch: 0,
        };
        sets.push();
        sets.entries[0].shown = [0; 6];
        for piece in 0..pieces {
            sets.scratch[piece / 64] = 1 << (piece % 64);
            sets.push();
            sets.scratch[piece / 64] = 0;
        }
        sets.reindex(4 * pieces + 1024);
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

    /// The set with a bit for each piece.
    pub(super) fn of_bits(&mut self, bits: &[u64]) -> Set {
        self.scratch.copy_from_slice(bits);
        self.enter()
    }

    #[inline]
    pub(crate) fn such_that(&mut self, test: impl Fn(usize) -> bool) -> Set {
        for (at, word) in self.scratch.iter_mut().enumerate() {
            let pieces = (64 * at..self.pieces.min(64 * at + 64)).rev();
            *word = pieces.fold(0, |word, piece| word << 1 | u64::from(test(piece)));
        }
        self.enter()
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

    /// The pieces of a set that is not empty. It is quicker than `iter` for one that comes up often.
    #[inline]
    pub(crate) fn list(&mut self, set: Set) -> &[u16] {
        if self.lists.get(set.at()).is_none_or(Range::is_empty) {
            self.add_list(set);
        }
        let Range { start, end } = self.lists[set.at()];
        &self.listed[start as usize..end as usize]
    }

    #[cold]
    fn add_list(&mut self, set: Set) {
        let (start, bits) = (self.listed.len(), &self.bits[set.at() * self.words..][..self.words]);
        self.listed.extend(members(bits).map(|piece| piece as u16));
        self.lists.resize(self.count(), 0..0);
        self.lists[set.at()] = start as u32..self.listed.len() as u32;
    }

    #[inline]
    pub(crate) fn and(&mut self, a: Set, b: Set) -> Set {
        let known = &self.shared[self.shared_at(a, b)];
        if known.of == [a, b] { known.both } else { self.intersect(a, b) }
    }

    /// Like [`and`](Self::and), and gives the sides on which that changes the supports of `domain`. If
    /// it leaves one piece they are all six, so that every decided cell is checked against the next.
    ///
    /// If `is_lazy`, there are none while a cell can still be plain ground.
    #[inline]
    pub(crate) fn narrow(&mut self, domain: Set, by: Set, is_lazy: bool) -> (Set, u8) {
        let known = &self.shared[self.shared_at(domain, by)];
        match known.news[usize::from(is_lazy)] {
            Some(news) if known.of == [domain, by] => (known.both, news),
            _ => self.find_news(domain, by, is_lazy),
        }
    }

    #[inline(never)]
    fn find_news(&mut self, domain: Set, by: Set, is_lazy: bool) -> (Set, u8) {
        let both = self.and(domain, by);
        let is_ground = |set: Set| is_lazy && self.ground.is_some_and(|it| self.contains(set, it));
        let news = match (is_ground(domain), is_ground(both)) {
            _ if !self.has_many(both) => ALL_SIDES,
            (_, true) => 0,
            (true, _) => ALL_SIDES,
            _ => {
                let [old, new] = [domain, both].map(|set| self.supports(set));
                (0..6).map(|side| u8::from(old[side] != new[side]) << side).sum()
            }
        };
        let (at, of) = (self.shared_at(domain, by), [domain, by]);
        if self.shared[at].of != of {
            self.shared[at] = Shared { of, both, news: [None; 2] };
        }
        self.shared[at].news[usize::from(is_lazy)] = Some(news);
        (both, news)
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

    /// The pieces that may stand on one side of a piece.
    #[inline]
    pub(crate) fn beside(&mut self, piece: usize, side: usize) -> Set {
        let joint = usize::from(self.adjacency.label(piece, side));
        if self.beside[joint][side] == Set::UNKNOWN {
            self.scratch.fill(0);
            self.adjacency.add_fitting(joint, side, &mut self.scratch);
            self.beside[joint][side] = self.enter();
        }
        self.beside[joint][side]
    }

    /// The pieces that could meet on one side something that `piece` could.
    #[inline]
    pub(crate) fn akin(&mut self, piece: usize, side: usize) -> Set {
        let joint = usize::from(self.adjacency.label(piece, side));
        if self.akin[joint][side] == Set::UNKNOWN {
            // A side that nothing meets can still face the boundary.
            self.akin[joint][side] = match self.beside(piece, side) {
                Set::NONE => self.all,
                beside => self.supports(beside)[opposite(side)],
            };
        }
        self.akin[joint][side]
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
        let (mut possible, mut certain) = (0, 0);
        for (side, on) in on.into_iter().enumerate() {
            let words = self.bits(set).iter().zip(self.bits(on));
            let (with, without) =
                words.fold((0, 0), |(a, b), (own, on)| (a | own & on, b | own & !on));
            possible |= u8::from(with != 0) << side;
            certain |= u8::from(without == 0) << side;
        }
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

    /// A copy to solve with, once all the sets to track are known. It has room to grow.
    pub(crate) fn fork(&self) -> Self {
        fn roomy<T: Clone>(old: &[T]) -> Vec<T> {
            let mut new = Vec::with_capacity(3 * old.len());
            new.extend_from_slice(old);
            new
        }
        let mut sets = Self {
            adjacency: self.adjacency.clone(),
            bits: roomy(&self.bits),
            entries: roomy(&self.entries),
            masks: self.masks.clone(),
            presences: roomy(&self.presences),
            tracked: self.tracked.clone(),
            tags: Vec::with_capacity(self.count()),
            index: self.index.clone(),
            shared: self.shared.clone(),
            lists: Vec::new(),
            listed: Vec::new(),
            beside: self.beside.clone(),
            akin: self.akin.clone(),
            fitting: self.fitting.clone(),
            scratch: self.scratch.clone(),
            ..*self
        };
        sets.retag();
        sets
    }

    fn retag(&mut self) {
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
        (self.count() - kept) * (self.words + 20) + self.listed.len() / 4 > Self::ROOM
    }

    /// Forgets all but the first `kept` sets and those in `live`, which get new numbers.
    pub(crate) fn forget(&mut self, kept: usize, live: &mut [Set]) {
        let young = self.bits.split_off(kept * self.words);
        self.entries.truncate(kept);
        self.entries.iter_mut().for_each(|entry| entry.supports = [Set::UNKNOWN; 6]);
        self.presences.truncate(kept * self.masks.len());
        (self.lists, self.listed) = Default::default();
        self.beside.iter_mut().chain(&mut self.akin).for_each(|six| *six = [Set::UNKNOWN; 6]);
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
        self.shared[at] = Shared { of: [a, b], both, news: [None; 2] };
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
        let len = if self.has_many(set) { self.len(set) as usize } else { 1 };
        let mut entry = self.entries[set.at()];
        let shown = self.adjacency.shown(self.bits(set), len);
        for (side, shown) in shown.into_iter().enumerate() {
            if self.adjacency.has_masks(side) {
                let known = self.fitting[side].get(&shown).copied();
                let found = known.unwrap_or_else(|| self.find_fitting(side, shown));
                (entry.shown[side], (entry.supports[side], entry.refused[side])) =
                    (fold(shown), found);
                continue;
            }
            let bits = &self.bits[set.at() * self.words..][..self.words];
            let (adjacency, scratch) = (&*self.adjacency, &mut self.scratch[..]);
            scratch.fill(0);
            adjacency
                .each_shown(bits, len, side, |at| _ = adjacency.add_fitting(at, side, scratch));
            entry.supports[side] = self.enter();
        }
        self.entries[set.at()] = entry;
        entry.supports
    }

    #[inline(never)]
    fn find_fitting(&mut self, side: usize, shown: JointMask) -> (Set, u64) {
        let (adjacency, scratch) = (&*self.adjacency, &mut self.scratch[..]);
        scratch.fill(0);
        let joints = [shown as u64, (shown >> 64) as u64];
        let met =
            members(&joints).fold(0, |met, at| met | adjacency.add_fitting(at, side, scratch));
        let refused = fold(adjacency.all_joints(opposite(side)) & !met);
        let found = (self.enter(), refused);
        self.fitting[side].insert(shown, found);
        found
    }

    /// The number of the set in `scratch`.
    fn enter(&mut self) -> Set {
        let mut pieces = members(&self.scratch);
        match [pieces.next(), pieces.next()] {
            [None, _] => return Set::NONE,
            [Some(piece), None] => return Set::only(piece),
            _ => drop(pieces),
        }
        let at = self.place(&self.scratch);
        if !self.index[at].is_empty() {
            return self.index[at];
        }
        let set = self.push();
        self.index[at] = set;
        self.tag(set);
        if 2 * self.count() > self.index.len() {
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
        if self.tracked.is_empty() {
            return;
        }
        let (first_tag, piece) = (self.tags.len() as u32, self.first(set));
        for (tag, &tracked) in self.tracked.iter().enumerate() {
            if self.contains(tracked, piece) && (!self.has_many(set) || self.within(set, tracked)) {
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
        let differs =
            |set: Set| self.bits(set).iter().zip(bits).fold(0, |any, (a, b)| any | a ^ b) != 0;
        while !self.index[at].is_empty() && differs(self.index[at]) {
            at = (at + 1) & (self.index.len() - 1);
        }
        at
    }

    /// Makes an index of at least `len` entries, and forgets the intersections.
    fn reindex(&mut self, len: usize) {
        self.index = vec![Set::NONE; len.next_power_of_two()];
        self.shared = vec![Shared::default(); self.index.len().min(1 << 17)];
        for set in (self.pieces as u32 + 1..self.count() as u32).map(Set) {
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
        let mates: Vec<_> = (0..40).map(|socket| vec![socket]).collect();
        let mut sets = Sets::new(Adjacency::new(&labels, &mates), Vec::new());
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
