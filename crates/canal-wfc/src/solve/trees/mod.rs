//! Networks that are laid whole, as trees between their sites: rivers from their springs down to
//! their mouths, and roads between towns.
//!
//! A *site* is a tile at which a line may end. Sites are drawn by their weights, within their
//! counts, and each is led by a [cheapest way](search) to a drain or to the tree so far. Only the
//! sides that the network takes through each cell are settled here. They become limits, so the later
//! stages choose the ground under it and can never break it.

mod draw;
mod laid;
mod land;
mod search;

use self::draw::Draw;
use self::laid::Trees;
use self::land::Land;
use self::search::{Goal, Search};
use super::Rule;
use super::canvas::Canvas;
use super::model::Model;
use super::paint::Stop;
use super::sets::{Set, Tag};
use crate::config::{Flow, Request};
use crate::lattice::Slot;

/// How many sites in a row may fail before no more are tried, unless a count needs them.
const PATIENCE: usize = 30;

/// One kind of site, and how many of it there may be.
#[derive(Clone, Debug)]
struct Kind {
    pieces: Set,
    /// The cells that count for it.
    tag: Tag,
    min: usize,
    max: usize,
}

/// How one network is laid.
#[derive(Clone, Debug)]
pub(crate) struct Planting {
    pub(crate) network: usize,
    /// The pieces that it drains to; `None` if it is one whole.
    pub(crate) drains: Option<Set>,
    /// The field that it runs down.
    pub(crate) downhill: Option<usize>,
    kinds: Vec<Kind>,
    /// The counts of its drains.
    mouths: Vec<Kind>,
    /// The pieces that are neither sites nor drains.
    lines: Set,
    /// What a cell off the trees may hold: no part of the network, or a drain that is open water.
    unlined: Set,
}

impl Planting {
    /// `None` if the network neither drains nor ends only at counted tiles.
    pub(crate) fn new(
        model: &mut Model,
        request: &Request,
        network: usize,
        flow: &Flow,
    ) -> Option<Self> {
        let (bare, ends) = (model.networks[network].bare, model.networks[network].ends);
        let drains = flow.drains.as_ref().map(|flags| model.pieces_of(flags));
        let Model { sets, pieces, networks, .. } = model;
        let drains = drains.map(|drains| sets.without(drains, bare));
        let on = sets.not(bare);
        let (mut lines, mut kinds) = (sets.without(on, drains.unwrap_or(Set::NONE)), Vec::new());
        let (sites, mut mouths) = (lines, Vec::new());
        let mut counts: Vec<_> = request.counts.iter().collect();
        counts.sort_by_key(|count| count.tiles.len());
        for count in counts {
            let counted = sets.such_that(|at| count.tiles.binary_search(&pieces[at].tile).is_ok());
            let own = sets.and(counted, sites);
            if !counted.is_empty() && sets.within(counted, drains.unwrap_or(Set::NONE)) {
                mouths.push(Kind {
                    pieces: counted,
                    tag: sets.track(counted),
                    min: count.min,
                    max: count.max,
                });
            }
            if !sets.meets(own, ends) || !sets.within(counted, on) {
                continue;
            }
            let (tag, min, max) = (sets.track(counted), count.min, count.max);
            match kinds.iter_mut().find(|kind: &&mut Kind| kind.tag == tag) {
                Some(kind) => (kind.min, kind.max) = (kind.min.max(min), kind.max.min(max)),
                None => kinds.push(Kind { pieces: own, tag, min, max }),
            }
            lines = sets.without(lines, own);
        }
        let loose = sets.and(lines, ends);
        if drains.is_none() && (!loose.is_empty() || kinds.iter().all(|kind| kind.max == 0)) {
            return None;
        } else if !loose.is_empty() {
            kinds.push(Kind { pieces: loose, tag: sets.track(loose), min: 0, max: usize::MAX });
            lines = sets.without(lines, loose);
        }
        let is_open_water = |piece: usize| networks[network].strands[piece].sides.count_ones() > 3;
        let open_water = sets.such_that(is_open_water);
        let open_water = sets.and(open_water, drains.unwrap_or(Set::NONE));
        let unlined = sets.or(bare, open_water);
        Some(Self { network, drains, downhill: flow.downhill, kinds, mouths, lines, unlined })
    }

