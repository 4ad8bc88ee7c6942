//! Searching a whole small grid, with every choice of ports.

use std::cmp::Reverse;

use crate::lattice::Gate;
use crate::solve::Stage;
use crate::solve::canvas::Canvas;
use crate::solve::ports::{Site, Sites};
use crate::solve::repair::{Goal, Outcome, Patch, Search, search};
use crate::solve::retry::Remedies;

/// The most cells for which it is worth starting.
const MOST_CELLS: usize = 300;

/// Searches for a map whose chosen ports are among `sites`.
pub(crate) fn search_all(canvas: &mut Canvas<'_>, sites: &Sites) -> Outcome {
    let (lattice, cells) = (canvas.lattice, canvas.lattice.cell_count());
    if cells > MOST_CELLS {
        return Outcome::GaveUp;
    }
    canvas.meter.enter(Stage::Searching);
    canvas.meter.allow(match cells {
        ..=12 => 60_000_000,
        // Only a full grid shows a tour's length, and there are too many of those to try.
        31.. if canvas.least_length() > cells / 2 => 100_000,
        _ => 3_000_000,
    });
    canvas.favourites.clear();
    canvas.remedies = Remedies::NONE;
    let patch = Patch::around(canvas, lattice.cells(), 0);
    let (mut waiting, mut outcome) = (port_choices(canvas, sites), Outcome::Exhausted);
    // Every choice of ports gets a short search before any gets a long one.
    let mut budget = 32_usize;
    while !waiting.is_empty() && outcome == Outcome::Exhausted {
        waiting.retain(|&ports| {
            if outcome != Outcome::Exhausted || canvas.meter.is_out() {
                outcome = if outcome == Outcome::Found { outcome } else { Outcome::GaveUp };
                return false;
            }
            canvas.meter.spend(cells);
            canvas.ports = ports;
            if !canvas.reset() {
                return false;
            }
            canvas.is_joined = true;
            let goal = Goal::of_grid(canvas, &patch);
            let found = search(
                canvas,
                &patch,
                Search { goal: Some(&goal), strain: Some(0), budget, ..Search::default() },
            );
            outcome = if found == Outcome::Found { found } else { outcome };
            found == Outcome::GaveUp
        });
        budget = budget.saturating_mul(4);
    }
    canvas.meter.allow(u64::MAX);
    outcome
}

fn port_choices(canvas: &mut Canvas<'_>, sites: &Sites) -> Vec<[Option<Gate>; 2]> {
    let (lattice, given) = (canvas.lattice, canvas.job.itinerary.ports);
    if !canvas.needs_path() || !given.contains(&None) {
        return vec![given];
    }
    let [entries, exits] = given
        .map(|gate| gate.map_or_else(|| sites.all.clone(), |gate| vec![Site::new(lattice, gate)]));
    // Two chosen ports can swap names, so one order of them is enough.
    let may_swap = given == [None; 2] && canvas.waypoints().is_empty();
    let mut pairs = Vec::new();
    for (entry, exit) in
        entries.iter().flat_map(|entry| exits.iter().map(move |exit| (entry, exit)))
    {
        let distance = lattice.distance(entry.cell, exit.cell);
        let is_turned = |twin| {
            exit.gate == Gate { slot: twin, side: crate::lattice::opposite(entry.gate.side) }
        };
        if canvas.wave.twin(entry.gate.slot).is_none_or(is_turned)
            && sites.apart.contains(&distance)
            && !(may_swap && entry.gate.slot > exit.gate.slot)
        {
            pairs.push((distance, [Some(entry.gate), Some(exit.gate)]));
        }
    }
    canvas.rng.shuffle(&mut pairs);
    pairs.sort_by_key(|&(distance, _)| Reverse(distance.min(canvas.job.itinerary.far)));
    pairs.into_iter().map(|(_, ports)| ports).collect()
}
