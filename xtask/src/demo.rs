//! The first thing that a newcomer runs.

use hexgeo_files::cli::{self, Failure};
use hexgeo_files::text::escape;

use crate::showcase::{Exhibit, exhibits};
use crate::workspace::{self, shown};

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>Hex-grid crates: demo</title>
<style>
body { font: 17px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem; color: #22262b; }
h2 { margin: 2.5rem 0 0; }
h2 + p { margin-top: 0; }
.replay { display: inline-block; padding: 0.5rem 1rem; border-radius: 6px; background: #256f9c; color: #fff; font-weight: 600; text-decoration: none; }
img { max-width: 100%; border-radius: 6px; }
</style>
<h1>Hex-grid crates</h1>
"#;

pub(crate) fn demo(seed: u64) -> Result<(), Failure> {
    let (folder, exhibits) = (workspace::root().join("target/demo"), exhibits(seed)?);
    let mut lines = String::new();
    for Exhibit { stem, crate_name, summary, svg, json, replay, .. } in &exhibits {
        cli::write_file(&folder.join(format!("{stem}.svg")), svg)?;
        cli::write_file(&folder.join(format!("{stem}.json")), json)?;
        if let Some(replay) = replay {
            cli::write_file(&folder.join(format!("{stem}.html")), replay)?;
        }
        lines += &format!("{crate_name}: {summary}\n");
    }
    let index = folder.join("index.html");
    cli::write_file(&index, page(seed, &exhibits))?;
    cli::print(format!("{lines}Open {} to see them.\n", shown(&index).display()))
}

fn page(seed: u64, exhibits: &[Exhibit]) -> String {
    let (mut replays, mut sections) = (String::new(), String::new());
    for Exhibit { stem, crate_name, purpose, summary, replay, .. } in exhibits {
        sections += &format!(
            "<h2>{crate_name}</h2>\n<p>{purpose}</p>\n<p>Here: {}. <a href=\"{stem}.json\">The file</a>.</p>\n",
            escape(summary)
        );
        if replay.is_some() {
            let link = format!("<a class=\"replay\" href=\"{stem}.html\">Watch the battle</a>");
            replays += &format!("<p>{link}</p>\n");
            sections += &format!("<p>{link} The picture shows round 3.</p>\n");
        }
        sections += &format!("<img src=\"{stem}.svg\" alt=\"{crate_name}'s picture\">\n");
    }
    format!(
        "{HEAD}<p>Three maps, a galaxy and a battle, made from seed {seed}. For others, run \
         <code>cargo xtask demo --seed N</code>. To make your own in a browser, run \
         <code>cargo xtask playground</code>.</p>\n{replays}{sections}</html>\n"
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_page_leads_with_the_replay_and_names_the_sides_as_it_does() {
        let page = super::page(1, &super::exhibits(1).unwrap());
        assert!(page.find("knights.html").unwrap() < page.find("<h2>").unwrap());
        assert!(page.contains("Blue wins") || page.contains("Red wins"), "{page}");
        assert!(!page.contains("player 1") && !page.contains("player 2"), "{page}");
    }
}
