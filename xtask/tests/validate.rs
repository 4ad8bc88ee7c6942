//! `cargo xtask validate` and `sync-data`, run as their users run them.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Runs xtask as if `root` were the checkout, and gives its exit code and all that it printed.
fn xtask(root: &Path, args: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_xtask"));
    command.args(args).current_dir(root).env("CARGO_MANIFEST_DIR", root.join("xtask"));
    let done = command.output().unwrap();
    let text = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
    (done.status.code().unwrap(), text.replace('\\', "/"))
}

fn folder_of(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// The checkout's data, with the copies that are made from it.
fn copy_of_data() -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    let tops = ["data", "crates", "LICENSE-MIT", "LICENSE-APACHE"];
    for entry in tops.iter().flat_map(|top| walkdir::WalkDir::new(checkout().join(top))) {
        let entry = entry.unwrap();
        if entry.file_type().is_file() && entry.path().extension().is_none_or(|end| end == "json") {
            let path = copy.path().join(entry.path().strip_prefix(checkout()).unwrap());
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::copy(entry.path(), path).unwrap();
        }
    }
    copy
}

#[test]
fn shipped_data_is_valid_and_every_copy_is_fresh() {
    let (code, text) = xtask(checkout(), &["validate", "--strict"]);
    assert!(code == 0 && text.contains("data/canal/v0.json: a valid canal_tileset"), "{text}");
}

#[test]
fn every_format_is_told_with_and_without_its_header() {
    for schema in fs::read_dir(checkout().join("data/schemas")).unwrap() {
        let name = schema.unwrap().file_name().into_string().unwrap();
        let format = name.trim_end_matches(".schema.json");
        if format == "canal_placements" {
            continue;
        }
        let game = format.split('_').next().unwrap();
        let sample =
            |release| checkout().join(format!("tests/released/{release}/{game}/{format}.json"));
        let text = ["v1", "v2", "v3"]
            .into_iter()
            .find_map(|v| fs::read_to_string(sample(v)).ok())
            .unwrap();
        let bare = text.replacen(&format!("\"format\": \"{format}\","), "", 1);
        assert_ne!(text, bare);
        let folder = folder_of(&[("with", &text), ("without", &bare)]);
        let (_, said) = xtask(folder.path(), &["validate", "with", "without"]);
        assert!(said.contains(&format!("with: a valid {format}\n")), "{said}");
        // A view is a galaxy less its secrets: only the header tells them apart.
        let told = if format == "eclipse_view" { "eclipse_galaxy" } else { format };
        let is_told =
            |line: &str| line.starts_with("without: ") && line.ends_with(&format!("valid {told}"));
        assert!(said.lines().any(is_told), "{said}");
    }
}

#[test]
fn a_config_that_names_its_tiles_is_no_tile_set() {
    for text in [r#"{"tiles": "island"}"#, r#"{"fields": {"height": {"size": 9}}}"#] {
        let (_, said) = xtask(folder_of(&[("level", text)]).path(), &["validate", "level"]);
        assert!(said.contains("valid canal_config"), "{said}");
    }
}

#[test]
fn every_problem_of_every_file_is_reported() {
    let folder = folder_of(&[
        ("tiles.json", r#"{"tiles": [{"id": "a", "sockets": ["water"], "weight": -1}]}"#),
        (
            "battle.txt",
            r#"{"units": [{"name": "A", "type": "archr", "x": 0, "y": 0, "player": 1}]}"#,
        ),
        ("cut.json", "{\"width\": 3,\n"),
        ("typo.json", r#"{"format": "canal_tilset"}"#),
        ("notes.md", "# Not ours"),
        ("package.json", r#"{"name": "not ours"}"#),
    ]);
    let (code, text) = xtask(folder.path(), &["validate", ".", "missing.json"]);
    assert_eq!(code, 1);
    for expected in [
        "tiles.json: error: $.tiles[0].sockets",
        "tiles.json: error: $.tiles[0].weight",
        "battle.txt: error: $.units[0].type",
        "cut.json: error: $ (line 2, column 1)",
        "did you mean \"canal_tileset\"?",
        "notes.md: skipped",
        "package.json: skipped",
        "cannot read missing.json",
    ] {
        assert!(text.contains(expected), "{expected} is not in\n{text}");
    }
    assert_eq!(xtask(folder.path(), &["validate", "package.json"]).0, 1);
}

#[test]
fn a_warning_fails_only_when_strict() {
    let folder = folder_of(&[("config.json", r#"{"width": 8, "height": 8, "sede": 3}"#)]);
    let (code, text) = xtask(folder.path(), &["validate", "config.json"]);
    assert!(code == 0 && text.contains("did you mean \"seed\"?"), "{text}");
    assert_eq!(xtask(folder.path(), &["validate", "--strict", "config.json"]).0, 1);
    assert_eq!(xtask(folder.path(), &["validate", "--strikt"]).0, 2);
}

#[test]
fn under_data_a_file_of_no_known_kind_is_an_error() {
    let copy = copy_of_data();
    fs::write(copy.path().join("data/canal/stray.json"), r#"{"hello": 1}"#).unwrap();
    for args in [&["validate"][..], &["validate", "data/canal"]] {
        let (code, text) = xtask(copy.path(), args);
        assert!(code == 1 && text.contains("stray.json: error: $: cannot tell"), "{text}");
    }
}

#[test]
fn stale_copies_fail_until_they_are_synced() {
    let copy = copy_of_data();
    let stale = ["crates/canal-wfc/data/canal/v0.json", "crates/hexgeo/LICENSE-MIT"];
    for path in stale {
        fs::write(copy.path().join(path), "{}").unwrap();
    }
    let missing = "data/schemas/canal_map.schema.json";
    fs::remove_file(copy.path().join(missing)).unwrap();
    let (code, text) = xtask(copy.path(), &["validate"]);
    assert!(
        code == 1
            && stale.iter().chain([&missing]).all(|path| text.contains(&format!("{path}: error"))),
        "{text}"
    );
    assert_eq!(xtask(copy.path(), &["sync-data"]).0, 0);
    assert_eq!(xtask(copy.path(), &["validate"]).0, 0);
}

#[test]
fn a_defect_of_the_legacy_layout_that_is_not_listed_fails() {
    let text = fs::read_to_string(checkout().join("data/eclipse/legacy_layout.json")).unwrap();
    let moved = text.replace(r#"{"id": 102, "q": 1, "r": 0}"#, r#"{"id": 102, "q": 9, "r": 0}"#);
    let (code, said) = xtask(folder_of(&[("layout.json", &moved)]).path(), &["validate", "."]);
    assert!(code == 1 && said.contains("102"), "{said}");
}
