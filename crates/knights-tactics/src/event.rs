//! What happened, as one watcher saw it.

use hexgeo::Direction;
use serde::Serialize;

use crate::words::words;
use crate::{AttackArc, CastleId, Outcome, Player, Pos, UnitId};

words! {
    /// The manner of a blow.
    #[non_exhaustive]
    pub enum BlowKind {
        /// An attack at distance 1.
        Melee = "melee",
        /// An attack from further off, or a castle's.
        Shot = "shot",
        /// A cavalry charge.
        Charge = "charge",
        /// The survivors' answer to a melee attack.
        Counter = "counter",
    }
}

words! {
    /// Why a move ended short of its destination.
    #[non_exhaustive]
    pub enum Stop {
        /// The next hex proved impassable or taken.
        Obstacle = "obstacle",
        /// The unit entered the zone of control of an enemy that it had not seen.
        ZoneOfControl = "zone_of_control",
        /// The ground cost more than it was taken to.
        ActionPoints = "action_points",
    }
}

/// An enemy that came into sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Sighting {
    /// Who it is, if it came into full sight.
    pub unit: Option<UnitId>,
    /// Where it stands.
    pub at: Pos,
}

/// A unit's will and morale after it has rested.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[non_exhaustive]
pub struct Recovery {
    /// The unit.
    pub unit: UnitId,
    /// Its will now.
    pub will: u32,
    /// Its morale now.
    pub morale: u32,
}

/// One change to a battle. In JSON, `"type"` names the variant in snake case.
///
/// The referee gets every event in full. A player gets only those that it saw, with `None` for
/// each detail that it did not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Event {
    /// A unit moved. To the enemy, entering or leaving a garrison looks like this too.
    #[non_exhaustive]
    Moved {
        /// Who, if it was in full sight on any hex of the way.
        unit: Option<UnitId>,
        /// Whose it is.
        player: Player,
        /// The hexes on which it was seen, in order, from the one that it started on. For a named
        /// enemy these are the ones in full sight, so they need not be adjacent.
        path: Vec<Pos>,
        /// Action points spent, which the enemy is not told.
        cost: Option<u32>,
        /// Why it stopped early, which the enemy is not told.
        stopped: Option<Stop>,
        /// For the mover only: enemies that came into better sight on the way, row by row.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        sighted: Vec<Sighting>,
    },
    /// A unit turned on the spot.
    #[non_exhaustive]
    Rotated {
        /// Who.
        unit: UnitId,
        /// The way it faces now.
        facing: Direction,
        /// Action points spent.
        cost: u32,
    },
    /// A unit took a blow.
    #[non_exhaustive]
    Attacked {
        /// The manner of the blow.
        kind: BlowKind,
        /// The unit that dealt it, if one did and was in full sight.
        attacker: Option<UnitId>,
        /// The castle that dealt it, if one did and was in sight.
        castle: Option<CastleId>,
        /// Where it came from, if that hex was in full or partial sight.
        from: Option<Pos>,
        /// The way the attacker faces now, if it is named.
        facing: Option<Direction>,
        /// Action points that the attacker spent, if it is named.
        cost: Option<u32>,
        /// Will that the attacker spent, if it is named.
        will_cost: Option<u32>,
        /// The side on which the blow landed, if the attacker is named.
        arc: Option<AttackArc>,
        /// Who was hit.
        target: UnitId,
        /// Where it stands.
        at: Pos,
        /// Soldiers killed.
        casualties: u32,
        /// Soldiers that the target has left.
        soldiers: u32,
        /// The target's morale now.
        morale: u32,
    },
    /// A unit left the battle: it has no soldiers, or was trapped in a falling castle.
    #[non_exhaustive]
    Destroyed {
        /// Who.
        unit: UnitId,
        /// Where.
        at: Pos,
    },
    /// A charge drove its target back, and the charger took its hex.
    #[non_exhaustive]
    Pushed {
        /// Who was driven back.
        unit: UnitId,
        /// The hex that it lost.
        from: Pos,
        /// The hex that it is on now.
        to: Pos,
        /// Who followed.
        charger: UnitId,
    },
    /// A unit rolled to leave a zone of control.
    #[non_exhaustive]
    BreakawayRolled {
        /// Who.
        unit: UnitId,
        /// Whether its next move is freed.
        success: bool,
        /// Action points spent.
        cost: u32,
        /// Will spent.
        will_cost: u32,
    },
    /// A unit entered a castle.
    #[non_exhaustive]
    EnteredGarrison {
        /// Who.
        unit: UnitId,
        /// The hex that it left.
        from: Pos,
        /// The castle.
        castle: CastleId,
        /// Action points spent.
        cost: u32,
    },
    /// A unit left a castle.
    #[non_exhaustive]
    ExitedGarrison {
        /// Who.
        unit: UnitId,
        /// The castle.
        castle: CastleId,
        /// The hex that it is on now.
        to: Pos,
        /// Action points spent: 0 if it fled a falling castle.
        cost: u32,
    },
    /// A unit attacked a castle.
    #[non_exhaustive]
    Besieged {
        /// Who.
        unit: UnitId,
        /// The way it faces now.
        facing: Direction,
        /// Action points spent.
        cost: u32,
        /// The castle.
        castle: CastleId,
        /// Where that stands.
        at: Pos,
        /// Damage dealt.
        damage: u32,
        /// Health that the castle has left.
        health: u32,
    },
    /// A castle fell, and its hex is now passable.
    #[non_exhaustive]
    CastleFell {
        /// The castle.
        castle: CastleId,
        /// Where it stood.
        at: Pos,
    },
    /// A player's units rested, and had their action points, flags and engagements reset.
    #[non_exhaustive]
    TurnEnded {
        /// Whose turn it was.
        player: Player,
        /// The units in full sight whose will or morale rose.
        recovered: Vec<Recovery>,
    },
    /// A player's turn began.
    #[non_exhaustive]
    TurnStarted {
        /// Who is to move.
        player: Player,
        /// The turn number, which rises as player 1 starts.
        turn: u32,
    },
    /// The battle is over.
    #[non_exhaustive]
    BattleEnded {
        /// How it ended.
        outcome: Outcome,
    },
}

crate::decode::record!(Sighting { unit, at });
crate::decode::record!(Recovery { unit, will, morale });
crate::decode::tagged! {
    Event {
        "moved" => Moved { unit, player, path, cost, stopped, sighted },
        "rotated" => Rotated { unit, facing, cost },
        "attacked" => Attacked {
            kind, attacker, castle, from, facing, cost, will_cost, arc, target, at, casualties,
            soldiers, morale
        },
        "destroyed" => Destroyed { unit, at },
        "pushed" => Pushed { unit, from, to, charger },
        "breakaway_rolled" => BreakawayRolled { unit, success, cost, will_cost },
        "entered_garrison" => EnteredGarrison { unit, from, castle, cost },
        "exited_garrison" => ExitedGarrison { unit, castle, to, cost },
        "besieged" => Besieged { unit, facing, cost, castle, at, damage, health },
        "castle_fell" => CastleFell { castle, at },
        "turn_ended" => TurnEnded { player, recovered },
        "turn_started" => TurnStarted { player, turn },
        "battle_ended" => BattleEnded { outcome },
    }
}
