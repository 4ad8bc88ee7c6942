//! The table against what is written from it. Each language's own tests run the script.

use std::path::Path;
use std::process::Command;

fn declare(arguments: &[&str]) {
    let done =
        Command::new(env!("CARGO_BIN_EXE_hexgames-declare")).args(arguments).output().unwrap();
    assert!(done.status.success(), "{}", String::from_utf8_lossy(&done.stderr));
}

#[test]
fn every_language_declares_every_entry() {
    declare(&["check"]);
}

#[test]
fn the_script_calls_every_entry() {
    declare(&["script", Path::new(env!("CARGO_TARGET_TMPDIR")).join("script").to_str().unwrap()]);
}
