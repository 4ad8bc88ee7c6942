//! The art of badges, trails and blows.

use hexgeo::{Direction, Hex, Point};
use hexgeo_files::svg::{Element, Num, Xy};

use super::{CENTRE, LAYOUT, livery};
use crate::{Player, UnitId};

/// Where a badge goes. A unit's facing points at an edge, so it is never covered.
#[derive(Clone, Copy)]
pub(super) enum Corner {
    Top,
    UpperLeft,
    UpperRight,
    LowerRight,
    LowerLeft,
    Bottom,
}

/// A small round sign, drawn around the origin.
pub(super) struct Badge(pub(super) Element);

impl Badge {
    fn new(colour: &str, sign: Element) -> Self {
        let disc = Element::circle(CENTRE, 6.5).fill(colour).stroke("#22262b", 0.9);
        Self(Element::new("g").child(disc).child(sign))
    }

    pub(super) fn at_corner(self, corner: Corner) -> Element {
        let (x, y) = match corner {
            Corner::Top => (0.0, -24.0),
            Corner::UpperLeft => (-20.0, -12.5),
            Corner::UpperRight => (20.0, -12.5),
            Corner::LowerRight => (20.0, 12.5),
            Corner::LowerLeft => (-20.0, 12.5),
            Corner::Bottom => (0.0, 24.0),
        };
        Element::group_at(Point::new(x, y)).child(self.0)
    }
}

pub(super) fn number(player: Player, number: u32) -> Badge {
    let size = if number < 100 { 8.5 } else { 5.5 };
    let digits = Element::text(CENTRE, size, number).fill(livery(player).shade);
    Badge::new("#fff", digits.attr("font-weight", 700))
}

pub(super) fn id(player: Player, id: UnitId) -> Element {
    number(player, id.number()).at_corner(Corner::UpperLeft)
}

pub(super) fn general() -> Badge {
    let star = "M0,-5.2L1.4,-1.8L5,-1.6L2.2,0.8L3.1,4.3L0,2.3L-3.1,4.3L-2.2,0.8L-5,-1.6L-1.4,-1.8z";
    Badge::new("#3a3320", Element::path(star).fill("#ffd43b"))
}

pub(super) fn disrupted() -> Badge {
    Badge::new("#ffc933", Element::path("M1.5,-5L-3,1H-0.3L-1.5,5L3,-1H0.3z").fill("#22262b"))
}

pub(super) fn engaged() -> Badge {
    let swords =
        Element::path("M-3.6,3.6L3.6,-3.6M3.6,3.6L-3.6,-3.6M-3.6,0.8L-0.8,3.6M3.6,0.8L0.8,3.6");
    Badge::new("#22262b", swords.stroke("#fff", 1.2))
}

/// A white flag.
pub(super) fn routed() -> Badge {
    let flag = Element::path("M-3,4.5V-4h7l-1.8,2.2L4,0.4H-3").fill("#fff").stroke("#fff", 1.1);
    Badge::new("#6b4fa0", flag)
}

/// A target, for a unit that an objective names.
pub(super) fn named() -> Badge {
    let ring = Element::circle(CENTRE, 3.7).fill("none").stroke("#22262b", 1.2);
    Badge::new(
        "#ffd43b",
        Element::new("g").child(ring).child(Element::circle(CENTRE, 1.4).fill("#22262b")),
    )
}

/// A hex of an objective. The sides' dashes fall between each other, so that both show on one hex.
pub(super) fn goal(player: Player) -> Element {
    let way = if player == Player::One { -1.0 } else { 1.0 };
    let dashes = |colour: &str, width: f64| {
        let ring = Element::polygon(LAYOUT.corners(Hex::ORIGIN)).fill("none").stroke(colour, width);
        let ring =
            ring.attr("stroke-dasharray", "16 16").num("stroke-dashoffset", 16.0 + 8.0 * way);
        ring.attr("transform", "scale(0.88)")
    };
    let colour = livery(player).colour;
    let flag = Element::path(format!("M{},11V-12l{},6l{},6", 2.0 * way, 15.0 * way, -15.0 * way));
    let flag = flag.fill(colour).stroke("#fff", 1.6).attr("stroke-linejoin", "round");
    Element::new("g").children([dashes("#fff", 6.0), dashes(colour, 3.6), flag])
}

