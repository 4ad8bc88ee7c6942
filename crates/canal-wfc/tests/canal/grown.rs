//! The `grown` strategy on the sets that `connected` is held to, and on random ones.

use canal_wfc::hexgeo::Rng;
use canal_wfc::{Config, GenerateError, Strategy, TileSet, generate};

use crate::sets::{awkward, random_words, set};
use crate::{oracle, rectangle, solved};

fn every_set_succeeds(side: u32, seeds: u64) {
    let shipped = [("v0", TileSet::v0()), ("waterways", TileSet::waterways())];
    for (name, tiles) in shipped.into_iter().chain(awkward()) {
        for seed in 1..=seeds {
            let config = rectangle(side, side).with_strategy(Strategy::Grown).with_seed(seed);
            let map = solved(&tiles, &config);
            let apart = map.entry().unwrap().cell.distance(map.exit().unwrap().cell);
            assert!(apart >= side / 2, "{name}: {map}");
        }
    }
}

#[test]
fn every_set_succeeds_on_a_sample() {
    every_set_succeeds(16, 4);
}

#[test]
#[ignore = "full size"]
fn every_set_succeeds_on_1000_seeds_at_16() {
    every_set_succeeds(16, 1000);
}

#[test]
#[ignore = "full size"]
fn every_set_succeeds_on_20_seeds_at_128() {
    every_set_succeeds(128, 20);
}

/// The first seed from `1000 * nth` on that gives a set of 4 to 12 tiles.
fn random_set(nth: u64) -> String {
    let sets = (1000 * nth..).map(|seed| random_words(&mut Rng::new(seed), 12));
    sets.into_iter().find(|words| (4..=12).contains(&words.split_whitespace().count())).unwrap()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    Solved,
    Impossible,
    OutOfBudget,
}

fn outcome(nth: u64, config: &Config) -> Outcome {
    match generate(&set(&random_set(nth)), config) {
        Ok(map) => {
            oracle::assert_valid(&map);
            Outcome::Solved
        }
        Err(GenerateError::Impossible(_)) => Outcome::Impossible,
        Err(GenerateError::OutOfBudget { .. }) => Outcome::OutOfBudget,
        Err(error) => panic!("set {nth}: {error}"),
    }
}

/// How many requests run out of budget.
fn out_of_budget(requests: impl IntoIterator<Item = (u64, Config)>) -> usize {
    requests
        .into_iter()
        .filter(|(nth, config)| outcome(*nth, config) == Outcome::OutOfBudget)
        .count()
}

#[test]
fn on_a_sample_of_random_sets_it_settles_each() {
    // No ports of 58 pair up, none of 69 leads anywhere, and 26 has a short canal.
    let requests = [26, 58, 69].map(|nth| (nth, rectangle(24, 24).with_max_attempts(1)));
    assert_eq!(out_of_budget(requests), 0);
}

#[test]
fn a_short_canal_starts_from_the_port_that_is_given() {
    let tiles = set(&random_set(76));
    let config = rectangle(24, 24).with_max_attempts(1).with_strategy(Strategy::Grown);
    let port = solved(&tiles, &config).exit();
    assert_eq!(solved(&tiles, &config.clone().with_exit_port(port)).exit(), port);
    assert_eq!(solved(&tiles, &config.with_entry_port(port)).entry(), port);
}

#[test]
#[ignore = "full size"]
fn on_100_random_sets_it_runs_out_of_budget_at_most_11_times() {
    let requests = (1..=100).flat_map(|nth| [16, 64].map(|side| (nth, rectangle(side, side))));
    assert!(out_of_budget(requests) <= 11);
}
