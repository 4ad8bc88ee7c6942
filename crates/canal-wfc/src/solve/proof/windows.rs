//! Proving that a large grid has no map, by searching small windows of it to the end.
//!
//! Nothing is asked of the cells beyond a window, so one that cannot be filled is a proof. One that
//! cannot be filled without a port must hold a port, and there are only two.

use super::{blame, reset_openly};
use crate::lattice::{Gate, Slot};
use crate::solve::Cause;
use crate::solve::canvas::Canvas;
use crate::solve::model::ROUTE;
use crate::solve::repair::{Anchoring, Goal, NetworkGoal, Outcome, Patch, Search, search};
use crate::solve::rules::ashore;
use crate::solve::sets::Set;

/// The radius of each size of window, and the dead ends that its search may back out of.
const SIZES: [(usize, usize); 5] = [(2, 300), (3, 1000), (4, 2000), (5, 3000), (7, 3000)];

#[derive(Clone, Copy)]
struct Window {
    centre: Slot,
    radius: usize,
    budget: usize,
    /// Whether the ports that are left to choose are kept out of it.
    is_portless: bool,
}

pub(super) fn refute(canvas: &mut Canvas<'_>, family: Set) -> Option<Cause> {
    let windows = unfillable(canvas)?;
    let works = |canvas: &mut Canvas<'_>| {
        reset_openly(canvas)
            && windows.iter().any(|window| window.fill(canvas) != Outcome::Exhausted)
    };
    Some(Cause::Exhausted { rule: blame(canvas, family, works) })
}

/// Windows that cannot all be filled.
fn unfillable(canvas: &mut Canvas<'_>) -> Option<Vec<Window>> {
    reset_openly(canvas).then_some(())?;
    let (lattice, rows) = (canvas.lattice, canvas.lattice.rows());
    let spread = |len: usize| [len / 2, 0, len.saturating_sub(1)];
    let rows = spread(rows.len()).map(|at| rows[at]);
    let centres = rows.iter().flat_map(|row| spread(row.len).map(|at| row.start + at));
    let mut centres: Vec<Slot> = centres.filter(|&slot| lattice.is_cell(slot)).collect();
    let free = canvas.ports.iter().filter(|port| canvas.needs_path() && port.is_none()).count();
    let mut with_ports: Vec<Window> = Vec::new();
    for (radius, budget) in SIZES {
        for centre in std::mem::take(&mut centres) {
            let open = Window { centre, radius, budget, is_portless: false };
            let portless = Window { is_portless: true, ..open };
            let is_apart = |other: &Window| {
                lattice.distance(lattice.hex(centre), lattice.hex(other.centre)) as usize
                    > radius + other.radius
            };
            let mut outcome = Outcome::Exhausted;
            if free > 0 && with_ports.iter().all(is_apart) {
                outcome = portless.fill(canvas);
                with_ports.extend((outcome == Outcome::Exhausted).then_some(portless));
                if with_ports.len() > free {
                    return Some(with_ports);
                }
            }
            match if outcome == Outcome::Exhausted { open.fill(canvas) } else { outcome } {
                Outcome::Exhausted => return Some(vec![open]),
                Outcome::Found => centres.push(centre),
                Outcome::GaveUp => {}
            }
        }
    }
    None
}

impl Window {
    /// Searches it, and leaves the wave as it was.
    fn fill(self, canvas: &mut Canvas<'_>) -> Outcome {
        let (lattice, patch) = (canvas.lattice, Patch::around(canvas, [self.centre], self.radius));
        let (start, may_be_port) = (canvas.wave.mark(), canvas.lacks_port() && !self.is_portless);
        let mut goal = Goal::default();
        // One body of water reaches the ports, so it leaves the window or has one of them there.
        if canvas.is_whole(ROUTE) && canvas.needs_path() {
            let edges = (0..patch.len()).flat_map(|place| (0..6).map(move |side| (place, side)));
            let leads_out = |&(place, side): &(usize, usize)| match patch.cells[place] {
                slot if lattice.inward(slot) >> side & 1 == 1 => {
                    patch.beside(place, side).is_none()
                }
                slot => may_be_port || canvas.ports.contains(&Some(Gate { slot, side })),
            };
            let ways_out = edges.filter(leads_out).map(|(place, side)| patch.edge(place, side));
            let anchoring = Anchoring::JoinedTo(ways_out.collect());
            goal.0.push(NetworkGoal { network: ROUTE, anchoring, ..NetworkGoal::default() });
        }
        let mut closed =
            patch.cells.iter().filter(|&&slot| self.is_portless && lattice.boundary(slot) != 0);
        let fits = closed.all(|&slot| {
            let suited = ashore(canvas, slot, false);
            canvas.narrow(slot, suited)
        });
        let how = Search { goal: Some(&goal), budget: self.budget, ..Search::default() };
        let outcome = if fits { search(canvas, &patch, how) } else { Outcome::Exhausted };
        canvas.wave.undo(start);
        outcome
    }
}
