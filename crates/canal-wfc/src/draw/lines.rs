//! The set's own networks: rivers, railways, and the corridors and rooms of a dungeon.

use hexgeo::{Direction, DirectionSet, Point};
use hexgeo_files::svg::{Element, Xy};

use super::art::{Art, Feature, is_road};
use super::colour::Rgb;
use super::cover::Patch;
use super::ground::is_sea;
use super::lane::{Lane, WHOLE};
use super::look::Look;
use super::scenery::{placed, slab};
use crate::{Scenery, Socket};

const RIVER_WIDTH: f64 = 6.4;
const TRACK_WIDTH: f64 = 5.0;
const CORRIDOR_WIDTH: f64 = 17.0;
/// How far the floor of a room keeps from a side that is a wall.
const WALL: f64 = 5.0;

/// One channel of one network, within a tile.
pub(super) struct Line<'a> {
    socket: &'a Socket,
    pub(super) lanes: Vec<Lane>,
    /// The sides through which it goes on as a room, with the socket of its floor.
    room: Option<(DirectionSet, &'a Socket)>,
    width: f64,
}

impl<'a> Art<'a> {
    /// The sides that are drawn as [`Line`]s. Roads and canals have pictures of their own.
    pub(super) fn line_sides(&self) -> DirectionSet {
        let is_line = |&side: &Direction| {
            let socket = self.variant.socket(side);
            let is_river = socket.colour.is_some() && !is_sea(self.tiles, socket);
            self.look.network(side).is_some()
                && if socket.wet { is_river } else { !is_road(socket) }
        };
        Direction::ALL.into_iter().filter(is_line).collect()
    }

    /// The tile's lines, the wet ones first, since the others cross them by bridges.
    pub(super) fn lines(&self) -> Vec<Line<'a>> {
        let (mut left, mut lines) = (self.line_sides(), Vec::new());
        while let Some(first) = left.iter().next() {
            let network = self.look.network(first);
            let joined = (self.variant.channel(first) & left).iter();
            let sides: DirectionSet = joined.filter(|&s| self.look.network(s) == network).collect();
            left = left & !sides;
            let floor = sides & self.sides(|socket| self.tiles.is_ground(socket));
            let socket = self.variant.socket((sides & !floor).iter().next().unwrap_or(first));
            let width = match network {
                _ if socket.wet => RIVER_WIDTH,
                Some(Look::ROUTE_NETWORK) => CORRIDOR_WIDTH,
                _ => TRACK_WIDTH,
            };
            let room = floor.iter().next().map(|side| (floor, self.variant.socket(side)));
            let lanes = match room {
                Some(_) => (sides & !floor).iter().map(|from| Lane { from, to: None }).collect(),
                None => Lane::joining(sides),
            };
            if floor != DirectionSet::ALL {
                lines.push(Line { socket, lanes, room, width });
            }
        }
        lines.sort_by_key(|line| !line.socket.wet);
        lines
    }

    /// Draws a line with its bridges over `waters`, which it joins if it is wet.
    pub(super) fn line(&mut self, line: &Line<'_>, waters: &mut Vec<Lane>) {
        let (colour, feature) = (Rgb::of(line.socket), Feature::Line(line.socket.index.into()));
        if self.ground_at(Direction::East).is_some_and(|ground| ground.wet) && line.socket.wet {
            return line.lanes.iter().for_each(|&lane| self.estuary(lane, colour));
        }
        let is_corridor = line.width == CORRIDOR_WIDTH;
        let (edge, margin) = match () {
            () if is_corridor || line.room.is_some() => (self.ground_colour().shaded(0.55), 2.6),
            () => (colour.shaded(0.3), 1.1),
        };
        let patch = line.room.map(|(open, floor)| (Patch::new(open, WALL, 0.12), floor));
        for (colour, margin) in [(edge.css(), margin), (colour.css(), 0.0)] {
            let width = line.width + 2.0 * margin;
            for lane in &line.lanes {
                let part = if margin == 0.0 { lane.past_margins() } else { WHOLE };
                self.add(feature, [lane.stroke(part, 0.0, &colour, width)]);
                let pool = if is_corridor { 6.0 } else { 1.6 };
                let end = || Element::circle(Point::default(), width / 2.0 + pool).fill(&colour);
                self.elements.extend((lane.to.is_none() && patch.is_none()).then(end));
            }
            match &patch {
                Some((patch, _)) if margin > 0.0 => {
                    let wall = Element::path(&patch.border).fill("none");
                    self.elements.push(wall.stroke(&colour, 2.0 * margin));
                }
                Some((patch, floor)) => {
                    let area = Element::path(&patch.area).fill(&Rgb::of(floor).css());
                    self.elements.push(area);
                }
                None => {}
            }
        }
        if line.socket.wet {
            waters.extend(&line.lanes);
        } else {
            self.bridges(&line.lanes, waters, &colour.css());
        }
        if let Some(&lane) = line.lanes.first() {
            self.door(lane, line.width);
        }
    }

    /// The tile's door or gate, across the middle of a lane.
    fn door(&mut self, lane: Lane, width: f64) {
        let (scenery, colour) = match self.variant.tile().scenery() {
            Some(scenery @ Scenery::Door) => (scenery, "#9a5f2c"),
            Some(scenery @ Scenery::Gate) => (scenery, "#c8402f"),
            _ => return,
        };
        let leaf = slab(7.0, width + 6.0).fill(colour).stroke("#2a2320", 1.4);
        let lock = Element::circle(Point::default(), 4.6).fill("#f2c23e").stroke("#2a2320", 1.2);
        let door = placed(lane.at(0.5, 0.0), lane.heading(0.5)).child(leaf);
        let door = door.children((scenery == Scenery::Gate).then_some(lock));
        self.add(Feature::Landmark(scenery), [door]);
    }

    /// A river that widens through the beach into the sea.
    fn estuary(&mut self, lane: Lane, colour: Rgb) {
        let lane = Lane { from: lane.from, to: None };
        let at = |share: f64, left: f64| Xy(lane.at(share, left));
        let half = RIVER_WIDTH / 2.0;
        let data = format!(
            "M{}Q{} {}Q{} {}Q{} {}Z",
            at(-0.07, half),
            at(0.2, half),
            at(0.33, 8.0),
            at(0.62, 0.0),
            at(0.33, -8.0),
            at(0.2, -half),
            at(-0.07, -half),
        );
        self.elements.push(Element::path(data).fill(&colour.css()));
    }
}
