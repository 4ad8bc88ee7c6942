//! The pictures of the README and the manual.

use hexgeo_files::cli::Failure;

use crate::sync::Derived;
use crate::{diagram, manual, showcase, workspace};

/// Each guide, with the files that its shell examples write and that it shows as pictures.
const FROM_GUIDES: [(&str, &[&str]); 5] = [
    ("canal-art.md", &["isle.png", "learned.png"]),
    ("canal-exports.md", &["level.svg"]),
    ("canal-world.md", &["east.svg"]),
    ("eclipse.md", &["game.svg"]),
    ("knights.md", &["ambush.svg"]),
];

pub(crate) fn pictures() -> Result<Vec<Derived>, Failure> {
    let [.., galaxy, battle] = showcase::exhibits(showcase::SEED)?;
    let countryside = showcase::countryside(7)?;
    let drawn = [
        ("island", showcase::island(3)?.svg),
        ("canal", countryside.svg),
        ("eclipse", galaxy.svg),
        ("knights", battle.svg),
    ];
    let docs = workspace::root().join("docs");
    let file =
        |name: &str, bytes| Derived { path: docs.join("images").join(name), content: Some(bytes) };
    let mut files = Vec::new();
    for (stem, svg) in drawn.into_iter().chain([("coordinates", diagram::coordinates())]) {
        files.push(file(&format!("{stem}.svg"), svg.into_bytes()));
    }
    let commands = workspace::commands()?;
    for (page, names) in FROM_GUIDES {
        let folder = manual::run(&docs.join(page), &commands)?;
        for name in names {
            files.push(file(name, workspace::read(&folder.path().join(name))?));
        }
    }
    Ok(files)
}

/// Fails if a picture is not what the code draws now.
pub(crate) fn check() -> Result<(), Failure> {
    match pictures()?.into_iter().find(Derived::is_stale) {
        Some(Derived { path, .. }) => Err(Failure::input(format!(
            "{} is out of date; run `cargo xtask pictures`",
            workspace::shown(&path).display()
        ))),
        None => Ok(()),
    }
}
