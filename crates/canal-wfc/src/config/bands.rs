//! Biomes that lie where fields have certain values.

use std::collections::BTreeMap;
use std::ops::Range;

use hexgeo_files::Code;
use hexgeo_files::form::At;

use super::request::each;
use super::{Area, Biome, Config};
use crate::fields::FULL;

/// A range of a field's values: from `from` up to but not including `to`. 1 is included.
#[derive(Clone, Copy, Debug)]
pub struct Band {
    from: f64,
    to: f64,
}

impl Band {
    /// The band between two values from 0 to 1.
    pub const fn new(from: f64, to: f64) -> Self {
        Self { from, to }
    }

    /// Its two ends.
    pub const fn ends(self) -> [f64; 2] {
        [self.from, self.to]
    }

    /// The values in it, in thousandths.
    pub(crate) fn values(self) -> Range<u16> {
        // The allowance keeps 0.07, which is a little over 70 thousandths, from starting at 71.
        let first_from = |end: f64| (end * f64::from(FULL) - 1e-6).ceil() as u16;
        first_from(self.from)..if self.to >= 1.0 { FULL + 1 } else { first_from(self.to) }
    }
}

impl PartialEq for Band {
    fn eq(&self, other: &Self) -> bool {
        self.ends().map(f64::to_bits) == other.ends().map(f64::to_bits)
    }
}

impl Eq for Band {}

impl Config {
    /// The values that a biome asks of each field, by its number; none unless it has a `where`.
    pub(crate) fn bands_of(&self, biome: &Biome) -> Vec<(usize, Range<u16>)> {
        let Area::Where(bands) = biome.area() else { return Vec::new() };
        bands
            .iter()
            .filter_map(|(name, band)| Some((self.field_index(name)?, band.values())))
            .collect()
    }
}

/// For each biome that is given by `where`, the values that it asks of each field, by their numbers.
type Banded = BTreeMap<usize, BTreeMap<usize, Range<u16>>>;

pub(super) fn check_bands(config: &Config, has_tiles: bool, at: &At<'_>) -> Banded {
    let mut banded = Banded::new();
    for (index, (biome, at)) in each(&config.0.biomes, "biomes", at).enumerate() {
        let Area::Where(bands) = biome.area() else { continue };
        let check = |(name, band): (&String, &Band)| {
            let at = at.key("where").key(name.clone());
            if band.values().is_empty() {
                let [from, to] = band.ends();
                at.error(Code::Conflict, format_args!("no value lies from {from} up to {to}"));
            }
            Some((config.find_field(name, has_tiles, &at)?, band.values()))
        };
        if bands.is_empty() && at.error_count() == 0 {
            at.key("where").error(Code::Missing, "name at least one field");
        }
        banded.insert(index, bands.iter().filter_map(check).collect());
    }
    banded
}

/// Sorts cells into classes by their fields, so that the same biomes cover all cells of a class.
/// It reads one field after another, and each value leads from one state to the next.
#[derive(Clone, Debug)]
pub(crate) struct Classes {
    steps: Vec<Step>,
    /// The biomes of each class. The first class has none.
    pub(crate) biomes: Vec<Vec<usize>>,
}

#[derive(Clone, Debug)]
struct Step {
    field: usize,
    /// For each value, the stretch between two ends of bands in which it lies.
    stretches: Vec<u16>,
    /// For each state and each stretch, the next state.
    next: Vec<Vec<u16>>,
}

impl Default for Classes {
    fn default() -> Self {
        Self { steps: Vec::new(), biomes: vec![Vec::new()] }
    }
}

impl Classes {
    /// `None` if there would be more than `most` classes.
    pub(super) fn new(banded: &Banded, most: usize) -> Option<Self> {
        let mut ends: BTreeMap<usize, Vec<u16>> = BTreeMap::new();
        for (&field, band) in banded.values().flatten() {
            ends.entry(field).or_insert(vec![0]).extend([band.start, band.end.min(FULL)]);
        }
        if ends.is_empty() {
            return Some(Self::default());
        }
        let (mut steps, mut states) = (Vec::new(), vec![Vec::from_iter(banded.keys().copied())]);
        for (field, mut starts) in ends {
            starts.sort_unstable();
            starts.dedup();
            let mut found = indexmap::IndexSet::from([Vec::new()]);
            let mut next = Vec::new();
            for biomes in &states {
                let narrowed = starts.iter().map(|value| {
                    let holds = |biome: &usize| {
                        banded[biome].get(&field).is_none_or(|band| band.contains(value))
                    };
                    found.insert_full(biomes.iter().copied().filter(holds).collect()).0 as u16
                });
                next.push(narrowed.collect());
                if found.len() > most {
                    return None;
                }
            }
            let stretch = |value| starts.partition_point(|&start| start <= value) as u16 - 1;
            steps.push(Step { field, stretches: (0..=FULL).map(stretch).collect(), next });
            states = found.into_iter().collect();
        }
        Some(Self { steps, biomes: states })
    }

    /// The class of a cell, given the value there of each field by its number.
    #[inline]
    pub(crate) fn of(&self, value: impl Fn(usize) -> u16) -> u16 {
        self.steps.iter().fold(0, |state, step| {
            let stretch = step.stretches[usize::from(value(step.field))];
            step.next[usize::from(state)][usize::from(stretch)]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_band_holds_the_values_that_a_reader_of_the_placements_would_expect() {
        for end in (0..2000).map(|half| f64::from(half) / 2000.0) {
            for value in 0..=FULL {
                let is_below = f64::from(value) / 1000.0 < end;
                assert_eq!(Band::new(0.0, end).values().contains(&value), is_below);
                assert_eq!(Band::new(end, 1.0).values().contains(&value), !is_below);
            }
        }
    }

    #[test]
    fn a_class_lists_the_biomes_whose_bands_all_hold() {
        let banded = BTreeMap::from([
            (0, BTreeMap::from([(0, 0..400)])),
            (2, BTreeMap::from([(0, 350..800), (1, 500..1001)])),
            (5, BTreeMap::from([(1, 100..1000)])),
        ]);
        let classes = Classes::new(&banded, 64).unwrap();
        let values = || (0..=FULL).step_by(50).chain([349, 399, 999]);
        for cell in values().flat_map(|a| values().map(move |b| [a, b])) {
            let holds = |biome: &usize| banded[biome].iter().all(|(&f, b)| b.contains(&cell[f]));
            let wanted: Vec<usize> = banded.keys().copied().filter(holds).collect();
            assert_eq!(classes.biomes[usize::from(classes.of(|field| cell[field]))], wanted);
        }
        assert!(classes.biomes[0].is_empty() && Classes::new(&banded, 3).is_none());
    }
}
