//! A scenario as a file has it.

use hexgeo::Direction;
use hexgeo_files::form::{At, Field, Form, Key, Schemas, Value, json};
use hexgeo_files::json::{Format, Node};
use hexgeo_files::{Code, draft};

use super::{Scenario, VictoryKind};
use crate::rules::{MAX_MORALE, RulesDraft};
use crate::type_name::TypeName;
use crate::{BoardSize, Class, ObjectiveKind, Orders, Player, Terrain, Trigger, UnitRef};

pub(crate) const FORMAT: Format = Format::typed("knights_scenario").up_to(3);
pub(super) const MAX_NAME: usize = 200;
const MAX_DESCRIPTION: usize = 10_000;
const MAX_OBJECTIVES: usize = 32;
/// The most keys of dead units that a campaign remembers.
const MAX_FALLEN: usize = 10_000;
const MAX_SIDE: u32 = BoardSize::MAX_SIDE;

draft! {
    /// How a battle begins.
    pub(crate) struct ScenarioDraft => [format = FORMAT] {
        /// Its title.
        pub(super) name: String => [optional, chars = 0..=MAX_NAME],
        /// What it is about, for the players.
        pub(super) description: String => [optional, chars = 0..=MAX_DESCRIPTION],
        /// Width and height; by default those of the rows, or else 16 and 12.
        pub(super) board_size: Field<Option<[Field<u32>; 2]>> => [range = 1..=MAX_SIDE],
        /// What each hex is made of; by default plains.
        pub(super) terrain: Option<GroundDraft>,
        /// Both armies. The first unit has id 1.
        pub(super) units: Field<Vec<Field<UnitDraft>>> => [most = Scenario::MAX_UNITS],
        /// Both sides' castles. A side loses when its last one falls.
        pub(super) castles: Vec<Field<CastleDraft>> => [optional, most = Scenario::MAX_CASTLES],
        /// The kind of victory.
        pub(super) victory_conditions: Option<VictoryDraft>,
        /// After this round the greater share of starting soldiers wins.
        pub(super) round_limit: Option<u32> => [omit, range = 1..=u32::MAX],
        /// Changes to the rules, which lie over those that it is loaded with.
        pub(super) rules: Option<RulesDraft> => [omit],
        /// More ways to win.
        pub(super) objectives: Vec<Field<ObjectiveDraft>> => [omit, most = MAX_OBJECTIVES],
        /// Edits that are made once each, when their conditions hold. The first listed goes first.
        pub(super) triggers: Vec<Field<Trigger>> => [omit, most = Scenario::MAX_TRIGGERS],
        /// The keys of units that died earlier in a campaign. Carrying over writes it.
        pub(super) fallen: Vec<String> => [omit, most = MAX_FALLEN, chars = 1..=MAX_NAME],
    }
}

draft! {
    pub(super) struct ObjectiveDraft {
        /// Who wins by it.
        pub(super) player: Field<Player>,
        /// What it asks for.
        pub(super) kind: Field<ObjectiveKind> => [name = "type"],
        /// To reach or destroy: a unit's id, or a name that only it has.
        pub(super) unit: Field<Option<UnitRef>> => [omit],
        /// To reach or hold.
        pub(super) hexes: Field<Option<Vec<Field<HexDraft>>>> => [omit, most = MAX_SIDE as usize],
        /// To hold or survive.
        pub(super) rounds: Field<Option<u32>> => [omit, range = 1..=Scenario::MAX_ROUNDS],
    }
}

draft! {
    pub(super) struct HexDraft => [expected = "a hex such as {\"x\": 3, \"y\": 4}"] {
        /// The column, from 0 in the west.
        pub(super) x: Field<i32> => [range = 0..=MAX_SIDE - 1, by_check],
        /// The row, from 0 in the north.
        pub(super) y: Field<i32> => [range = 0..=MAX_SIDE - 1, by_check],
    }
}

draft! {
    pub(super) struct GroundDraft {
        /// What every hex is, unless the rows or tiles say otherwise.
        pub(super) base: Field<Option<TypeName<Terrain>>> => [omit],
        /// One letter a hex, from the north. Spaces are ignored.
        pub(super) rows: Field<Option<Vec<Field<String>>>> => [most = MAX_SIDE as usize],
        /// Single hexes, laid over the base and the rows.
        pub(super) tiles: Vec<Field<TileDraft>> => [omit, most = MAX_SIDE.pow(2) as usize],
    }
}

