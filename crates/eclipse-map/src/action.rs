use hexgeo::{DirectionSet, Hex, Rotation};

use crate::{Ability, Draw, Piece, PlayerId, ShipClass, Square, Squares, TileId};

/// Anything that changes a galaxy. There are three groups.
///
/// - **Plays**, from [`Explore`](Self::Explore) to [`Move`](Self::Move):
///   [`legal_actions`](crate::View::legal_actions) lists exactly the legal ones.
/// - **Table forms**, [`ExploreNamed`](Self::ExploreNamed) and
///   [`PlaceAsLaid`](Self::PlaceAsLaid): two of the plays, as someone who watches a real game
///   would report them.
/// - **Edits**, from [`Add`](Self::Add) on: the effects of the rules that the caller keeps, such
///   as combat, building and research. They are checked, and allowed at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// The first step of exploring: choose a zone and draw from its ring's stack.
    Explore {
        /// The explorer.
        player: PlayerId,
        /// An empty cell beside a sector where the player has a disc or an unpinned ship.
        zone: Hex,
    },
    /// The second step of exploring: place a drawn tile. Any other drawn tile is discarded.
    Place {
        /// The explorer.
        player: PlayerId,
        /// A tile in the hand.
        tile: TileId,
        /// A rotation at which the tile connects.
        rotation: Rotation,
        /// Whether to put an influence disc on the new sector at once.
        disc: bool,
    },
    /// The other second step of exploring: discard all that was drawn.
    Discard {
        /// The explorer.
        player: PlayerId,
    },
    /// Put an influence disc on a sector.
    PlaceDisc {
        /// The new owner.
        player: PlayerId,
        /// The sector.
        at: Hex,
    },
    /// Move an influence disc. The sector that it leaves loses its cubes.
    MoveDisc {
        /// The disc's owner.
        player: PlayerId,
        /// Where the disc is.
        from: Hex,
        /// Where it goes.
        to: Hex,
    },
    /// Take back an influence disc, and with it the sector's cubes.
    RemoveDisc {
        /// The disc's owner.
        player: PlayerId,
        /// The sector.
        at: Hex,
    },
    /// Put a cube on a free square. Colony ships, and the technologies that advanced squares
    /// need, are the caller's to check.
    Colonise {
        /// The sector's owner.
        player: PlayerId,
        /// The sector.
        at: Hex,
        /// The kind of square.
        square: Square,
    },
    /// Move one ship along one connection.
    Move {
        /// The ship's owner.
        player: PlayerId,
        /// The ship's class.
        ship: ShipClass,
        /// Where it is.
        from: Hex,
        /// Where it goes.
        to: Hex,
    },
    /// [`Explore`](Self::Explore), naming the tiles that were drawn on the table.
    ExploreNamed {
        /// The explorer.
        player: PlayerId,
        /// The zone.
        zone: Hex,
        /// As many tiles as the player draws, each of which could be in the stack.
        tiles: Draw,
    },
    /// [`Place`](Self::Place), giving the wormholes as they lie. Of the rotations that look like
    /// that, the lowest is taken.
    PlaceAsLaid {
        /// The explorer.
        player: PlayerId,
        /// A tile in the hand.
        tile: TileId,
        /// The edges that have a wormhole, with the tile on the table.
        wormholes: DirectionSet,
        /// Whether to put an influence disc on the new sector at once.
        disc: bool,
    },
    /// Put pieces on a sector.
    Add {
        /// The sector.
        at: Hex,
        /// What to add.
        piece: Piece,
        /// How many, at least 1.
        count: u8,
    },
    /// Take pieces off a sector. A disc takes all the cubes with it, and an orbital its own.
    Remove {
        /// The sector.
        at: Hex,
        /// What to remove.
        piece: Piece,
        /// How many, at least 1.
        count: u8,
    },
    /// Give a player an ability.
    Grant {
        /// The player.
        player: PlayerId,
        /// An ability that the player lacks.
        ability: Ability,
    },
    /// Take an ability away.
    Revoke {
        /// The player.
        player: PlayerId,
        /// An ability that the player has.
        ability: Ability,
    },
}

impl Action {
    /// The player who acts, or whose ship, disc or ability an edit changes.
    pub fn player(&self) -> Option<PlayerId> {
        match *self {
            Self::Explore { player, .. }
            | Self::Place { player, .. }
            | Self::Discard { player }
            | Self::PlaceDisc { player, .. }
            | Self::MoveDisc { player, .. }
            | Self::RemoveDisc { player, .. }
            | Self::Colonise { player, .. }
            | Self::Move { player, .. }
            | Self::ExploreNamed { player, .. }
            | Self::PlaceAsLaid { player, .. }
            | Self::Grant { player, .. }
            | Self::Revoke { player, .. } => Some(player),
            Self::Add { piece, .. } | Self::Remove { piece, .. } => piece.player(),
        }
    }
}

/// What came of an action, for the rules that the caller keeps. All of it is public knowledge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The tiles that were drawn.
    pub drawn: Option<Draw>,
    /// Whether the discards were shuffled into a new stack for that draw.
    pub reshuffled: bool,
    /// Whether the explorer took the discovery of the tile just placed.
    pub took_discovery: bool,
    /// The cubes that left the map with a disc or an orbital, by the square that they stood on.
    pub returned_cubes: Squares,
}
