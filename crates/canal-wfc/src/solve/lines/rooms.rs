//! Rooms: parts of a sparse network that cover several cells, which no line would ever lead through.

use super::drawing::Drawing;
use crate::lattice::{Slot, sides};
use crate::solve::canvas::Canvas;
use crate::solve::model::{ROUTE, WHOLE_SHARE};
use crate::solve::router::Step;
use crate::solve::sets::Set;
use crate::solve::wave::Mark;

/// The most cells in a room.
const MOST_CELLS: usize = 40;
/// How far from the rest of the network a room is begun.
const CLEARANCE: u32 = 4;
/// The route passes a room about once in so many cells.
pub(super) const STRETCH: usize = 9;

/// Plants rooms until they have their share of the cells.
pub(super) struct Rooms {
    /// For each zone, the part of all weight that is on rooms, out of [`WHOLE_SHARE`].
    shares: Vec<u32>,
    sites: Vec<Slot>,
    due: usize,
}

impl Rooms {
    /// `None` if the network has no rooms.
    pub(super) fn new(canvas: &mut Canvas<'_>, drawing: &Drawing<'_>) -> Option<Self> {
        let rooms =
            Some(canvas.model.networks[drawing.network].rooms).filter(|it| !it.is_empty())?;
        let share = |weights: &[u64]| {
            let own: u128 =
                canvas.wave.sets.iter(rooms).map(|piece| u128::from(weights[piece])).sum();
            (own * u128::from(WHOLE_SHARE) / u128::from(weights.iter().sum::<u64>().max(1))) as u32
        };
        let shares: Vec<u32> = canvas.job.zones.iter().map(|zone| share(&zone.pieces)).collect();
        let mut sites: Vec<Slot> =
            canvas.lattice.cells().filter(|&slot| canvas.wave.may_be(slot, rooms)).collect();
        let due: u64 = sites.iter().map(|&slot| u64::from(shares[canvas.zone_at(slot)])).sum();
        canvas.rng.shuffle(&mut sites);
        Some(Self { shares, sites, due: (due / u64::from(WHOLE_SHARE)) as usize })
    }

    /// Adds a room, and gives the wave's mark from before it; `None` once there are enough.
    pub(super) fn add(&mut self, canvas: &mut Canvas<'_>, drawing: &Drawing<'_>) -> Option<Mark> {
        let most = self.shares.iter().copied().max()?;
        while self.due > 0 && !canvas.meter.is_out() {
            let site = self.sites.pop()?;
            let is_drawn = canvas.rng.below(most) < self.shares[canvas.zone_at(site)];
            if !is_drawn || drawing.districts.is_within(canvas.lattice.hex(site), CLEARANCE) {
                continue;
            }
            if let Some((start, cells)) = try_build(canvas, drawing.network, site) {
                self.due = self.due.saturating_sub(cells);
                return Some(start);
            }
        }
        None
    }
}

/// Builds a room around the middle of a stretch of the route, whose tiles are not settled yet.
pub(super) fn along(canvas: &mut Canvas<'_>, stretch: &[Step]) -> Option<Mark> {
    let sites = stretch.iter().skip(STRETCH / 3).take(STRETCH / 2);
    sites.into_iter().find_map(|step| try_build(canvas, ROUTE, step.slot)).map(|built| built.0)
}

/// Builds a room clear of the boundary, or leaves the wave as it was. Gives the mark from before,
/// and the room's size.
fn try_build(canvas: &mut Canvas<'_>, network: usize, site: Slot) -> Option<(Mark, usize)> {
    canvas.wave.commit();
    let (start, strain) = (canvas.wave.mark(), canvas.strain(&[]));
    let built = build(canvas, network, site).filter(|_| canvas.strain(&[]) <= strain);
    built.is_none().then(|| canvas.wave.undo(start));
    Some((start, built?))
}

/// Draws a room outward from a cell, by weight, and gives its size. `None` if it does not close, or
/// has no way in.
fn build(canvas: &mut Canvas<'_>, index: usize, site: Slot) -> Option<usize> {
    let (lattice, network) = (canvas.lattice, &canvas.model.networks[index]);
    let (mut cells, mut done, mut has_door) = (vec![site], 0, !canvas.ties[index].is_whole);
    canvas.narrow(site, network.rooms).then_some(())?;
    while let Some(&slot) = cells.get(done) {
        while canvas.wave.is_open(slot) {
            let roll = canvas.rng.next_u64();
            let piece = Set::only(canvas.draw(slot, canvas.wave.domain(slot), roll));
            let others = canvas.wave.sets.not(piece);
            (canvas.try_narrow(slot, piece) || canvas.narrow(slot, others)).then_some(())?;
        }
        canvas.meter.spend(2);
        for side in sides(network.firm_sides(canvas.wave.piece(slot)) & lattice.inward(slot)) {
            let next = lattice.beside(slot, side);
            if !canvas.wave.must_be(next, network.rooms) {
                has_door = true;
            } else if !cells.contains(&next) {
                cells.push(next);
            }
        }
        done += 1;
        (cells.len() <= MOST_CELLS && lattice.boundary(slot) == 0).then_some(())?;
    }
    has_door.then_some(cells.len())
}
