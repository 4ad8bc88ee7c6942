//! A checked request, in the form that the solvers read. One plan serves any number of seeds.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::Rule;
use super::palette::{Palette, Piece};
use crate::config::{Hold, Request, Steering};
use crate::lattice::{Gate, Lattice, Slot};
use crate::{Config, Strategy, TileSet};

/// The switches that the solvers obey.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rules {
    pub(crate) path: bool,
    pub(crate) single: bool,
    pub(crate) boundary: bool,
    pub(crate) counts: bool,
    pub(crate) port_levels: bool,
    pub(crate) areas: bool,
    pub(crate) rim: bool,
    pub(crate) spacing: bool,
    pub(crate) networks: bool,
    pub(crate) waypoints: bool,
    pub(crate) length: bool,
}

impl Rules {
    /// The switch behind a rule, if it has one.
    pub(crate) fn switch(&mut self, rule: Rule) -> Option<&mut bool> {
        Some(match rule {
            Rule::Sockets => return None,
            Rule::BoundaryWater => &mut self.boundary,
            Rule::EntryExitPath => &mut self.path,
            Rule::SingleWaterComponent => &mut self.single,
            Rule::Counts => &mut self.counts,
            Rule::Levels => &mut self.port_levels,
            Rule::Areas => &mut self.areas,
            Rule::Rim => &mut self.rim,
            Rule::Spacing => &mut self.spacing,
            Rule::Networks => &mut self.networks,
            Rule::Waypoints => &mut self.waypoints,
            Rule::MinPathLength => &mut self.length,
        })
    }
}

/// A tile count, in pieces.
#[derive(Clone, Debug)]
pub(crate) struct Quota {
    pub(crate) pieces: Vec<usize>,
    pub(crate) min: usize,
    pub(crate) max: usize,
}

/// The weights in force under one combination of biomes, in millionths.
#[derive(Clone, Debug)]
pub(crate) struct Weights {
    pub(crate) variants: Vec<u64>,
    pub(crate) pieces: Vec<u64>,
}

#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub(crate) tiles: TileSet,
    pub(crate) config: Config,
    pub(crate) lattice: Arc<Lattice>,
    pub(crate) palette: Palette,
    pub(crate) rules: Rules,
    /// The entry and exit that the config gives.
    pub(crate) gates: [Option<Gate>; 2],
    /// For each slot; empty when nothing is pinned.
    pub(crate) holds: Vec<Hold>,
    /// The variants of each [`Hold::Among`].
    pub(crate) choices: Vec<Vec<u16>>,
    /// In a map that is being redrawn, the level of each slot that is kept. Empty in a new one.
    pub(crate) kept_levels: Vec<Option<u8>>,
    /// The zones of the biomes that do not depend on the seed.
    zones: Vec<u16>,
    pub(crate) weights: Vec<Weights>,
    pub(crate) quotas: Vec<Quota>,
    pub(crate) steering: Steering,
    /// The waypoints, in slot order.
    sorted_waypoints: Vec<Slot>,
}

impl Plan {
    /// The pieces for a request. Tiles that any of its rules tells apart are kept apart.
    pub(crate) fn palette(tiles: &TileSet, config: &Config, request: &Request) -> Palette {
        let mut counted_by = vec![Vec::new(); tiles.tiles().len()];
        for (index, count) in request.counts.iter().enumerate() {
            count.tiles.iter().for_each(|&tile| counted_by[tile].push(index));
        }
        let steering = &request.steering;
        let mut known = BTreeMap::new();
        let class = |(tile, counts): (usize, Vec<usize>)| {
            let spaced = steering.spacing.iter().flat_map(|gap| [&gap.tiles, &gap.from]);
            let flags: Vec<bool> = spaced.chain(&steering.allowed).map(|of| of[tile]).collect();
            let next = known.len();
            *known.entry((counts, flags)).or_insert(next)
        };
        let classes: Vec<usize> = counted_by.into_iter().enumerate().map(class).collect();
        // The baseline's entropy counts variants, so it keeps them apart.
        let merge = config.strategy() != Strategy::Baseline;
        Palette::new(tiles, merge.then_some(&classes), steering.levels)
    }

