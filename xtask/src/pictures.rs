//! The pictures of the README and the manual.

use hexgeo_files::cli::Failure;

use crate::sync::Derived;
use crate::{diagram, showcase, workspace};

pub(crate) fn pictures() -> Result<Vec<Derived>, Failure> {
    let [.., galaxy, battle] = showcase::exhibits(showcase::SEED)?;
    let countryside = showcase::countryside(7)?;
    let drawn = [
        ("island", showcase::island(3)?.svg),
        ("canal", countryside.svg),
        ("eclipse", galaxy.svg),
        ("knights", battle.svg),
    ];
    let file = |(stem, svg): (&str, String)| Derived {
        path: workspace::root().join(format!("docs/images/{stem}.svg")),
        content: Some(svg.into_bytes()),
    };
    Ok(drawn.into_iter().chain([("coordinates", diagram::coordinates())]).map(file).collect())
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
