//! Proving that no two sites can be the ports, a stretch of the rim at a time.
//!
//! Water that cannot turn back on itself has to run from port to port. Closing the rest of the rim
//! dries up whatever lies off that course, which rules out most pairs of sites without naming them.

use super::blame;
use super::harbours::{Coast, close_coast, may_be_port};
use crate::lattice::{Slot, opposite, sides};
use crate::solve::Cause;
use crate::solve::canvas::Canvas;
use crate::solve::model::ROUTE;
use crate::solve::ports::{Site, across};
use crate::solve::repair::{Anchoring, Goal, NetworkGoal, Outcome, Patch, Search, search};
use crate::solve::sets::Set;

/// The most cells of a grid that this is tried on. All its work must be kept for undoing.
const MOST_CELLS: usize = 1 << 16;
/// The most cells, and dead ends, of a search between two sites.
const SEARCH: (usize, usize) = (1000, 300);
/// The radius of each size of harbour, and the dead ends that its search may back out of.
const HARBOURS: [(usize, usize); 4] = [(2, 100), (3, 300), (4, 1000), (5, 1000)];

/// The sites that are left for each port.
type Ends = [Vec<Site>; 2];

pub(super) fn refute(canvas: &mut Canvas<'_>, family: Set) -> Option<Cause> {
    (canvas.lattice.cell_count() <= MOST_CELLS && lacks_ports(canvas)).then_some(())?;
    Some(Cause::Exhausted { rule: blame(canvas, family, |canvas| !lacks_ports(canvas)) })
}

fn lacks_ports(canvas: &mut Canvas<'_>) -> bool {
    let Some(mut coast) = Coast::open(canvas) else { return false };
    // The smallest harbours are far cheaper than the pairs, so they go first.
    let mut tried = None;
    HARBOURS.into_iter().any(|(radius, budget)| {
        coast.drop_dead_sites(canvas, radius, budget);
        let sites = |gate: Option<_>| {
            gate.map_or_else(|| coast.sites.clone(), |at| vec![Site::new(canvas.lattice, at)])
        };
        let (ends, left) = (canvas.job.itinerary.ports.map(sites), coast.sites.len());
        tried.replace(left) != Some(left) && are_parted(canvas, &coast, ends)
    })
}

/// Whether it can be shown that no water joins one of `ends` to the other. It leaves the wave as it
/// was.
fn are_parted(canvas: &mut Canvas<'_>, coast: &Coast, mut ends: Ends) -> bool {
    if coast.is_spent(canvas) {
        return false;
    }
    let start = canvas.wave.mark();
    let reach = reach_between(canvas, &mut ends);
    canvas.meter.spend(canvas.wave.changed_since(start).count() / 4);
    let is_parted = match (reach, ends.each_ref().map(Vec::as_slice)) {
        (None, _) => true,
        (Some(reach), [&[entry], &[exit]]) => {
            entry.cell == exit.cell
                || search_between(canvas, reach, [entry, exit]) == Outcome::Exhausted
        }
        (Some(_), _) => halves(ends).into_iter().all(|ends| are_parted(canvas, coast, ends)),
    };
    canvas.wave.undo(start);
    is_parted
}

/// Closes the rim but for `ends`, and drops those of them that water cannot reach from the other
/// port. Gives the cells that it can reach, unless nothing is left.
fn reach_between(canvas: &mut Canvas<'_>, ends: &mut Ends) -> Option<Vec<Slot>> {
    let lattice = canvas.lattice;
    let dry = if canvas.is_whole(ROUTE) {
        canvas.model.networks[ROUTE].bare
    } else {
        canvas.wave.sets.all()
    };
    loop {
        let (before, mut reached) =
            ((canvas.wave.mark(), ends.each_ref().map(Vec::len)), Vec::new());
        close_coast(canvas, ends.iter().flatten()).then_some(())?;
        for (from, to) in [(0, 1), (1, 0)] {
            canvas.meter.spend(lattice.cell_count() / 16);
            if let [Site { gate, .. }] = ends[from][..] {
                canvas.narrow(gate.slot, canvas.model.wet[gate.side]).then_some(())?;
            }
            reached = reach_from(canvas, &ends[from]);
            ends[to].retain(|site| reached[site.gate.slot] && may_be_port(canvas, site));
            let mut beyond = lattice.cells().filter(|&slot| !reached[slot]);
            (!ends[to].is_empty() && beyond.all(|slot| canvas.narrow(slot, dry))).then_some(())?;
        }
        if (canvas.wave.mark(), ends.each_ref().map(Vec::len)) == before {
            return Some(lattice.cells().filter(|&slot| reached[slot]).collect());
        }
    }
}

/// For each slot, whether edges that could be wet lead to it from one of `sites`.
fn reach_from(canvas: &mut Canvas<'_>, sites: &[Site]) -> Vec<bool> {
    let mut reached = vec![false; canvas.lattice.slot_count()];
    let starts = sites.iter().filter(|site| may_be_port(canvas, site));
    let mut stack: Vec<Slot> = starts.map(|site| site.gate.slot).collect();
    stack.iter().for_each(|&slot| reached[slot] = true);
    while let Some(slot) = stack.pop() {
        let domain = canvas.wave.domain(slot);
        for side in sides(canvas.wave.sets.presence(domain, ROUTE).possible) {
            let next = canvas.lattice.beside(slot, side);
            if !reached[next]
                && canvas.wave.may_be(next, canvas.model.networks[ROUTE].on(opposite(side)))
            {
                reached[next] = true;
                stack.push(next);
            }
        }
    }
    reached
}

