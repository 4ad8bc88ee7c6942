//! Where the units of a scenario could ever get to, and what they could strike from there.
//!
//! It errs towards "could": units and castles are in nobody's way, and every line of fire is clear. It
//! does not count on a charge to push a unit over.

use std::collections::{BTreeMap, BTreeSet};

use hexgeo::Direction;

use super::Scenario;
use crate::{Behaviour, BoardSize, Player, Pos, UnitType};

pub(super) struct Survey<'a> {
    scenario: &'a Scenario,
    /// In order of id.
    walkers: Vec<Walker<'a>>,
    /// For each set of terrain types that some unit can enter, as bits: by hex, the number of its
    /// connected region of those, or 0.
    regions: BTreeMap<u32, Vec<u32>>,
}

struct Walker<'a> {
    unit_type: &'a UnitType,
    /// The key of its regions, and those that it starts in or beside.
    passable: u32,
    starts: Vec<u32>,
}

/// A hex and those around it on the board.
pub(super) fn near(size: BoardSize, pos: Pos) -> impl Iterator<Item = Pos> {
    let around = Direction::ALL.map(|side| pos.neighbour(side));
    around.into_iter().chain([pos]).filter(move |&pos| size.contains(pos))
}

/// How far a type can hurt a unit.
fn range(unit_type: &UnitType) -> Option<u32> {
    let charges = unit_type.can(Behaviour::Charge).then_some(1);
    unit_type.can(Behaviour::Attack).then_some(unit_type.figures.range).or(charges)
}

impl<'a> Survey<'a> {
    pub(super) fn new(scenario: &'a Scenario) -> Self {
        let (rules, size, mut all) = (scenario.rules(), scenario.board_size(), BTreeMap::new());
        let present = scenario.contents.terrain.iter().fold(0u32, |bits, kind| bits | 1 << kind.0);
        let walkers = scenario.units().iter().map(|unit| {
            let unit_type = rules.table(unit.kind(rules));
            let passable =
                if unit_type.can(Behaviour::Move) { present & unit_type.passable } else { 0 };
            let regions = all.entry(passable).or_insert_with(|| regions(scenario, passable));
            let starts = near(size, unit.pos).map(|pos| regions[size.index(pos)]);
            Walker { unit_type, passable, starts: starts.filter(|&number| number != 0).collect() }
        });
        Self { scenario, walkers: walkers.collect(), regions: all }
    }

    pub(super) fn unit_type(&self, unit: usize) -> &'a UnitType {
        self.walkers[unit].unit_type
    }

    pub(super) fn walks_to(&self, unit: usize, pos: Pos) -> bool {
        let Walker { passable, starts, .. } = &self.walkers[unit];
        starts.contains(&self.regions[passable][self.scenario.board_size().index(pos)])
    }

    fn army(&self, player: Player) -> impl Iterator<Item = usize> {
        (0..self.walkers.len()).filter(move |&unit| self.scenario.units()[unit].player == player)
    }

    /// Whether a side could ever hurt any of these enemies.
    pub(super) fn can_hurt(&self, player: Player, targets: &[usize]) -> bool {
        let (units, size) = (self.scenario.units(), self.scenario.board_size());
        let mut armed = self.army(player).filter(|&unit| range(self.unit_type(unit)).is_some());
        if armed.any(|unit| targets.iter().any(|&target| self.walks_to(unit, units[target].pos))) {
            return true;
        }
        let castles = self.scenario.castles().filter(|&(_, owner)| owner == player);
        let shot = self.scenario.rules().castle().range;
        let fire = self.fire(player, range, castles.map(|(pos, _)| (pos, shot)));
        let mut under_fire = BTreeMap::new();
        targets.iter().any(|&target| {
            let Walker { passable, starts, .. } = &self.walkers[target];
            let regions = under_fire.entry(passable).or_insert_with(|| {
                let hexes = self.regions[passable].iter().zip(&fire);
                BTreeSet::from_iter(hexes.filter(|it| *it.1 > 0).map(|it| *it.0))
            });
            fire[size.index(units[target].pos)] > 0 || starts.iter().any(|it| regions.contains(it))
        })
    }

    /// The enemy castles that a side's besiegers can never come beside; none if it has no besieger.
    pub(super) fn castles_out_of_reach(&self, player: Player) -> Vec<Pos> {
        let range = |unit_type: &UnitType| unit_type.can(Behaviour::Siege).then_some(1);
        let besiegers =
            Vec::from_iter(self.army(player).filter(|&it| range(self.unit_type(it)).is_some()));
        let castles =
            self.scenario.castles().filter(|&(_, owner)| owner != player && !besiegers.is_empty());
        let mut castles = Vec::from_iter(castles.map(|(pos, _)| pos));
        castles.retain(|&pos| !besiegers.iter().any(|&unit| self.walks_to(unit, pos)));
        if !castles.is_empty() {
            let fire = self.fire(player, range, std::iter::empty());
            castles.retain(|&pos| fire[self.scenario.board_size().index(pos)] == 0);
        }
        castles
    }

    /// By hex: more than 0 if it is within `range` of anywhere that a side's units can get to, or
    /// within the given range of one of the `fixed` hexes.
    fn fire(
        &self,
        player: Player,
        range: impl Fn(&UnitType) -> Option<u32>,
        fixed: impl Iterator<Item = (Pos, u32)>,
    ) -> Vec<u32> {
        let size = self.scenario.board_size();
        let (mut fire, mut fixed) = (vec![0; size.area()], Vec::from_iter(fixed));
        let mut ranges: BTreeMap<u32, BTreeMap<u32, u32>> = BTreeMap::new();
        for unit in self.army(player) {
            let (Walker { unit_type, passable, starts }, start) =
                (&self.walkers[unit], &self.scenario.units()[unit]);
            let Some(range) = range(unit_type) else { continue };
            fixed.push((start.pos, range + u32::from(start.garrison)));
            for &region in starts {
                let longest = ranges.entry(*passable).or_default().entry(region).or_default();
                *longest = range.max(*longest);
            }
        }
        for (passable, ranges) in &ranges {
            for (left, region) in fire.iter_mut().zip(&self.regions[passable]) {
                *left = ranges.get(region).map_or(0, |range| range + 1).max(*left);
            }
        }
        for (pos, range) in fixed {
            fire[size.index(pos)] = fire[size.index(pos)].max(range + 1);
        }
        for left in (2..=fire.iter().copied().max().unwrap_or(0)).rev() {
            let sources =
                Vec::from_iter(size.positions().filter(|&pos| fire[size.index(pos)] == left));
            for pos in sources.into_iter().flat_map(|pos| near(size, pos)) {
                fire[size.index(pos)] = fire[size.index(pos)].max(left - 1);
            }
        }
        fire
    }
}

fn regions(scenario: &Scenario, passable: u32) -> Vec<u32> {
    let size = scenario.board_size();
    let (mut regions, mut open) = (vec![0; size.area()], Vec::new());
    for (first, number) in size.positions().zip(1..) {
        open.push(first);
        while let Some(pos) = open.pop() {
            if size.contains(pos)
                && regions[size.index(pos)] == 0
                && passable >> scenario.terrain_kind(pos).0 & 1 == 1
            {
                regions[size.index(pos)] = number;
                open.extend(Direction::ALL.map(|side| pos.neighbour(side)));
            }
        }
    }
    regions
}
