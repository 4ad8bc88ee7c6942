//! Levels that follow a field. It is a wish: it makes locks likely where the land falls, and rare
//! elsewhere. The router heeds it through [`Canvas::land_level`].

use super::Constraint;
use crate::config::Request;

use crate::solve::Rule;
use crate::solve::canvas::Canvas;
use crate::solve::model::Model;
use crate::solve::paint::Stop;
use crate::solve::retry::Remedy;
use crate::solve::route::Route;
use crate::solve::router::{INSIDE, Step};
use crate::solve::sets::Set;

#[derive(Debug)]
pub(crate) struct Relief {
    field: usize,
    /// For each side and each height, the pieces that have that height there.
    heights: Vec<[Set; 6]>,
}

impl Relief {
    pub(crate) fn new(model: &mut Model, request: &Request) -> Option<Self> {
        let (Model { sets, pieces, .. }, field) = (model, request.steering.relief?);
        let at = |height: u8| {
            std::array::from_fn(|side| {
                sets.such_that(|piece| pieces[piece].height(side) == Some(height))
            })
        };
        (pieces.levels > 1).then(|| Self { field, heights: (0..pieces.levels).map(at).collect() })
    }
}

impl Constraint for Relief {
    fn rule(&self) -> Rule {
        Rule::Levels
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        canvas.relief = Some(self.field);
    }

    /// Nobody builds a flight of locks to reach a dead end.
    fn welcomes(&self, canvas: &Canvas<'_>, course: &[Step]) -> bool {
        let is_end = |step: &Step| step.enters.max(step.leaves) == INSIDE;
        let is_lock = |step: &Step| {
            let piece = &canvas.model.pieces[step.piece];
            !is_end(step) && piece.height(step.enters) != piece.height(step.leaves)
        };
        !course.iter().any(is_end) || !course.windows(2).any(|pair| pair.iter().all(is_lock))
    }

    /// Settles the heights along a route that has none yet, as far as the counts let it. Once they
    /// have spoilt an attempt, they have the route to themselves.
    fn lay(&self, canvas: &mut Canvas<'_>, route: &Route) -> Result<(), Stop> {
        let yields =
            canvas.remedies.has(Remedy::Withhold) || canvas.remedies.has(Remedy::NoPlanting);
        let steps = if route.is_loose && !yields { &route.steps[..] } else { &[] };
        for step in steps.iter().filter(|step| step.leaves != INSIDE) {
            let land = canvas.land_level(step.slot).unwrap_or(0);
            let mut heights: Vec<u8> = (0..canvas.model.pieces.levels).collect();
            heights.sort_by_key(|height| height.abs_diff(land));
            canvas.wave.commit();
            let mut nearest =
                heights.into_iter().map(|at| self.heights[usize::from(at)][step.leaves]);
            let (start, strain) = (canvas.wave.mark(), canvas.strain(&[]));
            nearest.any(|pieces| {
                canvas.wave.undo(start);
                canvas.try_narrow(step.slot, pieces) && canvas.strain(&[]) <= strain
            });
        }
        Ok(())
    }

    fn is_demanding(&self) -> bool {
        false
    }
}
