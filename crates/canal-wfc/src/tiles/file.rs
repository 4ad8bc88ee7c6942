//! The `canal_tileset` format.

use std::collections::BTreeMap;

use hexgeo::{Direction, DirectionSet, Rotation};
use hexgeo_files::form::{At, Field, Form, Key, Schemas, Value};
use hexgeo_files::json::{Format, Kind, Node};
use hexgeo_files::{checked, draft, file_type};

use super::check::{MAX_NAME, STANDARD};
use super::image::{SetImages, TiledSource};
use super::{HexInImage, Image, Scenery, Socket, Tile, TileSet};
use crate::config::file::ConfigDraft;
use crate::list::List;

pub(crate) const FORMAT: Format = Format::typed("canal_tileset").up_to(3);

checked!(TileSet as Source, Source::check, |tiles| Source::Set(tiles.to_draft().into()));
file_type!(TileSet, FORMAT);

draft! {
    /// A set of hex tiles.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub(super) struct TileSetDraft => [format = FORMAT] {
        /// What pictures and reports call the set.
        pub(super) name: String => [optional, chars = 0..=MAX_NAME, by_check],
        /// Dry socket kinds besides bank, towpath_l, towpath_r and road.
        pub(super) extra_sockets: Vec<Field<String>> => [omit, most = TileSet::MAX_SOCKETS],
        /// Wet socket kinds besides water and lock.
        pub(super) extra_wet_sockets: Vec<Field<String>> => [omit, most = TileSet::MAX_SOCKETS],
        /// Pairs of sockets that meet each other instead of themselves.
        pub(super) mates: Vec<Field<[Field<String>; 2]>> => [omit, most = 1 << 16],
        /// The socket kinds that carry a height; the wet ones if absent.
        pub(super) levelled_sockets: Option<List<String>> => [omit, most = TileSet::MAX_SOCKETS],
        /// Colours for the built-in pictures, such as "#2f6b3a", by socket.
        pub(super) colours: BTreeMap<String, String> => [omit, alias = "colors", most = TileSet::MAX_SOCKETS],
        /// Config keys that come with the set. A config overrides them, or adds to their lists.
        pub(super) defaults: Option<ConfigDraft> => [omit],
        /// Where the hex lies in each image, if it does not fill it.
        pub(super) hex_in_image: Option<HexInImage> => [omit],
        /// Whether the images are of flat-top hexes.
        pub(super) flat: bool => [omit],
        /// The Tiled tile sets that a learned set's exports refer to.
        pub(super) tiled: Option<TiledSource> => [omit],
        /// The tiles. At least one needs a positive weight.
        pub(super) tiles: Field<Vec<Field<TileDraft>>> => [least = 1, most = TileSet::MAX_VARIANTS, by_check],
    }
}

draft! {
    /// A tile, or one for each ground that it is over.
    #[derive(Clone, Debug, Default, PartialEq)]
    pub(super) struct TileDraft {
        /// The name by which configs and maps refer to it.
        pub(super) id: Field<String> => [alias = "TileId", chars = 1..=MAX_NAME, by_check],
        /// East, north-east, north-west, west, south-west, south-east.
        pub(super) sockets: List<String> => [least = 6, most = 6, by_check],
        /// The ids of its grounds. It stands for one tile over each, whose socket "*" is the ground's.
        pub(super) over: Option<List<String>> => [omit, most = TileSet::MAX_VARIANTS],
        /// How likely each rotation is. 0 means only when pinned, or when nothing else fits.
        pub(super) weight: Weight = Weight::default() => [range = 0.0..=Tile::MAX_WEIGHT],
        /// Whether its water may face the boundary where there is no port.
        pub(super) allow_as_boundary_port: bool => [optional, alias = "bAllowAsBoundaryPort"],
        /// The rotations allowed; all six if absent.
        pub(super) rotations: Option<Vec<Rotation>> => [omit, least = 1, most = 64, by_check],
        /// Its picture at rotation 0: a path from this file, or a part of a sheet.
        pub(super) image: Option<Image> => [omit],
        /// Instead, a picture for each rotation, drawn unturned.
        pub(super) images: Vec<Field<Image>> => [omit, most = 6],
        /// Pictures that are drawn over it, from the bottom up.
        pub(super) overlays: Vec<Field<Image>> => [omit, most = TiledSource::MAX_LAYERS],
        /// Whether its pictures are never turned, as for a tree or a house.
        pub(super) upright: bool => [omit],
        /// What the built-in pictures draw on it.
        pub(super) scenery: Option<Scenery> => [omit],
        /// A config can name all tiles with the tag `works` as `#works`.
        pub(super) tags: Vec<Field<String>> => [omit, most = 64, chars = 1..=MAX_NAME],
        /// How far each side stands above the level of its cell.
        pub(super) rise: [i8; 6] = [0; 6] => [omit, range = -15..=15],
        /// Groups of sides that are joined inside the tile. Those in none form one more.
        pub(super) channels: Vec<Field<Channel>> => [omit, most = 6],
        /// The name of a row of an Unreal DataTable, which is not used.
        pub(super) row_name: String => [name = "Name", omit],
        /// Data of your own, which maps and exports pass on.
        pub(super) meta: Option<Value> => [omit],
    }
}

