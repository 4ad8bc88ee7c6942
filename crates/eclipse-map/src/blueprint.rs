//! The figures that a ship fights with.

use std::collections::BTreeMap;
use std::fmt;

use hexgeo_files::{checked, draft};

use crate::ShipClass;
use crate::word::words;

words! {
    /// A class of ship in a battle: a player's, or a neutral one.
    #[non_exhaustive]
    pub enum CombatClass {
        /// A player's interceptor.
        Interceptor = "interceptor" | "interceptors",
        /// A player's cruiser.
        Cruiser = "cruiser" | "cruisers",
        /// A player's dreadnought.
        Dreadnought = "dreadnought" | "dreadnoughts",
        /// A player's starbase.
        Starbase = "starbase" | "starbases",
        /// An ancient.
        Ancient = "ancient" | "ancients",
        /// A guardian.
        Guardian = "guardian" | "guardians",
        /// The defender of the galactic centre.
        Defender = "defender" | "gcds",
    }
}

impl CombatClass {
    /// Whether no player owns such ships. They assign their hits by a fixed rule.
    pub const fn is_neutral(self) -> bool {
        matches!(self, Self::Ancient | Self::Guardian | Self::Defender)
    }

    /// The order in which neutral ships choose their targets, the greatest first.
    pub(crate) const fn size(self) -> u8 {
        match self {
            Self::Interceptor => 0,
            Self::Starbase => 1,
            Self::Ancient => 2,
            Self::Cruiser => 3,
            Self::Guardian => 4,
            Self::Dreadnought => 5,
            Self::Defender => 6,
        }
    }
}

impl From<ShipClass> for CombatClass {
    fn from(class: ShipClass) -> Self {
        match class {
            ShipClass::Interceptor => Self::Interceptor,
            ShipClass::Cruiser => Self::Cruiser,
            ShipClass::Dreadnought => Self::Dreadnought,
            ShipClass::Starbase => Self::Starbase,
        }
    }
}

/// The most damage that one die does.
pub(crate) const MAX_DAMAGE: u8 = 4;

/// The dice of one ship's cannons, or of its missiles.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Dice([u8; MAX_DAMAGE as usize]);

impl Dice {
    /// No dice.
    pub const NONE: Self = Self([0; MAX_DAMAGE as usize]);

    /// The most dice: two for each part of a dreadnought.
    pub const MAX: usize = 16;

    /// One die for each damage listed. `None` unless each is 1 to 4, and there are at most
    /// [`MAX`](Self::MAX).
    pub fn new(damage: &[u8]) -> Option<Self> {
        let mut counts = Self::NONE.0;
        for &damage in Some(damage).filter(|list| list.len() <= Self::MAX)? {
            *counts.get_mut(usize::from(damage.checked_sub(1)?))? += 1;
        }
        Some(Self(counts))
    }

    /// The damage of each die, the least first.
    pub fn iter(self) -> impl Iterator<Item = u8> + Clone {
        self.by_damage().flat_map(|(damage, count)| std::iter::repeat_n(damage, count.into()))
    }

    /// Each damage that some die does, with the number of such dice.
    pub(crate) fn by_damage(self) -> impl DoubleEndedIterator<Item = (u8, u8)> + Clone {
        (1..=MAX_DAMAGE).zip(self.0).filter(|&(_, count)| count > 0)
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

checked!(Dice as Vec<u8> => [range = 1..=MAX_DAMAGE, most = Dice::MAX,
        expected = "the damage of one die, from 1 to 4"],
    |damage, _| Dice::new(&damage), |dice| dice.iter().collect());

/// What a class of ship has in a battle, all its parts added up. [`Refit`] gives the ranges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
#[non_exhaustive]
pub struct Blueprint {
    /// The higher fires first.
    pub initiative: i8,
    /// The damage that a ship survives.
    pub hull: u8,
    /// Added to its rolls.
    pub computer: u8,
    /// Taken from the rolls against it.
    pub shield: u8,
    /// Fired in every round.
    pub cannons: Dice,
    /// Fired once, before the first round.
    pub missiles: Dice,
}

draft! {
    /// The figures of a blueprint. One that is left out stays as it is.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct Refit {
        /// The higher fires first, and the defender wins ties. From -9 to 30.
        pub initiative: Option<i8> => [omit, range = Refit::INITIATIVE],
        /// The damage that a ship survives, from 0 to 30.
        pub hull: Option<u8> => [omit, range = Refit::FIGURE],
        /// Added to the ship's rolls, from 0 to 30.
        pub computer: Option<u8> => [omit, range = Refit::FIGURE, alias = "computers"],
        /// Taken from the rolls against the ship, from 0 to 30. Write it without a minus sign.
        pub shield: Option<u8> => [omit, range = Refit::FIGURE, alias = "shields"],
        /// The damage of each die that the ship rolls in every round.
        pub cannons: Option<Dice> => [omit],
        /// The damage of each die that the ship rolls once, before the first round.
        pub missiles: Option<Dice> => [omit],
    }
}

impl Refit {
    pub(crate) const INITIATIVE: std::ops::RangeInclusive<i8> = -9..=30;
    pub(crate) const FIGURE: std::ops::RangeInclusive<u8> = 0..=30;
}

impl From<Blueprint> for Refit {
    fn from(blueprint: Blueprint) -> Self {
        Self {
            initiative: Some(blueprint.initiative),
            hull: Some(blueprint.hull),
            computer: Some(blueprint.computer),
            shield: Some(blueprint.shield),
            cannons: Some(blueprint.cannons),
            missiles: Some(blueprint.missiles),
        }
    }
}

impl Blueprint {
    /// The same with the figures that `refit` gives.
    #[must_use]
    pub fn with(self, refit: Refit) -> Self {
        Self {
            initiative: refit.initiative.unwrap_or(self.initiative),
            hull: refit.hull.unwrap_or(self.hull),
            computer: refit.computer.unwrap_or(self.computer),
            shield: refit.shield.unwrap_or(self.shield),
            cannons: refit.cannons.unwrap_or(self.cannons),
            missiles: refit.missiles.unwrap_or(self.missiles),
        }
    }

    /// The same with what `refits` has for `class`.
    pub(crate) fn with_entry<C: Ord>(self, refits: &BTreeMap<C, Refit>, class: C) -> Self {
        refits.get(&class).map_or(self, |&refit| self.with(refit))
    }
}
