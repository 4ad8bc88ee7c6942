//! A generated island, exported to Tiled and imported, is a battle that gets fought out.
#![cfg(all(feature = "canal", feature = "knights"))]

use canal_wfc::{Config, TileSet, TiledMap, TiledOptions};
use knights_tactics::{Battle, EndReason, GreedyAi, ImportOptions, Rules, Scenario};

/// Whether two greedy players finish on the island of this seed before the round limit.
fn is_fought_out(seed: u64) -> bool {
    let island = TileSet::shipped("island").unwrap();
    let map = canal_wfc::generate(&island, &Config::default().with_seed(seed)).unwrap();
    let export = map.to_tiled(&TiledOptions::new("sheet.png")).unwrap();
    let tiled = TiledMap::read(export.xml, |_| unreachable!()).unwrap();
    let (scenario, warnings) =
        Scenario::from_tiled(&tiled, &ImportOptions::new(), &Rules::standard()).unwrap();
    assert!(warnings.is_empty(), "{warnings}");
    let mut battle = Battle::new(&scenario, seed);
    let outcome = battle.play_out(&mut GreedyAi::new(seed), &mut GreedyAi::new(seed + 1)).unwrap();
    println!("seed {seed}: {outcome}");
    outcome.reason != EndReason::RoundLimit
}

#[test]
fn an_island_is_a_battlefield() {
    assert!((1..=3).filter(|&seed| is_fought_out(seed)).count() >= 2);
}

#[test]
#[ignore = "the full size of the test above"]
fn nearly_every_island_is() {
    assert!((1..=20).filter(|&seed| is_fought_out(seed)).count() >= 19);
}
