//! Runs the manual's shell examples of the three commands, page by page in an empty folder.

use std::path::Path;

use hexgeo_files::cli::{self, Failure};
use tempfile::TempDir;

use crate::workspace::{self, GAMES, files_under, read, tool};

/// Stands for a checkout in which the commands are built and installed.
const PRELUDE: &str = r#"
set -euo pipefail
cd "$1"
ln -s "$2/data" "$2/crates" .
mkdir target
ln -s "$3" target/release
PATH="$3:$PATH"
cargo() {
  case $1 in
    canal) canal-wfc "${@:2}" ;;
    eclipse) eclipse-map "${@:2}" ;;
    knights) knights-tactics "${@:2}" ;;
    install) ;;
    *) return 1 ;;
  esac
}
"#;

pub(crate) fn check() -> Result<(), Failure> {
    let (root, commands) = (workspace::root(), workspace::commands()?);
    let mut pages = files_under(&root.join("docs"))?;
    pages.retain(|page| page.extension().is_some_and(|end| end == "md"));
    pages.extend(GAMES.map(|game| root.join("crates").join(game).join("README.md")));
    for page in pages.into_iter().chain([root.join("README.md")]) {
        run(&page, &commands)?;
    }
    Ok(())
}

/// Runs one page's examples with the binaries in `commands`, and gives the folder that they wrote to.
pub(crate) fn run(page: &Path, commands: &Path) -> Result<TempDir, Failure> {
    let text = String::from_utf8(read(page)?)?;
    let blocks = text.split("```").filter_map(|block| block.strip_prefix("sh\n"));
    let words = ["cargo canal ", "cargo eclipse ", "cargo knights "];
    let is_ours = |block: &&str| words.iter().chain(&GAMES).any(|word| block.contains(word));
    let examples: String = blocks.filter(is_ours).collect();
    let folder = tempfile::tempdir()?;
    if !examples.is_empty() {
        let script = folder.path().join(page.file_name().unwrap_or_default());
        cli::write_file(&script, format!("{PRELUDE}{examples}"))?;
        let root = workspace::root();
        workspace::output(tool("bash", "").args([&script, folder.path(), &root, commands]))?;
    }
    Ok(folder)
}
