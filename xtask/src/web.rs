//! The npm package and the playground.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use hexgeo_files::cli::{self, Failure};

use crate::bindings;
use crate::workspace::{self, cargo, run, shown, target};

const TARGET: &str = "wasm32-unknown-unknown";
const BINDGEN: &str = "--quiet --package hexgames-bindgen --features tool --profile tool";
/// The oldest Node that the tools run on.
const NODE: [u32; 2] = [20, 19];

pub(crate) fn playground(only_build: bool, port: Option<u16>) -> Result<(), Failure> {
    build()?;
    let [package, site] = ["target/npm", "target/playground"].map(|it| workspace::root().join(it));
    let (package, site) = (shown(&package).display(), shown(&site).display());
    cli::print(format!("The npm package is in {package}, and the playground in {site}.\n"))?;
    if only_build {
        return Ok(());
    }
    run(npm("run --silent serve --").args(port.map(|port| port.to_string())))
}

pub(crate) fn test(playwright_args: &[String]) -> Result<(), Failure> {
    build()?;
    run(&mut npm("run --silent lint"))?;
    // The tests compare the package's results with those of the commands.
    let commands = workspace::commands()?;
    let mut tests = npm("test --silent --");
    tests.env("HEXGAMES_BIN", commands).env("HEXGAMES_SCRIPT", bindings::script()?);
    run(tests.args(playwright_args))
}

/// Writes the C# package's classes for JSON values, which follow the TypeScript types.
pub(crate) fn csharp_shapes() -> Result<(), Failure> {
    install()?;
    run(&mut npm("run --silent shapes"))
}

pub(crate) fn build() -> Result<(), Failure> {
    // For a Rust that cannot add the target, `WASM_RUSTC` names another compiler that has it.
    let rustc = env::var_os("WASM_RUSTC").or(env::var_os("RUSTC")).unwrap_or("rustc".into());
    check_tools(Path::new(&rustc))?;
    let compile = |game: &str| {
        let mut module = cargo("build --package hexgames-web --profile web --features");
        run(module.args([game, "--target", TARGET]).env("RUSTC", &rustc))
    };
    // Much of a module's build keeps only one core busy, so the tools are got meanwhile.
    thread::scope(|scope| {
        let tools = scope.spawn(get_tools);
        compile("canal").and(tools.join().expect("getting the tools does not panic"))
    })?;
    let folder = source().join("lib/wasm");
    let bind = |feature: &str, name: &str| {
        compile(feature)?;
        let mut bindgen = cargo(&format!("run {BINDGEN} --"));
        bindgen.arg(target().join(TARGET).join("web/hexgames_web.wasm"));
        run(bindgen.arg(&folder).arg(name))
    };
    // The two canal modules are bound under one name, so that one script serves both.
    bind("canal", "canal")?;
    fs::rename(folder.join("canal_bg.wasm"), folder.join("canal_small_bg.wasm"))?;
    for (feature, name) in [("eclipse", "eclipse"), ("knights", "knights"), ("canal_art", "canal")]
    {
        bind(feature, name)?;
    }
    run(&mut npm("run --silent build"))
}

fn get_tools() -> Result<(), Failure> {
    install()?;
    run(&mut cargo(&format!("build {BINDGEN}")))
}

fn install() -> Result<(), Failure> {
    // npm writes this last, so it is newer than the lock file if that has been installed whole.
    let [wanted, installed] = ["package-lock.json", "node_modules/.package-lock.json"]
        .map(|file| source().join(file).metadata().and_then(|file| file.modified()).ok());
    if installed < wanted {
        run(&mut npm("ci --ignore-scripts --no-audit --no-fund --loglevel=error"))?;
    }
    Ok(())
}

/// Names everything that is missing, before minutes go into a build.
fn check_tools(rustc: &Path) -> Result<(), Failure> {
    let said = |command: &mut Command| {
        let done = command.current_dir(workspace::root()).output().ok()?;
        done.status.success().then(|| String::from_utf8_lossy(&done.stdout).trim().to_owned())
    };
    let mut missing = String::new();
    let library = said(Command::new(rustc).args(["--print", "target-libdir", "--target", TARGET]));
    if !library.is_some_and(|folder| Path::new(&folder).is_dir()) {
        missing += &format!("\n  Rust's WebAssembly target: run `rustup target add {TARGET}`");
    }
    let node = said(Command::new("node").arg("--version")).unwrap_or_default();
    let version: Vec<u32> = node.split(['v', '.']).filter_map(|part| part.parse().ok()).collect();
    if version[..] < NODE[..] || said(&mut npm("--version")).is_none() {
        let [major, minor] = NODE;
        missing +=
            &format!("\n  Node.js {major}.{minor} or later, with npm: see https://nodejs.org");
    }
    if missing.is_empty() {
        return Ok(());
    }
    Err(Failure::input(format!("the playground needs more than is installed:{missing}")))
}

fn source() -> PathBuf {
    workspace::root().join("crates/hexgames-web")
}

fn npm(words: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.current_dir(source()).args(words.split_whitespace());
    command
}
