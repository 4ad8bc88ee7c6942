//! The odds of exploring, for all of a player's zones and with a fleet in mind.

use std::collections::BTreeSet;

use hexgeo::Hex;
use hexgeo_files::draft;
use serde::Serialize;

use super::attack::Counts;
use crate::{Ability, ActionError, Battle, CombatClass, Odds, Opponent, PlayerId, View};

draft! {
    /// Whose odds of exploring to give, for [`View::prospects`].
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    #[non_exhaustive]
    pub struct OddsQuery {
        /// The explorer.
        pub player: PlayerId,
        /// Only this zone. If left out: the zone of a second tile that may be drawn, or else all.
        pub zone: Option<Hex> => [omit],
        /// The odds of the first tile alone.
        pub one_at_a_time: bool => [omit],
        /// Also the chance that the ships which can leave this sector beat what may be there.
        pub from: Option<Hex> => [omit],
    }
}

impl OddsQuery {
    /// Every zone of this player.
    pub fn new(player: PlayerId) -> Self {
        Self { player, zone: None, one_at_a_time: false, from: None }
    }
}

/// How a fleet would fare against the ancients of a tile that may be drawn.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Encounter {
    /// The number of ancients.
    pub ancients: u8,
    /// The chance that the fleet beats them; 1 if they are not hostile to it.
    pub wins: f64,
    /// Whether that is exact, and not from a sample.
    pub exact: bool,
}

impl View {
    /// [`explore_odds`](Self::explore_odds) for the zones that the query asks about.
    ///
    /// ```
    /// use eclipse_map::{Galaxy, Hex, OddsQuery, PlayerId, Setup};
    ///
    /// let galaxy = Galaxy::new(&Setup::new(2).with_species(["orion"]), 1)?;
    /// let mut query = OddsQuery::new(PlayerId::new(1));
    /// (query.zone, query.from) = (Some(Hex::new(1, 0)), Some(Hex::new(2, 0)));
    /// let odds = &galaxy.prospects(&query)?[0];
    /// assert_eq!(odds.encounters().len(), 2);
    /// assert!((0.5..0.7).contains(&odds.victory().unwrap()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Why the player cannot explore a named zone, or has no ships to bring from `from`.
    pub fn prospects(&self, query: &OddsQuery) -> Result<Vec<Odds<'_>>, ActionError> {
        let &OddsQuery { player, zone, one_at_a_time, from } = query;
        self.check_player(player)?;
        let open = self.hand.filter(|hand| hand.player == player && hand.may_draw_second);
        let cells = match zone.or(open.map(|hand| hand.zone)) {
            Some(cell) => vec![cell],
            None => self.explorable_zones(player).iter().map(|zone| zone.cell).collect(),
        };
        let mut prospects = Vec::new();
        for cell in cells {
            let odds = self.explore_odds(player, cell)?;
            prospects.push(if one_at_a_time { odds.of_first_tile() } else { odds });
        }
        if let Some(from) = from {
            let met = prospects.iter().flat_map(Odds::ancient_counts).collect();
            let encounters = self.encounters(player, from, met)?;
            prospects.iter_mut().for_each(|odds| odds.meet(&encounters));
        }
        Ok(prospects)
    }

    fn encounters(
        &self,
        player: PlayerId,
        from: Hex,
        counts: BTreeSet<u8>,
    ) -> Result<Vec<Encounter>, ActionError> {
        let fleet = self.force(Opponent::Player(player), self.free_ships(player, from)?)?;
        let encounter = |ancients: u8| {
            let mut counts = Counts::default();
            if !self.has_ability(player, Ability::AncientTruce) {
                counts[CombatClass::Ancient as usize] = ancients.into();
            }
            let defender = self.force(Opponent::Neutral, counts)?;
            let odds = Battle { attacker: fleet.clone(), defender }.odds();
            Ok(Encounter { ancients, wins: odds.attacker_wins, exact: odds.exact })
        };
        counts.into_iter().map(encounter).collect()
    }
}
