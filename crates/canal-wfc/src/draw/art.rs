//! The picture of one variant, worked out from its sockets.
//!
//! It depends on nothing outside the tile, so a tile editor that stamps these pictures shows the
//! same map as we do.

use std::f64::consts::PI;

use hexgeo::svg::Element;
use hexgeo::{Direction, DirectionSet, Hex, Layout, Point};

use super::lane::{Lane, RADIUS};
use super::scenery::{Plot, building, placed, slab};
use crate::{Scenery, Socket, Variant};

const GRASS: &str = "#cfe0a9";
const GRID: &str = "#c3d69b";
const VERGE: &str = "#b3cf8d";
const WATER: &str = "#58a7d6";
const WATER_EDGE: &str = "#2f6f9f";
const STONE: &str = "#ddd6c6";
const MASONRY: &str = "#6e675c";
const TIMBER: &str = "#23272b";
const PATH: &str = "#f1e2b6";
const PATH_EDGE: &str = "#9a7546";
const ROAD: &str = "#fbf3dd";
const ROAD_EDGE: &str = "#a8916a";
const WHOLE: [f64; 2] = [0.0, 1.0];
/// How far a towpath runs from the middle of its canal.
const TOWPATH_OFFSET: f64 = 11.7;

/// What a tile shows, for the legend.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Feature {
    Canal,
    Lock,
    Towpath,
    Bridge,
    Road,
    Basin,
    Boat,
    Houses,
    Wood,
    Field,
    Land,
    /// A dry socket of the set's own, by its index.
    Ground(u8),
}

/// The colour that stands for a socket.
pub(super) fn socket_colour(socket: &Socket) -> String {
    const STANDARD: [&str; 6] = [WATER_EDGE, "#86a85a", "#e39b2d", "#b5542a", TIMBER, "#9a9184"];
    if let Some(colour) = STANDARD.get(usize::from(socket.index)) {
        return (*colour).to_owned();
    }
    // Steps of the golden angle keep neighbours in the list apart; wet kinds stay among the blues.
    let step = u32::from(socket.index) - STANDARD.len() as u32;
    let lightness = [62, 46, 74][step as usize % 3];
    if socket.wet {
        format!("hsl({},62%,{lightness}%)", 170 + step * 77 % 125)
    } else {
        format!("hsl({},42%,{lightness}%)", (290 + (150 + step * 137) % 230) % 360)
    }
}

/// A drawing centred on the origin, [`RADIUS`] from centre to corner.
pub(super) struct Art<'a> {
    variant: Variant<'a>,
    pub(super) elements: Vec<Element>,
    pub(super) features: Vec<Feature>,
}

impl<'a> Art<'a> {
    pub(super) fn of(variant: Variant<'a>) -> Self {
        let mut art = Self { variant, elements: Vec::new(), features: Vec::new() };
        let canals = Lane::joining(variant.wet_sides());
        let roads = Lane::joining(art.sides(|name| name == "road"));
        let paths = Lane::joining(art.sides(|name| matches!(name, "towpath_l" | "towpath_r")));
        let mut taken: Vec<(Lane, f64)> = canals.iter().map(|&lane| (lane, 16.5)).collect();
        taken.extend(roads.iter().chain(&paths).map(|&lane| (lane, 10.5)));
        let name = variant
            .tile()
            .id()
            .bytes()
            .fold(0, |hash: u64, byte| hash.wrapping_mul(31) ^ u64::from(byte));
        let mut plot = Plot::new(&taken, name.wrapping_add(u64::from(variant.rotation().steps())));
        let is_wooded = !art.sides(|name| name == "wood").is_empty();
        let scenery = variant.tile().scenery().or(is_wooded.then_some(Scenery::Wood));

        art.ground();
        if scenery == Some(Scenery::Field) {
            art.add(Feature::Field, plot.field());
        }
        art.canals(&canals, scenery == Some(Scenery::Basin));
        art.towpaths(&canals, &paths);
        art.locks(&canals);
        art.roads(&roads, &canals);
        let heading = taken
            .last()
            .map_or(f64::from(variant.rotation().steps()), |(lane, _)| lane.heading(0.5));
        match (scenery, canals.first()) {
            (Some(Scenery::Trees), _) => art.elements.extend(plot.trees(2, 11.0)),
            (Some(Scenery::Wood), _) => {
                art.add(Feature::Wood, plot.wood(art.sides(|name| name == "wood")))
            }
            (Some(Scenery::Houses), _) => art.add(Feature::Houses, plot.houses(4, heading)),
            (Some(Scenery::Boat), Some(lane)) => {
                art.add(Feature::Boat, [plot.boat(lane.at(0.5, 0.0), lane.heading(0.5))]);
            }
            (Some(Scenery::Basin), Some(lane)) => {
                let quay = Lane { from: lane.from, to: Some(lane.from.opposite()) };
                let heading = quay.heading(0.0) + PI / 2.0;
                art.add(Feature::Basin, [plot.boat(quay.at(0.52, 0.0), heading + 0.2)]);
                art.elements.extend(building(
                    quay.at(0.89, 0.0),
                    heading,
                    22.0,
                    8.0,
                    ["#c9694d", "#9f4a37"],
                ));
            }
            _ => {}
        }
        if art.features.is_empty() {
            art.features.push(Feature::Land);
        }
        art
    }

