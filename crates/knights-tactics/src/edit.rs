//! What the referee can do that no player can.

use hexgeo_files::form::{Form, Key, Schemas, Value, json};
use hexgeo_files::json::{self, Kind, Node};
use hexgeo_files::text::quoted;
use hexgeo_files::{Report, draft};
use serde::{Serialize, Serializer};
use thiserror::Error;

use crate::rules::MAX_MORALE;
use crate::{BoardSize, Command, CommandError, Player, Pos, Rules, UnitId, UnitType};

/// The most characters in a `say`.
pub(crate) const MAX_TEXT: usize = 1000;

/// A unit, by its id or by a name that only it has. Either converts into one.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum UnitRef {
    /// By id.
    Id(UnitId),
    /// By name.
    Name(String),
}

impl UnitRef {
    /// Its id, unless it is a name. A checked scenario has only ids.
    pub(crate) fn id(&self) -> Option<UnitId> {
        if let Self::Id(id) = *self { Some(id) } else { None }
    }

    /// The unit that it means, among those with these names.
    pub(crate) fn find<'n>(
        &self,
        names: impl ExactSizeIterator<Item = &'n str>,
    ) -> Result<UnitId, EditError> {
        let units = names.len();
        let by_id = |unit: UnitId| {
            if unit.index() < units { Ok(unit) } else { Err(EditError::NoSuchId { unit, units }) }
        };
        let name = match self {
            Self::Id(id) => return by_id(*id),
            Self::Name(name) => name,
        };
        let mut named = names.enumerate().filter(|it| it.1 == name).map(|it| UnitId::of(it.0));
        match (named.next(), named.next(), name.trim().parse()) {
            (Some(only), None, _) => Ok(only),
            (Some(first), Some(second), _) => {
                Err(EditError::SharedName { name: name.clone(), first, second })
            }
            (None, _, Ok(number)) => by_id(UnitId::new(number)),
            (None, ..) => Err(EditError::NoSuchName { name: name.clone() }),
        }
    }
}

impl From<UnitId> for UnitRef {
    fn from(id: UnitId) -> Self {
        Self::Id(id)
    }
}

impl From<&str> for UnitRef {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl Form for UnitRef {
    fn decode(node: Node<'_>) -> Option<Self> {
        match node.kind() {
            Kind::Text => node.read().map(Self::Name),
            Kind::Number => node.read().map(Self::Id),
            _ => node.expected("a unit's id or its name"),
        }
    }

    fn schema(_: &Key, _: &mut Schemas) -> Value {
        json!({"type": ["integer", "string"], "minimum": 1})
    }
}

draft! {
    /// A change that the referee or a trigger makes to a battle. In JSON, `"type"` names the variant.
    ///
    /// Give one to [`Battle::edit`](crate::Battle::edit), or put it in a [`Trigger`](crate::Trigger).
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Edit {
        /// Brings in a reserve, or a reinforcement before its round, on its hex or the nearest free one.
        Arrive = "arrive" {
            /// Who: an id, or a name that only one unit has.
            unit: UnitRef,
        },
        /// Takes a unit out of the battle, as if it were destroyed.
        Remove = "remove" {
            /// Who: an id, or a name that only one unit has.
            unit: UnitRef,
        },
        /// Puts a unit on another hex, at no cost and facing as it did.
        Place = "place" {
            /// Who: an id, or a name that only one unit has.
            unit: UnitRef,
            /// A free hex on which its type may stand.
            to: Pos,
        },
        /// Sets some of a unit's figures.
        Set = "set" {
            /// Who: an id, or a name that only one unit has.
            unit: UnitRef,
            /// From 1 to its type's full strength.
            soldiers: Option<u32> => [omit],
            /// From 0 to 100. It routs or rallies the unit as any other change does.
            morale: Option<u32> => [omit],
            /// From 0 to the rules' maximum.
            will: Option<u32> => [omit],
            /// From 0 to its type's, and only in its own side's turn.
            action_points: Option<u32> => [omit],
        },
        /// Changes a hex's terrain. A player who does not see that remembers the old one.
        Terrain = "terrain" {
            /// A hex without a standing castle.
            at: Pos,
            /// A terrain, or one of the rules' terrain types.
            terrain: String,
        },
        /// Tells the players something.
        Say = "say" {
            /// What is said.
            text: String => [chars = 1..=MAX_TEXT],
            /// Who hears it, if only one does.
            player: Option<Player> => [omit],
        },
        /// Ends the battle.
        End = "end" {
            /// Who wins, or `null` for a draw.
            winner: Option<Player>,
        },
    }
}

impl Edit {
    /// Reads an edit such as `{"type": "set", "unit": "Guard", "morale": 20}`.
    ///
    /// # Errors
    ///
    /// Every problem in it, each with its code and JSON path.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Report> {
        json::load(json.as_ref(), json::MAX_BYTES, |node| node.read()).map(|(edit, _)| edit)
    }

    /// The unit that it is about, if any.
    pub(crate) fn unit_mut(&mut self) -> Option<&mut UnitRef> {
        match self {
            Self::Arrive { unit }
            | Self::Remove { unit }
            | Self::Place { unit, .. }
            | Self::Set { unit, .. } => Some(unit),
            Self::Terrain { .. } | Self::Say { .. } | Self::End { .. } => None,
        }
    }

