//! The checker that every map passes, made or loaded. It reads the tile set and the config afresh
//! and shares nothing with the solvers but the grid's geometry.

mod flow;
mod joins;
mod places;
mod symmetry;
mod window;

use std::collections::BTreeSet;

use hexgeo::{Direction, Hex};
use hexgeo_files::text::{printable, quoted};

use crate::fields::Fields;
use crate::lattice::{Gate, Lattice, Slot, opposite, sides};
use crate::tiles::{Entry, SocketSet};
use crate::{Config, Count, Rule, TileSet};

pub(crate) struct Subject<'a> {
    pub(crate) tiles: &'a TileSet,
    pub(crate) config: &'a Config,
    pub(crate) lattice: &'a Lattice,
    /// The variant in each slot.
    pub(crate) cells: &'a [u16],
    /// The level in each slot; empty if all are 0.
    pub(crate) levels: &'a [u8],
    pub(crate) fields: &'a Fields,
    pub(crate) gates: [Option<Gate>; 2],
    /// The path that a file gives, which may be any of the shortest.
    pub(crate) path: Option<&'a [Hex]>,
}

/// Where in a map's file a fault shows.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Cell(Slot),
    Key(&'static str),
}

pub(super) struct Fault {
    pub(super) rule: Rule,
    pub(super) place: Place,
    pub(super) message: String,
}

pub(super) struct Findings {
    pub(super) faults: Vec<Fault>,
    most: usize,
    /// A shortest wet route from the entry, through the waypoints, to the exit.
    pub(super) path: Option<Vec<Hex>>,
}

impl Findings {
    fn is_full(&self) -> bool {
        self.faults.len() >= self.most
    }

    #[cold]
    fn note(&mut self, rule: Rule, place: Place, message: impl FnOnce() -> String) {
        if !self.is_full() {
            self.faults.push(Fault { rule, place, message: message() });
        }
    }
}

/// The first rule that a grid breaks.
pub(crate) fn broken_rule(subject: &Subject<'_>) -> Option<Rule> {
    subject.inspect(1).faults.first().map(|fault| fault.rule)
}

