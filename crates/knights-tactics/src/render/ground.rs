//! The art of terrain and fog.

use std::fmt::Write;

use hexgeo::{Direction, DirectionSet, Hex, Point};
use hexgeo_files::svg::{Element, Num, Xy};

use super::{CENTRE, LAYOUT};
use crate::{Terrain, TerrainType, Visibility};

/// One hex of terrain. One of the rules' own types has its base's art, with its colour and letter.
pub(super) fn tile(kind: &TerrainType, links: DirectionSet, mirrored: bool) -> Element {
    let terrain = kind.base();
    let mut scenery = Element::new("g").children(scenery(terrain));
    if mirrored {
        scenery = scenery.attr("transform", "scale(-1,1)");
    }
    let joints = match terrain {
        Terrain::Road => road(links),
        Terrain::Bridge => bridge(links),
        _ => shore(links),
    };
    let own_colour =
        kind.colour().map(|[red, green, blue]| format!("#{red:02x}{green:02x}{blue:02x}"));
    let base = outline().fill(own_colour.as_deref().unwrap_or(colour(terrain)));
    let letter = (!kind.is_built_in()).then(|| {
        let letter = Element::text(Point::new(0.0, -22.0), 12.0, kind.letter()).fill("#22262b");
        letter.stroke("#fff", 2.5).attr("paint-order", "stroke").attr("font-weight", 700)
    });
    let grid = outline().fill("none").stroke("#2f3a22", 0.6).attr("stroke-opacity", 0.3);
    let tile = Element::new("g").attr("stroke-linejoin", "round");
    tile.child(base).child(scenery).children(joints).children(letter).child(grid)
}

/// What covers a hex that is not in full sight.
pub(super) fn fog(visibility: Visibility) -> Element {
    let veil = |opacity: f64| outline().fill("#1d2433").attr("fill-opacity", opacity);
    match visibility {
        Visibility::Hidden => outline().fill("#2b3242").stroke("#3b4457", 1.0),
        Visibility::Explored => veil(0.52),
        Visibility::Partial | Visibility::Visible => veil(0.25),
    }
}

fn outline() -> Element {
    Element::polygon(LAYOUT.corners(Hex::ORIGIN))
}

fn colour(terrain: Terrain) -> &'static str {
    match terrain {
        Terrain::Plains | Terrain::Road => "#bdd58a",
        Terrain::LightForest => "#a6c878",
        Terrain::Forest => "#7fae62",
        Terrain::DenseForest => "#548a51",
        Terrain::Hills => "#cbcb86",
        Terrain::HighHills => "#bfae78",
        Terrain::Swamp => "#6f8666",
        Terrain::Marsh => "#9cb995",
        Terrain::Desert => "#eddca2",
        Terrain::Snow => "#f1f5f9",
        Terrain::Mountains => "#a7a298",
        Terrain::Water | Terrain::Bridge => "#7ab8e0",
        Terrain::DeepWater => "#4488c2",
    }
}

fn scenery(terrain: Terrain) -> Vec<Element> {
    match terrain {
        Terrain::Plains => {
            vec![line(repeat(TUFT, &[(-12, -7), (10, 3), (-5, 16)]), "#9dbb68", 1.1)]
        }
        Terrain::Road | Terrain::Bridge => Vec::new(),
        Terrain::LightForest => broadleaves(&[(-9, 0), (11, 6), (-4, 21)]),
        Terrain::Forest => firs("#35713d", &[(1, -7), (-14, 5), (15, 6), (0, 20)]),
        Terrain::DenseForest => {
            let spots =
                [(0, -10), (-16, -1), (16, -1), (-6, 7), (7, 9), (-15, 16), (15, 17), (0, 25)];
            firs("#1f5232", &spots)
        }
        Terrain::Hills => [mound(-7.0, 1.0, 16.0, 13.0), mound(6.0, 16.0, 18.0, 14.0)].concat(),
        Terrain::HighHills => {
            let (back, side) = (mound(2.0, 1.0, 18.0, 24.0), mound(-11.0, 13.0, 14.0, 19.0));
            [back, side, mound(8.0, 19.0, 15.0, 19.0)].concat()
        }
        Terrain::Swamp => bog("#41606a", "#2c3f27", &[(-9, -9), (10, 2), (-10, 10), (3, 20)]),
        Terrain::Marsh => bog("#8dbdd0", "#55763f", &[(-8, -4), (7, 14)]),
        Terrain::Desert => {
            let dunes = repeat("m-12,0q8,-8 14,-3t11,3", &[(-4, -10), (8, 4), (-6, 16)]);
            vec![line(dunes, "#c9ab62", 1.5)]
        }
        Terrain::Snow => {
            let flake = "m0,-4v8m-3.5,-6l7,4m0,-4l-7,4";
            vec![line(repeat(flake, &[(-10, -10), (13, -3), (-12, 9), (4, 16)]), "#a3bcd6", 1.1)]
        }
        Terrain::Mountains => [peak(11.0, 12.0, 0.75), peak(-4.0, 17.0, 1.1)].concat(),
        Terrain::Water => vec![line(repeat(WAVE, &[(-6, -9), (6, 10)]), "#c4e3f5", 1.3)],
        Terrain::DeepWater => {
            vec![line(repeat(WAVE, &[(2, -14), (-9, 0), (6, 13)]), "#86bbe3", 1.3)]
        }
    }
}

const TUFT: &str = "m-3,-3l2,3m1,-5v5m3,-3l-2,3";
const WAVE: &str = "m-9,0q3,-3.5 6,0t6,0t6,0";

