use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::presence::Presence;
use crate::stretch::Stretch;
use crate::{Direction, Hex, OddR, PerDirection};

/// The number of a cell in a [`Grid`]. Cells count from 0 in row-major order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId(pub(crate) u32);

impl CellId {
    /// The cell's place in a slice that holds one value for each cell.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// Why a [`Grid`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// The grid would have more than [`Grid::MAX_CELLS`] cells.
    TooManyCells,
    /// A cell lies beyond [`Hex::LIMIT`].
    BeyondLimit(Hex),
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            GridError::TooManyCells => write!(f, "a grid holds at most {} cells", Grid::MAX_CELLS),
            GridError::BeyondLimit(hex) => {
                write!(f, "cell {hex} has a coordinate beyond ±{}", Hex::LIMIT)
            }
        }
    }
}

impl std::error::Error for GridError {}

/// Cells that follow each other in one row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Run {
    first: Hex,
    len: u32,
    first_id: u32,
}

/// The width and height of a window of cell numbers.
pub(crate) const WINDOW: usize = 32;

#[derive(Debug)]
struct Shape {
    runs: Vec<Run>,
    len: u32,
    /// Run `n` is the whole of row `n`, so a look-up needs no search.
    one_run_a_row: bool,
    /// What spares other grids the search, unless they are very sparse.
    presence: Option<Presence>,
    stretches: OnceLock<(Vec<Stretch>, Vec<u32>)>,
}

/// A fixed set of cells, numbered densely in row-major order.
///
/// A grid holds no values: keep those in a [`HexMap`](crate::HexMap), or in a slice indexed by
/// [`CellId::index`]. Clones share their memory. The shape takes 16 bytes a row, and with holes
/// about two bits a hex. The table behind [`hex`](Grid::hex), [`neighbour`](Grid::neighbour) and
/// searches, built on first use, takes 4 bytes a cell.
///
/// ```
/// use hexgeo::{Direction, Grid, Hex};
///
/// let grid = Grid::rectangle(4, 3)?;
/// let corner = grid.cell(Hex::ORIGIN).unwrap();
/// assert_eq!(grid.neighbour(corner, Direction::West), None);
/// assert_eq!(grid.neighbour(corner, Direction::SouthEast), grid.cell(Hex::new(0, 1)));
/// assert_eq!(grid.boundary_edges().count(), 26);
/// # Ok::<(), hexgeo::GridError>(())
/// ```
#[derive(Clone)]
pub struct Grid(Arc<Shape>);

impl Grid {
    /// The most cells that a grid can have: 8,192 × 8,192.
    pub const MAX_CELLS: usize = 1 << 26;

    /// `width` columns by `height` rows of [`OddR`] coordinates, with (0, 0) at the top left.
    ///
    /// For another offset convention, pass its cells to [`Grid::from_hexes`].
    pub fn rectangle(width: u32, height: u32) -> Result<Grid, GridError> {
        Grid::from_equal_rows(width, height, |row| OddR::new(0, row).into())
    }

    /// The cells with `0 ≤ q < width` and `0 ≤ r < height`.
    pub fn parallelogram(width: u32, height: u32) -> Result<Grid, GridError> {
        Grid::from_equal_rows(width, height, |row| Hex::new(0, row))
    }

    /// The cells at most `radius` steps from the origin.
    pub fn hexagon(radius: u32) -> Result<Grid, GridError> {
        check_count(Hex::ORIGIN.range(radius).len() as u64)?;
        let radius = radius as i32;
        let row = |r: i32| (Hex::new(-radius - r.min(0), r), (2 * radius + 1 - r.abs()) as u32);
        Ok(Grid::from_runs((-radius..=radius).map(row)))
    }

    /// Any set of cells, given in any order. Repeats count once, except towards
    /// [`Grid::MAX_CELLS`].
    pub fn from_hexes(hexes: impl IntoIterator<Item = Hex>) -> Result<Grid, GridError> {
        let hexes = hexes.into_iter();
        check_count(hexes.size_hint().0 as u64)?;
        // Gathering runs rather than cells keeps sorted input from taking memory by the cell.
        let mut runs: Vec<(Hex, u32)> = Vec::new();
        for (count, hex) in (1..).zip(hexes) {
            check_count(count)?;
            if !hex.is_within_limit() {
                return Err(GridError::BeyondLimit(hex));
            }
            match runs.last_mut() {
                Some((first, len)) if *first + Hex::new(*len as i32, 0) == hex => *len += 1,
                _ => runs.push((hex, 1)),
            }
        }
        runs.sort_unstable();
        runs.dedup_by(|(next, next_len), (first, len)| {
            let joins = next.r == first.r && next.q <= first.q + *len as i32;
            if joins {
                *len = (*len).max((next.q - first.q) as u32 + *next_len);
            }
            joins
        });
        Ok(Grid::from_runs(runs))
    }

