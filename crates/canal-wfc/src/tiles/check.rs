//! The check that makes a draft, from a file or a builder, into a tile set.

use std::collections::{BTreeMap, BTreeSet};

use hexgeo::{DirectionSet, PerDirection, Rotation};
use hexgeo_files::form::{At, Field};
use hexgeo_files::json::{self, same_word};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Severity};
use serde_json::Value;

use super::file::{Channel, TileDraft, TileSetDraft, Weight};
use super::image::SetImages;
use super::select::socket_named;
use super::{Socket, Tile, TileSet, find_socket, thousandths};
use crate::Config;
use crate::list::items;

/// The sockets of every set, and whether each is wet.
pub(super) const STANDARD: [(&str, bool); 6] = [
    ("water", true),
    ("bank", false),
    ("towpath_l", false),
    ("towpath_r", false),
    ("lock", true),
    ("road", false),
];

/// The most bytes in a tile's id, a socket's name or a set's name.
pub(super) const MAX_NAME: usize = 256;
/// Leaves room within the nesting limit for the files that embed a tile set.
const MAX_META_DEPTH: usize = 48;
const WEIGHTS: &str = "expected a weight from 0 to 1000000, found";

/// The entries that could be read, each with its place.
fn readable<T>(items: &[Field<T>]) -> impl Iterator<Item = (usize, &T)> + Clone {
    items.iter().enumerate().filter_map(|(index, item)| Some((index, item.0.as_ref()?)))
}

impl TileSetDraft {
    /// `list` is where the tiles stand.
    pub(super) fn check(mut self, at: &At<'_>, list: &At<'_>) -> Option<TileSet> {
        let place = at.key("defaults");
        let defaults = self.defaults.take().map(|draft| Config(draft.translated(&place)));
        let set = self.check_with(defaults.clone(), at, list);
        defaults.into_iter().for_each(|defaults| defaults.check_as_defaults(set.as_ref(), &place));
        set
    }

    fn check_with(self, defaults: Option<Config>, at: &At<'_>, list: &At<'_>) -> Option<TileSet> {
        let drafts = self.tiles.0.as_deref().unwrap_or_default();
        for (index, tile) in readable(drafts) {
            if let Weight::Other(found) = &tile.weight {
                let message = format!("{}{WEIGHTS} {found}", tile.owner());
                list.index(index).key("weight").error(Code::WrongType, message);
            }
        }
        if self.name.len() > MAX_NAME {
            let message = format!("the name is over the limit of {MAX_NAME} bytes");
            at.key("name").error(Code::TooLarge, message);
        }
        let mut sockets = self.declare_sockets(at)?;
        if let Some(names) = &self.levelled_sockets {
            let levelled = super::socket_set(&sockets, names, &at.key("levelled_sockets"));
            sockets.iter_mut().for_each(|socket| socket.levelled = levelled.contains(socket.index));
        }
        self.paint(&mut sockets, &at.key("colours"));
        let mates = self.pair_mates(&sockets, &at.key("mates"));
        let copies =
            |tile: &TileDraft| tile.rotations().len().max(1) * items(&tile.over).len().max(1);
        let variants: usize = readable(drafts).map(|(_, tile)| copies(tile)).sum();
        let weightless = readable(drafts).filter(|(_, tile)| tile.weight == Weight::Number(0.0));
        if variants > TileSet::MAX_VARIANTS {
            let message =
                "variants (tiles times their rotations and grounds) are over the limit of";
            let message = format!("{variants} {message} {}", TileSet::MAX_VARIANTS);
            return list.fail(Code::TooLarge, message);
        } else if self.tiles.0.as_ref()?.is_empty() {
            return list.fail(Code::OutOfRange, "the set is empty; it needs at least one tile");
        } else if weightless.count() == drafts.len() {
            let message = "every tile has weight 0; at least one needs a positive weight";
            list.error(Code::Conflict, message);
        }
        let with_ids = readable(drafts).filter_map(|(_, tile)| Some((tile.id.0.as_deref()?, tile)));
        let (entries, mut seen, mut tiles) = (with_ids.collect(), BTreeMap::new(), Vec::new());
        for (index, entry) in readable(drafts) {
            let at = list.index(index);
            let made = entry.over_grounds(&entries, &at);
            let ids = made.iter().flatten().filter(|made| made.1.is_some()).map(|made| &made.0.id);
            for id in [&entry.id].into_iter().chain(ids).filter_map(|id| id.0.clone()) {
                if let Some(first) = seen.get(&id).filter(|_| !id.is_empty()) {
                    let message =
                        format!("duplicate id {}: tiles[{first}] has it too", quoted(&id));
                    at.key("id").error(Code::Repeated, message);
                    break;
                }
                seen.insert(id, index);
            }
            // A fault of the entry is reported over its first ground only.
            let check = |made: Option<(TileDraft, _)>| {
                let (draft, over) = made?;
                Some(Tile { over, ..draft.check(&sockets, &at)? })
            };
            tiles.extend(made.into_iter().map(check).collect::<Option<Vec<Tile>>>());
        }
        let is_whole = tiles.len() == drafts.len();
        let mut tiles: Vec<Tile> = tiles.into_iter().flatten().collect();
        super::over::underlay(&mut tiles);
        let is_bulky = tiles
            .iter()
            .any(|tile| tile.meta.is_some() || tile.image().is_some() || !tile.tags.is_empty());
        let images = SetImages { hex: self.hex_in_image, flat: self.flat, tiled: self.tiled };
        images.check(at);
        let set = is_whole
            .then(|| TileSet::assemble(self.name, sockets, mates, tiles, defaults, images))?;
        if is_bulky && set.to_json().len() > json::MAX_BYTES {
            list.error(Code::TooLarge, "written out, the set would be over the limit of 16 MiB");
        }
        Some(set)
    }

