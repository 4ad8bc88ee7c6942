//! Where sites stand, and how many there are.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Kind;
use super::land::Land;
use crate::lattice::Slot;
use crate::solve::canvas::Canvas;
use crate::solve::dice;

/// The cells for one kind of site, in an order that follows its weight.
pub(super) struct Draw {
    waiting: BinaryHeap<Reverse<(u64, u32)>>,
    /// How many its weight and its count ask for.
    pub(super) wanted: usize,
}

impl Draw {
    pub(super) fn new(canvas: &mut Canvas<'_>, land: &Land, kind: &Kind) -> Self {
        let (mut waiting, mut expected, salt) = (Vec::new(), 0, canvas.rng.next_u64());
        let mut known = FxHashMap::default();
        for &slot in land.cells() {
            let (domain, zone) = (canvas.wave.domain(slot as Slot), canvas.zone_at(slot as Slot));
            // The odds of a site here, out of 2³².
            let odds = *known.entry((domain, zone)).or_insert_with(|| {
                let (weights, sets) = (&canvas.job.zones[zone].pieces, &mut *canvas.wave.sets);
                let own = sets.and(domain, kind.pieces);
                let [all, sites] = [domain, own]
                    .map(|of| sets.iter(of).map(|at| u128::from(weights[at])).sum::<u128>());
                (!own.is_empty()).then(|| ((sites << 32) / all.max(1)) as u64)
            });
            if let Some(odds) = odds {
                expected += odds;
                let roll = dice::mix(salt ^ u64::from(slot)) >> 1;
                waiting.push(Reverse((roll.checked_div(odds).unwrap_or(roll | 1 << 63), slot)));
            }
        }
        let wanted = ((expected + (salt >> 32)) >> 32) as usize;
        Self { waiting: waiting.into(), wanted: wanted.min(kind.max).max(kind.min) }
    }

    pub(super) fn next(&mut self, canvas: &mut Canvas<'_>, kind: &Kind) -> Option<Slot> {
        canvas.meter.spend(1);
        let cells =
            std::iter::from_fn(|| self.waiting.pop()).map(|Reverse((_, slot))| slot as Slot);
        cells.into_iter().find(|&slot| !canvas.wave.must_be(slot, kind.pieces))
    }
}
