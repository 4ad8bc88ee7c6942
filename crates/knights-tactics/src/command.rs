//! What a player can ask for.

use std::fmt;

use hexgeo::Direction;
use hexgeo_files::{Report, draft, json};

use crate::{CastleId, Pos, UnitId};

draft! {
    /// An order from the player to move. In JSON, `"type"` names the variant in snake case.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub enum Command {
        /// Walk the cheapest known route to a hex, stopping early at any surprise.
        Move = "move" {
            /// Who moves.
            unit: UnitId,
            /// Where to.
            to: Pos,
        },
        /// Strike or shoot a visible enemy.
        Attack = "attack" {
            /// Who attacks.
            unit: UnitId,
            /// Whom.
            target: UnitId,
        },
        /// Charge an adjacent enemy.
        Charge = "charge" {
            /// The cavalry.
            unit: UnitId,
            /// Whom it charges.
            target: UnitId,
        },
        /// Attack an adjacent enemy castle.
        Siege = "siege" {
            /// Who attacks.
            unit: UnitId,
            /// The castle.
            castle: CastleId,
        },
        /// Roll to let the next move leave a zone of control.
        Breakaway = "breakaway" {
            /// The cavalry.
            unit: UnitId,
        },
        /// Turn on the spot, the shorter way round.
        Rotate = "rotate" {
            /// Who turns.
            unit: UnitId,
            /// The way to face.
            facing: Direction,
        },
        /// Enter an adjacent castle of one's own.
        EnterGarrison = "enter_garrison" {
            /// Who enters.
            unit: UnitId,
            /// The castle.
            castle: CastleId,
        },
        /// Leave a castle.
        ExitGarrison = "exit_garrison" {
            /// Who leaves.
            unit: UnitId,
            /// A free hex beside the castle.
            to: Pos,
        },
        /// Give soldiers back to another unit of one's own, once a turn.
        Heal = "heal" {
            /// The healer.
            unit: UnitId,
            /// Whom it heals.
            target: UnitId,
        },
        /// Let the castles shoot, and hand over to the other player.
        EndTurn = "end_turn",
    }
}

impl Command {
    /// Reads a command such as `{"type": "move", "unit": 1, "to": {"x": 3, "y": 4}}`.
    ///
    /// # Errors
    ///
    /// Every problem in it, each with its code and JSON path.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Report> {
        Self::from_json_with_warnings(json).map(|(command, _)| command)
    }

    /// [`from_json`](Self::from_json), with any warnings.
    ///
    /// # Errors
    ///
    /// The same.
    pub fn from_json_with_warnings(json: impl AsRef<[u8]>) -> Result<(Self, Report), Report> {
        json::load(json.as_ref(), json::MAX_BYTES, |node| node.read())
    }

    /// The command as one line of JSON.
    pub fn to_json(&self) -> String {
        json::to_line(self)
    }

    /// The unit that is given the order, if any is.
    pub const fn unit(self) -> Option<UnitId> {
        match self {
            Self::Move { unit, .. }
            | Self::Attack { unit, .. }
            | Self::Charge { unit, .. }
            | Self::Heal { unit, .. }
            | Self::Siege { unit, .. }
            | Self::Breakaway { unit }
            | Self::Rotate { unit, .. }
            | Self::EnterGarrison { unit, .. }
            | Self::ExitGarrison { unit, .. } => Some(unit),
            Self::EndTurn => None,
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move { unit, to } => write!(f, "move unit {unit} to {to}"),
            Self::Attack { unit, target } => write!(f, "attack unit {target} with unit {unit}"),
            Self::Charge { unit, target } => write!(f, "charge unit {target} with unit {unit}"),
            Self::Siege { unit, castle } => write!(f, "besiege castle {castle} with unit {unit}"),
            Self::Breakaway { unit } => write!(f, "break away with unit {unit}"),
            Self::Rotate { unit, facing } => write!(f, "turn unit {unit} to {facing}"),
            Self::EnterGarrison { unit, castle } => {
                write!(f, "garrison unit {unit} in castle {castle}")
            }
            Self::ExitGarrison { unit, to } => write!(f, "bring unit {unit} out to {to}"),
            Self::Heal { unit, target } => write!(f, "heal unit {target} with unit {unit}"),
            Self::EndTurn => f.write_str("end the turn"),
        }
    }
}
