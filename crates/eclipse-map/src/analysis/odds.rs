use std::collections::BTreeMap;

use hexgeo::Hex;
use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::{Encounter, Fraction};
use crate::rules::Approach;
use crate::{ActionError, PlayerId, Ring, Square, Tile, View};

/// Some tiles, of which `draws` are taken, any as likely as any other.
#[derive(Clone, Debug)]
struct Pool<'a> {
    tiles: Vec<&'a Tile>,
    draws: u64,
}

/// The exact odds of exploring a zone, from public knowledge alone.
///
/// When two tiles are drawn, a chance is that of at least one of them, and a mean is that of one
/// of them taken at random. [`chance`](Self::chance) and [`mean`](Self::mean) answer any other
/// such question.
///
/// ```
/// use eclipse_map::{Galaxy, Hex, PlayerId, Setup};
///
/// let galaxy = Galaxy::new(&Setup::new(2), 1)?;
/// let odds = galaxy.explore_odds(PlayerId::new(1), Hex::new(1, 0))?;
/// assert_eq!(odds.ancients().to_string(), "1/2");
/// assert_eq!(odds.chance(|tile| tile.points() >= 3).to_string(), "1/5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Odds<'a> {
    zone: Hex,
    ring: Ring,
    approach: Approach,
    /// The stack's candidates, then the discards if the draw gets as far as a reshuffle. Each
    /// has at least as many tiles as draws, and at least one draw.
    pools: Vec<Pool<'a>>,
    /// With a fleet in mind, one for each number of ancients that a tile in the pools has.
    encounters: Option<Vec<Encounter>>,
}

impl View {
    /// The odds if a player explored a zone now. A half-done explore is ignored, except that its
    /// tiles cannot be drawn; but if the player may [draw a second tile](crate::Action::DrawSecond)
    /// for this zone, these are the odds of that one.
    ///
    /// # Errors
    ///
    /// Why the player cannot explore the zone.
    pub fn explore_odds(&self, player: PlayerId, zone: Hex) -> Result<Odds<'_>, ActionError> {
        self.check_player(player)?;
        let (ring, draws) = match self.check_second_draw(player) {
            Ok((hand, ring)) if hand.zone == zone => (ring, 1),
            _ => {
                self.check_explore(player, zone).map(|ring| (ring, self.draw_size(player, ring)))?
            }
        };
        let stack = self.stack(ring);
        // The stack is a random subset of the candidates in random order, so its top tiles are a
        // random sample of them.
        let first = draws.min(stack.len());
        let mut pools = Vec::new();
        if first > 0 {
            pools.push(Pool { tiles: stack.candidate_tiles().collect(), draws: first as u64 });
        }
        if draws > first {
            pools.push(Pool {
                tiles: stack.discarded_tiles().collect(),
                draws: (draws - first) as u64,
            });
        }
        Ok(Odds { zone, ring, approach: self.approach(player, zone), pools, encounters: None })
    }
}

