//! Water at the boundary: it is at each port, and elsewhere only where the config lets it be.

use super::Constraint;
use crate::config::Request;
use crate::lattice::{Slot, sides};
use crate::solve::canvas::Canvas;
use crate::solve::model::Model;
use crate::solve::sets::Set;
use crate::solve::{Cause, Rule};

#[derive(Debug)]
pub(super) struct Ports {
    /// The pieces with an odd number of wet sides, unless water may meet land.
    odd: Option<Set>,
    has_holes: bool,
}

impl Ports {
    pub(super) fn new(model: &mut Model, request: &Request) -> Option<Self> {
        let Model { sets, pieces, tiles, .. } = model;
        let is_wet = |socket: usize| tiles.sockets()[socket].is_wet();
        let mut wet = (0..tiles.sockets().len()).filter(|&socket| is_wet(socket));
        let has_shore = wet.any(|socket| !tiles.met_by(socket).iter().all(is_wet));
        let odd = sets.such_that(|piece| pieces[piece].wet.count_ones() % 2 == 1);
        Some(Self {
            odd: (!has_shore && request.steering.path_sockets.is_none()).then_some(odd),
            has_holes: request.lattice.has_holes(),
        })
    }
}

/// The pieces whose water may face the boundary where there is no port.
fn leaky(canvas: &Canvas<'_>) -> Set {
    match canvas.is_on(Rule::BoundaryWater) {
        _ if canvas.is_landlocked => Set::NONE,
        true => canvas.model.leaky,
        false => canvas.wave.sets.all(),
    }
}

/// The pieces that suit a boundary cell. With `may_be_port`, one more of its sides may be wet.
pub(crate) fn ashore(canvas: &mut Canvas<'_>, slot: Slot, may_be_port: bool) -> Set {
    let port = canvas.ports.into_iter().flatten().find(|port| port.slot == slot);
    let closed = canvas.lattice.boundary(slot) & !port.map_or(0, |port| 1 << port.side);
    let (leaky, model, sets) = (leaky(canvas), canvas.model, &mut *canvas.wave.sets);
    let spared = sides(closed * u8::from(may_be_port && port.is_none())).map(|side| 1 << side);
    let suited = spared.chain([0]).fold(leaky, |suited, spared| {
        let dry =
            sides(closed & !spared).fold(sets.all(), |left, side| sets.and(left, model.dry[side]));
        if suited.is_empty() { dry } else { sets.or(dry, suited) }
    });
    port.map_or(suited, |port| sets.and(suited, model.wet[port.side]))
}

impl Constraint for Ports {
    /// It is never lifted, and asks the canvas about each switch.
    fn rule(&self) -> Rule {
        Rule::Sockets
    }

    fn limit(&self, canvas: &mut Canvas<'_>) {
        // All cells with the same boundary sides and no port are alike.
        let (mut known, may_be_port) = ([None; 64], canvas.lacks_port());
        for slot in canvas.lattice.rim_cells() {
            let suited = match canvas.ports.iter().flatten().any(|port| port.slot == slot) {
                true => ashore(canvas, slot, false),
                false => *known[usize::from(canvas.lattice.boundary(slot))]
                    .get_or_insert_with(|| ashore(canvas, slot, may_be_port)),
            };
            canvas.limit(slot, suited);
        }
    }

    /// Inner wet edges have two sockets each, so with a closed boundary the wet sockets must come to
    /// an even number, less the ports.
    fn refute(&self, canvas: &mut Canvas<'_>) -> Option<Cause> {
        let (odd, leaky, wave) = (self.odd?, leaky(canvas), &canvas.wave);
        let mut sockets =
            if canvas.needs_path() { 2 } else { canvas.ports.iter().flatten().count() };
        for slot in canvas.lattice.cells() {
            let may_leak = canvas.lattice.boundary(slot) != 0 && wave.may_be(slot, leaky);
            if may_leak || (wave.may_be(slot, odd) && !wave.must_be(slot, odd)) {
                return None;
            }
            sockets += usize::from(wave.may_be(slot, odd));
        }
        (sockets % 2 == 1).then_some(Cause::Parity)
    }

    fn is_demanding(&self) -> bool {
        self.has_holes
    }
}
