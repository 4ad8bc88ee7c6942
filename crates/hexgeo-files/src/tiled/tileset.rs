//! The tile sets of a Tiled map.

use std::collections::BTreeMap;

use serde_json::Value;

use super::file::{self, Open, Read, beside, class, fault, text, whole, within};
use super::{Gid, Properties, items, properties, respell};
use crate::Code;

/// The most pixels along a side of an image, a tile or an offset.
pub(super) const MAX_PIXELS: u32 = 1 << 16;

/// A sheet of tiles, or a collection of images.
#[derive(Clone, Debug, PartialEq)]
pub struct Tileset {
    /// The id that its tile 0 has in the map.
    pub first_gid: u32,
    /// How many ids it takes, if its file tells.
    pub id_count: Option<u32>,
    /// The tile set in Tiled's JSON, with paths from the map, and a `source` if it has its own file.
    pub json: Value,
    /// The place in `tiles` of each tile that has an entry.
    entries: BTreeMap<u32, usize>,
}

impl Tileset {
    pub(super) fn read(entry: &Value, open: Open<'_>) -> Read<Self> {
        let name = entry["source"].as_str().unwrap_or(text(entry, "name"));
        within("tile set", name, Self::read_named(entry, open))
    }

    fn read_named(entry: &Value, open: Open<'_>) -> Read<Self> {
        let first_gid = whole(entry, "firstgid", 1..=Gid::MAX_ID)?;
        let mut json = entry.clone();
        if let Some(source) = entry["source"].as_str() {
            json = file::parse_named(source, open)?;
            if !["", "tileset"].contains(&text(&json, "type")) {
                return Err(fault(Code::WrongFormat, "the file is not a tile set"));
            }
            respell(&mut json, &mut |path| beside(source, path));
            json["source"] = source.into();
        }
        if let Some(keys) = json.as_object_mut() {
            keys.retain(|key, _| {
                !["firstgid", "type", "version", "tiledversion"].contains(&&key[..])
            });
        }
        let ids = items(&json["tiles"]).iter().map(|tile| whole(tile, "id", 0..=Gid::MAX_ID));
        let entries: BTreeMap<u32, usize> =
            ids.zip(0..).map(|(id, at)| Ok((id?, at))).collect::<Read<_>>()?;
        let mut id_count = entries.keys().next_back().map(|last| last + 1);
        if json["image"].is_string() {
            measure_sheet(&mut json)?;
            id_count = Some(whole(&json, "tilecount", 0..=u32::MAX)?).filter(|&count| count > 0);
        } else if items(&json["tiles"]).iter().all(|tile| tile["image"].is_null()) {
            id_count = Some(whole(&json, "tilecount", 0..=u32::MAX)?).filter(|&count| count > 0);
        }
        Ok(Self { first_gid, id_count, json, entries })
    }

    /// Its name.
    pub fn name(&self) -> &str {
        text(&self.json, "name")
    }

    /// One of its tiles, by its id within the set.
    pub fn tile(&self, id: u32) -> Tile<'_> {
        let entry = self.entries.get(&id).map_or(&Value::Null, |&at| &self.json["tiles"][at]);
        Tile { tileset: self, id, entry }
    }
}

/// Fills in the counts that older files leave out. Like Tiled, it trusts the image's size first.
fn measure_sheet(sheet: &mut Value) -> Read<()> {
    let pixels = |key: &str, least: u32| whole(sheet, key, least..=MAX_PIXELS).map(u64::from);
    let (margin, spacing) = (pixels("margin", 0)?, pixels("spacing", 0)?);
    let fit = |image: u64, tile: u64| (image + spacing).saturating_sub(margin) / (tile + spacing);
    let columns = fit(pixels("imagewidth", 0)?, pixels("tilewidth", 1)?);
    let rows = fit(pixels("imageheight", 0)?, pixels("tileheight", 1)?);
    (sheet["margin"], sheet["spacing"]) = (margin.into(), spacing.into());
    if columns * rows > 0 {
        (sheet["columns"], sheet["tilecount"]) = (columns.into(), (columns * rows).into());
    }
    Ok(())
}

/// One tile of a [`Tileset`].
#[derive(Clone, Copy, Debug)]
pub struct Tile<'a> {
    /// Its set.
    pub tileset: &'a Tileset,
    /// Its id within the set.
    pub id: u32,
    entry: &'a Value,
}

/// Where a tile's picture is, and how Tiled places it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Picture<'a> {
    /// The file, from the map's folder.
    pub path: &'a str,
    /// The left, top, width and height of the tile in the file.
    pub part: [u32; 4],
    /// Whether that is the whole file.
    pub is_whole: bool,
    /// How far its bottom left corner lies from that of the hex's box.
    pub offset: [i32; 2],
    /// Whether it is stretched to the hex's box.
    pub fills_hex: bool,
}

impl<'a> Tile<'a> {
    /// Its class, which may be empty.
    pub fn class(self) -> &'a str {
        class(self.entry)
    }

    /// Its custom properties.
    pub fn properties(self) -> Properties {
        properties(self.entry)
    }

    /// Its picture; `None` if the tile set gives no file, or not its size.
    pub fn picture(self) -> Option<Picture<'a>> {
        let set = &self.tileset.json;
        let size = |of: &Value, key: &str| whole(of, key, 1..=MAX_PIXELS).ok();
        let from_0 = |of: &Value, key: &str| whole(of, key, 0..=MAX_PIXELS).ok();
        let (path, part, is_whole) = if let Some(path) = self.entry["image"].as_str() {
            let side = |part, image| size(self.entry, part).or(size(self.entry, image));
            let (width, height) = (side("width", "imagewidth")?, side("height", "imageheight")?);
            let part = [from_0(self.entry, "x")?, from_0(self.entry, "y")?, width, height];
            (path, part, self.entry["width"].is_null())
        } else {
            let (width, height) = (size(set, "tilewidth")?, size(set, "tileheight")?);
            let (margin, spacing) = (from_0(set, "margin")?, from_0(set, "spacing")?);
            let columns = size(set, "columns")?;
            let at = |nth: u32, side: u32| nth.checked_mul(side + spacing)?.checked_add(margin);
            let part =
                [at(self.id % columns, width)?, at(self.id / columns, height)?, width, height];
            (set["image"].as_str()?, part, false)
        };
        let shift =
            |key| whole(&set["tileoffset"], key, -(MAX_PIXELS as i32)..=MAX_PIXELS as i32).ok();
        let fills_hex = set["tilerendersize"] == "grid";
        Some(Picture { path, part, is_whole, offset: [shift("x")?, shift("y")?], fills_hex })
    }
}
