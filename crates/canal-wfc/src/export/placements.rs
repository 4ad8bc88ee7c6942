//! The `canal_placements` format: what an engine needs to put each tile in its map.

use std::collections::BTreeMap;

use hexgeo::{Direction, Hex, Layout, OddQ, OddR, Orientation, Point, Rotation};
use hexgeo_files::draft;
use hexgeo_files::form::{Form, Key, Schemas, Value};
use hexgeo_files::json::{self, Format, Node};

use crate::{Image, Map, Port};

pub(crate) const FORMAT: Format = Format::written("canal_placements").up_to(3);

draft! {
    /// Where each tile of a map goes. `x` grows to the right and `y` downward.
    pub(crate) struct PlacementsDraft => [format = FORMAT] {
        /// `pointy` or `flat`.
        orientation: String,
        /// The scheme of `col` and `row`: `odd_r` for pointy hexes and `odd_q` for flat ones.
        offset: String,
        /// From a hex's centre to its corner.
        hex_size: f64,
        cells: Cells,
        entry: Option<PortPlacement>,
        exit: Option<PortPlacement>,
        /// The centre of each cell from the entry to the exit.
        route: Option<Vec<RoutePoint>>,
        /// The middle of each edge that the route crosses, the two ports included.
        crossings: Option<Vec<RoutePoint>>,
    }
}

draft! {
    struct Placement {
        tile: String,
        /// Its picture, before the cell's angle is applied.
        image: Option<Image>,
        /// Pictures to draw over it.
        overlays: Vec<Image> => [omit],
        /// Whether to draw the pictures unturned, whatever the angle.
        upright: bool => [omit],
        q: i32, r: i32, col: i32, row: i32, x: f64, y: f64,
        rotation: Rotation,
        /// Degrees counter-clockwise, as seen with north up.
        angle: u16,
        /// Only in version 2, which is written for a map of several levels.
        level: Option<u8> => [omit],
        /// How high its middle stands, in levels. Only under `relief`.
        height: Option<f64> => [omit],
        /// The tile's tags.
        tags: Vec<String> => [optional],
        /// The value of each of the config's fields, by name.
        fields: BTreeMap<String, f64> => [omit],
        /// The tile's own data.
        meta: Option<Value> => [omit],
    }
}

draft! {
    /// A point of the route.
    struct RoutePoint {
        x: f64,
        y: f64,
        /// How high the way stands there, in levels. Only under `relief`.
        height: Option<f64> => [omit],
    }
}

draft! {
    /// A port, with the middle of its edge.
    struct PortPlacement { q: i32, r: i32, direction: Direction, x: f64, y: f64 }
}

/// Written as they are worked out, since a list of them would dwarf the map.
struct Cells(Map, Layout);

impl Form for Cells {
    fn decode(node: Node<'_>) -> Option<Self> {
        node.expected("a map, since placements are not read back")
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        Vec::<Placement>::schema(key, schemas)
    }
}

impl serde::Serialize for Cells {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(map, layout) = self;
        let has_levels = map.level_count() > 1;
        serializer.collect_seq(map.cells().map(|(cell, variant)| {
            let (tile, rotation, Hex { q, r }) = (variant.tile(), variant.rotation(), cell);
            let (col, row) = match layout.orientation() {
                Orientation::Pointy => (OddR::from(cell).col, OddR::from(cell).row),
                Orientation::Flat => (OddQ::from(cell).col, OddQ::from(cell).row),
            };
            let (Point { x, y }, angle) = (tidy(layout.centre(cell)), rotation.degrees());
            let mut images = variant.unturned_images().into_iter();
            let (image, overlays, upright) = (images.next(), images.collect(), tile.is_upright());
            let (tile, meta) = (tile.id.clone(), tile.meta.clone());
            let level = map.level(cell).filter(|_| has_levels);
            let (height, tags) =
                (map.config().relief().and_then(|_| map.height(cell)), variant.tile().tags.clone());
            let field = |name: &str| Some((name.to_owned(), map.field(name, cell)?));
            let fields = map.config().field_names().filter_map(field).collect();
            Placement {
                tile,
                image,
                overlays,
                upright,
                q,
                r,
                col,
                row,
                x,
                y,
                rotation,
                angle,
                level,
                height,
                tags,
                fields,
                meta,
            }
        }))
    }
}

/// Rounds to millionths, and turns -0 into 0.
fn tidy(point: Point) -> Point {
    let round = |value: f64| (value * 1e6).round() / 1e6 + 0.0;
    Point::new(round(point.x), round(point.y))
}

impl Map {
    /// A `canal_placements` file for engines in other languages: each cell's tile, image,
    /// coordinates, position under `layout`, angle and level, and the route as points.
    ///
    /// From Rust, use [`cells`](Self::cells) with [`Layout::centre`] and [`Rotation::degrees`].
    pub fn to_placements_json(&self, layout: &Layout) -> String {
        let (orientation, offset) = match layout.orientation() {
            Orientation::Pointy => ("pointy", "odd_r"),
            Orientation::Flat => ("flat", "odd_q"),
        };
        let port = |Port { cell, direction }| {
            let Point { x, y } = tidy(layout.edge_midpoint(cell, direction));
            PortPlacement { q: cell.q, r: cell.r, direction, x, y }
        };
        let height = |cell: Hex, side: Direction| {
            self.config().relief()?;
            Some(f64::from(self.level(cell)?) + f64::from(self.get(cell)?.rise(side)))
        };
        let point =
            |at: Point, height: Option<f64>| RoutePoint { x: tidy(at).x, y: tidy(at).y, height };
        let middle = |&(cell, [from, to]): &(Hex, [Direction; 2])| {
            let ends = height(cell, from).zip(height(cell, to));
            point(layout.centre(cell), ends.map(|(a, b)| a.midpoint(b)))
        };
        let crossing = |(cell, side)| point(layout.edge_midpoint(cell, side), height(cell, side));
        let steps = self.path_steps();
        let crossings = steps.as_ref().zip(self.entry()).map(|(steps, entry)| {
            let onward = steps.iter().map(|&(cell, [_, to])| (cell, to));
            [(entry.cell, entry.direction)].into_iter().chain(onward).map(crossing).collect()
        });
        json::to_string(&PlacementsDraft {
            orientation: orientation.into(),
            offset: offset.into(),
            hex_size: layout.size(),
            cells: Cells(self.clone(), *layout),
            entry: self.entry().map(port),
            exit: self.exit().map(port),
            route: steps.map(|steps| steps.iter().map(middle).collect()),
            crossings,
        })
    }
}
