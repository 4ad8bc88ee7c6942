//! With no special flag, nothing is lost and nothing is given away.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{Folder, assert_has, end_turn};

impl Folder {
    fn saved(&self, name: &str) -> Value {
        self.read(name).parse().unwrap()
    }
}

#[test]
fn a_battle_under_way_is_replaced_only_by_force() {
    let folder = Folder::new();
    for command in ["run skirmish.json", "serve skirmish.json"] {
        folder.serve("skirmish.json --save game.json --force", &[end_turn()]);
        let before = folder.read("game.json");
        folder.run(&format!("{command} --save game.json")).fails(2, "--force");
        assert_eq!(folder.read("game.json"), before);
        folder.run(&format!("{command} --save game.json --force")).ok();
        assert_ne!(folder.read("game.json"), before);
    }
    // Going on with it needs no force, and nor does replacing it once it is over.
    folder.run("run game.json --save game.json").ok();
    folder.run("run skirmish.json --save game.json").ok();
    folder.write("later.json", r#"{"format": "knights_save", "version": 99}"#);
    folder.run("run skirmish.json --save later.json").fails(2, "--force");
}

#[test]
fn a_killed_server_has_saved_the_last_turn() {
    let folder = Folder::new();
    let mut server = folder.command("serve skirmish.json --save game.json").spawn().unwrap();
    writeln!(server.stdin.as_mut().unwrap(), "{}", end_turn()).unwrap();
    BufReader::new(server.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
    server.kill().unwrap();
    server.wait().unwrap();
    assert_eq!(folder.run("replay game.json").json()["current_player"], 2);
}

#[test]
fn a_save_keeps_who_has_each_seat() {
    let folder = Folder::new();
    folder.feed("play skirmish.json --p2 human --save two.json", "end\n").ok();
    let before = folder.read("two.json");
    assert_has(&folder.run("play two.json --save two.json").ok(), "Red>");
    assert_eq!(folder.read("two.json"), before);

    folder.run("play skirmish.json --p2 search:500 --save one.json").ok();
    folder.serve("one.json --save one.json", &[end_turn()]);
    assert_eq!(folder.saved("one.json")["seats"], json!(["human", "search:500"]));
    assert_eq!(folder.run("replay one.json").json()["turn"], 2);
}

#[test]
fn no_ai_moves_unasked_in_a_save_that_records_no_seats() {
    use knights_tactics::{Battle, Command, Scenario};
    let mut battle = Battle::new(&Scenario::standard(), 1);
    battle.submit(Command::EndTurn).unwrap();
    let folder = Folder::new();
    folder.write("old.json", battle.to_json());
    assert_has(&folder.run("play old.json").ok(), "Red>");
    assert_has(&folder.run("play old.json --p2 greedy").ok(), "Left in round 2");
}

#[test]
fn a_lone_client_asks_as_its_seat_unless_it_says_otherwise() {
    let requests = [
        json!({"op": "view"}),
        json!({"op": "view", "player": "referee"}),
        json!({"op": "state"}),
        json!({"op": "save"}),
    ];
    let replies = Folder::new().serve("skirmish.json --p2 greedy", &requests);
    let units = |of: &Value| of["units"].as_array().unwrap().len();
    assert_eq!((&replies[0]["view"]["player"], units(&replies[0]["view"])), (&json!(1), 3));
    assert_eq!([units(&replies[1]["view"]), units(&replies[2]["state"])], [4, 4]);
    assert_eq!(replies[3]["ok"], true);
    assert_eq!(Folder::new().serve("--p1 random", &requests)[0]["view"]["player"], 2);
    let replies = Folder::new().serve("skirmish.json --p2 greedy --seat 1", &requests);
    assert!(replies[1..].iter().all(|reply| reply["error"]["code"] == "forbidden"));
}

#[test]
fn only_a_battle_between_ais_has_a_known_seed() {
    let seed = |command: &str| {
        let folder = Folder::new();
        folder.run(&format!("{command} skirmish.json --save game.json")).ok();
        folder.saved("game.json")["dice"]["seed"].clone()
    };
    for command in ["play", "serve", "serve --p2 greedy"] {
        assert_ne!(seed(command), seed(command), "{command}");
    }
    assert_eq!([seed("run"), seed("serve --p1 random --p2 random")], ["1", "1"]);
    // In quotes, so that no JSON reader rounds it.
    assert_eq!(seed("play --seed 9007199254740993"), "9007199254740993");
}

#[test]
fn the_schemas_describe_every_key_and_offer_the_standard_types() {
    fn undescribed(schema: &Value, found: &mut Vec<String>) {
        for (key, value) in schema["properties"].as_object().into_iter().flatten() {
            let is_header = ["$schema", "format", "version"].contains(&&**key);
            let is_tag = key == "type" && value["enum"].is_array();
            found.extend(
                (value["description"].is_null() && !is_header && !is_tag).then(|| key.clone()),
            );
        }
        let children = schema.as_object().into_iter().flat_map(|it| it.values());
        children
            .chain(schema.as_array().into_iter().flatten())
            .for_each(|it| undescribed(it, found));
    }
    let (folder, mut found) = (Folder::new(), Vec::new());
    for format in ["scenario", "rules", "save"] {
        undescribed(&folder.run(&format!("schema {format}")).json(), &mut found);
    }
    assert_eq!(found, [""; 0]);
    let parts = &folder.run("schema scenario").json()["definitions"];
    assert_has(&parts["Unit"]["properties"]["type"].to_string(), "#/definitions/Class");
    assert_has(&parts["Class"].to_string(), "cavalry");
}
