//! A hexagonal map as Tiled saves it.

use std::collections::BTreeMap;

use hexgeo::{EvenQ, EvenR, Hex, Layout, OddQ, OddR, Orientation, Point};
use serde_json::Value;

use super::data::Data;
use super::file::{self, Open, Part, Read, fault, pair, text, whole, within};
use super::tileset::MAX_PIXELS;
use super::{Gid, Object, Properties, Tile, Tileset, items, properties, respell};
use crate::text::quoted;
use crate::{Code, Report};

/// The farthest column or row of an infinite map.
const FARTHEST: i32 = 1 << 24;
const MAX_TILESETS: usize = 1 << 14;

/// A hexagonal map from the Tiled editor: a `.tmx` or a `.tmj` file, in any stagger and encoding.
///
/// ```
/// let file = r#"<map orientation="hexagonal" width="2" height="1" tilewidth="14" tileheight="12">
///   <tileset firstgid="1" source="ground.tsx"/>
///   <layer width="2" height="1"><data encoding="csv">1,0</data></layer>
/// </map>"#;
/// let map = hexgeo_files::TiledMap::read(file, |path| match path {
///     "ground.tsx" => Ok(br#"<tileset name="ground" tilecount="4"/>"#.to_vec()),
///     _ => Err("no such file".into()),
/// })?;
/// assert_eq!(map.size(), [2, 1]);
/// # Ok::<(), hexgeo_files::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct TiledMap {
    orientation: Orientation,
    shifts_even: bool,
    hex: [u32; 2],
    side: u32,
    first: [i32; 2],
    size: [usize; 2],
    layers: Vec<Layer>,
    objects: Vec<Object>,
    tilesets: Vec<Tileset>,
    properties: Properties,
}

/// A visible layer of tiles that is not empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// Its name.
    pub name: String,
    /// The pixels by which it is drawn to the right and down.
    pub offset: [f64; 2],
    /// Row by row, over the whole [`size`](TiledMap::size) of the map.
    pub cells: Vec<Gid>,
}

/// A rectangle of a layer's cells.
struct Chunk {
    first: [i32; 2],
    width: usize,
    cells: Vec<Gid>,
}

impl Chunk {
    /// The column and row of each cell that has a tile.
    fn painted(&self) -> impl Iterator<Item = ([i32; 2], Gid)> {
        let rows = self.cells.chunks(self.width.max(1)).zip(self.first[1]..);
        let cells = rows.flat_map(|(cells, row)| {
            cells.iter().zip(self.first[0]..).map(move |(&gid, col)| ([col, row], gid))
        });
        cells.filter(|(_, gid)| gid.id() != 0)
    }
}

/// What the layers hold, with their groups dissolved.
#[derive(Default)]
struct Contents {
    is_infinite: bool,
    size: [usize; 2],
    unpacked: usize,
    layers: Vec<(Layer, Vec<Chunk>)>,
    objects: Vec<(Value, [f64; 2])>,
}

fn check_size([width, height]: [usize; 2], others: usize) -> Read<usize> {
    let cells = width.checked_mul(height).and_then(|cells| cells.checked_add(others));
    cells.filter(|&cells| cells <= TiledMap::MAX_CELLS).ok_or_else(|| {
        let limit = TiledMap::MAX_CELLS;
        let message =
            format!("with {width}x{height} cells, the layers are over the limit of {limit} in all");
        fault(Code::TooLarge, message)
    })
}

fn size_of(part: &Value) -> Read<[usize; 2]> {
    let side = |key| whole(part, key, 0..=i32::MAX as usize);
    Ok([side("width")?, side("height")?])
}

