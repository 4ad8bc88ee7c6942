//! The groups of figures in a rules file, each figure with its limits.
//!
//! The limits keep every product in the casualty formula within 128 bits.

use std::collections::BTreeMap;

use hexgeo_files::form::Field;

use super::factors::Factors;
use super::layer::{Layer, optional_section, section};
use super::own_types::{MOST_TERRAIN_TYPES, MOST_UNIT_TYPES, Types};
use super::{MOST_GENERALS, read};
use crate::ground::Ground;
use crate::type_name::TypeName;
use crate::{Behaviour, Class, Terrain};

section! {
    /// The figures of a game. A file needs only those that differ from the standard ones.
    pub(crate) struct RulesFile from RulesDraft => [format = read::FORMAT] {
        /// The figures of each class.
        pub(crate) classes: BTreeMap<Class, ClassRules>,
        /// The figures of each passable terrain, and of any other that a type of unit can enter.
        pub(crate) terrain: BTreeMap<Terrain, TerrainRules>,
        /// Terrain that hides what is behind it and stops shots.
        pub(crate) blocks_sight: Vec<Terrain>,
        /// Terrain in which cavalry is disrupted.
        pub(crate) disrupts_cavalry: Vec<Terrain>,
        /// The factors of the casualty formula.
        pub(crate) combat: CombatRules,
        /// How morale is lost and regained.
        pub(crate) morale: MoraleRules,
        /// How much will a unit has and regains.
        pub(crate) will: WillRules,
        /// The cost and force of a charge.
        pub(crate) charge: ChargeRules,
        /// The cost of a breakaway.
        pub(crate) breakaway: BreakawayRules,
        /// The costs of rotating, and of entering and leaving a castle.
        pub(crate) costs: CostRules,
        /// The figures of every castle.
        pub(crate) castle: CastleRules,
        /// The most generals that a unit may have.
        pub(crate) max_generals: u32 => [range = 0..=MOST_GENERALS as u32],
        /// The generals that a scenario may name.
        pub(crate) generals: BTreeMap<String, GeneralRules> => [most = 256],
        /// Kinds of unit beside the classes, by name.
        pub(crate) unit_types: Types<UnitTypeDraft> => [omit, most = MOST_UNIT_TYPES],
        /// Kinds of ground beside the built-in terrains, by name.
        pub(crate) terrain_types: Types<TerrainTypeDraft> => [omit, most = MOST_TERRAIN_TYPES],
        /// With it, a unit whose morale falls too low flees.
        pub(crate) routing: Option<RoutingRules> => [omit],
    }
}

section! {
    /// The figures of one class, or of one type of unit.
    pub struct ClassRules from ClassRulesDraft {
        /// Action points a turn.
        pub action_points: u32 => [range = 1..=50],
        /// Soldiers at full strength.
        pub soldiers: u32 => [range = 1..=10000],
        /// The attack of each fighting soldier; 100 is 1.0.
        pub attack_percent: u32 => [range = 1..=2000],
        /// Defence, to which the terrain's is added.
        pub defence: u32 => [range = 0..=1000],
        /// The most soldiers that fight at once.
        pub frontage: u32 => [range = 1..=1000],
        /// How far it attacks, in hexes.
        pub range: u32 => [range = 1..=8],
        /// Action points for an attack or a siege.
        pub attack_cost: u32 => [range = 1..=50],
        /// The distance at which it makes out a unit's presence. Nearer hexes are in full sight.
        pub vision: u32 => [range = 1..=12],
        /// The share of its attack that tells against a castle.
        pub siege_percent: u32 => [range = 1..=500],
        /// What it can do, without repeats.
        pub behaviours: Vec<Behaviour>,
        /// Its factor on the casualties that it deals to each class or type. A type's entry wins.
        pub(crate) against_percent: Factors => [omit, range = 1..=1000],
        /// Impassable terrains that it may enter, with the types that are based on them.
        pub(crate) enters: Option<Vec<TypeName<Terrain>>> => [most = Ground::KINDS],
        /// The only terrains that it may enter, with the types that are based on them.
        pub(crate) enters_only: Option<Vec<TypeName<Terrain>>> => [least = 1, most = Ground::KINDS],
        /// Every hex costs it 1 and may be entered, and zones of control do not stop it.
        pub(crate) flies: Option<bool>,
        /// The least distance at which it attacks; by default 1. With more, it never counters.
        pub(crate) min_range: Option<u32> => [range = 1..=8],
        /// It needs no line of fire, only a target in its side's full sight.
        pub(crate) indirect: Option<bool>,
        /// Its chance to hit, less the `cover_percent` of the target's terrain; by default 100.
        pub(crate) hit_percent: Option<u32> => [range = 1..=200],
        /// With it, the unit can heal another once a turn.
        pub(crate) heals: Option<HealRules>,
    }
    varied by UnitTypeDraft {
        /// The class that it starts from, and whose limits it keeps.
        pub(crate) base: Field<Option<Class>> => [omit],
        /// Its sign in pictures; by default its initial.
        pub(crate) symbol: Option<String> => [omit, chars = 1..=3],
    }
}

