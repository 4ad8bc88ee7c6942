//! Pins, biomes, counts and regeneration.

use canal_wfc::hexgeo::{OddR, Rng};
use canal_wfc::{
    Area, Biome, Config, Count, GenerateError, Hex, Map, Pin, Rotation, Shape, Strategy, TileSet,
};

use crate::sets::{awkward, set};
use crate::{count, oracle, rectangle, solved};

#[test]
fn a_pin_keeps_its_own_tile_and_rotation_among_equal_ones() {
    let cell = Hex::new(3, 3);
    for (id, rotation) in
        ["water_straight_nwse", "solid_bank"].iter().flat_map(|id| Rotation::ALL.map(|r| (id, r)))
    {
        let map = solved(&TileSet::v0(), &rectangle(9, 9).with_pin(Pin::new(cell, *id, rotation)));
        assert_eq!(map.get(cell), TileSet::v0().variant(id, rotation));
    }
}

#[test]
fn a_pin_without_a_rotation_takes_whichever_suits() {
    let config = rectangle(12, 12).with_pin(Pin::any_rotation(Hex::new(3, 6), "canal_boat"));
    let turn = |seed| {
        solved(&TileSet::waterways(), &config.clone().with_seed(seed))
            .get(Hex::new(3, 6))
            .unwrap()
            .rotation()
    };
    assert!((2..=12).any(|seed| turn(seed) != turn(1)));
}

#[test]
fn far_pins_are_threaded_on_a_canal_that_cannot_branch() {
    let pins = [(4, 3), (24, 4), (0, 24), (14, 26)]
        .map(|(q, r)| Pin::new(Hex::new(q, r), "WBBWBB", Rotation::ZERO));
    let config = pins.iter().cloned().fold(rectangle(32, 32), Config::with_pin);
    for seed in 1..=5 {
        let map =
            solved(&set("BBBBBB:50 WBBWBB WBWBBB WWBBBB:0.1"), &config.clone().with_seed(seed));
        assert!(pins.iter().all(|pin| map.path().unwrap().contains(&pin.cell())));
    }
}

/// Wishes copied from one map can be met, so another seed must meet them too.
fn wishes_that_a_map_grants_are_granted_again(rounds: u64) {
    for (_, tiles) in awkward().into_iter().chain([("", TileSet::v0()), ("", TileSet::waterways())])
    {
        for seed in 1..=rounds {
            let (mut rng, config) = (Rng::new(seed), rectangle(14, 12).with_seed(seed));
            let map = solved(&tiles, &config);
            let (config, cells) = (config.with_seed(seed + 1000), map.cells().collect::<Vec<_>>());
            let pins = (0..4).map(|_| *rng.choose(&cells).unwrap());
            let pins =
                pins.map(|(cell, variant)| Pin::new(cell, variant.tile().id(), variant.rotation()));
            solved(&tiles, &pins.fold(config.clone(), Config::with_pin));
            solved(&tiles, &config.clone().with_entry_port(map.entry()).with_exit_port(map.exit()));
            let (tile, found) = *rng.choose(&map.tile_counts()).unwrap();
            let bounds = Count::new(tile.id())
                .with_min((found - found / 8) as u32)
                .with_max((found + found / 8) as u32);
            solved(&tiles, &config.with_count(bounds));
        }
    }
}

#[test]
fn wishes_are_granted_on_every_set() {
    wishes_that_a_map_grants_are_granted_again(1);
}

#[test]
#[ignore = "full size"]
fn wishes_are_granted_on_every_set_at_length() {
    wishes_that_a_map_grants_are_granted_again(25);
}

#[test]
fn biomes_multiply_weights_where_they_lie_and_with_each_other() {
    let rows = |top, bottom| Area::between(OddR::new(0, top).into(), OddR::new(99, bottom).into());
    let config = rectangle(100, 120)
        .without_rules()
        .with_biome(Biome::new(rows(30, 89)).with_multiplier("BBBBBB1", 3.0))
        .with_biome(Biome::new(rows(89, 60)).with_multiplier("BBBBBB1", 3.0))
        .with_biome(Biome::new(rows(90, 119)).with_multiplier("BBBBBB1", 0.0));
    for strategy in [Strategy::Grown, Strategy::Baseline] {
        let map = solved(&set("BBBBBB BBBBBB"), &config.clone().with_strategy(strategy));
        for (band, expected) in [0.5, 0.75, 0.9, 0.0].into_iter().enumerate() {
            let found = map
                .cells()
                .filter(|(cell, v)| cell.r / 30 == band as i32 && v.tile().id() == "BBBBBB1")
                .count();
            assert!(
                (found as f64 / 3000.0 - expected).abs() <= expected * 0.06,
                "band {band}: {found}"
            );
        }
    }
}

