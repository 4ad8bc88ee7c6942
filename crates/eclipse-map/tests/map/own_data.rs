//! Tile sets, species and setups from files.

use eclipse_map::*;
use serde_json::{Value, json};

use crate::scene::*;

fn problems<T: std::fmt::Debug>(loaded: Result<T, Report>) -> String {
    let report = loaded.unwrap_err();
    report
        .problems()
        .iter()
        .map(|p| format!("{}: {}: {}\n", p.severity(), p.path(), p.message()))
        .collect()
}

/// A set of this many outer tiles, with homes for Planta and Eridani.
fn outer_tiles(count: usize, entry: impl Fn(usize) -> Value) -> Value {
    let fixed = [(1, "centre"), (222, "home"), (226, "home")];
    let fixed = fixed.map(|(id, kind)| json!({"id": id, "kind": kind, "wormholes": [0, 3]}));
    let outer = (0..count).map(|nth| {
        let mut entry = entry(nth);
        (entry["id"], entry["kind"]) = (json!(1000 + nth), json!("outer"));
        entry
    });
    json!({"tiles": fixed.into_iter().chain(outer).collect::<Vec<_>>()})
}

fn simulated(tiles: &Value) -> Galaxy {
    let tiles = TileSet::from_json(tiles.to_string()).unwrap();
    let mut galaxy = Galaxy::new(&Setup::new(2).with_tile_set(tiles), 5).unwrap();
    galaxy.simulate(5);
    galaxy
}

#[test]
fn the_largest_set_plays_out_in_a_straight_line_and_its_file_loads() {
    let escaped = |length: usize| "\u{1}".repeat(length);
    let entry = |_| json!({"wormholes": [0, 3], "name": escaped(80), "note": escaped(200), "sources": vec![escaped(16); 8]});
    let galaxy = simulated(&outer_tiles(1997, entry));
    assert_eq!(galaxy.sectors().len(), TileSet::MAX_TILES);
    assert_eq!(Galaxy::from_json(galaxy.to_json()).unwrap(), galaxy);
    let too_many = outer_tiles(1998, |_| json!({"wormholes": [0]}));
    assert!(problems(TileSet::from_json(too_many.to_string())).contains("limit of 2000"));
}

#[test]
fn tiles_that_fit_nowhere_do_not_keep_the_simulation_going() {
    let galaxy = simulated(&outer_tiles(
        9,
        |nth| json!({"wormholes": if nth < 3 { vec![0, 3] } else { vec![] }}),
    ));
    assert_eq!((galaxy.sectors().len(), galaxy.stack(Ring::Outer).remaining()), (6, 6));
    assert!(Galaxy::from_json_with_warnings(galaxy.to_json()).unwrap().1.is_empty());
}

#[test]
fn own_species_add_to_the_shipped_ones_and_replace_them_by_id() {
    let species = json!({"species": [
        {"id": "nomads", "homes": [221], "start": 202, "ships": {"interceptor": 2, "starbase": 1},
         "cubes": {"money_adv": 1}, "abilities": ["WormholeGenerator"]},
        {"id": "planta", "home": 226, "ships": {}},
    ]});
    let setup = Setup::new(3).with_species_set(SpeciesSet::from_json(species.to_string()).unwrap());
    let galaxy = Galaxy::new(&setup.with_species(["nomads", "planta", "draco"]), 1).unwrap();
    let home = galaxy.sector(at(2, -1)).unwrap();
    assert_eq!(
        (home.ships(P1).total(), home.cubes().iter().collect()),
        (3, vec![(Square::AdvancedMoney, 1)])
    );
    assert!(galaxy.has_ability(P1, Ability::WormholeGenerator));
    assert_eq!(galaxy.player(P2).unwrap().home().ships(P2), Ships::NONE);
    assert_eq!(Galaxy::from_json(galaxy.to_json()).unwrap(), galaxy);
}

