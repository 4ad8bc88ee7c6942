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
    /// The joints of the opposite side that it meets.
    meets: JointMask,
}

/// Some of the joints of one side, a bit for each. It is of no use for a side with more joints.
pub(crate) type JointMask = u128;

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
        let mut joints: [Vec<Joint>; 6] = std::array::from_fn(|side| {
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
                    meets: 0,
                    fitting: store(&mut mates(socket).into_iter().flat_map(meeting)),
                });
            }
            joints
        });
        for (side, joints) in joints.iter_mut().enumerate() {
            for joint in joints {
                for &(at, word) in &words[joint.fitting.clone()] {
                    let labels = members(std::slice::from_ref(&word))
                        .map(|bit| numbers[64 * at + bit][opposite(side)]);
                    joint.meets |= labels
                        .fold(0, |all, label| all | 1 << (u32::from(label) % JointMask::BITS));
                }
            }
        }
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

    /// Whether masks can tell the joints of a side apart, and those of the opposite one.
    #[inline]
    pub(super) fn has_masks(&self, side: usize) -> bool {
        self.joints[side].len().max(self.joints[opposite(side)].len()) <= JointMask::BITS as usize
    }

    /// All the joints of a side that [has masks](Self::has_masks).
    pub(super) fn all_joints(&self, side: usize) -> JointMask {
        (0..self.joints[side].len()).fold(0, |all, joint| all | 1 << joint)
    }

    /// Calls `visit` with each joint that the `len` pieces of `set` show on a side, perhaps again.
    #[inline]
    pub(super) fn each_shown(
        &self,
        set: &[u64],
        len: usize,
        side: usize,
        mut visit: impl FnMut(usize),
    ) {
        let joints = &self.joints[side];
        if len < 2 * joints.len() {
            return members(set).for_each(|piece| visit(self.label(piece, side).into()));
        }
        for (nth, Joint { showing, .. }) in joints.iter().enumerate() {
            if self.words[showing.clone()].iter().any(|&(at, word)| set[at] & word != 0) {
                visit(nth);
            }
        }
    }

    /// Adds to `out` the pieces that may stand beside a joint, and gives the joints that they show.
    #[inline]
    pub(super) fn add_fitting(&self, joint: usize, side: usize, out: &mut [u64]) -> JointMask {
        self.add(&self.joints[side][joint].fitting, out);
        self.joints[side][joint].meets
    }

    #[inline]
    fn add(&self, words: &Range<usize>, out: &mut [u64]) {
        self.words[words.clone()].iter().for_each(|&(at, word)| out[at] |= word);
    }
}
