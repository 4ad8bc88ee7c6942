//! The commands that ask about a galaxy or a view: `actions`, `odds` and `reach`.

use std::fmt::Write;

use clap::{ArgGroup, Args};
use eclipse_map::{Fraction, Hex, OddsQuery, PlayQuery, ReachQuery};
use hexgeo_files::cli::parse_hex;

use crate::io::{self, Done, Input, Output, percent};

/// Print a player's legal plays as a JSON array; `apply` takes any one of them
#[derive(Args)]
#[command(after_help = "Example:\n  eclipse-map actions game.json --player 1 --distinct --faced")]
pub(crate) struct Actions {
    #[command(flatten)]
    input: Input,
    /// The player, from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    player: i64,
    /// Leave out rotations that look like a lower one
    #[arg(long)]
    distinct: bool,
    /// Leave out exploring zones that no wormhole of the player faces
    #[arg(long)]
    faced: bool,
    /// List each explore as one that draws a tile at a time, as Draco may
    #[arg(long)]
    one_at_a_time: bool,
    #[command(flatten)]
    output: Output,
}

impl Actions {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([&self.input.path])?;
        let view = self.input.view()?;
        let mut query = PlayQuery::new(io::player(&view, self.player)?);
        (query.distinct, query.faced) = (self.distinct, self.faced);
        query.one_at_a_time = self.one_at_a_time;
        self.output.json(&view.plays(&query)?)
    }
}

/// Print the exact odds of exploring each zone that a player can, from public knowledge
///
/// Of two tiles drawn, a chance is that of at least one, and a mean is that of either. While the
/// player may draw a second tile, the odds are those of that tile.
#[derive(Args)]
#[command(after_help = "Example:\n  eclipse-map odds game.json --player 1 --from 2,0 --table")]
pub(crate) struct Odds {
    #[command(flatten)]
    input: Input,
    /// The player, from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    player: i64,
    /// Only this zone
    #[arg(long, value_name = "Q,R", value_parser = parse_hex, allow_hyphen_values = true)]
    zone: Option<Hex>,
    /// The odds of the first tile alone
    #[arg(long)]
    one_at_a_time: bool,
    /// Also the chance that the ships which can leave this sector beat what may be there
    #[arg(long, value_name = "Q,R", value_parser = parse_hex, allow_hyphen_values = true)]
    from: Option<Hex>,
    /// Print a table for reading
    #[arg(long, conflicts_with = "json")]
    table: bool,
    /// Print a JSON array (the default)
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

impl Odds {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([&self.input.path])?;
        let view = self.input.view()?;
        let mut query = OddsQuery::new(io::player(&view, self.player)?);
        (query.zone, query.one_at_a_time, query.from) = (self.zone, self.one_at_a_time, self.from);
        let rows = view.prospects(&query)?;
        if !self.table {
            return self.output.json(&rows);
        }
        let mut text = format!(
            "zone       ring    faced  placeable  ancients  discovery  squares  points{}\n",
            if self.from.is_some() { "  victory" } else { "" }
        );
        let exactly = |chance: Fraction| percent(chance.to_f64());
        for odds in rows {
            let _ = writeln!(
                text,
                "{:10} {:7} {:5} {:>10} {:>9} {:>10} {:8.2} {:7.2}{}",
                odds.zone().to_string(),
                odds.ring(),
                if odds.is_faced() { "yes" } else { "no" },
                exactly(odds.placeable()),
                exactly(odds.ancients()),
                exactly(odds.discovery()),
                odds.expected_total_squares().to_f64(),
                odds.expected_points().to_f64(),
                odds.victory().map_or(String::new(), |chance| format!("{:>9}", percent(chance))),
            );
        }
        self.output.text(text)
    }
}

/// Print where fleets can get to, with routes, or who can get to a sector
///
/// Each entry of the JSON array is one fleet and one sector. `moves` and `route` are the quickest
/// way for one ship; `ships` is the most that get there unpinned on the way, by `strongest_route`.
/// With a Jump Drive, `jumps` and `strongest_jumps` list the sectors that each route enters by a jump.
#[derive(Args)]
#[command(group(ArgGroup::new("question").required(true).multiple(true)), after_help = "\
Examples:
  eclipse-map reach game.json --player 1 --from 2,0 --moves 3
  eclipse-map reach game.json --to -1,0 --moves 2 --threats")]
pub(crate) struct Reach {
    #[command(flatten)]
    input: Input,
    /// Only this player's fleets
    #[arg(long, value_name = "N", group = "question", allow_negative_numbers = true)]
    player: Option<i64>,
    /// Only the fleets in this sector
    #[arg(long, value_name = "Q,R", group = "question", value_parser = parse_hex, allow_hyphen_values = true)]
    from: Option<Hex>,
    /// Only the ways to this sector
    #[arg(long, value_name = "Q,R", group = "question", value_parser = parse_hex, allow_hyphen_values = true)]
    to: Option<Hex>,
    /// The most moves in an activation, a jump included [default: no limit]
    #[arg(long, value_name = "N")]
    moves: Option<u32>,
    /// How often the ships are activated; a Jump Drive jumps once in each
    #[arg(long, value_name = "N", default_value_t = 1)]
    activations: u32,
    /// Move only this many of the fleet's ships
    #[arg(long, value_name = "N", requires_all = ["player", "from"])]
    ships: Option<u32>,
    /// Leave out the fleets of the owner of the --to sector
    #[arg(long, requires = "to")]
    threats: bool,
    #[command(flatten)]
    output: Output,
}

impl Reach {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([&self.input.path])?;
        let view = self.input.view()?;
        let player = self.player.map(|number| io::player(&view, number)).transpose()?;
        let Self { from, to, moves, ships, threats, .. } = *self;
        let activations = Some(self.activations);
        let query = ReachQuery { player, from, to, moves, activations, ships, threats };
        self.output.json(&view.journeys(&query)?)
    }
}
