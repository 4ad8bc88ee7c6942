//! The background, and redrawing the blocks of each layer over it.

use hexgeo::{Chunk, Direction, Hex, Rng};

use super::WorldError;
use super::frame::{ACROSS, Block, DOWN, SPOTS, frame};
use super::land::{Asked, Land, Stand};
use super::rim;
use crate::lattice::{Gate, Lattice, sides};
use crate::solve::canvas::Canvas;
use crate::solve::components::Terminal;
use crate::solve::course::akin;
use crate::solve::model::ROUTE;
use crate::solve::plan::{Grid, Old};
use crate::solve::ports::Sites;
use crate::solve::retry::{Failures, Remedy, attempt};
use crate::solve::rules::{Boundary, Pins};
use crate::solve::{mend, proof};
use crate::{Rule, Stage};

/// The tries at a background that count as one of `max_attempts`.
const TRIES: u32 = 8;
/// In each attempt at a block, a component of at most so many cells keeps its course. Short ones lie
/// along the rim, where there is no room for another, and the next layer redraws them.
const KEPT: [usize; 6] = [3, 8, 16, 30, 60, usize::MAX];
/// The steps of work allowed for an attempt at a block, for each of its cells.
const BUDGET: u64 = 150;

/// What every block is drawn from.
pub(super) struct Layers {
    pub(super) land: Land,
    /// The biomes whose `only` and `never` hold in every layer, since they have no bounds.
    pub(super) boundless: Vec<usize>,
    /// The pieces in play.
    allowed: Vec<usize>,
    /// A block of the first layer that, repeated, is a valid world by itself.
    background: Vec<Stand>,
}

impl Layers {
    pub(super) fn new(land: Land, boundless: Vec<usize>) -> Result<Self, WorldError> {
        let mut families = families(&land)?;
        let mut layers = Self { land, boundless, allowed: Vec::new(), background: Vec::new() };
        let (most, mut failures) = (layers.land.config.max_attempts(), Failures::default());
        for nth in 0..most * TRIES {
            // Every other try goes to the richest family.
            let family = if nth % 2 == 0 { 0 } else { nth as usize / 2 % families.len() };
            layers.allowed = std::mem::take(&mut families[family]);
            match layers.draw_background(nth, &mut failures) {
                Some(background) => return Ok(Self { background, ..layers }),
                None => families[family] = std::mem::take(&mut layers.allowed),
            }
        }
        let is_barred = !layers.boundless.is_empty();
        let rule = match failures.commonest() {
            _ if is_barred => Rule::Areas,
            // A network that cannot cross the water makes either of them fail.
            _ if failures.has(Rule::Networks) => Rule::Networks,
            rule => rule,
        };
        Err(WorldError::OutOfBudget { attempts: most, rule })
    }

    fn rng(&self, stream: u64) -> Rng {
        Rng::new(self.land.config.seed()).with_stream(stream)
    }

    fn admit(&self, canvas: &mut Canvas<'_>) {
        canvas.allowed = canvas.wave.sets.of(self.allowed.iter().copied());
        canvas.is_inland = true;
        canvas.budget = BUDGET * canvas.lattice.cell_count() as u64;
    }

