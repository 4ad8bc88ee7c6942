//! A course in the making, leg by leg, and making the wave follow it.

use std::ops::Range;

use hexgeo::Hex;

use super::canvas::Canvas;
use super::components::Components;
use super::router::{End, INSIDE, Start, Step, Trip, find};
use super::sets::Set;
use crate::lattice::{Gate, Slot, sides};

/// A long leg swings to one side and then the other, about once in so many cells.
const SWING: u32 = 11;

/// Its cells are [taken](super::router::Router::taken), so no leg crosses an earlier one.
pub(crate) struct Course {
    /// Where it begins, and the side that it comes in by.
    first: [Gate; 1],
    pub(crate) steps: Vec<Step>,
}

impl Course {
    pub(crate) fn new(canvas: &mut Canvas<'_>, first: Gate) -> Self {
        canvas.router.taken.restart(canvas.lattice.slot_count());
        Self { first: [first], steps: Vec::with_capacity(24) }
    }

    /// The cell that it enters next.
    pub(crate) fn head(&self, canvas: &Canvas<'_>) -> Slot {
        let next = |last: &Step| canvas.lattice.beside(last.slot, last.leaves);
        self.steps.last().map_or(self.first[0].slot, next)
    }

    /// Adds a leg, which starts at the head whatever `trip` says. False if none is found.
    pub(crate) fn extend(
        &mut self,
        canvas: &mut Canvas<'_>,
        laid: &mut Components<'_>,
        trip: Trip<'_>,
    ) -> bool {
        let start =
            if self.steps.is_empty() { Start::At(&self.first) } else { Start::After(&self.steps) };
        let is_open = canvas.router.taken.get(self.head(canvas)).is_none();
        let leg = is_open.then(|| find(canvas, laid, Trip { start, ..trip })).flatten();
        leg.map(|leg| self.append(canvas, &leg)).is_some()
    }

    /// Like [`extend`](Self::extend), by way of points on either side of the straight line.
    pub(crate) fn wander(
        &mut self,
        canvas: &mut Canvas<'_>,
        laid: &mut Components<'_>,
        trip: Trip<'_>,
    ) -> bool {
        let before = self.steps.len();
        for aim in swings(canvas, trip.network, self.head(canvas), trip.aim) {
            self.extend(canvas, laid, Trip { end: End::Near(2), aim, is_thorough: false, ..trip });
        }
        let has_swung = self.steps.len() > before;
        self.extend(canvas, laid, trip) || {
            self.cut(canvas, before);
            has_swung && trip.is_thorough && self.extend(canvas, laid, trip)
        }
    }

    pub(crate) fn append(&mut self, canvas: &mut Canvas<'_>, steps: &[Step]) {
        steps.iter().for_each(|step| _ = canvas.router.taken.visit(step.slot, 0));
        self.steps.extend(steps);
    }

    /// Takes back all but the first `len` steps.
    pub(crate) fn cut(&mut self, canvas: &mut Canvas<'_>, len: usize) {
        self.steps.drain(len..).for_each(|step| canvas.router.taken.unmark(step.slot));
    }

    /// A course that has the last steps before `stretch`, to go on in its place. The cells of the
    /// stretch are no longer taken.
    pub(crate) fn branch(&self, canvas: &mut Canvas<'_>, stretch: Range<usize>) -> Self {
        let steps =
            self.steps[stretch.start.saturating_sub(SWING as usize)..stretch.start].to_vec();
        self.steps[stretch].iter().for_each(|step| canvas.router.taken.unmark(step.slot));
        Self { first: self.first, steps }
    }

    /// Turns it round, so that it goes on from where it began.
    pub(crate) fn reverse(&mut self) {
        self.steps.reverse();
        self.steps.iter_mut().for_each(|step| *step = step.reversed());
    }
}

/// Cells on alternate sides of the straight line between two, which the network could pass.
fn swings(canvas: &mut Canvas<'_>, network: usize, from: Slot, to: Slot) -> Vec<Slot> {
    let lattice = canvas.lattice;
    if !lattice.is_cell(from) {
        return Vec::new();
    }
    let (start, line) = (lattice.hex(from), lattice.offset(lattice.hex(from), lattice.hex(to)));
    let sideways = Hex::new(line.q + 2 * line.r, -2 * line.q - line.r);
    let scaled = |hex: Hex, by: i32, of: i32| Hex::new(hex.q * by / of, hex.r * by / of);
    let count = (line.length() / SWING) as i32;
    let (mut aside, mut points) = (0, Vec::new());
    for nth in 1..=count {
        // The offset is a random walk that is drawn back to the line, so some swings are wide.
        let push = canvas.rng.between(10, 30) * if canvas.rng.chance(1, 2) { 1 } else { -1 };
        aside = aside * (count - nth).min(4) / 5 + push;
        let on_line = start + scaled(line, nth, count + 1);
        let swung = |by: i32| on_line + scaled(sideways, by, 100 * (count + 1));
        let is_inland =
            |hex: &Hex| hex.ring(2).all(|near| lattice.slot(lattice.fold(near)).is_some());
        let options = [aside, -aside, aside / 2, 0].map(swung).into_iter().filter(is_inland);
        points.extend(options.filter_map(|hex| lattice.slot(lattice.fold(hex))).find(|&slot| {
            let domain = canvas.wave.domain(slot);
            canvas.wave.sets.presence(domain, network).possible == 0x3F
        }));
    }
    points
}

/// The pieces that carry a network through a cell as a step does, at whatever height.
pub(crate) fn shape_of(canvas: &Canvas<'_>, network: usize, step: Step) -> Set {
    let network = &canvas.model.networks[network];
    let strands = network.strands[step.piece];
    if step.enters.max(step.leaves) == INSIDE || strands.iter().count() > 1 {
        network.shape(strands)
    } else {
        network.through[step.enters][step.leaves]
    }
}

/// Those of `pieces` that could meet on some sides whatever `piece` could. That settles the heights
/// and the locks, and leaves the rest of the tile open, so a road may still bridge a canal.
pub(crate) fn akin(canvas: &mut Canvas<'_>, pieces: Set, piece: usize, on: u8) -> Set {
    let sets = &mut *canvas.wave.sets;
    sides(on).fold(pieces, |left, side| {
        let akin = sets.akin(piece, side);
        sets.and(left, akin)
    })
}

/// Makes the wave follow some steps of a sparse network, locks included. The cells beside them hear
/// of it when [the lines](super::lines) are all drawn. False on a contradiction, after which the caller
/// must undo.
pub(crate) fn impose(canvas: &mut Canvas<'_>, network: usize, steps: &[Step]) -> bool {
    let mut restrict = |&step: &Step| {
        let pieces = akin(canvas, shape_of(canvas, network, step), step.piece, step.sides());
        canvas.wave.restrict(step.slot, pieces)
    };
    steps.iter().all(&mut restrict) && canvas.propagate_along(network)
}
