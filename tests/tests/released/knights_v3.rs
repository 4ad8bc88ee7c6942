//! Files of version 3 open, and their commands, edits and dice play out as they did.

use knights_tactics::{Action, Battle, Rules, Scenario};

use crate::{Stored, assert_keeps};

const STORED: Stored = Stored("v3/knights");

#[test]
fn the_rules_open_whole() {
    STORED.opened(Rules::FORMAT, Rules::from_json_with_warnings);
}

/// The save has seats, an opening, a heal, an ambush, a miss and edits.
#[test]
fn the_save_opens_whole_and_its_scenario_plays_out_as_it_did() {
    let saved = STORED.opened(Battle::FORMAT, Battle::from_json_with_warnings);
    assert_keeps(saved.state(), &STORED.parsed("saved_state"));
    let scenario = STORED.opened(Scenario::FORMAT, Scenario::from_json_with_warnings);
    let mut battle = Battle::new(&scenario, saved.seed());
    battle.set_seats(saved.seats().unwrap());
    for record in saved.history() {
        match record.action {
            Action::Command(command) => _ = battle.submit(*command).unwrap(),
            Action::Edit(edit) => _ = battle.edit(edit.clone()).unwrap(),
        }
    }
    assert_eq!(battle, saved);
}
