//! The picture of a map.

use std::collections::BTreeMap;
use std::f64::consts::FRAC_PI_3;

use hexgeo::svg::{Canvas, Element, Xy};
use hexgeo::{Bounds, Hex, Layout, Point};

use super::art::{Art, Feature};
use super::lane::{Lane, RADIUS};
use super::scenery::placed;
use super::{TileSize, stamp};
use crate::{Map, Port};

const ROUTE: &str = "#fffbe6";
const PORTS: [(&str, &str); 2] = [("entry", "#1f8a4c"), ("exit", "#cf3b2e")];

/// How to draw a map.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct SvgOptions {
    pub(super) hex_size: u32,
    route: bool,
    pub(super) coordinates: bool,
    legend: bool,
}

impl SvgOptions {
    /// Hexes of 24 pixels, with the route and a legend.
    pub fn new() -> Self {
        Self { hex_size: 24, route: true, coordinates: false, legend: true }
    }

    /// Sets the pixels from a hex's centre to its corner. It is made even, and kept from 2 to 512.
    pub fn with_hex_size(self, hex_size: u32) -> Self {
        Self { hex_size: hex_size.clamp(2, 512), ..self }
    }

    /// Sets whether to mark the ports and the route between them.
    pub fn with_route(self, route: bool) -> Self {
        Self { route, ..self }
    }

    /// Sets whether to label each cell `q,r`, which helps in writing pins and holes.
    pub fn with_coordinates(self, coordinates: bool) -> Self {
        Self { coordinates, ..self }
    }

    /// Sets whether to add the legend.
    pub fn with_legend(self, legend: bool) -> Self {
        Self { legend, ..self }
    }
}

impl Default for SvgOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl Map {
    /// A picture of the map, with its route and a legend. Tiles are drawn from their sockets and
    /// scenery, so any set can be shown; the tiles' own images are for exports.
    pub fn to_svg(&self) -> String {
        self.to_svg_with(&SvgOptions::new())
    }

    /// Like [`to_svg`](Self::to_svg), with options.
    pub fn to_svg_with(&self, options: &SvgOptions) -> String {
        let (size, tiles) = (TileSize::of_hex(options.hex_size), self.tileset());
        let mut canvas = self.canvas(options);
        let used = self.used_variants();
        canvas.add(
            Element::new("defs").children(used.iter().map(|&variant| size.define(tiles, variant))),
        );
        let ids: BTreeMap<usize, String> = used.iter().map(|&v| (v, size.id(tiles, v))).collect();
        for (cell, variant) in self.indexed() {
            canvas.add(stamp(&ids[&variant], size.layout().centre(cell)));
        }
        self.annotate(&mut canvas, options);
        canvas.finish()
    }

    /// An empty canvas with room for the cells and the ports' arrows.
    pub(super) fn canvas(&self, options: &SvgOptions) -> Canvas {
        let layout = TileSize::of_hex(options.hex_size).layout();
        let bounds = layout.bounds(self.indexed().map(|(cell, _)| cell));
        let Bounds { min, max } =
            bounds.unwrap_or(Bounds { min: Point::default(), max: Point::default() });
        let whole = |point: Point| Point::new(point.x.round(), point.y.round());
        let margin = if options.route { f64::from(options.hex_size * 3 / 5) } else { 0.0 };
        Canvas::new(Bounds { min: whole(min), max: whole(max) }.padded(margin), self)
    }