    /// Fills a block whose opposite rims are joined, with each network crossing both pairs of them,
    /// and then paints it again so that all the crossings of a network are joined inside it.
    fn draw_background(&self, nth: u32, failures: &mut Failures) -> Option<Vec<Stand>> {
        let (land, lattice, pins) = (&self.land, frame(0), &Pins::default());
        let mut rng = self.rng(u64::from(nth) + 1);
        let bars = land.bars.iter().filter(|bar| self.boundless.contains(&bar.biome));
        let barred: Vec<_> =
            bars.flat_map(|bar| lattice.cells().map(|slot| (slot, bar.allowed))).collect();
        let mut seam = Boundary { limits: barred.clone(), ..Boundary::default() };
        let (gaps, depths) =
            (land.spacing.iter().flat_map(|spacing| &spacing.gaps), rim::depths(lattice));
        for (gap, &[not_around, _]) in gaps.zip(&land.unspaced) {
            let near = lattice.cells().filter(|&slot| depths[slot] <= gap.reach.div_ceil(2));
            seam.limits.extend(near.map(|slot| (slot, not_around)));
        }
        for network in land.model.networks.iter().filter(|network| network.whole.is_some()) {
            for chunk in [Chunk::new(1, 0), Chunk::new(0, 1)] {
                let edges = edges_to(lattice, chunk);
                let Gate { slot, side } = edges[edges.len() / 5 + rng.index(edges.len() * 3 / 5)];
                seam.limits.push((slot, network.on(side)));
            }
        }
        let asked = |boundary: Boundary| Asked { boundary, pins, has_biomes: false, bars: &[] };
        let mut paint = |canvas: &mut Canvas<'_>| {
            self.admit(canvas);
            canvas.salt = rng.next_u64();
            attempt(canvas, &Sites::new(canvas), failures, &[Remedy::NoGrowth]).ok()?;
            Some(Grid::of_canvas(canvas, pins, Old::None))
        };
        let stream = |step: u64| self.rng(step << 32 | u64::from(nth));
        let torus =
            land.with_canvas(&lattice.tiling([ACROSS, DOWN]), asked(seam), stream(1), |canvas| {
                lift_joins(canvas);
                paint(canvas)
            })?;
        let stands =
            |grid: &Grid| Vec::from_iter((0..grid.cells.len()).map(|at| Stand::in_grid(grid, at)));
        let torus = stands(&torus);
        if land.model.networks.iter().all(|network| network.whole.is_none()) {
            return Some(torus);
        }
        let old: Vec<usize> = torus.iter().map(|&stand| land.piece(stand)).collect();
        let outside = |hex: Hex| old[Block::holding(0, hex).slot(hex).unwrap_or(0)];
        let mut boundary = rim::boundary(land, lattice, &old, Some(&outside));
        boundary.limits.extend(barred);
        for (groups, network) in boundary.groups.iter_mut().zip(&land.model.networks) {
            let all: Vec<Terminal> = groups.concat();
            let crosses =
                |chunk| edges_to(lattice, chunk).iter().any(|&at| all.contains(&Terminal::at(at)));
            if network.whole.is_some() {
                // Where a shore met land, nothing crosses after all.
                (crosses(Chunk::new(1, 0)) && crosses(Chunk::new(0, 1))).then_some(())?;
                *groups = vec![all];
            }
        }
        land.with_canvas(lattice, asked(boundary), stream(2), paint).as_ref().map(stands)
    }

    /// Some cells painted with nothing around them and nothing to join, if that soon succeeds.
    pub(super) fn sample(&self, lattice: &Lattice) -> Option<Grid> {
        let pins = &Pins::default();
        let asked =
            Asked { boundary: Boundary::default(), pins, has_biomes: true, bars: &self.boundless };
        self.land.with_canvas(lattice, asked, self.rng(0), |canvas| {
            self.admit(canvas);
            lift_joins(canvas);
            let (sites, mut failures) = (Sites::new(canvas), Failures::default());
            (0..3).find_map(|_| attempt(canvas, &sites, &mut failures, &[]).ok())?;
            Some(Grid::of_canvas(canvas, pins, Old::None))
        })
    }

    /// Whether the spots are worth drawing. Lines on one kind of ground forget the background within
    /// a cell or two; seas, forests and mazes take longer.
    pub(super) fn has_spots(&self) -> bool {
        let model = &self.land.model;
        let is_lined = |piece: &usize| {
            model.networks.iter().any(|it| it.is_sparse && it.firm_sides(*piece) != 0)
        };
        let ground = (0..model.pieces.len())
            .filter(|piece| !is_lined(piece))
            .map(|piece| model.weights[piece]);
        let is_dense =
            model.networks.iter().any(|network| network.whole.is_some() && !network.is_sparse);
        is_dense || ground.clone().max().unwrap_or(0) / 9 < ground.sum::<u64>() / 10
    }

    /// The stand that the background has at a hex.
    #[inline]
    pub(super) fn background(&self, hex: Hex) -> Stand {
        self.background[Block::holding(0, hex).slot(hex).unwrap_or(0)]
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
        let lattice = &frame(block.layer).shifted(block.origin() + shift);
        let piece = |hex: Hex| land.piece(below(hex - shift));
        let mut old = vec![0; lattice.slot_count()];
        lattice.hexes().for_each(|(slot, hex)| old[slot] = piece(hex));
        let boundary = rim::boundary(land, lattice, &old, Some(&piece));
        let part = |at: i32| u64::from(at.cast_unsigned()) & ((1 << 28) - 1);
        let stream =
            (block.layer as u64 + 1) << 56 | part(block.chunk.y) << 28 | part(block.chunk.x);
        let asked = Asked { boundary, pins, has_biomes: true, bars: &self.boundless };
        land.with_canvas(lattice, asked, self.rng(stream), |canvas| {
            self.admit(canvas);
            // A spot is too small to tell how many lines it should have, so it keeps those it has.
            let is_spot = block.layer == SPOTS;
            let more: &[Remedy] = if is_spot { &[Remedy::NoGrowth] } else { &[] };
            let (sites, mut failures) = (Sites::new(canvas), Failures::default());
            let mut awkward = Vec::new();
            let is_painted =
                KEPT.into_iter().skip(if is_spot { KEPT.len() - 2 } else { 0 }).any(|most| {
                    keep_courses(
                        land,
                        canvas,
                        &old,
                        if is_spot { usize::MAX } else { most },
                        &awkward,
                    );
                    // Keeping the course of a line that will not join up is far cheaper than splicing it.
                    canvas.is_hasty = most < usize::MAX;
                    let mut now = failures.clone();
                    let result = attempt(canvas, &sites, &mut now, more);
                    match result {
                        Err(_) if canvas.meter.progress.stage == Stage::Routing => {
                            awkward.push(canvas.wave.culprit)
                        }
                        _ => failures = now,
                    }
                    result.is_ok()
                });
            if !is_painted {
                canvas.kept.clear();
                mend::vary_from(canvas, |slot| old[slot]);
            }
            let grid = Grid::of_canvas(canvas, pins, Old::None);
            ((0..grid.cells.len()).map(|slot| Stand::in_grid(&grid, slot)).collect(), is_painted)
        })
    }
}

