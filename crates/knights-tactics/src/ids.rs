//! Names for the players and their pieces.

use std::fmt;

use hexgeo_files::checked;
use hexgeo_files::form::{Form, Key, Schemas, Value, json};
use hexgeo_files::json::Node;
use serde::{Serialize, Serializer};

/// One of the two sides. JSON has it as `1` or `2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Player {
    /// Moves first in each round.
    One,
    /// Moves second.
    Two,
}

impl Player {
    /// Both players, in the order of play.
    pub const ALL: [Self; 2] = [Self::One, Self::Two];

    /// The player with this number, which must be 1 or 2.
    pub const fn from_number(number: u32) -> Option<Self> {
        match number {
            1 => Some(Self::One),
            2 => Some(Self::Two),
            _ => None,
        }
    }

    /// 1 or 2.
    pub const fn number(self) -> u32 {
        self as u32 + 1
    }

    /// The other player.
    pub const fn opponent(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    pub(crate) const fn index(self) -> usize {
        self as usize
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

checked!(Player as u32 => [range = 1..=2, expected = "player 1 or 2"],
    |number, _| Player::from_number(number), |player| player.number());

/// Whose eyes to look through. A [`Player`] converts into one. JSON has it as `1`, `2` or `"referee"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Viewpoint {
    /// A player, under its fog.
    Player(Player),
    /// The referee, who sees everything.
    Referee,
}

impl Viewpoint {
    /// The player, unless this is the referee.
    pub const fn player(self) -> Option<Player> {
        match self {
            Self::Player(player) => Some(player),
            Self::Referee => None,
        }
    }

    pub(crate) const fn index(self) -> usize {
        match self {
            Self::Player(player) => player.index(),
            Self::Referee => 2,
        }
    }
}

impl From<Player> for Viewpoint {
    fn from(player: Player) -> Self {
        Self::Player(player)
    }
}

impl Form for Viewpoint {
    fn decode(node: Node<'_>) -> Option<Self> {
        let player = node.as_int().and_then(|number| Player::from_number(number.try_into().ok()?));
        let referee = || node.spells("referee").then_some(Self::Referee);
        player.map(Self::Player).or_else(referee).or_else(|| node.expected("1, 2 or \"referee\""))
    }

    fn schema(_: &Key, _: &mut Schemas) -> Value {
        json!({"enum": [1, 2, "referee"]})
    }
}

impl Serialize for Viewpoint {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Player(player) => player.serialize(serializer),
            Self::Referee => serializer.serialize_str("referee"),
        }
    }
}

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);

        checked!($name as u32, |number, _| Some($name(number)), |id| id.0);

        impl $name {
            /// The id with this number. A battle refuses an id that names nothing in it.
            pub const fn new(number: u32) -> Self {
                Self(number)
            }

            /// Its number, as in JSON.
            pub const fn number(self) -> u32 {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id! {
    /// Names a unit: its place in the scenario's list, from 1, so unique across both sides.
    UnitId
}

id! {
    /// Names a castle by its hex: `y × width + x + 1`.
    ///
    /// A serial number would tell a player how many castles it has yet to find.
    CastleId
}

impl UnitId {
    pub(crate) const fn of(index: usize) -> Self {
        Self(index as u32 + 1)
    }

    /// Its place in the list of units; out of range if the id is 0.
    pub(crate) const fn index(self) -> usize {
        self.0.wrapping_sub(1) as usize
    }
}