/// Searches `reach`, which holds all the water that could come to the ports.
fn search_between(canvas: &mut Canvas<'_>, reach: Vec<Slot>, ports: [Site; 2]) -> Outcome {
    let (patch, (most, budget)) = (Patch::around(canvas, reach, 1), SEARCH);
    if patch.len() > most {
        return Outcome::GaveUp;
    }
    let [entry, exit] =
        ports.map(|Site { gate, .. }| Some(patch.edge(patch.place(canvas, gate.slot)?, gate.side)));
    let anchoring = if canvas.is_whole(ROUTE) { Anchoring::OneComponent } else { Anchoring::Any };
    let pairs = entry.zip(exit).into_iter().collect();
    let goal =
        Goal(vec![NetworkGoal { network: ROUTE, pairs, anchoring, ..NetworkGoal::default() }]);
    search(canvas, &patch, Search { goal: Some(&goal), budget, ..Search::default() })
}

/// Cases that between them cover every pair of `ends`, one of which has several sites.
fn halves([a, b]: Ends) -> Vec<Ends> {
    let is_same = a.iter().map(|site| site.gate).eq(b.iter().map(|site| site.gate));
    let (mut low, other) = if a.len() < b.len() { (b, a) } else { (a, b) };
    let span = |measure: &fn(&Site) -> i32| {
        low.iter().map(measure).max().unwrap_or(0) - low.iter().map(measure).min().unwrap_or(0)
    };
    let measures: [fn(&Site) -> i32; 2] = [|site| across(site.cell), |site| 2 * site.cell.r];
    let longest = measures[usize::from(span(&measures[0]) < span(&measures[1]))];
    low.sort_by_key(longest);
    let high = low.split_off(low.len() / 2);
    if is_same {
        vec![[low.clone(), high.clone()], [low.clone(), low], [high.clone(), high]]
    } else {
        vec![[low, other.clone()], [high, other]]
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;
    use std::ops::ControlFlow;

    use hexgeo::{Direction, Hex, Rng};

    use super::*;
    use crate::solve::plan::Old;
    use crate::solve::retry::{Failure, Failures};
    use crate::{Config, Map, Rotation, Shape, Solver, Strategy, TileSet};
    use crate::{TileSetBuilder, TileSpec, generate};

    /// A set that can make `map` and little else: its cells, unturned, with each edge in one of
    /// `kinds` flavours.
    fn jigsaw(map: &Map, kinds: u32) -> TileSet {
        let mut builder = TileSetBuilder::new("jigsaw");
        for kind in 0..kinds {
            builder = builder.with_wet_socket(format!("w{kind}")).with_socket(format!("d{kind}"));
        }
        for (cell, variant) in map.cells() {
            let socket = |side: Direction| {
                let edge = cell + cell.neighbour(side);
                let kind = Rng::new((1000 + 100 * edge.q + edge.r) as u64).below(kinds);
                format!("{}{kind}", if variant.socket(side).is_wet() { 'w' } else { 'd' })
            };
            let tile = TileSpec::new(format!("t{}_{}", cell.q, cell.r), Direction::ALL.map(socket))
                .with_allow_as_boundary_port(variant.tile().allow_as_boundary_port())
                .with_rotations(Rotation::new(0));
            builder = builder.with_tile(tile);
        }
        builder.build().unwrap()
    }

    #[test]
    fn the_ports_of_a_map_that_exists_are_never_ruled_out() {
        let (dropped, parted) = (Cell::new(0), Cell::new(0));
        for seed in 0..30 {
            let mut rng = Rng::new(seed);
            let config = Config::new(Shape::rectangle(4 + rng.below(5), 3 + rng.below(4)))
                .with_strategy(Strategy::Grown)
                .with_seed(seed)
                .with_holes(rng.chance(1, 3).then_some(Hex::new(1, 1)))
                .with_require_single_water_component(rng.chance(2, 3))
                .with_disallow_unassigned_boundary_water(rng.chance(3, 4));
            let map = generate(&TileSet::v0(), &config).unwrap();
            let config = config.with_exit_port(map.exit().filter(|_| rng.chance(1, 3)));
            let plan = Solver::new(&jigsaw(&map, 1 + rng.below(3)), &config).unwrap().plan;
            let examine = |canvas: &mut Canvas<'_>| {
                super::super::admit(canvas, canvas.wave.sets.all());
                assert!(!lacks_ports(canvas), "seed {seed}");
                let mut coast = Coast::open(canvas).unwrap();
                let [entry, exit] =
                    map.gates().map(|gate| Site::new(canvas.lattice, gate.unwrap()));
                let before = coast.sites.len();
                HARBOURS
                    .into_iter()
                    .for_each(|(radius, budget)| coast.drop_dead_sites(canvas, radius, budget));
                assert!(coast.sites.iter().any(|site| site.gate == entry.gate), "seed {seed}");
                dropped.set(dropped.get() + before - coast.sites.len());
                for &site in &coast.sites {
                    let is_parted = are_parted(canvas, &coast, [vec![site], vec![exit]]);
                    assert!(!is_parted || site.gate != entry.gate, "seed {seed}");
                    parted.set(parted.get() + usize::from(is_parted));
                }
                Err(Failure::OutOfBudget(Failures::default()))
            };
            _ = plan.make(config, (seed, Old::None), &mut |_| ControlFlow::Continue(()), examine);
        }
        assert!(dropped.get() > 0 && parted.get() > 0, "{dropped:?} dropped, {parted:?} parted");
    }
}