/// A hex that would fire a trigger.
pub(super) fn trigger() -> Element {
    let sign = Element::path("M0,-11L12,10H-12z").fill("#ffd43b").stroke("#22262b", 1.4);
    let mark =
        Element::text(Point::new(0.0, 3.0), 14.0, "!").fill("#22262b").attr("font-weight", 700);
    Element::new("g").child(sign.attr("stroke-linejoin", "round")).child(mark)
}

/// Where a unit is due, with the round unless it is a reserve.
pub(super) fn arrival(player: Player, round: Option<u32>) -> Element {
    let colour = livery(player).colour;
    let disc = Element::circle(CENTRE, 15.0).fill("#fff").attr("fill-opacity", 0.8);
    let label = round.map_or("Res".to_owned(), |round| format!("R{round}"));
    let digits = Element::text(CENTRE, if label.len() <= 3 { 12.0 } else { 8.0 }, label);
    let disc = disc.stroke(colour, 2.0).attr("stroke-dasharray", "3 2.9");
    Element::new("g").child(disc).child(digits.fill(colour).attr("font-weight", 700))
}

/// The number of units in a castle.
pub(super) fn garrison(player: Player, units: u32) -> Element {
    Element::group_at(Point::new(-15.0, -19.0)).child(garrison_sign(player, units))
}

pub(super) fn garrison_sign(player: Player, units: u32) -> Element {
    let shield = Element::path("M-7,-7h14v7q0,6 -7,9q-7,-3 -7,-9z").fill(livery(player).colour);
    let digits = Element::text(CENTRE, 10.0, units).fill("#fff").attr("font-weight", 700);
    Element::new("g").child(shield.stroke("#fff", 1.2)).child(digits)
}

/// One step of a move, or a dot where it ended or went out of sight.
pub(super) fn trail(player: Player, towards: Option<Direction>, this_turn: bool) -> Element {
    let colour = livery(player).colour;
    let step = Element::new("g").attr("opacity", if this_turn { 0.9 } else { 0.4 });
    let step = step.child(Element::circle(CENTRE, 3.0).fill(colour));
    let Some(towards) = towards else { return step };
    let dashes = Element::path("M6,0h5m4,0h5m4,0h7m4,0h5m4,0h5M26,-4l5,4l-5,4").fill("none");
    let turn = format!("rotate({})", Num(-60.0 * towards.index() as f64));
    step.child(dashes.stroke(colour, 2.2).attr("stroke-linecap", "round").attr("transform", turn))
}

/// An arrow that lands on this hex.
pub(super) fn blow(from: Hex) -> Element {
    let source = LAYOUT.centre(from);
    let back = source * (1.0 / (source.x * source.x + source.y * source.y).sqrt().max(1.0));
    let across = Point::new(-back.y, back.x);
    let at = |along: f64, aside: f64| back * along + across * aside;
    let tail = source - back * 14.0;
    let data = format!(
        "M{}L{} {} {} {} {} {}z",
        Xy(at(13.0, 0.0)),
        Xy(at(28.0, 9.0)),
        Xy(at(27.0, 3.0)),
        Xy(tail + across * 2.0),
        Xy(tail - across * 2.0),
        Xy(at(27.0, -3.0)),
        Xy(at(28.0, -9.0)),
    );
    Element::path(data).fill("#ffd43b").stroke("#22262b", 1.2).attr("stroke-linejoin", "round")
}

/// What came of a blow or a heal.
pub(super) fn toll(words: impl std::fmt::Display, colour: &str) -> Element {
    let text = Element::text(Point::new(0.0, -28.0), 18.0, words);
    let text = text.fill(colour).stroke("#22262b", 4.0).attr("font-weight", 700);
    text.attr("paint-order", "stroke").attr("stroke-linejoin", "round")
}
