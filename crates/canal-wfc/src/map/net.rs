//! A map's water, or one of its networks, as a graph whose nodes are the channels of its cells.

use std::collections::VecDeque;

use crate::TileSet;
use crate::lattice::{Lattice, Slot, opposite, sides};
use crate::tiles::{Entry, SocketSet};

/// One channel of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Node(u32);

impl Node {
    fn new(slot: Slot, channel: u8) -> Self {
        Self((slot as u32) << 3 | u32::from(channel))
    }

    pub(crate) fn slot(self) -> Slot {
        (self.0 >> 3) as Slot
    }

    fn channel(self) -> usize {
        (self.0 & 7) as usize
    }
}

/// The sides of a variant that belong to the net, by channel.
#[derive(Clone, Copy, Default)]
struct Channels {
    all: u8,
    count: u8,
    sides: [u8; 6],
    of_side: [u8; 6],
}

pub(crate) struct Net<'a> {
    lattice: &'a Lattice,
    cells: &'a [u16],
    variants: Vec<Channels>,
    /// The most channels in one variant.
    stride: usize,
}

/// For each node, the side by which a flood reached it.
pub(crate) struct Trail(Vec<u8>);

const UNREACHED: u8 = 0xFF;
const START: u8 = 6;

impl<'a> Net<'a> {
    /// The net of these sockets.
    pub(crate) fn new(
        tiles: &TileSet,
        lattice: &'a Lattice,
        cells: &'a [u16],
        sockets: SocketSet,
    ) -> Self {
        Self::joined_by(tiles, lattice, cells, sockets, |entry, side| entry.joined[side])
    }

    /// The same, where `joined` gives the sides of a variant that share a node with one side.
    pub(crate) fn joined_by(
        tiles: &TileSet,
        lattice: &'a Lattice,
        cells: &'a [u16],
        sockets: SocketSet,
        joined: impl Fn(&Entry, usize) -> u8,
    ) -> Self {
        let mut variants = vec![Channels::default(); tiles.table().len()];
        for (entry, channels) in tiles.table().iter().zip(&mut variants) {
            for side in (0..6).filter(|&side| sockets.contains(entry.sockets[side])) {
                let earlier = sides(joined(entry, side) & channels.all).next();
                let channel = earlier.map_or(channels.count, |other| channels.of_side[other]);
                channels.count = channels.count.max(channel + 1);
                channels.all |= 1 << side;
                channels.sides[usize::from(channel)] |= 1 << side;
                channels.of_side[side] = channel;
            }
        }
        let stride = variants.iter().map(|channels| channels.count).fold(1, u8::max).into();
        Self { lattice, cells, variants, stride }
    }

    pub(crate) fn water(tiles: &TileSet, lattice: &'a Lattice, cells: &'a [u16]) -> Self {
        Self::new(tiles, lattice, cells, tiles.socket_set(|socket| socket.is_wet()))
    }

    #[inline]
    fn at(&self, slot: Slot) -> &Channels {
        &self.variants[usize::from(self.cells[slot])]
    }

    /// The node that has this side; the cell's first if the side is not in the net.
    #[inline]
    pub(crate) fn node(&self, slot: Slot, side: usize) -> Node {
        Node::new(slot, self.at(slot).of_side[side])
    }

    #[inline]
    pub(crate) fn nodes_of(&self, slot: Slot) -> impl Iterator<Item = Node> + use<> {
        (0..self.at(slot).count).map(move |channel| Node::new(slot, channel))
    }