impl Contents {
    fn gather(&mut self, parts: Vec<Part>, offset: [f64; 2], is_shown: bool) -> Read<()> {
        for mut part in parts {
            let shift = pair(&part.keys, ["offsetx", "offsety"]);
            let offset = [offset[0] + shift[0], offset[1] + shift[1]];
            let is_shown = is_shown && part.keys["visible"] != false;
            self.gather(std::mem::take(&mut part.layers), offset, is_shown)?;
            self.objects.extend(items(&part.keys["objects"]).iter().map(|it| (it.clone(), offset)));
            if is_shown && part.keys["type"] == "tilelayer" {
                let name = text(&part.keys, "name").to_owned();
                let chunks = within("layer", &name, self.chunks(part))?;
                if chunks.iter().any(|chunk| chunk.painted().next().is_some()) {
                    self.layers.push((Layer { name, offset, cells: Vec::new() }, chunks));
                }
            }
        }
        Ok(())
    }

    fn chunks(&mut self, layer: Part) -> Read<Vec<Chunk>> {
        let [encoding, compression] = ["encoding", "compression"].map(|key| text(&layer.keys, key));
        let (is_infinite, [columns, rows]) = (self.is_infinite, self.size);
        let mut chunk = |keys: &Value, size: [usize; 2], data: Option<Data>| {
            self.unpacked = check_size(size, self.unpacked)?;
            let data = data.unwrap_or(Data::Cells(Vec::new()));
            let cells = data.cells(encoding, compression, size[0] * size[1])?;
            let place = |key| whole(keys, key, -FARTHEST..=FARTHEST);
            Ok(Chunk { first: [place("x")?, place("y")?], width: size[0], cells })
        };
        if is_infinite || !layer.chunks.is_empty() {
            let is_blank = match &layer.data {
                Some(Data::Encoded(text)) => text.trim().is_empty(),
                Some(Data::Cells(cells)) => cells.is_empty(),
                None => true,
            };
            if is_blank {
                let read = |part: Part| chunk(&part.keys, size_of(&part.keys)?, part.data);
                return layer.chunks.into_iter().map(read).collect();
            }
        }
        let size = Some(size_of(&layer.keys)?).filter(|size| *size != [0; 2]);
        Ok(vec![chunk(&layer.keys, size.unwrap_or([columns, rows]), layer.data)?])
    }

    /// The first column and row, and the size, of a box around the map and all its tiles.
    fn bounds(&self) -> ([i32; 2], [usize; 2]) {
        let painted = self.layers.iter().flat_map(|(_, chunks)| chunks).flat_map(Chunk::painted);
        let frame = [[0; 2], self.size.map(|side| side.max(1) as i32 - 1)];
        let frame = frame.into_iter().filter(|_| !self.is_infinite);
        let (mut first, mut last) = ([i32::MAX; 2], [i32::MIN; 2]);
        for at in painted.map(|(at, _)| at).chain(frame) {
            first = [first[0].min(at[0]), first[1].min(at[1])];
            last = [last[0].max(at[0]), last[1].max(at[1])];
        }
        (first, [0, 1].map(|axis| last[axis].abs_diff(first[axis]) as usize + 1))
    }
}

impl TiledMap {
    /// The most bytes in a map's file, and in all the files that it names.
    pub const MAX_BYTES: usize = 64 << 20;
    /// The most cells in all visible layers together.
    pub const MAX_CELLS: usize = 1 << 24;

