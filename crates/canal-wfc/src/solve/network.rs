//! The things that run from tile to tile: the water, each of the config's networks, and any other
//! lines that the tiles draw.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Rule;
use super::pieces::{Piece, Pieces};
use super::sets::{Set, Sets};
use crate::TileSet;
use crate::disjoint::DisjointSets;
use crate::lattice::sides;

/// The most kinds of line that are drawn although no rule names them.
const MOST_UNNAMED: usize = 4;

/// How a network runs through one piece. A strand is a group of sides that are joined inside it: a
/// junction has one strand, an aqueduct two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Strands {
    /// The sides that the network is on.
    pub(crate) sides: u8,
    /// For each side, the sides of its strand; 0 where the network is not.
    pub(crate) of: [u8; 6],
}

impl Strands {
    fn new(piece: &Piece, on: u8) -> Self {
        let of = std::array::from_fn(|side| (on >> side & 1) * (piece.channels[side] & on));
        Self { sides: on, of }
    }

    /// The sides of each strand.
    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        let mut left = self.sides;
        std::iter::from_fn(move || {
            let strand = *self.of.get(left.trailing_zeros() as usize)?;
            left &= !strand;
            Some(strand)
        })
    }

    /// Without the strands that make up `gone`.
    pub(crate) fn without(mut self, gone: u8) -> Self {
        self.sides &= !gone;
        sides(gone).for_each(|side| self.of[side] = 0);
        self
    }
}

/// A network before its pieces are sorted.
pub(super) struct Outline {
    /// A flag for each socket of the set.
    pub(super) sockets: Vec<bool>,
    /// The rule that makes it one connected whole, if any does.
    pub(super) whole: Option<Rule>,
}

