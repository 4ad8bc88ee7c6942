//! Why a command or an undo is refused.

use std::fmt::Display;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};
use thiserror::Error;

use crate::{Behaviour, BoardSize, CastleId, Class, Player, Pos, Terrain, UnitId};

/// Why a command is refused. It depends only on what the player has seen.
///
/// JSON has it as `{"code": …, "message": …}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum CommandError {
    /// The battle has an outcome.
    #[error("the battle is over")]
    BattleOver,
    /// The other player is to move.
    #[error("it is player {current}'s turn")]
    #[non_exhaustive]
    NotYourTurn {
        /// The player to move.
        current: Player,
    },
    /// Events of the last command have yet to finish.
    #[error("the last command's events have not finished playing")]
    Animating,
    /// An AI has the seat of the player to move.
    #[error("player {player} is played by an AI")]
    #[non_exhaustive]
    AiControlled {
        /// The seat.
        player: Player,
    },
    /// The id names no living unit of the player to move.
    #[error("you have no unit {unit}")]
    #[non_exhaustive]
    NotYourUnit {
        /// The unit.
        unit: UnitId,
    },
    /// The id names no enemy in full sight. A hidden target and an absent one are alike.
    #[error("the target is not an enemy in full sight")]
    NoSuchTarget,
    /// The id names no standing castle that the player knows of.
    #[error("you know of no standing castle with that id")]
    NoSuchCastle,
    /// A siege of the player's own castle.
    #[error("castle {castle} is your own")]
    #[non_exhaustive]
    OwnCastle {
        /// The castle.
        castle: CastleId,
    },
    /// An attempt to enter the enemy's castle.
    #[error("castle {castle} is the enemy's")]
    #[non_exhaustive]
    EnemyCastle {
        /// The castle.
        castle: CastleId,
    },
    /// The rules do not let this type of unit do that.
    #[error("unit {unit} does not have the behaviour \"{behaviour}\"")]
    #[non_exhaustive]
    MissingBehaviour {
        /// The unit.
        unit: UnitId,
        /// The unit's class.
        class: Class,
        /// What it lacks.
        behaviour: Behaviour,
    },
    /// The unit is in a castle, and can only leave it.
    #[error("unit {unit} is in a garrison and can only leave it")]
    #[non_exhaustive]
    Garrisoned {
        /// The unit.
        unit: UnitId,
    },
    /// The unit is not in a castle.
    #[error("unit {unit} is not in a garrison")]
    #[non_exhaustive]
    NotGarrisoned {
        /// The unit.
        unit: UnitId,
    },
    /// The castle has no room.
    #[error("castle {castle} is full: it holds {capacity} units")]
    #[non_exhaustive]
    GarrisonFull {
        /// The castle.
        castle: CastleId,
        /// How many units it holds.
        capacity: u32,
    },
    /// The unit has already entered or left a castle this turn.
    #[error("unit {unit} has already entered or left a garrison this turn")]
    #[non_exhaustive]
    GarrisonUsed {
        /// The unit.
        unit: UnitId,
    },
    /// The command costs more than the unit has left.
    #[error("that costs {cost} AP, but unit {unit} has {left}")]
    #[non_exhaustive]
    NotEnoughActionPoints {
        /// The unit.
        unit: UnitId,
        /// What it costs.
        cost: u32,
        /// What the unit has.
        left: u32,
    },
    /// The unit has too little will.
    #[error("that needs {needed} will, but unit {unit} has {will}")]
    #[non_exhaustive]
    NotEnoughWill {
        /// The unit.
        unit: UnitId,
        /// What it needs.
        needed: u32,
        /// What the unit has.
        will: u32,
    },
    /// The unit has made its attack, charge or siege.
    #[error("unit {unit} has already attacked this turn")]
    #[non_exhaustive]
    AlreadyAttacked {
        /// The unit.
        unit: UnitId,
    },
    /// The unit has made its charge or breakaway.
    #[error("unit {unit} has already charged or tried to break away this turn")]
    #[non_exhaustive]
    SpecialUsed {
        /// The unit.
        unit: UnitId,
    },
    /// The unit is beside an enemy.
    #[error("unit {unit} is in an enemy's zone of control")]
    #[non_exhaustive]
    InZoneOfControl {
        /// The unit.
        unit: UnitId,
    },
    /// There is nothing to break away from.
    #[error("unit {unit} is not in an enemy's zone of control")]
    #[non_exhaustive]
    NotInZoneOfControl {
        /// The unit.
        unit: UnitId,
    },
    /// The unit is in melee and cannot turn.
    #[error("unit {unit} is engaged and cannot rotate")]
    #[non_exhaustive]
    Engaged {
        /// The unit.
        unit: UnitId,
    },
    /// The unit is disrupted and cannot charge.
    #[error("unit {unit} is disrupted and cannot charge")]
    #[non_exhaustive]
    Disrupted {
        /// The unit.
        unit: UnitId,
    },
    /// The unit faces that way now.
    #[error("unit {unit} already faces that way")]
    #[non_exhaustive]
    AlreadyFacing {
        /// The unit.
        unit: UnitId,
    },
    /// The hex is not on the board.
    #[error("{at} is off the {size} board")]
    #[non_exhaustive]
    OffBoard {
        /// The hex.
        at: Pos,
        /// The board's size.
        size: BoardSize,
    },
    /// The hex is known to be impassable.
    #[error("{at} is {terrain}, which is impassable")]
    #[non_exhaustive]
    Impassable {
        /// The hex.
        at: Pos,
        /// What it is.
        terrain: Terrain,
    },
    /// A unit or castle is known to be on the hex.
    #[error("{at} is occupied")]
    #[non_exhaustive]
    Occupied {
        /// The hex.
        at: Pos,
    },
    /// No known route leads there at any cost.
    #[error("no known route leads to {to}")]
    #[non_exhaustive]
    NoRoute {
        /// The destination.
        to: Pos,
    },
    /// The cheapest known route costs more than the unit has left.
    #[error("reaching {to} costs {cost} AP, but {left} remain")]
    #[non_exhaustive]
    TooFar {
        /// The destination.
        to: Pos,
        /// What the route costs.
        cost: u32,
        /// What the unit has.
        left: u32,
    },
    /// The target, castle or hex is too far away.
    #[error("{at} is {distance} hexes away, and the range is {range}")]
    #[non_exhaustive]
    OutOfRange {
        /// The hex.
        at: Pos,
        /// How far it is.
        distance: u32,
        /// How far the command reaches.
        range: u32,
    },
    /// Terrain is in the way.
    #[error("terrain blocks the line to unit {target}")]
    #[non_exhaustive]
    NoLineOfFire {
        /// The target.
        target: UnitId,
    },
    /// A forecast was asked of a command that has none.
    #[error("only an attack, a charge, a siege, a breakaway or a heal has a forecast")]
    NoForecast,
    /// The history has reached the most that a save can hold. Only a [`Battle`](crate::Battle) has
    /// one, so this alone depends on what both sides have done.
    #[error(
        "the battle is too long: its save would pass the limit of 256 MiB; set a lower round limit"
    )]
    BattleTooLong,
    /// The unit is routed.
    #[error("unit {unit} is routed and takes no orders")]
    #[non_exhaustive]
    Routed {
        /// The unit.
        unit: UnitId,
    },
    /// The unit has yet to enter the battle.
    #[error("unit {unit} has not arrived: it is due in round {round}")]
    #[non_exhaustive]
    NotArrived {
        /// The unit.
        unit: UnitId,
        /// When it is due.
        round: u32,
    },
    /// The hex is known to be of passable terrain, but not for this type of unit.
    #[error("{at} is {terrain}, which unit {unit} cannot enter")]
    #[non_exhaustive]
    CannotEnter {
        /// The unit.
        unit: UnitId,
        /// The hex.
        at: Pos,
        /// What it is.
        terrain: Terrain,
    },
    /// The target is nearer than the unit's least range.
    #[error("{at} is at a distance of {distance}, and the least range is {min_range}")]
    #[non_exhaustive]
    TooClose {
        /// The target's hex.
        at: Pos,
        /// How far it is.
        distance: u32,
        /// The least range.
        min_range: u32,
    },
    /// The unit's type does not heal.
    #[error("unit {unit} cannot heal")]
    #[non_exhaustive]
    NotAHealer {
        /// The unit.
        unit: UnitId,
    },
    /// The unit has healed this turn.
    #[error("unit {unit} has already healed this turn")]
    #[non_exhaustive]
    AlreadyHealed {
        /// The unit.
        unit: UnitId,
    },
    /// The target of a heal is not another unit of the player's in the field.
    #[error("the target is not another unit of yours in the field")]
    NoSuchFriend,
    /// The target of a heal has all its soldiers.
    #[error("unit {target} is at full strength")]
    #[non_exhaustive]
    NotWounded {
        /// The target.
        target: UnitId,
    },
}

