//! Hexagonal maps for the Tiled editor, in its JSON format.

use std::collections::BTreeMap;

use hexgeo::{Hex, OddR, Rotation};
use serde::Serialize;
use serde_json::{Value, json};

use crate::draw::{TileSize, raster};
use crate::{ImageError, Map, Tile};

/// Pixels between the atlas's tiles, so that filtering does not bleed one into the next.
const GAP: u32 = 2;

/// How to export to Tiled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct TiledOptions {
    atlas_path: String,
    size: TileSize,
    images: BTreeMap<String, (String, TileSize)>,
}

impl TiledOptions {
    /// Tiles of 52 by 60 pixels. `atlas_path` is where you will save [`TiledExport::atlas`],
    /// relative to the map's file.
    pub fn new(atlas_path: impl Into<String>) -> Self {
        Self { atlas_path: atlas_path.into(), size: TileSize::of_hex(30), images: BTreeMap::new() }
    }

    /// Sets the box around one hex, which should be the size of the tiles' own images. Each side
    /// is kept from 4 to 4,096 pixels.
    pub fn with_tile_size(self, width: u32, height: u32) -> Self {
        Self {
            size: TileSize { width: width.clamp(4, 4096), height: height.clamp(4, 4096) },
            ..self
        }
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
        self.images.insert(image.into(), (path.into(), TileSize { width, height }));
        self
    }
}

/// The files of a Tiled map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TiledExport {
    /// The map, to be saved as a `.tmj` file.
    pub json: String,
    /// A PNG file with every rotation of the tiles that name no image; `None` if all do.
    pub atlas: Option<Vec<u8>>,
}

struct Tilesets {
    tilesets: Value,
    /// The id that each variant has in them.
    gids: Vec<u32>,
    atlas: Option<Vec<u8>>,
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

fn property(name: &str, value: impl Into<Value>) -> Value {
    let value: Value = value.into();
    json!({"name": name, "type": if value.is_string() { "string" } else { "int" }, "value": value})
}

fn tile_entry(id: usize, tile: &Tile, rotation: Option<Rotation>) -> Value {
    let mut properties = vec![property("tile", tile.id())];
    properties.extend(rotation.map(|rotation| property("rotation", rotation.steps())));
    properties.extend(tile.meta().map(|meta| property("meta", meta.to_string())));
    json!({"id": id, "type": tile.id(), "properties": properties})
}

/// Tiled turns hex tiles clockwise by flags: one for 60°, one for 120°, and both flips for 180°.
fn turn_flags(rotation: Rotation) -> u32 {
    let clockwise = usize::from((-rotation).steps());
    [0, 0x2000_0000, 0x1000_0000][clockwise % 3] | [0, 0xC000_0000][clockwise / 3]
}

impl Map {
    /// The map for Tiled and the engines that import its files.
    ///
    /// A tile that names an `image` is shown by it, turned with Tiled's own rotation flags. The
    /// rest are drawn into an atlas. The ports and the route are in a hidden object layer.
    pub fn to_tiled(&self, options: &TiledOptions) -> Result<TiledExport, ImageError> {
        let Tilesets { tilesets, gids, atlas } = self.tiled_tilesets(options)?;
        let places = || self.indexed().map(|(cell, _)| OddR::from(cell));
        let [left, top, right, bottom] =
            places().fold([i32::MAX, i32::MAX, i32::MIN, i32::MIN], |box_, at| {
                [box_[0].min(at.col), box_[1].min(at.row), box_[2].max(at.col), box_[3].max(at.row)]
            });
        let (width, height) = ((right - left + 1) as usize, (bottom - top + 1) as usize);
        let mut data = vec![0_u32; width * height];
        for (at, (_, variant)) in places().zip(self.indexed()) {
            data[(at.row - top) as usize * width + (at.col - left) as usize] = gids[variant];
        }

        // Tiled rounds its own geometry to even numbers, and the objects must agree with it.
        let (across, tall) = (options.size.width & !1, options.size.height & !1);
        let side = tall / 2 + tall / 2 % 2;
        let centre = |cell: Hex| {
            let at = OddR::from(cell);
            let x = i64::from(2 * (at.col - left) + 1 + (at.row & 1)) * i64::from(across / 2);
            (x, i64::from(at.row - top) * i64::from((tall + side) / 2) + i64::from(tall / 2))
        };
        let object = |name: &str, (x, y): (i64, i64), key: &str, value: Value| {
            json!({"name": name, "type": name, "x": x, "y": y, "width": 0, "height": 0,
                "rotation": 0, "visible": true, key: value})
        };
        let mut objects = Vec::new();
        for (name, port) in [("entry", self.entry()), ("exit", self.exit())] {
            objects.extend(port.map(|port| {
                let mut object = object(name, centre(port.cell), "point", true.into());
                object["properties"] = json!([property("direction", port.direction.name())]);
                object
            }));
        }
        objects.extend(self.path().map(|path| {
            let points =
                path.iter().map(|&cell| centre(cell)).map(|(x, y)| json!({"x": x, "y": y}));
            object("route", (0, 0), "polyline", points.collect())
        }));
        (1..).zip(&mut objects).for_each(|(id, object)| object["id"] = id.into());
        objects.iter_mut().for_each(Value::sort_all_objects);

        let map = json!({
            "type": "map", "version": "1.8", "orientation": "hexagonal", "renderorder": "right-down",
            "infinite": false, "width": width, "height": height,
            "tilewidth": across, "tileheight": tall, "hexsidelength": side,
            "staggeraxis": "y", "staggerindex": if top & 1 == 0 { "odd" } else { "even" },
            "nextlayerid": 3, "nextobjectid": objects.len() + 1, "tilesets": tilesets,
            "properties": [
                property("first_col", left),
                property("first_row", top),
                property("seed", self.config().seed().to_string()),
            ],
        });
        let tiles = json!({"id": 1, "name": "tiles", "type": "tilelayer", "x": 0, "y": 0,
            "width": width, "height": height, "opacity": 1, "visible": true});
        let route = json!({"id": 2, "name": "route", "type": "objectgroup", "x": 0, "y": 0,
            "draworder": "topdown", "opacity": 1, "visible": false});
        let layers = (with_data(tiles, "data", data), with_data(route, "objects", objects));
        Ok(TiledExport { json: hexgeo::json::to_string(&with_data(map, "layers", layers)), atlas })
    }

