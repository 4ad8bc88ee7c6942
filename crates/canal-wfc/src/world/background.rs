//! The background: a few blocks of the first layer that, laid side by side, are a valid world.
//!
//! One block that fits beside itself would do. But lines cross its rim at the same places everywhere,
//! and would make one grid all over the world. So where it can, each side comes in two *colours*, with
//! other crossings, and the blocks are Wang tiles.

use hexgeo::{Chunk, Direction, Hex, OddR, Rng};

use super::frame::{Frame, Outline};
use super::land::{Asked, Land, Stand};
use super::layers::admit;
use super::{WorldError, rim};
use crate::Rule;
use crate::lattice::{Gate, Lattice, Slot, sides};
use crate::solve::canvas::Canvas;
use crate::solve::components::Terminal;
use crate::solve::model::ROUTE;
use crate::solve::plan::{Grid, Old};
use crate::solve::ports::Sites;
use crate::solve::retry::{Failures, Remedy, attempt};
use crate::solve::rules::{Boundary, Pins};
use crate::solve::sets::Set;
use crate::solve::{dice, proof};

/// The tries that count as one of `max_attempts`.
const TRIES: u32 = 8;
/// The tries at each further block, after which the first has to do alone.
const FURTHER_TRIES: u64 = 3;
/// From this depth on, a rim that is not rigid has no say in what a cell may be.
const DEEP: u32 = 9;
/// The blocks beyond the two sides that are crossed.
const ONWARD: [Chunk; 2] = [Chunk::new(1, 0), Chunk::new(0, 1)];

pub(super) struct Background {
    /// One block, or one for each [`Colouring`].
    blocks: Vec<Vec<Stand>>,
    salt: u64,
    /// The pieces in play.
    pub(super) allowed: Vec<usize>,
    /// Whether its rim decides cells far inside, as a line that can neither turn nor end does. No
    /// layer can redraw those.
    pub(super) is_rigid: bool,
}

impl Background {
    /// The `only` and `never` of the biomes in `boundless` hold all over it.
    pub(super) fn new(land: &Land, frame: &Frame, boundless: &[usize]) -> Result<Self, WorldError> {
        let (families, most) = (families(land)?, land.config.max_attempts());
        let (mut failures, mut rigid) = (Failures::default(), Vec::new());
        let bars = land.bars.iter().filter(|bar| boundless.contains(&bar.biome));
        let cells = || frame.outlines[0].lattice.cells();
        let barred = Vec::from_iter(bars.flat_map(|bar| cells().map(|slot| (slot, bar.allowed))));
        for nth in 0..most * TRIES {
            // Every other pair of tries goes to the richest family.
            let family = if nth % 4 < 2 { 0 } else { nth as usize / 4 % families.len() };
            let draft = Draft { land, frame, barred: &barred, allowed: &families[family], nth };
            match draft.draw(&mut failures) {
                Some(found) if !found.is_rigid => return Ok(found),
                found => rigid.extend(found),
            }
            if rigid.len() >= TRIES as usize / 2 {
                break;
            }
        }
        let rule = match failures.commonest() {
            _ if !boundless.is_empty() => Rule::Areas,
            // A network that cannot cross the water makes either of them fail.
            _ if failures.has(Rule::Networks) => Rule::Networks,
            rule => rule,
        };
        rigid.into_iter().next().ok_or(WorldError::OutOfBudget { attempts: most, rule })
    }

    /// The stand that it has at a hex.
    #[inline]
    pub(super) fn stand(&self, frame: &Frame, hex: Hex) -> Stand {
        let block = frame.holding(0, hex);
        let nth = Colouring::of(self.salt, block.chunk).0 % self.blocks.len();
        self.blocks[nth][frame.slot(block, hex).unwrap_or(0)]
    }
}

