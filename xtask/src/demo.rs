//! The first thing that a newcomer runs.

use hexgeo::cli::{self, Failure};
use hexgeo::text::escape;

use crate::showcase::{Exhibit, exhibits};
use crate::workspace::{self, shown};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Hex-grid crates: demo</title>
<style>
body { font: 17px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; color: #22262b; }
h2 { margin: 2.5rem 0 0; }
img { max-width: 100%; border-radius: 6px; }
</style>
<h1>Hex-grid crates</h1>
"#;

pub(crate) fn demo(seed: u64) -> Result<(), Failure> {
    let folder = workspace::root().join("target/demo");
    let mut page = format!(
        "{HEAD}<p>Made from seed {seed}. For another, run <code>cargo xtask demo --seed N</code>.</p>\n"
    );
    let mut lines = String::new();
    for Exhibit { stem, crate_name, summary, svg, json, replay } in exhibits(seed)? {
        cli::write_file(&folder.join(format!("{stem}.svg")), svg)?;
        cli::write_file(&folder.join(format!("{stem}.json")), json)?;
        let mut links = format!("<a href=\"{stem}.json\">The file</a>.");
        if let Some(replay) = replay {
            cli::write_file(&folder.join(format!("{stem}.html")), replay)?;
            links += &format!(
                " The picture shows round 3: <a href=\"{stem}.html\">step through it all</a>."
            );
        }
        page += &format!(
            "<h2>{crate_name}</h2>\n<p>{}. {links}</p>\n<img src=\"{stem}.svg\" alt=\"{crate_name}'s picture\">\n",
            escape(&summary)
        );
        lines += &format!("{crate_name}: {summary}\n");
    }
    let index = folder.join("index.html");
    cli::write_file(&index, page + "</html>\n")?;
    cli::print(format!("{lines}Open {} to see them.\n", shown(&index).display()))
}
