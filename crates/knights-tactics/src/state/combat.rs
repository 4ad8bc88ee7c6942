//! The arithmetic of blows and sieges. Combat, forecasts and the AI all call these functions.

use super::{Cell, Piece, State};
use crate::rules::MAX_MORALE;
use crate::{AttackArc, Behaviour, Blow, BlowKind, Class, Decimal, Modifier, ModifierKind};

/// A unit on a hex, which need not be where it stands now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fighter {
    pub(crate) piece: Piece,
    pub(crate) cell: Cell,
}

/// A [`Blow`] without its list of modifiers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wound {
    pub(crate) kind: BlowKind,
    pub(crate) arc: AttackArc,
    fighting: u32,
    power: Decimal,
    defence: Decimal,
    /// The percent at which it hits. The rest is what a hit does.
    pub(crate) chance: u32,
    pub(crate) casualties: u32,
    pub(crate) morale: u32,
    /// Whether it routs a target that was not routed.
    pub(crate) routs: bool,
}

/// An exact product, rounded down once at the end.
struct Damage<Note> {
    numerator: u128,
    denominator: u128,
    note: Note,
}

impl<Note: FnMut(Modifier)> Damage<Note> {
    fn scale(&mut self, kind: ModifierKind, numerator: u32, denominator: u32) {
        if numerator != denominator {
            self.numerator *= u128::from(numerator);
            self.denominator *= u128::from(denominator);
            let factor = Decimal(numerator * (10_000 / denominator));
            (self.note)(Modifier { kind, factor });
        }
    }

    fn percent(&mut self, kind: ModifierKind, percent: u32) {
        self.scale(kind, percent, 100);
    }

    /// The factors that depend on the attacker alone.
    fn by(&mut self, state: &State, attacker: &Fighter) {
        let (rules, piece) = (state.rules(), &attacker.piece);
        let floor = rules.morale().floor_percent;
        let morale = (piece.morale + u32::from(piece.generals.morale)).min(MAX_MORALE);
        self.scale(ModifierKind::Morale, 100 * floor + (100 - floor) * morale, 10_000);
        self.percent(
            ModifierKind::AttackerGenerals,
            100 + u32::from(piece.generals.attack_percent),
        );
        if state.is_disrupted(piece, attacker.cell) {
            self.percent(ModifierKind::Disrupted, rules.combat().disrupted_damage_percent);
        }
    }

    fn round(self, most: u32) -> u32 {
        (self.numerator / self.denominator).max(1).min(u128::from(most)) as u32
    }
}

impl State {
    /// One blow. `note` hears of each modifier.
    pub(crate) fn wound(
        &self,
        kind: BlowKind,
        attacker: &Fighter,
        target: &Fighter,
        note: impl FnMut(Modifier),
    ) -> Wound {
        let combat = self.rules().combat();
        let (own, theirs) =
            (&self.table(&attacker.piece).figures, &self.table(&target.piece).figures);
        let from = self.terrain_effect(&attacker.piece, attacker.cell);
        let at = self.terrain_effect(&target.piece, target.cell);

        let fighting = attacker.piece.soldiers.min(own.frontage);
        let effort = if kind == BlowKind::Counter { combat.counter_percent } else { 100 };
        let power = fighting * own.attack_percent * effort;
        let disrupted = self.is_disrupted(&target.piece, target.cell);
        let guard = if disrupted { combat.disrupted_defence_percent } else { 100 };
        let defence = (theirs.defence + at.defence) * guard * 100;
        let mut damage = Damage {
            numerator: u128::from(u64::from(combat.base_percent * fighting) * u64::from(power)),
            denominator: u128::from(100 * u64::from(power + defence).max(1)),
            note,
        };

        let arc = self.shape().bearing(target.cell, attacker.cell).arc(target.piece.facing);
        let shock = match arc {
            AttackArc::Front => 0,
            AttackArc::Flank => {
                damage.percent(ModifierKind::Flank, combat.flank_percent);
                self.rules().morale().flank_loss
            }
            AttackArc::Rear => {
                damage.percent(ModifierKind::Rear, combat.rear_percent);
                self.rules().morale().rear_loss
            }
        };
        if kind == BlowKind::Shot && from.height > at.height {
            damage.percent(ModifierKind::Downhill, combat.downhill_percent);
        } else if kind == BlowKind::Shot && from.height < at.height {
            damage.percent(ModifierKind::Uphill, combat.uphill_percent);
        }
        damage.percent(ModifierKind::Terrain, from.combat_percent);
        damage
            .percent(ModifierKind::Against, self.table(&attacker.piece).against(target.piece.kind));
        damage.by(self, attacker);
        let shielded = 100 - u32::from(target.piece.generals.defence_percent);
        damage.percent(ModifierKind::DefenderGenerals, shielded);
        if kind == BlowKind::Charge {
            damage.percent(ModifierKind::Charge, self.rules().charge().casualties_percent);
        }

        let casualties = damage.round(target.piece.soldiers);
        let morale = self.morale_after(&target.piece, casualties).saturating_sub(shock);
        Wound {
            kind,
            arc,
            fighting,
            power: Decimal(power),
            defence: Decimal(defence),
            chance: self
                .table(&attacker.piece)
                .hit_percent()
                .saturating_sub(at.cover_percent)
                .min(100),
            casualties,
            morale,
            routs: casualties < target.piece.soldiers && self.breaks(&target.piece, morale),
        }
    }

