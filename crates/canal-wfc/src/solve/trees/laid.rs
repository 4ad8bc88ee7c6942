//! The trees so far, and adding a way to them.

use super::Planting;
use super::search::{Goal, Search};
use crate::lattice::{Slot, opposite, sides};
use crate::solve::canvas::Canvas;
use crate::solve::sets::Set;

/// What has been laid so far.
pub(super) struct Trees<'p> {
    pub(super) planting: &'p Planting,
    /// For each slot, the sides that are laid, and the pieces that it is to be one of.
    pub(super) masks: Vec<u8>,
    pub(super) roles: Vec<Set>,
    /// For each cell that is joined up, the highest value on its way down; otherwise [`APART`].
    pub(super) highest: Vec<u16>,
    /// Where a network that is one whole grows from.
    pub(super) root: Option<Slot>,
}

pub(super) const APART: u16 = u16::MAX;

/// One cell of a way, with the sides that the way adds to it.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub(super) slot: Slot,
    pub(super) sides: u8,
    pub(super) role: Set,
}

impl<'p> Trees<'p> {
    pub(super) fn new(canvas: &Canvas<'_>, planting: &'p Planting) -> Self {
        let slots = canvas.lattice.slot_count();
        let (masks, roles) = (vec![0; slots], vec![planting.lines; slots]);
        Self { planting, masks, roles, highest: vec![APART; slots], root: None }
    }

    pub(super) fn cast(&mut self, canvas: &mut Canvas<'_>, slot: Slot, role: Set) {
        self.roles[slot] = role;
        if let Some(twin) = canvas.wave.twin(slot) {
            self.roles[twin] = canvas.wave.turned(role);
        }
    }

    /// Starts a whole network at a site. A symmetric one has to pass the middle of the map.
    pub(super) fn root(&mut self, canvas: &mut Canvas<'_>, site: Option<Slot>) {
        let Some(site) = site else { return };
        let (slot, side) = canvas.wave.middle().unwrap_or((site, None));
        let sides = side.map_or(0, |side| 1 << side);
        self.note(canvas, Stretch { slot, sides, role: self.roles[slot] }, 0);
        self.root = Some(slot);
    }

    fn note(
        &mut self,
        canvas: &mut Canvas<'_>,
        Stretch { slot, sides, role }: Stretch,
        highest: u16,
    ) {
        self.cast(canvas, slot, role);
        let twin = canvas.wave.twin(slot).map(|twin| (twin, turned(sides)));
        for (slot, sides) in [(slot, sides)].into_iter().chain(twin) {
            self.masks[slot] |= sides;
            self.highest[slot] = self.highest[slot].min(highest);
        }
    }

    pub(super) fn value(&self, canvas: &Canvas<'_>, slot: Slot) -> u16 {
        self.planting.downhill.map_or(0, |field| canvas.job.fields.at(field, slot))
    }

    /// Joins a cell to a drain or to the tree, unless it is joined already.
    pub(super) fn lead(
        &mut self,
        canvas: &mut Canvas<'_>,
        search: &mut Search,
        slot: Slot,
    ) -> bool {
        let is_drain = |drains: Set| canvas.wave.must_be(slot, drains);
        if self.planting.drains.is_some_and(is_drain) {
            self.highest[slot] = self.value(canvas, slot);
        }
        if self.highest[slot] != APART {
            return canvas.try_narrow(slot, self.roles[slot]);
        }
        // A site that the spacing or the tiles refuse is not worth a search.
        let start = canvas.wave.mark();
        let may_stand = canvas.narrow(slot, self.roles[slot]);
        canvas.wave.undo(start);
        may_stand && (0..2).any(|_| self.extend(canvas, search, slot, Goal::Tree))
    }

    /// Lays a way from a cell, unless there is none or the tiles or a rule object to it.
    pub(super) fn extend(
        &mut self,
        canvas: &mut Canvas<'_>,
        search: &mut Search,
        from: Slot,
        goal: Goal,
    ) -> bool {
        let Some(mut way) = search.find(canvas, self, from, goal) else { return false };
        let network = &canvas.model.networks[self.planting.network];
        canvas.wave.commit();
        let (start, strain) = (canvas.wave.mark(), canvas.strain(&[]));
        let fits = way.iter().all(|at| {
            let on = sides(at.sides).map(|side| network.on(side));
            let pieces = on.fold(at.role, |left, on| canvas.wave.sets.and(left, on));
            canvas.wave.restrict(at.slot, pieces)
        });
        if !fits || !canvas.propagate() || canvas.strain(&[]) > strain {
            canvas.wave.undo(start);
            return false;
        }
        if goal == Goal::Tree {
            way.reverse();
        }
        let mut highest = Some(self.highest[way[0].slot]).filter(|&at| at != APART).unwrap_or(0);
        for stretch in way {
            highest = highest.max(self.value(canvas, stretch.slot));
            self.note(canvas, stretch, highest);
        }
        true
    }

    pub(super) fn is_complete(
        &self,
        canvas: &mut Canvas<'_>,
        search: &mut Search,
        slot: Slot,
    ) -> bool {
        let shapes = search.shapes(canvas, self.planting.network, slot, self.roles[slot]);
        let is_open_water = canvas.wave.must_be(slot, self.planting.unlined);
        is_open_water || shapes.has(self.masks[slot])
    }

    /// Limits every cell to the sides that have been laid in it.
    pub(super) fn freeze(&self, canvas: &mut Canvas<'_>) -> bool {
        let (planting, network) = (self.planting, &canvas.model.networks[self.planting.network]);
        for slot in canvas.lattice.cells() {
            let pieces = match self.masks[slot] {
                0 => planting.unlined,
                mask => {
                    let sets = &mut *canvas.wave.sets;
                    let shaped = sets.or(network.exactly[usize::from(mask)], planting.unlined);
                    sets.and(shaped, self.roles[slot])
                }
            };
            canvas.limit(slot, pieces);
            if !canvas.wave.restrict(slot, pieces) {
                return false;
            }
        }
        canvas.ties[planting.network].is_settled = true;
        canvas.propagate()
    }
}

/// The same sides, turned by half.
pub(super) fn turned(mask: u8) -> u8 {
    sides(mask).map(|side| 1 << opposite(side)).sum()
}
