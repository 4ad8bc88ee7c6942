//! The outline of a map, and areas within it.

use std::collections::BTreeMap;
use std::fmt;

use hexgeo::{Hex, OddR};

use super::{Band, Noise};
use crate::lattice::{Lattice, Slot};

/// The outline of a map. Hexes have pointy tops unless it says otherwise, and `r` grows downward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// Odd rows are shifted right (odd-r), and (0, 0) is at the top left.
    Rectangle {
        /// Cells in a row.
        width: u32,
        /// Rows.
        height: u32,
    },
    /// A rectangle for flat-top hexes. Odd columns are shifted down (odd-q), and (0, 0) is at the
    /// top left.
    FlatRectangle {
        /// Columns.
        width: u32,
        /// Cells in a column.
        height: u32,
    },
    /// `0 ≤ q < width` and `0 ≤ r < height`.
    Parallelogram {
        /// Cells in a row.
        width: u32,
        /// Rows.
        height: u32,
    },
    /// Every cell within `radius` of (0, 0).
    Hexagon {
        /// Rings around the centre.
        radius: u32,
    },
}

impl Shape {
    /// The largest width or height.
    pub const MAX_SIDE: u32 = 4096;
    /// The largest radius of a hexagon.
    pub const MAX_RADIUS: u32 = (Self::MAX_SIDE - 1) / 2;

    /// A [`Shape::Rectangle`].
    pub const fn rectangle(width: u32, height: u32) -> Self {
        Self::Rectangle { width, height }
    }

    /// A [`Shape::FlatRectangle`].
    pub const fn flat_rectangle(width: u32, height: u32) -> Self {
        Self::FlatRectangle { width, height }
    }

    /// A [`Shape::Parallelogram`].
    pub const fn parallelogram(width: u32, height: u32) -> Self {
        Self::Parallelogram { width, height }
    }

    /// A [`Shape::Hexagon`].
    pub const fn hexagon(radius: u32) -> Self {
        Self::Hexagon { radius }
    }

    /// The number of cells across.
    pub const fn width(self) -> u32 {
        match self {
            Self::Rectangle { width, .. }
            | Self::FlatRectangle { width, .. }
            | Self::Parallelogram { width, .. } => width,
            Self::Hexagon { radius } => radius.saturating_mul(2).saturating_add(1),
        }
    }

    /// The number of cells down.
    pub const fn height(self) -> u32 {
        match self {
            Self::Rectangle { height, .. }
            | Self::FlatRectangle { height, .. }
            | Self::Parallelogram { height, .. } => height,
            Self::Hexagon { .. } => self.width(),
        }
    }

    /// Whether `cell` lies within the outline.
    pub fn contains(self, cell: Hex) -> bool {
        let (q, r) = (i64::from(cell.q), i64::from(cell.r));
        let fits = |x: i64, y: i64| {
            (0..i64::from(self.width())).contains(&x) && (0..i64::from(self.height())).contains(&y)
        };
        match self {
            Self::Rectangle { .. } => fits(q + (r >> 1), r),
            Self::FlatRectangle { .. } => fits(q, r + (q >> 1)),
            Self::Parallelogram { .. } => fits(q, r),
            Self::Hexagon { radius } => [q, r, q + r].iter().all(|x| x.abs() <= i64::from(radius)),
        }
    }

    /// How far across and down the outline a cell lies, each with the greatest such number.
    #[inline]
    pub(crate) fn place(self, cell: Hex) -> [(i64, i64); 2] {
        let (q, r) = (i64::from(cell.q), i64::from(cell.r));
        let [right, bottom] = [self.width(), self.height()].map(|side| i64::from(side) - 1);
        match self {
            Self::Rectangle { .. } => [(q + (r >> 1), right), (r, bottom)],
            Self::FlatRectangle { .. } => [(q, right), (r + (q >> 1), bottom)],
            Self::Parallelogram { .. } => [(q, right), (r, bottom)],
            Self::Hexagon { .. } => [(2 * q + r + right, 2 * right), (r + bottom / 2, bottom)],
        }
    }

    /// The first cell and the length of each row, for a shape within the limits.
    pub(crate) fn rows(self) -> impl Iterator<Item = (Hex, usize)> {
        let is_flat = matches!(self, Self::FlatRectangle { .. });
        let top = if is_flat { -((self.width() as i32 - 1) / 2) } else { 0 };
        (top..self.height() as i32).map(move |row| match self {
            Self::FlatRectangle { width, height } => {
                let (first, end) = (0.max(-2 * row), (width as i32).min(2 * (height as i32 - row)));
                (Hex::new(first, row), (end - first) as usize)
            }
            Self::Rectangle { width, .. } => (OddR::new(0, row).into(), width as usize),
            Self::Parallelogram { width, .. } => (Hex::new(0, row), width as usize),
            Self::Hexagon { radius } => {
                let (radius, r) = (radius as i32, row - radius as i32);
                (Hex::new(-radius - r.min(0), r), (2 * radius + 1 - r.abs()) as usize)
            }
        })
    }
}

