//! One attempt at painting an area: the stages, in order.

use super::canvas::Canvas;
use super::lines::Lines;
use super::ports::Sites;
use super::repair::{drop_weightless, vary};
use super::retry::Remedy;
use super::{Rule, fill, join, route};

/// Why an attempt ended without a map.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stop {
    pub(crate) rule: Rule,
    /// Whether it fell so far short that no other attempt is worth making.
    pub(crate) is_hopeless: bool,
}

impl Stop {
    pub(crate) fn new(rule: Rule) -> Self {
        Self { rule, is_hopeless: false }
    }
}

/// Decides every cell so that all rules and ties hold, in the manner of the canvas's remedies.
pub(crate) fn paint(canvas: &mut Canvas<'_>, sites: &Sites) -> Result<(), Stop> {
    canvas.meter.progress.filled = 0;
    canvas.favourites.clear();
    canvas.wave.is_lazy = canvas.remedies.is_untroubled();
    let filled = draw_and_fill(canvas, sites);
    canvas.wave.is_lazy = false;
    filled?;
    join::join(canvas)?;
    finish(canvas)?;
    if canvas.remedies.is_plain() {
        canvas.favourites.clear();
        vary(canvas);
    }
    drop_weightless(canvas);
    if canvas.remedies.is_plain() || !canvas.is_all_positive() { audit(canvas) } else { Ok(()) }
}

fn draw_and_fill(canvas: &mut Canvas<'_>, sites: &Sites) -> Result<(), Stop> {
    let route = route::open(canvas, sites)?;
    shun_overruled(canvas);
    canvas.rules().try_for_each(|rule| rule.lay(canvas, &route))?;
    keep_old_tiles(canvas);
    let mut lines = Lines::new(canvas, route);
    canvas.rules().for_each(|rule| rule.prepare(canvas, &mut lines));
    let meetings = lines.draw(canvas)?;
    choose_favourites(canvas);
    fill::fill(canvas, &meetings)
}

/// Has each rule put right what it can on a full, joined grid.
pub(crate) fn finish(canvas: &mut Canvas<'_>) -> Result<(), Stop> {
    canvas.rules().for_each(|rule| rule.finish(canvas));
    audit(canvas)
}

/// Fails on the first rule that a full grid breaks.
fn audit(canvas: &mut Canvas<'_>) -> Result<(), Stop> {
    canvas.is_closing = true;
    let broken = canvas.rules().find(|rule| rule.strain(canvas, &[]) > 0);
    canvas.is_closing = false;
    broken.map_or(Ok(()), |rule| Err(Stop::new(rule.rule())))
}

/// Keeps the tiles that a biome has at ×0 out of each of its cells that can do without them.
fn shun_overruled(canvas: &mut Canvas<'_>) {
    let weightless = canvas.wave.sets.such_that(|piece| canvas.model.weights[piece] == 0);
    let count = canvas.wave.sets.len(weightless) as usize;
    if canvas.job.zones.iter().all(|zone| zone.weightless.len() == count) {
        return;
    }
    for slot in canvas.lattice.cells() {
        let wanted = canvas.wave.sets.or(canvas.positive(slot), weightless);
        canvas.wave.commit();
        canvas.try_narrow(slot, wanted);
    }
}

/// Gives its old tile back to each cell that a replanted network has left alone.
fn keep_old_tiles(canvas: &mut Canvas<'_>) {
    let Some(old) = canvas.job.old.filter(|_| canvas.may_replant) else { return };
    for slot in canvas.lattice.cells() {
        canvas.wave.commit();
        canvas.try_narrow(slot, old[slot]);
    }
}

fn choose_favourites(canvas: &mut Canvas<'_>) {
    if canvas.remedies.has(Remedy::NoDeadEnds) {
        for network in (0..canvas.ties.len()).filter(|&at| canvas.ties[at].is_binding()) {
            canvas.favourites.push(canvas.wave.sets.not(canvas.model.networks[network].ends));
        }
    }
    if canvas.remedies.has(Remedy::Crystal) {
        let ranks = fill::repeating(canvas);
        fill::favour(canvas, &ranks);
    } else if canvas.remedies.has(Remedy::Plain) {
        fill::favour(canvas, &fill::plainest(canvas));
    }
}
