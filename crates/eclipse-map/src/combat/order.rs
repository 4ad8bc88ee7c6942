//! The order of battle: each side's ships by size, and who fires when.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Battle, Force};
use crate::blueprint::MAX_DAMAGE;
use crate::{Blueprint, Dice};

pub(super) const ATTACKER: usize = 0;
pub(super) const DEFENDER: usize = 1;

/// The damage that it takes to destroy each ship of a side; 0 once it is gone.
///
/// The largest kind comes first. Within a kind the numbers ascend, so that ships which differ
/// only in their order are one state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Health(pub(super) [u8; Force::MAX_SHIPS]);

impl Health {
    pub(super) const DESTROYED: Self = Self([0; Force::MAX_SHIPS]);

    pub(super) fn total(&self) -> usize {
        self.0.iter().copied().map(usize::from).sum()
    }

    pub(super) fn alive(&self, kind: &Kind) -> usize {
        self.0[kind.slots()].iter().filter(|&&left| left > 0).count()
    }

    /// A living ship of the kind for each different amount left, the weakest first.
    pub(super) fn targets(self, kind: &Kind) -> impl Iterator<Item = usize> + use<> {
        let first = kind.slots.start;
        let before = move |slot| if slot == first { 0 } else { self.0[slot - 1] };
        kind.slots().filter(move |&slot| self.0[slot] > before(slot))
    }

    pub(super) fn hit(mut self, kind: &Kind, mut slot: usize, damage: u8) -> Self {
        self.0[slot] = self.0[slot].saturating_sub(damage);
        while slot > kind.slots.start && self.0[slot - 1] > self.0[slot] {
            self.0.swap(slot - 1, slot);
            slot -= 1;
        }
        self
    }
}

/// A squadron that has ships.
pub(super) struct Kind {
    /// Its place in the force's list.
    pub(super) listed: usize,
    slots: Range<usize>,
    pub(super) blueprint: Blueprint,
    pub(super) neutral: bool,
}

impl Kind {
    /// Its ships' places in a [`Health`].
    pub(super) fn slots(&self) -> Range<usize> {
        self.slots.clone()
    }
}

pub(super) struct Side {
    /// The largest first, and otherwise as listed.
    pub(super) kinds: Vec<Kind>,
    pub(super) unhurt: Health,
}

impl Side {
    fn of(force: &Force) -> Self {
        let mut ships: Vec<_> =
            force.ships.iter().enumerate().filter(|it| it.1.count > 0).collect();
        ships.sort_by_key(|(_, squadron)| Reverse(squadron.class.size()));
        let (mut unhurt, mut end) = (Health::DESTROYED, 0);
        let kinds = ships.into_iter().map(|(listed, squadron)| {
            let slots = end..end + usize::from(squadron.count);
            end = slots.end;
            unhurt.0[slots.clone()].fill(squadron.blueprint.hull + 1);
            let (blueprint, neutral) = (squadron.blueprint, squadron.class.is_neutral());
            Kind { listed, slots, blueprint, neutral }
        });
        Self { kinds: kinds.collect(), unhurt }
    }
}

/// One kind of ship firing its missiles, or its cannons.
pub(super) struct Volley {
    /// The side that fires.
    pub(super) side: usize,
    pub(super) kind: usize,
    /// Those of one ship.
    pub(super) dice: Dice,
    splitter: bool,
    /// The lowest face that hits each kind of the other side, from 2 to 6.
    pub(super) needs: Vec<u8>,
}

impl Volley {
    /// The side that is fired at.
    pub(super) fn target(&self) -> usize {
        1 - self.side
    }

    /// What a die's damage is assigned as: the damage of a piece, and the number of pieces.
    pub(super) fn pieces(&self, damage: u8) -> (u8, u8) {
        if self.splitter && damage == MAX_DAMAGE { (1, damage) } else { (damage, 1) }
    }
}

pub(super) struct Order {
    pub(super) sides: [Side; 2],
    /// In order of firing: the missiles, and then one round of cannons.
    pub(super) volleys: Vec<Volley>,
    /// How many of them are missiles.
    pub(super) missiles: usize,
}

impl Order {
    pub(super) fn of(battle: &Battle) -> Self {
        let forces = [&battle.attacker, &battle.defender];
        let sides = forces.map(Side::of);
        let of_side = |side: usize| (0..sides[side].kinds.len()).map(move |kind| (side, kind));
        let mut turns: Vec<_> = of_side(ATTACKER).chain(of_side(DEFENDER)).collect();
        turns.sort_by_key(|&(side, kind)| {
            let kind = &sides[side].kinds[kind];
            (Reverse(kind.blueprint.initiative), side != DEFENDER, kind.listed)
        });
        let volley = |&(side, kind): &(usize, usize), cannons: bool| {
            let own = sides[side].kinds[kind].blueprint;
            let dice = if cannons { own.cannons } else { own.missiles };
            let need = |it: &Kind| (6 + it.blueprint.shield).saturating_sub(own.computer);
            let needs = sides[1 - side].kinds.iter().map(|it| need(it).clamp(2, 6)).collect();
            let splitter = cannons && forces[side].antimatter_splitter;
            (dice != Dice::NONE).then_some(Volley { side, kind, dice, splitter, needs })
        };
        let mut volleys: Vec<_> = turns.iter().filter_map(|turn| volley(turn, false)).collect();
        let missiles = volleys.len();
        volleys.extend(turns.iter().filter_map(|turn| volley(turn, true)));
        Self { sides, volleys, missiles }
    }

    /// The ships that fire a volley.
    pub(super) fn firing(&self, volley: &Volley) -> &Kind {
        &self.sides[volley.side].kinds[volley.kind]
    }
}

/// How often each way of ending came about, by weight.
pub(super) struct Endings {
    pub(super) attacker_wins: f64,
    pub(super) defender_wins: f64,
    pub(super) stalemate: f64,
    /// By side, kind and number of survivors.
    pub(super) survivors: [[[f64; Force::MAX_SHIPS + 1]; Force::MAX_KINDS]; 2],
}

impl Endings {
    pub(super) fn new() -> Self {
        let survivors = Default::default();
        Self { attacker_wins: 0.0, defender_wins: 0.0, stalemate: 0.0, survivors }
    }

    /// Counts a battle that is over. In a stalemate the attacker cannot stay, and is lost.
    pub(super) fn add(&mut self, order: &Order, health: [&Health; 2], weight: f64) {
        let (total, winner) = match health.map(|side| *side == Health::DESTROYED) {
            [false, true] => (&mut self.attacker_wins, ATTACKER),
            [false, false] => (&mut self.stalemate, DEFENDER),
            [true, _] => (&mut self.defender_wins, DEFENDER),
        };
        *total += weight;
        for (kind, counts) in order.sides[winner].kinds.iter().zip(&mut self.survivors[winner]) {
            counts[health[winner].alive(kind)] += weight;
        }
    }
}