section! {
    /// The figures of one terrain.
    pub struct TerrainRules from TerrainRulesDraft {
        /// The cost of entering; 100 is one action point.
        pub cost_percent: u32 => [range = 25..=2000],
        /// Added to the defence of a unit that stands here.
        pub defence: u32 => [range = 0..=1000],
        /// Shots go downhill from a greater height and uphill from a lesser.
        pub height: u32 => [range = 0..=100],
        /// Added to the vision of a unit that stands here.
        pub vision: i32 => [range = -4..=4],
        /// Each class's or type's factor on the cost. A type's entry wins.
        pub(crate) move_factors: Factors => [name = "move_percent", range = 25..=1000],
        /// Each class's or type's factor on the casualties that it deals from here.
        pub(crate) combat_factors: Factors => [name = "combat_percent", range = 1..=500],
        /// Taken from the chance to hit a unit that stands here; by default 0.
        pub(crate) cover_percent: Option<u32> => [range = 0..=100],
        /// Soldiers that a unit here regains as its turn starts; by default 0.
        pub(crate) heals: Option<u32> => [range = 0..=10000],
        /// Morale that a unit here gains, or loses, as its turn starts; by default 0.
        pub(crate) morale: Option<i32> => [range = -100..=100],
    }
    varied by TerrainTypeDraft {
        /// The terrain that it starts from. It is passable if that is.
        pub(crate) base: Field<Option<Terrain>> => [omit],
        /// Its letter in a scenario's rows, which no other terrain may have.
        pub(crate) letter: Field<Option<String>> => [omit, chars = 1..=1, expected = "one character"],
        /// Its colour in pictures, such as `"#7ab8e0"`; by default its base's.
        pub(crate) colour: Option<String> => [omit, alias = "color"],
        /// Whether it hides what is behind it and stops shots; by default as its base does.
        pub(crate) blocks_sight: Option<bool> => [omit],
    }
}

section! {
    /// The factors of the casualty formula.
    pub struct CombatRules from CombatDraft {
        /// The factor on every blow.
        pub base_percent: u32 => [range = 1..=100],
        /// For a blow on a flank.
        pub flank_percent: u32 => [range = 100..=500],
        /// For a blow on the rear.
        pub rear_percent: u32 => [range = 100..=500],
        /// For a shot from higher ground.
        pub downhill_percent: u32 => [range = 100..=500],
        /// For a shot from lower ground.
        pub uphill_percent: u32 => [range = 1..=100],
        /// The share of their attack with which survivors strike back.
        pub counter_percent: u32 => [range = 1..=200],
        /// The share of its damage that a disrupted unit deals.
        pub disrupted_damage_percent: u32 => [range = 1..=100],
        /// The share of its defence that a disrupted unit keeps.
        pub disrupted_defence_percent: u32 => [range = 0..=100],
    }
}

section! {
    /// How morale, which runs from 0 to 100, is lost and regained.
    pub struct MoraleRules from MoraleDraft {
        /// The share of its damage that a unit deals at morale 0. It rises evenly to 100.
        pub floor_percent: u32 => [range = 1..=100],
        /// Morale that losing every soldier would cost; smaller losses cost their share.
        pub loss: u32 => [range = 0..=1000],
        /// More morale lost to a blow on a flank.
        pub flank_loss: u32 => [range = 0..=100],
        /// More morale lost to a blow on the rear.
        pub rear_loss: u32 => [range = 0..=100],
        /// Morale regained by an unengaged unit as its turn ends.
        pub recovery: u32 => [range = 0..=100],
    }
}

