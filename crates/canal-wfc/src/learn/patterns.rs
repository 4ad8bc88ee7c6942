//! The patterns of a sample, and the sockets by which they overlap.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use hexgeo::{Direction, Hex, Rotation};
use indexmap::{IndexMap, IndexSet};

use super::Pattern;
use super::sample::{Samples, Symbol};
use crate::TileSet;
use crate::disjoint::DisjointSets;

/// The socket kinds that a set may have beside the standard ones.
const MOST_SOCKETS: usize = TileSet::MAX_SOCKETS - 6;

impl Pattern {
    /// Its cells, from the one that its tile shows.
    ///
    /// That cell is in both of a rhombus's triangles. So even at a map's rim, any three cells that
    /// meet at a corner lie in the pattern of one of them.
    fn cells(self) -> Vec<Hex> {
        use Direction::{East, SouthEast, SouthWest};
        let around: &[Direction] = match self {
            Self::Hexagon => &Direction::ALL,
            Self::Rhombus => &[East, SouthEast, SouthWest],
            Self::Triangle => &[East, SouthEast],
            Self::Pair => &[],
        };
        [Hex::ORIGIN].into_iter().chain(around.iter().map(|side| side.offset())).collect()
    }
}

/// One pattern, as a tile.
#[derive(Clone)]
pub(super) struct Learned {
    /// What its first cell shows.
    pub(super) symbol: Symbol,
    /// How often it occurs.
    pub(super) count: u32,
    pub(super) sockets: [usize; 6],
}

/// The tiles for one size of pattern.
#[derive(Clone)]
pub(super) struct Model {
    pub(super) tiles: Vec<Learned>,
    /// The sockets that meet each other; none if each meets itself.
    pub(super) mates: BTreeSet<[usize; 2]>,
    /// Whether a set's limits left out more than a tenth of the sample.
    pub(super) is_cut: bool,
}

/// How often each window of `cells` occurs, commonest first. `turns` gives what each symbol
/// becomes at each rotation, if turned windows count too.
fn count(
    samples: &Samples<'_>,
    cells: &[Hex],
    turns: Option<&[[Symbol; 6]]>,
) -> IndexMap<Vec<Symbol>, u32> {
    let (mut counts, mut turned) = (IndexMap::<Vec<Symbol>, u32>::new(), Vec::new());
    for &rotation in &Rotation::ALL[..if turns.is_some() { 6 } else { 1 }] {
        let offsets: Vec<Hex> = cells.iter().map(|cell| cell.rotated(-rotation)).collect();
        let turn = |&symbol: &Symbol| {
            turns.map_or(symbol, |turns| turns[symbol as usize][usize::from(rotation.steps())])
        };
        samples.each_window(&offsets, |window| {
            turned.clear();
            turned.extend(window.iter().map(turn));
            match counts.get_mut(&turned) {
                Some(count) => *count = count.saturating_add(1),
                None => drop(counts.insert(turned.clone(), 1)),
            }
        });
    }
    counts.sort_by_cached_key(|_, count| Reverse(*count));
    counts
}

/// For each socket, the first one that it can both reach and be reached from by these steps.
fn strong_components(steps: &[[usize; 2]]) -> Vec<Option<usize>> {
    let count = steps.iter().flatten().max().map_or(0, |last| last + 1);
    let mut next = [vec![Vec::new(); count], vec![Vec::new(); count]];
    for &[from, to] in steps {
        next[0][from].push(to);
        next[1][to].push(from);
    }
    let mut component = vec![None; count];
    for first in 0..count {
        if component[first].is_some() {
            continue;
        }
        let [forward, backward] = next.each_ref().map(|next| {
            let (mut reached, mut stack) = (vec![false; count], vec![first]);
            while let Some(socket) = stack.pop() {
                if component[socket].is_none() && !std::mem::replace(&mut reached[socket], true) {
                    stack.extend(&next[socket]);
                }
            }
            reached
        });
        (first..count)
            .filter(|&it| forward[it] && backward[it])
            .for_each(|it| component[it] = Some(first));
    }
    component
}

impl Model {
    pub(super) fn new(
        samples: &Samples<'_>,
        pattern: Pattern,
        turns: Option<&[[Symbol; 6]]>,
    ) -> Self {
        let model = match pattern {
            Pattern::Pair => Self::of_pairs(samples, turns),
            _ => Self::of_overlaps(count(samples, &pattern.cells(), turns), &pattern.cells()),
        };
        let model = model.without_dead_ends();
        let mass = |model: &Self| model.tiles.iter().map(|tile| u64::from(tile.count)).sum::<u64>();
        // A sample that is all one change, such as from sea to land, has little else.
        let recurring = model.mates.is_empty().then(|| model.clone().recurring());
        recurring.filter(|recurring| 4 * mass(recurring) >= 3 * mass(&model)).unwrap_or(model)
    }