#[test]
fn all_that_is_wrong_with_a_tile_set_is_reported() {
    let bad = json!({"outer_stack": [5], "tiles": [
        {"id": 101, "kind": "inner", "wormholes": [0, 6], "squares": {"mony": 1}},
        {"id": 101, "kind": "middle", "wormholes": [1, 1], "ancients": -1},
        {"id": 0, "kind": "outer", "squares": {"orbital": 1}},
        {"id": 5, "kind": "outer", "wormholes": [0], "squares": {"wild": 13}},
    ]});
    let odd = json!({"outer_stack": [0, 0, 0, 0, 1], "tiles": [
        {"id": 9, "kind": "home", "wormholes": [3]}, {"id": 1, "kind": "center", "wormholes": []},
    ]});
    let warnings = TileSet::from_json_with_warnings(odd.to_string()).unwrap().1;
    insta::assert_snapshot!(
        problems(TileSet::from_json(bad.to_string())) + &problems::<()>(Err(warnings))
    );
}

#[test]
fn all_that_is_wrong_with_species_or_a_setup_is_reported() {
    let species = json!({"species": [
        {"id": "a", "homes": [], "abilities": ["cloak"]},
        {"id": "A", "homes": [221], "start": {"q": 3, "r": 0}, "ships": {"cruiser": 300}},
    ]});
    let setup = json!({
        "modules": ["wrap"],
        "seats": ["planta", "planta", {"species": "vulcan", "start": 301}, {"rotation": 9}, "greedy"],
        "guardians": [271, {"tile": 272, "start": {"q": 2, "r": 0}}],
        "species_set": {"species": [{"id": "greedy", "homes": [221], "extra_cubes": {"money": 1}}]},
    });
    insta::assert_snapshot!(
        problems(SpeciesSet::from_json(species.to_string()))
            + &problems(Setup::from_json(setup.to_string()))
    );
}

#[test]
fn a_setup_file_says_what_the_builder_says() {
    let text = r#"{"edition": "New Dawn", "players": 3, "modules": ["warp"], "layout": "legacy",
        "seats": ["draco", {"species": "magellan", "home": 237, "start": "224", "rotation": 4}]}"#;
    let second = Seat::new("magellan").with_home(tile(237)).with_start(ZoneId::Number(224));
    let built = Setup::new(3)
        .with_edition(Edition::NewDawn)
        .with_module(Module::Warp)
        .with_layout(ZoneLayout::legacy())
        .with_seats([Seat::new("draco"), second.with_rotation(turn(4))]);
    assert_eq!(Setup::from_json(text).unwrap(), built);
    assert_eq!(Setup::from_json(built.to_json()).unwrap(), built);
    assert_eq!(Setup::from_json("{}").unwrap(), Setup::default());
}

#[test]
fn open_seats_take_different_species_and_then_any_home_tile() {
    let mut tiles = outer_tiles(0, |_| json!({}));
    let spare = json!({"id": 900, "kind": "home", "wormholes": [0], "name": "Spare", "note": ""});
    tiles["tiles"].as_array_mut().unwrap().push(spare);
    let species = json!({"species": [{"id": "twins", "homes": [222, 226]}]});
    let setup = Setup::new(3)
        .with_tile_set(TileSet::from_json(tiles.to_string()).unwrap())
        .with_species_set(SpeciesSet::from_json(species.to_string()).unwrap());
    let galaxy = Galaxy::new(&setup, 1).unwrap();
    let names: Vec<_> = galaxy.players().map(|player| player.species().name()).collect();
    assert_eq!(names, ["twins", "Planta", "Spare"]);
    assert_eq!(Galaxy::from_json(galaxy.to_json()).unwrap(), galaxy);
    let error = Galaxy::new(&setup.with_players(4), 1).unwrap_err();
    assert_eq!(error.to_string(), "the tile set \"custom\" has no home tile left for player 4");
}

#[test]
fn a_bad_number_of_players_is_not_blamed_on_the_seats() {
    for players in [json!("many"), json!(7)] {
        let setup = json!({"players": players, "tile_set": "new_dawn", "seats": [{"start": 201}]});
        let report = Setup::from_json(setup.to_string()).unwrap_err();
        assert_eq!(report.problems().iter().map(Problem::path).collect::<Vec<_>>(), ["$.players"]);
    }
}
