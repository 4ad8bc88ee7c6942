//! Making a scenario in code.

use std::collections::BTreeMap;
use std::sync::Arc;

use hexgeo::Direction;
use hexgeo_files::{Code, form};
use serde_json::Value;

use super::draft::TileDraft;
use super::{Contents, Scenario, VictoryKind};
use crate::bearing::Bearing;
use crate::rules::{Layer, MAX_MORALE, UnitKind};
use crate::type_name::TypeName;
use crate::{BoardSize, Class, Objective, Orders, Player, Pos, Report, Rules, Terrain, Trigger};

/// One unit of a scenario, as it starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deployment {
    pub(crate) name: String,
    /// A class, or one of the rules' unit types.
    pub(crate) type_name: String,
    pub(crate) player: Player,
    pub(crate) pos: Pos,
    pub(crate) facing: Option<Direction>,
    pub(crate) health: u32,
    pub(crate) morale: u32,
    pub(crate) generals: Vec<String>,
    pub(crate) garrison: bool,
    pub(crate) arrives: Option<u32>,
    pub(crate) key: Option<String>,
    pub(crate) soldiers: Option<u32>,
    pub(crate) reserve: bool,
    pub(crate) orders: Option<Orders>,
    pub(crate) meta: Option<Value>,
}

impl Deployment {
    /// A unit at full strength and morale, facing the centre of the board.
    pub fn new(name: impl Into<String>, class: Class, player: Player, pos: Pos) -> Self {
        Self {
            name: name.into(),
            type_name: class.name().to_owned(),
            player,
            pos,
            facing: None,
            health: 100,
            morale: MAX_MORALE,
            generals: Vec::new(),
            garrison: false,

            arrives: None,
            key: None,
            soldiers: None,
            reserve: false,
            orders: None,
            meta: None,
        }
    }

    /// Faces it another way.
    #[must_use]
    pub fn with_facing(self, facing: Direction) -> Self {
        Self { facing: Some(facing), ..self }
    }

    /// Starts it with 1 to 100 percent of its soldiers, rounded up.
    #[must_use]
    pub fn with_health(self, percent: u32) -> Self {
        Self { health: percent, soldiers: None, ..self }
    }

    /// Starts it with exactly this many soldiers, up to its type's full strength.
    #[must_use]
    pub fn with_soldiers(self, soldiers: u32) -> Self {
        Self { health: 100, soldiers: Some(soldiers), ..self }
    }

    /// Starts it with a morale of 0 to 100.
    #[must_use]
    pub fn with_morale(self, morale: u32) -> Self {
        Self { morale, ..self }
    }

    /// Adds one of the generals that the rules define.
    #[must_use]
    pub fn with_general(mut self, name: impl Into<String>) -> Self {
        self.generals.push(name.into());
        self
    }

    /// Starts it inside its side's castle, which must be on its hex.
    #[must_use]
    pub fn with_garrison(self, garrison: bool) -> Self {
        Self { garrison, ..self }
    }

    /// Makes it one of the rules' unit types, in place of its class.
    #[must_use]
    pub fn with_type(self, name: impl Into<String>) -> Self {
        Self { type_name: name.into(), ..self }
    }

    /// Keeps it out of the battle until its side's turn starts in this round. It then enters on its
    /// hex, or the nearest free one.
    #[must_use]
    pub fn with_arrival(self, round: u32) -> Self {
        Self { arrives: Some(round), ..self }
    }

    /// Keeps it out of the battle, unknown to both players, until an [`Edit::Arrive`](crate::Edit::Arrive).
    #[must_use]
    pub fn with_reserve(self, reserve: bool) -> Self {
        Self { reserve, ..self }
    }

    /// Gives it the key by which [`Scenario::carrying`] knows it from one battle to the next.
    #[must_use]
    pub fn with_key(self, key: impl Into<String>) -> Self {
        Self { key: Some(key.into()), ..self }
    }

    /// Attaches your game's own data, which the rules never read and a campaign carries over.
    #[must_use]
    pub fn with_meta(self, meta: Value) -> Self {
        Self { meta: (!meta.is_null()).then_some(meta), ..self }
    }

    /// Gives it orders, which bind only the built-in players.
    #[must_use]
    pub fn with_orders(self, orders: Orders) -> Self {
        Self { orders: Some(orders), ..self }
    }

    /// Its key in a campaign, if it has one.
    pub fn key(&self) -> Option<&str> {
        self.key.as_deref()
    }

    /// Your game's own data about it, if it has any.
    pub fn meta(&self) -> Option<&Value> {
        self.meta.as_ref()
    }

    /// Its orders, if it has any.
    pub fn orders(&self) -> Option<Orders> {
        self.orders
    }

    /// Whether it waits for an edit to bring it in.
    pub fn is_reserve(&self) -> bool {
        self.reserve
    }

    /// The exact number of soldiers that it starts with, if that is given in place of its health.
    pub fn soldiers(&self) -> Option<u32> {
        self.soldiers
    }

    /// The name of its type or its class.
    pub fn type_name(&self) -> &str {
        &self.type_name
    }

