//! The things that run from tile to tile and may have to be joined: the water, and each of the
//! config's networks.

use std::collections::BTreeMap;

use crate::lattice::{ALL_SIDES, Slot, opposite, sides};
use crate::solve::Rule;
use crate::solve::bits::Bits;
use crate::solve::board::Board;
use crate::solve::plan::Plan;

/// The place of the water among the nets.
pub(crate) const WATER: usize = 0;
/// A share of 100%.
pub(super) const WHOLE_SHARE: u32 = 1 << 16;

/// How a net runs through one piece. A strand is a group of sides that are joined inside it: a
/// junction has one strand, an aqueduct two.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Strands {
    /// The sides that the net is on.
    pub(crate) sides: u8,
    /// For each side, the sides of its strand; 0 where the net is not.
    pub(crate) of: [u8; 6],
}

impl Strands {
    /// The sides of each strand.
    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        let mut left = self.sides;
        std::iter::from_fn(move || {
            let strand = *self.of.get(left.trailing_zeros() as usize)?;
            left &= !strand;
            Some(strand)
        })
    }

    /// With `strand` as one more, in the place of any that it includes.
    pub(super) fn with(mut self, strand: u8) -> Self {
        self.sides |= strand;
        sides(strand).for_each(|side| self.of[side] = strand);
        self
    }

    /// Without the strands that make up `gone`.
    pub(super) fn without(mut self, gone: u8) -> Self {
        self.sides &= !gone;
        sides(gone).for_each(|side| self.of[side] = 0);
        self
    }
}

/// A strand on the grid, named by its cell and any of its sides.
pub(crate) type Node = (Slot, usize);

pub(crate) struct Net<const W: usize> {
    /// For each piece.
    pub(crate) strands: Vec<Strands>,
    /// For each piece, the net's sides that may face a side that is not the net's: its shores.
    pub(super) loose: Vec<u8>,
    /// The most strands in one piece.
    pub(super) most_strands: usize,
    /// The pieces that have the net on a given side.
    pub(crate) on: [Bits<W>; 6],
    /// The pieces in which two given sides are joined.
    pub(super) through: [[Bits<W>; 6]; 6],
    /// The pieces without the net.
    pub(crate) bare: Bits<W>,
    /// The pieces with several strands.
    pub(super) split: Bits<W>,
    /// The pieces that only carry it from one side to another.
    pub(super) plain: Bits<W>,
    /// The pieces that some other is the same as but for one more side, and those with a shore.
    pub(super) joinable: Bits<W>,
    shapes: BTreeMap<Strands, Bits<W>>,
    /// For each zone, the part of all weight that is on its pieces, out of [`WHOLE_SHARE`].
    pub(super) shares: Vec<u32>,
    /// For each zone, the weight of its heaviest piece.
    pub(super) heaviest: Vec<u64>,
}

impl<const W: usize> Net<W> {
    /// The water, and then the networks.
    pub(crate) fn all(plan: &Plan) -> Vec<Self> {
        let water = plan.tiles.socket_mask(|socket| socket.is_wet());
        let masks = [water]
            .into_iter()
            .chain(plan.steering.networks.iter().copied().map(crate::solve::mask));
        masks.map(|sockets| Self::new(plan, sockets)).collect()
    }

    fn new(plan: &Plan, sockets: u64) -> Self {
        let mut net = Self {
            strands: Vec::new(),
            loose: Vec::new(),
            most_strands: 1,
            on: [Bits::NONE; 6],
            through: [[Bits::NONE; 6]; 6],
            bare: Bits::NONE,
            split: Bits::NONE,
            plain: Bits::NONE,
            joinable: Bits::NONE,
            shapes: BTreeMap::new(),
            shares: Vec::new(),
            heaviest: Vec::new(),
        };
        for (index, piece) in plan.palette.pieces.iter().enumerate() {
            let sides_where = |test: &dyn Fn(usize) -> bool| {
                let passes = |&side: &usize| test(usize::from(piece.sockets[side]));
                (0..6).filter(passes).fold(0_u8, |mask, side| mask | 1 << side)
            };
            let on = sides_where(&|socket| sockets >> socket & 1 == 1);
            let strands =
                sides(on).fold(Strands::default(), |all, s| all.with(piece.joined[s] & on));
            for side in sides(on) {
                net.on[side].insert(index);
                sides(strands.of[side]).for_each(|other| net.through[side][other].insert(index));
            }
            match strands.iter().count() {
                0 => net.bare.insert(index),
                1 if on.count_ones() == 2 => net.plain.insert(index),
                1 => {}
                count => {
                    net.split.insert(index);
                    net.most_strands = net.most_strands.max(count);
                }
            }
            net.shapes.entry(strands).or_insert(Bits::NONE).insert(index);
            net.loose.push(on & sides_where(&|kind| plan.tiles.meets_mask(kind) & !sockets != 0));
            net.strands.push(strands);
        }
        for (&shape, &pieces) in &net.shapes {
            let branches = |strand: u8| {
                let branched = |side: usize| shape.with(strand | 1 << side);
                sides(!shape.sides & ALL_SIDES).any(|side| net.shapes.contains_key(&branched(side)))
            };
            if shape.iter().any(branches) || pieces.iter().any(|piece| net.loose[piece] != 0) {
                net.joinable |= pieces;
            }
        }
        for zone in &plan.weights {
            let weights = zone.pieces.iter().zip(&net.strands);
            let own = weights.filter(|(_, strands)| strands.sides != 0).map(|(&weight, _)| weight);
            let (part, total) = (own.clone().sum::<u64>(), zone.pieces.iter().sum::<u64>());
            let share = (u128::from(part) * u128::from(WHOLE_SHARE)).div_ceil(total.max(1).into());
            net.shares.push(share as u32);
            net.heaviest.push(own.max().unwrap_or(0));
        }
        net
    }

