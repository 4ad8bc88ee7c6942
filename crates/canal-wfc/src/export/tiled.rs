//! Hexagonal maps for the Tiled editor.

use std::collections::BTreeMap;

use hexgeo::{Hex, OddQ, OddR, Orientation};
use serde::Serialize;
use serde_json::{Value, json};

use super::tilesets::Tilesets;
use super::tmx;
use crate::draw::TileSize;
use crate::draw::look::Looks;
use crate::{Artwork, ImageError, Map};

/// How to export to Tiled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct TiledOptions {
    pub(super) atlas_path: String,
    size: Option<[u32; 2]>,
    orientation: Orientation,
    images: BTreeMap<String, (String, [u32; 2])>,
    pub(super) baked: Artwork,
}

impl TiledOptions {
    /// Pointy-top tiles of 52 by 60 pixels. `atlas_path` is where you will save
    /// [`TiledExport::atlas`], relative to the map's file.
    pub fn new(atlas_path: impl Into<String>) -> Self {
        Self {
            atlas_path: atlas_path.into(),
            size: None,
            orientation: Orientation::Pointy,
            images: BTreeMap::new(),
            baked: Artwork::new(),
        }
    }

    /// Sets the box around one hex, which should be the size of the tiles' own images. Each side
    /// is kept from 4 to 4,096 pixels.
    pub fn with_tile_size(self, width: u32, height: u32) -> Self {
        Self { size: Some([width, height].map(|side| side.clamp(4, 4096))), ..self }
    }

    /// Sets which way the hexes, and the tiles' own images, stand. Flat-top is the whole map turned
    /// 30° clockwise, in tiles of 60 by 52 pixels unless a size is set.
    pub fn with_orientation(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// Says where a tile's `image` lies relative to the map's file, and how large it is. Without
    /// this, its path is written as it stands and it is taken to be of the tile size.
    pub fn with_image(
        mut self,
        image: impl Into<String>,
        path: impl Into<String>,
        width: u32,
        height: u32,
    ) -> Self {
        self.images.insert(image.into(), (path.into(), [width, height]));
        self
    }

    /// Puts these images into the atlas, ready turned for each rotation that is used. Their tiles
    /// then need none of Tiled's rotation flags, which many importers misread.
    pub fn with_baked(self, baked: Artwork) -> Self {
        Self { baked, ..self }
    }

    pub(super) fn size(&self) -> TileSize {
        let usual = TileSize::of_hex(30, self.orientation);
        self.size.map_or(usual, |[width, height]| TileSize { width, height, ..usual })
    }

    /// The path and the size that the map gives for an image.
    pub(super) fn file<'a>(&'a self, image: &'a str) -> (&'a str, [u32; 2]) {
        let as_it_stands = (image, [self.size().width, self.size().height]);
        self.images.get(image).map_or(as_it_stands, |(path, size)| (path, *size))
    }
}

/// The files of a Tiled map. Save either form of the map, and the atlas.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TiledExport {
    /// The map, to be saved as a `.tmj` file.
    pub json: String,
    /// The same map, to be saved as a `.tmx` file.
    pub xml: String,
    /// A PNG file with the tiles that are baked or name no image; `None` if there are none.
    pub atlas: Option<Vec<u8>>,
}

/// The cells of a large map are kept out of `Value`, which would take eight times the memory.
#[derive(Serialize)]
struct WithData<T> {
    #[serde(flatten)]
    rest: Value,
    #[serde(flatten)]
    data: BTreeMap<&'static str, T>,
}

fn with_data<T>(mut rest: Value, key: &'static str, data: T) -> WithData<T> {
    rest.sort_all_objects();
    WithData { rest, data: BTreeMap::from([(key, data)]) }
}

pub(super) fn property(name: &str, value: impl Into<Value>) -> Value {
    let value: Value = value.into();
    json!({"name": name, "type": if value.is_string() { "string" } else { "int" }, "value": value})
}

/// Tiled's grid of columns and rows around a map. Each pair is across, then down.
struct Frame {
    /// The axis along which every other line is shifted: 1 for pointy hexes, and 0 for flat ones.
    stagger: usize,
    first: [i32; 2],
    cells: [usize; 2],
    /// A tile's box, which Tiled rounds to even numbers.
    tile: [u32; 2],
    side: u32,
}

impl Frame {
    fn around(map: &Map, size: TileSize) -> Self {
        let stagger = usize::from(size.orientation == Orientation::Pointy);
        let tile = [size.width & !1, size.height & !1];
        let side = (tile[stagger] / 2).next_multiple_of(2);
        let mut frame = Self { stagger, first: [i32::MAX; 2], cells: [0; 2], tile, side };
        let mut last = [i32::MIN; 2];
        for (cell, _) in map.indexed() {
            let at = frame.offset(cell);
            frame.first = [0, 1].map(|axis| frame.first[axis].min(at[axis]));
            last = [0, 1].map(|axis| last[axis].max(at[axis]));
        }
        Self { cells: [0, 1].map(|axis| (last[axis] - frame.first[axis] + 1) as usize), ..frame }
    }

