//! Checking a scenario's draft, from a file or a builder.
//!
//! Each check runs on whatever did read, so that one mistake does not hide the next.

use std::sync::Arc;

use hexgeo_files::form::{self, At, Field, Step};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, Report, checked, file_type};

use super::board::{Board, each, letters};
use super::draft::{FORMAT, ScenarioDraft, ScenarioFile};
use super::roll::Roll;
use super::{Contents, Scenario, VictoryKind, winnable};
use crate::{BoardSize, Edit, Rules};

checked!(
    Scenario as ScenarioFile,
    |file, at| check_new(file.0, &Rules::standard(), at),
    |scenario| ScenarioFile(scenario.draft())
);
file_type!(Scenario, FORMAT);

impl Scenario {
    /// Reads a scenario to be played under `rules`, and not the standard ones, with any warnings.
    ///
    /// # Errors
    ///
    /// Every problem in it, each with its code, JSON path and line.
    pub fn from_json_with_rules(
        json: impl AsRef<[u8]>,
        rules: &Rules,
    ) -> Result<(Self, Report), Report> {
        FORMAT.load(json.as_ref(), |node| {
            check_new(node.read::<ScenarioFile>()?.0, rules, &node.into())
        })
    }

    /// The same scenario under other rules, over which any of its own still lie.
    ///
    /// # Errors
    ///
    /// Whatever those do not allow, such as a general whom they do not define.
    pub fn with_rules(&self, rules: &Rules) -> Result<Self, Report> {
        // A limit that the caller has set may well cut an objective short.
        let unlimited = self.clone().with_round_limit(0);
        Ok(Self { round_limit: self.round_limit, ..self.checked(unlimited.draft(), rules)? })
    }

    /// Checks a draft that was made of this scenario.
    pub(super) fn checked(&self, draft: ScenarioDraft, rules: &Rules) -> Result<Self, Report> {
        let built = form::build(draft, |draft, at| check_new(draft, rules, at));
        built.map(|(scenario, _)| scenario).map_err(|report| {
            // With no file to look in, the caller needs a unit's name, and its problems together.
            let mut problems = Vec::from_iter(report.into_iter().map(|problem| {
                let [Step::Key(key), Step::Index(index), ..] = problem.steps() else {
                    return (None, problem);
                };
                let (Some(unit), "units") = (self.units().get(*index), &**key) else {
                    return (None, problem);
                };
                let place = (*index, problem.steps().len(), !problem.path().ends_with(['x', 'y']));
                (Some(place), problem.about(format_args!("unit {}", quoted(unit.name()))))
            }));
            problems.sort_by_key(|&(place, _)| place);
            problems.into_iter().map(|(_, problem)| problem).collect()
        })
    }
}

/// Checks a scenario that is yet to be played. That of a save need no longer be winnable.
fn check_new(draft: ScenarioDraft, rules: &Rules, at: &At<'_>) -> Option<Scenario> {
    let errors = at.error_count();
    let scenario = check(draft, rules, at)?;
    if at.error_count() == errors {
        winnable::check(&scenario, at);
    }
    Some(scenario)
}

pub(crate) fn check(mut draft: ScenarioDraft, rules: &Rules, at: &At<'_>) -> Option<Scenario> {
    let changed = draft.rules.as_mut().map(|own| rules.changed(own, &at.key("rules")));
    let rules = changed.as_ref().unwrap_or(rules);
    let rows = draft.terrain.as_ref().map_or(&Field(Some(None)), |terrain| &terrain.rows);
    let sides = match (draft.board_size.0, &rows.0) {
        (Some(Some(sides)), _) => sides.map(|side| side.0),
        (Some(None), Some(Some(rows))) => sides_of(rows, &at.key("terrain").key("rows")),
        (Some(None), Some(None)) => [Some(16), Some(12)],
        _ => [None; 2],
    };

    let mut board = Board::new(rules, sides);
    let size = board.size;
    if let Some(terrain) = draft.terrain {
        board.lay_terrain(terrain, &at.key("terrain"));
    }
    let castles = each(draft.castles, &at.key("castles"), |it, at| board.add_castle(it, at));
    for edit in draft.triggers.iter().flat_map(|it| &it.0).flat_map(|it| &it.edits) {
        if let Edit::Terrain { at, .. } = *edit {
            board.changing.insert(at);
        }
    }
    let roll = draft.units.0.as_deref().map(|units| Roll::call(units, rules));
    let triggers =
        each(draft.triggers, &at.key("triggers"), |it, at| board.trigger(it, roll.as_ref(), &at));
    let objectives = each(draft.objectives, &at.key("objectives"), |it, at| {
        board.objective(it, roll.as_ref(), &at)
    });
    let units = draft.units.0.and_then(|units| board.add_units(units, &at.key("units")));

    let (kind, turns, victory_description) = match draft.victory_conditions {
        Some(victory) => (victory.kind.0?, victory.turns.0?, victory.description),
        None => (VictoryKind::Elimination, None, String::new()),
    };
    let (survival, victory) = (kind == VictoryKind::Survival, at.key("victory_conditions"));
    match (turns, draft.round_limit) {
        (None, _) if survival => {
            victory.error(Code::Missing, "survival needs \"turns\": the rounds to last");
        }
        (Some(turns), Some(limit)) if !survival && turns != limit => victory.error(
            Code::Conflict,
            format_args!("\"turns\" sets a round limit of {turns}, but \"round_limit\" is {limit}"),
        ),
        _ => {}
    }
    for (rounds, at) in [(turns, victory.key("turns")), (draft.round_limit, at.key("round_limit"))]
    {
        let most = Scenario::MAX_ROUNDS;
        if rounds > Some(most) {
            let message = format!("no battle lasts over {most} rounds; this one will end then");
            at.warn(Code::OutOfRange, message);
        }
    }

    let contents = Contents {
        name: draft.name,
        description: draft.description,
        size: size?,
        terrain: size?.positions().map(|pos| board.terrain_at(pos)).collect::<Option<_>>()?,
        units: units?,
        castles: castles?,
        victory: kind,
        victory_description,
        survival_rounds: turns.filter(|_| survival),
        objectives: objectives?,
        triggers: triggers?,
        fallen: draft.fallen,
        own_rules: draft.rules,
    };
    let round_limit = draft.round_limit.or(turns.filter(|_| !survival));
    Some(Scenario { contents: Arc::new(contents), rules: rules.clone(), round_limit })
}

/// The width and height that rows of letters imply.
fn sides_of(rows: &[Field<String>], at: &At<'_>) -> [Option<u32>; 2] {
    let width = rows.first().map_or(Some(0), |row| Some(letters(row.0.as_ref()?).count() as u32));
    let (height, most) = (rows.len() as u32, BoardSize::MAX_SIDE);
    let size = width.and_then(|width| {
        let message =
            format!("the rows make a {width}×{height} board; each side must be 1 to {most}");
        BoardSize::new(width, height).or_else(|| at.fail(Code::OutOfRange, message))
    });
    [size.map(BoardSize::width), size.map(BoardSize::height)]
}
