//! Actions as JSON objects.

use hexgeo::json::{self, Decode, Kind, Node, Object};
use hexgeo::{Hex, Report, Rotation};
use serde::Serialize;

use super::{deserialize_by_decode, schema_as, serialize_as};
use crate::wormholes::Edges;
use crate::{Ability, Action, Draw, Piece, PlayerId, ShipClass, Square, TileId};

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(tag = "type", rename_all = "snake_case")]
enum ActionForm {
    Explore {
        player: PlayerId,
        zone: Hex,
        #[serde(skip_serializing_if = "Option::is_none")]
        tiles: Option<Draw>,
    },
    Place {
        player: PlayerId,
        tile: TileId,
        #[serde(skip_serializing_if = "Option::is_none")]
        rotation: Option<Rotation>,
        #[serde(skip_serializing_if = "Option::is_none")]
        wormholes: Option<Edges>,
        disc: bool,
    },
    Discard {
        player: PlayerId,
    },
    PlaceDisc {
        player: PlayerId,
        at: Hex,
    },
    MoveDisc {
        player: PlayerId,
        from: Hex,
        to: Hex,
    },
    RemoveDisc {
        player: PlayerId,
        at: Hex,
    },
    Colonise {
        player: PlayerId,
        at: Hex,
        square: Square,
    },
    Move {
        player: PlayerId,
        ship: ShipClass,
        from: Hex,
        to: Hex,
    },
    Add(EditForm),
    Remove(EditForm),
    Grant {
        player: PlayerId,
        ability: Ability,
    },
    Revoke {
        player: PlayerId,
        ability: Ability,
    },
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct EditForm {
    #[serde(skip_serializing_if = "Option::is_none")]
    player: Option<PlayerId>,
    at: Hex,
    piece: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    square: Option<Square>,
    count: u8,
}

/// A piece as its word gives it, before `player` and `square` are read.
#[derive(Clone, Copy, PartialEq)]
enum PieceWord {
    Ship(ShipClass),
    Cube,
    Disc,
    Plain(Piece),
}

const PIECES: [(&str, PieceWord); 12] = [
    ("interceptor", PieceWord::Ship(ShipClass::Interceptor)),
    ("cruiser", PieceWord::Ship(ShipClass::Cruiser)),
    ("dreadnought", PieceWord::Ship(ShipClass::Dreadnought)),
    ("starbase", PieceWord::Ship(ShipClass::Starbase)),
    ("ancient|ancients", PieceWord::Plain(Piece::Ancient)),
    ("guardian|guardians", PieceWord::Plain(Piece::Guardian)),
    ("defender|gcds", PieceWord::Plain(Piece::Defender)),
    ("discovery", PieceWord::Plain(Piece::Discovery)),
    ("cube|cubes", PieceWord::Cube),
    ("disc", PieceWord::Disc),
    ("orbital", PieceWord::Plain(Piece::Orbital)),
    ("warp_portal", PieceWord::Plain(Piece::WarpPortal)),
];

fn edit_form(at: Hex, piece: Piece, count: u8) -> EditForm {
    let (word, square) = match piece {
        Piece::Ship(_, class) => (class.name(), None),
        Piece::Ancient => ("ancient", None),
        Piece::Guardian => ("guardian", None),
        Piece::Defender => ("defender", None),
        Piece::Discovery => ("discovery", None),
        Piece::Cube(square) => ("cube", Some(square)),
        Piece::Disc(_) => ("disc", None),
        Piece::Orbital => ("orbital", None),
        Piece::WarpPortal => ("warp_portal", None),
    };
    EditForm { player: piece.player(), at, piece: word, square, count }
}

fn form(action: Action) -> ActionForm {
    use ActionForm as Form;
    match action {
        Action::Explore { player, zone } => Form::Explore { player, zone, tiles: None },
        Action::ExploreNamed { player, zone, tiles } => {
            Form::Explore { player, zone, tiles: Some(tiles) }
        }
        Action::Place { player, tile, rotation, disc } => {
            Form::Place { player, tile, rotation: Some(rotation), wormholes: None, disc }
        }
        Action::PlaceAsLaid { player, tile, wormholes, disc } => {
            Form::Place { player, tile, rotation: None, wormholes: Some(Edges(wormholes)), disc }
        }
        Action::Discard { player } => Form::Discard { player },
        Action::PlaceDisc { player, at } => Form::PlaceDisc { player, at },
        Action::MoveDisc { player, from, to } => Form::MoveDisc { player, from, to },
        Action::RemoveDisc { player, at } => Form::RemoveDisc { player, at },
        Action::Colonise { player, at, square } => Form::Colonise { player, at, square },
        Action::Move { player, ship, from, to } => Form::Move { player, ship, from, to },
        Action::Add { at, piece, count } => Form::Add(edit_form(at, piece, count)),
        Action::Remove { at, piece, count } => Form::Remove(edit_form(at, piece, count)),
        Action::Grant { player, ability } => Form::Grant { player, ability },
        Action::Revoke { player, ability } => Form::Revoke { player, ability },
    }
}

serialize_as!(Action, |action| form(*action));
schema_as!(Action, ActionForm);
deserialize_by_decode!(Action);

impl Action {
    /// Reads one action.
    ///
    /// ```
    /// use eclipse_map::{Action, PlayerId};
    ///
    /// let action = Action::from_json(r#"{"type": "discard", "player": 2}"#)?;
    /// assert_eq!(action, Action::Discard { player: PlayerId::new(2) });
    /// assert_eq!(action.to_json(), r#"{"type":"discard","player":2}"#);
    /// # Ok::<(), eclipse_map::Report>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Every problem in it. An unknown key is an error here, not a warning as in a file: to pass
    /// over a misspelt `tiles` or `count` would carry out a different action.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Report> {
        strictly(json.as_ref(), |node| node.read())
    }

