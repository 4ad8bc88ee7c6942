//! The `eclipse-map` command, run as a bot in another language would run it.
#![cfg(feature = "cli")]

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

struct Run {
    code: i32,
    out: String,
    err: String,
}

/// Runs the words of `line`, then `more`, in `folder`, with `input` on standard input.
fn run_in(folder: &std::path::Path, line: &str, more: &[&str], input: &str) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_eclipse-map"))
        .current_dir(folder)
        .args(line.split_whitespace().chain(more.iter().copied()))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // A command that fails early need not read its input.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: output.status.code().unwrap(), out, err }
}

fn run(line: &str, input: &str) -> Run {
    run_in(&std::env::temp_dir(), line, &[], input)
}

#[track_caller]
fn text(line: &str, input: &str) -> String {
    let run = run(line, input);
    assert_eq!(run.code, 0, "{line}: {}", run.err);
    run.out
}

#[track_caller]
fn value(line: &str, input: &str) -> Value {
    serde_json::from_str(&text(line, input)).unwrap()
}

#[track_caller]
fn apply(galaxy: &str, action: &Value) -> String {
    text(&format!("apply - --action {action}"), galaxy)
}

#[track_caller]
fn fails(line: &str, input: &str, code: i32, words: &str) {
    let run = run(line, input);
    assert_eq!((run.code, run.out.as_str()), (code, ""), "{line}: {}", run.err);
    assert!(run.err.contains(words), "{line}: {}", run.err);
}

#[test]
fn a_bot_plays_a_whole_map_and_undoes_it() {
    let start = text("new --species planta,draco --seed 4", "");
    let (mut galaxy, mut steps) = (start.clone(), 0);
    loop {
        let before = steps;
        for player in [1, 2, 1, 2].repeat(2) {
            let actions =
                value(&format!("actions - --player {player} --faced --distinct"), &galaxy);
            let mut exploring = actions.as_array().unwrap().iter();
            let wanted = |a: &&Value| a["type"] == "explore" || a["disc"] == true;
            let fallback = actions.get(0).filter(|action| action["type"] == "place");
            if let Some(action) = exploring.find(wanted).or(fallback) {
                galaxy = apply(&galaxy, action);
                steps += 1;
            }
        }
        if steps == before {
            break;
        }
    }
    assert!(steps >= 20, "{steps}");
    assert!(text("check - --strict", &galaxy).contains("a valid eclipse_galaxy"));
    assert_eq!(text(&format!("undo - --steps {steps}"), &galaxy), start);
    fails("undo -", &start, 1, "nothing to undo");
}

#[test]
fn a_table_is_followed_by_naming_tiles() {
    let setup = r#"{"seats": ["hydran", {"species": "orion", "start": 210}], "guardians": []}"#;
    let zone = json!({"q": 3, "r": 0});
    let actions = json!([
        {"type": "explore", "player": 1, "zone": zone, "tiles": [305]},
        {"type": "place", "player": 1, "tile": 305, "wormholes": ["E", "NW", "W"]},
        {"type": "remove", "at": zone, "piece": "ancient"},
        {"type": "place_disc", "player": 1, "at": zone},
    ]);
    let galaxy = apply(&text("new --setup -", setup), &actions);
    let view = value("view -", &galaxy);
    assert_eq!(
        ["tile", "rotation", "owner"].map(|key| view["sectors"][3][key].clone()),
        [305, 3, 1]
    );
    assert_eq!(view["stacks"]["outer"]["size"], 4);
    let odds = value("odds - --player 1 --zone 4,0", &galaxy);
    assert_eq!(
        odds[0]["ancients"],
        json!({"numerator": 3, "denominator": 17, "value": 3.0 / 17.0})
    );
    let reach = value("reach - --to 3,0 --moves 1", &galaxy);
    assert_eq!(reach[0]["route"], json!([{"q": 2, "r": 0}, zone]));
    assert_eq!(value("reach - --to 3,0 --threats", &galaxy), json!([]));
}

