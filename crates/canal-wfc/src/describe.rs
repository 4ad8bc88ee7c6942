//! What fits where, as text, data and a contact sheet.

use std::fmt;

use hexgeo::{Direction, DirectionSet};
use hexgeo_files::text::printable;
use serde::Serialize;
use serde_json::{Value, json};

use crate::draw::sheet::{self, Group};
use crate::{Socket, Tile, TileSet, Variant};

/// A readable account of a tile set's compatibility table, or of one variant's row in it.
/// `Display` gives text and `Serialize` an object.
///
/// ```
/// use canal_wfc::{Direction, Rotation, TileSet};
///
/// let tiles = TileSet::v0();
/// let lock = tiles.variant("lock_gate", Rotation::ZERO).unwrap();
/// assert_eq!(
///     tiles.describe_variant(lock, Direction::East).to_string(),
///     "lock_gate@0\n\neast: lock, met by 2 variants\n  lock_gate at rotation 0, 3",
/// );
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Description<'a> {
    tiles: &'a TileSet,
    focus: Option<(Variant<'a>, DirectionSet)>,
}

impl TileSet {
    /// Describes every socket and tile.
    pub fn describe(&self) -> Description<'_> {
        Description { tiles: self, focus: None }
    }

    /// Describes what may stand on `sides` of `variant`: one [`Direction`], or a [`DirectionSet`].
    pub fn describe_variant<'a>(
        &'a self,
        variant: Variant<'a>,
        sides: impl Into<DirectionSet>,
    ) -> Description<'a> {
        Description { tiles: self, focus: Some((variant, sides.into())) }
    }

    /// A contact sheet of the tiles, with their sockets marked.
    pub fn to_svg(&self) -> String {
        self.describe().to_svg()
    }
}

