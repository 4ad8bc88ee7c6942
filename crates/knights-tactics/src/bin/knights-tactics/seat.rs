//! Who plays a side.

use std::str::FromStr;

use hexgeo_files::json::same_word;
use hexgeo_files::text::quoted;
use knights_tactics::{AiKind, Battle, Game, Player};

/// The value of `--p1` and `--p2`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Seat {
    Human,
    Ai(AiKind),
}

impl FromStr for Seat {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if same_word(text, "human") {
            return Ok(Self::Human);
        }
        let unknown =
            |_| format!("expected human, random, greedy or search, found {}", quoted(text));
        text.parse().map(Self::Ai).map_err(unknown)
    }
}

/// The battle with an AI in each seat that has one, seeded as the battle is.
pub(crate) fn game(battle: Battle, seats: [Seat; 2]) -> Game {
    let seed = battle.seed();
    Player::ALL.into_iter().zip(seats).fold(Game::new(battle), |game, (player, seat)| match seat {
        Seat::Human => game,
        Seat::Ai(kind) => game.with_ai(player, kind.create(seed)),
    })
}

/// Parses `--player` and `--seat`.
pub(crate) fn parse_player(text: &str) -> Result<Player, String> {
    let player = text.trim().parse().ok().and_then(Player::from_number);
    player.ok_or_else(|| format!("expected 1 or 2, found {}", quoted(text)))
}