section! {
    /// Will, which pays for charges and breakaways.
    pub struct WillRules from WillDraft {
        /// The will that every unit starts with.
        pub maximum: u32 => [range = 1..=100],
        /// Will regained as a unit's turn ends.
        pub recovery: u32 => [range = 0..=100],
    }
}

section! {
    /// The cavalry charge.
    pub struct ChargeRules from ChargeDraft {
        /// Its action points.
        pub cost: u32 => [range = 1..=50],
        /// The will that it spends.
        pub will: u32 => [range = 0..=100],
        /// Its factor on casualties.
        pub casualties_percent: u32 => [range = 1..=500],
    }
}

section! {
    /// The cavalry's attempt to leave a zone of control.
    pub struct BreakawayRules from BreakawayDraft {
        /// Its action points, whether or not it succeeds.
        pub cost: u32 => [range = 1..=50],
        /// The will needed to try.
        pub minimum_will: u32 => [range = 0..=100],
        /// The will that a success spends.
        pub will: u32 => [range = 0..=100],
    }
}

section! {
    /// Action points for the small commands.
    pub struct CostRules from CostDraft {
        /// For each 60° turned.
        pub rotate: u32 => [range = 1..=50],
        /// For entering a castle.
        pub enter_garrison: u32 => [range = 1..=50],
        /// For leaving one.
        pub exit_garrison: u32 => [range = 1..=50],
    }
}

section! {
    /// The figures of every castle.
    pub struct CastleRules from CastleRulesDraft {
        /// The siege damage that fells it.
        pub health: u32 => [range = 1..=1000000],
        /// Its vision, as a unit's.
        pub vision: u32 => [range = 1..=12],
        /// How far it shoots.
        pub range: u32 => [range = 1..=8],
        /// How many units it holds.
        pub garrison: u32 => [range = 0..=100],
        /// Soldiers killed by its shot.
        pub kills: u32 => [range = 1..=10000],
        /// More killed, as a share of the archers inside.
        pub archer_percent: u32 => [range = 0..=100],
    }
}

section! {
    /// What a general gives the unit that it joins. The bonuses of several add up.
    pub struct GeneralRules from GeneralDraft {
        /// Raises the casualties dealt.
        pub attack_percent: u32 => [range = 0..=50],
        /// Lowers the casualties taken, by 90 at most in all.
        pub defence_percent: u32 => [range = 0..=50],
        /// Added to morale when dealing damage, up to 100.
        pub morale: u32 => [range = 0..=100],
        /// Added to vision.
        pub vision: u32 => [range = 0..=4],
    }
}

section! {
    /// When a unit is routed, and when it rallies.
    pub struct RoutingRules from RoutingDraft {
        /// A unit whose morale falls under this is routed. It is 30 unless given.
        pub below: u32 => [range = 0..=100],
        /// A routed unit rallies once it has this much. It is 50 unless given.
        pub rally: u32 => [range = 0..=100],
    }
}

optional_section!(RoutingRules from RoutingDraft = RoutingRules { below: 30, rally: 50 });

section! {
    /// What a healer's `heal` does.
    pub struct HealRules from HealDraft {
        /// The most soldiers that the target regains. It is 10 unless given; 0 takes healing away.
        pub soldiers: u32 => [range = 0..=10000],
        /// How far off the target may be. It is 1 unless given.
        pub range: u32 => [range = 1..=8],
        /// Its action points. It is 2 unless given.
        pub cost: u32 => [range = 1..=50],
    }
}

optional_section!(HealRules from HealDraft = HealRules { soldiers: 10, range: 1, cost: 2 });

impl TerrainRules {
    /// Those of an impassable terrain, for the types that can enter it, until a file says otherwise.
    pub(super) fn of_impassable(terrain: Terrain) -> Self {
        let height = if terrain == Terrain::Mountains { 4 } else { 1 };
        Self { cost_percent: 100, height, ..Self::blank() }
    }
}
