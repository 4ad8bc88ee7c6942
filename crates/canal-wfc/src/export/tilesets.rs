//! The tile sets of a Tiled map: those of a sample, the sheets that we draw, and the designer's
//! own files. They follow from the tile set and the options alone, never from the cells.

use std::collections::BTreeMap;

use hexgeo::Rotation;
use hexgeo_files::tiled::{self, Gid};
use indexmap::{IndexMap, IndexSet};
use serde_json::{Value, json};

use super::frame::Frame;
use super::properties::{self, property};
use super::tiled::{Sheet, TiledOptions};
use crate::draw::TileSize;
use crate::draw::artwork::{Fitted, MAX_SIDE};
use crate::draw::grid::Grid;
use crate::draw::look::{Look, Looks};
use crate::draw::sprite::Sprite;
use crate::tiles::TiledSource;
use crate::{HexInImage, Image, ImageError, Map, Variant};

pub(super) struct Tilesets {
    pub(super) tilesets: Vec<Value>,
    pub(super) sheets: Vec<Sheet>,
    /// The name and the data of each layer of tiles.
    pub(super) layers: Vec<(String, Vec<u32>)>,
    pub(super) grid: Grid,
}

/// Where the picture of a tile comes from.
enum Source {
    Drawn,
    Baked(Vec<Image>),
    /// One of the designer's files, and the tile offset that puts its hex in place.
    File(Image, [i32; 2]),
    /// A tile of the sample's for each layer.
    Sample(Vec<Gid>),
}

/// What a tile that we add to the map's tile sets stands for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Look(Look),
    /// A tile of the sample's, turned or scaled.
    Sample(Gid),
}

impl Source {
    fn of(map: &Map, variant: Variant<'_>, hex: TileSize, options: &TiledOptions) -> Self {
        let (tiles, images) = (map.tileset(), variant.images());
        if let (Some(source), Some(gids)) = (tiles.tiled_source(), variant.tile().gids()) {
            let shown = gids.iter().filter(|gid| gid.id() != 0);
            let is_known = shown.clone().all(|&gid| sample_tile(source, gid).is_some());
            let fits = gids.len() <= source.layers.len() && shown.count() == images.len();
            if is_known && fits && images == variant.unturned_images() {
                return Self::Sample(gids);
            }
        }
        match &variant.unturned_images()[..] {
            [] => Self::Drawn,
            [image] if image.is_plain() && !options.bake && options.keeps_size(tiles, hex) => {
                let [width, height] = options.image_size(image).unwrap_or([hex.width, hex.height]);
                let art = tiles.hex_in_image().unwrap_or(HexInImage::new(0, 0, width, height));
                let (right, below) =
                    (width as i32 - art.width as i32, height as i32 - art.height as i32);
                // Tiled turns an image about its middle.
                let is_centred = (2 * art.x, 2 * art.y) == (right, below);
                match is_centred
                    || variant.tile().is_upright()
                    || variant.tile().rotations() == [Rotation::ZERO]
                {
                    true => Self::File(image.clone(), [-art.x, below - art.y]),
                    false => Self::Baked(images),
                }
            }
            _ => Self::Baked(images),
        }
    }
}

/// The entry of a sample's tile in its own tile set, which is null if it has nothing to say.
fn sample_tile(source: &TiledSource, gid: Gid) -> Option<&Value> {
    source.tilesets.iter().find_map(|tileset| {
        let id = gid.id() - TiledSource::ids(tileset).filter(|ids| ids.contains(&gid.id()))?.start;
        Some(
            tiled::items(&tileset["tiles"])
                .iter()
                .find(|tile| tile["id"] == id)
                .unwrap_or(&Value::Null),
        )
    })
}

/// The entry of a sample's tile on our sheet: its own class and properties, and which tile it is.
fn baked_sample_entry(source: &TiledSource, gid: Gid) -> Value {
    let own = sample_tile(source, gid).unwrap_or(&Value::Null);
    let kept = tiled::items(&own["properties"]).iter().filter(|it| it["name"] != super::SAMPLE_GID);
    let marked = kept.cloned().chain([property(super::SAMPLE_GID, gid.0.to_string())]);
    let class = own["class"].as_str().or(own["type"].as_str()).unwrap_or_default();
    json!({"type": class, "properties": marked.collect::<Value>()})
}

/// The tile sets so far, and the id that each key has in them.
struct Builder<'a> {
    name: &'a str,
    options: &'a TiledOptions,
    tilesets: Vec<Value>,
    next_gid: u32,
    gids: IndexMap<Key, Gid>,
}

