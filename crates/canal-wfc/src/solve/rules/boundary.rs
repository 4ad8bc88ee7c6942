//! The boundary of an area that is part of something larger: a world's chunk, or a region.

use super::Constraint;
use crate::lattice::{Gate, Slot};
use crate::solve::Rule;
use crate::solve::canvas::Canvas;
use crate::solve::components::Terminal;
use crate::solve::sets::Set;

#[derive(Clone, Debug, Default)]
pub(crate) struct Boundary {
    /// Each side of the rim, with a piece that shows there what the side must.
    pub(crate) labels: Vec<(Gate, usize)>,
    /// Each side that need only fit the piece beyond it.
    pub(crate) beyond: Vec<(Gate, usize)>,
    /// Limits on cells, as sets that the model names.
    pub(crate) limits: Vec<(Slot, Set)>,
    /// For each network, the groups of terminals that must end up joined.
    pub(crate) groups: Vec<Vec<Vec<Terminal>>>,
}

impl Constraint for Boundary {
    fn rule(&self) -> Rule {
        Rule::Sockets
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        for &(Gate { slot, side }, piece) in &self.labels {
            let showing = canvas.wave.sets.showing(piece, side);
            canvas.limit(slot, showing);
        }
        for &(Gate { slot, side }, piece) in &self.beyond {
            let fitting =
                canvas.wave.sets.supports(Set::only(piece))[crate::lattice::opposite(side)];
            canvas.limit(slot, fitting);
        }
        self.limits.iter().for_each(|&(slot, pieces)| canvas.limit(slot, pieces));
        for (network, groups) in self.groups.iter().enumerate() {
            for gate in groups.iter().flatten().filter_map(|terminal| terminal.gate()) {
                canvas.limit(gate.slot, canvas.model.networks[network].on(gate.side));
            }
            // With nothing to be joined to, a whole network cannot appear here.
            if groups.is_empty() && canvas.ties[network].is_whole {
                let bare = canvas.model.networks[network].bare;
                canvas.lattice.cells().for_each(|slot| canvas.limit(slot, bare));
            }
            canvas.ties[network].groups.clone_from(groups);
        }
    }
}
