//! The files that are made from others: each crate's copies of data and licences, and the schemas.
//!
//! A packaged crate cannot reach `data/`, and links break on Windows, so crates hold copies.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use hexgeo_files::cli::{self, Failure};

use crate::workspace::{self, GAMES, files_under, read, shown};

/// A file that is made from something else.
pub(crate) struct Derived {
    pub(crate) path: PathBuf,
    /// What it should hold; `None` if its source is gone.
    pub(crate) content: Option<Vec<u8>>,
}

impl Derived {
    pub(crate) fn is_stale(&self) -> bool {
        self.content.is_none() || read(&self.path).ok() != self.content
    }
}

/// Each format's name and schema.
pub(crate) static SCHEMAS: LazyLock<Vec<(&str, String)>> = LazyLock::new(|| {
    [canal_wfc::json_schemas(), eclipse_map::json_schemas(), knights_tactics::json_schemas()]
        .concat()
});

/// A crate embeds the files that stand in its own `data/` folder.
pub(crate) fn derived_files(root: &Path) -> Result<Vec<Derived>, Failure> {
    let mut files = Vec::new();
    for name in GAMES {
        let copies = root.join("crates").join(name).join("data");
        for path in files_under(&copies)? {
            let source = root.join("data").join(path.strip_prefix(&copies)?);
            files.push(Derived { path, content: read(&source).ok() });
        }
    }
    for name in workspace::crates().chain(["hexgames-py"]) {
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            let path = root.join("crates").join(name).join(licence);
            files.push(Derived { path, content: read(&root.join(licence)).ok() });
        }
    }
    for (format, schema) in SCHEMAS.iter() {
        let path = root.join(format!("data/schemas/{format}.schema.json"));
        files.push(Derived { path, content: Some(schema.clone().into_bytes()) });
    }
    Ok(files)
}

/// Rewrites those of `files` that are stale.
pub(crate) fn refresh(files: Vec<Derived>) -> Result<(), Failure> {
    let stale: Vec<Derived> = files.into_iter().filter(Derived::is_stale).collect();
    for Derived { path, content } in &stale {
        let name = shown(path).display();
        let gone =
            || Failure::input(format!("{name} has no source; restore that or delete this copy"));
        cli::write_file(path, content.as_ref().ok_or_else(gone)?)?;
        cli::print(format!("wrote {name}\n"))?;
    }
    if stale.is_empty() { cli::print("everything is up to date\n") } else { Ok(()) }
}
