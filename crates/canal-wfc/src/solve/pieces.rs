//! Pieces: the variants of a tile set at each level, merged where no rule tells them apart.
//!
//! The solver places pieces, and one of each piece's variants is drawn at the end, so decorative
//! copies of a tile cost it nothing.

use std::ops::{Index, Range};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::adjacency::Label;
use crate::TileSet;
use crate::tiles::Entry;

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) labels: [Label; 6],
    /// The wet sides.
    pub(crate) wet: u8,
    /// Whether its water may face the boundary.
    pub(crate) is_flagged: bool,
    pub(crate) level: u8,
    is_levelled: bool,
    /// For each side, the sides of its channel.
    pub(crate) channels: [u8; 6],
    /// The tile of its first variant. Every rule treats the others alike.
    pub(crate) tile: usize,
    /// The variants that it stands for: an index into `Pieces::kinds`.
    kind: usize,
}

impl Piece {
    pub(crate) fn socket(&self, side: usize) -> usize {
        self.labels[side].0
    }

    pub(crate) fn height(&self, side: usize) -> Option<u8> {
        self.labels[side].1
    }

    pub(crate) fn is_levelled(&self) -> bool {
        self.is_levelled
    }

    /// The sides whose socket passes `test`.
    #[inline]
    pub(crate) fn sides_where(&self, test: impl Fn(usize) -> bool) -> u8 {
        (0..6).map(|side| u8::from(test(self.socket(side))) << side).sum()
    }

    /// A variant at `level`, if that keeps all six of its heights within `levels`.
    fn new(variant: &Entry, is_flagged: bool, kind: usize, level: u8, levels: u8) -> Option<Self> {
        let mut labels = [(0, None); 6];
        for (side, label) in labels.iter_mut().enumerate() {
            let height = level.checked_add_signed(variant.rise[side]).filter(|&at| at < levels)?;
            let is_levelled = variant.levelled >> side & 1 == 1;
            *label = (usize::from(variant.sockets[side]), is_levelled.then_some(height));
        }
        let (wet, channels, tile) = (variant.wet, variant.joined, usize::from(variant.tile));
        let is_levelled = variant.levelled != 0;
        Some(Self { labels, wet, is_flagged, level, is_levelled, channels, tile, kind })
    }
}

/// Variants that are merged, and their pieces from the lowest level up. Those with no levelled side
/// need only one piece, and those whose rises span more than the levels have none.
#[derive(Clone, Debug)]
struct Kind {
    variants: Vec<u16>,
    /// How many variants the kinds before it have.
    first: usize,
    pieces: Range<usize>,
    rises: bool,
    is_levelled: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Pieces {
    list: Vec<Piece>,
    kinds: Vec<Kind>,
    /// For each variant, an index into `kinds`.
    kind_of: Vec<usize>,
    pub(crate) levels: u8,
}

impl Pieces {
    /// Tiles merge only if each list of `distinctions` has the same flag for them. With no such
    /// lists, not even the rotations of one tile do.
    pub(crate) fn new(tiles: &TileSet, distinctions: Option<&[Vec<bool>]>, levels: u8) -> Self {
        let mut known = FxHashMap::default();
        let class = |tile: usize| {
            let flags: Vec<bool> = distinctions.into_iter().flatten().map(|of| of[tile]).collect();
            *known.entry(flags).or_insert(tile)
        };
        let classes: Vec<usize> = (0..tiles.tiles().len()).map(class).collect();
        let count = tiles.table().len();
        let (mut list, mut kinds, mut kind_of) = (
            Vec::with_capacity(2 * count),
            Vec::<Kind>::with_capacity(count),
            Vec::with_capacity(count),
        );
        let mut known = FxHashMap::with_capacity_and_hasher(count, FxBuildHasher);
        for (index, variant) in tiles.table().iter().enumerate() {
            let tile = usize::from(variant.tile);
            let is_flagged = tiles.tiles()[tile].allow_as_boundary_port();
            let class = distinctions.map_or(index, |_| classes[tile]);
            let key = (variant.sockets, variant.joined, variant.rise, is_flagged, class);
            let kind = *known.entry(key).or_insert_with(|| {
                let (first, kind) = (list.len(), kinds.len());
                let at = |level: u8| Piece::new(variant, is_flagged, kind, level, levels);
                let most = if variant.levelled == 0 { 1 } else { usize::MAX };
                list.extend((0..levels).filter_map(at).take(most));
                let rises = variant.rise != [0; 6];
                kinds.push(Kind {
                    variants: Vec::new(),
                    first: 0,
                    pieces: first..list.len(),
                    rises,
                    is_levelled: variant.levelled != 0,
                });
                kind
            });
            kinds[kind].variants.push(index as u16);
            kind_of.push(kind);
        }
        (1..kinds.len())
            .for_each(|at| kinds[at].first = kinds[at - 1].first + kinds[at - 1].variants.len());
        Self { list, kinds, kind_of, levels }
    }