impl CommandError {
    /// The variant's name in snake case, for programs. A code never changes.
    pub const fn code(&self) -> &'static str {
        match self {
            Self::BattleOver => "battle_over",
            Self::NotYourTurn { .. } => "not_your_turn",
            Self::Animating => "animating",
            Self::AiControlled { .. } => "ai_controlled",
            Self::NotYourUnit { .. } => "not_your_unit",
            Self::NoSuchTarget => "no_such_target",
            Self::NoSuchCastle => "no_such_castle",
            Self::OwnCastle { .. } => "own_castle",
            Self::EnemyCastle { .. } => "enemy_castle",
            Self::MissingBehaviour { .. } => "missing_behaviour",
            Self::Garrisoned { .. } => "garrisoned",
            Self::NotGarrisoned { .. } => "not_garrisoned",
            Self::GarrisonFull { .. } => "garrison_full",
            Self::GarrisonUsed { .. } => "garrison_used",
            Self::NotEnoughActionPoints { .. } => "not_enough_action_points",
            Self::NotEnoughWill { .. } => "not_enough_will",
            Self::AlreadyAttacked { .. } => "already_attacked",
            Self::SpecialUsed { .. } => "special_used",
            Self::InZoneOfControl { .. } => "in_zone_of_control",
            Self::NotInZoneOfControl { .. } => "not_in_zone_of_control",
            Self::Engaged { .. } => "engaged",
            Self::Disrupted { .. } => "disrupted",
            Self::AlreadyFacing { .. } => "already_facing",
            Self::OffBoard { .. } => "off_board",
            Self::Impassable { .. } | Self::CannotEnter { .. } => "impassable",
            Self::Occupied { .. } => "occupied",
            Self::NoRoute { .. } => "no_route",
            Self::TooFar { .. } => "too_far",
            Self::OutOfRange { .. } => "out_of_range",
            Self::NoLineOfFire { .. } => "no_line_of_fire",
            Self::NoForecast => "no_forecast",
            Self::Routed { .. } => "routed",
            Self::NotArrived { .. } => "not_arrived",
            Self::BattleTooLong => "battle_too_long",
            Self::TooClose { .. } => "too_close",
            Self::NotAHealer { .. } => "not_a_healer",
            Self::AlreadyHealed { .. } => "already_healed",
            Self::NoSuchFriend => "no_such_friend",
            Self::NotWounded { .. } => "not_wounded",
        }
    }
}

