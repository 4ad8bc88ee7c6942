//! A map that is the same when turned by half. The [wave](crate::solve::wave::Twins) does the work:
//! whatever it learns of a cell, it learns of the cell's twin.

use super::Constraint;
use crate::Config;
use crate::solve::Rule;
use crate::solve::canvas::Canvas;
use crate::solve::model::Model;
use crate::solve::sets::Set;
use crate::solve::twins::Twins;

#[derive(Debug)]
pub(super) struct Symmetry {
    /// For each piece, what it is when turned by half, if its tile may be.
    turned: Vec<Option<u16>>,
    unturnable: Set,
    /// The pieces that are the same when turned, and so suit a cell in the very middle.
    own_twins: Set,
}

impl Symmetry {
    pub(super) fn new(model: &mut Model, config: &Config) -> Option<Self> {
        config.is_symmetric().then_some(())?;
        let Model { sets, pieces, tiles, .. } = model;
        let turn = |piece: usize| {
            let variant = pieces.variants(piece).iter().find_map(|&at| tiles.half_turned(at))?;
            pieces.at_level(variant, pieces[piece].level).map(|piece| piece as u16)
        };
        let turned: Vec<_> = (0..pieces.len()).map(turn).collect();
        let unturnable = sets.such_that(|piece| turned[piece].is_none());
        let own_twins = sets.such_that(|piece| turned[piece] == Some(piece as u16));
        Some(Self { turned, unturnable, own_twins })
    }
}

impl Constraint for Symmetry {
    fn rule(&self) -> Rule {
        Rule::Symmetry
    }

    fn bars(&self) -> Set {
        self.unturnable
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        canvas.wave.twins = Some(Twins::new(canvas.lattice, self.turned.clone()));
        if let Some((slot, None)) = canvas.wave.middle() {
            canvas.limit(slot, self.own_twins);
        }
    }
}
