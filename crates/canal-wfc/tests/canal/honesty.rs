//! Failures: a map is found whenever one exists, and each refusal gives its cause.

use std::cell::Cell;

use canal_wfc::hexgeo::Rng;
use canal_wfc::{
    Config, Count, Direction, GenerateError, Hex, Pin, Port, Rotation, Shape, TileSet, generate,
};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use crate::sets::{random_words, set};
use crate::{oracle, rectangle};

/// A request of up to 12 cells with random switches, holes, ports, pins and counts.
fn small_request(rng: &mut Rng, tiles: &TileSet) -> Config {
    let (width, height) = *rng
        .choose(&[(1, 1), (2, 1), (1, 3), (2, 2), (3, 2), (2, 4), (3, 3), (4, 3), (6, 2), (12, 1)])
        .unwrap();
    let shapes =
        [Shape::rectangle(width, height), Shape::parallelogram(width, height), Shape::hexagon(1)];
    let shape = shapes[rng.index(5) / 2];
    let mut cells: Vec<Hex> = Hex::ORIGIN.range(12).filter(|&cell| shape.contains(cell)).collect();
    rng.shuffle(&mut cells);
    let holes = cells.split_off(cells.len() - usize::from(cells.len() > 2 && rng.chance(1, 4)));
    let mut port = |cell: Option<&Hex>| {
        let cell = *cell.filter(|_| rng.chance(1, 4))?;
        let outward: Vec<_> =
            Direction::ALL.into_iter().filter(|&d| !cells.contains(&cell.neighbour(d))).collect();
        Some(Port::new(cell, *rng.choose(&outward)?))
    };
    let mut config =
        Config::new(shape).with_entry_port(port(cells.first())).with_exit_port(port(cells.get(1)));
    let variant = tiles.variants().nth(rng.index(tiles.variants().len())).unwrap();
    if rng.chance(1, 4) {
        config = config.with_pin(Pin::new(
            *rng.choose(&cells).unwrap(),
            variant.tile().id(),
            variant.rotation(),
        ));
    }
    if rng.chance(1, 4) {
        let (tile, min) = (rng.choose(tiles.tiles()).unwrap(), rng.below(3));
        config =
            config.with_count(Count::new(tile.id()).with_min(min).with_max(min + rng.below(3)));
    }
    config
        .with_holes(holes)
        .with_seed(rng.next_u64())
        .with_require_entry_exit_path(rng.chance(3, 4))
        .with_require_single_water_component(rng.chance(3, 4))
        .with_disallow_unassigned_boundary_water(rng.chance(3, 4))
}

fn agrees_with_brute_force(cases: u32, budget: u32) {
    let (possible, impossible) = (Cell::new(0), Cell::new(0));
    let settings = ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Default::default()
    };
    let outcome = TestRunner::new(settings).run(&any::<u64>().no_shrink(), |seed| {
        let mut rng = Rng::new(seed);
        let words = random_words(&mut rng, 5);
        let tiles = set(&words);
        let config = small_request(&mut rng, &tiles);
        match generate(&tiles, &config) {
            // A map that passes the oracle is its own proof.
            Ok(map) => {
                oracle::assert_valid(&map);
                possible.set(possible.get() + 1);
            }
            Err(GenerateError::Impossible(cause)) => {
                let exists = oracle::exists(&tiles, &config, budget);
                prop_assert_ne!(exists, Some(true), "{}: {}\n{}", words, cause, config.to_json());
                impossible.set(impossible.get() + u32::from(exists.is_some()));
            }
            Err(error) => prop_assert!(false, "{words}: {error}\n{}", config.to_json()),
        }
        Ok(())
    });
    outcome.unwrap();
    println!(
        "{} maps and {} confirmed refusals in {cases} cases",
        possible.get(),
        impossible.get()
    );
    assert!(possible.get() > cases / 4 && impossible.get() > cases / 4);
}

#[test]
fn small_grids_agree_with_brute_force() {
    agrees_with_brute_force(400, 2000);
}

#[test]
#[ignore = "full size"]
fn small_grids_agree_with_brute_force_at_length() {
    agrees_with_brute_force(5000, 10_000);
}

#[test]
fn brute_force_finds_a_map_that_exists() {
    assert_eq!(oracle::exists(&set("BBBBBB WBWBBB"), &rectangle(3, 2), 100_000), Some(true));
}

#[test]
fn impossible_requests_say_why() {
    let port = |q, r, direction| Port::new(Hex::new(q, r), direction);
    let (v0, big) = (TileSet::v0(), || rectangle(40, 40));
    let across = || {
        big().with_entry_port(port(0, 0, Direction::West)).with_exit_port(port(
            38,
            2,
            Direction::East,
        ))
    };
    let wall = (0..40).map(|r| Hex::new(20 - r / 2, r));
    let pin = |q, r, tile| Pin::new(Hex::new(q, r), tile, Rotation::ZERO);
    let cases = [
        ("no water", set("BBBBBB"), big().with_require_entry_exit_path(true)),
        ("one cell", v0.clone(), rectangle(1, 1)),
        ("open water only", set("WWWWWW"), big()),
        ("straights between ports out of line", set("BBBBBB WBBWBB"), across()),
        ("a wall between the ports", v0.clone(), across().with_holes(wall)),
        ("land pinned on a port", v0.clone(), across().with_pin(pin(0, 0, "solid_bank"))),
        (
            "a lock and a canal pinned",
            v0.clone(),
            big().with_pin(pin(5, 5, "lock_gate")).with_pin(pin(9, 9, "water_cross")),
        ),
        ("an odd number of odd tiles", set("WBWBWB WWBWBB WBBBBB"), rectangle(41, 41)),
        (
            "more tiles than cells",
            v0.clone(),
            big().with_count(Count::new("solid_bank").with_min(1601)),
        ),
        (
            "bends in a single row",
            set("WBWBBB WWBBBB:0"),
            rectangle(4, 1).with_count(Count::new("WWBBBB").with_min(1)),
        ),
        ("ponds only", set("WBBBBB"), rectangle(4, 2).with_require_entry_exit_path(false)),
    ];
    let explain = |(name, tiles, config): (&str, TileSet, Config)| {
        let error = generate(&tiles, &config).unwrap_err();
        assert!(matches!(error, GenerateError::Impossible(_)), "{name}: {error}");
        format!("{name}\n  {error}\n")
    };
    insta::assert_snapshot!(cases.map(explain).concat());
}
