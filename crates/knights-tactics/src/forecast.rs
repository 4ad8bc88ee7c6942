//! What a command will do, told before it is given.

use std::fmt;

use serde::{Serialize, Serializer};

use crate::{AttackArc, BlowKind, Pos};
use hexgeo_files::words;

/// A number held exactly, in ten-thousandths. JSON has it as a number such as `1.25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Decimal(pub(crate) u32);

impl Decimal {
    /// Its exact value: 12,500 for 1.25.
    pub const fn ten_thousandths(self) -> u32 {
        self.0
    }

    /// Its value, for display.
    pub fn to_f64(self) -> f64 {
        f64::from(self.0) / 10_000.0
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(self.to_f64())
    }
}

words! {
    /// The cause of a [`Modifier`].
    #[non_exhaustive]
    pub enum ModifierKind {
        /// The blow lands on a flank.
        Flank = "flank",
        /// The blow lands on the rear.
        Rear = "rear",
        /// The shot comes from higher ground.
        Downhill = "downhill",
        /// The shot comes from lower ground.
        Uphill = "uphill",
        /// The ground that the attacker stands on.
        Terrain = "terrain",
        /// The attacker's morale.
        Morale = "morale",
        /// The attacker's generals.
        AttackerGenerals = "attacker_generals",
        /// The target's generals.
        DefenderGenerals = "defender_generals",
        /// The attacker is disrupted.
        Disrupted = "disrupted",
        /// The blow is a charge.
        Charge = "charge",
        /// How well the class does against walls.
        Siege = "siege",
        /// How well the attacker's type does against the target's.
        Against = "against",
    }
}

/// One factor on the damage of a blow. Those that change nothing are not listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Modifier {
    /// Its cause.
    pub kind: ModifierKind,
    /// What it multiplies the damage by.
    pub factor: Decimal,
}

/// One blow, worked out by the function that resolves it.
///
/// `casualties` is `0.5 × fighting × power / (power + defence)` times each modifier, rounded down,
/// at least 1 and at most the target's soldiers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Blow {
    /// Its manner.
    pub kind: BlowKind,
    /// The side of the target on which it lands.
    pub arc: AttackArc,
    /// The soldiers who strike: no more than the frontage.
    pub fighting: u32,
    /// `fighting` times their attack, which is lower in a counter.
    pub power: Decimal,
    /// The target's defence plus its terrain's, lowered if it is disrupted.
    pub defence: Decimal,
    /// Every factor on the result.
    pub modifiers: Vec<Modifier>,
    /// Its chance to hit. The figures that follow are those of a hit; a miss changes nothing.
    pub chance_percent: u32,
    /// Soldiers killed.
    pub casualties: u32,
    /// Soldiers that the target will have left.
    pub soldiers: u32,
    /// The target's morale afterwards.
    pub morale: u32,
    /// Whether the blow will rout the target. JSON has it only if so.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub routs: bool,
}

words! {
    /// Whether a charge will drive its target back.
    pub enum Push {
        /// The hex behind is in sight and free, and both units can stand where they would end.
        Yes = "yes",
        /// The hex behind is known to be taken or impassable, or the target will not survive.
        No = "no",
        /// The hex behind is out of sight.
        Unknown = "unknown",
    }
}

/// What a command will do. In JSON, `"type"` names the variant in snake case.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Forecast {
    /// An attack.
    #[non_exhaustive]
    Attack {
        /// Its action points.
        cost: u32,
        /// The chance that its blow hits.
        chance_percent: u32,
        /// The attacker's blow.
        blow: Blow,
        /// The survivors' answer, if they give one.
        counter: Option<Blow>,
        /// The answer to a miss, if the blow can miss and would get one. JSON has it only if so.
        #[serde(skip_serializing_if = "Option::is_none")]
        counter_if_missed: Option<Blow>,
    },
    /// A charge.
    #[non_exhaustive]
    Charge {
        /// Its action points.
        cost: u32,
        /// The will that it spends.
        will_cost: u32,
        /// The chance that its blow hits.
        chance_percent: u32,
        /// The charger's blow.
        blow: Blow,
        /// Whether a hit will drive the target back.
        push: Push,
    },
    /// A siege.
    #[non_exhaustive]
    Siege {
        /// Its action points.
        cost: u32,
        /// The fighting soldiers times their attack.
        power: Decimal,
        /// Every factor on that.
        modifiers: Vec<Modifier>,
        /// Damage dealt.
        damage: u32,
        /// Health that the castle will have left.
        health: u32,
    },
    /// A breakaway.
    #[non_exhaustive]
    Breakaway {
        /// Its action points.
        cost: u32,
        /// The will that a success spends.
        will_cost: u32,
        /// The chance of success.
        chance_percent: u32,
    },
    /// A heal.
    #[non_exhaustive]
    Heal {
        /// Its action points.
        cost: u32,
        /// Soldiers regained.
        gained: u32,
        /// Soldiers that the target will have.
        soldiers: u32,
    },
}

/// The way that a move will go, if the fog holds no surprise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Route {
    /// Every hex of the way, from the one that the unit is on to the destination.
    pub path: Vec<Pos>,
    /// Its action points, taking hidden hexes as plains.
    pub cost: u32,
}

/// A way that may take several turns, if the fog holds no surprise and nobody else moves.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Journey {
    /// Every hex of the way, from the one that the unit is on to the destination.
    pub path: Vec<Pos>,
    /// Its action points over all the turns, taking hidden hexes as plains.
    pub cost: u32,
    /// The turns that it takes, this one included.
    pub turns: u32,
    /// Where to move in each of those turns. The first is the unit's own hex if it must wait.
    pub stops: Vec<Pos>,
}

/// A hex that a unit can move to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Destination {
    /// The hex.
    pub to: Pos,
    /// The action points of the route there.
    pub cost: u32,
}
