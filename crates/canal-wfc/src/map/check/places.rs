//! Where tiles may stand: levels, the rim, barred areas and spacing.

use hexgeo::{Direction, Hex};

use super::{Findings, Place, Subject};
use crate::lattice::{Slot, opposite, sides};
use crate::{Area, Rule, Spacing};

impl Subject<'_> {
    fn level(&self, slot: Slot) -> i32 {
        self.levels.get(slot).map_or(0, |&level| level.into())
    }

    fn height(&self, slot: Slot, side: usize) -> i32 {
        self.level(slot) + i32::from(self.at(slot).rise[side])
    }

    pub(super) fn check_levels(&self, findings: &mut Findings) {
        let wanted = [("entry", self.config.entry_level()), ("exit", self.config.exit_level())];
        for ((key, wanted), gate) in wanted.into_iter().zip(self.gates) {
            let found = gate.map(|gate| self.height(gate.slot, gate.side));
            if let Some((wanted, found)) = wanted.zip(found)
                && found != i32::from(wanted)
            {
                findings.note(Rule::Levels, Place::Key(key), || {
                    format!("the {key} is at height {found}, and the config puts it at {wanted}")
                });
            }
        }
        if self.levels.is_empty() && !self.tiles.has_rise() {
            return;
        }
        let (lattice, top) = (self.lattice, i32::from(self.config.level_count(self.tiles)) - 1);
        let span =
            |rise: [i8; 6]| rise.iter().fold([0, 0], |[low, high], &r| [r.min(low), r.max(high)]);
        let spans: Vec<[i8; 2]> = self.tiles.table().iter().map(|entry| span(entry.rise)).collect();
        for slot in lattice.cells() {
            let heights =
                spans[usize::from(self.cells[slot])].map(|r| self.level(slot) + i32::from(r));
            if let Some(found) = heights.into_iter().find(|height| !(0..=top).contains(height)) {
                findings.note(Rule::Levels, Place::Cell(slot), || {
                    format!("{} reaches height {found}, outside levels 0 to {top}", self.name(slot))
                });
            }
            for side in sides(self.at(slot).levelled & lattice.inward(slot) & 0b11_0001) {
                let (next, back) = (lattice.beside(slot, side), opposite(side));
                let (ours, theirs) = (self.height(slot, side), self.height(next, back));
                if ours != theirs && self.at(next).levelled >> back & 1 == 1 {
                    findings.note(Rule::Levels, Place::Cell(slot), || {
                        let (here, there) = (self.name(slot), self.name(next));
                        format!("height {ours} on {here} meets height {theirs} on {there}")
                    });
                }
            }
        }
    }

    pub(super) fn check_rim(&self, findings: &mut Findings) {
        let Some(allowed) = self.config.rim().map(|names| self.tiles.sockets_named(names)) else {
            return;
        };
        let allowed = allowed | self.config.route_sockets(self.tiles);
        for slot in self.lattice.cells() {
            for side in sides(self.lattice.boundary(slot) & !self.at(slot).wet) {
                let socket = self.at(slot).sockets[side];
                if !allowed.contains(socket) {
                    findings.note(Rule::Rim, Place::Cell(slot), || {
                        let socket = &self.tiles.sockets()[usize::from(socket)];
                        let (side, here) = (Direction::ALL[side].name(), self.name(slot));
                        format!("{socket} faces the boundary {side} of {here}, and is not in rim")
                    });
                }
            }
        }
    }

    pub(super) fn check_areas(&self, findings: &mut Findings) {
        let (lattice, mut noises) = (self.lattice, 0..);
        for (index, biome) in self.config.biomes().iter().enumerate() {
            let patches = match biome.area() {
                Area::Noise(noise) => noises
                    .next()
                    .map(|nth| noise.patches(self.config.seed(), nth, lattice.periods())),
                _ => None,
            };
            if !biome.is_barring() {
                continue;
            }
            let only = biome.only().map(|only| self.tiles.selected(only));
            let never = self.tiles.selected(biome.never());
            let barring = |slot: Slot| match usize::from(self.at(slot).tile) {
                tile if never[tile] => Some("never"),
                tile if only.as_ref().is_some_and(|only| !only[tile]) => Some("only"),
                _ => None,
            };
            let mut covered = vec![0; if patches.is_some() { lattice.slot_count() } else { 0 }];
            patches
                .iter()
                .for_each(|it| it.mark(lattice, self.config.is_symmetric(), &mut covered, 1));
            let covered =
                (0..covered.len()).filter(|&slot| covered[slot] == 1 && lattice.is_cell(slot));
            let bands = self.config.bands_of(biome);
            let is_banded = |&slot: &Slot| {
                barring(slot).is_some()
                    && bands
                        .iter()
                        .all(|(field, band)| band.contains(&self.fields.at(*field, slot)))
            };
            let banded = lattice
                .cells()
                .take(if bands.is_empty() { 0 } else { usize::MAX })
                .filter(is_banded);
            for slot in biome.area().slots(lattice).into_iter().chain(covered).chain(banded) {
                if let Some(key) = barring(slot) {
                    let message =
                        || format!("{} is barred by biomes[{index}].{key}", self.name(slot));
                    findings.note(Rule::Areas, Place::Cell(slot), message);
                }
            }
        }
    }

    pub(super) fn check_spacing(&self, findings: &mut Findings) {
        let rules = self.config.spacing();
        let names: Vec<String> =
            rules.iter().flat_map(|rule| [rule.tiles(), rule.from()].concat()).collect();
        let flags = self.tiles.selected(&names);
        let cells = self.lattice.cells().take(if rules.is_empty() { 0 } else { usize::MAX });
        let spaced = cells.filter(|&slot| flags[usize::from(self.at(slot).tile)]);
        let spaced: Vec<(Slot, Hex)> = spaced.map(|slot| (slot, self.lattice.hex(slot))).collect();
        for (index, rule) in rules.iter().enumerate() {
            self.check_gap(index, rule, &spaced, findings);
        }
    }

    /// `spaced` are the cells that any rule speaks of, row by row.
    fn check_gap(
        &self,
        index: usize,
        rule: &Spacing,
        spaced: &[(Slot, Hex)],
        findings: &mut Findings,
    ) {
        let (lattice, reach) = (self.lattice, rule.min() as i32 - 1);
        let holding = |names: &[String]| {
            let flags = self.tiles.selected(names);
            spaced.iter().copied().filter(move |&(slot, _)| flags[usize::from(self.at(slot).tile)])
        };
        // For each row, the `q` of each cell to keep away from, in order.
        let (mut rows, top) = (vec![Vec::new(); lattice.rows().len()], lattice.rows()[0].first.r);
        holding(rule.from()).for_each(|(_, cell)| rows[(cell.r - top) as usize].push(cell.q));
        let near = |centre: Hex, own: Hex| {
            (-reach..=reach).find_map(|down| {
                let row: &Vec<i32> = rows.get(usize::try_from(centre.r + down - top).ok()?)?;
                let (low, high) = (centre.q - reach - down.min(0), centre.q + reach - down.max(0));
                let within =
                    row[row.partition_point(|&q| q < low)..].iter().take_while(|&&q| q <= high);
                within.map(|&q| Hex::new(q, centre.r + down)).find(|&other| other != own)
            })
        };
        let shifts = lattice.shifts();
        holding(rule.tiles()).for_each(|(slot, cell)| {
            let found =
                shifts.iter().find_map(|by| near(Hex::new(cell.q + by.q, cell.r + by.r), cell));
            if let Some(other) = found.and_then(|other| lattice.slot(other)) {
                findings.note(Rule::Spacing, Place::Cell(slot), || {
                    let (here, there, min) = (self.name(slot), self.name(other), rule.min());
                    format!("{here} is nearer to {there} than the {min} steps of spacing[{index}]")
                });
            }
        });
    }
}
