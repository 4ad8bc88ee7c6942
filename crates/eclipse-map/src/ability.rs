use crate::word::words;

words! {
    /// A technology or a species' trait that changes the rules of the map, or of a battle.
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
        /// Ships may [jump](crate::Action::Jump) to an adjacent sector, whatever the wormholes.
        JumpDrive = "jump_drive",
        /// In a battle, the 4 damage of a cannon may be shared out among ships.
        AntimatterSplitter = "antimatter_splitter",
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
