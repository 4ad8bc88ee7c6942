//! Writes each language's declarations from the table. Run it by `cargo xtask bindings`.
//!
//! - `hexgames-declare` writes them into the checkout.
//! - `hexgames-declare check` fails if any is stale.
//! - `hexgames-declare script FOLDER` writes `tests/script.txt` as a program in each language.

mod c;
mod csharp;
mod manual;
mod python;
mod script;
mod typescript;
mod words;

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

/// A file's path from `crates/`, and its text.
type Written = (String, String);

fn declare(crates: &Path, only_check: bool) -> Result<(), Box<dyn Error>> {
    let read =
        |path: &str| fs::read_to_string(crates.join(path)).unwrap_or_default().replace('\r', "");
    let files = [python::files(&read), typescript::files(), csharp::files(), vec![manual::page()]];
    for (path, text) in files.into_iter().flatten().filter(|(path, text)| read(path) != *text) {
        if only_check {
            return Err(format!("crates/{path} is stale; run `cargo xtask bindings`").into());
        }
        fs::write(crates.join(&path), text).map_err(|error| format!("{path}: {error}"))?;
    }
    Ok(())
}

fn write_script(crates: &Path, folder: &Path) -> Result<(), Box<dyn Error>> {
    let steps = script::run(&fs::read_to_string(crates.join("hexgames-calls/tests/script.txt"))?)?;
    fs::create_dir_all(folder)?;
    fs::write(folder.join("script.py"), python::script(&steps))?;
    fs::write(folder.join("script.ts"), typescript::script(&steps))?;
    fs::write(folder.join("script.inc"), c::script(&steps))?;
    Ok(fs::write(folder.join("Script.cs"), csharp::script(&steps))?)
}

fn main() -> ExitCode {
    let own = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    let (crates, args) = (Path::new(&own).join(".."), env::args().skip(1).collect::<Vec<_>>());
    let done = match args.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => declare(&crates, false),
        ["check"] => declare(&crates, true),
        ["script", folder] => write_script(&crates, Path::new(folder)),
        _ => Err("expected no argument, `check`, or `script FOLDER`".into()),
    };
    done.map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
