//! The command, run as a user would.
#![cfg(feature = "cli")]

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use canal_wfc::{Config, Hex, Map, Shape, TileSet};
use serde_json::Value;
use tempfile::TempDir;

struct Folder(TempDir);

struct Outcome {
    code: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, line: &str, input: &str) -> Outcome {
        let mut command = Command::new(env!("CARGO_BIN_EXE_canal-wfc"));
        command.args(line.split_whitespace()).current_dir(&self.0);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { code: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn ok(&self, line: &str) -> String {
        let Outcome { code, out, err } = self.run(line, "");
        assert_eq!((code, &err[..]), (0, ""), "{line}");
        out
    }
}

#[test]
fn generate_gives_the_library_s_map_and_flags_override_the_config() {
    let folder = Folder::new();
    let expected = |tiles, config| canal_wfc::generate(&tiles, &config).unwrap().to_json();
    assert_eq!(folder.ok("generate"), expected(TileSet::waterways(), Config::default()));
    // The port is outside the file's own grid, and inside the one that the flag asks for.
    folder.write(
        "c.json",
        r#"{"width": 2, "seed": 9, "exit_port": {"q": 5, "r": 0, "direction": "E"}}"#,
    );
    let map = Map::from_json(folder.ok("generate --tiles v0 --config c.json --size 6x4 --seed 3"))
        .unwrap();
    assert_eq!((map.config().shape(), map.config().seed()), (Shape::rectangle(6, 4), 3));
    assert_eq!(map.exit().unwrap().cell, Hex::new(5, 0));
}

#[test]
fn a_map_can_be_checked_regenerated_and_drawn() {
    let folder = Folder::new();
    folder.ok("generate --radius 4 --out m.json --svg a.svg --png a.png --tiled t/a.tmj --placements p.json --flat");
    assert!(folder.ok("check m.json").starts_with("valid: hexagon of radius 4"));
    assert_eq!(folder.ok("render m.json --flat").as_bytes(), folder.read("a.svg"));
    assert!(
        ["a.png", "t/a.tiles.png"].iter().all(|name| folder.read(name).starts_with(b"\x89PNG"))
    );
    assert_eq!(
        serde_json::from_slice::<Value>(&folder.read("p.json")).unwrap()["orientation"],
        "flat"
    );
    let redone = folder.ok("regenerate m.json --around -2,1 --radius 2 --seed 5");
    assert_ne!(redone.as_bytes(), folder.read("m.json"));
    assert_eq!(folder.run("check -", &redone).code, 0);

    let broken = redone.replace("\"counts\": []", r#""counts": [{"tile": "basin", "min": 60}]"#);
    let Outcome { code, err, .. } = folder.run("check -", &broken);
    assert!(code == 1 && err.contains("at least 60"), "{err}");
    let Outcome { code, out, .. } = folder.run("check - --json", &broken);
    assert_eq!((code, &serde_json::from_str::<Value>(&out).unwrap()["valid"]), (1, &false.into()));
}

#[test]
fn tiled_refers_to_the_designer_s_images_from_the_map_s_folder() {
    let folder = Folder::new();
    let tiles = TileSet::v0()
        .to_json()
        .replace("\"id\": \"solid_bank\"", "\"image\": \"art/a.png\", \"id\": \"solid_bank\"");
    folder.write("set/tiles.json", tiles);
    let line = "generate --tiles set/tiles.json --size 4x4 --tiled out/m.tmj --no-bake --strict";
    let Outcome { code, err, .. } = folder.run(line, "");
    assert!(code == 1 && err.contains("solid_bank") && err.contains("a.png"), "{err}");
    folder.ok("generate --size 2x1 --plain --png set/art/a.png");
    folder.ok(line);
    let file: Value = serde_json::from_slice(&folder.read("out/m.tmj")).unwrap();
    assert_eq!(file["tilesets"][1]["tiles"][0]["image"], "../set/art/a.png");
    assert_eq!(file["tilewidth"], file["tilesets"][1]["tiles"][0]["imagewidth"]);
}

#[test]
fn a_batch_does_not_depend_on_the_number_of_threads() {
    let report = |threads: u32| {
        let line = format!("batch --size 8x8 --seeds 1..60 --json --threads {threads}");
        let mut report: Value = serde_json::from_str(&Folder::new().ok(&line)).unwrap();
        assert!(report["seconds"].take().is_f64());
        report
    };
    assert_eq!(report(1), report(3));
    assert_eq!((&report(1)["solved"], &report(1)["failed"]), (&60.into(), &0.into()));
}

#[test]
fn a_batch_writes_what_generate_would_for_each_seed_and_counts_the_route_s_locks() {
    let folder = Folder::new();
    let request = "--tiles countryside --size 20x12";
    let table =
        folder.ok(&format!("batch {request} --seeds 3..5 --out-dir d --svg --tiled tmj --csv"));
    folder.ok(&format!("generate {request} --seed 4 --out d/a.json --svg d/a.svg"));
    assert_eq!(folder.read("d/4.json"), folder.read("d/a.json"));
    assert_eq!(folder.read("d/4.svg"), folder.read("d/a.svg"));
    let column = table.lines().next().unwrap().split(',').position(|name| name == "locks").unwrap();
    for (row, seed) in table.lines().skip(1).zip(3..) {
        let map = Map::from_json(folder.read(&format!("d/{seed}.json"))).unwrap();
        let on_route = map.path().unwrap().iter().map(|&cell| map.get(cell).unwrap().tile().id());
        let locks = on_route.filter(|id| id.starts_with("lock") || id.starts_with("flight"));
        assert_eq!(row.split(',').nth(column).unwrap(), locks.count().to_string());
        let tiled: Value = serde_json::from_slice(&folder.read(&format!("d/{seed}.tmj"))).unwrap();
        assert_eq!(tiled["tilesets"][0]["image"], "tiles.png");
    }
    assert!(folder.read("d/tiles.png").starts_with(b"\x89PNG"));

    folder.write("d/9.json", "{}");
    let Outcome { code, err, .. } =
        folder.run("batch --config d/9.json --seeds 8..9 --out-dir d", "");
    assert!(code == 2 && err.contains("is an input"), "{err}");
    assert!(folder.read("d/9.json") == b"{}" && !folder.0.path().join("d/8.json").exists());
}

#[test]
fn strict_refuses_a_solver_s_warning_in_every_command() {
    let folder = Folder::new();
    // Water can leave only beside the entry, so the ports cannot be far apart.
    let holes: Vec<Value> = (0..9).map(|r| serde_json::json!({"q": 3 - r / 2, "r": r})).collect();
    let config = serde_json::json!({"width": 24, "height": 9, "holes": holes,
        "entry_port": {"q": 0, "r": 0, "direction": "west"}});
    folder.write("c.json", config.to_string());
    for strategy in ["connected", "grown"] {
        let request = format!("--config c.json --strategy {strategy}");
        let Outcome { code, err, .. } = folder.run(&format!("generate {request}"), "");
        assert!(code == 0 && err.starts_with("warning: "), "{strategy}: {err}");
        for line in ["generate --out d/1.json", "batch --seeds 1 --out-dir d"] {
            assert_eq!(folder.run(&format!("{line} {request} --strict"), "").code, 1, "{line}");
            assert!(!folder.0.path().join("d").exists());
        }
    }
}

#[test]
fn a_config_names_its_tiles_from_its_own_folder_and_a_flag_overrides_it() {
    let folder = Folder::new();
    folder.write("levels/sets/mine.json", TileSet::v0().to_json().replace("\"v0\"", "\"mine\""));
    folder.write("levels/own.json", r#"{"tiles": "sets/mine.json"}"#);
    folder.write("levels/shipped.json", r#"{"tiles": "waterways"}"#);
    for (line, name) in [
        ("generate --config levels/own.json", "mine"),
        ("generate --config levels/own.json --tiles waterways", "waterways"),
        ("world --from 0,0 --config levels/shipped.json", "waterways"),
    ] {
        let map = Map::from_json(folder.ok(&format!("{line} --size 8x8"))).unwrap();
        assert_eq!(map.tileset().name(), name, "{line}");
    }
    assert_eq!(
        folder.run("generate --config levels/own.json -o levels/sets/mine.json", "").code,
        2
    );
}

#[test]
fn a_flat_map_of_a_size_is_upright_and_stays_flat() {
    let folder = Folder::new();
    folder.ok("generate --tiles v0 --flat --size 9x5 --out m.json");
    folder.ok("render m.json --tiled m.tmj --placements p.json");
    let file: Value = serde_json::from_slice(&folder.read("m.tmj")).unwrap();
    assert!(file["width"] == 9 && file["height"] == 5 && file["staggeraxis"] == "x");
    assert!(file["layers"][0]["data"].as_array().unwrap().iter().all(|gid| gid != 0));
    assert!(String::from_utf8(folder.read("p.json")).unwrap().contains("odd_q"));
}

#[test]
fn mend_takes_pins_or_an_edited_copy_and_names_the_cells_that_change() {
    let folder = Folder::new();
    folder.ok("generate --size 16x12 --out m.json");
    folder.write("pins.json", r#"{"pins": [{"q": 5, "r": 5, "tile": "basin"}]}"#);
    let mut copy: Value = serde_json::from_slice(&folder.read("m.json")).unwrap();
    let variants = copy["variants"].as_array_mut().unwrap();
    variants.push(serde_json::json!({"tile": "basin", "rotation": 2}));
    copy["rows"][5]["cells"][7] = (variants.len() - 1).into();
    folder.write("copy.json", copy.to_string());
    for flag in ["--config pins.json", "--edited copy.json"] {
        let Outcome { code, out, err } = folder.run(&format!("mend m.json {flag}"), "");
        assert!(code == 0 && err.contains("(5, 5)"), "{flag}: {err}");
        assert_eq!(Map::from_json(out).unwrap().get(Hex::new(5, 5)).unwrap().tile().id(), "basin");
    }
    for line in ["mend m.json", "mend m.json --config pins.json --out pins.json"] {
        assert_eq!(folder.run(line, "").code, 2, "{line}");
    }
}

#[test]
fn a_world_keeps_the_regions_that_it_is_given() {
    let folder = Folder::new();
    folder.ok("world --tiles waterways --seed 2 --from 3,2 --size 6x4 --out a.json");
    folder.ok("world --tiles waterways --seed 3 --from 30,12 --size 5x5 --out b.json");
    let line = "world --tiles waterways --from 0,0 --size 40x20 --keep a.json --keep b.json";
    let world = Map::from_json(folder.ok(line)).unwrap();
    for kept in ["a.json", "b.json"].map(|name| Map::from_json(folder.read(name)).unwrap()) {
        assert!(kept.cells().all(|(cell, variant)| world.get(cell) == Some(variant)));
    }
    assert_eq!(folder.run(&format!("{line} --out b.json"), "").code, 2);
}

#[test]
fn schema_lists_and_prints_the_formats() {
    let folder = Folder::new();
    assert!(folder.ok("schema").lines().any(|name| name == "canal_tileset"));
    assert!(folder.ok("schema canal_tileset").contains("hex_in_image"));
}

#[test]
fn lint_and_describe_take_shipped_sets_and_files() {
    let folder = Folder::new();
    folder.ok("describe v0 --source --svg sheet.svg --out mine.json");
    assert_eq!(folder.ok("lint mine.json"), folder.ok("lint v0"));
    assert_eq!(
        (folder.run("lint v0 --strict", "").code, folder.ok("lint --strict")),
        (1, "no findings\n".into())
    );
    assert!(
        folder
            .ok("describe v0 --tile lock_gate --direction E")
            .contains("lock_gate at rotation 0, 3")
    );
}

#[test]
fn mistakes_get_a_message_and_the_right_exit_code() {
    let folder = Folder::new();
    folder.write("typo.json", r#"{"widht": 8}"#);
    let cases = [
        ("generate --size 0x5", 1, "width from 1 to 4096"),
        ("generate --size 1x1", 1, "impossible"),
        ("generate --tiles v0 --strategy baseline", 1, "out of budget after 8 attempts"),
        ("generate --tiles waterway", 1, "did you mean \"waterways\""),
        ("generate --config typo.json", 0, "did you mean \"width\""),
        ("generate --config typo.json --strict", 1, "did you mean \"width\""),
        ("check missing.json", 1, "cannot read missing.json"),
        ("describe v0 --tile lock_gat", 1, "did you mean \"lock_gate\""),
        ("generate --size big", 2, "such as 32x20"),
        ("generate --tiled a.tmx --no-bake --hex-size 10", 2, "--hex-size needs"),
        ("generate --flat", 2, "--placements"),
        ("batch --png", 2, "--out-dir"),
        ("batch --out-dir d --png a/b.png", 2, "ending"),
        ("generate --coordinates", 2, "--svg or --png"),
        ("generate --svg -", 2, "standard output"),
        ("generate --svg a --out ./a", 2, "two results"),
        ("regenerate m.json", 2, "--around"),
    ];
    for (line, expected, words) in cases {
        let Outcome { code, err, .. } = folder.run(line, "");
        assert!(code == expected && err.contains(words), "{line}: {code}: {err}");
    }
}

#[test]
fn every_command_s_help_has_an_example_and_the_sample_config_works() {
    let folder = Folder::new();
    for command in [
        "generate",
        "mend",
        "learn",
        "schema",
        "batch",
        "regenerate",
        "check",
        "render",
        "lint",
        "describe",
    ] {
        assert!(folder.ok(&format!("{command} --help")).contains(&format!("canal-wfc {command} ")));
    }
    for (command, line) in
        [("generate", "generate --strict --config -"), ("lint", "generate --strict --tiles -")]
    {
        let help = folder.ok(&format!("{command} --help"));
        assert_eq!(folder.run(line, &help[help.find('{').unwrap()..]).code, 0, "{command}");
    }
}
