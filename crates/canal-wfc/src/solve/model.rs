//! A tile set in the form that the solver reads: its pieces, their networks and their weights.

use std::sync::{Mutex, PoisonError};

use super::Rule;
use super::adjacency::Adjacency;
use super::network::{Network, Outline, unnamed_lines};
use super::pieces::Pieces;
use super::router::Router;
use super::sets::{Set, Sets};
use crate::config::Request;
use crate::{Config, Socket, TileSet};

/// The place among the networks of the one that the route and its ports use.
pub(crate) const ROUTE: usize = 0;
/// A share of 100%.
pub(crate) const WHOLE_SHARE: u32 = 1 << 16;

/// The weights in force under one combination of biomes, in millionths.
#[derive(Clone, Debug)]
pub(crate) struct Zone {
    pub(crate) variants: Vec<u64>,
    /// The [running totals](Pieces::totals) of those.
    pub(crate) totals: Vec<u64>,
    pub(crate) pieces: Vec<u64>,
    /// For each network, the part of all weight that is on its lines, out of [`WHOLE_SHARE`].
    pub(crate) shares: Vec<u32>,
    /// The pieces of weight 0.
    pub(crate) weightless: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct Model {
    pub(crate) tiles: TileSet,
    pub(crate) pieces: Pieces,
    /// The route's network, the config's, and then the lines that no rule names. The first is empty
    /// if no rule speaks of how it is joined.
    pub(crate) networks: Vec<Network>,
    /// The pieces that could be a port on each side, and the others.
    pub(crate) wet: [Set; 6],
    pub(crate) dry: [Set; 6],
    /// The pieces whose water the config lets face the boundary where there is no port.
    pub(crate) leaky: Set,
    /// For each piece, those through which every network runs in the same way.
    pub(crate) alike: Vec<Set>,
    /// The pieces' weights where there is no biome.
    pub(crate) weights: Vec<u64>,
    /// The table that every solve starts from. It holds each set that the model and the rules name.
    pub(crate) sets: Sets,
    /// The tables of earlier solves, which later ones need not build again.
    idle: Mutex<Vec<Tables>>,
}

/// What a solve learns that is of use to the next. It changes no result.
#[derive(Debug)]
pub(crate) struct Tables {
    pub(crate) sets: Sets,
    pub(crate) router: Router,
}

impl Model {
    /// `is_routed` says whether any rule speaks of how the route's network is joined.
    pub(crate) fn new(
        tiles: &TileSet,
        (config, request): (&Config, &Request),
        pieces: Pieces,
        is_routed: bool,
    ) -> Self {
        let weights =
            pieces.weights(&pieces.totals(&variant_weights(tiles, &request.scales.weights(&[]))));
        let is_single = config.require_single_water_component() && !tiles.is_dry();
        let sockets = || tiles.sockets().iter();
        let (route, steering) = (config.route_sockets(tiles), &request.steering);

        let whole = match steering.path_sockets {
            None => is_single.then_some(Rule::SingleWaterComponent),
            Some(_) => None,
        };
        let is_on_route =
            |socket: &Socket| route.contains(socket.index) && (is_routed || whole.is_some());
        let mut outlines = vec![Outline { sockets: sockets().map(is_on_route).collect(), whole }];
        outlines.extend(steering.networks.iter().zip(&steering.flows).map(|(network, flow)| {
            Outline {
                sockets: (0..sockets().len()).map(|socket| network.contains(socket)).collect(),
                whole: flow.drains.is_none().then_some(Rule::Networks),
            }
        }));
        if is_single && steering.path_sockets.is_some() {
            let sockets = sockets().map(Socket::is_wet).collect();
            outlines.push(Outline { sockets, whole: Some(Rule::SingleWaterComponent) });
        }
        // A network that the route follows is drawn once, as the route's.
        if let Some(twin) =
            (ROUTE + 1..outlines.len()).find(|&at| outlines[at].sockets == outlines[ROUTE].sockets)
        {
            outlines[ROUTE].whole = outlines[ROUTE].whole.or(outlines[twin].whole.take());
        }
        outlines.extend(unnamed_lines(&outlines, (tiles, &pieces), &weights));

        let labels: Vec<_> = pieces.iter().map(|piece| piece.labels).collect();
        let mates: Vec<_> =
            (0..sockets().len()).map(|at| tiles.met_by(at).iter().collect()).collect();
        let adjacency = Adjacency::new(&labels, &mates);
        let mut sets = Sets::new(adjacency, outlines.iter().map(|o| o.masks(&pieces)).collect());
        let network = |outline| Network::new(outline, (tiles, &pieces), &weights, &mut sets);
        let mut networks: Vec<Network> = outlines.iter().map(network).collect();
        for index in 0..networks.len() {
            let is_route = |at: usize| outlines[at].sockets == outlines[ROUTE].sockets;
            networks[index].is_sparse &= index == ROUTE || !is_route(index);
            let others = networks
                .iter()
                .enumerate()
                .filter(|other| outlines[other.0].sockets != outlines[index].sockets);
            let alone = others.fold(sets.all(), |left, (_, other)| sets.and(left, other.bare));
            networks[index].alone = alone;
        }
        sets.ground = ground(&networks, &weights, &mut sets);
        let mut alike = Vec::with_capacity(pieces.len());
        for run in pieces.runs() {
            let shapes = networks.iter().map(|network| network.shape(network.strands[run.start]));
            alike.resize(run.end, shapes.fold(sets.all(), |left, shape| sets.and(left, shape)));
        }
        let routed = pieces.by_run(|piece| piece.sides_where(|socket| route.contains(socket)));
        let wet = std::array::from_fn(|side| sets.such_that(|at| routed[at] >> side & 1 == 1));
        let is_dry = |at: usize, side: usize| (pieces[at].wet | routed[at]) >> side & 1 == 0;
        let is_open = !config.disallow_unassigned_boundary_water();
        Self {
            tiles: tiles.clone(),
            dry: std::array::from_fn(|side| sets.such_that(|at| is_dry(at, side))),
            leaky: sets.such_that(|piece| is_open || pieces[piece].is_flagged),
            wet,
            alike,
            idle: Mutex::default(),
            pieces,
            networks,
            weights,
            sets,
        }
    }

