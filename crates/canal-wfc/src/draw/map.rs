//! The picture of a map.

#[cfg(feature = "raster")]
use std::collections::BTreeMap;

use hexgeo::{Bounds, Hex, Layout, Orientation, Point};
use hexgeo_files::svg::{Canvas, Element, Xy};

use super::art::Art;
#[cfg(feature = "raster")]
use super::artwork::{Artwork, Fitted, scaled_like};
use super::grid::Grid;
use super::lane::RADIUS;
use super::look::{Look, Looks};
use super::{TileSize, legend, named, route, stamp};
#[cfg(feature = "raster")]
use crate::Image;
use crate::Map;

/// Viewers compute in single precision, so a picture further out is moved to the origin.
const NEAR: u32 = 8192;

/// The pixels from a hex's centre to its corner, unless the options say.
pub(super) const HEX_SIZE: u32 = 24;

/// How to draw a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct SvgOptions {
    pub(super) hex_size: Option<u32>,
    orientation: Option<Orientation>,
    route: bool,
    pub(super) coordinates: bool,
    legend: bool,
    #[cfg(feature = "raster")]
    pub(super) artwork: Artwork,
}

impl SvgOptions {
    /// Hexes of 24 pixels, with the route and a legend. They are smaller in a PNG of a large map,
    /// and small art is enlarged a whole number of times.
    pub fn new() -> Self {
        Self {
            hex_size: None,
            orientation: None,
            route: true,
            coordinates: false,
            legend: true,
            #[cfg(feature = "raster")]
            artwork: Artwork::new(),
        }
    }

    /// Sets the pixels from a hex's centre to its corner. It is made even, and kept from 2 to 512.
    pub fn with_hex_size(self, hex_size: u32) -> Self {
        Self { hex_size: Some(hex_size.clamp(2, 512)), ..self }
    }

    /// Sets which way the hexes stand, in place of [`Map::orientation`]. Flat-top is the whole map
    /// turned 30° clockwise.
    pub fn with_orientation(self, orientation: Orientation) -> Self {
        Self { orientation: Some(orientation), ..self }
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

    /// Shows each tile whose images are in `artwork` by them. An SVG embeds the images.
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
    pub(super) grid: Grid,
    layout: Layout,
    pub(super) looks: Looks,
    /// For each variant, whether it is shown by its own images.
    has_image: Vec<bool>,
    #[cfg(feature = "raster")]
    pub(super) art: Fitted,
    /// For each variant, its own images if it is shown by them.
    #[cfg(feature = "raster")]
    pub(super) images: Vec<Option<Vec<Image>>>,
}

impl<'a> Picture<'a> {
    /// `usual` is the hex size if the options give none.
    pub(super) fn new(map: &'a Map, options: &'a SvgOptions, usual: u32) -> Self {
        let orientation = options.orientation.unwrap_or(map.orientation());
        let size = TileSize::of_hex(options.hex_size.unwrap_or(usual), orientation);
        #[cfg(feature = "raster")]
        let (images, art) = Self::own_art(map, options, size);
        #[cfg(feature = "raster")]
        let (grid, has_image) = (art.grid, images.iter().map(Option::is_some).collect::<Vec<_>>());
        #[cfg(not(feature = "raster"))]
        let (grid, has_image) = (Grid::new(size), vec![false; map.tileset().table().len()]);
        let first = map.indexed().map(|(cell, _)| cell).next();
        let far = first.filter(|first| first.distance(Hex::ORIGIN) > NEAR);
        let shift = grid.layout().centre(far.unwrap_or(Hex::ORIGIN));
        Self {
            map,
            options,
            grid,
            layout: grid.layout().with_origin(shift * -1.0),
            looks: Looks::of(map, |variant| has_image[variant]),
            has_image,
            #[cfg(feature = "raster")]
            art,
            #[cfg(feature = "raster")]
            images,
        }
    }

