//! What a patch must join besides matching sockets.
//!
//! Each test asks whether the goal can still be met, so it prunes a search early and is exact once
//! every cell's shape is settled.

use super::Patch;
use crate::disjoint::DisjointSets;
use crate::lattice::{Gate, sides};
use crate::solve::canvas::Canvas;

/// Which strands of a network the patch may hold.
#[derive(Clone, Debug, Default)]
pub(crate) enum Anchoring {
    #[default]
    Any,
    /// Only those that are joined to one of these edges.
    JoinedTo(Vec<usize>),
    /// At most one component.
    OneComponent,
}

/// The goal for one network. Edges have the [patch's numbers](Patch::edge).
#[derive(Clone, Debug, Default)]
pub(crate) struct NetworkGoal {
    pub(crate) network: usize,
    /// Edges known to be joined outside the patch.
    pub(crate) links: Vec<(usize, usize)>,
    /// Edges that must end up joined.
    pub(crate) pairs: Vec<(usize, usize)>,
    /// An edge that must end up joined to at least one of some others.
    pub(crate) reach: Option<(usize, Vec<usize>)>,
    pub(crate) anchoring: Anchoring,
    /// Where the network is tied to something beyond the patch: a strand outside it, or a terminal.
    pub(crate) anchors: Vec<(usize, Gate)>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Goal(pub(crate) Vec<NetworkGoal>);

impl Goal {
    /// The goal of splitting no component of a full grid, and stranding no new one.
    ///
    /// Anchors that are joined now must stay so. That is easier the more is known of how they are
    /// joined outside, so `sight` says for how many cells to follow a network from an anchor.
    pub(crate) fn keeping(
        canvas: &mut Canvas<'_>,
        patch: &Patch,
        mut sight: impl FnMut(usize, Gate) -> usize,
    ) -> Self {
        let mut goals = Vec::new();
        for network in 0..canvas.ties.len() {
            if canvas.ties[network].is_binding() {
                goals.push(NetworkGoal::keeping(canvas, patch, network, |at| sight(network, at)));
            }
        }
        Self(goals)
    }

    /// Every tie, for a patch that is the whole grid.
    pub(crate) fn of_grid(canvas: &Canvas<'_>, patch: &Patch) -> Self {
        let binding = canvas.ties.iter().enumerate().filter(|(_, ties)| ties.is_binding());
        let edge = |gate: Gate| Some(patch.edge(patch.place(canvas, gate.slot)?, gate.side));
        let goals = binding.map(|(network, ties)| {
            let groups = ties.groups.iter();
            let edges = groups.map(|all| all.iter().filter_map(|at| edge(at.gate()?)).collect());
            let edges: Vec<Vec<usize>> = edges.collect();
            let pairs = edges.iter().flat_map(|all| all.windows(2)).map(|two| (two[0], two[1]));
            let anchoring = match edges.concat() {
                _ if !ties.is_whole => Anchoring::Any,
                all if all.is_empty() => Anchoring::OneComponent,
                all => Anchoring::JoinedTo(all),
            };
            NetworkGoal { network, pairs: pairs.collect(), anchoring, ..NetworkGoal::default() }
        });
        Self(goals.collect())
    }

