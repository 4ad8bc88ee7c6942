//! Hexagonal maps for the Tiled editor.

use std::collections::BTreeMap;

use hexgeo::{Hex, Orientation};
use serde::Serialize;
use serde_json::{Value, json};

use super::frame::Frame;
use super::properties::property;
use super::tilesets::Tilesets;
use super::tmx;
use crate::draw::TileSize;
use crate::draw::artwork::{Fitted, MAX_SIDE, scaled_like};
use crate::draw::grid::{Grid, stagger_axis};
use crate::draw::raster;
use crate::draw::sprite::Sprite;
use crate::{Artwork, Image, ImageError, Map, TileSet};

/// How to export to Tiled.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct TiledOptions {
    sheet_path: String,
    size: Option<Size>,
    orientation: Option<Orientation>,
    files: BTreeMap<String, (String, Option<[u32; 2]>)>,
    pub(super) artwork: Artwork,
    pub(super) bake: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Size {
    /// From a hex's centre to its corner.
    Hex(u32),
    Box([u32; 2]),
}

impl TiledOptions {
    /// A baked map whose hexes are as large as those of the tiles' images, or else 52 by 60 pixels.
    /// `sheet_path` is where you will save the first [`Sheet`], relative to the map's file.
    pub fn new(sheet_path: impl Into<String>) -> Self {
        Self {
            sheet_path: sheet_path.into(),
            size: None,
            orientation: None,
            files: BTreeMap::new(),
            artwork: Artwork::new(),
            bake: true,
        }
    }

    /// Gives the files of the tiles' images, which baking needs.
    pub fn with_artwork(self, artwork: Artwork) -> Self {
        Self { artwork, ..self }
    }

    /// Sets whether the tiles' images go into the sheets ready turned, as they do by default.
    /// Otherwise the map refers to their files and turns them by flags, which many importers
    /// misread. What Tiled could not show that way, such as a part of a sheet, is still baked.
    pub fn with_bake(self, bake: bool) -> Self {
        Self { bake, ..self }
    }

    /// Scales the sheets to this many pixels from a hex's centre to its corner. It is made even,
    /// and kept from 2 to 2,048.
    pub fn with_hex_size(self, hex_size: u32) -> Self {
        Self { size: Some(Size::Hex(hex_size.clamp(2, MAX_SIDE / 2))), ..self }
    }

    /// Sets the box around one hex instead. Each side is kept from 4 to 4,096 pixels.
    pub fn with_tile_size(self, width: u32, height: u32) -> Self {
        Self { size: Some(Size::Box([width, height].map(|side| side.clamp(4, MAX_SIDE)))), ..self }
    }

    /// Sets which way the hexes, and the tiles' own images, stand, in place of
    /// [`Map::orientation`]. Flat-top is the whole map turned 30° clockwise.
    pub fn with_orientation(self, orientation: Orientation) -> Self {
        Self { orientation: Some(orientation), ..self }
    }

    /// For an image that is not baked, says where it lies relative to the map's file, and how large
    /// it is. Without this, its path is written as it stands, and its size is that in the artwork,
    /// or else that of a hex.
    pub fn with_image(
        mut self,
        image: impl Into<String>,
        path: impl Into<String>,
        width: u32,
        height: u32,
    ) -> Self {
        self.files.insert(image.into(), (path.into(), Some([width, height])));
        self
    }

    /// Says where each file that `tiles` names lies relative to the map's file. That includes the
    /// Tiled tile sets of a learned set.
    pub fn with_paths(mut self, tiles: &TileSet, mut respell: impl FnMut(&str) -> String) -> Self {
        let _ = tiles.with_image_paths(|path| {
            let is_new = !self.files.contains_key(path);
            self.files.extend(is_new.then(|| (path.to_owned(), (respell(path), None))));
            path.to_owned()
        });
        self
    }

    /// How the map spells a path of the tile set's.
    pub(super) fn path<'a>(&'a self, path: &'a str) -> &'a str {
        self.files.get(path).map_or(path, |(respelled, _)| respelled)
    }

    pub(super) fn image_size(&self, image: &Image) -> Option<[u32; 2]> {
        let own = self.artwork.part(image).map(|[_, _, width, height]| [width, height]);
        own.or_else(|| self.files.get(image.path())?.1)
    }

