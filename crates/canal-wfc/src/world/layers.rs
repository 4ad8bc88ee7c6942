//! Redrawing the blocks of each layer over the background.

use hexgeo::Hex;

use super::background::{Background, lift_joins};
use super::frame::{Block, Cut, Frame};
use super::land::{Asked, Land, Stand};
use super::{WorldError, collar, rim};
use crate::Stage;
use crate::lattice::Lattice;
use crate::solve::canvas::Canvas;
use crate::solve::mend;
use crate::solve::model::Model;
use crate::solve::plan::{Grid, Old};
use crate::solve::ports::Sites;
use crate::solve::retry::{Failures, Remedy, attempt};
use crate::solve::rules::{Boundary, Pins};

/// For each attempt at a block, how deep its [collar] is: in the first layer, which is to forget the
/// background; in the others; and for a network that is not sparse.
const COLLARS: [[u32; 3]; 7] =
    [[1, 3, 0], [1, 3, 2], [2, 3, 3], [2, 4, 4], [3, 6, 6], [6, 9, 9], [u32::MAX; 3]];
/// The attempts in the first layer after which a line that will not join up keeps its whole course.
const FRESH_TRIES: usize = 3;
/// The steps of work allowed for an attempt at a block, for each of its cells.
const BUDGET: u64 = 150;

/// What every block is drawn from.
pub(super) struct Layers {
    pub(super) land: Land,
    pub(super) frame: Frame,
    /// Whether sparse networks are drawn before the ground, and not left to the fill.
    pub(super) draws_lines: bool,
    /// The biomes whose `only` and `never` hold in every layer, since they have no bounds.
    pub(super) boundless: Vec<usize>,
    pub(super) background: Background,
}

impl Layers {
    pub(super) fn new(land: Land, boundless: Vec<usize>) -> Result<Self, WorldError> {
        let frame = frame_for(&land.model);
        let background = Background::new(&land, &frame, &boundless)?;
        Ok(Self { land, frame, draws_lines: true, boundless, background })
    }

    /// Some cells painted with nothing around them and nothing to join, if that soon succeeds.
    pub(super) fn sample(&self, lattice: &Lattice) -> Option<Grid> {
        let pins = &Pins::default();
        let asked = Asked {
            boundary: Boundary::default(),
            pins,
            is_closed: false,
            has_biomes: true,
            bars: &self.boundless,
        };
        self.land.with_canvas(lattice, asked, self.land.rng(0), |canvas| {
            admit(canvas, &self.background.allowed);
            lift_joins(canvas);
            let (sites, mut failures) = (Sites::new(canvas), Failures::default());
            let more: &[Remedy] = if self.draws_lines { &[] } else { &[Remedy::NoLines] };
            (0..3).find_map(|_| attempt(canvas, &sites, &mut failures, more).ok())?;
            Some(Grid::of_canvas(canvas, pins, Old::None))
        })
    }

    /// Redraws a block that lies `shift` from its place in the frame, over what `below` shows in and
    /// near it. Gives its stands, and whether it could be painted as a whole.
    pub(super) fn redraw(
        &self,
        block: Block,
        shift: Hex,
        below: &dyn Fn(Hex) -> Stand,
    ) -> (Vec<Stand>, bool) {
        let (land, pins) = (&self.land, &Pins::default());
        let outline = &self.frame.outlines[block.layer];
        let lattice = &outline.lattice.shifted(self.frame.origin(block) + shift);
        let piece = |hex: Hex| land.piece(below(hex - shift));
        let mut old = vec![0; lattice.slot_count()];
        lattice.hexes().for_each(|(slot, hex)| old[slot] = piece(hex));
        let boundary = rim::boundary(land, (lattice, &outline.depths), &old, Some(&piece));
        let part = |at: i32| u64::from(at.cast_unsigned()) & ((1 << 28) - 1);
        let stream =
            (block.layer as u64 + 1) << 56 | part(block.chunk.y) << 28 | part(block.chunk.x);
        let is_closed = block.layer == 0;
        let asked = Asked { boundary, pins, is_closed, has_biomes: true, bars: &self.boundless };
        land.with_canvas(lattice, asked, self.land.rng(stream), |canvas| {
            admit(canvas, &self.background.allowed);
            let is_painted = self.paint(canvas, block.layer, &old);
            if !is_painted {
                canvas.kept.clear();
                mend::vary_from(canvas, |slot| old[slot]);
            }
            let grid = Grid::of_canvas(canvas, pins, Old::None);
            (Stand::all_of(&grid), is_painted)
        })
    }

