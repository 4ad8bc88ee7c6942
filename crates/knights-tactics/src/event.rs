//! What happened, as one watcher saw it.

use hexgeo::Direction;

use crate::{AttackArc, CastleId, Outcome, Player, Pos, UnitId};
use hexgeo_files::{draft, words};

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
        /// The unit entered a hex that fired a trigger.
        Trigger = "trigger",
    }
}

draft! {
    /// An enemy that came into sight.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Sighting {
        /// Who it is, if it came into full sight.
        pub unit: Option<UnitId>,
        /// Where it stands.
        pub at: Pos,
    }
}

draft! {
    /// A unit's will and morale after it has rested.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct Recovery {
        /// The unit.
        pub unit: UnitId,
        /// Its will now.
        pub will: u32,
        /// Its morale now.
        pub morale: u32,
    }
}

draft! {
    /// One change to a battle. In JSON, `"type"` names the variant in snake case.
    ///
    /// The referee gets every event in full. A player gets only those that it saw, with `None` for
    /// each detail that it did not.
    #[derive(Clone, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub enum Event {
        /// A unit moved. To the enemy, entering or leaving a garrison looks like this too.
        #[non_exhaustive]
        Moved = "moved" {
            /// Who, if it was in full sight on any hex of the way.
            unit: Option<UnitId>,
            /// Whose it is.
            player: Player,
            /// The hexes on which it was seen, in order, from the one that it started on. For a named
            /// enemy these are the ones in full sight, so they need not be adjacent.
            path: Vec<Pos> => [optional],
            /// Action points spent, which the enemy is not told.
            cost: Option<u32>,
            /// Why it stopped early, which the enemy is not told.
            stopped: Option<Stop>,
            /// For the mover only: enemies that came into better sight on the way, row by row.
            sighted: Vec<Sighting> => [omit],
            /// Whether it is routed, and fled as its side's turn started, if it is named.
            fled: bool => [omit],
        },
        /// A unit turned on the spot.
        #[non_exhaustive]
        Rotated = "rotated" {
            /// Who.
            unit: UnitId,
            /// The way it faces now.
            facing: Direction,
            /// Action points spent.
            cost: u32,
        },
        /// A unit took a blow.
        #[non_exhaustive]
        Attacked = "attacked" {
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
            /// The chance that it had to hit, if a die was rolled and the attacker is named.
            chance_percent: Option<u32> => [omit, range = 0..=99],
            /// Whether the die made it miss.
            missed: bool => [omit],
        },
        /// A unit left the battle: it has no soldiers, was trapped in a falling castle or was removed.
        #[non_exhaustive]
        Destroyed = "destroyed" {
            /// Who.
            unit: UnitId,
            /// Where.
            at: Pos,
        },
        /// A charge drove its target back, and the charger took its hex.
        #[non_exhaustive]
        Pushed = "pushed" {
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
        BreakawayRolled = "breakaway_rolled" {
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
        EnteredGarrison = "entered_garrison" {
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
        ExitedGarrison = "exited_garrison" {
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
        Besieged = "besieged" {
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
        CastleFell = "castle_fell" {
            /// The castle.
            castle: CastleId,
            /// Where it stood.
            at: Pos,
        },
        /// A player's units rested, and had their action points, flags and engagements reset.
        #[non_exhaustive]
        TurnEnded = "turn_ended" {
            /// Whose turn it was.
            player: Player,
            /// The units in full sight whose will or morale rose.
            recovered: Vec<Recovery> => [optional],
        },
        /// A player's turn began.
        #[non_exhaustive]
        TurnStarted = "turn_started" {
            /// Who is to move.
            player: Player,
            /// The turn number, which rises as player 1 starts.
            turn: u32,
        },
        /// The battle is over.
        #[non_exhaustive]
        BattleEnded = "battle_ended" {
            /// How it ended.
            outcome: Outcome,
        },
        /// A blow broke a unit's morale. It takes no orders until it rallies.
        #[non_exhaustive]
        Routed = "routed" {
            /// Who.
            unit: UnitId,
        },
        /// A routed unit regained enough morale to take orders again.
        #[non_exhaustive]
        Rallied = "rallied" {
            /// Who.
            unit: UnitId,
        },
        /// A unit entered the battle. At the edge of the enemy's sight, it looks like a move.
        #[non_exhaustive]
        Arrived = "arrived" {
            /// Who.
            unit: UnitId,
            /// The hex that it is on.
            at: Pos,
        },
        /// A unit regained soldiers, from a healer or from the terrain. The enemy gets it if either
        /// unit is in its full sight.
        #[non_exhaustive]
        Healed = "healed" {
            /// The healer, if there was one and it was in full sight.
            unit: Option<UnitId>,
            /// Action points that the healer spent, if it is named.
            cost: Option<u32>,
            /// Who was healed, if it was in full sight.
            target: Option<UnitId>,
            /// Where that stands, if it is named.
            at: Option<Pos>,
            /// Soldiers regained, if it is named.
            gained: Option<u32>,
            /// Soldiers that it has now, if it is named.
            soldiers: Option<u32>,
        },
        /// The terrain raised or lowered a unit's morale as its turn started.
        #[non_exhaustive]
        MoraleChanged = "morale_changed" {
            /// Who.
            unit: UnitId,
            /// Its morale now.
            morale: u32,
        },
        /// An edit put a unit on another hex. To the enemy, it looks like a move.
        #[non_exhaustive]
        Placed = "placed" {
            /// Who.
            unit: UnitId,
            /// The hex that it left.
            from: Pos,
            /// The hex that it is on now.
            to: Pos,
        },
        /// An edit set some of a unit's figures.
        #[non_exhaustive]
        Edited = "edited" {
            /// Who.
            unit: UnitId,
            /// Its soldiers now.
            soldiers: u32,
            /// Its morale now.
            morale: u32,
            /// Its will now.
            will: u32,
            /// Its action points now.
            action_points: u32,
        },
        /// An edit changed a hex's terrain.
        #[non_exhaustive]
        TerrainChanged = "terrain_changed" {
            /// The hex.
            at: Pos,
            /// The name of its terrain type now.
            terrain: String,
        },
        /// An edit told the players something. Escape the text before showing it.
        #[non_exhaustive]
        Said = "said" {
            /// What was said.
            text: String,
            /// Who heard it, if only one did.
            player: Option<Player>,
        },
        /// A trigger fired, and the events of its edits follow. Only the referee gets this one.
        #[non_exhaustive]
        Triggered = "triggered" {
            /// Which of the scenario's triggers, from 0.
            trigger: u32,
        },
    }
}
