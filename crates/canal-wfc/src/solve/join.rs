//! Joining the components of each network on a full grid, as its [ties](super::components::Ties) ask.
//!
//! For each *stray*, a component that needs joining, the cheap moves come first: erase it if it is
//! tiny, or dig a line to a neighbour. Tiles that cannot branch need a splice, which searches a patch
//! for any fill that joins the two. No move splits a component.

use super::canvas::Canvas;
use super::components::{Component, Components, Need};
use super::course::shape_of;
use super::model::ROUTE;
use super::paint::Stop;
use super::repair::{Anchoring, Change, Cost, Goal, Patch, rework};
use super::router::{End, Start, Step, Trip, find};
use super::sets::Set;
use super::{Rule, Stage};
use crate::lattice::{Gate, Slot, opposite, sides};

/// How much of a stray is looked at first. A large one mostly has a neighbour near any part of it.
const GLANCE: usize = 200;
/// The most cells of a stray that is erased rather than joined, while the map can spare them.
const SCRAP: usize = 12;
/// The splices tried before a stray is erased, and after: radius, tries and budget.
const SPLICES: [(usize, usize, usize); 2] = [(1, 8, 12), (2, 6, 40)];
const LAST_SPLICES: [(usize, usize, usize); 5] =
    [(1, 16, 30), (2, 24, 100), (3, 24, 200), (4, 12, 400), (6, 6, 800)];

pub(super) fn join(canvas: &mut Canvas<'_>) -> Result<(), Stop> {
    for network in 0..canvas.ties.len() {
        if canvas.ties[network].is_binding() {
            canvas.meter.enter(Stage::Joining);
            join_network(canvas, network).ok_or_else(|| Stop::new(rule_of(canvas, network)))?;
        }
    }
    canvas.is_joined = true;
    Ok(())
}

/// The rule that is broken while a network is in pieces.
pub(super) fn rule_of(canvas: &Canvas<'_>, network: usize) -> Rule {
    match canvas.model.networks[network].whole {
        Some(rule) if canvas.is_on(rule) => rule,
        _ if network == ROUTE && !canvas.waypoints().is_empty() => Rule::Waypoints,
        _ => Rule::EntryExitPath,
    }
}

/// Whether to give up on an awkward stray: a world's chunk is painted again for less.
fn is_brief(canvas: &Canvas<'_>) -> bool {
    canvas.is_hasty && canvas.is_inland
}

fn join_network(canvas: &mut Canvas<'_>, network: usize) -> Option<()> {
    let cells = canvas.lattice.cell_count();
    // The work that may go into strays that then stay apart.
    let mut patience = if is_brief(canvas) { 0 } else { 400_000 + 8 * cells as u64 };
    // A world digs more than a map does, to keep its chunks joined, and so erases more to match.
    let mut spare = cells / if canvas.is_inland { 16 } else { 64 };
    let mut kept = canvas.wave.sets.count();
    loop {
        let (components, found) = Components::survey(canvas, network);
        canvas.meter.spend(cells / 16);
        let Some(&main) = found.last() else { return Some(()) };
        let mut join = Join { network, components, is_redrawn: false };
        let mut is_done = true;
        for at in found {
            let Some(own) = join.components.at(at).filter(|_| join.holds(at)) else { continue };
            let need = canvas.ties[network].need(own, &mut join.components, main);
            if need == Need::Nowhere {
                continue;
            }
            canvas.wave.tidy(&mut kept);
            let began = canvas.meter.spent();
            if !join.settle(canvas, at, need, &mut spare) {
                patience = patience.checked_sub((canvas.meter.spent() - began).max(20_000))?;
                is_done = false;
            }
            // A stray that joins another leaves the rest to that one's turn. So one round is enough
            // if all must become one, and no other strand has moved.
            let ties = &canvas.ties[network];
            is_done &= ties.is_whole && ties.groups.len() < 2 && !join.is_redrawn;
            (!canvas.meter.is_out()).then_some(())?;
        }
        if is_done {
            return Some(());
        }
    }
}

