//! What a game asks of a map's land: its fields, and how high it stands.

use hexgeo::{Direction, Hex};

use super::Map;
use crate::fields::{FULL, level_of};
use crate::lattice::{Lattice, Slot, sides};
use crate::tiles::Entry;

/// The height in levels that a value of the relief's field stands for. Rounded, it gives each level
/// an equal share of the values.
fn height_of(value: u16, levels: u8) -> f64 {
    f64::from(value) / f64::from(FULL) * f64::from(levels) - 0.5
}

/// Gives each cell that has no levelled side the level of the relief's `values`, or as near to that
/// as the canals let it: beside one it has the canal's level, and a step further it is within one.
pub(crate) fn lay_land<'t>(
    lattice: &Lattice,
    entry: impl Fn(Slot) -> &'t Entry,
    (values, count): (&[u16], u8),
    levels: &mut [u8],
) {
    let span = |entry: &Entry| {
        entry.rise.iter().fold([0, 0], |[low, high], &by| [by.min(low), by.max(high)])
    };
    let mut bounds = vec![[0, count as i8 - 1]; lattice.slot_count()];
    let mut narrow = |slot: Slot, [low, high]: [i8; 2]| {
        bounds[slot] = [bounds[slot][0].max(low), bounds[slot][1].min(high)]
    };
    for slot in lattice.cells().filter(|&slot| entry(slot).levelled != 0) {
        let [low, high] = span(entry(slot)).map(|by| by + levels[slot] as i8);
        for near in sides(lattice.inward(slot)).map(|side| lattice.beside(slot, side)) {
            narrow(near, [low, high]);
            if entry(near).levelled == 0 {
                (0..6).for_each(|side| narrow(lattice.beside(near, side), [low - 1, high + 1]));
            }
        }
    }
    for slot in lattice.cells().filter(|&slot| entry(slot).levelled == 0) {
        let ([low, high], own) = (bounds[slot], level_of(values[slot], count) as i8);
        let level = if low <= high { own.clamp(low, high) } else { low.midpoint(high) };
        let [below, above] = if entry(slot).rise == [0; 6] { [0; 2] } else { span(entry(slot)) };
        levels[slot] = level.min(count as i8 - 1 - above).max(-below) as u8;
    }
}

impl Map {
    /// The value of a field at a cell, from 0 to 1 in thousandths; `None` if there is no such field
    /// or cell.
    pub fn field(&self, name: &str, cell: Hex) -> Option<f64> {
        let value = self.fields.at(self.config.field_index(name)?, self.lattice.slot(cell)?);
        Some(f64::from(value) / f64::from(FULL))
    }

    /// How high the middle of a cell stands, in levels. A cell with a levelled side stands at the
    /// mean height of those sides. Under `relief`, any other follows the field smoothly, within half
    /// a level of its [`level`](Self::level).
    pub fn height(&self, cell: Hex) -> Option<f64> {
        let (slot, level) = (self.lattice.slot(cell)?, f64::from(self.level(cell)?));
        let entry = &self.tiles.table()[usize::from(self.cells[slot])];
        let relief = self.config.relief().and_then(|name| self.config.field_index(name));
        let height = match relief {
            _ if entry.levelled != 0 => {
                let rises = sides(entry.levelled).map(|side| f64::from(entry.rise[side]));
                level + rises.sum::<f64>() / f64::from(entry.levelled.count_ones())
            }
            Some(field) => height_of(self.fields.at(field, slot), self.level_count())
                .clamp(level - 0.5, level + 0.5)
                .clamp(0.0, f64::from(self.level_count() - 1)),
            None => level,
        };
        Some((height * 1000.0).round() / 1000.0)
    }

    /// The cells of the [`path`](Self::path) at which a boat goes through a lock: where it leaves
    /// at another height than it came in at, or in a set without any rise, at a `lock` socket.
    pub fn path_locks(&self) -> Option<Vec<Hex>> {
        let gate = self.tiles.socket("lock").filter(|_| !self.tiles.has_rise());
        let is_lock = |&(cell, ends): &(Hex, [Direction; 2])| {
            self.get(cell).is_some_and(|variant| {
                variant.rise(ends[0]) != variant.rise(ends[1])
                    || ends.iter().any(|&side| Some(variant.socket(side)) == gate)
            })
        };
        Some(self.path_steps()?.into_iter().filter(is_lock).map(|step| step.0).collect())
    }

    /// Each cell of the path, with the sides by which the path enters it and leaves it.
    pub(crate) fn path_steps(&self) -> Option<Vec<(Hex, [Direction; 2])>> {
        let (path, exit) = (self.path()?, self.exit()?.direction);
        let (sockets, mut from) = (self.config.route_sockets(&self.tiles), self.entry()?.direction);
        let step = |(index, &cell): (usize, &Hex)| {
            let (variant, onward) = (self.get(cell)?, path.get(index + 1).copied());
            let leads_on = |&side: &Direction| {
                onward.is_some()
                    && self.neighbour(cell, side) == onward
                    && sockets.contains(variant.socket(side).index)
            };
            let to = variant.channel(from).iter().find(leads_on).unwrap_or(exit);
            Some((cell, [std::mem::replace(&mut from, to.opposite()), to]))
        };
        path.iter().enumerate().map(step).collect()
    }
}