/// What a file holds: a set, or the rows of an Unreal DataTable, which are its tiles.
#[derive(serde::Serialize)]
#[serde(untagged)]
enum Source {
    Set(Box<TileSetDraft>),
    Table(Vec<Field<TileDraft>>),
}

impl Source {
    fn check(self, at: &At<'_>) -> Option<TileSet> {
        match self {
            Self::Set(draft) => draft.check(at, &at.key("tiles")),
            Self::Table(rows) => {
                TileSetDraft { tiles: rows.into(), ..Default::default() }.check(at, at)
            }
        }
    }
}

impl Form for Source {
    fn decode(node: Node<'_>) -> Option<Self> {
        if node.kind() != Kind::Array {
            return node.read().map(|draft| Self::Set(Box::new(draft)));
        }
        let first = node.items_up_to(TileSet::MAX_VARIANTS)?.next();
        match first.map(Node::kind) {
            Some(Kind::Object) => node.read().map(Self::Table),
            _ => node.expected("an object"),
        }
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        TileSetDraft::schema(key, schemas)
    }
}

/// Sides, which are written by their numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Channel(pub(super) DirectionSet);

checked!(Channel as Vec<Side> => [most = 6], |sides, _| Some(Channel(sides.iter().map(|side| side.0).collect())),
    |channel| channel.0.iter().map(Side).collect());

struct Side(Direction);

impl Form for Side {
    fn decode(node: Node<'_>) -> Option<Self> {
        node.read().map(Self)
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        Direction::schema(key, schemas)
    }
}

impl serde::Serialize for Side {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u8(self.0.index() as u8)
    }
}

/// A weight, or what stands in its place. The check refuses that, naming the tile.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[serde(untagged)]
pub(super) enum Weight {
    Number(f64),
    Other(String),
}

impl Default for Weight {
    fn default() -> Self {
        Self::Number(1.0)
    }
}

impl Form for Weight {
    fn decode(node: Node<'_>) -> Option<Self> {
        Some(node.as_number().map_or_else(|| Self::Other(node.found()), Self::Number))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        f64::schema(key, schemas)
    }
}

impl TileSet {
    fn to_draft(&self) -> TileSetDraft {
        let name = |socket: u16| self.sockets()[usize::from(socket)].name().to_owned().into();
        let extra = |wet: bool| {
            let own = self.sockets()[STANDARD.len()..].iter();
            own.filter(|socket| socket.wet == wet).map(|socket| name(socket.index)).collect()
        };
        let plain = |tile: &Tile| TileDraft {
            over: None,
            id: tile.id.clone().into(),
            sockets: tile.sockets.iter().map(|(_, kind)| kind.name().to_owned()).collect(),
            weight: Weight::Number(tile.weight()),
            allow_as_boundary_port: tile.allow_as_boundary_port,
            rotations: (tile.rotations.len() < 6).then(|| tile.rotations.clone()),
            image: tile.images.image.clone(),
            images: tile.images.by_rotation.iter().cloned().map(Field::from).collect(),
            overlays: tile.images.overlays.iter().cloned().map(Field::from).collect(),
            upright: tile.images.upright,
            scenery: tile.scenery,
            tags: tile.tags.iter().cloned().map(Field::from).collect(),
            rise: tile.rise.into_array(),
            channels: tile.channels.iter().map(|&sides| Channel(sides).into()).collect(),
            row_name: String::new(),
            meta: tile.meta.clone(),
        };
        // An entry with grounds is written once, with the images that its tiles have now.
        let entries = self.tiles().chunk_by(|a, b| a.plain_id() == b.plain_id());
        let tiles = entries.map(|tiles| match (plain(&tiles[0]), tiles[0].over.as_ref()) {
            (draft, None) => draft,
            (draft, Some(over)) => {
                let TileDraft { id, sockets, over, tags, rise, meta, .. } =
                    TileDraft::clone(&over.entry);
                TileDraft { id, sockets, over, tags, rise, meta, ..draft }
            }
        });
        let colours = self.sockets().iter().filter_map(|socket| {
            let [red, green, blue] = socket.colour?;
            Some((socket.name().to_owned(), format!("#{red:02x}{green:02x}{blue:02x}")))
        });
        let levelled = self.sockets().iter().filter(|socket| socket.levelled).map(Socket::name);
        let SetImages { hex: hex_in_image, flat, tiled } = self.0.images.clone();
        TileSetDraft {
            hex_in_image,
            flat,
            tiled,
            name: self.name().to_owned(),
            colours: colours.collect(),
            extra_sockets: extra(false),
            extra_wet_sockets: extra(true),
            mates: self.0.mates.iter().map(|pair| pair.map(name).into()).collect(),
            levelled_sockets: self.has_own_levelling().then(|| crate::list::names(levelled)),
            defaults: self.defaults().map(|defaults| defaults.0.clone()),
            tiles: Field(Some(tiles.map(Field::from).collect())),
        }
    }
}
