//! Adding spurs and loops to a network until it has its share of the cells.

use super::drawing::Drawing;
use crate::lattice::{Gate, Slot, opposite};
use crate::solve::canvas::Canvas;
use crate::solve::course::Course;
use crate::solve::model::WHOLE_SHARE;
use crate::solve::router::{End, INSIDE, Start, Trip};
use crate::solve::wave::Mark;

/// How far from other lines a new one starts in each round, in eighths of the gap that the
/// network's share leaves between parallel lines.
const ROUNDS: [u32; 7] = [14, 10, 7, 5, 4, 3, 2];
/// No line needs more room than this, in cells.
const MOST_ROOM: u32 = 48;

pub(super) struct Growth {
    /// The cells that are free to hold the network, and how many of them it should have.
    cells: Vec<u32>,
    due: usize,
    round: usize,
    /// The sites that are left to try in this round.
    tries: usize,
    /// How many more failures than successes it puts up with.
    patience: usize,
}

impl Growth {
    pub(super) fn new(canvas: &mut Canvas<'_>, drawing: &Drawing<'_>) -> Self {
        let (mut cells, mut shares) = (Vec::with_capacity(canvas.lattice.cell_count()), 0);
        for slot in canvas.lattice.cells() {
            let limit = canvas.limits[slot];
            if canvas.has_share(slot)
                && canvas.wave.sets.presence(limit, drawing.network).possible != 0
            {
                cells.push(slot as u32);
                shares += u64::from(canvas.zone(slot).shares[drawing.network]);
            }
        }
        let due = (shares / u64::from(WHOLE_SHARE)) as usize;
        Self { patience: (cells.len() / 64).max(30), cells, due, round: 0, tries: 0 }
    }

    /// Adds a line, and gives the wave's mark from before it; `None` once there are enough.
    pub(super) fn add_line(
        &mut self,
        canvas: &mut Canvas<'_>,
        drawing: &mut Drawing<'_>,
    ) -> Option<Mark> {
        while drawing.cells + 3 < self.due
            && !canvas.meter.is_out()
            && canvas.ties[drawing.network].grows
            && !drawing.is_closed(canvas)
        {
            if self.tries == 0 {
                let gap = ROUNDS.get(self.round)? * (self.cells.len() / self.due) as u32 / 8;
                let gap = gap.clamp(2, MOST_ROOM) as usize;
                (self.round, self.tries) = (self.round + 1, 4 + 2 * self.cells.len() / (gap * gap));
            }
            self.tries -= 1;
            let site = self.cells[canvas.rng.index(self.cells.len())] as Slot;
            let share = canvas.zone(site).shares[drawing.network];
            let Some(room) = (ROUNDS[self.round - 1] * WHOLE_SHARE / 8).checked_div(share) else {
                continue;
            };
            let cell = canvas.lattice.hex(site);
            if canvas.lattice.boundary(site) != 0
                || drawing.laid.sides(site) != 0
                || !canvas.wave.may_be(site, canvas.model.networks[drawing.network].alone)
                || drawing.districts.is_within(cell, room.clamp(2, MOST_ROOM))
            {
                continue;
            }
            let most = (self.due - drawing.cells) as u32 / 2 + 1;
            if let Some(start) = line_through(canvas, drawing, site, most) {
                self.patience += 3;
                return Some(start);
            }
            self.patience = self.patience.checked_sub(1)?;
        }
        None
    }
}

/// Lays a line through a cell, along the longest stretch of open ground. Each half runs for at most
/// about `most` cells.
fn line_through(
    canvas: &mut Canvas<'_>,
    drawing: &mut Drawing<'_>,
    site: Slot,
    most: u32,
) -> Option<Mark> {
    let lengths = [(); 2].map(|()| (drawing.run / 2 + canvas.rng.below(drawing.run)).min(most));
    let headings = [(); 3].map(|()| canvas.rng.index(Ray::HEADINGS));
    let cast = |heading: usize| {
        [0, 1].map(|back| {
            Ray::cast(canvas, drawing, site, heading + back * Ray::HEADINGS / 2, lengths[back])
        })
    };
    let [out, back] = headings.map(cast).into_iter().max_by_key(|[a, b]| {
        // An axis that has fewer lines so far is preferred.
        let (axes, all) = (drawing.laid.axes, drawing.laid.axes.iter().sum::<i32>());
        (a.len + b.len) as i32 - 16 * (3 * axes[a.side % 3] - all) / (all + 60)
    })?;
    // The half that ends nearer to the network is the one that joins it.
    let nearest =
        drawing.nearest(canvas, (site, None), &|_| true).map(|gate| canvas.lattice.hex(gate.slot));
    let far = |ray: Ray| nearest.map(|cell| cell.distance(canvas.lattice.hex(ray.last)));
    let [out, back] = if far(out) <= far(back) { [out, back] } else { [back, out] };
    let joins_back = drawing.joins(canvas) && !back.turns_back(canvas, drawing, site);
    let must_join = canvas.ties[drawing.network].is_whole && !drawing.districts.is_empty();
    let joins = [must_join || drawing.joins(canvas), joins_back];
    let mut course = Course::new(canvas, Gate { slot: site, side: back.side });
    run_on(canvas, drawing, &mut course, out, joins[0]).then_some(())?;
    course.reverse();
    let is_found = run_on(canvas, drawing, &mut course, back, joins[1])
        || (canvas.ties[drawing.network].has_loops
            && run_on(canvas, drawing, &mut course, back, !joins[1]));
    is_found.then(|| drawing.lay(canvas, &course.steps))?
}

