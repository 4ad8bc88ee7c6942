//! Files of version 1 open, and their seeds deal the same games.

use eclipse_map::{
    Action, Galaxy, Hex, PlayerId, Ring, Setup, SpeciesSet, TileSet, View, ZoneLayout,
};
use serde_json::{Value, json};

use crate::{Stored, assert_keeps};

const STORED: Stored = Stored("v1/eclipse");

const P1: PlayerId = PlayerId::new(1);
const P2: PlayerId = PlayerId::new(2);

#[test]
fn every_format_opens_whole() {
    let tiles = STORED.opened(TileSet::FORMAT, TileSet::from_json_with_warnings);
    let species = STORED.opened(SpeciesSet::FORMAT, SpeciesSet::from_json_with_warnings);
    let layout = STORED.opened(ZoneLayout::FORMAT, ZoneLayout::from_json_with_warnings);
    let view = STORED.opened(View::FORMAT, View::from_json_with_warnings);
    let galaxy = STORED.opened(Galaxy::FORMAT, Galaxy::from_json_with_warnings);
    assert_eq!((galaxy.view(), galaxy.tile_set()), (&view, &tiles));
    assert_eq!(galaxy.player(P2).unwrap().species(), species.find("seers").unwrap());
    assert_eq!(layout.defects().len(), 3);
}

#[test]
fn the_saved_galaxy_undoes_to_its_setup_and_replays_to_itself() {
    let galaxy = STORED.undone_galaxy();
    let setup = STORED.opened(Setup::FORMAT, Setup::from_json_with_warnings);
    assert_eq!(galaxy, Galaxy::new(&setup, u64::MAX).unwrap());
}

#[test]
fn legal_actions_keep_their_form_and_order() {
    let mut galaxy = Galaxy::from_json(STORED.text(Galaxy::FORMAT)).unwrap();
    let mut actions = galaxy.legal_actions(P2);
    galaxy.apply(Action::Discard { player: P2 }).unwrap();
    actions.extend(galaxy.legal_actions(P1));
    assert_keeps(actions, &STORED.parsed("legal_actions"));
}

#[test]
fn seeds_deal_reshuffle_and_simulate_as_they_did() {
    let stacks = |galaxy: &Galaxy| {
        json!(Ring::ALL.iter().map(|&ring| galaxy.stack_order(ring)).collect::<Vec<_>>())
    };
    let Value::Array(cases) = STORED.parsed("seeds") else { panic!("seeds.json is a list") };
    assert!(cases.len() >= 5);
    for case in cases {
        let seed = case["seed"].as_str().unwrap().parse().unwrap();
        let mut setup = case["setup"].clone();
        setup["version"] = json!(1);
        let start = Galaxy::new(&Setup::from_json(setup.to_string()).unwrap(), seed).unwrap();
        assert_eq!(stacks(&start), case["stacks"]);
        assert_eq!(stacks(&start.deal(99)), case["dealt_with_seed_99"]);

        let (mut galaxy, mut draws) = (start.clone(), Vec::new());
        for _ in 0..25 {
            galaxy.apply(Action::Explore { player: P1, zone: Hex::new(1, 0) }).unwrap();
            draws.extend_from_slice(galaxy.hand().unwrap().tiles());
            galaxy.apply(Action::Discard { player: P1 }).unwrap();
        }
        assert_eq!(json!(draws), case["inner_draws"]);

        let mut galaxy = start;
        galaxy.simulate(seed);
        let sectors = galaxy.sectors().map(|sector| {
            let (cell, owner) = (sector.cell(), sector.owner().map_or(0, PlayerId::number));
            json!([sector.tile(), cell.q, cell.r, sector.rotation(), owner])
        });
        assert_eq!(sectors.collect::<Value>(), case["simulated"]);
    }
}
