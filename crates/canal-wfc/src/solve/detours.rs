//! Making a route longer, by swapping stretches of it for detours.

use super::canvas::Canvas;
use super::components::Components;
use super::course::Course;
use super::model::ROUTE;
use super::router::{End, Trip};
use crate::lattice::Slot;

/// How many detours in a row may fail before shorter ones are tried, and how many more of the
/// shortest.
const PATIENCE: usize = 24;
const LAST_PATIENCE: usize = 300;
/// The radius of the patch in which the route is packed as tightly as it goes, to see what share of a
/// whole grid it could cover.
const SAMPLE: u32 = 14;

/// A route, and what its detours must keep to.
struct Detours<'d, 'l> {
    laid: &'d mut Components<'l>,
    course: &'d mut Course,
    trip: Trip<'d>,
    /// The cells that it must go on passing.
    stops: &'d [Slot],
    /// The most cells that it may have.
    most: usize,
}

/// Makes a route `least` cells long, if it can. Wide loops through open country come first, and small
/// ones only when there is no room left for those.
pub(super) fn lengthen(
    canvas: &mut Canvas<'_>,
    laid: &mut Components<'_>,
    course: &mut Course,
    trip: Trip<'_>,
    (stops, [least, most]): (&[Slot], [usize; 2]),
) {
    let (mut reach, mut misses) = (canvas.lattice.cell_count().isqrt() / 2 + 1, 0);
    let trip = Trip { is_thorough: false, is_brief: true, height: None, ..trip };
    let mut route = Detours { laid, course, trip, stops, most };
    if route.is_beyond_room(canvas, least) {
        return;
    }
    while route.course.steps.len() < least && !canvas.meter.is_out() {
        let len = route.course.steps.len();
        reach = reach.min(4 + (least - len) / 2);
        if misses >= PATIENCE + if reach <= 2 { len.min(LAST_PATIENCE) } else { 0 } {
            if reach <= 1 {
                return;
            }
            (reach, misses) = (reach * 2 / 3, 0);
        }
        let first = canvas.rng.index(len);
        misses = if route.add(canvas, first, reach) { 0 } else { misses + 1 };
    }
}

impl Detours<'_, '_> {
    /// Whether `least` cells are more than the tiles can pack into the grid, to judge by one patch of
    /// it. Finding that out on all of a large grid would take as long as twenty maps.
    fn is_beyond_room(&mut self, canvas: &mut Canvas<'_>, least: usize) -> bool {
        let (lattice, steps) = (canvas.lattice, &self.course.steps);
        let (cells, radius) = (lattice.cell_count(), SAMPLE as usize);
        // Most tiles can cover two thirds, and in a dense network the later stages may add more.
        if 3 * least < 2 * cells
            || cells < 12 * radius * radius
            || !canvas.model.networks[ROUTE].is_sparse
        {
            return false;
        }
        let Some(middle) = steps.get(steps.len() / 2).map(|step| step.slot) else { return false };
        let is_within =
            |slot: Slot| lattice.distance(lattice.hex(middle), lattice.hex(slot)) <= SAMPLE;
        let mut misses = 0;
        while misses < LAST_PATIENCE && !canvas.meter.is_out() {
            let first = canvas.rng.index(self.course.steps.len());
            canvas.meter.spend(usize::from(first.is_multiple_of(16)));
            if is_within(self.course.steps[first].slot) {
                misses = if self.add(canvas, first, 2) { 0 } else { misses + 1 };
            }
        }
        let is_room = |&slot: &Slot| {
            lattice.is_cell(slot) && canvas.wave.may_be(slot, canvas.model.networks[ROUTE].plain)
        };
        let room =
            lattice.spans_around(middle, SAMPLE).into_iter().flatten().filter(is_room).count();
        let covered = self.course.steps.iter().filter(|step| is_within(step.slot)).count();
        least * room > covered * cells
    }

    /// Tries one detour, which leaves the route at the step `first` and strays about `reach` from it.
    fn add(&mut self, canvas: &mut Canvas<'_>, first: usize, reach: usize) -> bool {
        let Self { laid, course, trip, .. } = self;
        let (len, trip) = (course.steps.len(), *trip);
        let past = len.min(first + 1 + reach / 2 + canvas.rng.index(reach + 2));
        let old = &course.steps[first..past];
        let Some(via) = roomiest(canvas, old[old.len() / 2].slot, reach) else { return false };
        if old.iter().any(|step| self.stops.contains(&step.slot)) {
            return false;
        }
        let mut detour = course.branch(canvas, first..past);
        let end = course.steps.get(past).map_or(trip.end, |&step| End::Into(step));
        let aim = course.steps.get(past).map_or(trip.aim, |step| step.slot);
        let height =
            course.steps.get(past).and_then(|s| canvas.model.pieces[s.piece].height(s.enters));
        let given = detour.steps.len();
        let out = Trip { end: End::Near(reach as u32 / 4), aim: via, height, ..trip };
        let is_found = detour.extend(canvas, laid, out)
            && detour.extend(canvas, laid, Trip { end, aim, height, ..trip })
            && detour.steps.len() - given > past - first
            && len + detour.steps.len() - given - (past - first) <= self.most;
        if is_found {
            course.steps.splice(first..past, detour.steps.drain(given..));
        } else {
            detour.cut(canvas, given);
            detour.append(canvas, &course.steps[first..past]);
        }
        is_found
    }
}

/// Of a few cells within about `reach` of one, that which is farthest from the route and the boundary.
fn roomiest(canvas: &mut Canvas<'_>, near: Slot, reach: usize) -> Option<Slot> {
    let (lattice, reach) = (canvas.lattice, reach as i32);
    let (rng, taken) = (&mut canvas.rng, &canvas.router.taken);
    let room = |slot: Slot| {
        let ray = |side: usize| {
            let cells = std::iter::successors(Some(slot), |&at| {
                Some(lattice.beside(at, side)).filter(|&at| lattice.is_cell(at))
            });
            cells.take(reach as usize).take_while(|&at| taken.get(at).is_none()).count()
        };
        (0..6).map(ray).min().unwrap_or(0)
    };
    // A walk that keeps to two neighbouring directions never gets behind another part of the route.
    let mut walk = || {
        let (side, mut at) = (rng.index(6), near);
        for _ in 0..=rng.index(reach as usize + 1) {
            let next = lattice.beside(at, (side + rng.index(2)) % 6);
            if !lattice.is_cell(next) || taken.has(next) {
                break;
            }
            at = next;
        }
        at
    };
    let cells = (0..6).map(|_| walk()).filter(|&slot| slot != near);
    let best = cells.map(|slot| (room(slot), slot)).max_by_key(|found| found.0);
    best.filter(|found| found.0 > reach as usize / 5).map(|found| found.1)
}
