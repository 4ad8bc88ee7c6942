//! Files of version 2 open, and their commands and dice play out as they did.

use knights_tactics::{Battle, Command, Scenario};
use serde_json::json;

use crate::{Stored, assert_keeps};

const STORED: Stored = Stored("v2/knights");

#[test]
fn the_save_opens_whole_and_goes_on_to_the_same_end() {
    let (mut battle, warnings) =
        Battle::from_json_with_warnings(STORED.text(Battle::FORMAT)).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    assert_keeps(&battle, &STORED.parsed(Battle::FORMAT));
    assert_eq!(json!(battle.state()), STORED.parsed("saved_state"));
    while battle.submit(Command::EndTurn).is_ok() {}
    assert_eq!(json!(battle.state()), STORED.parsed("last_state"));
}

/// The save has a match-up, a rout, a flight, a rally, an arrival and a hold under way.
#[test]
fn the_scenario_opens_whole_and_the_saved_commands_play_out_as_they_did() {
    let (scenario, warnings) =
        Scenario::from_json_with_warnings(STORED.text(Scenario::FORMAT)).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    let saved = Battle::from_json(STORED.text(Battle::FORMAT)).unwrap();
    let mut battle = Battle::new(&scenario, saved.seed());
    for record in saved.history() {
        battle.submit(record.action.command().unwrap()).unwrap();
    }
    assert_keeps(&battle, &STORED.parsed(Battle::FORMAT));
}

/// Its scenario has rules of version 1 inside it, and a unit that arrives in round 1 on a taken hex.
#[test]
fn the_save_with_an_arrival_in_the_first_turn_opens_whole() {
    let battle = STORED.opened("first_turn_arrival", Battle::from_json_with_warnings);
    assert_eq!(json!(battle.state()), STORED.parsed("first_turn_arrival_state"));
}