    /// Whether falling to this morale routs a unit.
    pub(super) fn breaks(&self, piece: &Piece, morale: u32) -> bool {
        !piece.routed && self.rules().routs_at(morale)
    }

    pub(super) fn morale_after(&self, piece: &Piece, casualties: u32) -> u32 {
        let loss = self.rules().morale().loss * casualties / self.table(piece).figures.soldiers;
        piece.morale.saturating_sub(loss)
    }

    /// The manner of a plain attack between two hexes.
    pub(crate) fn attack_kind(&self, from: Cell, to: Cell) -> BlowKind {
        if self.shape().distance(from, to) == 1 { BlowKind::Melee } else { BlowKind::Shot }
    }

    /// The attacker as it strikes at `cell`: turned to face it, unless it is engaged.
    pub(crate) fn squared_up(&self, mut attacker: Fighter, cell: Cell) -> Fighter {
        if attacker.piece.engaged_with.is_none() {
            let bearing = self.shape().bearing(attacker.cell, cell);
            attacker.piece.facing = bearing.nearest(attacker.piece.facing);
        }
        attacker
    }

    /// The survivors' answer to `wound`, if they give one. The attacker has squared up.
    pub(crate) fn counter(
        &self,
        attacker: &Fighter,
        target: &Fighter,
        wound: &Wound,
        note: impl FnMut(Modifier),
    ) -> Option<Wound> {
        let mut survivors = *target;
        survivors.piece.soldiers -= wound.casualties;
        survivors.piece.morale = wound.morale;
        let answers = wound.kind == BlowKind::Melee
            && survivors.piece.soldiers > 0
            && !(target.piece.routed || wound.routs)
            && self.table(&target.piece).can(Behaviour::Counter)
            && self.table(&target.piece).min_range() == 1;
        answers.then(|| self.wound(BlowKind::Counter, &survivors, attacker, note))
    }

    /// The power of a siege, and its damage to a castle that has `health`.
    pub(crate) fn siege(
        &self,
        attacker: &Fighter,
        health: u32,
        note: impl FnMut(Modifier),
    ) -> (Decimal, u32) {
        let own = &self.table(&attacker.piece).figures;
        let power = attacker.piece.soldiers.min(own.frontage) * own.attack_percent;
        let mut damage = Damage { numerator: power.into(), denominator: 100, note };
        damage.percent(ModifierKind::Siege, own.siege_percent);
        damage.by(self, attacker);
        (Decimal(power * 100), damage.round(health))
    }

    /// The soldiers that a shot of the castle on `cell` kills, if its target has as many.
    pub(crate) fn castle_kills(&self, cell: Cell) -> u32 {
        let archers = self.garrison(cell).filter(|(_, piece)| piece.class == Class::Archer);
        let archers: u32 = archers.map(|(_, piece)| piece.soldiers).sum();
        let castle = self.rules().castle();
        castle.kills + archers * castle.archer_percent / 100
    }
}

impl Wound {
    /// What it comes to if it misses.
    pub(crate) fn missing(self, target: &Piece) -> Self {
        Self { casualties: 0, morale: target.morale, routs: false, ..self }
    }
    pub(super) fn explained(&self, target: &Fighter, modifiers: Vec<Modifier>) -> Blow {
        Blow {
            kind: self.kind,
            arc: self.arc,
            fighting: self.fighting,
            power: self.power,
            defence: self.defence,
            modifiers,
            chance_percent: self.chance,
            casualties: self.casualties,
            soldiers: target.piece.soldiers - self.casualties,
            morale: self.morale,
            routs: self.routs,
        }
    }
}
