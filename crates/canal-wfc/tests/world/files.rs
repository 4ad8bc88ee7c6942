//! The `canal_region` format, and the command that writes it.

use canal_wfc::{Code, Config, Map, OddR, Report, World};
use serde_json::{Value, json};

use crate::{CANALS, Kind, kinds};

#[test]
fn a_region_reads_back_whole_and_its_config_makes_the_same_world() {
    for kind in kinds() {
        let map = kind.world(3).region(OddR::new(-1_000_003, -7), 9, 6).unwrap();
        let file = json!(map);
        assert_eq!(file["format"], Map::REGION_FORMAT);
        assert_eq!(file["from"], json!({"col": -1_000_003, "row": -7}));
        assert_eq!((&file["rows"][0]["q"], &file["rows"][0]["r"]), (&json!(-999_999), &json!(-7)));
        let (read, warnings) = Map::from_json_with_warnings(map.to_json()).unwrap();
        assert_eq!((&read, read.to_json(), warnings), (&map, map.to_json(), Report::new()));
        let again = World::new(read.tileset(), read.config()).unwrap();
        assert_eq!(again.region(read.origin().unwrap(), 9, 6).unwrap(), map, "{}", kind.name);
    }
}

#[test]
fn the_keys_of_a_boundary_change_nothing() {
    let kind = Kind::shipped("waterways");
    let text = r#"{"radius": 3, "rim": ["bank"], "require_entry_exit_path": false,
                   "auto_select_boundary_ports": false}"#;
    let (config, _) = Config::from_json_for_world(&kind.tiles, text).unwrap();
    let [plain, other] = [kind.world(1), World::new(&kind.tiles, &config).unwrap()]
        .map(|world| world.region(OddR::new(0, 0), 30, 30).unwrap());
    assert!(plain.cells().eq(other.cells()));
}

#[test]
fn a_spoilt_region_is_refused_at_the_place() {
    let tiles = crate::notation::set(&format!("{CANALS} end=WBBBBB"));
    let variants = [("land", 0), ("end", 0), ("end", 3)];
    let row = |r: i32, q: i32| json!({"r": r, "q": q, "cells": [0, 0, 0, 0]});
    let dry = json!({
        "format": "canal_region", "version": 1, "from": {"col": -10, "row": -1},
        "tileset": tiles, "config": {"width": 4, "height": 3},
        "variants": variants.map(|(tile, rotation)| json!({"tile": tile, "rotation": rotation})),
        "rows": [row(-1, -9), row(0, -10), row(1, -10)],
    });
    let fault = |pointer: &str, value: Value| {
        let mut file = dry.clone();
        *file.pointer_mut(pointer).unwrap() = value;
        let report = Map::from_json(file.to_string()).err()?;
        let first = report.errors().next().unwrap();
        Some((first.code(), first.path().to_owned()))
    };
    let at = |code: Code, path: &str| Some((code, path.to_owned()));
    // Ponds on the edge may be joined outside; one in the middle is not.
    assert_eq!(fault("/rows/1/cells", json!([2, 0, 0, 1])), None);
    assert_eq!(
        fault("/rows/1/cells", json!([0, 1, 2, 0])),
        at(Code::BrokenRule, "$.rows[1].cells[1]")
    );
    assert_eq!(fault("/rows/1/cells/2", json!(1)), at(Code::BrokenRule, "$.rows[1].cells[2]"));
    assert_eq!(fault("/from/col", json!(-9)), at(Code::OutOfRange, "$.rows[0].cells[0]"));
    assert_eq!(fault("/from/col", json!(100_000_000)), at(Code::OutOfRange, "$.from"));
    assert_eq!(fault("/config/width", json!(5)), at(Code::Missing, "$.rows"));
    assert_eq!(fault("/config", json!({"radius": 2})), at(Code::Conflict, "$.config.shape"));
    assert_eq!(fault("/config", json!({"wrap": "both"})), at(Code::Conflict, "$.config.wrap"));
}

#[cfg(feature = "cli")]
#[test]
fn the_command_gives_the_library_s_region_and_the_others_read_it() {
    let folder = tempfile::TempDir::new().unwrap();
    let run = |line: &str| {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_canal-wfc"));
        let output = command.args(line.split(' ')).current_dir(&folder).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code().unwrap(), said)
    };
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let region = Kind::shipped("countryside").world(7).region(OddR::new(-9_000_000, -41), 40, 9);
    let region = region.unwrap().to_json();
    for threads in [1, 2] {
        let line = format!("world --seed 7 --from -9000000,-41 --size 40x9 --threads {threads}");
        assert!(run(&line) == (0, region.clone()), "{line}");
    }
    write("r.json", &region);
    write(
        "far.json",
        r#"{"biomes": [{"around": {"q": 900, "r": 0}, "radius": 3, "multipliers": {"wood": 9}}]}"#,
    );
    write("holes.json", "{\n\"holes\": [{\"q\": 1, \"r\": 1}]}");
    for (line, code, said) in [
        ("check r.json", 0, "valid: 40x9 rectangle from"),
        ("render r.json", 0, "<svg"),
        ("render r.json --tiled r.tmj --placements -", 0, "\"col\": -9000000"),
        ("regenerate r.json --around 0,0", 1, "cannot be regenerated"),
        ("world --from 0,0 --size 2x2 --config far.json --strict", 0, "canal_region"),
        ("world --from 0,0 --size 2x2 --config holes.json", 1, "$.holes (line 2"),
        ("world --from 0,0 --size 0x2", 1, "sides from 1 to 4096"),
        ("world --from 0 --size 2x2", 2, "a column and a row"),
    ] {
        let found = run(line);
        assert!(found.0 == code && found.1.contains(said), "{line}: {found:.300?}");
    }
}