    /// Reads a map. `open` is asked for each tile set or template that has its own file, by its
    /// path from the map's folder, and gives its bytes or the reason that it cannot.
    ///
    /// Hidden layers of tiles are left out.
    ///
    /// # Errors
    ///
    /// If the map is not hexagonal, is damaged or empty, or is over a limit.
    pub fn read(
        file: impl AsRef<[u8]>,
        mut open: impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Self, Report> {
        let mut total = 0;
        let mut open = |path: &str| {
            let bytes = open(path)?;
            total += bytes.len();
            let is_within = total <= Self::MAX_BYTES;
            is_within
                .then_some(bytes)
                .ok_or("the files that the map names are too large".to_owned())
        };
        Self::read_with(file.as_ref(), &mut open).map_err(|problem| Report::from(*problem))
    }

    fn read_with(bytes: &[u8], open: Open<'_>) -> Read<Self> {
        let Part { layers, keys, .. } = file::parse(bytes)?;
        let mut map = Self::grid(&keys)?;
        let (is_infinite, size) = (keys["infinite"] == true, size_of(&keys)?);
        check_size(if is_infinite { [0; 2] } else { size }, 0)?;
        let mut contents = Contents { is_infinite, size, ..Contents::default() };
        contents.gather(layers, [0.0; 2], true)?;
        if contents.layers.is_empty() {
            return Err(fault(Code::Missing, "the map has no tiles in any visible layer"));
        }
        (map.first, map.size) = contents.bounds();
        contents.layers.iter().try_fold(0, |others, _| check_size(map.size, others))?;

        if items(&keys["tilesets"]).len() > MAX_TILESETS {
            return Err(fault(Code::TooLarge, format_args!("over {MAX_TILESETS} tile sets")));
        }
        let tilesets = items(&keys["tilesets"]).iter().map(|entry| Tileset::read(entry, open));
        map.tilesets = tilesets.collect::<Read<_>>()?;
        map.tilesets.sort_by_key(|tileset| tileset.first_gid);
        for (mut layer, chunks) in contents.layers {
            layer.cells = within("layer", &layer.name, map.laid_out(&chunks))?;
            map.layers.push(layer);
        }
        let mut templates = BTreeMap::new();
        for (object, offset) in contents.objects {
            let read = Object::read(&object, offset, &map, &mut templates, open);
            map.objects.push(within("object", text(&object, "name"), read)?);
        }
        Ok(map)
    }

    /// The map with no cells yet.
    fn grid(keys: &Value) -> Read<Self> {
        let refusal = match text(keys, "orientation") {
            "hexagonal" => None,
            _ if keys["type"] == "tileset" => Some("this is a tile set; expected a map".to_owned()),
            "" => Some("this is not a Tiled map: it has no orientation".to_owned()),
            other => Some(format!("the map is {}, not hexagonal", quoted(other))),
        };
        refusal.map_or(Ok(()), |message| Err(fault(Code::WrongFormat, message)))?;
        // Whether it is the second of two words; the first is the default.
        let choice = |key: &str, [usual, other]: [&str; 2]| match &keys[key] {
            word if word.is_null() || word == usual => Ok(false),
            word if word == other => Ok(true),
            _ => Err(fault(
                Code::UnknownName,
                format_args!("expected a {key} of {usual} or {other}"),
            )),
        };
        let is_flat = choice("staggeraxis", ["y", "x"])?;
        let pixels = |key| whole(keys, key, 2..=MAX_PIXELS);
        let hex = [pixels("tilewidth")?, pixels("tileheight")?];
        Ok(Self {
            orientation: if is_flat { Orientation::Flat } else { Orientation::Pointy },
            shifts_even: choice("staggerindex", ["odd", "even"])?,
            hex,
            side: whole(keys, "hexsidelength", 0..=MAX_PIXELS)?,
            first: [0; 2],
            size: [0; 2],
            layers: Vec::new(),
            objects: Vec::new(),
            tilesets: Vec::new(),
            properties: properties(keys),
        })
    }

    fn laid_out(&self, chunks: &[Chunk]) -> Read<Vec<Gid>> {
        let mut cells = vec![Gid(0); self.size[0] * self.size[1]];
        for ([col, row], gid) in chunks.iter().flat_map(Chunk::painted) {
            if self.tileset_of(gid).is_none() {
                let message = format!("no tile set has the tile {} at {col}, {row}", gid.id());
                return Err(fault(Code::UnknownName, message));
            }
            let index =
                (row - self.first[1]) as usize * self.size[0] + (col - self.first[0]) as usize;
            // Tiled has two spellings of some turns.
            cells[index] = Gid::new(gid.id(), gid.is_mirrored(), gid.rotation());
        }
        Ok(cells)
    }

    fn tileset_of(&self, gid: Gid) -> Option<&Tileset> {
        let after = self.tilesets.partition_point(|set| set.first_gid <= gid.id());
        let set = &self.tilesets[after.checked_sub(1)?];
        set.id_count.is_none_or(|count| gid.id() - set.first_gid < count).then_some(set)
    }

    pub(super) fn cell_under(&self, pixel: Point) -> Option<Hex> {
        let along = usize::from(self.orientation == Orientation::Pointy);
        let (long, across) = (f64::from(self.hex[along]), f64::from(self.hex[1 - along] & !1));
        let pitch = ((long + f64::from(self.side)) / 2.0).floor();
        let (mut scale, mut origin) = ([across / 3.0_f64.sqrt(); 2], [across / 2.0; 2]);
        origin[1 - along] *= if self.shifts_even { 2.0 } else { 1.0 };
        (scale[along], origin[along]) = (pitch / 1.5, long / 2.0);
        let layout = Layout::new(self.orientation, 1.0).with_scale(scale[0], scale[1]);
        layout.with_origin(Point::new(origin[0], origin[1])).hex_at(pixel)
    }

    /// Which way its hexes stand.
    pub fn orientation(&self) -> Orientation {
        self.orientation
    }

    /// Its columns and rows. An infinite map has those that hold tiles.
    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    /// The same map with the path of each tile set and image as `change` gives it, as for a file
    /// in another folder.
    #[must_use]
    pub fn with_paths(mut self, mut change: impl FnMut(&str) -> String) -> Self {
        self.tilesets.iter_mut().for_each(|tileset| respell(&mut tileset.json, &mut change));
        self
    }
}

/// For the game crates of this workspace.
#[doc(hidden)]
impl TiledMap {
    /// The width and height of the box around a hex, and the length of its two straight sides.
    pub fn hex_size(&self) -> ([u32; 2], u32) {
        (self.hex, self.side)
    }

