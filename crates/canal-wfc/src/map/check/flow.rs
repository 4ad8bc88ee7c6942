//! The shape of each network: where it drains, that it runs downhill, and that it has no loop.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Findings, Place, Subject};
use crate::map::net::{Net, Node};
use crate::{Network, Rule};

impl Subject<'_> {
    /// Notes each piece of `net` that has a loop or no drain, if its rules forbid that.
    pub(super) fn check_pieces(&self, network: &Network, net: &Net<'_>, findings: &mut Findings) {
        let drains = network.drains_to().map(|names| self.tiles.selected(names));
        let is_drain = |node: Node| {
            drains.as_ref().is_none_or(|drains| drains[usize::from(self.at(node.slot()).tile)])
        };
        let (mut trail, mut mouths) = (net.trail(), Vec::new());
        for start in net.nodes() {
            if net.is_reached(&trail, start) {
                continue;
            }
            let (mut nodes, mut link_ends, mouths_before) = (0, 0, mouths.len());
            net.flood(start, &mut trail, |node| {
                (nodes, link_ends) = (nodes + 1, link_ends + net.links(node).count());
                mouths.extend(is_drain(node).then_some(node));
                true
            });
            let (place, piece) = (Place::Cell(start.slot()), || self.piece(network, start));
            if mouths.len() == mouths_before {
                let message = || format!("{} holds no tile of drains_to", piece());
                findings.note(Rule::DrainsTo, place, message);
            }
            if !network.loops() && link_ends / 2 >= nodes {
                findings.note(Rule::Loops, place, || format!("{} has a loop", piece()));
            }
        }
        if let Some(field) = network.downhill().and_then(|name| self.config.field_index(name)) {
            self.check_downhill(network, net, (field, mouths), findings);
        }
    }

    /// Works up from the drains, keeping for each node the highest value on its best way down.
    fn check_downhill(
        &self,
        network: &Network,
        net: &Net<'_>,
        (field, mouths): (usize, Vec<Node>),
        findings: &mut Findings,
    ) {
        let value = |node: Node| self.fields.at(field, node.slot());
        let mut queue: BinaryHeap<_> = mouths.into_iter().map(|n| Reverse((value(n), n))).collect();
        let (mut gets_down, mut blocked) = (vec![false; net.len()], Vec::new());
        while let Some(Reverse((highest, node))) = queue.pop() {
            if std::mem::replace(&mut gets_down[net.index(node)], true) {
                continue;
            }
            for (_, above) in net.links(node) {
                if highest <= value(above) + Network::MAX_RISE {
                    queue.push(Reverse((highest.max(value(above)), above)));
                } else {
                    blocked.push((above, highest));
                }
            }
        }
        for (node, highest) in blocked.into_iter().filter(|&(n, _)| !gets_down[net.index(n)]) {
            findings.note(Rule::Downhill, Place::Cell(node.slot()), || {
                let [from, to] = [value(node), highest].map(|value| f64::from(value) / 1000.0);
                format!("{} must climb from {from} to {to} to drain", self.piece(network, node))
            });
        }
    }

    fn piece(&self, network: &Network, node: Node) -> String {
        format!("the {} of {}", network.label(), self.name(node.slot()))
    }
}
