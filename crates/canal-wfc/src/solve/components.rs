//! The connected components of a network, and what a boundary asks of them.

use super::canvas::Canvas;
use crate::disjoint::DisjointSets;
use crate::lattice::{ALL_SIDES, Gate, Lattice, Slot, opposite, sides};

/// A component, for as long as nothing is joined to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Component(usize);

/// A place that a network must reach: a cell, by any of some sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Terminal {
    pub(crate) slot: Slot,
    pub(crate) sides: u8,
}

impl Terminal {
    pub(crate) fn at(Gate { slot, side }: Gate) -> Self {
        Self { slot, sides: 1 << side }
    }

    pub(crate) fn within(slot: Slot) -> Self {
        Self { slot, sides: ALL_SIDES }
    }

    /// The side, if it names just one.
    pub(crate) fn gate(self) -> Option<Gate> {
        let side = self.sides.trailing_zeros() as usize;
        self.sides.is_power_of_two().then_some(Gate { slot: self.slot, side })
    }
}

/// What must end up joined in one network.
#[derive(Clone, Debug)]
pub(crate) struct Ties {
    /// The terminals of each group must be in one component.
    pub(crate) groups: Vec<Vec<Terminal>>,
    /// Whether each component must hold a terminal or, if there are none, be the only one.
    pub(crate) is_whole: bool,
    /// Whether new lines may close loops.
    pub(crate) has_loops: bool,
    /// Whether lines are added for their own sake, until it has its share of the cells.
    pub(crate) grows: bool,
    /// Whether the limits fix all of it, joined as it should be.
    pub(crate) is_settled: bool,
}

/// Where a component has to be led.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Need {
    Nowhere,
    /// To the first terminal of a group that it is part of.
    Home(Component),
    /// To any other component. It could be erased instead.
    Anywhere,
}

impl Need {
    /// Whether joining `own` to `other` helps.
    pub(crate) fn is_met_by(self, own: Component, other: Component) -> bool {
        if let Self::Home(home) = self { other == home } else { other != own }
    }
}

impl Ties {
    pub(crate) fn new(is_whole: bool) -> Self {
        Self { groups: Vec::new(), is_whole, has_loops: true, grows: true, is_settled: false }
    }

    /// Whether anything is asked at all.
    pub(crate) fn is_binding(&self) -> bool {
        !self.is_settled && (self.is_whole || !self.groups.is_empty())
    }

    /// What `own` needs. With no terminals, the component on the side `main` is the one to keep.
    pub(crate) fn need(&self, own: Component, all: &mut Components<'_>, main: Gate) -> Need {
        let mut is_tied = self.groups.is_empty() && all.at(main) == Some(own);
        for group in &self.groups {
            let mut found = group.iter().filter_map(|&terminal| all.of(terminal));
            match found.next() {
                Some(home) if home == own => is_tied = true,
                Some(home) if found.any(|other| other == own) => return Need::Home(home),
                _ => {}
            }
        }
        if is_tied || !self.is_whole { Need::Nowhere } else { Need::Anywhere }
    }
}

/// A union-find over the edges that a network lies on. A strand joins its edges, so two strands
/// that share an edge are joined, and two that only share a cell are not.
pub(crate) struct Components<'a> {
    lattice: &'a Lattice,
    /// For each edge, a member of `sets`, or 0.
    labels: Vec<u32>,
    /// For each slot, the sides of the strands that have been added.
    sides: Vec<u8>,
    sets: DisjointSets,
    /// How many sides lie along each axis, of [courses](Self::add_step) or of a full grid.
    pub(crate) axes: [i32; 3],
}

impl<'a> Components<'a> {
    pub(crate) fn new(lattice: &'a Lattice) -> Self {
        let slots = lattice.slot_count();
        Self {
            lattice,
            labels: vec![0; 3 * slots],
            sides: vec![0; slots],
            sets: DisjointSets::new(1),
            axes: [0; 3],
        }
    }