    fn tiled_tilesets(&self, options: &TiledOptions) -> Result<Tilesets, ImageError> {
        let (tiles, size) = (self.tileset(), options.size);
        let name = Some(tiles.name()).filter(|name| !name.is_empty()).unwrap_or("tiles");
        let mut gids = vec![0; tiles.table().len()];
        let (mut tilesets, mut atlas) = (Vec::new(), None);
        let drawn: Vec<usize> =
            (0..gids.len()).filter(|&v| tiles.variant_at(v).tile().image().is_none()).collect();
        let columns = (drawn.len().isqrt() as u32).next_multiple_of(6).max(1);
        let rows = (drawn.len() as u32).div_ceil(columns);
        if !drawn.is_empty() {
            let entries = drawn.iter().enumerate().map(|(id, &index)| {
                gids[index] = 1 + id as u32;
                let variant = tiles.variant_at(index);
                tile_entry(id, variant.tile(), Some(variant.rotation()))
            });
            tilesets.push(json!({
                "firstgid": 1, "name": name, "image": options.atlas_path, "margin": 0, "spacing": GAP,
                "tilewidth": size.width, "tileheight": size.height, "columns": columns, "tilecount": columns * rows,
                "imagewidth": columns * (size.width + GAP) - GAP, "imageheight": rows * (size.height + GAP) - GAP,
                "tiles": entries.collect::<Value>(),
            }));
            atlas = Some(raster::atlas(tiles, &drawn, size, columns, GAP)?);
        }
        let (first, mut entries) = (1 + columns * rows, Vec::new());
        for (index, tile) in tiles.tiles().iter().enumerate() {
            let Some(image) = tile.image() else { continue };
            for variant in tiles.variants_of(index) {
                gids[variant] =
                    (first + entries.len() as u32) | turn_flags(tiles.table()[variant].rotation);
            }
            let (path, size) =
                options.images.get(image).map_or((image, size), |(path, size)| (path, *size));
            let mut entry = tile_entry(entries.len(), tile, None);
            (entry["image"], entry["imagewidth"], entry["imageheight"]) =
                (path.into(), size.width.into(), size.height.into());
            entries.push(entry);
        }
        if !entries.is_empty() {
            tilesets.push(json!({
                "firstgid": first, "name": format!("{name} images"), "margin": 0, "spacing": 0, "columns": 0,
                "tilewidth": size.width, "tileheight": size.height, "tilecount": entries.len(), "tiles": entries,
            }));
        }
        Ok(Tilesets { tilesets: tilesets.into(), gids, atlas })
    }
}
