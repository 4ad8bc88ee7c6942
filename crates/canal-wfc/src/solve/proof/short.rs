//! The last resort, for tiles whose water never gets far: a canal that lies wholly in one
//! [harbour](super::harbours), and dry land everywhere else.

use rustc_hash::FxHashSet;

use super::harbours::{Berth, Coast, Harbour};
use crate::lattice::{Gate, Slot, sides};
use crate::solve::canvas::Canvas;
use crate::solve::model::ROUTE;
use crate::solve::ports::Sites;
use crate::solve::repair::{Outcome, Patch};
use crate::solve::retry::{Failures, Remedy, attempt};

/// The radius of each size of harbour that may hold a whole canal, and the dead ends that its search
/// may back out of.
const CANALS: [(usize, usize); 4] = [(2, 200), (3, 600), (4, 1000), (6, 1000)];

/// Paints the canvas around such a canal. False if none is found.
pub(crate) fn short_canal(canvas: &mut Canvas<'_>) -> bool {
    let Some(coast) = Coast::open(canvas) else { return false };
    let given = canvas.ports.into_iter().flatten().next();
    let mut ports: Vec<Gate> = coast.sites.iter().map(|site| site.gate).collect();
    canvas.rng.shuffle(&mut ports);
    for (radius, budget) in CANALS {
        let mut tried = FxHashSet::default();
        for &port in given.as_ref().map_or(&ports[..], std::slice::from_ref) {
            if coast.is_spent(canvas) {
                return false;
            }
            let (patch, mut harbour) = coast.harbour(canvas, port, radius);
            for berth in &mut harbour.berths {
                for side in sides(std::mem::take(&mut berth.onward)) {
                    berth.domain = canvas.wave.sets.and(berth.domain, canvas.model.dry[side]);
                }
            }
            if tried.contains(&harbour) {
                continue;
            }
            let start = canvas.wave.mark();
            if harbour.search(canvas, &patch, budget) != Outcome::Found {
                canvas.wave.undo(start);
            } else if paint_around(canvas, &patch, &harbour) {
                return true;
            } else {
                // The attempt may have renumbered the sets.
                tried.clear();
                canvas.meter.spend(20_000 + canvas.lattice.cell_count());
                Coast::open(canvas);
                continue;
            }
            tried.insert(harbour);
        }
    }
    false
}

/// Makes an attempt that keeps the water of a filled harbour, and leaves the rest dry.
fn paint_around(canvas: &mut Canvas<'_>, patch: &Patch, harbour: &Harbour) -> bool {
    let (model, first) = (canvas.model, Gate { slot: patch.cells[0], side: harbour.side });
    let as_port = |(&slot, berth): (&Slot, &Berth)| {
        let side = sides(berth.ports & model.pieces[canvas.wave.piece(slot)].wet).next()?;
        Some((!canvas.wave.may_be(slot, berth.closed), Gate { slot, side }))
    };
    let seconds = patch.cells.iter().zip(&harbour.berths).filter_map(as_port);
    let Some((_, second)) = seconds.max_by_key(|&(must_be, _)| must_be) else { return false };
    canvas.ports =
        if canvas.ports[1] == Some(first) { [second, first] } else { [first, second] }.map(Some);
    let water = &model.networks[ROUTE];
    canvas.kept = vec![water.bare; canvas.lattice.slot_count()];
    for &slot in &patch.cells {
        canvas.kept[slot] = water.shape(canvas.strands(ROUTE, slot));
    }
    let result = attempt(canvas, &Sites::new(canvas), &mut Failures::default(), &[Remedy::Plain]);
    canvas.kept.clear();
    result.is_ok()
}
