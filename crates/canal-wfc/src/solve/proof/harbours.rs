//! Searching the harbour of a port site: the cells within a few steps of it.
//!
//! If no water can lead from the site out of its harbour or to another site, it is no port.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::reset_openly;
use crate::lattice::{Gate, Slot, sides};
use crate::solve::Rule;
use crate::solve::canvas::Canvas;
use crate::solve::model::ROUTE;
use crate::solve::ports::{Site, Sites};
use crate::solve::repair::{Anchoring, Goal, NetworkGoal, Outcome, Patch, Search, search};
use crate::solve::rules::ashore;
use crate::solve::sets::Set;

/// The steps of work allowed for one survey of the coast, and for each cell of the grid.
const BUDGET: (u64, u64) = (1_000_000, 300);

/// The boundary, while ports are still to be chosen.
pub(super) struct Coast {
    /// The sites that could be chosen, in slot order.
    pub(super) sites: Vec<Site>,
    /// The meter's reading at which to give up.
    limit: u64,
}

/// All that the search of a harbour can see. Most along a straight rim are alike, and one search
/// answers for them all.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Harbour {
    /// The side of its first cell that is the port.
    pub(super) side: usize,
    pub(super) berths: Vec<Berth>,
}

#[derive(PartialEq, Eq, Hash)]
pub(super) struct Berth {
    pub(super) domain: Set,
    /// The pieces that it may hold without being the other port, if that is still to be chosen.
    pub(super) closed: Set,
    /// The sides that may be the other port, and those that face a cell beyond the harbour.
    pub(super) ports: u8,
    pub(super) onward: u8,
    /// The places of the cells beside it.
    beside: [Option<usize>; 6],
}

pub(super) fn may_be_port(canvas: &Canvas<'_>, site: &Site) -> bool {
    canvas.wave.may_be(site.gate.slot, canvas.model.wet[site.gate.side])
}

impl Coast {
    /// Applies the rules to a fresh wave, if they leave a port to be chosen.
    pub(super) fn open(canvas: &mut Canvas<'_>) -> Option<Self> {
        (reset_openly(canvas) && canvas.lacks_port()).then_some(())?;
        let mut sites = Sites::new(canvas).all;
        let is_free =
            |site: &Site| canvas.ports.iter().flatten().all(|own| own.slot != site.gate.slot);
        sites.retain(|site| is_free(site) && may_be_port(canvas, site));
        let limit = canvas.meter.spent() + BUDGET.0 + BUDGET.1 * canvas.lattice.cell_count() as u64;
        Some(Self { sites, limit })
    }

    pub(super) fn is_spent(&self, canvas: &Canvas<'_>) -> bool {
        canvas.meter.spent() > self.limit || canvas.meter.is_cancelled()
    }

    /// Drops the sites whose harbours of `radius` show that they cannot be ports.
    pub(super) fn drop_dead_sites(
        &mut self,
        canvas: &mut Canvas<'_>,
        radius: usize,
        budget: usize,
    ) {
        let mut known = FxHashMap::default();
        let is_alive = |site: &Site| {
            let (patch, harbour) = self.harbour(canvas, site.gate, radius);
            self.is_spent(canvas)
                || *known.entry(harbour).or_insert_with_key(|harbour| {
                    let start = canvas.wave.mark();
                    let outcome = harbour.search(canvas, &patch, budget);
                    canvas.wave.undo(start);
                    outcome != Outcome::Exhausted
                })
        };
        self.sites = self.sites.iter().copied().filter(is_alive).collect();
    }

