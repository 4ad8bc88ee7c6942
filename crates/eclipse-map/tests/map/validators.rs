use eclipse_map::*;
use serde_json::{Value, json};

use crate::scene::*;

/// Sectors: the centre, the homes at (2, 0) and (-2, 0), 102 at (1, 0) and 304 at (3, 0).
fn file() -> Value {
    let mut galaxy = duel("planta");
    for (number, zone) in [(102, at(1, 0)), (304, at(3, 0))] {
        galaxy
            .apply(Action::ExploreNamed { player: P1, zone, tiles: Draw::one(tile(number)) })
            .unwrap();
        galaxy
            .apply(Action::Place { player: P1, tile: tile(number), rotation: turn(0), disc: true })
            .unwrap();
    }
    json_of(&galaxy)
}

fn edited(edit: impl FnOnce(&mut Value)) -> String {
    let mut file = file();
    edit(&mut file);
    file.to_string()
}

/// The validator, and loading, must both give an error with this cell and these words.
#[track_caller]
fn caught(validator: Validator, cell: Hex, words: &str, edit: impl FnOnce(&mut Value)) {
    let text = edited(edit);
    let draft = Draft::from_json(&text).unwrap();
    let own = match validator {
        Validator::Geometry => draft.validate_geometry(),
        Validator::Connections => draft.validate_connections(),
        Validator::TilePlacement => draft.validate_tile_placement(),
        _ => draft.validate_starting_sectors(),
    };
    let is_it = |found: &Finding| {
        let message = found.problem().message();
        (found.is_error(), found.validator(), found.cell()) == (true, validator, Some(cell))
            && message.contains(words)
            && message.contains(&cell.to_string())
    };
    assert!(own.iter().any(is_it), "{own:#?}");
    assert!(validate_json(&text, None).iter().any(is_it));
    assert!(Galaxy::from_json(&text).unwrap_err().to_string().contains(words));
    assert!(serde_json::from_str::<Galaxy>(&text).is_err());
}

fn remove_sector(file: &mut Value, index: usize) {
    file["sectors"].as_array_mut().unwrap().remove(index);
}

#[test]
fn an_untouched_file_has_no_findings() {
    assert_eq!(validate_json(file().to_string(), None), []);
}

#[test]
fn geometry() {
    use Validator::Geometry;
    caught(Geometry, HOME, "two tiles lie on", |f| f["sectors"][4]["q"] = json!(2));
    caught(Geometry, at(4, 0), "inner tiles belong in ring 1", |f| f["sectors"][3]["q"] = json!(4));
    caught(Geometry, at(-1, 0), "outer tiles belong", |f| f["sectors"][4]["q"] = json!(-1));
    caught(Geometry, at(99_999_999, 0), "outer tiles belong", |f| {
        f["sectors"][4]["q"] = json!(99_999_999)
    });
    caught(Geometry, Hex::ORIGIN, "the centre is missing", |f| remove_sector(f, 0));
    caught(Geometry, Hex::ORIGIN, "the centre is missing", |f| f["sectors"][0]["r"] = json!(1));
}

#[test]
fn connections() {
    use Validator::Connections;
    caught(Connections, at(3, 0), "lists wormholes [0, 2]", |f| {
        f["sectors"][4]["wormholes"] = json!([0, 2])
    });
    caught(Connections, at(3, 0), "at rotation 1 it has [1, 4]", |f| {
        f["sectors"][4]["rotation"] = json!(1)
    });
    let adrift = Draft::from_json(edited(|f| f["sectors"][4]["q"] = json!(5))).unwrap().validate();
    assert_eq!(
        adrift.iter().map(|f| (f.is_error(), f.cell())).collect::<Vec<_>>(),
        [(false, Some(at(5, 0)))]
    );
}

