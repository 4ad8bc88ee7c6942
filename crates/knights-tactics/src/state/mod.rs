//! The whole truth of a battle at one moment, and the rules that act on it.
//!
//! A command is checked (`check`), resolved into facts (`execute`), and only applying a fact
//! (`apply`) changes anything. Every check reads the board through the mover's fog, so the same
//! functions serve a [`View`](crate::View), whose state has had the hidden facts left out.

mod apply;
mod audit;
mod board;
mod check;
mod combat;
mod edit;
mod execute;
mod journey;
mod legal;
mod lines;
mod paths;
mod piece;
mod playout;
mod reaches;
mod script;
mod sight;
mod turn;
mod victory;

use std::fmt;
use std::sync::Arc;

pub(crate) use apply::{Fact, Hit, Roll, Striker};
pub use audit::Violation;
pub(crate) use board::{Cell, Occupant, Shape, Tile, Tiles};
pub(crate) use combat::{Fighter, Wound};
pub(crate) use execute::FactSink;
pub(crate) use lines::MAX_VISION;
pub(crate) use paths::Search;
pub(crate) use piece::{Access, CastlePiece, Flags, Generals, Glimpse, Piece, Place};
pub use playout::{Losses, Playout};
pub(crate) use script::Script;
pub(crate) use sight::Findings;
pub use sight::Visibility;

pub(crate) use crate::ground::Ground;
use crate::rules::{TerrainEffect, UnitType};
use crate::{
    BoardSize, Castle, CastleId, Command, CommandError, Deployment, Objective, Outcome, Player,
    Pos, Rules, Scenario, TerrainType, Unit, UnitId,
};

/// What never changes in a battle. All of it is public but `units`.
#[derive(Debug)]
pub(crate) struct Setting {
    pub(crate) rules: Rules,
    pub(crate) shape: Shape,
    /// Read only through [`State::name`] and [`State::dossier`], as far as a piece has access.
    units: Vec<Deployment>,
    /// Whether any unit has orders. It only spares looking for them, so nothing shows it.
    pub(crate) has_orders: bool,
    pub(crate) survival_rounds: Option<u32>,
    pub(crate) objectives: Vec<Objective>,
}

/// Only what is public counts, since views are compared by it.
impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        let mut units = self.units.iter().zip(&*other.units);
        (&self.rules, &self.shape, self.survival_rounds, &self.objectives)
            == (&other.rules, &other.shape, other.survival_rounds, &other.objectives)
            && units.all(|(a, b)| a.reserve || b.reserve || a.name == b.name)
    }
}

impl Eq for Setting {}

/// The dice: each roll is a function of the seed and the number of rolls before it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Dice {
    pub(crate) seed: u64,
    pub(crate) rolls: u64,
}

/// One side's part in the victory conditions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) units: u32,
    /// Those of the units that have entered the battle, as they entered it.
    pub(crate) starting_soldiers: u32,
    /// Those that heals and edits have added since.
    pub(crate) gained_soldiers: u32,
    pub(crate) castles: u32,
    pub(crate) began_with_castles: bool,
}

/// A battle at one moment, with nothing hidden and no history.
///
/// It is what a search plays on: it clones in a few copies of flat memory (`clone_from` allocates
/// nothing), and [`apply`](Self::apply) follows the same rules as
/// [`Battle::submit`](crate::Battle::submit) without recording events. Get one from
/// [`Battle::state`](crate::Battle::state), or under fog from [`View::imagine`](crate::View::imagine).
///
/// Its JSON is `{"turn", "current_player", "outcome", "units", "castles"}`, and `"objectives"` if
/// there are any.
#[derive(PartialEq, Eq)]
pub struct State {
    pub(crate) setting: Arc<Setting>,
    pub(crate) tiles: Tiles,
    /// In order of id, the dead included.
    pub(crate) pieces: Vec<Piece>,
    /// In order of cell, the fallen included.
    pub(crate) castles: Vec<CastlePiece>,
    pub(crate) clock: Clock,
    pub(crate) tallies: [Tally; 2],
    pub(crate) dice: Dice,
    /// For each objective: as how many of its player's turns in a row its hexes have been held.
    pub(crate) held: Vec<u32>,
    /// In a view: the cells of the units in partial sight, in order.
    pub(crate) contacts: Vec<Cell>,
    pub(crate) script: Script,
}

/// Where the battle has got to. All of it is public.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Clock {
    pub(crate) turn: u32,
    pub(crate) current: Player,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) round_limit: Option<u32>,
    /// Some of the last command's events have yet to be applied.
    pub(crate) animating: bool,
}

impl State {
    /// The opening position of a scenario. The seed decides the dice.
    pub fn new(scenario: &Scenario, seed: u64) -> Self {
        let mut state = Self::deployed(scenario, seed);
        state.open(&mut execute::Unrecorded);
        state
    }

