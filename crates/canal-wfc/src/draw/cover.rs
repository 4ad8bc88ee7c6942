//! Woods, fields and villages: what covers the ground, and runs on from cell to cell.

use std::f64::consts::FRAC_PI_3;

use hexgeo::{Direction, DirectionSet, Hex, Layout, Point};
use hexgeo_files::svg::{Element, Num, Xy};

use super::art::{Art, Feature, is_road};
use super::colour::Rgb;
use super::lane::{APOTHEM, RADIUS, next};
use super::scenery::{Plot, crowns, placed};
use crate::{Scenery, Variant};

const WOOD_FLOOR: Rgb = Rgb::hex(0x9CC07D);
const GARDENS: Rgb = Rgb::hex(0xE6DFC8);
const HEDGE: &str = "#8aab68";
/// The soil and the furrows of each crop.
const CROPS: [[u32; 2]; 6] = [
    [0xEBE2A6, 0xE1D590],
    [0xDDE3A2, 0xCED78B],
    [0xE0D3AA, 0xD5C598],
    [0xC4DB9B, 0xBCD590],
    [0xE4E7B4, 0xD9DDA1],
    [0xD3DC96, 0xC4D083],
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cover {
    Wood,
    /// A crop, by its number.
    Field(u8),
    Village,
}

impl Cover {
    pub(super) fn of(variant: Variant<'_>) -> Option<Self> {
        let is_wooded = || variant.tile().sockets().iter().any(|(_, s)| s.name() == "wood");
        match variant.tile().sceneries().next() {
            Some(Scenery::Wood) => Some(Self::Wood),
            Some(Scenery::Field) => Some(Self::Field(variant.rotation().steps())),
            Some(Scenery::Village | Scenery::Church) => Some(Self::Village),
            None if is_wooded() => Some(Self::Wood),
            _ => None,
        }
    }
}

/// The part of a patch of ground that lies in one tile.
pub(super) struct Patch {
    /// Path data for its area.
    pub(super) area: String,
    /// Path data for the part of its outline that is the edge of the whole patch.
    pub(super) border: String,
}

impl Patch {
    /// It runs on through the `open` sides, and keeps `inset` from the others. `rounding` is the
    /// share of a side that each outer corner takes.
    pub(super) fn new(open: DirectionSet, inset: f64, rounding: f64) -> Self {
        let reach =
            |side: Direction| if open.contains(side) { APOTHEM + 1.8 } else { APOTHEM - inset };
        // Where the lines along a side and along the next one meet.
        let corner = |side: Direction| {
            let (near, far) = (reach(side), reach(next(side, 1)));
            let at = Point::new(near, -(far - near / 2.0) / FRAC_PI_3.sin());
            super::lane::turned(at, side.index() as f64 * FRAC_PI_3)
        };
        let (mut area, mut border) = (String::new(), String::new());
        let first = Direction::ALL.into_iter().find(|&side| open.contains(side));
        let mut sides = (0..6).map(|steps| next(first.unwrap_or(Direction::East), steps));
        if first.is_none() {
            border =
                format!("M{}", Xy(corner(Direction::SouthEast).lerp(corner(Direction::East), 0.5)));
        }
        for side in &mut sides {
            let (after, at) = (next(side, 1), corner(side));
            let step = match (open.contains(side), open.contains(after)) {
                (false, false) => {
                    let (from, to) = (corner(next(side, -1)), corner(after));
                    let (from, to) = (at.lerp(from, rounding), at.lerp(to, rounding));
                    format!("L{}Q{} {}", Xy(from), Xy(at), Xy(to))
                }
                _ => format!("L{}", Xy(at)),
            };
            area += &step;
            border += &if open.contains(side) { step.replacen('L', "M", 1) } else { step };
        }
        if first.is_none() {
            border.push('Z');
        }
        Self { area: area.replacen('L', "M", 1) + "Z", border }
    }
}

impl Art<'_> {
    pub(super) fn cover(&mut self, cover: Cover, plot: &mut Plot<'_>) {
        let open = self.look.like();
        match cover {
            Cover::Wood => {
                let floor = Patch::new(open, 4.0, 0.5);
                self.elements.push(Element::path(floor.area).fill(&self.tinted(WOOD_FLOOR).css()));
                // Each tile draws the trees that it shares with its neighbours, in the same places.
                let layout = Layout::pointy(RADIUS);
                let is_clear = |side: Direction| {
                    let socket = self.variant.socket(side);
                    let is_way = socket.wet || is_road(socket);
                    open.contains(side) && !is_way && self.look.flooded().is_empty()
                };
                let mut shared = Vec::new();
                for side in Direction::ALL.into_iter().filter(|&side| is_clear(side)) {
                    let axis = side.index() % 3;
                    let nudge = [(1.0, 2.0), (-2.0, 0.0), (0.0, -2.0)][axis];
                    let at = layout.edge_midpoint(Hex::ORIGIN, side);
                    shared.push((at + Point::new(nudge.0, nudge.1), axis));
                    if is_clear(next(side, 1)) {
                        shared.push((layout.edge(Hex::ORIGIN, side)[1], side.index() % 2));
                    }
                }
                shared.extend(plot.tree_spots(13, 9.0));
                self.add(Feature::Wood, crowns(&shared, "#76a062"));
            }
            Cover::Field(crop) => {
                let [soil, furrow] =
                    CROPS[usize::from(crop)].map(|colour| self.tinted(Rgb::hex(colour)).css());
                let Patch { area, border } = Patch::new(open, 1.2, 0.3);
                // Ten furrows to a tile's width, so that they carry on into the next.
                let furrows: String = (-5..5)
                    .map(|row| {
                        let x = (f64::from(row) + 0.5) * APOTHEM / 5.0;
                        let end = |[left, right]: [Direction; 2]| {
                            let side =
                                next(if x < 0.0 { left } else { right }, i32::from(crop % 3));
                            RADIUS - x.abs() * 0.577 + if open.contains(side) { 2.0 } else { -2.0 }
                        };
                        let top = end([Direction::NorthWest, Direction::NorthEast]);
                        let bottom = end([Direction::SouthWest, Direction::SouthEast]);
                        format!("M{}V{}", Xy(Point::new(x, -top)), Num(bottom))
                    })
                    .collect();
                let furrows = placed(Point::default(), f64::from(crop % 3) * FRAC_PI_3)
                    .child(Element::path(furrows).stroke(&furrow, 1.8));
                let hedge = Element::path(border).fill("none").stroke(HEDGE, 1.7);
                self.add(Feature::Field, [Element::path(area).fill(&soil), furrows, hedge]);
            }
            Cover::Village => {
                self.elements.push(
                    Element::path(Patch::new(open, 2.5, 0.5).area)
                        .fill(&self.tinted(GARDENS).css()),
                );
            }
        }
    }
}
