//! Scenery that is drawn from the side, as on a strategy game's map. It stands upright whichever
//! way the hexes do.

use hexgeo::Point;
use hexgeo_files::svg::Element;

use super::art::{Art, Feature};
use super::colour::Rgb;
use super::scenery::Plot;
use crate::Scenery;

const CONIFER: Rgb = Rgb::hex(0x3C7248);
const BROADLEAF: Rgb = Rgb::hex(0x5C9448);
const ROCK: Rgb = Rgb::hex(0x968E82);
const WALL: Rgb = Rgb::hex(0xF4EAD2);
const ROOF: Rgb = Rgb::hex(0xC8503A);
const INK: &str = "#3b3129";

/// A drawing whose origin is put at a point of the tile, with how much it is enlarged.
pub(super) struct Figure {
    pub(super) at: Point,
    pub(super) scale: f64,
    pub(super) parts: Vec<Element>,
}

fn shape(data: &str, colour: Rgb) -> Element {
    Element::path(data).fill(&colour.css())
}

fn outlined(data: &str, colour: Rgb) -> Element {
    shape(data, colour).stroke(INK, 0.9).attr("stroke-linejoin", "round")
}

fn strokes(data: &str, colour: Rgb, width: f64) -> Element {
    Element::path(data).fill("none").stroke(&colour.css(), width).attr("stroke-linecap", "round")
}

fn conifer(ground: Rgb) -> Vec<Element> {
    vec![
        strokes("M-3,6H5", ground.shaded(0.2), 3.4),
        shape("M0,-10L4,-2H2.6L6.4,5H-6.4L-2.6,-2H-4Z", CONIFER.lit(0.06)),
        shape("M0,-10L4,-2H2.6L6.4,5H.6Z", CONIFER.shaded(0.3)),
    ]
}

fn broadleaf(ground: Rgb) -> Vec<Element> {
    vec![
        strokes("M-2,6H4", ground.shaded(0.18), 3.2),
        strokes("M0,6V1", Rgb::hex(0x6B4E32), 1.8),
        Element::circle(Point::new(0.0, -2.0), 5.8).fill(&BROADLEAF.shaded(0.18).css()),
        Element::circle(Point::new(-1.2, -3.2), 4.0).fill(&BROADLEAF.lit(0.1).css()),
    ]
}

fn hill(ground: Rgb) -> Vec<Element> {
    const SKYLINE: &str = "M-13,5C-8,1 -6,-7 0,-7S8,1 13,5";
    vec![
        shape(&format!("{SKYLINE}Q0,8 -13,5Z"), ground.lit(0.22)),
        shape("M0,-7C6,-7 8,1 13,5Q8,6.4 2,6.5Q6,-1 0,-7Z", ground.shaded(0.2)),
        strokes(SKYLINE, ground.shaded(0.36), 0.9),
    ]
}

fn mountain(has_snow: bool) -> Vec<Element> {
    const SKYLINE: &str = "M-19,12L-10,-3L-7,-5L0,-19L7,-7L10,-4L19,12";
    let mut parts = vec![
        shape(&format!("{SKYLINE}Q0,17 -19,12Z"), ROCK.lit(0.34)),
        shape("M0,-19L7,-7L10,-4L19,12Q11,14.2 3,14.5L6,7L0,0L2,-7Z", ROCK.shaded(0.28)),
    ];
    if has_snow {
        parts.push(shape("M0,-19L2,-7L0,0L-3,-5L-6,-1L-7,-5Z", Rgb::hex(0xFFFFFF)));
        parts.push(shape("M0,-19L7,-7L10,-4L6,-4L4,1L0,0L2,-7Z", Rgb::hex(0xC6D3DF)));
    }
    parts.push(strokes(SKYLINE, ROCK.shaded(0.58), 1.0));
    parts
}