    fn declare_sockets(&self, at: &At<'_>) -> Option<Vec<Socket>> {
        let socket = |index: usize, name: &str, wet| Socket {
            name: name.into(),
            wet,
            levelled: wet,
            index: index as u16,
            colour: None,
        };
        let standard = STANDARD.iter().enumerate();
        let mut sockets: Vec<Socket> =
            standard.map(|(n, &(name, wet))| socket(n, name, wet)).collect();
        let dry = ("extra_sockets", &self.extra_sockets, false);
        for (key, names, wet) in [dry, ("extra_wet_sockets", &self.extra_wet_sockets, true)] {
            for (index, name) in readable(names) {
                let at = at.key(key).index(index);
                if let Some(known) = socket_named(&sockets, name) {
                    let (severity, code, kind) = match known.wet {
                        same if same == wet => (Severity::Warning, Code::Repeated, "a"),
                        true => (Severity::Error, Code::Conflict, "a wet"),
                        false => (Severity::Error, Code::Conflict, "a dry"),
                    };
                    let message = format!("{} is already {kind} socket", quoted(known.name()));
                    at.note(severity, code, || (message, None));
                } else if name.trim().is_empty() || name.len() > MAX_NAME {
                    let message = format!("a socket's name must have from 1 to {MAX_NAME} bytes");
                    at.error(Code::OutOfRange, message);
                } else if sockets.len() == TileSet::MAX_SOCKETS {
                    let message = "over the limit of 1024 socket kinds, six of them standard";
                    return at.fail(Code::TooLarge, message);
                } else {
                    sockets.push(socket(sockets.len(), name, wet));
                }
            }
        }
        Some(sockets)
    }

    fn paint(&self, sockets: &mut [Socket], at: &At<'_>) {
        for (name, text) in &self.colours {
            let at = at.key(name.clone());
            let colour = parse_colour(text).or_else(|| {
                let message = format!(
                    r##"expected a colour such as "#2f6b3a" or "#555", found {}"##,
                    quoted(text)
                );
                at.fail(Code::WrongType, message)
            });
            if let Some(index) = find_socket(sockets, name, "", &at).map(|socket| socket.index) {
                sockets[usize::from(index)].colour = colour;
            }
        }
    }

    fn pair_mates(&self, sockets: &[Socket], at: &At<'_>) -> Vec<[u16; 2]> {
        let (mut pairs, mut known) = (Vec::new(), BTreeSet::new());
        for (index, names) in readable(&self.mates) {
            let at = at.index(index);
            let find =
                |nth: usize| find_socket(sockets, names[nth].0.as_ref()?, "", &at.index(nth));
            let [Some(a), Some(b)] = [0, 1].map(find) else { continue };
            // Whoever declared the wet one as dry did not mean a shore.
            let is_mistaken = |socket: &Socket| {
                socket.wet
                    && readable(&self.extra_sockets).any(|(_, dry)| same_word(dry, &socket.name))
            };
            if a.wet != b.wet && (is_mistaken(a) || is_mistaken(b)) {
                let (a, b) = (quoted(a.name()), quoted(b.name()));
                let message = format!("{a} and {b} cannot meet, since only one of them is wet");
                at.error(Code::Conflict, message);
            } else if known.insert([a.index.min(b.index), a.index.max(b.index)]) {
                pairs.push([a.index, b.index]);
            }
        }
        pairs
    }
}

