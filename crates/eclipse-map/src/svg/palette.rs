use std::ops::Index;

use crate::ids::MAX_PLAYERS;
use crate::{PlayerId, View};

/// Red, blue, green, yellow, white and, for black on a black sky, violet.
const COLOURS: [&str; MAX_PLAYERS] =
    ["#f0544f", "#4d9fff", "#4cc76a", "#f5d53f", "#f2f2f2", "#b586ff"];

/// The Terran homes are every other tile from this one, in the order of the colours.
const RED_HOME: u16 = 221;

/// A colour for each player. Terrans have their own; the others take those that are left.
pub(super) struct Palette([&'static str; MAX_PLAYERS]);

impl Palette {
    pub(super) fn of(view: &View) -> Self {
        let mut chosen = [None; MAX_PLAYERS];
        for player in view.players() {
            let offset = player.home().tile().number().checked_sub(RED_HOME).filter(|n| n % 2 == 0);
            chosen[player.id().index()] =
                offset.and_then(|n| COLOURS.get(usize::from(n / 2)).copied());
        }
        let mut free = COLOURS.into_iter().filter(|&colour| !chosen.contains(&Some(colour)));
        Self(chosen.map(|own| own.or_else(|| free.next()).unwrap_or(COLOURS[0])))
    }
}

impl Index<PlayerId> for Palette {
    type Output = str;

    fn index(&self, player: PlayerId) -> &str {
        self.0[player.index() % MAX_PLAYERS]
    }
}