/// Path data for a shape, in relative steps, at each of several spots.
fn repeat(shape: &str, spots: &[(i32, i32)]) -> String {
    spots.iter().map(|(x, y)| format!("M{x},{y}{shape}")).collect()
}

fn line(data: String, colour: &str, width: f64) -> Element {
    Element::path(data).fill("none").stroke(colour, width).attr("stroke-linecap", "round")
}

fn broadleaves(spots: &[(i32, i32)]) -> Vec<Element> {
    let crown = "m-4,-5a4.5,4.5 0 0 1 -1,-8a5,5 0 0 1 10,0a4.5,4.5 0 0 1 -1,8z";
    let crowns = Element::path(repeat(crown, spots)).fill("#69a24e").stroke("#3f7236", 0.8);
    vec![line(repeat("v-6", spots), "#6b4a2b", 2.0), crowns]
}

fn firs(colour: &str, spots: &[(i32, i32)]) -> Vec<Element> {
    let crown = "m-8,-3l4.5,-7h-2.5l6,-10l6,10h-2.5l4.5,7z";
    // A path each, so that the nearer trees hide the outlines of those behind.
    let crowns = spots.chunks(1).map(|spot| Element::path(repeat(crown, spot)));
    let crowns = Element::new("g").fill(colour).stroke("#173c22", 0.7).children(crowns);
    vec![line(repeat("v-4", spots), "#54391f", 2.0), crowns]
}

/// A hill whose foot is centred on (`x`, `y`), lit from the side.
fn mound(x: f64, y: f64, radius: f64, height: f64) -> Vec<Element> {
    let at = |across: f64, up: f64| Xy(Point::new(x + across * radius, y - up * height));
    let (top, foot) = (at(0.0, 1.0), at(1.0, 0.0));
    let east = format!("C{} {} {foot}", at(0.45, 1.0), at(0.6, 0.35));
    let hill = format!("M{}C{} {} {top}{east}", at(-1.0, 0.0), at(-0.6, 0.35), at(-0.45, 1.0));
    let shadow = format!("M{top}{east}L{}Q{} {top}", at(0.2, 0.0), at(0.4, 0.6));
    let (lit, shaded) = if height > 15.0 { ("#b89a62", "#8d7044") } else { ("#bdb86c", "#9b944f") };
    vec![Element::path(hill).fill(lit).stroke("#6e5c30", 1.0), Element::path(shadow).fill(shaded)]
}

fn peak(x: f64, y: f64, scale: f64) -> Vec<Element> {
    let shape = |points: &[(f64, f64)]| {
        Element::polygon(points.iter().map(|&(dx, dy)| Point::new(x + dx * scale, y + dy * scale)))
    };
    vec![
        shape(&[(-19.0, 0.0), (0.0, -36.0), (19.0, 0.0)]).fill("#8b867f").stroke("#494540", 1.0),
        shape(&[(0.0, -36.0), (19.0, 0.0), (5.0, 0.0), (-1.0, -14.0), (2.0, -22.0)])
            .fill("#645f5a"),
        shape(&[
            (0.0, -36.0),
            (6.5, -23.5),
            (2.5, -26.0),
            (0.0, -21.0),
            (-2.5, -26.0),
            (-6.5, -23.5),
        ])
        .fill("#fff"),
    ]
}

fn bog(water: &str, reeds: &str, spots: &[(i32, i32)]) -> Vec<Element> {
    let pools = Element::path(repeat("m-10,0a10,3.6 0 1 0 20,0a10,3.6 0 1 0 -20,0", spots));
    let stalks = line(repeat("m-3,0l-3,-7m6,7v-10m3,10l3,-7", spots), reeds, 1.1);
    vec![pools.fill(water), stalks, line(repeat("m0,-8v-3", spots), "#5e4020", 2.4)]
}

fn road(links: DirectionSet) -> Vec<Element> {
    let ends: Vec<_> =
        links.iter().map(|side| Xy(LAYOUT.edge_midpoint(Hex::ORIGIN, side))).collect();
    let mut data = String::new();
    for (index, end) in ends.iter().enumerate().skip(1) {
        let _ = write!(data, "M{}Q{} {end}", ends[index - 1], Xy(CENTRE));
    }
    let strip = |colour, width| Element::path(&data).fill("none").stroke(colour, width);
    vec![strip("#a38a58", 13.0), strip("#e3d0a0", 10.0)]
}

fn bridge(links: DirectionSet) -> Vec<Element> {
    let planks: String = (1..=5).map(|plank| format!("M{},-7v14", plank * 5)).collect();
    // Each coat goes on every span before the next, so that no rail crosses a junction.
    let coats = [
        Element::path("M0,0H27.7").stroke("#654622", 19.0),
        Element::path("M-1,0H27.7").stroke("#cfa86c", 14.0),
        Element::path(planks).stroke("#9c7743", 0.8),
    ];
    let turned = |coat: &Element, side: Direction| {
        coat.clone().attr("transform", format_args!("rotate({})", Num(-60.0 * side.index() as f64)))
    };
    coats.iter().flat_map(|coat| links.iter().map(move |side| turned(coat, side))).collect()
}

fn shore(sides: DirectionSet) -> Vec<Element> {
    let bank = |side| {
        let [a, b] = LAYOUT.edge(Hex::ORIGIN, side);
        format!("M{}L{} {} {}z", Xy(a), Xy(b), Xy(b * 0.9), Xy(a * 0.9))
    };
    let data: String = sides.iter().map(bank).collect();
    if data.is_empty() { Vec::new() } else { vec![Element::path(data).fill("#e2dcae")] }
}
