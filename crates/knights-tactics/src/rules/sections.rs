//! The groups of figures in a rules file, each figure with its limits.
//!
//! The limits keep every product in the casualty formula within 128 bits.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use crate::{Behaviour, Class};

/// A group of whole numbers that the reader fills by name.
pub(super) trait Section {
    fn numbers(&mut self) -> Vec<(&'static str, RangeInclusive<u32>, &mut u32)>;
}

macro_rules! section {
    (
        $(#[$meta:meta])*
        $name:ident {
            $($(#[$doc:meta])* $field:ident: $low:literal..=$high:literal,)+
        }
        $(and { $($(#[$extra_doc:meta])* $extra:ident: $type:ty,)+ })?
    ) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
        #[non_exhaustive]
        pub struct $name {
            $(
                $(#[$doc])*
                #[cfg_attr(feature = "schema", schemars(range(min = $low, max = $high)))]
                pub $field: u32,
            )+
            $($($(#[$extra_doc])* pub $extra: $type,)+)?
        }

        impl $name {
            pub(super) fn blank() -> Self {
                Self { $($field: $low,)+ $($($extra: Default::default(),)+)? }
            }
        }

        impl Section for $name {
            fn numbers(&mut self) -> Vec<(&'static str, RangeInclusive<u32>, &mut u32)> {
                vec![$((stringify!($field), $low..=$high, &mut self.$field)),+]
            }
        }
    };
}

section! {
    /// The figures of one class.
    ClassRules {
        /// Action points a turn.
        action_points: 1..=50,
        /// Soldiers at full strength.
        soldiers: 1..=10000,
        /// The attack of each fighting soldier; 100 is 1.0.
        attack_percent: 1..=2000,
        /// Defence, to which the terrain's is added.
        defence: 0..=1000,
        /// The most soldiers that fight at once.
        frontage: 1..=1000,
        /// How far it attacks, in hexes.
        range: 1..=8,
        /// Action points for an attack or a siege.
        attack_cost: 1..=50,
        /// The distance at which it makes out a unit's presence. Nearer hexes are in full sight.
        vision: 1..=12,
        /// The share of its attack that tells against a castle.
        siege_percent: 1..=500,
    } and {
        /// What it can do, without repeats.
        behaviours: Vec<Behaviour>,
    }
}

section! {
    /// The figures of one passable terrain.
    TerrainRules {
        /// The cost of entering; 100 is one action point.
        cost_percent: 25..=2000,
        /// Added to the defence of a unit that stands here.
        defence: 0..=1000,
        /// Shots go downhill from a greater height and uphill from a lesser.
        height: 0..=100,
    } and {
        /// Added to the vision of a unit that stands here.
        vision: i32,
        /// Each class's factor on the cost.
        move_percent: BTreeMap<Class, u32>,
        /// Each class's factor on the casualties that it deals from here.
        combat_percent: BTreeMap<Class, u32>,
    }
}

section! {
    /// The factors of the casualty formula.
    CombatRules {
        /// The factor on every blow.
        base_percent: 1..=100,
        /// For a blow on a flank.
        flank_percent: 100..=500,
        /// For a blow on the rear.
        rear_percent: 100..=500,
        /// For a shot from higher ground.
        downhill_percent: 100..=500,
        /// For a shot from lower ground.
        uphill_percent: 1..=100,
        /// The share of their attack with which survivors strike back.
        counter_percent: 1..=200,
        /// The share of its damage that a disrupted unit deals.
        disrupted_damage_percent: 1..=100,
        /// The share of its defence that a disrupted unit keeps.
        disrupted_defence_percent: 0..=100,
    }
}

section! {
    /// How morale, which runs from 0 to 100, is lost and regained.
    MoraleRules {
        /// The share of its damage that a unit deals at morale 0. It rises evenly to 100.
        floor_percent: 1..=100,
        /// Morale that losing every soldier would cost; smaller losses cost their share.
        loss: 0..=1000,
        /// More morale lost to a blow on a flank.
        flank_loss: 0..=100,
        /// More morale lost to a blow on the rear.
        rear_loss: 0..=100,
        /// Morale regained by an unengaged unit as its turn ends.
        recovery: 0..=100,
    }
}

section! {
    /// Will, which pays for charges and breakaways.
    WillRules {
        /// The will that every unit starts with.
        maximum: 1..=100,
        /// Will regained as a unit's turn ends.
        recovery: 0..=100,
    }
}

section! {
    /// The cavalry charge.
    ChargeRules {
        /// Its action points.
        cost: 1..=50,
        /// The will that it spends.
        will: 0..=100,
        /// Its factor on casualties.
        casualties_percent: 1..=500,
    }
}

section! {
    /// The cavalry's attempt to leave a zone of control.
    BreakawayRules {
        /// Its action points, whether or not it succeeds.
        cost: 1..=50,
        /// The will needed to try.
        minimum_will: 0..=100,
        /// The will that a success spends.
        will: 0..=100,
    }
}

section! {
    /// Action points for the small commands.
    CostRules {
        /// For each 60° turned.
        rotate: 1..=50,
        /// For entering a castle.
        enter_garrison: 1..=50,
        /// For leaving one.
        exit_garrison: 1..=50,
    }
}

section! {
    /// The figures of every castle.
    CastleRules {
        /// The siege damage that fells it.
        health: 1..=1000000,
        /// Its vision, as a unit's.
        vision: 1..=12,
        /// How far it shoots.
        range: 1..=8,
        /// How many units it holds.
        garrison: 0..=100,
        /// Soldiers killed by its shot.
        kills: 1..=10000,
        /// More killed, as a share of the archers inside.
        archer_percent: 0..=100,
    }
}

section! {
    /// What a general gives the unit that it joins. The bonuses of several add up.
    GeneralRules {
        /// Raises the casualties dealt.
        attack_percent: 0..=50,
        /// Lowers the casualties taken, by 90 at most in all.
        defence_percent: 0..=50,
        /// Added to morale when dealing damage, up to 100.
        morale: 0..=100,
        /// Added to vision.
        vision: 0..=4,
    }
}