impl Builder<'_> {
    fn respelled(&self, mut tileset: Value) -> Value {
        tiled::respell(&mut tileset, &mut |path| self.options.path(path).to_owned());
        tileset
    }

    fn add_sample_tileset(&mut self, tileset: &Value) {
        self.next_gid = TiledSource::ids(tileset).map_or(self.next_gid, |ids| ids.end);
        self.tilesets.push(self.respelled(match tileset.get("source") {
            Some(source) => json!({"firstgid": tileset["firstgid"], "source": source}),
            None => tileset.clone(),
        }));
    }

    /// Adds a tile set that takes `count` ids. Each entry comes with its id in it.
    fn add(
        &mut self,
        mut tileset: Value,
        count: u32,
        offset: [i32; 2],
        entries: Vec<(u32, Key, Value)>,
    ) {
        let mut tiles = Vec::new();
        for (id, key, mut entry) in entries {
            self.gids.insert(key, Gid(self.next_gid + id));
            entry["id"] = id.into();
            tiles.push(entry);
        }
        if offset != [0; 2] {
            tileset["tileoffset"] = json!({"x": offset[0], "y": offset[1]});
        }
        tileset["name"] = match self.tilesets.len() {
            0 => self.name.into(),
            others => format!("{} {}", self.name, others + 1).into(),
        };
        (tileset["firstgid"], tileset["tilecount"]) = (self.next_gid.into(), count.into());
        (tileset["margin"], tileset["spacing"], tileset["tiles"]) =
            (0.into(), 0.into(), tiles.into());
        self.tilesets.push(tileset);
        self.next_gid += count;
    }

    /// Lays the pictures out on sheets. A tile set has one tile for each picture, so tiles that
    /// share one go into further tile sets on the same sheet.
    fn add_sheets(
        &mut self,
        pictures: IndexMap<Sprite, Vec<(Key, Value)>>,
        art: &Fitted,
    ) -> Result<Vec<Sheet>, ImageError> {
        let [width, height] = art.grid.sprite_size();
        let (most_columns, most_rows) = (MAX_SIDE / width, MAX_SIDE / height);
        if most_columns.min(most_rows) == 0 && !pictures.is_empty() {
            return Err(ImageError::Refused(format!(
                "a tile of {width}x{height} pixels is over the limit of {MAX_SIDE}; use smaller hexes"
            )));
        }
        let offset = [-(art.grid.overhang[0] as i32), art.grid.overhang[3] as i32];
        let (mut pictures, mut sheets) = (pictures.into_iter(), Vec::new());
        while pictures.len() > 0 {
            let (sprites, users): (Vec<Sprite>, Vec<_>) =
                pictures.by_ref().take((most_columns * most_rows) as usize).unzip();
            let count = sprites.len() as u32;
            // Where there is room, a row holds all six rotations of a tile.
            let columns = count.isqrt().next_multiple_of(6).max(count.div_ceil(most_rows));
            let columns = columns.min(most_columns).min(count);
            let (rows, path) = (count.div_ceil(columns), self.options.sheet_path(sheets.len()));
            let mut copies: Vec<Vec<(u32, Key, Value)>> = Vec::new();
            for (id, users) in (0..).zip(users) {
                copies.resize_with(copies.len().max(users.len()), Vec::new);
                copies
                    .iter_mut()
                    .zip(users)
                    .for_each(|(copy, (key, entry))| copy.push((id, key, entry)));
            }
            // With no gaps between the tiles, every importer counts the columns alike.
            let tileset = json!({"image": path, "columns": columns, "tilewidth": width,
                "tileheight": height, "imagewidth": columns * width, "imageheight": rows * height});
            copies
                .into_iter()
                .for_each(|copy| self.add(tileset.clone(), columns * rows, offset, copy));
            sheets.push(Sheet { path, columns, sprites, art: art.clone() });
        }
        Ok(sheets)
    }

    /// Adds a collection of the designer's own files.
    fn add_files(&mut self, files: Vec<(Key, Value, &Image)>, offset: [i32; 2], hex: TileSize) {
        let (mut entries, mut most) = (Vec::new(), [0; 2]);
        for (id, (key, mut entry, image)) in (0..).zip(files) {
            let [width, height] = self.options.image_size(image).unwrap_or([hex.width, hex.height]);
            entry["image"] = self.options.path(image.path()).into();
            (entry["imagewidth"], entry["imageheight"]) = (width.into(), height.into());
            most = [most[0].max(width), most[1].max(height)];
            entries.push((id, key, entry));
        }
        let tileset = json!({"columns": 0, "tilewidth": most[0], "tileheight": most[1]});
        self.add(tileset, entries.len() as u32, offset, entries);
    }
}

