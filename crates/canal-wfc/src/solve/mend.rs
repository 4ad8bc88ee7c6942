//! Changing a full grid: as little as new limits need, or a whole area of it.

use super::canvas::Canvas;
use super::plan::Grid;
use super::repair::{Change, Cost, Patch, rework, rework_around, vary};
use super::retry::{Failure, Remedies, Remedy, solve};
use super::sets::Set;
use super::{join, paint, proof};
use crate::lattice::Slot;

/// How many ways of making a change are compared.
const TRIES: usize = 9;
/// Beyond so many cells to change, their whole area is painted again.
const MOST_WRONG: usize = 400;
/// The margins of the areas that are painted again when patches fail.
const MARGINS: [usize; 5] = [2, 4, 7, 12, 24];

/// Paints `area` again, and keeps every other cell of `old`.
pub(crate) fn redraw(
    canvas: &mut Canvas<'_>,
    old: &Grid,
    area: &[Slot],
    most: u32,
) -> Result<u32, Failure> {
    let slots = 0..canvas.lattice.slot_count();
    canvas.kept = slots.map(|slot| Set::only(old.piece(canvas.model, slot))).collect();
    area.iter().for_each(|&slot| canvas.kept[slot] = canvas.wave.sets.all());
    solve(canvas, most)
}

/// The last resort of redrawing a grid that keeps the rules, which cannot fail: the same grid, varied
/// in small patches.
pub(crate) fn vary_from(canvas: &mut Canvas<'_>, piece: impl Fn(Slot) -> usize) {
    canvas.ports = canvas.job.itinerary.ports;
    canvas.load(piece);
    canvas.favourites.clear();
    (canvas.is_joined, canvas.remedies) = (true, Remedies::NONE.with(Remedy::Plain));
    canvas.is_closing = true;
    vary(canvas);
}

/// Makes `old` keep the canvas's rules, and changes as few cells as it can.
///
/// Patches are solved again around the cells that break a limit, and then the networks are joined.
/// Of several such tries the one that changes least is taken. If none works, ever wider areas are
/// painted again. Last, the rivers or roads that must change are laid anew.
pub(crate) fn mend(canvas: &mut Canvas<'_>, old: &Grid, most: u32) -> Result<u32, Failure> {
    mend_faults(canvas, old, (&[], |_: &Canvas<'_>| true), most)
}

/// As [`mend`], for a grid that may break any rule. Patches are also solved around the `faulty`
/// cells, and a result counts only if it `is_sound`, since no stage looks again at what it keeps.
pub(crate) fn mend_faults(
    canvas: &mut Canvas<'_>,
    old: &Grid,
    (faulty, is_sound): (&[Slot], impl Fn(&Canvas<'_>) -> bool),
    most: u32,
) -> Result<u32, Failure> {
    let (lattice, model) = (canvas.lattice, canvas.model);
    let piece = |slot: Slot| old.piece(model, slot);
    proof::admit(canvas, canvas.wave.sets.all());
    canvas.load(piece);
    let mut wrong: Vec<Slot> = lattice.cells().filter(|&slot| is_wrong(canvas, slot)).collect();
    wrong.extend(faulty);
    wrong.sort_unstable();
    wrong.dedup();
    let mut best: Option<Vec<(Slot, usize)>> = None;
    for nth in (0..TRIES).take(if wrong.len() > MOST_WRONG { 0 } else { TRIES }) {
        canvas.load(piece);
        if patch_up(canvas, &wrong, faulty, nth) && is_sound(canvas) {
            let now = lattice.cells().map(|slot| (slot, canvas.wave.piece(slot)));
            let changes: Vec<_> = now.filter(|&(slot, new)| new != piece(slot)).collect();
            best = best.filter(|best| best.len() <= changes.len()).or(Some(changes));
        }
        if best.as_ref().is_some_and(|best| best.len() <= wrong.len())
            || canvas.meter.is_cancelled()
        {
            break;
        }
    }
    canvas.meter.allow(u64::MAX);
    if let Some(changes) = best {
        let changed = |slot: Slot| changes.binary_search_by_key(&slot, |change| change.0).ok();
        canvas.load(|slot| changed(slot).map_or_else(|| piece(slot), |at| changes[at].1));
        return Ok(1);
    }
    for margin in MARGINS {
        let area = Patch::around(canvas, wrong.iter().copied(), margin).cells;
        let is_part = (1..lattice.cell_count()).contains(&area.len());
        if is_part && redraw(canvas, old, &area, most.min(1)).is_ok() && is_sound(canvas) {
            return Ok(1);
        }
    }
    canvas.kept.clear();
    match solve(canvas, most) {
        Err(failure @ Failure::OutOfBudget(_)) if canvas.job.old.is_some() => {
            canvas.may_replant = true;
            solve(canvas, most).or(Err(failure))
        }
        result => result,
    }
}

fn is_wrong(canvas: &Canvas<'_>, slot: Slot) -> bool {
    !canvas.wave.may_be(slot, canvas.limits[slot])
}

/// One try. Every third keeps the networks joined within each patch; the others let a patch part
/// them, and join them afterwards.
fn patch_up(canvas: &mut Canvas<'_>, wrong: &[Slot], faulty: &[Slot], nth: usize) -> bool {
    let networks = &canvas.model.networks;
    canvas.meter.allow(300_000 + (canvas.lattice.cell_count() + 2000 * wrong.len()) as u64);
    canvas.is_joined = false;
    // Whatever must change gets as few lines as it can, and those stop at once.
    canvas.favourites = networks.iter().flat_map(|network| [network.bare, network.ends]).collect();
    for &slot in wrong {
        if !is_wrong(canvas, slot) && !faulty.contains(&slot) {
            continue;
        }
        canvas.usual_level = level_near(canvas, slot).or(canvas.usual_level);
        let all = canvas.wave.sets.all();
        let change = |radius: usize| Change::gentle(Cost::Anything, 10 + 40 * radius);
        let radii = if nth.is_multiple_of(3) { 0..=2 } else { 0..=0 };
        let is_done = radii
            .into_iter()
            .any(|radius| rework_around(canvas, (slot, all), radius, change(radius)))
            || [1, 2, 3, 4, 6, 9].into_iter().any(|radius| {
                let patch = Patch::around(canvas, [slot], radius);
                rework(canvas, &patch, change(radius))
            });
        if !is_done {
            return false;
        }
    }
    join::join(canvas).and_then(|()| paint::finish(canvas)).is_ok()
}

/// The level of the nearest cell that has one.
fn level_near(canvas: &mut Canvas<'_>, slot: Slot) -> Option<u8> {
    let near = Patch::around(canvas, [slot], 12).cells.into_iter();
    let mut pieces = near.map(|slot| &canvas.model.pieces[canvas.wave.piece(slot)]);
    pieces.find(|piece| piece.is_levelled()).map(|piece| piece.level)
}
