//! From a view and some guesses to a state that can be played on.

use std::collections::BTreeMap;

use hexgeo::{Direction, Rng};
use thiserror::Error;

use super::View;
use crate::bearing::Bearing;
use crate::ground::TerrainKind;
use crate::state::{CastlePiece, Cell, Dice, Ground, Piece, Place, Tile, Tiles};
use crate::{Class, Objective, Player, Pos, State, Terrain, TerrainType, UnitId};

/// Guesses at what a view hides, for [`View::imagine`]. A later guess about the same unit or hex
/// replaces an earlier one.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Guesses {
    seed: u64,
    terrain: BTreeMap<Pos, TerrainKind>,
    castles: Vec<Pos>,
    units: BTreeMap<UnitId, (Pos, Direction)>,
}

impl Guesses {
    /// No guesses yet. The seed decides the imagined dice, and where unguessed units are.
    pub fn new(seed: u64) -> Self {
        Self { seed, terrain: BTreeMap::new(), castles: Vec::new(), units: BTreeMap::new() }
    }

    /// Guesses the terrain of a hidden hex. The others are plains.
    pub fn with_terrain(mut self, pos: Pos, terrain: Terrain) -> Self {
        self.terrain.insert(pos, terrain.into());
        self
    }

    /// Guesses that a hidden hex is of one of the [`terrain_types`](crate::Rules::terrain_types) of the
    /// view's rules.
    pub fn with_terrain_type(mut self, pos: Pos, terrain: &TerrainType) -> Self {
        self.terrain.insert(pos, terrain.kind);
        self
    }

    /// Guesses that an enemy castle stands on a hidden hex.
    pub fn with_castle(mut self, pos: Pos) -> Self {
        if !self.castles.contains(&pos) {
            self.castles.push(pos);
        }
        self
    }

    /// Guesses where an enemy that is not in full sight stands: on a contact, on a hex out of sight,
    /// or, on the hex of one of its castles, in the garrison.
    pub fn with_unit(mut self, unit: UnitId, pos: Pos, facing: Direction) -> Self {
        self.units.insert(unit, (pos, facing));
        self
    }
}

/// Why guesses contradict a view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum GuessError {
    /// Terrain or a castle was guessed on a hex that is explored or off the board.
    #[error("{at} is not a hidden hex of the board")]
    #[non_exhaustive]
    NotHidden {
        /// The hex.
        at: Pos,
    },
    /// The unit is not a living enemy out of full sight.
    #[error("unit {unit} is not a living enemy that is out of full sight")]
    #[non_exhaustive]
    NotMissing {
        /// The unit.
        unit: UnitId,
    },
    /// The hex is off the board, impassable, taken or seen to be empty.
    #[error("nothing more can be at {at}")]
    #[non_exhaustive]
    NoRoom {
        /// The hex.
        at: Pos,
    },
    /// Every missing unit was guessed elsewhere.
    #[error("no unit is left to be the contact at {at}")]
    #[non_exhaustive]
    UnexplainedContact {
        /// The contact.
        at: Pos,
    },
    /// Events of the viewer's last command have yet to finish.
    #[error("the last command's events have not finished playing")]
    Animating,
    /// The terrain type that was guessed is not of the view's rules.
    #[error("the terrain guessed at {at} is not of these rules")]
    #[non_exhaustive]
    UnknownTerrain {
        /// The hex.
        at: Pos,
    },
}

