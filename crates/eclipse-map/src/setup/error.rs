use hexgeo::{Hex, Rotation};
use hexgeo_files::Code;
use hexgeo_files::text::quoted;

use crate::{Module, PlayerId, RotationSet, Square, TileId, TileKind, UnknownZone};

/// Why a [`Setup`](crate::Setup) cannot be laid out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its fields are")]
pub enum SetupError {
    /// There are fewer than 2 players or more than 6.
    #[error("a game has 2 to 6 players, not {players}")]
    #[non_exhaustive]
    PlayerCount { players: usize },
    /// More seats are described than there are players.
    #[error("{seats} seats are named, but the game has {players} players")]
    #[non_exhaustive]
    TooManySeats { seats: usize, players: usize },
    /// No species has this id, name or alias.
    #[error(
        "unknown species {}; {}expected one of {}",
        quoted(name),
        nearest.as_ref().map_or(String::new(), |id| format!("did you mean {}? ", quoted(id))),
        hexgeo_files::text::printable(&known.join(", "))
    )]
    #[non_exhaustive]
    UnknownSpecies { name: String, nearest: Option<String>, known: Vec<String> },
    /// The tile set has none of the species' home tiles.
    #[error(
        "the tile set {} has no home tile for the species {}",
        quoted(edition),
        quoted(species)
    )]
    #[non_exhaustive]
    NoHome { species: String, edition: String },
    /// The tile set has fewer home tiles than there are players.
    #[error("the tile set {} has no home tile left for player {player}", quoted(edition))]
    #[non_exhaustive]
    NoHomeLeft { player: PlayerId, edition: String },
    /// Two seats need the same home tile.
    #[error("players {first} and {second} cannot share the home tile {tile}")]
    #[non_exhaustive]
    SharedHome { tile: TileId, first: PlayerId, second: PlayerId },
    /// A seat names a home tile that is not one of its species'.
    #[error("tile {tile} is not a home of the species {}", quoted(species))]
    #[non_exhaustive]
    ForeignHome { tile: TileId, species: String },
    /// A named tile is missing from the tile set, or is of another kind.
    #[error("the tile set has no {kind} tile {tile}")]
    #[non_exhaustive]
    NoSuchTile { tile: TileId, kind: TileKind },
    /// A named guardian belongs to a module that is off.
    #[error("tile {tile} belongs to the module {module}, which is not on")]
    #[non_exhaustive]
    ModuleOff { tile: TileId, module: Module },
    /// A guardian tile is named twice.
    #[error("the guardian tile {tile} is named twice")]
    #[non_exhaustive]
    RepeatedGuardian { tile: TileId },
    /// A guardian names no cell, and every starting spot is taken.
    #[error("no starting spot is left for the guardian tile {tile}")]
    #[non_exhaustive]
    NoSpotLeft { tile: TileId },
    /// A start names a zone that the layout lacks.
    #[error(transparent)]
    UnknownZone(#[from] UnknownZone),
    /// A start is outside ring 2.
    #[error("{cell} is in ring {ring}, but homes and guardians start in ring 2")]
    #[non_exhaustive]
    OutsideRingTwo { cell: Hex, ring: u32 },
    /// Two tiles are to start on one cell. A seat that names no cell keeps its starting spot.
    #[error("tile {tile} cannot start at {cell}: it is already taken by tile {other}")]
    #[non_exhaustive]
    CellTaken { cell: Hex, tile: TileId, other: TileId },
    /// A named rotation does not face the centre.
    #[error("at {cell}, rotation {rotation} faces away from the centre; expected {inward}")]
    #[non_exhaustive]
    FacesAway { cell: Hex, rotation: Rotation, inward: RotationSet },
    /// A species starts with cubes that its home has no squares for.
    #[error(
        "the species {} starts with {cubes} cubes on {square}, but its home tile {tile} has \
         {squares} such squares",
        quoted(species)
    )]
    #[non_exhaustive]
    CubesDoNotFit { species: String, tile: TileId, square: Square, cubes: u8, squares: u8 },
}

/// Which parts of a setup are as its author wrote them, and not stand-ins for what was wrong.
#[derive(Clone, Copy)]
pub(crate) struct Known {
    pub(crate) players: bool,
    pub(crate) tiles: bool,
    pub(crate) species: bool,
    pub(crate) layout: bool,
}

impl SetupError {
    /// Its code as a problem of a file, unless it may be the fault of a stand-in.
    pub(super) fn code(&self, Known { players, tiles, species, layout }: Known) -> Option<Code> {
        let (code, stands) = match self {
            Self::PlayerCount { .. } => (Code::OutOfRange, true),
            Self::TooManySeats { .. } => (Code::Conflict, players),
            Self::UnknownSpecies { .. } => (Code::UnknownName, species),
            Self::NoSuchTile { .. } => (Code::UnknownName, tiles),
            Self::ModuleOff { .. } => (Code::Conflict, tiles),
            Self::RepeatedGuardian { .. } => (Code::Repeated, true),
            Self::UnknownZone(_) => (Code::UnknownName, layout),
            Self::OutsideRingTwo { .. } => (Code::OutOfRange, layout),
            Self::NoHomeLeft { .. } => (Code::Conflict, players && tiles && species),
            Self::NoSpotLeft { .. } | Self::CellTaken { .. } | Self::FacesAway { .. } => {
                (Code::Conflict, players && species && layout)
            }
            _ => (Code::Conflict, tiles && species),
        };
        stands.then_some(code)
    }
}
