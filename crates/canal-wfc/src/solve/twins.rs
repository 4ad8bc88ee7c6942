//! The cells and pieces that stand for each other on a map that is the same when turned by half.

use rustc_hash::FxHashMap;

use super::canvas::Canvas;
use super::model::ROUTE;
use super::router::{INSIDE, Step};
use super::sets::Set;
use super::wave::Wave;
use crate::lattice::{Gate, Lattice, Slot, opposite};

#[derive(Debug)]
pub(crate) struct Twins {
    /// Slots run evenly along both axes, so a cell's slot and its twin's add up to this.
    sum: Slot,
    /// The cell in the very middle, or one beside the middle with the side that faces its twin.
    middle: Option<(Slot, Option<usize>)>,
    /// For each piece, what it is when turned.
    pieces: Vec<Option<u16>>,
    /// The same for sets, as of one [epoch](super::sets::Sets::epoch).
    sets: FxHashMap<Set, Set>,
    epoch: u32,
}

impl Twins {
    pub(crate) fn new(lattice: &Lattice, pieces: Vec<Option<u16>>) -> Self {
        let ends = lattice.cells().next().zip(lattice.cells().next_back());
        let sum = ends.map_or(0, |(first, last)| first + last);
        let middle = lattice.cells().find_map(|slot| {
            let side = (0..6).find(|&side| lattice.step(slot, side) == sum - slot);
            (2 * slot == sum || side.is_some()).then_some((slot, side))
        });
        Self { sum, middle, pieces, sets: FxHashMap::default(), epoch: 0 }
    }
}

impl Wave<'_> {
    /// A cell's twin, if the map is symmetric.
    #[inline]
    pub(crate) fn twin(&self, slot: Slot) -> Option<Slot> {
        self.twins.as_ref().map(|twins| twins.sum - slot)
    }

    /// The cell in the very middle of a symmetric map, or one beside the middle with the side that
    /// faces its twin. `None` if a hole is there.
    pub(crate) fn middle(&self) -> Option<(Slot, Option<usize>)> {
        self.twins.as_ref()?.middle
    }

    pub(crate) fn is_middle(&self, slot: Slot) -> bool {
        self.middle().is_some_and(|(middle, _)| slot == middle || self.twin(slot) == Some(middle))
    }

    #[inline]
    pub(super) fn tell_twin(&mut self, slot: Slot) -> bool {
        let Some(twin) = self.twin(slot) else { return true };
        let pieces = self.turned(self.domain(slot));
        self.restrict(twin, pieces)
    }

    /// The twin of a course, in the opposite order, so that one that ends at the middle goes on as
    /// its twin. There is none if the map is not symmetric.
    pub(crate) fn turned_steps(&mut self, steps: &[Step]) -> Vec<Step> {
        let back = |side: usize| if side == INSIDE { side } else { opposite(side) };
        let turn = |step: &Step| {
            let (slot, piece) = (self.twin(step.slot)?, self.turned(Set::only(step.piece)));
            let (enters, leaves, piece) =
                (back(step.leaves), back(step.enters), self.sets.first(piece));
            Some(Step { slot, enters, leaves, pieces: self.turned(step.pieces), piece })
        };
        steps.iter().rev().map_while(turn).collect()
    }

    /// What the twin of a cell that holds one of `pieces` may hold.
    pub(crate) fn turned(&mut self, pieces: Set) -> Set {
        let (Some(twins), sets) = (&mut self.twins, &mut *self.sets) else { return pieces };
        if std::mem::replace(&mut twins.epoch, sets.epoch) != sets.epoch {
            twins.sets.clear();
        }
        *twins.sets.entry(pieces).or_insert_with(|| {
            let turned: Vec<u16> =
                sets.iter(pieces).filter_map(|piece| twins.pieces[piece]).collect();
            sets.of(turned.into_iter().map(usize::from))
        })
    }
}

/// The half of a symmetric map that a route starts in. It ends at the middle, and its twin does the
/// rest.
pub(super) struct Half<'a> {
    lattice: &'a Lattice,
    first: Slot,
    /// The cells either side of the middle, this half's first. They are one if a cell is there.
    pub(super) middle: [Slot; 2],
}

impl<'a> Half<'a> {
    pub(super) fn new(canvas: &Canvas<'a>, first: Slot) -> Option<Self> {
        let (middle, _) = canvas.wave.middle()?;
        let mut half =
            Self { lattice: canvas.lattice, first, middle: [middle, canvas.wave.twin(middle)?] };
        if half.leaning(middle) < 0 {
            half.middle.reverse();
        }
        Some(half)
    }

    /// How far a cell lies from the middle towards the route's first.
    fn leaning(&self, slot: Slot) -> i64 {
        let [a, b] = self.middle.map(|slot| self.lattice.hex(slot));
        let from_middle = |slot: Slot| self.lattice.hex(slot) * 2 - a - b;
        let [(q, r), (x, y)] =
            [slot, self.first].map(from_middle).map(|at| (i64::from(at.q), i64::from(at.r)));
        2 * q * x + 2 * r * y + q * y + r * x
    }

    pub(super) fn has(&self, slot: Slot) -> bool {
        slot != self.middle[1] && (slot == self.middle[0] || self.leaning(slot) > 0)
    }

    /// Whether a route that leaves a cell by this side has reached the middle.
    pub(super) fn ends_at(&self, Gate { slot, side }: Gate) -> bool {
        let [own, other] = self.middle;
        self.lattice.beside(slot, side) == other && (slot == own || own == other)
    }

    /// The whole route.
    pub(super) fn complete(
        &self,
        canvas: &mut Canvas<'_>,
        mut steps: Vec<Step>,
    ) -> Option<Vec<Step>> {
        let (twins, last) = (canvas.wave.turned_steps(&steps), *steps.last()?);
        if let [slot, other] = self.middle
            && slot == other
        {
            let (enters, leaves, domain) =
                (opposite(last.leaves), last.leaves, canvas.wave.domain(slot));
            let (network, sets) = (&canvas.model.networks[ROUTE], &mut *canvas.wave.sets);
            let fitting =
                [sets.supports(Set::only(last.piece))[leaves], network.through[enters][leaves]];
            let pieces = fitting.into_iter().fold(domain, |left, by| sets.and(left, by));
            let pieces = sets.favouring(pieces, network.plain);
            steps.push(Step { slot, enters, leaves, pieces, piece: sets.iter(pieces).next()? });
        }
        steps.extend(twins);
        Some(steps)
    }
}