/// A rectangle of 32 by 20.
impl Default for Shape {
    fn default() -> Self {
        Self::rectangle(32, 20)
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rectangle { width, height } => write!(f, "{width}x{height} rectangle"),
            Self::FlatRectangle { width, height } => write!(f, "{width}x{height} flat rectangle"),
            Self::Parallelogram { width, height } => write!(f, "{width}x{height} parallelogram"),
            Self::Hexagon { radius } => write!(f, "hexagon of radius {radius}"),
        }
    }
}

/// Part of a map, for a [`Biome`](crate::Biome) or for [`Map::regenerate`](crate::Map::regenerate).
/// Whatever lies off the map is ignored.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Area {
    /// Every cell within `radius` of `centre`.
    Around {
        /// The middle.
        centre: Hex,
        /// Rings around it.
        radius: u32,
    },
    /// The upright rectangle that has these two cells at opposite corners: odd-q on a
    /// [`Shape::FlatRectangle`], and otherwise odd-r.
    Between {
        /// One corner.
        from: Hex,
        /// The other.
        to: Hex,
    },
    /// These cells.
    Cells(Vec<Hex>),
    /// Patches that depend on the seed.
    Noise(Noise),
    /// The cells whose fields, by name, all lie in these bands.
    Where(BTreeMap<String, Band>),
}

impl Area {
    /// An [`Area::Around`].
    pub const fn around(centre: Hex, radius: u32) -> Self {
        Self::Around { centre, radius }
    }

    /// An [`Area::Between`].
    pub const fn between(from: Hex, to: Hex) -> Self {
        Self::Between { from, to }
    }

    /// An [`Area::Where`] with one field, from `from` up to but not including `to`.
    pub fn band(field: impl Into<String>, from: f64, to: f64) -> Self {
        Self::Where(BTreeMap::from([(field.into(), Band::new(from, to))]))
    }

    /// The cells of the lattice that lie in the area, each once. Noise and bands have none until
    /// they are given a seed.
    pub(crate) fn slots(&self, lattice: &Lattice) -> Vec<Slot> {
        match self {
            Self::Around { centre, radius } if centre.is_within_limit() && lattice.is_wrapped() => {
                let copy = |shift: Hex| {
                    let centre = lattice.fold(*centre);
                    Self::around(Hex::new(centre.q + shift.q, centre.r + shift.r), *radius)
                };
                let copies = lattice.shifts().into_iter().map(copy);
                let mut slots: Vec<Slot> =
                    copies.flat_map(|area| area.flat_slots(lattice)).collect();
                slots.sort();
                slots.dedup();
                slots
            }
            _ => self.flat_slots(lattice),
        }
    }

    /// Like [`slots`](Self::slots), without going across joined edges.
    fn flat_slots(&self, lattice: &Lattice) -> Vec<Slot> {
        let wide = |hex: &Hex| (i64::from(hex.q), i64::from(hex.r));
        // The lowest and highest `q` in a row.
        let span = |r: i64| match self {
            Self::Around { centre, radius } => {
                let ((q, middle), radius) = (wide(centre), i64::from(*radius));
                let down = r - middle;
                (down.abs() <= radius).then(|| (q - radius - down.min(0), q + radius - down.max(0)))
            }
            Self::Between { from, to }
                if matches!(lattice.shape(), Shape::FlatRectangle { .. }) =>
            {
                let [(a, top), (b, bottom)] = [from, to].map(wide).map(|(q, r)| (q, r + (q >> 1)));
                let (first, last) = (2 * (top.min(bottom) - r), 2 * (top.max(bottom) - r) + 1);
                Some((a.min(b).max(first), a.max(b).min(last)))
            }
            Self::Between { from, to } => {
                let [(a, top), (b, bottom)] = [from, to].map(wide).map(|(q, r)| (q + (r >> 1), r));
                let is_level = (top.min(bottom)..=top.max(bottom)).contains(&r);
                is_level.then(|| (a.min(b) - (r >> 1), a.max(b) - (r >> 1)))
            }
            Self::Cells(_) | Self::Noise(_) | Self::Where(_) => None,
        };
        let mut slots = Vec::new();
        for row in lattice.rows() {
            let (q, r) = wide(&row.first);
            if let Some((low, high)) = span(r) {
                let [first, end] =
                    [low - q, high - q + 1].map(|at| at.clamp(0, row.len as i64) as usize);
                slots.extend(
                    (row.start + first..row.start + end).filter(|&slot| lattice.is_cell(slot)),
                );
            }
        }
        if let Self::Cells(cells) = self {
            slots.extend(cells.iter().filter_map(|&cell| lattice.slot(cell)));
            slots.sort_unstable();
            slots.dedup();
        }
        slots
    }

    /// The cells that define the area.
    pub(crate) fn corners(&self) -> Vec<Hex> {
        match self {
            Self::Around { centre, .. } => vec![*centre],
            Self::Between { from, to } => vec![*from, *to],
            Self::Cells(cells) => cells.clone(),
            Self::Noise(_) | Self::Where(_) => Vec::new(),
        }
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Around { centre, radius } => write!(f, "the area within {radius} of {centre}"),
            Self::Between { from, to } => write!(f, "the area between {from} and {to}"),
            Self::Cells(cells) => write!(f, "the list of {} cells", cells.len()),
            Self::Noise(noise) => write!(f, "the noise of size {}", noise.size()),
            Self::Where(_) => write!(f, "the area within bands of fields"),
        }
    }
}
