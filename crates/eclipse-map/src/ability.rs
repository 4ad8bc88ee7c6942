use std::fmt;
use std::str::FromStr;

use hexgeo_files::{checked, words};

use crate::ParseError;

/// A technology or a species' trait that changes the rules of the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Ability {
    /// One wormhole, on either side of an edge, makes a connection.
    WormholeGenerator,
    /// It takes two hostile ships to pin one of the player's.
    CloakingDevice,
    /// Exploring draws two tiles, of which one or none is placed (Draco).
    DrawTwo,
    /// Ancients neither pin the player's ships nor keep their discs out (Draco).
    AncientTruce,
    /// Ships may [jump](crate::Action::Jump) to an adjacent sector, whatever the wormholes.
    JumpDrive,
}

// In the order of `Ability::EACH`. `Ability` is not itself declared so, because its `ALL` is fixed.
words! {
    enum AbilityWord {
        WormholeGenerator = "wormhole_generator",
        CloakingDevice = "cloaking_device",
        DrawTwo = "draw_two",
        AncientTruce = "ancient_truce",
        JumpDrive = "jump_drive",
    }
}

impl Ability {
    /// Every ability, in order.
    pub const EACH: &'static [Self] = &[
        Self::WormholeGenerator,
        Self::CloakingDevice,
        Self::DrawTwo,
        Self::AncientTruce,
        Self::JumpDrive,
    ];

    /// The first four of [`EACH`](Self::EACH). This list does not grow, so a program that grants
    /// from it never meets a play that it does not know.
    pub const ALL: &'static [Self] = Self::EACH.split_at(4).0;

    /// The word for it in files and commands.
    pub const fn name(self) -> &'static str {
        AbilityWord::ALL[self as usize].name()
    }
}

checked!(Ability as AbilityWord, |word, _| Some(Ability::EACH[word as usize]), |&ability| {
    AbilityWord::ALL[ability as usize]
});

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads the name in any case and with any separator.
impl FromStr for Ability {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        crate::word::parse(text).map(|word: AbilityWord| Self::EACH[word as usize])
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Abilities(u8);

impl Abilities {
    #[inline]
    pub(crate) fn contains(self, ability: Ability) -> bool {
        self.0 & (1 << ability as u8) != 0
    }

    pub(crate) fn toggle(&mut self, ability: Ability) {
        self.0 ^= 1 << ability as u8;
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Ability> + Clone {
        Ability::EACH.iter().copied().filter(move |&ability| self.contains(ability))
    }
}

impl FromIterator<Ability> for Abilities {
    fn from_iter<I: IntoIterator<Item = Ability>>(abilities: I) -> Self {
        Self(abilities.into_iter().fold(0, |bits, ability| bits | (1 << ability as u8)))
    }
}
