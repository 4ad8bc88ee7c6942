//! What the rules exclude before any choice is made, and proofs that no map exists.

mod complete;
mod harbours;
mod pairs;
mod reach;
mod short;
mod windows;

pub(super) use self::complete::search_all;
pub(super) use self::short::short_canal;
use super::canvas::Canvas;
use super::model::ROUTE;
use super::ports::Sites;
use super::repair::Outcome;
use super::rules::ashore;
use super::sets::Set;
use super::{Cause, Rule};
use crate::disjoint::DisjointSets;
use crate::lattice::{Slot, opposite, sides};

/// The pieces of the route's network in groups that could never be one component, the richest
/// first. Without locks, each level is such a group. A network that must be whole uses one group, so
/// trying each in turn loses nothing.
pub(crate) fn families(canvas: &mut Canvas<'_>) -> Vec<Set> {
    let (network, count) = (&canvas.model.networks[ROUTE], canvas.model.pieces.len());
    let is_whole = canvas.is_whole(ROUTE);
    let sets = &mut *canvas.wave.sets;
    if !is_whole {
        return vec![sets.all()];
    }
    // Each side of each piece, joined through strands and across edges.
    let mut joined = DisjointSets::new(6 * count);
    // For each joint and side, the first that shows it, and whether the network goes on from there.
    let mut seen = vec![[None; 6]; sets.adjacency().joint_count()];
    for (piece, strands) in network.strands.iter().enumerate() {
        for side in sides(strands.sides) {
            let (own, back) = (6 * piece + side, opposite(side));
            joined.join(own, 6 * piece + strands.of[side].trailing_zeros() as usize);
            match &mut seen[usize::from(sets.adjacency().label(piece, side))][side] {
                &mut Some((first, is_met)) => _ = bool::then(is_met, || joined.join(own, first)),
                unseen => {
                    let fitting = sets.beside(piece, side);
                    let fitting = sets.and(fitting, network.on(back));
                    sets.iter(fitting).for_each(|other| _ = joined.join(own, 6 * other + back));
                    *unseen = Some((own, !fitting.is_empty()));
                }
            }
        }
    }
    let mut families = std::collections::BTreeMap::<usize, (bool, u64, Vec<usize>)>::new();
    for (piece, strands) in network.strands.iter().enumerate() {
        let mut roots = sides(strands.sides).map(|side| joined.find(6 * piece + side));
        if let Some(root) = roots.next().filter(|&first| roots.all(|root| root == first)) {
            let (turns, weight, pieces) = families.entry(root).or_default();
            *turns |= strands.sides.count_ones() > 1 && strands.sides >> 3 != strands.sides & 7;
            *weight += canvas.model.weights[piece];
            pieces.push(piece);
        }
    }
    let mut families: Vec<_> = families.into_values().collect();
    families.sort_by_key(|&(turns, weight, _)| std::cmp::Reverse((turns, weight)));
    let families: Vec<Set> = families.into_iter().map(|family| sets.of(family.2)).collect();
    if families.is_empty() { vec![Set::NONE] } else { families }
}

/// Puts into play the pieces that the rules can use with a family.
pub(crate) fn admit(canvas: &mut Canvas<'_>, family: Set) {
    let (network, is_whole) = (&canvas.model.networks[ROUTE], canvas.is_whole(ROUTE));
    let (rules, needs_path, sets) = (canvas.rules(), canvas.needs_path(), &mut *canvas.wave.sets);
    let usable = if is_whole { sets.or(family, network.bare) } else { sets.all() };
    canvas.allowed = rules.fold(usable, |left, rule| sets.without(left, rule.bars()));
    // Without junctions, one body with two ports is one line, and the ports are its two ends.
    canvas.is_landlocked = is_whole && needs_path && !sets.meets(canvas.allowed, network.forks);
    if canvas.is_landlocked {
        canvas.allowed = sets.without(canvas.allowed, network.ends);
    }
}

/// Applies the rules with the missing ports left open.
fn reset_openly(canvas: &mut Canvas<'_>) -> bool {
    canvas.ports = canvas.job.itinerary.ports;
    canvas.reset()
}