    /// What is wrong with the figures of a `set`, for a unit of this type.
    pub(crate) fn faults_of_figures(&self, rules: &Rules, unit_type: &UnitType) -> Vec<EditError> {
        let Self::Set { soldiers, morale, will, action_points, .. } = *self else {
            return Vec::new();
        };
        let limits = [
            ("soldiers", soldiers, 1, unit_type.figures.soldiers),
            ("morale", morale, 0, MAX_MORALE),
            ("will", will, 0, rules.will().maximum),
            ("action_points", action_points, 0, unit_type.figures.action_points),
        ];
        if limits.iter().all(|limit| limit.1.is_none()) {
            return vec![EditError::NothingToSet];
        }
        let faults = limits.into_iter().filter_map(|(key, found, least, most)| {
            let found = found.filter(|found| !(least..=most).contains(found))?;
            Some(EditError::OutOfRange { key, found, least, most })
        });
        faults.collect()
    }
}

/// One step of a battle's history. Its JSON is that of the command or the edit.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(untagged)]
pub enum Action {
    /// A player's.
    Command(Command),
    /// The referee's.
    Edit(Edit),
}

impl Action {
    /// The command, unless it is an edit.
    pub const fn command(&self) -> Option<Command> {
        if let Self::Command(command) = *self { Some(command) } else { None }
    }
}

/// Why an [`Edit`] is refused. It may tell of hidden facts, so it is for the referee alone.
///
/// JSON has it as `{"code": …, "message": …}`.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum EditError {
    /// The battle is over, has events playing or is too long, so that no command is taken either.
    #[error(transparent)]
    NotNow(#[from] CommandError),
    /// No unit has the id.
    #[error("there is no unit {unit}; the ids run from 1 to {units}")]
    #[non_exhaustive]
    NoSuchId {
        /// The id.
        unit: UnitId,
        /// How many units there are.
        units: usize,
    },
    /// No unit has the name.
    #[error("no unit is named {}", quoted(.name))]
    #[non_exhaustive]
    NoSuchName {
        /// The name.
        name: String,
    },
    /// Several units have the name.
    #[error("units {first} and {second} are both named {}; give an id", quoted(.name))]
    #[non_exhaustive]
    SharedName {
        /// The name.
        name: String,
        /// One that has it.
        first: UnitId,
        /// Another.
        second: UnitId,
    },
    /// The unit is destroyed, or has yet to arrive.
    #[error("unit {unit} is not in the battle: it is destroyed, or has yet to arrive")]
    #[non_exhaustive]
    NotInBattle {
        /// The unit.
        unit: UnitId,
    },
    /// The unit is neither in reserve nor a reinforcement that is still to come.
    #[error("unit {unit} is not waiting to arrive")]
    #[non_exhaustive]
    NotWaiting {
        /// The unit.
        unit: UnitId,
    },
    /// Every hex that the unit could walk to from its own is taken.
    #[error("no hex is free for unit {unit} to arrive on")]
    #[non_exhaustive]
    NoRoom {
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
    /// A unit or a castle is on the hex.
    #[error("{at} is occupied")]
    #[non_exhaustive]
    Occupied {
        /// The hex.
        at: Pos,
    },
    /// The unit would be on terrain that its type cannot enter.
    #[error("unit {unit} cannot stand on {} at {at}", quoted(.terrain))]
    #[non_exhaustive]
    Impassable {
        /// The unit.
        unit: UnitId,
        /// The hex.
        at: Pos,
        /// The name of the terrain.
        terrain: String,
    },
    /// The rules have no terrain of that name.
    #[error("the rules have no terrain named {}", quoted(.name))]
    #[non_exhaustive]
    NoSuchTerrain {
        /// The name.
        name: String,
    },
    /// A figure of a `set` is outside its range.
    #[error("expected {key} from {least} to {most}, found {found}")]
    #[non_exhaustive]
    OutOfRange {
        /// Which figure.
        key: &'static str,
        /// Its value.
        found: u32,
        /// The least allowed.
        least: u32,
        /// The most allowed.
        most: u32,
    },
    /// A `set` has no figure.
    #[error("set needs \"soldiers\", \"morale\", \"will\" or \"action_points\"")]
    NothingToSet,
    /// A unit starts each turn with all its action points.
    #[error("unit {unit} starts its turn with all its action points; set them in that turn")]
    #[non_exhaustive]
    NotItsTurn {
        /// The unit.
        unit: UnitId,
    },
    /// The text of a `say` is blank or too long.
    #[error("expected a text of 1 to {MAX_TEXT} characters")]
    BadText,
}

impl EditError {
    /// A word for its cause, for programs. A code never changes.
    pub const fn code(&self) -> &'static str {
        match self {
            Self::NotNow(error) => error.code(),
            Self::NoSuchId { .. } | Self::NoSuchName { .. } => "no_such_unit",
            Self::SharedName { .. } => "shared_name",
            Self::NotInBattle { .. } => "not_in_battle",
            Self::NotWaiting { .. } => "not_waiting",
            Self::NoRoom { .. } => "no_room",
            Self::OffBoard { .. } => "off_board",
            Self::Occupied { .. } => "occupied",
            Self::Impassable { .. } => "impassable",
            Self::NoSuchTerrain { .. } => "no_such_terrain",
            Self::OutOfRange { .. } => "out_of_range",
            Self::NothingToSet => "nothing_to_set",
            Self::NotItsTurn { .. } => "not_its_turn",
            Self::BadText => "bad_text",
        }
    }
}

impl Serialize for EditError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::error::coded(self.code(), self, serializer)
    }
}
