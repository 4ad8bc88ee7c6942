//! The values of a map's fields. They are whole thousandths, so every platform agrees.

use std::sync::OnceLock;

use hexgeo::Hex;

use crate::config::{Fractal, mix};
use crate::lattice::{Lattice, Slot};
use crate::{Config, FieldSpec, Shape};

/// The value that stands for 1.
pub(crate) const FULL: u16 = 1000;
/// 1 in the fixed-point numbers that fields are worked out in.
const ONE: i64 = 1 << 16;

/// The level that a value of the relief's field stands for. Each gets an equal share of the values.
#[inline]
pub(crate) fn level_of(value: u16, levels: u8) -> u8 {
    (u32::from(value.min(FULL - 1)) * u32::from(levels) / u32::from(FULL)) as u8
}

/// For each field, in the order of their names, its value in each slot.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Fields(pub(crate) Vec<Vec<u16>>);

impl Fields {
    /// The fields of a resolved config, on a map or on a window on its world.
    pub(crate) fn new(config: &Config, lattice: &Lattice) -> Self {
        Self(config.field_drafts().map(|(name, _)| Self::values(config, name, lattice)).collect())
    }

    /// The same on any part of a world.
    pub(crate) fn of_world(config: &Config, lattice: &Lattice) -> Self {
        Self(config.field_names().map(|name| Self::spread(config, name, lattice, true)).collect())
    }

    /// The values of one of them.
    pub(crate) fn values(config: &Config, name: &str, lattice: &Lattice) -> Vec<u16> {
        Self::spread(config, name, lattice, lattice.origin().is_some())
    }

    fn spread(config: &Config, name: &str, lattice: &Lattice, is_endless: bool) -> Vec<u16> {
        let mut values = vec![0; lattice.slot_count()];
        let Some((_, field)) = config.field_drafts().find(|field| field.0 == name) else {
            return values;
        };
        let (shape, periods) = (config.shape(), lattice.periods());
        // The noise depends on the field's name, so that adding a field changes no other.
        let key = name.bytes().fold(config.seed(), |key, byte| mix(key) ^ u64::from(byte));
        let mut noise = Fractal::new(key, field.size.unwrap_or(FieldSpec::USUAL_SIZE), periods);
        let is_symmetric = config.is_symmetric();
        for row in lattice.rows() {
            noise.fill_row(row.first, &mut values[row.slots()]);
            for slot in row.slots() {
                let (cell, noise) = (row.hex(slot), i64::from(values[slot]));
                let value = match (&field.rows, field.is_island()) {
                    (None, false) => noise,
                    (None, true) => Dome::at(shape, cell, periods).island(noise, is_symmetric),
                    (Some(rows), false) => stretched(rows, shape.place(cell)),
                    (Some(rows), true) => {
                        stretched(rows, shape.place(cell))
                            * Dome::at(shape, cell, periods).shoulder()
                            / ONE
                    }
                };
                values[slot] = if lattice.is_cell(slot) { value.min(ONE - 1) as u16 } else { 0 };
            }
        }
        if is_symmetric {
            for (slot, cell) in lattice.hexes() {
                let Some(twin) = lattice.slot(shape.half_turn(cell)) else { continue };
                let mean = values[slot].midpoint(values[twin]);
                (values[slot], values[twin]) = (mean, mean);
            }
        }
        if field.rows.is_some() {
            let thousandths = |value: u16| (i64::from(value) * i64::from(FULL) + ONE / 2) / ONE;
            values.iter_mut().for_each(|value| *value = thousandths(*value) as u16);
        } else if is_endless {
            let ranks = Ranks::of_the_plane();
            lattice.cells().for_each(|slot| values[slot] = ranks.rank(values[slot]));
        } else {
            let ranks = Ranks::of(lattice.cells().map(|slot| values[slot]));
            lattice.cells().for_each(|slot| values[slot] = ranks.rank(values[slot]));
        }
        values
    }

    #[inline]
    pub(crate) fn at(&self, field: usize, slot: Slot) -> u16 {
        self.0[field][slot]
    }
}

