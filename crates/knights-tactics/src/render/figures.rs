//! The art of units and castles.

use std::f64::consts::TAU;

use hexgeo::{Direction, Point};
use hexgeo_files::svg::{Element, Num};

use super::{CENTRE, livery};
use crate::{Class, Player, UnitType};

/// The radius of the ring that gauges a unit's strength.
const RING: f64 = 18.6;

/// A disc in the side's colour with the emblem of the type, which leaves room for a number below.
pub(super) fn token(player: Player, unit_type: &UnitType) -> Element {
    let emblem = emblem(player, unit_type).attr("transform", "translate(0,-5) scale(0.98)");
    disc(player).child(emblem)
}

pub(super) fn disc(player: Player) -> Element {
    let livery = livery(player);
    let rim = Element::circle(CENTRE, RING + 2.4).fill(livery.shade);
    Element::new("g").child(rim).child(Element::circle(CENTRE, RING - 1.8).fill(livery.colour))
}

/// A class has a drawing, and any other type its symbol or its initial.
pub(super) fn emblem(player: Player, unit_type: &UnitType) -> Element {
    if !unit_type.is_built_in() {
        let initial = || unit_type.name().chars().take(1).flat_map(char::to_uppercase).collect();
        let symbol: String = unit_type.symbol().map_or_else(initial, str::to_owned);
        let size = 19.0 - 3.0 * symbol.chars().count() as f64;
        let text = Element::text(CENTRE, size, symbol).fill("#fff").attr("font-weight", 700);
        return Element::new("g").child(text);
    }
    let colour = livery(player).colour;
    let lines = |data, colour, width| Element::path(data).fill("none").stroke(colour, width);
    let parts = match unit_type.class() {
        Class::Warrior => [
            Element::path("M0,-9.5L8,-7V-1C8,4 4,7 0,9C-4,7 -8,4 -8,-1V-7z"),
            lines("M0,-6V5M-4.5,-2h9", colour, 1.8),
        ],
        Class::Archer => [
            lines("M-3,-9Q9,0 -3,9", "#fff", 2.2),
            lines("M-3,-9L-8,0L-3,9M-9,0H10M7,-2.6L10.5,0L7,2.6", "#fff", 1.2),
        ],
        Class::Cavalry => [
            Element::path(
                "M-5,8H8C8,1 8,-6 2,-8L1,-10.5L-1,-8L-3.5,-7L-9.5,0L-7.5,2.5L-4,1L-1,0C-1,3 -5,4 -5,8z",
            ),
            Element::circle(Point::new(-2.2, -4.2), 1.0).fill(colour),
        ],
        Class::Mage => [
            Element::path("M4,-10L-2,-7L-5.5,4L-11,6.5Q0,10.5 11,6.5L5.5,4L2.5,-5z"),
            lines("M-5.5,3.8Q0,5.6 5.5,3.8", colour, 1.3),
        ],
    };
    Element::new("g").fill("#fff").attr("stroke-linejoin", "round").children(parts)
}

/// A point on the rim of a token, towards the side that it faces.
pub(super) fn facing(player: Player, facing: Direction) -> Element {
    let point = Element::path("M16,-8L27,0L16,8Q18.5,0 16,-8z").fill("#fff");
    let turn = format!("rotate({})", Num(-60.0 * facing.index() as f64));
    point.stroke(livery(player).shade, 1.4).attr("stroke-linejoin", "round").attr("transform", turn)
}

/// The soldiers left, as a number and as an arc of the rim.
pub(super) fn strength(soldiers: u32, of: u32) -> Element {
    let share = share(soldiers, of);
    let arc = Element::new("circle").num("r", RING).fill("none").stroke(gauge(share), 2.6);
    let dashes = format!("{} 200", Num(share * TAU * RING));
    let arc = arc.attr("stroke-dasharray", dashes).attr("transform", "rotate(-90)");
    let size = if soldiers < 1000 { 10.5 } else { 7.5 };
    let number = Element::text(Point::new(0.0, 9.6), size, soldiers);
    Element::new("g").child(arc).child(number.fill("#fff").attr("font-weight", 700))
}

/// An enemy in partial sight.
pub(super) fn contact(player: Player) -> Element {
    let livery = livery(player);
    let disc = Element::circle(CENTRE, 16.0).fill("#f4efe6").stroke(livery.colour, 3.5);
    let mark = Element::text(CENTRE, 22.0, "?").fill(livery.colour).attr("font-weight", 700);
    Element::new("g").child(disc.attr("stroke-dasharray", "7 3.05")).child(mark)
}

pub(super) fn castle(player: Player) -> Element {
    let livery = livery(player);
    let tower = |x: i32, top: i32| format!("M{x},15V{top}h3v3h2.5v-3h3v3h2.5v-3h3V15z");
    Element::new("g").stroke("#3d3a36", 1.0).attr("stroke-linejoin", "round").children([
        Element::path("M0,-15V-30").fill("none"),
        Element::path("M0,-30h15l-4,4.5l4,4.5h-15z").fill(livery.colour),
        Element::path(tower(-7, -17)).fill("#c4bfb4"),
        Element::path("M-10,15V-3h20V15z").fill("#b3ada1"),
        Element::path(tower(-23, -10) + &tower(9, -10)).fill("#dcd8cf"),
        Element::path("M-5,15V7a5,5 0 0 1 10,0V15z").fill("#4a3826"),
        Element::path("M-20,-3h8v10l-4,3l-4,-3zM12,-3h8v10l-4,3l-4,-3z").fill(livery.colour),
    ])
}

pub(super) fn ruin() -> Element {
    Element::new("g").stroke("#4b4741", 1.0).attr("stroke-linejoin", "round").children([
        Element::path("M-22,14V-8l4,2l3,-3l2,8l5,2V6l6,2l3,6zM6,14l3,-9l5,-1l2,-7l6,3V14z")
            .fill("#a39e94"),
        Element::path("M-5,21l2,-4h5l1,4zM7,21l1,-3h4v3zM-14,20l1,-3h4l1,3z").fill("#878279"),
    ])
}

/// A bar for a castle's health.
pub(super) fn walls(health: u32, of: u32) -> Element {
    let share = share(health, of);
    let frame = Element::rect(Point::new(-16.0, 17.0), 32.0, 6.0).fill("#2a2a2a").num("rx", 1.5);
    let bar = Element::rect(Point::new(-15.0, 18.0), 30.0 * share, 4.0).fill(gauge(share));
    Element::new("g").child(frame).child(bar)
}

fn share(left: u32, of: u32) -> f64 {
    f64::from(left) / f64::from(of.max(1))
}

fn gauge(share: f64) -> &'static str {
    match share {
        0.6.. => "#8df08a",
        0.3.. => "#ffe066",
        _ => "#ffab70",
    }
}