/// The colours of a block's top, bottom and left side, a bit for each.
///
/// Each corner has a random bit, and a side's colour is the sum of those at its ends. So three colours
/// settle the fourth, and eight blocks do for sixteen.
#[derive(Clone, Copy)]
struct Colouring(usize);

impl Colouring {
    const COUNT: usize = 8;

    #[inline]
    fn of(salt: u64, Chunk { x, y }: Chunk) -> Self {
        let corner = |right, down| (dice::at(salt, x + right, y + down) & 1) as usize;
        let [a, b, c, d] = [corner(0, 0), corner(1, 0), corner(0, 1), corner(1, 1)];
        Self((a ^ b) | (c ^ d) << 1 | (a ^ c) << 2)
    }

    /// The colour of the side that faces a neighbour of the block (0, 0).
    fn towards(self, Chunk { x, y }: Chunk) -> usize {
        match (x, y) {
            (0, -1) => self.0 & 1,
            (0, 1) => self.0 >> 1 & 1,
            (-1, 0) => self.0 >> 2,
            _ => self.0.count_ones() as usize & 1,
        }
    }
}

/// One try at a background.
struct Draft<'a> {
    land: &'a Land,
    frame: &'a Frame,
    /// The limits of the boundless biomes.
    barred: &'a [(Slot, Set)],
    allowed: &'a [usize],
    nth: u32,
}

