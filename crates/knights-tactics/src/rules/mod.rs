//! The figures that a battle is fought under.

mod factors;
mod layer;
mod own_types;
pub(crate) mod read;
mod sections;
mod terrain_type;
mod unit_type;

use std::fmt;
use std::sync::{Arc, LazyLock};

use hexgeo_files::form::At;

use factors::find_name;
pub(crate) use layer::Layer;
pub use sections::{
    BreakawayRules, CastleRules, ChargeRules, ClassRules, CombatRules, CostRules, GeneralRules,
    HealRules, MoraleRules, RoutingRules, TerrainRules, WillRules,
};
pub(crate) use sections::{RulesDraft, RulesFile};
pub use terrain_type::TerrainType;
pub use unit_type::UnitType;
pub(crate) use unit_type::{TerrainEffect, UnitKind};

use crate::ground::{Ground, TerrainKind};
use crate::{Class, Terrain};

/// Path costs are summed in these parts of an action point, and rounded up once.
pub(crate) const AP: u32 = 10_000;
/// The cost of a step that cannot be taken.
pub(crate) const IMPASSABLE: u32 = u32::MAX / 2;
/// The most generals that any rules let a unit have.
pub(crate) const MOST_GENERALS: usize = 8;
pub(crate) const MAX_MORALE: u32 = 100;

struct Tables {
    file: RulesFile,
    /// By [`UnitKind`].
    units: Box<[UnitType]>,
    /// By [`TerrainKind`].
    terrains: Box<[TerrainType]>,
    /// Whether any terrain heals or changes morale.
    restores: bool,
}

/// Every number in the game. Cloning is cheap.
///
/// A file needs only the figures that differ from the [standard](Self::standard) ones:
///
/// ```
/// use knights_tactics::{Class, Rules};
///
/// let rules = Rules::from_json(r#"{"classes": {"archer": {"vision": 5}}}"#)?;
/// assert_eq!(rules.class(Class::Archer).vision, 5);
/// assert_eq!(rules.class(Class::Archer).range, 3);
/// # Ok::<(), knights_tactics::Report>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<Tables>);

impl Rules {
    /// The rules that ship with the crate.
    pub fn standard() -> Self {
        static STANDARD: LazyLock<Rules> =
            LazyLock::new(|| read::standard(include_str!("../../data/knights/rules.json")));
        STANDARD.clone()
    }

    /// Notes the faults of the file's own types at `at`.
    fn new(file: RulesFile, at: &At<'_>) -> Self {
        let terrains = file.all_terrain_types(at);
        let all = file.unit_definitions(&terrains, at);
        let units: Box<[UnitType]> =
            (0..all.len()).map(|index| UnitType::new(index, &all, &terrains)).collect();
        file.check_impassable(&terrains, &units, at);
        let restores = terrains.iter().any(|it| it.heals() > 0 || it.morale() != 0);
        Self(Arc::new(Tables { file, units, terrains: terrains.into(), restores }))
    }

    pub(crate) fn file(&self) -> &RulesFile {
        &self.0.file
    }

    pub(crate) fn table(&self, kind: UnitKind) -> &UnitType {
        &self.0.units[usize::from(kind.0)]
    }

    pub(crate) fn terrain_kind(&self, kind: TerrainKind) -> &TerrainType {
        &self.0.terrains[usize::from(kind.0)]
    }

    /// The type of some ground, unless it is hidden or the rim.
    pub(crate) fn terrain_of(&self, ground: Ground) -> Option<&TerrainType> {
        self.0.terrains.get(ground.kind())
    }

    /// The classes in their order, then the rules' own unit types in order of name.
    pub fn unit_types(&self) -> &[UnitType] {
        &self.0.units
    }

    /// The class or unit type that a scenario would mean by this name.
    pub fn unit_type(&self, name: &str) -> Option<&UnitType> {
        Some(&self.0.units[find_name::<Class>(self.0.units.iter().map(UnitType::name), name)?])
    }

    /// The built-in terrains in their order, then the rules' own terrain types in order of name.
    pub fn terrain_types(&self) -> &[TerrainType] {
        &self.0.terrains
    }

    /// The terrain or terrain type that a scenario would mean by this name.
    pub fn terrain_type(&self, name: &str) -> Option<&TerrainType> {
        find_terrain(&self.0.terrains, name)
    }

    /// When units are routed and rally, if they ever are.
    pub fn routing(&self) -> Option<&RoutingRules> {
        self.file().routing.as_ref()
    }

    /// Whether any terrain acts on the units that start a turn on it.
    pub(crate) fn has_restoring_terrain(&self) -> bool {
        self.0.restores
    }

    /// Whether a unit with this morale is routed.
    pub(crate) fn routs_at(&self, morale: u32) -> bool {
        self.routing().is_some_and(|routing| morale < routing.below)
    }

    /// The figures of a class.
    pub fn class(&self, class: Class) -> &ClassRules {
        &self.table(class.into()).figures
    }

    /// The figures of a terrain, unless it is impassable.
    pub fn terrain(&self, terrain: Terrain) -> Option<&TerrainRules> {
        self.terrain_kind(terrain.into()).figures()
    }

    /// Whether the terrain hides what is behind it and stops shots.
    pub fn blocks_sight(&self, terrain: Terrain) -> bool {
        self.file().blocks_sight.contains(&terrain)
    }

    /// Whether cavalry is disrupted while it stands in the terrain.
    pub fn disrupts_cavalry(&self, terrain: Terrain) -> bool {
        self.file().disrupts_cavalry.contains(&terrain)
    }

    /// The factors of the casualty formula.
    pub fn combat(&self) -> &CombatRules {
        &self.file().combat
    }

    /// How morale is lost and regained.
    pub fn morale(&self) -> &MoraleRules {
        &self.file().morale
    }

    /// How much will a unit has and regains.
    pub fn will(&self) -> &WillRules {
        &self.file().will
    }

    /// The cost and force of a charge.
    pub fn charge(&self) -> &ChargeRules {
        &self.file().charge
    }

    /// The cost of a breakaway.
    pub fn breakaway(&self) -> &BreakawayRules {
        &self.file().breakaway
    }

    /// The costs of rotating, and of entering and leaving a castle.
    pub fn costs(&self) -> &CostRules {
        &self.file().costs
    }

    /// The figures of every castle.
    pub fn castle(&self) -> &CastleRules {
        &self.file().castle
    }

    /// The most generals that a unit may have.
    pub fn max_generals(&self) -> u32 {
        self.file().max_generals
    }

    /// The generals that a scenario may name, in order of name.
    pub fn generals(&self) -> impl Iterator<Item = (&str, &GeneralRules)> {
        let generals = self.file().generals.iter();
        generals.map(|(name, general)| (name.as_str(), general))
    }
}

fn find_terrain<'a>(terrains: &'a [TerrainType], name: &str) -> Option<&'a TerrainType> {
    Some(&terrains[find_name::<Terrain>(terrains.iter().map(TerrainType::name), name)?])
}

/// The standard rules.
impl Default for Rules {
    fn default() -> Self {
        Self::standard()
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.file() == other.file()
    }
}

impl Eq for Rules {}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file().fmt(f)
    }
}