    /// The pieces through which it runs in just this way.
    pub(crate) fn shape(&self, strands: Strands) -> Bits<W> {
        self.shapes.get(&strands).copied().unwrap_or(Bits::NONE)
    }

    /// The sides that it may be on.
    #[inline]
    pub(super) fn possible(&self, domain: &Bits<W>) -> u8 {
        (0..6).fold(0, |mask, side| mask | u8::from(domain.meets(&self.on[side])) << side)
    }

    /// The pieces that have a strand whose number of sides passes `test`.
    pub(super) fn with_strand(&self, test: impl Fn(u32) -> bool) -> Bits<W> {
        let passes = |shape: &Strands| shape.iter().any(|strand| test(strand.count_ones()));
        let shapes = self.shapes.iter().filter(|(shape, _)| passes(shape));
        shapes.fold(Bits::NONE, |all, (_, &pieces)| all | pieces)
    }

    pub(crate) fn has_channels(&self) -> bool {
        self.most_strands > 1
    }

    pub(crate) fn has_shore(&self) -> bool {
        self.loose.iter().any(|&loose| loose != 0)
    }

    /// Where a node's entry is, in an array with [`Self::most_strands`] entries for each slot.
    #[inline]
    pub(super) fn index(&self, board: &Board<'_, W>, (slot, side): Node) -> usize {
        if self.most_strands == 1 {
            return slot;
        }
        let nth = self.at(board, slot).iter().position(|strand| strand >> side & 1 == 1);
        slot * self.most_strands + nth.unwrap_or(0)
    }

    /// The strands in a cell whose shape is settled.
    #[inline]
    pub(crate) fn at(&self, board: &Board<'_, W>, slot: Slot) -> Strands {
        self.strands[board.piece(slot)]
    }

    /// The strand that faces `side` of a cell from the next one, if there is one.
    #[inline]
    pub(crate) fn facing(&self, board: &Board<'_, W>, (slot, side): Node) -> Option<Node> {
        let (next, back) = (board.lattice.beside(slot, side), opposite(side));
        let is_on = board.lattice.is_cell(next) && self.at(board, next).sides >> back & 1 == 1;
        is_on.then_some((next, back))
    }

    /// The strands in other cells that a strand touches.
    #[inline]
    pub(crate) fn links<'s>(
        &'s self,
        board: &'s Board<'_, W>,
        (slot, side): Node,
    ) -> impl Iterator<Item = Node> + 's {
        sides(self.at(board, slot).of[side])
            .filter_map(move |side| self.facing(board, (slot, side)))
    }
}

impl<const W: usize> Board<'_, W> {
    /// Whether a net must be one body.
    pub(super) fn is_whole(&self, net: usize) -> bool {
        if net == WATER { self.rules.single } else { self.rules.networks }
    }

    /// Whether any rule speaks of how a net is joined.
    pub(super) fn is_ruled(&self, net: usize) -> bool {
        self.is_whole(net) || (net == WATER && self.has_tour())
    }

    /// The rule that is broken while a net is in pieces.
    pub(super) fn rule_of(&self, net: usize) -> Rule {
        match net {
            WATER if self.rules.single => Rule::SingleWaterComponent,
            WATER if self.rules.waypoints => Rule::Waypoints,
            WATER => Rule::EntryExitPath,
            _ => Rule::Networks,
        }
    }
}
