//! What there is of one sparse network so far, and leading its stubs on.

use std::cmp::Reverse;

use super::districts::Districts;
use super::growth::{Ray, run_on};
use crate::lattice::{Gate, Slot, opposite, sides};
use crate::solve::canvas::Canvas;
use crate::solve::components::{Component, Components, Need};
use crate::solve::course::{Course, akin, impose};
use crate::solve::router::{End, Start, Step, Trip};
use crate::solve::wave::Mark;

/// A place to join counts as so many steps further for each level that lies between, and if a rule
/// would have no junction there.
const CLIMB: u32 = 5;
const REFUSAL: u32 = 12;

pub(super) struct Drawing<'a> {
    pub(super) network: usize,
    pub(super) laid: Components<'a>,
    pub(super) districts: Districts,
    /// The sides by which the network must enter a cell. Some may have been led on since.
    stubs: Vec<Gate>,
    /// Those that had nowhere to go when their turn came. They wait, since others may lead to them.
    spare: Vec<Gate>,
    /// A side of the component that the others are joined to, if there are no terminals.
    main: Option<Gate>,
    /// The cells that it has been laid in.
    pub(super) cells: usize,
    pub(super) can_fork: bool,
    /// Of 1,024 branches, how many stop at a dead end.
    spurs: u32,
    /// How many cells a line runs before it ends or forks.
    pub(super) run: u32,
}

impl<'a> Drawing<'a> {
    pub(super) fn new(canvas: &Canvas<'a>, index: usize) -> Self {
        let (network, sets) = (&canvas.model.networks[index], &canvas.wave.sets);
        let weigh = |kind| {
            let pieces = sets.iter(kind).filter(|&piece| sets.contains(canvas.allowed, piece));
            let lines = pieces.filter(|&piece| network.firm_sides(piece) != 0);
            lines.map(|piece| u128::from(canvas.model.weights[piece])).sum::<u128>()
        };
        let [plain, ends, forks] = [network.plain, network.ends, network.forks].map(weigh);
        let terminals = canvas.ties[index].groups.iter().flatten();
        Self {
            network: index,
            laid: Components::new(canvas.lattice),
            districts: Districts::new(canvas.lattice),
            stubs: Vec::new(),
            spare: Vec::new(),
            main: terminals.filter_map(|terminal| terminal.gate()).next(),
            cells: 0,
            can_fork: sets.meets(canvas.allowed, network.forks),
            spurs: (1024 * ends).div_ceil((ends + 2 * forks).max(1)) as u32,
            run: (plain / (ends + forks).max(1)).clamp(4, 14) as u32,
        }
    }

    /// Whether no line can be added to it.
    pub(super) fn is_closed(&self, canvas: &Canvas<'_>) -> bool {
        canvas.ties[self.network].is_whole && !self.can_fork && !self.districts.is_empty()
    }

    pub(super) fn has_stubs(&self) -> bool {
        !self.stubs.is_empty() || !self.spare.is_empty()
    }

    /// Whether a line that is free to end or to join another should join.
    pub(super) fn joins(&self, canvas: &mut Canvas<'_>) -> bool {
        let may_join = canvas.ties[self.network].has_loops && !self.districts.is_empty();
        may_join && canvas.rng.below(1024) >= self.spurs
    }

    /// Takes in every cell that must hold the network, and puts the stubs in order.
    pub(super) fn take_stock(&mut self, canvas: &mut Canvas<'_>) {
        let lattice = canvas.lattice;
        for slot in lattice.cells() {
            let limit = canvas.wave.sets.presence(canvas.limits[slot], self.network);
            if limit.is_bound && limit.certain & lattice.boundary(slot) == 0 {
                self.settle(canvas, slot);
            }
        }
        lattice.cells().for_each(|slot| self.adopt(canvas, slot));
        // The last is led first: strays, and then the terminal that is farthest from its home, which
        // makes a trunk for the others to join.
        let mut stubs = std::mem::take(&mut self.stubs);
        stubs.retain(|&stub| self.is_open(stub));
        let groups = &canvas.ties[self.network].groups;
        stubs.sort_by_cached_key(|stub| {
            let group = groups.iter().find(|all| all.iter().any(|at| at.gate() == Some(*stub)));
            let far = group.map(|all| lattice.hex(all[0].slot).distance(lattice.hex(stub.slot)));
            let need = self.need(canvas, *stub).map(|found| found.1);
            (need == Some(Need::Anywhere), far, Reverse(stub.slot))
        });
        self.stubs = stubs;
    }

