//! Towpaths, roads and bridges.

use hexgeo::{Direction, DirectionSet, Point};
use hexgeo_files::svg::Element;

use super::art::{Art, Feature};
use super::colour::Rgb;
use super::lane::{Lane, WHOLE};
use super::scenery::{placed, slab};

const PATH: &str = "#f1e2b6";
const PATH_EDGE: &str = "#9a7546";
const ROAD: &str = "#fff6dc";
const ROAD_EDGE: &str = "#8f7450";
/// How far a towpath runs from the middle of its canal.
const TOWPATH_OFFSET: f64 = 11.7;

impl Art<'_> {
    /// How far left of a boat that leaves by `side` the towpath runs, if the socket carries one.
    fn towpath_at(&self, side: Direction) -> Option<f64> {
        let name = self.variant.socket(side).name();
        let hand = [("towpath_l", 1.0), ("towpath_r", -1.0)]
            .into_iter()
            .find(|(end, _)| name.ends_with(end));
        hand.map(|(_, sign)| sign * TOWPATH_OFFSET)
    }

    pub(super) fn towpaths(&mut self, canals: &[Lane], paths: &[Lane]) {
        let mut runs: Vec<(Lane, [f64; 2], f64)> =
            paths.iter().map(|&lane| (lane, WHOLE, 0.0)).collect();
        let mut open: DirectionSet = self.canal_sides();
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

    /// The roads of each channel in turn, so that one passes over another.
    pub(super) fn roads(&mut self, channels: &[Vec<Lane>], canals: &[Lane]) {
        let own = self.tiles.socket("road").filter(|road| road.colour.is_some()).map(Rgb::of);
        let [edge, road] = own.map_or([ROAD_EDGE, ROAD].map(String::from), |own| {
            [own.towards(Rgb::hex(0x4A3018), 0.75).css(), own.css()]
        });
        let widths = if own.is_some() { [7.6, 4.4] } else { [8.4, 5.6] };
        for roads in channels {
            for (colour, width) in [&edge, &road].into_iter().zip(widths) {
                for lane in roads {
                    let part = if *colour == road { lane.past_margins() } else { WHOLE };
                    self.add(Feature::Road, [lane.stroke(part, 0.0, colour, width)]);
                    let end = || Element::circle(Point::default(), width * 0.5 + 2.0).fill(colour);
                    self.elements.extend(lane.to.is_none().then(end));
                }
            }
        }
        self.bridges(&channels.concat(), canals, &road);
    }

    /// A bridge for each of `ways` that crosses one of `waters`, with a deck of this colour.
    pub(super) fn bridges(&mut self, ways: &[Lane], waters: &[Lane], deck: &str) {
        for way in ways.iter().filter(|way| waters.iter().any(|&water| way.crosses(water))) {
            let layers = if self.canal_sides().is_empty() {
                // A river is narrow, and may cross far from the middle of the tile.
                let gap = |&share: &f64| {
                    waters.iter().map(|w| w.distance(way.at(share, 0.0))).fold(f64::MAX, f64::min)
                };
                let shares = (4..=16).map(|step| f64::from(step) / 20.0);
                let at = shares.min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0.5);
                let span = |half: f64| [at - half, at + half];
                vec![
                    way.stroke(span(0.19), 0.0, "#6b3f2a", 11.0),
                    way.stroke(span(0.2), 0.0, deck, 4.6),
                ]
            } else {
                vec![
                    way.stroke([0.33, 0.67], 0.0, "#12354f", 16.0).num("opacity", 0.3),
                    way.stroke([0.22, 0.78], 0.0, "#8c3f2c", 12.0),
                    way.stroke([0.21, 0.79], 0.0, deck, 6.4),
                ]
            };
            self.add(Feature::Bridge, layers);
        }
    }
}
