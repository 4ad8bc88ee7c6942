//! A kind of ground with all its figures.

use super::TerrainRules;
use crate::Terrain;
use crate::ground::{Ground, TerrainKind};

/// A built-in [`Terrain`], or one of the rules' `terrain_types`.
///
/// ```
/// use knights_tactics::{Rules, Terrain};
///
/// let rules = Rules::from_json(
///     r#"{"terrain_types": {"ford": {"base": "marsh", "letter": "o", "cost_percent": 200}}}"#,
/// )?;
/// let ford = rules.terrain_type("ford").unwrap();
/// assert_eq!((ford.base(), ford.figures().unwrap().cost_percent), (Terrain::Marsh, 200));
/// assert!(ford.disrupts_cavalry());
/// # Ok::<(), knights_tactics::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TerrainType {
    pub(crate) kind: TerrainKind,
    pub(super) name: String,
    pub(super) base: Terrain,
    pub(super) letter: char,
    pub(super) colour: Option<[u8; 3]>,
    pub(super) blocks_sight: bool,
    pub(super) disrupts_cavalry: bool,
    /// If it is impassable, they are for the types that can enter it.
    pub(super) figures: TerrainRules,
}

impl TerrainType {
    /// Its name in scenarios and views.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The terrain that it starts from, or that it is.
    pub fn base(&self) -> Terrain {
        self.base
    }

    /// Whether it is its [`base`](Self::base), and not one of the rules' own.
    pub fn is_built_in(&self) -> bool {
        self.kind == self.base.into()
    }

    /// Its letter in a scenario's terrain rows.
    pub fn letter(&self) -> char {
        self.letter
    }

    /// The red, green and blue that the rules give it for pictures, if they do.
    pub fn colour(&self) -> Option<[u8; 3]> {
        self.colour
    }

    /// Whether it hides what is behind it and stops shots.
    pub fn blocks_sight(&self) -> bool {
        self.blocks_sight
    }

    /// Whether cavalry is disrupted while it stands here.
    pub fn disrupts_cavalry(&self) -> bool {
        self.disrupts_cavalry
    }

    /// Its figures, unless it is impassable.
    pub fn figures(&self) -> Option<&TerrainRules> {
        self.base.is_passable().then_some(&self.figures)
    }

    /// What it takes from the chance to hit a unit that stands here.
    pub fn cover_percent(&self) -> u32 {
        self.figures.cover_percent.unwrap_or(0)
    }

    /// The soldiers that a unit here regains as its turn starts.
    pub fn heals(&self) -> u32 {
        self.figures.heals.unwrap_or(0)
    }

    /// The morale that a unit here gains, or loses, as its turn starts.
    pub fn morale(&self) -> i32 {
        self.figures.morale.unwrap_or(0)
    }

    pub(crate) fn ground(&self) -> Ground {
        Ground::new(self.kind, self.base.is_passable(), self.blocks_sight)
    }
}
