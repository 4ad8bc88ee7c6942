//! What the picture of a cell depends on.
//!
//! Cells of one look share one sprite, in our pictures and in a Tiled map alike.

use std::collections::BTreeMap;

use hexgeo::{Direction, DirectionSet, Hex};

use super::cover::Cover;
use super::lane::next;
use crate::{Map, TileSet};

/// A variant, with the little that its picture takes from the cells around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Look {
    pub(crate) variant: usize,
    pub(crate) level: u8,
    shores: u8,
    flooded: u8,
    like: u8,
}

impl Look {
    /// A variant that stands alone, at the lowest level that it can have.
    pub(crate) fn alone(tiles: &TileSet, variant: usize) -> Self {
        let entry = &tiles.table()[variant];
        let level = entry.rise.into_iter().fold(0, i8::min).unsigned_abs();
        let is_lake = entry.wet.count_ones() > 4;
        let flooded = corners(tiles, variant).bits() * u8::from(is_lake);
        Self { variant, level, shores: 0, flooded, like: 0 }
    }

    /// The looks that a Tiled sheet holds of a variant at a level, whatever the map.
    #[cfg(feature = "raster")]
    pub(crate) fn on_sheet(
        tiles: &TileSet,
        variant: usize,
        level: u8,
    ) -> impl Iterator<Item = Self> {
        let usual = Self::bare(variant, level).for_sheet(tiles);
        let likes = if spreads(tiles, variant) { 0..=63 } else { usual.like..=usual.like };
        likes.map(move |like| Self { like, ..usual })
    }

    /// The one of those that stands for this look. A sheet cannot hold every tile among every kind
    /// of neighbour, so most are drawn for the neighbours that their sockets call for.
    #[cfg(feature = "raster")]
    pub(crate) fn for_sheet(self, tiles: &TileSet) -> Self {
        let variant = tiles.variant_at(self.variant);
        let (cover, beside) = (Cover::of(variant), |side| tiles.compatible(variant, side));
        let is_shore = |&side: &Direction| beside(side).all(|it| !it.socket(side.opposite()).wet);
        let goes_on = |&side: &Direction| {
            cover.is_some()
                && 2 * beside(side).filter(|&it| Cover::of(it) == cover).count()
                    >= beside(side).count()
        };
        let like = match spreads(tiles, self.variant) {
            true => self.like,
            false => Direction::ALL.into_iter().filter(goes_on).collect::<DirectionSet>().bits(),
        };
        let shores = variant.wet_sides().iter().filter(is_shore).collect::<DirectionSet>().bits();
        Self { level: self.level, shores, like, ..Self::alone(tiles, self.variant) }
    }

    /// The look of a tile that is shown by its own image, whatever stands around it.
    pub(crate) fn bare(variant: usize, level: u8) -> Self {
        Self { variant, level, shores: 0, flooded: 0, like: 0 }
    }

    /// The wet sides that meet dry ones.
    pub(super) fn shores(self) -> DirectionSet {
        DirectionSet::from_bits_truncate(self.shores)
    }

    /// The corners that lie in open water, each named by the side clockwise of it. A corner is
    /// flooded when all three edges that meet there are one level water.
    pub(super) fn flooded(self) -> DirectionSet {
        DirectionSet::from_bits_truncate(self.flooded)
    }

    /// The sides across which the same wood, field or village goes on.
    pub(super) fn like(self) -> DirectionSet {
        DirectionSet::from_bits_truncate(self.like)
    }
}

/// Whether a variant is nothing but a wood or a field, which joins up with more of the same.
#[cfg(feature = "raster")]
fn spreads(tiles: &TileSet, variant: usize) -> bool {
    let entry = &tiles.table()[variant];
    let is_plain = entry.wet == 0 && entry.sockets.iter().all(|&socket| socket == entry.sockets[0]);
    is_plain && Cover::of(tiles.variant_at(variant)).is_some_and(|cover| cover != Cover::Village)
}

/// The corners that one level water passes on both sides.
fn corners(tiles: &TileSet, variant: usize) -> DirectionSet {
    let variant = tiles.variant_at(variant);
    let wet = variant.wet_sides();
    let is_joined = |&side: &Direction| {
        (variant.channel(side) & wet).contains(next(side, 1))
            && variant.rise(side) == variant.rise(next(side, 1))
    };
    wet.iter().filter(is_joined).collect()
}

/// The look of every cell of a map.
pub(crate) struct Looks {
    /// The looks that appear, in order.
    pub(crate) distinct: Vec<Look>,
    /// For each cell, row by row, its place among them.
    pub(crate) places: Vec<u32>,
}

impl Looks {
    /// `has_image` tells of a variant whether it is shown by an image of its own.
    pub(crate) fn of(map: &Map, has_image: impl Fn(usize) -> bool) -> Self {
        let (tiles, table) = (map.tileset(), map.tileset().table());
        let corners: Vec<DirectionSet> = (0..table.len()).map(|v| corners(tiles, v)).collect();
        let covers: Vec<Option<Cover>> = (0..table.len())
            .map(|v| Cover::of(tiles.variant_at(v)).filter(|_| !has_image(v)))
            .collect();
        let is_wet = |variant: usize, side: Direction| table[variant].wet >> side.index() & 1 == 1;
        let look_at = |(cell, variant): (Hex, usize)| {
            let level = map.level(cell).unwrap_or(0);
            let (mut look, cover) = (Look::bare(variant, level), covers[variant]);
            if has_image(variant) || table[variant].wet == 0 && cover.is_none() {
                return look;
            }
            let around = Direction::ALL.map(|side| map.index_at(map.neighbour(cell, side)?));
            for (side, other) in Direction::ALL.into_iter().zip(around) {
                let (bit, back) = (1 << side.index(), side.opposite());
                // What lies beyond the edge of the picture is taken to be more of the same.
                let floods = |other: Option<usize>, corner| {
                    other.is_none_or(|other| corners[other].contains(corner))
                };
                if corners[variant].contains(side)
                    && floods(other, next(side, 2))
                    && floods(around[next(side, 1).index()], next(side, 4))
                {
                    look.flooded |= bit;
                }
                if is_wet(variant, side) && other.is_some_and(|other| !is_wet(other, back)) {
                    look.shores |= bit;
                }
                if cover.is_some() && other.is_some_and(|other| covers[other] == cover) {
                    look.like |= bit;
                }
            }
            look
        };

        let mut numbers: BTreeMap<Look, u32> = BTreeMap::new();
        let number = |look: Look| {
            let unused = numbers.len() as u32;
            *numbers.entry(look).or_insert(unused)
        };
        let mut places: Vec<u32> = map.indexed().map(look_at).map(number).collect();
        let mut sorted = vec![0; numbers.len()];
        (0..).zip(numbers.values()).for_each(|(place, &number)| sorted[number as usize] = place);
        places.iter_mut().for_each(|place| *place = sorted[*place as usize]);
        Self { distinct: numbers.into_keys().collect(), places }
    }
}