    /// Adds everything that lies over or below the tiles.
    pub(super) fn annotate(&self, canvas: &mut Canvas, options: &SvgOptions) {
        let size = TileSize::of_hex(options.hex_size);
        let (layout, scale) = (size.layout(), size.stretch().y / RADIUS);
        if options.legend {
            self.list_features(canvas);
        }
        if options.coordinates {
            for (cell, _) in self.indexed() {
                let at = layout.centre(cell) - Point::new(0.0, 14.0 * scale);
                canvas.add(Element::text(at, 11.0 * scale, format_args!("{},{}", cell.q, cell.r)));
            }
        }
        if !options.route {
            return;
        }
        if let Some(data) = self.route_data(&layout, scale) {
            canvas.add(dotted(data, scale));
            if options.legend {
                let water = Element::path("M-12,0H12").stroke("#58a7d6", 10.0);
                canvas.legend(
                    Element::new("g").child(water).child(dotted("M-9,0H11".into(), 0.8)),
                    "shortest route",
                );
            }
        }
        for (port, (name, colour)) in [self.entry(), self.exit()].into_iter().zip(PORTS) {
            let Some(Port { cell, direction }) = port else { continue };
            let heading = if name == "entry" { direction.opposite() } else { direction };
            let at = layout.centre(cell).lerp(layout.edge_midpoint(cell, direction), 1.55);
            canvas.add(
                placed(at, heading.index() as f64 * FRAC_PI_3).child(arrow(colour, 11.0 * scale)),
            );
            if options.legend {
                canvas.legend(arrow(colour, 9.0), name);
            }
        }
    }

    /// Each thing that appears, shown by the plainest tile that has it.
    fn list_features(&self, canvas: &mut Canvas) {
        let tiles = self.tileset();
        let mut plainest: BTreeMap<Feature, (usize, usize)> = BTreeMap::new();
        for variant in self.used_variants() {
            let art = Art::of(tiles.variant_at(variant));
            let clutter = art.features.len() * 1000 + art.elements.len();
            for feature in art.features {
                let best = plainest.entry(feature).or_insert((clutter, variant));
                *best = (clutter, variant).min(*best);
            }
        }
        for (feature, (_, variant)) in plainest {
            let label = match feature {
                Feature::Canal => "canal",
                Feature::Lock => "lock",
                Feature::Towpath => "towpath",
                Feature::Bridge => "bridge",
                Feature::Road => "road",
                Feature::Basin => "basin",
                Feature::Boat => "boat",
                Feature::Houses => "houses",
                Feature::Wood => "wood",
                Feature::Field => "field",
                Feature::Land => "land",
                Feature::Ground(socket) => {
                    let socket = &tiles.sockets()[usize::from(socket)];
                    canvas.legend_swatch(&super::art::socket_colour(socket), socket.name());
                    continue;
                }
            };
            canvas.legend(
                TileSize { width: 23, height: 27 }.fit(Art::of(tiles.variant_at(variant))),
                label,
            );
        }
    }

    /// Path data that follows the water from the entry to the exit.
    fn route_data(&self, layout: &Layout, scale: f64) -> Option<String> {
        let (path, entry, exit) = (self.path()?, self.entry()?, self.exit()?);
        let mut data = format!("M{}", Xy(layout.edge_midpoint(entry.cell, entry.direction)));
        let mut from = entry.direction;
        for (index, &cell) in path.iter().enumerate() {
            let to = path
                .get(index + 1)
                .and_then(|&next: &Hex| cell.direction_to(next))
                .unwrap_or(exit.direction);
            let (lane, end) = (Lane { from, to: Some(to) }, layout.edge_midpoint(cell, to));
            let drawn = Lane::joining(self.get(cell)?.wet_sides());
            if drawn.contains(&lane) || drawn.contains(&lane.reversed()) {
                data += &lane.command(end, 0.0, scale);
            } else {
                data += &format!("Q{} {}", Xy(layout.centre(cell)), Xy(end));
            }
            from = to.opposite();
        }
        Some(data)
    }
}

fn dotted(data: String, scale: f64) -> Element {
    let line =
        Element::path(data).fill("none").stroke(ROUTE, 3.4 * scale).attr("stroke-linecap", "round");
    line.attr("stroke-dasharray", format_args!("0.01 {:.2}", 7.5 * scale))
}

/// An arrow that points along the x axis.
fn arrow(colour: &str, size: f64) -> Element {
    let corners =
        [(1.3, 0.0), (0.1, 0.95), (0.1, 0.4), (-1.1, 0.4), (-1.1, -0.4), (0.1, -0.4), (0.1, -0.95)];
    let corners = corners.map(|(x, y)| Point::new(x, y) * size);
    Element::polygon(corners)
        .fill(colour)
        .stroke("#fff", size / 8.0)
        .attr("stroke-linejoin", "round")
}