    /// Reads a list of actions, or one action as a list of one.
    ///
    /// # Errors
    ///
    /// As for [`from_json`](Self::from_json).
    pub fn list_from_json(json: impl AsRef<[u8]>) -> Result<Vec<Self>, Report> {
        strictly(json.as_ref(), |node| match node.kind() {
            Kind::Array => node.read(),
            _ => node.read().map(|action| vec![action]),
        })
    }

    /// The action on one line.
    pub fn to_json(&self) -> String {
        json::to_line(self)
    }
}

fn strictly<T>(bytes: &[u8], read: impl FnOnce(Node<'_>) -> Option<T>) -> Result<T, Report> {
    match json::load(bytes, json::MAX_BYTES, read) {
        Ok((value, warnings)) if warnings.is_empty() => Ok(value),
        Ok((_, report)) | Err(report) => Err(report.into_strict()),
    }
}

/// Builds a variant from the keys that its fields are named after, reading all before failing.
macro_rules! plain {
    ($variant:ident: $($field:ident),+) => {
        |node| {
            let object = node.object(&["type", $(stringify!($field)),+])?;
            $(let $field = object.read(stringify!($field));)+
            Some(Action::$variant { $($field: $field?),+ })
        }
    };
}

type Reader = fn(Node<'_>) -> Option<Action>;

const TYPES: [(&str, Reader); 12] = [
    ("explore", explore),
    ("place", place),
    ("discard", plain!(Discard: player)),
    ("place_disc", plain!(PlaceDisc: player, at)),
    ("move_disc", plain!(MoveDisc: player, from, to)),
    ("remove_disc", plain!(RemoveDisc: player, at)),
    ("colonise|colonize", plain!(Colonise: player, at, square)),
    ("move", plain!(Move: player, ship, from, to)),
    ("add", |node| edit(node).map(|(at, piece, count)| Action::Add { at, piece, count })),
    ("remove", |node| edit(node).map(|(at, piece, count)| Action::Remove { at, piece, count })),
    ("grant", plain!(Grant: player, ability)),
    ("revoke", plain!(Revoke: player, ability)),
];

impl Decode for Action {
    fn decode(node: Node<'_>) -> Option<Self> {
        let _ = node.entries()?;
        let tag = node.peek("type").or_else(|| node.fail("the key \"type\" is missing"))?;
        tag.word(&TYPES)?(node)
    }
}

fn explore(node: Node<'_>) -> Option<Action> {
    let object = node.object(&["type", "player", "zone|at", "tiles|tile"])?;
    let (player, zone) = (object.read("player"), object.read("zone"));
    Some(match (object.read_or("tiles", None)?, player?, zone?) {
        (None, player, zone) => Action::Explore { player, zone },
        (Some(tiles), player, zone) => Action::ExploreNamed { player, zone, tiles },
    })
}

fn place(node: Node<'_>) -> Option<Action> {
    let object = node.object(&["type", "player", "tile", "rotation", "wormholes", "disc"])?;
    let (player, tile, disc) =
        (object.read("player"), object.read("tile"), object.read_or("disc", false));
    let (rotation, wormholes) =
        (object.read_or("rotation", None), object.read_or("wormholes", None));
    match (rotation?, wormholes?) {
        (Some(rotation), None) => {
            Some(Action::Place { player: player?, tile: tile?, rotation, disc: disc? })
        }
        (None, Some(wormholes)) => {
            Some(Action::PlaceAsLaid { player: player?, tile: tile?, wormholes, disc: disc? })
        }
        _ => node.fail("expected exactly one of the keys \"rotation\" and \"wormholes\""),
    }
}

fn edit(node: Node<'_>) -> Option<(Hex, Piece, u8)> {
    let object = node.object(&["type", "player", "at", "piece", "square", "count"])?;
    let at = object.read("at");
    let count = object.map_or("count", 1, |node| node.int_in(1..=u8::MAX));
    let piece = piece(object);
    Some((at?, piece?, count?))
}

fn piece(object: Object<'_>) -> Option<Piece> {
    let piece = match object.required("piece")?.word(&PIECES)? {
        PieceWord::Ship(class) => Piece::Ship(object.read("player")?, class),
        PieceWord::Disc => Piece::Disc(object.read("player")?),
        PieceWord::Cube => Piece::Cube(object.read("square")?),
        PieceWord::Plain(piece) => piece,
    };
    let surplus =
        [("player", piece.player().is_none()), ("square", !matches!(piece, Piece::Cube(_)))];
    for (key, _) in surplus.into_iter().filter(|&(_, unused)| unused) {
        if let Some(node) = object.optional(key) {
            node.error(format_args!("the piece \"{piece}\" takes no \"{key}\"; leave the key out"));
        }
    }
    Some(piece)
}
