//! Tile sets and their compatibility table.

mod builder;
mod check;
pub(crate) mod file;
mod image;
mod over;
mod select;
mod socket_set;
mod tile;

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use hexgeo::{Direction, DirectionSet, Rotation};

pub use self::builder::{TileSetBuilder, TileSpec};
use self::image::SetImages;
#[cfg(any(feature = "raster", feature = "tiled"))]
pub(crate) use self::image::TiledSource;
pub use self::image::{HexInImage, Image};
use self::select::find_socket;
pub(crate) use self::select::socket_set;
pub(crate) use self::socket_set::SocketSet;
pub(crate) use self::tile::thousandths;
pub use self::tile::{Scenery, Socket, Tile, Variant};
use crate::Config;
use crate::disjoint::DisjointSets;
use crate::lattice::{opposite, sides};

/// A checked set of tiles, with the table of what fits where. Clones share their data.
///
/// ```
/// use canal_wfc::{Direction, Rotation, TileSet};
///
/// let tiles = TileSet::v0();
/// let lock = tiles.variant("lock_gate", Rotation::ZERO).unwrap();
/// let east: Vec<_> = tiles.compatible(lock, Direction::East).map(|v| v.to_string()).collect();
/// assert_eq!(east, ["lock_gate@0", "lock_gate@3"]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TileSet(Arc<Inner>);

#[derive(Clone, Debug, PartialEq)]
struct Inner {
    name: String,
    sockets: Vec<Socket>,
    mates: Vec<[u16; 2]>,
    /// For each socket, the sockets that it meets.
    meets: Vec<SocketSet>,
    /// See [`TileSet::is_ground`].
    grounds: SocketSet,
    tiles: Vec<Tile>,
    by_id: BTreeMap<String, usize>,
    /// The tiles that each id and each `#tag` stands for.
    selections: BTreeMap<String, Vec<usize>>,
    defaults: Option<Config>,
    images: SetImages,
    /// Tile by tile, and within a tile by rotation.
    table: Vec<Entry>,
}

/// One variant, with its sockets as they face on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Entry {
    pub(crate) tile: u16,
    pub(crate) rotation: Rotation,
    pub(crate) sockets: [u16; 6],
    /// A bit for each wet side.
    pub(crate) wet: u8,
    /// A bit for each side that carries a height.
    pub(crate) levelled: u8,
    pub(crate) rise: [i8; 6],
    /// For each side, a bit for each side of its channel.
    pub(crate) joined: [u8; 6],
}

impl TileSet {
    /// The most variants in a set: the sum of its tiles' rotations.
    pub const MAX_VARIANTS: usize = 4096;
    /// The most kinds of socket in a set, the six standard ones included.
    pub const MAX_SOCKETS: usize = 1024;
    /// The names that [`TileSet::shipped`] knows.
    pub const SHIPPED: &[&str] = &["waterways", "v0", "countryside", "island", "dungeon"];

    /// Canal country on four levels: long pounds, locks, aqueducts and villages, among roads, woods
    /// and fields. Its [`defaults`](Self::defaults) lay out the landscape.
    pub fn countryside() -> Self {
        static SET: OnceLock<TileSet> = OnceLock::new();
        Self::embedded(&SET, include_str!("../../data/canal/countryside.json"))
    }

    /// An overworld: sea, plains, forests and mountains, with rivers that run down to the sea and
    /// towns joined by roads.
    pub fn island() -> Self {
        static SET: OnceLock<TileSet> = OnceLock::new();
        Self::embedded(&SET, include_str!("../../data/canal/island.json"))
    }

    /// Rooms and corridors, with a route from an entrance to an exit.
    pub fn dungeon() -> Self {
        static SET: OnceLock<TileSet> = OnceLock::new();
        Self::embedded(&SET, include_str!("../../data/canal/dungeon.json"))
    }

    /// The default set: canals with locks, towpaths, bridges and basins, in open country.
    pub fn waterways() -> Self {
        static SET: OnceLock<TileSet> = OnceLock::new();
        Self::embedded(&SET, include_str!("../../data/canal/waterways.json"))
    }

    /// Thirteen plain tiles that make a maze of water.
    pub fn v0() -> Self {
        static SET: OnceLock<TileSet> = OnceLock::new();
        Self::embedded(&SET, include_str!("../../data/canal/v0.json"))
    }

    /// A shipped set by its name.
    pub fn shipped(name: &str) -> Option<Self> {
        match name {
            "waterways" => Some(Self::waterways()),
            "countryside" => Some(Self::countryside()),
            "island" => Some(Self::island()),
            "dungeon" => Some(Self::dungeon()),
            "v0" => Some(Self::v0()),
            _ => None,
        }
    }

    fn embedded(cell: &OnceLock<TileSet>, json: &str) -> Self {
        cell.get_or_init(|| Self::from_json(json).expect("the shipped sets are tested")).clone()
    }