/// The rule without which `works` holds, or `Sockets` if it fails even with none.
fn blame(
    canvas: &mut Canvas<'_>,
    family: Set,
    mut works: impl FnMut(&mut Canvas<'_>) -> bool,
) -> Rule {
    let own = canvas.job.rules.iter().rev().map(|rule| rule.rule());
    let whole = canvas.model.networks.iter().rev().filter_map(|network| network.whole);
    let is_closed = canvas.model.leaky != canvas.wave.sets.all();
    let switches = [(Rule::BoundaryWater, is_closed), (Rule::EntryExitPath, canvas.needs_path())];
    let switches = switches.into_iter().filter_map(|(rule, is_on)| is_on.then_some(rule));
    let mut suspects: Vec<Rule> = own.chain(whole).chain(switches).collect();
    suspects.retain(|&rule| rule != Rule::Sockets);
    suspects.dedup();
    // Each alone, and then lifting one after another.
    let guilty = [true, false].into_iter().find_map(|is_alone| {
        suspects.iter().copied().find(|&rule| {
            canvas.switch(rule, false);
            admit(canvas, family);
            let works = works(canvas);
            canvas.switch(rule, is_alone);
            works
        })
    });
    suspects.iter().for_each(|&rule| canvas.switch(rule, true));
    admit(canvas, family);
    guilty.unwrap_or(Rule::Sockets)
}

/// The cause, when trying everything has given no map.
pub(super) fn blame_exhaustion(canvas: &mut Canvas<'_>) -> Cause {
    let sites = Sites { apart: 1..=u32::MAX, ..Sites::new(canvas) };
    let works = |canvas: &mut Canvas<'_>| search_all(canvas, &sites) == Outcome::Found;
    Cause::Exhausted { rule: blame(canvas, canvas.wave.sets.all(), works) }
}

/// Looks for a quick proof that a family can make no map, and otherwise drops the sites that could
/// never be ports.
pub(super) fn refute(canvas: &mut Canvas<'_>, family: Set, sites: &mut Sites) -> Option<Cause> {
    let (lattice, itinerary) = (canvas.lattice, canvas.job.itinerary);
    if (canvas.needs_path() || !itinerary.waypoints.is_empty())
        && canvas.model.tiles.is_dry()
        && canvas.model.wet == [Set::NONE; 6]
    {
        return Some(Cause::NoWater);
    }
    if !reset_openly(canvas) {
        let (slot, cell) = (canvas.wave.culprit, lattice.hex(canvas.wave.culprit));
        let is_limited = canvas.limits[slot].is_empty();
        let port = itinerary.ports.into_iter().flatten().find(|port| port.slot == slot);
        return Some(match (blame(canvas, family, reset_openly), port) {
            (Rule::Sockets, Some(port)) if is_limited => {
                Cause::DryPort { port: lattice.port(port) }
            }
            (Rule::Waypoints, _) if is_limited => Cause::DryWaypoint { cell },
            (rule, _) => Cause::NoTileFits { cell, rule },
        });
    }
    let cause = canvas.rules().find_map(|rule| rule.refute(canvas));
    cause.or_else(|| reach::refute(canvas, sites)).or_else(|| bind_ports(canvas, sites))
}

/// Looks for a dearer proof after the `nth` attempt has failed, counting from 0.
pub(super) fn refute_at_length(
    canvas: &mut Canvas<'_>,
    family: Set,
    nth: u32,
    is_last: bool,
) -> Option<Cause> {
    canvas.favourites.clear();
    let cause = (nth == 0).then(|| windows::refute(canvas, family)).flatten();
    cause.or_else(|| (nth == 1 || (nth == 0 && is_last)).then(|| pairs::refute(canvas, family))?)
}

/// Finds the cells that must be ports. There may be more of them than ports to choose.
fn bind_ports(canvas: &mut Canvas<'_>, sites: &mut Sites) -> Option<Cause> {
    let (lattice, free) =
        (canvas.lattice, canvas.ports.iter().filter(|port| port.is_none()).count());
    canvas.lacks_port().then_some(())?;
    let is_bound = |&slot: &Slot| {
        let closed = ashore(canvas, slot, false);
        !canvas.wave.may_be(slot, closed)
    };
    sites.bound = lattice.rim_cells().filter(is_bound).take(3).collect();
    let is_inland = |slot: &&Slot| sites.all.iter().all(|site| site.gate.slot != **slot);
    let &slot = sites.bound.get(free).or_else(|| sites.bound.iter().find(is_inland))?;
    let is_closed = canvas.model.leaky != canvas.wave.sets.all();
    let rule = if is_closed { Rule::BoundaryWater } else { Rule::SingleWaterComponent };
    Some(Cause::NoTileFits { cell: lattice.hex(slot), rule })
}
