//! A biome's `only` and `never`.

use super::Constraint;
use crate::config::Request;
use crate::solve::Rule;
use crate::solve::canvas::Canvas;
use crate::solve::model::Model;
use crate::solve::sets::Set;

/// The pieces that may stand in each zone.
#[derive(Debug)]
pub(super) struct Areas(Vec<Set>);

impl Areas {
    pub(super) fn new(model: &mut Model, request: &Request) -> Option<Self> {
        let allowed = &request.steering.allowed;
        (!allowed.is_empty()).then(|| Self(allowed.iter().map(|of| model.pieces_of(of)).collect()))
    }
}

impl Constraint for Areas {
    fn rule(&self) -> Rule {
        Rule::Areas
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        canvas.lattice.cells().for_each(|slot| canvas.limit(slot, self.0[canvas.zone_at(slot)]));
    }
}
