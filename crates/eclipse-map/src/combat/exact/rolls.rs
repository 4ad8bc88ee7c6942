//! All that a volley's dice can show, with the chances.

use super::Budget;
use crate::combat::order::Volley;
use crate::combat::targeting::Hits;

/// Dice of one damage whose faces hit the same kinds of ship.
#[derive(Clone, Copy)]
pub(super) struct Hit {
    /// The lowest such face.
    pub(super) face: u8,
    pub(super) damage: u8,
    /// The dice of this damage that one ship has.
    dice: usize,
    /// How many faces are such hits.
    faces: u8,
}

/// Some hits, with misses on all other dice: an earlier roll, and one hit more.
#[derive(Clone, Copy, Default)]
pub(super) struct Roll {
    pub(super) earlier: usize,
    /// A place in [`Rolls::hits`], no lower than that of the earlier roll.
    pub(super) hit: usize,
    /// How many of the roll's hits are the same as this one, and how many have its damage.
    alike: usize,
    of_damage: usize,
}

pub(super) struct Rolls {
    pub(super) hits: Vec<Hit>,
    /// The first is the one where all miss.
    pub(super) rolls: Vec<Roll>,
    /// For each number of ships, the rolls that they can make, each with its chance.
    pub(super) chances: Vec<Vec<(usize, f64)>>,
}

impl Rolls {
    pub(super) fn of(volley: &Volley, ships: usize, budget: &mut Budget) -> Option<Self> {
        let faces: Vec<u8> = (2..=6).filter(|face| volley.needs.contains(face)).collect();
        let mut hits = Vec::new();
        for (damage, dice) in volley.dice.by_damage().rev() {
            for (&face, next) in faces.iter().zip(faces.iter().skip(1).chain([&7])) {
                hits.push(Hit { face, damage, dice: dice.into(), faces: next - face });
            }
        }

        let (mut rolls, mut earlier) = (vec![Roll::default()], 0);
        while let Some(&last) = rolls.get(earlier) {
            for (hit, &Hit { damage, dice, .. }) in hits.iter().enumerate().skip(last.hit) {
                let alike = 1 + if hit == last.hit { last.alike } else { 0 };
                let of_damage =
                    1 + if damage == hits[last.hit].damage { last.of_damage } else { 0 };
                if of_damage <= dice * ships {
                    budget.spend(200 + 20 * ships as u64, 100 + 32 * ships as u64)?;
                    rolls.push(Roll { earlier, hit, alike, of_damage });
                }
            }
            earlier += 1;
        }

        // The limits on ships and dice keep the chance that all miss above the least float.
        let misses = f64::from(faces.first().map_or(6, |face| face - 1));
        let chances = (0..=ships).map(|ships| {
            let all_miss = (0..ships * volley.dice.iter().count()).map(|_| misses / 6.0).product();
            let mut chances: Vec<f64> = vec![all_miss];
            for &Roll { earlier, hit, alike, of_damage } in &rolls[1..] {
                let missed = (hits[hit].dice * ships + 1).saturating_sub(of_damage);
                let ratio = f64::from(hits[hit].faces) / misses * missed as f64 / alike as f64;
                chances.push(chances[earlier] * ratio);
            }
            chances.into_iter().enumerate().filter(|&(_, chance)| chance > 0.0).collect()
        });
        Some(Self { chances: chances.collect(), hits, rolls })
    }

    /// The dice of one roll.
    pub(super) fn dice(&self, volley: &Volley, mut roll: usize) -> Hits {
        let mut dice = Hits::default();
        while roll > 0 {
            let Hit { face, damage, .. } = self.hits[self.rolls[roll].hit];
            dice.add(volley, face, damage);
            roll = self.rolls[roll].earlier;
        }
        dice
    }
}