    fn offset(&self, cell: Hex) -> [i32; 2] {
        let (flat, pointy) = (OddQ::from(cell), OddR::from(cell));
        [[flat.col, flat.row], [pointy.col, pointy.row]][self.stagger]
    }

    fn index(&self, cell: Hex) -> usize {
        let [col, row] = self.offset(cell);
        (row - self.first[1]) as usize * self.cells[0] + (col - self.first[0]) as usize
    }

    fn centre(&self, cell: Hex) -> [i64; 2] {
        let at = self.offset(cell);
        [0, 1].map(|axis| {
            let (steps, half) =
                (i64::from(at[axis] - self.first[axis]), i64::from(self.tile[axis] / 2));
            match axis == self.stagger {
                true => steps * (half + i64::from(self.side / 2)) + half,
                false => (2 * steps + 1 + i64::from(at[self.stagger] & 1)) * half,
            }
        })
    }

    /// The ports and the route.
    fn objects(&self, map: &Map) -> Vec<Value> {
        let object = |name: &str, [x, y]: [i64; 2], key: &str, value: Value| {
            json!({"name": name, "type": name, "x": x, "y": y, "width": 0, "height": 0,
                "rotation": 0, "visible": true, key: value})
        };
        let mut objects = Vec::new();
        for (name, port) in [("entry", map.entry()), ("exit", map.exit())] {
            objects.extend(port.map(|port| {
                let mut object = object(name, self.centre(port.cell), "point", true.into());
                object["properties"] = json!([property("direction", port.direction.name())]);
                object
            }));
        }
        objects.extend(map.path().map(|path| {
            let points =
                path.iter().map(|&cell| self.centre(cell)).map(|[x, y]| json!({"x": x, "y": y}));
            object("route", [0, 0], "polyline", points.collect())
        }));
        (1..).zip(&mut objects).for_each(|(id, object)| object["id"] = id.into());
        objects.iter_mut().for_each(Value::sort_all_objects);
        objects
    }
}

impl Map {
    /// The map for Tiled and the engines that import its files.
    ///
    /// A tile that names an `image` is shown by it, turned with Tiled's own rotation flags unless
    /// it is [baked](TiledOptions::with_baked). The rest are drawn into the atlas. The ports and
    /// the route are in a hidden object layer.
    ///
    /// # Errors
    ///
    /// If the atlas would have over 2²⁸ pixels.
    pub fn to_tiled(&self, options: &TiledOptions) -> Result<TiledExport, ImageError> {
        let looks = Looks::of(self, |v| self.tileset().variant_at(v).tile().image().is_some());
        let Tilesets { tilesets, gids, atlas } = Tilesets::new(self, &looks.distinct, options)?;
        let gids: Vec<u32> = looks.distinct.iter().map(|look| gids[look]).collect();
        let frame = Frame::around(self, options.size());
        let Frame { stagger, first, cells: [width, height], tile, side } = frame;
        let mut data = vec![0_u32; width * height];
        for ((cell, _), place) in self.indexed().zip(looks.places) {
            data[frame.index(cell)] = gids[place as usize];
        }
        let objects = frame.objects(self);

        let map = json!({
            "type": "map", "version": "1.8", "orientation": "hexagonal", "renderorder": "right-down",
            "infinite": false, "width": width, "height": height,
            "tilewidth": tile[0], "tileheight": tile[1], "hexsidelength": side,
            "staggeraxis": if stagger == 0 { "x" } else { "y" },
            "staggerindex": if first[stagger] & 1 == 0 { "odd" } else { "even" },
            "nextlayerid": 3, "nextobjectid": objects.len() + 1, "tilesets": tilesets,
            "properties": [
                property("first_col", first[0]),
                property("first_row", first[1]),
                property("seed", self.config().seed().to_string()),
            ],
        });
        let tiles = json!({"id": 1, "name": "tiles", "type": "tilelayer", "x": 0, "y": 0,
            "width": width, "height": height, "opacity": 1, "visible": true});
        let route = json!({"id": 2, "name": "route", "type": "objectgroup", "x": 0, "y": 0,
            "draworder": "topdown", "opacity": 1, "visible": false});
        let xml = tmx::write(&map, (&tiles, &data), (&route, &objects));
        let layers = (with_data(tiles, "data", data), with_data(route, "objects", objects));
        let json = hexgeo_files::json::to_string(&with_data(map, "layers", layers));
        Ok(TiledExport { json, xml, atlas })
    }
}