    fn from_equal_rows(width: u32, height: u32, first: fn(i32) -> Hex) -> Result<Grid, GridError> {
        check_count(u64::from(width) * u64::from(height))?;
        let rows = if width == 0 { 0 } else { height as i32 };
        Ok(Grid::from_runs((0..rows).map(|row| (first(row), width))))
    }

    fn from_runs(runs: impl IntoIterator<Item = (Hex, u32)>) -> Grid {
        let mut total = 0;
        let number = |(first, len)| {
            total += len;
            Run { first, len, first_id: total - len }
        };
        let runs: Vec<Run> = runs.into_iter().map(number).collect();
        let one_run_a_row = runs.windows(2).all(|pair| pair[1].first.r == pair[0].first.r + 1);
        let presence = || Presence::of(runs.iter().map(|run| (run.first, run.len)));
        Grid(Arc::new(Shape {
            one_run_a_row,
            presence: if one_run_a_row { None } else { presence() },
            runs,
            len: total,
            stretches: OnceLock::new(),
        }))
    }

    /// The number of cells.
    #[inline]
    pub fn len(&self) -> usize {
        self.0.len as usize
    }

    /// Whether there are no cells.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.len == 0
    }

    /// Whether `hex` is on the grid.
    #[inline]
    pub fn contains(&self, hex: Hex) -> bool {
        self.cell(hex).is_some()
    }

    /// The cell at `hex`, if that is on the grid.
    #[inline]
    pub fn cell(&self, hex: Hex) -> Option<CellId> {
        let runs = &self.0.runs;
        let run = if self.0.one_run_a_row {
            runs.get(hex.r.wrapping_sub(runs.first()?.first.r) as u32 as usize)?
        } else if let Some(presence) = &self.0.presence {
            return presence.number(hex).map(CellId);
        } else {
            let after = runs.partition_point(|run| run.first <= hex);
            runs.get(after.checked_sub(1)?).filter(|run| run.first.r == hex.r)?
        };
        let along = hex.q.wrapping_sub(run.first.q) as u32;
        (along < run.len).then(|| CellId(run.first_id + along))
    }

    /// The cell whose [`CellId::index`] is `index`, if there are that many.
    #[inline]
    pub fn cell_at_index(&self, index: usize) -> Option<CellId> {
        (index < self.len()).then_some(CellId(index as u32))
    }

    /// Where `cell` lies; `None` only for a cell of a larger grid.
    #[inline]
    pub fn hex(&self, cell: CellId) -> Option<Hex> {
        Some(self.stretch(cell)?.hex(cell.0))
    }

    /// Every cell, in row-major order.
    #[inline]
    pub fn cells(
        &self,
    ) -> impl ExactSizeIterator<Item = CellId> + DoubleEndedIterator + Clone + use<> {
        (0..self.0.len).map(CellId)
    }

    /// Every cell's hex, in row-major order.
    pub fn hexes(&self) -> impl Iterator<Item = Hex> + Clone {
        let runs = self.0.runs.iter();
        runs.flat_map(|run| (0..run.len as i32).map(|along| run.first + Hex::new(along, 0)))
    }

    /// Every cell with its hex, in row-major order.
    pub fn iter(&self) -> impl Iterator<Item = (CellId, Hex)> + Clone {
        self.cells().zip(self.hexes())
    }

    /// The cell beside `cell` in `direction`, unless the grid ends there.
    #[inline]
    #[doc(alias = "neighbor")]
    pub fn neighbour(&self, cell: CellId, direction: Direction) -> Option<CellId> {
        self.cell_at_index(self.stretch(cell)?.beside(cell.0, direction.index()) as usize)
    }

    /// The cell on each side of `cell`; `None` where the grid ends.
    #[inline]
    #[doc(alias = "neighbors")]
    pub fn neighbours(&self, cell: CellId) -> PerDirection<Option<CellId>> {
        let at = self.stretch(cell);
        PerDirection::from_fn(|side| self.cell_at_index(at?.beside(cell.0, side.index()) as usize))
    }

    /// Every edge with no cell beyond it, those around holes too: by cell in row-major order, then
    /// by direction.
    pub fn boundary_edges(&self) -> impl Iterator<Item = (Hex, Direction)> + Clone {
        let edges = self.hexes().flat_map(|hex| Direction::ALL.map(|side| (hex, side)));
        edges.filter(|&(hex, side)| !self.contains(hex + side))
    }

    /// How many hexes from `hex` eastward are cells if it is one, or are none if it is none.
    pub(crate) fn alike_from(&self, hex: Hex) -> u32 {
        let runs = &self.0.runs;
        let next = runs.partition_point(|run| run.first + Hex::new(run.len as i32, 0) <= hex);
        match runs.get(next).filter(|run| run.first.r == hex.r) {
            None => u32::MAX,
            Some(run) if hex.q < run.first.q => (run.first.q - hex.q) as u32,
            Some(run) => run.len - (hex.q - run.first.q) as u32,
        }
    }

    /// Each run of cells in a row: its first hex, and its cells' numbers.
    pub(crate) fn runs(&self) -> impl Iterator<Item = (Hex, Range<u32>)> {
        self.0.runs.iter().map(|run| (run.first, run.first_id..run.first_id + run.len))
    }

    /// Writes the numbers of 21 cells in each of `rows`, counted from `corner`. The window comes
    /// filled with what stands for no cell. A run is written whole, and then its excess wiped.
    #[inline]
    pub(crate) fn number_window(&self, corner: Hex, rows: Range<usize>, window: &mut [CellId]) {
        let rank = |hex: Hex| (i64::from(hex.r) << 32) + i64::from(hex.q);
        let start = |row: usize| rank(corner) + ((row as i64) << 32);
        let (runs, none, mut firsts) = (&self.0.runs[..], window[0], [0; WINDOW]);
        // The rows' binary searches go in step, so that none waits for another.
        let mut left = if self.0.one_run_a_row { 0 } else { runs.len() };
        while left > 1 {
            for (row, first) in rows.clone().zip(&mut firsts) {
                let is_before = rank(runs[*first + left / 2].first) <= start(row);
                *first += std::hint::select_unpredictable(is_before, left / 2, 0);
            }
            left -= left / 2;
        }
        for (row, found) in rows.zip(firsts) {
            let straight = (corner.r + row as i32 - runs[0].first.r).max(0) as usize;
            let runs = runs.iter().skip(if self.0.one_run_a_row { straight } else { found });
            let cells = &mut window[row * WINDOW..][..48];
            for run in runs.take_while(|run| rank(run.first) < start(row) + 21) {
                let along = rank(run.first) - start(row);
                let (from, to) = (along.max(0), (along + i64::from(run.len)).clamp(0, 24));
                let id = run.first_id.wrapping_add((from - along) as u32);
                let ids: [CellId; 24] = std::array::from_fn(|n| CellId(id.wrapping_add(n as u32)));
                cells[from as usize..][..24].copy_from_slice(&ids);
                cells[to as usize..][..24].fill(none);
            }
        }
    }

    #[inline]
    pub(crate) fn stretches(&self) -> &(Vec<Stretch>, Vec<u32>) {
        self.0.stretches.get_or_init(|| Stretch::cut(self))
    }

    #[inline]
    fn stretch(&self, cell: CellId) -> Option<&Stretch> {
        let (all, numbers) = self.stretches();
        all.get(*numbers.get(cell.index())? as usize)
    }
}

fn check_count(cells: u64) -> Result<(), GridError> {
    if cells > Grid::MAX_CELLS as u64 { Err(GridError::TooManyCells) } else { Ok(()) }
}

/// Grids are equal when they have the same cells, however they were made.
impl PartialEq for Grid {
    fn eq(&self, other: &Grid) -> bool {
        self.0.runs == other.0.runs
    }
}

impl Eq for Grid {}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.0.runs.iter().map(|run| (run.first, run.len));
        f.write_str("Grid ")?;
        f.debug_map().entries(rows).finish()
    }
}