    /// Each variant's images, and a grid for them whose hexes are about as wide as `regular`.
    #[cfg(feature = "raster")]
    fn own_art(
        map: &Map,
        options: &SvgOptions,
        regular: TileSize,
    ) -> (Vec<Option<Vec<Image>>>, Fitted) {
        let images: Vec<_> = map.tileset().variants().map(|v| options.artwork.images(v)).collect();
        let hex = map.tileset().hex_in_image().filter(|_| images.iter().any(Option::is_some));
        let size = hex.map_or(regular, |hex| match regular.width / hex.width {
            times if times > 0 && options.hex_size.is_none() => {
                TileSize { width: times * hex.width, height: times * hex.height, ..regular }
            }
            _ => scaled_like(hex, regular.width.max(regular.height) / 2, regular.orientation),
        });
        let art = Fitted::new(&options.artwork, hex, size, images.iter().flatten().flatten());
        (images, art)
    }

    fn cells(&self) -> impl Iterator<Item = Hex> {
        self.map.indexed().map(|(cell, _)| cell)
    }

    /// The centre of each cell, with the place of its look, from the back to the front.
    pub(super) fn stamps(&self) -> impl Iterator<Item = (Point, usize)> {
        let cells = self.cells().zip(&self.looks.places);
        let mut stamps: Vec<(Hex, u32)> = cells.map(|(cell, &place)| (cell, place)).collect();
        if self.grid.hex.orientation == Orientation::Flat {
            stamps.sort_by_key(|(cell, _)| (2 * i64::from(cell.r) + i64::from(cell.q), cell.q));
        }
        stamps.into_iter().map(|(cell, place)| (self.layout.centre(cell), place as usize))
    }

    /// The pixels from a hex's centre to its corner.
    fn radius(&self) -> u32 {
        self.grid.hex.width.max(self.grid.hex.height) / 2
    }

    /// An empty canvas with room for the sprites and the ports' arrows.
    pub(super) fn canvas(&self) -> Canvas {
        let at = |cell| self.layout.centre(cell);
        let centres = self.cells().map(|cell| Bounds { min: at(cell), max: at(cell) });
        let Bounds { min, max } = centres.reduce(Bounds::union).unwrap_or_default();
        let whole = |point: Point| Point::new(point.x.round(), point.y.round());
        let point = |[x, y]: [u32; 2]| Point::new(f64::from(x), f64::from(y));
        let (anchor, size) = (point(self.grid.anchor()), point(self.grid.sprite_size()));
        let bounds = Bounds { min: whole(min) - anchor, max: whole(max) - anchor + size };
        let margin = if self.options.route { self.radius() * 3 / 5 } else { 0 };
        Canvas::new(bounds.padded(f64::from(margin)), self.map)
    }

    /// What stands for a look in an SVG.
    fn drawing(&self, look: Look) -> Element {
        Art::of(self.map.tileset(), look, self.map.level_count()).fitted(self.grid.hex)
    }

    /// Adds everything that lies over or below the tiles.
    pub(super) fn annotate(&self, canvas: &mut Canvas) {
        let (options, layout) = (self.options, &self.layout);
        let scale = f64::from(self.radius()) / RADIUS;
        if options.legend {
            let drawn = self.looks.distinct.iter().filter(|look| !self.has_image[look.variant]);
            legend::list_features(canvas, self.map, drawn.copied(), self.grid.hex.orientation);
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
        let picture = Picture::new(self, options, HEX_SIZE);
        let (mut canvas, mut defs, mut ids) = (picture.canvas(), Element::new("defs"), Vec::new());
        #[cfg(feature = "raster")]
        let (mut embedded, mut shown) = (BTreeMap::new(), BTreeMap::new());
        for (number, &look) in picture.looks.distinct.iter().enumerate() {
            #[cfg(feature = "raster")]
            if let Some(images) = &picture.images[look.variant] {
                let id = shown.entry(images).or_insert_with(|| {
                    let embed = |image| picture.art.embed(image, &mut embedded, &mut defs);
                    let stack = Element::new("g").children(images.iter().filter_map(embed));
                    let (id, stack) = named(number, stack);
                    defs.push(stack);
                    id
                });
                ids.push(id.clone());
                continue;
            }
            let (id, drawing) = named(number, picture.drawing(look));
            defs.push(drawing);
            ids.push(id);
        }
        canvas.add(defs);
        picture.stamps().for_each(|(at, place)| canvas.add(stamp(&ids[place], at)));
        picture.annotate(&mut canvas);
        canvas.finish()
    }
}
