//! Who plays each side.

use hexgeo_files::text::quoted;
use knights_tactics::{Player, Seat};

use crate::input::Started;

impl Started<'_> {
    /// Who takes seats 1 and 2: whom the flags name, or else whom a save recorded. `usual` is for a
    /// new battle. A save that recorded nobody may be of two people, so no AI takes a seat unasked.
    pub(crate) fn seats(&self, flags: [Option<Seat>; 2], usual: [Seat; 2]) -> [Seat; 2] {
        let unnamed = match (self.battle.seats(), self.save) {
            (Some(recorded), _) => recorded,
            (None, Some(_)) => [Seat::Human; 2],
            (None, None) => usual,
        };
        [0, 1].map(|seat| flags[seat].unwrap_or(unnamed[seat]))
    }
}

/// Parses `--player` and `--seat`.
pub(crate) fn parse_player(text: &str) -> Result<Player, String> {
    let player = text.trim().parse().ok().and_then(Player::from_number);
    player.ok_or_else(|| format!("expected 1 or 2, found {}", quoted(text)))
}
