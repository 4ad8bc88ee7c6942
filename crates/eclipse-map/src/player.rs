use crate::word::words;
use crate::{PlayerId, Sector, Species};

words! {
    /// A technology or a species' trait that changes the rules of the map.
    #[non_exhaustive]
    pub enum Ability {
        /// One wormhole, on either side of an edge, makes a connection.
        WormholeGenerator = "wormhole_generator",
        /// It takes two hostile ships to pin one of the player's.
        CloakingDevice = "cloaking_device",
        /// Exploring draws two tiles, of which one or none is placed (Draco).
        DrawTwo = "draw_two",
        /// Ancients neither pin the player's ships nor keep their discs out (Draco).
        AncientTruce = "ancient_truce",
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
        Ability::ALL.iter().copied().filter(move |&ability| self.contains(ability))
    }
}

impl FromIterator<Ability> for Abilities {
    fn from_iter<I: IntoIterator<Item = Ability>>(abilities: I) -> Self {
        Self(abilities.into_iter().fold(0, |bits, ability| bits | (1 << ability as u8)))
    }
}

/// A player of a game, from [`View::player`](crate::View::player).
#[derive(Clone, Copy, Debug)]
pub struct Player<'a> {
    pub(crate) id: PlayerId,
    pub(crate) species: &'a Species,
    pub(crate) home: &'a Sector,
    pub(crate) abilities: Abilities,
}

impl<'a> Player<'a> {
    /// The player's id.
    pub fn id(&self) -> PlayerId {
        self.id
    }

    /// The player's species.
    pub fn species(&self) -> &'a Species {
        self.species
    }

    /// The sector where the player started, whoever owns it now.
    pub fn home(&self) -> &'a Sector {
        self.home
    }

    /// The abilities that the player has now.
    pub fn abilities(&self) -> impl Iterator<Item = Ability> + use<> {
        self.abilities.iter()
    }
}
