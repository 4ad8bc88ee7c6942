//! The files of 0.2.0 open, with their blueprints and scores.

use eclipse_map::{Battle, Galaxy, PlayerId, Setup, SpeciesSet, TileSet, View};
use serde_json::json;

use crate::{Stored, assert_keeps};

const STORED: Stored = Stored("v3/eclipse");

#[test]
fn every_format_opens_whole_and_the_score_and_the_odds_stand() {
    let galaxy = STORED.opened(Galaxy::FORMAT, Galaxy::from_json_with_warnings);
    let view = STORED.opened(View::FORMAT, View::from_json_with_warnings);
    assert_eq!(galaxy.view_for(PlayerId::new(1)), Ok(view));
    assert_eq!(
        &STORED.opened(TileSet::FORMAT, TileSet::from_json_with_warnings),
        galaxy.tile_set()
    );
    let species = STORED.opened(SpeciesSet::FORMAT, SpeciesSet::from_json_with_warnings);
    assert!(galaxy.players().any(|player| player.species() == &species.species()[0]));
    assert_keeps(galaxy.tally(), &STORED.parsed("tally"));

    let odds = STORED.opened(Battle::FORMAT, Battle::from_json_with_warnings).odds();
    let stored = STORED.parsed("odds")["attacker_wins"].as_f64().unwrap();
    assert!((odds.attacker_wins - stored).abs() < 1e-12, "{}", json!(odds));
}

#[test]
fn the_saved_galaxy_undoes_to_its_setup_and_replays_to_itself() {
    let galaxy = STORED.undone_galaxy();
    let setup = STORED.opened(Setup::FORMAT, Setup::from_json_with_warnings);
    assert_eq!(galaxy, Galaxy::new(&setup, 3).unwrap());
}