    /// The pieces of the tiles that have a flag.
    pub(crate) fn pieces_of(&mut self, flags: &[bool]) -> Set {
        self.sets.such_that(|piece| flags[self.pieces[piece].tile])
    }

    /// The zone in which the tiles have these weights.
    pub(crate) fn zone(&self, tiles: &[u64]) -> Zone {
        let variants = variant_weights(&self.tiles, tiles);
        let totals = self.pieces.totals(&variants);
        let pieces = self.pieces.weights(&totals);
        let total: u64 = pieces.iter().sum();
        let share = |network: &Network| {
            let own: u64 =
                network.lined.iter().map(|run| pieces[run.clone()].iter().sum::<u64>()).sum();
            (u128::from(own) * u128::from(WHOLE_SHARE)).div_ceil(total.max(1).into()) as u32
        };
        let shares = self.networks.iter().map(share).collect();
        let weightless =
            (0..if pieces.contains(&0) { pieces.len() } else { 0 }).filter(|&at| pieces[at] == 0);
        let weightless = weightless.collect();
        Zone { variants, totals, pieces, shares, weightless }
    }

    /// Lends tables that no other thread is using.
    pub(crate) fn with_tables<T>(&self, work: impl FnOnce(&mut Tables) -> T) -> T {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let known = idle().pop();
        let mut tables =
            known.unwrap_or_else(|| Tables { sets: self.sets.fork(), router: Router::default() });
        let result = work(&mut tables);
        if !tables.sets.is_crowded(0) {
            idle().push(tables);
        }
        result
    }
}

/// The piece that can stand beside itself, and has most of the weight that is not on sparse lines.
fn ground(networks: &[Network], weights: &[u64], sets: &mut Sets) -> Option<usize> {
    let sparse = networks.iter().filter(|network| network.is_sparse);
    let unlined = sparse.fold(sets.all(), |left, network| sets.and(left, network.bare));
    let piece = sets.iter(unlined).max_by_key(|&piece| weights[piece])?;
    let total: u64 = sets.iter(unlined).map(|piece| weights[piece]).sum();
    let tiles = sets.supports(Set::only(piece)).iter().all(|&beside| sets.contains(beside, piece));
    (tiles && weights[piece] >= total - total / 3).then_some(piece)
}

fn variant_weights(tiles: &TileSet, weights: &[u64]) -> Vec<u64> {
    tiles.table().iter().map(|variant| weights[usize::from(variant.tile)]).collect()
}