    /// Lays the network and makes it a limit. It fails, blaming `rule`, if the sites that must be there cannot be
    /// reached, or the tiles cannot follow.
    pub(crate) fn plant(&self, canvas: &mut Canvas<'_>, rule: Rule) -> Result<(), Stop> {
        let stop = Stop::new(rule);
        let land = Land::survey(canvas, self);
        let (mut trees, mut search) = (Trees::new(canvas, self), Search::default());
        let (mut sites, mut spare) = (self.pinned(canvas), Vec::new());
        let pinned = sites.len();
        canvas.wave.commit();
        let start = canvas.wave.mark();
        for kind in &self.kinds {
            let mut draw = Draw::new(canvas, &land, kind);
            while canvas.wave.tally(kind.tag) < draw.wanted
                && let Some(slot) = draw.next(canvas, kind)
            {
                sites.extend(canvas.try_narrow(slot, kind.pieces).then_some((slot, kind.pieces)));
            }
            spare.push(draw);
        }
        canvas.wave.undo(start);
        sites.iter().for_each(|&(slot, role)| trees.cast(canvas, slot, role));
        let needed: Vec<Slot> = sites[..pinned].iter().map(|site| site.0).collect();
        if self.drains.is_none() {
            if pinned == 0 && sites.len() == 1 && self.kinds.iter().all(|kind| kind.min == 0) {
                // One town alone has nowhere to lead a road.
                trees.cast(canvas, sites.remove(0).0, self.lines);
            }
            // The nearest come first, which keeps the tree close to the shortest.
            sites.sort_by_key(|site| land.steps(site.0));
            trees.root(canvas, sites.first().map(|site| site.0));
        }
        for (slot, _) in sites {
            if !trees.lead(canvas, &mut search, slot) {
                (!needed.contains(&slot))
                    .then(|| trees.cast(canvas, slot, self.lines))
                    .ok_or(stop)?;
            }
        }
        let has_start = self.drains.is_some() || trees.root.is_some();
        for (kind, mut draw) in self.kinds.iter().zip(spare).filter(|_| has_start) {
            let mut misses = 0;
            let lacks_mouths = |canvas: &Canvas<'_>| {
                self.mouths.iter().any(|it| canvas.wave.tally(it.tag) < it.min)
            };
            let wanted = |canvas: &Canvas<'_>, misses: usize, usual: usize| match misses {
                _ if lacks_mouths(canvas) => kind.max,
                0..PATIENCE => usual,
                _ => kind.min,
            };
            while canvas.wave.tally(kind.tag) < wanted(canvas, misses, draw.wanted)
                && !canvas.meter.is_out()
                && let Some(slot) = draw.next(canvas, kind)
            {
                if trees.masks[slot] == 0 && trees.roles[slot] == self.lines {
                    trees.cast(canvas, slot, kind.pieces);
                    let is_led = trees.lead(canvas, &mut search, slot);
                    misses = if is_led { 0 } else { misses + 1 };
                    (!is_led).then(|| trees.cast(canvas, slot, self.lines));
                }
            }
        }
        // A pinned stretch of line, or a lone root, needs a site at its other end.
        for slot in needed.into_iter().chain(trees.root) {
            for _ in 0..5 {
                if !trees.is_complete(canvas, &mut search, slot) {
                    trees
                        .extend(canvas, &mut search, slot, Goal::Site)
                        .then_some(())
                        .ok_or(stop)?;
                }
            }
        }
        let short = self
            .kinds
            .iter()
            .chain(&self.mouths)
            .find(|kind| canvas.wave.tally(kind.tag) < kind.min);
        if let Some(kind) = short {
            let is_hopeless = 3 * (canvas.wave.tally(kind.tag) + 2) < 2 * kind.min;
            return Err(Stop {
                rule: if self.drains.is_some() { rule } else { Rule::Counts },
                is_hopeless,
            });
        }
        trees.freeze(canvas).then_some(()).ok_or(stop)
    }

    /// The cells that must hold the network, each with what it may be.
    fn pinned(&self, canvas: &mut Canvas<'_>) -> Vec<(Slot, Set)> {
        let (sets, limits) = (&mut *canvas.wave.sets, &canvas.limits);
        let is_bound = |&slot: &Slot| {
            sets.presence(limits[slot], self.network).is_bound
                && !sets.meets(limits[slot], self.unlined)
        };
        canvas.lattice.cells().filter(is_bound).map(|slot| (slot, limits[slot])).collect()
    }

    /// A cell that must hold the network and has no way to a drain; or if a count of sites cannot be
    /// met for that reason, one of the cells where they could stand.
    pub(crate) fn stranded(
        &self,
        canvas: &mut Canvas<'_>,
        downhill: Option<usize>,
    ) -> Option<Slot> {
        self.drains?;
        let land = Land::survey(canvas, &Self { downhill, ..self.clone() });
        let pinned = self.pinned(canvas).into_iter().map(|site| site.0).find(|&at| !land.has(at));
        pinned.or_else(|| {
            self.kinds.iter().filter(|kind| kind.min > 0).find_map(|kind| {
                let cells =
                    canvas.lattice.cells().filter(|&at| canvas.wave.may_be(at, kind.pieces));
                let (fit, unfit): (Vec<Slot>, Vec<Slot>) = cells.partition(|&at| land.has(at));
                unfit.get(unfit.len() / 2).copied().filter(|_| fit.len() < kind.min)
            })
        })
    }
}
