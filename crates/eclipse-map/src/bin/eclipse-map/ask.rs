//! The commands that ask about a galaxy or a view: `actions`, `odds` and `reach`.

use std::fmt::Write;

use clap::{ArgGroup, Args};
use eclipse_map::{Action, Arrival, Fleet, Fraction, Hex, PlayerId, Ring, Square, View};
use hexgeo::cli::{Failure, parse_hex};
use serde::{Serialize, Serializer};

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
    #[command(flatten)]
    output: Output,
}

impl Actions {
    pub(crate) fn run(&self) -> Done {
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
        self.output.json(&actions)
    }
}

/// Print the exact odds of exploring each zone that a player can, from public knowledge
///
/// Of two tiles drawn, a chance is that of at least one, and a mean is that of either.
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
    /// Print a table for reading
    #[arg(long, conflicts_with = "json")]
    table: bool,
    /// Print a JSON array (the default)
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Serialize)]
struct ZoneOdds {
    zone: Hex,
    ring: Ring,
    faced: bool,
    draws: usize,
    placeable: Fraction,
    ancients: Fraction,
    discovery: Fraction,
    expected_points: Fraction,
    expected_total_squares: Fraction,
    #[serde(serialize_with = "as_map")]
    expected_squares: Vec<(Square, Fraction)>,
}

fn as_map<S: Serializer>(pairs: &[(Square, Fraction)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().copied())
}

impl Odds {
    pub(crate) fn run(&self) -> Done {
        let view = self.input.view()?;
        let player = io::player(&view, self.player)?;
        if let Some(zone) = self.zone {
            view.explore_odds(player, zone)?;
        }
        let mut rows = Vec::new();
        let zones = view.explorable_zones(player).into_iter();
        for zone in zones.filter(|zone| self.zone.is_none_or(|cell| cell == zone.cell)) {
            let odds = view.explore_odds(player, zone.cell)?;
            let printed = Square::ALL.iter().filter(|&&square| square != Square::Orbital);
            rows.push(ZoneOdds {
                zone: zone.cell,
                ring: zone.ring,
                faced: zone.faced,
                draws: odds.draws(),
                placeable: odds.placeable(),
                ancients: odds.ancients(),
                discovery: odds.discovery(),
                expected_points: odds.expected_points(),
                expected_total_squares: odds.expected_total_squares(),
                expected_squares: printed.map(|&s| (s, odds.expected_squares(s))).collect(),
            });
        }
        if self.table { self.output.text(table(&rows)) } else { self.output.json(&rows) }
    }
}

fn table(rows: &[ZoneOdds]) -> String {
    let mut text =
        "zone       ring    faced  placeable  ancients  discovery  squares  points\n".to_owned();
    let percent = |chance: Fraction| format!("{:.1}%", 100.0 * chance.to_f64());
    for row in rows {
        let _ = writeln!(
            text,
            "{:10} {:7} {:5} {:>10} {:>9} {:>10} {:8.2} {:7.2}",
            row.zone.to_string(),
            row.ring,
            if row.faced { "yes" } else { "no" },
            percent(row.placeable),
            percent(row.ancients),
            percent(row.discovery),
            row.expected_total_squares.to_f64(),
            row.expected_points.to_f64(),
        );
    }
    text
}

/// Print where fleets can get to, with routes, or who can get to a sector
///
/// Each entry of the JSON array is one fleet and one sector. `moves` and `route` are the quickest
/// way for one ship; `ships` is the most that get there unpinned on the way, by `strongest_route`.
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
    /// The most moves, each along one connection [default: no limit]
    #[arg(long, value_name = "N")]
    moves: Option<u32>,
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
}

impl Reach {
    pub(crate) fn run(&self) -> Done {
        let view = self.input.view()?;
        for cell in [self.from, self.to].into_iter().flatten() {
            view.sector(cell)
                .ok_or_else(|| Failure::input(format_args!("there is no sector at {cell}")))?;
        }
        let spared = self.to.filter(|_| self.threats).and_then(|to| view.sector(to)?.owner());
        let mut journeys = Vec::new();
        for (player, from) in self.fleets(&view)?.into_iter().filter(|&(p, _)| Some(p) != spared) {
            let fleet = self.ships.into_iter().fold(Fleet::new(player, from), Fleet::with_ships);
            let reach = view.reach(fleet, self.moves.unwrap_or(u32::MAX))?;
            let wanted = reach.arrivals().iter().filter(|a| self.to.is_none_or(|to| to == a.cell));
            journeys.extend(wanted.map(|&Arrival { cell: to, moves, ships, .. }| {
                let (route, strongest_route) = (reach.route(to), reach.route_for(to, ships));
                Journey { player, from, to, moves, ships, route, strongest_route }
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