/// A straight look across open ground.
#[derive(Clone, Copy)]
pub(super) struct Ray {
    /// The side that it sets out by.
    side: usize,
    len: u32,
    /// Its last cell, and the one at which a dead end would keep clear of what stopped it.
    last: Slot,
    short: Slot,
}

impl Ray {
    /// Each side, and three headings between it and the next.
    const HEADINGS: usize = 24;

    fn cast(
        canvas: &Canvas<'_>,
        drawing: &Drawing<'_>,
        from: Slot,
        heading: usize,
        most: u32,
    ) -> Self {
        let side = |step: u32| {
            (heading / 4 + (heading % 4 + step as usize * 2 % 4 + step as usize / 2 % 2) / 4) % 6
        };
        let (mut recent, mut len) = ([from; 3], 0);
        while len < most {
            let next = canvas.lattice.beside(recent[0], side(len));
            let is_free =
                canvas.lattice.is_cell(next) && canvas.wave.sets.has_many(canvas.limits[next]);
            if !is_free || drawing.laid.sides(next) != 0 {
                break;
            }
            (recent, len) = ([next, recent[0], recent[1]], len + 1);
        }
        Self { side: side(1), len, last: recent[0], short: recent[if len < most { 2 } else { 0 }] }
    }

    /// Whether a line along it would have to come back the same way to join the network.
    fn turns_back(self, canvas: &Canvas<'_>, drawing: &mut Drawing<'_>, from: Slot) -> bool {
        let (lattice, target) =
            (canvas.lattice, drawing.nearest(canvas, (self.last, None), &|_| true));
        let far = |slot: Slot| target.map(|at| lattice.hex(at.slot).distance(lattice.hex(slot)));
        far(self.last) > far(from).map(|steps| steps + self.len / 3)
    }

    /// The longer of two that go on from a stub.
    pub(super) fn ahead(canvas: &mut Canvas<'_>, drawing: &Drawing<'_>, stub: Gate) -> Self {
        let most = 3 + canvas.rng.below(drawing.run);
        let [a, b] = [(); 2].map(|()| {
            let heading = 4 * opposite(stub.side) + Self::HEADINGS - 4 + canvas.rng.index(9);
            Self::cast(canvas, drawing, stub.slot, heading, most)
        });
        if a.len < b.len { b } else { a }
    }
}

/// Takes a course along a ray, and then to a dead end or to the nearest line. False if it finds no
/// way, and the course is then as it was.
pub(super) fn run_on(
    canvas: &mut Canvas<'_>,
    drawing: &mut Drawing<'_>,
    course: &mut Course,
    ray: Ray,
    joins: bool,
) -> bool {
    let trip = Trip::new(drawing.network, Start::At(&[]), End::Anywhere, ray.short);
    let (trip, before) =
        (Trip { may_cross: canvas.ties[drawing.network].has_loops, ..trip }, course.steps.len());
    if !joins {
        return course.extend(canvas, &mut drawing.laid, trip);
    }
    let last = course.steps.last().filter(|last| last.leaves != INSIDE);
    let height = last.and_then(|last| canvas.model.pieces[last.piece].height(last.leaves));
    let Some(target) = drawing.nearest(canvas, (ray.last, height), &|_| true) else { return false };
    let trip = Trip { height: drawing.height(canvas, target), is_brief: true, ..trip };
    if ray.len >= 5 && ray.short == ray.last {
        course.extend(canvas, &mut drawing.laid, Trip { end: End::Near(2), ..trip });
    }
    let trip = Trip { end: End::Joined(&|_| true), aim: target.slot, ..trip };
    course.wander(canvas, &mut drawing.laid, trip) || {
        course.cut(canvas, before);
        false
    }
}
