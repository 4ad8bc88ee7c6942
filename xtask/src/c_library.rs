//! The C library: its headers, and programs built against it.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use canal_wfc::Map;
use hexgeo_files::cli::{self, Failure};

use crate::bindings;
use crate::sync::{self, Derived};
use crate::workspace::{self, cargo, output, require, run, tool};

const CBINDGEN: &str =
    "cbindgen: run `cargo install --locked cbindgen@0.29.4`, or `. .ci/binding-tools`";
const FLAGS: &str =
    "-Wall -Wextra -Wpedantic -Wshadow -Werror -Wno-overlength-strings -g -fsanitize=address";
const STATIC: &str = "libhexgames_c.a";
const SHARED: &str = "-lhexgames_c";

pub(crate) fn test(accept: bool) -> Result<(), Failure> {
    require([
        (tool("cbindgen", "--version"), CBINDGEN),
        (tool("cc", "--version"), "a C compiler with AddressSanitizer, such as gcc"),
        (tool("c++", "--version"), "a C++ compiler with AddressSanitizer, such as g++"),
    ])?;
    for (root, name) in [("calls", "hexgames"), ("canal", "canal_wfc")] {
        let mut cbindgen =
            tool("cbindgen", &format!("--quiet -c cbindgen/{name}.toml src/{root}/mod.rs"));
        let content = Some(output(cbindgen.current_dir(source()))?.into_bytes());
        let header = Derived { path: source().join(format!("include/{name}.h")), content };
        if accept {
            sync::refresh(vec![header])?;
        } else if header.is_stale() {
            return Err(Failure::input(format!("{name}.h is stale; run `cargo xtask c --accept`")));
        }
    }
    for game in ["canal", "eclipse", "knights"] {
        run(cargo("check --package hexgames-c --no-default-features --features").arg(game))?;
    }
    let mut benches = tool(
        "cc",
        &format!("-std=c11 -fsyntax-only {FLAGS} -Iinclude benches/jobs.c benches/speed.c"),
    );
    run(benches.current_dir(source()))?;

    let (expected, script) = (expected()?, bindings::script()?);
    let libraries = workspace::built(&mut cargo("build --package hexgames-c"))?;
    let printed = |path: &Path, library: &str| {
        let (compiler, standard) =
            if path.ends_with("threads.cpp") { ("c++", "-std=c++11") } else { ("cc", "-std=c99") };
        let mut build = tool(compiler, &format!("{standard} {FLAGS} -I"));
        let program = link(build.arg(&script).arg(path), &libraries, library)?;
        output(Command::new(program).env("ASAN_OPTIONS", "detect_leaks=1"))
    };
    for example in bindings::examples(&source().join("README.md"), "c")? {
        let path = folder()?.join("readme.c");
        cli::write_file(&path, example)?;
        if printed(&path, STATIC)?.is_empty() {
            return Err(Failure::input("an example of the C README printed nothing"));
        }
    }
    for (test, library) in
        [("calls.c", STATIC), ("calls.c", SHARED), ("script.c", SHARED), ("threads.cpp", SHARED)]
    {
        if printed(&source().join("tests").join(test), library)? != expected {
            return Err(Failure::input(format!("{test} gave other maps than the command")));
        }
    }
    Ok(())
}

pub(crate) fn bench() -> Result<(), Failure> {
    let program = optimised("speed.c")?;
    bindings::compare("C", || Command::new(&program))
}

/// Builds one of the programs in benches/ against the release library.
pub(crate) fn optimised(name: &str) -> Result<PathBuf, Failure> {
    run(&mut cargo("build --release --package hexgames-c"))?;
    let mut build = tool("cc", "-std=c11 -O2");
    link(
        build.arg(source().join("benches").join(name)),
        &workspace::target().join("release"),
        SHARED,
    )
}

fn source() -> PathBuf {
    workspace::root().join("crates/hexgames-c")
}

fn folder() -> Result<PathBuf, Failure> {
    let folder = workspace::target().join("c");
    fs::create_dir_all(&folder)?;
    Ok(folder)
}

/// Runs a compiler against one of the libraries, and gives the program.
fn link(build: &mut Command, libraries: &Path, library: &str) -> Result<PathBuf, Failure> {
    let program = folder()?.join("program");
    build.current_dir(libraries).arg("-I").arg(source().join("include"));
    build.args(["-L.", library, "-lpthread", "-ldl", "-lm", "-Xlinker", "-rpath", "-Xlinker"]);
    run(build.arg(libraries).arg("-o").arg(&program))?;
    Ok(program)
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