draft! {
    pub(super) struct TileDraft {
        /// The column, from 0 in the west.
        pub(super) x: Field<i32> => [range = 0..=MAX_SIDE - 1, by_check],
        /// The row, from 0 in the north.
        pub(super) y: Field<i32> => [range = 0..=MAX_SIDE - 1, by_check],
        /// A terrain, or one of the rules' terrain types.
        pub(super) terrain: Field<TypeName<Terrain>> => [name = "type"],
    }
}

draft! {
    pub(super) struct UnitDraft {
        /// Its name, which both players know.
        pub(super) name: Field<String> => [chars = 1..=MAX_NAME, by_check],
        /// What a campaign knows it by, from one battle to the next. No other unit may have it.
        pub(super) key: Option<String> => [omit, chars = 1..=MAX_NAME],
        /// A class, or one of the rules' unit types.
        pub(super) unit_type: Field<TypeName<Class>> => [name = "type"],
        /// The column, from 0 in the west.
        pub(super) x: Field<i32> => [range = 0..=MAX_SIDE - 1, by_check],
        /// The row, from 0 in the north.
        pub(super) y: Field<i32> => [range = 0..=MAX_SIDE - 1, by_check],
        /// Whose it is: 1 or 2.
        pub(super) player: Field<Player>,
        /// Towards the centre of the board if left out.
        pub(super) facing: Option<Facing> => [omit],
        /// The percentage of its soldiers that it starts with.
        pub(super) health: u32 = 100 => [omit, range = 1..=100],
        /// The exact number of soldiers that it starts with, in place of `health`.
        pub(super) soldiers: Option<u32> => [omit, range = 1..=10_000],
        /// The morale that it starts with.
        pub(super) morale: u32 = MAX_MORALE => [omit, range = 0..=MAX_MORALE],
        /// Its generals, by their names in the rules.
        pub(super) generals: Vec<Field<String>> => [omit],
        /// Whether it starts inside its side's castle, which is on its hex.
        pub(super) garrison: Field<bool> => [omit],
        /// It enters as its side's turn starts in this round, on its hex or the nearest free one.
        pub(super) arrives: Field<Option<u32>> => [omit, range = 1..=Scenario::MAX_ROUNDS],
        /// It waits for an `arrive` edit, and neither player knows of it until then.
        pub(super) reserve: Field<bool> => [omit],
        /// Keeps it at a post while a built-in player has it.
        pub(super) orders: Option<Orders> => [omit],
        /// Your game's own data about it, which a campaign carries over.
        pub(super) meta: Option<Value> => [omit],
    }
}

draft! {
    pub(super) struct CastleDraft {
        /// The column, from 0 in the west.
        pub(super) x: Field<i32> => [range = 0..=MAX_SIDE - 1, by_check],
        /// The row, from 0 in the north.
        pub(super) y: Field<i32> => [range = 0..=MAX_SIDE - 1, by_check],
        /// Whose it is: 1 or 2.
        pub(super) player: Field<Player>,
    }
}

draft! {
    pub(super) struct VictoryDraft {
        /// All but `survival` mean the usual rule: a side loses with no units, or with its last castle.
        pub(super) kind: Field<VictoryKind> = Field::from(VictoryKind::Elimination) => [name = "type"],
        /// The rounds that player 1 must last in a survival scenario; otherwise a round limit.
        pub(super) turns: Field<Option<u32>> => [omit, range = 1..=u32::MAX],
        /// The aim in the author's words.
        pub(super) description: String => [omit, chars = 0..=MAX_DESCRIPTION],
    }
}

/// A file that was given as a scenario.
#[derive(serde::Serialize)]
#[serde(transparent)]
pub(super) struct ScenarioFile(pub(super) ScenarioDraft);

