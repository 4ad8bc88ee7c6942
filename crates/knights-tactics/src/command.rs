//! What a player can ask for.

use std::fmt;

use hexgeo::json;
use hexgeo::{Direction, Report};
use serde::Serialize;

use crate::{CastleId, Pos, UnitId};

/// An order from the player to move. In JSON, `"type"` names the variant in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Command {
    /// Walk the cheapest known route to a hex, stopping early at any surprise.
    Move {
        /// Who moves.
        unit: UnitId,
        /// Where to.
        to: Pos,
    },
    /// Strike or shoot a visible enemy.
    Attack {
        /// Who attacks.
        unit: UnitId,
        /// Whom.
        target: UnitId,
    },
    /// Charge an adjacent enemy.
    Charge {
        /// The cavalry.
        unit: UnitId,
        /// Whom it charges.
        target: UnitId,
    },
    /// Attack an adjacent enemy castle.
    Siege {
        /// Who attacks.
        unit: UnitId,
        /// The castle.
        castle: CastleId,
    },
    /// Roll to let the next move leave a zone of control.
    Breakaway {
        /// The cavalry.
        unit: UnitId,
    },
    /// Turn on the spot, the shorter way round.
    Rotate {
        /// Who turns.
        unit: UnitId,
        /// The way to face.
        facing: Direction,
    },
    /// Enter an adjacent castle of one's own.
    EnterGarrison {
        /// Who enters.
        unit: UnitId,
        /// The castle.
        castle: CastleId,
    },
    /// Leave a castle.
    ExitGarrison {
        /// Who leaves.
        unit: UnitId,
        /// A free hex beside the castle.
        to: Pos,
    },
    /// Let the castles shoot, and hand over to the other player.
    EndTurn,
}

impl Command {
    /// Reads a command such as `{"type": "move", "unit": 1, "to": {"x": 3, "y": 4}}`.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Report> {
        Self::from_json_with_warnings(json).map(|(command, _)| command)
    }

    /// [`from_json`](Self::from_json), with any warnings.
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
            | Self::Siege { unit, .. }
            | Self::Breakaway { unit }
            | Self::Rotate { unit, .. }
            | Self::EnterGarrison { unit, .. }
            | Self::ExitGarrison { unit, .. } => Some(unit),
            Self::EndTurn => None,
        }
    }
}

crate::decode::tagged! {
    Command {
        "move" => Move { unit, to },
        "attack" => Attack { unit, target },
        "charge" => Charge { unit, target },
        "siege" => Siege { unit, castle },
        "breakaway" => Breakaway { unit },
        "rotate" => Rotate { unit, facing },
        "enter_garrison" => EnterGarrison { unit, castle },
        "exit_garrison" => ExitGarrison { unit, to },
        "end_turn" => EndTurn {},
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
            Self::EndTurn => f.write_str("end the turn"),
        }
    }
}
