//! The board as one flat array with an impassable rim.
//!
//! Even rows are stored one cell longer than odd rows. That makes each of the six steps a constant
//! offset on every row, and the rim makes bounds tests needless, so paths and sight lines are walked
//! by adding integers.

use std::ops::{Index, IndexMut, Range};
use std::sync::OnceLock;

use hexgeo::Direction;

use super::lines::{self, MAX_VISION, Node, VISIBLE};
use super::paths::onward_steps;
use crate::bearing::{Bearing, Spot};
use crate::ground::Ground;
use crate::{BoardSize, Player, Pos};

/// A place in the array: a hex of the board or of its rim.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell(pub(crate) u32);

impl Cell {
    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn offset(self, by: i32) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }

    /// The next cell on, coming from the adjacent cell `from`.
    pub(crate) const fn beyond(self, from: Self) -> Self {
        Self(2 * self.0 - from.0)
    }
}

/// The fixed geometry of a board.
#[derive(Debug)]
pub(crate) struct Shape {
    pub(crate) size: BoardSize,
    /// The offset of a step to the south-east.
    pub(crate) stride: i32,
    /// The offset of a step in each direction.
    pub(crate) steps: [i32; 6],
    /// [`onward_steps`].
    pub(super) onward: [[i32; 3]; 8],
    spots: Box<[Spot]>,
    fans: [OnceLock<Box<[Node<i32>]>>; MAX_VISION as usize + 1],
}

impl PartialEq for Shape {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
    }
}

impl Eq for Shape {}

impl Shape {
    pub(crate) fn new(size: BoardSize) -> Self {
        let (width, height) = (size.width() as i32, size.height() as i32);
        let stride = width + 3;
        let steps = Direction::ALL.map(|d| d.offset().q + d.offset().r * stride);
        let spots = (-2..=height + 1)
            .flat_map(|y| (-1..width + 2 - (y & 1)).map(move |x| Spot::of(Pos::new(x, y))));
        Self {
            size,
            stride,
            steps,
            onward: onward_steps(steps),
            spots: spots.collect(),
            fans: Default::default(),
        }
    }

    /// [`lines::fan`], with offsets into this board's array.
    pub(super) fn fan(&self, vision: u32) -> &[Node<i32>] {
        self.fans[vision as usize].get_or_init(|| {
            let nodes = lines::fan(vision).iter().map(|node| Node {
                offset: node.offset.q + node.offset.r * self.stride,
                weight: node.weight,
                behind: node.behind,
            });
            nodes.collect()
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.spots.len()
    }

    /// The cell of a hex that is known to be on the board.
    pub(crate) fn cell(&self, pos: Pos) -> Cell {
        let row = pos.y + 2;
        Cell((row * self.stride - (row >> 1) + pos.x + 1) as u32)
    }

    pub(crate) fn find(&self, pos: Pos) -> Option<Cell> {
        self.size.contains(pos).then(|| self.cell(pos))
    }

    /// The cells of the board, row by row.
    pub(crate) fn cells(&self) -> impl Iterator<Item = Cell> {
        (0..self.size.height() as i32).flat_map(|y| {
            let first = self.cell(Pos::new(0, y)).0;
            (first..first + self.size.width()).map(Cell)
        })
    }

    /// Where each row of the board lies in the array.
    pub(crate) fn rows(&self) -> impl Iterator<Item = Range<usize>> {
        let firsts = (0..self.size.height() as i32).map(|y| self.cell(Pos::new(0, y)).index());
        firsts.map(|first| first..first + self.size.width() as usize)
    }

    /// The cells of the board in the smallest rectangle that holds all within `radius` of two hexes.
    pub(crate) fn cells_near(&self, [a, b]: [Pos; 2], radius: u32) -> impl Iterator<Item = Cell> {
        let span = |a: i32, b: i32, side: u32| {
            ((a.min(b) - radius as i32).max(0), (a.max(b) + radius as i32).min(side as i32 - 1))
        };
        let (west, east) = span(a.x, b.x, self.size.width());
        let (north, south) = span(a.y, b.y, self.size.height());
        (north..south + 1).flat_map(move |y| {
            let first = self.cell(Pos::new(west, y)).0;
            (first..first + (east - west + 1) as u32).map(Cell)
        })
    }

    pub(crate) fn spot(&self, cell: Cell) -> Spot {
        self.spots[cell.index()]
    }

    pub(crate) fn pos(&self, cell: Cell) -> Pos {
        self.spot(cell).pos()
    }

    pub(crate) fn step(&self, cell: Cell, direction: Direction) -> Cell {
        cell.offset(self.steps[direction.index()])
    }

    /// The six cells around a hex of the board, in the order of the directions.
    pub(crate) fn around(&self, cell: Cell) -> [Cell; 6] {
        self.steps.map(|step| cell.offset(step))
    }

    pub(crate) fn distance(&self, from: Cell, to: Cell) -> u32 {
        self.spot(from).distance(self.spot(to))
    }

    pub(crate) fn bearing(&self, from: Cell, to: Cell) -> Bearing {
        self.spot(from).bearing(self.spot(to))
    }
}

/// Who stands on a hex.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Occupant(u16);

impl Occupant {
    pub(crate) const NONE: Self = Self(0);
    const ANONYMOUS: u16 = 0x7fff;

    pub(crate) const fn unit(index: usize, player: Player) -> Self {
        Self((index as u16 + 1) << 1 | player as u16)
    }

    /// In a view: a unit in partial sight.
    pub(crate) const fn contact(player: Player) -> Self {
        Self(Self::ANONYMOUS << 1 | player as u16)
    }

    pub(crate) const fn is_none(self) -> bool {
        self.0 == 0
    }

    pub(crate) const fn belongs_to(self, player: Player) -> bool {
        self.0 != 0 && self.0 & 1 == player as u16
    }

    /// Which unit it is, unless there is none or it is only a contact.
    pub(crate) const fn index(self) -> Option<usize> {
        match self.0 >> 1 {
            0 | Self::ANONYMOUS => None,
            number => Some(number as usize - 1),
        }
    }
}

/// Everything about one cell. The arrays are indexed by player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    /// The sum of the player's sight lines to here, so one unit's can be taken away alone.
    pub(crate) sight: [u32; 2],
    pub(crate) occupant: Occupant,
    pub(crate) ground: Ground,
    /// The ground as the player last saw it, or [`Ground::HIDDEN`].
    pub(crate) known: [Ground; 2],
    /// How many of the player's units are adjacent, the routed included.
    pub(crate) control: [u8; 2],
}

impl Tile {
    /// The rim counts as seen from the start, so that reaching it reveals nothing.
    const RIM: Self = Self {
        sight: [VISIBLE; 2],
        occupant: Occupant::NONE,
        ground: Ground::RIM,
        known: [Ground::RIM; 2],
        control: [0; 2],
    };