    fn assemble(
        name: String,
        sockets: Vec<Socket>,
        mates: Vec<[u16; 2]>,
        tiles: Vec<Tile>,
        defaults: Option<Config>,
        images: SetImages,
    ) -> Self {
        let mut meets = vec![SocketSet::NONE; sockets.len()];
        for &[a, b] in &mates {
            meets[usize::from(a)].insert(b);
            meets[usize::from(b)].insert(a);
        }
        for (index, met) in meets.iter_mut().enumerate().filter(|(_, met)| met.is_empty()) {
            met.insert(index);
        }
        let runs = tiles.iter().flat_map(|tile| {
            let ring = tile.sockets.as_array();
            (0..6).map(move |side| [0, 1, 2].map(|on| &ring[(side + on) % 6]))
        });
        let is_like = |a: &Socket, b: &Socket| {
            a.index == b.index || (a.colour.is_some() && a.colour == b.colour)
        };
        let alike = runs.filter(|[a, b, c]| is_like(a, b) && is_like(b, c));
        let grounds = alike.flatten().map(|socket| socket.index).collect();
        let mut table = Vec::new();
        for (index, tile) in tiles.iter().enumerate() {
            table.extend(tile.rotations.iter().map(|&rotation| {
                let variant = Variant { tile, rotation };
                let sockets = Direction::ALL.map(|side| variant.socket(side).index);
                let levelled = Direction::ALL.into_iter().filter(|&s| variant.socket(s).levelled);
                Entry {
                    tile: index as u16,
                    rotation,
                    sockets,
                    wet: variant.wet_sides().bits(),
                    levelled: levelled.collect::<DirectionSet>().bits(),
                    rise: Direction::ALL.map(|side| variant.rise(side)),
                    joined: Direction::ALL.map(|side| variant.channel(side).bits()),
                }
            }));
        }
        let by_id =
            tiles.iter().enumerate().map(|(index, tile)| (tile.id.clone(), index)).collect();
        let selections = select::selections(&tiles);
        Self(Arc::new(Inner {
            name,
            sockets,
            mates,
            meets,
            grounds,
            tiles,
            by_id,
            selections,
            defaults,
            images,
            table,
        }))
    }

    /// The set's name, which may be empty.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The six standard sockets, then the set's own dry ones, then its own wet ones.
    pub fn sockets(&self) -> &[Socket] {
        &self.0.sockets
    }

    /// The tiles, in the order given.
    pub fn tiles(&self) -> &[Tile] {
        &self.0.tiles
    }

    /// The config keys that come with the set. See [`Config::resolved`].
    pub fn defaults(&self) -> Option<&Config> {
        self.0.defaults.as_ref()
    }

    /// The same set with each path that it names as `respell` gives it, as for a file in another
    /// folder.
    #[must_use]
    pub fn with_image_paths(&self, mut respell: impl FnMut(&str) -> String) -> Self {
        let mut inner = Inner::clone(&self.0);
        inner.tiles.iter_mut().for_each(|tile| tile.images.respell(&mut respell));
        inner.images.respell(&mut respell);
        Self(Arc::new(inner))
    }

    /// The tile with this id.
    pub fn tile(&self, id: &str) -> Option<&Tile> {
        self.tile_index(id).map(|index| &self.0.tiles[index])
    }

