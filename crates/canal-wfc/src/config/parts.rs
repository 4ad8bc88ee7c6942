//! The things that a config asks for at particular places, or of particular tiles.

use std::collections::BTreeMap;
use std::fmt;

use hexgeo::{Direction, Hex, Rotation};

use super::Area;
use crate::list::{List, items, names};

/// Where water crosses the boundary: a cell, and the side of it that faces out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Port {
    /// The cell, which is on the map.
    pub cell: Hex,
    /// The side, which faces the outside or a hole.
    pub direction: Direction,
}

impl Port {
    /// A port on the `direction` side of `cell`.
    pub const fn new(cell: Hex, direction: Direction) -> Self {
        Self { cell, direction }
    }
}

impl fmt::Display for Port {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} facing {}", self.cell, self.direction.name())
    }
}

/// A tile that must stand at a cell. With a `#tag` for the id, any tile with that tag will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pin {
    /// This and the tile are `None` only while a faulty file is checked.
    pub(super) cell: Option<Hex>,
    pub(super) tile: Option<String>,
    pub(super) rotation: Option<Rotation>,
}

impl Pin {
    /// The tile with this id, at this rotation.
    pub fn new(cell: Hex, tile: impl Into<String>, rotation: Rotation) -> Self {
        Self { rotation: Some(rotation), ..Self::any_rotation(cell, tile) }
    }

    /// The tile with this id, at whichever rotation suits the map.
    pub fn any_rotation(cell: Hex, tile: impl Into<String>) -> Self {
        Self { cell: Some(cell), tile: Some(tile.into()), rotation: None }
    }

    /// The cell.
    pub fn cell(&self) -> Hex {
        self.cell.unwrap_or_default()
    }

    /// The tile's id.
    pub fn tile(&self) -> &str {
        self.tile.as_deref().unwrap_or_default()
    }

    /// The rotation, unless the solver chooses it.
    pub fn rotation(&self) -> Option<Rotation> {
        self.rotation
    }
}

/// An area in which some tiles are more or less likely, or barred. Where biomes overlap, their
/// multipliers multiply. Tiles are named by id or by `#tag`.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Biome {
    pub(super) name: String,
    /// `None` only while a faulty file is checked.
    pub(super) area: Option<Area>,
    pub(super) multipliers: BTreeMap<String, f64>,
    pub(super) only: Option<List<String>>,
    pub(super) never: Option<List<String>>,
}

impl Biome {
    /// The most biomes in a config.
    pub const MAX: usize = 256;

    /// A biome that changes nothing yet.
    pub fn new(area: Area) -> Self {
        Self {
            name: String::new(),
            area: Some(area),
            multipliers: BTreeMap::new(),
            only: None,
            never: None,
        }
    }

    /// Names it, so that it takes the place of the set's of that name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Multiplies a tile's weight here, by 0 to 1,000,000. With 0 the tile is placed only where
    /// nothing else fits. A multiplier for a tile's id takes the place of those for its tags.
    pub fn with_multiplier(mut self, tile: impl Into<String>, multiplier: f64) -> Self {
        self.multipliers.insert(tile.into(), multiplier);
        self
    }

    /// Lets only these tiles stand here.
    pub fn with_only<S: Into<String>>(self, tiles: impl IntoIterator<Item = S>) -> Self {
        Self { only: Some(names(tiles)), ..self }
    }

    /// Lets none of these tiles stand here.
    pub fn with_never<S: Into<String>>(self, tiles: impl IntoIterator<Item = S>) -> Self {
        Self { never: Some(names(tiles)), ..self }
    }

    /// The tiles that may stand here; `None` if all may.
    pub fn only(&self) -> Option<&[String]> {
        self.only.as_ref().map(|only| &only.items[..])
    }

    /// The tiles that may not stand here.
    pub fn never(&self) -> &[String] {
        items(&self.never)
    }

    pub(crate) fn is_barring(&self) -> bool {
        self.only.is_some() || !self.never().is_empty()
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it lies.
    pub fn area(&self) -> &Area {
        self.area.as_ref().unwrap_or(const { &Area::Cells(Vec::new()) })
    }

    /// The tile ids and their multipliers, in the order of the ids.
    pub fn multipliers(&self) -> impl Iterator<Item = (&str, f64)> {
        self.multipliers.iter().map(|(tile, &multiplier)| (&tile[..], multiplier))
    }
}

/// Bounds on how many cells hold a tile, or any of several tiles. Pinned cells count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Count {
    pub(super) name: String,
    pub(super) tiles: List<String>,
    pub(super) min: u32,
    pub(super) max: Option<u32>,
}

impl Count {
    /// The most counts in a config.
    pub const MAX: usize = 256;

    /// A count of one tile, without bounds yet.
    pub fn new(tile: impl Into<String>) -> Self {
        Self::of_any([tile])
    }

    /// A count of several tiles together, without bounds yet.
    pub fn of_any<S: Into<String>>(tiles: impl IntoIterator<Item = S>) -> Self {
        Self { name: String::new(), tiles: names(tiles), min: 0, max: None }
    }

    /// Names it, so that it takes the place of the set's of that name.
    pub fn with_name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Its name, which may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Sets the fewest allowed.
    pub fn with_min(self, min: u32) -> Self {
        Self { min, ..self }
    }

    /// Sets the most allowed.
    pub fn with_max(self, max: u32) -> Self {
        Self { max: Some(max), ..self }
    }

    /// The ids of the tiles counted.
    pub fn tiles(&self) -> &[String] {
        &self.tiles.items
    }

    /// The fewest allowed.
    pub fn min(&self) -> u32 {
        self.min
    }

    /// The most allowed.
    pub fn max(&self) -> Option<u32> {
        self.max
    }

    /// The tiles, for a message.
    pub(crate) fn subject(&self) -> String {
        listed(self.tiles())
    }
}

/// The names of some tiles, for a message.
pub(crate) fn listed(tiles: &[String]) -> String {
    tiles.iter().map(|id| hexgeo_files::text::quoted(id)).collect::<Vec<_>>().join(" and ")
}
