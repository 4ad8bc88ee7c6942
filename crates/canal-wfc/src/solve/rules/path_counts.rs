//! Bounds on how many cells of the route hold some tiles.

use super::Constraint;
use crate::Config;
use crate::config::Request;
use crate::lattice::Slot;
use crate::map::net::Net;
use crate::solve::Rule;
use crate::solve::canvas::Canvas;
use crate::solve::model::{Model, ROUTE};
use crate::solve::paint::Stop;
use crate::solve::repair::{Change, Cost, Patch, rework};
use crate::solve::route::Route;
use crate::solve::sets::Set;
use crate::tiles::SocketSet;

/// The most patches that are tried for one count.
const MOST_REPAIRS: usize = 64;

#[derive(Debug)]
struct Quota {
    pieces: Set,
    others: Set,
    min: usize,
    max: usize,
}

#[derive(Debug)]
pub(super) struct PathCounts {
    quotas: Vec<Quota>,
    sockets: SocketSet,
}

impl PathCounts {
    pub(super) fn new(model: &mut Model, config: &Config, request: &Request) -> Option<Self> {
        let Model { sets, pieces, tiles, .. } = model;
        let quotas = request.steering.path_counts.iter().map(|count| {
            let pieces = sets.such_that(|at| count.tiles.binary_search(&pieces[at].tile).is_ok());
            Quota { pieces, others: sets.not(pieces), min: count.min, max: count.max }
        });
        let quotas: Vec<Quota> = quotas.collect();
        (!quotas.is_empty()).then(|| Self { quotas, sockets: config.route_sockets(tiles) })
    }

    /// The cells of the path that a map would record. Of several that are equally short, only that
    /// one counts.
    fn path(&self, canvas: &mut Canvas<'_>) -> Vec<Slot> {
        let [Some(entry), Some(exit)] = canvas.ports else { return Vec::new() };
        let variant =
            |&domain: &Set| canvas.model.pieces.variants(canvas.wave.sets.first(domain))[0];
        let cells: Vec<u16> = canvas.wave.domains().iter().map(variant).collect();
        let net = Net::new(&canvas.model.tiles, canvas.lattice, &cells, self.sockets);
        let [entry, exit] = [entry, exit].map(|port| vec![net.node(port.slot, port.side)]);
        let between = canvas.waypoints().iter().map(|&slot| net.nodes_of(slot).collect());
        let stops: Vec<_> = [entry].into_iter().chain(between).chain([exit]).collect();
        let mut path: Vec<Slot> =
            net.tour(&stops).into_iter().flatten().map(|at| at.slot()).collect();
        canvas.meter.spend(cells.len() / 32);
        path.sort_unstable();
        path.dedup();
        path
    }
}

impl Quota {
    fn among(&self, canvas: &Canvas<'_>, cells: impl Iterator<Item = Slot>) -> usize {
        cells.filter(|&slot| canvas.wave.must_be(slot, self.pieces)).count()
    }

    /// Puts enough of its tiles on a route, and no more than it may have. They go where the router
    /// would have had them, if it had any.
    fn plant(&self, canvas: &mut Canvas<'_>, route: &Route) {
        let cells = || route.steps.iter().map(|step| step.slot);
        let mut steps = route.steps.clone();
        canvas.rng.shuffle(&mut steps);
        steps.sort_by_key(|step| !canvas.wave.sets.contains(self.pieces, step.piece));
        let usual =
            steps.partition_point(|step| canvas.wave.sets.contains(self.pieces, step.piece));
        let most = if self.max < steps.len() { self.max } else { self.min };
        let wanted = match usual {
            _ if (self.min..=self.max).contains(&usual) => usual,
            _ => self.min + canvas.rng.index(most.saturating_sub(self.min) + 1),
        };
        let (network, mut found) = (&canvas.model.networks[ROUTE], self.among(canvas, cells()));
        for step in &steps {
            if found >= wanted {
                break;
            }
            // A tile that would force more of its kind beside it is passed over.
            let pieces =
                canvas.wave.sets.and(self.pieces, network.exactly[usize::from(step.sides())]);
            let pieces = if pieces.is_empty() { self.pieces } else { pieces };
            canvas.wave.commit();
            let (start, strain) = (canvas.wave.mark(), canvas.strain(&[]));
            let is_planted = canvas.narrow(step.slot, pieces) && canvas.strain(&[]) <= strain;
            match is_planted.then(|| self.among(canvas, cells())).filter(|&now| now <= self.max) {
                Some(now) => found = now,
                None => canvas.wave.undo(start),
            }
        }
    }
}