fn house() -> Vec<Element> {
    vec![
        outlined("M-6,-1H6V6H-6Z", WALL),
        outlined("M-7.6,-1L-4.4,-7H4.4L7.6,-1Z", ROOF),
        Element::path("M-2,6V2M2.6,3.4V1.4").stroke(INK, 2.0),
    ]
}

fn tower() -> Vec<Element> {
    vec![
        outlined("M-4,-8H4V7H-4Z", WALL),
        outlined("M-5.4,-8L0,-18L5.4,-8Z", Rgb::hex(0x4E6A8C)),
        Element::path("M0,-5V-1").stroke(INK, 2.0),
    ]
}

fn castle() -> Vec<Element> {
    let stone = Rgb::hex(0xDDD8CC);
    vec![
        outlined("M0,-13V-24L9,-21L0,-18", ROOF),
        outlined("M-6,4V-15H-3V-12H-1.4V-15H1.4V-12H3V-15H6V4Z", stone.lit(0.4)),
        outlined("M-11,13V-1H11V13Z", stone.shaded(0.1)),
        outlined("M-18,14V-6H-9V14ZM9,14V-6H18V14Z", stone),
        outlined("M-19.4,-6L-13.5,-15L-7.6,-6ZM7.6,-6L13.5,-15L19.4,-6Z", ROOF),
        Element::path("M-3.6,13V7A3.6,3.6 0 0 1 3.6,7V13ZM-14.5,-1h2v4h-2ZM12.5,-1h2v4h-2Z")
            .fill(INK),
    ]
}

fn chest() -> Vec<Element> {
    let (wood, gold) = (Rgb::hex(0xA3652F), Rgb::hex(0xF2C23E));
    vec![
        outlined("M-8,6V-2Q-8,-7 -3,-7H3Q8,-7 8,-2V6Z", wood),
        strokes("M-7,-1H7M-4.4,-6V5M4.4,-6V5", gold, 1.3),
        outlined("M-1.6,-2.6h3.2v4h-3.2Z", gold),
    ]
}

fn key() -> Vec<Element> {
    const KEY: &str = "M-2,0A3.6,3.6 0 1 0 -2,.1H9V4M5,0V3";
    vec![strokes(KEY, Rgb::hex(0x3B3129), 4.0), strokes(KEY, Rgb::hex(0xF2C23E), 2.2)]
}

fn pillar() -> Vec<Element> {
    vec![
        outlined("M-3.4,-8H3.4V7H-3.4Z", ROCK.lit(0.55)),
        outlined("M-5.4,-11H5.4V-8H-5.4ZM-5.4,6H5.4V9H-5.4Z", ROCK.lit(0.3)),
    ]
}

