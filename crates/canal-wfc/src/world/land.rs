//! The tiles and the rules of a world, and setting up a canvas on any part of it.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use hexgeo::{Hex, Rng};

use super::{WorldError, lock};
use crate::config::Request;
use crate::fields::Fields;
use crate::lattice::{Lattice, Slot, bounds};
use crate::solve::canvas::{Canvas, Job};
use crate::solve::model::{Model, Zone};
use crate::solve::pieces::Pieces;
use crate::solve::plan::Grid;
use crate::solve::route::Itinerary;
use crate::solve::rules::{self, Boundary, Constraint, Pins, Relief, Spacing};
use crate::solve::sets::Set;
use crate::{Area, Biome, Config, TileSet};

/// The most combinations of biomes that are remembered.
const ZONES: usize = 2048;

/// How much of their share the lines have in a block that few of them can leave. They crowd into its
/// middle, which is where the next layer's rims take them over.
const CLOSED_PERCENT: u32 = 80;

/// The most columns or rows of a place that is mended into a world.
pub(super) const MOST_SIDE: u32 = 1024;

/// The number that the noise gives a cell, and the other biomes that cover it.
type Combination = (u16, Vec<usize>);

/// A variant at a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Stand(u16);

impl Stand {
    pub(super) fn new(variant: u16, level: u8) -> Self {
        Self(variant << 4 | u16::from(level))
    }

    pub(super) fn in_grid(grid: &Grid, slot: Slot) -> Self {
        Self::new(grid.cells[slot], grid.levels[slot])
    }

    /// One for each slot.
    pub(super) fn all_of(grid: &Grid) -> Vec<Self> {
        grid.cells.iter().zip(&grid.levels).map(|(&at, &level)| Self::new(at, level)).collect()
    }

    pub(super) fn variant(self) -> u16 {
        self.0 >> 4
    }

    pub(super) fn level(self) -> u8 {
        self.0 as u8 & 15
    }
}

/// A biome that has `only` or `never`.
pub(super) struct Bar {
    pub(super) biome: usize,
    pub(super) allowed: Set,
}

pub(super) struct Land {
    pub(super) model: Model,
    pub(super) config: Config,
    pub(super) spacing: Option<Spacing>,
    relief: Option<Relief>,
    /// For each of its gaps, the pieces that are not `around`, and those that are not `barred`.
    pub(super) unspaced: Vec<[Set; 2]>,
    pub(super) bars: Vec<Bar>,
    request: Request,
    zones: Mutex<HashMap<Combination, [Arc<Zone>; 2]>>,
}

impl Land {
    /// Without `has_local_bars`, it knows nothing of a bounded biome's `only` and `never`. Telling
    /// their tiles apart would change the draws all over the world.
    pub(super) fn new(
        tiles: &TileSet,
        config: &Config,
        has_local_bars: bool,
    ) -> Result<Self, WorldError> {
        let (config, request) = config.for_world(tiles)?;
        let is_known = |biome: &Biome| biome.is_barring() && (has_local_bars || !is_local(biome));
        let barring: Vec<Biome> =
            config.biomes().iter().filter(|biome| is_known(biome)).cloned().collect();
        let distinctions = rules::distinctions(tiles, &config.with_only_biomes(barring), &request);
        let pieces = Pieces::new(tiles, Some(&distinctions), request.steering.levels);
        match (pieces.len(), TileSet::MAX_VARIANTS) {
            (0, _) => return Err(WorldError::NoTiling),
            (found, most) if found > most => {
                return Err(WorldError::TooManyVariants { found, most });
            }
            _ => {}
        }
        let mut model = Model::new(tiles, (&config, &request), pieces, false);
        let spacing = Spacing::new(&mut model, &request);
        let relief = Relief::new(&mut model, &request);
        let gaps = spacing.iter().flat_map(|spacing| &spacing.gaps);
        let unspaced =
            gaps.map(|gap| [gap.around, gap.barred].map(|set| model.sets.not(set))).collect();
        let barring = config.biomes().iter().enumerate().filter(|(_, biome)| is_known(biome));
        let bars = barring.map(|(index, biome)| {
            let only = biome
                .only()
                .map_or(model.sets.all(), |only| model.pieces_of(&tiles.selected(only)));
            let never = model.pieces_of(&tiles.selected(biome.never()));
            Bar { biome: index, allowed: model.sets.without(only, never) }
        });
        let bars = bars.collect();
        Ok(Self {
            model,
            config,
            spacing,
            relief,
            unspaced,
            bars,
            request,
            zones: Mutex::default(),
        })
    }

    #[inline]
    pub(super) fn piece(&self, stand: Stand) -> usize {
        self.model.pieces.at_level(stand.variant(), stand.level()).unwrap_or(0)
    }

    /// One of the streams of the world's seed.
    pub(super) fn rng(&self, stream: u64) -> Rng {
        Rng::new(self.config.seed()).with_stream(stream)
    }

    /// The number that the noise gives each slot.
    fn noise(&self, lattice: &Lattice, fields: &Fields) -> Vec<u16> {
        let none = vec![0; lattice.slot_count()];
        self.request.steering.zones(&none, lattice, self.config.seed(), fields).into_owned()
    }

