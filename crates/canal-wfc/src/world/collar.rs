//! The *collar* of a block: the stretches of old lines, next to its rim, that keep their course.
//!
//! A line that runs along the rim crosses it again and again, and there is no room to lead all those
//! crossings anew. So each is followed inward to where the line is plain, and redrawn from there.

use super::frame::Outline;
use crate::lattice::{Gate, Slot, opposite, sides};
use crate::solve::canvas::Canvas;
use crate::solve::course::akin;

/// Has a network keep its course from each crossing of the rim, until it is over `depth` cells inside.
/// From the rim cells that are `stranded`, it keeps all of it. `old` has the piece in each slot.
pub(super) fn keep(
    canvas: &mut Canvas<'_>,
    (Outline { lattice, depths }, old): (&Outline, &[usize]),
    index: usize,
    depth: u32,
    stranded: &[Slot],
) {
    let network = &canvas.model.networks[index];
    let mut waiting = Vec::new();
    for slot in lattice.rim_cells() {
        let depth = if stranded.contains(&slot) { u32::MAX } else { depth };
        let crossings = sides(network.strands[old[slot]].sides & lattice.boundary(slot));
        waiting.extend(crossings.map(|side| (Gate { slot, side }, depth)));
    }
    // The deepest go first, since no strand is followed twice.
    waiting.sort_by_key(|&(_, depth)| depth);
    let mut seen = vec![0_u8; lattice.slot_count()];
    while let Some((Gate { slot, side }, depth)) = waiting.pop() {
        let strand = network.strands[old[slot]].of[side];
        if strand & !seen[slot] == 0 {
            continue;
        }
        seen[slot] |= strand;
        keep_cell(canvas, index, slot, old[slot]);
        for side in sides(strand & lattice.inward(slot)) {
            let next = lattice.step(slot, side);
            // No line can be led on from the middle of a room or from a shore.
            let is_plain = network.firm_sides(old[slot]) >> side & 1 == 1
                && canvas.wave.sets.contains(network.plain, old[next]);
            if depths[next] <= depth || (network.is_sparse && !is_plain) {
                waiting.push((Gate { slot: next, side: opposite(side) }, depth));
            }
        }
    }
}

/// Has a network run through a cell as it does through `piece`.
pub(super) fn keep_cell(canvas: &mut Canvas<'_>, index: usize, slot: Slot, piece: usize) {
    let network = &canvas.model.networks[index];
    let strands = network.strands[piece];
    let pieces = akin(canvas, network.shape(strands), piece, strands.sides);
    canvas.kept[slot] = canvas.wave.sets.and(canvas.kept[slot], pieces);
}
