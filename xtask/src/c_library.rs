//! The C library: its header, and programs built against it.

use std::fmt::Write;
use std::fs;
use std::process::Command;

use canal_wfc::Map;
use hexgeo_files::cli::{self, Failure};

use crate::sync::{self, Derived};
use crate::workspace::{self, cargo, output, read, require, run, tool};

const CBINDGEN: &str =
    "cbindgen: run `cargo install --locked cbindgen@0.29.4`, or `. .ci/binding-tools`";
const FLAGS: &str = "-Wall -Wextra -Wpedantic -Wshadow -Werror -g -fsanitize=address";

pub(crate) fn test(accept: bool) -> Result<(), Failure> {
    require([
        (tool("cbindgen", "--version"), CBINDGEN),
        (tool("cc", "--version"), "a C compiler with AddressSanitizer, such as gcc"),
        (tool("c++", "--version"), "a C++ compiler with AddressSanitizer, such as g++"),
    ])?;
    let source = workspace::root().join("crates/canal-wfc-c");
    let mut cbindgen = tool("cbindgen", "--quiet --config cbindgen.toml src/lib.rs");
    let content = Some(output(cbindgen.current_dir(&source))?.into_bytes());
    let header = Derived { path: source.join("include/canal_wfc.h"), content };
    if accept {
        sync::refresh(vec![header])?;
    } else if header.is_stale() {
        return Err(Failure::input("canal_wfc.h is stale; run `cargo xtask c --accept`"));
    }

    let expected = expected()?;
    let libraries = workspace::built(&mut cargo("build --package canal-wfc-c"))?;
    let folder = workspace::target().join("c");
    let readme = String::from_utf8(read(&source.join("README.md"))?)?;
    let example = readme.split("```").find_map(|block| block.strip_prefix("c\n"));
    fs::create_dir_all(&folder)?;
    cli::write_file(&folder.join("readme.c"), example.unwrap_or_default())?;

    for (compiler, standard, program, is_test) in [
        ("cc", "-std=c99", folder.join("readme.c"), false),
        ("cc", "-std=c99", source.join("tests/calls.c"), true),
        ("c++", "-std=c++11", source.join("tests/threads.cpp"), true),
    ] {
        for library in ["libcanal_wfc_c.a", "-lcanal_wfc_c"] {
            let mut build = Command::new(compiler);
            build.current_dir(&libraries).arg(standard).args(FLAGS.split(' '));
            build.arg("-I").arg(source.join("include")).arg(&program);
            build.args(["-L.", library, "-lpthread", "-ldl", "-lm", "-Xlinker", "-rpath"]);
            run(build.arg("-Xlinker").arg(&libraries).arg("-o").arg(folder.join("program")))?;
            let mut built = Command::new(folder.join("program"));
            let printed = output(built.env("ASAN_OPTIONS", "detect_leaks=1"))?;
            let is_right =
                if is_test { printed == expected } else { printed.lines().count() == 32 * 20 };
            if !is_right {
                let program = workspace::shown(&program).display();
                return Err(Failure::input(format!("{program} gave other maps than the command")));
            }
        }
    }
    Ok(())
}

/// What `print_map` in tests/check.h prints for the command's map and region.
fn expected() -> Result<String, Failure> {
    let (command, mut text) = (workspace::commands()?.join("canal-wfc"), String::new());
    for line in ["generate --size 32x20", "world --from -20,-15 --size 40x30"] {
        let mut command = Command::new(&command);
        let json = output(command.args(line.split(' ')).args(["--tiles=countryside", "--seed=5"]))?;
        let map = Map::from_json(&json)?;
        text += &json;
        for (at, variant) in map.cells() {
            let (id, rotation) = (variant.tile().id(), variant.rotation().steps());
            writeln!(text, "{},{} {id} {rotation} {}", at.q, at.r, map.level(at).unwrap_or(0))?;
        }
        for at in map.path().unwrap_or_default() {
            writeln!(text, "{},{}", at.q, at.r)?;
        }
    }
    Ok(text)
}