    pub(crate) fn new(
        tiles: &TileSet,
        config: &Config,
        request: Request,
        palette: Palette,
    ) -> Self {
        let tile_of = |variant: u16| usize::from(tiles.table()[usize::from(variant)].tile);
        let quotas = request.counts.iter().map(|count| Quota {
            pieces: (0..palette.pieces.len())
                .filter(|&p| {
                    count.tiles.binary_search(&tile_of(palette.pieces[p].variants[0])).is_ok()
                })
                .collect(),
            min: count.min,
            max: count.max,
        });
        let steering = request.steering;
        let weights = request.tile_weights.iter().map(|by_tile| {
            let variants: Vec<u64> =
                tiles.table().iter().map(|variant| by_tile[usize::from(variant.tile)]).collect();
            // A tile's weight is spread over the levels.
            let weigh = |piece: &Piece| {
                let sum: u64 = piece.variants.iter().map(|&v| variants[usize::from(v)]).sum();
                if piece.is_levelled() { sum.div_ceil(steering.levels.into()) } else { sum }
            };
            let pieces = palette.pieces.iter().map(weigh).collect();
            Weights { variants, pieces }
        });
        let mut sorted_waypoints = steering.waypoints.clone();
        sorted_waypoints.sort_unstable();
        Self {
            sorted_waypoints,
            tiles: tiles.clone(),
            config: config.clone(),
            rules: Rules {
                path: config.require_entry_exit_path() || steering.min_path_length > 0,
                single: config.require_single_water_component(),
                boundary: config.disallow_unassigned_boundary_water(),
                counts: !request.counts.is_empty(),
                port_levels: steering.port_levels != [None; 2],
                areas: !steering.allowed.is_empty(),
                rim: steering.rim != crate::tiles::SocketSet::ALL,
                spacing: !steering.spacing.is_empty(),
                networks: !steering.networks.is_empty(),
                waypoints: !steering.waypoints.is_empty(),
                length: steering.min_path_length > 0,
            },
            quotas: quotas.collect(),
            weights: weights.collect(),
            lattice: request.lattice,
            gates: request.gates,
            holds: request.holds,
            choices: request.choices,
            kept_levels: Vec::new(),
            zones: request.zones,
            palette,
            steering,
        }
    }

    /// For each slot of the map of `seed`, an index into `weights`; empty when there are no biomes.
    pub(crate) fn zones(&self, seed: u64) -> Cow<'_, [u16]> {
        self.steering.zones(&self.zones, &self.lattice, seed)
    }

    /// The tile of a piece. Where a piece stands for several, every rule treats them alike.
    pub(crate) fn tile_of(&self, piece: usize) -> usize {
        usize::from(self.tiles.table()[usize::from(self.palette.pieces[piece].variants[0])].tile)
    }

    #[inline]
    pub(crate) fn hold(&self, slot: Slot) -> Hold {
        self.holds.get(slot).copied().unwrap_or(Hold::Free)
    }

    pub(crate) fn is_pinned(&self, slot: Slot) -> bool {
        self.hold(slot) != Hold::Free
    }

    /// How far apart chosen ports should be: half the grid's width, or half its height if the sides
    /// are joined.
    pub(crate) fn far(&self) -> u32 {
        let shape = self.config.shape();
        if self.lattice.is_wrapped() { shape.height() } else { shape.width() }.div_ceil(2)
    }

    pub(crate) fn is_waypoint(&self, slot: Slot) -> bool {
        self.sorted_waypoints.binary_search(&slot).is_ok()
    }

    pub(crate) fn is_redrawing(&self) -> bool {
        !self.kept_levels.is_empty()
    }

    pub(crate) fn kept_level(&self, slot: Slot) -> Option<u8> {
        *self.kept_levels.get(slot)?
    }
}
