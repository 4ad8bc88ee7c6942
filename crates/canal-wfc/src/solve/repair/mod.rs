//! Solving a small [patch](Patch) again while everything around it stays. Every repair is this one
//! operation: of a dead end in the fill, of a network in pieces, of a count, or of a user's edit.

mod goal;
mod patch;
mod polish;
mod search;

pub(crate) use self::goal::{Anchoring, Goal, NetworkGoal};
pub(crate) use self::patch::Patch;
pub(crate) use self::polish::{drop_weightless, vary};
pub(crate) use self::search::{Outcome, Search, search};
use super::canvas::Canvas;
use super::sets::Set;
use crate::lattice::Slot;

/// What a change may cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Cost {
    /// The rules come no further from being kept, and no tile of weight 0 is added.
    #[default]
    Nothing,
    /// Tiles of weight 0, if the rules come nearer to being kept.
    Weights,
    /// Anything, to be put right later.
    Anything,
}

/// How to fill a patch of a full grid again.
#[derive(Clone, Copy, Default)]
pub(crate) struct Change<'c> {
    pub(crate) goal: Option<&'c Goal>,
    /// Whether tiles stay where they can.
    pub(crate) is_gentle: bool,
    pub(crate) cost: Cost,
    /// How many dead ends to back out of before giving up.
    pub(crate) budget: usize,
}

impl Change<'_> {
    pub(crate) fn gentle(cost: Cost, budget: usize) -> Self {
        Self { goal: None, is_gentle: true, cost, budget }
    }
}

/// Makes the change, or leaves the grid as it was and returns false.
pub(crate) fn rework(canvas: &mut Canvas<'_>, patch: &Patch, change: Change<'_>) -> bool {
    canvas.meter.spend(1 + patch.len() / 4);
    let old: Vec<Set> = patch.cells.iter().map(|&slot| canvas.wave.domain(slot)).collect();
    let strain = match change.cost {
        Cost::Nothing => Some(canvas.strain(&[])),
        Cost::Weights => Some(canvas.strain(&[]).saturating_sub(1)),
        Cost::Anything => None,
    };
    let permitted = |canvas: &mut Canvas<'_>, place: usize| {
        let (slot, all) = (patch.cells[place], canvas.wave.sets.all());
        let positive = if change.cost == Cost::Nothing { canvas.positive(slot) } else { all };
        let sets = &mut *canvas.wave.sets;
        let pool = if positive == all { all } else { sets.or(positive, old[place]) };
        sets.and(pool, canvas.limits[slot])
    };
    let keep = if change.is_gentle { &old[..] } else { &[] };
    let how = Search { goal: change.goal, also: None, keep, strain, budget: change.budget };
    canvas.wave.commit();
    let start = canvas.wave.mark();
    let is_done = patch.reopen(canvas, permitted) && search(canvas, patch, how) == Outcome::Found;
    if !is_done {
        canvas.wave.undo(start);
    }
    is_done
}

/// Gives a cell one of `pieces` by changing those within `radius`, and parts nothing that is joined.
pub(crate) fn rework_around(
    canvas: &mut Canvas<'_>,
    (slot, pieces): (Slot, Set),
    radius: usize,
    change: Change<'_>,
) -> bool {
    let patch = Patch::cut(canvas, [(slot, pieces)], radius);
    let goal = Goal::keeping(canvas, &patch, |_, _| 24 * radius * radius);
    rework(canvas, &patch, Change { goal: Some(&goal), ..change })
}
