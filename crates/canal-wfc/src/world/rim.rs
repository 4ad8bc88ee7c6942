//! The boundary under which part of a world can be redrawn and still meet the rest.
//!
//! It keeps what its rim shows. Crossings of the rim that were joined through it stay joined, and
//! each component in it has a crossing. So the world is as valid afterwards as before.

use hexgeo::{Direction, Hex};

use super::land::Land;
use crate::lattice::{Gate, Lattice, Slot, opposite, sides};
use crate::solve::components::{Components, Terminal};
use crate::solve::rules::Boundary;

/// The piece at a hex outside the area, if that is known.
pub(super) type Outside<'a> = Option<&'a dyn Fn(Hex) -> usize>;

/// The components of a network, where `old` has the piece in each slot.
fn components<'l>(
    land: &Land,
    network: usize,
    lattice: &'l Lattice,
    old: &[usize],
) -> Components<'l> {
    let mut components = Components::new(lattice);
    for slot in lattice.cells() {
        let strands = land.model.networks[network].strands[old[slot]];
        strands.iter().for_each(|strand| _ = components.add(slot, strand));
    }
    components
}

/// `depths` are the lattice's [`depths`].
pub(super) fn boundary(
    land: &Land,
    (lattice, depths): (&Lattice, &[u32]),
    old: &[usize],
    outside: Outside<'_>,
) -> Boundary {
    let networks = &land.model.networks;
    let mut boundary =
        Boundary { limits: spacing(land, (lattice, depths), old, outside), ..Boundary::default() };
    let mut crossings = vec![Vec::new(); networks.len()];
    for slot in lattice.rim_cells() {
        for side in sides(lattice.boundary(slot)) {
            let (gate, mut is_shore) = (Gate { slot, side }, false);
            let beyond = outside.map(|at| at(lattice.hex(slot) + Direction::ALL[side]));
            for (network, crossings) in networks.iter().zip(&mut crossings) {
                let is_on = |piece: usize, side: usize| network.strands[piece].of[side] != 0;
                if network.whole.is_some() && is_on(old[slot], side) {
                    let crosses = beyond.is_none_or(|beyond| is_on(beyond, opposite(side)));
                    crossings.extend(crosses.then_some(gate));
                    is_shore |= !crosses;
                }
            }
            // A shore need only fit the land beyond it, which stays as it is. Otherwise a lake on the
            // rim could never be dried.
            let is_water =
                |piece: usize, side: usize| land.model.pieces[piece].wet >> side & 1 == 1;
            match beyond.filter(|&at| {
                is_shore && is_water(old[slot], side) && !is_water(at, opposite(side))
            }) {
                Some(beyond) => boundary.beyond.push((gate, beyond)),
                None => boundary.labels.push((gate, old[slot])),
            }
        }
    }
    for (network, crossings) in crossings.into_iter().enumerate() {
        let mut groups = Vec::new();
        if !crossings.is_empty() {
            let mut components = components(land, network, lattice, old);
            let mut found: Vec<_> =
                crossings.into_iter().map(|at| (components.at(at), at)).collect();
            found.sort_by_key(|found| found.0);
            let terminals =
                |all: &[(_, Gate)]| all.iter().map(|found| Terminal::at(found.1)).collect();
            groups.extend(found.chunk_by(|a, b| a.0 == b.0).map(terminals));
        }
        boundary.groups.push(groups);
    }
    boundary
}

/// The steps from each cell to the nearest hex outside.
pub(super) fn depths(lattice: &Lattice) -> Vec<u32> {
    let mut depths = vec![0; lattice.slot_count()];
    lattice.cells().for_each(|slot| depths[slot] = u32::MAX - 1);
    for slot in lattice.cells().chain(lattice.cells().rev()) {
        depths[slot] =
            (0..6).map(|side| depths[lattice.step(slot, side)] + 1).fold(depths[slot], u32::min);
    }
    depths
}

/// The limits that keep spacing with cells outside, which other blocks may be redrawing.
///
/// Every block brings in a spaced tile only at half the distance from its rim, so new tiles of two
/// blocks are far enough apart. Any other tile outside is one that `outside` shows. If that is not
/// known, it takes the whole distance.
fn spacing(
    land: &Land,
    (lattice, depths): (&Lattice, &[u32]),
    old: &[usize],
    outside: Outside<'_>,
) -> Vec<(Slot, crate::solve::sets::Set)> {
    let (Some(spacing), sets) = (&land.spacing, &land.model.sets) else { return Vec::new() };
    let gaps = || spacing.gaps.iter().zip(&land.unspaced);
    let mut limits = Vec::new();
    for (gap, &[not_around, _]) in gaps() {
        let least = if outside.is_some() { gap.reach.div_ceil(2) + 1 } else { gap.reach + 1 };
        let is_barred =
            |&slot: &Slot| depths[slot] < least && !sets.contains(gap.around, old[slot]);
        limits.extend(lattice.cells().filter(is_barred).map(|slot| (slot, not_around)));
    }
    let Some(outside) = outside else { return limits };
    // A cell that may take a new spaced tile is half the reach inside, so the other half is enough.
    let margin = gaps().map(|(gap, _)| gap.reach / 2).max().unwrap_or(0);
    for hex in halo(lattice, margin as i32) {
        let piece = outside(hex);
        for (gap, &[_, not_barred]) in gaps().filter(|(gap, _)| sets.contains(gap.around, piece)) {
            // If the two were too near, the one outside has been removed already.
            let near = hex.range(gap.reach).filter_map(|near| lattice.slot(near));
            limits.extend(
                near.filter(|&at| !sets.contains(gap.barred, old[at])).map(|at| (at, not_barred)),
            );
        }
    }
    limits
}

/// The hexes outside that are within `margin` steps, and some more.
fn halo(lattice: &Lattice, margin: i32) -> impl Iterator<Item = Hex> + '_ {
    let (from, width, height) =
        crate::lattice::bounds(lattice.rim_cells().map(|slot| lattice.hex(slot)));
    let rows = from.row - margin..from.row + height as i32 + margin;
    let columns = from.col - margin..from.col + width as i32 + margin;
    let all = rows.flat_map(move |row| {
        columns.clone().map(move |col| Hex::from(hexgeo::OddR::new(col, row)))
    });
    all.filter(|&hex| lattice.slot(hex).is_none())
}
