//! The same keys from the command line.
#![cfg(feature = "cli")]

use std::process::Command;

use canal_wfc::{Hex, Map};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cases::{SLOPES, UNREAL_CONFIG, UNREAL_TILES};
use crate::mixed::request;
use crate::notation::set;
use crate::referee::Referee;
use crate::solver;

/// The exit code, stdout and stderr of a command in a folder with these files.
fn run(line: &str, files: &[(&str, &Value)]) -> (i32, String, String) {
    let folder = TempDir::new().unwrap();
    for (name, value) in files {
        std::fs::write(folder.path().join(name), value.to_string()).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_canal-wfc"));
    let output = command.args(line.split(' ')).current_dir(&folder).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[test]
fn a_config_file_gives_the_library_s_map() {
    let (tiles, config) = request("everything");
    let (_, out, err) = run(
        "generate --tiles t --config c --seed 4 --svg map.svg",
        &[("t", &tiles), ("c", &config)],
    );
    assert_eq!(out, solver(&tiles, &config).solve(4).unwrap().to_json(), "{err}");
}

#[test]
fn flags_override_the_set_s_defaults() {
    let (mut tiles, _) = request("staircase");
    tiles["defaults"] =
        json!({"levels": 6, "wrap": "both", "waypoints": [{"q": 1, "r": 1}], "rim": ["bank"]});
    let line = "generate --tiles t --size 20x12 --levels 2 --wrap east_west --waypoint -2,8 --waypoint 9,3 --min-path-length 35";
    let (code, out, err) = run(line, &[("t", &tiles)]);
    assert_eq!(code, 0, "{err}");
    let meant = json!({"width": 20, "height": 12, "levels": 2, "wrap": "east_west", "rim": ["bank"],
        "waypoints": [{"q": -2, "r": 8}, {"q": 9, "r": 3}], "min_path_length": 35});
    let map: Value = out.parse().unwrap();
    assert!(meant.as_object().unwrap().iter().all(|(key, value)| map["config"][key] == *value));
    assert_eq!(Referee::new(&tiles, &meant).judge(&map), Ok(()));
}

#[test]
fn regenerate_takes_pins_and_biomes_from_a_config() {
    let (tiles, config) = request("staircase");
    let map = solver(&tiles, &config).solve(1).unwrap();
    let centre = map.path().unwrap()[map.path().unwrap().len() / 2];
    let extra = json!({"biomes": [{"cells": [centre], "never": ["#wet"]}]});
    let line = format!("regenerate m --around {},{} --radius 6 --config c", centre.q, centre.r);
    let (_, out, err) = run(&line, &[("m", &json!(map)), ("c", &extra)]);
    let redone = Map::from_json(&out).expect(&err);
    assert!(
        !redone.get(centre).unwrap().tile().is_wet()
            && redone.get(Hex::ORIGIN) == map.get(Hex::ORIGIN)
    );
    assert_eq!(Referee::new(&tiles, &config).judge(&json!(redone)), Ok(()));
}

#[test]
fn what_the_solver_gives_up_is_said_on_stderr() {
    let (tiles, middle) = (set("land=BBBBBB straight=WBBWBB"), json!({"q": 2, "r": 0}));
    let config = json!({"width": 5, "height": 1, "entry_port": {"q": 0, "r": 0, "direction": "west"},
        "biomes": [{"cells": [middle], "multipliers": {"straight": 0}}]});
    let files = [("t", &tiles), ("c", &config)];
    for (flags, expected) in [("", 0), (" --strict", 1), (" --strategy grown --strict", 1)] {
        let (code, _, err) = run(&format!("generate --tiles t --config c{flags}"), &files);
        assert!(code == expected && err.contains("0 was overruled in 1 cell"), "{flags}: {err}");
    }
    let report: Value =
        run("batch --tiles t --config c --seeds 1..4 --json", &files).1.parse().unwrap();
    assert_eq!(report["warnings"], json!({"biome_overruled": 4}));
}

#[test]
fn a_dry_set_needs_no_flag() {
    assert_eq!(run("generate --tiles t", &[("t", &set(SLOPES))]).0, 0);
}

#[test]
fn unreal_s_files_make_a_map() {
    let [tiles, config] = [UNREAL_TILES, UNREAL_CONFIG].map(|text| text.parse::<Value>().unwrap());
    let (_, out, err) = run("generate --tiles t --config c", &[("t", &tiles), ("c", &config)]);
    assert_eq!(
        out.parse::<Value>().expect(&err)["entry"],
        json!({"q": 0, "r": 3, "direction": "west"})
    );
}

#[test]
fn csv_has_a_row_for_each_seed_and_keeps_names_as_text() {
    let mut tiles = set("land=BBBBBB straight=WBBWBB bend=WBWBBB");
    (tiles["tiles"][0]["id"], tiles["tiles"][1]["id"]) = ("=1+1".into(), "a,\"b\"\u{1b}".into());
    let (_, out, _) =
        run("batch --tiles t --size 8x8 --seeds 5..7 --csv --threads 2", &[("t", &tiles)]);
    let lines: Vec<&str> = out.lines().collect();
    assert!(lines[0].contains(r#",tile:=1+1,"tile:a,""b"""#) && !out.contains('\u{1b}'), "{out}");
    for (line, seed) in lines[1..].iter().zip(5..) {
        let map = solver(&tiles, &json!({"width": 8, "height": 8})).solve(seed).unwrap();
        let counts: Vec<String> = map.tile_counts().iter().map(|(_, n)| n.to_string()).collect();
        assert!(
            line.starts_with(&format!("{seed},solved,")) && line.ends_with(&counts.join(",")),
            "{line}"
        );
    }
    assert_eq!(lines.len(), 4);
    let (code, out, _) = run("batch --size 4x4 --min-path-length 99 --seeds 1..1 --csv", &[]);
    assert!(code == 0 && out.contains("\n1,impossible,min_path_length,"), "{out}");
}
