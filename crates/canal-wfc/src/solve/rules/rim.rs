//! The sockets that may face the boundary.

use super::Constraint;
use crate::Config;
use crate::config::Request;
use crate::lattice::sides;
use crate::solve::Rule;
use crate::solve::canvas::Canvas;
use crate::solve::model::Model;
use crate::solve::sets::Set;

/// The pieces that may face the boundary on each side.
#[derive(Debug)]
pub(super) struct Rim([Set; 6]);

impl Rim {
    pub(super) fn new(model: &mut Model, config: &Config, request: &Request) -> Option<Self> {
        let (Model { sets, pieces, .. }, rim) =
            (model, request.steering.rim | request.steering.path_sockets.unwrap_or_default());
        let suited = |side: usize| sets.such_that(|piece| rim.contains(pieces[piece].socket(side)));
        config.rim().map(|_| Self(std::array::from_fn(suited)))
    }
}

impl Constraint for Rim {
    fn rule(&self) -> Rule {
        Rule::Rim
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        for slot in canvas.lattice.rim_cells() {
            sides(canvas.lattice.boundary(slot)).for_each(|side| canvas.limit(slot, self.0[side]));
        }
    }
}