impl View {
    /// A state that this view could be of, to search on.
    ///
    /// Enemies that are not guessed are dealt at random: first onto the contacts, then onto hexes out
    /// of sight, then into garrisons. Each has the soldiers that it was last seen with. The imagined
    /// enemy knows all the terrain, has no units left to arrive, and has held no objective so far.
    /// There are no triggers or reserves, but an enemy that no known unit can be, such as a contact
    /// too many, is imagined as a unit with an id of its own. The referee has nothing to guess but the
    /// dice.
    ///
    /// ```
    /// use knights_tactics::{Battle, Guesses, Player, Scenario};
    ///
    /// let view = Battle::new(&Scenario::standard(), 1).view(Player::One);
    /// let mut state = view.imagine(&Guesses::new(7))?;
    /// assert_eq!(state.units().count(), 16);
    /// state.apply(view.legal_commands()[0])?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The first guess that contradicts the view, or that events are still playing.
    pub fn imagine(&self, guesses: &Guesses) -> Result<State, GuessError> {
        if self.state.clock.animating {
            return Err(GuessError::Animating);
        }
        let mut guessed =
            GuessedState { known: &self.state, state: self.state.clone(), player: self.player() };
        guessed.state.dice = Dice { seed: guesses.seed, rolls: 0 };
        for (&at, &terrain) in &guesses.terrain {
            let cell = guessed.hidden(at)?;
            let terrain = self.rules().terrain_types().get(usize::from(terrain.0));
            guessed.state.tiles[cell].ground =
                terrain.ok_or(GuessError::UnknownTerrain { at })?.ground();
        }
        for &at in &guesses.castles {
            guessed.build_castle(at)?;
        }
        for (&unit, &(at, facing)) in &guesses.units {
            guessed.guess(unit, at, facing)?;
        }
        let Some(player) = self.player() else { return Ok(guessed.state) };
        guessed.deal(player, guesses.seed)?;
        Ok(guessed.state.realised(player))
    }
}

/// A view's state while the guesses are written into it.
struct GuessedState<'a> {
    known: &'a State,
    state: State,
    player: Option<Player>,
}

impl GuessedState<'_> {
    fn hidden(&self, at: Pos) -> Result<Cell, GuessError> {
        let cell = self.known.shape().find(at);
        cell.filter(|&cell| self.known.tiles[cell].ground == Ground::HIDDEN)
            .ok_or(GuessError::NotHidden { at })
    }

    fn build_castle(&mut self, at: Pos) -> Result<(), GuessError> {
        let cell = self.hidden(at)?;
        let player = self.player.filter(|_| self.state.tiles[cell].ground.is_open());
        let player = player.ok_or(GuessError::NoRoom { at })?.opponent();
        let health = self.state.rules().castle().health;
        self.state.castles.push(CastlePiece { player, cell, health, standing: true });
        let tile = &mut self.state.tiles[cell];
        tile.ground = tile.ground.with_walls(true);
        Ok(())
    }

    fn guess(&mut self, unit: UnitId, at: Pos, facing: Direction) -> Result<(), GuessError> {
        let piece =
            self.state.pieces.get(unit.index()).filter(|piece| piece.place == Place::Unknown);
        piece.ok_or(GuessError::NotMissing { unit })?;
        let cell = self.state.shape().find(at);
        let placed = cell.is_some_and(|cell| self.state.settle(unit.index(), cell, facing));
        if placed { Ok(()) } else { Err(GuessError::NoRoom { at }) }
    }

    fn deal(&mut self, player: Player, seed: u64) -> Result<(), GuessError> {
        // The dice count streams up from 0.
        let mut rng = Rng::new(seed).with_stream(u64::MAX);
        let state = &mut self.state;
        let pieces = state.pieces.iter().enumerate();
        let mut missing: Vec<usize> =
            pieces.filter(|(_, p)| p.place == Place::Unknown).map(|(i, _)| i).collect();
        rng.shuffle(&mut missing);
        let inward =
            |state: &State, cell| Bearing::to_centre(state.board_size(), state.pos(cell)).first;
        let unknown = self.known.pieces.iter().filter(|piece| piece.place == Place::Unknown);
        let could_explain_all = unknown.count() >= self.known.contacts().count();
        for cell in state.contacts().collect::<Vec<_>>() {
            if missing.is_empty() && could_explain_all {
                return Err(GuessError::UnexplainedContact { at: state.pos(cell) });
            }
            let fits = missing.iter().rposition(|&unit| state.could_be_on(unit, cell));
            let unit = match fits {
                Some(place) => missing.remove(place),
                None => state.add_stranger(player.opponent(), Some(cell)),
            };
            state.settle(unit, cell, inward(state, cell));
        }
        if state.outcome().is_none() && state.army(player.opponent()).next().is_none() {
            missing.push(state.add_stranger(player.opponent(), None));
        }
        if missing.is_empty() {
            return Ok(());
        }
        let unwatched = |tile: &Tile| {
            tile.occupant.is_none() && !tile.ground.is_walled() && !tile.is_watched_by(player)
        };
        let mut cells: Vec<Cell> =
            state.shape().cells().filter(|&c| unwatched(&state.tiles[c])).collect();
        let castles: Vec<Cell> =
            state.castles.iter().filter(|it| it.standing).map(|it| it.cell).collect();
        for unit in missing {
            let first = rng.index(cells.len());
            let fits =
                (first..cells.len()).chain(0..first).find(|&at| state.could_be_on(unit, cells[at]));
            let field = fits.map(|at| cells.swap_remove(at));
            let mut places = field.into_iter().chain(castles.iter().copied());
            if !places.any(|cell| state.settle(unit, cell, inward(state, cell))) {
                // It can be nowhere: it was lost with a castle, or, if that would have ended the
                // battle, it is yet to come.
                let is_hunted =
                    |it: &Objective| it.player == player && it.unit == Some(UnitId::of(unit));
                if state.outcome().is_none() && state.objectives().iter().any(is_hunted) {
                    let cell = state.shape().cell(Pos::default());
                    state.pieces[unit].place = Place::Expected { cell, round: u32::MAX };
                } else {
                    state.pieces[unit].place = Place::Dead;
                    state.pieces[unit].soldiers = 0;
                }
            }
        }
        Ok(())
    }
}

