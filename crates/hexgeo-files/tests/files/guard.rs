//! No output may cost an input or another output.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use hexgeo_files::cli::{Failure, Files};

fn refusal(files: Files) -> String {
    match files.check() {
        Ok(()) => String::new(),
        Err(Failure::Usage(message) | Failure::Input(message)) => message,
        Err(other) => panic!("{other:?}"),
    }
}

#[test]
fn an_input_is_known_under_every_name() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("input"), "kept").unwrap();
    symlink("input", at("soft")).unwrap();
    symlink(".", at("here")).unwrap();
    fs::hard_link(at("input"), at("hard")).unwrap();
    for name in ["input", "soft", "hard", "here/input", "missing/../input"] {
        let files = || Files::default().inputs([at("input")]);
        assert!(refusal(files().outputs([at(name)])).contains("is an input"), "{name}");
        assert!(refusal(files().update(at("other"), at(name))).contains("is an input"), "{name}");
        assert_eq!(refusal(Files::default().update(at("input"), at(name))), "", "{name}");
    }
    let picture = Files::default().update(at("input"), at("other")).outputs([at("soft")]);
    assert!(refusal(picture).contains("is an input"));
}

#[test]
fn two_outputs_are_kept_apart_before_either_exists() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    symlink("new", at("dangling")).unwrap();
    for name in ["new", "dangling", "missing/../new"] {
        assert!(refusal(Files::default().outputs([at("new"), at(name)])).contains("two results"));
    }
    assert!(refusal(Files::default().outputs(["-", "-"])).contains("standard output"));
    assert!(refusal(Files::default().inputs(["-", "-"])).contains("standard input"));
    assert_eq!(
        refusal(Files::default().inputs(["-"]).outputs(["-", "/dev/null", "/dev/null"])),
        ""
    );
}

#[test]
fn an_output_that_cannot_be_written_is_found_without_leaving_anything() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("file"), "").unwrap();
    for path in
        [at("file/below"), at(""), at("new/"), at(&"n".repeat(300)), Path::new("/proc/no/x").into()]
    {
        assert!(refusal(Files::default().outputs([&path])).starts_with("cannot write"), "{path:?}");
    }
    assert!(refusal(Files::default().outputs([at("a"), at("a/b")])).contains("folder"));
    assert_eq!(refusal(Files::default().outputs([at("new/deep/map.json"), at("file")])), "");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