    pub(super) fn harbour(
        &self,
        canvas: &mut Canvas<'_>,
        port: Gate,
        radius: usize,
    ) -> (Patch, Harbour) {
        let (lattice, patch) = (canvas.lattice, Patch::around(canvas, [port.slot], radius));
        let given = canvas.ports.into_iter().flatten().find(|&gate| gate != port);
        let berth = |(place, &slot): (usize, &Slot)| {
            let beside = std::array::from_fn(|side| patch.beside(place, side));
            let onward = sides(lattice.inward(slot)).filter(|&side| beside[side].is_none());
            let here =
                self.sites[self.sites.partition_point(|site| site.gate.slot < slot)..].iter();
            let ports = match given {
                _ if slot == port.slot => 0,
                Some(gate) => u8::from(gate.slot == slot) << gate.side,
                None => {
                    here.take_while(|at| at.gate.slot == slot).map(|at| 1 << at.gate.side).sum()
                }
            };
            let closed = if slot == port.slot {
                canvas.wave.sets.all()
            } else {
                ashore(canvas, slot, false)
            };
            let (domain, sets) = (canvas.wave.domain(slot), &mut *canvas.wave.sets);
            let open =
                sides(ports).fold(closed, |open, side| sets.or(open, canvas.model.wet[side]));
            Berth {
                domain: sets.and(domain, open),
                closed,
                ports,
                onward: onward.map(|side| 1 << side).sum(),
                beside,
            }
        };
        let berths = patch.cells.iter().enumerate().map(berth).collect();
        (patch, Harbour { side: port.side, berths })
    }
}

/// Lets no port be anywhere but at `sites`. False if that leaves some cell without a piece.
pub(super) fn close_coast<'s>(
    canvas: &mut Canvas<'_>,
    sites: impl Iterator<Item = &'s Site>,
) -> bool {
    let mut open = BTreeMap::<Slot, u8>::new();
    sites.for_each(|site| *open.entry(site.gate.slot).or_default() |= 1 << site.gate.side);
    canvas.lattice.rim_cells().all(|slot| {
        let (closed, ports) = (ashore(canvas, slot, false), open.get(&slot).copied().unwrap_or(0));
        let suited =
            sides(ports).fold(closed, |all, side| canvas.wave.sets.or(all, canvas.model.wet[side]));
        canvas.narrow(slot, suited)
    })
}

impl Harbour {
    /// Fills it, cut off from the rest of the wave, so that water leads on from the port and there
    /// is at most one port more. The caller undoes it.
    pub(super) fn search(&self, canvas: &mut Canvas<'_>, patch: &Patch, budget: usize) -> Outcome {
        let cells = || patch.cells.iter().zip(&self.berths);
        for (&slot, berth) in cells() {
            sides(berth.onward)
                .for_each(|side| canvas.wave.hide(canvas.lattice.beside(slot, side)));
        }
        let edges = |(place, berth): (usize, &Berth)| {
            sides(berth.ports | berth.onward).map(move |side| patch.edge(place, side))
        };
        let ways_out: Vec<usize> = self.berths.iter().enumerate().flat_map(edges).collect();
        let anchoring = if canvas.is_whole(ROUTE) {
            Anchoring::JoinedTo(ways_out.clone())
        } else {
            Anchoring::Any
        };
        let reach = Some((patch.edge(0, self.side), ways_out));
        let goal =
            Goal(vec![NetworkGoal { network: ROUTE, reach, anchoring, ..NetworkGoal::default() }]);
        let one_port = |canvas: &mut Canvas<'_>| {
            let port = cells().find(|&(&slot, berth)| !canvas.wave.may_be(slot, berth.closed));
            port.is_none_or(|(port, _)| {
                cells().all(|(slot, berth)| slot == port || canvas.narrow(*slot, berth.closed))
            })
        };
        // Spacing reaches further than the harbour sees.
        let was_spaced = canvas.is_on(Rule::Spacing);
        canvas.switch(Rule::Spacing, false);
        let fits = canvas.narrow(patch.cells[0], canvas.model.wet[self.side])
            && cells().all(|(&slot, berth)| canvas.narrow(slot, berth.domain));
        let how = Search { goal: Some(&goal), also: Some(&one_port), budget, ..Search::default() };
        let outcome = if fits { search(canvas, patch, how) } else { Outcome::Exhausted };
        canvas.switch(Rule::Spacing, was_spaced);
        outcome
    }
}
