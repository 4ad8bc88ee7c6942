//! The rules of a config, one to a file. To add one, implement [`Constraint`] and list it in [`all`].
//!
//! That a network is one connected whole is no constraint but a [tie](super::components::Ties),
//! which the stages keep.

mod areas;
mod boundary;
mod counts;
mod flow;
mod path_counts;
mod pins;
mod port_levels;
mod ports;
mod relief;
mod rim;
mod spacing;
mod symmetry;
mod tour;

use std::fmt::Debug;

pub(crate) use self::boundary::Boundary;
pub(crate) use self::pins::Pins;
pub(crate) use self::ports::ashore;
pub(crate) use self::relief::Relief;
pub(crate) use self::spacing::Spacing;
use super::canvas::Canvas;
use super::lines::Lines;
use super::model::Model;
use super::paint::Stop;
use super::route::Route;
use super::router::Step;
use super::sets::Set;
use super::{Cause, Rule};
use crate::Config;
use crate::config::Request;
use crate::lattice::Slot;

/// One rule. It has no state of its own: all that changes is in the canvas.
///
/// A rule is kept if its `limit`, its `admits` and its `strain` say so. The other methods only make
/// that likelier, or prove that it cannot be.
pub(crate) trait Constraint: Debug + Send + Sync {
    /// The name by which errors blame it.
    fn rule(&self) -> Rule;

    /// The pieces that it keeps off the whole map.
    fn bars(&self) -> Set {
        Set::NONE
    }

    /// [Limits](Canvas::limit) cells, or changes the ties, before any choice is made.
    fn limit(&self, _canvas: &mut Canvas<'_>) {}

    /// Whether a cell may hold one of `pieces`, which lie within a [tracked](super::sets::Sets::track)
    /// set. `planned` are the latest such steps of a course that the wave does not follow yet.
    fn admits(
        &self,
        _canvas: &Canvas<'_>,
        _slot: Slot,
        _pieces: Set,
        _planned: &[(Slot, Set)],
    ) -> bool {
        true
    }

    /// How far it is from being kept, at the least, however the `open` cells are decided. A line or a
    /// repair that raises the sum is undone, and an attempt fails unless it ends at 0.
    fn strain(&self, _canvas: &mut Canvas<'_>, _open: &[Slot]) -> usize {
        0
    }

    /// Whether its strain can be above 0.
    fn can_strain(&self) -> bool {
        false
    }

    /// The pieces that it would rather have at a cell, if it has a wish.
    fn favours(&self, _canvas: &mut Canvas<'_>, _slot: Slot) -> Option<Set> {
        None
    }

    /// Whether it ever has one. The question comes up at every step, so only such rules are asked.
    fn can_favour(&self) -> bool {
        false
    }

    /// Whether it would have a line take this course, which is not laid yet.
    fn welcomes(&self, _canvas: &Canvas<'_>, _course: &[Step]) -> bool {
        true
    }

    /// Settles what it must before any line is drawn, once the route is.
    fn lay(&self, _canvas: &mut Canvas<'_>, _route: &Route) -> Result<(), Stop> {
        Ok(())
    }

    /// Places what it needs, after the route and before the other lines.
    fn prepare(&self, _canvas: &mut Canvas<'_>, _lines: &mut Lines<'_>) {}

    /// Brings its strain down, on a full grid whose networks are joined.
    fn finish(&self, _canvas: &mut Canvas<'_>) {}

    /// A proof that it cannot be kept, from a wave in which nothing has been chosen.
    fn refute(&self, _canvas: &mut Canvas<'_>) -> Option<Cause> {
        None
    }

    /// Whether it fails often enough that a proof is worth looking for before the first attempt.
    fn is_demanding(&self) -> bool {
        true
    }
}

/// For each way in which a rule tells tiles apart, a flag for each tile.
pub(crate) fn distinctions(
    tiles: &crate::TileSet,
    config: &Config,
    request: &Request,
) -> Vec<Vec<bool>> {
    let counted = config
        .counts()
        .iter()
        .chain(config.path_counts())
        .map(|count| tiles.selected(count.tiles()));
    let spaced =
        request.steering.spacing.iter().flat_map(|gap| [gap.tiles.clone(), gap.from.clone()]);
    let bars =
        config.biomes().iter().flat_map(|biome| [biome.only().unwrap_or_default(), biome.never()]);
    let barred = bars.filter(|names| !names.is_empty()).map(|names| tiles.selected(names));
    let drains = request.steering.flows.iter().filter_map(|flow| flow.drains.clone());
    counted.chain(drains).chain(spaced).chain(barred).collect()
}

/// The rules of a bounded map besides its pins.
pub(crate) fn all(
    model: &mut Model,
    config: &Config,
    request: &Request,
) -> Vec<Box<dyn Constraint>> {
    fn boxed(rule: Option<impl Constraint + 'static>) -> Option<Box<dyn Constraint>> {
        Some(Box::new(rule?))
    }
    let rules = [
        boxed(ports::Ports::new(model, request)),
        boxed(areas::Areas::new(model, request)),
        boxed(rim::Rim::new(model, config, request)),
        boxed(Spacing::new(model, request)),
        boxed(counts::Counts::new(model, config, request)),
        boxed(port_levels::PortLevels::new(model, config, request)),
        boxed(tour::Waypoints::new(model, request)),
        boxed(tour::Length::new(model, config, request)),
        boxed(tour::Brevity::new(request)),
        boxed(symmetry::Symmetry::new(model, config)),
        boxed(path_counts::PathCounts::new(model, config, request)),
        boxed(Relief::new(model, request)),
    ];
    let flows = flow::Flow::all(model, request).into_iter().map(Some).map(boxed);
    rules.into_iter().chain(flows).flatten().collect()
}
