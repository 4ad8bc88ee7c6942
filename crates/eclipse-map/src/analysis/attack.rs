//! The battle that a galaxy would see in a sector.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use hexgeo::Hex;

use crate::ids::MAX_PLAYERS;
use crate::word::listed;
use crate::{
    Ability, ActionError, Battle, CombatClass, Force, ParseError, PlayerId, Sector, ShipClass,
    Squadron, View,
};

/// A player's fight for a sector, for [`View::battle`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Attack {
    /// The player. Any ships that they have in the sector take part.
    pub player: PlayerId,
    /// The sector.
    pub at: Hex,
    /// The sectors whose ships join them, but for starbases and those that are pinned.
    pub from: Vec<Hex>,
    /// Whom they fight, if the sector holds more than one opponent.
    pub against: Option<Opponent>,
}

impl Attack {
    /// With the ships that the player has in the sector.
    pub fn new(player: PlayerId, at: Hex) -> Self {
        Self { player, at, from: Vec::new(), against: None }
    }

    /// Brings in the ships of one more sector.
    #[must_use]
    pub fn with_fleet(mut self, from: Hex) -> Self {
        self.from.push(from);
        self
    }
}

/// One party in a sector. Each is fought in a battle of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opponent {
    /// Another player's ships.
    Player(PlayerId),
    /// The ancients, the guardians and the defender.
    Neutral,
}

/// A player's number, or `neutral`.
impl fmt::Display for Opponent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Player(player) => player.fmt(f),
            Self::Neutral => f.write_str("neutral"),
        }
    }
}

impl FromStr for Opponent {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let players = (0..MAX_PLAYERS).map(|index| Self::Player(PlayerId::from_index(index)));
        let is_it = |opponent: &Self| opponent.to_string().eq_ignore_ascii_case(text.trim());
        players.chain([Self::Neutral]).find(is_it).ok_or_else(|| ParseError {
            expected: Self::EXPECTED.to_owned(),
            found: text.to_owned(),
        })
    }
}

impl Opponent {
    pub(crate) const EXPECTED: &str = "a player from 1 to 6, or neutral";
}

/// A number of ships for each [`CombatClass`].
pub(super) type Counts = [usize; CombatClass::ALL.len()];

impl View {
    /// The battle for a sector, with everyone's blueprints as they are now. The player attacks,
    /// unless the sector is theirs. Whether the ships can get there is for [`reach`](Self::reach)
    /// to say.
    ///
    /// ```
    /// use eclipse_map::{Attack, Galaxy, Hex, PlayerId, Setup};
    ///
    /// let galaxy = Galaxy::new(&Setup::new(2).with_species(["orion"]), 1)?;
    /// let attack = Attack::new(PlayerId::new(1), Hex::ORIGIN).with_fleet(Hex::new(2, 0));
    /// assert!(galaxy.battle(&attack)?.odds().attacker_wins < 0.001);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a player or a sector does not exist, either side has no ship to fight with or more than
    /// a battle holds, or it is not clear who the opponent is.
    pub fn battle(&self, attack: &Attack) -> Result<Battle, ActionError> {
        let &Attack { player, at: cell, ref from, against } = attack;
        self.check_player(player)?;
        let sector = self.check_sector(cell)?;
        let mut own = self.party(sector, Opponent::Player(player), player);
        for &from in from.iter().filter(|&&from| from != cell).collect::<BTreeSet<_>>() {
            let joining = self.free_ships(player, from)?;
            own.iter_mut().zip(joining).for_each(|(count, more)| *count += more);
        }
        if own == Counts::default() {
            return Err(ActionError::NoAttacker { player, cell });
        }

        let others = self.player_ids().filter(|&other| other != player).map(Opponent::Player);
        let present = |&it: &Opponent| self.party(sector, it, player) != Counts::default();
        let mut opponents: Vec<_> = others.chain([Opponent::Neutral]).filter(present).collect();
        let choices = listed(&opponents);
        opponents.retain(|&opponent| against.is_none_or(|named| named == opponent));
        let opponent = match (opponents.as_slice(), against) {
            (&[opponent], _) => Some(opponent),
            ([], None) => None,
            _ => return Err(ActionError::WhichOpponent { cell, choices }),
        };
        let theirs = opponent.map_or(Ok(Force::default()), |opponent| {
            self.force(opponent, self.party(sector, opponent, player))
        });
        let (own, theirs) = (self.force(Opponent::Player(player), own)?, theirs?);
        Ok(match sector.owner == Some(player) && theirs.player.is_some() {
            true => Battle { attacker: theirs, defender: own },
            false => Battle { attacker: own, defender: theirs },
        })
    }

    /// A party's ships in a sector, as `player` meets them.
    fn party(&self, sector: &Sector, party: Opponent, player: PlayerId) -> Counts {
        let mut counts = Counts::default();
        let mut set = |class: CombatClass, count: u8| counts[class as usize] = count.into();
        if let Opponent::Player(owner) = party {
            sector.ships(owner).iter().for_each(|(class, count)| set(class.into(), count));
        } else {
            let truce = self.has_ability(player, Ability::AncientTruce);
            set(CombatClass::Ancient, if truce { 0 } else { sector.ancients });
            set(CombatClass::Guardian, sector.guardians);
            set(CombatClass::Defender, sector.defender.into());
        }
        counts
    }

    /// The ships that can leave a sector. The smallest are the ones to stay pinned.
    pub(super) fn free_ships(&self, player: PlayerId, cell: Hex) -> Result<Counts, ActionError> {
        let sector = self.check_sector(cell)?;
        let (ships, mut free) = (sector.ships(player), self.unpinned(player, sector) as usize);
        if ships.mobile() == 0 {
            return Err(ActionError::NoFleet { player, cell, present: 0, wanted: 1 });
        } else if free == 0 {
            return Err(ActionError::Pinned { player, cell });
        }
        let mut mobile: Vec<ShipClass> = ShipClass::ALL.to_vec();
        mobile.retain(|class| class.can_move());
        mobile.sort_by_key(|&class| Reverse(CombatClass::from(class).size()));
        let mut counts = Counts::default();
        for class in mobile {
            let leaving = free.min(ships[class].into());
            (counts[CombatClass::from(class) as usize], free) = (leaving, free - leaving);
        }
        Ok(counts)
    }

    pub(super) fn force(&self, party: Opponent, counts: Counts) -> Result<Force, ActionError> {
        let ships = counts.iter().sum();
        if ships > Force::MAX_SHIPS {
            return Err(ActionError::TooManyShips { ships });
        }
        let player = if let Opponent::Player(player) = party { Some(player) } else { None };
        let kinds = CombatClass::ALL.iter().zip(counts).filter(|&(_, count)| count > 0);
        let ships = kinds.filter_map(|(&class, count)| {
            Some(Squadron::new(class, count as u8, self.blueprint(player, class)?))
        });
        let splits = |player| self.has_ability(player, Ability::AntimatterSplitter);
        Ok(Force {
            player,
            ships: ships.collect(),
            antimatter_splitter: player.is_some_and(splits),
        })
    }
}
