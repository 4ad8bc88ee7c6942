//! The `baseline` strategy: collapse, propagate, validate, and start again on any failure.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::canvas::Canvas;
use super::components::Components;
use super::model::ROUTE;
use super::retry::{Failure, Failures};
use super::sets::Set;
use super::{Cause, Rule, Stage};
use crate::lattice::{Gate, Slot};

/// Paints the canvas, and gives the number of the attempt that did. `broken_rule` validates a grid.
pub(super) fn solve(
    canvas: &mut Canvas<'_>,
    most: u32,
    broken_rule: impl Fn(&Canvas<'_>) -> Option<Rule>,
) -> Result<u32, Failure> {
    let mut failures = Failures::default();
    canvas.usual_level = None;
    for attempt in 1..=most {
        (canvas.meter.progress.attempt, canvas.meter.progress.filled) = (attempt, 0);
        canvas.meter.enter(Stage::Filling);
        if canvas.meter.is_cancelled() {
            break;
        }
        if !canvas.reset() {
            let cell = canvas.lattice.hex(canvas.wave.culprit);
            return Err(Failure::Impossible(Cause::NoTileFits { cell, rule: Rule::Sockets }));
        }
        if !collapse_by_entropy(canvas) {
            failures.add(Rule::Sockets);
            continue;
        }
        canvas.ports = resolve_ports(canvas);
        match broken_rule(canvas) {
            Some(rule) => failures.add(rule),
            None => return Ok(attempt),
        }
    }
    Err(Failure::OutOfBudget(failures))
}

/// Always decides the cell with the fewest variants left, and the first in row order of those.
fn collapse_by_entropy(canvas: &mut Canvas<'_>) -> bool {
    let entropy = |canvas: &Canvas<'_>, slot: Slot| canvas.wave.sets.len(canvas.wave.domain(slot));
    let entry = |canvas: &Canvas<'_>, slot: Slot| Reverse((entropy(canvas, slot), slot as u32));
    let mut heap: BinaryHeap<_> = canvas.lattice.cells().map(|slot| entry(canvas, slot)).collect();
    let mut kept = canvas.wave.sets.count();
    while let Some(Reverse((left, slot))) = heap.pop() {
        let slot = slot as Slot;
        if entropy(canvas, slot) != left || left == 1 {
            continue;
        }
        canvas.wave.tidy(&mut kept);
        let (start, roll) = (canvas.wave.mark(), canvas.rng.next_u64());
        let piece = canvas.draw(slot, canvas.wave.domain(slot), roll);
        if !canvas.narrow(slot, Set::only(piece)) || canvas.meter.is_cancelled() {
            return false;
        }
        let open = canvas.wave.changed_since(start).filter(|&slot| canvas.wave.is_open(slot));
        heap.extend(open.map(|slot| entry(canvas, slot)));
        canvas.meter.progress.filled += 1;
        canvas.meter.spend(1);
    }
    true
}

/// The given ports, completed by the farthest connected pair on flagged tiles.
fn resolve_ports(canvas: &Canvas<'_>) -> [Option<Gate>; 2] {
    let (lattice, given) = (canvas.lattice, canvas.job.itinerary.ports);
    if !canvas.needs_path() || !given.contains(&None) {
        return given;
    }
    let (mut components, _) = Components::survey(canvas, ROUTE);
    let mut candidates = lattice.outer_rim();
    candidates.retain(|gate| {
        let piece = &canvas.model.pieces[canvas.wave.piece(gate.slot)];
        piece.is_flagged && piece.wet >> gate.side & 1 == 1
    });
    let mut place = |gate: Gate| (gate, lattice.hex(gate.slot), components.at(gate));
    let placed: Vec<_> = candidates.into_iter().map(&mut place).collect();
    let fixed = given[0].or(given[1]).map(|gate| [place(gate)]);
    let mut best = (0, given);
    for &(from, here, own) in fixed.as_ref().map_or(&placed[..], |fixed| &fixed[..]) {
        for &(to, there, _) in placed.iter().filter(|other| other.2 == own) {
            if here.distance(there) > best.0 {
                let pair = if given[1].is_some() { [to, from] } else { [from, to] };
                best = (here.distance(there), pair.map(Some));
            }
        }
    }
    best.1
}
