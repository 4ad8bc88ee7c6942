//! Fighting a battle many times over, where solving it would take too long.

use hexgeo::Rng;

use super::order::{Endings, Health, Order};
use super::targeting::{Hits, as_neutral};
use super::thumb::Thumb;

/// The work of assigning a volley, counted in dice rolled.
const VOLLEY_WORK: u64 = 16;
/// The work allowed for each battle asked for. Only heavy hulls with hardly a weapon take more,
/// and get a smaller sample.
const BATTLE_WORK: u64 = 3000;

/// The endings of up to `battles` battles, each of weight 1, and how many were fought.
pub(super) fn sample(order: &Order, battles: u32, mut rng: Rng) -> (Endings, u32) {
    let thumbs = (0..order.volleys.len()).map(|index| Thumb::of(order, index)).collect();
    let mut field = Field { order, thumbs, rng: &mut rng, work: 0 };
    let (mut endings, mut fought) = (Endings::new(), 0);
    while fought < battles && field.work < u64::from(battles) * BATTLE_WORK {
        endings.add(order, field.fight().each_ref(), 1.0);
        fought += 1;
    }
    (endings, fought)
}

struct Field<'a> {
    order: &'a Order,
    /// For each volley.
    thumbs: Vec<Thumb<'a>>,
    rng: &'a mut Rng,
    work: u64,
}

impl Field<'_> {
    /// What is left of each side at the end.
    fn fight(&mut self) -> [Health; 2] {
        let mut health = self.order.sides.each_ref().map(|side| side.unhurt);
        for index in 0..self.order.missiles {
            self.fire(index, &mut health);
        }
        loop {
            let mut fired = false;
            for index in self.order.missiles..self.order.volleys.len() {
                fired |= self.fire(index, &mut health);
            }
            if !fired {
                return health;
            }
        }
    }

    /// Whether any ship was there to fire, and any to fire at.
    fn fire(&mut self, index: usize, health: &mut [Health; 2]) -> bool {
        let volley = &self.order.volleys[index];
        let kind = self.order.firing(volley);
        let (ships, target) = (health[volley.side].alive(kind), volley.target());
        if ships == 0 || health[target] == Health::DESTROYED {
            return false;
        }
        let mut hits = Hits::default();
        self.work += VOLLEY_WORK;
        for (damage, count) in volley.dice.by_damage() {
            for _ in 0..ships * usize::from(count) {
                hits.add(volley, 1 + self.rng.below(6) as u8, damage);
                self.work += 1;
            }
        }
        let side = &self.order.sides[target];
        health[target] = match kind.neutral {
            true => as_neutral(health[target], side, &volley.needs, hits),
            false => self.thumbs[index].assign(health[target], hits),
        };
        true
    }
}