impl Draft<'_> {
    /// Whatever crosses the rim binds every block alike, and so tends to show. Half of the tries let
    /// nothing cross it but one plain line of each network; not every set can do that.
    fn is_spare(&self) -> bool {
        self.nth.is_multiple_of(2)
    }

    fn draw(&self, failures: &mut Failures) -> Option<Background> {
        let first = self.torus(0, &[], 0, failures)?;
        let (block, is_rigid) = self.joined([&first; 2], Colouring(0), 0, failures)?;
        let mut blocks = vec![block];
        // Where a sea crosses is soon forgotten.
        let whole = || self.land.model.networks.iter().filter(|network| network.whole.is_some());
        if self.is_spare() && whole().next().is_some() && whole().all(|it| it.is_sparse) {
            blocks.extend(self.further_blocks(&first).into_iter().flatten());
        }
        let (allowed, salt) = (self.allowed.to_vec(), dice::mix(self.land.config.seed()));
        Some(Background { blocks, salt, allowed, is_rigid })
    }

    /// The blocks that have a side of the second colour.
    fn further_blocks(&self, first: &[Stand]) -> Option<Vec<Vec<Stand>>> {
        // The cells at the corners lie on sides of either colour.
        let lattice = &self.frame.outlines[0].lattice;
        let is_corner = |&slot: &Slot| {
            let beyond = Vec::from_iter(beyond(self.frame, slot));
            beyond.iter().any(|&at| at != beyond[0] || at.x * at.y != 0)
        };
        let corners = lattice.rim_cells().filter(is_corner);
        let corners = Vec::from_iter(corners.map(|at| (at, Set::only(self.land.piece(first[at])))));
        let (tries, fresh) = (|| 0..FURTHER_TRIES, Failures::default);
        let second = tries().find_map(|nth| self.torus(1, &corners, nth, &mut fresh()))?;
        let block = |colouring| {
            tries().find_map(|nth| self.joined([first, &second], colouring, nth, &mut fresh()))
        };
        (1..Colouring::COUNT).map(|nth| Some(block(Colouring(nth))?.0)).collect()
    }

    /// The random numbers for one try at one step.
    fn rng(&self, step: usize, nth: u64) -> Rng {
        self.land.rng((step as u64 + 1) << 40 | nth << 32 | u64::from(self.nth))
    }

    fn with_canvas<T>(
        &self,
        lattice: &Lattice,
        mut boundary: Boundary,
        rng: Rng,
        work: impl FnOnce(&mut Canvas<'_>) -> T,
    ) -> T {
        boundary.limits.extend(self.barred);
        let asked = Asked {
            boundary,
            pins: &Pins::default(),
            is_closed: false,
            has_biomes: false,
            bars: &[],
        };
        self.land.with_canvas(lattice, asked, rng, |canvas| {
            admit(canvas, self.allowed);
            canvas.salt = canvas.rng.next_u64();
            work(canvas)
        })
    }

    fn paint(&self, canvas: &mut Canvas<'_>, failures: &mut Failures) -> Option<Vec<Stand>> {
        if self.is_spare() {
            keep_lines_thin(canvas);
        }
        attempt(canvas, &Sites::new(canvas), failures, &[Remedy::NoGrowth]).ok()?;
        Some(Stand::all_of(&Grid::of_canvas(canvas, &Pins::default(), Old::None)))
    }

    /// A block whose opposite rims fit each other, with each network crossing both pairs of them. It
    /// gives all four sides of one colour.
    fn torus(
        &self,
        colour: usize,
        limits: &[(Slot, Set)],
        nth: u64,
        failures: &mut Failures,
    ) -> Option<Vec<Stand>> {
        let torus = &self.frame.outlines[0].lattice.tiling(self.frame.sides());
        let mut rng = self.rng(Colouring::COUNT + colour, nth);
        let mut seam = self.seam(torus, colour, &mut rng);
        seam.limits.extend(limits);
        self.with_canvas(torus, seam, rng, |canvas| {
            lift_joins(canvas);
            self.paint(canvas, failures)
        })
    }

    /// A block whose sides are those of the `tori` of their colours, with all the crossings of a
    /// network joined inside it; and whether its rim is rigid.
    fn joined(
        &self,
        tori: [&[Stand]; 2],
        colouring: Colouring,
        nth: u64,
        failures: &mut Failures,
    ) -> Option<(Vec<Stand>, bool)> {
        let (land, frame, networks) = (self.land, self.frame, &self.land.model.networks);
        let Outline { lattice, depths } = &frame.outlines[0];
        let piece = |side: Chunk, slot: Slot| land.piece(tori[colouring.towards(side)][slot]);
        let mut old: Vec<usize> = tori[0].iter().map(|&stand| land.piece(stand)).collect();
        for slot in lattice.rim_cells() {
            old[slot] = piece(beyond(frame, slot).next()?, slot);
        }
        let outside = |hex: Hex| {
            let block = frame.holding(0, hex);
            piece(block.chunk, frame.slot(block, hex).unwrap_or(0))
        };
        let mut boundary = rim::boundary(land, (lattice, depths), &old, Some(&outside));
        let onward = ONWARD.map(|chunk| edges_to(frame, chunk));
        for (groups, _) in
            boundary.groups.iter_mut().zip(networks).filter(|it| it.1.whole.is_some())
        {
            let all: Vec<Terminal> = groups.concat();
            let crosses =
                |edges: &Vec<Gate>| edges.iter().any(|&at| all.contains(&Terminal::at(at)));
            // Where a shore met land, nothing crosses after all.
            onward.iter().all(crosses).then_some(())?;
            *groups = vec![all];
        }
        self.with_canvas(lattice, boundary, self.rng(colouring.0, nth), |canvas| {
            let is_rigid = colouring.0 == 0 && canvas.reset() && {
                let deep = lattice.cells().filter(|&slot| depths[slot] >= DEEP);
                let deep = Vec::from_iter(deep.map(|slot| canvas.wave.domain(slot)));
                deep.iter().any(|&domain| domain != deep[0])
            };
            let has_whole = networks.iter().any(|network| network.whole.is_some());
            let stands = if has_whole { self.paint(canvas, failures)? } else { tori[0].to_vec() };
            Some((stands, is_rigid))
        })
    }

    /// The limits on the cells along the joined rims.
    fn seam(&self, torus: &Lattice, colour: usize, rng: &mut Rng) -> Boundary {
        let (land, Outline { lattice, depths }) = (self.land, &self.frame.outlines[0]);
        let mut limits = Vec::new();
        let gaps = land.spacing.iter().flat_map(|spacing| &spacing.gaps);
        for (gap, &[not_around, _]) in gaps.zip(&land.unspaced) {
            let near = lattice.cells().filter(|&slot| depths[slot] <= gap.reach.div_ceil(2));
            limits.extend(near.map(|slot| (slot, not_around)));
        }
        let onward = ONWARD.map(|chunk| edges_to(self.frame, chunk));
        let networks = land.model.networks.iter().filter(|it| it.whole.is_some() || it.is_sparse);
        for (nth, network) in networks.enumerate() {
            let mut crossed: Vec<Slot> = Vec::new();
            for edges in onward.iter().filter(|_| network.whole.is_some()) {
                // A later rim crosses the middle of a side, so a line there would stay. The colours
                // take opposite halves.
                let along = edges.len() / 10 + rng.index(edges.len() / 4);
                let is_near = (nth + colour).is_multiple_of(2);
                let Gate { slot, side } =
                    edges[if is_near { along } else { edges.len() - 1 - along }];
                limits.push((slot, network.on(side)));
                let ends = [slot, torus.beside(slot, side)];
                crossed.extend(ends);
                // A strait has banks.
                let banks = ends.iter().filter(|_| !network.is_sparse);
                crossed.extend(banks.flat_map(|&slot| torus.around(slot)));
            }
            let can_lack = self.allowed.iter().any(|&piece| network.strands[piece].sides == 0);
            if self.is_spare() && can_lack {
                let rest = lattice.rim_cells().filter(|slot| !crossed.contains(slot));
                limits.extend(rest.map(|slot| (slot, network.bare)));
            }
        }
        Boundary { limits, ..Boundary::default() }
    }
}

