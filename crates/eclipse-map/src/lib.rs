#![doc = include_str!("../README.md")]

mod ability;
mod action;
mod analysis;
mod blueprint;
mod boards;
mod combat;
mod file;
mod galaxy;
mod hand;
mod ids;
mod layout;
mod map;
mod moved_tile;
mod piece;
mod player;
mod random;
mod ring;
mod rules;
mod score;
mod sector;
mod setup;
mod species;
mod square;
mod stack;
mod svg;
mod tile;
mod tile_set;
mod validate;
mod view;
mod word;
mod wormholes;

pub use hexgeo;
pub use hexgeo::{Direction, DirectionSet, Hex, Rotation};
pub use hexgeo_files::{Code, Problem, Report, Severity};

pub use ability::Ability;
pub use action::{Action, Orientation, Outcome};
pub use analysis::{
    Arrival, Attack, Encounter, Fleet, Fraction, Holdings, Journey, Odds, OddsQuery, Opponent,
    Reach, ReachQuery, Score, Tally, Threat,
};
pub use blueprint::{Blueprint, CombatClass, Dice, Refit};
pub use combat::{Battle, BattleOdds, Effort, Force, Sample, Squadron, Survivors};
#[cfg(feature = "schema")]
pub use file::json_schemas;
pub use file::validate_json;
pub use galaxy::{Galaxy, Location};
pub use hand::{Draw, Hand};
pub use ids::{PlayerId, TileId};
pub use layout::{Defect, Place, UnknownZone, ZoneId, ZoneLayout};
pub use piece::{Piece, ShipClass, Ships};
pub use player::Player;
pub use ring::{MAX_RING, Ring, ring_radius};
pub use rules::{ActionError, PlayQuery, Zone};
pub use score::{Reputation, Sheet, SheetEdit};
pub use sector::Sector;
pub use setup::{Guardian, Seat, Setup, SetupError, Start, home_rotation, starting_spots};
pub use species::{Species, SpeciesSet};
pub use square::{Square, Squares};
pub use stack::Stack;
pub use svg::SvgOptions;
pub use tile::{Module, Tile, TileKind, TileStatus};
pub use tile_set::{Edition, TileSet};
pub use validate::{Draft, DraftSector, Finding, Validator};
pub use view::View;
pub use word::ParseError;
pub use wormholes::{RotationSet, Rotations, rotation_facing};
