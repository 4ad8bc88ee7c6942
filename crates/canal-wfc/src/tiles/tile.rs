//! Sockets, tiles and their rotations.

use std::fmt;
use std::sync::Arc;

use hexgeo::{Direction, DirectionSet, PerDirection, Rotation};
use hexgeo_files::text::printable;
use serde_json::Value;

use super::image::TileImages;
use super::over::Over;

/// A kind of edge, such as `water` or `bank`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Socket {
    pub(crate) name: Arc<str>,
    pub(crate) wet: bool,
    pub(crate) levelled: bool,
    /// Its place in the set's sockets.
    pub(crate) index: u16,
    pub(crate) colour: Option<[u8; 3]>,
}

impl Socket {
    /// The name that files use.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a boat can cross it. The wet sockets of one channel of a tile are joined.
    pub fn is_wet(&self) -> bool {
        self.wet
    }

    /// Whether it carries a height. Where two such sockets meet, their heights are equal.
    pub fn is_levelled(&self) -> bool {
        self.levelled
    }

    /// Its red, green and blue in the built-in pictures, if the set gives it a colour.
    pub fn colour(&self) -> Option<[u8; 3]> {
        self.colour
    }
}

impl fmt::Display for Socket {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&printable(&self.name))
    }
}

hexgeo_files::words! {
    /// Decoration that the built-in pictures add to a tile. The solver ignores it.
    #[non_exhaustive]
    pub enum Scenery {
        /// A tree or two.
        Trees = "trees",
        /// Dense trees.
        Wood = "wood",
        /// Crops. Each rotation is another crop.
        Field = "field",
        /// Houses.
        Houses = "houses",
        /// A wide, walled pool with a warehouse.
        Basin = "basin",
        /// A narrowboat on the water.
        Boat = "boat",
        /// Houses among gardens, lining any road or water.
        Village = "village",
        /// A church, on the same ground as a village.
        Church = "church",
        /// A farmhouse and barns.
        Farm = "farm",
        /// A quay with a warehouse and a moored boat.
        Wharf = "wharf",
        /// A windmill.
        Windmill = "windmill",
        /// Ripples on a sea. This and the kinds below are drawn from the side, and stand upright.
        Waves = "waves",
        /// Tufts of grass.
        Grass = "grass",
        /// Dunes.
        Dunes = "dunes",
        /// Reeds and pools.
        Reeds = "reeds",
        /// A few broadleaf trees.
        Grove = "grove",
        /// Dense conifers.
        Forest = "forest",
        /// Hills in the ground's colour.
        Hills = "hills",
        /// A hill among conifers.
        WoodedHills = "wooded_hills",
        /// Bare mountains.
        Mountain = "mountain",
        /// Mountains with snow.
        Peak = "peak",
        /// Houses round a tower.
        Town = "town",
        /// A castle.
        Castle = "castle",
        /// A wooden door across a corridor.
        Door = "door",
        /// A locked gate across a corridor.
        Gate = "gate",
        /// A treasure chest.
        Chest = "chest",
        /// A key.
        Key = "key",
        /// A stone pillar.
        Pillar = "pillar",
    }
}

/// One tile of a [`TileSet`](crate::TileSet).
#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub(crate) id: String,
    pub(crate) sockets: PerDirection<Socket>,
    pub(crate) thousandths: u32,
    pub(crate) allow_as_boundary_port: bool,
    pub(crate) rotations: Vec<Rotation>,
    pub(crate) images: TileImages,
    pub(crate) scenery: Option<Scenery>,
    pub(crate) meta: Option<Value>,
    pub(crate) tags: Vec<String>,
    pub(crate) rise: PerDirection<i8>,
    pub(crate) channels: Vec<DirectionSet>,
    pub(crate) over: Option<Over>,
}

impl Tile {
    /// The largest weight, and the largest multiplier in a biome.
    pub const MAX_WEIGHT: f64 = 1_000_000.0;

    /// The name by which configs and maps refer to it.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// The id of the tile that it is drawn over, if it was made by `over`. Its own id is then
    /// `river@plains`, say.
    pub fn ground(&self) -> Option<&str> {
        self.over.as_ref().map(|over| &over.ground[..])
    }

    /// Its id without its ground's, which names it over all of its grounds.
    pub(crate) fn plain_id(&self) -> &str {
        self.over.as_ref().map_or(&self.id, Over::plain_id)
    }