    /// Every node, row by row.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = Node> {
        self.lattice.cells().flat_map(|slot| self.nodes_of(slot))
    }

    /// A mask of the node's sides.
    #[inline]
    pub(crate) fn sides(&self, node: Node) -> u8 {
        self.at(node.slot()).sides[node.channel()]
    }

    /// The nodes joined to `node`, each with the side of `node` that leads there.
    #[inline]
    pub(crate) fn links(&self, node: Node) -> impl Iterator<Item = (usize, Node)> {
        sides(self.sides(node) & self.lattice.inward(node.slot())).filter_map(move |side| {
            let (next, back) = (self.lattice.beside(node.slot(), side), opposite(side));
            (self.at(next).all >> back & 1 == 1).then(|| (side, self.node(next, back)))
        })
    }

    /// The node's place in an array of [`len`](Self::len) values.
    #[inline]
    pub(crate) fn index(&self, node: Node) -> usize {
        node.slot() * self.stride + node.channel()
    }

    pub(crate) fn len(&self) -> usize {
        self.lattice.slot_count() * self.stride
    }

    pub(crate) fn trail(&self) -> Trail {
        Trail(vec![UNREACHED; self.len()])
    }

    #[inline]
    pub(crate) fn is_reached(&self, trail: &Trail, node: Node) -> bool {
        trail.0[self.index(node)] != UNREACHED
    }

    /// Spreads from `start` breadth first, for as long as `go_on` says so of each node reached.
    pub(crate) fn flood(
        &self,
        start: Node,
        trail: &mut Trail,
        mut go_on: impl FnMut(Node) -> bool,
    ) {
        let mut queue = VecDeque::from([start]);
        trail.0[self.index(start)] = START;
        let mut is_going = go_on(start);
        while is_going && let Some(node) = queue.pop_front() {
            let (slot, behind) = (node.slot(), 1 << trail.0[self.index(node)]);
            for side in sides(self.sides(node) & self.lattice.inward(slot) & !behind) {
                let (slot, back) = (self.lattice.beside(slot, side), opposite(side));
                // Where no cell has two channels, the trail can be read without the cell.
                let next =
                    if self.stride == 1 { Node::new(slot, 0) } else { self.node(slot, back) };
                if !self.is_reached(trail, next) && self.at(slot).all >> back & 1 == 1 {
                    trail.0[self.index(next)] = back as u8;
                    queue.push_back(next);
                    is_going &= go_on(next);
                }
            }
        }
    }

    /// The way that a flood took to `end`, from its start.
    pub(crate) fn way(&self, trail: &Trail, end: Node) -> Vec<Node> {
        let back = |&node: &Node| {
            let side = usize::from(trail.0[self.index(node)]);
            (side < 6).then(|| self.node(self.lattice.beside(node.slot(), side), opposite(side)))
        };
        let mut way: Vec<Node> = std::iter::successors(Some(end), back).collect();
        way.reverse();
        way
    }

    /// A shortest way through one node of each stop in turn, or the first stop that none reaches.
    pub(crate) fn tour(&self, stops: &[Vec<Node>]) -> Result<Vec<Node>, usize> {
        let (mut trail, mut seen) = (self.trail(), Vec::new());
        // The best way so far to each node of the latest stop.
        let mut ways: Vec<Vec<Node>> = stops[0].iter().map(|&node| vec![node]).collect();
        for (index, stop) in stops.iter().enumerate().skip(1) {
            let mut longer = Vec::new();
            for (&last, before) in ways.iter().filter_map(|way| way.split_last()) {
                let mut left = stop.len();
                self.flood(last, &mut trail, |node| {
                    seen.push(node);
                    left -= usize::from(stop.contains(&node));
                    left > 0
                });
                let reached = stop.iter().filter(|&&node| self.is_reached(&trail, node));
                longer.extend(reached.map(|&node| [before, &self.way(&trail, node)].concat()));
                seen.drain(..).for_each(|node| trail.0[self.index(node)] = UNREACHED);
            }
            longer.sort_by_key(|way| (way.last().copied(), way.len()));
            longer.dedup_by_key(|way| way.last().copied());
            ways = longer;
            if ways.is_empty() {
                return Err(index);
            }
        }
        ways.into_iter().min_by_key(Vec::len).ok_or(0)
    }
}
