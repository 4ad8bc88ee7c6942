//! The solver on shipped and awkward sets.

use std::ops::ControlFlow;

use canal_wfc::hexgeo::OddR;
use canal_wfc::{
    Config, Direction, GenerateError, Hex, Map, Port, Shape, Solver, Stage, TileSet, generate,
};

use crate::sets::{awkward, set};
use crate::{count, rectangle, solved};

fn shipped() -> [TileSet; 2] {
    [TileSet::v0(), TileSet::waterways()]
}

fn distance_between_ports(map: &Map) -> u32 {
    map.entry().unwrap().cell.distance(map.exit().unwrap().cell)
}

fn every_set_succeeds(side: u32, seeds: u64) {
    for (name, tiles) in shipped().map(|tiles| ("shipped", tiles)).into_iter().chain(awkward()) {
        for seed in 1..=seeds {
            let map = solved(&tiles, &rectangle(side, side).with_seed(seed));
            assert!(distance_between_ports(&map) >= side / 2, "{name}: {map}");
        }
    }
}

#[test]
fn every_set_succeeds_on_a_sample() {
    every_set_succeeds(16, 8);
    every_set_succeeds(40, 1);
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

#[test]
#[ignore = "full size"]
fn v0_succeeds_on_1000_seeds_at_three_sizes_and_at_512() {
    for (width, height, seeds) in [(8, 8, 1000), (16, 8, 1000), (32, 32, 1000), (512, 512, 1)] {
        (1..=seeds).for_each(|seed| {
            drop(solved(&TileSet::v0(), &rectangle(width, height).with_seed(seed)))
        });
    }
}

#[test]
fn the_awkward_sets_pass_each_width_of_bitset() {
    for (name, least) in
        [("over_64", 64), ("over_128", 128), ("over_256", 256), ("over_1024", 1024)]
    {
        let (_, tiles) = awkward().into_iter().find(|(found, _)| *found == name).unwrap();
        let sockets =
            tiles.variants().map(|variant| Direction::ALL.map(|side| variant.socket(side).name()));
        assert!(sockets.collect::<std::collections::BTreeSet<_>>().len() > least, "{name}");
    }
}

#[test]
fn tiny_and_thin_grids_succeed() {
    for tiles in shipped() {
        for (width, height) in
            [(2, 1), (1, 2), (2, 2), (3, 1), (1, 60), (60, 1), (2, 60), (60, 2), (3, 3)]
        {
            for shape in [Shape::rectangle(width, height), Shape::parallelogram(width, height)] {
                (1..=5).for_each(|seed| drop(solved(&tiles, &Config::new(shape).with_seed(seed))));
            }
        }
    }
}

#[test]
fn every_switch_works_on_every_shape_with_any_ports_given() {
    let shapes = [
        (Shape::rectangle(9, 7), Hex::new(0, 0), Hex::new(5, 6)),
        (Shape::parallelogram(9, 7), Hex::new(0, 3), Hex::new(8, 3)),
        (Shape::hexagon(4), Hex::new(-4, 2), Hex::new(4, -2)),
    ];
    for (tiles, (shape, west, east)) in
        shipped().iter().flat_map(|tiles| shapes.map(|shape| (tiles, shape)))
    {
        for bits in 0..128_u64 {
            let [path, auto, single, boundary, entry, exit, holes] =
                std::array::from_fn(|bit| bits >> bit & 1 == 1);
            let config = Config::new(shape)
                .with_seed(bits)
                .with_require_entry_exit_path(path)
                .with_auto_select_boundary_ports(auto)
                .with_require_single_water_component(single)
                .with_disallow_unassigned_boundary_water(boundary)
                .with_entry_port(entry.then_some(Port::new(west, Direction::West)))
                .with_exit_port(exit.then_some(Port::new(east, Direction::East)))
                .with_holes([Hex::new(2, 2), Hex::new(1, 2)].into_iter().filter(|_| holes));
            if path && !auto && !(entry && exit) {
                let error = generate(tiles, &config).unwrap_err();
                assert!(
                    error.to_string().contains("turn on auto_select_boundary_ports"),
                    "{error}"
                );
            } else {
                solved(tiles, &config);
            }
        }
    }
}

#[test]
fn the_route_finds_its_way_through_a_maze_of_holes() {
    let is_wall =
        |at: &OddR| at.col % 6 == 5 && if at.col % 12 == 5 { at.row < 15 } else { at.row > 4 };
    let walls = (0..30).flat_map(|col| (0..20).map(move |row| OddR::new(col, row))).filter(is_wall);
    let config = rectangle(29, 20)
        .with_holes(walls.filter(|at| at.col < 29).map(Hex::from))
        .with_entry_port(Port::new(Hex::ORIGIN, Direction::West))
        .with_exit_port(Port::new(Hex::new(28, 0), Direction::East));
    for tiles in [TileSet::v0(), TileSet::waterways(), set("BBBBBB WBBWBB WBWBBB")] {
        for seed in 1..=5 {
            assert!(solved(&tiles, &config.clone().with_seed(seed)).path().unwrap().len() > 50);
        }
    }
}

#[test]
fn a_given_port_may_face_a_lake_of_holes_but_a_chosen_one_never_does() {
    let config = Config::new(Shape::hexagon(5)).with_holes(Hex::ORIGIN.range(2));
    let inner = Port::new(Hex::new(3, 0), Direction::West);
    for seed in 1..=20 {
        let map =
            solved(&TileSet::waterways(), &config.clone().with_seed(seed).with_exit_port(inner));
        assert_eq!((map.entry().unwrap().cell.length(), map.exit()), (5, Some(inner)));
    }
}

#[test]
fn corners_that_only_a_port_can_fill_become_the_ports() {
    // No tile has just two wet sides next to each other, which is all that a sharp corner offers.
    let tiles = set("WBBWBB WBWBBB WBWBWB WWBWBB WBBWBW WWWBBB");
    for seed in 1..=3 {
        let map = solved(&tiles, &rectangle(40, 30).with_seed(seed));
        let mut ports = [map.entry(), map.exit()].map(|port| OddR::from(port.unwrap().cell));
        ports.sort_by_key(|at| at.row);
        assert_eq!(ports, [OddR::new(0, 0), OddR::new(39, 29)]);
    }
}

#[test]
fn tiles_that_fill_a_grid_only_like_a_crystal_still_do() {
    let tiles = set("WBBWBB WBWBBB RBBRBB RBRBBB WRBWRB");
    (1..=2).for_each(|seed| drop(solved(&tiles, &rectangle(40, 40).with_seed(seed))));
}

#[test]
fn ports_come_nearer_only_when_the_tiles_allow_no_better() {
    // Nothing meets an `i`, so the only canal is these two tiles back to back.
    let tiles = set("BBBBBB WBiBBB@0 BBBWBi@0");
    for (side, seed) in [(3, 1), (12, 2), (30, 3)] {
        let config = Config::new(Shape::parallelogram(side, 1)).with_seed(seed);
        assert_eq!(distance_between_ports(&solved(&tiles, &config)), 1);
    }
}

/// The mean wet share of each quarter of the grid.
fn wet_quarters(tiles: &TileSet, config: &Config, seeds: u64) -> [f64; 4] {
    let (shape, mut wet) = (config.shape(), [0.0; 4]);
    for seed in 1..=seeds {
        let map = generate(tiles, &config.clone().with_seed(seed)).unwrap();
        for (cell, _) in map.cells().filter(|(_, variant)| variant.tile().is_wet()) {
            let OddR { col, row } = cell.into();
            let quarter = 2 * col as u32 / shape.width() + 2 * (2 * row as u32 / shape.height());
            wet[quarter as usize] += 4.0 / (map.cell_count() as f64 * seeds as f64);
        }
    }
    wet
}

#[test]
fn the_rules_keep_the_wet_share_within_ten_points_in_every_quarter() {
    for tiles in shipped() {
        for (config, seeds) in [(rectangle(32, 20), 200), (rectangle(96, 96), 12)] {
            let ruled = wet_quarters(&tiles, &config, seeds);
            let free = wet_quarters(&tiles, &config.without_rules(), seeds);
            assert!(
                ruled.iter().zip(free).all(|(a, b)| (a - b).abs() < 0.1),
                "{}: {ruled:?} {free:?}",
                tiles.name()
            );
        }
    }
}

#[test]
fn waterways_is_mostly_land_and_nearly_always_shows_locks_bridges_and_towpaths() {
    let maps: Vec<Map> = (1..=300)
        .map(|seed| generate(&TileSet::waterways(), &Config::default().with_seed(seed)).unwrap())
        .collect();
    for feature in ["lock", "bridge", "towpath"] {
        let has_it =
            |map: &&Map| map.cells().any(|(_, variant)| variant.tile().id().contains(feature));
        assert!(maps.iter().filter(has_it).count() >= 295, "{feature}");
    }
    let mean = maps.iter().map(Map::wet_share).sum::<f64>() / 300.0;
    assert!((0.28..0.42).contains(&mean), "{mean}");
}

#[test]
fn each_rotation_carries_the_weight_and_equal_rotations_all_show() {
    let map = solved(&set("BBBBBB:1 BBBBBB:3 BBBBBB:6@0"), &rectangle(100, 100).without_rules());
    let shares =
        ["BBBBBB", "BBBBBB1", "BBBBBB2"].map(|id| (count(&map, id) as f64 / 1000.0).round());
    assert_eq!(shares, [2.0, 6.0, 2.0]);
    let turns: std::collections::BTreeSet<u8> =
        map.cells().map(|(_, variant)| variant.rotation().steps()).collect();
    assert_eq!(turns.len(), 6);
}

#[test]
fn weight_zero_is_placed_only_where_nothing_else_will_do() {
    let spare = set(
        "BBBBBB WBBWBB WBWBBB WWBBBB WBBBBB WBWBWB WWBWBB WBBWBW WWWBBB WWWWWW:0 BBBBBB:0 WWBWWB:0",
    );
    let needed = set("BBBBBB WBBWBB:0");
    for seed in 1..=20 {
        let map = solved(&spare, &rectangle(16, 16).with_seed(seed));
        assert!(map.cells().all(|(_, variant)| variant.tile().weight() > 0.0));
        let map = solved(&needed, &rectangle(16, 16).with_seed(seed));
        assert_eq!(count(&map, "WBBWBB"), map.path().unwrap().len());
    }
}

#[test]
fn a_weightless_half_does_not_take_its_building_with_it() {
    let map = solved(&set("BBBBBB pBBBBB qBBBBB:0"), &rectangle(16, 16).without_rules());
    assert!(count(&map, "qBBBBB") > 10);
}

#[test]
fn the_same_seed_gives_the_same_bytes_and_another_does_not() {
    let make = |seed| {
        generate(&TileSet::waterways(), &Config::default().with_seed(seed)).unwrap().to_json()
    };
    assert_eq!(make(5), make(5));
    assert_ne!(
        make(5).split_once("\"rows\"").unwrap().1,
        make(6).split_once("\"rows\"").unwrap().1
    );
}

#[test]
fn progress_is_reported_and_changes_nothing() {
    let solver = Solver::new(&TileSet::v0(), &rectangle(200, 200)).unwrap();
    let mut reports = Vec::new();
    let map = solver.solve_with_progress(1, |progress| {
        reports.push(progress);
        ControlFlow::Continue(())
    });
    assert_eq!(map, solver.solve(1));
    assert!(reports.len() > 8 && reports.is_sorted_by_key(|progress| progress.filled));
    let last = reports.last().unwrap();
    assert_eq!((last.stage, last.filled, last.cells), (Stage::Checking, 40_000, 40_000));
    for stop_at in 1..=reports.len() {
        let mut calls = 0;
        let result = solver.solve_with_progress(1, |_| {
            calls += 1;
            if calls == stop_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        assert_eq!((result, calls), (Err(GenerateError::Cancelled), stop_at));
    }
}