impl Constraint for PathCounts {
    fn rule(&self) -> Rule {
        Rule::PathCounts
    }

    /// A loop could be a way round the tiles that the route must pass.
    fn limit(&self, canvas: &mut Canvas<'_>) {
        canvas.ties[ROUTE].has_loops &= self.quotas.iter().all(|quota| quota.max == 0);
    }

    fn lay(&self, canvas: &mut Canvas<'_>, route: &Route) -> Result<(), Stop> {
        let bar = |canvas: &mut Canvas<'_>, quota: &Quota| {
            for step in route.steps.iter().filter(|_| quota.max < route.steps.len()) {
                canvas.wave.commit();
                canvas.try_narrow(step.slot, quota.others);
            }
        };
        let (barred, counted): (Vec<&Quota>, Vec<&Quota>) =
            self.quotas.iter().partition(|quota| quota.max == 0);
        barred.into_iter().for_each(|quota| bar(canvas, quota));
        counted.iter().for_each(|quota| quota.plant(canvas, route));
        counted.into_iter().for_each(|quota| bar(canvas, quota));
        Ok(())
    }

    fn strain(&self, canvas: &mut Canvas<'_>, open: &[Slot]) -> usize {
        if !canvas.is_due(ROUTE, open) {
            return 0;
        }
        let path = canvas.fixed_path.clone().unwrap_or_else(|| self.path(canvas));
        let wave = &canvas.wave;
        let strain = |quota: &Quota| {
            let most = path.iter().filter(|&&slot| wave.may_be(slot, quota.pieces)).count();
            let least = quota.among(canvas, path.iter().copied());
            quota.min.saturating_sub(most) + least.saturating_sub(quota.max)
        };
        self.quotas.iter().map(strain).sum()
    }

    fn can_strain(&self) -> bool {
        true
    }

    /// Swaps tiles of the path for others through which every network runs in the same way.
    fn finish(&self, canvas: &mut Canvas<'_>) {
        let mut path = self.path(canvas);
        canvas.fixed_path = Some(path.clone());
        let was_closing = std::mem::replace(&mut canvas.is_closing, true);
        for quota in &self.quotas {
            let wanted = |canvas: &Canvas<'_>, path: &[Slot]| match quota
                .among(canvas, path.iter().copied())
            {
                found if found < quota.min => Some(quota.pieces),
                found => (found > quota.max).then_some(quota.others),
            };
            let mut repairs = 0;
            wanted(canvas, &path).inspect(|_| canvas.rng.shuffle(&mut path));
            for &slot in &path {
                let Some(wanted) = wanted(canvas, &path).filter(|_| repairs < MOST_REPAIRS) else {
                    break;
                };
                let shape = canvas.model.networks[ROUTE].shape(canvas.strands(ROUTE, slot));
                let pieces = canvas.wave.sets.and(wanted, shape);
                if !canvas.wave.may_be(slot, wanted)
                    && canvas.wave.sets.meets(canvas.limits[slot], pieces)
                {
                    let pieces =
                        canvas.wave.sets.and(pieces, canvas.model.alike[canvas.wave.piece(slot)]);
                    repairs += usize::from(!(0..2).any(|radius| {
                        let patch =
                            Patch::cut(canvas, [(slot, pieces)], radius).keep_shapes(canvas);
                        rework(canvas, &patch, Change::gentle(Cost::Weights, 20))
                    }));
                }
            }
            // No later change may take them away, as it would a tile of weight 0.
            for &slot in path.iter().filter(|_| quota.min > 0) {
                canvas.wave.must_be(slot, quota.pieces).then(|| canvas.limit(slot, quota.pieces));
            }
        }
        (canvas.is_closing, canvas.fixed_path) = (was_closing, None);
    }

    fn is_demanding(&self) -> bool {
        false
    }
}