    /// The scenario as it is written, before anything that happens as the battle [opens](Self::open).
    pub(crate) fn deployed(scenario: &Scenario, seed: u64) -> Self {
        let (rules, size) = (scenario.rules(), scenario.board_size());
        let shape = Shape::new(size);
        let grounds: Vec<Ground> = rules.terrain_types().iter().map(TerrainType::ground).collect();
        let tiles = Tiles::new(&shape, |cell| {
            Tile::unseen(grounds[usize::from(scenario.terrain_kind(shape.pos(cell)).0)])
        });
        let pieces = scenario.units().iter().enumerate().map(|(index, unit)| {
            let is_named = |it: &Objective| it.unit == Some(UnitId::of(index));
            let fresh = Piece::fresh(rules, unit.player, unit.kind(rules));
            let cell = shape.cell(unit.pos);
            Piece {
                place: match unit.arrives {
                    Some(round) => Place::Expected { cell, round },
                    None if unit.reserve => Place::Reserve(cell),
                    None if unit.garrison => Place::Garrison(cell),
                    None => Place::Field(cell),
                },
                routed: rules.routs_at(unit.morale),
                facing: unit.facing_on(size),
                soldiers: unit.soldiers.unwrap_or((fresh.soldiers * unit.health).div_ceil(100)),
                access: Access::All,
                is_secret: unit.reserve && !scenario.objectives().iter().any(is_named),
                morale: unit.morale,
                generals: Generals::new(rules, &unit.generals),
                ..fresh
            }
        });
        let castles = scenario.castles().map(|(pos, player)| CastlePiece {
            player,
            cell: shape.cell(pos),
            health: rules.castle().health,
            standing: true,
        });
        let mut state = Self {
            tiles,
            pieces: pieces.collect(),
            castles: castles.collect(),
            clock: Clock {
                turn: 1,
                current: Player::One,
                outcome: None,
                round_limit: scenario.round_limit(),
                animating: false,
            },
            tallies: Default::default(),
            dice: Dice { seed, rolls: 0 },
            held: vec![0; scenario.objectives().len()],
            contacts: Vec::new(),
            script: Script::new(scenario.triggers()),
            setting: Arc::new(Setting {
                rules: rules.clone(),
                shape,
                units: scenario.units().into(),
                has_orders: scenario.units().iter().any(|unit| unit.orders.is_some()),
                survival_rounds: scenario.survival_rounds(),
                objectives: scenario.objectives().to_vec(),
            }),
        };
        state.deploy();
        for piece in state.pieces.iter().filter(|piece| piece.is_alive()) {
            state.tallies[piece.player.index()].starting_soldiers += piece.soldiers;
        }
        // The first turn starts with no event.
        state.count_holds();

        state
    }

    /// Enters the units and castles on tiles that have only their ground, and lets them look.
    pub(crate) fn deploy(&mut self) {
        self.castles.sort_by_key(|castle| castle.cell);
        for castle in &self.castles {
            let tile = &mut self.tiles[castle.cell];
            tile.ground = tile.ground.with_walls(castle.standing);
            for known in tile.known.iter_mut().filter(|k| **k != Ground::HIDDEN) {
                *known = tile.ground;
            }
        }
        for index in 0..self.pieces.len() {
            if let Some(cell) = self.pieces[index].field() {
                self.occupy(cell, Occupant::unit(index, self.pieces[index].player));
            }
        }
        for player in Player::ALL {
            let Tally { starting_soldiers, gained_soldiers, .. } = self.tallies[player.index()];
            self.tallies[player.index()] =
                Tally { starting_soldiers, gained_soldiers, ..self.count(player) };
            self.open_eyes(player);
        }
    }

    /// A side's units and castles, counted afresh.
    pub(crate) fn count(&self, player: Player) -> Tally {
        let castles = || self.castles.iter().filter(|castle| castle.player == player);
        Tally {
            units: self.army(player).count() as u32,
            starting_soldiers: 0,
            gained_soldiers: 0,
            castles: castles().filter(|castle| castle.standing).count() as u32,
            began_with_castles: castles().next().is_some(),
        }
    }

    /// Carries out a command of the player to move.
    ///
    /// # Errors
    ///
    /// Why [`check`](Self::check) refuses it. Nothing has changed then.
    pub fn apply(&mut self, command: Command) -> Result<(), CommandError> {
        self.execute(command, &mut execute::Unrecorded)
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        &self.setting.rules
    }

    /// The size of the board.
    pub fn board_size(&self) -> BoardSize {
        self.shape().size
    }

    /// The turn number, from 1. It rises as player 1 starts, so it counts rounds.
    pub fn turn(&self) -> u32 {
        self.clock.turn
    }

    /// The player to move.
    pub fn current_player(&self) -> Player {
        self.clock.current
    }

