//! The Python package: its wheel, linters, tests and benchmark.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hexgeo_files::cli::Failure;

use crate::bindings;
use crate::workspace::{self, files_under, require, run};

const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const TOOLS: &str = "Python 3.11 and its tools: run `pip install -r crates/hexgames-py/requirements-dev.txt` in a virtual \
                     environment, or `. .ci/binding-tools`";

pub(crate) fn test(pytest_args: &[String]) -> Result<(), Failure> {
    require([(importing("gymnasium,maturin,mypy,pettingzoo,pytest,ruff"), TOOLS)])?;
    run(&mut python("-m ruff format --check"))?;
    run(&mut python("-m ruff check"))?;
    run(&mut python("-m mypy"))?;
    let (wheel, site) = install("dev")?;
    // Elsewhere than the source, so that it finds the installed package and leaves its cache there.
    run(python("-m mypy.stubtest hexgames._core --mypy-config-file")
        .arg(source().join("pyproject.toml"))
        .current_dir(&site))?;
    let mut pytest = python("-m pytest --quiet");
    pytest.env("HEXGAMES_BIN", workspace::commands()?).env("HEXGAMES_WHEEL", wheel);
    pytest.env("HEXGAMES_SCRIPT", bindings::script()?);
    run(pytest.env("PYTHONPATH", site).args(pytest_args))
}

pub(crate) fn bench() -> Result<(), Failure> {
    require([(importing("gymnasium,maturin,pettingzoo"), TOOLS)])?;
    let site = release()?;
    run(benchmark("speed.py", &site).arg(bindings::example("native")?))?;
    run(benchmark("learning.py", &site).arg("--rust").arg(bindings::example("play")?))
}

/// Installs the release build in a folder of its own, and gives that.
pub(crate) fn release() -> Result<PathBuf, Failure> {
    Ok(install("release")?.1)
}

/// One of the programs in benches/, with the package that is installed in `site`.
pub(crate) fn benchmark(name: &str, site: &Path) -> Command {
    let mut program = python("");
    program
        .arg(Path::new("benches").join(name))
        .env("PYTHONPATH", site)
        .env_remove("PYTHONDONTWRITEBYTECODE");
    program
}

/// Builds the wheel and installs it in a folder of its own. Gives both paths.
fn install(profile: &str) -> Result<(PathBuf, PathBuf), Failure> {
    let folder = workspace::target().join("python").join(profile);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    let mut build = python("-m maturin build --locked --strip --profile");
    run(build.args([profile, "--out"]).arg(&folder).env("CARGO_TARGET_DIR", workspace::target()))?;
    let wheel = files_under(&folder)?.pop().ok_or(Failure::input("maturin made no wheel"))?;
    let site = folder.join("site");
    run(python("-m pip install --quiet --no-deps --no-index --target").args([&site, &wheel]))?;
    Ok((wheel, site))
}

fn importing(modules: &str) -> Command {
    let mut command = python("-c");
    command.arg(format!("import {modules}"));
    command
}

fn source() -> PathBuf {
    workspace::root().join("crates/hexgames-py")
}

fn python(words: &str) -> Command {
    let mut command = workspace::tool(PYTHON, words);
    command.current_dir(source()).env("PYTHONDONTWRITEBYTECODE", "1");
    command
}