    /// Draws the way that the network runs through a cell that must hold it, unless it has been
    /// laid there. False if no way fits.
    pub(super) fn settle(&mut self, canvas: &mut Canvas<'_>, slot: Slot) -> bool {
        let (network, mut options) =
            (&canvas.model.networks[self.network], canvas.wave.domain(slot));
        let presence = canvas.wave.sets.presence(options, self.network);
        let laid = self.laid.sides(slot);
        if !presence.is_bound
            || canvas.wave.must_be(slot, network.shape(canvas.strands(self.network, slot)))
        {
            return true;
        }
        if laid != 0 && canvas.wave.may_be(slot, network.exactly[usize::from(laid)]) {
            return true;
        }
        let nearest = self.districts.nearest(canvas.lattice.hex(slot), |_, _| Some(0));
        let usual = canvas.usual_level.take();
        canvas.usual_level = nearest.and_then(|gate| self.height(canvas, gate)).or(usual);
        while !options.is_empty() {
            let roll = canvas.rng.next_u64();
            let piece = canvas.draw(slot, options, roll);
            let strands = network.strands[piece];
            let pieces = akin(canvas, network.shape(strands), piece, strands.sides);
            if canvas.try_narrow(slot, pieces) {
                break;
            }
            options = canvas.wave.sets.without(options, pieces);
        }
        canvas.usual_level = usual;
        !options.is_empty()
    }

    /// Takes in a cell if the way that the network runs through it is settled, or else the sides
    /// by which it must come in from the boundary.
    #[inline]
    pub(super) fn adopt(&mut self, canvas: &mut Canvas<'_>, slot: Slot) {
        let domain = canvas.wave.domain(slot);
        let presence = canvas.wave.sets.presence(domain, self.network);
        let fresh = presence.certain & !self.laid.sides(slot);
        if fresh == 0 {
            return;
        }
        let (network, strands) =
            (&canvas.model.networks[self.network], canvas.strands(self.network, slot));
        if canvas.wave.must_be(slot, network.shape(strands)) {
            strands.iter().for_each(|strand| self.add(canvas, slot, strand));
            return self.add_stubs(
                canvas,
                slot,
                fresh & network.firm_sides(canvas.wave.piece(slot)),
            );
        }
        for gate in sides(fresh & canvas.lattice.boundary(slot)).map(|side| Gate { slot, side }) {
            if self.laid.at(gate).is_none() {
                self.laid.add_stub(gate);
                self.add_stub(canvas, gate);
            }
        }
    }

    /// Takes in steps that the wave follows.
    pub(super) fn note(&mut self, canvas: &Canvas<'_>, steps: &[Step]) {
        steps.iter().for_each(|step| self.add(canvas, step.slot, step.sides()));
        let network = &canvas.model.networks[self.network];
        for step in steps {
            self.add_stubs(canvas, step.slot, step.sides() & network.firm_sides(step.piece));
        }
    }

    fn add(&mut self, canvas: &Canvas<'_>, slot: Slot, strand: u8) {
        let gate = Gate { slot, side: strand.trailing_zeros() as usize };
        self.main.get_or_insert(gate);
        if self.laid.sides(slot) == 0 && canvas.has_share(slot) {
            self.districts.add(canvas.lattice.hex(slot), gate);
            self.cells += 1;
        }
        self.laid.add_step(slot, strand);
    }

    fn add_stubs(&mut self, canvas: &Canvas<'_>, slot: Slot, onward: u8) {
        for side in sides(onward & canvas.lattice.inward(slot)) {
            let stub = Gate { slot: canvas.lattice.beside(slot, side), side: opposite(side) };
            if self.is_open(stub) && canvas.wave.sets.has_many(canvas.limits[stub.slot]) {
                self.add_stub(canvas, stub);
            }
        }
    }

    fn add_stub(&mut self, canvas: &Canvas<'_>, stub: Gate) {
        self.districts.add(canvas.lattice.hex(stub.slot), stub);
        self.stubs.push(stub);
    }

    fn is_open(&self, stub: Gate) -> bool {
        self.laid.sides(stub.slot) >> stub.side & 1 == 0
    }

    fn need(&mut self, canvas: &Canvas<'_>, stub: Gate) -> Option<(Component, Need)> {
        let (own, ties) = (self.laid.at(stub)?, &canvas.ties[self.network]);
        Some((own, ties.need(own, &mut self.laid, self.main?)))
    }

    /// The cell of a terminal that is not joined to the first of its group, if there is one.
    pub(super) fn stranded(&mut self, canvas: &Canvas<'_>) -> Option<Slot> {
        let (groups, laid) = (&canvas.ties[self.network].groups, &mut self.laid);
        groups
            .iter()
            .find_map(|all| Some(all.iter().find(|&&at| laid.of(at) != laid.of(all[0]))?.slot))
    }

