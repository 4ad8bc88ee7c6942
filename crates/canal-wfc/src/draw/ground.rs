//! The ground of a tile: grass, the set's own kinds of land, and seas with their beaches.

use std::f64::consts::FRAC_PI_3;

use hexgeo::{Direction, DirectionSet, Hex, Layout, Point};
use hexgeo_files::svg::{Element, Xy};

use super::art::{Art, Feature};
use super::colour::Rgb;
use super::lane::{APOTHEM, RADIUS, next, turned};
use crate::{Socket, TileSet};

const GRASS: Rgb = Rgb::hex(0xCFE0A9);
const SAND: Rgb = Rgb::hex(0xEADBA6);
/// The ground of the lowest level, and of the highest, is tinted towards these.
const TINTS: [Rgb; 2] = [Rgb::hex(0x6FA566), Rgb::hex(0xFBF1D8)];

/// Whether a wet socket is drawn as a sea in the set's colour, and not as a canal or a lake.
pub(super) fn is_sea(tiles: &TileSet, socket: &Socket) -> bool {
    socket.wet && socket.colour.is_some() && tiles.is_ground(socket)
}

/// The band of [`fringe`] that is the beach, the surf beyond it, and the shallows beyond that.
const BEACH: [f64; 3] = [3.0, 4.8, 11.0];

impl<'a> Art<'a> {
    /// `colour` as it looks at this cell's height.
    pub(super) fn tinted(&self, colour: Rgb) -> Rgb {
        if !self.look.is_tinted || self.levels < 2 {
            return colour;
        }
        let height = super::water::share(self.look.level, self.levels) - 0.4;
        colour.towards(TINTS[usize::from(height > 0.0)], height.abs() * 0.5)
    }

    /// Whether a line or a room covers this side, so that its socket says nothing of the ground.
    fn is_covered(&self, side: Direction) -> bool {
        let socket = self.variant.socket(side);
        if socket.wet {
            return !is_sea(self.tiles, socket);
        }
        self.look.network(side).is_some()
            || matches!(socket.name(), "road" | "towpath_l" | "towpath_r")
    }

    /// The socket whose colour the ground has at a side; `None` for grass.
    pub(super) fn ground_at(&self, side: Direction) -> Option<&'a Socket> {
        let mut nearest = [0, 1, -1, 2, -2, 3].into_iter().map(|steps| next(side, steps));
        let socket = match nearest.find(|&side| !self.is_covered(side)) {
            Some(side) => self.variant.socket(side),
            None => {
                Some(self.variant.socket(side)).filter(|s| !s.wet && self.tiles.is_ground(s))?
            }
        };
        let is_grass = matches!(socket.name(), "bank" | "wood" | "garden" | "village" | "square");
        (socket.colour.is_some() || !is_grass).then_some(socket)
    }

    /// The colour of the ground at the tile's middle.
    pub(super) fn ground_colour(&self) -> Rgb {
        self.tinted(self.ground_at(Direction::East).map_or(GRASS, Rgb::of))
    }

    /// One colour, or a wedge for each side where they differ.
    pub(super) fn ground(&mut self) {
        let grounds = Direction::ALL.map(|side| self.ground_at(side));
        let hex = |radius: f64| Element::polygon(Layout::pointy(radius).corners(Hex::ORIGIN));
        if let Some(socket) = grounds[0].filter(|_| grounds.iter().all(|&g| g == grounds[0])) {
            let shade = if socket.wet
                || self.variant.tile().sceneries().next().is_none()
                || self.look.has_route()
            {
                0
            } else {
                self.variant.rotation().steps() % 3
            };
            let colour = self.ground_colour().lit(f64::from(shade) * 0.025);
            self.add(Feature::Ground(socket.index.into()), [hex(RADIUS + 0.7).fill(&colour.css())]);
            if socket.colour.is_some() {
                let grid = colour.shaded(0.07).css();
                self.elements.push(hex(RADIUS).fill("none").stroke(&grid, 1.0));
            }
            if socket.wet {
                self.coast(colour);
            }
            return;
        }
        self.elements.push(hex(RADIUS + 0.7).fill(&self.tinted(GRASS).css()));
        for (side, socket) in Direction::ALL.into_iter().zip(grounds) {
            let Some(socket) = socket else { continue };
            let [a, b] = Layout::pointy(RADIUS).edge(Hex::ORIGIN, side);
            let colour = self.tinted(Rgb::of(socket)).css();
            let wedge = Element::polygon([Point::default(), a, b]).attr("stroke-linejoin", "round");
            let feature = Feature::Ground(socket.index.into());
            self.add(feature, [wedge.fill(&colour).stroke(&colour, 1.0)]);
        }
    }

    /// The edges of a sea: another sea that it shades into, and the beach where it meets land.
    fn coast(&mut self, sea: Rgb) {
        if let Some((sides, other)) = self.look.other_sea() {
            let other = Rgb::of(&self.tiles.sockets()[other]);
            self.elements.extend(fringe(sides, 12.0, sea.towards(other, 0.45)));
            self.elements.extend(fringe(sides, 2.0, other));
        }
        let mouths: DirectionSet =
            Direction::ALL.into_iter().filter(|&side| self.is_covered(side)).collect();
        let colours = [SAND, sea.lit(0.72), sea.towards(Rgb::hex(0x9BDDDC), 0.4)];
        for (depth, colour) in BEACH.into_iter().zip(colours).rev() {
            self.elements.extend(fringe(self.look.shores() | mouths, depth, colour));
        }
    }
}

