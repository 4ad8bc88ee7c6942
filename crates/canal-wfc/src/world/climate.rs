//! The weights at each cell, and how much water and network belong there.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use hexgeo::{Hex, OddR};

use super::pieces::{Pieces, degree, sides_in};
use crate::config::{Patches, Scales};
use crate::lattice::Lattice;
use crate::{Area, Config, Shape, Strategy};

/// A share of all cells.
pub(super) const WHOLE: i32 = 1024;
/// The side of the bounded map that is measured. Grown maps vary more, so theirs is larger.
const SAMPLE: u32 = 80;
const GROWN_SAMPLE: u32 = 128;
/// It is the same for every world, so that no seed is wetter than another.
const SAMPLE_SEED: u64 = 1;
/// The cells along its boundary are drier than open country, and are left out.
const BORDER: u32 = 6;
/// The most combinations of biomes that are remembered.
const ZONES: usize = 1024;

/// One combination of biomes.
pub(super) struct Zone {
    pub(super) tiles: Vec<u64>,
    pub(super) pieces: Vec<u64>,
    /// The share of its cells that each net should cover.
    pub(super) shares: Vec<i32>,
}

/// How a net behaves in a bounded map.
#[derive(Clone, Copy)]
pub(super) struct Habit {
    /// Its odds of covering a cell, over the odds that the weights give it.
    vigour: f64,
    /// The share of cells that it covers.
    pub(super) share: i32,
    /// Whether it is thin lines in open country.
    pub(super) is_sparse: bool,
    /// Of its branches, the share that stop at a dead end.
    pub(super) spurs: i32,
}

enum Cover {
    Patches(Patches),
    Area(Area),
}

pub(super) struct Climate {
    pub(super) pieces: Arc<Pieces>,
    pub(super) habits: Vec<Habit>,
    scales: Scales,
    covers: Vec<Cover>,
    zones: Mutex<HashMap<Vec<usize>, Arc<Zone>>>,
}

impl Climate {
    pub(super) fn new(pieces: Arc<Pieces>, config: &Config, scales: Scales) -> Self {
        let sample = config.clone().with_seed(SAMPLE_SEED);
        let habits = Self::unmeasured(pieces.clone(), &sample, scales.clone()).measure(&sample);
        Self { habits, ..Self::unmeasured(pieces, config, scales) }
    }

    fn unmeasured(pieces: Arc<Pieces>, config: &Config, scales: Scales) -> Self {
        let mut noises = 0;
        let cover = |biome: &crate::Biome| match biome.area() {
            Area::Noise(noise) => {
                noises += 1;
                Cover::Patches(noise.patches(config.seed(), noises - 1, [None; 2]))
            }
            area => Cover::Area(area.clone()),
        };
        let covers = config.biomes().iter().map(cover).collect();
        Self { pieces, habits: Vec::new(), scales, covers, zones: Mutex::default() }
    }

    /// Learns the habit of each net from a bounded map, or from the weights if there is none.
    fn measure(&self, config: &Config) -> Vec<Habit> {
        let size = if config.strategy() == Strategy::Grown { GROWN_SAMPLE } else { SAMPLE };
        let (tiles, shape) = (&self.pieces.tiles, Shape::rectangle(size, size));
        let is_baseline = config.strategy() == Strategy::Baseline;
        let strategy = if is_baseline { Strategy::Grown } else { config.strategy() };
        let loose = config.clone().with_shape(shape).with_max_attempts(1).with_strategy(strategy);
        let usual = loose.clone().with_require_entry_exit_path(true);
        let usual = usual
            .with_auto_select_boundary_ports(true)
            .with_disallow_unassigned_boundary_water(true);
        let sample = [usual, loose].iter().find_map(|config| crate::generate(tiles, config).ok());
        let (from, side) = (OddR::new(BORDER as i32, BORDER as i32), size - 2 * BORDER);
        let hexes: Vec<Hex> = Lattice::window(from, side, side).hexes().map(|at| at.1).collect();
        let (zone_of, zones) = self.zones_of(&hexes);
        let mut sizes = vec![0.0; zones.len()];
        zone_of.iter().for_each(|&zone| sizes[usize::from(zone)] += 1.0 / hexes.len() as f64);
        let habit = |&sockets: &u64| {
            let odds: Vec<[f64; 2]> =
                zones.iter().map(|zone| self.odds(&zone.tiles, sockets)).collect();
            let covered = |vigour: f64| -> f64 {
                odds.iter().zip(&sizes).map(|(&odds, size)| size * share(odds, vigour)).sum()
            };
            let mut degrees = [0; 7];
            for variant in hexes.iter().filter_map(|&hex| sample.as_ref()?.index_at(hex)) {
                let entry = &tiles.table()[variant];
                degrees[degree(entry.sockets.map(|s| s as u8 % 64), entry.joined, sockets)
                    as usize] += 1;
            }
            let (count, forks): (i32, i32) = (degrees[1..].iter().sum(), degrees[3..].iter().sum());
            let found =
                if sample.is_some() { f64::from(count) / hexes.len() as f64 } else { covered(1.0) };
            let (mut least, mut most) = (1.0 / 4096.0, 4096.0_f64);
            for _ in 0..16 {
                let middle = (least * most).sqrt();
                *(if covered(middle) < found { &mut least } else { &mut most }) = middle;
            }
            Habit {
                vigour: most,
                share: (found * f64::from(WHOLE)) as i32,
                is_sparse: found < 0.32 && 3 * forks <= count,
                spurs: (2 * WHOLE * degrees[1] / (degrees[1] + forks).max(1)).min(WHOLE),
            }
        };
        self.pieces.nets.iter().map(habit).collect()
    }

