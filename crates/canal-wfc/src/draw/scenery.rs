//! Trees, buildings and boats.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_6};

use hexgeo::{Direction, Hex, Layout, Point, Rng};
use hexgeo_files::svg::{Element, Num, Xy};

use super::lane::{APOTHEM, Lane, length, turned};
use super::water::Reach;

const SHADOW: &str = "#3d5230";
/// The lit and the shaded side of a roof.
type Roof = [&'static str; 2];
pub(super) const BRICK: Roof = ["#c9694d", "#9f4a37"];
const SLATE: Roof = ["#8f98a3", "#6b747f"];
const ROOFS: [Roof; 3] = [["#d9795a", "#b4553f"], ["#cf8a5c", "#a9643f"], SLATE];
/// The width of each kind of tree, and its shaded and its lit colour.
const TREES: [(f64, &str, &str); 3] =
    [(15.0, "#6b9f5a", "#85b56c"), (13.0, "#5c9055", "#76a666"), (11.4, "#7faa5b", "#9ac172")];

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

/// The land of one tile, and what has been put on it.
pub(super) struct Plot<'a> {
    reaches: &'a [Reach],
    ways: Vec<Lane>,
    /// Places to try, in an order that depends on the seed.
    spots: Vec<Point>,
    /// The centre and the radius of each thing that stands on it.
    taken: Vec<(Point, f64)>,
    rng: Rng,
}

impl<'a> Plot<'a> {
    pub(super) fn new(reaches: &'a [Reach], ways: Vec<Lane>, seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut spots = vec![turned(Point::new(2.5, 0.0), f64::from(rng.between(0, 6)))];
        for step in 0..12 {
            let reach =
                if step % 2 == 0 { 15.0 } else { 19.0 } + f64::from(rng.between(-25, 5)) / 10.0;
            spots.push(turned(Point::new(reach, 0.0), f64::from(step) * FRAC_PI_6));
        }
        rng.shuffle(&mut spots);
        Self { reaches, ways, spots, taken: Vec::new(), rng }
    }

    /// The direction of the road, or else of the water, in the middle of the tile.
    pub(super) fn heading(&self) -> Option<f64> {
        let canal = || self.reaches.last()?.lanes.last();
        self.ways.last().or_else(canal).map(|lane| lane.heading(0.5))
    }

    /// Takes the ground at `at` for something of this radius, if it is dry, free and in the tile.
    /// It may stand as near as `spacing` to the centre of another thing.
    fn claim(&mut self, at: Point, radius: f64, spacing: f64) -> bool {
        let towards = |side: Direction| Layout::pointy(1.0).centre(Hex::ORIGIN + side);
        let reach = |side: Direction| (at.x * towards(side).x + at.y * towards(side).y) / 1.732;
        let is_free = Direction::ALL.into_iter().all(|side| reach(side) + radius <= APOTHEM)
            && self.reaches.iter().all(|reach| reach.distance(at) >= radius + 1.6)
            && self.ways.iter().all(|way| way.distance(at) >= radius + 3.4)
            && self.taken.iter().all(|&(other, room)| length(other - at) >= room + spacing / 2.0);
        if is_free {
            self.taken.push((at, spacing / 2.0));
        }
        is_free
    }

    /// Up to `count` free spots.
    pub(super) fn take(&mut self, count: usize, radius: f64, spacing: f64) -> Vec<Point> {
        let spots = self.spots.clone().into_iter();
        spots.filter(|&spot| self.claim(spot, radius, spacing)).take(count).collect()
    }

    /// Whether nothing crosses it or stands on it.
    pub(super) fn is_open(&self) -> bool {
        self.reaches.is_empty() && self.ways.is_empty() && self.taken.is_empty()
    }

    /// Leaves room for nothing more.
    pub(super) fn fill(&mut self) {
        self.taken.push((Point::default(), 2.0 * APOTHEM));
    }

    /// A scale of about 1, so that no two things are quite alike.
    pub(super) fn size(&mut self) -> f64 {
        f64::from(self.rng.between(88, 108)) / 100.0
    }

    /// The centre if it is free, and otherwise any spot.
    fn site(&mut self, radius: f64) -> Option<Point> {
        let centre = self.claim(Point::default(), radius, 2.6 * radius).then(Point::default);
        centre.or_else(|| self.take(1, radius * 0.7, 2.6 * radius).pop())
    }

    /// The place and the kind of up to `count` trees.
    pub(super) fn tree_spots(&mut self, count: usize, spacing: f64) -> Vec<(Point, usize)> {
        let spots = self.take(count, 6.6, spacing).into_iter();
        spots.map(|spot| (spot, self.rng.index(TREES.len()))).collect()
    }

    pub(super) fn trees(&mut self, count: usize, spacing: f64) -> Option<Element> {
        crowns(&self.tree_spots(count, spacing), "#aec48d")
    }

    fn house(&mut self, at: Point, heading: f64) -> [Element; 2] {
        let width = f64::from(self.rng.between(9, 12));
        building(at, heading, width, 7.5, ROOFS[self.rng.index(5) / 2])
    }

