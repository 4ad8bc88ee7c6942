//! The commands that ask about a galaxy or a view: `actions`, `odds` and `reach`.

use std::fmt::Write;

use clap::{ArgGroup, Args};
use eclipse_map::{Action, Arrival, Fleet, Fraction, Hex, PlayerId, View};
use hexgeo_files::cli::{Failure, parse_hex};
use serde::Serialize;

use crate::io::{self, Done, Input, Output};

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
        let player = io::player(&view, self.player)?;
        let zones = view.explorable_zones(player);
        let mut actions = view.legal_actions(player);
        actions.retain(|&action| match (action, view.hand()) {
            (Action::Explore { zone, .. }, _) if self.faced => {
                zones.iter().any(|found| found.cell == zone && found.faced)
            }
            (Action::Place { tile, rotation, .. }, Some(hand)) if self.distinct => {
                view.distinct_rotations(player, hand.zone(), tile).contains(rotation)
            }
            _ => true,
        });
        for action in actions.iter_mut().filter(|_| self.one_at_a_time) {
            if let Action::Explore { player, zone } = *action {
                *action = Action::ExploreFirst { player, zone, tile: None };
            }
        }
        self.output.json(&actions)
    }
}

/// Print the exact odds of exploring each zone that a player can, from public knowledge
///
/// Of two tiles drawn, a chance is that of at least one, and a mean is that of either. While the
/// player may draw a second tile, the odds are those of that tile.
#[derive(Args)]
#[command(after_help = "Example:\n  eclipse-map odds game.json --player 1 --table")]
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
        let player = io::player(&view, self.player)?;
        let open = view.hand().filter(|hand| hand.player() == player && hand.may_draw_second());
        let zones = view.explorable_zones(player);
        let cells = match self.zone.or(open.map(|hand| hand.zone())) {
            Some(cell) => vec![cell],
            None => zones.iter().map(|zone| zone.cell).collect(),
        };
        let mut rows = Vec::new();
        for &cell in &cells {
            let odds = view.explore_odds(player, cell)?;
            rows.push(if self.one_at_a_time { odds.of_first_tile() } else { odds });
        }
        if !self.table {
            return self.output.json(&rows);
        }
        let mut text =
            "zone       ring    faced  placeable  ancients  discovery  squares  points\n"
                .to_owned();
        let percent = |chance: Fraction| format!("{:.1}%", 100.0 * chance.to_f64());
        for (cell, odds) in cells.into_iter().zip(rows) {
            let faced = zones.iter().any(|zone| zone.cell == cell && zone.faced);
            let _ = writeln!(
                text,
                "{:10} {:7} {:5} {:>10} {:>9} {:>10} {:8.2} {:7.2}",
                cell.to_string(),
                odds.ring(),
                if faced { "yes" } else { "no" },
                percent(odds.placeable()),
                percent(odds.ancients()),
                percent(odds.discovery()),
                odds.expected_total_squares().to_f64(),
                odds.expected_points().to_f64(),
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

#[derive(Serialize)]
struct Journey {
    player: PlayerId,
    from: Hex,
    to: Hex,
    moves: u32,
    ships: u32,
    route: Option<Vec<Hex>>,
    strongest_route: Option<Vec<Hex>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    jumps: Vec<Hex>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    strongest_jumps: Vec<Hex>,
}

impl Reach {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([&self.input.path])?;
        let view = self.input.view()?;
        for cell in [self.from, self.to].into_iter().flatten() {
            view.sector(cell)
                .ok_or_else(|| Failure::input(format_args!("there is no sector at {cell}")))?;
        }
        let spared = self.to.filter(|_| self.threats).and_then(|to| view.sector(to)?.owner());
        let mut journeys = Vec::new();
        for (player, from) in self.fleets(&view)?.into_iter().filter(|&(p, _)| Some(p) != spared) {
            let fleet = self.ships.into_iter().fold(Fleet::new(player, from), Fleet::with_ships);
            let reach = view
                .reach(fleet.with_activations(self.activations), self.moves.unwrap_or(u32::MAX))?;
            let wanted = reach.arrivals().iter().filter(|a| self.to.is_none_or(|to| to == a.cell));
            journeys.extend(wanted.map(|&Arrival { cell: to, moves, ships, .. }| {
                let (route, strongest_route) = (reach.route(to), reach.route_for(to, ships));
                let [jumps, strongest_jumps] = [&route, &strongest_route].map(|route| {
                    let steps = route.iter().flat_map(|route| route.windows(2));
                    steps.filter(|s| !view.connects(player, s[0], s[1])).map(|s| s[1]).collect()
                });
                Journey {
                    player,
                    from,
                    to,
                    moves,
                    ships,
                    route,
                    strongest_route,
                    jumps,
                    strongest_jumps,
                }
            }));
        }
        journeys.sort_by_key(|journey| (journey.moves, journey.player, journey.from, journey.to));
        self.output.json(&journeys)
    }

    fn fleets(&self, view: &View) -> Result<Vec<(PlayerId, Hex)>, Failure> {
        let player = self.player.map(|number| io::player(view, number)).transpose()?;
        if let Some(named) = player.zip(self.from) {
            return Ok(vec![named]);
        }
        let sectors = view.sectors().filter(|s| self.from.is_none_or(|from| from == s.cell()));
        let fleets = sectors.flat_map(|sector| {
            let mobile = sector.fleets().filter(|(_, ships)| ships.mobile() > 0);
            mobile.map(|(player, _)| (player, sector.cell()))
        });
        Ok(fleets.filter(|&(owner, _)| player.is_none_or(|player| player == owner)).collect())
    }
}
