//! Mending a map or a region.

use canal_wfc::{Config, GenerateError, Hex, Map, OddR, Pin, Shape, TileSet, World};
use serde_json::json;

fn map(seed: u64) -> Map {
    canal_wfc::generate(
        &TileSet::countryside(),
        &Config::new(Shape::rectangle(40, 28)).with_seed(seed),
    )
    .unwrap()
}

fn pin(cell: Hex, tile: &str) -> Config {
    Config::default().with_pin(Pin::any_rotation(cell, tile))
}

/// Cells of meadow with nothing but open ground within two steps.
fn open_ground(map: &Map) -> Vec<Hex> {
    let is_blank = |cell: Hex| {
        map.get(cell).is_some_and(|at| at.tile().sockets().iter().all(|(_, s)| s.name() == "bank"))
    };
    let meadows = map.cells().filter(|(_, variant)| variant.tile().id() == "meadow");
    meadows.map(|(cell, _)| cell).filter(|cell| cell.range(2).all(is_blank)).collect()
}

fn id(map: &Map, cell: Hex) -> &str {
    map.get(cell).unwrap().tile().id()
}

#[test]
fn a_dry_tile_on_open_ground_changes_one_cell_and_a_canal_few() {
    let mut sizes = Vec::new();
    for map in (1..=5).map(map) {
        let cells = open_ground(&map);
        for &cell in cells.iter().step_by(cells.len() / 5 + 1) {
            assert_eq!(map.mend(&pin(cell, "windmill"), 1).unwrap().changed, [cell]);
            let mended = map.mend(&pin(cell, "canal"), 1).unwrap();
            assert_eq!((id(&mended.map, cell), mended.map.config()), ("canal", map.config()));
            let differs = |&(cell, old): &(Hex, _)| {
                mended.map.get(cell) != Some(old) || mended.map.level(cell) != map.level(cell)
            };
            assert!(map.cells().filter(differs).map(|at| at.0).eq(mended.changed.iter().copied()));
            sizes.push(mended.changed.len());
        }
    }
    sizes.sort_unstable();
    println!("{sizes:?}");
    assert!(sizes[sizes.len() / 2] <= 20, "{sizes:?}");
}

#[test]
fn the_route_goes_round_a_tile_that_is_put_on_it() {
    for map in (1..=5).map(map) {
        let cell = map.path().unwrap()[map.path().unwrap().len() / 2];
        let mended = map.mend(&pin(cell, "windmill"), 1).unwrap();
        assert_eq!((mended.map.entry(), mended.map.exit()), (map.entry(), map.exit()));
        assert!(
            id(&mended.map, cell) == "windmill" && mended.changed.len() < 60,
            "{:?}",
            mended.changed
        );
    }
}

#[test]
fn a_pin_takes_the_place_of_the_map_s_own_and_a_hopeless_one_is_refused() {
    let (tiles, cell) = (TileSet::countryside(), Hex::new(9, 9));
    let map = canal_wfc::generate(&tiles, &pin(cell, "windmill")).unwrap();
    let mended = map.mend(&pin(cell, "wood"), 1).unwrap().map;
    assert_eq!((id(&mended, cell), mended.config().pins()), ("wood", &[][..]));
    let error = map.mend(&pin(map.entry().unwrap().cell, "wood"), 1).unwrap_err();
    assert!(matches!(error, GenerateError::Impossible(_)), "{error}");
}

#[test]
fn a_copy_that_was_edited_by_hand_is_made_to_keep_the_rules() {
    let map = map(1);
    let (cell, mut file) = (open_ground(&map)[0], json!(map));
    let variants = file["variants"].as_array_mut().unwrap();
    variants.push(json!({"tile": "road_fork", "rotation": 1}));
    let last = variants.len() - 1;
    file["rows"][cell.r as usize]["cells"][OddR::from(cell).col as usize] = json!(last);
    assert!(Map::from_json(file.to_string()).is_err());
    let mended = map.mend_edited(file.to_string(), 1).unwrap();
    assert_eq!(mended.map.get(cell).unwrap().to_string(), "road_fork@1");
    assert!((4..40).contains(&mended.changed.len()), "{:?}", mended.changed);
    assert_eq!(map.mend_edited(map.to_json(), 1).unwrap().map, map);
}