impl Odds<'_> {
    /// The odds of the first tile alone, for those who [draw one at a
    /// time](crate::Action::ExploreFirst).
    #[must_use]
    pub fn of_first_tile(mut self) -> Self {
        self.pools.truncate(1);
        self.pools.iter_mut().for_each(|pool| pool.draws = 1);
        self
    }

    /// The zone.
    pub fn zone(&self) -> Hex {
        self.zone
    }

    /// Whether a wormhole faces it from a sector that the player explores from.
    pub fn is_faced(&self) -> bool {
        !self.approach.faced.is_empty()
    }

    /// The stack that is drawn from.
    pub fn ring(&self) -> Ring {
        self.ring
    }

    /// The number of tiles drawn: 1, or 2 for Draco while two remain.
    pub fn draws(&self) -> usize {
        self.pools.iter().map(|pool| pool.draws as usize).sum()
    }

    /// The chance that a drawn tile has a legal rotation.
    pub fn placeable(&self) -> Fraction {
        self.chance(|tile| !self.approach.rotations(tile.wormholes()).is_empty())
    }

    /// The chance that a drawn tile has ancients.
    pub fn ancients(&self) -> Fraction {
        self.chance(|tile| tile.ancients() > 0)
    }

    /// The chance that a drawn tile has a discovery, guarded or not.
    pub fn discovery(&self) -> Fraction {
        self.chance(Tile::has_discovery)
    }

    /// The mean number of squares of one kind on a drawn tile.
    pub fn expected_squares(&self, square: Square) -> Fraction {
        self.mean(|tile| tile.squares()[square].into())
    }

    /// The mean number of squares of all kinds on a drawn tile.
    pub fn expected_total_squares(&self) -> Fraction {
        self.mean(|tile| tile.squares().total())
    }

    /// The mean victory points of a drawn tile.
    pub fn expected_points(&self) -> Fraction {
        self.mean(|tile| tile.points().into())
    }

    /// How the fleet of an [`OddsQuery`](crate::OddsQuery) fares against each number of ancients
    /// that may be drawn, the fewest first.
    pub fn encounters(&self) -> &[Encounter] {
        self.encounters.as_deref().unwrap_or_default()
    }

    /// The chance that the drawn tile has no ancients, or that the fleet of an
    /// [`OddsQuery`](crate::OddsQuery) beats them. Of two tiles, the easier one counts.
    pub fn victory(&self) -> Option<f64> {
        let encounters = self.encounters.as_ref()?;
        let wins = |tile: &Tile| {
            encounters.iter().find(|it| it.ancients == tile.ancients()).map_or(1.0, |it| it.wins)
        };
        let mut levels: Vec<f64> = encounters.iter().map(|it| it.wins).chain([0.0, 1.0]).collect();
        levels.sort_by(f64::total_cmp);
        // The mean of the best chance is the sum of its steps, each as likely as it is reached.
        let reached = |level: f64| self.chance(|tile| wins(tile) >= level).to_f64();
        Some(levels.windows(2).map(|step| (step[1] - step[0]) * reached(step[1])).sum())
    }

    pub(super) fn ancient_counts(&self) -> impl Iterator<Item = u8> {
        let tiles = self.pools.iter().flat_map(|pool| &pool.tiles);
        tiles.map(|tile| tile.ancients()).filter(|&ancients| ancients > 0)
    }

    pub(super) fn meet(&mut self, encounters: &[Encounter]) {
        let may_be_drawn =
            |it: &&Encounter| self.ancient_counts().any(|count| count == it.ancients);
        self.encounters = Some(encounters.iter().filter(may_be_drawn).copied().collect());
    }

    /// The chance that at least one drawn tile passes a test.
    pub fn chance(&self, mut test: impl FnMut(&Tile) -> bool) -> Fraction {
        let (mut all_fail, mut outcomes) = (1, 1);
        for Pool { tiles, draws } in &self.pools {
            let failing = tiles.iter().filter(|tile| !test(tile)).count() as u64;
            for taken in 0..*draws {
                all_fail *= failing.saturating_sub(taken);
                outcomes *= tiles.len() as u64 - taken;
            }
        }
        Fraction::new(outcomes - all_fail, outcomes)
    }

    /// The mean of a value over a drawn tile.
    pub fn mean(&self, mut value: impl FnMut(&Tile) -> u32) -> Fraction {
        // With two pools, each gives one of the two tiles. 2,000 tiles keep this within 64 bits.
        let (mut sum, mut outcomes) = (0, 1);
        for Pool { tiles, .. } in &self.pools {
            let total: u64 = tiles.iter().map(|tile| u64::from(value(tile))).sum();
            sum = sum * tiles.len() as u64 + total * outcomes;
            outcomes *= tiles.len() as u64;
        }
        Fraction::new(sum, outcomes * self.pools.len() as u64)
    }
}

/// The zone and the standard figures, as `eclipse-map odds` prints them.
impl Serialize for Odds<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let printed = Square::ALL.iter().filter(|&&square| square != Square::Orbital);
        let squares: BTreeMap<_, _> = printed.map(|&s| (s, self.expected_squares(s))).collect();
        let victory = self.victory();
        let mut object =
            serializer.serialize_struct("Odds", if victory.is_some() { 12 } else { 10 })?;
        object.serialize_field("zone", &self.zone)?;
        object.serialize_field("ring", &self.ring)?;
        object.serialize_field("faced", &self.is_faced())?;
        object.serialize_field("draws", &self.draws())?;
        object.serialize_field("placeable", &self.placeable())?;
        object.serialize_field("ancients", &self.ancients())?;
        object.serialize_field("discovery", &self.discovery())?;
        object.serialize_field("expected_points", &self.expected_points())?;
        object.serialize_field("expected_total_squares", &self.expected_total_squares())?;
        object.serialize_field("expected_squares", &squares)?;
        if let Some(victory) = victory {
            object.serialize_field("victory", &victory)?;
            object.serialize_field("encounters", self.encounters())?;
        }
        object.end()
    }
}
