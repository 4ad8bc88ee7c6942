//! The ways in which a line can pass through one cell, and what each costs the router.

use std::cmp::Reverse;

use super::canvas::Canvas;
use super::router::{INSIDE, Step};
use super::sets::Set;
use crate::lattice::{Slot, sides};

/// What it costs to leave a side to be led on.
const LOOSE_END: i32 = 16;
/// What a piece of weight 0 costs.
pub(super) const WEIGHTLESS: i32 = 60;

/// One way through a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) enters: u8,
    pub(super) leaves: u8,
    /// Whether it brings in a second strand.
    pub(super) is_crossing: bool,
    /// Whether a cheaper move leaves by the same side.
    pub(super) is_rare: bool,
    /// The heights at which it enters and leaves.
    pub(super) heights: [Option<u8>; 2],
    pub(super) label: u16,
    pub(super) piece: u16,
    pub(super) cost: i32,
    pub(super) pieces: Set,
}

impl Move {
    pub(super) fn through(self, slot: u32) -> Step {
        let (enters, leaves, piece) = (self.enters.into(), self.leaves.into(), self.piece.into());
        Step { slot: slot as Slot, enters, leaves, pieces: self.pieces, piece }
    }
}

/// A piece's way through a cell, packed so that it sorts by its fields in order: the side, the label
/// and whether it crosses; how many loose ends it leaves; and the piece.
#[derive(Clone, Copy)]
struct Way(u64);

impl Way {
    fn new((leaves, label, is_crossing): (usize, u16, bool), loose: u32, piece: usize) -> Self {
        let exit = (leaves as u64) << 24 | u64::from(label) << 8 | u64::from(is_crossing);
        Self(exit << 24 | u64::from(loose) << 16 | piece as u64)
    }

    fn exit(self) -> (u8, u16, bool) {
        ((self.0 >> 48) as u8, (self.0 >> 32) as u16, self.0 >> 24 & 1 == 1)
    }

    fn loose(self) -> u8 {
        (self.0 >> 16) as u8
    }

    fn piece(self) -> usize {
        usize::from(self.0 as u16)
    }
}

/// One move for each side and label, by the pieces that leave the fewest other sides to be led on,
/// and one more by those that cross another strand. They are in the order of their sides.
pub(super) fn list_moves(
    canvas: &mut Canvas<'_>,
    index: usize,
    pool: Set,
    enters: usize,
    laid: u8,
) -> Vec<Move> {
    let (network, weights) = (&canvas.model.networks[index], &canvas.model.weights);
    let sets = &mut *canvas.wave.sets;
    let pool = sets.and(pool, network.on(enters));
    let pool = sets.favouring(pool, network.alone);
    let (certain, mut ways) = (sets.presence(pool, index).certain, Vec::with_capacity(64));
    for piece in sets.iter(pool) {
        let (strand, firm) = (network.strands[piece].of[enters], network.firm_sides(piece));
        // A strand that touches what is laid either branches from it or ends by joining it.
        let is_joining = strand & laid != 0 && laid >> enters & 1 == 0;
        let onward = if is_joining { strand & laid } else { strand & !(1 << enters) };
        let stops = strand & firm & !(1 << enters) == 0 && !is_joining;
        for leaves in sides(onward | u8::from(stops) << INSIDE) {
            let label = if leaves == INSIDE { 0 } else { sets.adjacency().label(piece, leaves) };
            let loose = firm & !(laid | 1 << enters | 1 << leaves);
            let is_crossing = loose & !strand & !certain != 0;
            // Open water leads anywhere, and would otherwise make every course a string of ponds.
            let loose = (loose & strand).count_ones() + u32::from(network.shores[piece] != 0);
            ways.push(Way::new((leaves, label, is_crossing), loose, piece).0);
        }
    }
    ways.sort_unstable();
    let ways: Vec<Way> = ways.into_iter().map(Way).collect();
    let groups = || {
        let all = ways.chunk_by(|a, b| a.exit() == b.exit());
        all.map(|all| &all[..all.partition_point(|way| way.loose() == all[0].loose())])
    };
    let weight = |group: &[Way]| group.iter().map(|way| u128::from(weights[way.piece()])).sum();
    let total: u128 = groups().map(weight).sum();
    let as_move = |group: &[Way]| {
        let ((leaves, label, is_crossing), loose) = (group[0].exit(), group[0].loose());
        let pieces = || group.iter().map(|way| way.piece());
        let piece = pieces().min_by_key(|&piece| Reverse(weights[piece])).unwrap_or(0);
        let rarity = (16 * total).checked_div(weight(group));
        let rarity = rarity.map_or(WEIGHTLESS, |odds| quarter_log(odds.min(1 << 14) as u64) - 16);
        let pieces = if group.len() == 1 { Set::only(piece) } else { sets.of(pieces()) };
        let cost = if total == 0 { 0 } else { rarity } + LOOSE_END * i32::from(loose);
        let heights = [enters, leaves.into()]
            .map(|side| (side != INSIDE).then(|| canvas.model.pieces[piece].height(side))?);
        let (enters, piece) = (enters as u8, piece as u16);
        Move { enters, leaves, is_crossing, is_rare: false, heights, label, piece, cost, pieces }
    };
    let mut moves: Vec<Move> = groups().map(as_move).collect();
    // Where every way has sides to spare, as in open water, that is no reason to search elsewhere.
    if network.has_shores || network.plain.is_empty() {
        let least = moves.iter().map(|way| way.cost).min().unwrap_or(0);
        moves.iter_mut().for_each(|way| way.cost -= (least - 6).max(0));
    }
    for alike in moves.chunk_by_mut(|a, b| a.leaves == b.leaves) {
        let least = alike.iter().map(|way| way.cost).min().unwrap_or(0);
        alike.iter_mut().for_each(|way| way.is_rare = way.cost > least + 8);
    }
    moves
}

/// Four times the logarithm of a number from 1 to 2¹⁶ − 1.
pub(super) const fn quarter_log(number: u64) -> i32 {
    number.pow(4).ilog2() as i32
}
