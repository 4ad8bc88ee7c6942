//! Following every edge that a network could cross. What must be joined has to lie in one such
//! region.

use crate::disjoint::DisjointSets;
use crate::lattice::{Slot, sides};
use crate::solve::canvas::Canvas;
use crate::solve::join::rule_of;
use crate::solve::model::ROUTE;
use crate::solve::ports::{Site, Sites};
use crate::solve::{Cause, Rule};

/// Looks for two cells that must be joined and cannot be, and drops the sites that cannot be reached.
pub(super) fn refute(canvas: &mut Canvas<'_>, sites: &mut Sites) -> Option<Cause> {
    let (lattice, waypoints) = (canvas.lattice, canvas.waypoints());
    for network in (0..canvas.ties.len()).rev() {
        let is_route = network == ROUTE;
        let ties = canvas.ties[network].clone();
        if ties.groups.len() > 1 || !(ties.is_binding() || (is_route && canvas.needs_path())) {
            continue;
        }
        let mut bound: Vec<Slot> = ties.groups.iter().flatten().map(|stop| stop.slot).collect();
        let mut regions = DisjointSets::new(lattice.slot_count());
        for slot in lattice.cells() {
            let domain = canvas.wave.domain(slot);
            let presence = canvas.wave.sets.presence(domain, network);
            bound.extend((ties.is_whole && presence.is_bound).then_some(slot));
            for side in sides(presence.possible & lattice.inward(slot) & 0b111) {
                regions.join(slot, lattice.beside(slot, side));
            }
        }
        if let Some(&to) = bound.iter().find(|&&to| !regions.same(bound[0], to)) {
            let is_waypoint = waypoints.contains(&bound[0]) || waypoints.contains(&to);
            let rule = if is_waypoint { Rule::Waypoints } else { rule_of(canvas, network) };
            let (from, to) = (lattice.hex(bound[0]), lattice.hex(to));
            return Some(if is_route {
                Cause::WaterApart { from, to, rule }
            } else {
                Cause::NetworkApart { from, to }
            });
        }
        if is_route && canvas.lacks_port() {
            return drop_sites(canvas, sites, &mut regions, bound.first().copied());
        }
    }
    None
}

/// Keeps the sites that could be wet, lie in the region of `first`, and share it with another.
fn drop_sites(
    canvas: &Canvas<'_>,
    sites: &mut Sites,
    regions: &mut DisjointSets,
    first: Option<Slot>,
) -> Option<Cause> {
    sites.all.retain(|Site { gate, .. }| {
        canvas.wave.may_be(gate.slot, canvas.model.wet[gate.side])
            && first.is_none_or(|first| regions.same(first, gate.slot))
    });
    let gates = sites.all.iter().map(|site| site.gate).chain(canvas.ports.into_iter().flatten());
    let mut ends: Vec<(usize, Slot)> =
        gates.map(|gate| (regions.find(gate.slot), gate.slot)).collect();
    ends.sort_unstable();
    ends.dedup();
    sites.all.retain(|site| {
        let region = regions.find(site.gate.slot);
        ends.get(ends.partition_point(|end| end.0 < region) + 1).is_some_and(|end| end.0 == region)
    });
    let is_waypoint = first.is_some_and(|first| canvas.waypoints().contains(&first));
    let cause =
        if is_waypoint { Cause::Exhausted { rule: Rule::Waypoints } } else { Cause::NoPorts };
    sites.all.is_empty().then_some(cause)
}
