//! The keys of each type of action.

use hexgeo::Rotation;
use hexgeo_files::draft;
use hexgeo_files::form::Field;

use super::piece::PieceWord;
use crate::wormholes::Edges;
use crate::{
    Ability, CombatClass, Dice, Draw, PlayerId, Refit, Reputation, Sheet, ShipClass, Square,
    Start as Cell, TileId,
};

draft! {
    pub(super) enum ActionDraft {
        /// Choose a zone, and draw from its ring's stack.
        Explore = "explore" {
            /// The player who acts.
            player: Field<PlayerId>,
            /// The empty cell.
            zone: Cell => [alias = "at"],
            /// The tiles that were drawn on the table.
            tiles: Option<Draw> => [omit, alias = "tile"],
            /// Draw one tile; Draco may then draw a second.
            one_at_a_time: bool => [omit],
        },
        /// Place a drawn tile.
        Place = "place" {
            /// The player who acts.
            player: Field<PlayerId>,
            /// A tile in the hand.
            tile: Field<TileId>,
            /// How far the tile is turned.
            rotation: Field<Option<Rotation>> => [omit],
            /// In place of the rotation: the edges with a wormhole, as the tile lies.
            wormholes: Field<Option<Edges>> => [omit],
            /// Whether to put a disc on the new sector at once.
            disc: bool = false,
        },
        /// Discard all that was drawn.
        Discard = "discard" {
            /// The player who acts.
            player: PlayerId,
        },
        /// Put a disc on a sector.
        PlaceDisc = "place_disc" {
            /// The player who acts.
            player: PlayerId,
            /// The sector.
            at: Cell,
        },
        /// Move a disc.
        MoveDisc = "move_disc" {
            /// The player who acts.
            player: PlayerId,
            /// Where it is.
            from: Cell,
            /// Where it goes.
            to: Cell,
        },
        /// Take back a disc, with the sector's cubes.
        RemoveDisc = "remove_disc" {
            /// The player who acts.
            player: PlayerId,
            /// The sector.
            at: Cell,
        },
        /// Put a cube on a free square.
        Colonise = "colonise" | "colonize" {
            /// The player who acts.
            player: PlayerId,
            /// The sector.
            at: Cell,
            /// The kind of square.
            square: Square,
        },
        /// Move one ship along one connection.
        Move = "move" {
            /// The player who acts.
            player: PlayerId,
            /// Its class.
            ship: ShipClass,
            /// Where it is.
            from: Cell,
            /// Where it goes.
            to: Cell,
            /// To an adjacent sector, whatever the wormholes.
            jump: bool => [omit],
        },
        /// Put pieces on a sector.
        Add = "add" {
            /// Whose ship or disc it is.
            player: Field<Option<PlayerId>> => [omit],
            /// The sector.
            at: Field<Cell>,
            /// The kind of piece.
            piece: PieceWord,
            /// The square of a cube.
            square: Field<Option<Square>> => [omit],
            /// How many.
            count: u8 = 1 => [range = 1..=u8::MAX],
        },
        /// Take pieces off a sector.
        Remove = "remove" {
            /// Whose ship or disc it is.
            player: Field<Option<PlayerId>> => [omit],
            /// The sector.
            at: Field<Cell>,
            /// The kind of piece.
            piece: PieceWord,
            /// The square of a cube.
            square: Field<Option<Square>> => [omit],
            /// How many.
            count: u8 = 1 => [range = 1..=u8::MAX],
        },
        /// Give a player an ability.
        Grant = "grant" {
            /// The player.
            player: PlayerId,
            /// The ability.
            ability: Ability,
        },
        /// Take an ability away.
        Revoke = "revoke" {
            /// The player.
            player: PlayerId,
            /// The ability.
            ability: Ability,
        },
        /// Draw the other tile, after drawing one at a time.
        DrawSecond = "draw_second" {
            /// The player who acts.
            player: PlayerId,
            /// The tile that was drawn on the table.
            tiles: Option<Draw> => [omit, alias = "tile"],
        },
        /// Turn a placed tile.
        Turn = "turn" {
            /// The sector.
            at: Cell,
            /// How far the tile is turned.
            rotation: Field<Option<Rotation>> => [omit],
            /// In place of the rotation: the edges with a wormhole, as the tile lies.
            wormholes: Field<Option<Edges>> => [omit],
        },
        /// Put another tile in the place of a placed one.
        Swap = "swap" {
            /// The sector.
            at: Cell,
            /// The tile that is really there.
            tile: TileId,
            /// How far the tile is turned.
            rotation: Field<Option<Rotation>> => [omit],
            /// In place of the rotation: the edges with a wormhole, as the tile lies.
            wormholes: Field<Option<Edges>> => [omit],
        },
        /// Take a tile off the map.
        TakeBack = "take_back" {
            /// The sector.
            at: Cell,
            /// Whether it goes to the discards, and not into its stack.
            discard: bool => [omit],
        },
        /// Change a blueprint. A figure that is left out stays as it is.
        Blueprint = "blueprint" {
            /// Whose ships they are; none for a neutral class.
            player: Option<PlayerId> => [omit],
            /// The class.
            class: CombatClass => [alias = "ship"],
            /// The higher fires first.
            initiative: Option<i8> => [omit, range = Refit::INITIATIVE],
            /// The damage that a ship survives.
            hull: Option<u8> => [omit, range = Refit::FIGURE],
            /// Added to its rolls.
            computer: Option<u8> => [omit, range = Refit::FIGURE, alias = "computers"],
            /// Taken from the rolls against it.
            shield: Option<u8> => [omit, range = Refit::FIGURE, alias = "shields"],
            /// The damage of each die that it rolls in every round.
            cannons: Option<Dice> => [omit],
            /// The damage of each die that it rolls once.
            missiles: Option<Dice> => [omit],
        },
        /// Change a score sheet. An entry that is left out stays as it is.
        Score = "score" {
            /// The player.
            player: PlayerId,
            /// The value of each reputation tile kept.
            reputation: Option<Reputation> => [omit],
            /// The ambassador tiles held.
            ambassadors: Option<u8> => [omit],
            /// The discovery tiles kept for their points.
            discoveries: Option<u8> => [omit],
            /// The tiles on each of the three technology tracks.
            technologies: Option<[u8; 3]> => [omit, range = Sheet::TRACK],
            /// Whether the player holds the traitor card.
            traitor: Option<bool> => [omit],
            /// Any other points.
            other: Option<i16> => [omit],
        },
    }
}
