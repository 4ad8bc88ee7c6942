//! How like its samples a map is.

use hexgeo::{Direction, Hex};

use super::patterns::Model;
use super::sample::{Samples, Symbol};
use crate::Map;

/// A map is like its samples if its shares of tiles, and of like neighbours, are this near theirs.
/// Maps of other seeds differ from the one that is tried, so this is less than we aim for.
const NEAR_SHARES: f64 = 0.15;
const NEAR_ALIKE: f64 = 0.11;

/// What a map is made of. A tile counts as the same however it is turned.
pub(super) struct Make {
    /// For each kind of symbol, its share of the cells.
    shares: Vec<f64>,
    /// The share of pairs of neighbours that are of one kind.
    alike: f64,
}

impl Make {
    fn new(cells: Vec<u64>, [unlike, alike]: [u64; 2]) -> Self {
        let all = cells.iter().sum::<u64>().max(1) as f64;
        let shares = cells.into_iter().map(|count| count as f64 / all).collect();
        Self { shares, alike: alike as f64 / (alike + unlike).max(1) as f64 }
    }

    /// `kinds` gives the kind of each symbol.
    pub(super) fn of_samples(samples: &Samples<'_>, kinds: &[usize]) -> Self {
        let (mut cells, mut pairs) = (vec![0; kinds.len()], [0; 2]);
        let kind = |symbol: Symbol| kinds[symbol as usize];
        samples.each_window(&[Hex::ORIGIN], |cell| cells[kind(cell[0])] += 1);
        samples.each_pair(|a, b| pairs[usize::from(kind(a) == kind(b))] += 1);
        Self::new(cells, pairs)
    }

    /// `map` is of the tiles of `model`.
    pub(super) fn of_map(map: &Map, model: &Model, kinds: &[usize]) -> Self {
        let (mut cells, mut pairs) = (vec![0; kinds.len()], [0; 2]);
        let kind = |variant: usize| kinds[model.tiles[variant].symbol as usize];
        for (cell, variant) in map.indexed() {
            cells[kind(variant)] += 1;
            for other in
                Direction::ALL[..3].iter().filter_map(|&side| map.index_at(cell.neighbour(side)))
            {
                pairs[usize::from(kind(variant) == kind(other))] += 1;
            }
        }
        Self::new(cells, pairs)
    }

    /// The total variation between the shares, and the difference in like neighbours.
    pub(super) fn gaps(&self, other: &Self) -> [f64; 2] {
        let gaps = self.shares.iter().zip(&other.shares).map(|(a, b)| (a - b).abs());
        [gaps.sum::<f64>() / 2.0, (self.alike - other.alike).abs()]
    }

    /// Up to 1 if it is like the other.
    pub(super) fn distance(&self, other: &Self) -> f64 {
        let [shares, alike] = self.gaps(other);
        (shares / NEAR_SHARES).max(alike / NEAR_ALIKE)
    }
}
