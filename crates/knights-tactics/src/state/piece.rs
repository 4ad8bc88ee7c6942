//! Units and castles as the rules hold them.

use hexgeo::Direction;

use super::Cell;
use crate::rules::{MOST_GENERALS, UnitKind};
use crate::{Class, Player, Rules};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Place {
    Field(Cell),
    /// Inside the castle on this cell.
    Garrison(Cell),
    Dead,
    /// Due on this cell, as its side's turn starts in this round.
    Expected {
        cell: Cell,
        round: u32,
    },
    /// Due on this cell, when an edit brings it in.
    Reserve(Cell),
    /// In a view: an enemy that is not in full sight.
    Unknown,
    /// In a view: a place in the list of units of which the viewer knows nothing.
    Absent,
}

/// How much of what the scenario says of a unit may be read through a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Access {
    /// It is imagined, and stands for no unit of the scenario.
    Nothing,
    /// It is, or is imagined from, the viewer's enemy.
    Name,
    /// Its key, meta and orders too.
    All,
}

/// A unit's generals and the sum of their bonuses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Generals {
    /// Places in the rules' list of generals.
    members: [u8; MOST_GENERALS],
    len: u8,
    pub(crate) attack_percent: u16,
    pub(crate) defence_percent: u8,
    pub(crate) morale: u8,
    pub(crate) vision: u8,
}

impl Generals {
    /// The names have been checked against the rules.
    pub(crate) fn new(rules: &Rules, names: &[String]) -> Self {
        let mut generals = Self::default();
        for name in names.iter().take(MOST_GENERALS) {
            let mut defined = rules.generals().enumerate();
            let Some((index, (_, general))) = defined.find(|(_, (n, _))| n == name) else {
                continue;
            };
            generals.members[usize::from(generals.len)] = index as u8;
            generals.len += 1;
            generals.attack_percent += general.attack_percent as u16;
            generals.defence_percent =
                (generals.defence_percent + general.defence_percent as u8).min(90);
            generals.morale = (generals.morale + general.morale as u8).min(100);
            generals.vision += general.vision as u8;
        }
        generals
    }

    pub(crate) fn members(&self) -> &[u8] {
        &self.members[..usize::from(self.len)]
    }
}

/// What a unit has done this turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Flags {
    pub(crate) moved: bool,
    pub(crate) acted: bool,
    pub(crate) special: bool,
    pub(crate) healed: bool,
    /// A breakaway has freed its next move.
    pub(crate) freed: bool,
    /// It has entered or left a garrison.
    pub(crate) gate: bool,
}

/// The enemy's memory of a unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Glimpse {
    pub(crate) cell: Cell,
    pub(crate) turn: u32,
    pub(crate) soldiers: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Piece {
    pub(crate) player: Player,
    pub(crate) kind: UnitKind,
    /// The class of its kind.
    pub(crate) class: Class,
    pub(crate) place: Place,
    pub(crate) facing: Direction,
    pub(crate) soldiers: u32,
    pub(crate) action_points: u32,
    pub(crate) morale: u32,
    pub(crate) will: u32,
    pub(crate) flags: Flags,
    /// Disrupted by a charge, until its own turn ends.
    pub(crate) shaken: bool,
    /// It takes no orders, never counters and has no zone of control.
    pub(crate) routed: bool,
    pub(crate) engaged_with: Option<u16>,
    pub(crate) generals: Generals,
    /// When the enemy last had it in full sight. With no soldiers, the enemy saw it fall.
    pub(crate) glimpse: Option<Glimpse>,
    pub(crate) access: Access,
    /// It began in reserve and no objective names it, so a player knows of it only once it has seen it.
    pub(crate) is_secret: bool,
}

impl Piece {
    /// A unit at full strength, of which nothing else is known.
    pub(crate) fn fresh(rules: &Rules, player: Player, kind: UnitKind) -> Self {
        let table = rules.table(kind);
        let figures = &table.figures;
        Self {
            player,
            kind,
            class: table.class(),
            place: Place::Unknown,
            facing: Direction::East,
            soldiers: figures.soldiers,
            action_points: figures.action_points,
            morale: crate::rules::MAX_MORALE,
            will: rules.will().maximum,
            flags: Flags::default(),
            shaken: false,
            routed: false,
            engaged_with: None,
            generals: Generals::default(),
            glimpse: None,
            access: Access::Nothing,
            is_secret: false,
        }
    }

    /// What a view has in the place of a unit that the viewer does not know to exist.
    pub(crate) fn absent(rules: &Rules) -> Self {
        let fresh = Self::fresh(rules, Player::One, Class::Warrior.into());
        Self { place: Place::Absent, soldiers: 0, ..fresh }
    }

    /// Its hex, if it is in the field.
    pub(crate) const fn field(&self) -> Option<Cell> {
        match self.place {
            Place::Field(cell) => Some(cell),
            _ => None,
        }
    }

    /// Its hex or its castle's.
    pub(crate) const fn cell(&self) -> Option<Cell> {
        match self.place {
            Place::Field(cell) | Place::Garrison(cell) => Some(cell),
            _ => None,
        }
    }

    /// Whether it is in the battle, as far as is known: neither destroyed nor still expected.
    pub(crate) const fn is_alive(&self) -> bool {
        matches!(self.place, Place::Field(_) | Place::Garrison(_) | Place::Unknown)
    }

    pub(crate) const fn is_absent(&self) -> bool {
        matches!(self.place, Place::Absent)
    }

    /// The hex on which it is due, if it has yet to arrive.
    pub(crate) const fn due(&self) -> Option<Cell> {
        match self.place {
            Place::Expected { cell, .. } | Place::Reserve(cell) => Some(cell),
            _ => None,
        }
    }

    pub(crate) const fn is_destroyed(&self) -> bool {
        matches!(self.place, Place::Dead)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct CastlePiece {
    pub(crate) player: Player,
    pub(crate) cell: Cell,
    pub(crate) health: u32,
    /// False from the event of its fall, which comes after its garrison has fled.
    pub(crate) standing: bool,
}
