//! What must be joined: the ports, the waypoints, all water, and each network.

use super::{Findings, Place, Subject};
use crate::Rule;
use crate::lattice::{Gate, Slot};
use crate::map::net::{Net, Node, Trail};

impl Subject<'_> {
    pub(super) fn check_water(&self, findings: &mut Findings) {
        let (config, net) = (
            self.config,
            Net::new(self.tiles, self.lattice, self.cells, self.config.route_sockets(self.tiles)),
        );
        let node = |gate: Gate| net.node(gate.slot, gate.side);
        let ends = self.gates[0].map(node).zip(self.gates[1].map(node));
        let mut single = config.require_single_water_component();
        if single && config.path_sockets().is_some() {
            let water = Net::water(self.tiles, self.lattice, self.cells);
            self.check_whole(&water, (Rule::SingleWaterComponent, "water"), findings);
            single = false;
        }
        let start = ends.map(|ends| ends.0).or_else(|| single.then(|| net.nodes().next())?);
        if let Some(start) = start {
            let mut trail = net.trail();
            net.flood(start, &mut trail, |_| true);
            match ends {
                Some((_, exit)) if net.is_reached(&trail, exit) => {
                    findings.path = Some(self.hexes(&net.way(&trail, exit)));
                }
                Some((entry, exit)) if config.require_entry_exit_path() => {
                    let message = || self.no_way(entry.slot(), exit.slot());
                    findings.note(Rule::EntryExitPath, Place::Key("exit"), message);
                }
                _ => {}
            }
            if single {
                let rule = Rule::SingleWaterComponent;
                self.note_strays(&net, start, trail, (rule, "water"), findings);
            }
        }
        self.check_waypoints(&net, findings);
        let (least, found) = (config.min_path_length(), findings.path.as_ref().map_or(0, Vec::len));
        if found < least as usize {
            findings.note(Rule::MinPathLength, Place::Key("path"), || {
                format!("the path has {found} cells, and min_path_length is {least}")
            });
        }
        if let Some(most) = config.max_path_length().filter(|&most| found > most as usize) {
            findings.note(Rule::MaxPathLength, Place::Key("path"), || {
                format!("the path has {found} cells, and max_path_length is {most}")
            });
        }
    }

    /// Finds the path through the waypoints, in place of the direct one.
    fn check_waypoints(&self, net: &Net<'_>, findings: &mut Findings) {
        let waypoints = self.config.waypoints().iter().filter_map(|&cell| self.lattice.slot(cell));
        let mut stops: Vec<Vec<Node>> = Vec::new();
        for slot in waypoints {
            stops.push(net.nodes_of(slot).collect());
            if net.nodes_of(slot).next().is_none() {
                let message = || format!("a waypoint is dry: {}", self.name(slot));
                findings.note(Rule::Waypoints, Place::Cell(slot), message);
            }
        }
        if stops.is_empty() || stops.iter().any(Vec::is_empty) {
            return;
        }
        let [entry, exit] = self.gates.map(|gate| gate.map(|g| vec![net.node(g.slot, g.side)]));
        let stops: Vec<Vec<Node>> = entry.into_iter().chain(stops).chain(exit).collect();
        match net.tour(&stops) {
            Ok(way) => findings.path = findings.path.as_ref().map(|_| self.hexes(&way)),
            Err(stop) => {
                let [from, to] = [stop - 1, stop].map(|stop| stops[stop][0].slot());
                let message =
                    || format!("on the way through the waypoints, {}", self.no_way(from, to));
                findings.note(Rule::Waypoints, Place::Cell(to), message);
            }
        }
    }

    pub(super) fn check_networks(&self, findings: &mut Findings) {
        for network in self.config.networks() {
            let net = Net::new(
                self.tiles,
                self.lattice,
                self.cells,
                self.tiles.sockets_named(network.sockets()),
            );
            if network.drains_to().is_none() {
                self.check_whole(&net, (Rule::Networks, &network.label()), findings);
            }
            if network.drains_to().is_some() || !network.loops() {
                self.check_pieces(network, &net, findings);
            }
        }
    }

    fn check_whole(&self, net: &Net<'_>, what: (Rule, &str), findings: &mut Findings) {
        let Some(start) = net.nodes().next() else { return };
        let mut trail = net.trail();
        net.flood(start, &mut trail, |_| true);
        self.note_strays(net, start, trail, what, findings);
    }

    /// Notes each part of `net` that the flood from `start` has not reached.
    fn note_strays(
        &self,
        net: &Net<'_>,
        start: Node,
        mut trail: Trail,
        (rule, what): (Rule, &str),
        findings: &mut Findings,
    ) {
        if self.lattice.origin().is_some() {
            return self.note_cut_off(net, (rule, what), findings);
        }
        net.nodes().for_each(|node| {
            if !net.is_reached(&trail, node) && !findings.is_full() {
                net.flood(node, &mut trail, |_| true);
                findings.note(rule, Place::Cell(node.slot()), || {
                    let (here, there) = (self.name(node.slot()), self.name(start.slot()));
                    format!("the {what} of {here} is not joined to {there}")
                });
            }
        });
    }

    fn no_way(&self, from: Slot, to: Slot) -> String {
        format!("no {} leads from {} to {}", self.way(), self.name(from), self.name(to))
    }

    fn hexes(&self, way: &[Node]) -> Vec<hexgeo::Hex> {
        way.iter().map(|node| self.lattice.hex(node.slot())).collect()
    }
}
