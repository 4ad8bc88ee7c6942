//! The route and the ports, drawn over a map.

use std::f64::consts::FRAC_PI_3;

use hexgeo::{Layout, Orientation, Point};
use hexgeo_files::svg::{Canvas, Element, Xy};

use super::lane::Lane;
use super::scenery::placed;
use super::water::water_colour;
use crate::{Map, Port};

const ROUTE: &str = "#fffbe6";
const DRY_ROUTE: &str = "#b3362a";
const PORTS: [(&str, &str); 2] = [("entry", "#1f8a4c"), ("exit", "#cf3b2e")];

/// `scale` is the size of a hex against the size at which tiles are drawn.
pub(super) fn mark(canvas: &mut Canvas, map: &Map, layout: &Layout, scale: f64, legend: bool) {
    if let Some(data) = route_data(map, layout, scale) {
        let is_afloat = map.config().path_sockets().is_none();
        let (dots, under) =
            if is_afloat { (ROUTE, water_colour(0, 1)) } else { (DRY_ROUTE, "none".into()) };
        canvas.add(dotted(data, dots, scale));
        if legend {
            let water = Element::path("M-12,0H12").stroke(&under, 10.0);
            canvas.legend(
                Element::new("g").child(water).child(dotted("M-9,0H11".into(), dots, 0.8)),
                "shortest route",
            );
        }
    }
    let tilt = if layout.orientation() == Orientation::Flat { 0.5 } else { 0.0 };
    for (port, (name, colour)) in [map.entry(), map.exit()].into_iter().zip(PORTS) {
        let Some(Port { cell, direction }) = port else { continue };
        let heading = if name == "entry" { direction.opposite() } else { direction };
        let at = layout.centre(cell).lerp(layout.edge_midpoint(cell, direction), 1.55);
        let heading = (heading.index() as f64 - tilt) * FRAC_PI_3;
        canvas.add(placed(at, heading).child(arrow(colour, 11.0 * scale)));
        if legend {
            canvas.legend(arrow(colour, 9.0), name);
        }
    }
}

/// Path data that follows the water from the entry to the exit.
fn route_data(map: &Map, layout: &Layout, scale: f64) -> Option<String> {
    let (sockets, mut data, mut ahead) =
        (map.config().route_sockets(map.tileset()), String::new(), None);
    for (cell, [from, to]) in map.path_steps()? {
        // On a map that wraps, the route may go on from the far edge.
        if ahead.replace(cell + to) != Some(cell) {
            data += &format!("M{}", Xy(layout.edge_midpoint(cell, from)));
        }
        let variant = map.get(cell)?;
        let sides = variant.channel(from).iter();
        let sides = sides.filter(|&side| sockets.contains(variant.socket(side).index)).collect();
        let (lane, end) = (Lane { from, to: Some(to) }, layout.edge_midpoint(cell, to));
        let drawn = Lane::joining(sides);
        if drawn.contains(&lane) || drawn.contains(&lane.reversed()) {
            data += &lane.command(end, 0.0, scale);
        } else {
            data += &format!("Q{} {}", Xy(layout.centre(cell)), Xy(end));
        }
    }
    Some(data)
}

fn dotted(data: String, colour: &str, scale: f64) -> Element {
    let line = Element::path(data)
        .fill("none")
        .stroke(colour, 3.4 * scale)
        .attr("stroke-linecap", "round");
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