    /// The column and row that Tiled shows for a place in a layer's cells.
    pub fn position(&self, index: usize) -> [i32; 2] {
        let [left, top] = self.first;
        [left + (index % self.size[0]) as i32, top + (index / self.size[0]) as i32]
    }

    /// The cell at a place in a layer's cells.
    pub fn cell(&self, index: usize) -> Hex {
        let [col, row] = self.position(index);
        match (self.orientation, self.shifts_even) {
            (Orientation::Pointy, false) => OddR::new(col, row).into(),
            (Orientation::Pointy, true) => EvenR::new(col, row).into(),
            (Orientation::Flat, false) => OddQ::new(col, row).into(),
            (Orientation::Flat, true) => EvenQ::new(col, row).into(),
        }
    }

    /// The place of a cell in a layer's cells, if it is on the map.
    pub fn index(&self, cell: Hex) -> Option<usize> {
        let (col, row) = match (self.orientation, self.shifts_even) {
            (Orientation::Pointy, false) => (OddR::from(cell).col, cell.r),
            (Orientation::Pointy, true) => (EvenR::from(cell).col, cell.r),
            (Orientation::Flat, false) => (cell.q, OddQ::from(cell).row),
            (Orientation::Flat, true) => (cell.q, EvenQ::from(cell).row),
        };
        let [col, row] = [col.wrapping_sub(self.first[0]), row.wrapping_sub(self.first[1])];
        let [col, row] = [col as u32 as usize, row as u32 as usize];
        (col < self.size[0] && row < self.size[1]).then(|| row * self.size[0] + col)
    }

    /// The layers of tiles, from the bottom up. There is at least one.
    pub fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// The objects of every layer, hidden or not.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The tile sets, in the order of their ids.
    pub fn tilesets(&self) -> &[Tileset] {
        &self.tilesets
    }

    /// The tile with this id. Only an empty cell has none.
    pub fn tile(&self, gid: Gid) -> Option<Tile<'_>> {
        self.tileset_of(gid).map(|set| set.tile(gid.id() - set.first_gid))
    }

    /// The map's own properties.
    pub fn properties(&self) -> &Properties {
        &self.properties
    }
}