    /// The biomes that a number from the noise stands for.
    fn noisy_biomes(&self, number: u16) -> impl Iterator<Item = usize> + '_ {
        let biomes = self.config.biomes().iter().enumerate();
        let noisy = biomes.filter(|(_, biome)| matches!(biome.area(), Area::Noise(_)));
        let steering = &self.request.steering;
        let banded = &steering.classes.biomes[usize::from(number) >> steering.noises.len()];
        noisy
            .enumerate()
            .filter(move |(nth, _)| number >> nth & 1 == 1)
            .map(|(_, found)| found.0)
            .chain(banded.iter().copied())
    }

    /// The combinations of biomes on a lattice, the first being none, and the one at each slot.
    fn survey(&self, lattice: &Lattice, fields: &Fields) -> (Vec<Combination>, Vec<u16>) {
        let mut zone_of = self.noise(lattice, fields);
        let (mut combinations, mut known) = (vec![(0, Vec::new())], vec![Some(0)]);
        for slot in lattice.cells() {
            let number = zone_of[slot];
            known.resize(known.len().max(usize::from(number) + 1), None);
            zone_of[slot] = *known[usize::from(number)].get_or_insert_with(|| {
                combinations.push((number, Vec::new()));
                combinations.len() as u16 - 1
            });
        }
        for (index, biome) in self.config.biomes().iter().enumerate() {
            let mut within = vec![None; combinations.len()];
            for slot in biome.area().slots(lattice) {
                let zone = usize::from(zone_of[slot]);
                if within[zone].is_none() && combinations.len() <= usize::from(u16::MAX) {
                    within[zone] = Some(combinations.len() as u16);
                    combinations.push((
                        combinations[zone].0,
                        [&combinations[zone].1[..], &[index]].concat(),
                    ));
                }
                zone_of[slot] = within[zone].unwrap_or(zone as u16);
            }
        }
        (combinations, zone_of)
    }

    /// `is_closed` is as in [`Asked`].
    fn zone(&self, combination: &Combination, is_closed: bool) -> Arc<Zone> {
        let mut zones = lock(&self.zones);
        if let Some(both) = zones.get(combination) {
            return both[usize::from(is_closed)].clone();
        }
        let biomes = combination.1.iter().copied().chain(self.noisy_biomes(combination.0));
        let open = self.model.zone(&self.request.scales.weights(&Vec::from_iter(biomes)));
        let shares =
            open.shares.iter().map(|share| (share * CLOSED_PERCENT).div_ceil(100)).collect();
        let closed = Zone { shares, ..open.clone() };
        let both = [open, closed].map(Arc::new);
        if zones.len() >= ZONES {
            zones.clear();
        }
        zones.insert(combination.clone(), both.clone());
        both[usize::from(is_closed)].clone()
    }

    /// Lends a canvas for the cells of `lattice`, under the world's weights and spacing.
    pub(super) fn with_canvas<T>(
        &self,
        lattice: &Lattice,
        mut asked: Asked<'_>,
        rng: Rng,
        work: impl FnOnce(&mut Canvas<'_>) -> T,
    ) -> T {
        let fields = &Fields::of_world(&self.config, lattice);
        let (combinations, zone_of) = if asked.has_biomes {
            self.survey(lattice, fields)
        } else {
            (vec![(0, Vec::new())], Vec::new())
        };
        let zones: Vec<Arc<Zone>> =
            combinations.iter().map(|biomes| self.zone(biomes, asked.is_closed)).collect();
        for bar in
            self.bars.iter().filter(|bar| asked.has_biomes && asked.bars.contains(&bar.biome))
        {
            let covers = |(number, others): &Combination| {
                others.contains(&bar.biome) || self.noisy_biomes(*number).any(|at| at == bar.biome)
            };
            let covers: Vec<bool> = combinations.iter().map(covers).collect();
            let cells = lattice.cells().filter(|&slot| covers[usize::from(zone_of[slot])]);
            asked.boundary.limits.extend(cells.map(|slot| (slot, bar.allowed)));
        }
        let mut rules: Vec<&dyn Constraint> = vec![&asked.boundary, asked.pins];
        rules.extend(self.spacing.as_ref().map(|spacing| spacing as &dyn Constraint));
        rules.extend(
            self.relief
                .as_ref()
                .filter(|_| asked.has_biomes)
                .map(|relief| relief as &dyn Constraint),
        );
        let (model, itinerary) = (&self.model, &Itinerary::default());
        let job = Job {
            model,
            lattice,
            rules: &rules,
            itinerary,
            zones: &zones,
            zone_of: &zone_of,
            fields,
            old: None,
        };
        let mut go_on = |_| ControlFlow::Continue(());
        model.with_tables(|tables| work(&mut Canvas::new(job, tables, rng, &mut go_on)))
    }
}

/// What is asked of one part of a world.
pub(super) struct Asked<'a> {
    pub(super) boundary: Boundary,
    pub(super) pins: &'a Pins,
    /// Whether hardly any line crosses its rim, as in the first layer.
    pub(super) is_closed: bool,
    /// Whether it has a place in the world, and so biomes.
    pub(super) has_biomes: bool,
    /// The biomes whose `only` and `never` hold.
    pub(super) bars: &'a [usize],
}

/// A few cells at the extremes of a biome, unless it has no bounds.
pub(super) fn extremes(biome: &Biome) -> Option<Vec<Hex>> {
    match biome.area() {
        &Area::Around { centre, radius } if radius <= MOST_SIDE && centre.is_within_limit() => {
            Some(hexgeo::Direction::ALL.map(|side| centre + side.offset() * radius as i32).to_vec())
        }
        &Area::Between { from, to } => Some(vec![from, to]),
        Area::Cells(cells) => Some(cells.clone()),
        _ => None,
    }
}

/// Whether a biome is small enough to be mended in one window.
pub(super) fn is_local(biome: &Biome) -> bool {
    extremes(biome).is_some_and(|cells| {
        let (_, width, height) = bounds(cells.iter().copied());
        cells.is_empty() || width.max(height) <= MOST_SIDE
    })
}
