use eclipse_map::hexgeo::Rng;
use eclipse_map::*;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::scene::*;

type Rewrite = fn(&[u8]) -> Result<String, Report>;

/// A file of each format, and the function that reads it and writes it again.
fn samples() -> Vec<(String, Rewrite)> {
    let galaxy = midgame(6, 70);
    let setup = Setup::new(3).with_species(["draco"]).with_guardians([Guardian::new(tile(272))]);
    vec![
        (galaxy.to_json(), |json| Galaxy::from_json(json).map(|galaxy| exercise(&galaxy))),
        (galaxy.view().to_json(), |json| {
            View::from_json(json)
                .inspect(|view| drop(exercise(&view.deal(1))))
                .map(|view| view.to_json())
        }),
        (setup.to_json(), |json| {
            Setup::from_json(json)
                .inspect(|setup| assert!(Galaxy::new(setup, 9).is_ok()))
                .map(|it| it.to_json())
        }),
        (crate::battles::random_battle(1, 5, 3).to_json(), |json| {
            let is_sound = |it: &Battle| assert!((0.0..=1.0).contains(&it.odds().attacker_wins));
            Battle::from_json(json).inspect(is_sound).map(|it| it.to_json())
        }),
        (TileSet::default().to_json(), |json| TileSet::from_json(json).map(|it| it.to_json())),
        (SpeciesSet::shipped().to_json(), |json| {
            SpeciesSet::from_json(json).map(|it| it.to_json())
        }),
        (ZoneLayout::legacy().to_json(), |json| ZoneLayout::from_json(json).map(|it| it.to_json())),
    ]
}

/// Whatever loads must be playable to the end and undoable to a valid start.
fn exercise(galaxy: &Galaxy) -> String {
    let mut played = galaxy.clone();
    played.simulate(1);
    while played.undo().is_some() {}
    assert!(!played.validate().iter().any(Finding::is_error));
    galaxy.to_json()
}

#[test]
fn what_is_written_is_read_back_to_the_same_bytes_however_it_was_saved() {
    for (text, rewrite) in samples() {
        let utf16: Vec<u8> =
            format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let commented =
            format!("\u{feff}// mine\n{text}").replace('\n', "\r\n").replace(": 1,", ": \"1\",");
        for bytes in [text.as_bytes(), &utf16, commented.as_bytes()] {
            assert_eq!(rewrite(bytes).unwrap(), text);
        }
        let newer = text.replacen("\"version\": ", "\"version\": 9", 1);
        assert!(rewrite(newer.as_bytes()).unwrap_err().to_string().contains("newer"));
    }
}

#[test]
fn a_galaxy_needs_only_its_basic_fields() {
    let text = r#"{"format": "eclipse_galaxy", "version": 1, "edition": "second_dawn",
        "players": [{"id": 1, "species": "planta"}, {"id": 2, "species": "draco"}],
        "sectors": [{"tile": 1, "q": 0, "r": 0, "rotation": 0},
            {"tile": 226, "q": 2, "r": 0, "rotation": 3, "wormholes": [0, 2, 3, 5], "owner": 1},
            {"tile": 228, "q": -2, "r": 0, "rotation": 0, "owner": null}],
        "stacks": {"inner": {"draw": [104, 101], "discard": []}, "middle": {}, "outer": {}}}"#;
    let mut galaxy = Galaxy::from_json(text).unwrap();
    assert!(galaxy.has_ability(P2, Ability::DrawTwo));
    assert_eq!(burn(&mut galaxy, at(1, 0)).drawn, Some(Draw::one(tile(104))));
}

#[test]
fn the_seed_survives_a_json_library_that_has_only_floats() {
    let galaxy = Galaxy::new(&Setup::new(2), u64::MAX - 1).unwrap();
    assert_eq!(json_of(&galaxy)["random"]["seed"], "18446744073709551614");
    assert_eq!(serde_json::from_value::<Galaxy>(json_of(&galaxy)).unwrap(), galaxy);
}

#[test]
fn bad_actions_say_what_is_wrong() {
    let actions = [
        r#"{"type": "place", "player": 1, "tile": 104, "rotation": 9}"#,
        r#"{"type": "place", "player": 1, "tile": 104}"#,
        r#"{"type": "explore", "player": 7, "zone": "101", "tiles": []}"#,
        r#"{"type": "explore", "player": 1, "zone": {"q": 1, "r": 0}, "tils": [104]}"#,
        r#"{"type": "exlpore"}"#,
        r#"{"type": "add", "at": {"q": 0, "r": 0}, "piece": "cruiser"}"#,
        r#"{"type": "add", "at": {"q": 0, "r": 0}, "piece": "ancient", "player": 1}"#,
        "[]",
    ];
    insta::assert_snapshot!(
        actions.map(|text| Action::from_json(text).unwrap_err().to_string()).join("\n")
    );
}

fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            items.iter().enumerate().for_each(|(i, v)| pointers(v, format!("{path}/{i}"), all))
        }
        // The embedded tile set is large, and has a sample of its own.
        Value::Object(map) => (map.iter().filter(|(key, _)| *key != "tile_set"))
            .for_each(|(key, v)| pointers(v, format!("{path}/{key}"), all)),
        _ => {}
    }
    all.push(path);
}

fn mutate_each_format(seed: u64, rounds: usize) {
    let mut rng = Rng::new(seed);
    let deep = (0..70).fold(json!(1), |inner, _| json!([inner]));
    let odd = [
        json!(null),
        json!(true),
        json!("x"),
        json!([]),
        json!({}),
        json!(-1),
        json!(1e300),
        json!(u32::MAX),
        deep,
    ];
    let mut files = samples();
    files.push((table_game(seed % 100, 150).to_json(), files[0].1));
    for (text, rewrite) in files {
        assert!(rewrite(&text.as_bytes()[..rng.index(text.len() - 2)]).is_err());
        let original: Value = serde_json::from_str(&text).unwrap();
        let mut paths = Vec::new();
        pointers(&original, String::new(), &mut paths);
        for _ in 0..rounds {
            let mut file = original.clone();
            let donor = original.pointer(rng.choose(&paths).unwrap()).unwrap();
            let target = file.pointer_mut(rng.choose(&paths).unwrap()).unwrap();
            match (rng.below(4), target) {
                (0, target) => *target = rng.choose(&odd).unwrap().clone(),
                (1, target) => *target = donor.clone(),
                (_, Value::Array(items)) if !items.is_empty() => {
                    drop(items.remove(rng.index(items.len())))
                }
                (_, Value::Bool(flag)) => *flag ^= true,
                (_, target) => {
                    *target = json!(target.as_i64().unwrap_or(1) + i64::from(rng.between(-2, 2)))
                }
            }
            match rewrite(file.to_string().as_bytes()) {
                Ok(written) => assert_eq!(rewrite(written.as_bytes()).unwrap(), written),
                Err(report) => assert!(report.has_errors()),
            }
        }
    }
}

proptest! {
    #![proptest_config(cases(4))]
    #[test]
    fn a_mutated_file_is_refused_or_is_sound(seed: u64) {
        mutate_each_format(seed, 60);
    }

    #[test]
    #[ignore = "the full-size run"]
    fn many_mutated_files(seed: u64) {
        mutate_each_format(seed, 1000);
    }
}