impl Outline {
    pub(super) fn masks(&self, pieces: &Pieces) -> Vec<u8> {
        pieces.by_run(|piece| piece.sides_where(|socket| self.sockets[socket]))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Network {
    /// The rule that makes it one connected whole, if any does.
    pub(crate) whole: Option<Rule>,
    /// Whether it is thin lines on open ground. Those are drawn before the fill, since ground that
    /// is placed first would box them in.
    pub(crate) is_sparse: bool,
    /// For each piece.
    pub(crate) strands: Vec<Strands>,
    /// For each piece, the network's sides that may face a side that is not the network's.
    pub(crate) shores: Vec<u8>,
    pub(crate) has_shores: bool,
    /// The pieces that have a side on which it must go on.
    pub(crate) lined: Vec<Range<usize>>,
    /// Whether any piece has several strands.
    pub(crate) has_crossings: bool,
    pub(crate) most_strands: usize,
    /// The pieces in which two sides are joined; for a side with itself, those that have it on.
    pub(crate) through: [[Set; 6]; 6],
    /// The pieces without the network.
    pub(crate) bare: Set,
    /// The pieces that only carry it from one side to another.
    pub(crate) plain: Set,
    /// The pieces in which it stops, and those in which it branches.
    pub(crate) ends: Set,
    pub(crate) forks: Set,
    /// The pieces that have two or more sides at which it must go on, and not as a line.
    pub(crate) rooms: Set,
    /// The pieces that hold none of the other networks.
    pub(crate) alone: Set,
    /// For each mask, the pieces that have it on those sides, and on no other but shores.
    pub(crate) exactly: Vec<Set>,
    shapes: FxHashMap<Strands, Set>,
}

impl Network {
    pub(super) fn new(
        outline: &Outline,
        (tiles, pieces): (&TileSet, &Pieces),
        weights: &[u64],
        sets: &mut Sets,
    ) -> Self {
        let own = &outline.sockets;
        let is_shore: Vec<bool> = (0..own.len())
            .map(|at| own[at] && tiles.met_by(at).iter().any(|mate| !own[mate]))
            .collect();
        let strands = pieces.by_run(|piece| Strands::new(piece, piece.sides_where(|at| own[at])));
        let masks: Vec<u8> = strands.iter().map(|strands| strands.sides).collect();
        let shores = pieces.by_run(|piece| piece.sides_where(|at| is_shore[at]));
        // Each piece is filed under its shape, its masks and its turns: a place among `filed`.
        let (mut shapes, words) = (FxHashMap::default(), pieces.len().div_ceil(64));
        let (masks_from, shapes_from) = (36, 36 + 64);
        let mut filed = vec![0_u64; shapes_from * words];
        for run in pieces.runs() {
            let (shape, shores, next) = (strands[run.start], shores[run.start], shapes.len());
            let nth = *shapes.entry(shape).or_insert(next);
            filed.resize((shapes_from + shapes.len()) * words, 0);
            let mut file = |place: usize| {
                run.clone().for_each(|at| filed[place * words + at / 64] |= 1 << (at % 64));
            };
            file(shapes_from + nth);
            let firm = shape.sides & !shores;
            let masks = (firm..=firm | shores).filter(|mask| mask & !shores == firm);
            masks.for_each(|mask| file(masks_from + usize::from(mask)));
            for from in sides(shape.sides) {
                sides(shape.of[from]).filter(|&to| to >= from).for_each(|to| file(6 * from + to));
            }
        }
        let filed: Vec<Set> = filed.chunks(words).map(|bits| sets.of_bits(bits)).collect();
        let with_strand = |sets: &mut Sets, test: fn(Strands, u32) -> bool| {
            let passes = |own: Strands| own.iter().any(|strand| test(own, strand.count_ones()));
            sets.of(pieces.runs().filter(|run| passes(strands[run.start])).flatten())
        };
        let is_line = |mask: u8| mask.count_ones() == 2 && mask & (mask << 1 | mask >> 5) == 0;
        let lines = sets.such_that(|piece| is_line(masks[piece]));
        // For each joint and side, once asked.
        let mut leads_to_line = vec![[None; 6]; sets.adjacency().joint_count()];
        let is_room = |&piece: &usize| {
            let is_wide = |&side: &usize| {
                let joint = usize::from(sets.adjacency().label(piece, side));
                !*leads_to_line[joint][side].get_or_insert_with(|| {
                    let beside = sets.beside(piece, side);
                    sets.meets(beside, lines)
                })
            };
            sides(masks[piece] & !shores[piece]).filter(is_wide).count() > 1
        };
        let rooms: Vec<usize> = (0..pieces.len()).filter(is_room).collect();
        let mut lined: Vec<_> =
            pieces.runs().filter(|run| masks[run.start] & !shores[run.start] != 0).collect();
        lined.dedup_by(|next, run| (run.end == next.start).then(|| run.end = next.end).is_some());
        let most_strands = shapes.keys().map(|shape| shape.iter().count()).fold(1, usize::max);
        Self {
            lined,
            whole: outline.whole,
            rooms: sets.of(rooms),
            is_sparse: is_sparse(&masks, (tiles, pieces), weights),
            has_shores: shores.iter().any(|&shores| shores != 0),
            has_crossings: most_strands > 1,
            most_strands,
            through: std::array::from_fn(|a| {
                std::array::from_fn(|b| filed[6 * a.min(b) + a.max(b)])
            }),
            bare: sets.such_that(|piece| masks[piece] == 0),
            plain: with_strand(sets, |own, sides| sides == 2 && own.sides.count_ones() == 2),
            ends: with_strand(sets, |_, sides| sides == 1),
            forks: with_strand(sets, |_, sides| sides > 2),
            alone: sets.all(),
            exactly: filed[masks_from..shapes_from].to_vec(),
            shapes: shapes
                .into_iter()
                .map(|(shape, nth)| (shape, filed[shapes_from + nth]))
                .collect(),
            strands,
            shores,
        }
    }

    /// The pieces that have it on a side.
    #[inline]
    pub(crate) fn on(&self, side: usize) -> Set {
        self.through[side][side]
    }

    /// The pieces through which it runs in just this way.
    pub(crate) fn shape(&self, strands: Strands) -> Set {
        self.shapes.get(&strands).copied().unwrap_or(Set::NONE)
    }

    /// The sides of a piece on which it must go on into the next cell.
    #[inline]
    pub(crate) fn firm_sides(&self, piece: usize) -> u8 {
        self.strands[piece].sides & !self.shores[piece]
    }
}

/// Whether the pieces with a side in `masks` have under half of the weight, and are mostly a line
/// that passes between sides that blank ground could face.
fn is_sparse(masks: &[u8], (tiles, pieces): (&TileSet, &Pieces), weights: &[u64]) -> bool {
    let mut faces_ground = vec![false; tiles.sockets().len()];
    for at in pieces.runs().map(|run| run.start).filter(|&at| masks[at] == 0) {
        let piece = &pieces[at];
        let socket = piece.socket(0);
        let is_blank = piece.sides_where(|other| other == socket) == 0x3F && weights[at] > 0;
        if is_blank && tiles.met_by(socket).iter().any(|mate| mate == socket) {
            tiles.met_by(socket).iter().for_each(|mate| faces_ground[mate] = true);
        }
    }
    let (mut all, mut own, mut lines) = (0, 0, 0);
    for run in pieces.runs() {
        let (piece, on, weight) =
            (&pieces[run.start], masks[run.start], weights[run].iter().sum::<u64>());
        let is_line = on.count_ones() == 2 && on | piece.sides_where(|at| faces_ground[at]) == 0x3F;
        all += u128::from(weight);
        own += u128::from(weight) * u128::from(on != 0);
        lines += u128::from(weight) * u128::from(is_line);
    }
    lines > 0 && 2 * own < all && 5 * lines >= 2 * own
}

/// The kinds of sparse line that can end and are in none of `named`, the heaviest first. They are
/// found from the sockets alone, so being wet makes no difference.
pub(super) fn unnamed_lines(
    named: &[Outline],
    (tiles, pieces): (&TileSet, &Pieces),
    weights: &[u64],
) -> Vec<Outline> {
    let count = tiles.sockets().len();
    let mut kinds = DisjointSets::new(count);
    (0..count).for_each(|at| tiles.met_by(at).iter().for_each(|mate| _ = kinds.join(at, mate)));
    let kinds_of = |piece: &Piece, kinds: &mut DisjointSets| {
        let shown: [usize; 6] = std::array::from_fn(|side| kinds.find(piece.socket(side)));
        shown.map(|kind| (kind, shown.iter().filter(|&&other| other == kind).count()))
    };
    // Ground is any kind that fills a tile. A tile that has nothing but ground and one side each of
    // two other kinds, as a lock's gate does, carries one line.
    let mut is_ground = vec![false; count];
    let firsts = || pieces.runs().map(|run| &pieces[run.start]);
    for piece in firsts() {
        let kind = kinds.find(piece.socket(0));
        is_ground[kind] |= (1..6).all(|side| kinds.find(piece.socket(side)) == kind);
    }
    let mut lines = kinds.clone();
    for piece in firsts() {
        let mut rest = kinds_of(piece, &mut kinds).into_iter().filter(|at| !is_ground[at.0]);
        if let [Some((a, 1)), Some((b, 1)), None] = [(); 3].map(|()| rest.next()) {
            lines.join(a, b);
        }
    }
    let (mut weight_of, mut can_end) = (vec![0; count], vec![false; count]);
    let weighed = pieces.runs().map(|run| (&pieces[run.start], weights[run].iter().sum::<u64>()));
    for (piece, weight) in weighed.filter(|&(_, weight)| weight > 0) {
        for (line, sides) in kinds_of(piece, &mut lines).into_iter().filter(|at| !is_ground[at.0]) {
            weight_of[line] += u128::from(weight) * u128::from(sides == 2);
            can_end[line] |= sides == 1;
        }
    }
    for socket in (0..count).filter(|&at| named.iter().any(|outline| outline.sockets[at])) {
        can_end[lines.find(socket)] = false;
    }
    let mut found: Vec<usize> = (0..count).filter(|&at| can_end[at] && weight_of[at] > 0).collect();
    found.sort_by_key(|&line| std::cmp::Reverse(weight_of[line]));
    let outline = |line: usize| {
        let sockets = (0..count).map(|socket| lines.find(socket) == line).collect();
        Outline { sockets, whole: None }
    };
    let outlines = found.into_iter().take(MOST_UNNAMED).map(outline);
    outlines.filter(|line| is_sparse(&line.masks(pieces), (tiles, pieces), weights)).collect()
}