    /// The path of the sheet with this number, from 0: `a.png`, `a-2.png` and so on.
    pub(super) fn sheet_path(&self, number: usize) -> String {
        match self.sheet_path.strip_suffix(".png").unwrap_or(&self.sheet_path) {
            _ if number == 0 => self.sheet_path.clone(),
            stem => format!("{stem}-{}.png", number + 1),
        }
    }

    /// The box around a hex in the set's images: what the set says, or else their commonest size.
    fn own_size(&self, tiles: &TileSet) -> Option<[u32; 2]> {
        tiles.hex_in_image().map(|hex| [hex.width, hex.height]).or_else(|| {
            let images = tiles.tiles().iter().flat_map(|tile| tile.images.all());
            let sizes: Vec<[u32; 2]> = images.filter_map(|image| self.image_size(image)).collect();
            super::images::commonest(sizes.into_iter()).map(|size| size.map(|side| side.max(4)))
        })
    }

    /// The box around a hex in the map.
    fn hex(&self, map: &Map) -> TileSize {
        let orientation = self.orientation.unwrap_or(map.orientation());
        let boxed = |[width, height]: [u32; 2]| TileSize { width, height, orientation };
        match (self.size, self.own_size(map.tileset())) {
            (Some(Size::Box(size)), _) => boxed(size),
            (Some(Size::Hex(size)), Some([width, height])) => {
                scaled_like(crate::HexInImage::new(0, 0, width, height), size, orientation)
            }
            (Some(Size::Hex(size)), None) => TileSize::of_hex(size, orientation),
            (None, own) => own.map_or(TileSize::of_hex(30, orientation), boxed),
        }
    }

    /// Whether a map of hexes of this size can show the set's files without scaling them.
    pub(super) fn keeps_size(&self, tiles: &TileSet, hex: TileSize) -> bool {
        self.own_size(tiles).is_none_or(|own| own == [hex.width, hex.height])
    }
}

/// The files of a Tiled map. Save either form of the map, and every sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TiledExport {
    /// The map, to be saved as a `.tmj` file.
    pub json: String,
    /// The same map, to be saved as a `.tmx` file.
    pub xml: String,
    /// The pictures that the map needs beside the designer's own files.
    pub sheets: Vec<Sheet>,
}

/// Pictures of tiles in rows, up to 4,096 pixels a side. They are drawn when asked for, so that
/// only one sheet at a time takes memory.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub(super) path: String,
    pub(super) columns: u32,
    pub(super) sprites: Vec<Sprite>,
    pub(super) art: Fitted,
}

impl Sheet {
    /// Where the map expects it, relative to the map's file.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Draws it, as a PNG file.
    ///
    /// # Errors
    ///
    /// If the rasteriser refuses a picture.
    pub fn to_png(&self) -> Result<Vec<u8>, ImageError> {
        raster::sheet(&self.sprites, self.columns, &self.art)
    }
}

/// The cells of a large map are kept out of `Value`, which would take eight times the memory.
#[derive(Serialize)]
struct WithData<T> {
    #[serde(flatten)]
    rest: Value,
    #[serde(flatten)]
    data: BTreeMap<&'static str, T>,
}