    /// How the battle ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.clock.outcome
    }

    /// The last round that will be played, if there is a limit.
    pub fn round_limit(&self) -> Option<u32> {
        self.clock.round_limit
    }

    /// The terrain type of a hex, unless it is off the board.
    pub fn terrain_type(&self, pos: Pos) -> Option<&TerrainType> {
        self.rules().terrain_of(self.tiles[self.shape().find(pos)?].ground)
    }

    /// The living units, in order of id.
    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        (0..self.pieces.len()).filter_map(|index| Unit::new(self, index))
    }

    /// The living unit with this id.
    pub fn unit(&self, id: UnitId) -> Option<Unit<'_>> {
        Unit::new(self, id.index())
    }

    /// The unit that stands in the field on a hex.
    pub fn unit_at(&self, pos: Pos) -> Option<Unit<'_>> {
        Unit::new(self, self.tiles[self.shape().find(pos)?].occupant.index()?)
    }

    /// The castles, standing and fallen, in order of id.
    pub fn castles(&self) -> impl Iterator<Item = Castle<'_>> {
        self.castles.iter().map(|castle| Castle::new(self, castle, true))
    }

    pub(crate) fn shape(&self) -> &Shape {
        &self.setting.shape
    }

    pub(crate) fn pos(&self, cell: Cell) -> Pos {
        self.shape().pos(cell)
    }

    /// The name of the unit at an index, if there is one that may be known.
    pub(crate) fn name(&self, index: usize) -> &str {
        let is_known = self.pieces.get(index).is_some_and(|piece| piece.access >= Access::Name);
        if is_known { &self.setting.units[index].name } else { "Unit" }
    }

    /// What the scenario says of a unit, unless that is another player's secret.
    pub(crate) fn dossier(&self, index: usize) -> Option<&Deployment> {
        (self.pieces[index].access == Access::All).then(|| &self.setting.units[index])
    }

    /// Whether a cell is free, and of terrain on which this unit can stand.
    pub(crate) fn has_room(&self, piece: &Piece, cell: Cell) -> bool {
        let tile = &self.tiles[cell];
        tile.occupant.is_none() && self.table(piece).can_stand(tile.ground)
    }

    /// Whether a unit could stand on the terrain that a castle is built on, as its garrison must.
    pub(crate) fn can_garrison(&self, piece: &Piece, castle: Cell) -> bool {
        let table = self.table(piece);
        table.can(crate::Behaviour::Garrison)
            && table.can_stand(self.tiles[castle].ground.with_walls(false))
    }

    pub(crate) fn table(&self, piece: &Piece) -> &UnitType {
        self.rules().table(piece.kind)
    }

    pub(crate) fn terrain_effect(&self, piece: &Piece, cell: Cell) -> &TerrainEffect {
        self.table(piece).terrain_effect(self.tiles[cell].ground)
    }

    /// Whether the unit is disrupted, or would be on `cell`.
    pub(crate) fn is_disrupted(&self, piece: &Piece, cell: Cell) -> bool {
        piece.shaken || self.terrain_effect(piece, cell).disrupts
    }

    /// A side's living units, with their indices.
    pub(crate) fn army(&self, player: Player) -> impl Iterator<Item = (usize, &Piece)> {
        let pieces = self.pieces.iter().enumerate();
        pieces.filter(move |(_, piece)| piece.player == player && piece.is_alive())
    }

    /// The units inside the castle on `cell`, with their indices.
    pub(crate) fn garrison(&self, cell: Cell) -> impl Iterator<Item = (usize, &Piece)> {
        let pieces = self.pieces.iter().enumerate();
        pieces.filter(move |(_, piece)| piece.place == Place::Garrison(cell))
    }

    pub(crate) fn castle_id(&self, cell: Cell) -> CastleId {
        CastleId::new(self.board_size().index(self.pos(cell)) as u32 + 1)
    }

    pub(crate) fn castle_index(&self, id: CastleId) -> Option<usize> {
        let found = self.castles.binary_search_by_key(&id, |castle| self.castle_id(castle.cell));
        found.ok()
    }
}

impl Clone for State {
    fn clone(&self) -> Self {
        Self {
            setting: Arc::clone(&self.setting),
            tiles: self.tiles.clone(),
            pieces: self.pieces.clone(),
            castles: self.castles.clone(),
            held: self.held.clone(),
            contacts: self.contacts.clone(),
            script: self.script.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        if !Arc::ptr_eq(&self.setting, &source.setting) {
            self.setting = Arc::clone(&source.setting);
        }
        self.tiles.0.clone_from(&source.tiles.0);
        self.pieces.clone_from(&source.pieces);
        self.castles.clone_from(&source.castles);
        self.held.clone_from(&source.held);
        self.contacts.clone_from(&source.contacts);
        self.script.clone_from(&source.script);
        self.clock = source.clock;
        self.tallies = source.tallies;
        self.dice = source.dice;
    }
}

impl fmt::Debug for State {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("State")
            .field("board_size", &self.board_size())
            .field("clock", &self.clock)
            .field("units", &self.units().collect::<Vec<_>>())
            .field("castles", &self.castles().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

impl serde::Serialize for State {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        use serde::ser::SerializeStruct;
        let mut object =
            serializer.serialize_struct("State", 5 + usize::from(!self.held.is_empty()))?;
        object.serialize_field("turn", &self.turn())?;
        object.serialize_field("current_player", &self.current_player())?;
        object.serialize_field("outcome", &self.outcome())?;
        object.serialize_field("units", &self.units().collect::<Vec<_>>())?;
        object.serialize_field("castles", &self.castles().collect::<Vec<_>>())?;
        self.serialize_objectives(&mut object, None)?;
        object.end()
    }
}