    fn add(&mut self, feature: Feature, elements: impl IntoIterator<Item = Element>) {
        let before = self.elements.len();
        self.elements.extend(elements);
        // A crowded tile may have no room for its scenery, and must not stand for it in the legend.
        if self.elements.len() > before && !self.features.contains(&feature) {
            self.features.push(feature);
        }
    }

    fn sides(&self, test: impl Fn(&str) -> bool) -> DirectionSet {
        Direction::ALL.into_iter().filter(|&side| test(self.variant.socket(side).name())).collect()
    }

    /// Grass, with a wedge of colour for each dry socket of the set's own.
    fn ground(&mut self) {
        let layout = Layout::pointy(RADIUS);
        self.elements.push(Element::hex(&layout, Hex::ORIGIN).fill(GRASS).stroke(GRID, 1.2));
        for side in Direction::ALL {
            let socket = self.variant.socket(side);
            if !socket.wet && socket.index >= 6 && socket.name() != "wood" {
                let ([a, b], colour) = (layout.edge(Hex::ORIGIN, side), socket_colour(socket));
                let wedge =
                    Element::polygon([Point::default(), a, b]).attr("stroke-linejoin", "round");
                self.add(Feature::Ground(socket.index), [wedge.fill(&colour).stroke(&colour, 1.0)]);
            }
        }
    }

    fn canals(&mut self, lanes: &[Lane], is_basin: bool) {
        let pool = match self.variant.wet_sides().len() {
            0 => return,
            _ if is_basin => Some(15.5),
            1 => Some(9.0),
            5.. => Some(17.0),
            _ => lanes.iter().any(|lane| lane.to.is_none()).then_some(9.0),
        };
        for (colour, margin) in [(VERGE, 4.0), (WATER_EDGE, 1.2), (WATER, 0.0)] {
            let strokes =
                lanes.iter().map(|lane| lane.stroke(WHOLE, 0.0, colour, 14.6 + 2.0 * margin));
            self.add(Feature::Canal, strokes);
            let colour = if is_basin && colour == VERGE { STONE } else { colour };
            self.elements.extend(
                pool.map(|size| Element::circle(Point::default(), size + margin).fill(colour)),
            );
        }
    }

    /// How far left of a boat that leaves by `side` the towpath runs, if the socket carries one.
    fn towpath_at(&self, side: Direction) -> Option<f64> {
        let name = self.variant.socket(side).name();
        let hand = [("towpath_l", 1.0), ("towpath_r", -1.0)]
            .into_iter()
            .find(|(end, _)| name.ends_with(end));
        hand.map(|(_, sign)| sign * TOWPATH_OFFSET)
    }

