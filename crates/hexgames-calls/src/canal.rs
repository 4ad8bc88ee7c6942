//! Canal maps and worlds.

use canal_wfc::{Area, Cause, GenerateError, Map, Progress, Rule, TileSet, World, WorldError};
use hexgeo::{Hex, OddR};
use hexgeo_files::form::At;
use hexgeo_files::{Code, Report, draft, json};
use serde::Serialize;
use serde_json::{Value, json};

use crate::{Answer, Refusal, argument};

draft! {
    struct AreaDraft {
        around: Option<Hex>,
        radius: Option<u32>,
        from: Option<Hex>,
        to: Option<Hex>,
        cells: Option<Vec<Hex>>,
    }
}

draft! {
    struct WindowDraft { x: i32, y: i32, width: u32, height: u32 }
}

/// Reads the cells to solve again.
pub fn area(bytes: &[u8]) -> Answer<Area> {
    argument::with("area", bytes, |node| {
        let AreaDraft { around, radius, from, to, cells } = node.read()?;
        match (around, radius, from, to, cells) {
            (Some(centre), Some(radius), None, None, None) => Some(Area::around(centre, radius)),
            (None, None, Some(from), Some(to), None) => Some(Area::between(from, to)),
            (None, None, None, None, Some(cells)) => Some(Area::Cells(cells)),
            _ => At::from(node)
                .fail(Code::Conflict, "give around with radius, from with to, or cells"),
        }
    })
}

/// The window of a world that `{x, y, width, height}` names.
pub fn region(world: &World, window: &[u8]) -> Answer<Map> {
    let WindowDraft { x, y, width, height } = argument::read("region", window)?;
    Ok(world.region(OddR::new(x, y), width, height)?)
}

/// One report to a progress callback.
pub fn progress(Progress { attempt, stage, filled, cells, .. }: Progress) -> Value {
    let stage = format!("{stage:?}").to_lowercase();
    json!({"attempt": attempt, "stage": stage, "filled": filled, "cells": cells})
}

/// What was doubtful in a map's config or file, and what the solver gave up to make it.
pub fn warnings(doubts: &Report, map: &Map) -> Value {
    let given_up = map.warnings().iter().map(|it| {
        json!({"severity": "warning", "code": it.code(), "path": "$", "message": it.to_string()})
    });
    doubts.problems().iter().map(|problem| json!(problem)).chain(given_up).collect()
}

/// A map's cells as JSON, row by row.
pub fn cells(map: &Map) -> String {
    #[derive(Serialize)]
    struct Cell<'a> {
        q: i32,
        r: i32,
        tile: &'a str,
        rotation: u8,
        level: u8,
    }
    let cells = map.cells().map(|(at, variant)| Cell {
        q: at.q,
        r: at.r,
        tile: variant.tile().id(),
        rotation: variant.rotation().steps(),
        level: map.level(at).unwrap_or(0),
    });
    json::to_line(&cells.collect::<Vec<_>>())
}

impl Refusal {
    fn of_rule(code: &'static str, message: String, rule: Rule) -> Self {
        Self { rule: Some(rule.name()), ..Self::new(code, message) }
    }

    /// Why these tiles gave no map.
    pub fn of_solve(error: GenerateError, tiles: &TileSet) -> Self {
        let message = error.explain(tiles);
        match error {
            GenerateError::Invalid(report) => report.into(),
            GenerateError::Impossible(cause) => {
                let cells = match cause {
                    Cause::NoTileFits { cell, .. } | Cause::DryWaypoint { cell, .. } => vec![cell],
                    Cause::DryPort { port, .. } => vec![port.cell],
                    Cause::WaterApart { from, to, .. } => vec![from, to],
                    _ => Vec::new(),
                };
                Self { cells, ..Self::of_rule("impossible", message, cause.rule()) }
            }
            GenerateError::OutOfBudget { rule, .. } => {
                Self::of_rule("out_of_budget", message, rule)
            }
            GenerateError::Cancelled => Self::new("cancelled", message),
            _ => Self::new("failed", message),
        }
    }
}

impl From<WorldError> for Refusal {
    fn from(error: WorldError) -> Self {
        match error {
            WorldError::Invalid(report) => report.into(),
            WorldError::Window { .. } => Self::of_argument("region", Code::OutOfRange, error),
            WorldError::OutOfBudget { rule, .. } => {
                Self::of_rule("out_of_budget", error.to_string(), rule)
            }
            _ => Self::new("impossible", error),
        }
    }
}