#[test]
fn a_mended_region_still_meets_its_world() {
    let world = World::new(&TileSet::countryside(), &Config::default()).unwrap();
    let region = world.region(OddR::new(-500, 301), 36, 30).unwrap();
    let cells = open_ground(&region);
    let mended = region.mend(&pin(cells[cells.len() / 2], "canal"), 1).unwrap().map;
    assert_eq!(Map::from_json(mended.to_json()).as_ref(), Ok(&mended));
    // Laid into a wider window, it breaks no rule.
    let wide = world.region(OddR::new(-520, 281), 76, 70).unwrap();
    let (mut file, mut variants) = (json!(wide), Vec::new());
    for (nth, (cell, _)) in wide.cells().enumerate() {
        let source = if mended.get(cell).is_some() { &mended } else { &wide };
        let (variant, level) = (source.get(cell).unwrap(), source.level(cell));
        variants.push(json!({"tile": variant.tile().id(), "rotation": variant.rotation().steps(), "level": level}));
        file["rows"][nth / 76]["cells"][nth % 76] = json!(nth);
    }
    file["variants"] = json!(variants);
    assert!(Map::from_json(file.to_string()).unwrap() != wide);
    let outside = region.mend(&pin(Hex::ORIGIN, "canal"), 1).unwrap_err();
    assert!(outside.to_string().contains("outside the region"), "{outside}");
}

/// The map under its own config with these keys.
fn refitted(map: &Map, keys: &serde_json::Value) -> Result<canal_wfc::Mended, GenerateError> {
    let mut config = json!(map.config());
    keys.as_object().unwrap().iter().for_each(|(key, value)| config[key] = value.clone());
    map.refit(&Config::from_json(config.to_string()).unwrap(), 1)
}

#[test]
fn refitting_keeps_the_new_config_and_most_of_the_map() {
    for map in (1..=2).map(map) {
        assert_eq!(map.refit(map.config(), 7).unwrap().map, map);
        let (open, path) = (open_ground(&map), map.path().unwrap());
        for (keys, most) in [
            (json!({"waypoints": [open[open.len() / 2]]}), 60),
            (json!({"holes": [open[0]]}), 0),
            (json!({"holes": [path[path.len() / 2]]}), 120),
            (json!({"entry_port": {"q": -7, "r": 14, "direction": "west"}}), 120),
            (json!({"counts": [{"tile": "windmill", "min": 12}]}), 60),
            (json!({"counts": [{"tile": "windmill", "max": 0}]}), 30),
            (json!({"spacing": [{"tiles": ["windmill"], "min": 20}]}), 30),
            (json!({"biomes": [{"around": open[0], "radius": 3, "never": ["meadow"]}]}), 60),
            (json!({"require_entry_exit_path": false}), 60),
            (json!({"levels": 2}), 1120),
            (json!({"wrap": "east_west"}), 1120),
            (json!({"symmetry": "half_turn"}), 1120),
        ] {
            let mended = refitted(&map, &keys).unwrap_or_else(|error| panic!("{keys}: {error}"));
            println!("{} for {keys}", mended.changed.len());
            assert!(mended.changed.len() <= most, "{keys}: {}", mended.changed.len());
            let config = json!(mended.map.config());
            assert!(keys.as_object().unwrap().keys().all(|key| !config[key].is_null()), "{keys}");
            assert_eq!(Map::from_json(mended.map.to_json()).unwrap(), mended.map);
            let back = mended.map.refit(map.config(), 1).unwrap();
            assert_eq!(back.map.cell_count(), map.cell_count());
        }
    }
}

#[test]
fn refitting_refuses_another_size_a_region_and_the_impossible() {
    let error = refitted(&map(1), &json!({"width": 41})).unwrap_err();
    assert!(error.to_string().contains("41"), "{error}");
    let error = refitted(&map(1), &json!({"min_path_length": 5000})).unwrap_err();
    assert!(error.to_string().contains("min_path_length"), "{error}");
    let world = World::new(&TileSet::waterways(), &Config::default()).unwrap();
    let region = world.region(OddR::new(0, 0), 8, 8).unwrap();
    assert!(matches!(region.refit(region.config(), 1), Err(GenerateError::Invalid(_))));
}

#[test]
fn a_town_on_another_island_takes_the_roads_there_and_leaves_the_rest() {
    let tiles = TileSet::shipped("island").unwrap();
    let map = canal_wfc::generate(&tiles, &Config::new(Shape::rectangle(40, 28)).with_seed(2));
    let map = map.unwrap();
    let carries = |map: &Map, cell: Hex, socket: &str| {
        map.get(cell).unwrap().tile().sockets().iter().any(|(_, it)| it.name() == socket)
    };
    let cells_of = |map: &Map, socket: &str| {
        Vec::from_iter(map.cells().map(|it| it.0).filter(|&cell| carries(map, cell, socket)))
    };
    for cell in [Hex::new(5, 13), Hex::new(8, 3), Hex::new(0, 22)] {
        let mended = map.mend(&pin(cell, "town"), 1).unwrap();
        let (old, new) = (cells_of(&map, "road"), cells_of(&mended.map, "road"));
        assert!(new.contains(&cell) && old.iter().all(|it| !new.contains(it)));
        assert_eq!(cells_of(&mended.map, "river"), cells_of(&map, "river"));
        assert!(mended.changed.len() <= old.len() + new.len() + 10, "{}", mended.changed.len());
    }
}
