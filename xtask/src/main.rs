//! The workspace's own commands: `cargo xtask --help`.

mod bench;
mod bindings;
mod c_library;
mod ci;
mod csharp;
mod demo;
mod diagram;
mod fuzz;
mod kinds;
mod manual;
mod package;
mod pictures;
mod python;
mod showcase;
mod sync;
mod tune;
mod validate;
mod web;
mod workspace;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use hexgeo_files::cli::{self, Failure};

/// Commands for working on the hex-grid crates.
#[derive(Debug, Parser)]
#[command(bin_name = "cargo xtask", after_help = "Example:\n  cargo xtask demo")]
enum Task {
    /// Make a canal map, an explored galaxy and a played battle, and a page with their pictures
    #[command(after_help = "Example:\n  cargo xtask demo --seed 7")]
    Demo {
        /// The seed of all three
        #[arg(long, default_value_t = showcase::SEED)]
        seed: u64,
    },
    /// Build the npm package and the playground, and serve that (needs Node and Rust's wasm target)
    #[command(after_help = "Examples:\n  cargo xtask playground\n  cargo xtask playground --build")]
    Playground {
        /// Only build them, in target/npm and target/playground
        #[arg(long)]
        build: bool,
        /// The port to serve on [default: the first that is free from 8000]
        #[arg(long, conflicts_with = "build")]
        port: Option<u16>,
    },
    /// Build, lint and test the npm package and the playground (needs Chromium and Firefox too)
    #[command(
        after_help = "Examples:\n  cargo xtask web\n  cargo xtask web -- studio --project phone"
    )]
    Web {
        /// Arguments for Playwright, such as a filter
        #[arg(last = true)]
        playwright: Vec<String>,
    },
    /// Load data files and report every problem; exit 1 on any error
    ///
    /// A file's kind is told by its content. In a folder outside data/, files of no known kind are
    /// skipped, unless they are .json files that do not parse.
    #[command(
        after_help = "Examples:\n  cargo xtask validate\n  cargo xtask validate --strict my-tiles.json levels/"
    )]
    Validate {
        /// Files or folders, or - for stdin [default: data/, and the copies made from it]
        paths: Vec<PathBuf>,
        /// Treat warnings as errors
        #[arg(long)]
        strict: bool,
    },
    /// Run the snapshot tests of all crates
    #[command(after_help = "Example:\n  cargo xtask snapshots --accept && git diff")]
    Snapshots {
        /// Store what the tests give now
        #[arg(long)]
        accept: bool,
    },
    /// Refresh each crate's copies of data/ and the licences, and write data/schemas/
    #[command(after_help = "Example:\n  cargo xtask sync-data && cargo xtask validate")]
    SyncData,
    /// Redraw the pictures in docs/images/
    #[command(after_help = "Example:\n  cargo xtask pictures")]
    Pictures,
    /// Time the crates beside their peers, and print each ratio with its target
    #[command(after_help = "Examples:\n  cargo xtask bench\n  cargo xtask bench geometry -- path")]
    Bench {
        /// The suites to run [default: all but web and features, which need more than Rust]
        #[arg(value_parser = bench::SUITES)]
        suites: Vec<String>,
        /// Arguments for criterion, such as a filter
        #[arg(last = true)]
        criterion: Vec<String>,
    },
    /// Fit the knights AI players' weights by self-play, starting from the present ones
    ///
    /// It rewrites weights.json and networks.json in crates/knights-tactics/src/ai/. The same seed and
    /// starting files give the same result. It plays about 25 games a second, on one thread.
    #[command(after_help = "Example:\n  cargo xtask tune --seed 7 --games 2000 && git diff")]
    Tune {
        /// The seed of the boards, the dice and the perturbations
        #[arg(long, default_value_t = 1)]
        seed: u64,
        /// The games to play
        #[arg(long, default_value_t = 5000)]
        games: u32,
    },
    /// Fuzz the readers, the table of calls and the serve protocol, guided by coverage (needs a C++ compiler)
    ///
    /// It stops at the first panic, hang or use of over 1 GiB, and leaves that input in
    /// target/fuzzing/TARGET/.
    #[command(after_help = "Examples:\n  cargo xtask fuzz\n  cargo xtask fuzz serve --seconds 30")]
    Fuzz {
        /// What to fuzz [default: all, in turn]
        #[arg(value_parser = fuzz::targets())]
        targets: Vec<String>,
        /// The time for each
        #[arg(long, default_value_t = 600, value_parser = clap::value_parser!(u32).range(1..))]
        seconds: u32,
    },
    /// Build the Python package, and run its linters and tests
    #[command(after_help = "Examples:\n  cargo xtask python\n  cargo xtask python -- -k canal")]
    Python {
        /// Instead, time it beside Rust, and beside pgx and PettingZoo's chess if they are installed
        #[arg(long, conflicts_with = "pytest")]
        bench: bool,
        /// Arguments for pytest
        #[arg(last = true)]
        pytest: Vec<String>,
    },
    /// Build the C library, and run C and C++ programs against it under AddressSanitizer
    #[command(after_help = "Example:\n  cargo xtask c")]
    C {
        /// Write the headers afresh, instead of failing if they are stale
        #[arg(long)]
        accept: bool,
        /// Instead, time it beside Rust
        #[arg(long, conflicts_with = "accept")]
        bench: bool,
    },
    /// Pack the C# package, and run a program that installs it outside the checkout (needs .NET 8)
    #[command(after_help = "Example:\n  cargo xtask csharp")]
    Csharp {
        /// Instead, time it beside Rust
        #[arg(long)]
        bench: bool,
    },
    /// Write every binding's declarations from the table of calls (needs Node)
    #[command(after_help = "Example:\n  cargo xtask bindings && git diff")]
    Bindings,
    /// Package each crate, then use it and install its binary outside the checkout (needs git)
    #[command(after_help = "Example:\n  cargo xtask package")]
    Package,
    /// Run rustfmt, clippy, the feature and layering checks, rustdoc, validate and all tests
    #[command(after_help = "Example:\n  cargo xtask ci")]
    Ci,
}

fn run(task: Task) -> Result<(), Failure> {
    match task {
        Task::Demo { seed } => demo::demo(seed),
        Task::Playground { build, port } => web::playground(build, port),
        Task::Web { playwright } => web::test(&playwright),
        Task::Validate { paths, strict } => validate::validate(&paths, strict),
        Task::Snapshots { accept } => ci::snapshots(accept),
        Task::SyncData => sync::refresh(sync::derived_files(&workspace::root())?),
        Task::Pictures => sync::refresh(pictures::pictures()?),
        Task::Bench { suites, criterion } => bench::bench(&suites, &criterion),
        Task::Tune { seed, games } => tune::tune(seed, games),
        Task::Fuzz { targets, seconds } => fuzz::fuzz(&targets, seconds),
        Task::Python { bench: true, .. } => python::bench(),
        Task::Python { pytest, .. } => python::test(&pytest),
        Task::C { bench: true, .. } => c_library::bench(),
        Task::C { accept, .. } => c_library::test(accept),
        Task::Csharp { bench } => csharp::test(bench),
        Task::Bindings => bindings::write(),
        Task::Package => package::package(),
        Task::Ci => ci::ci(),
    }
}

fn main() -> ExitCode {
    cli::exit(run(Task::parse()))
}