    /// A socket stands for the cells that a pattern shares with its neighbour. Tiles are never
    /// turned, so the three axes can each use the same sockets for their own overlaps. If a set
    /// cannot hold all patterns, the rarest are left out.
    fn of_overlaps(counts: IndexMap<Vec<Symbol>, u32>, cells: &[Hex]) -> Self {
        // For each axis, the places of the shared cells in a pattern, and in the next one along.
        let shared = [0, 1, 2].map(|axis| {
            let in_next =
                |cell: Hex| cells.iter().position(|&it| it + Direction::ALL[axis].offset() == cell);
            let places = (0..cells.len()).filter_map(|place| Some((place, in_next(cells[place])?)));
            <[Vec<usize>; 2]>::from(places.unzip())
        });
        let (mut overlaps, mut tiles) = (<[IndexSet<Vec<Symbol>>; 3]>::default(), Vec::new());
        let all: u64 = counts.values().copied().map(u64::from).sum();
        for (window, count) in counts {
            let known = overlaps.each_ref().map(IndexSet::len);
            let sockets = [0, 1, 2, 3, 4, 5].map(|side| {
                let overlap =
                    shared[side % 3][side / 3].iter().map(|&place| window[place]).collect();
                overlaps[side % 3].insert_full(overlap).0
            });
            if sockets.iter().all(|&socket| socket < MOST_SOCKETS) {
                tiles.push(Learned { symbol: window[0], count, sockets });
            } else {
                overlaps
                    .iter_mut()
                    .zip(known)
                    .for_each(|(overlaps, known)| overlaps.truncate(known));
            }
            if tiles.len() == TileSet::MAX_VARIANTS {
                break;
            }
        }
        let kept: u64 = tiles.iter().map(|tile| u64::from(tile.count)).sum();
        Self { tiles, mates: BTreeSet::new(), is_cut: 10 * kept < 9 * all }
    }

    /// Each symbol has a socket of its own on each side, which meets those of its neighbours.
    fn of_pairs(samples: &Samples<'_>, turns: Option<&[[Symbol; 6]]>) -> Self {
        let mut symbols = count(samples, &[Hex::ORIGIN], turns);
        symbols.truncate(MOST_SOCKETS / 6);
        let mut mates = BTreeSet::new();
        for side in 0..3 {
            for pair in count(samples, &[Hex::ORIGIN, Direction::ALL[side].offset()], turns).keys()
            {
                let [a, b] = [0, 1].map(|end| symbols.get_index_of(&pair[end..=end]));
                mates.extend(a.zip(b).map(|(a, b)| [6 * a + side, 6 * b + side + 3]));
            }
        }
        let tile = |(nth, (symbol, count)): (usize, (Vec<Symbol>, u32))| Learned {
            symbol: symbol[0],
            count,
            sockets: std::array::from_fn(|side| 6 * nth + side),
        };
        Self { tiles: symbols.into_iter().enumerate().map(tile).collect(), mates, is_cut: false }
    }

    /// Keeps the tiles that a map can come back to along every axis, and of those the heaviest
    /// family that fit together. A region that the sample's rim cuts off shows how to begin it but
    /// not how to end it, and would spread over a large map.
    fn recurring(mut self) -> Self {
        loop {
            let before = self.tiles.len();
            for axis in 0..3 {
                let step = |tile: &Learned| [tile.sockets[axis + 3], tile.sockets[axis]];
                let component = strong_components(&self.tiles.iter().map(step).collect::<Vec<_>>());
                self.tiles.retain(|tile| component[step(tile)[0]] == component[step(tile)[1]]);
            }
            if self.tiles.len() == before {
                break;
            }
        }
        let mut families = DisjointSets::new(3 * MOST_SOCKETS);
        for tile in &self.tiles {
            (0..6)
                .map(|side| side % 3 * MOST_SOCKETS + tile.sockets[side])
                .reduce(|a, b| families.join(a, b));
        }
        let mut masses = vec![0_u64; 3 * MOST_SOCKETS];
        self.tiles
            .iter()
            .for_each(|tile| masses[families.find(tile.sockets[0])] += u64::from(tile.count));
        let heaviest = (0..masses.len()).max_by_key(|&family| masses[family]);
        self.tiles.retain(|tile| Some(families.find(tile.sockets[0])) == heaviest);
        self
    }

    /// Leaves out each tile beside which nothing fits on some side, such as one that was seen only
    /// at a sample's rim. No large map could hold it.
    fn without_dead_ends(mut self) -> Self {
        let is_paired = !self.mates.is_empty();
        loop {
            // For each socket, the sides on which some tile has it, and those on which it is met.
            let mut offered = vec![[false; 6]; MOST_SOCKETS];
            for tile in &self.tiles {
                (0..6).for_each(|side| offered[tile.sockets[side]][side] = true);
            }
            self.mates.retain(|pair| pair.iter().all(|&socket| offered[socket].contains(&true)));
            let mated: BTreeSet<usize> = self.mates.iter().flatten().copied().collect();
            let is_met = |socket: usize, side: usize| match is_paired {
                true => mated.contains(&socket),
                false => offered[socket][(side + 3) % 6],
            };
            let before = self.tiles.len();
            self.tiles.retain(|tile| (0..6).all(|side| is_met(tile.sockets[side], side)));
            if self.tiles.len() == before {
                return self;
            }
        }
    }
}
