//! The marks of the picture, each drawn around (0, 0), so that the legend shows the very same.

use std::fmt::Display;

use hexgeo::Point;
use hexgeo_files::svg::Element;

use crate::{PlayerId, ShipClass, Square, TileKind};

pub(super) const SPACE: &str = "#0b1020";
pub(super) const INK: &str = "#e8ecf5";
pub(super) const FAINT: &str = "#8b96b3";
pub(super) const LIVE: &str = "#5ff0d0";
pub(super) const HOSTILE: &str = "#ff6b57";
const ORIGIN: Point = Point::new(0.0, 0.0);

pub(super) fn tile_colour(kind: TileKind) -> &'static str {
    match kind {
        TileKind::Centre => "#4a3a22",
        TileKind::Inner => "#38304f",
        TileKind::Middle => "#26365a",
        TileKind::Outer => "#1a263d",
        TileKind::Home => "#1e4347",
        TileKind::Guardian => "#492a37",
    }
}

pub(super) fn group() -> Element {
    Element::new("g")
}

pub(super) fn bold(at: Point, size: f64, text: impl Display, colour: &str) -> Element {
    Element::text(at, size, text).attr("font-weight", "bold").fill(colour)
}

fn block(side: f64) -> Element {
    Element::rect(Point::new(-side / 2.0, -side / 2.0), side, side)
}

/// Half a ring, on the inner side of an edge that runs up and down at x = 0.
pub(super) fn wormhole(live: bool) -> Element {
    let arc = Element::path("M0,-8A8,8 0 0 0 0,8");
    if live { arc.fill(LIVE).stroke(LIVE, 1.5) } else { arc.fill(SPACE).stroke(INK, 1.5) }
}

/// Two wormholes that meet, across an edge that runs up and down at x = 0.
pub(super) fn connection() -> Element {
    let bar = Element::path("M-12,0H12").stroke(LIVE, 4.0).attr("stroke-linecap", "round");
    group().child(bar).child(Element::circle(ORIGIN, 4.0).fill(SPACE))
}

pub(super) fn square(square: Square, cube: Option<&str>) -> Element {
    let colour = match square {
        Square::Money | Square::AdvancedMoney => "#f7a32c",
        Square::Science | Square::AdvancedScience => "#f08ac8",
        Square::Materials | Square::AdvancedMaterials => "#9c6a44",
        Square::Wild | Square::AdvancedWild => "#b4b9c2",
        Square::Orbital => "#8fdcff",
    };
    let corner = if square == Square::Orbital { 7.5 } else { 2.0 };
    let mut symbol = group().child(block(15.0).num("rx", corner).fill(colour));
    if let Some(colour) = cube {
        symbol.push(block(8.0).fill(colour).stroke(SPACE, 1.4));
    }
    if square.is_advanced() {
        let star = "M0,-5L1.3,-1.6L4.8,-1.5L2,0.7L2.9,4L0,2.1L-2.9,4L-2,0.7L-4.8,-1.5L-1.3,-1.6Z";
        let star = Element::path(star).fill("#fff").stroke(SPACE, 0.7);
        symbol.push(Element::group_at(Point::new(5.0, -7.0)).child(star));
    }
    symbol
}

pub(super) fn points(points: impl Display) -> Element {
    let shield = Element::path("M-8,-9H8V3Q8,8 0,11Q-8,8 -8,3Z").fill("#e6c35c");
    group().child(shield).child(bold(ORIGIN, 11.0, points, SPACE))
}

pub(super) fn disc(player: PlayerId, colour: &str) -> Element {
    let disc = Element::circle(ORIGIN, 10.0).fill(colour).stroke(SPACE, 1.0);
    group().child(disc).child(bold(ORIGIN, 12.0, player, SPACE))
}

pub(super) fn discovery() -> Element {
    let tile = Element::path("M0,-10L10,0L0,10L-10,0Z").fill("#c9f27a");
    group().child(tile).child(bold(ORIGIN, 12.0, "?", SPACE))
}

pub(super) fn artifact() -> Element {
    Element::path("M0,-8L2,-2L8,0L2,2L0,8L-2,2L-8,0L-2,-2Z").fill("#fff")
}

pub(super) fn warp_portal() -> Element {
    let rings =
        [9.0, 5.5, 2.0].map(|r| Element::circle(ORIGIN, r).fill("none").stroke("#d98cff", 1.7));
    group().children(rings)
}

pub(super) fn monolith() -> Element {
    Element::path("M-4,-8L0,-11L4,-8L5,10H-5Z").fill("#05070d").stroke(INK, 1.5)
}

/// An ancient (`A`), a guardian (`G`) or the defender (`D`).
pub(super) fn hostile(letter: char) -> Element {
    let hull =
        Element::path("M-4,-9H4L9,-4V4L4,9H-4L-9,4V-4Z").fill("#14060a").stroke(HOSTILE, 1.8);
    group().child(hull).child(bold(ORIGIN, 11.0, letter, HOSTILE))
}

pub(super) fn ship(class: ShipClass, colour: &str) -> Element {
    let hull = match class {
        ShipClass::Interceptor => "M0,-7L6,7L0,3.5L-6,7Z",
        ShipClass::Cruiser => "M0,-10L3,-2L8,3V8L3,6H-3L-8,8V3L-3,-2Z",
        ShipClass::Dreadnought => "M-3,-11H3L5,-4H9V9L4,7V11H-4V7L-9,9V-4H-5Z",
        ShipClass::Starbase => "M-3,-9H3V-3H9V3H3V9H-3V3H-9V-3H-3Z",
    };
    Element::path(hull).fill(colour).stroke(SPACE, 0.8)
}

/// A symbol with its count at its foot, unless that is 1.
pub(super) fn counted(symbol: Element, count: u8) -> Element {
    let at = Point::new(8.0, 8.0);
    let badge = [
        Element::circle(at, 6.0).fill(INK),
        bold(at, if count > 9 { 7.0 } else { 10.0 }, count, SPACE),
    ];
    group().child(symbol).children(badge.into_iter().filter(|_| count > 1))
}