impl<'a> Description<'a> {
    /// The same as a contact sheet.
    pub fn to_svg(&self) -> String {
        let tiles = self.tiles;
        let rotated =
            |variant: Variant<'a>| (variant, format!("rotation {}", variant.rotation().steps()));
        let groups = match self.focus {
            None => {
                let card = |tile: &'a Tile| {
                    let (rotation, flag) = (
                        tile.rotations()[0],
                        if tile.allow_as_boundary_port() { ", port" } else { "" },
                    );
                    (Variant { tile, rotation }, format!("weight {}{flag}", tile.weight()))
                };
                vec![Group {
                    heading: self.title(),
                    cards: tiles.tiles().iter().map(card).collect(),
                }]
            }
            Some((variant, sides)) => {
                let beside = sides.iter().map(|side| Group {
                    heading: self.side_title(variant, side),
                    cards: tiles.compatible(variant, side).map(rotated).collect(),
                });
                [Group { heading: self.title(), cards: vec![rotated(variant)] }]
                    .into_iter()
                    .chain(beside)
                    .collect()
            }
        };
        sheet::draw(tiles, &self.title(), &groups, |socket| match self.mates(socket)[..] {
            [only] if only == socket.name() => only.to_owned(),
            ref mates => format!("{} meets {}", socket.name(), mates.join(", ")),
        })
    }

    fn title(&self) -> String {
        let (tiles, variants) = (self.tiles.tiles().len(), self.tiles.variants().len());
        let name = Some(self.tiles.name()).filter(|name| !name.is_empty()).unwrap_or("unnamed set");
        match self.focus {
            Some((variant, _)) => variant.to_string(),
            None => format!(
                "{}: {}, {}",
                printable(name),
                counted(tiles, "tile"),
                counted(variants, "variant")
            ),
        }
    }

    fn side_title(&self, variant: Variant<'_>, side: Direction) -> String {
        let fitting = counted(self.tiles.compatible(variant, side).count(), "variant");
        format!("{}: {}, met by {fitting}", side.name(), variant.socket(side))
    }

    fn mates(&self, socket: &Socket) -> Vec<&'a str> {
        let met = self.tiles.sockets().iter().filter(|other| self.tiles.meets(socket, other));
        met.map(Socket::name).collect()
    }

    /// Each socket that is in use, with the tiles that have it.
    fn users(&self) -> impl Iterator<Item = (&'a Socket, Vec<&'a str>)> {
        let tiles = self.tiles;
        let all = tiles.sockets().iter().map(move |socket| {
            let has_it = |tile: &&Tile| tile.sockets().as_array().contains(socket);
            (socket, tiles.tiles().iter().filter(has_it).map(Tile::id).collect::<Vec<_>>())
        });
        all.filter(|(_, users)| !users.is_empty())
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The tags, rise and channels of a variant as it stands on the map, where it has them.
fn steering(variant: Variant<'_>) -> impl Iterator<Item = (&'static str, Value)> {
    let (tile, rise) = (variant.tile(), Direction::ALL.map(|side| variant.rise(side)));
    let numbers = |sides: &DirectionSet| {
        sides.rotated(variant.rotation()).iter().map(Direction::index).collect::<Value>()
    };
    let parts = [
        ("tags", (!tile.tags().is_empty()).then(|| json!(tile.tags()))),
        ("rise", (rise != [0; 6]).then(|| json!(rise))),
        (
            "channels",
            (!tile.channels().is_empty()).then(|| tile.channels().iter().map(numbers).collect()),
        ),
    ];
    parts.into_iter().filter_map(|(key, value)| Some((key, value?)))
}

fn steps(rotations: impl Iterator<Item = hexgeo::Rotation>) -> String {
    rotations.map(|rotation| rotation.steps().to_string()).collect::<Vec<_>>().join(", ")
}

impl fmt::Display for Description<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.title())?;
        if let Some((variant, sides)) = self.focus {
            for side in sides {
                write!(f, "\n\n{}", self.side_title(variant, side))?;
                let fitting: Vec<_> = self.tiles.compatible(variant, side).collect();
                for same in fitting.chunk_by(|a, b| a.tile().id() == b.tile().id()) {
                    let rotations = steps(same.iter().map(|variant| variant.rotation()));
                    write!(f, "\n  {} at rotation {rotations}", printable(same[0].tile().id()))?;
                }
            }
            return Ok(());
        }
        f.write_str("\n\nsockets")?;
        for (socket, users) in self.users() {
            let kind = if socket.is_wet() { "wet" } else { "dry" };
            let (mates, users) = (self.mates(socket).join(", "), users.join(", "));
            write!(
                f,
                "\n  {socket} ({kind}) meets {}; on {}",
                printable(&mates),
                printable(&users)
            )?;
        }
        f.write_str(
            "\n\ntiles: each socket from E to SE, with the number of variants that fit there",
        )?;
        for tile in self.tiles.tiles() {
            write!(f, "\n  {}, weight {}", printable(tile.id()), tile.weight())?;
            if tile.allow_as_boundary_port() {
                f.write_str(", may open onto the boundary")?;
            }
            if tile.rotations().len() < 6 {
                write!(
                    f,
                    ", only at rotation {} (shown at the first)",
                    steps(tile.rotations().iter().copied())
                )?;
            }
            for (key, value) in steering(Variant { tile, rotation: tile.rotations()[0] }) {
                write!(f, ", {key} {}", printable(&value.to_string()))?;
            }
            let variant = Variant { tile, rotation: tile.rotations()[0] };
            f.write_str("\n  ")?;
            for side in Direction::ALL {
                let fitting = self.tiles.compatible(variant, side).count();
                write!(f, "  {} {} ({fitting})", side.abbreviation(), variant.socket(side))?;
            }
        }
        Ok(())
    }
}

impl Serialize for Description<'_> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let name = |variant: Variant<'_>| json!({"tile": variant.tile().id(), "rotation": variant.rotation()});
        let mut value = match self.focus {
            Some((variant, sides)) => {
                let side = |side| {
                    let fits: Value = self.tiles.compatible(variant, side).map(name).collect();
                    json!({"direction": side, "socket": variant.socket(side).name(), "fits": fits})
                };
                let mut value = name(variant);
                value["sides"] = sides.iter().map(side).collect();
                value
            }
            None => {
                let socket = |(socket, users): (&Socket, Vec<&str>)| json!({"name": socket.name(), "wet": socket.is_wet(), "meets": self.mates(socket), "tiles": users});
                let variant = |variant: Variant<'_>| {
                    let mut value = name(variant);
                    value["sockets"] =
                        json!(Direction::ALL.map(|side| variant.socket(side).name()));
                    steering(variant).for_each(|(key, part)| value[key] = part);
                    value["weight"] = variant.tile().weight().into();
                    value
                };
                let (sockets, variants): (Value, Value) = (
                    self.users().map(socket).collect(),
                    self.tiles.variants().map(variant).collect(),
                );
                json!({"name": self.tiles.name(), "sockets": sockets, "variants": variants})
            }
        };
        value.sort_all_objects();
        value.serialize(serializer)
    }
}
