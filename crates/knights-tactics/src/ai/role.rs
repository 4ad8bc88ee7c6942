//! What a unit is good for, which follows from its figures and never from its type's name.

use crate::rules::UnitType;
use crate::state::Piece;
use crate::{Behaviour, ObjectiveKind, State};

/// What is added to the worth of a unit on which an objective hangs.
const STAKE: i32 = 3000;

/// How a type of unit is used, which follows from its figures. They act in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    /// It can charge, or leave a fight.
    Rider,
    Line,
    /// It strikes from three hexes or more.
    Shooter,
    /// It strikes from two.
    Skirmisher,
    /// It cannot strike a unit: a healer, a wagon or a ram.
    Support,
}

impl Role {
    pub(super) fn of(table: &UnitType) -> Self {
        match table.figures.range {
            _ if !table.can(Behaviour::Attack) && !table.can(Behaviour::Charge) => Self::Support,
            3.. => Self::Shooter,
            2 => Self::Skirmisher,
            _ if table.can(Behaviour::Charge) || table.can(Behaviour::Breakaway) => Self::Rider,
            _ => Self::Line,
        }
    }
}

/// What the objectives add to a unit's worth, to both sides.
pub(super) fn stake(state: &State, unit: usize) -> i32 {
    let named =
        state.objectives().iter().filter(|it| it.unit().is_some_and(|id| id.index() == unit));
    named
        .map(|it| if it.kind() == ObjectiveKind::Destroy { STAKE } else { STAKE / 2 })
        .max()
        .unwrap_or(0)
}

/// Percent at which a type's figures stand beside the usual ones of its role.
pub(super) fn quality(table: &UnitType) -> i32 {
    let figures = &table.figures;
    let attack = (figures.soldiers.min(figures.frontage) * figures.attack_percent) as i32;
    let attack = attack * table.hit_percent().min(100) as i32 / 100;
    let toughness = (figures.soldiers * (figures.defence + 50)) as i32;
    let percent = match Role::of(table) {
        Role::Rider => attack / 100 + toughness / 75,
        Role::Line | Role::Support => attack / 80 + toughness / 160,
        Role::Shooter => attack / 120 + toughness / 112,
        Role::Skirmisher => attack / 90 + toughness / 39,
    };
    percent.clamp(20, 500)
}

/// About what a unit's blow takes from a castle.
pub(super) fn battering(state: &State, piece: &Piece) -> i32 {
    let table = state.table(piece);
    let power = piece.soldiers.min(table.figures.frontage) * table.figures.attack_percent / 100;
    let blow = power * table.figures.siege_percent / 100 * (100 + piece.morale) / 200;
    if table.can(Behaviour::Siege) { blow.min(5000) as i32 } else { 0 }
}

/// The same as a percent of an eighth of a castle's health, up to 200.
pub(super) fn battering_percent(state: &State, piece: &Piece) -> i32 {
    (800 * battering(state, piece) / state.rules().castle().health as i32).min(200)
}