impl Tilesets {
    pub(super) fn new(
        map: &Map,
        frame: &Frame,
        hex: TileSize,
        options: &TiledOptions,
    ) -> Result<Self, ImageError> {
        let (tiles, sample) = (map.tileset(), map.tileset().tiled_source());
        let sources: Vec<Source> =
            tiles.variants().map(|v| Source::of(map, v, hex, options)).collect();
        let is_scaled = !options.keeps_size(tiles, hex);
        let is_baked = |gid: Gid| gid.id() != 0 && (is_scaled || options.bake && gid.0 != gid.id());
        let mut baked_samples: BTreeMap<Gid, Image> = BTreeMap::new();
        let mut baked: IndexSet<&Image> = IndexSet::new();
        for (variant, source) in tiles.variants().zip(&sources) {
            match source {
                Source::Baked(images) => baked.extend(images),
                Source::Sample(gids) => {
                    let shown = gids.iter().copied().filter(|gid| gid.id() != 0);
                    baked_samples.extend(shown.zip(variant.images()).filter(|it| is_baked(it.0)));
                }
                Source::Drawn | Source::File(..) => {}
            }
        }
        baked.extend(baked_samples.values());
        options.artwork.require(baked.iter().copied())?;
        let art = Fitted::new(&options.artwork, tiles.hex_in_image(), hex, baked.into_iter());

        // Tiled's flags turn a file, so one tile stands for all its rotations.
        let turned_file = |variant: usize| {
            let is_file = matches!(sources[variant], Source::File(..));
            let first = tiles.variants_of(usize::from(tiles.table()[variant].tile)).start;
            (is_file && !tiles.variant_at(variant).tile().is_upright()).then_some(first)
        };
        let mut pictures: IndexMap<Sprite, Vec<(Key, Value)>> = IndexMap::new();
        let mut files: IndexMap<[i32; 2], Vec<(Key, Value, &Image)>> = IndexMap::new();
        for (index, (variant, source)) in tiles.variants().zip(&sources).enumerate() {
            for level in 0..map.level_count() {
                let (bare, has_levels) = (Look::bare(index, level), map.level_count() > 1);
                let rotation = turned_file(index).is_none().then_some(variant.rotation());
                let entry =
                    || properties::entry(variant.tile(), rotation, has_levels.then_some(level));
                let mut add = |sprite, look| {
                    pictures.entry(sprite).or_default().push((Key::Look(look), entry()))
                };
                match source {
                    Source::Drawn => Look::on_sheet(tiles, index, level)
                        .for_each(|look| add(Sprite::drawn(map, look, art.grid), look)),
                    Source::Baked(images) => add(Sprite::Own(images.clone()), bare),
                    Source::File(image, offset)
                        if turned_file(index).is_none_or(|first| first == index) =>
                    {
                        files.entry(*offset).or_default().push((Key::Look(bare), entry(), image));
                    }
                    Source::File(..) | Source::Sample(_) => {}
                }
            }
        }

        let name = Some(tiles.name()).filter(|name| !name.is_empty()).unwrap_or("tiles");
        let mut sets =
            Builder { name, options, tilesets: Vec::new(), next_gid: 1, gids: IndexMap::new() };
        if let Some(sample) = sample {
            sample.tilesets.iter().for_each(|tileset| sets.add_sample_tileset(tileset));
            for (gid, image) in baked_samples {
                let user = (Key::Sample(gid), sets.respelled(baked_sample_entry(sample, gid)));
                pictures.entry(Sprite::Own(vec![image])).or_default().push(user);
            }
        }
        let sheets = sets.add_sheets(pictures, &art)?;
        files.into_iter().for_each(|(offset, files)| sets.add_files(files, offset, hex));

        let stack = |look: &Look| match (&sources[look.variant], turned_file(look.variant)) {
            (Source::Sample(gids), _) => {
                gids.iter().map(|&gid| *sets.gids.get(&Key::Sample(gid)).unwrap_or(&gid)).collect()
            }
            (Source::Drawn, _) => vec![sets.gids[&Key::Look(look.for_sheet(tiles))]],
            (_, None) => vec![sets.gids[&Key::Look(Look::bare(look.variant, look.level))]],
            (_, Some(first)) => {
                let unturned = sets.gids[&Key::Look(Look::bare(first, look.level))];
                vec![unturned.turned(tiles.table()[look.variant].rotation)]
            }
        };
        let looks = Looks::of(map, |variant| !matches!(sources[variant], Source::Drawn));
        let stacks: Vec<Vec<Gid>> = looks.distinct.iter().map(stack).collect();
        let names = sample.map_or(vec!["tiles".to_owned()], |sample| sample.layers.clone());
        let empty = |name| (name, vec![0; frame.size[0] * frame.size[1]]);
        let mut layers: Vec<(String, Vec<u32>)> = names.into_iter().map(empty).collect();
        for ((cell, _), place) in map.indexed().zip(looks.places) {
            for ((_, data), gid) in layers.iter_mut().zip(&stacks[place as usize]) {
                data[frame.index(cell)] = gid.0;
            }
        }
        Ok(Self { tilesets: sets.tilesets, sheets, layers, grid: art.grid })
    }
}
