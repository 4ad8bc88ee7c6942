//! `eclipse_galaxy`.

use std::collections::BTreeMap;

use hexgeo::json::{self, Decode, Format, Node, Object};
use hexgeo::{Hex, Problem, Report};
use serde::Serialize;

use super::history::{self, StepForm};
use super::sector::cell_of;
use super::state::{self, StateForm};
use super::{file_type, serialize_as};
use crate::galaxy::Step;
use crate::{Draft, Finding, Galaxy, TileId, Validator, ZoneLayout};

pub(super) const GALAXY: Format = Format::written("eclipse_galaxy");

/// A game of Eclipse, with what its players must not see.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct GalaxyForm<'a> {
    #[serde(flatten)]
    state: StateForm<'a, StackForm<'a>>,
    random: RandomForm,
    /// What undo takes back, the earliest first.
    history: Vec<StepForm>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct StackForm<'a> {
    /// The face-down tiles, the top one first.
    draw: &'a [TileId],
    discard: Vec<TileId>,
    reshuffles: u32,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct RandomForm {
    /// A 64-bit number, in quotes so that no JSON library rounds it.
    seed: String,
}

fn form(galaxy: &Galaxy) -> GalaxyForm<'_> {
    let state = StateForm::of(galaxy, |ring| StackForm {
        draw: galaxy.stack_order(ring),
        discard: galaxy.stack(ring).discards().collect(),
        reshuffles: galaxy.stack(ring).reshuffles(),
    });
    let random = RandomForm { seed: galaxy.seed.to_string() };
    let mut form = GalaxyForm { state, random, history: Vec::new() };
    form.history = history::latest_within(&galaxy.history, || {
        GALAXY.max_bytes.saturating_sub(json::to_string(&GALAXY.tag(&form)).len())
    });
    form
}

file_type!(Galaxy, GALAXY);
serialize_as!(Galaxy, |galaxy| GALAXY.tag(form(galaxy)));

fn open(node: Node<'_>) -> Option<Object<'_>> {
    GALAXY.open(
        node,
        &[
            "edition", "modules", "players", "sectors", "stacks", "hand", "species", "tile_set",
            "random", "history",
        ],
    )
}

fn contents(object: Object<'_>) -> Option<(Draft, Vec<Step>)> {
    let draft = state::draft(object, |node| {
        state::stack(node.object(&["draw", "discard", "reshuffles"])?, "draw")
    });
    let seed = object.map_or("random", 0, |node| node.object(&["seed"])?.read("seed"));
    let steps = object.read_or("history", Vec::new());
    Some((Draft { seed: seed.unwrap_or(0), ..draft? }, steps.unwrap_or_default()))
}

/// Reads a galaxy. Whatever `validate` finds is noted at its path, beside the reader's problems.
fn galaxy(node: Node<'_>, validate: impl FnOnce(&Draft) -> Report) -> Option<Galaxy> {
    let errors = node.error_count();
    let object = open(node)?;
    let (draft, steps) = contents(object)?;
    node.attach(validate(&draft));
    if node.error_count() > errors {
        return None;
    }
    let mut galaxy = draft.build()?;
    let dropped = galaxy.adopt_history(&steps);
    if dropped > 0 {
        object.optional("history")?.items()?.nth(dropped - 1)?.warn(format_args!(
            "this step does not lead to the galaxy as it stands, so undo stops before it and the \
             first {dropped} of {} steps are dropped; was the file edited?",
            steps.len()
        ));
    }
    Some(galaxy)
}

impl Decode for Galaxy {
    fn decode(node: Node<'_>) -> Option<Self> {
        galaxy(node, |draft| draft.validate().into_iter().map(|found| found.problem).collect())
    }
}

impl Draft {
    /// Reads a galaxy file without validating it. Its history is left behind.
    ///
    /// # Errors
    ///
    /// Every problem of syntax, type or range, each with its JSON path.
    pub fn from_json(json: impl AsRef<[u8]>) -> Result<Self, Report> {
        let loaded = GALAXY.load(json.as_ref(), |node| contents(open(node)?));
        loaded.map(|((draft, _), _)| draft)
    }
}

/// All that is wrong with a galaxy file, in the file's order: what [`Galaxy::from_json`] reports,
/// but each with its validator and its cell. With a layout, [`Draft::validate_ids`] runs too.
pub fn validate_json(json: impl AsRef<[u8]>, layout: Option<&ZoneLayout>) -> Vec<Finding> {
    let mut origins = BTreeMap::new();
    let mut cells: Vec<Option<Hex>> = Vec::new();
    let loaded = GALAXY.load(json.as_ref(), |node| {
        if let Some(sectors) = node.peek("sectors").filter(|list| list.kind() == json::Kind::Array)
        {
            cells = sectors.items()?.take(crate::TileSet::MAX_TILES).map(cell_of).collect();
        }
        galaxy(node, |draft| {
            let mut findings = draft.validate();
            findings.extend(layout.into_iter().flat_map(|layout| draft.validate_ids(layout)));
            for Finding { validator, cell, problem } in &findings {
                origins.insert(problem.message().to_owned(), (*validator, *cell));
            }
            findings.into_iter().map(|finding| finding.problem).collect()
        })
    });
    let cell_by_path = |problem: &Problem| {
        let (list, rest) = problem.path().strip_prefix("$.")?.split_once('[')?;
        let index: usize = rest.split_once(']')?.0.parse().ok()?;
        *cells.get(index).filter(|_| json::same_word(list, "sectors"))?
    };
    let (Ok((_, report)) | Err(report)) = loaded;
    let finding = |problem: Problem| {
        let origin = origins.get(problem.message()).copied();
        let (validator, cell) = origin.unwrap_or_else(|| (Validator::File, cell_by_path(&problem)));
        Finding { validator, cell, problem }
    };
    report.into_iter().map(finding).collect()
}
