//! Names for places.

mod defect;
mod place;
mod zone_id;

pub use defect::Defect;
pub use place::Place;
pub use zone_id::ZoneId;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, LazyLock};

use hexgeo::{Direction, Hex};

use crate::{Ring, Start, ring_radius};

/// Ring 16 has 96 cells; the next would need a third digit for the position.
const NUMBERED_RINGS: u16 = 16;

/// The layout has no zone with this id.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the layout {} has no zone {id}", hexgeo_files::text::quoted(layout))]
#[non_exhaustive]
pub struct UnknownZone {
    /// The id that was asked for.
    pub id: ZoneId,
    /// The layout's name.
    pub layout: String,
}

#[derive(PartialEq, Eq)]
struct Table {
    name: String,
    cells: BTreeMap<ZoneId, Hex>,
    ids: BTreeMap<Hex, Vec<ZoneId>>,
}

/// A table between zone ids and cells. Clones share the data.
///
/// ```
/// use eclipse_map::{Hex, ZoneId, ZoneLayout};
///
/// let regular = ZoneLayout::regular();
/// assert_eq!(regular.cell("102".parse()?)?, Hex::new(1, 0));
/// assert_eq!(regular.id(Hex::new(2, -2)), Some(ZoneId::Number(201)));
///
/// let legacy = ZoneLayout::legacy();
/// assert_eq!(legacy.ids(Hex::new(1, -1)), [ZoneId::Number(101), ZoneId::Number(108)]);
/// assert_eq!(legacy.id(Hex::new(1, 1)), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct ZoneLayout(Arc<Table>);

impl ZoneLayout {
    pub(crate) fn new(name: String, cells: BTreeMap<ZoneId, Hex>) -> Self {
        let mut ids: BTreeMap<Hex, Vec<ZoneId>> = BTreeMap::new();
        for (&id, &cell) in &cells {
            ids.entry(cell).or_default().push(id);
        }
        Self(Arc::new(Table { name, cells, ids }))
    }

    /// One id for each cell up to ring 16: `GC`, then ring × 100 + position, counting from 1 at
    /// the north-east corner and going clockwise on screen.
    pub fn regular() -> Self {
        static REGULAR: LazyLock<ZoneLayout> = LazyLock::new(|| {
            use Direction::{East, NorthEast, NorthWest, SouthEast, SouthWest, West};
            let mut cells = BTreeMap::from([(ZoneId::Centre, Hex::ORIGIN)]);
            for ring in 1..=NUMBERED_RINGS {
                let sides = [SouthEast, SouthWest, West, NorthWest, NorthEast, East];
                let mut cell = NorthEast.offset() * i32::from(ring);
                for position in 0..6 * ring {
                    cells.insert(ZoneId::Number(ring * 100 + position + 1), cell);
                    cell += sides[usize::from(position / ring)];
                }
            }
            ZoneLayout::new("regular".to_owned(), cells)
        });
        REGULAR.clone()
    }

    /// A table that some programs use. It is not a valid board: see [`defects`](Self::defects).
    pub fn legacy() -> Self {
        static LEGACY: LazyLock<ZoneLayout> = LazyLock::new(|| {
            ZoneLayout::from_json(include_str!("../../data/eclipse/legacy_layout.json"))
                .expect("the shipped layout lists its own defects")
        });
        LEGACY.clone()
    }

    /// The shipped layout of this name: `regular` or `legacy`, in any case.
    pub fn shipped(name: &str) -> Option<Self> {
        let is = |word| hexgeo_files::json::same_word(name, word);
        is("regular").then(Self::regular).or_else(|| is("legacy").then(Self::legacy))
    }

    /// The layout's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Every id with its cell, in order of id.
    pub fn zones(&self) -> impl ExactSizeIterator<Item = (ZoneId, Hex)> + '_ {
        self.0.cells.iter().map(|(&id, &cell)| (id, cell))
    }

    /// The cell that an id names.
    ///
    /// # Errors
    ///
    /// If the layout lacks the id.
    pub fn cell(&self, id: ZoneId) -> Result<Hex, UnknownZone> {
        let cell = self.0.cells.get(&id).copied();
        cell.ok_or_else(|| UnknownZone { id, layout: self.name().to_owned() })
    }

    /// All the ids of a cell, the lowest first.
    pub fn ids(&self, cell: Hex) -> &[ZoneId] {
        self.0.ids.get(&cell).map_or(&[], Vec::as_slice)
    }

    /// The lowest id of a cell, if it has any.
    pub fn id(&self, cell: Hex) -> Option<ZoneId> {
        self.ids(cell).first().copied()
    }

    /// All that the layout says of a zone, given by its id or by its cell.
    ///
    /// # Errors
    ///
    /// If the layout lacks the id.
    pub fn place(&self, zone: impl Into<Start>) -> Result<Place<'_>, UnknownZone> {
        let (id, cell) = match zone.into() {
            Start::Cell(cell) => (self.id(cell), cell),
            Start::Zone(id) => (Some(id), self.cell(id)?),
        };
        let (ring, stack) = (ring_radius(cell), Ring::of(cell));
        Ok(Place { id, ids: self.ids(cell), cell, ring, stack, layout: self.name() })
    }
}

/// The [`regular`](ZoneLayout::regular) layout.
impl Default for ZoneLayout {
    fn default() -> Self {
        Self::regular()
    }
}

impl fmt::Debug for ZoneLayout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ZoneLayout({:?}, {} zones)", self.name(), self.zones().len())
    }
}
