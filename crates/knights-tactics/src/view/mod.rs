//! What one player knows.

mod imagine;
mod json;
mod redact;
mod refresh;

use serde::Serialize;

pub use imagine::{GuessError, Guesses};
pub(crate) use refresh::Changes;

use crate::scenario::last_round;
use crate::state::{CastlePiece, Place};
use crate::{
    BoardSize, Castle, Command, CommandError, Destination, Forecast, Journey, Objective, Outcome,
    Player, Pos, Route, Rules, State, TerrainType, Unit, UnitId, UnitType, Viewpoint, Visibility,
};

/// The seen steps of one move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Trail {
    /// Who moved.
    pub unit: UnitId,
    /// Whose it is.
    pub player: Player,
    /// In which turn.
    pub turn: u32,
    /// The hexes on which it was in full sight, in order. An enemy's need not be adjacent.
    pub path: Vec<Pos>,
}

/// A member of the armies, which are public, with the units that arrive later. A reserve is one only
/// once the viewer has met it, or if an objective names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RosterEntry<'a> {
    /// Its id.
    pub id: UnitId,
    /// Its name.
    pub name: &'a str,
    /// Whose it is.
    pub player: Player,

    /// Its type.
    pub unit_type: &'a UnitType,
    /// The soldiers of its type at full strength.
    pub max_soldiers: u32,
    /// Whether the viewer knows it to be destroyed.
    pub destroyed: bool,
    /// When and where it is due, if it has yet to arrive and is not the viewer's enemy.
    pub arrives: Option<Arrival>,
    /// The hex on which it is due, if it is still in reserve and is not the viewer's enemy.
    pub reserve: Option<Pos>,
}

/// When and where a unit is due to enter the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Arrival {
    /// It enters as its side's turn starts in this round.
    pub round: u32,
    /// On this hex, or the nearest free one.
    pub at: Pos,
}

/// A player's memory of an enemy unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LastSeen {
    /// Where it was last in full sight.
    pub at: Pos,
    /// In which turn.
    pub turn: u32,
    /// The soldiers that it had then.
    pub soldiers: u32,
}

/// A battle as one player knows it, or as the referee does.
///
/// A player's view is built without the hidden facts, so nothing that it answers can depend on them.
/// It is all that an [`Ai`](crate::Ai) gets. Its legal commands, routes, forecasts and errors are
/// those that the battle gives.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    viewpoint: Viewpoint,
    pub(crate) state: State,
    pub(crate) trails: Vec<Trail>,
}

impl View {
    /// Whose view it is.
    pub fn viewpoint(&self) -> Viewpoint {
        self.viewpoint
    }

    /// The player whose view it is, unless it is the referee's.
    pub fn player(&self) -> Option<Player> {
        self.viewpoint.player()
    }

    /// The rules in force.
    pub fn rules(&self) -> &Rules {
        self.state.rules()
    }

    /// The size of the board.
    pub fn board_size(&self) -> BoardSize {
        self.state.board_size()
    }

    /// The turn number, from 1. It rises as player 1 starts, so it counts rounds.
    pub fn turn(&self) -> u32 {
        self.state.turn()
    }

    /// The player to move.
    pub fn current_player(&self) -> Player {
        self.state.current_player()
    }

