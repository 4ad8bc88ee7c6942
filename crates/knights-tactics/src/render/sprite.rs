//! The things that can be drawn on a hex.

use hexgeo::svg::Element;
use hexgeo::{Direction, DirectionSet, Hex};

use super::{figures, ground, livery, marks, narrate};
use crate::{Class, Player, Terrain, UnitId, Visibility};

/// All the hexes of one layer are drawn before any of the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Ground,
    Trails,
    Figures,
    Blows,
}

/// Within a layer, a later variant is drawn over an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Sprite {
    /// `links` are the sides that a road or bridge leads to, or on which water has a shore.
    Ground {
        terrain: Terrain,
        links: DirectionSet,
        mirrored: bool,
    },
    Ruin,
    Castle(Player),
    /// Never [`Visibility::Visible`].
    Fog(Visibility),
    /// A step of a move, towards the next hex if that was seen too.
    Trail {
        this_turn: bool,
        player: Player,
        towards: Option<Direction>,
    },
    Walls {
        health: u32,
        of: u32,
    },
    Garrison {
        player: Player,
        units: u32,
    },
    Contact(Player),
    Unit {
        id: UnitId,
        player: Player,
        class: Class,
    },
    Strength {
        soldiers: u32,
        of: u32,
    },
    Facing(Player, Direction),
    General,
    Disrupted,
    Engaged,
    /// A blow that lands here from this far away.
    Blow {
        from: Hex,
    },
    Loss(u32),
}

impl Sprite {
    pub(super) fn layer(self) -> Layer {
        match self {
            Self::Ground { .. } | Self::Ruin | Self::Castle(_) | Self::Fog(_) => Layer::Ground,
            Self::Trail { .. } => Layer::Trails,
            Self::Blow { .. } | Self::Loss(_) => Layer::Blows,
            _ => Layer::Figures,
        }
    }

    pub(super) fn draw(self) -> Element {
        match self {
            Self::Ground { terrain, links, mirrored } => ground::tile(terrain, links, mirrored),
            Self::Ruin => figures::ruin(),
            Self::Castle(player) => figures::castle(player),
            Self::Fog(visibility) => ground::fog(visibility),
            Self::Trail { this_turn, player, towards } => marks::trail(player, towards, this_turn),
            Self::Walls { health, of } => figures::walls(health, of),
            Self::Garrison { player, units } => marks::garrison(player, units),
            Self::Contact(player) => figures::contact(player),
            Self::Facing(player, facing) => figures::facing(player, facing),
            Self::Unit { id, player, class } => {
                figures::token(player, class).child(marks::id(player, id))
            }
            Self::Strength { soldiers, of } => figures::strength(soldiers, of),
            Self::General => marks::general().at_corner(marks::Corner::Top),
            Self::Disrupted => marks::disrupted().at_corner(marks::Corner::UpperRight),
            Self::Engaged => marks::engaged().at_corner(marks::Corner::LowerRight),
            Self::Blow { from } => marks::blow(from),
            Self::Loss(amount) => marks::loss(amount),
        }
    }

    /// What it means, for whoever points at it. `names` are those of the units, in order of id.
    pub(super) fn caption(self, names: &[&str]) -> Option<String> {
        Some(match self {
            Self::Ground { terrain, .. } => narrate::spaced(terrain.name()),
            Self::Ruin => "fallen castle".to_owned(),
            Self::Castle(player) => format!("{}'s castle", livery(player).name),
            Self::Fog(Visibility::Hidden) => "unexplored".to_owned(),
            Self::Fog(Visibility::Explored) => "out of sight".to_owned(),
            Self::Fog(_) => "edge of sight".to_owned(),
            Self::Walls { health, of } => format!("walls {health} of {of}"),
            Self::Garrison { units, .. } => format!("{units} in the garrison"),
            Self::Contact(_) => "unidentified enemy".to_owned(),
            Self::Facing(_, facing) => format!("facing {}", narrate::compass(facing)),
            Self::Unit { id, class, .. } => {
                format!("{}, {class}", narrate::titled(names.get(id.index())?, id))
            }
            Self::Strength { soldiers, of } => format!("{soldiers} of {of} soldiers"),
            Self::General => "led by a general".to_owned(),
            Self::Disrupted => "disrupted".to_owned(),
            Self::Engaged => "engaged".to_owned(),
            Self::Trail { .. } | Self::Blow { .. } | Self::Loss(_) => return None,
        })
    }
}