impl Serialize for CommandError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        coded(self.code(), self, serializer)
    }
}

/// Why [`Battle::undo`](crate::Battle::undo) is refused.
///
/// JSON has it as `{"code": …, "message": …}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum UndoError {
    /// The other player is to move.
    #[error("it is player {current}'s turn")]
    #[non_exhaustive]
    NotYourTurn {
        /// The player to move.
        current: Player,
    },
    /// Events of the last command have yet to finish.
    #[error("the last command's events have not finished playing")]
    Animating,
    /// No command has been given.
    #[error("there is nothing to undo")]
    NothingToUndo,
    /// The last command was `end_turn`.
    #[error("the end of a turn cannot be undone")]
    TurnEnded,
    /// The last command rolled the dice.
    #[error("a command that rolled the dice cannot be undone")]
    DiceRolled,
    /// The last command showed the player something new.
    #[error("a command that revealed something cannot be undone")]
    Revealed,
    /// The referee has edited the battle since the last command.
    #[error("only the referee can undo an edit")]
    Edited,
}

impl UndoError {
    /// The variant's name in snake case, for programs. A code never changes.
    pub const fn code(&self) -> &'static str {
        match self {
            Self::NotYourTurn { .. } => "not_your_turn",
            Self::Animating => "animating",
            Self::NothingToUndo => "nothing_to_undo",
            Self::TurnEnded => "turn_ended",
            Self::DiceRolled => "dice_rolled",
            Self::Revealed => "revealed",
            Self::Edited => "edited",
        }
    }
}

impl Serialize for UndoError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        coded(self.code(), self, serializer)
    }
}

pub(crate) fn coded<S: Serializer>(
    code: &str,
    error: &dyn Display,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let mut object = serializer.serialize_struct("Error", 2)?;
    object.serialize_field("code", code)?;
    object.serialize_field("message", &error.to_string())?;
    object.end()
}