fn lift_joins(canvas: &mut Canvas<'_>) {
    canvas.switch(Rule::SingleWaterComponent, false);
    canvas.switch(Rule::Networks, false);
}

/// Has each component of a sparse network keep its course, if it has at most `most` cells or one that
/// is `awkward`.
fn keep_courses(
    land: &Land,
    canvas: &mut Canvas<'_>,
    old: &[usize],
    most: usize,
    awkward: &[usize],
) {
    let lattice = canvas.lattice;
    canvas.kept = vec![canvas.wave.sets.all(); lattice.slot_count()];
    for (index, network) in land.model.networks.iter().enumerate().filter(|(_, at)| at.is_sparse) {
        let mut components = rim::components(land, index, lattice, old);
        let mut found = Vec::new();
        for slot in lattice.cells() {
            let strands = network.strands[old[slot]].iter();
            found.extend(strands.map(|on| {
                (components.at(Gate { slot, side: on.trailing_zeros() as usize }), slot)
            }));
        }
        found.sort_unstable();
        for &(_, slot) in found
            .chunk_by(|a, b| a.0 == b.0)
            .filter(|all| all.len() <= most || all.iter().any(|at| awkward.contains(&at.1)))
            .flatten()
        {
            let strands = network.strands[old[slot]];
            let pieces = akin(canvas, network.shape(strands), old[slot], strands.sides);
            canvas.kept[slot] = canvas.wave.sets.and(canvas.kept[slot], pieces);
        }
    }
}

/// The edges of the first layer's frame that lead into the block at `chunk`, row by row.
fn edges_to(lattice: &Lattice, chunk: Chunk) -> Vec<Gate> {
    let edges = lattice
        .rim_cells()
        .flat_map(|slot| sides(lattice.boundary(slot)).map(move |side| Gate { slot, side }));
    edges
        .filter(|at| {
            Block::holding(0, lattice.hex(at.slot) + Direction::ALL[at.side]).chunk == chunk
        })
        .collect()
}

/// The choices of pieces for a world, the richest first. In each, every piece can be surrounded, and
/// every network that must be whole can branch.
fn families(land: &Land) -> Result<Vec<Vec<usize>>, WorldError> {
    let asked = Asked {
        boundary: Boundary::default(),
        pins: &Pins::default(),
        has_biomes: false,
        bars: &[],
    };
    land.with_canvas(frame(SPOTS), asked, Rng::new(0), |canvas| {
        let (mut found, mut error) = (Vec::new(), None);
        for family in proof::families(canvas) {
            proof::admit(canvas, family);
            let (sets, mut allowed) = (&mut *canvas.wave.sets, canvas.allowed);
            loop {
                let steady =
                    sets.supports(allowed).into_iter().fold(allowed, |left, by| sets.and(left, by));
                if std::mem::replace(&mut allowed, steady) == steady {
                    break;
                }
            }
            let networks = land.model.networks.iter().enumerate();
            let mut whole = networks.filter(|(_, network)| network.whole.is_some());
            match whole.find(|(_, network)| !sets.meets(allowed, network.forks)) {
                _ if allowed.is_empty() => _ = error.get_or_insert(WorldError::NoTiling),
                Some((ROUTE, water)) if sets.within(allowed, water.bare) => {
                    _ = error.get_or_insert(WorldError::NoWater)
                }
                Some((index, _)) => {
                    _ = error
                        .get_or_insert(WorldError::NoJunction { network: index.checked_sub(1) })
                }
                None => found.push(sets.iter(allowed).collect()),
            }
        }
        error.filter(|_| found.is_empty()).map_or(Ok(found), Err)
    })
}
