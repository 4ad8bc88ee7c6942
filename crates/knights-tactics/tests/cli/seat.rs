//! `serve --seat`: a client learns nothing that its player has not seen.

use serde_json::{Value, json};

use crate::{Folder, assert_has, end_turn, order};

/// Mountains hide the east, in which the two worlds differ in every way that they can.
fn world(is_other: bool) -> Value {
    let east = if is_other { ["f.w.", "....", ".h.."] } else { ["....", ".r..", "...s"] };
    let mut hidden = json!({"name": "B", "type": "cavalry", "x": 9, "y": 0, "player": 2});
    let mut castles =
        vec![json!({"x": 0, "y": 0, "player": 1}), json!({"x": 12, "y": 1, "player": 2})];
    if is_other {
        hidden = json!({"name": "B", "type": "cavalry", "x": 10, "y": 1, "player": 2, "health": 30,
                        "morale": 20, "garrison": true, "generals": ["marshal"]});
        castles.push(json!({"x": 10, "y": 1, "player": 2}));
    }
    json!({
        "terrain": {"rows": east.map(|east| format!("....MMMMM{east}"))},
        "units": [{"name": "A", "type": "archer", "x": 1, "y": 1, "player": 1}, hidden],
        "castles": castles
    })
}

/// Every op, for every player, unit, castle and hex, over three rounds.
fn probes() -> Vec<Value> {
    let mut commands = Vec::new();
    for unit in 0..=3 {
        commands.push(json!({"type": "breakaway", "unit": unit}));
        commands.push(json!({"type": "attack", "unit": 1, "target": unit}));
        commands.push(json!({"type": "rotate", "unit": unit, "facing": "west"}));
    }
    for hex in 0..39 {
        commands.push(json!({"type": "siege", "unit": 1, "castle": hex + 1}));
        commands.push(
            json!({"type": "exit_garrison", "unit": 2, "to": {"x": hex % 13, "y": hex / 13}}),
        );
    }
    let mut requests = Vec::new();
    for player in [Value::Null, 1.into(), 2.into()] {
        for op in ["view", "legal", "events", "rules", "state", "save", "undo", "nonsense"] {
            requests.push(json!({"op": op, "player": player}));
        }
        for unit in 1..=2 {
            requests.extend(
                ["legal", "reach"].map(|op| json!({"op": op, "unit": unit, "player": player})),
            );
            let hexes = (0..39).map(|hex| json!({"x": hex % 13, "y": hex / 13}));
            requests.extend(
                hexes.map(|to| json!({"op": "route", "unit": unit, "to": to, "player": player})),
            );
        }
        for command in &commands {
            requests.extend(
                ["forecast", "do"]
                    .map(|op| json!({"op": op, "command": command, "player": player})),
            );
        }
    }
    requests.push(order(json!({"type": "move", "unit": 1, "to": {"x": 3, "y": 1}})));
    requests.push(end_turn());
    [&requests[..]; 3].concat()
}

#[test]
fn two_worlds_that_differ_out_of_sight_get_the_same_replies() {
    let (folder, probes) = (Folder::new(), probes());
    let replies = |flags: &str| {
        [false, true].map(|is_other| {
            folder.write("world.json", world(is_other).to_string());
            let seed = u8::from(is_other);
            folder.serve(&format!("world.json --rules rules.json --seed {seed} {flags}"), &probes)
        })
    };
    for flags in ["--seat 1 --p2 random", "--seat 1 --p2 greedy", "--seat 1"] {
        let [one, other] = replies(flags);
        for ((probe, one), other) in probes.iter().zip(&one).zip(&other) {
            assert_eq!(one, other, "{flags}: {probe}");
        }
        assert!(one.iter().filter(|reply| reply["ok"] == true).count() > 40);
    }
    let [one, other] = replies("--p2 random");
    assert_ne!(one, other, "the referee can tell them apart");
}

#[test]
fn the_referee_s_ops_and_the_other_seat_are_forbidden_even_after_the_end() {
    let mut secrets = vec![json!({"op": "state"}), json!({"op": "save"})];
    secrets.extend(["view", "events", "legal", "undo"].map(|op| json!({"op": op, "player": 1})));
    let requests = [&secrets[..], &[end_turn()], &secrets].concat();
    let mut replies = Folder::new().serve("--seat 2 --p1 random --max-rounds 1", &requests);
    assert_has(&replies.remove(secrets.len()).to_string(), "battle_ended");
    assert!(replies.iter().all(|reply| reply["error"]["code"] == "forbidden"), "{replies:?}");
}

#[test]
fn a_seat_cannot_play_the_other_side_or_undo_its_turn() {
    let folder = Folder::new();
    let requests = [end_turn(), end_turn(), json!({"op": "legal"}), json!({"op": "undo"})];
    let replies = folder.serve("--seat 1", &requests);
    assert_eq!(replies[1]["error"]["code"], "not_your_turn");
    assert_eq!(replies[2]["commands"], json!([]));
    assert_eq!(replies[3]["error"]["code"], "not_your_turn");
    assert_eq!(folder.serve("--seat 1 --p2 random", &requests)[3]["error"]["code"], "turn_ended");
    assert_has(&folder.run("serve --seat 1").err, "nobody plays player 2");
    assert_eq!(
        folder.serve("--seat 2 --p2 random", &requests[3..])[0]["error"]["code"],
        "ai_controlled"
    );
}
