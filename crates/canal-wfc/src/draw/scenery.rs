//! Trees, houses, fields and boats.

use std::f64::consts::FRAC_PI_6;

use hexgeo::svg::{Element, Num, Xy};
use hexgeo::{DirectionSet, Hex, Layout, Point, Rng, Rotation};

use super::lane::{Lane, RADIUS, turned};

const SHADOW: &str = "#3d5230";

/// A group at `at` whose x axis points along `heading`.
pub(super) fn placed(at: Point, heading: f64) -> Element {
    Element::new("g").attr(
        "transform",
        format_args!("translate({}) rotate({})", Xy(at), Num(-heading.to_degrees())),
    )
}

/// A rectangle centred on the origin.
pub(super) fn slab(width: f64, height: f64) -> Element {
    Element::rect(Point::new(-width / 2.0, -height / 2.0), width, height)
}

/// The land of one tile that is still free to build on.
pub(super) struct Plot {
    spots: Vec<Point>,
    rng: Rng,
}

impl Plot {
    /// The spots that keep their distance from each lane, in an order that depends on `seed`.
    pub(super) fn new(lanes: &[(Lane, f64)], seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut spots = vec![Point::default()];
        for step in 0..12 {
            let reach =
                if step % 2 == 0 { 15.5 } else { 19.0 } + f64::from(rng.between(-15, 5)) / 10.0;
            spots.push(turned(Point::new(reach, 0.0), f64::from(step) * FRAC_PI_6));
        }
        spots.retain(|&spot| {
            lanes.iter().all(|(lane, clearance)| lane.distance(spot) >= *clearance)
        });
        rng.shuffle(&mut spots);
        Self { spots, rng }
    }

    /// Up to `count` spots at least `apart` from each other, from the top down.
    fn take(&mut self, count: usize, apart: f64) -> Vec<Point> {
        let mut taken = Vec::new();
        while let Some(spot) = self.spots.pop_if(|_| taken.len() < count) {
            self.spots.retain(|&other| {
                (other.x - spot.x).powi(2) + (other.y - spot.y).powi(2) >= apart * apart
            });
            taken.push(spot);
        }
        taken.sort_by(|a, b| a.y.total_cmp(&b.y));
        taken
    }

    pub(super) fn trees(&mut self, count: usize, apart: f64) -> Vec<Element> {
        const GREENS: [[&str; 2]; 3] =
            [["#5f9150", "#7aab62"], ["#4f8149", "#69995a"], ["#739e52", "#8fb768"]];
        let spots = self.take(count, apart);
        let tree = |spot: Point| {
            let (size, [dark, light]) =
                (f64::from(self.rng.between(54, 76)) / 10.0, GREENS[self.rng.index(3)]);
            [
                Element::circle(spot + Point::new(1.2, 1.5), size)
                    .fill(SHADOW)
                    .num("opacity", 0.22),
                Element::circle(spot, size).fill(dark),
                Element::circle(spot - Point::new(0.2, 0.24) * size, size * 0.62).fill(light),
            ]
        };
        spots.into_iter().flat_map(tree).collect()
    }

    /// Dense trees on a darker floor, which runs on through the `open` sides.
    pub(super) fn wood(&mut self, open: DirectionSet) -> Vec<Element> {
        const FLOOR: &str = "#a3c382";
        let layout = Layout::pointy(RADIUS + 0.7);
        let mut elements = vec![Element::circle(Point::default(), 23.0).fill(FLOOR)];
        for side in open {
            let [a, b] = layout.edge(Hex::ORIGIN, side);
            let beside = |turn| open.contains(side + Rotation::wrapping(turn));
            let inset = |turn| if beside(turn) { 0.0 } else { 0.05 };
            let (a, b) = (a.lerp(b, inset(-1)), b.lerp(a, inset(1)));
            let flank = |turn| {
                turned(Point::new(22.5, 0.0), f64::from(side.index() as i32 * 2 + turn) * FRAC_PI_6)
            };
            elements.push(Element::polygon([flank(-2), a, b, flank(2)]).fill(FLOOR));
        }
        elements.extend(self.trees(12, 9.5));
        elements
    }

    /// Houses that stand square to `heading`.
    pub(super) fn houses(&mut self, count: usize, heading: f64) -> Vec<Element> {
        const ROOFS: [[&str; 2]; 3] =
            [["#d9795a", "#b4553f"], ["#cf8a5c", "#a9643f"], ["#8f98a3", "#6b747f"]];
        let spots = self.take(count, 13.0);
        let house = |spot: Point| {
            let width = f64::from(self.rng.between(9, 12));
            building(spot * 0.94, heading, width, 7.5, ROOFS[self.rng.index(5) / 2])
        };
        spots.into_iter().flat_map(house).collect()
    }

    /// Furrows over the whole tile, within a hedge.
    pub(super) fn field(&mut self) -> Vec<Element> {
        const CROPS: [[&str; 2]; 3] =
            [["#e9dc9c", "#d9c77d"], ["#dfdf9f", "#c8cc80"], ["#e6d3a3", "#d3bb85"]];
        let [soil, furrow] = CROPS[self.rng.index(3)];
        let outline = Element::hex(&Layout::pointy(RADIUS - 2.2), Hex::ORIGIN)
            .attr("stroke-linejoin", "round");
        let furrows: String = (-3..=3)
            .map(|row| {
                let x = f64::from(row) * 6.0;
                let half = RADIUS - 6.0 - x.abs() * 0.577;
                format!("M{}V{}", Xy(Point::new(x, -half)), Num(half))
            })
            .collect();
        let furrows = Element::path(furrows).stroke(furrow, 2.2).attr("stroke-linecap", "round");
        let heading = 2.0 * FRAC_PI_6 * self.rng.index(3) as f64;
        vec![
            outline.fill(soil).stroke("#a9c27e", 1.4),
            placed(Point::default(), heading).child(furrows),
        ]
    }

    pub(super) fn boat(&mut self, at: Point, heading: f64) -> Element {
        let paint = ["#c8402f", "#2c6e49", "#e0a52e"][self.rng.index(3)];
        let hull =
            Element::path("M-13,-3H8Q13,-2.6 15,0Q13,2.6 8,3H-13Q-15,0 -13,-3Z").fill("#27313a");
        let cabin = Element::rect(Point::new(-10.0, -2.1), 16.0, 4.2).num("rx", 1.0).fill(paint);
        placed(at, heading)
            .child(hull)
            .child(cabin)
            .child(Element::path("M-8,0H4").stroke("#f6ecd0", 1.0))
    }
}

/// A pitched roof seen from above, with its shadow.
pub(super) fn building(
    at: Point,
    heading: f64,
    width: f64,
    depth: f64,
    [light, dark]: [&str; 2],
) -> [Element; 2] {
    let shadow = slab(width, depth).fill(SHADOW).num("opacity", 0.28);
    let slope = Element::rect(Point::new(-width / 2.0, 0.0), width, depth / 2.0).fill(dark);
    [
        placed(at + Point::new(1.1, 1.3), heading).child(shadow),
        placed(at, heading).child(slab(width, depth).fill(light)).child(slope),
    ]
}
