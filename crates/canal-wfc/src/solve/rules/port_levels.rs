//! The heights of the ports.

use super::Constraint;
use super::counts::most_counted;
use super::spacing::{least_apart, room_for};
use crate::Config;
use crate::config::Request;
use crate::lattice::{Slot, sides};
use crate::solve::canvas::Canvas;
use crate::solve::model::{Model, ROUTE};
use crate::solve::sets::Set;
use crate::solve::{Cause, Rule};

#[derive(Debug)]
pub(super) struct PortLevels {
    /// Each port's cell whose height is fixed, with the pieces that have it.
    cells: Vec<(Slot, Set)>,
    /// The pieces in which the route can change its height, and the most by which one does.
    locks: Set,
    steepest: usize,
    /// The most locks that the counts allow, and how far apart the spacing keeps them.
    most_locks: usize,
    gap: u32,
}

impl PortLevels {
    pub(super) fn new(model: &mut Model, config: &Config, request: &Request) -> Option<Self> {
        let Model { sets, pieces, tiles, networks, .. } = model;
        let fixed = request.gates.into_iter().zip(request.steering.port_levels);
        let cells = fixed.filter_map(|(gate, level)| gate.zip(level)).map(|(gate, level)| {
            let rise = |piece: usize| {
                tiles.table()[usize::from(pieces.variants(piece)[0])].rise[gate.side]
            };
            (
                gate.slot,
                sets.such_that(|at| pieces[at].level.checked_add_signed(rise(at)) == Some(level)),
            )
        });
        let cells: Vec<_> = cells.collect();
        cells.first()?;
        let climb = |piece: usize| {
            let span = |strand: u8| {
                let heights = || sides(strand).map(|side| pieces[piece].height(side));
                // Water with a side that has no height can change level freely.
                Some(heights().max()?? - heights().min()??)
            };
            let spans = networks[ROUTE].strands[piece].iter().map(|at| span(at).unwrap_or(u8::MAX));
            spans.map(usize::from).sum::<usize>()
        };
        let locks = sets.such_that(|piece| climb(piece) > 0);
        let steepest = sets.iter(locks).map(climb).max().unwrap_or(0);
        let gap = least_apart(model, request, locks);
        Some(Self { cells, locks, steepest, gap, most_locks: most_counted(model, config, locks) })
    }
}

impl Constraint for PortLevels {
    fn rule(&self) -> Rule {
        Rule::Levels
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        self.cells.iter().for_each(|&(slot, pieces)| canvas.limit(slot, pieces));
    }

    fn refute(&self, canvas: &mut Canvas<'_>) -> Option<Cause> {
        let [entry, exit] = canvas.job.itinerary.heights;
        let needed = entry?.abs_diff(exit?);
        let room = room_for(canvas, self.locks, self.gap, needed.into());
        let most = room.min(self.most_locks) * self.steepest;
        let is_joined = canvas.ties[ROUTE].is_binding();
        (is_joined && most < needed.into()).then_some(Cause::TooSteep { needed, most: most as u8 })
    }
}