    /// The weight of the variants that show any of `sockets`, and that of the rest.
    fn odds(&self, weights: &[u64], sockets: u64) -> [f64; 2] {
        let mut odds = [0.0; 2];
        for entry in self.pieces.tiles.table() {
            odds[usize::from(sides_in(entry.sockets.map(|s| s as u8 % 64), sockets) == 0)] +=
                weights[usize::from(entry.tile)] as f64;
        }
        odds
    }

    /// The zone of a combination of biomes.
    pub(super) fn zone(&self, biomes: &[usize]) -> Arc<Zone> {
        let mut zones = self.zones.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(zone) = zones.get(biomes) {
            return zone.clone();
        }
        let tiles = self.scales.weights(biomes);
        let weight = |&variant: &u16| tiles[self.pieces.tile_of(variant)];
        let pieces = self.pieces.list.iter().map(|piece| piece.variants.iter().map(weight));
        // A variant may be a piece at each of 16 levels, and the sum of all must fit 64 bits.
        let pieces = pieces.map(|weights| weights.sum::<u64>().div_ceil(16)).collect();
        let shares = self.habits.iter().zip(&self.pieces.nets).map(|(habit, &sockets)| {
            (share(self.odds(&tiles, sockets), habit.vigour) * f64::from(WHOLE)) as i32
        });
        let zone = Arc::new(Zone { shares: shares.collect(), tiles, pieces });
        if zones.len() >= ZONES {
            zones.clear();
        }
        zones.insert(biomes.to_vec(), zone.clone());
        zone
    }

    /// For each of `hexes`, which are close together and in order, an index into the zones.
    pub(super) fn zones_of(&self, hexes: &[Hex]) -> (Vec<u16>, Vec<Arc<Zone>>) {
        let (mut zone_of, mut window) = (vec![0_u16; hexes.len()], None);
        let mut combinations: Vec<Vec<usize>> = vec![Vec::new()];
        for (biome, cover) in self.covers.iter().enumerate() {
            let mut covered = vec![false; hexes.len()];
            match cover {
                Cover::Patches(patches) => {
                    covered
                        .iter_mut()
                        .zip(hexes)
                        .for_each(|(is, &hex)| *is = patches.contains(hex));
                }
                Cover::Area(area) => {
                    let window = window.get_or_insert_with(|| window_around(hexes));
                    let found = area.slots(window).into_iter().map(|slot| window.hex(slot));
                    found
                        .filter_map(|hex| hexes.binary_search(&hex).ok())
                        .for_each(|at| covered[at] = true);
                }
            }
            // Each zone splits in two, and only the parts that have a cell are kept.
            let (mut parts, mut split) = (vec![[None; 2]; combinations.len()], Vec::new());
            for (zone, is_covered) in zone_of.iter_mut().zip(covered) {
                let whole = usize::from(*zone);
                *zone = *parts[whole][usize::from(is_covered)].get_or_insert_with(|| {
                    let more = is_covered.then_some(biome);
                    split.push(combinations[whole].iter().copied().chain(more).collect());
                    split.len() as u16 - 1
                });
            }
            combinations = split;
        }
        (zone_of, combinations.iter().map(|biomes| self.zone(biomes)).collect())
    }
}

fn share([with, without]: [f64; 2], vigour: f64) -> f64 {
    if with == 0.0 { 0.0 } else { with * vigour / (with * vigour + without) }
}

fn window_around(hexes: &[Hex]) -> Lattice {
    let columns = hexes.iter().map(|&hex| OddR::from(hex).col);
    let (left, right) = columns.fold((i32::MAX, i32::MIN), |(a, b), at| (a.min(at), b.max(at)));
    let (top, bottom) = (hexes[0].r, hexes[hexes.len() - 1].r);
    Lattice::window(OddR::new(left, top), left.abs_diff(right) + 1, top.abs_diff(bottom) + 1)
}
