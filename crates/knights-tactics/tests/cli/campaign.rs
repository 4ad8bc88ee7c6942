//! Campaigns, edits and the new mechanics, through the commands.

use serde_json::{Value, json};

use crate::{Folder, assert_has, end_turn, skirmish};

fn edit(edit: Value) -> Value {
    json!({"op": "edit", "edit": edit})
}

#[test]
fn every_command_carries_the_survivors_over() {
    let folder = Folder::new();
    let edits = [
        edit(json!({"type": "set", "unit": "Rangers", "soldiers": 43})),
        edit(json!({"type": "remove", "unit": "Lancers"})),
        edit(json!({"type": "end", "winner": 1})),
    ];
    folder.serve("campaign-1 --save first.json", &edits);
    let state = folder.serve("campaign-2 --carry first.json", &[json!({"op": "state"})]).remove(0);
    let rangers = &state["state"]["units"][1];
    assert_eq!((&rangers["soldiers"], &rangers["meta"]), (&json!(43), &json!({"xp": 7})));
    assert!(!state.to_string().contains("Lancers"));
    assert_has(&folder.feed("play campaign-2 --carry first.json", "2\n").ok(), "43/80 men");
    folder.run("run campaign-2 --carry first.json --max-rounds 2 --save second.json --html second.html").ok();
    let standings = folder
        .run("tournament campaign-3 --carry second.json --seeds 1 --max-rounds 1 --json")
        .json();
    assert_eq!(standings["unit_types"]["cavalry"], Value::Null);
    folder.run("run campaign-2 --carry first.json --save first.json").fails(2, "is an input");
    folder.run("run second.json --carry first.json").fails(2, "drop --carry");
    folder.run("run skirmish.json --carry first.json --strict").fails(1, "no unit with a \"key\"");
}

#[test]
fn only_the_referee_edits_and_its_undo_takes_the_edit_back() {
    let wound = edit(json!({"type": "set", "unit": "Slings", "soldiers": 5}));
    let (state, undo) = (json!({"op": "state"}), json!({"op": "undo", "player": "referee"}));
    let wrong = edit(json!({"type": "remove", "unit": 9}));
    let requests = [state.clone(), wound.clone(), json!({"op": "events"}), undo, wrong, state];
    let replies = Folder::new().serve("skirmish.json --p2 greedy", &requests);
    assert_eq!(
        (&replies[1]["events"][0]["soldiers"], &replies[2]["events"]),
        (&json!(5), &json!([]))
    );
    assert_eq!(replies[3]["edit"], json!({"type": "set", "unit": 4, "soldiers": 5}));
    assert_eq!((&replies[4]["error"]["code"], &replies[5]), (&json!("no_such_unit"), &replies[0]));
    let replies = Folder::new()
        .serve("skirmish.json --seat 1", &[wound, end_turn(), edit(json!({"type": "burn"}))]);
    assert_eq!([0, 2].map(|it| replies[it]["error"]["code"].clone()), ["forbidden", "bad_request"]);
}

#[test]
fn the_terminal_tells_of_ambushes_chances_and_heals() {
    let orders = "heal 4 2\nmove 1 8,3\nundo\nmove 2 5,2\n2\n";
    let transcript = Folder::new().feed("play campaign-1 --seed 1", orders).ok();
    for part in
        ["very quiet", "10 regained, 80 in all", "“Ambush!”", "cannot be undone", "65% to hit"]
    {
        assert_has(&transcript, part);
    }
}

#[test]
fn check_says_in_one_line_what_a_result_is() {
    let folder = Folder::new();
    folder.run("run skirmish.json --out state.json").ok();
    folder.run("tournament --seeds 1 --max-rounds 1 --json --out standings.json").ok();
    for (file, what) in [("state", "the state of a battle"), ("standings", "the standings")] {
        let ran = folder.run(&format!("check {file}.json"));
        assert_eq!(ran.err.lines().count(), 1, "{}", ran.err);
        ran.fails(1, what);
    }
}

#[test]
fn check_fails_on_a_target_that_nobody_can_get_at() {
    let (folder, mut scenario) = (Folder::new(), skirmish());
    scenario["terrain"]["rows"] = json!(["......wwww..", "......wwww..", "......wwww.."]);
    scenario["objectives"] = json!([{"player": 1, "type": "destroy", "unit": "Slings"}]);
    folder.write("apart.json", scenario.to_string());
    let ran = folder.run("check apart.json");
    assert_eq!(ran.err.matches("can never be met").count(), 1, "{}", ran.err);
    ran.fails(1, "error: $.objectives[0].unit");
}
