use hexgeo::{DirectionSet, Hex, Rotation};
use serde::ser::{Serialize, SerializeStruct, Serializer};

use crate::{
    Ability, CombatClass, Draw, Force, MAX_RING, Module, Piece, PlayerId, Ring, RotationSet,
    Square, TileId, TileKind,
};

/// Why an action, or a question about one, was refused. It rests on public knowledge alone.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum ActionError {
    /// The player is not in this game.
    #[error("there is no player {player}: this game has players 1 to {players}")]
    #[non_exhaustive]
    UnknownPlayer { player: PlayerId, players: usize },
    /// The tile is not in this game's tile set.
    #[error("the tile set has no tile {tile}")]
    #[non_exhaustive]
    UnknownTile { tile: TileId },
    /// The action needs a sector, but the cell is empty.
    #[error("there is no sector at {cell}")]
    #[non_exhaustive]
    NoSector { cell: Hex },
    /// An explore is half done, and no other play can be made until it ends.
    #[error("player {player} must first place or discard {tiles}, drawn for {zone}")]
    #[non_exhaustive]
    ExploreUnfinished { player: PlayerId, zone: Hex, tiles: Draw },
    /// There is nothing to place or discard.
    #[error("player {player} has drawn no tile: explore a zone first")]
    #[non_exhaustive]
    NothingDrawn { player: PlayerId },
    /// The zone has been explored already.
    #[error("the zone {zone} is occupied by tile {tile}")]
    #[non_exhaustive]
    ZoneOccupied { zone: Hex, tile: TileId },
    /// The zone is beyond [`MAX_RING`].
    #[error("the zone {zone} is beyond ring {MAX_RING}")]
    #[non_exhaustive]
    ZoneTooFar { zone: Hex },
    /// The player has nowhere to explore the zone from.
    #[error("{zone} is not beside a sector where player {player} has a disc or an unpinned ship")]
    #[non_exhaustive]
    ZoneOutOfReach { player: PlayerId, zone: Hex },
    /// The zone's ring has no tile left.
    #[error("{zone} cannot be explored: the {ring} stack and its discard pile are empty")]
    #[non_exhaustive]
    StackEmpty { zone: Hex, ring: Ring },
    /// A named draw has too many or too few tiles.
    #[error("player {player} draws {draws} here, so name {draws}, not {named}")]
    #[non_exhaustive]
    WrongDrawSize { player: PlayerId, draws: usize, named: usize },
    /// A named tile belongs elsewhere.
    #[error("tile {tile} is of kind {kind}, but {zone} takes its tile from the {ring} stack")]
    #[non_exhaustive]
    WrongRing { tile: TileId, kind: TileKind, zone: Hex, ring: Ring },
    /// A named tile belongs to a module that is off.
    #[error("tile {tile} belongs to the module {module}, which this game was set up without")]
    #[non_exhaustive]
    ModuleOff { tile: TileId, module: Module },
    /// A named tile has been seen already, or is named twice.
    #[error("tile {tile} cannot be drawn: it is on the map, or named twice")]
    #[non_exhaustive]
    TileTaken { tile: TileId },
    /// A named tile is in the discard pile, and the stack has not run out.
    #[error("tile {tile} cannot be drawn: it is discarded, and the {ring} stack has not run out")]
    #[non_exhaustive]
    TileDiscarded { tile: TileId, ring: Ring },
    /// A named tile is unseen, but all that is left to draw has been seen.
    #[error(
        "tile {tile} cannot be drawn: the {ring} stack as first dealt is used up, \
         so this draw comes from the reshuffled discards"
    )]
    #[non_exhaustive]
    TileNotReshuffled { tile: TileId, ring: Ring },
    /// The tile to place is not one of those drawn.
    #[error("tile {tile} is not in the hand, which holds {hand}")]
    #[non_exhaustive]
    TileNotDrawn { tile: TileId, hand: Draw },
    /// The wormholes as given are not those of the tile.
    #[error(
        "no rotation of tile {tile} has wormholes on edges {}: unturned, it has them on {}",
        crate::wormholes::Edges(*wormholes),
        crate::wormholes::Edges(*printed)
    )]
    #[non_exhaustive]
    WormholesDiffer { tile: TileId, wormholes: DirectionSet, printed: DirectionSet },
    /// The tile would not connect at this rotation.
    #[error(
        "at rotation {}, tile {tile} at {zone} connects to no sector where player {player} \
         has a disc or an unpinned ship (legal rotations: {legal})",
        rotation.steps()
    )]
    #[non_exhaustive]
    DoesNotConnect {
        player: PlayerId,
        tile: TileId,
        zone: Hex,
        rotation: Rotation,
        legal: RotationSet,
    },
    /// The sector has a disc already.
    #[error("{cell} already belongs to player {owner}")]
    #[non_exhaustive]
    AlreadyOwned { cell: Hex, owner: PlayerId },
    /// The sector is not the player's.
    #[error("player {player} has no disc at {cell}")]
    #[non_exhaustive]
    NotOwner { player: PlayerId, cell: Hex },
    /// A cube needs a disc.
    #[error("{cell} has no disc, so it cannot hold cubes")]
    #[non_exhaustive]
    Unowned { cell: Hex },
    /// Hostile ships, ancients, guardians or the defender keep the disc out.
    #[error("player {player} cannot put a disc on {cell}: hostile ships are there")]
    #[non_exhaustive]
    HostileShips { player: PlayerId, cell: Hex },
    /// The player has no ship in the sector and no connection to it.
    #[error(
        "{cell} holds no ship of player {player} and connects to no sector with their disc or \
         ship (a disc being moved does not count)"
    )]
    #[non_exhaustive]
    OutOfInfluence { player: PlayerId, cell: Hex },
    /// No wormhole or warp portal joins the two sectors.
    #[error("for player {player}, {from} does not connect to {to}")]
    #[non_exhaustive]
    NotConnected { player: PlayerId, from: Hex, to: Hex },
    /// All the player's ships in the sector are pinned.
    #[error("the ships of player {player} at {cell} are pinned")]
    #[non_exhaustive]
    Pinned { player: PlayerId, cell: Hex },
    /// Starbases do not move.
    #[error("the starbase at {cell} cannot move")]
    #[non_exhaustive]
    Immobile { cell: Hex },
    /// A fleet has more ships than the player can field there.
    #[error(
        "player {player} has {present} ships that can move at {cell}; the fleet needs {wanted}"
    )]
    #[non_exhaustive]
    NoFleet { player: PlayerId, cell: Hex, present: u32, wanted: u32 },
    /// The sector has fewer of the piece than the action takes.
    #[error("{piece}: {cell} has {present}, so {wanted} cannot be taken")]
    #[non_exhaustive]
    TooFew { cell: Hex, piece: Piece, present: u8, wanted: u8 },
    /// The sector cannot hold that many of the piece.
    #[error("{piece}: {cell} has room for {room} more, not {wanted}")]
    #[non_exhaustive]
    NoRoom { cell: Hex, piece: Piece, room: u8, wanted: u8 },
    /// A count is 0.
    #[error("the count must be at least 1")]
    #[non_exhaustive]
    ZeroCount {},
    /// The defender was put outside the centre.
    #[error("the defender belongs in the galactic centre, not at {cell}")]
    #[non_exhaustive]
    DefenderOffCentre { cell: Hex },
    /// The player has the ability already.
    #[error("player {player} already has {ability}")]
    #[non_exhaustive]
    AbilityHeld { player: PlayerId, ability: Ability },
    /// The player does not have the ability.
    #[error("player {player} does not have {ability}")]
    #[non_exhaustive]
    AbilityLacked { player: PlayerId, ability: Ability },
    /// The explorer has drawn all that they may.
    #[error(
        "player {player} cannot draw a second tile: that takes the ability draw_two, a first \
         tile drawn one at a time, and another left to draw"
    )]
    #[non_exhaustive]
    NoSecondDraw { player: PlayerId },
    /// A jump goes only to an adjacent sector.
    #[error("a jump goes to an adjacent sector, and {to} is not beside {from}")]
    #[non_exhaustive]
    NotAdjacent { from: Hex, to: Hex },
    /// A home or a guardian would not face the centre.
    #[error("tile {tile} at {cell} would face away from the centre; its rotation must be {inward}")]
    #[non_exhaustive]
    FacesAway { tile: TileId, cell: Hex, inward: RotationSet },
    /// The centre and the homes stay on the map.
    #[error("tile {tile} is a {kind} tile, which can be neither swapped nor taken back")]
    #[non_exhaustive]
    FixedTile { tile: TileId, kind: TileKind },
    /// A swap names a tile of another kind.
    #[error("tile {tile} is of kind {kind}, but the tile at {cell} is of kind {needed}")]
    #[non_exhaustive]
    WrongKind { tile: TileId, kind: TileKind, cell: Hex, needed: TileKind },
    /// A swap names a tile that is placed.
    #[error("tile {tile} is on the map already, at {cell}: turn, swap or take back that one")]
    #[non_exhaustive]
    TileOnMap { tile: TileId, cell: Hex },
    /// A swap names a tile that an explorer holds.
    #[error("tile {tile} is in the explorer's hand: undo that draw first")]
    #[non_exhaustive]
    TileInHand { tile: TileId },
    /// A swap would leave a cube without its square.
    #[error("tile {tile} has no room for a cube on {square} at {cell}: remove the cube first")]
    #[non_exhaustive]
    CubeWithoutSquare { tile: TileId, cell: Hex, square: Square },
    /// A tile cannot be taken back from under a player's piece.
    #[error("the tile at {cell} cannot be taken back: remove the {piece} first")]
    #[non_exhaustive]
    PieceInTheWay { cell: Hex, piece: Piece },
    /// A correction would leave a sector where nobody could have placed it.
    #[error(
        "that would leave tile {tile} at {cell} with no wormhole to or from a sector placed \
         before it"
    )]
    #[non_exhaustive]
    CutOff { tile: TileId, cell: Hex },
    /// A blueprint names a player for a neutral class, or none for a player's.
    #[error(
        "the blueprint of the {class} {}",
        if class.is_neutral() { "is no player's: leave the player out" } else { "needs a player" }
    )]
    #[non_exhaustive]
    WrongOwner { class: CombatClass },
    /// A figure of a blueprint or of a score sheet is out of its range.
    #[error("{faults}")]
    #[non_exhaustive]
    OutOfRange { faults: String },
    /// A score sheet was given reputation tiles from a view that hides their values.
    #[error("a score sheet needs the values of its reputation tiles")]
    #[non_exhaustive]
    HiddenReputation {},
    /// The player would bring no ship to a battle.
    #[error("player {player} has no ship at {cell}: name a sector that their ships come from")]
    #[non_exhaustive]
    NoAttacker { player: PlayerId, cell: Hex },
    /// The sector holds several opponents and none is named, or not the one that is.
    #[error("name one of the opponents at {cell} to fight against: {choices}")]
    #[non_exhaustive]
    WhichOpponent { cell: Hex, choices: String },
    /// One side of a battle has more than [`Force::MAX_SHIPS`].
    #[error("{ships} ships are over the limit of {} for a side", Force::MAX_SHIPS)]
    #[non_exhaustive]
    TooManyShips { ships: usize },
}

impl ActionError {
    /// The variant's name in snake_case, such as `zone_occupied`. Unlike the message, it is the
    /// same in every release.
    pub fn code(&self) -> String {
        let mut code = String::new();
        for letter in format!("{self:?}").chars().take_while(char::is_ascii_alphabetic) {
            if letter.is_ascii_uppercase() && !code.is_empty() {
                code.push('_');
            }
            code.push(letter.to_ascii_lowercase());
        }
        code
    }
}

/// Its `code` and its `message`.
impl Serialize for ActionError {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut object = serializer.serialize_struct("ActionError", 2)?;
        object.serialize_field("code", &self.code())?;
        object.serialize_field("message", &self.to_string())?;
        object.end()
    }
}
