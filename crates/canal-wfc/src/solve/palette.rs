//! Pieces: the variants of a tile set, merged where the solver cannot tell them apart.
//!
//! Variants with the same sockets, boundary flag and counts are one piece. The solver places
//! pieces, and one of each piece's variants is drawn at the end, so decorative copies of a tile
//! cost it nothing.

use std::collections::BTreeMap;

use crate::TileSet;

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) sockets: [u8; 6],
    /// The wet sides.
    pub(super) wet: u8,
    /// Whether its water may face the boundary.
    pub(super) flagged: bool,
    /// The variants it stands for.
    pub(super) variants: Vec<u16>,
}

#[derive(Clone, Debug)]
pub(super) struct Palette {
    pub(super) pieces: Vec<Piece>,
    /// The piece of each variant.
    pub(super) piece_of: Vec<u16>,
}

impl Palette {
    /// Only tiles with equal `classes` merge; with no classes, nothing does.
    pub(super) fn new(tiles: &TileSet, classes: Option<&[usize]>) -> Self {
        let mut palette = Self { pieces: Vec::new(), piece_of: Vec::new() };
        let mut known = BTreeMap::new();
        for (index, variant) in tiles.table().iter().enumerate() {
            let tile = usize::from(variant.tile);
            let flagged = variant.wet != 0 && tiles.tiles()[tile].allow_as_boundary_port();
            let class = classes.map_or(index, |classes| classes[tile]);
            let sockets = variant.sockets.iter().fold(0, |key, &s| key << 8 | u64::from(s));
            let piece = *known.entry((sockets, flagged, class)).or_insert_with(|| {
                let (sockets, wet) = (variant.sockets, variant.wet);
                palette.pieces.push(Piece { sockets, wet, flagged, variants: Vec::new() });
                palette.pieces.len() - 1
            });
            palette.pieces[piece].variants.push(index as u16);
            palette.piece_of.push(piece as u16);
        }
        palette
    }
}
