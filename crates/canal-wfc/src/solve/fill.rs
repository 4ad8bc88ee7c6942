//! Deciding every cell that is left, by weight, and repairing the places where nothing fits.

use std::collections::BTreeMap;

use super::canvas::Canvas;
use super::paint::Stop;
use super::repair::{Outcome, Patch, Search, search};
use super::retry::Remedy;
use super::sets::Set;
use super::{Rule, Stage, dice, order};
use crate::lattice::Slot;

/// The patches tried around a dead end: radius, tries and budget.
const REPAIRS: [(usize, usize, usize); 7] =
    [(1, 1, 8), (2, 2, 20), (3, 3, 40), (4, 3, 100), (6, 3, 200), (9, 3, 300), (14, 2, 500)];
/// From this radius on, a repair may undo the earlier stages. What it parts is joined again later.
const FREE_RADIUS: usize = 4;

/// The cells of `first` choose before the ground around them can narrow their choice, so that a bridge
/// may become a village.
pub(super) fn fill(canvas: &mut Canvas<'_>, first: &[Slot]) -> Result<(), Stop> {
    canvas.meter.enter(Stage::Filling);
    let order = match canvas.remedies {
        remedies if remedies.has(Remedy::Rows) => order::rows(canvas),
        remedies if remedies.has(Remedy::Outward) => order::outward(canvas),
        remedies if remedies.has(Remedy::Inward) => order::inward(canvas),
        _ => order::fronts(canvas),
    };
    let mut fill = Fill { floor: canvas.wave.domains().to_vec(), plainest: Vec::new() };
    let mut kept = canvas.wave.sets.count();
    canvas.meter.progress.filled = canvas.lattice.cell_count() - order.len();
    first
        .iter()
        .all(|&slot| fill.decide(canvas, slot))
        .then_some(())
        .ok_or(Stop::new(canvas.objector))?;
    for slot in order {
        canvas.wave.tidy(&mut kept);
        if !fill.decide(canvas, slot as Slot) || canvas.meter.is_out() {
            return Err(Stop::new(canvas.objector));
        }
        canvas.meter.progress.filled += 1;
        canvas.meter.spend(1);
    }
    Ok(())
}

struct Fill {
    /// What the earlier stages left open in each cell.
    floor: Vec<Set>,
    /// The ranks of [`plainest`], once a repair has needed them.
    plainest: Vec<Vec<usize>>,
}

impl Fill {
    /// Gives a cell its piece. False if no repair can.
    #[inline]
    fn decide(&mut self, canvas: &mut Canvas<'_>, slot: Slot) -> bool {
        let mut roll = canvas.roll_at(canvas.lattice.hex(slot));
        while canvas.wave.is_open(slot) {
            let piece = Set::only(canvas.draw(slot, canvas.wave.domain(slot), roll));
            let start = canvas.wave.mark();
            canvas.wave.set(slot, piece);
            if canvas.propagate() {
                break;
            }
            canvas.wave.undo(start);
            let others = canvas.wave.sets.not(piece);
            if !canvas.try_narrow(slot, others) {
                let was_lazy = std::mem::take(&mut canvas.wave.is_lazy);
                if !self.repair(canvas, slot) {
                    return false;
                }
                canvas.wave.is_lazy = was_lazy;
            }
            roll = dice::mix(roll);
        }
        true
    }

