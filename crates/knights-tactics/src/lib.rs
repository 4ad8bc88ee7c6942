#![doc = include_str!("../README.md")]

mod ai;
mod battle;
mod bearing;
mod castle;
mod class;
mod command;
mod edit;
mod error;
mod event;
mod forecast;
mod game;
mod ground;
mod ids;
#[cfg(feature = "tiled")]
mod import;
mod objective;
mod orders;
mod outcome;
mod pos;
mod render;
mod rules;
mod scenario;
mod seat;
mod state;
mod terrain;
mod tournament;
mod trigger;
mod type_name;
mod unit;
mod view;

pub use hexgeo;
pub use hexgeo::{Direction, Hex};
#[cfg(feature = "tiled")]
pub use hexgeo_files::TiledMap;
pub use hexgeo_files::{Code, Problem, Report, Severity};

#[cfg(feature = "tune")]
#[doc(hidden)]
pub use ai::tune;
pub use ai::{Ai, AiKind, GreedyAi, RandomAi, SearchAi, UnknownAi};
pub use battle::{Battle, Record, Replay, ReplayStep, RoundLimitError};
pub use bearing::AttackArc;
pub use castle::Castle;
pub use class::{Behaviour, Class};
pub use command::Command;
pub use edit::{Action, Edit, EditError, UnitRef};
pub use error::{CommandError, UndoError};
pub use event::{BlowKind, Event, Recovery, Sighting, Stop};
pub use forecast::{
    Blow, Decimal, Destination, Forecast, Journey, Modifier, ModifierKind, Push, Route,
};
pub use game::{AiError, Game};
pub use ids::{CastleId, Player, UnitId, Viewpoint};
#[cfg(feature = "tiled")]
pub use import::ImportOptions;
pub use objective::{Objective, ObjectiveKind};
pub use orders::Orders;
pub use outcome::{EndReason, Outcome};
pub use pos::{BoardSize, Pos};
pub use rules::{
    BreakawayRules, CastleRules, ChargeRules, ClassRules, CombatRules, CostRules, GeneralRules,
    HealRules, MoraleRules, RoutingRules, Rules, TerrainRules, TerrainType, UnitType, WillRules,
};
pub use scenario::{
    Battlefield, BattlefieldError, Deployment, Scenario, ScenarioBuilder, VictoryKind,
};
pub use seat::{Seat, UnknownSeat};
pub use state::{Losses, Playout, State, Violation, Visibility};
pub use terrain::Terrain;
pub use tournament::{Entrant, Standings, Tournament, TournamentError, UnitTypeRecord};
pub use trigger::{Trigger, When};
pub use unit::Unit;
pub use view::{Arrival, GuessError, Guesses, LastSeen, RosterEntry, Trail, View};

/// The name and JSON Schema of each file format.
#[cfg(feature = "schema")]
pub fn json_schemas() -> Vec<(&'static str, String)> {
    use hexgeo_files::form::schema;
    vec![
        schema::<Rules>(rules::read::FORMAT),
        schema::<Scenario>(scenario::draft::FORMAT),
        schema::<Battle>(battle::save::FORMAT),
    ]
}
