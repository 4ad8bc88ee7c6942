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
    /// The same as masks.
    masks: Vec<[JointMask; 6]>,
    /// The words of each set that are not zero, with their places. With many labels, most are zero.
    words: Vec<(usize, u64)>,
}

impl Adjacency {
    /// For pieces that show `labels`, where `mates` has the sockets that each meets.
    pub(crate) fn new(labels: &[[Label; 6]], mates: &[Vec<usize>]) -> Self {
        let (mut numbers, mut words) = (vec![[0; 6]; labels.len()], Vec::new());
        // For each side, its labels in order, and the pieces that show each.
        let shown: [Vec<(Label, Range<usize>)>; 6] = std::array::from_fn(|side| {
            let key = |(piece, six): (usize, &[Label; 6])| {
                let (socket, height) = six[side];
                (socket as u64) << 48
                    | height.map_or(0, |at| 1 + u64::from(at)) << 32
                    | piece as u64
            };
            let mut keys: Vec<u64> = labels.iter().enumerate().map(key).collect();
            keys.sort_unstable();
            let joint = |(joint, group): (usize, &[u64])| {
                let start = words.len();
                for piece in group.iter().map(|&key| key as u32 as usize) {
                    numbers[piece][side] = joint as u16;
                    match words[start..].last_mut() {
                        Some((at, word)) if *at == piece / 64 => *word |= 1 << (piece % 64),
                        _ => words.push((piece / 64, 1_u64 << (piece % 64))),
                    }
                }
                (labels[group[0] as u32 as usize][side], start..words.len())
            };
            keys.chunk_by(|a, b| a >> 32 == b >> 32).enumerate().map(joint).collect()
        });
        let bit = |joint: usize| 1 << (joint as u32 % JointMask::BITS);
        let mut bits = vec![0_u64; labels.len().div_ceil(64)];
        let joints = std::array::from_fn(|side| {
            let facing = &shown[opposite(side)];
            let joint = |((socket, height), showing): (Label, Range<usize>)| {
                let mut meets = 0;
                for &mate in &mates[socket] {
                    let first = facing.partition_point(|other| other.0.0 < mate);
                    let alike = facing[first..].iter().take_while(|other| other.0.0 == mate);
                    for (nth, ((_, theirs), showing)) in alike.enumerate() {
                        if height.zip(*theirs).is_none_or(|(a, b)| a == b) {
                            meets |= bit(first + nth);
                            words[showing.clone()].iter().for_each(|&(at, word)| bits[at] |= word);
                        }
                    }
                }
                let start = words.len();
                words
                    .extend(bits.iter_mut().map(std::mem::take).enumerate().filter(|at| at.1 != 0));
                Joint { showing, fitting: start..words.len(), meets }
            };
            shown[side].iter().cloned().map(joint).collect()
        });
        let masks = numbers.iter().map(|six| six.map(|joint| bit(joint.into()))).collect();
        Self { joints, numbers, masks, words }
    }

    /// The most joints on one side.
    pub(crate) fn joint_count(&self) -> usize {
        self.joints.iter().map(Vec::len).max().unwrap_or(0)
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
        JointMask::MAX.unbounded_shr(JointMask::BITS - self.joints[side].len() as u32)
    }

    /// The joints that the `len` pieces of `set` show on each side that has masks.
    pub(super) fn shown(&self, set: &[u64], len: usize) -> [JointMask; 6] {
        let mut shown = [0; 6];
        if len < 8 * self.joints[0].len() {
            for masks in members(set).map(|piece| &self.masks[piece]) {
                (0..6).for_each(|side| shown[side] |= masks[side]);
            }
        } else {
            for side in (0..6).filter(|&side| self.has_masks(side)) {
                self.each_shown(set, len, side, |joint| shown[side] |= 1 << joint);
            }
        }
        shown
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
