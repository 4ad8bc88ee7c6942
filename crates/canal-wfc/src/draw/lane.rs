//! The curve that a canal, road or path takes across one tile.

use std::f64::consts::FRAC_PI_3;

use hexgeo::{Direction, DirectionSet, Point, Rotation};
use hexgeo_files::svg::{Element, Num, Xy};

/// Tiles are drawn this far from centre to corner, and scaled afterwards.
pub(super) const RADIUS: f64 = 30.0;
/// From the centre to the middle of an edge.
pub(super) const APOTHEM: f64 = 25.98;
/// Strokes run this far past an edge, so that no seam shows.
const OVERLAP: f64 = 0.9;
/// All of a lane, as shares of its length.
pub(super) const WHOLE: [f64; 2] = [0.0, 1.0];

/// The side that is `steps` counter-clockwise of `side`.
pub(super) fn next(side: Direction, steps: i32) -> Direction {
    side + Rotation::wrapping(steps)
}

/// The distance of a point from the centre.
pub(super) fn length(point: Point) -> f64 {
    (point.x * point.x + point.y * point.y).sqrt()
}

/// `point` turned counter-clockwise about the centre.
pub(super) fn turned(point: Point, radians: f64) -> Point {
    let (sin, cos) = radians.sin_cos();
    Point::new(point.x * cos + point.y * sin, point.y * cos - point.x * sin)
}

/// A straight line or an arc that meets its edges square on, so that neighbours join smoothly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lane {
    pub(super) from: Direction,
    /// `None` for a lane that stops at the centre.
    pub(super) to: Option<Direction>,
}

impl Lane {
    /// The lanes that join a set of sides: straight across where possible, then by the gentlest
    /// bends.
    pub(super) fn joining(sides: DirectionSet) -> Vec<Self> {
        let (mut lanes, mut served) = (Vec::new(), DirectionSet::EMPTY);
        for gap in [3, 2, 1] {
            let before = served;
            for (from, to) in sides.iter().flat_map(|from| sides.iter().map(move |to| (from, to))) {
                let is_new = !before.contains(from) || !before.contains(to);
                if from.index() < to.index() && (to - from).shortest_steps() == gap && is_new {
                    lanes.push(Self { from, to: Some(to) });
                    served = served.with(from).with(to);
                }
            }
        }
        lanes.extend(
            sides.iter().filter(|&side| !served.contains(side)).map(|from| Self { from, to: None }),
        );
        lanes
    }

    pub(super) fn reversed(self) -> Self {
        self.to.map_or(self, |to| Self { from: to, to: Some(self.from) })
    }

    /// Whether the two must pass over each other.
    pub(super) fn crosses(self, other: Self) -> bool {
        let (Some(to), Some(other_to)) = (self.to, other.to) else { return false };
        let is_between = |side: Direction| (side - self.from).steps() < (to - self.from).steps();
        is_between(other.from) != is_between(other_to)
    }

    /// The radius of the bend, positive to the left, and the angle that it turns through.
    fn bend(self) -> Option<(f64, f64)> {
        match (self.to? - self.from.opposite()).steps() {
            1 => Some((1.5 * RADIUS, FRAC_PI_3)),
            2 => Some((0.5 * RADIUS, 2.0 * FRAC_PI_3)),
            4 => Some((-0.5 * RADIUS, -2.0 * FRAC_PI_3)),
            5 => Some((-1.5 * RADIUS, -FRAC_PI_3)),
            _ => None,
        }
    }

    fn length(self) -> f64 {
        let straight = if self.to.is_some() { 2.0 * APOTHEM } else { APOTHEM };
        self.bend().map_or(straight, |(radius, angle)| radius * angle)
    }

    /// The direction of travel after `share` of the lane, counter-clockwise from the east.
    pub(super) fn heading(self, share: f64) -> f64 {
        self.from.opposite().index() as f64 * FRAC_PI_3
            + self.bend().map_or(0.0, |(_, angle)| angle * share)
    }

    /// The point after `share` of the lane, and `left` of it.
    pub(super) fn at(self, share: f64, left: f64) -> Point {
        let eastbound = match self.bend() {
            None => Point::new(share * self.length() - APOTHEM, -left),
            Some((radius, angle)) => {
                let (sin, cos) = (angle * share).sin_cos();
                Point::new((radius - left) * sin - APOTHEM, (radius - left) * cos - radius)
            }
        };
        turned(eastbound, self.heading(0.0))
    }

    /// The path command that follows the lane to `end`, on a drawing `scale` times as large.
    pub(super) fn command(self, end: Point, left: f64, scale: f64) -> String {
        match self.bend() {
            None => format!("L{}", Xy(end)),
            Some((radius, _)) => {
                let size = Num((radius - left).abs() * scale);
                format!("A{size},{size} 0 0 {} {}", u8::from(radius < 0.0), Xy(end))
            }
        }
    }

    /// All of it and more than [`WHOLE`], so that the ends of its margins do not show as a seam.
    pub(super) fn past_margins(self) -> [f64; 2] {
        let extra = 2.0 * OVERLAP / self.length();
        [-extra, if self.to.is_some() { 1.0 + extra } else { 1.0 }]
    }

    /// A stroke along the part between two shares of the lane.
    pub(super) fn stroke(
        self,
        [start, end]: [f64; 2],
        left: f64,
        colour: &str,
        width: f64,
    ) -> Element {
        let overlap = OVERLAP / self.length();
        let start = if start == 0.0 { -overlap } else { start };
        let end = if end == 1.0 && self.to.is_some() { 1.0 + overlap } else { end };
        let data =
            format!("M{}{}", Xy(self.at(start, left)), self.command(self.at(end, left), left, 1.0));
        Element::path(data).fill("none").stroke(colour, width)
    }

    /// How near the lane comes to a point.
    pub(super) fn distance(self, point: Point) -> f64 {
        let gap = |step: u8| self.at(f64::from(step) / 12.0, 0.0) - point;
        (0..=12).map(gap).map(length).fold(f64::MAX, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use hexgeo::{Hex, Layout};

    use super::*;

    #[test]
    fn every_lane_starts_and_ends_at_the_middle_of_its_edges() {
        let is_at = |point: Point, side| {
            let gap = point - Layout::pointy(RADIUS).edge_midpoint(Hex::ORIGIN, side);
            gap.x.abs() + gap.y.abs() < 0.01
        };
        for sides in (0..64).map(DirectionSet::from_bits_truncate) {
            let lanes = Lane::joining(sides);
            let served = lanes.iter().flat_map(|lane| [Some(lane.from), lane.to]).flatten();
            assert_eq!(served.collect::<DirectionSet>(), sides);
            for lane in lanes.into_iter().flat_map(|lane| [lane, lane.reversed()]) {
                assert!(is_at(lane.at(0.0, 0.0), lane.from), "{lane:?}");
                assert!(lane.to.is_none_or(|to| is_at(lane.at(1.0, 0.0), to)), "{lane:?}");
            }
        }
    }
}
