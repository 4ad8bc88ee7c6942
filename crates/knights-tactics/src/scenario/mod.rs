//! How a battle begins.

mod board;
mod builder;
mod carry;
pub(crate) mod draft;
mod mirrored;
mod objectives;
pub(crate) mod read;
mod roll;
mod shipped;
mod survey;
mod triggers;
mod winnable;

use std::num::NonZeroU32;
use std::sync::{Arc, LazyLock};

pub use builder::{Deployment, ScenarioBuilder};
pub use mirrored::{Battlefield, BattlefieldError};

use crate::ground::TerrainKind;
use crate::rules::RulesDraft;
use crate::{BoardSize, Objective, ObjectiveKind, Player, Pos, Rules, TerrainType, Trigger};
use hexgeo_files::words;

words! {
    /// The kind of victory that a scenario names. All but `Survival` mean the usual rule.
    #[non_exhaustive]
    pub enum VictoryKind {
        /// The usual rule: a side loses with no units, or when all its castles have fallen.
        Elimination = "elimination",
        /// The usual rule, in a scenario about castles.
        Capture = "capture",
        /// The usual rule, with an aim that only the description gives.
        Custom = "custom",
        /// The usual rule, and player 1 also wins by lasting a number of rounds.
        Survival = "survival",
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Contents {
    name: String,
    description: String,
    size: BoardSize,
    /// Row by row.
    terrain: Vec<TerrainKind>,
    units: Vec<Deployment>,
    castles: Vec<(Pos, Player)>,
    victory: VictoryKind,
    victory_description: String,
    survival_rounds: Option<u32>,
    objectives: Vec<Objective>,
    triggers: Vec<Trigger>,
    /// The keys of the units that died earlier in its campaign, in order.
    fallen: Vec<String>,
    /// What its file says of the rules.
    own_rules: Option<RulesDraft>,
}

/// A board with two armies, checked against the [`Rules`] that it carries. Cloning is cheap.
///
/// ```
/// use knights_tactics::{Pos, Scenario, Terrain};
///
/// let scenario = Scenario::from_json(
///     r#"{
///       "terrain": {"rows": ["..f.", "..h."]},
///       "units": [
///         {"name": "Guard", "type": "warrior", "x": 0, "y": 0, "player": 1},
///         {"name": "Raider", "type": "cavalry", "x": 3, "y": 1, "player": 2}
///       ]
///     }"#,
/// )?;
/// assert_eq!(scenario.terrain_type(Pos::new(2, 1)).unwrap().base(), Terrain::Hills);
/// # Ok::<(), knights_tactics::Report>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    contents: Arc<Contents>,
    rules: Rules,
    round_limit: Option<u32>,
}

impl Scenario {
    /// The most units in a scenario, both sides together.
    pub const MAX_UNITS: usize = 1000;
    /// The most castles in a scenario, both sides together.
    pub const MAX_CASTLES: usize = 100;
    /// The most triggers in a scenario.
    pub const MAX_TRIGGERS: usize = 256;
    /// The most rounds in a battle. After this one it is decided as at a round limit.
    pub const MAX_ROUNDS: u32 = 10_000;

    /// The default battle: 16×12, with eight units and a castle on each side.
    pub fn standard() -> Self {
        static STANDARD: LazyLock<Scenario> = LazyLock::new(|| {
            let text = include_str!("../../data/knights/scenarios/default.json");
            Scenario::from_json(text).expect("the embedded scenario is valid")
        });
        STANDARD.clone()
    }

    /// The 16×12 [`Battlefield`] of this seed.
    pub fn mirrored(seed: u64) -> Self {
        Battlefield::new().generate(seed)
    }

    /// Starts a scenario on a board of plains.
    pub fn builder(size: BoardSize) -> ScenarioBuilder {
        ScenarioBuilder::new(size)
    }

    /// The same scenario, decided by the share of soldiers left if it lasts this many rounds.
    /// 0 lifts the limit.
    #[must_use]
    pub fn with_round_limit(mut self, rounds: u32) -> Self {
        self.round_limit = NonZeroU32::new(rounds).map(NonZeroU32::get);
        self
    }

    /// The rules that it is played under, with its own changes.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its title, which may be empty.
    pub fn name(&self) -> &str {
        &self.contents.name
    }

    /// What it is about, which may be empty.
    pub fn description(&self) -> &str {
        &self.contents.description
    }

    /// The size of the board.
    pub fn board_size(&self) -> BoardSize {
        self.contents.size
    }

    /// The terrain type of a hex, unless it is off the board.
    pub fn terrain_type(&self, pos: Pos) -> Option<&TerrainType> {
        self.board_size().contains(pos).then(|| self.rules.terrain_kind(self.terrain_kind(pos)))
    }

    /// The hex must be on the board.
    pub(crate) fn terrain_kind(&self, pos: Pos) -> TerrainKind {
        self.contents.terrain[self.board_size().index(pos)]
    }

    /// The units. The first has id 1.
    pub fn units(&self) -> &[Deployment] {
        &self.contents.units
    }

    /// Each castle's hex and owner.
    pub fn castles(&self) -> impl Iterator<Item = (Pos, Player)> {
        self.contents.castles.iter().copied()
    }

    /// The kind of victory.
    pub fn victory(&self) -> VictoryKind {
        self.contents.victory
    }

    /// The aim in the author's words, which may be empty.
    pub fn victory_description(&self) -> &str {
        &self.contents.victory_description
    }

    /// In a survival scenario, the rounds that player 1 must last.
    pub fn survival_rounds(&self) -> Option<u32> {
        self.contents.survival_rounds
    }

    /// The further ways to win, for both players.
    pub fn objectives(&self) -> &[Objective] {
        &self.contents.objectives
    }

    /// The triggers, each with ids for its units. They are for the referee alone.
    pub fn triggers(&self) -> &[Trigger] {
        &self.contents.triggers
    }

    /// The round by whose end the battle is sure to be over, if the scenario sets one in any way.
    pub fn last_round(&self) -> Option<u32> {
        last_round(self.objectives(), [self.round_limit, self.survival_rounds()])
    }

    /// The last round that will be played, if there is a limit.
    pub fn round_limit(&self) -> Option<u32> {
        self.round_limit
    }
}

/// The earliest of some limits and of the rounds that any objective asks a side to survive.
pub(crate) fn last_round(objectives: &[Objective], limits: [Option<u32>; 2]) -> Option<u32> {
    let survives = objectives.iter().filter(|it| it.kind == ObjectiveKind::Survive);
    survives.map(|it| it.rounds).chain(limits).flatten().min()
}

/// The default battle.
impl Default for Scenario {
    fn default() -> Self {
        Self::standard()
    }
}
