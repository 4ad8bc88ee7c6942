//! That a map is the same when turned by half.

use super::{Findings, Place, Subject};
use crate::Rule;
use crate::lattice::{Gate, opposite};

impl Subject<'_> {
    pub(super) fn check_symmetry(&self, findings: &mut Findings) {
        if !self.config.is_symmetric() {
            return;
        }
        let (lattice, shape) = (self.lattice, self.config.shape());
        let twin = |slot| lattice.slot(shape.half_turn(lattice.hex(slot)));
        for slot in lattice.cells() {
            let Some(other) = twin(slot).filter(|&other| other >= slot) else { continue };
            let (here, there) = (self.at(slot), self.at(other));
            let faces_back = |side: usize| {
                let back = opposite(side);
                let turned = (here.joined[side] << 3 | here.joined[side] >> 3) & 0b11_1111;
                (here.sockets[side], here.rise[side], turned)
                    == (there.sockets[back], there.rise[back], there.joined[back])
            };
            if here.tile != there.tile
                || !(0..6).all(faces_back)
                || self.levels.get(slot) != self.levels.get(other)
                || self.fields.0.iter().any(|values| values[slot] != values[other])
            {
                findings.note(Rule::Symmetry, Place::Cell(slot), || {
                    format!("{} is not {} turned by half", self.name(slot), self.name(other))
                });
            }
        }
        let turned = |gate: Gate| Some(Gate { slot: twin(gate.slot)?, side: opposite(gate.side) });
        if self.gates[0].and_then(turned) != self.gates[1] {
            let message = || "the exit is not the entry turned by half".to_owned();
            findings.note(Rule::Symmetry, Place::Key("exit"), message);
        }
    }
}
