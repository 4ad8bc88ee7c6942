//! The keys of an edit that name its piece.

use hexgeo_files::form::{At, Field};
use hexgeo_files::{Code, words};

use crate::{Piece, PlayerId, ShipClass, Square};

words! {
    pub(super) enum PieceWord {
        Interceptor = "interceptor",
        Cruiser = "cruiser",
        Dreadnought = "dreadnought",
        Starbase = "starbase",
        Ancient = "ancient" | "ancients",
        Guardian = "guardian" | "guardians",
        Defender = "defender" | "gcds",
        Discovery = "discovery",
        Cube = "cube" | "cubes",
        Disc = "disc",
        Orbital = "orbital",
        WarpPortal = "warp_portal",
        Monolith = "monolith",
    }
}

impl PieceWord {
    /// The piece, which takes from `player` and `square` only what it needs.
    fn with(self, player: PlayerId, square: Square) -> Piece {
        match self {
            Self::Interceptor => Piece::Ship(player, ShipClass::Interceptor),
            Self::Cruiser => Piece::Ship(player, ShipClass::Cruiser),
            Self::Dreadnought => Piece::Ship(player, ShipClass::Dreadnought),
            Self::Starbase => Piece::Ship(player, ShipClass::Starbase),
            Self::Ancient => Piece::Ancient,
            Self::Guardian => Piece::Guardian,
            Self::Defender => Piece::Defender,
            Self::Discovery => Piece::Discovery,
            Self::Cube => Piece::Cube(square),
            Self::Disc => Piece::Disc(player),
            Self::Orbital => Piece::Orbital,
            Self::WarpPortal => Piece::WarpPortal,
            Self::Monolith => Piece::Monolith,
        }
    }

    fn filled(self, player: Option<PlayerId>, square: Option<Square>) -> Piece {
        self.with(player.unwrap_or(PlayerId::new(1)), square.unwrap_or(Square::Wild))
    }
}

/// The keys `player`, `piece` and `square`.
type PieceKeys = (Field<Option<PlayerId>>, PieceWord, Field<Option<Square>>);

pub(super) fn piece_keys(piece: Piece) -> PieceKeys {
    let square = if let Piece::Cube(square) = piece { Some(square) } else { None };
    let word = PieceWord::ALL.iter().find(|word| word.filled(piece.player(), square) == piece);
    (piece.player().into(), *word.expect("every piece has a word"), square.into())
}

pub(super) fn check_piece((player, word, square): PieceKeys, at: &At<'_>) -> Piece {
    let piece = word.filled(player.0.flatten(), square.0.flatten());
    for (key, needed, given) in [
        ("player", piece.player().is_some(), player.0.map(|player| player.is_some())),
        ("square", word == PieceWord::Cube, square.0.map(|square| square.is_some())),
    ] {
        if needed && given == Some(false) {
            at.error(Code::Missing, format_args!("the key \"{key}\" is missing"));
        } else if !needed && given == Some(true) {
            let message =
                format_args!("the piece \"{word}\" takes no \"{key}\"; leave the key out");
            at.key(key).error(Code::Unused, message);
        }
    }
    piece
}