impl Art<'_> {
    fn stand(&mut self, at: Point, scale: f64, parts: Vec<Element>) {
        self.figures.push(Figure { at, scale, parts });
    }

    /// Something that the legend names, in the middle of the tile.
    fn landmark(&mut self, scenery: Scenery, scale: f64, parts: Vec<Element>) {
        self.features.push(Feature::Landmark(scenery));
        self.stand(Point::default(), scale, parts);
    }

    /// Up to `count` of one thing, clear of each other and of any road or river.
    fn scatter(&mut self, plot: &mut Plot<'_>, count: usize, radius: f64, parts: &[Element]) {
        for at in plot.take(count, radius, radius * 1.6) {
            self.stand(at, plot.size(), parts.to_vec());
        }
    }

    /// Hills or mountains: as they are laid out if nothing crosses the tile, or else small ones.
    fn range(&mut self, plot: &mut Plot<'_>, layout: &[(f64, f64, f64)], parts: &[Element]) {
        let hand = if self.variant.rotation().steps().is_multiple_of(2) { 1.0 } else { -1.0 };
        if plot.is_open() {
            for &(x, y, scale) in layout {
                self.stand(Point::new(x * hand, y), scale * plot.size(), parts.to_vec());
            }
        } else {
            for at in plot.take(3, 8.0, 17.0) {
                self.stand(at, layout[0].2, parts.to_vec());
            }
        }
    }

    /// Draws `scenery` if it is of a kind that is seen from the side.
    pub(super) fn figures(&mut self, scenery: Scenery, plot: &mut Plot<'_>) {
        let (ground, turn) = (self.ground_colour(), usize::from(self.variant.rotation().steps()));
        let mark = |data: &str, colour: Rgb| [strokes(data, colour, 1.2)];
        match scenery {
            Scenery::Waves => {
                let wave = mark("M-7,0q2.4,-3 4.7,0t4.7,0t4.7,0", ground.lit(0.2));
                self.scatter(plot, usize::from(turn < 2 && self.look.is_plain()), 8.0, &wave);
            }
            Scenery::Grass => {
                let tuft = mark("M-2,2L-3,-1M0,2V-2M2,2L3,-1", ground.shaded(0.17));
                self.scatter(plot, turn % 3, 7.0, &tuft);
            }
            Scenery::Dunes => {
                let dune = mark("M-9,2Q-3,1 0,-3Q3,1 9,2M0,-3Q1,0 -1,3", ground.shaded(0.2));
                self.scatter(plot, 1 + turn % 2, 9.0, &dune);
            }
            Scenery::Reeds => {
                let pool = strokes("M-6,3H6M-2,5.4H3", Rgb::hex(0x6FA9B4), 2.6);
                let reeds = strokes("M-2,2L-4,-3M0,2V-5M2,2L4,-3", ground.shaded(0.42), 1.1);
                self.scatter(plot, 3, 8.0, &[pool, reeds]);
            }
            Scenery::Grove => self.scatter(plot, 2 + turn % 2, 6.5, &broadleaf(ground)),
            Scenery::Forest => {
                self.scatter(plot, turn % 3, 6.0, &broadleaf(ground));
                self.scatter(plot, 9, 6.0, &conifer(ground));
            }
            Scenery::Hills => {
                self.range(plot, &[(7.0, -8.0, 0.85), (-5.0, 7.0, 1.15)], &hill(ground))
            }
            Scenery::WoodedHills if plot.is_open() => {
                self.range(plot, &[(-3.0, -5.0, 1.25)], &hill(ground));
                for (x, y) in [(-13.0, 8.0), (1.0, 14.0), (14.0, 5.0)] {
                    self.stand(Point::new(x, y), 0.9 * plot.size(), conifer(ground));
                }
            }
            Scenery::WoodedHills => self.scatter(plot, 4, 6.0, &conifer(ground)),
            Scenery::Mountain => {
                self.range(plot, &[(10.0, -5.0, 0.58), (-4.0, 3.0, 0.92)], &mountain(false));
            }
            Scenery::Peak => {
                self.range(plot, &[(-11.0, 8.0, 0.55), (1.0, 0.0, 1.14)], &mountain(true));
            }
            Scenery::Town => {
                self.clearing(plot);
                self.landmark(scenery, 1.0, tower());
                for (x, y) in [(-11.0, -5.0), (12.0, -3.0), (-8.0, 10.0), (8.0, 11.0)] {
                    self.stand(Point::new(x, y), 1.0, house());
                }
            }
            Scenery::Castle => {
                self.clearing(plot);
                self.landmark(scenery, 1.0, castle());
            }
            Scenery::Chest => self.landmark(scenery, 1.1, chest()),
            Scenery::Key => self.landmark(scenery, 1.2, key()),
            Scenery::Pillar => self.landmark(scenery, 1.1, pillar()),
            _ => {}
        }
    }

    /// Bare earth under a town, where the ground's own scenery has no room.
    fn clearing(&mut self, plot: &mut Plot<'_>) {
        let earth = Rgb::hex(0xE6D5A8);
        let circle = Element::circle(Point::new(0.0, 1.0), 22.0).fill(&earth.css());
        self.elements.push(circle.stroke(&earth.shaded(0.3).css(), 1.1));
        plot.fill();
    }
}
