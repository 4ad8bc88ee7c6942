//! `tally`.

use std::collections::BTreeMap;

use clap::Args;
use eclipse_map::{Holdings, ShipClass, Square};
use hexgeo_files::text::printable;

use crate::io::{Done, Input, Output, State};

/// Print the score, and who holds what: sectors, monoliths, cubes, artifacts, ships and neighbours
///
/// A galaxy gives the whole score. A view leaves out the reputation that it hides, with a ? for each tile.
/// A player is connected to another whose sector meets one of theirs by two wormholes or two warp
/// portals.
#[derive(Args)]
#[command(after_help = "Example:\n  eclipse-map tally game.json --json")]
pub(crate) struct Tally {
    #[command(flatten)]
    input: Input,
    /// Count only the reputation that this player knows
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    player: Option<i64>,
    /// Print JSON: {"players": [...]}
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

impl Tally {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([&self.input.path])?;
        let tally = match self.input.state()? {
            State::Galaxy(galaxy) if self.player.is_none() => galaxy.tally(),
            state => state.seen_by(self.player)?.tally(),
        };
        if self.json { self.output.json(&tally) } else { self.output.text(table(&tally.players)) }
    }
}

/// A column for each player. A kind of square or ship that nobody has gets no row.
fn table(players: &[Holdings]) -> String {
    let mut rows: Vec<(String, Vec<String>)> = Vec::new();
    let mut row = |label: &str, value: &dyn Fn(&Holdings) -> String| {
        rows.push((label.to_owned(), players.iter().map(value).collect()));
    };
    let total = |counts: &BTreeMap<Square, u32>| counts.values().sum::<u32>().to_string();
    row("player", &|it| it.id.to_string());
    row("species", &|it| printable(&it.species).into_owned());
    row("sectors", &|it| it.sectors.to_string());
    row("sector points", &|it| it.sector_points.to_string());
    row("monoliths", &|it| it.monoliths.to_string());
    row("monolith points", &|it| it.monolith_points.to_string());
    row("artifacts", &|it| it.artifacts.to_string());
    row("cubes", &|it| total(&it.cubes));
    for kind in Square::ALL.iter().filter(|kind| players.iter().any(|it| it.cubes[kind] > 0)) {
        row(&format!("  {kind}"), &|it| it.cubes[kind].to_string());
    }
    row("free squares", &|it| total(&it.free_squares));
    row("ships", &|it| it.ships.values().sum::<u32>().to_string());
    for kind in ShipClass::ALL.iter().filter(|kind| players.iter().any(|it| it.ships[kind] > 0)) {
        row(&format!("  {kind}"), &|it| it.ships[kind].to_string());
    }
    row("connected to", &|it| {
        let ids: Vec<String> = it.connected.iter().map(ToString::to_string).collect();
        if ids.is_empty() { "-".to_owned() } else { ids.join(",") }
    });
    let hidden = |it: &Holdings, mark: &'static str| it.score.reputation.map_or(mark, |_| "");
    row("score", &|it| format!("{}{}", it.score.total, hidden(it, "+?")));
    row("  sectors", &|it| it.score.sectors.to_string());
    row("  monoliths", &|it| it.score.monoliths.to_string());
    row("  reputation", &|it| match it.score.reputation {
        Some(points) => points.to_string(),
        None => "?".repeat(it.score.reputation_tiles.into()),
    });
    row("  ambassadors", &|it| it.score.ambassadors.to_string());
    row("  discoveries", &|it| it.score.discoveries.to_string());
    row("  technologies", &|it| it.score.technologies.to_string());
    row("  traitor", &|it| it.score.traitor.to_string());
    row("  species", &|it| it.score.species.to_string());
    row("  other", &|it| it.score.other.to_string());

    let width = |column: usize| rows.iter().map(|row| row.1[column].chars().count()).max();
    let line = |(label, cells): &(String, Vec<String>)| {
        let pad = |(column, cell)| format!("  {cell:>0$}", width(column).unwrap_or(0));
        format!("{label:15}{}\n", cells.iter().enumerate().map(pad).collect::<String>())
    };
    rows.iter().map(line).collect()
}
