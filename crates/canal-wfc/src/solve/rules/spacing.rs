//! Tiles that keep their distance.

use super::Constraint;
use crate::Hex;
use crate::config::Request;
use crate::lattice::{Lattice, Slot};
use crate::solve::Rule;
use crate::solve::canvas::Canvas;
use crate::solve::model::Model;
use crate::solve::sets::{Set, Tag};

/// Beyond this reach, going through the tiles that are placed is quicker than looking around.
const NEAR: u32 = 10;

/// One direction of a rule: no cell within `reach` steps of one of `around` may hold one of `barred`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Gap {
    pub(crate) around: Set,
    pub(crate) barred: Set,
    pub(crate) reach: u32,
    tags: [Tag; 2],
}

#[derive(Debug)]
pub(crate) struct Spacing {
    pub(crate) gaps: Vec<Gap>,
}

impl Spacing {
    pub(crate) fn new(model: &mut Model, request: &Request) -> Option<Self> {
        let mut gaps = Vec::new();
        for rule in &request.steering.spacing {
            let (tiles, from) = (model.pieces_of(&rule.tiles), model.pieces_of(&rule.from));
            for (around, barred) in
                [(tiles, from), (from, tiles)].into_iter().skip(usize::from(tiles == from))
            {
                let tags = [around, barred].map(|pieces| model.sets.track(pieces));
                gaps.push(Gap { around, barred, reach: rule.min as u32 - 1, tags });
            }
        }
        (!gaps.is_empty()).then_some(Self { gaps })
    }
}

/// The fewest steps that the spacing allows between any two of `pieces`.
pub(super) fn least_apart(model: &Model, request: &Request, pieces: Set) -> u32 {
    let are_all = |flags: &[bool]| model.sets.iter(pieces).all(|at| flags[model.pieces[at].tile]);
    let gaps = request.steering.spacing.iter();
    let gaps = gaps.filter(|gap| are_all(&gap.tiles) && are_all(&gap.from));
    gaps.map(|gap| gap.min as u32).max().unwrap_or(1)
}

/// A bound on how many cells can hold one of `pieces`, all `apart` steps from each other. It counts
/// no further than `enough`.
///
/// The places are put in groups whose cells are all too near each other, and each holds at most one.
pub(super) fn room_for(canvas: &Canvas<'_>, pieces: Set, apart: u32, enough: usize) -> usize {
    let (lattice, mut groups) = (canvas.lattice, 0);
    let mut is_grouped = vec![false; lattice.slot_count()];
    let is_place = |slot: Slot| lattice.is_cell(slot) && canvas.wave.may_be(slot, pieces);
    for first in lattice.cells().filter(|&slot| is_place(slot)) {
        if groups == enough {
            break;
        }
        if is_grouped[first] {
            continue;
        }
        groups += 1;
        let (mut group, mut spans) = (Group::default(), lattice.spans_around(first, apart - 1));
        spans.sort_by_key(|span| span.start);
        for slot in spans.into_iter().flatten() {
            if !is_grouped[slot] && is_place(slot) {
                let cell = lattice.offset(lattice.hex(first), lattice.hex(slot));
                is_grouped[slot] = group.take(lattice, cell, apart);
            }
        }
    }
    groups
}

/// Cells that are all near each other, as offsets from the first of them.
#[derive(Default)]
struct Group {
    cells: Vec<Hex>,
    /// The least and the most along each of the three axes. The longest of those is the diameter.
    extent: [(i32, i32); 3],
}

impl Group {
    /// Adds a cell if it is fewer than `apart` steps from every other.
    fn take(&mut self, lattice: &Lattice, cell: Hex, apart: u32) -> bool {
        let mut wider = self.extent;
        for ((low, high), at) in wider.iter_mut().zip([cell.q, cell.r, cell.s()]) {
            (*low, *high) = (at.min(*low), at.max(*high));
        }
        // On a grid that wraps, two cells may be nearer the other way round.
        let is_near = wider.iter().all(|&(low, high)| high.abs_diff(low) < apart)
            || (lattice.is_wrapped()
                && self.cells.iter().all(|&other| lattice.distance(cell, other) < apart));
        if is_near {
            self.cells.push(cell);
            self.extent = wider;
        }
        is_near
    }
}

impl Constraint for Spacing {
    fn rule(&self) -> Rule {
        Rule::Spacing
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        self.gaps
            .iter()
            .filter(|gap| gap.reach > NEAR)
            .for_each(|gap| canvas.wave.list(gap.tags[1]));
    }

    fn admits(
        &self,
        canvas: &Canvas<'_>,
        slot: Slot,
        pieces: Set,
        planned: &[(Slot, Set)],
    ) -> bool {
        let (lattice, wave) = (canvas.lattice, &canvas.wave);
        self.gaps.iter().filter(|gap| wave.sets.tags(pieces).contains(&gap.tags[0])).all(|gap| {
            let is_barred = |pieces: Set| {
                wave.sets.is_tagged(pieces) && wave.sets.tags(pieces).contains(&gap.tags[1])
            };
            let is_near = |other: Slot| {
                other != slot
                    && lattice.distance(lattice.hex(slot), lattice.hex(other)) <= gap.reach
            };
            let few =
                wave.listed(gap.tags[1]).filter(|all| all.len() < (gap.reach * gap.reach) as usize);
            let is_crowded = match few {
                _ if wave.tally(gap.tags[1]) == 0 => false,
                Some(all) => all.iter().any(|&other| is_near(other)),
                None => lattice.any_span_covering(slot, gap.reach, |span| {
                    wave.any_tagged(span, |other| is_barred(wave.domain(other)) && is_near(other))
                }),
            };
            !is_crowded
                && !planned.iter().any(|&(other, pieces)| is_barred(pieces) && is_near(other))
        })
    }

    fn is_demanding(&self) -> bool {
        false
    }
}
