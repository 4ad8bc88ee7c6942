//! Backtracking search over one patch. Given enough budget it is complete.

use super::{Goal, Patch};
use crate::disjoint::DisjointSets;
use crate::solve::canvas::Canvas;
use crate::solve::sets::Set;
use crate::solve::wave::Mark;

/// How many cells are compared to choose the next. It keeps a huge patch linear.
const WINDOW: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Found,
    /// There is no way to fill the patch.
    Exhausted,
    GaveUp,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Search<'s> {
    pub(crate) goal: Option<&'s Goal>,
    /// A further test, which may narrow the wave.
    pub(crate) also: Option<&'s dyn Fn(&mut Canvas<'_>) -> bool>,
    /// For each cell, a piece to leave where it still fits; empty to draw afresh.
    pub(crate) keep: &'s [Set],
    /// The most [strain](Canvas::strain) that the result may have.
    pub(crate) strain: Option<usize>,
    /// How many dead ends to back out of before giving up.
    pub(crate) budget: usize,
}

struct Choice {
    mark: Mark,
    place: usize,
    pieces: Set,
    first_open: usize,
}

/// Decides every cell of `patch`. Unless it succeeds, the caller undoes it.
pub(crate) fn search(canvas: &mut Canvas<'_>, patch: &Patch, mut how: Search<'_>) -> Outcome {
    how.goal = how.goal.filter(|goal| !goal.0.is_empty());
    let mut choices: Vec<Choice> = Vec::new();
    // Cells that have been at dead ends are decided sooner.
    let mut heat = vec![0_u32; patch.len()];
    let mut scratch = DisjointSets::default();
    let (mut first_open, mut is_sound, mut is_reshaped) = (0, true, true);
    loop {
        canvas.meter.spend(1 + patch.len().min(WINDOW) / 8);
        while let Some(goal) = how.goal.filter(|_| is_sound && is_reshaped) {
            let before = canvas.wave.mark();
            is_sound = how.also.is_none_or(|also| also(canvas))
                && goal.pursue(canvas, patch, &mut scratch);
            is_reshaped = canvas.wave.mark() != before;
        }
        is_sound = is_sound && how.strain.is_none_or(|most| canvas.strain(&patch.cells) <= most);
        let (place, pieces);
        if is_sound {
            let mut rest = patch.cells[first_open..].iter();
            let Some(skipped) = rest.position(|&slot| canvas.wave.is_open(slot)) else {
                return Outcome::Found;
            };
            first_open += skipped;
            (place, pieces, is_reshaped) = choose(canvas, patch, &how, &heat, first_open);
            choices.push(Choice { mark: canvas.wave.mark(), place, pieces, first_open });
        } else {
            let Some(last) = choices.pop() else { return Outcome::Exhausted };
            if how.budget == 0 || canvas.meter.is_out() {
                return Outcome::GaveUp;
            }
            (how.budget, first_open, is_reshaped) = (how.budget - 1, last.first_open, true);
            let culprit = patch.place(canvas, canvas.wave.culprit);
            culprit.into_iter().chain([last.place]).for_each(|place| heat[place] += 1);
            canvas.wave.undo(last.mark);
            (place, pieces) = (last.place, canvas.wave.sets.not(last.pieces));
        }
        canvas.wave.culprit = patch.cells[place];
        is_sound = canvas.narrow(patch.cells[place], pieces);
    }
}

/// The next cell, what to try in it, and whether that may move a network.
///
/// With a goal, the shapes of all cells are settled before any tile is, so that one refusal rules
/// out every tile of that shape, and lines are followed to their ends first.
fn choose(
    canvas: &mut Canvas<'_>,
    patch: &Patch,
    how: &Search<'_>,
    heat: &[u32],
    first_open: usize,
) -> (usize, Set, bool) {
    let (window, goals) = how.goal.map_or((WINDOW, &[][..]), |goal| (usize::MAX, &goal.0));
    let (wave, alike) = (&mut canvas.wave, &canvas.model.alike);
    let mut best = ((u8::MAX, u32::MAX), first_open);
    for (place, &slot) in patch.cells.iter().enumerate().skip(first_open).take(window) {
        if !wave.is_open(slot) {
            continue;
        }
        let domain = wave.domain(slot);
        let is_displaced = how.keep.get(place).is_some_and(|&old| !wave.may_be(slot, old));
        let urgency = if goals.is_empty() || wave.must_be(slot, alike[wave.piece(slot)]) {
            4 - u8::from(is_displaced)
        } else if is_displaced {
            0
        } else {
            2 - u8::from(goals.iter().any(|goal| wave.sets.presence(domain, goal.network).is_bound))
        };
        best = best.min(((urgency, (wave.sets.len(domain) << 8) / (1 + heat[place])), place));
    }
    let ((urgency, _), place) = best;
    let (slot, roll) = (patch.cells[place], canvas.rng.next_u64());
    let piece = match how.keep.get(place) {
        Some(&old) if canvas.wave.may_be(slot, old) => canvas.wave.sets.first(old),
        _ => canvas.draw(slot, canvas.wave.domain(slot), roll),
    };
    if urgency < 3 { (place, alike[piece], true) } else { (place, Set::only(piece), false) }
}