    /// Makes attempts at a block, each of which keeps more of `old` than the last, until one succeeds.
    fn paint(&self, canvas: &mut Canvas<'_>, layer: usize, old: &[usize]) -> bool {
        let (outline, is_spot) = (&self.frame.outlines[layer], self.frame.is_spot(layer));
        // A spot is too small to tell how many lines it should have, so it keeps those it has.
        let more = [(Remedy::NoGrowth, is_spot), (Remedy::NoLines, !self.draws_lines)];
        let more = Vec::from_iter(more.into_iter().filter(|it| it.1).map(|it| it.0));
        let (sites, mut failures) = (Sites::new(canvas), Failures::default());
        let (mut stranded, mut must_splice) = (Vec::new(), false);
        for (nth, depths) in COLLARS.into_iter().enumerate() {
            canvas.kept = vec![canvas.wave.sets.all(); old.len()];
            for (index, network) in self.land.model.networks.iter().enumerate() {
                let is_drawn = network.is_sparse && self.draws_lines;
                if is_spot && (is_drawn || (network.is_sparse && network.whole.is_some())) {
                    let cells = outline.lattice.cells();
                    cells.for_each(|slot| collar::keep_cell(canvas, index, slot, old[slot]));
                } else if is_drawn {
                    collar::keep(canvas, (outline, old), index, depths[layer.min(1)], &stranded);
                } else if network.whole.is_some() && depths[2] > 0 {
                    collar::keep(canvas, (outline, old), index, depths[2], &[]);
                }
            }
            // Starting again is far cheaper than splicing a line that will not join up.
            canvas.is_hasty = nth + 1 < COLLARS.len() && !must_splice;
            let mut now = failures.clone();
            if attempt(canvas, &sites, &mut now, &more).is_ok() {
                return true;
            }
            // A remedy changes how the block looks, so it is only for tiles that will not fit.
            match canvas.meter.progress.stage {
                // What the first layer keeps is the background's, so it tries its luck first.
                Stage::Routing if layer > 0 || nth >= FRESH_TRIES => {
                    stranded.push(canvas.wave.culprit)
                }
                Stage::Routing => {}
                // Some tiles can be joined in no other way.
                Stage::Joining => must_splice = true,
                _ => failures = now,
            }
        }
        false
    }
}

/// The frame that suits some tiles. Lines on one kind of ground forget the background within a cell
/// or two. Seas, forests and mazes take longer, and need spots.
fn frame_for(model: &Model) -> Frame {
    let is_lined =
        |piece: &usize| model.networks.iter().any(|it| it.is_sparse && it.firm_sides(*piece) != 0);
    let ground =
        (0..model.pieces.len()).filter(|piece| !is_lined(piece)).map(|piece| model.weights[piece]);
    let is_varied = ground.clone().max().unwrap_or(0) / 9 < ground.sum::<u64>() / 10;
    match model.networks.iter().any(|network| network.whole.is_some() && !network.is_sparse) {
        true => Frame::new(Cut::THREE, true),
        false => Frame::new(Cut::TWO, is_varied),
    }
}

/// Readies a canvas for a part of a world in which the pieces `allowed` are in play.
pub(super) fn admit(canvas: &mut Canvas<'_>, allowed: &[usize]) {
    canvas.allowed = canvas.wave.sets.of(allowed.iter().copied());
    canvas.is_inland = true;
    canvas.budget = BUDGET * canvas.lattice.cell_count() as u64;
}