    /// Whether it is still within reach. It may narrow the wave, and uses `sets` as scratch.
    pub(super) fn pursue(
        &self,
        canvas: &mut Canvas<'_>,
        patch: &Patch,
        sets: &mut DisjointSets,
    ) -> bool {
        self.0.iter().all(|goal| goal.pursue(canvas, patch, sets))
    }
}

impl NetworkGoal {
    fn keeping(
        canvas: &mut Canvas<'_>,
        patch: &Patch,
        network: usize,
        mut sight: impl FnMut(Gate) -> usize,
    ) -> Self {
        let mut sets = DisjointSets::new(6 * patch.len());
        let (mut anchors, mut queue) = (Vec::new(), Vec::new());
        canvas.restart_flood(network);
        let mut marks = std::mem::take(&mut canvas.strand_marks);
        let mut work = 0;
        for (place, &slot) in patch.cells.iter().enumerate() {
            for side in (0..6).filter(|&side| patch.beside(place, side).is_none()) {
                let (edge, gate) = (patch.edge(place, side), Gate { slot, side });
                let Some(outside) = canvas.facing(network, gate) else { continue };
                anchors.push((edge, gate));
                let mut reach = |at: Gate, queue: &mut Vec<Gate>| {
                    let number = canvas.strand_number(network, at);
                    match marks.get(number) {
                        Some(other) => _ = sets.join(edge, other),
                        None => queue.extend(marks.visit(number, edge).then_some(at)),
                    }
                };
                queue.clear();
                reach(outside, &mut queue);
                let (sight, mut done) = (sight(gate), 0);
                while let Some(&at) = queue.get(done).filter(|_| done < sight) {
                    let onward = canvas.links(network, at);
                    let onward = onward.filter(|next| patch.place(canvas, next.slot).is_none());
                    onward.for_each(|next| reach(next, &mut queue));
                    done += 1;
                }
                work += done / 8;
            }
        }
        canvas.strand_marks = marks;
        canvas.meter.spend(work);
        let ties = &canvas.ties[network];
        for gate in ties.groups.iter().flatten().filter_map(|terminal| terminal.gate()) {
            let place = patch.place(canvas, gate.slot);
            anchors.extend(place.map(|place| (patch.edge(place, gate.side), gate)));
        }
        let roots = anchors.iter().map(|&(edge, _)| (edge, sets.find(edge)));
        let links = roots.filter(|(edge, root)| edge != root).collect();
        let mut has_strands = false;
        for (place, &slot) in patch.cells.iter().enumerate() {
            for strand in canvas.strands(network, slot).iter() {
                sides(strand).map(|side| patch.edge(place, side)).reduce(|a, b| sets.join(a, b));
                has_strands = true;
            }
        }
        let mut by_root: Vec<_> =
            anchors.iter().map(|&(edge, _)| (sets.find(edge), edge)).collect();
        by_root.sort_unstable();
        let joined = by_root.windows(2).filter(|two| two[0].0 == two[1].0);
        let pairs = joined.map(|two| (two[0].1, two[1].1)).collect();
        // A network that is absent from the whole grid may begin here, if that is what is asked.
        let bare = canvas.model.networks[network].bare;
        let begins = || {
            patch.demands.iter().any(|&demand| !canvas.wave.sets.meets(demand, bare))
                && canvas.lattice.cells().all(|slot| canvas.strands(network, slot).sides == 0)
        };
        let anchoring = if !ties.is_whole {
            Anchoring::Any
        } else if anchors.is_empty() && (has_strands || begins()) {
            Anchoring::OneComponent
        } else {
            Anchoring::JoinedTo(anchors.iter().map(|anchor| anchor.0).collect())
        };
        Self { network, links, pairs, reach: None, anchoring, anchors }
    }

    /// Takes the network off the sides where it could never be allowed.
    fn pursue(&self, canvas: &mut Canvas<'_>, patch: &Patch, sets: &mut DisjointSets) -> bool {
        let network = &canvas.model.networks[self.network];
        sets.reset(6 * patch.len());
        let mut certain = None;
        for (place, &slot) in patch.cells.iter().enumerate() {
            let domain = canvas.wave.domain(slot);
            let presence = canvas.wave.sets.presence(domain, self.network);
            let edges = |mask: u8| sides(mask).map(|side| patch.edge(place, side));
            certain = certain.or_else(|| edges(presence.certain).next());
            if network.has_crossings && presence.possible == presence.certain {
                let strands = canvas.strands(self.network, slot);
                if canvas.wave.must_be(slot, network.shape(strands)) {
                    strands.iter().for_each(|own| _ = edges(own).reduce(|a, b| sets.join(a, b)));
                    continue;
                }
            }
            edges(presence.possible).reduce(|a, b| sets.join(a, b));
        }
        self.links.iter().for_each(|&(a, b)| _ = sets.join(a, b));
        let reaches = |(from, to): &(usize, Vec<usize>)| to.iter().any(|&to| sets.same(*from, to));
        if !self.reach.as_ref().is_none_or(reaches)
            || !self.pairs.iter().all(|&(a, b)| sets.same(a, b))
        {
            return false;
        }
        let anchored = match (&self.anchoring, certain) {
            (Anchoring::Any, _) | (Anchoring::OneComponent, None) => return true,
            (Anchoring::OneComponent, Some(edge)) => sets.find(edge),
            (Anchoring::JoinedTo(edges), _) => {
                let none = sets.add();
                edges.iter().fold(none, |all, &edge| sets.join(all, edge))
            }
        };
        for (place, &slot) in patch.cells.iter().enumerate() {
            let domain = canvas.wave.domain(slot);
            for side in sides(canvas.wave.sets.presence(domain, self.network).possible) {
                if sets.find(patch.edge(place, side)) != anchored {
                    let without = canvas.wave.sets.not(network.on(side));
                    if !canvas.wave.restrict(slot, without) {
                        return false;
                    }
                }
            }
        }
        canvas.propagate()
    }
}
