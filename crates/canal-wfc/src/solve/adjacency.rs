//! Which pieces may stand beside which.

use std::ops::Range;

use super::sets::members;
use crate::lattice::opposite;

/// What a side shows: its socket, and its height if that is levelled.
pub(crate) type Label = (usize, Option<u8>);

/// The pieces that show one label on one side, and those that may then stand on that side. Both
/// are stretches of `Adjacency::words`.
#[derive(Debug)]
struct Joint {
    showing: Range<usize>,
    fitting: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct Adjacency {
    joints: [Vec<Joint>; 6],
    /// For each piece, its joint on each side.
    numbers: Vec<[u16; 6]>,
    /// The words of each set that are not zero, with their places. With many labels, most are zero.
    words: Vec<(usize, u64)>,
}

impl Adjacency {
    /// For pieces that show `labels`, where `mates` gives the sockets that one meets.
    pub(crate) fn new(labels: &[[Label; 6]], mates: impl Fn(usize) -> Vec<usize>) -> Self {
        let sorted: [Vec<(Label, usize)>; 6] = std::array::from_fn(|side| {
            let mut all: Vec<_> = labels.iter().map(|six| six[side]).zip(0..).collect();
            all.sort_unstable();
            all
        });
        let (mut numbers, mut words) = (vec![[0; 6]; labels.len()], Vec::new());
        let mut bits = vec![0_u64; labels.len().div_ceil(64)];
        let mut store = |pieces: &mut dyn Iterator<Item = usize>| {
            pieces.for_each(|piece| bits[piece / 64] |= 1 << (piece % 64));
            let start = words.len();
            words.extend(bits.iter_mut().map(std::mem::take).enumerate().filter(|at| at.1 != 0));
            start..words.len()
        };
        let joints = std::array::from_fn(|side| {
            let facing = &sorted[opposite(side)];
            let between = |low: Label, high: Label| {
                let [from, to] = [low, high].map(|end| facing.partition_point(|at| at.0 < end));
                facing[from..to].iter().map(|at| at.1)
            };
            let mut joints = Vec::new();
            for group in sorted[side].chunk_by(|a, b| a.0 == b.0) {
                group.iter().for_each(|at| numbers[at.1][side] = joints.len() as u16);
                let (socket, height) = group[0].0;
                let (low, high) = height.map_or((0, u8::MAX), |height| (height, height + 1));
                let meeting = |mate: usize| {
                    let unlevelled = between((mate, None), (mate, Some(0)));
                    unlevelled.chain(between((mate, Some(low)), (mate, Some(high))))
                };
                joints.push(Joint {
                    showing: store(&mut group.iter().map(|at| at.1)),
                    fitting: store(&mut mates(socket).into_iter().flat_map(meeting)),
                });
            }
            joints
        });
        Self { joints, numbers, words }
    }

    pub(crate) fn piece_count(&self) -> usize {
        self.numbers.len()
    }

    /// A number for what a piece shows on a side.
    #[inline]
    pub(crate) fn label(&self, piece: usize, side: usize) -> u16 {
        self.numbers[piece][side]
    }

    /// Adds to `out` the pieces that show on `side` what `piece` does.
    pub(super) fn add_showing(&self, piece: usize, side: usize, out: &mut [u64]) {
        self.add(&self.joints[side][usize::from(self.label(piece, side))].showing, out);
    }

    /// Adds to `out` the pieces that may stand on `side` of any of the `len` pieces in `set`.
    #[inline]
    pub(super) fn add_fitting(&self, set: &[u64], len: usize, side: usize, out: &mut [u64]) {
        let joints = &self.joints[side];
        if len < joints.len() {
            let joint = |piece: usize| &joints[usize::from(self.label(piece, side))];
            return members(set).for_each(|piece| self.add(&joint(piece).fitting, out));
        }
        for Joint { showing, fitting } in joints {
            if self.words[showing.clone()].iter().any(|&(at, word)| set[at] & word != 0) {
                self.add(fitting, out);
            }
        }
    }

    #[inline]
    fn add(&self, words: &Range<usize>, out: &mut [u64]) {
        self.words[words.clone()].iter().for_each(|&(at, word)| out[at] |= word);
    }
}
