//! One fuzzer for every target. `cargo xtask fuzz` builds and runs it.
#![no_main]

mod calls;
mod mutate;
mod readers;
mod serve;
mod tiled;

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use hexgeo::Rng;
use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};

use mutate::Donors;
use serve::lines;

/// A format, `calls`, `serve` or `tiled`.
static TARGET: LazyLock<String> =
    LazyLock::new(|| env::var("FUZZ_TARGET").expect("cargo xtask fuzz names the target"));

/// The parts of every file in the folder that `FUZZ_DONORS` names.
static DONORS: LazyLock<Donors> = LazyLock::new(|| {
    let folder = env::var_os("FUZZ_DONORS").expect("cargo xtask fuzz names the folder");
    let files = Path::new(&folder).read_dir().expect("the folder exists");
    Donors::new(files.map(|file| fs::read(file?.path())).map(|it| it.expect("it is readable")))
});

fuzz_target!(|bytes: &[u8]| match TARGET.as_str() {
    "calls" => calls::make(bytes),
    "serve" => serve::talk(bytes),
    "tiled" => tiled::read(bytes),
    format => readers::read(format, bytes),
});

// Most changes to bytes only break the syntax, so three in four are made to the values instead.
fuzz_mutator!(|buffer: &mut [u8], size: usize, max_size: usize, seed: u32| {
    let mut rng = Rng::new(seed.into());
    let changed = match TARGET.as_str() {
        _ if seed.is_multiple_of(4) => None,
        "calls" | "serve" => DONORS.change_lines(&buffer[..size], &mut rng),
        _ => DONORS.change(&buffer[..size], &mut rng),
    };
    match changed.filter(|changed| changed.len() <= max_size) {
        Some(changed) => {
            buffer[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(buffer, size, max_size),
    }
});
