//! `serve`, with the client as the referee.

use std::io::{BufRead, BufReader, Write};

use serde_json::{Value, json};

use crate::{Folder, end_turn, order};

const SKIRMISH: &str = "skirmish.json --rules rules.json";

fn attack() -> Value {
    json!({"type": "attack", "unit": 1, "target": 3})
}

fn types(reply: &Value) -> Vec<&str> {
    reply["events"].as_array().unwrap().iter().map(|it| it["type"].as_str().unwrap()).collect()
}

#[test]
fn each_op_answers_under_its_key() {
    let requests = [
        json!({"op": "view", "player": 1}),
        json!({"op": "legal"}),
        json!({"op": "route", "unit": 2, "to": {"x": 2, "y": 1}}),
        json!({"op": "reach", "unit": 2}),
        json!({"op": "forecast", "command": attack()}),
        order(attack()),
        json!({"op": "events", "player": 2, "since": 1}),
        json!({"op": "state"}),
        json!({"op": "save"}),
        json!({"op": "undo"}),
        json!({"op": "rules"}),
        json!({"op": "legal", "unit": 2}),
        json!({"op": "view"}),
        json!({"op": "events", "since": u64::MAX}),
    ];
    let folder = Folder::new();
    let replies = folder.serve(SKIRMISH, &requests);
    assert!(replies.iter().all(|reply| reply["ok"] == true), "{replies:?}");
    assert_eq!(replies[0]["view"]["units"].as_array().unwrap().len(), 3);
    assert!(replies[1]["commands"].as_array().unwrap().contains(&attack()));
    let path = json!([{"x": 0, "y": 1}, {"x": 1, "y": 1}, {"x": 2, "y": 1}]);
    assert_eq!(replies[2], json!({"ok": true, "route": {"path": path, "cost": 2}}));
    assert!(replies[3]["reach"].as_array().unwrap().contains(&json!({"to": path[2], "cost": 2})));
    let blow = &replies[4]["forecast"]["blow"];
    assert_eq!(types(&replies[5]), ["attacked", "attacked"]);
    assert_eq!(replies[5]["events"][0]["casualties"], blow["casualties"]);
    assert_eq!(replies[6], json!({"ok": true, "events": [replies[5]["events"][1]], "next": 2}));
    assert_eq!(replies[7]["state"]["units"][2]["soldiers"], blow["soldiers"]);
    assert_eq!(folder.feed("replay -", replies[8]["save"].to_string()).json(), replies[7]["state"]);
    assert_eq!(replies[9], json!({"ok": true, "command": attack()}));
    assert_eq!(replies[10]["rules"]["castle"]["health"], 300);
    let units = replies[11]["commands"].as_array().unwrap().iter().map(|it| &it["unit"]);
    assert!(units.clone().count() > 5 && units.into_iter().all(|unit| unit == 2));
    assert_eq!(replies[12]["view"]["units"].as_array().unwrap().len(), 4);
    assert_eq!(replies[13], json!({"ok": true, "events": [], "next": 0}));
}