    /// Houses that stand square to `heading`.
    pub(super) fn houses(&mut self, count: usize, heading: f64) -> Vec<Element> {
        let spots = self.take(count, 7.0, 13.0);
        spots.into_iter().flat_map(|spot| self.house(spot, heading)).collect()
    }

    /// Houses that line the roads and the water, and a few more behind them.
    pub(super) fn village(&mut self, heading: f64) -> Vec<Element> {
        let ways = self.ways.iter().map(|&way| (way, 9.4));
        let canals = self.reaches.iter().flat_map(|reach| &reach.lanes).map(|&lane| (lane, 14.8));
        let fronts: Vec<(Lane, f64)> = ways.chain(canals).collect();
        let mut elements = Vec::new();
        for (lane, back) in fronts {
            for (share, hand) in [0.5, 0.25, 0.75].into_iter().flat_map(|s| [(s, 1.0), (s, -1.0)]) {
                let at = lane.at(share, back * hand);
                if self.claim(at, 5.2, 11.6) {
                    elements.extend(self.house(at, lane.heading(share)));
                }
            }
        }
        let count = if elements.is_empty() { 3 + self.rng.index(2) } else { 1 };
        for spot in self.take(count, 7.0, 14.0) {
            let turn = FRAC_PI_2 * self.rng.index(2) as f64;
            elements.extend(self.house(spot, heading + turn));
        }
        elements
    }

    /// A nave, a transept and a spire.
    pub(super) fn church(&mut self) -> Vec<Element> {
        let Some(at) = self.site(11.0) else { return Vec::new() };
        let along = |x: f64| at + Point::new(x, 0.0);
        let spire = placed(along(-10.0), 0.0).children([
            slab(10.0, 10.0).fill("#d8d2c2").stroke("#59616b", 1.0),
            Element::path("M-4,-4H4L0,0L-4,4Z").fill("#9aa3ad"),
            Element::path("M4,-4V4H-4Z").fill("#59616b"),
        ]);
        let transept = building(along(5.0), FRAC_PI_2, 18.0, 7.0, SLATE);
        let nave = building(along(2.0), 0.0, 24.0, 8.6, SLATE);
        transept.into_iter().chain(nave).chain([spire]).collect()
    }

    /// A house and barns round a yard, which a road may end in.
    pub(super) fn farm(&mut self, heading: f64) -> Vec<Element> {
        let mut elements = Vec::new();
        let buildings = [(0.0, 14.0, BRICK), (1.0, 16.0, SLATE), (-1.0, 11.0, ROOFS[1])];
        for (quarter, width, roof) in buildings {
            let facing = heading + quarter * FRAC_PI_2;
            let at = turned(Point::new(12.6, 0.0), facing);
            if self.claim(at, 6.0, 16.0) {
                elements.extend(building(at, facing + FRAC_PI_2, width, 7.5, roof));
            }
        }
        elements
    }

    pub(super) fn windmill(&mut self) -> Vec<Element> {
        let Some(at) = self.site(12.0) else { return Vec::new() };
        let sails =
            Element::path("M-13,0H13V3.6H4V0M0,-13V13H-3.6V4H0M-13,0V-3.6H-4V0M0,-13H3.6V-4H0");
        vec![
            Element::circle(at + Point::new(1.3, 1.5), 6.0).fill(SHADOW).num("opacity", 0.28),
            Element::circle(at, 6.0).fill(BRICK[1]),
            placed(at, 0.6).child(sails.fill("#fffaea").stroke("#5b4a36", 0.9)),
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

/// Trees, each with its kind. They are the round ends of strokes, which take few bytes.
pub(super) fn crowns(trees: &[(Point, usize)], shadow: &str) -> Option<Element> {
    let dots = |kind: Option<usize>, shift: f64, colour: &str, width: f64| {
        let chosen = trees.iter().filter(|tree| kind.is_none_or(|kind| kind == tree.1));
        let dot =
            |&(at, _): &(Point, usize)| format!("M{:.0},{:.0}h.1", at.x + shift, at.y + shift);
        let data: String = chosen.map(dot).collect();
        (!data.is_empty()).then(|| Element::path(data).stroke(colour, width))
    };
    let mut group = Element::new("g").attr("stroke-linecap", "round");
    group.push(dots(None, 2.0, shadow, 12.6)?);
    for (kind, (width, dark, light)) in TREES.into_iter().enumerate() {
        let crown =
            [dots(Some(kind), 0.0, dark, width), dots(Some(kind), -1.0, light, width * 0.62)];
        group = group.children(crown.into_iter().flatten());
    }
    Some(group)
}

/// A pitched roof seen from above, with its shadow.
pub(super) fn building(
    at: Point,
    heading: f64,
    width: f64,
    depth: f64,
    [light, dark]: Roof,
) -> [Element; 2] {
    let shadow = slab(width, depth).fill(SHADOW).num("opacity", 0.28);
    let slope = Element::rect(Point::new(-width / 2.0, 0.0), width, depth / 2.0).fill(dark);
    [
        placed(at + Point::new(1.1, 1.3), heading).child(shadow),
        placed(at, heading).child(slab(width, depth).fill(light)).child(slope),
    ]
}
