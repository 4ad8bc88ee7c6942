//! The `baseline` strategy.

use canal_wfc::{
    Config, Count, Direction, GenerateError, Hex, Pin, Port, Rotation, Rule, Strategy, TileSet,
    generate,
};

use crate::sets::set;
use crate::{count, rectangle, solved};

fn baseline(width: u32, height: u32) -> Config {
    rectangle(width, height)
        .with_strategy(Strategy::Baseline)
        .without_rules()
        .with_max_attempts(5000)
}

#[test]
fn it_tiles_v0_with_no_rules() {
    assert_eq!(solved(&TileSet::v0(), &baseline(16, 16)).entry(), None);
}

#[test]
fn it_succeeds_under_each_rule_by_restarting() {
    let tiles = set("BBBBBB:4 WBBWBB* WBWBBB:0.3 WBBBBB");
    let rules: [fn(Config, bool) -> Config; 3] = [
        Config::with_require_entry_exit_path,
        Config::with_require_single_water_component,
        Config::with_disallow_unassigned_boundary_water,
    ];
    let each = rules.map(|rule| rule(baseline(3, 3), true));
    let all = rules.iter().fold(baseline(3, 2), |config, rule| rule(config, true));
    for config in each.into_iter().chain([all]) {
        let attempts =
            (1..=10).map(|seed| solved(&tiles, &config.clone().with_seed(seed)).attempts());
        assert!(attempts.max().unwrap() > 1);
    }
}

#[test]
fn it_runs_out_of_attempts_on_v0_with_the_rules_on() {
    let config = rectangle(8, 8).with_strategy(Strategy::Baseline).with_max_attempts(20);
    let error = generate(&TileSet::v0(), &config).unwrap_err();
    assert!(
        matches!(error, GenerateError::OutOfBudget { attempts: 20, rule: Rule::BoundaryWater, .. }),
        "{error}"
    );
    assert!(error.to_string().contains("use the grown strategy"));
}

#[test]
fn its_ports_are_the_farthest_connected_pair_on_flagged_tiles() {
    let config = baseline(6, 1).with_require_entry_exit_path(true);
    let map = solved(&set("WWWWWW*"), &config);
    assert_eq!(
        (map.entry().unwrap().cell, map.exit().unwrap().cell),
        (Hex::new(0, 0), Hex::new(5, 0))
    );

    let exit = Port::new(Hex::new(1, 0), Direction::NorthEast);
    let map = solved(&set("WWWWWW*"), &config.clone().with_exit_port(exit));
    assert_eq!((map.entry().unwrap().cell, map.exit()), (Hex::new(5, 0), Some(exit)));

    let unflagged = generate(&set("WWWWWW"), &config);
    assert!(matches!(unflagged, Err(GenerateError::OutOfBudget { rule: Rule::EntryExitPath, .. })));
}

#[test]
fn it_keeps_given_ports_pins_and_counts() {
    let config = baseline(3, 1)
        .with_require_entry_exit_path(true)
        .with_auto_select_boundary_ports(false)
        .with_entry_port(Port::new(Hex::new(0, 0), Direction::West))
        .with_exit_port(Port::new(Hex::new(2, 0), Direction::East))
        .with_pin(Pin::new(Hex::new(1, 0), "towpath_left", Rotation::HALF))
        .with_count(Count::new("road_crossing").with_min(1));
    assert!(count(&solved(&TileSet::v0(), &config), "road_crossing") >= 1);
}

#[test]
fn it_decides_the_cell_with_fewest_variants_first_and_breaks_ties_by_row() {
    // The first cell decided is nearly always the heavy tile, and the two must alternate.
    let tiles = set("pBBpBB:1000000@0 qBBqBB:0.001@0");
    assert_eq!(solved(&tiles, &baseline(2, 1)).get(Hex::ORIGIN).unwrap().tile().id(), "pBBpBB");
    // Here the pin leaves the middle cell two variants and the first cell three.
    let tiles = set(
        "pBBpBB:1000000@0 pBB1BB:1@0 qBBqBB:0.001@0 0BBpBB:1000@0 0BBqBB:0.001@0 BBB0BB:0.001@0",
    );
    let map = solved(
        &tiles,
        &baseline(3, 1).with_pin(Pin::new(Hex::new(2, 0), "BBB0BB", Rotation::ZERO)),
    );
    assert_eq!(map.get(Hex::new(1, 0)).unwrap().tile().id(), "0BBpBB");
}
