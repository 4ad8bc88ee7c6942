//! Changes to a map that keeps the rules already, to bring it nearer to the weights.

use super::{Change, Cost, rework_around};
use crate::solve::Stage;
use crate::solve::canvas::Canvas;
use crate::solve::sets::Set;

/// Redraws small patches all over the grid by the tiles' weights. It turns a plain map that keeps
/// the rules into a varied one that still does.
pub(crate) fn vary(canvas: &mut Canvas<'_>) {
    canvas.meter.enter(Stage::Adjusting);
    canvas.meter.allow(u64::MAX);
    let is_free = |&slot: &usize| canvas.wave.sets.has_many(canvas.limits[slot]);
    let mut cells: Vec<usize> = canvas.lattice.cells().filter(is_free).collect();
    canvas.rng.shuffle(&mut cells);
    cells.truncate(32.max(cells.len() / 4));
    let (all, mut kept) = (canvas.wave.sets.all(), canvas.wave.sets.count());
    for (nth, slot) in cells.into_iter().enumerate() {
        if canvas.meter.is_out() {
            return;
        }
        canvas.wave.tidy(&mut kept);
        let radius = if nth % 4 == 0 { 3 } else { 2 };
        rework_around(canvas, (slot, all), radius, Change { budget: 20, ..Change::default() });
    }
}

/// Replaces each tile of weight 0 that a small patch can do without. The fill places one only where
/// nothing else fits, but its own earlier choices may be why.
pub(crate) fn drop_weightless(canvas: &mut Canvas<'_>) {
    if canvas.is_all_positive() {
        return;
    }
    canvas.meter.enter(Stage::Adjusting);
    canvas.meter.allow(u64::MAX);
    let needed = needed_partners(canvas);
    for radius in [0, 1, 2, 0] {
        for slot in canvas.lattice.cells() {
            let (positive, wave) = (canvas.positive(slot), &canvas.wave);
            let stays = wave.may_be(slot, positive) || (radius > 0 && wave.may_be(slot, needed));
            if !stays && wave.sets.meets(canvas.limits[slot], positive) && !canvas.meter.is_out() {
                rework_around(canvas, (slot, positive), radius, Change::gentle(Cost::Nothing, 20));
            }
        }
    }
}

/// The pieces of weight 0 without which a weighted one could not stand, such as the second half of
/// a two-cell building.
fn needed_partners(canvas: &mut Canvas<'_>) -> Set {
    let sets = &mut *canvas.wave.sets;
    let positive = sets.such_that(|piece| canvas.model.weights[piece] > 0);
    let (mut needed, mut waiting) = (Set::NONE, Vec::from_iter(sets.iter(positive)));
    while let Some(piece) = waiting.pop() {
        for partners in sets.supports(Set::only(piece)) {
            if !sets.meets(partners, positive) {
                waiting.extend(sets.iter(partners).filter(|&at| !sets.contains(needed, at)));
                needed = sets.or(needed, partners);
            }
        }
    }
    needed
}
