use hexgeo::{DirectionSet, Hex, Rotation};

use crate::{
    Ability, CombatClass, Draw, Piece, PlayerId, Refit, SheetEdit, ShipClass, Square, Squares,
    TileId,
};

/// Anything that changes a galaxy. There are four groups.
///
/// - **Plays**, from [`Explore`](Self::Explore) to [`Move`](Self::Move), with
///   [`Jump`](Self::Jump) and [`DrawSecond`](Self::DrawSecond):
///   [`legal_actions`](crate::View::legal_actions) lists exactly the legal ones.
/// - **Other forms of those plays**, which it does not list again:
///   [`ExploreFirst`](Self::ExploreFirst), and for someone who watches a real game,
///   [`ExploreNamed`](Self::ExploreNamed), [`PlaceAsLaid`](Self::PlaceAsLaid) and a draw with a
///   named `tile`.
/// - **Edits**, from [`Add`](Self::Add) to [`Revoke`](Self::Revoke), with
///   [`Blueprint`](Self::Blueprint) and [`Score`](Self::Score): the effects of the rules that the
///   caller keeps, such as combat, building and research. They are checked, and allowed at any time.
/// - **Corrections**, [`Turn`](Self::Turn), [`Swap`](Self::Swap) and
///   [`TakeBack`](Self::TakeBack): edits that put right a tile that was entered wrongly, however
///   long ago.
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
    /// that, the lowest is taken. A tile with [uncertain
    /// wormholes](crate::Tile::has_uncertain_wormholes) may lie in any way.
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
    /// [`Explore`](Self::Explore), drawing only one tile. A player with [`Ability::DrawTwo`] may
    /// look at it and then [`DrawSecond`](Self::DrawSecond).
    ExploreFirst {
        /// The explorer.
        player: PlayerId,
        /// The zone.
        zone: Hex,
        /// The tile that was drawn on the table; with `None`, the top one.
        tile: Option<TileId>,
    },
    /// Draw the other tile after [`ExploreFirst`](Self::ExploreFirst). Either may then be placed.
    DrawSecond {
        /// The explorer.
        player: PlayerId,
        /// The tile that was drawn on the table; with `None`, the top one.
        tile: Option<TileId>,
    },
    /// Move one ship to an adjacent sector, whatever the wormholes. It needs
    /// [`Ability::JumpDrive`]; that a ship jumps once in an activation is the caller's to count.
    Jump {
        /// The ship's owner.
        player: PlayerId,
        /// The ship's class.
        ship: ShipClass,
        /// Where it is.
        from: Hex,
        /// Where it goes.
        to: Hex,
    },
    /// Turn a placed tile, with all that stands on it.
    Turn {
        /// The sector.
        at: Hex,
        /// How it really lies.
        orientation: Orientation,
    },
    /// Swap a placed tile for another of its kind that is not on the map. The old tile goes to
    /// where the new one was: the stack, the discards or the box. The players' pieces stay.
    Swap {
        /// The sector.
        at: Hex,
        /// The tile that is really there.
        tile: TileId,
        /// How that lies; with `None`, at the old tile's rotation.
        orientation: Option<Orientation>,
    },
    /// Take a tile that holds no player's piece off the map, and shuffle it into its stack. A
    /// guardian tile goes to the box.
    TakeBack {
        /// The sector.
        at: Hex,
        /// Whether it goes to the discards instead of the stack.
        discard: bool,
    },
    /// Change what a class of ship has in a battle.
    Blueprint {
        /// Whose ships they are; `None` for a neutral class.
        player: Option<PlayerId>,
        /// The class.
        class: CombatClass,
        /// The figures that change.
        refit: Refit,
    },
    /// Change a player's score sheet.
    Score {
        /// The player.
        player: PlayerId,
        /// The entries that change.
        edit: SheetEdit,
    },
}

/// How a tile lies on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Orientation {
    /// Turned this far.
    Rotation(Rotation),
    /// With wormholes on these edges. If no rotation shows them and the tile's own are
    /// [uncertain](crate::Tile::has_uncertain_wormholes), the galaxy's tile set is corrected.
    Wormholes(DirectionSet),
}

impl Action {
    /// The player who acts, or whose ship, disc, ability, blueprint or sheet an edit changes.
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
            | Self::ExploreFirst { player, .. }
            | Self::DrawSecond { player, .. }
            | Self::Jump { player, .. }
            | Self::Grant { player, .. }
            | Self::Revoke { player, .. }
            | Self::Score { player, .. } => Some(player),
            Self::Blueprint { player, .. } => player,
            Self::Add { piece, .. } | Self::Remove { piece, .. } => piece.player(),
            Self::Turn { .. } | Self::Swap { .. } | Self::TakeBack { .. } => None,
        }
    }
}

/// What came of an action, for the rules that the caller keeps. All of it is public knowledge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Outcome {
    /// The tiles that this action drew.
    pub drawn: Option<Draw>,
    /// Whether the discards were shuffled into a new stack for that draw.
    pub reshuffled: bool,
    /// Whether the explorer took the discovery of the tile just placed.
    pub took_discovery: bool,
    /// The cubes that left the map with a disc or an orbital, by the square that they stood on.
    pub returned_cubes: Squares,
    /// The tile whose uncertain wormholes were corrected in the galaxy's tile set.
    pub amended: Option<TileId>,
}
