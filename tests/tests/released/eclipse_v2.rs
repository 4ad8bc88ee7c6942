//! Files of version 2 open, and their seeds deal the same games.

use eclipse_map::{Galaxy, Ring, Setup, SpeciesSet, View};
use serde_json::{Value, json};

use crate::Stored;

const STORED: Stored = Stored("v2/eclipse");

#[test]
fn every_format_opens_whole_and_the_tally_stands() {
    let galaxy = STORED.opened(Galaxy::FORMAT, Galaxy::from_json_with_warnings);
    assert_eq!(&STORED.opened(View::FORMAT, View::from_json_with_warnings), galaxy.view());
    let species = STORED.opened(SpeciesSet::FORMAT, SpeciesSet::from_json_with_warnings);
    assert!(galaxy.players().any(|player| player.species() == &species.species()[0]));

    let (now, stored) = (json!(galaxy.tally()), STORED.text("tally").parse::<Value>().unwrap());
    for (index, player) in stored["players"].as_array().unwrap().iter().enumerate() {
        for (key, value) in player.as_object().unwrap() {
            assert_eq!(&now["players"][index][key], value, "{key}");
        }
    }
}

/// Replaying also pins where the seed shuffles in a tile that is taken back.
#[test]
fn the_saved_galaxy_undoes_to_its_setup_and_replays_to_itself() {
    let galaxy = STORED.undone_galaxy();
    let setup = STORED.opened(Setup::FORMAT, Setup::from_json_with_warnings);
    let start = Galaxy::new(&setup, 5).unwrap();
    assert!(galaxy.sectors().eq(start.sectors()));
    assert!(Ring::ALL.iter().all(|&ring| galaxy.stack_order(ring) == start.stack_order(ring)));
}
