//! The validator for what setup places.

use hexgeo_files::text::quoted;

use super::finding::{Findings, Spot};
use super::{Draft, DraftPlayer, DraftSector, Finding, Validator};
use crate::ids::{MAX_PLAYERS, MIN_PLAYERS};
use crate::setup::inward_rotations;
use crate::{PlayerId, TileKind, ring_radius};

impl Draft {
    /// Errors: fewer than 2 players or more than 6; a player whose home is missing, shared or not
    /// their species'; a home that is nobody's; a home or guardian that is outside ring 2 or
    /// faces away from the centre. A home that has been lost to another player is fine.
    pub fn validate_starting_sectors(&self) -> Vec<Finding> {
        let mut found = Findings::new(Validator::StartingSectors);
        for (index, &DraftSector { cell, tile, rotation, .. }, printed) in self.known_sectors() {
            let Some(kind @ (TileKind::Home | TileKind::Guardian)) =
                printed.map(|tile| tile.kind())
            else {
                continue;
            };
            let (inward, it) =
                (inward_rotations(cell), format!("the {kind} tile {tile} at {cell}"));
            if ring_radius(cell) != 2 {
                found.error(Spot::sector(index, cell), format!("{it} does not start in ring 2"));
            } else if !inward.contains(rotation) {
                let message = format!(
                    "{it} faces away from the centre: its rotation is {rotation}; expected {inward}"
                );
                found.error(Spot::sector(index, cell).key("rotation"), message);
            }
            let unclaimed = |players: &Vec<DraftPlayer>| players.iter().all(|p| p.home != tile);
            if kind == TileKind::Home && self.players.as_ref().is_some_and(unclaimed) {
                found.error(
                    Spot::sector(index, cell).key("tile"),
                    format!("{it} is no player's home"),
                );
            }
        }
        if let Some(players) = &self.players {
            self.check_players(players, &mut found);
        }
        found.list
    }

    fn check_players(&self, players: &[DraftPlayer], found: &mut Findings) {
        if !(MIN_PLAYERS..=MAX_PLAYERS).contains(&players.len()) {
            let message = format!("a game has 2 to 6 players, not {}", players.len());
            found.error(Spot::new("players", None), message);
        }
        for (index, DraftPlayer { species, home, .. }) in players.iter().enumerate() {
            let player = PlayerId::from_index(index);
            let cell =
                self.known_sectors().map(|(_, s, _)| s).find(|s| s.tile == *home).map(|s| s.cell);
            let place = cell.map_or(String::new(), |cell| format!(" at {cell}"));
            let mut error = |fault: String| {
                let spot = Spot::new("players", cell).index(index).key("home");
                found.error(
                    spot,
                    format!("the home of player {player}, tile {home}{place}, {fault}"),
                );
            };
            let is_home = self.tiles.tile(*home).is_some_and(|tile| tile.kind() == TileKind::Home);
            if !is_home || !species.homes().contains(home) {
                error(format!("is not a home tile of the species {}", quoted(species.id())));
            }
            if let Some(other) = players[..index].iter().position(|other| other.home == *home) {
                error(format!("is shared with player {}", PlayerId::from_index(other)));
            }
            if cell.is_none() && self.is_whole() {
                error("is not on the map".to_owned());
            }
        }
    }
}
