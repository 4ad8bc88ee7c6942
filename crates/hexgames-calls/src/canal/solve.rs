//! What a solve is told, and what it tells.

use std::ops::ControlFlow;

use canal_wfc::{Area, Cause, GenerateError, Map, Progress, Rule, TileSet};
use hexgeo::Hex;
use hexgeo_files::form::At;
use hexgeo_files::{Code, draft};
use serde_json::json;

use crate::{Answer, Argument, Call, Given, Input, Refusal, Type};

draft! {
    struct AreaDraft {
        around: Option<Hex>,
        radius: Option<u32>,
        from: Option<Hex>,
        to: Option<Hex>,
        cells: Option<Vec<Hex>>,
    }
}

impl Argument<'_> for Area {
    const TYPE: Type = Type::Shape("Area");

    fn read(input: Input<'_>) -> Answer<Self> {
        input.value(|node| {
            let AreaDraft { around, radius, from, to, cells } = node.read()?;
            match (around, radius, from, to, cells) {
                (Some(centre), Some(radius), None, None, None) => {
                    Some(Area::around(centre, radius))
                }
                (None, None, Some(from), Some(to), None) => Some(Area::between(from, to)),
                (None, None, None, None, Some(cells)) => Some(Area::Cells(cells)),
                _ => At::from(node)
                    .fail(Code::Conflict, "give around with radius, from with to, or cells"),
            }
        })
    }
}

/// A progress callback, by its place among the arguments.
pub(super) struct OnProgress(usize);

impl Argument<'_> for OnProgress {
    const TYPE: Type = Type::Progress;

    fn read(input: Input<'_>) -> Answer<Self> {
        match input.given {
            Given::Function => Ok(Self(input.place)),
            _ => Err(input.mismatch("a function")),
        }
    }
}

impl Call<'_> {
    /// The solver's callback.
    pub(super) fn watch(
        &self,
        told: Option<OnProgress>,
    ) -> impl FnMut(Progress) -> ControlFlow<()> {
        move |Progress { attempt, stage, filled, cells, .. }| {
            let Some(OnProgress(place)) = told else { return self.host.poll() };
            let stage = format!("{stage:?}").to_lowercase();
            self.host.progress(place, &crate::Progress { attempt, stage, filled, cells })
        }
    }

    /// Warns of what the solver gave up to make a map.
    pub(super) fn solved(&self, map: Map) -> Map {
        self.warn(map.warnings().iter().map(|it| {
            json!({"severity": "warning", "code": it.code(), "path": "$", "message": it.to_string()})
        }));
        map
    }
}

impl Refusal {
    pub(super) fn of_rule(code: &'static str, message: String, rule: Rule) -> Self {
        Self { rule: Some(rule.name()), ..Self::new(code, message) }
    }

    /// Why these tiles gave no map.
    pub(super) fn of_solve(error: GenerateError, tiles: &TileSet) -> Self {
        let message = error.explain(tiles);
        // Where noise decides, another seed may do.
        let is_noise = matches!(error, GenerateError::Noise(_));
        match error {
            GenerateError::Invalid(report) => report.into(),
            GenerateError::Impossible(cause) | GenerateError::Noise(cause) => {
                let cells = match cause {
                    Cause::NoTileFits { cell, .. }
                    | Cause::DryWaypoint { cell, .. }
                    | Cause::NoDrain { cell, .. } => vec![cell],
                    Cause::DryPort { port, .. } => vec![port.cell],
                    Cause::WaterApart { from, to, .. }
                    | Cause::PathTooShort { from, to, .. }
                    | Cause::NetworkApart { from, to, .. } => {
                        vec![from, to]
                    }
                    _ => Vec::new(),
                };
                let code = if is_noise { "out_of_budget" } else { "impossible" };
                Self { cells, ..Self::of_rule(code, message, cause.rule()) }
            }
            GenerateError::OutOfBudget { rule, .. } => {
                Self::of_rule("out_of_budget", message, rule)
            }
            GenerateError::Cancelled => Self::new("cancelled", message),
            _ => Self::new("failed", message),
        }
    }
}