#[test]
fn a_reply_comes_before_the_next_request() {
    let folder = Folder::new();
    let mut child = folder.command("serve").spawn().unwrap();
    let mut replies = BufReader::new(child.stdout.take().unwrap()).lines();
    for player in [2, 1] {
        writeln!(child.stdin.as_mut().unwrap(), "{}", end_turn()).unwrap();
        let reply: Value = serde_json::from_str(&replies.next().unwrap().unwrap()).unwrap();
        assert_eq!(reply["events"][1]["player"], player);
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let padded = |length: usize| format!("{:1$}{{}}", "", 60_000) + &" ".repeat(length - 60_002);
    let many_keys: String = (0..5000).map(|key| format!("\"k{key}\":0,")).collect();
    let lines: Vec<(Vec<u8>, &str)> = vec![
        (b"".into(), "bad_json"),
        (b"hello".into(), "bad_json"),
        (b"{\"op\":\"state\"".into(), "bad_json"),
        (b"{\"op\":\"state\"}{\"op\":\"state\"}".into(), "bad_json"),
        (b"{\"op\":\"\xff\xc0\"}".into(), "bad_json"),
        (b"\0\0\0".into(), "bad_json"),
        ("[".repeat(500_000).into(), "bad_json"),
        (padded(1 << 20).into(), "bad_request"),
        (padded((1 << 20) + 1).into(), "line_too_long"),
        (padded(20 << 20).into(), "line_too_long"),
        (b"[1]".into(), "bad_request"),
        (b"null".into(), "bad_request"),
        (br#"{"op":7}"#.into(), "unknown_op"),
        (br#"{"op":"\u001b[2J"}"#.into(), "unknown_op"),
        (br#"{"op":"view","op":"view"}"#.into(), "bad_request"),
        (br#"{"op":"view","player":3}"#.into(), "bad_request"),
        (br#"{"op":"events","since":-1}"#.into(), "bad_request"),
        (br#"{"op":"do"}"#.into(), "bad_request"),
        (format!("{{{many_keys}\"op\":\"do\"}}").into(), "bad_request"),
        (br#"{"op":"do","command":{"type":"fly"}}"#.into(), "bad_request"),
        (br#"{"op":"reach","unit":1e999}"#.into(), "bad_request"),
        (br#"{"op":"reach","unit":4294967295}"#.into(), "not_your_unit"),
        (br#"{"op":"route","unit":2,"to":{"x":-1,"y":0}}"#.into(), "off_board"),
        (br#"{"op":"forecast","command":{"type":"end_turn"}}"#.into(), "no_forecast"),
        (br#"{"op":"do","player":2,"command":{"type":"end_turn"}}"#.into(), "not_your_turn"),
        (br#"{"op":"undo"}"#.into(), "nothing_to_undo"),
    ];
    let save: &[u8] = br#"{"op":"save"}"#;
    let input: Vec<&[u8]> =
        [save].into_iter().chain(lines.iter().map(|it| &*it.0)).chain([save]).collect();
    let replies = Folder::new().feed(&format!("serve {SKIRMISH}"), input.join(&b'\n')).replies();
    assert_eq!(replies.len(), input.len());
    for (index, (reply, (_, code))) in replies[1..].iter().zip(&lines).enumerate() {
        assert_eq!(
            (&reply["ok"], &reply["error"]["code"]),
            (&json!(false), &json!(code)),
            "{index}"
        );
        assert!(reply["error"]["message"].as_str().is_some_and(|message| !message.is_empty()));
        assert!(reply.to_string().len() < 5000, "{index}");
    }
    assert_eq!(replies.first(), replies.last());
}

#[test]
fn requests_are_read_as_leniently_as_files() {
    let input =
        "\u{feff}{\"op\":\"view\",\"player\":1}\r\n{\"Op\": \"VIEW\", \"player\": \"1\",}\r\n";
    let replies = Folder::new().feed("serve", input).replies();
    assert_eq!((&replies[0]["view"]["player"], &replies[0]), (&json!(1), &replies[1]));
}

#[test]
fn an_unknown_key_is_a_warning_or_with_strict_an_error() {
    let typo = [json!({"op": "view", "playr": 1})];
    let lenient = &Folder::new().serve("", &typo)[0];
    assert_eq!(
        (&lenient["ok"], &lenient["warnings"][0]["suggestion"]),
        (&json!(true), &json!("player"))
    );
    assert_eq!(Folder::new().serve("--strict", &typo)[0]["error"]["code"], "bad_request");
}

#[test]
fn an_ai_plays_as_soon_as_its_turn_comes() {
    let (state, log) = (json!({"op": "state"}), json!({"op": "events", "player": 2, "since": 0}));
    let replies =
        Folder::new().serve("--p1 random", &[state.clone(), log.clone(), end_turn(), log, state]);
    let clock =
        |reply: &Value| (reply["state"]["turn"].clone(), reply["state"]["current_player"].clone());
    assert_eq!(
        [clock(&replies[0]), clock(&replies[4])],
        [(json!(1), json!(2)), (json!(2), json!(2))]
    );
    let seen = replies[1]["events"].as_array().unwrap().len();
    assert_eq!(
        replies[3]["events"].as_array().unwrap()[seen..],
        replies[2]["events"].as_array().unwrap()[..]
    );
}

#[test]
fn the_referee_s_undo_takes_back_the_ai_s_reply_too() {
    let (save, undo) = (json!({"op": "save"}), json!({"op": "undo", "player": "referee"}));
    let replies =
        Folder::new().serve("--p1 random", &[save.clone(), end_turn(), undo.clone(), undo, save]);
    assert_eq!(replies[2]["command"], json!({"type": "end_turn"}));
    assert_eq!(replies[3]["error"]["code"], "nothing_to_undo");
    assert_eq!(replies[0], replies[4]);
}

#[test]
fn a_saved_battle_goes_on_as_it_would_have() {
    let (folder, save) = (Folder::new(), json!({"op": "save"}));
    let whole = folder.serve("--p2 random --seed 9", &[end_turn(), end_turn(), save.clone()]);
    folder.serve("--p2 random --seed 9 --save half.json --html half.html", &[end_turn()]);
    assert_eq!(folder.serve("half.json --p2 random", &[end_turn(), save])[..], whole[1..]);
    assert!(folder.read("half.html").starts_with("<!doctype html>"));
}

#[test]
fn an_interrupted_battle_replaces_no_file_and_leaves_none() {
    for (args, line) in [
        ("serve --save old.json --html old.html", "{}"),
        ("serve --save new.json --html new.html", "{}"),
        ("play --html old.html", "units"),
    ] {
        let folder = Folder::new();
        folder.write("old.json", "the old battle");
        folder.write("old.html", "its page");
        let mut child = folder.command(args).spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "{line}").unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
        child.kill().unwrap();
        child.wait().unwrap();
        assert_eq!(folder.read("old.json"), "the old battle", "{args}");
        assert_eq!(folder.read("old.html"), "its page", "{args}");
        assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 4, "{args}");
    }
}

#[test]
fn a_file_that_cannot_be_written_is_found_before_the_battle() {
    for file in [".", "rules.json/x"] {
        Folder::new().feed(&format!("serve --html {file}"), "{}\n").fails(1, "cannot write");
    }
}

#[test]
fn a_finished_battle_takes_no_commands() {
    let requests = [end_turn(), end_turn(), end_turn(), json!({"op": "legal"})];
    let replies = Folder::new().serve("--max-rounds 1", &requests);
    assert_eq!(types(&replies[1]).last(), Some(&"battle_ended"));
    assert_eq!(replies[2]["error"]["code"], "battle_over");
    assert_eq!(replies[3]["commands"], json!([]));
}