    /// How the battle ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.state.outcome()
    }

    /// The last round that will be played, if there is a limit.
    pub fn round_limit(&self) -> Option<u32> {
        self.state.round_limit()
    }

    /// As [`Scenario::last_round`](crate::Scenario::last_round).
    pub fn last_round(&self) -> Option<u32> {
        last_round(self.objectives(), [self.round_limit(), self.survival_rounds()])
    }

    /// In a survival scenario, the rounds that player 1 must last.
    pub fn survival_rounds(&self) -> Option<u32> {
        self.state.setting.survival_rounds
    }

    /// The scenario's further ways to win, for both players.
    pub fn objectives(&self) -> &[Objective] {
        self.state.objectives()
    }

    /// As [`State::progress`], unless the objective is the enemy's.
    pub fn progress(&self, objective: usize) -> Option<u32> {
        let owner = self.objectives().get(objective)?.player;
        self.state.progress(objective).filter(|_| self.player() != Some(owner.opponent()))
    }

    /// How well a hex is seen. Off the board, everything is hidden.
    pub fn visibility(&self, pos: Pos) -> Visibility {
        match self.viewpoint {
            Viewpoint::Player(player) => self.state.visibility(player, pos),
            Viewpoint::Referee if self.board_size().contains(pos) => Visibility::Visible,
            Viewpoint::Referee => Visibility::Hidden,
        }
    }

    /// The terrain type of a hex as the viewer last saw it, unless it is hidden.
    pub fn terrain_type(&self, pos: Pos) -> Option<&TerrainType> {
        self.state.terrain_type(pos)
    }

    /// For each hex, row by row: its [`visibility`](Self::visibility), and the place of its
    /// [`terrain_type`](Self::terrain_type) in [`Rules::terrain_types`].
    pub fn hexes(&self) -> impl Iterator<Item = (Visibility, Option<usize>)> {
        let player = self.player();
        self.state.shape().rows().flat_map(|row| &self.state.tiles.0[row]).map(move |tile| {
            let sight = player.map_or(Visibility::Visible, |player| Visibility::of(tile, player));
            (sight, tile.ground.has_terrain().then(|| tile.ground.kind()))
        })
    }

    /// As [`State::known_army`], for the viewer. The referee gets that of the player to move.
    pub fn known_army(&self) -> impl Iterator<Item = UnitId> {
        self.state.known_army(self.player().unwrap_or(self.current_player()))
    }

    /// The viewer's living units and the enemies in full sight, in order of id.
    pub fn units(&self) -> impl Iterator<Item = Unit<'_>> {
        self.state.units()
    }

    /// One of the [`units`](Self::units).
    pub fn unit(&self, id: UnitId) -> Option<Unit<'_>> {
        self.state.unit(id)
    }

    /// The one of the [`units`](Self::units) that stands in the field on a hex.
    pub fn unit_at(&self, pos: Pos) -> Option<Unit<'_>> {
        self.state.unit_at(pos)
    }

    /// The hexes in partial sight that hold an enemy, row by row.
    pub fn contacts(&self) -> impl Iterator<Item = Pos> {
        self.state.contacts().map(|cell| self.state.pos(cell))
    }

    /// The viewer's castles and the enemy's that it has found, standing or fallen, in order of id.
    pub fn castles(&self) -> impl Iterator<Item = Castle<'_>> {
        self.state.castles.iter().map(|castle| self.castle(castle))
    }

    /// The one of the [`castles`](Self::castles) on a hex of the board.
    pub(crate) fn castle_on(&self, pos: Pos) -> Option<Castle<'_>> {
        let (castles, cell) = (&self.state.castles, self.state.shape().cell(pos));
        Some(self.castle(&castles[castles.binary_search_by_key(&cell, |it| it.cell).ok()?]))
    }

    fn castle<'a>(&'a self, castle: &'a CastlePiece) -> Castle<'a> {
        Castle::new(&self.state, castle, self.player().is_none_or(|own| own == castle.player))
    }

    /// Both armies, in order of id.
    pub fn roster(&self) -> impl Iterator<Item = RosterEntry<'_>> {
        (0..self.state.pieces.len()).filter_map(|index| self.roster_entry(index))
    }

    pub(crate) fn roster_entry(&self, index: usize) -> Option<RosterEntry<'_>> {
        let piece = self.state.pieces.get(index).filter(|piece| !piece.is_absent())?;
        let unit_type = self.state.table(piece);
        Some(RosterEntry {
            id: UnitId::of(index),
            name: self.state.name(index),
            player: piece.player,

            unit_type,
            max_soldiers: unit_type.figures.soldiers,
            destroyed: piece.is_destroyed(),
            arrives: match piece.place {
                Place::Expected { cell, round } => {
                    Some(Arrival { round, at: self.state.pos(cell) })
                }
                _ => None,
            },
            reserve: match piece.place {
                Place::Reserve(cell) => Some(self.state.pos(cell)),
                _ => None,
            },
        })
    }

    /// When the viewer last had this enemy in full sight, if it ever has. The referee gets the
    /// memory of the unit's enemy.
    pub fn last_seen(&self, unit: UnitId) -> Option<LastSeen> {
        let glimpse = self.state.pieces.get(unit.index())?.glimpse?;
        Some(LastSeen {
            at: self.state.pos(glimpse.cell),
            turn: glimpse.turn,
            soldiers: glimpse.soldiers,
        })
    }

    /// The moves of this turn and the last, oldest first, of units not known to be destroyed.
    pub fn trails(&self) -> &[Trail] {
        &self.trails
    }

    /// The state to ask about commands, if the viewer may give them.
    pub(crate) fn to_move(&self) -> Result<&State, CommandError> {
        self.state.ready(self.player().unwrap_or(self.current_player()))?;
        Ok(&self.state)
    }

    /// Every command that the viewer may give, unit by unit, with `EndTurn` last. It is empty when it
    /// is not the viewer's move. The referee gets those of the player to move.
    pub fn legal_commands(&self) -> Vec<Command> {
        self.to_move().map(State::legal_commands).unwrap_or_default()
    }

    /// The [legal commands](Self::legal_commands) of one unit.
    pub fn legal_commands_for(&self, unit: UnitId) -> Vec<Command> {
        self.to_move().map(|state| state.legal_commands_for(unit)).unwrap_or_default()
    }

    /// Whether the viewer may give this command.
    ///
    /// # Errors
    ///
    /// As [`State::check`], or that it is not the viewer's move.
    pub fn check(&self, command: Command) -> Result<(), CommandError> {
        self.to_move()?.check(command)
    }

    /// Every hex that a unit can move to now, row by row.
    ///
    /// # Errors
    ///
    /// Why the unit cannot start a move now.
    pub fn reach(&self, unit: UnitId) -> Result<Vec<Destination>, CommandError> {
        self.to_move()?.reach(unit)
    }

    /// The route that [`Command::Move`] would set out on.
    ///
    /// # Errors
    ///
    /// The error that the move would get.
    pub fn route(&self, unit: UnitId, to: Pos) -> Result<Route, CommandError> {
        self.to_move()?.route(unit, to)
    }

    /// The quickest known way to a hex, over as many turns as it takes.
    ///
    /// # Errors
    ///
    /// As [`State::journey`].
    pub fn journey(&self, unit: UnitId, to: Pos) -> Result<Journey, CommandError> {
        self.to_move()?.journey(unit, to)
    }

    /// What an attack, charge, siege, breakaway or heal would do.
    ///
    /// # Errors
    ///
    /// As [`State::forecast`].
    pub fn forecast(&self, command: Command) -> Result<Forecast, CommandError> {
        self.to_move()?.forecast(command)
    }
}
