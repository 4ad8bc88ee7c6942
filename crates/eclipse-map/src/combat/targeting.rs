//! Assigning hits by a rule: the dice that a ship takes, and the choices of neutral ships.

use super::order::{Health, Kind, Side, Volley};
use crate::blueprint::MAX_DAMAGE;

/// A number for each damage, from 1.
pub(super) type ByDamage = [u16; MAX_DAMAGE as usize];

/// The dice of a volley that are still to be assigned, by face.
#[derive(Clone, Copy, Default)]
pub(super) struct Hits([ByDamage; 7]);

impl Hits {
    pub(super) fn add(&mut self, volley: &Volley, face: u8, damage: u8) {
        let (damage, pieces) = volley.pieces(damage);
        self.0[usize::from(face)][usize::from(damage - 1)] += u16::from(pieces);
    }

    /// Those that show at least this face.
    pub(super) fn reaching(&self, need: u8) -> ByDamage {
        let faces = &self.0[need.into()..];
        std::array::from_fn(|damage| faces.iter().map(|face| face[damage]).sum())
    }

    /// Uses up dice that show at least this face, the lowest first.
    fn spend(&mut self, need: u8, mut dice: ByDamage) {
        for face in &mut self.0[need.into()..] {
            for (left, wanted) in face.iter_mut().zip(&mut dice) {
                let taken = (*left).min(*wanted);
                (*left, *wanted) = (*left - taken, *wanted - taken);
            }
        }
    }
}

pub(super) fn damage_of(dice: ByDamage) -> u16 {
    dice.into_iter().zip(1..).map(|(count, damage)| count * damage).sum()
}

/// Those of `dice` that do `left` damage with the least to spare, and then the heaviest dice. If
/// they cannot, all of them.
pub(super) fn dice_for(left: u8, dice: ByDamage) -> ByDamage {
    let (left, mut best) = (u16::from(left), dice);
    if damage_of(dice) <= left {
        return dice;
    }
    let most = |damage: u16, done: u16| {
        dice[usize::from(damage - 1)].min(left.saturating_sub(done).div_ceil(damage))
    };
    for fours in (0..=most(4, 0)).rev() {
        for threes in (0..=most(3, 4 * fours)).rev() {
            let heavy = 4 * fours + 3 * threes;
            for twos in (0..=most(2, heavy)).rev() {
                let choice = [most(1, heavy + 2 * twos), twos, threes, fours];
                match damage_of(choice) {
                    done if done == left => return choice,
                    done if done > left && done < damage_of(best) => best = choice,
                    _ => {}
                }
            }
        }
    }
    best
}

/// Spends on one ship the dice that destroy it, or else all that can hit it.
pub(super) fn strike(health: &mut Health, kind: &Kind, slot: usize, need: u8, hits: &mut Hits) {
    let dice = dice_for(health.0[slot], hits.reaching(need));
    hits.spend(need, dice);
    *health = health.hit(kind, slot, damage_of(dice).min(u8::MAX.into()) as u8);
}

/// Neutral ships destroy the largest ship that they can, and so on down. What is left damages the
/// largest that it can hit. Within a kind, the most damaged ship comes first.
pub(super) fn as_neutral(mut health: Health, side: &Side, needs: &[u8], mut hits: Hits) -> Health {
    for only_to_destroy in [true, false] {
        for (kind, &need) in side.kinds.iter().zip(needs) {
            while let Some(slot) = health.targets(kind).next() {
                let least = if only_to_destroy { health.0[slot].into() } else { 1 };
                if damage_of(hits.reaching(need)) < least {
                    break;
                }
                strike(&mut health, kind, slot, need, &mut hits);
            }
        }
    }
    health
}
