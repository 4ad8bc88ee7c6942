//! Canals, lakes, locks and aqueducts.

use std::f64::consts::PI;

use hexgeo::{Direction, DirectionSet, Hex, Layout, Point};
use hexgeo_files::svg::{Element, Xy};

use super::art::{Art, Feature, MASONRY, STONE};
use super::colour::Rgb;
use super::ground::is_sea;
use super::lane::{Lane, RADIUS, WHOLE, length, next};
use super::scenery::placed;
use crate::Scenery;

/// The water of a map that has one level.
const WATER: &str = "#58a7d6";
/// From the lowest water to the highest.
const WATERS: [Rgb; 2] = [Rgb::hex(0x2B74BE), Rgb::hex(0x84D2EC)];
const WATER_EDGE: &str = "#27608f";
const VERGE: &str = "#b3cf8d";
const TIMBER: &str = "#23272b";
const CANAL_WIDTH: f64 = 14.6;
/// The width of the water at a socket that can be a shore.
const BROAD_WIDTH: f64 = 24.0;

/// The colour of water at one of `levels` heights.
pub(super) fn water_colour(height: u8, levels: u8) -> String {
    if levels > 1 {
        WATERS[0].towards(WATERS[1], share(height, levels)).css()
    } else {
        WATER.to_owned()
    }
}

/// How far up the levels a height is, from 0 to 1.
pub(super) fn share(height: u8, levels: u8) -> f64 {
    (f64::from(height) / f64::from(levels.max(2) - 1)).min(1.0)
}

/// The water of one channel of a tile.
pub(super) struct Reach {
    pub(super) lanes: Vec<Lane>,
    /// Each runs round a stretch of flooded corners, and has open water on its right.
    coasts: Vec<Lane>,
    flooded: DirectionSet,
    /// Arms of a lake, from a side to the centre.
    arms: Vec<Lane>,
    /// The radius of the water at the centre.
    pool: Option<f64>,
    /// The height of its lowest side.
    height: u8,
}

impl Reach {
    /// How far a point is from the water; 0 or less if it is wet.
    pub(super) fn distance(&self, point: Point) -> f64 {
        let corner = (-point.y).atan2(point.x).rem_euclid(2.0 * PI) / (PI / 3.0);
        if self.flooded.contains(Direction::ALL[corner as usize % 6]) {
            return 0.0;
        }
        let lanes = self.lanes.iter().map(|lane| lane.distance(point) - CANAL_WIDTH / 2.0);
        let arms = self.arms.iter().map(|arm| arm.distance(point) - BROAD_WIDTH / 2.0);
        let pool = self.pool.map(|radius| length(point) - radius);
        lanes.chain(arms).chain(pool).fold(f64::MAX, f64::min)
    }

    /// The outline of the open water, which reaches a little past the tile so that no seam shows.
    fn lakes(&self) -> Vec<Element> {
        let layout = Layout::pointy(RADIUS + 2.4);
        if self.flooded == DirectionSet::ALL {
            return vec![Element::polygon(layout.corners(Hex::ORIGIN))];
        }
        let lake = |coast: &Lane| {
            let end = coast.to?;
            let [start, finish] = [coast.from, end].map(|s| layout.edge_midpoint(Hex::ORIGIN, s));
            let mut data = format!("M{}{}", Xy(start), coast.command(finish, 0.0, 1.08));
            for back in 0..i32::from((end - coast.from).steps()) {
                data += &format!("L{}", Xy(layout.edge(Hex::ORIGIN, next(end, -back))[0]));
            }
            Some(Element::path(data + "Z"))
        };
        self.coasts.iter().filter_map(lake).collect()
    }
}