/// A way from a stray to another component: each cell with the side that leads to the next. The
/// side of the last cell is one of the other component's.
type Gap = Vec<Gate>;

struct Join<'a> {
    network: usize,
    components: Components<'a>,
    /// Whether strands have moved that a later stray may have been found by.
    is_redrawn: bool,
}

/// A component that is being joined to another, with some of its strands.
#[derive(Clone, Copy)]
struct Stray<'s> {
    own: Component,
    need: Need,
    strands: &'s [Gate],
}

impl Join<'_> {
    fn holds(&self, at: Gate) -> bool {
        self.components.sides(at.slot) >> at.side & 1 == 1
    }

    /// Erases or joins the component on a side. `spare` is how many cells may still be erased
    /// without trying to join them. False if nothing works.
    fn settle(&mut self, canvas: &mut Canvas<'_>, at: Gate, need: Need, spare: &mut usize) -> bool {
        let Some(own) = self.components.at(at) else { return false };
        let mut strands = self.flood(canvas, at, GLANCE);
        let may_erase = need == Need::Anywhere;
        let is_scrap = may_erase && strands.len() <= SCRAP.min(*spare).max(2);
        if is_scrap && self.erase(canvas, &strands, 0, Cost::Nothing) {
            *spare = spare.saturating_sub(strands.len());
            return true;
        }
        // Where a network is dense, the nearest component is as good as the one that is needed.
        let is_dense =
            canvas.ties[self.network].is_whole && !canvas.model.networks[self.network].is_sparse;
        let need = if is_dense { Need::Anywhere } else { need };
        let gaps = self.gaps(canvas, Stray { own, need, strands: &strands }, 12, 8);
        if self.dig(canvas, Stray { own, need, strands: &strands }, &gaps, false) {
            return true;
        }
        if strands.len() >= GLANCE {
            strands = self.flood(canvas, at, usize::MAX);
        }
        let stray = Stray { own, need, strands: &strands };
        let mut gaps = self.gaps(canvas, stray, u32::MAX, 32);
        if self.dig(canvas, stray, &gaps, true) {
            return true;
        }
        let is_near = gaps.first().is_some_and(|gap| gap.len() <= 4);
        gaps.retain(|gap| !is_near || gap.len() <= 4);
        // A scrap is not worth a splice that moves much else.
        let splices = &SPLICES[..if strands.len() < SCRAP { 1 } else { 2 }];
        if is_near && self.splice_some(canvas, stray, &gaps, splices, Cost::Nothing) {
            return true;
        }
        let erasures = [Cost::Nothing, Cost::Anything].into_iter().filter(|_| may_erase);
        if erasures
            .flat_map(|cost| (0..4).map(move |radius| (radius, cost)))
            .any(|(radius, cost)| self.erase(canvas, &strands, radius, cost))
        {
            return true;
        }
        if is_brief(canvas) {
            return false;
        }
        canvas.rng.shuffle(&mut gaps);
        let careful = if canvas.job.rules.iter().any(|rule| rule.can_strain()) { 3 } else { 0 };
        self.splice_some(canvas, stray, &gaps, &LAST_SPLICES[..careful], Cost::Nothing)
            || self.splice_some(canvas, stray, &gaps, &LAST_SPLICES, Cost::Anything)
    }

    /// The first `most` strands of the component on a side, or a few more.
    fn flood(&self, canvas: &mut Canvas<'_>, from: Gate, most: usize) -> Vec<Gate> {
        canvas.restart_flood(self.network);
        let mut marks = std::mem::take(&mut canvas.strand_marks);
        let mut is_new = |at: &Gate| marks.visit(canvas.strand_number(self.network, *at), 0);
        let (mut strands, mut done) = (Vec::from_iter(Some(from).filter(&mut is_new)), 0);
        while let Some(&at) = strands.get(done).filter(|_| strands.len() < most) {
            strands.extend(canvas.links(self.network, at).filter(&mut is_new));
            done += 1;
        }
        canvas.strand_marks = marks;
        strands
    }

    /// The shortest ways from a stray to what it needs, within `most` steps, until there are
    /// `enough`.
    fn gaps(
        &mut self,
        canvas: &mut Canvas<'_>,
        stray: Stray<'_>,
        mut most: u32,
        enough: usize,
    ) -> Vec<Gap> {
        let lattice = canvas.lattice;
        let mut starts = stray.strands.to_vec();
        canvas.rng.shuffle(&mut starts);
        canvas.slot_marks.restart(lattice.slot_count());
        starts.retain(|start| canvas.slot_marks.visit(start.slot, 0));
        // Each cell, with the place of the one that it was reached from, the side of that one which
        // leads here, and its distance.
        let mut reached: Vec<_> = starts.iter().map(|start| (start.slot, 0, 0, 0)).collect();
        let (mut gaps, mut at) = (Vec::new(), 0);
        while let Some(&(slot, _, _, distance)) =
            reached.get(at).filter(|found| found.3 < most && gaps.len() < enough)
        {
            let possible = canvas.wave.sets.presence(canvas.limits[slot], self.network).possible;
            for side in sides(possible & lattice.inward(slot)) {
                let next = lattice.beside(slot, side);
                let onward = canvas.wave.sets.presence(canvas.limits[next], self.network).possible;
                if onward >> opposite(side) & 1 == 0 || !canvas.slot_marks.visit(next, 0) {
                    continue;
                }
                reached.push((next, at, side, distance + 1));
                let mut there =
                    sides(self.components.sides(next)).map(|side| Gate { slot: next, side });
                let helps = |other: Component| stray.need.is_met_by(stray.own, other);
                if let Some(end) = there.find(|&gate| self.components.at(gate).is_some_and(helps)) {
                    let (mut gap, mut back) = (vec![end], reached.len() - 1);
                    while let (_, from, side, 1..) = reached[back] {
                        gap.push(Gate { slot: reached[from].0, side });
                        back = from;
                    }
                    gap.reverse();
                    gaps.push(gap);
                    most = most.min(distance + 10);
                }
            }
            at += 1;
        }
        canvas.meter.spend(reached.len() / 4);
        gaps
    }

    /// Joins a stray by a new line from near the start of one of `gaps`.
    fn dig(
        &mut self,
        canvas: &mut Canvas<'_>,
        stray: Stray<'_>,
        gaps: &[Gap],
        is_thorough: bool,
    ) -> bool {
        let (lattice, network) = (canvas.lattice, self.network);
        let test = |other: Component| stray.need.is_met_by(stray.own, other);
        let pool = |canvas: &mut Canvas<'_>, slot: Slot| widened(canvas, network, slot);
        let tries = if is_thorough { 2 + stray.strands.len().min(GLANCE) / 32 } else { 1 };
        for gap in gaps.iter().step_by(gaps.len().div_ceil(tries).max(1)) {
            let (from, to) = (lattice.hex(gap[0].slot), gap[gap.len() - 1]);
            let rank = |(nth, at): (u64, &Gate)| {
                u64::from(lattice.distance(lattice.hex(at.slot), from)) << 32 | nth
            };
            let mut ranks: Vec<u64> = (0..).zip(stray.strands).map(rank).collect();
            ranks.sort_unstable();
            let near = ranks.iter().take(10).map(|&rank| stray.strands[rank as u32 as usize]);
            let near: Vec<Gate> = near.collect();
            let height = canvas.model.pieces[canvas.wave.piece(to.slot)].height(to.side);
            let trip = Trip::new(network, Start::At(&near), End::Joined(&test), to.slot);
            let is_thorough = is_thorough && gap.len() > 4;
            canvas.router.taken.restart(lattice.slot_count());
            let trip = Trip { height, pool: &pool, is_thorough, ..trip };
            if find(canvas, &mut self.components, trip)
                .is_some_and(|course| self.open(canvas, &course))
            {
                return true;
            }
        }
        false
    }

    /// Makes the grid follow a course. At first nothing else may move.
    fn open(&mut self, canvas: &mut Canvas<'_>, course: &[Step]) -> bool {
        let (model, change) = (canvas.model, Change::gentle(Cost::Nothing, 10 + course.len()));
        let is_clean = |step: &Step| {
            let (network, laid) = (&model.networks[self.network], self.components.sides(step.slot));
            network.strands[step.piece].sides == laid | step.sides() && !network.has_shores
        };
        if course.iter().all(is_clean) {
            for radius in 0..=1 {
                let demands = course.iter().map(|step| (step.slot, model.alike[step.piece]));
                let patch = Patch::cut(canvas, demands, radius).keep_shapes(canvas);
                if rework(canvas, &patch, change) {
                    self.components.update(canvas, self.network, &patch.cells);
                    return true;
                }
            }
        }
        let shape = |&step: &Step| (step.slot, shape_of(canvas, self.network, step));
        let demands: Vec<_> = course.iter().map(shape).collect();
        (1..=2).any(|radius| {
            let patch = Patch::cut(canvas, demands.iter().copied(), radius);
            let mut goal = Goal::keeping(canvas, &patch, |_, _| 8 * radius * radius);
            // Both ends must stay joined to what they are part of, wherever that leaves the patch.
            let ends = [
                (course[0].slot, course[0].enters),
                (course[course.len() - 1].slot, course[course.len() - 1].leaves),
            ];
            let ends = ends.map(|(slot, side)| self.components.at(Gate { slot, side }));
            let Some(own) = goal.0.iter_mut().find(|goal| goal.network == self.network) else {
                return false;
            };
            let mut anchors = |end| {
                let found = own.anchors.iter().filter(|anchor| self.components.at(anchor.1) == end);
                Vec::from_iter(found.map(|anchor| anchor.0))
            };
            if let ([from, ..], to @ [_, ..]) = (&anchors(ends[0])[..], &anchors(ends[1])[..]) {
                own.reach = Some((*from, to.to_vec()));
            }
            self.redraw(canvas, &patch, Change { goal: Some(&goal), ..change })
        })
    }

    fn redraw(&mut self, canvas: &mut Canvas<'_>, patch: &Patch, change: Change<'_>) -> bool {
        let is_done = rework(canvas, patch, change);
        if is_done {
            self.components.update(canvas, self.network, &patch.cells);
            self.is_redrawn = true;
        }
        is_done
    }

    /// Takes a whole stray away. From radius 2 on, the other strands may move to make up for it.
    fn erase(
        &mut self,
        canvas: &mut Canvas<'_>,
        strands: &[Gate],
        radius: usize,
        cost: Cost,
    ) -> bool {
        let networks = &canvas.model.networks;
        let mut strands = strands.to_vec();
        strands.sort_unstable_by_key(|at| at.slot);
        let mut demands = Vec::new();
        for cell in strands.chunk_by(|a, b| a.slot == b.slot) {
            let (slot, old) = (cell[0].slot, canvas.strands(self.network, cell[0].slot));
            let gone = cell.iter().fold(0, |gone, at| gone | old.of[at.side]);
            let mut pieces = networks[self.network].shape(old.without(gone));
            for other in (0..networks.len()).filter(|&other| other != self.network && radius < 2) {
                let shape = networks[other].shape(canvas.strands(other, slot));
                pieces = canvas.wave.sets.and(pieces, shape);
            }
            if !canvas.wave.sets.meets(pieces, canvas.limits[slot]) {
                return false;
            }
            demands.push((slot, pieces));
        }
        // A lake takes its beach with it.
        let is_gentle = !networks[self.network].has_shores;
        let change = Change { is_gentle, ..Change::gentle(cost, 10 + strands.len().min(GLANCE)) };
        let patch = Patch::cut(canvas, demands, (radius - radius / 2).max((!is_gentle).into()));
        if radius >= 2 {
            let goal =
                (strands.len() <= GLANCE).then(|| Goal::keeping(canvas, &patch, |_, _| GLANCE));
            return goal.is_some()
                && self.redraw(canvas, &patch, Change { goal: goal.as_ref(), ..change });
        }
        let patch = patch.keep_shapes(canvas);
        let is_done = rework(canvas, &patch, change);
        if is_done {
            self.components.update(canvas, self.network, &patch.cells);
        }
        is_done
    }

    fn splice_some(
        &mut self,
        canvas: &mut Canvas<'_>,
        stray: Stray<'_>,
        gaps: &[Gap],
        splices: &[(usize, usize, usize)],
        cost: Cost,
    ) -> bool {
        let mut next = gaps.iter().cycle();
        splices.iter().any(|&(radius, tries, budget)| {
            next.by_ref().take(tries).enumerate().any(|(nth, gap)| {
                let change = Change { goal: None, is_gentle: nth % 3 == 0, cost, budget };
                !canvas.meter.is_out() && self.splice(canvas, stray, gap, (radius, nth), change)
            })
        })
    }

    /// Searches the cells around a gap for a fill that joins the stray to another component.
    ///
    /// In two tries of three, the network must run along the gap itself. In one of four, the rest of
    /// the stray may take other tiles of the same shapes too, which lifts it to its neighbour's level
    /// or turns one-way water round.
    fn splice(
        &mut self,
        canvas: &mut Canvas<'_>,
        stray: Stray<'_>,
        gap: &[Gate],
        (radius, nth): (usize, usize),
        change: Change<'_>,
    ) -> bool {
        let (network, all) = (&canvas.model.networks[self.network], canvas.wave.sets.all());
        let demand = |(at, gate): (usize, &Gate)| {
            (gate.slot, if nth % 3 < 2 && at + 1 < gap.len() { network.on(gate.side) } else { all })
        };
        let mut patch = Patch::cut(canvas, gap.iter().enumerate().map(demand), radius);
        if nth % 4 == 3 {
            let rest = stray.strands.iter().filter(|at| patch.place(canvas, at.slot).is_none());
            let rest = rest.map(|at| (at.slot, canvas.model.alike[canvas.wave.piece(at.slot)]));
            let cells: Vec<_> =
                patch.cells.iter().copied().zip(patch.demands.clone()).chain(rest).collect();
            patch = Patch::cut(canvas, cells, 0);
        }
        let mut goal = Goal::keeping(canvas, &patch, |network, at| {
            let is_own = network == self.network && self.components.at(at) == Some(stray.own);
            if is_own { usize::MAX } else { 8 * radius * radius }
        });
        let Some(ours) = goal.0.iter_mut().find(|goal| goal.network == self.network) else {
            return false;
        };
        let (mut own, mut others) = (Vec::new(), Vec::new());
        for &(edge, at) in &ours.anchors {
            if self.components.at(at) == Some(stray.own) { &mut own } else { &mut others }
                .push(edge);
        }
        match own.first() {
            Some(&from) if !others.is_empty() => ours.reach = Some((from, others)),
            // One of the two lies wholly in the patch, and may stay only if it joins the other.
            Some(_) => ours.anchoring = Anchoring::JoinedTo(own),
            None if others.is_empty() => ours.anchoring = Anchoring::OneComponent,
            None => ours.anchoring = Anchoring::JoinedTo(others),
        }
        self.redraw(canvas, &patch, Change { goal: Some(&goal), ..change })
    }
}

/// The pieces that a decided cell could take to carry more of one network: they keep every strand
/// that it has, and what it shows on those sides.
fn widened(canvas: &mut Canvas<'_>, widening: usize, slot: Slot) -> Set {
    let (old, welcome, positive) =
        (canvas.wave.piece(slot), canvas.welcome(slot), canvas.positive(slot));
    let sets = &mut *canvas.wave.sets;
    let mut pool = sets.and(canvas.limits[slot], positive);
    pool = sets.and(pool, welcome);
    if !sets.contains(pool, old) {
        pool = sets.or(pool, Set::only(old));
    }
    for (index, network) in canvas.model.networks.iter().enumerate() {
        let strands = network.strands[old];
        if index != widening {
            pool = sets.and(pool, network.shape(strands));
        }
        for side in sides(strands.sides) {
            let showing = sets.showing(old, side);
            pool = sets.and(pool, showing);
            pool =
                sets.and(pool, network.through[side][strands.of[side].trailing_zeros() as usize]);
        }
    }
    pool
}
