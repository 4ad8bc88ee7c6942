//! Requests that no map can meet fail at once, and name the rule.

use std::ops::ControlFlow;

use canal_wfc::{Cause, GenerateError, Rule, Stage, TileSet};
use serde_json::{Value, json};

use crate::solver;

/// The outcome on `countryside`, at 64 by 48 unless told, and its work in progress reports.
fn outcome(mut config: Value) -> (Option<GenerateError>, u32) {
    if config.get("width").is_none() {
        (config["width"], config["height"]) = (64.into(), 48.into());
    }
    let mut reports = 0;
    let result = solver(&json!(TileSet::countryside()), &config).solve_with_progress(1, |_| {
        reports += 1;
        ControlFlow::Continue(())
    });
    (result.err(), reports)
}

#[test]
fn each_is_refused_within_the_work_of_a_few_solves() {
    let (middle, top) = (json!({"q": 20, "r": 24}), json!({"q": 0, "r": 0}));
    let steep = |mut config: Value| {
        config["entry_port"] = json!({"q": 0, "r": 0, "direction": "west", "level": 0});
        config["exit_port"] = json!({"q": 40, "r": 47, "direction": "east", "level": 3});
        config
    };
    let moat: Vec<_> = canal_wfc::Hex::new(20, 24).ring(5).collect();
    let everywhere = |never: Value| json!([{"around": top, "radius": 200, "never": never}]);
    let cases = [
        (
            Rule::Waypoints,
            json!({"waypoints": [middle], "biomes": [{"around": middle, "radius": 3, "never": ["#wet"]}]}),
        ),
        (
            Rule::Waypoints,
            json!({"waypoints": [middle], "biomes": [{"cells": moat, "never": ["#wet"]}]}),
        ),
        (Rule::MinPathLength, json!({"min_path_length": 64 * 48 + 1})),
        (Rule::MinPathLength, json!({"min_path_length": 100_000})),
        (
            Rule::MinPathLength,
            json!({"min_path_length": 300, "counts": [{"tile": "#wet", "max": 100}]}),
        ),
        (Rule::Levels, steep(json!({"counts": [{"tile": "#locks", "max": 2}]}))),
        (Rule::Levels, steep(json!({"biomes": everywhere(json!(["#locks"]))}))),
        (
            Rule::Spacing,
            json!({"pins": [{"q": 20, "r": 24, "tile": "lock"}, {"q": 22, "r": 24, "tile": "lock"}]}),
        ),
        (
            Rule::Counts,
            json!({"counts": [{"tile": "farm", "min": 40}], "spacing": [{"tiles": ["farm"], "min": 20}]}),
        ),
        (Rule::Rim, json!({"rim": ["road"]})),
        (
            Rule::Areas,
            json!({"pins": [{"q": 20, "r": 24, "tile": "farm"}], "biomes": everywhere(json!(["farm"]))}),
        ),
    ];
    let (none, solve) = outcome(json!({}));
    assert_eq!(none, None);
    let mut wrong = Vec::new();
    for (rule, config) in cases {
        let (error, work) = outcome(config.clone());
        let is_named = match &error {
            Some(GenerateError::Impossible(cause)) => cause.rule() == rule,
            // Aqueducts let a path pass a cell twice, so this one is not proved.
            Some(GenerateError::OutOfBudget { rule: found, .. }) => {
                *found == rule && config["min_path_length"] == 64 * 48 + 1
            }
            _ => false,
        };
        if !is_named || work > 3 * solve {
            wrong.push(format!("{config}\n  {error:?} after {work} reports, against {solve}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn an_overlong_route_on_a_small_grid_is_given_up_soon() {
    let (error, work) = outcome(json!({
        "width": 9, "height": 7, "levels": 2, "min_path_length": 126,
        "waypoints": [{"q": 3, "r": 3}], "holes": [{"q": 5, "r": 5}],
        "counts": [{"tile": "lock", "min": 1, "max": 4}],
    }));
    let Some(GenerateError::OutOfBudget { rule, .. }) = error else { panic!("{error:?}") };
    assert_eq!(rule, Rule::MinPathLength);
    assert!(work < 200, "{work} reports");
}

#[test]
fn an_island_with_no_room_for_its_three_towns_is_refused_without_a_search() {
    let island = json!(TileSet::shipped("island").unwrap());
    // Towns stand six steps apart.
    for (width, height, room) in [(9, 1, 2), (1, 9, 2), (12, 1, 2), (4, 3, 1)] {
        let solver = solver(&island, &json!({"width": width, "height": height}));
        let result = solver.solve_with_progress(4096, |now| match now.stage {
            Stage::Searching => ControlFlow::Break(()),
            _ => ControlFlow::Continue(()),
        });
        let Err(GenerateError::Impossible(Cause::Crowded { tiles, most, .. })) = result else {
            panic!("{width}×{height}: {result:?}")
        };
        assert_eq!((tiles, most), (vec!["#town".to_owned()], room));
    }
}

#[test]
fn locks_are_spaced_the_short_way_round_a_map_that_wraps() {
    for (width, height, apart) in [(6, 4, 6), (10, 2, 6), (14, 4, 12)] {
        let (error, _) = outcome(json!({
            "width": width, "height": height, "wrap": "east_west",
            "spacing": [{"tiles": ["#locks"], "min": apart}],
            "entry_port": {"q": 1, "r": 0, "direction": "north_east", "level": 0},
            "exit_port": {"q": 2, "r": height - 1, "direction": "south_east", "level": 2},
        }));
        let Some(GenerateError::Impossible(Cause::TooSteep { needed, most, .. })) = error else {
            panic!("{width}×{height}: {error:?}")
        };
        assert_eq!((needed, most), (2, 1));
    }
}
