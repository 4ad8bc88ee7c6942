//! Tiles that must stand at a cell.

use std::collections::BTreeMap;

use super::Constraint;
use crate::Pin;
use crate::lattice::{Lattice, Slot};
use crate::solve::Edit;
use crate::solve::Rule;
use crate::solve::canvas::Canvas;
use crate::solve::model::Model;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pins {
    /// For each pinned cell, an index into `choices`.
    cells: BTreeMap<Slot, usize>,
    /// The variants that a pin leaves open, in order; their pieces; and any level that it fixes.
    choices: Vec<(Vec<u16>, Vec<usize>, Option<u8>)>,
}

impl Pins {
    /// Those of `pins` that lie in `lattice`.
    pub(crate) fn new<'p>(
        model: &Model,
        lattice: &Lattice,
        pins: impl IntoIterator<Item = &'p Pin>,
    ) -> Self {
        let (tiles, mut known, mut all) = (&model.tiles, BTreeMap::new(), Self::default());
        for pin in pins {
            let Some(slot) = lattice.slot(pin.cell()) else { continue };
            let key = (pin.tile(), pin.rotation().map(|rotation| rotation.steps()));
            let choice = *known.entry(key).or_insert_with(|| {
                let named = tiles.selection(pin.tile()).unwrap_or_default().iter();
                let suits =
                    |&at: &usize| pin.rotation().is_none_or(|r| r == tiles.table()[at].rotation);
                let variants = named.flat_map(|&tile| tiles.variants_of(tile)).filter(suits);
                let variants: Vec<u16> = variants.map(|variant| variant as u16).collect();
                let pieces =
                    variants.iter().flat_map(|&at| model.pieces.of_variant(at.into())).collect();
                all.choices.push((variants, pieces, None));
                all.choices.len() - 1
            });
            all.cells.insert(slot, choice);
        }
        all
    }

    /// Holds the cells of some edits to their variants.
    pub(crate) fn hold(&mut self, model: &Model, lattice: &Lattice, edits: &[Edit]) {
        let mut known = BTreeMap::new();
        for &(cell, variant, level) in edits {
            let Some(slot) = lattice.slot(cell) else { continue };
            let choice = *known.entry((variant, level)).or_insert_with(|| {
                let pieces = match level {
                    Some(level) => Vec::from_iter(model.pieces.at_level(variant, level)),
                    None => model.pieces.of_variant(variant.into()).collect(),
                };
                let level = level.filter(|&level| level < model.pieces.levels);
                self.choices.push((vec![variant], pieces, level));
                self.choices.len() - 1
            });
            self.cells.insert(slot, choice);
        }
    }

    /// The level that a cell is held to.
    #[inline]
    pub(crate) fn level(&self, slot: Slot) -> Option<u8> {
        self.cells.get(&slot).and_then(|&choice| self.choices[choice].2)
    }

    pub(crate) fn is_pinned(&self, slot: Slot) -> bool {
        self.cells.contains_key(&slot)
    }

    /// The variants that a cell may hold, in order, if it is pinned.
    #[inline]
    pub(crate) fn variants(&self, slot: Slot) -> Option<&[u16]> {
        self.cells.get(&slot).map(|&choice| &self.choices[choice].0[..])
    }

    /// A cell whose tile rises too far for the levels.
    pub(crate) fn too_tall(&self) -> Option<Slot> {
        self.cells
            .iter()
            .find(|(_, choice)| self.choices[**choice].1.is_empty())
            .map(|found| *found.0)
    }
}

impl Constraint for Pins {
    fn rule(&self) -> Rule {
        Rule::Sockets
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        let sets = self.choices.iter().map(|choice| canvas.wave.sets.of(choice.1.iter().copied()));
        let sets: Vec<_> = sets.collect();
        self.cells.iter().for_each(|(&slot, &choice)| canvas.limit(slot, sets[choice]));
    }

    fn is_demanding(&self) -> bool {
        !self.cells.is_empty()
    }
}