/// A band along the inside of these sides, `depth` wide where it passes into the next tile. It is
/// wider in the bays, which smooths the zigzag of the hexes.
fn fringe(sides: DirectionSet, depth: f64, colour: Rgb) -> Option<Element> {
    // A point beside the east side, `inward` of it and `along` it to the north, turned to `side`.
    let at = |side: Direction, inward: f64, along: f64| {
        Xy(turned(Point::new(APOTHEM - inward, -along), side.index() as f64 * FRAC_PI_3))
    };
    let (bay, half) = (depth + 3.5, RADIUS / 2.0);
    // Where the band crosses the edge after `side` (1) or before it (-1), and points in line with it.
    let crossing = |side: Direction, hand: f64, past: f64| {
        at(side, depth * 0.866 - past * 0.5, hand * (half + depth * 0.5 + past * 0.866))
    };
    let round = |side: Direction| {
        format!("Q{} {}", at(side, bay, (APOTHEM - bay) * 0.577), at(next(side, 1), bay, 0.0))
    };
    let corner = |side: Direction, hand: f64| at(side, -0.7, hand * (half + 0.4));
    let mut data = String::new();
    if sides == DirectionSet::ALL {
        data += &format!("M{}", at(Direction::East, bay, 0.0));
        data.extend(Direction::ALL.map(round));
        data += &format!("ZM{}", corner(Direction::East, 1.0));
        data.extend((1..6).map(|back| format!("L{}", corner(next(Direction::East, -back), 1.0))));
    }
    for first in sides.iter().filter(|&side| !sides.contains(next(side, -1))) {
        let run = (0..6).map(|steps| next(first, steps)).take_while(|&side| sides.contains(side));
        let run: Vec<Direction> = run.collect();
        let last = run[run.len() - 1];
        data += &format!("M{}", crossing(first, -1.0, 0.9));
        let (handle, middle) = (crossing(first, -1.0, -7.0), at(first, bay, 0.0));
        data += &format!("C{handle} {} {middle}", at(first, bay, -7.0));
        data.extend(run[..run.len() - 1].iter().copied().map(round));
        let (handle, end) = (crossing(last, 1.0, -7.0), crossing(last, 1.0, 0.9));
        data += &format!("C{} {handle} {end}L{}", at(last, bay, 7.0), at(last, -0.7, half + 0.7));
        data.extend(run[1..].iter().rev().map(|&side| format!("L{}", corner(side, -1.0))));
        data += &format!("L{}Z", at(first, -0.7, -half - 0.7));
    }
    (!sides.is_empty()).then(|| Element::path(data).fill(&colour.css()))
}
