//! The solver on random sets, many of which can make no map.

use canal_wfc::hexgeo::Rng;
use canal_wfc::{Config, GenerateError, generate};

use crate::sets::{random_words, set};
use crate::{oracle, rectangle, solved};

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
fn tiles_that_fit_only_along_one_straight_canal_get_it_after_the_route_was_given_up() {
    assert_eq!(outcome(74, &rectangle(64, 64)), Outcome::Solved);
}

#[test]
fn a_short_canal_starts_from_the_port_that_is_given() {
    let tiles = set(&random_set(76));
    let config = rectangle(24, 24).with_max_attempts(1);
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
