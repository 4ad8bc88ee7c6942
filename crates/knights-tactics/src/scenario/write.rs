//! Writing scenario files.

use hexgeo::{Direction, json};
use serde::{Serialize, Serializer};

use super::read::FORMAT;
use super::{Scenario, VictoryKind};
use crate::{BoardSize, Class, Player, Terrain};

/// How a battle begins.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(crate) struct ScenarioFile<'a> {
    #[serde(default)]
    name: &'a str,
    #[serde(default)]
    description: &'a str,
    /// Width and height, each from 1 to 512.
    #[serde(default)]
    board_size: BoardSize,
    terrain: Option<TerrainFile>,
    /// The first has id 1.
    units: Vec<UnitFile<'a>>,
    #[serde(default)]
    castles: Vec<CastleFile>,
    victory_conditions: Option<VictoryFile<'a>>,
    /// After this round the greater share of starting soldiers wins.
    #[serde(skip_serializing_if = "Option::is_none")]
    round_limit: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct TerrainFile {
    /// What every hex is, unless the rows or tiles say otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    base: Option<Terrain>,
    /// One letter a hex, from the north. Spaces are ignored.
    rows: Option<Vec<String>>,
    /// Single hexes, laid over the base and the rows.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tiles: Vec<TileFile>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct TileFile {
    x: i32,
    y: i32,
    #[serde(rename = "type")]
    terrain: Terrain,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct UnitFile<'a> {
    name: &'a str,
    #[serde(rename = "type")]
    class: Class,
    x: i32,
    y: i32,
    player: Player,
    /// Towards the centre of the board if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    facing: Option<Direction>,
    /// The percentage of its soldiers that it starts with, 1 to 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    health: Option<u32>,
    /// 0 to 100.
    #[serde(skip_serializing_if = "Option::is_none")]
    morale: Option<u32>,
    /// Names from the rules.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    generals: Vec<&'a str>,
    /// Whether it starts inside its side's castle, which is on its hex.
    #[serde(skip_serializing_if = "Option::is_none")]
    garrison: Option<bool>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct CastleFile {
    x: i32,
    y: i32,
    player: Player,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct VictoryFile<'a> {
    #[serde(rename = "type")]
    kind: VictoryKind,
    /// The rounds that player 1 must last in a survival scenario.
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<u32>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    description: &'a str,
}

impl Scenario {
    /// The scenario as a file, without its rules.
    pub fn to_json(&self) -> String {
        json::to_string(self)
    }
}

impl Serialize for Scenario {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let contents = &*self.contents;
        let rows = contents.terrain.chunks(contents.size.width() as usize);
        let rows = rows.map(|row| row.iter().map(|terrain| terrain.letter()).collect());
        let unless_full = |value| (value != 100).then_some(value);
        let units = contents.units.iter().map(|unit| UnitFile {
            name: &unit.name,
            class: unit.class,
            x: unit.pos.x,
            y: unit.pos.y,
            player: unit.player,
            facing: unit.facing,
            health: unless_full(unit.health),
            morale: unless_full(unit.morale),
            generals: unit.generals.iter().map(String::as_str).collect(),
            garrison: unit.garrison.then_some(true),
        });
        let castles = self.castles().map(|(pos, player)| CastleFile { x: pos.x, y: pos.y, player });
        let file = ScenarioFile {
            name: &contents.name,
            description: &contents.description,
            board_size: contents.size,
            terrain: Some(TerrainFile {
                base: None,
                rows: Some(rows.collect()),
                tiles: Vec::new(),
            }),
            units: units.collect(),
            castles: castles.collect(),
            victory_conditions: Some(VictoryFile {
                kind: contents.victory,
                turns: contents.survival_rounds,
                description: &contents.victory_description,
            }),
            round_limit: self.round_limit,
        };
        FORMAT.tag(file).serialize(serializer)
    }
}