    /// Its own scenery, and then its ground's.
    pub(crate) fn sceneries(&self) -> impl Iterator<Item = Scenery> {
        self.scenery.into_iter().chain(self.over.as_ref().and_then(|over| over.scenery))
    }

    /// Its sockets at rotation 0.
    pub fn sockets(&self) -> &PerDirection<Socket> {
        &self.sockets
    }

    /// The weight that each of its rotations carries, rounded to thousandths.
    pub fn weight(&self) -> f64 {
        f64::from(self.thousandths) / 1000.0
    }

    /// Whether its water may face the boundary where there is no port.
    pub fn allow_as_boundary_port(&self) -> bool {
        self.allow_as_boundary_port
    }

    /// The rotations at which it may be placed, in order.
    pub fn rotations(&self) -> &[Rotation] {
        &self.rotations
    }

    /// What the built-in pictures draw on it.
    pub fn scenery(&self) -> Option<Scenery> {
        self.scenery
    }

    /// The designer's own data.
    pub fn meta(&self) -> Option<&Value> {
        self.meta.as_ref()
    }

    /// Its own tags, without the `#`.
    pub fn tags(&self) -> &[String] {
        &self.tags
    }

    /// Whether this is one of its own tags, given without the `#`.
    pub fn has_tag(&self, tag: &str) -> bool {
        self.tags.iter().any(|own| own == tag)
    }

    /// How far each side stands above the level of its cell, at rotation 0.
    pub fn rise(&self) -> PerDirection<i8> {
        self.rise
    }

    /// The groups of sides that are joined inside it, at rotation 0. The sides in none of them
    /// form one more.
    pub fn channels(&self) -> &[DirectionSet] {
        &self.channels
    }

    /// Whether any socket is wet.
    pub fn is_wet(&self) -> bool {
        self.sockets.iter().any(|(_, socket)| socket.wet)
    }
}

/// Rounds a weight or a multiplier, keeping a positive one positive. `None` if it is out of range.
pub(crate) fn thousandths(weight: f64) -> Option<u32> {
    let rounded = ((weight * 1000.0).round() as u32).max(u32::from(weight > 0.0));
    (0.0..=Tile::MAX_WEIGHT).contains(&weight).then_some(rounded)
}

/// A tile at one rotation.
///
/// One step turns the east socket to the north-east: counter-clockwise, with north up.
///
/// ```
/// use canal_wfc::{Direction, Rotation, TileSet};
///
/// let tiles = TileSet::v0();
/// let turned = tiles.variant("water_dead_end", Rotation::wrapping(1)).unwrap();
/// assert_eq!(turned.tile().sockets()[Direction::East].name(), "water");
/// assert_eq!(turned.socket(Direction::NorthEast).name(), "water");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Variant<'a> {
    pub(crate) tile: &'a Tile,
    pub(crate) rotation: Rotation,
}

impl<'a> Variant<'a> {
    /// The tile.
    pub fn tile(self) -> &'a Tile {
        self.tile
    }

    /// How far it is turned.
    pub fn rotation(self) -> Rotation {
        self.rotation
    }

    /// The socket that faces `side` on the map.
    pub fn socket(self, side: Direction) -> &'a Socket {
        &self.tile.sockets[side - self.rotation]
    }

    /// How far the side that faces `side` on the map stands above the level of its cell.
    pub fn rise(self, side: Direction) -> i8 {
        self.tile.rise[side - self.rotation]
    }

    /// The sides on the map that share a channel with `side`, wet or dry, itself included.
    pub fn channel(self, side: Direction) -> DirectionSet {
        let mut rest = DirectionSet::ALL.bits();
        for channel in self.tile.channels.iter().map(|channel| channel.rotated(self.rotation)) {
            if channel.contains(side) {
                return channel;
            }
            rest &= !channel.bits();
        }
        DirectionSet::from_bits_truncate(rest)
    }

    /// The sides on the map that are wet.
    pub fn wet_sides(self) -> DirectionSet {
        Direction::ALL.into_iter().filter(|&side| self.socket(side).wet).collect()
    }
}

/// `id@rotation`.
impl fmt::Display for Variant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}@{}", printable(&self.tile.id), self.rotation.steps())
    }
}
