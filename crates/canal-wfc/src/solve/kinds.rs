//! The pieces sorted by the properties that the rules speak of.

use std::collections::BTreeMap;

use super::bits::Bits;
use super::plan::Plan;
use super::wave::Gap;

pub(crate) struct Kinds<const W: usize> {
    pub(crate) all: Bits<W>,
    /// Wet on a given side.
    pub(crate) wet: [Bits<W>; 6],
    /// Wet on exactly the sides of a given mask; entry 0 holds the dry pieces.
    pub(crate) pattern: Vec<Bits<W>>,
    pub(crate) flagged: Bits<W>,
    /// Of positive weight, in each zone.
    pub(crate) positive: Vec<Bits<W>>,
    /// Counted by each quota.
    pub(crate) counted: Vec<Bits<W>>,
    /// Let in by `only` and `never`, in each zone.
    pub(crate) permitted: Vec<Bits<W>>,
    /// Let by `rim` to face the boundary on a given side.
    pub(crate) rim: [Bits<W>; 6],
    /// Able to stand at a given level.
    pub(crate) at_level: Vec<Bits<W>>,
    /// The spacing rules.
    pub(crate) gaps: Vec<Gap<W>>,
    /// Through which the water and every network run in one way.
    shapes: Vec<Bits<W>>,
    /// For each piece, an index into `shapes`.
    shape_of: Vec<u16>,
}

impl<const W: usize> Kinds<W> {
    pub(crate) fn new(plan: &Plan) -> Self {
        let pieces = &plan.palette.pieces;
        let such_that = |test: &dyn Fn(usize) -> bool| -> Bits<W> {
            (0..pieces.len()).filter(|&p| test(p)).collect()
        };
        let flagged_in = |flags: &[bool]| such_that(&|p| flags[plan.tile_of(p)]);
        let (all, steering) = (such_that(&|_| true), &plan.steering);
        let mut pattern = vec![Bits::NONE; 64];
        let (mut shapes, mut shape_of, mut known) = (Vec::new(), Vec::new(), BTreeMap::new());
        for (index, piece) in pieces.iter().enumerate() {
            pattern[usize::from(piece.wet)].insert(index);
            let on = |sockets: &u64| {
                (0..6).fold(0, |on, side| {
                    on | u8::from(sockets >> piece.sockets[side] & 1 == 1) << side
                })
            };
            let strands = |on: u8| {
                (0..6).fold(0, |key, side| {
                    key << 8 | u64::from((on >> side & 1) * (piece.joined[side] & on))
                })
            };
            let networks: Vec<u64> =
                steering.networks.iter().map(|&set| on(&super::mask(set))).map(strands).collect();
            let shape = *known.entry((strands(piece.wet), networks)).or_insert_with(|| {
                shapes.push(Bits::NONE);
                shapes.len() - 1
            });
            shapes[shape].insert(index);
            shape_of.push(shape as u16);
        }
        let mut gaps = Vec::new();
        for rule in &steering.spacing {
            let (around, barred) = (flagged_in(&rule.tiles), flagged_in(&rule.from));
            let gap = Gap { around, barred, reach: rule.min as u32 - 1 };
            gaps.push(gap);
            gaps.extend((around != barred).then_some(Gap {
                around: barred,
                barred: around,
                ..gap
            }));
        }
        let permitted =
            |zone: usize| steering.allowed.get(zone).map_or(all, |flags| flagged_in(flags));
        Self {
            all,
            permitted: (0..plan.weights.len()).map(permitted).collect(),
            rim: std::array::from_fn(|s| {
                such_that(&|p| steering.rim.contains(pieces[p].sockets[s]))
            }),
            at_level: (0..steering.levels)
                .map(|level| such_that(&|p| pieces[p].level == level || !pieces[p].is_levelled()))
                .collect(),
            gaps,
            shapes,
            shape_of,
            wet: std::array::from_fn(|side| such_that(&|p| pieces[p].wet >> side & 1 == 1)),
            flagged: such_that(&|p| pieces[p].flagged),
            positive: plan.weights.iter().map(|zone| such_that(&|p| zone.pieces[p] > 0)).collect(),
            counted: plan
                .quotas
                .iter()
                .map(|quota| quota.pieces.iter().copied().collect())
                .collect(),
            pattern,
        }
    }

    /// The pieces through which the water and every network run as they do through `piece`.
    #[inline]
    pub(crate) fn alike(&self, piece: usize) -> Bits<W> {
        self.shapes[usize::from(self.shape_of[piece])]
    }

    pub(crate) fn dry(&self) -> Bits<W> {
        self.pattern[0]
    }

    /// The pieces whose number of wet sides passes `test`.
    pub(crate) fn by_degree(&self, test: impl Fn(u32) -> bool) -> Bits<W> {
        let masks = (0..64_usize).filter(|mask| test(mask.count_ones()));
        masks.fold(Bits::NONE, |all, mask| all | self.pattern[mask])
    }
}
