//! A kind of unit with all its figures, laid out for look-up.

use std::fmt;

use super::{
    AP, ClassRules, HealRules, IMPASSABLE, Layer, TerrainRules, TerrainType, find_terrain,
};
use crate::ground::Ground;
use crate::type_name::TypeName;
use crate::{Behaviour, Class, Terrain};

/// A unit type's place in the rules: the classes in their order, then the file's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct UnitKind(pub(crate) u8);

impl From<Class> for UnitKind {
    fn from(class: Class) -> Self {
        Self(class as u8)
    }
}

/// What standing on one terrain means to one type of unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct TerrainEffect {
    pub(crate) defence: u32,
    pub(crate) height: u32,
    pub(crate) vision: i32,
    pub(crate) combat_percent: u32,
    pub(crate) disrupts: bool,
    pub(crate) cover_percent: u32,
    pub(crate) heals: u32,
    pub(crate) morale: i32,
}

/// A [`Class`], or one of the rules' `unit_types`.
///
/// ```
/// use knights_tactics::{Class, Rules};
///
/// let rules = Rules::from_json(
///     r#"{"unit_types": {"spearman": {"base": "warrior", "against_percent": {"cavalry": 200}}}}"#,
/// )?;
/// let [spearman, cavalry] = ["spearman", "cavalry"].map(|name| rules.unit_type(name).unwrap());
/// assert_eq!((spearman.class(), spearman.figures().soldiers), (Class::Warrior, 100));
/// assert_eq!(spearman.against_percent(cavalry), 200);
/// # Ok::<(), knights_tactics::Report>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct UnitType {
    pub(crate) kind: UnitKind,
    name: String,
    class: Class,
    symbol: Option<String>,
    pub(crate) figures: ClassRules,
    behaviours: u32,
    step_costs: [u32; Ground::CODES],
    pub(crate) cheapest_step: u32,
    /// A bit for each terrain that it can enter with a turn's action points.
    pub(crate) passable: u32,
    /// What it takes a hidden hex for: plains, or else the first terrain that it can enter.
    pub(crate) usual_ground: Ground,
    terrain_effects: [TerrainEffect; Ground::KINDS],
    /// By [`UnitKind`] of the target. It is empty if the figures name no target.
    against: Vec<u32>,
}

/// What a file says of a unit type, with its class's figures filled in.
pub(super) struct Definition<'a> {
    pub(super) name: &'a str,
    pub(super) class: Class,
    pub(super) symbol: Option<&'a str>,
    pub(super) figures: ClassRules,
}

