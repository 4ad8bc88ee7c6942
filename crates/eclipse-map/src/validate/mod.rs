//! The unchecked form of a galaxy, and the validators that stand between it and a real one.

mod finding;
mod geometry;
mod placement;
mod starting;

pub use finding::{Finding, Validator};

use std::sync::Arc;

use hexgeo::{DirectionSet, Hex, Rotation};
use hexgeo_files::Report;
use hexgeo_files::form::{At, collect};

use crate::ability::Abilities;
use crate::boards::{Blueprints, Board};
use crate::galaxy::History;
use crate::ids::MAX_PLAYERS;
use crate::stack::{Counts, Sighting};
use crate::view::Game;
use crate::{
    Galaxy, Hand, Module, PlayerId, Ring, Sector, Ships, Species, Square, Squares, Tile, TileId,
    TileSet, View,
};

/// A sector of a [`Draft`]. Nothing keeps its fields in agreement.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DraftSector {
    /// Which tile it is.
    pub tile: TileId,
    /// Where it is.
    pub cell: Hex,
    /// How far it is turned.
    pub rotation: Rotation,
    /// The edges that have a wormhole, after rotation.
    pub wormholes: DirectionSet,
    /// The player whose disc is here.
    pub owner: Option<PlayerId>,
    pub(crate) pieces: Pieces,
    /// Its entry in a file could not be read, which has been reported. It holds the entry's place
    /// in the list, and the validators pass over it.
    pub(crate) unread: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pieces {
    pub(crate) cubes: Squares,
    pub(crate) ships: [Ships; MAX_PLAYERS],
    pub(crate) ancients: u8,
    pub(crate) guardians: u8,
    pub(crate) defender: bool,
    pub(crate) discovery: bool,
    pub(crate) orbital: bool,
    pub(crate) warp_portal: bool,
    pub(crate) monolith: bool,
}

impl DraftSector {
    /// A tile on a cell, without an owner, with the pieces that are printed on it.
    pub fn new(tile: &Tile, cell: Hex, rotation: Rotation) -> Self {
        Self::from(&Sector::new(tile, cell, rotation))
    }

    pub(crate) fn unread() -> Self {
        let (tile, cell, rotation) = (TileId::new(0), Hex::ORIGIN, Rotation::ZERO);
        let (wormholes, owner, pieces) = Default::default();
        Self { tile, cell, rotation, wormholes, owner, pieces, unread: true }
    }

    fn squares(&self, tile: &Tile) -> Squares {
        let mut squares = tile.squares();
        squares.set(Square::Orbital, self.pieces.orbital.into());
        squares
    }

    fn to_sector(&self, tile: &Tile) -> Sector {
        let Pieces { cubes, ships, ancients, guardians, defender, discovery, warp_portal, .. } =
            self.pieces;
        Sector {
            owner: self.owner,
            squares: self.squares(tile),
            cubes,
            ships,
            ancients,
            guardians,
            defender,
            discovery,
            warp_portal,
            monolith: self.pieces.monolith,
            ..Sector::new(tile, self.cell, self.rotation)
        }
    }
}

