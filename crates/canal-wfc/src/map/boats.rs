//! What a game asks of a map's water: routes for boats, and pounds.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use hexgeo::Hex;

use super::Map;
use super::net::{Net, Node};
use crate::lattice::sides;
use crate::tiles::Entry;

/// A boat's way between two cells, from [`Map::route`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    cells: Vec<Hex>,
    locks: Vec<Hex>,
    cost: u64,
}

impl Route {
    /// The cells from the start to the goal, both included. A cell appears twice if the boat passes
    /// it by two channels.
    pub fn cells(&self) -> &[Hex] {
        &self.cells
    }

    /// The cells whose lock the boat goes through, in order.
    pub fn locks(&self) -> &[Hex] {
        &self.locks
    }

    /// One for each step, and the cost of each lock.
    pub fn cost(&self) -> u64 {
        self.cost
    }
}

/// Water that a boat can travel without going through a lock, from [`Map::pounds`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pound {
    level: u8,
    cells: Vec<Hex>,
}

impl Pound {
    /// The height of its water.
    pub fn level(&self) -> u8 {
        self.level
    }

    /// Its cells, row by row. A lock is in the pound on each side of it, and an aqueduct in the
    /// pound of each channel.
    pub fn cells(&self) -> &[Hex] {
        &self.cells
    }
}

impl Map {
    /// A cheapest route by water, where a step costs 1 and a lock `lock_cost` more. `None` if
    /// either cell is dry or off the map, or no water joins them.
    ///
    /// A boat goes through a lock where it leaves a cell at another height than it came in at. In a
    /// set without any rise, each cell with a `lock` socket is a lock. A boat keeps to its channel,
    /// crosses no shore, and goes across joined edges.
    ///
    /// ```
    /// use canal_wfc::{Config, TileSet};
    ///
    /// let map = canal_wfc::generate(&TileSet::waterways(), &Config::default())?;
    /// let (from, to) = (map.entry().unwrap().cell, map.exit().unwrap().cell);
    /// let route = map.route(from, to, 5).unwrap();
    /// assert_eq!(route.cost() as usize, route.cells().len() - 1 + 5 * route.locks().len());
    /// # Ok::<(), canal_wfc::GenerateError>(())
    /// ```
    pub fn route(&self, from: Hex, to: Hex, lock_cost: u32) -> Option<Route> {
        let (net, start, goal) =
            (self.level_water(), self.lattice.slot(from)?, self.lattice.slot(to)?);
        // By cost and then by locks, so that even a free lock is not worked for nothing.
        let mut queue: BinaryHeap<_> =
            net.nodes_of(start).map(|node| Reverse(((0, 0), node, node))).collect();
        let mut came: HashMap<Node, Node> = HashMap::new();
        let (end, cost) = loop {
            let Reverse(((cost, locks), node, before)): Reverse<((u64, u32), _, _)> =
                queue.pop()?;
            if came.contains_key(&node) {
                continue;
            }
            came.insert(node, before);
            if node.slot() == goal {
                break (node, cost);
            }
            let side = net.sides(node).trailing_zeros() as usize;
            let channel = self.entry_at(node).joined[side];
            let locked = net.nodes_of(node.slot()).filter(|&other| net.sides(other) & channel != 0);
            let locked = locked.map(|next| ((cost + u64::from(lock_cost), locks + 1), next));
            let steps = net.links(node).map(|(_, next)| ((cost + 1, locks), next));
            let onward = steps.chain(locked).filter(|(_, next)| !came.contains_key(next));
            queue.extend(onward.map(|(cost, next)| Reverse((cost, next, node))));
        };
        let back = |node: &Node| Some(came[node]).filter(|before| before != node);
        let mut way: Vec<Hex> =
            std::iter::successors(Some(end), back).map(|n| self.lattice.hex(n.slot())).collect();
        way.reverse();
        let locks = way.windows(2).filter(|pair| pair[0] == pair[1]).map(|pair| pair[0]).collect();
        way.dedup();
        Some(Route { cells: way, locks, cost })
    }

    /// The stretches of water between locks, in the order of their first cells. See
    /// [`route`](Self::route) for what a lock is.
    pub fn pounds(&self) -> Vec<Pound> {
        let net = self.level_water();
        let (mut trail, mut pounds) = (net.trail(), Vec::new());
        for first in net.nodes() {
            if net.is_reached(&trail, first) {
                continue;
            }
            let mut slots = Vec::new();
            net.flood(first, &mut trail, |node| {
                slots.push(node.slot());
                true
            });
            slots.sort_unstable();
            slots.dedup();
            let rise = self.entry_at(first).rise[net.sides(first).trailing_zeros() as usize];
            let level = self.levels.get(first.slot()).unwrap_or(&0).saturating_add_signed(rise);
            pounds.push(Pound {
                level,
                cells: slots.into_iter().map(|slot| self.lattice.hex(slot)).collect(),
            });
        }
        pounds
    }

    fn entry_at(&self, node: Node) -> &Entry {
        &self.tiles.table()[usize::from(self.cells[node.slot()])]
    }

    /// The water, cut at every lock.
    fn level_water(&self) -> Net<'_> {
        let gate =
            self.tiles.socket("lock").filter(|_| !self.tiles.has_rise()).map(|lock| lock.index);
        let level_with = |entry: &Entry, side: usize| {
            let is_gate = |side: usize| Some(entry.sockets[side]) == gate;
            let is_level = |&other: &usize| {
                entry.rise[other] == entry.rise[side] && !is_gate(other) && !is_gate(side)
            };
            sides(entry.joined[side]).filter(is_level).fold(0, |mask, other| mask | 1 << other)
        };
        let wet = self.tiles.socket_set(|socket| socket.is_wet());
        Net::joined_by(&self.tiles, &self.lattice, &self.cells, wet, level_with)
    }
}
