//! Turns the README and every page under `docs/` into doctests, so that no new page is missed.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn pages(folder: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            pages(&path, found)?;
        } else if path.extension().is_some_and(|extension| extension == "md") {
            found.push(path);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=../docs");
    let mut found = vec![PathBuf::from("../README.md")];
    pages(Path::new("../docs"), &mut found)?;
    found.sort();
    let mut modules = String::new();
    for page in found {
        let path = page.to_string_lossy();
        let name = path[3..].replace(|c: char| !c.is_ascii_alphanumeric(), "_").to_lowercase();
        let text = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))");
        writeln!(modules, "#[doc = {text}]\nmod {name} {{}}")?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("pages.rs"), modules)?)
}
