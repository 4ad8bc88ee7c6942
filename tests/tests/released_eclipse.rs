//! What version 1 of eclipse-map promised: its files open, and its seeds deal the same games.
//! Add to the files under `released/v1/eclipse`; never edit them.
#![cfg(feature = "eclipse")]

use eclipse_map::{
    Action, Galaxy, Hex, PlayerId, Report, Ring, Setup, SpeciesSet, TileSet, View, ZoneLayout,
};
use serde::Serialize;
use serde_json::{Value, json};

const P1: PlayerId = PlayerId::new(1);
const P2: PlayerId = PlayerId::new(2);

fn text(name: &str) -> String {
    let path = format!("{}/released/v1/eclipse/{name}.json", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

fn stored(name: &str) -> Value {
    serde_json::from_str(&text(name)).unwrap()
}

/// All that `old` says must still be said; `now` may have more keys, and a later version.
#[track_caller]
fn still_says(now: &Value, old: &Value, path: &str) {
    match (now, old) {
        (Value::Object(_), Value::Object(old)) => {
            for (key, old) in old.iter().filter(|(key, _)| *key != "version") {
                still_says(&now[key], old, &format!("{path}.{key}"));
            }
        }
        (Value::Array(now), Value::Array(old)) if now.len() == old.len() => {
            for (index, (now, old)) in now.iter().zip(old).enumerate() {
                still_says(now, old, &format!("{path}[{index}]"));
            }
        }
        _ => assert_eq!(now, old, "{path}"),
    }
}

fn opened<T: Serialize>(format: &str, load: fn(String) -> Result<(T, Report), Report>) -> T {
    let (value, warnings) = load(text(format)).unwrap();
    assert!(warnings.is_empty(), "{format}: {warnings}");
    still_says(&json!(value), &stored(format), format);
    value
}

#[test]
fn every_format_opens_whole() {
    let tiles = opened(TileSet::FORMAT, TileSet::from_json_with_warnings);
    let species = opened(SpeciesSet::FORMAT, SpeciesSet::from_json_with_warnings);
    let layout = opened(ZoneLayout::FORMAT, ZoneLayout::from_json_with_warnings);
    let view = opened(View::FORMAT, View::from_json_with_warnings);
    let galaxy = opened(Galaxy::FORMAT, Galaxy::from_json_with_warnings);
    assert_eq!((galaxy.view(), galaxy.tile_set()), (&view, &tiles));
    assert_eq!(galaxy.player(P2).unwrap().species(), species.find("seers").unwrap());
    assert_eq!(layout.defects().len(), 3);
}

#[test]
fn the_saved_galaxy_undoes_to_its_setup_and_replays_to_itself() {
    let saved = Galaxy::from_json(text(Galaxy::FORMAT)).unwrap();
    let mut galaxy = saved.clone();
    let undone: Vec<Action> = std::iter::from_fn(|| galaxy.undo()).collect();
    let setup = opened(Setup::FORMAT, Setup::from_json_with_warnings);
    assert_eq!(galaxy, Galaxy::new(&setup, u64::MAX).unwrap());
    for &action in undone.iter().rev() {
        galaxy.apply(action).unwrap();
    }
    assert_eq!(galaxy, saved);
}

#[test]
fn legal_actions_keep_their_form_and_order() {
    let mut galaxy = Galaxy::from_json(text(Galaxy::FORMAT)).unwrap();
    let mut actions = galaxy.legal_actions(P2);
    galaxy.apply(Action::Discard { player: P2 }).unwrap();
    actions.extend(galaxy.legal_actions(P1));
    still_says(&json!(actions), &stored("legal_actions"), "legal_actions");
}

#[test]
fn seeds_deal_reshuffle_and_simulate_as_they_did() {
    let stacks = |galaxy: &Galaxy| {
        json!(Ring::ALL.iter().map(|&ring| galaxy.stack_order(ring)).collect::<Vec<_>>())
    };
    let Value::Array(cases) = stored("seeds") else { panic!("seeds.json is a list") };
    assert!(cases.len() >= 5);
    for case in cases {
        let seed = case["seed"].as_str().unwrap().parse().unwrap();
        let start =
            Galaxy::new(&Setup::from_json(case["setup"].to_string()).unwrap(), seed).unwrap();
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