#[test]
fn a_companion_app_names_zones_reads_outcomes_corrects_and_tallies() {
    let start = text("new --species draco,orion", "");
    let actions = json!([
        {"type": "explore", "player": 1, "zone": 102, "one_at_a_time": true, "tile": 104},
        {"type": "draw_second", "player": 1, "tile": 110},
        {"type": "place", "player": 1, "tile": 110, "rotation": 0, "disc": true},
        {"type": "swap", "at": "102", "tile": 107},
        {"type": "add", "at": 102, "piece": "monolith"},
    ]);
    let answer = value(&format!("apply - --json --action {actions}"), &start);
    assert_eq!(answer["outcomes"][1]["drawn"], json!([110]));
    assert_eq!(answer["outcomes"][2]["took_discovery"], true);
    let galaxy = answer["galaxy"].to_string();
    let tally = &value("tally - --json", &text("view -", &galaxy))["players"][0];
    let keys = ["id", "sectors", "sector_points", "monoliths", "monolith_points", "artifacts"];
    assert_eq!(keys.map(|key| tally[key].clone()), [1, 2, 6, 1, 3, 2]);
    assert!(text("tally -", &galaxy).contains("sector points        6      3\n"));
    assert_eq!(text("undo - --steps 5", &galaxy), start);

    let refused = run(r#"apply - --json --action {"type":"take_back","at":"GC"}"#, &galaxy);
    let answer: Value = serde_json::from_str(&refused.out).unwrap();
    assert_eq!((refused.code, &answer["refused"]["code"]), (1, &json!("fixed_tile")));
    let line = r#"apply - --layout legacy --action {"type":"take_back","at":215}"#;
    fails(line, &galaxy, 1, "$.at (line 1, column 26): the layout \"legacy\" has no zone 215");
}

#[test]
fn a_view_answers_as_its_galaxy_does_and_deals_one_like_it() {
    let galaxy = text("new --players 3 --seed 9", "");
    let view = text("view -", &galaxy);
    let dealt = text("deal - --seed 10", &view);
    assert_ne!(dealt, galaxy);
    for line in [
        "view -",
        "actions - --player 2",
        "odds - --player 2 --table",
        "reach - --player 2",
        "render - --player 2",
    ] {
        assert_eq!(
            [text(line, &view), text(line, &dealt)],
            [text(line, &galaxy), text(line, &galaxy)]
        );
    }
}

#[test]
fn check_names_the_cell_and_exits_with_one() {
    type Edit = fn(&mut Value);
    let edits: [(Edit, &str); 7] = [
        (|f| f["sectors"][2]["q"] = json!(2), "[geometry at (2, 0)]"),
        (|f| f["sectors"][1]["q"] = json!(9), "[geometry at (9, 0)]"),
        (|f| f["stacks"]["middle"]["draw"][0] = json!(226), "[tile_placement at (2, 0)]"),
        (|f| f["sectors"][1]["wormholes"] = json!([1]), "[connections at (2, 0)]"),
        (|f| f["sectors"][1]["rotation"] = json!(0), "[starting_sectors at (2, 0)]"),
        (|f| f["sectors"][1]["rotation"] = json!(9), "[file at (2, 0)]"),
        (|f| drop(f["sectors"].as_array_mut().unwrap().remove(0)), "[geometry at (0, 0)]"),
    ];
    for (edit, tag) in edits {
        let mut file = value("simulate --players 2", "");
        edit(&mut file);
        let found = run("check -", &file.to_string());
        assert!(found.code == 1 && found.out.contains(tag), "{tag}: {}", found.out);
        let verdict: Value =
            serde_json::from_str(&run("check - --json", &file.to_string()).out).unwrap();
        assert_eq!(verdict["valid"], false);
        assert!(
            verdict["findings"].as_array().unwrap().iter().any(|found| found["cell"]["r"] == 0)
        );
    }
    let galaxy = text("new --seed 1", "");
    assert!(text("check - --layout regular", &galaxy).contains("has no id 226"));
    assert_eq!(run("check - --layout regular --strict", &galaxy).code, 1);
}

#[test]
fn check_tells_the_other_files_apart() {
    for (name, format) in [("new-dawn", "tiles"), ("species", "species"), ("legacy", "layout")] {
        let mut file = value(&format!("data {name}"), "");
        file.as_object_mut().unwrap().remove("format");
        assert!(
            text("check - --strict", &file.to_string())
                .contains(&format!("a valid eclipse_{format}"))
        );
    }
    assert!(text("check -", r#"{"players": 3}"#).contains("a valid eclipse_setup"));
}

#[test]
fn bad_input_gets_a_clear_error_and_leaves_the_file_alone() {
    fails("new --players 7", "", 1, "a game has 2 to 6 players, not 7");
    fails("new --species planta,planta", "", 1, "cannot share the home tile 226");
    fails("new --species drako,planta", "", 1, "did you mean \"draco\"?");
    fails("new --edition third", "", 2, "new_dawn, second_dawn");
    fails("new --svg -", "", 2, "two results would go to standard output");
    fails("zone --bogus", "", 2, "unknown flag");
    fails("zone 215 --layout legacy", "", 1, "has no zone 215");
    fails("actions - --player 5", &text("new --seed 1", ""), 1, "there is no player 5");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    fs::write(&file, text("new --seed 1", "")).unwrap();
    let explore = |q| json!({"type": "explore", "player": 1, "zone": {"q": q, "r": 0}});
    for (action, words) in [
        (explore(2), "the zone (2, 0) is occupied by tile 226"),
        (json!({"type": "place", "player": 1, "tile": 101, "rotation": 9}), "from 0 to 5, found 9"),
        (json!([explore(1), explore(3)]), "action 2 of 2"),
    ] {
        let line = "apply game.json --out game.json --action";
        let run = run_in(folder.path(), line, &[&action.to_string()], "");
        assert!(run.code == 1 && run.err.contains(words), "{}", run.err);
        assert_eq!(fs::read_to_string(&file).unwrap(), text("new --seed 1", ""));
    }
}

#[test]
fn a_picture_never_replaces_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    fs::write(&file, text("new --seed 1", "")).unwrap();
    for line in
        ["render game.json --svg ./game.json", "new --seed 2 --out game.json --svg ./game.json"]
    {
        assert_eq!(run_in(folder.path(), line, &[], "").code, 2, "{line}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text("new --seed 1", ""));
    }
}

#[test]
fn own_files_and_flags_combine() {
    let folder = tempfile::tempdir().unwrap();
    let mut tiles = value("data second-dawn", "");
    (tiles["edition"], tiles["outer_stack"]) = (json!("house"), json!([3, 3, 3, 3, 3]));
    let species = json!({"species": [{"id": "nomads", "homes": [221]}]});
    fs::write(folder.path().join("tiles.json"), tiles.to_string()).unwrap();
    fs::write(folder.path().join("species.json"), species.to_string()).unwrap();
    let line =
        "new --setup - --tiles tiles.json --species-file species.json --players 3 --svg a/b.svg";
    let run = run_in(folder.path(), line, &[], r#"{"seats": ["draco", "nomads"]}"#);
    let galaxy: Value = serde_json::from_str(&run.out).expect(&run.err);
    assert_eq!(
        [&galaxy["edition"], &galaxy["players"][1]["species"], &galaxy["players"][2]["species"]],
        ["house", "nomads", "planta"]
    );
    assert_eq!(galaxy["stacks"]["outer"]["draw"].as_array().unwrap().len(), 3);
    assert_eq!(
        fs::read_to_string(folder.path().join("a/b.svg")).unwrap(),
        text("render -", &run.out)
    );
}

#[test]
fn zones_are_looked_up_both_ways() {
    assert_eq!(value("zone 201", "")["r"], -2);
    assert_eq!(value("zone center --layout legacy", "")["id"], "GC");
    assert_eq!(value("zone -2,1 --layout legacy", "")["ids"], json!([209, 228]));
    assert_eq!(value("zone --layout legacy 1,1", "")["id"], Value::Null);
}

#[test]
fn every_command_has_an_example() {
    for command in
        "new simulate actions apply undo view deal odds reach battle tally check render zone data schema"
            .split(' ')
    {
        let help = text(&format!("{command} --help"), "");
        assert!(
            help.split_once("Example").unwrap().1.contains(&format!("eclipse-map {command}")),
            "{help}"
        );
    }
}

#[test]
fn a_new_galaxy_takes_a_seed_from_the_system_and_records_it() {
    for command in ["new", "simulate"] {
        let [first, second] = [(); 2].map(|()| value(command, ""));
        assert_ne!(first["random"], second["random"]);
        let seed = first["random"]["seed"].as_str().unwrap();
        assert_eq!(value(&format!("{command} --seed {seed}"), ""), first);
    }
    let largest = u64::MAX.to_string();
    let galaxy = value(&format!("new --seed {largest}"), "");
    assert_eq!(galaxy["random"]["seed"], largest);
    let [first, second] = [(); 2].map(|()| run("deal -", &galaxy.to_string()));
    assert_ne!(first.out, second.out);
    let flag = first.err.strip_prefix("dealt with ").unwrap();
    assert_eq!(text(&format!("deal - {flag}"), &galaxy.to_string()), first.out);
}

#[test]
fn no_result_replaces_a_game_under_way_unless_forced() {
    let folder = tempfile::tempdir().unwrap();
    let (file, fresh) = (folder.path().join("game.json"), text("new --seed 1", ""));
    let edit = json!({"type": "score", "player": 1, "ambassadors": 1});
    let (played, other) = (apply(&fresh, &edit), apply(&text("new --seed 2", ""), &edit));
    let replaces = |old: &str, line: &str, input: &str| {
        fs::write(&file, old).unwrap();
        let run = run_in(folder.path(), line, &[], input);
        let is_whole = fs::read_to_string(&file).unwrap() == old;
        assert_eq!(is_whole, run.err.contains("add --force"), "{line}: {}", run.err);
        assert_eq!(is_whole, run.code != 0);
        !is_whole
    };
    for command in [
        "new --out",
        "new --svg",
        "simulate --out",
        "deal - --out",
        "undo - --out",
        &format!("apply - --action {edit} --out"),
        "view - --out",
        "tally - --out",
        "render - --svg",
        "data species --out",
        "schema --out",
    ] {
        assert!(!replaces(&played, &format!("{command} game.json"), &other), "{command}");
        assert!(replaces(&played, &format!("{command} game.json --force"), &other), "{command}");
        assert!(replaces(&fresh, &format!("{command} game.json"), &other), "{command}");
    }
    let guess = text("deal - --seed 1", &text("simulate --seed 1", ""));
    assert!(!replaces(&guess, "new --out game.json", ""));
    assert!(replaces(&guess, "deal - --out game.json", &other));
    assert!(!replaces(&played[..played.len() / 2], "new --out game.json", ""));
    assert!(replaces(&played, "undo - --out game.json", &played));
}

#[test]
fn a_battle_comes_from_a_file_or_from_a_galaxy() {
    let file = r#"{"attacker": {"ships": [{"class": "cruiser"}]}, "defender": {"ships": [{"class": "ancient"}]}}"#;
    assert_eq!(
        text("battle -", file),
        "attacker wins: 17.0%\n   1 cruiser      left, at least  1:  17.0%\n\
         defender wins: 83.0%\n   1 ancient      left, at least  1:  83.0%\nexact\n"
    );
    assert!(
        text("battle - --budget 0 --samples 100", file).contains("not exact: from 100 battles")
    );
    assert!(text("check -", file).contains("a valid eclipse_battle"));
    fails(
        "battle -",
        &file.replace("cruiser\"", "cruiser\", \"hul\": 3"),
        1,
        "did you mean \"hull\"",
    );

    let actions = json!([
        {"type": "explore", "player": 1, "zone": 102, "tile": 101},
        {"type": "place", "player": 1, "tile": 101, "rotation": 1},
        {"type": "blueprint", "player": 1, "class": "interceptor", "initiative": 2, "hull": 1, "computer": 1},
    ]);
    let galaxy = apply(&text("new --species hydran,orion", ""), &actions);
    let line = "battle - --player 1 --from 2,0 --at 1,0";
    let wins = value("battle - --json", file)["attacker_wins"].clone();
    assert_eq!(value(&format!("{line} --json"), &text("view -", &galaxy))["attacker_wins"], wins);
    assert_eq!(
        value("battle - --json", &text(&format!("{line} --ships"), &galaxy))["attacker_wins"],
        wins
    );
    let odds = value("odds - --player 1 --from 2,0 --zone 3,0", &galaxy);
    assert_eq!(odds[0]["encounters"][0], json!({"ancients": 1, "wins": wins, "exact": true}));
    fails("battle -", &galaxy, 2, "needs --player and --at");
}

#[test]
fn the_tally_of_a_galaxy_has_the_whole_score_and_a_view_only_its_own() {
    let sheets =
        [1, 2].map(|player| json!({"type": "score", "player": player, "reputation": [2, 4]}));
    let galaxy = apply(&text("new --species hydran,orion", ""), &json!(sheets));
    let totals = |line: &str, file: &str| {
        let tally = value(line, file);
        [0, 1].map(|index| tally["players"][index]["score"]["total"].clone())
    };
    assert_eq!(totals("tally - --json", &galaxy), [9, 9]);
    assert_eq!(totals("tally - --json --player 2", &galaxy), [3, 9]);
    assert_eq!(totals("tally - --json", &text("view - --player 1", &galaxy)), [9, 3]);
    assert_eq!(totals("tally - --json", &text("view -", &galaxy)), [3, 3]);
}

#[test]
fn every_key_of_every_schema_is_described_and_names_are_offered() {
    fn undescribed(schema: &Value, found: &mut Vec<String>) {
        for (key, it) in schema["properties"].as_object().into_iter().flatten() {
            let is_header = ["format", "version", "$schema", "type"].contains(&key.as_str());
            found.extend(Some(key.clone()).filter(|_| !is_header && it["description"].is_null()));
        }
        let parts = schema.as_object().into_iter().flat_map(|object| object.values());
        parts.chain(schema.as_array().into_iter().flatten()).for_each(|it| undescribed(it, found));
    }
    let formats = text("schema", "");
    assert_eq!(formats.lines().count(), 7);
    for format in formats.lines() {
        let (mut schema, mut found) = (value(&format!("schema {format}"), ""), Vec::new());
        // A cell is the same in every game's files.
        schema["definitions"]["Hex"] = Value::Null;
        undescribed(&schema, &mut found);
        assert_eq!(found, [""; 0], "{format}");
    }
    let setup = value("schema setup", "");
    assert!(setup["definitions"]["Seat"].to_string().contains(r#""enum":["planta","eridani","#));
    assert!(setup["properties"]["edition"].to_string().contains(r#"["new_dawn","second_dawn"]"#));
}