impl State {
    /// In a view's state: whether a unit's type can stand on the ground of a cell, as far as is known.
    pub(crate) fn could_be_on(&self, unit: usize, cell: Cell) -> bool {
        self.table(&self.pieces[unit]).can_stand(self.tiles[cell].ground)
    }

    /// A guess at a reserve that has arrived unseen: of the first type that could be on the cell.
    pub(crate) fn stranger(&self, player: Player, on: Option<Cell>) -> Piece {
        let mut types = self.rules().unit_types().iter();
        let fits = on.and_then(|cell| types.find(|it| it.can_stand(self.tiles[cell].ground)));
        Piece::fresh(self.rules(), player, fits.map_or(Class::Warrior.into(), |it| it.kind))
    }

    /// In a view's state: adds a [`stranger`](Self::stranger) as a missing unit, and gives its index.
    pub(crate) fn add_stranger(&mut self, player: Player, on: Option<Cell>) -> usize {
        let stranger = self.stranger(player, on);
        self.tallies[player.index()].starting_soldiers += stranger.soldiers;
        self.pieces.push(stranger);
        self.pieces.len() - 1
    }
    /// In a view's state: puts a missing enemy on a cell, if the view allows it to be there.
    pub(crate) fn settle(&mut self, unit: usize, cell: Cell, facing: Direction) -> bool {
        let (piece, tile) = (&self.pieces[unit], &self.tiles[cell]);
        let is_contact = !tile.occupant.is_none() && tile.occupant.index().is_none();
        let place = if self.could_be_on(unit, cell)
            && (is_contact
                || (tile.occupant.is_none() && !tile.is_watched_by(piece.player.opponent())))
        {
            Place::Field(cell)
        } else if self
            .castles
            .iter()
            .any(|it| it.cell == cell && it.standing && it.player == piece.player)
            && self.garrison(cell).count() < self.rules().castle().garrison as usize
            && self.can_garrison(piece, cell)
        {
            Place::Garrison(cell)
        } else {
            return false;
        };
        if place == Place::Field(cell) {
            let (usual, tile) = (self.table(piece).usual_ground, &mut self.tiles[cell]);
            tile.occupant = crate::state::Occupant::unit(unit, piece.player);
            if !tile.ground.has_terrain() {
                tile.ground = usual;
            }
        }
        self.pieces[unit].place = place;
        self.pieces[unit].facing = facing;
        true
    }

    /// Turns `player`'s view's state, with no contacts left, into one that can be played on. Units
    /// that are still missing stay off the board, alive.
    pub(crate) fn realised(mut self, player: Player) -> Self {
        let plains = self.rules().terrain_types()[Terrain::Plains as usize].ground();
        self.contacts.clear();
        self.tiles = Tiles::new(self.shape(), |cell| {
            let old = &self.tiles[cell];
            let ground = if old.ground.has_terrain() { old.ground } else { plains };
            let mut tile = Tile::unseen(ground);
            tile.known[player.index()] = old.known[player.index()];
            tile.known[player.opponent().index()] = ground;
            tile
        });
        self.deploy();
        // If every castle found is down and the battle goes on, another stands unfound.
        let enemy = &mut self.tallies[player.opponent().index()];
        enemy.began_with_castles &= enemy.castles > 0 || self.clock.outcome.is_some();
        self
    }
}