    /// The height of the network on a side.
    pub(super) fn height(&self, canvas: &Canvas<'_>, Gate { slot, side }: Gate) -> Option<u8> {
        canvas.model.pieces[canvas.wave.piece(slot)].height(side)
    }

    /// The side at which a line from a cell, and at a height, could most easily join a component that
    /// passes `test`.
    pub(super) fn nearest(
        &mut self,
        canvas: &Canvas<'_>,
        (slot, height): (Slot, Option<u8>),
        test: &dyn Fn(Component) -> bool,
    ) -> Option<Gate> {
        let (laid, forks) = (&mut self.laid, canvas.model.networks[self.network].forks);
        let is_ruled = canvas.wave.sets.is_tagged(forks);
        self.districts.nearest(canvas.lattice.hex(slot), |gate, too_many| {
            let is_stub = laid.sides(gate.slot) >> gate.side & 1 == 0;
            let is_end = laid.sides(gate.slot).count_ones() == 1;
            let may_join = if is_stub {
                gate.slot != slot
            } else {
                !is_end && canvas.wave.may_be(gate.slot, forks)
            };
            (may_join && laid.at(gate).is_some_and(test)).then_some(())?;
            let theirs = |_| canvas.model.pieces[canvas.wave.piece(gate.slot)].height(gate.side);
            let climb = height.zip(height.and_then(theirs)).map_or(0, |(a, b)| a.abs_diff(b));
            let steps = CLIMB * u32::from(climb);
            let admits = || canvas.rules().all(|rule| rule.admits(canvas, gate.slot, forks, &[]));
            Some(steps + REFUSAL * u32::from(steps < too_many && is_ruled && !is_stub && !admits()))
        })
    }

    /// Deals with the next stub. If that changes the wave, it gives the mark from before.
    pub(super) fn lead_stub(&mut self, canvas: &mut Canvas<'_>) -> Option<Mark> {
        let is_spare = self.stubs.is_empty();
        let stub = self.stubs.pop().or_else(|| self.spare.pop())?;
        let (own, need) = self.need(canvas, stub).filter(|_| self.is_open(stub))?;
        if canvas.meter.is_out() {
            return None;
        } else if need == Need::Nowhere && !is_spare {
            self.spare.push(stub);
            return None;
        }
        let main = self.main.and_then(|main| self.laid.at(main));
        let need = match main {
            Some(main) if need == Need::Anywhere && canvas.ties[self.network].groups.len() < 2 => {
                Need::Home(main)
            }
            _ => need,
        };
        let test = |other: Component| need.is_met_by(own, other);
        let from = (stub.slot, self.height(canvas, stub));
        let target = (need != Need::Nowhere).then(|| self.nearest(canvas, from, &test));
        for (nth, target) in target.flatten().into_iter().cycle().take(3).enumerate() {
            let mut course = Course::new(canvas, stub);
            let trip = Trip::new(self.network, Start::At(&[]), End::Joined(&test), target.slot);
            let trip = Trip {
                height: self.height(canvas, target),
                is_thorough: nth == 1 && (!canvas.is_hasty || canvas.is_inland),
                ..trip
            };
            if course.wander(canvas, &mut self.laid, trip)
                && let Some(start) = self.lay(canvas, &course.steps)
            {
                return Some(start);
            }
        }
        let joins = self.joins(canvas);
        [joins, !joins, joins, !joins].into_iter().find_map(|joins| {
            let mut course = Course::new(canvas, stub);
            let ray = Ray::ahead(canvas, self, stub);
            run_on(canvas, self, &mut course, ray, joins)
                .then(|| self.lay(canvas, &course.steps))?
        })
    }

    /// Makes the wave follow a course, unless the tiles or a rule object. Gives the mark from
    /// before.
    pub(super) fn lay(&mut self, canvas: &mut Canvas<'_>, steps: &[Step]) -> Option<Mark> {
        canvas.rules().all(|rule| rule.welcomes(canvas, steps)).then_some(())?;
        canvas.wave.commit();
        let (start, strain) = (canvas.wave.mark(), canvas.strain(&[]));
        if !impose(canvas, self.network, steps) || canvas.strain(&[]) > strain {
            canvas.wave.undo(start);
            return None;
        }
        self.note(canvas, steps);
        let twins = canvas.wave.turned_steps(steps);
        self.note(canvas, &twins);
        Some(start)
    }
}