impl Subject<'_> {
    /// The cells at which up to `most` faults show, or `None` if it keeps every rule.
    pub(crate) fn faulty_cells(&self, most: usize) -> Option<Vec<Slot>> {
        let faults = self.inspect(most).faults;
        let cell =
            |fault: &Fault| if let Place::Cell(slot) = fault.place { Some(slot) } else { None };
        (!faults.is_empty()).then(|| faults.iter().filter_map(cell).collect())
    }

    /// Checks every rule, and keeps up to `most` faults.
    pub(super) fn inspect(&self, most: usize) -> Findings {
        let mut findings = Findings { faults: Vec::new(), most, path: None };
        self.check_edges(&mut findings);
        self.check_ports(&mut findings);
        self.check_water(&mut findings);
        self.check_pins(&mut findings);
        self.check_counts(&mut findings);
        self.check_levels(&mut findings);
        self.check_rim(&mut findings);
        self.check_areas(&mut findings);
        self.check_spacing(&mut findings);
        self.check_networks(&mut findings);
        self.check_path_counts(&mut findings);
        self.check_symmetry(&mut findings);
        findings
    }

    #[inline]
    fn at(&self, slot: Slot) -> &Entry {
        &self.tiles.table()[usize::from(self.cells[slot])]
    }

    fn name(&self, slot: Slot) -> String {
        let id = self.tiles.tiles()[usize::from(self.at(slot).tile)].id();
        format!("{} at {}", quoted(id), self.lattice.hex(slot))
    }

    /// The sides of a cell that have one of these sockets.
    fn sides_with(&self, slot: Slot, sockets: &SocketSet) -> u8 {
        let own = self.at(slot).sockets;
        (0..6).fold(0, |mask, side| mask | u8::from(sockets.contains(own[side])) << side)
    }

    /// What messages say that the path follows.
    fn way(&self) -> String {
        self.config
            .path_sockets()
            .map_or("water".into(), |names| printable(&names.join("/")).into())
    }

    /// Checks sockets and the boundary.
    fn check_edges(&self, findings: &mut Findings) {
        let (lattice, tiles) = (self.lattice, self.tiles);
        let route = self.config.route_sockets(tiles);
        for slot in lattice.cells() {
            let (here, boundary) = (self.at(slot), lattice.boundary(slot));
            for side in [0, 4, 5].into_iter().filter(|side| boundary >> side & 1 == 0) {
                let next = lattice.beside(slot, side);
                let pair = [here.sockets[side], self.at(next).sockets[opposite(side)]];
                if !tiles.met_by(pair[0]).contains(pair[1]) {
                    findings.note(Rule::Sockets, Place::Cell(slot), || {
                        let [ours, theirs] =
                            pair.map(|socket| &tiles.sockets()[usize::from(socket)]);
                        format!(
                            "{ours} on {} does not meet {theirs} on {}",
                            self.name(slot),
                            self.name(next)
                        )
                    });
                }
            }
            let open = if boundary == 0 {
                0
            } else {
                (here.wet | self.sides_with(slot, &route)) & boundary
            };
            if open != 0
                && self.config.disallow_unassigned_boundary_water()
                && !tiles.tiles()[usize::from(here.tile)].allow_as_boundary_port()
            {
                for side in
                    sides(open).filter(|&side| !self.gates.contains(&Some(Gate { slot, side })))
                {
                    findings.note(Rule::BoundaryWater, Place::Cell(slot), || {
                        let what =
                            if here.wet >> side & 1 == 1 { "water".into() } else { self.way() };
                        let side = Direction::ALL[side].name();
                        format!(
                            "{what} runs off the {side} side of {}, where there is no port",
                            self.name(slot)
                        )
                    });
                }
            }
        }
    }

    fn check_ports(&self, findings: &mut Findings) {
        let (config, route) = (self.config, self.config.route_sockets(self.tiles));
        let wanted = [("entry", config.entry_port()), ("exit", config.exit_port())];
        for ((key, given), gate) in wanted.into_iter().zip(self.gates) {
            let port = gate.map(|gate| self.lattice.port(gate));
            let faces_hole =
                |gate: Gate| self.lattice.is_hole(self.lattice.beside(gate.slot, gate.side));
            let fault = match (given, gate) {
                (Some(given), _) if port != Some(given) => {
                    format!("the config puts the {key} at {given}")
                }
                (None, None) if config.require_entry_exit_path() => format!("the map has no {key}"),
                (None, Some(_)) if !config.require_entry_exit_path() => {
                    format!("the config asks for no {key}")
                }
                (_, Some(gate)) if self.sides_with(gate.slot, &route) >> gate.side & 1 == 0 => {
                    format!(
                        "the {key} is dry: {} has no {} on that side",
                        self.name(gate.slot),
                        self.way()
                    )
                }
                (None, Some(gate))
                    if faces_hole(gate) && !self.lattice.outer_rim().contains(&gate) =>
                {
                    format!(
                        "the {key} is not on the outer rim, and the config does not put it there"
                    )
                }
                _ => continue,
            };
            findings.note(Rule::EntryExitPath, Place::Key(key), || fault);
        }
        if let [Some(entry), Some(exit)] = self.gates
            && entry.slot == exit.slot
        {
            let message = || format!("the entry and the exit are both on {}", self.name(exit.slot));
            findings.note(Rule::EntryExitPath, Place::Key("exit"), message);
        }
    }

    fn check_pins(&self, findings: &mut Findings) {
        for pin in self.config.pins() {
            let Some(slot) = self.lattice.slot(pin.cell()) else { continue };
            let found = self.tiles.variant_at(usize::from(self.cells[slot]));
            let meant = self.tiles.selection(pin.tile()).unwrap_or_default();
            if meant.binary_search(&self.at(slot).tile.into()).is_err()
                || pin.rotation().is_some_and(|r| r != found.rotation())
            {
                let turned =
                    pin.rotation().map_or(String::new(), |r| format!(" at rotation {}", r.steps()));
                let message = || {
                    format!(
                        "{} holds {found}, but is pinned to {}{turned}",
                        pin.cell(),
                        quoted(pin.tile())
                    )
                };
                findings.note(Rule::Sockets, Place::Cell(slot), message);
            }
        }
    }

    fn check_counts(&self, findings: &mut Findings) {
        let place = (Rule::Counts, "rows", "cells");
        self.check_tally(self.config.counts(), self.lattice.cells(), place, findings);
    }

    fn check_path_counts(&self, findings: &mut Findings) {
        let path = self.path.or(findings.path.as_deref()).unwrap_or_default();
        let counted = path.iter().filter(|_| !self.config.path_counts().is_empty());
        let slots: BTreeSet<Slot> = counted.filter_map(|&cell| self.lattice.slot(cell)).collect();
        let place = (Rule::PathCounts, "path", "cells of the path");
        self.check_tally(self.config.path_counts(), slots.into_iter(), place, findings);
    }

    fn check_tally(
        &self,
        counts: &[Count],
        slots: impl Iterator<Item = Slot>,
        (rule, key, cells): (Rule, &'static str, &str),
        findings: &mut Findings,
    ) {
        if counts.is_empty() {
            return;
        }
        let mut placed = vec![0_u32; self.tiles.tiles().len()];
        slots.for_each(|slot| placed[usize::from(self.at(slot).tile)] += 1);
        for count in counts {
            let counted = self.tiles.selected(count.tiles());
            let found: u32 = placed.iter().zip(counted).map(|(&n, is)| n * u32::from(is)).sum();
            let bound = match count.max() {
                _ if found < count.min() => format!("at least {}", count.min()),
                Some(max) if found > max => format!("at most {max}"),
                _ => continue,
            };
            findings.note(rule, Place::Key(key), || {
                format!("{found} {cells} hold {}, and the config asks for {bound}", count.subject())
            });
        }
    }
}