    /// Solves ever wider patches around a cell where nothing fits, until one works.
    #[inline(never)]
    fn repair(&mut self, canvas: &mut Canvas<'_>, slot: Slot) -> bool {
        canvas.objector = Rule::Sockets;
        for (radius, tries, budget) in REPAIRS {
            let (patch, start) = (Patch::around(canvas, [slot], radius), canvas.wave.mark());
            if radius >= FREE_RADIUS {
                patch.cells.iter().for_each(|&slot| self.floor[slot] = canvas.limits[slot]);
            }
            let decided = |&slot: &Slot| match canvas.wave.is_open(slot) {
                true => Set::NONE,
                false => canvas.wave.domain(slot),
            };
            let old: Vec<Set> = patch.cells.iter().map(decided).collect();
            if patch.reopen(canvas, |_, place| self.floor[patch.cells[place]]) {
                let (open, favourites) = (canvas.wave.mark(), canvas.favourites.len());
                for nth in 0..tries {
                    // A wide patch is mostly sound already, and the plainest tiles clash least.
                    let keep = if nth == 0 && radius > 1 { &old[..] } else { &[] };
                    if nth == 1 {
                        if self.plainest.is_empty() {
                            self.plainest = plainest(canvas);
                        }
                        favour(canvas, &self.plainest);
                    }
                    let outcome =
                        search(canvas, &patch, Search { keep, budget, ..Search::default() });
                    canvas.favourites.truncate(favourites);
                    match outcome {
                        Outcome::Found => return true,
                        Outcome::Exhausted => break,
                        Outcome::GaveUp => canvas.wave.undo(open),
                    }
                }
            }
            canvas.wave.undo(start);
            let is_everything = radius >= FREE_RADIUS && patch.len() == canvas.lattice.cell_count();
            if is_everything || canvas.meter.is_out() {
                break;
            }
        }
        false
    }
}

/// Makes each of `ranks` a favourite, in order.
pub(super) fn favour(canvas: &mut Canvas<'_>, ranks: &[Vec<usize>]) {
    let sets = ranks.iter().map(|rank| canvas.wave.sets.of(rank.iter().copied()));
    canvas.favourites.extend(sets);
}

/// A few pieces that can fill a grid alone, each as a rank: those without a network first, and
/// otherwise in a random order.
pub(super) fn repeating(canvas: &mut Canvas<'_>) -> Vec<Vec<usize>> {
    let sets = &mut *canvas.wave.sets;
    let mut pieces: Vec<usize> = sets.iter(canvas.allowed).collect();
    pieces.retain(|&piece| {
        sets.supports(Set::only(piece)).iter().all(|&by| sets.contains(by, piece))
    });
    canvas.rng.shuffle(&mut pieces);
    let networks = &canvas.model.networks;
    pieces.sort_by_key(|&piece| networks.iter().any(|network| network.strands[piece].sides != 0));
    pieces.into_iter().take(16).map(|piece| vec![piece]).collect()
}

/// The pieces in ranks, the plainest first: those with the fewest sides that differ from the
/// ground, and among them those that keep such sides closest together, since lines that curl up soon
/// close.
pub(super) fn plainest(canvas: &Canvas<'_>) -> Vec<Vec<usize>> {
    let (model, allowed) = (canvas.model, || canvas.wave.sets.iter(canvas.allowed));
    // For each socket: whether it is in no network, whether it fills a tile, and how often it shows.
    let mut merits = vec![(false, false, 0); model.tiles.sockets().len()];
    for (piece, side) in allowed().flat_map(|piece| (0..6).map(move |side| (piece, side))) {
        let socket = model.pieces[piece].socket(side);
        let (is_free, is_blank, shown) = &mut merits[socket];
        *is_free = model.networks.iter().all(|network| network.strands[piece].of[side] == 0);
        *is_blank |= model.pieces[piece].sides_where(|other| other == socket) == 0x3F
            && model.tiles.met_by(socket).iter().any(|mate| mate == socket);
        *shown += 1;
    }
    let ground = (0..merits.len()).max_by_key(|&socket| merits[socket]).unwrap_or(0);
    let mut ranks: BTreeMap<_, Vec<usize>> = BTreeMap::new();
    for piece in allowed() {
        let sides = u16::from(model.pieces[piece].sides_where(|socket| socket == ground));
        let longest_run = (0..6).map(|side| ((sides | sides << 6) >> side).trailing_ones()).max();
        ranks.entry((sides.count_ones(), longest_run)).or_default().push(piece);
    }
    ranks.into_values().rev().collect()
}