    /// The components of a network on a full grid, and a side of each, the smallest first.
    pub(crate) fn survey(canvas: &Canvas<'a>, network: usize) -> (Self, Vec<Gate>) {
        let mut all = Self::new(canvas.lattice);
        // The size of each label, and the cell and side where it began.
        let mut starts = vec![(0_u32, 0_u32, 0_u8)];
        // How many strands have each choice of the first three sides, twice over for the other three.
        let mut masks = [0; 8];
        let strands = &canvas.model.networks[network].strands[..];
        for slot in canvas.lattice.cells() {
            for strand in strands[canvas.wave.piece(slot)].iter() {
                let label = all.add(slot, strand);
                if label == starts.len() {
                    starts.push((0, slot as u32, strand.trailing_zeros() as u8));
                }
                starts[label].0 += 1;
                masks[usize::from(strand & 0b111)] += 2;
            }
        }
        all.axes =
            [1, 2, 4].map(|axis| (0..8).filter(|it| it & axis != 0).map(|it| masks[it]).sum());
        let mut found = Vec::new();
        for label in (1..starts.len()).rev() {
            match all.sets.find(label) {
                root if root == label => found.push(starts[label]),
                root => starts[root].0 += starts[label].0,
            }
        }
        found.sort_unstable();
        let gate = |(_, slot, side): (u32, u32, u8)| Gate { slot: slot as Slot, side: side.into() };
        (all, found.into_iter().map(gate).collect())
    }

    #[inline]
    fn edge(&self, slot: Slot, side: usize) -> usize {
        edge_between(slot, side, self.lattice.beside(slot, side))
    }

    /// Joins some sides of a cell, and gives their label.
    #[inline]
    pub(crate) fn add(&mut self, slot: Slot, strand: u8) -> usize {
        let (mut label, around) = (0, self.lattice.around(slot));
        let edges = || sides(strand).map(|side| edge_between(slot, side, around[side]));
        for other in edges().map(|edge| self.labels[edge] as usize) {
            if label == 0 {
                label = other;
            } else if other != 0 && other != label {
                label = self.sets.join(label, other);
            }
        }
        let label = if label == 0 { self.sets.add() } else { label };
        edges().for_each(|edge| self.labels[edge] = label as u32);
        self.sides[slot] |= strand;
        label
    }

    /// Like [`add`](Self::add), for a step of a course.
    pub(crate) fn add_step(&mut self, slot: Slot, strand: u8) {
        sides(strand).for_each(|side| self.axes[side % 3] += 1);
        self.add(slot, strand);
    }

    /// Notes that the network comes up to a side of a cell from beyond it.
    pub(crate) fn add_stub(&mut self, Gate { slot, side }: Gate) {
        let edge = self.edge(slot, side);
        if self.labels[edge] == 0 {
            self.labels[edge] = self.sets.add() as u32;
        }
    }

    /// The sides of a cell that have been added.
    #[inline]
    pub(crate) fn sides(&self, slot: Slot) -> u8 {
        self.sides[slot]
    }

    /// For each slot, the sides that have been added.
    pub(crate) fn into_sides(self) -> Vec<u8> {
        self.sides
    }

    /// The component that lies on a side of a cell, from within the cell or from beyond it.
    #[inline]
    pub(crate) fn at(&mut self, gate: Gate) -> Option<Component> {
        self.between(gate, self.lattice.beside(gate.slot, gate.side))
    }

    /// Like [`at`](Self::at), given the slot beyond.
    #[inline]
    pub(crate) fn between(&mut self, Gate { slot, side }: Gate, next: Slot) -> Option<Component> {
        let label = self.labels[edge_between(slot, side, next)] as usize;
        (label != 0).then(|| Component(self.sets.find(label)))
    }

    pub(crate) fn of(&mut self, Terminal { slot, sides: wanted }: Terminal) -> Option<Component> {
        let own = wanted & self.sides[slot];
        sides(if own == 0 { wanted } else { own }).find_map(|side| self.at(Gate { slot, side }))
    }

    /// Takes in cells that have been filled again without splitting a component.
    pub(crate) fn update(&mut self, canvas: &Canvas<'_>, network: usize, cells: &[Slot]) {
        cells.iter().for_each(|&slot| self.sides[slot] = 0);
        for (slot, side) in cells.iter().flat_map(|&slot| (0..6).map(move |side| (slot, side))) {
            if self.sides[self.lattice.beside(slot, side)] >> opposite(side) & 1 == 0 {
                let edge = self.edge(slot, side);
                self.labels[edge] = 0;
            }
        }
        for &slot in cells {
            canvas.strands(network, slot).iter().for_each(|strand| _ = self.add(slot, strand));
        }
    }
}

/// The number of the edge on a side of a cell, beyond which lies `next`.
#[inline]
fn edge_between(slot: Slot, side: usize, next: Slot) -> usize {
    if side < 3 { 3 * slot + side } else { 3 * next + side - 3 }
}
