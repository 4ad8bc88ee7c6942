//! What the picture of a cell depends on.
//!
//! Cells of one look share one sprite, in our pictures and in a Tiled map alike.

use std::collections::BTreeMap;

use hexgeo::{Direction, DirectionSet, Hex};

use super::cover::Cover;
use super::ground::is_sea;
use super::lane::next;
use crate::{Config, Map, Network, TileSet};

/// A variant, with the little that its picture takes from the cells around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Look {
    pub(crate) variant: usize,
    pub(crate) level: u8,
    shores: u8,
    flooded: u8,
    like: u8,
    /// For each side, the number of its network from 1; 0 if it is in none.
    networks: [u8; 6],
    /// The sides at which a sea meets one other kind of sea, and that one's socket.
    other_sea: (u8, u16),
    /// Whether its ground is shaded by its level.
    pub(super) is_tinted: bool,
}

impl Look {
    /// The number of the network that the path follows, where that is not water.
    pub(super) const ROUTE_NETWORK: u8 = 1;

    /// A variant at level 0, with what its picture takes from the config.
    fn under(tiles: &TileSet, config: Option<&Config>, variant: usize) -> Self {
        let mut look = Self::bare(variant, 0);
        let sockets = Direction::ALL.map(|side| tiles.variant_at(variant).socket(side));
        look.is_tinted = sockets.iter().any(|socket| !socket.wet && socket.is_levelled());
        let Some(config) = config else { return look };
        look.is_tinted |= config.relief().is_some();
        let networks = config.networks().iter().map(Network::sockets);
        for (names, number) in [config.path_sockets().unwrap_or_default()]
            .into_iter()
            .chain(networks)
            .zip(Self::ROUTE_NETWORK..)
        {
            let members = tiles.sockets_named(names);
            for (network, socket) in look.networks.iter_mut().zip(sockets) {
                if *network == 0 && members.contains(socket.index) {
                    *network = number;
                }
            }
        }
        look
    }

    /// A variant that stands alone, at the lowest level that it can have.
    pub(crate) fn alone(tiles: &TileSet, variant: usize) -> Self {
        let entry = &tiles.table()[variant];
        let level = entry.rise.into_iter().fold(0, i8::min).unsigned_abs();
        let is_lake = entry.wet.count_ones() > 4;
        let flooded = corners(tiles, variant).bits() * u8::from(is_lake);
        Self { level, flooded, ..Self::under(tiles, tiles.defaults(), variant) }
    }

    /// The looks that a Tiled sheet holds of a variant at a level, whatever the map.
    #[cfg(feature = "raster")]
    pub(crate) fn on_sheet(
        tiles: &TileSet,
        variant: usize,
        level: u8,
    ) -> impl Iterator<Item = Self> {
        let usual = Self::bare(variant, level).for_sheet(tiles);
        let (likes, shores) =
            (if spreads(tiles, variant) { 63 } else { 0 }, beaches(tiles, variant));
        let varying = (0..64).filter(move |sides| sides & !(likes | shores) == 0);
        varying.map(move |sides| Self {
            like: usual.like | sides & likes,
            shores: usual.shores | sides & shores,
            ..usual
        })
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
        let shores = shores | self.shores & beaches(tiles, self.variant);
        Self { level: self.level, shores, like, ..Self::alone(tiles, self.variant) }
    }

    /// The look of a tile that is shown by its own image, whatever stands around it.
    pub(crate) fn bare(variant: usize, level: u8) -> Self {
        let (networks, other_sea) = ([0; 6], (0, 0));
        Self {
            variant,
            level,
            shores: 0,
            flooded: 0,
            like: 0,
            networks,
            other_sea,
            is_tinted: false,
        }
    }

    /// The number of the network that a side is in.
    pub(super) fn network(self, side: Direction) -> Option<u8> {
        Some(self.networks[side.index()]).filter(|&network| network != 0)
    }

    /// The sides at which a sea shades into another kind, and the index of that one's socket.
    pub(super) fn other_sea(self) -> Option<(DirectionSet, usize)> {
        let (sides, socket) = self.other_sea;
        (sides != 0).then(|| (DirectionSet::from_bits_truncate(sides), socket.into()))
    }

    /// Whether the network that the path follows is on any side.
    pub(super) fn has_route(self) -> bool {
        self.networks.contains(&Self::ROUTE_NETWORK)
    }

    /// Whether it is sea all round.
    pub(super) fn is_plain(self) -> bool {
        self.shores == 0 && self.other_sea.0 == 0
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

/// The sides at which a sea has a beach if land lies beyond them, and none if sea does.
#[cfg(feature = "raster")]
fn beaches(tiles: &TileSet, variant: usize) -> u8 {
    let may_go_either_way = |&side: &Direction| {
        let socket = tiles.variant_at(variant).socket(side);
        let meets =
            |wet| tiles.met_by(socket.index).iter().any(|other| tiles.sockets()[other].wet == wet);
        is_sea(tiles, socket) && meets(true) && meets(false)
    };
    Direction::ALL.into_iter().filter(may_go_either_way).collect::<DirectionSet>().bits()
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
        let plain: Vec<Look> =
            (0..table.len()).map(|v| Look::under(tiles, Some(map.config()), v)).collect();
        let seas = tiles.socket_set(|socket| is_sea(tiles, socket));
        let look_at = |(cell, variant): (Hex, usize)| {
            let level = map.level(cell).unwrap_or(0);
            let (mut look, cover) = (Look { level, ..plain[variant] }, covers[variant]);
            if has_image(variant) {
                return Look::bare(variant, level);
            } else if table[variant].wet == 0 && cover.is_none() {
                return look;
            }
            let around = Direction::ALL.map(|side| map.index_at(map.neighbour(cell, side)?));
            for (side, other) in Direction::ALL.into_iter().zip(around) {
                let (bit, back) = (1 << side.index(), side.opposite());
                // What lies beyond the edge of the picture is taken to be more of the same.
                let floods = |other: Option<usize>, corner| {
                    other.is_none_or(|other| corners[other].contains(corner))
                };
                let own = table[variant].sockets[side.index()];
                let theirs = other.map_or(own, |other| table[other].sockets[back.index()]);
                let is_first = look.other_sea.0 == 0 || look.other_sea.1 == theirs;
                if theirs > own && seas.contains(own) && seas.contains(theirs) && is_first {
                    look.other_sea = (look.other_sea.0 | bit, theirs);
                }
                if corners[variant].contains(side)
                    && !seas.contains(own)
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
