//! The things that can be drawn on a hex.

use hexgeo::{Direction, DirectionSet, Hex};
use hexgeo_files::svg::Element;

use super::{figures, ground, livery, marks, narrate};
use crate::ground::TerrainKind;
use crate::rules::UnitKind;
use crate::{ObjectiveKind, Player, Rules, UnitId, View, Visibility};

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
        terrain: TerrainKind,
        links: DirectionSet,
        mirrored: bool,
    },
    Ruin,
    Castle(Player),
    /// Never [`Visibility::Visible`].
    Fog(Visibility),
    /// A hex of an objective.
    Goal(Player, ObjectiveKind),
    /// Where units are due in this round.
    Arrival(Player, u32),
    /// Where a reserve is due.
    Reserve(Player),
    /// For the referee: a hex that would fire a trigger.
    Trigger,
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
        kind: UnitKind,
    },
    Strength {
        soldiers: u32,
        of: u32,
    },
    Facing(Player, Direction),
    General,
    Disrupted,
    Engaged,
    Routed,
    /// The unit is named by an objective.
    Named,
    /// A blow that lands here from this far away.
    Blow {
        from: Hex,
    },
    Loss(u32),
    Miss,
    Gain(u32),
}

impl Sprite {
    pub(super) fn layer(self) -> Layer {
        match self {
            Self::Ground { .. } | Self::Ruin | Self::Castle(_) | Self::Fog(_) => Layer::Ground,
            Self::Goal(..)
            | Self::Arrival(..)
            | Self::Reserve(_)
            | Self::Trigger
            | Self::Trail { .. } => Layer::Trails,
            Self::Blow { .. } | Self::Loss(_) | Self::Miss | Self::Gain(_) => Layer::Blows,
            _ => Layer::Figures,
        }
    }

    pub(super) fn draw(self, rules: &Rules) -> Element {
        match self {
            Self::Ground { terrain, links, mirrored } => {
                ground::tile(rules.terrain_kind(terrain), links, mirrored)
            }
            Self::Goal(player, _) => marks::goal(player),
            Self::Arrival(player, round) => marks::arrival(player, Some(round)),
            Self::Reserve(player) => marks::arrival(player, None),
            Self::Trigger => marks::trigger(),
            Self::Ruin => figures::ruin(),
            Self::Castle(player) => figures::castle(player),
            Self::Fog(visibility) => ground::fog(visibility),
            Self::Trail { this_turn, player, towards } => marks::trail(player, towards, this_turn),
            Self::Walls { health, of } => figures::walls(health, of),
            Self::Garrison { player, units } => marks::garrison(player, units),
            Self::Contact(player) => figures::contact(player),
            Self::Facing(player, facing) => figures::facing(player, facing),
            Self::Unit { id, player, kind } => {
                figures::token(player, rules.table(kind)).child(marks::id(player, id))
            }
            Self::Strength { soldiers, of } => figures::strength(soldiers, of),
            Self::General => marks::general().at_corner(marks::Corner::Top),
            Self::Disrupted => marks::disrupted().at_corner(marks::Corner::UpperRight),
            Self::Engaged => marks::engaged().at_corner(marks::Corner::LowerRight),
            Self::Routed => marks::routed().at_corner(marks::Corner::Bottom),
            Self::Named => marks::named().at_corner(marks::Corner::LowerLeft),
            Self::Blow { from } => marks::blow(from),
            Self::Loss(amount) => marks::toll(format_args!("−{amount}"), "#ffd43b"),
            Self::Miss => marks::toll("miss", "#fff"),
            Self::Gain(amount) => marks::toll(format_args!("+{amount}"), "#8df08a"),
        }
    }

    /// What it means, for whoever points at it. Any view of the battle gives the names.
    pub(super) fn caption(self, view: &View) -> Option<String> {
        Some(match self {
            Self::Ground { terrain, .. } => {
                narrate::spaced(view.rules().terrain_kind(terrain).name())
            }
            Self::Goal(player, kind) => format!("{} must {kind} this", livery(player).name),
            Self::Arrival(player, round) => {
                format!("{} arrives here in round {round}", livery(player).name)
            }
            Self::Reserve(player) => format!("a reserve of {}'s waits here", livery(player).name),
            Self::Trigger => "fires a trigger".to_owned(),
            Self::Routed => "routed".to_owned(),
            Self::Named => "named by an objective".to_owned(),
            Self::Ruin => "fallen castle".to_owned(),
            Self::Castle(player) => format!("{}'s castle", livery(player).name),
            Self::Fog(Visibility::Hidden) => "unexplored".to_owned(),
            Self::Fog(Visibility::Explored) => "out of sight".to_owned(),
            Self::Fog(_) => "edge of sight".to_owned(),
            Self::Walls { health, of } => format!("walls {health} of {of}"),
            Self::Garrison { units, .. } => format!("{units} in the garrison"),
            Self::Contact(_) => "unidentified enemy".to_owned(),
            Self::Facing(_, facing) => format!("facing {}", narrate::compass(facing)),
            Self::Unit { id, kind, .. } => {
                format!(
                    "{}, {}",
                    view.title_of(id),
                    narrate::spaced(view.rules().table(kind).name())
                )
            }
            Self::Strength { soldiers, of } => format!("{soldiers} of {of} soldiers"),
            Self::General => "led by a general".to_owned(),
            Self::Disrupted => "disrupted".to_owned(),
            Self::Engaged => "engaged".to_owned(),
            Self::Trail { .. } | Self::Blow { .. } | Self::Loss(_) | Self::Miss | Self::Gain(_) => {
                return None;
            }
        })
    }
}
