//! The answer about a battle, and how hard to work for it.

use hexgeo_files::draft;
use serde::Serialize;

use super::order::{ATTACKER, DEFENDER, Endings, Order};
use super::{Battle, exact, sample};
use crate::random::{Purpose, rng_for};
use crate::{CombatClass, PlayerId};

/// How hard to work on a battle. Both limits are counted, not timed, so the answer is the same on
/// every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effort {
    /// The most work for exact odds, in millions of steps; a million take about a millisecond.
    /// With 0, the battle is sampled.
    pub budget: u32,
    /// The battles to fight if that is not enough; at least 1.
    pub samples: u32,
    /// The dice of those battles.
    pub seed: u64,
}

impl Effort {
    /// The most [`samples`](Self::samples); more are taken as this many.
    pub const MAX_SAMPLES: u32 = 10_000_000;

    const USUAL: Self = Self { budget: 4000, samples: 40_000, seed: 1 };
}

/// A budget of 4,000, then 40,000 samples from seed 1.
impl Default for Effort {
    fn default() -> Self {
        Self::USUAL
    }
}

draft! {
    /// How hard to work on a battle.
    struct EffortDraft {
        /// The most work for exact odds, in millions of steps. With 0, the battle is sampled.
        budget: u32 = Effort::USUAL.budget,
        /// The battles to fight if that is not enough.
        samples: u32 = Effort::USUAL.samples => [range = 1..=Effort::MAX_SAMPLES],
        /// The dice of those battles.
        seed: hexgeo_files::Seed = hexgeo_files::Seed(Effort::USUAL.seed),
    }
}

hexgeo_files::checked!(
    Effort as EffortDraft,
    |EffortDraft { budget, samples, seed }, _| Some(Effort { budget, samples, seed: seed.0 }),
    |&Effort { budget, samples, seed }| {
        EffortDraft { budget, samples, seed: hexgeo_files::Seed(seed) }
    }
);

/// How a [`Battle`] may end.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct BattleOdds {
    /// The chance that the attacker destroys every defending ship.
    pub attacker_wins: f64,
    /// The rest, stalemates included.
    pub defender_wins: f64,
    /// The chance that both sides are left with ships and no cannon. The attacker's are then lost.
    pub stalemate: f64,
    /// Whether the battle was solved. If not, it was sampled.
    pub exact: bool,
    /// How it was sampled, unless it is exact.
    pub sample: Option<Sample>,
    /// The attacker's kinds of ship, as listed.
    pub attacker: Vec<Survivors>,
    /// The defender's.
    pub defender: Vec<Survivors>,
}

/// What may be left of one kind of ship.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Survivors {
    /// Whose they are, if the battle says.
    pub player: Option<PlayerId>,
    /// Their class.
    pub class: CombatClass,
    /// How many begin the battle.
    pub count: u8,
    /// The chance that at least 1 survives, at least 2, and so on up to all.
    pub survive: Vec<f64>,
}

/// The battles behind odds that are not exact. In them, players assign hits by a rule of thumb.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Sample {
    /// How many were fought.
    pub battles: u32,
    /// The 95% Wilson interval of the attacker's chance. It covers the luck of the dice alone.
    pub interval: [f64; 2],
}

impl Sample {
    fn new(wins: f64, battles: u32) -> Self {
        const Z: f64 = 1.959_963_984_540_054;
        let n = f64::from(battles);
        let spread = Z * (wins * (n - wins) / n + Z * Z / 4.0).sqrt();
        let end = |spread: f64| (wins + Z * Z / 2.0 + spread) / (n + Z * Z);
        Self {
            battles,
            interval: [end(-spread).clamp(0.0, wins / n), end(spread).clamp(wins / n, 1.0)],
        }
    }
}

impl Battle {
    /// The odds if each player assigns hits for the best chance to win. They are exact unless the
    /// battle is too large for the default [`Effort`].
    pub fn odds(&self) -> BattleOdds {
        self.odds_with(Effort::default())
    }

    /// [`odds`](Self::odds) within other limits. Memory stays under 512 MiB whatever they are.
    pub fn odds_with(&self, effort: Effort) -> BattleOdds {
        let order = Order::of(self);
        if let Some(endings) = exact::solve(&order, u64::from(effort.budget) * 1_000_000) {
            return self.summary(&order, &endings, None);
        }
        let battles = effort.samples.clamp(1, Effort::MAX_SAMPLES);
        let (endings, battles) =
            sample::sample(&order, battles, rng_for(effort.seed, Purpose::Dice));
        self.summary(&order, &endings, Some(Sample::new(endings.attacker_wins, battles)))
    }

    fn summary(&self, order: &Order, endings: &Endings, sample: Option<Sample>) -> BattleOdds {
        let defender_wins = endings.defender_wins + endings.stalemate;
        let chance = |weight: f64| (weight / (endings.attacker_wins + defender_wins)).min(1.0);
        let survivors = |side: usize, force: &super::Force| {
            let kinds = force.ships.iter().enumerate().map(|(listed, squadron)| {
                let (class, count) = (squadron.class, squadron.count);
                let kind = order.sides[side].kinds.iter().position(|kind| kind.listed == listed);
                let counts = kind.map_or(&[][..], |kind| &endings.survivors[side][kind]);
                let at_least = |least: u8| chance(counts[least.into()..].iter().sum());
                let survive = (1..=count).map(at_least).collect();
                Survivors { player: force.player, class, count, survive }
            });
            kinds.collect()
        };
        BattleOdds {
            attacker_wins: chance(endings.attacker_wins),
            defender_wins: chance(defender_wins),
            stalemate: chance(endings.stalemate),
            exact: sample.is_none(),
            sample,
            attacker: survivors(ATTACKER, &self.attacker),
            defender: survivors(DEFENDER, &self.defender),
        }
    }
}
