//! Pieces: the variants of a tile set at each level, merged where the solver cannot tell them apart.
//!
//! Variants that look the same to every rule are one piece. The solver places pieces, and one of
//! each piece's variants is drawn at the end, so decorative copies of a tile cost it nothing.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::TileSet;
use crate::tiles::Entry;

#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) sockets: [u8; 6],
    /// The wet sides.
    pub(crate) wet: u8,
    /// Whether its water may face the boundary.
    pub(crate) flagged: bool,
    pub(crate) level: u8,
    /// The height of each levelled side.
    pub(crate) heights: [Option<u8>; 6],
    /// For each side, the sides of its channel.
    pub(crate) joined: [u8; 6],
    /// The variants it stands for.
    pub(crate) variants: Vec<u16>,
}

/// What a side shows: its socket, and its height if that is levelled.
pub(crate) type Label = (u8, Option<u8>);

impl Piece {
    pub(crate) fn labels(&self) -> [Label; 6] {
        std::array::from_fn(|side| (self.sockets[side], self.heights[side]))
    }

    pub(crate) fn meets(tiles: &TileSet, (a, here): Label, (b, there): Label) -> bool {
        tiles.meets_mask(a.into()) >> b & 1 == 1
            && here.zip(there).is_none_or(|(here, there)| here == there)
    }

    pub(crate) fn is_levelled(&self) -> bool {
        self.heights != [None; 6]
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    pub(crate) pieces: Vec<Piece>,
    /// The pieces of each variant, from its lowest level up. One with no levelled side needs only
    /// one, and one whose rises span more than the levels has none.
    pub(crate) pieces_of: Vec<Range<usize>>,
}

impl Palette {
    /// Only tiles with equal `classes` merge; with no classes, nothing does.
    pub(crate) fn new(tiles: &TileSet, classes: Option<&[usize]>, levels: u8) -> Self {
        let mut palette = Self { pieces: Vec::new(), pieces_of: Vec::new() };
        let mut known = BTreeMap::new();
        for (index, variant) in tiles.table().iter().enumerate() {
            let tile = usize::from(variant.tile);
            let flagged = variant.wet != 0 && tiles.tiles()[tile].allow_as_boundary_port();
            let class = classes.map_or(index, |classes| classes[tile]);
            let sides = [
                variant.sockets.map(|s| s as u8),
                variant.joined,
                variant.rise.map(i8::cast_unsigned),
            ];
            let sides = sides.map(|six| six.iter().fold(0, |key, &s| key << 8 | u64::from(s)));
            let pieces = known.entry((sides, flagged, class)).or_insert_with(|| {
                let first = palette.pieces.len();
                let copies =
                    (0..levels).filter_map(|level| piece_at(variant, flagged, level, levels));
                palette.pieces.extend(copies.take(if variant.levelled == 0 {
                    1
                } else {
                    usize::MAX
                }));
                first..palette.pieces.len()
            });
            palette.pieces[pieces.clone()].iter_mut().for_each(|p| p.variants.push(index as u16));
            palette.pieces_of.push(pieces.clone());
        }
        palette
    }

    /// The piece for a variant at a level, if it can stand there.
    pub(crate) fn at_level(&self, variant: u16, level: u8) -> Option<usize> {
        let mut pieces = self.pieces_of[usize::from(variant)].clone();
        pieces.find(|&piece| self.pieces[piece].level == level || !self.pieces[piece].is_levelled())
    }
}

/// A variant at `level`, if that keeps all six of its heights within `levels`.
fn piece_at(variant: &Entry, flagged: bool, level: u8, levels: u8) -> Option<Piece> {
    let mut heights = [None; 6];
    for (side, height) in heights.iter_mut().enumerate() {
        let found = level.checked_add_signed(variant.rise[side]).filter(|&found| found < levels)?;
        *height = (variant.levelled >> side & 1 == 1).then_some(found);
    }
    let Entry { sockets, wet, joined, .. } = *variant;
    Some(Piece {
        sockets: sockets.map(|s| s as u8),
        wet,
        flagged,
        level,
        heights,
        joined,
        variants: Vec::new(),
    })
}