    /// The round in which it enters, unless it is there from the start.
    pub fn arrives(&self) -> Option<u32> {
        self.arrives
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whose it is.
    pub fn player(&self) -> Player {
        self.player
    }

    /// Its hex.
    pub fn pos(&self) -> Pos {
        self.pos
    }

    /// The way it faces, unless that is the centre by default.
    pub fn facing(&self) -> Option<Direction> {
        self.facing
    }

    /// The percentage of its soldiers that it starts with.
    pub fn health(&self) -> u32 {
        self.health
    }

    /// The morale that it starts with.
    pub fn morale(&self) -> u32 {
        self.morale
    }

    /// The names of its generals.
    pub fn generals(&self) -> &[String] {
        &self.generals
    }

    /// Whether it starts inside a castle.
    pub fn is_garrisoned(&self) -> bool {
        self.garrison
    }

    /// Its type under the rules that it was checked against.
    pub(crate) fn kind(&self, rules: &Rules) -> UnitKind {
        rules.unit_type(&self.type_name).map_or(Class::Warrior.into(), |it| it.kind)
    }

    pub(crate) fn facing_on(&self, size: BoardSize) -> Direction {
        self.facing.unwrap_or_else(|| Bearing::to_centre(size, self.pos).first)
    }
}

/// An unchecked scenario, from [`Scenario::builder`].
///
/// ```
/// use knights_tactics::{BoardSize, Class, Deployment, Player, Pos, Scenario, Terrain};
///
/// let scenario = Scenario::builder(BoardSize::default())
///     .with_terrain(Pos::new(3, 5), Terrain::Hills)
///     .with_unit(Deployment::new("Bowmen", Class::Archer, Player::One, Pos::new(3, 5)))
///     .with_unit(Deployment::new("Pikes", Class::Warrior, Player::Two, Pos::new(9, 5)))
///     .with_castle(Pos::new(14, 5), Player::Two)
///     .build()?;
/// assert_eq!(scenario.units().len(), 2);
/// # Ok::<(), knights_tactics::Report>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct ScenarioBuilder {
    pub(super) contents: Contents,
    rules: Rules,
    /// Terrain that was put off the board.
    strays: Vec<Pos>,
    /// The hexes that have one of the rules' terrain types.
    typed: BTreeMap<Pos, String>,
}

impl ScenarioBuilder {
    pub(super) fn new(size: BoardSize) -> Self {
        let contents = Contents {
            name: String::new(),
            description: String::new(),
            size,
            terrain: vec![Terrain::Plains.into(); size.area()],
            units: Vec::new(),
            castles: Vec::new(),
            victory: VictoryKind::Elimination,
            victory_description: String::new(),
            survival_rounds: None,
            objectives: Vec::new(),
            triggers: Vec::new(),
            fallen: Vec::new(),
            own_rules: None,
        };
        Self { contents, rules: Rules::standard(), strays: Vec::new(), typed: BTreeMap::new() }
    }

    /// Gives it a title.
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.contents.name = name.into();
        self
    }

    /// Says what it is about.
    pub fn with_description(mut self, description: impl Into<String>) -> Self {
        self.contents.description = description.into();
        self
    }

    /// Plays it under other rules.
    pub fn with_rules(mut self, rules: &Rules) -> Self {
        self.contents.own_rules = None;
        Self { rules: rules.clone(), ..self }
    }

    /// Plays it under other rules, and makes them part of its file, so that it needs no other.
    pub fn with_own_rules(mut self, rules: &Rules) -> Self {
        self.contents.own_rules = Some(rules.file().draft());
        Self { rules: rules.clone(), ..self }
    }

    /// Sets the terrain of one hex.
    pub fn with_terrain(mut self, pos: Pos, terrain: Terrain) -> Self {
        if self.contents.size.contains(pos) {
            self.contents.terrain[self.contents.size.index(pos)] = terrain.into();
            self.typed.remove(&pos);
        } else {
            self.strays.push(pos);
        }
        self
    }

    /// Makes one hex one of the rules' terrain types.
    pub fn with_terrain_type(self, pos: Pos, name: impl Into<String>) -> Self {
        let mut builder = self.with_terrain(pos, Terrain::Plains);
        builder.typed.extend(builder.contents.size.contains(pos).then(|| (pos, name.into())));
        builder
    }

    /// Adds a way to win.
    pub fn with_objective(mut self, objective: Objective) -> Self {
        self.contents.objectives.push(objective);
        self
    }

    /// Adds a trigger. Of those that are due together, the first added fires first.
    pub fn with_trigger(mut self, trigger: Trigger) -> Self {
        self.contents.triggers.push(trigger);
        self
    }

    /// Adds a unit, which takes the next id.
    pub fn with_unit(mut self, unit: Deployment) -> Self {
        self.contents.units.push(unit);
        self
    }

    /// Adds a castle.
    pub fn with_castle(mut self, pos: Pos, player: Player) -> Self {
        self.contents.castles.push((pos, player));
        self
    }

    /// Lets player 1 also win by lasting this many rounds.
    pub fn with_survival(mut self, rounds: u32) -> Self {
        self.contents.victory = VictoryKind::Survival;
        self.contents.survival_rounds = Some(rounds);
        self
    }

    /// Checks it as a file is checked.
    ///
    /// # Errors
    ///
    /// Every problem, each with the path that it would have in a file, and the name of its unit.
    pub fn build(mut self) -> Result<Scenario, Report> {
        let size = self.contents.size;
        let ((), strays) = form::collect(|at| {
            for pos in self.strays.drain(..) {
                at.key("terrain").error(Code::OutOfRange, format!("{pos} is off the {size} board"));
            }
        });
        let tiles = std::mem::take(&mut self.typed).into_iter().map(|(pos, text)| {
            let terrain = TypeName::from(text).into();
            TileDraft { x: pos.x.into(), y: pos.y.into(), terrain }.into()
        });
        let unchecked = self.unchecked();
        let mut draft = unchecked.draft();
        if let Some(terrain) = &mut draft.terrain {
            terrain.tiles.extend(tiles);
        }
        match unchecked.checked(draft, unchecked.rules()) {
            checked if strays.is_empty() => checked,
            checked => Err(checked.err().into_iter().flatten().chain(strays).collect()),
        }
    }

    pub(super) fn unchecked(self) -> Scenario {
        Scenario { contents: Arc::new(self.contents), rules: self.rules, round_limit: None }
    }
}