fn with_data<T>(mut rest: Value, data: Option<(&'static str, T)>) -> WithData<T> {
    rest.sort_all_objects();
    WithData { rest, data: data.into_iter().collect() }
}

/// The pixel at the centre of a cell.
fn centre(frame: &Frame, grid: Grid, cell: Hex) -> [i64; 2] {
    let (at, along) = (frame.position(cell), stagger_axis(grid.hex.orientation));
    let is_shifted = (at[along] as i32 + frame.first[along]) & 1 == 1;
    [0, 1].map(|axis| {
        let half = i64::from([grid.hex.width, grid.hex.height][axis] / 2);
        let shift = if is_shifted && axis != along { half } else { 0 };
        at[axis] as i64 * i64::from(grid.pitch()[axis]) + half + shift
    })
}

/// The ports and the route.
fn objects(map: &Map, centre: impl Fn(Hex) -> [i64; 2]) -> Vec<Value> {
    let object = |name: &str, [x, y]: [i64; 2], key: &str, value: Value| {
        json!({"name": name, "type": name, "x": x, "y": y, "width": 0, "height": 0,
            "rotation": 0, "visible": true, key: value})
    };
    let mut objects = Vec::new();
    for (name, port) in [("entry", map.entry()), ("exit", map.exit())] {
        objects.extend(port.map(|port| {
            let mut object = object(name, centre(port.cell), "point", true.into());
            object["properties"] = json!([property("direction", port.direction.name())]);
            object
        }));
    }
    objects.extend(map.path().map(|path| {
        let points = path.iter().map(|&cell| centre(cell)).map(|[x, y]| json!({"x": x, "y": y}));
        object("route", [0, 0], "polyline", points.collect())
    }));
    (1..).zip(&mut objects).for_each(|(id, object)| object["id"] = id.into());
    objects
}

impl Map {
    /// The map for Tiled and the engines that import its files.
    ///
    /// The sheets hold every tile at every rotation, so the maps of one set can share them. A
    /// learned set refers to its samples' own tile sets instead. The ports and the route are in a
    /// hidden object layer.
    ///
    /// ```
    /// use canal_wfc::{Config, Shape, TileSet, TiledOptions};
    ///
    /// let map = canal_wfc::generate(&TileSet::v0(), &Config::new(Shape::hexagon(3)))?;
    /// let export = map.to_tiled(&TiledOptions::new("v0.png"))?;
    /// assert!(export.xml.contains(export.sheets[0].path()));
    /// assert!(export.sheets[0].to_png()?.starts_with(b"\x89PNG"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`ImageError::Missing`] with the images to bake that the artwork lacks; or if one picture
    /// would not fit on a sheet.
    pub fn to_tiled(&self, options: &TiledOptions) -> Result<TiledExport, ImageError> {
        let hex = options.hex(self);
        let frame = Frame::around(self, hex.orientation);
        let Tilesets { tilesets, sheets, layers, grid } =
            Tilesets::new(self, &frame, hex, options)?;
        let objects = objects(self, |cell| centre(&frame, grid, cell));
        let ([width, height], along) = (frame.size, stagger_axis(hex.orientation));
        // Tiled's versions differ on odd sizes, so only a sample's own are kept.
        let even = if self.tileset().is_learned() { !0 } else { !1 };
        let map = json!({
            "type": "map", "version": "1.8", "tiledversion": "1.8.0", "orientation": "hexagonal",
            "renderorder": "right-down", "infinite": false, "width": width, "height": height,
            "tilewidth": hex.width & even, "tileheight": hex.height & even, "hexsidelength": grid.side,
            "staggeraxis": if along == 0 { "x" } else { "y" },
            "staggerindex": if frame.first[along] & 1 == 0 { "odd" } else { "even" },
            "nextlayerid": layers.len() + 2, "nextobjectid": objects.len() + 1, "tilesets": tilesets,
            "properties": [
                property("first_col", frame.first[0]),
                property("first_row", frame.first[1]),
                property("seed", self.config().seed().to_string()),
            ],
        });
        let route = json!({"id": layers.len() + 1, "name": "route", "type": "objectgroup", "x": 0,
            "y": 0, "draworder": "topdown", "opacity": 1, "visible": false, "objects": objects});
        let layer = |((name, data), id): ((String, Vec<u32>), u32)| {
            let keys = json!({"id": id, "name": name, "type": "tilelayer", "x": 0, "y": 0,
                "width": width, "height": height, "opacity": 1, "visible": true});
            (keys, data)
        };
        let layers: Vec<(Value, Vec<u32>)> = layers.into_iter().zip(1..).map(layer).collect();
        let xml = tmx::write(&map, &layers, &route).map_err(raster::refused)?;
        let layers = layers.into_iter().map(|(keys, data)| with_data(keys, Some(("data", data))));
        let layers: Vec<_> = layers.chain([with_data(route, None)]).collect();
        let json = hexgeo_files::json::to_string(&with_data(map, Some(("layers", layers))));
        Ok(TiledExport { json, xml, sheets })
    }
}