    /// Every tile at every rotation that it allows.
    pub fn variants(&self) -> impl ExactSizeIterator<Item = Variant<'_>> + Clone {
        (0..self.0.table.len()).map(|index| self.variant_at(index))
    }

    /// A tile at a rotation; `None` if there is no such tile, or it does not allow the rotation.
    pub fn variant(&self, id: &str, rotation: Rotation) -> Option<Variant<'_>> {
        self.variant_index(self.tile_index(id)?, rotation).map(|index| self.variant_at(index))
    }

    /// Whether two sockets may touch. A socket of another set meets nothing here.
    pub fn meets(&self, a: &Socket, b: &Socket) -> bool {
        let is_ours =
            |socket: &Socket| self.0.sockets.get(usize::from(socket.index)) == Some(socket);
        is_ours(a) && is_ours(b) && self.met_by(a.index).contains(b.index)
    }

    /// The variants that may stand on `side` of `variant`.
    pub fn compatible<'a>(
        &'a self,
        variant: Variant<'_>,
        side: Direction,
    ) -> impl Iterator<Item = Variant<'a>> + Clone + use<'a> {
        let socket = variant.socket(side);
        let known = self.0.sockets.get(usize::from(socket.index)) == Some(socket);
        let met = if known { self.met_by(socket.index) } else { &SocketSet::NONE };
        let facing = side.opposite().index();
        let fits = move |&index: &usize| met.contains(self.0.table[index].sockets[facing]);
        (0..self.0.table.len()).filter(fits).map(|index| self.variant_at(index))
    }

    pub(crate) fn without_defaults(&self) -> Self {
        Self(Arc::new(Inner { defaults: None, ..Inner::clone(&self.0) }))
    }

    fn has_own_levelling(&self) -> bool {
        self.sockets().iter().any(|socket| socket.levelled != socket.wet)
    }

    pub(crate) fn is_dry(&self) -> bool {
        self.table().iter().all(|entry| entry.wet == 0)
    }

    pub(crate) fn has_rise(&self) -> bool {
        self.table().iter().any(|entry| entry.rise != [0; 6])
    }

    /// The keys of the set that only `grown` can honour.
    pub(crate) fn keys_for_grown(&self) -> Vec<&'static str> {
        let is_wet = |socket: u16| self.sockets()[usize::from(socket)].wet;
        let has_shore = self.0.mates.iter().any(|&[a, b]| is_wet(a) != is_wet(b));
        let keys = [
            ("channels", self.tiles().iter().any(|tile| !tile.channels.is_empty())),
            ("mates of a wet socket with a dry one", has_shore),
        ];
        keys.into_iter().filter(|key| key.1).map(|key| key.0).collect()
    }

    pub(crate) fn table(&self) -> &[Entry] {
        &self.0.table
    }

    /// The sockets that a socket meets.
    #[inline]
    pub(crate) fn met_by(&self, socket: impl Into<usize>) -> &SocketSet {
        &self.0.meets[socket.into()]
    }

    /// Whether a socket stands for an area and not for a line: with others of its colour, it fills
    /// three sides in a row of some tile.
    pub(crate) fn is_ground(&self, socket: &Socket) -> bool {
        self.0.grounds.contains(socket.index)
    }

    pub(crate) fn tile_index(&self, id: &str) -> Option<usize> {
        self.0.by_id.get(id).copied()
    }

    /// A tile's entries in the table.
    pub(crate) fn variants_of(&self, tile: usize) -> Range<usize> {
        let first = self.0.table.partition_point(|entry| usize::from(entry.tile) < tile);
        first..first + self.0.tiles[tile].rotations.len()
    }

    pub(crate) fn variant_index(&self, tile: usize, rotation: Rotation) -> Option<usize> {
        self.variants_of(tile).find(|&index| self.0.table[index].rotation == rotation)
    }

    /// A variant of the same tile that is this one turned by half, if the tile's rotations have one.
    pub(crate) fn half_turned(&self, variant: u16) -> Option<u16> {
        let own = &self.0.table[usize::from(variant)];
        let side = |entry: &Entry, side: usize, turn: usize| {
            let channel =
                sides(entry.joined[side]).fold(0, |mask, side| mask | 1 << ((side + turn) % 6));
            (entry.sockets[side], entry.rise[side], channel as u8)
        };
        let faces_back = |&other: &usize| {
            (0..6).all(|at| side(own, at, 3) == side(&self.0.table[other], opposite(at), 0))
        };
        let exact = self.variant_index(own.tile.into(), own.rotation + Rotation::HALF);
        let mut options =
            exact.into_iter().chain([variant.into()]).chain(self.variants_of(own.tile.into()));
        options.find(faces_back).map(|other| other as u16)
    }

    pub(crate) fn variant_at(&self, index: usize) -> Variant<'_> {
        let entry = &self.0.table[index];
        Variant { tile: &self.0.tiles[usize::from(entry.tile)], rotation: entry.rotation }
    }

    /// The wet sockets in use, in groups that could never share a body of water.
    ///
    /// The group that can draw the most comes first: one that can turn before one that cannot,
    /// and then the heavier.
    pub(crate) fn water_families(&self) -> Vec<SocketSet> {
        let mut sets = DisjointSets::new(self.sockets().len());
        for &[a, b] in &self.0.mates {
            sets.join(usize::from(a), usize::from(b));
        }
        let wet_sockets = |entry: &Entry| {
            let sockets = entry.sockets;
            sides(entry.wet).map(move |side| usize::from(sockets[side]))
        };
        for entry in self.table() {
            wet_sockets(entry).reduce(|a, b| sets.join(a, b));
        }
        let mut networks = vec![(false, 0_u64, SocketSet::NONE); self.sockets().len()];
        for entry in self.table().iter().filter(|entry| entry.wet != 0) {
            let root = wet_sockets(entry).next().map_or(0, |socket| sets.find(socket));
            let (turns, weight, sockets) = &mut networks[root];
            *turns |= entry.wet.count_ones() > 1
                && !matches!(entry.wet, 0b001_001 | 0b010_010 | 0b100_100);
            *weight += u64::from(self.tiles()[usize::from(entry.tile)].thousandths);
            wet_sockets(entry).for_each(|socket| sockets.insert(socket));
        }
        networks.sort_by_key(|&(turns, weight, _)| std::cmp::Reverse((turns, weight)));
        networks
            .into_iter()
            .map(|network| network.2)
            .filter(|sockets| !sockets.is_empty())
            .collect()
    }
}

/// [`TileSet::waterways`].
impl Default for TileSet {
    fn default() -> Self {
        Self::waterways()
    }
}