/// Takes the rooms and the lakes of sparse networks out of play.
fn keep_lines_thin(canvas: &mut Canvas<'_>) {
    for network in canvas.model.networks.iter().filter(|network| network.is_sparse) {
        let sets = &mut *canvas.wave.sets;
        let shores = sets.such_that(|piece| network.shores[piece] != 0);
        let wide = sets.or(shores, network.rooms);
        canvas.allowed = sets.without(canvas.allowed, wide);
    }
}

pub(super) fn lift_joins(canvas: &mut Canvas<'_>) {
    canvas.switch(Rule::SingleWaterComponent, false);
    canvas.switch(Rule::Networks, false);
}

/// The blocks beyond each side of the rim that a cell of the first layer's outline has.
fn beyond(frame: &Frame, slot: Slot) -> impl Iterator<Item = Chunk> {
    let lattice = &frame.outlines[0].lattice;
    let next = move |side: usize| lattice.hex(slot) + Direction::ALL[side];
    sides(lattice.boundary(slot)).map(move |side| frame.holding(0, next(side)).chunk)
}

/// The edges of the first layer's outline that lead into the block at `chunk`, in order along its side.
fn edges_to(frame: &Frame, chunk: Chunk) -> Vec<Gate> {
    let lattice = &frame.outlines[0].lattice;
    let mut edges = Vec::new();
    for slot in lattice.rim_cells() {
        let all = sides(lattice.boundary(slot)).zip(beyond(frame, slot));
        edges.extend(all.filter(|it| it.1 == chunk).map(|(side, _)| Gate { slot, side }));
    }
    edges.sort_by_key(|at| lattice.hex(at.slot).length());
    edges
}

/// The choices of pieces for a world, the richest first. In each, every piece can be surrounded, and
/// every network that must be whole can branch.
fn families(land: &Land) -> Result<Vec<Vec<usize>>, WorldError> {
    let asked = Asked {
        boundary: Boundary::default(),
        pins: &Pins::default(),
        is_closed: false,
        has_biomes: false,
        bars: &[],
    };
    land.with_canvas(&Lattice::window(OddR::new(0, 0), 13, 13), asked, Rng::new(0), |canvas| {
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