    fn towpaths(&mut self, canals: &[Lane], paths: &[Lane]) {
        let mut runs: Vec<(Lane, [f64; 2], f64)> =
            paths.iter().map(|&lane| (lane, WHOLE, 0.0)).collect();
        let mut open: DirectionSet = self.variant.wet_sides();
        for &lane in canals {
            let ends = lane
                .to
                .and_then(|to| Some((to, self.towpath_at(to)?, self.towpath_at(lane.from)?)));
            if let Some((to, left, _)) = ends.filter(|&(_, leaving, entering)| leaving == -entering)
            {
                runs.push((lane, WHOLE, left));
                open = open.without(lane.from).without(to);
            }
        }
        let mut landings = Vec::new();
        for side in open {
            let lane = canals
                .iter()
                .flat_map(|&lane| [lane, lane.reversed()])
                .find(|lane| lane.from == side);
            if let Some((lane, right)) = lane.zip(self.towpath_at(side)) {
                runs.push((lane, [0.0, 0.5], -right));
                let stage = slab(11.0, 6.4).num("rx", 1.0).fill("#c49a62").stroke("#7b5a33", 0.9);
                landings.push(placed(lane.at(0.5, -right * 0.92), lane.heading(0.5)).child(stage));
            }
        }
        for (lane, part, left) in runs {
            let dashes =
                lane.stroke(part, left, PATH_EDGE, 1.5).attr("stroke-dasharray", "3.6 2.4");
            self.add(Feature::Towpath, [lane.stroke(part, left, PATH, 5.4), dashes]);
        }
        self.elements.append(&mut landings);
    }

    /// A stone chamber on each lock socket, closed by a gate within the tile.
    fn locks(&mut self, canals: &[Lane]) {
        let locked = self.sides(|name| name == "lock");
        for lane in canals
            .iter()
            .map(|&lane| if locked.contains(lane.from) { lane } else { lane.reversed() })
        {
            if !locked.contains(lane.from) {
                continue;
            }
            let is_flight = lane.to.is_some_and(|to| locked.contains(to));
            let (gate, chamber) = if is_flight { (0.5, WHOLE) } else { (0.36, [0.0, 0.5]) };
            let layers = [(MASONRY, 23.0), (STONE, 21.0), (MASONRY, 12.6), ("#3f8cc0", 10.6)];
            self.add(
                Feature::Lock,
                layers.map(|(colour, width)| lane.stroke(chamber, 0.0, colour, width)),
            );
            if !is_flight {
                self.elements.push(lane.stroke([gate, 0.53], 0.0, WATER, 10.6));
            }
            // All the gates of a lock point the same way, whichever tile draws them.
            let heading =
                lane.heading(gate) + if lane.heading(gate).cos() > 0.0 { PI } else { 0.0 };
            let beams = |data, colour| Element::path(data).fill("none").stroke(colour, 2.6);
            let gates = [
                beams("M-3,-17L-1,-6L3.4,0L-1,6L-3,17", TIMBER),
                beams("M-2.9,-16.4L-2.3,-13M-2.9,16.4L-2.3,13", "#fff"),
            ];
            self.elements.push(placed(lane.at(gate, 0.0), heading).children(gates));
        }
    }

    fn roads(&mut self, roads: &[Lane], canals: &[Lane]) {
        for (colour, width) in [(ROAD_EDGE, 7.8), (ROAD, 5.6)] {
            for lane in roads {
                self.add(Feature::Road, [lane.stroke(WHOLE, 0.0, colour, width)]);
                self.elements.extend(
                    lane.to
                        .is_none()
                        .then(|| Element::circle(Point::default(), width * 0.5 + 2.0).fill(colour)),
                );
            }
        }
        for road in roads.iter().filter(|road| canals.iter().any(|&canal| road.crosses(canal))) {
            let span = [0.22, 0.78];
            let shadow = road.stroke([0.33, 0.67], 0.0, "#12354f", 16.0).num("opacity", 0.3);
            let deck = [
                road.stroke(span, 0.0, "#8c3f2c", 12.0),
                road.stroke([0.21, 0.79], 0.0, ROAD, 6.4),
            ];
            self.add(Feature::Bridge, [shadow].into_iter().chain(deck));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Art, Feature};
    use crate::TileSet;

    #[test]
    fn a_tile_lists_houses_only_if_it_draws_some() {
        let tiles = TileSet::waterways();
        let lists_houses = |id: &str| {
            let mut variants = tiles.variants().filter(|variant| variant.tile().id() == id);
            variants.all(|variant| Art::of(variant).features.contains(&Feature::Houses))
        };
        assert!(lists_houses("road_end") && !lists_houses("road_fork"));
    }
}