#[test]
fn tile_placement() {
    use Validator::TilePlacement as It;
    caught(It, at(3, 0), "tile 102 is used twice", |f| f["sectors"][4]["tile"] = json!(102));
    caught(It, at(1, 0), "and in the inner stack", |f| {
        f["stacks"]["inner"]["draw"][0] = json!(102)
    });
    caught(It, at(3, 0), "and in the outer discards", |f| {
        f["stacks"]["outer"]["discard"] = json!([304])
    });
    caught(It, at(3, 0), "not in the tile set", |f| f["sectors"][4]["tile"] = json!(999));
    caught(It, at(3, 0), "player 3, who is not in the game", |f| {
        f["sectors"][4]["owner"] = json!(3)
    });
    caught(It, at(3, 0), "ships of player 4", |f| {
        f["sectors"][4]["ships"] = json!([{"player": 4, "ship": "cruiser"}])
    });
    caught(It, HOME, "has cubes, but no owner", |f| f["sectors"][1]["owner"] = Value::Null);
    caught(It, HOME, "2 cubes on science", |f| f["sectors"][1]["cubes"]["science"] = json!(2));
    caught(It, HOME, "outside the centre", |f| f["sectors"][1]["defender"] = json!(true));
    caught(It, at(3, 0), "is occupied", |f| {
        f["hand"] = json!({"player": 1, "zone": {"q": 3, "r": 0}, "tiles": [1]})
    });
    caught(It, at(3, 0), "warp_module, which is not on", |f| {
        (f["modules"], f["sectors"][4]["tile"]) = (json!([]), json!(381));
    });
    let misfiled = edited(|f| f["stacks"]["inner"]["discard"] = json!([221]));
    assert!(Galaxy::from_json(misfiled).unwrap_err().to_string().contains("is of kind home"));
    let lost = validate_json(edited(|f| f["stacks"]["middle"]["draw"] = json!([201])), None);
    assert!(
        lost[0].problem().message().contains("hold 1 middle tiles, but this game was dealt 13")
    );
}

#[test]
fn starting_sectors() {
    use Validator::StartingSectors as It;
    // A half turn leaves a home's wormholes where they were.
    caught(It, HOME, "faces away", |f| f["sectors"][1]["rotation"] = json!(0));
    caught(It, at(-3, 0), "does not start in ring 2", |f| f["sectors"][2]["q"] = json!(-3));
    caught(It, HOME, "is shared with player 1", |f| f["players"][1]["home"] = json!(226));
    caught(It, HOME, "not a home tile of the species", |f| {
        f["players"][0]["species"] = json!("draco")
    });
    caught(It, HOME, "is no player's home", |f| f["sectors"][1]["tile"] = json!(221));
    assert!(
        Galaxy::from_json(edited(|f| remove_sector(f, 2)))
            .unwrap_err()
            .to_string()
            .contains("is not on the map")
    );
}

#[test]
fn a_layout_warns_of_placed_tiles_whose_ids_it_lacks() {
    let cells = |layout: ZoneLayout| -> Vec<_> {
        let findings = validate_json(file().to_string(), Some(&layout));
        assert!(findings.iter().all(|found| !found.is_error()));
        findings.iter().filter_map(Finding::cell).collect()
    };
    assert_eq!(cells(ZoneLayout::legacy()), [at(-2, 0)]);
    assert_eq!(cells(ZoneLayout::regular()), [HOME, at(-2, 0)]);
}

#[test]
fn type_problems_and_findings_come_together_each_with_its_cell() {
    let text = edited(|f| {
        f["sectors"][3]["rotation"] = json!(9);
        f["sectors"][4]["q"] = json!(2);
        f["sectors"][2]["rotation"] = json!(3);
        f["players"][0]["species"] = json!("plantar");
    });
    let lines = validate_json(text, None).into_iter().map(|found| {
        let (problem, cell) = (found.problem(), found.cell().map(|cell| cell.to_string()));
        format!("{} {cell:?} {}: {}\n", found.validator(), problem.path(), problem.message())
    });
    insta::assert_snapshot!(lines.collect::<String>());
}

#[test]
fn an_edit_that_the_history_does_not_fit_costs_only_the_steps_before_it() {
    let text = edited(|f| f["sectors"][3]["ancients"] = json!(1));
    let (mut galaxy, warnings) = Galaxy::from_json_with_warnings(text).unwrap();
    assert_eq!(warnings.problems().iter().map(Problem::path).collect::<Vec<_>>(), ["$.history[1]"]);
    assert_eq!(std::iter::from_fn(|| galaxy.undo()).count(), 2);
    assert_eq!(galaxy.sector(at(1, 0)).unwrap().ancients(), 1);
}