impl Form for ScenarioFile {
    /// What the commands print has no `format`, and much of it looks like a very faulty scenario.
    fn decode(node: Node<'_>) -> Option<Self> {
        let results = [
            (["visibility", "roster"], "a player's view of a battle"),
            (["turn", "current_player"], "the state of a battle, as `run` and `replay` print it"),
            (["a_wins", "b_wins"], "the standings of a tournament"),
            (["ok", "problems"], "the verdict of a check"),
        ];
        let is_it = |keys: &[&str; 2]| keys.iter().all(|key| node.peek(key).is_some());
        match results
            .iter()
            .find(|(keys, _)| is_it(keys) && node.peek("format").is_none_or(|_| keys[0] == "ok"))
        {
            Some((_, what)) => At::from(node).fail(
                Code::WrongFormat,
                format_args!("this is {what}, not a scenario or a save; `--save` writes a save"),
            ),
            None => node.read().map(Self),
        }
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        ScenarioDraft::schema(key, schemas)
    }
}

/// No side of a pointy-top hex faces north or south, but files say so.
#[derive(serde::Serialize)]
pub(super) struct Facing(pub(super) Direction);

impl Form for Facing {
    fn decode(node: Node<'_>) -> Option<Self> {
        let between = [("north", "n", Direction::NorthEast), ("south", "s", Direction::SouthEast)];
        let found = between.into_iter().find(|it| node.spells(it.0) || node.spells(it.1));
        let Some((word, _, eastern)) = found else { return node.read().map(Self) };
        let message = format!("no side of a hex faces {word}; taken as \"{}\"", eastern.name());
        At::from(node).warn(Code::OutOfRange, message);
        Some(Self(eastern))
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        json!({"anyOf": [Direction::schema(key, schemas), {"enum": ["north", "south"]}]})
    }
}

impl Scenario {
    pub(crate) fn draft(&self) -> ScenarioDraft {
        let (contents, size) = (&*self.contents, self.board_size());
        let letter = |&kind| self.rules.terrain_kind(kind).letter();
        let rows = contents.terrain.chunks(size.width() as usize);
        let rows = rows.map(|row| String::from_iter(row.iter().map(letter)).into());
        let units = contents.units.iter().map(|unit| UnitDraft {
            name: unit.name.clone().into(),
            unit_type: TypeName::from(unit.type_name.clone()).into(),
            x: unit.pos.x.into(),
            y: unit.pos.y.into(),
            player: unit.player.into(),
            facing: unit.facing.map(Facing),
            health: unit.health,
            morale: unit.morale,
            generals: unit.generals.iter().cloned().map(Field::from).collect(),
            garrison: unit.garrison.into(),
            arrives: unit.arrives.into(),
            key: unit.key.clone(),
            soldiers: unit.soldiers,
            reserve: unit.reserve.into(),
            orders: unit.orders,
            meta: unit.meta.clone(),
        });
        let castles = self.castles().map(|(pos, player)| {
            CastleDraft { x: pos.x.into(), y: pos.y.into(), player: player.into() }.into()
        });
        let objectives = contents.objectives.iter().map(|objective| {
            let hexes =
                objective.hexes.iter().map(|it| HexDraft { x: it.x.into(), y: it.y.into() });
            let hexes = Vec::from_iter(hexes.map(Field::from));
            ObjectiveDraft {
                player: objective.player.into(),
                kind: objective.kind.into(),
                unit: objective.unit.map(UnitRef::Id).into(),
                hexes: Some(hexes).filter(|hexes| !hexes.is_empty()).into(),
                rounds: objective.rounds.into(),
            }
        });
        ScenarioDraft {
            name: contents.name.clone(),
            description: contents.description.clone(),
            board_size: Some([size.width().into(), size.height().into()]).into(),
            terrain: Some(GroundDraft {
                base: None.into(),
                rows: Some(rows.collect()).into(),
                tiles: Vec::new(),
            }),
            units: Vec::from_iter(units.map(Field::from)).into(),
            castles: castles.collect(),
            victory_conditions: Some(VictoryDraft {
                kind: contents.victory.into(),
                turns: contents.survival_rounds.into(),
                description: contents.victory_description.clone(),
            }),
            round_limit: self.round_limit,
            rules: contents.own_rules.clone(),
            objectives: objectives.map(Field::from).collect(),
            triggers: contents.triggers.iter().cloned().map(Field::from).collect(),
            fallen: contents.fallen.clone(),
        }
    }
}