#[test]
fn a_biome_can_keep_a_tile_out_while_the_rules_hold() {
    let centre = Hex::new(10, 10);
    let biome = Biome::new(Area::around(centre, 6))
        .with_multiplier("water_cross", 0.0)
        .with_multiplier("solid_bank", 50.0);
    for seed in 1..=10 {
        let map =
            solved(&TileSet::v0(), &Config::default().with_seed(seed).with_biome(biome.clone()));
        assert!(map.cells().all(
            |(cell, variant)| cell.distance(centre) > 6 || variant.tile().id() != "water_cross"
        ));
    }
}

#[test]
fn counts_hold_whether_they_ask_for_more_or_fewer_than_comes_naturally() {
    let exactly = |id: &str, n| Count::new(id).with_min(n).with_max(n);
    let bridges = Count::of_any([
        "bridge_left",
        "bridge_right",
        "towpath_bridge_left",
        "towpath_bridge_right",
    ]);
    let cases = [
        (
            TileSet::waterways(),
            vec![exactly("basin", 12), exactly("lock_gate", 2), bridges.with_min(1).with_max(3)],
        ),
        (TileSet::waterways(), vec![exactly("lock_gate", 60), exactly("field", 0)]),
        (TileSet::waterways(), vec![Count::new("meadow").with_min(450)]),
        (TileSet::v0(), vec![exactly("water_dead_end", 1), exactly("water_cross", 40)]),
        (TileSet::v0(), vec![exactly("water_t_junction", 2), exactly("water_cross", 0)]),
        (
            TileSet::v0(),
            vec![Count::new("road_crossing").with_min(1), Count::new("solid_bank").with_max(5)],
        ),
        (TileSet::v0(), vec![Count::new("lock_gate").with_min(1)]),
    ];
    for (tiles, counts) in cases {
        let config = counts.into_iter().fold(Config::default(), Config::with_count);
        (1..=4).for_each(|seed| drop(solved(&tiles, &config.clone().with_seed(seed))));
    }
}

#[test]
fn a_scarce_tile_is_not_used_up_at_the_top_of_the_map() {
    let config = rectangle(20, 20).with_count(Count::new("trees").with_max(2));
    let maps: Vec<Map> = (1..=60)
        .map(|seed| solved(&TileSet::waterways(), &config.clone().with_seed(seed)))
        .collect();
    let rows: Vec<i32> = maps
        .iter()
        .flat_map(Map::cells)
        .filter(|(_, v)| v.tile().id() == "trees")
        .map(|(cell, _)| cell.r)
        .collect();
    let low = rows.iter().filter(|&&r| r >= 10).count();
    assert!(
        rows.len() > 90 && (rows.len() / 3..=rows.len() * 2 / 3).contains(&low),
        "{low} of {}",
        rows.len()
    );
}

/// The cells that differ, after checking that the rules and ports held.
fn changes(old: &Map, area: &Area, seed: u64) -> Vec<Hex> {
    let new = old.regenerate(area, seed).unwrap();
    oracle::assert_valid(&new);
    assert_eq!((new.entry(), new.exit(), new.config()), (old.entry(), old.exit(), old.config()));
    old.cells().zip(new.cells()).filter(|(a, b)| a != b).map(|((cell, _), _)| cell).collect()
}

#[test]
fn regenerating_changes_the_area_and_nothing_else_on_every_set() {
    for (name, tiles) in
        awkward().into_iter().chain([("v0", TileSet::v0()), ("waterways", TileSet::waterways())])
    {
        for single in [true, false] {
            let map =
                solved(&tiles, &rectangle(16, 16).with_require_single_water_component(single));
            let path = map.path().unwrap();
            for (centre, radius) in [(path[path.len() / 2], 4), (path[0], 2)] {
                let changed = changes(&map, &Area::around(centre, radius), 9);
                assert!(changed.iter().all(|cell| cell.distance(centre) <= radius), "{name}");
                assert!(radius < 4 || !changed.is_empty(), "{name}");
            }
        }
    }
}

#[test]
fn regenerating_keeps_pins_and_counts_and_takes_any_area() {
    let config = Config::new(Shape::hexagon(8))
        .with_pin(Pin::new(Hex::ORIGIN, "basin", Rotation::HALF))
        .with_count(Count::new("basin").with_min(3).with_max(3));
    let map = solved(&TileSet::waterways(), &config);
    assert!(changes(&map, &Area::around(Hex::ORIGIN, u32::MAX), 2).len() > 150);
    assert!(
        changes(&map, &Area::between(Hex::new(-8, 0), Hex::new(8, -3)), 1)
            .iter()
            .all(|c| (-3..=0).contains(&c.r))
    );
    assert_eq!(changes(&map, &Area::Cells(vec![Hex::ORIGIN]), 1), []);
    assert_eq!(count(&map.regenerate(&Area::around(Hex::ORIGIN, 5), 4).unwrap(), "basin"), 3);
    let outside = map.regenerate(&Area::around(Hex::new(i32::MAX, i32::MIN), 3), 1);
    assert!(matches!(outside, Err(GenerateError::Invalid(_))));
}