impl From<&Sector> for DraftSector {
    fn from(sector: &Sector) -> Self {
        let Sector { tile, cell, rotation, wormholes, owner, cubes, ships, .. } = *sector;
        let Sector { ancients, guardians, defender, discovery, warp_portal, monolith, .. } =
            *sector;
        let orbital = sector.has_orbital();
        let pieces = Pieces {
            cubes,
            ships,
            ancients,
            guardians,
            defender,
            discovery,
            orbital,
            warp_portal,
            monolith,
        };
        Self { tile, cell, rotation, wormholes, owner, pieces, unread: false }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DraftPlayer {
    pub(crate) species: Species,
    pub(crate) home: TileId,
    pub(crate) abilities: Abilities,
    pub(crate) board: Board,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct DraftStack {
    pub(crate) draw: Vec<TileId>,
    pub(crate) discard: Vec<TileId>,
    pub(crate) reshuffles: u32,
    /// Given in a view file, where `draw` holds the candidates.
    pub(crate) size: Option<u16>,
}

impl DraftStack {
    fn len(&self) -> usize {
        self.size.map_or(self.draw.len(), usize::from)
    }
}

/// A galaxy that has not been checked: what the validators look at.
///
/// A [`Galaxy`] is always valid, so validating means turning it into a draft, or reading a draft
/// from a file. A draft is also the way to build a position by hand.
///
/// ```
/// use eclipse_map::{Galaxy, Hex, Rotation, Setup};
///
/// let mut draft = Galaxy::new(&Setup::new(2), 1)?.to_draft();
/// assert!(draft.validate().is_empty());
///
/// draft.sectors_mut()[1].rotation = Rotation::ZERO;
/// let findings = draft.validate_starting_sectors();
/// assert_eq!(findings[0].cell(), Some(Hex::new(2, 0)));
/// assert!(findings[0].problem().message().contains("faces away"));
/// assert!(draft.to_galaxy().is_err());
/// # Ok::<(), eclipse_map::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub(crate) tiles: TileSet,
    pub(crate) modules: Vec<Module>,
    /// `None` if a file's list could not be read, which has been reported.
    pub(crate) players: Option<Vec<DraftPlayer>>,
    pub(crate) sectors: Vec<DraftSector>,
    /// `None` likewise.
    pub(crate) stacks: Option<[DraftStack; 3]>,
    pub(crate) hand: Option<Hand>,
    pub(crate) neutral: Blueprints,
    pub(crate) seed: u64,
}

impl Draft {
    /// The sectors, in order of placement.
    pub fn sectors(&self) -> &[DraftSector] {
        &self.sectors
    }

    /// The sectors, to change freely. Take a tile out of its stack when you put it on the map.
    pub fn sectors_mut(&mut self) -> &mut Vec<DraftSector> {
        &mut self.sectors
    }

    /// A ring's face-down tiles, the top one first, to change freely.
    pub fn stack_order_mut(&mut self, ring: Ring) -> &mut Vec<TileId> {
        &mut self.stacks.get_or_insert_default()[ring as usize].draw
    }

    /// What the four validators find: geometry, connections, tile placement, starting sectors.
    pub fn validate(&self) -> Vec<Finding> {
        let mut findings = self.validate_geometry();
        findings.extend(self.validate_connections());
        findings.extend(self.validate_tile_placement());
        findings.extend(self.validate_starting_sectors());
        findings
    }

    /// The galaxy that this describes, without a history.
    ///
    /// # Errors
    ///
    /// All that [`validate`](Self::validate) finds, if any of it is an error.
    pub fn to_galaxy(&self) -> Result<Galaxy, Report> {
        let (galaxy, report) = collect(|at| self.build_if_valid(self.validate(), at));
        galaxy.ok_or(report)
    }

    /// Notes `findings`. `None` if there is any error, among them or noted before.
    pub(crate) fn build_if_valid(&self, findings: Vec<Finding>, at: &At<'_>) -> Option<Galaxy> {
        at.adopt(findings.into_iter().map(|finding| finding.problem));
        (at.error_count() == 0).then_some(())?;
        let (players, stacks) = (self.players.as_ref()?, self.stacks.as_ref()?);
        let seats = players.iter().map(|player| (player.species.clone(), player.home)).collect();
        let game = Game { tiles: self.tiles.clone(), modules: self.modules.clone(), seats };
        let sectors = self.sectors.iter().map(|sector| {
            Some(sector.to_sector(self.tiles.tile(sector.tile).filter(|_| !sector.unread)?))
        });
        let mut view = View::new(game, sectors.collect::<Option<_>>()?);
        for (abilities, player) in view.abilities.iter_mut().zip(players) {
            *abilities = player.abilities;
        }
        for (index, stack) in stacks.iter().enumerate() {
            let (draw, discards) = (stack.len() as u16, stack.discard.len() as u16);
            let counts = Counts { draw, discards, reshuffles: stack.reshuffles };
            view.supply.counts[index] = counts;
            stack.draw.iter().for_each(|&tile| view.set_sighting(tile, counts.in_stack()));
            stack.discard.iter().for_each(|&tile| view.set_sighting(tile, Sighting::Discarded));
        }
        view.hand = self.hand;
        for &tile in self.hand.iter().flat_map(Hand::tiles) {
            view.set_sighting(tile, Sighting::Taken);
        }
        let piles = stacks.each_ref().map(|stack| stack.draw.clone());
        let boards = Arc::make_mut(&mut view.boards);
        boards.neutral = self.neutral;
        boards.players.iter_mut().zip(players).for_each(|(board, player)| *board = player.board);
        let (reputation, history) = (Default::default(), History::default());
        let mut galaxy = Galaxy { view, piles, seed: self.seed, reputation, history };
        for (id, player) in galaxy.player_ids().zip(players) {
            galaxy.set_sheet(id, player.board.sheet);
        }
        Some(galaxy)
    }

    /// The sectors that could be read, each with its place in the list and its printed tile.
    fn known_sectors(&self) -> impl Iterator<Item = (usize, &DraftSector, Option<&Tile>)> {
        let read = self.sectors.iter().enumerate().filter(|(_, sector)| !sector.unread);
        read.map(|(index, sector)| (index, sector, self.tiles.tile(sector.tile)))
    }

    /// Whether what is absent from the known sectors is really absent.
    fn is_whole(&self) -> bool {
        self.sectors.iter().all(|sector| !sector.unread)
    }

    fn lacks_player(&self, player: PlayerId) -> bool {
        self.players.as_ref().is_some_and(|players| player.index() >= players.len())
    }
}

impl Galaxy {
    /// An unchecked copy without the history, to validate or to edit.
    pub fn to_draft(&self) -> Draft {
        let boards = self.showing(self.player_ids()).boards;
        let players = self.game.seats.iter().zip(self.abilities).zip(boards.players);
        let players = players.map(|(((species, home), abilities), board)| DraftPlayer {
            species: species.clone(),
            home: *home,
            abilities,
            board,
        });
        let stacks = Ring::EACH.map(|ring| DraftStack {
            draw: self.stack_order(ring).to_vec(),
            discard: self.stack(ring).discards().collect(),
            reshuffles: self.stack(ring).reshuffles(),
            size: None,
        });
        Draft {
            tiles: self.tile_set().clone(),
            modules: self.modules().to_vec(),
            players: Some(players.collect()),
            sectors: self.sectors().map(DraftSector::from).collect(),
            stacks: Some(stacks),
            hand: self.hand,
            neutral: boards.neutral,
            seed: self.seed,
        }
    }

    /// What the four validators find. That is never an error; only a galaxy from an edited file
    /// or [`Draft`] can have warnings.
    pub fn validate(&self) -> Vec<Finding> {
        self.to_draft().validate()
    }
}
