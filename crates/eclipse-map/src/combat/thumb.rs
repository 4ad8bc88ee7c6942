//! The rule of thumb by which a sampled player assigns hits.
//!
//! If the enemy's ships are destroyed one after another, each fires until its turn comes. All that
//! they fire is least when they go in order of firepower over the time that they take to destroy
//! (Smith's rule). Each hit goes where it takes the most from that sum for the damage spent.

use super::order::{Health, Order, Volley};
use super::targeting::{ByDamage, Hits, damage_of, dice_for, strike};
use crate::Force;

/// The rounds of its fire that destroying a ship now saves, beyond the time that it takes. This
/// came closest to the exact odds of random battles.
const HEAD_START: f64 = 0.15;

/// Stands for no weapon, so that an unarmed ship is still a target, and no time is endless.
const TRACE: f64 = 1e-3;

/// One kind of ship, as a target.
struct Target {
    /// The damage that one ship may be expected to do in a round.
    firepower: f64,
    /// What destroying one now saves, with the missiles that it has not fired.
    bounty: f64,
    /// The rounds that it takes to destroy one, by the damage needed.
    rounds: Vec<f64>,
}

/// The rule for one volley.
pub(super) struct Thumb<'a> {
    order: &'a Order,
    volley: &'a Volley,
    targets: Vec<Target>,
}

/// For each of one ship's dice: the damage of a hit, and the hits of a volley on average.
fn hit_rates(volley: &Volley, need: u8) -> impl Iterator<Item = (u8, f64)> {
    let pieces = volley.dice.iter().map(|damage| volley.pieces(damage));
    pieces.map(move |(damage, pieces)| (damage, f64::from(pieces * (7 - need)) / 6.0))
}

/// The damage that one ship may expect of a volley, against any ship of the other side.
fn firepower(order: &Order, volley: &Volley) -> f64 {
    let (mut sum, mut ships) = (0.0, 0.0);
    for (kind, &need) in order.sides[volley.target()].kinds.iter().zip(&volley.needs) {
        let useful =
            |(damage, rate): (u8, f64)| rate * f64::from(damage.min(kind.blueprint.hull + 1));
        sum += kind.slots().len() as f64 * hit_rates(volley, need).map(useful).sum::<f64>();
        ships += kind.slots().len() as f64;
    }
    sum / ships
}

/// The rounds in which all the cannons aimed at a side do each amount of damage to one kind.
fn rounds(order: &Order, side: usize, kind: usize) -> Vec<f64> {
    let mut rates = vec![(1, TRACE)];
    for volley in order.volleys[order.missiles..].iter().filter(|it| it.target() == side) {
        let ships = order.firing(volley).slots().len() as f64;
        rates.extend(hit_rates(volley, volley.needs[kind]).map(|(it, rate)| (it, rate * ships)));
    }
    let (all, mut rounds) = (rates.iter().map(|&(_, rate)| rate).sum::<f64>(), vec![0.0]);
    for left in 1..=order.sides[side].kinds[kind].blueprint.hull + 1 {
        let rest =
            |&(damage, rate): &(u8, f64)| rate * rounds[usize::from(left.saturating_sub(damage))];
        rounds.push((1.0 + rates.iter().map(rest).sum::<f64>()) / all);
    }
    rounds
}

impl<'a> Thumb<'a> {
    pub(super) fn of(order: &'a Order, index: usize) -> Self {
        let volley = &order.volleys[index];
        let side = volley.target();
        let targets = (0..order.sides[side].kinds.len()).map(|kind| {
            let of = |volleys: &[Volley]| {
                let own = volleys.iter().find(|it| (it.side, it.kind) == (side, kind));
                own.map_or(0.0, |own| firepower(order, own))
            };
            let firepower = of(&order.volleys[order.missiles..]) + TRACE;
            let missiles = of(order.volleys.get(index + 1..order.missiles).unwrap_or_default());
            let bounty = HEAD_START * firepower + missiles;
            Target { firepower, bounty, rounds: rounds(order, side, kind) }
        });
        Self { order, volley, targets: targets.collect() }
    }

    pub(super) fn assign(&self, mut health: Health, mut hits: Hits) -> Health {
        let (kinds, needs) = (&self.order.sides[self.volley.target()].kinds, &self.volley.needs);
        loop {
            // Each ship's rounds and firepower, by its slot. One that is gone takes no rounds.
            let (mut ships, mut best) = ([(0.0, 0.0); Force::MAX_SHIPS], None);
            let ships = &mut ships[..kinds.last().map_or(0, |kind| kind.slots().end)];
            for (kind, target) in kinds.iter().zip(&self.targets) {
                for slot in kind.slots() {
                    ships[slot] = (target.rounds[usize::from(health.0[slot])], target.firepower);
                }
            }
            for ((kind, target), &need) in kinds.iter().zip(&self.targets).zip(needs) {
                let dice = hits.reaching(need);
                for slot in health.targets(kind).filter(|_| damage_of(dice) > 0) {
                    let worth = target.worth(ships, slot, health.0[slot], dice);
                    if best.is_none_or(|(best, _)| worth > best) {
                        best = Some((worth, (kind, slot, need)));
                    }
                }
            }
            let Some((_, (kind, slot, need))) = best else { return health };
            strike(&mut health, kind, slot, need, &mut hits);
        }
    }
}

impl Target {
    /// The enemy's fire that striking a ship saves, for each point of damage that it takes.
    fn worth(&self, ships: &[(f64, f64)], slot: usize, left: u8, dice: ByDamage) -> f64 {
        let spent = damage_of(dice_for(left, dice));
        let after = self.rounds[usize::from(left).saturating_sub(spent.into())];
        // Of two ships, one fires while the other is destroyed, whichever does less harm. The ship
        // paired with itself stands for its fire while it is the target.
        let harm =
            |rounds: f64, (theirs, fire): (f64, f64)| (rounds * fire).min(theirs * self.firepower);
        let saved = |&other| harm(ships[slot].0, other) - harm(after, other);
        let bounty = if spent >= left.into() { self.bounty } else { 0.0 };
        (ships.iter().map(saved).sum::<f64>() + bounty) / f64::from(spent)
    }
}
