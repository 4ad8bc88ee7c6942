//! The boat's tour, from the entry through the waypoints to the exit: that there is one, and that it
//! is long enough.

use super::Constraint;
use super::counts::most_counted;
use crate::Config;
use crate::config::Request;
use crate::lattice::{Gate, Slot};
use crate::solve::canvas::Canvas;
use crate::solve::components::Terminal;
use crate::solve::marks::Marks;
use crate::solve::model::{Model, ROUTE};
use crate::solve::sets::Set;
use crate::solve::{Cause, Rule};

/// A strain that no other rule's gain makes up for.
const BROKEN: usize = 1 << 20;

#[derive(Debug)]
pub(super) struct Waypoints {
    wet: Set,
}

impl Waypoints {
    pub(super) fn new(model: &mut Model, request: &Request) -> Option<Self> {
        request.steering.waypoints.first()?;
        Some(Self { wet: model.sets.not(model.networks[ROUTE].bare) })
    }
}

impl Constraint for Waypoints {
    fn rule(&self) -> Rule {
        Rule::Waypoints
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        canvas.waypoints().iter().for_each(|&slot| canvas.limit(slot, self.wet));
    }

    fn strain(&self, canvas: &mut Canvas<'_>, open: &[Slot]) -> usize {
        let is_in_doubt = !canvas.is_whole(ROUTE) && is_settled(canvas, open);
        BROKEN * usize::from(is_in_doubt && length(canvas).is_none())
    }
}

#[derive(Debug)]
pub(super) struct Length {
    /// The most cells that the counts let be wet.
    most_wet: usize,
}

impl Length {
    pub(super) fn new(model: &mut Model, config: &Config, request: &Request) -> Option<Self> {
        let wet = model.sets.not(model.networks[ROUTE].bare);
        (request.steering.min_path_length > 0)
            .then(|| Self { most_wet: most_counted(model, config, wet) })
    }
}

impl Constraint for Length {
    fn rule(&self) -> Rule {
        Rule::MinPathLength
    }

    /// A loop could be a short cut.
    fn limit(&self, canvas: &mut Canvas<'_>) {
        canvas.ties[ROUTE].has_loops = false;
    }

    fn strain(&self, canvas: &mut Canvas<'_>, open: &[Slot]) -> usize {
        let least = canvas.least_length();
        if least == 0 || !is_settled(canvas, open) {
            return 0;
        }
        length(canvas).map_or(BROKEN, |length| 8 * least.saturating_sub(length).min(BROKEN / 8))
    }

    fn refute(&self, canvas: &mut Canvas<'_>) -> Option<Cause> {
        let network = &canvas.model.networks[ROUTE];
        let cells =
            canvas.lattice.cells().filter(|&at| !canvas.wave.must_be(at, network.bare)).count();
        let strands = network.strands.iter().map(|strands| strands.iter().count()).max();
        // No leg of a shortest route uses a strand twice.
        let most = cells.min(self.most_wet) * strands.unwrap_or(0) * (1 + canvas.waypoints().len());
        (most < canvas.least_length()).then_some(Cause::PathTooLong { most })
    }
}

/// The most cells in the tour.
#[derive(Debug)]
pub(super) struct Brevity(usize);

impl Brevity {
    pub(super) fn new(request: &Request) -> Option<Self> {
        request.steering.max_path_length.map(Self)
    }
}

impl Constraint for Brevity {
    fn rule(&self) -> Rule {
        Rule::MaxPathLength
    }

    fn strain(&self, canvas: &mut Canvas<'_>, open: &[Slot]) -> usize {
        let is_due = canvas.needs_path() && is_settled(canvas, open);
        is_due
            .then(|| length(canvas))
            .flatten()
            .map_or(0, |length| 8 * length.saturating_sub(self.0))
    }

    fn refute(&self, canvas: &mut Canvas<'_>) -> Option<Cause> {
        let stops: Vec<_> =
            canvas.stops().iter().map(|stop| canvas.lattice.hex(stop.slot)).collect();
        let steps = stops.windows(2).map(|leg| canvas.lattice.distance(leg[0], leg[1]) as usize);
        let (least, from, to) = (1 + steps.sum::<usize>(), *stops.first()?, *stops.last()?);
        (canvas.needs_path() && least > self.0).then_some(Cause::PathTooShort { from, to, least })
    }
}

/// Whether the tour can be measured: the grid has been joined, and the route's network can no longer
/// move in the `open` cells.
fn is_settled(canvas: &Canvas<'_>, open: &[Slot]) -> bool {
    let network = &canvas.model.networks[ROUTE];
    let stays =
        |&slot: &Slot| canvas.wave.must_be(slot, network.shape(canvas.strands(ROUTE, slot)));
    canvas.is_joined && open.iter().all(stays)
}

/// The cells in a shortest tour, if there is one.
fn length(canvas: &mut Canvas<'_>) -> Option<usize> {
    let strands_at = |canvas: &Canvas<'_>, Terminal { slot, sides }: Terminal| {
        let strands = canvas.strands(ROUTE, slot).iter().filter(move |strand| strand & sides != 0);
        strands.map(move |strand| Gate { slot, side: strand.trailing_zeros() as usize })
    };
    let stops = canvas.stops();
    // The shortest way to each strand of the latest stop.
    let mut tours: Vec<(Gate, usize)> =
        strands_at(canvas, *stops.first()?).map(|at| (at, 1)).collect();
    for &stop in &stops[1..] {
        let ends: Vec<Gate> = strands_at(canvas, stop).collect();
        let extend = |to: Gate| {
            let ways = tours.iter().filter_map(|&(from, so_far)| {
                canvas.restart_flood(ROUTE);
                let mut marks = std::mem::take(&mut canvas.strand_marks);
                let (steps, work) = distance(canvas, &mut marks, from, to);
                canvas.strand_marks = marks;
                canvas.meter.spend(work / 16);
                Some(so_far + steps?)
            });
            Some((to, ways.min()?))
        };
        tours = ends.into_iter().filter_map(extend).collect();
    }
    tours.into_iter().map(|tour| tour.1).min()
}

/// The steps by water between two strands, and the work that finding out took.
fn distance(
    canvas: &Canvas<'_>,
    marks: &mut Marks,
    from: Gate,
    to: Gate,
) -> (Option<usize>, usize) {
    let number = |at: Gate| canvas.strand_number(ROUTE, at);
    marks.visit(number(from), 0);
    let (mut reached, mut done) = (vec![(from, 0)], 0);
    while let Some(&(at, steps)) = reached.get(done) {
        if number(at) == number(to) {
            return (Some(steps), done);
        }
        let fresh = canvas.links(ROUTE, at).filter(|&next| marks.visit(number(next), 0));
        reached.extend(fresh.map(|next| (next, steps + 1)));
        done += 1;
    }
    (None, done)
}