impl Art<'_> {
    fn height(&self, side: Direction) -> u8 {
        self.look.level.saturating_add_signed(self.variant.rise(side))
    }

    fn colour(&self, height: u8) -> String {
        let sockets = self.canal_sides().iter().map(|side| self.variant.socket(side));
        match sockets.into_iter().find(|socket| socket.colour.is_some()) {
            Some(socket) => Rgb::of(socket).lit(0.4 * share(height, self.levels)).css(),
            None => water_colour(height, self.levels),
        }
    }

    /// The wet sides that are drawn as canals and lakes, and not as the set's own seas and rivers.
    pub(super) fn canal_sides(&self) -> DirectionSet {
        self.sides(|socket| socket.wet && !is_sea(self.tiles, socket)) & !self.line_sides()
    }

    /// The tile's waters, from the lowest up.
    pub(super) fn reaches(&self) -> Vec<Reach> {
        let channels = self.channels(self.canal_sides());
        let mut reaches: Vec<Reach> = channels.map(|sides| self.reach(sides)).collect();
        reaches.sort_by_key(|reach| reach.height);
        reaches
    }

    fn reach(&self, sides: DirectionSet) -> Reach {
        let (open, flooded) = (sides & !self.look.shores(), self.look.flooded() & sides);
        let can_be_shore = |&side: &Direction| {
            let socket = self.variant.socket(side);
            self.tiles.sockets().iter().any(|other| !other.wet && self.tiles.meets(socket, other))
        };
        let broad: DirectionSet = sides.iter().filter(can_be_shore).collect();
        let coast = |from: Direction| {
            let to = (1..6).map(|steps| next(from, steps)).find(|&side| !flooded.contains(side));
            Lane { from, to }
        };
        let starts = flooded.iter().filter(|&side| !flooded.contains(next(side, -1)));
        let coasts: Vec<Lane> = starts.map(coast).collect();
        let is_all_lake = coasts.len() < 2 && flooded.len() + coasts.len() == open.len();
        let mut lanes = if is_all_lake { Vec::new() } else { Lane::joining(open) };
        let pool = match sides.len() {
            _ if self.variant.tile().scenery() == Some(Scenery::Basin) => Some(15.5),
            _ if broad.len() > 3 => Some(21.5),
            _ if !broad.is_empty() => Some(14.0),
            _ if is_all_lake => None,
            5.. => Some(17.0),
            _ => lanes.iter().any(|lane| lane.to.is_none()).then_some(9.0),
        };
        lanes.extend(&coasts);
        let arms = (open & broad).iter().map(|from| Lane { from, to: None }).collect();
        let height = sides.iter().map(|side| self.height(side)).min().unwrap_or(0);
        Reach { lanes, coasts, flooded, arms, pool, height }
    }

    pub(super) fn waters(&mut self, reaches: &[Reach]) {
        let is_basin = self.variant.tile().scenery() == Some(Scenery::Basin);
        for reach in reaches {
            self.margin(reach, VERGE, if is_basin { STONE } else { VERGE }, 3.0);
        }
        for (index, reach) in reaches.iter().enumerate() {
            self.margin(reach, WATER_EDGE, WATER_EDGE, 1.2);
            let below = || reaches[..index].iter().flat_map(|lower| &lower.lanes);
            let (carried, grounded): (Vec<Lane>, Vec<Lane>) =
                reach.lanes.iter().partition(|lane| below().any(|&lower| lane.crosses(lower)));
            let feature = if reach.flooded.is_empty() && reach.arms.is_empty() {
                Feature::Canal
            } else {
                Feature::Lake
            };
            for lane in grounded.into_iter().chain(carried.iter().copied()) {
                self.flow(feature, lane, CANAL_WIDTH);
            }
            reach.arms.iter().for_each(|&arm| self.flow(feature, arm, BROAD_WIDTH));
            let colour = self.colour(reach.height);
            let pool = reach.pool.map(|radius| Element::circle(Point::default(), radius));
            self.add(feature, reach.lakes().into_iter().chain(pool).map(|e| e.fill(&colour)));
            carried.into_iter().for_each(|lane| self.aqueduct(lane));
            reach.lanes.iter().for_each(|&lane| self.lock(lane, reach.height));
        }
        if self.levels > 1 {
            let wet = self.canal_sides();
            let heights: Vec<u8> = wet.iter().map(|side| self.height(side)).collect();
            self.features.extend(heights.into_iter().map(Feature::Level));
        }
    }

    /// A band round the water.
    fn margin(&mut self, reach: &Reach, colour: &str, pool_colour: &str, margin: f64) {
        for (lanes, width) in [(&reach.lanes, CANAL_WIDTH), (&reach.arms, BROAD_WIDTH)] {
            let band = |lane: &Lane| lane.stroke(WHOLE, 0.0, colour, width + 2.0 * margin);
            self.elements.extend(lanes.iter().map(band));
        }
        let pool = |radius: f64| Element::circle(Point::default(), radius + margin);
        self.elements.extend(reach.pool.map(|radius| pool(radius).fill(pool_colour)));
    }

    /// The water of a lane, each end in the shade of its height.
    fn flow(&mut self, feature: Feature, lane: Lane, width: f64) {
        let (near, far) = (self.height(lane.from), self.height(lane.to.unwrap_or(lane.from)));
        let whole = lane.past_margins();
        self.add(feature, [lane.stroke(whole, 0.0, &self.colour(near), width)]);
        if far != near {
            self.elements.push(lane.stroke([0.5, whole[1]], 0.0, &self.colour(far), width));
        }
    }

    /// A stone trough that carries a lane over other water.
    fn aqueduct(&mut self, lane: Lane) {
        let shadow = lane.stroke([0.24, 0.76], 0.0, "#0c2438", 28.0).num("opacity", 0.35);
        let water = self.colour(self.height(lane.from));
        let trough = [
            lane.stroke([0.07, 0.93], 0.0, MASONRY, 23.0),
            lane.stroke([0.09, 0.91], 0.0, MASONRY, 26.0).attr("stroke-dasharray", "3.5 9.53"),
            lane.stroke([0.09, 0.91], 0.0, "#f1ebdc", 20.6),
            lane.stroke([0.07, 0.93], 0.0, MASONRY, 13.0),
            lane.stroke([0.05, 0.95], 0.0, &water, 11.0),
        ];
        self.add(Feature::Aqueduct, [shadow].into_iter().chain(trough));
    }

    /// The lock on a lane, if its ends differ in height or one has a `lock` socket. A lane that
    /// stops at the centre ends at `pool_height`.
    fn lock(&mut self, lane: Lane, pool_height: u8) {
        let (near, far) =
            (self.height(lane.from), lane.to.map_or(pool_height, |to| self.height(to)));
        let locked = self.sides(|socket| socket.name() == "lock");
        let lane_from_lock = [lane, lane.reversed()].into_iter().find(|l| locked.contains(l.from));
        if near != far {
            let falling = if near > far { lane } else { lane.reversed() };
            let (upper, lower) = (self.colour(near.max(far)), self.colour(near.min(far)));
            self.chamber(Feature::Fall, falling, [0.14, 0.86], &lower);
            self.elements.push(falling.stroke([0.12, 0.3], 0.0, &upper, 10.6));
            self.elements.push(falling.stroke([0.8, 0.88], 0.0, &lower, 10.6));
            let gate = |share: f64| gates(falling.at(share, 0.0), falling.heading(share) + PI);
            self.elements.extend([0.32, 0.74].map(gate));
        } else if let Some(lane) = lane_from_lock {
            let is_flight = lane.to.is_some_and(|to| locked.contains(to));
            let (gate, chamber) = if is_flight { (0.5, WHOLE) } else { (0.36, [0.0, 0.5]) };
            self.chamber(Feature::Lock, lane, chamber, "#3f8cc0");
            if !is_flight {
                self.elements.push(lane.stroke([gate, 0.53], 0.0, &self.colour(near), 10.6));
            }
            // With no rise to go by, all the gates of a lock still point the same way.
            let turn = if lane.heading(gate).cos() > 0.0 { PI } else { 0.0 };
            self.elements.push(gates(lane.at(gate, 0.0), lane.heading(gate) + turn));
        }
    }

    fn chamber(&mut self, feature: Feature, lane: Lane, part: [f64; 2], water: &str) {
        let layers = [(MASONRY, 23.0), (STONE, 21.0), (MASONRY, 12.6), (water, 10.6)];
        self.add(feature, layers.map(|(colour, width)| lane.stroke(part, 0.0, colour, width)));
    }
}

/// A pair of mitre gates with their beams, which point along `heading`.
fn gates(at: Point, heading: f64) -> Element {
    let beams = |data: &str, colour: &str| Element::path(data).fill("none").stroke(colour, 2.6);
    placed(at, heading).children([
        beams("M-4.4,-16L-1.6,-6L3.6,0L-1.6,6L-4.4,16", TIMBER),
        beams("M-4.2,-15.4L-3.4,-12.4M-4.2,15.4L-3.4,12.4", "#fff"),
    ])
}