impl UnitType {
    /// The type at one place of `all`.
    pub(super) fn new(index: usize, all: &[Definition<'_>], terrains: &[TerrainType]) -> Self {
        let Definition { name, class, symbol, ref figures } = all[index];
        let mut step_costs = [IMPASSABLE; Ground::CODES];
        let mut terrain_effects = [TerrainEffect::default(); Ground::KINDS];
        let flies = figures.flies == Some(true);
        for terrain in terrains {
            let is_among = |names: &Vec<TypeName<Terrain>>| {
                let mut named = names.iter().filter_map(|name| find_terrain(terrains, &name.text));
                named.any(|it| it.kind == terrain.kind || it.kind == terrain.base().into())
            };
            let may_enter = match &figures.enters_only {
                Some(only) => is_among(only),
                None => {
                    terrain.base().is_passable() || figures.enters.as_ref().is_some_and(is_among)
                }
            };
            let (rules, ground) = (&terrain.figures, terrain.ground());
            if flies {
                step_costs[ground.code()] = AP;
            } else if may_enter {
                step_costs[ground.code()] = rules.cost_percent * rules.move_factors.of(name, class);
            }
            terrain_effects[ground.kind()] = TerrainEffect {
                defence: rules.defence,
                height: rules.height,
                vision: rules.vision,
                combat_percent: rules.combat_factors.of(name, class),
                disrupts: class == Class::Cavalry && terrain.disrupts_cavalry(),
                cover_percent: terrain.cover_percent(),
                heals: terrain.heals(),
                morale: terrain.morale(),
            };
        }
        // Plains come first, so they are what hidden ground is taken for, but by a boat.
        let mut grounds = terrains.iter().map(TerrainType::ground);
        let usual = grounds.find(|it| step_costs[it.code()] != IMPASSABLE).unwrap_or(Ground::RIM);
        step_costs[Ground::HIDDEN.code()] = step_costs[usual.code()];
        terrain_effects[Ground::HIDDEN.kind()] = terrain_effects[usual.kind()];
        let named = &figures.against_percent;
        let against =
            all.iter().filter(|_| !named.is_unsaid()).map(|it| named.of(it.name, it.class));
        Self {
            kind: UnitKind(index as u8),
            name: name.to_owned(),
            class,
            symbol: symbol.map(str::to_owned),
            figures: figures.clone(),
            behaviours: figures.behaviours.iter().map(|&b| 1 << b as u32).sum(),
            cheapest_step: step_costs.iter().copied().min().unwrap_or(AP),
            passable: terrains
                .iter()
                .filter(|it| step_costs[it.ground().code()] <= figures.action_points * AP)
                .map(|it| 1 << it.kind.0)
                .sum(),
            step_costs,
            terrain_effects,
            usual_ground: usual,
            against: against.collect(),
        }
    }

    /// Its name in scenarios, states and views.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The class that it starts from, or that it is.
    pub fn class(&self) -> Class {
        self.class
    }

    /// Whether it is its [`class`](Self::class), and not one of the rules' own.
    pub fn is_built_in(&self) -> bool {
        self.kind == self.class.into()
    }

    /// The sign that the rules give it for pictures, if they do. Escape it before showing it.
    pub fn symbol(&self) -> Option<&str> {
        self.symbol.as_deref()
    }

    /// Its figures, with those that it keeps from its class.
    pub fn figures(&self) -> &ClassRules {
        &self.figures
    }

    /// Its factor on the casualties that it deals to a type of the same rules.
    pub fn against_percent(&self, target: &Self) -> u32 {
        self.against(target.kind)
    }

    /// Its factor on the cost of entering a terrain.
    pub fn move_percent(&self, terrain: &TerrainRules) -> u32 {
        terrain.move_factors.of(&self.name, self.class)
    }

    /// Its factor on the casualties that it deals from a terrain.
    pub fn combat_percent(&self, terrain: &TerrainRules) -> u32 {
        terrain.combat_factors.of(&self.name, self.class)
    }

    /// Whether it may stand on a terrain of the same rules.
    pub fn can_enter(&self, terrain: &TerrainType) -> bool {
        self.can_stand(terrain.ground())
    }

    /// Whether every hex costs it 1, and no zone of control stops it.
    pub fn flies(&self) -> bool {
        self.figures.flies == Some(true)
    }

    /// The least distance at which it attacks.
    pub fn min_range(&self) -> u32 {
        self.figures.min_range.unwrap_or(1)
    }

    /// Whether it attacks without a line of fire.
    pub fn is_indirect(&self) -> bool {
        self.figures.indirect == Some(true)
    }

    /// Its chance to hit, before the cover of the target's terrain.
    pub fn hit_percent(&self) -> u32 {
        self.figures.hit_percent.unwrap_or(100)
    }

    /// What its heal does, if it has one.
    pub fn heals(&self) -> Option<&HealRules> {
        self.figures.heals.as_ref().filter(|heals| heals.soldiers > 0)
    }

    /// Whether it can step onto just the terrains that another type can, and in the same manner.
    pub(crate) fn goes_as(&self, other: &Self) -> bool {
        self.passable == other.passable && self.flies() == other.flies()
    }

    /// Nobody stands on a castle.
    pub(crate) fn can_stand(&self, ground: Ground) -> bool {
        self.step_cost(ground) != IMPASSABLE
    }

    pub(crate) fn against(&self, target: UnitKind) -> u32 {
        self.against.get(usize::from(target.0)).copied().unwrap_or(100)
    }

    pub(crate) fn can(&self, behaviour: Behaviour) -> bool {
        self.behaviours & (1 << behaviour as u32) != 0
    }

    /// The cost of entering, in parts of an [`AP`]. Hidden ground costs what its usual ground does.
    pub(crate) fn step_cost(&self, ground: Ground) -> u32 {
        self.step_costs[ground.code()]
    }

    pub(crate) fn terrain_effect(&self, ground: Ground) -> &TerrainEffect {
        &self.terrain_effects[ground.kind()]
    }
}

impl fmt::Debug for UnitType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("UnitType")
            .field("name", &self.name)
            .field("class", &self.class)
            .field("symbol", &self.symbol)
            .field("figures", &self.figures)
            .finish_non_exhaustive()
    }
}
