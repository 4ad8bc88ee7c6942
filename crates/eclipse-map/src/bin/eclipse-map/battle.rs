//! `battle`.

use std::fmt::Write;

use clap::Args;
use eclipse_map::{Attack, Battle, BattleOdds, Effort, Galaxy, Hex, Opponent, View};
use hexgeo_files::cli::{self, Failure, parse_hex};
use hexgeo_files::json::{MAX_BYTES, Outline};

use crate::io::{self, Done, Input, Output, percent};

const HELP: &str = r#"A battle file; a figure that is left out is that of the class's plain blueprint:
  {"attacker": {"ships": [{"class": "cruiser", "count": 2, "initiative": 2, "hull": 1, "computer": 1,
                           "shield": 0, "cannons": [1], "missiles": [2, 2]}],
                "antimatter_splitter": false},
   "defender": {"ships": [{"class": "ancient", "count": 1}]}}
"cannons" and "missiles" list the damage of each die.
Classes: interceptor, cruiser, dreadnought, starbase, ancient, guardian, defender.

Examples:
  eclipse-map battle fight.json --json
  eclipse-map battle game.json --player 1 --from 2,0 --at 1,0"#;

/// Print the odds of a battle, from a battle file or for a sector of a galaxy
///
/// The odds are exact, with each player assigning hits for the best chance to win. A battle that is
/// too large for that is sampled. Nobody retreats, and a stalemate is the defender's.
#[derive(Args)]
#[command(after_help = HELP, mut_arg("path", |arg| {
    arg.value_name("FILE").help("A battle file, a galaxy or a view, or - for standard input")
}))]
pub(crate) struct Fight {
    #[command(flatten)]
    input: Input,
    /// In a galaxy: the player, who attacks unless the sector is theirs
    #[arg(long, value_name = "N", requires = "at", allow_negative_numbers = true)]
    player: Option<i64>,
    /// The sector; the player's ships that are there take part
    #[arg(long, value_name = "Q,R", requires = "player", value_parser = parse_hex, allow_hyphen_values = true)]
    at: Option<Hex>,
    /// Bring in the ships that can leave this sector; may be repeated
    #[arg(long, value_name = "Q,R", requires = "player", value_parser = parse_hex, allow_hyphen_values = true)]
    from: Vec<Hex>,
    /// Whom to fight, if the sector holds several opponents: a player, or neutral
    #[arg(long, value_name = "WHO", requires = "player")]
    against: Option<Opponent>,
    /// The most work for exact odds, in millions of steps; 0 always samples
    #[arg(long, value_name = "N", default_value_t = Effort::default().budget)]
    budget: u32,
    /// The battles to fight past that budget
    #[arg(long, value_name = "N", default_value_t = Effort::default().samples,
        value_parser = clap::value_parser!(u32).range(1..=i64::from(Effort::MAX_SAMPLES)))]
    samples: u32,
    /// The dice of those battles
    #[arg(long, value_name = "N", default_value_t = Effort::default().seed)]
    seed: u64,
    /// Print JSON: {"attacker_wins", "exact", "attacker", "defender", ...}
    #[arg(long)]
    json: bool,
    /// Print the battle file with every figure, in place of the odds
    #[arg(long, conflicts_with = "json")]
    ships: bool,
    #[command(flatten)]
    output: Output,
}

impl Fight {
    pub(crate) fn run(&self) -> Done {
        self.output.guard([&self.input.path])?;
        let battle = self.battle()?;
        if self.ships {
            return self.output.text(battle.to_json());
        }
        let mut effort = Effort::default();
        (effort.budget, effort.samples, effort.seed) = (self.budget, self.samples, self.seed);
        let odds = battle.odds_with(effort);
        if self.json { self.output.json(&odds) } else { self.output.text(describe(&odds)) }
    }

    fn battle(&self) -> Result<Battle, Failure> {
        let Some((player, at)) = self.player.zip(self.at) else {
            let bytes = cli::read_file(&self.input.path, MAX_BYTES)?;
            let outline = Outline::of(&bytes).unwrap_or_default();
            if outline.is(Galaxy::FORMAT) || outline.is(View::FORMAT) {
                return Err(Failure::usage("a battle in a galaxy needs --player and --at"));
            }
            // To pass over a misspelt key would give the odds of another battle.
            return cli::accept(&self.input.path, true, Battle::from_json_with_warnings(bytes));
        };
        let view = self.input.view()?;
        let mut attack = Attack::new(io::player(&view, player)?, at);
        (attack.from, attack.against) = (self.from.clone(), self.against);
        Ok(view.battle(&attack)?)
    }
}

fn describe(odds: &BattleOdds) -> String {
    let mut text = String::new();
    for (side, wins, kinds) in [
        ("attacker", odds.attacker_wins, &odds.attacker),
        ("defender", odds.defender_wins, &odds.defender),
    ] {
        let player = kinds.first().and_then(|kind| kind.player);
        let player = player.map_or(String::new(), |player| format!(" (player {player})"));
        let _ = writeln!(text, "{side}{player} wins: {}", percent(wins));
        for kind in kinds.iter().filter(|kind| kind.count > 0) {
            let chances = kind.survive.iter().zip(1..);
            let chances =
                chances.map(|(&chance, least)| format!("  {least}: {:>6}", percent(chance)));
            let chances: String = chances.collect();
            let _ = writeln!(text, "  {:2} {:11}  left, at least{chances}", kind.count, kind.class);
        }
    }
    if odds.stalemate > 0.0 {
        let _ = writeln!(
            text,
            "stalemate: {} (no cannon is left on either side, and the defender wins)",
            percent(odds.stalemate)
        );
    }
    let _ = match odds.sample {
        None => writeln!(text, "exact"),
        Some(sample) => writeln!(
            text,
            "not exact: from {} battles, the attacker wins {} to {} (95% interval)\n\
             players chose their targets by a rule of thumb, which can be a few points off",
            sample.battles,
            percent(sample.interval[0]),
            percent(sample.interval[1]),
        ),
    };
    text
}