/// For each sixteen values in a row, the share of a sample that lies below them.
struct Ranks(Vec<u16>);

impl Ranks {
    fn of(sample: impl Iterator<Item = u16>) -> Self {
        let mut counts = vec![0_u32; Self::bin(u16::MAX) + 1];
        sample.for_each(|value| counts[Self::bin(value)] += 1);
        let (total, mut below) = (u64::from(counts.iter().sum::<u32>()).max(1), 0);
        let scale = (u64::from(FULL) << 40).div_ceil(total);
        let share = |count: u32| {
            let share = ((below * scale) >> 40) as u16;
            below += u64::from(count);
            share
        };
        Self(counts.into_iter().map(share).collect())
    }

    /// In a world, a cell's value may depend on the seed and the cell alone.
    fn of_the_plane() -> &'static Self {
        static RANKS: OnceLock<Ranks> = OnceLock::new();
        RANKS.get_or_init(|| {
            let (mut noise, mut sample) = (Fractal::new(0, 2, [None; 2]), vec![0; 128 * 64]);
            for (row, values) in (0..).zip(sample.chunks_mut(64)) {
                noise.fill_row(Hex::new(0, row * 7), values);
            }
            Self::of(sample.into_iter())
        })
    }

    fn bin(value: u16) -> usize {
        usize::from(value >> 4)
    }

    fn rank(&self, value: u16) -> u16 {
        self.0[Self::bin(value)]
    }
}

/// How far inland a cell lies, by an arch along each axis that is 1 in the middle and 0 at the rim.
struct Dome {
    /// The product of the arches, which is 0 all round the rim.
    product: i64,
    /// Their mean, whose contours are round.
    mean: i64,
}

impl Dome {
    /// Joined edges are no rim.
    #[inline]
    fn at(shape: Shape, cell: Hex, periods: [Option<u32>; 2]) -> Self {
        let arch = |(along, last): (i64, i64)| {
            let part = i64::from((along * ONE) as u32 / last.max(1) as u32);
            4 * part * (ONE - part) / ONE
        };
        if let Shape::Hexagon { radius } = shape {
            let across = |axis: i32| (i64::from(axis) + i64::from(radius), 2 * i64::from(radius));
            let [q, r, s] = [cell.q, cell.r, cell.q + cell.r].map(across).map(arch);
            return Self { product: q * r / ONE * s / ONE, mean: (q + r + s) / 3 };
        }
        let place = shape.place(cell);
        let [x, y] =
            [0, 1].map(|axis| if periods[axis].is_some() { ONE } else { arch(place[axis]) });
        Self { product: x * y / ONE, mean: (x + y) / 2 }
    }

    /// Nearly 1, but for a steep fall to 0 at the rim.
    #[inline]
    fn shoulder(&self) -> i64 {
        let cube = (ONE - self.product).pow(3) / (ONE * ONE);
        ONE - (cube * cube / ONE).pow(2) / ONE
    }

    /// The noise keeps most of its sway, so that the coast has bays and capes. Two sides that face
    /// each other need land between them.
    #[inline]
    fn island(&self, noise: i64, is_symmetric: bool) -> i64 {
        let middle = if is_symmetric { self.product.pow(2) / ONE * 11 / 16 } else { 0 };
        ((2 * noise + self.mean) / 3).max(middle) * self.shoulder() / ONE
    }
}

/// The value between the four nearest of `rows`, for a cell's column and row out of the last.
fn stretched(rows: &[Vec<f64>], [across, down]: [(i64, i64); 2]) -> i64 {
    let blend = |(along, last): (i64, i64), len: usize, value: &dyn Fn(usize) -> i64| {
        let position = along * (len as i64 - 1) * ONE / last.max(1);
        let (first, part) = ((position / ONE) as usize, position % ONE);
        (value(first) * (ONE - part) + value((first + 1).min(len - 1)) * part) / ONE
    };
    let in_row = |row: &[f64]| blend(across, row.len(), &|at| (row[at] * ONE as f64) as i64);
    blend(down, rows.len(), &|at| in_row(&rows[at]))
}