/// Three or six hexadecimal digits, after a `#` that may be left out.
fn parse_colour(text: &str) -> Option<[u8; 3]> {
    let digits =
        text.trim().trim_start_matches('#').chars().map(|c| c.to_digit(16).map(|d| d as u8));
    match digits.take(7).collect::<Option<Vec<u8>>>()?[..] {
        [red, green, blue] => Some([red, green, blue].map(|digit| digit * 17)),
        [a, b, c, d, e, f] => Some([a << 4 | b, c << 4 | d, e << 4 | f]),
        _ => None,
    }
}

/// Whether arrays and objects nest more than `most` deep.
pub(super) fn is_deeper_than(value: &Value, most: usize) -> bool {
    match value {
        Value::Array(items) => most == 0 || items.iter().any(|item| is_deeper_than(item, most - 1)),
        Value::Object(map) => most == 0 || map.values().any(|item| is_deeper_than(item, most - 1)),
        _ => false,
    }
}

impl TileDraft {
    /// What messages about it start with.
    pub(super) fn owner(&self) -> String {
        self.id.0.as_ref().map_or(String::new(), |id| format!("tile {}: ", quoted(id)))
    }

    fn rotations(&self) -> Vec<Rotation> {
        let is_allowed = |turn: &Rotation| self.rotations.as_ref().is_none_or(|r| r.contains(turn));
        Rotation::ALL.into_iter().filter(is_allowed).collect()
    }

    fn check(&self, sockets: &[Socket], at: &At<'_>) -> Option<Tile> {
        let (owner, names) = (self.owner(), &self.sockets);
        let fault =
            |key, message: &str| at.key(key).error(Code::OutOfRange, owner.clone() + message);
        if self.id.0.as_ref().is_some_and(|id| id.trim().is_empty() || id.len() > MAX_NAME) {
            fault(
                "id",
                &format!("the id must have from 1 to {MAX_NAME} bytes, and not only spaces"),
            );
        }
        let weight = if let Weight::Number(weight) = self.weight { weight } else { 1.0 };
        if thousandths(weight).is_none() {
            fault("weight", &format!("{WEIGHTS} {weight:?}"));
        }
        if self.rotations().is_empty() {
            fault("rotations", "list at least one rotation, or leave the key out to allow all six");
        }
        let images = self.check_images(&self.rotations(), at);
        let mut meta = self.meta.as_ref().filter(|m| !is_deeper_than(m, MAX_META_DEPTH)).cloned();
        if meta.is_none() && self.meta.is_some() {
            fault("meta", &format!("nesting is deeper than the limit of {MAX_META_DEPTH} levels"));
        }
        meta.iter_mut().for_each(Value::sort_all_objects);
        let (tags, channels) = (self.check_tags(at), self.check_channels(at));
        if names.is_whole() && names.items.len() != 6 {
            let found = names.items.len();
            fault("sockets", &format!("expected 6 sockets (E, NE, NW, W, SW, SE), found {found}"));
        }
        let find = |(side, name): (usize, &String)| {
            find_socket(sockets, name, &owner, &at.key("sockets").index(side)).cloned()
        };
        let found: Vec<Socket> = names.placed().take(7).filter_map(find).collect();
        Some(Tile {
            id: self.id.0.clone()?,
            sockets: PerDirection::new(found.try_into().ok()?),
            thousandths: thousandths(weight)?,
            allow_as_boundary_port: self.allow_as_boundary_port,
            rotations: self.rotations(),
            images,
            scenery: self.scenery,
            meta,
            tags,
            rise: PerDirection::new(self.rise),
            channels,
            over: None,
        })
    }

    fn check_tags(&self, at: &At<'_>) -> Vec<String> {
        for (index, tag) in readable(&self.tags) {
            let message = match &tag[..] {
                "wet" | "dry" => format!("#{tag} is built in, and follows from the sockets"),
                _ if tag.starts_with('#') => "leave the # off here; only a config writes it".into(),
                _ => continue,
            };
            at.key("tags").index(index).error(Code::Conflict, self.owner() + &message);
        }
        let tags: indexmap::IndexSet<&String> = readable(&self.tags).map(|(_, tag)| tag).collect();
        tags.into_iter().cloned().collect()
    }

    fn check_channels(&self, at: &At<'_>) -> Vec<DirectionSet> {
        let mut grouped = 0;
        for (index, Channel(sides)) in readable(&self.channels) {
            if sides.is_empty() || sides.bits() & grouped != 0 {
                let message = "a channel needs at least one side, and none that is in another";
                at.key("channels").index(index).error(Code::Conflict, self.owner() + message);
            }
            grouped |= sides.bits();
        }
        readable(&self.channels).map(|(_, channel)| channel.0).collect()
    }
}