    pub(crate) fn len(&self) -> usize {
        self.list.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Piece> + Clone {
        self.list.iter()
    }

    /// The pieces in runs that differ only in their level.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Range<usize>> {
        self.kinds.iter().map(|kind| kind.pieces.clone()).filter(|run| !run.is_empty())
    }

    /// For each piece, a value that does not depend on its level.
    pub(crate) fn by_run<T: Copy>(&self, mut value: impl FnMut(&Piece) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.len());
        self.runs().for_each(|run| values.resize(run.end, value(&self.list[run.start])));
        values
    }

    #[inline]
    pub(crate) fn variants(&self, piece: usize) -> &[u16] {
        &self.kinds[self.list[piece].kind].variants
    }

    /// Whether any side of a piece stands above or below its cell.
    pub(crate) fn rises(&self, piece: usize) -> bool {
        self.kinds[self.list[piece].kind].rises
    }

    pub(crate) fn of_variant(&self, variant: usize) -> Range<usize> {
        self.kinds[self.kind_of[variant]].pieces.clone()
    }

    /// The piece for a variant at a level, if it can stand there.
    #[inline]
    pub(crate) fn at_level(&self, variant: u16, level: u8) -> Option<usize> {
        let pieces = self.of_variant(variant.into());
        let lowest = self.list.get(pieces.start).filter(|_| !pieces.is_empty())?;
        if pieces.len() == 1 && !lowest.is_levelled() {
            return Some(pieces.start);
        }
        Some(pieces.start + usize::from(level.checked_sub(lowest.level)?))
            .filter(|piece| pieces.contains(piece))
    }

    /// The running totals of the variants' weights, which start again for each kind.
    pub(crate) fn totals(&self, weights: &[u64]) -> Vec<u64> {
        let mut totals = Vec::with_capacity(self.kind_of.len());
        for kind in &self.kinds {
            let mut total = 0;
            for &variant in &kind.variants {
                total += weights[usize::from(variant)];
                totals.push(total);
            }
        }
        totals
    }

    /// The part of [`totals`](Self::totals) for a piece's variants.
    #[inline]
    pub(crate) fn totals_of<'t>(&self, piece: usize, totals: &'t [u64]) -> &'t [u64] {
        let kind = &self.kinds[self.list[piece].kind];
        &totals[kind.first..][..kind.variants.len()]
    }

    /// Each piece's weight, from the [`totals`](Self::totals). A variant's is spread over the levels.
    pub(crate) fn weights(&self, totals: &[u64]) -> Vec<u64> {
        let weight = |kind: &Kind| {
            let total = totals[kind.first + kind.variants.len() - 1];
            if kind.is_levelled { total.div_ceil(self.levels.into()) } else { total }
        };
        let weights: Vec<u64> = self.kinds.iter().map(weight).collect();
        self.list.iter().map(|piece| weights[piece.kind]).collect()
    }
}

impl Index<usize> for Pieces {
    type Output = Piece;

    #[inline]
    fn index(&self, piece: usize) -> &Piece {
        &self.list[piece]
    }
}
