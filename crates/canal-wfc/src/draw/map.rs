//! The picture of a map.

use hexgeo::{Bounds, Hex, Layout, Orientation, Point};
use hexgeo_files::svg::{Canvas, Element, Xy};

use super::art::Art;
#[cfg(feature = "raster")]
use super::artwork::Artwork;
use super::lane::RADIUS;
use super::look::Looks;
use super::{TileSize, legend, named, route, stamp};
use crate::Map;

/// Viewers compute in single precision, so a picture further out is moved to the origin.
const NEAR: u32 = 8192;

/// How to draw a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct SvgOptions {
    pub(super) hex_size: u32,
    orientation: Orientation,
    route: bool,
    pub(super) coordinates: bool,
    legend: bool,
    #[cfg(feature = "raster")]
    pub(super) artwork: Artwork,
}

impl SvgOptions {
    /// Pointy-top hexes of 24 pixels, with the route and a legend.
    pub fn new() -> Self {
        Self {
            hex_size: 24,
            orientation: Orientation::Pointy,
            route: true,
            coordinates: false,
            legend: true,
            #[cfg(feature = "raster")]
            artwork: Artwork::new(),
        }
    }

    /// Sets the pixels from a hex's centre to its corner. It is made even, and kept from 2 to 512.
    pub fn with_hex_size(self, hex_size: u32) -> Self {
        Self { hex_size: hex_size.clamp(2, 512), ..self }
    }

    /// Sets which way the hexes stand. Flat-top is the whole map turned 30° clockwise.
    pub fn with_orientation(self, orientation: Orientation) -> Self {
        Self { orientation, ..self }
    }

    /// Sets whether to mark the ports and the route between them.
    pub fn with_route(self, route: bool) -> Self {
        Self { route, ..self }
    }

    /// Sets whether to outline each cell and label it `q,r`, which helps in writing pins and holes.
    pub fn with_coordinates(self, coordinates: bool) -> Self {
        Self { coordinates, ..self }
    }

    /// Sets whether to add the legend.
    pub fn with_legend(self, legend: bool) -> Self {
        Self { legend, ..self }
    }

    /// Shows each tile whose `image` is in `artwork` by that image. An SVG embeds the images.
    #[cfg(feature = "raster")]
    pub fn with_artwork(self, artwork: Artwork) -> Self {
        Self { artwork, ..self }
    }
}

impl Default for SvgOptions {
    fn default() -> Self {
        Self::new()
    }
}

/// A map laid out for drawing.
pub(super) struct Picture<'a> {
    map: &'a Map,
    options: &'a SvgOptions,
    pub(super) size: TileSize,
    pub(super) layout: Layout,
    pub(super) looks: Looks,
    /// For each variant, whether it is shown by its own image.
    has_image: Vec<bool>,
}

impl<'a> Picture<'a> {
    pub(super) fn new(map: &'a Map, options: &'a SvgOptions) -> Self {
        let size = TileSize::of_hex(options.hex_size, options.orientation);
        let far = map
            .indexed()
            .map(|(cell, _)| cell)
            .next()
            .filter(|first| first.distance(Hex::ORIGIN) > NEAR);
        let shift = size.layout().centre(far.unwrap_or(Hex::ORIGIN));
        let layout = size.layout().with_origin(shift * -1.0);
        #[cfg(feature = "raster")]
        let has_image: Vec<bool> =
            map.tileset().variants().map(|v| options.artwork.shows(v)).collect();
        #[cfg(not(feature = "raster"))]
        let has_image = vec![false; map.tileset().table().len()];
        let looks = Looks::of(map, |variant| has_image[variant]);
        Self { map, options, size, layout, looks, has_image }
    }

    fn cells(&self) -> impl Iterator<Item = Hex> {
        self.map.indexed().map(|(cell, _)| cell)
    }

    /// The centre of each cell, with the place of its look.
    pub(super) fn stamps(&self) -> impl Iterator<Item = (Point, usize)> {
        let cells = self.cells().zip(&self.looks.places);
        cells.map(|(cell, &place)| (self.layout.centre(cell), place as usize))
    }

    /// An empty canvas with room for the cells and the ports' arrows.
    pub(super) fn canvas(&self) -> Canvas {
        let Bounds { min, max } = self.layout.bounds(self.cells()).unwrap_or_default();
        let whole = |point: Point| Point::new(point.x.round(), point.y.round());
        let margin = if self.options.route { self.options.hex_size * 3 / 5 } else { 0 };
        let bounds = Bounds { min: whole(min), max: whole(max) }.padded(f64::from(margin));
        Canvas::new(bounds, self.map)
    }

    /// Adds everything that lies over or below the tiles.
    pub(super) fn annotate(&self, canvas: &mut Canvas) {
        let (options, layout) = (self.options, &self.layout);
        let scale = f64::from(self.size.width.max(self.size.height)) / 2.0 / RADIUS;
        if options.legend {
            let drawn = self.looks.distinct.iter().filter(|look| !self.has_image[look.variant]);
            legend::list_features(canvas, self.map, drawn.copied(), options.orientation);
        }
        if options.coordinates {
            let mut grid = String::new();
            for cell in self.cells() {
                let [a, b, c, d, ..] = layout.corners(cell).map(Xy);
                grid += &format!("M{a} {b} {c} {d}");
                let at = layout.centre(cell) - Point::new(0.0, 14.0 * scale);
                // Far out in a world, a label is shrunk to stay within its cell.
                let label = format!("{},{}", cell.q, cell.r);
                let size = if label.len() > 10 { 90.0 / label.len() as f64 } else { 11.0 };
                canvas.add(Element::text(at, size * scale, label));
            }
            let grid = Element::path(grid).fill("none").stroke("#22262b", scale);
            canvas.add(grid.num("stroke-opacity", 0.2));
        }
        if options.route {
            route::mark(canvas, self.map, layout, scale, options.legend);
        }
    }
}

impl Map {
    /// A picture of the map, with its route and a legend. Tiles are drawn from their sockets and
    /// scenery, so any set can be shown.
    pub fn to_svg(&self) -> String {
        self.to_svg_with(&SvgOptions::new())
    }

    /// Like [`to_svg`](Self::to_svg), with options.
    pub fn to_svg_with(&self, options: &SvgOptions) -> String {
        let picture = Picture::new(self, options);
        let (mut canvas, mut defs, mut ids) = (picture.canvas(), Element::new("defs"), Vec::new());
        #[cfg(feature = "raster")]
        let mut embedded = std::collections::BTreeMap::new();
        for (number, &look) in picture.looks.distinct.iter().enumerate() {
            #[cfg(feature = "raster")]
            let image = {
                let variant = self.tileset().variant_at(look.variant);
                options.artwork.embed(variant, picture.size, &mut embedded, &mut defs)
            };
            #[cfg(not(feature = "raster"))]
            let image = None;
            let drawn =
                || picture.size.fit(Art::of(self.tileset(), look, self.level_count()).elements);
            let (id, drawing) = named(number, image.unwrap_or_else(drawn));
            defs.push(drawing);
            ids.push(id);
        }
        canvas.add(defs);
        picture.stamps().for_each(|(at, place)| canvas.add(stamp(&ids[place], at)));
        picture.annotate(&mut canvas);
        canvas.finish()
    }
}
