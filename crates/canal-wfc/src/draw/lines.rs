//! The set's own networks: rivers, railways, and the corridors and rooms of a dungeon.

use hexgeo::{Direction, DirectionSet, Hex, Layout, Point};
use hexgeo_files::svg::{Element, Xy};

use super::art::{Art, Feature, is_road};
use super::colour::Rgb;
use super::cover::Patch;
use super::ground::is_sea;
use super::lane::{Lane, RADIUS, WHOLE};
use super::look::Look;
use super::scenery::{placed, slab};
use crate::{Scenery, Socket};

const RIVER_WIDTH: f64 = 8.0;
const TRACK_WIDTH: f64 = 5.0;
const CORRIDOR_WIDTH: f64 = 21.0;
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
            if socket.wet {
                return socket.colour.is_some()
                    && socket.name() != "water"
                    && socket.name() != "lock"
                    && !is_sea(self.tiles, socket);
            }
            self.look.network(side).is_some() && !is_road(socket)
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
                None if width != CORRIDOR_WIDTH
                    || sides.len() == 2 && sides.contains(first.opposite()) =>
                {
                    Lane::joining(sides)
                }
                _ => (sides & !floor).iter().map(|from| Lane { from, to: None }).collect(),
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
                let stroke = match line.socket.wet && lane.to == Some(lane.from.opposite()) {
                    true => meander(*lane, part, self.variant.rotation().steps() < 3)
                        .stroke(&colour, width),
                    false => lane.stroke(part, 0.0, &colour, width),
                };
                self.add(feature, [stroke]);
                let pool = match line.lanes.len() {
                    1 if is_corridor => 8.0,
                    _ if is_corridor => 0.0,
                    _ => 1.6,
                };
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
                    let joints = Rgb::of(floor).shaded(0.07).css();
                    let joint = |side: Direction| {
                        let [a, b] = Layout::pointy(RADIUS).edge(Hex::ORIGIN, side);
                        Element::polyline([a.lerp(b, 0.12), b.lerp(a, 0.12)]).stroke(&joints, 1.0)
                    };
                    self.elements.push(area);
                    self.elements.extend(line.room.into_iter().flat_map(|room| room.0).map(joint));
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

/// A straight lane that swings to one hand and then the other, and still passes the centre.
fn meander(lane: Lane, [start, end]: [f64; 2], is_left_first: bool) -> Element {
    let at = |share: f64, left: f64| Xy(lane.at(share, if is_left_first { left } else { -left }));
    let first = format!(
        "M{}L{}C{} {} {}",
        at(start - 0.02, 0.0),
        at(0.0, 0.0),
        at(0.14, 0.0),
        at(0.18, 3.8),
        at(0.3, 3.8)
    );
    let rest = format!(
        "S{} {}S{} {}L{}",
        at(0.58, -3.8),
        at(0.7, -3.8),
        at(0.86, 0.0),
        at(1.0, 0.0),
        at(end + 0.02, 0.0)
    );
    Element::path(first + &rest).fill("none")
}