    pub(crate) const fn unseen(ground: Ground) -> Self {
        Self { sight: [0; 2], ground, known: [Ground::HIDDEN; 2], ..Self::RIM }
    }

    pub(crate) const fn is_visible_to(&self, player: Player) -> bool {
        self.sight[player.index()] >= VISIBLE
    }

    /// Whether the player would notice a unit here: it is in full or partial sight.
    pub(crate) const fn is_watched_by(&self, player: Player) -> bool {
        self.sight[player.index()] != 0
    }

    pub(crate) fn is_explored_by(&self, player: Player) -> bool {
        self.known[player.index()] != Ground::HIDDEN
    }

    /// Who the player can tell is here. Its own units always stand in its sight.
    pub(crate) const fn occupant_for(&self, player: Player) -> Occupant {
        if self.is_watched_by(player) { self.occupant } else { Occupant::NONE }
    }

    /// Whether a unit of the standard classes could be put here.
    pub(crate) fn is_free(&self) -> bool {
        self.occupant.is_none() && self.ground.is_open()
    }
}

/// The tiles of a board and its rim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Tiles(pub(crate) Vec<Tile>);

impl Tiles {
    pub(crate) fn new(shape: &Shape, mut tile: impl FnMut(Cell) -> Tile) -> Self {
        let mut tiles = Self(vec![Tile::RIM; shape.len()]);
        shape.cells().for_each(|cell| tiles[cell] = tile(cell));
        tiles
    }

    /// A fresh rim around what `tile` makes of each hex, in the memory of `spare`.
    pub(crate) fn mapped(
        &self,
        shape: &Shape,
        mut spare: Vec<Tile>,
        tile: impl Fn(&Tile) -> Tile,
    ) -> Self {
        spare.clear();
        spare.reserve(self.0.len());
        for row in shape.rows() {
            spare.resize(row.start, Tile::RIM);
            spare.extend(self.0[row].iter().map(&tile));
        }
        spare.resize(self.0.len(), Tile::RIM);
        Self(spare)
    }
}

impl Index<Cell> for Tiles {
    type Output = Tile;

    fn index(&self, cell: Cell) -> &Tile {
        &self.0[cell.index()]
    }
}

impl IndexMut<Cell> for Tiles {
    fn index_mut(&mut self, cell: Cell) -> &mut Tile {
        &mut self.0[cell.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn constant_offsets_reach_the_odd_r_neighbours() {
        for (width, height) in [(1, 1), (1, 4), (5, 1), (4, 5), (7, 6)] {
            let shape = Shape::new(BoardSize::new(width, height).unwrap());
            assert!(shape.cells().map(|c| shape.pos(c)).eq(shape.size.positions()));
            for pos in shape.size.positions() {
                for direction in Direction::ALL {
                    let next = shape.step(shape.cell(pos), direction);
                    assert_eq!(shape.pos(next), pos.neighbour(direction));
                }
            }
        }
    }
}
