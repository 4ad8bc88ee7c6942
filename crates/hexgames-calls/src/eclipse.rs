//! Eclipse galaxies.

use eclipse_map::{
    ActionError, Edition, Fleet, Galaxy, Module, PlayerId, Setup, SpeciesSet, SvgOptions,
};
use hexgeo::Hex;
use hexgeo_files::Code;
use serde_json::{Value, json};

use crate::{Answer, Refusal};

/// The shipped editions, each with the species and modules that it has tiles for.
pub fn choices() -> Value {
    let all = SpeciesSet::shipped();
    let choices = |edition: &Edition| {
        let set = edition.tile_set();
        let is_at_home = |homes: &[_]| homes.iter().any(|&home| set.tile(home).is_some());
        let species = all.species().iter().filter(|it| is_at_home(it.homes()));
        let species: Value = species.map(|it| json!({"id": it.id(), "name": it.name()})).collect();
        let has_tiles = |&&module: &&Module| set.tiles().iter().any(|it| it.module() == module);
        let modules = Module::ALL.iter().filter(|&&it| it != Module::Base).filter(has_tiles);
        let modules: Vec<_> = modules.collect();
        json!({"edition": edition, "name": set.name(), "species": species, "modules": modules})
    };
    Edition::ALL.iter().map(choices).collect()
}

/// Lays out a game.
pub fn galaxy(setup: &Setup, seed: u64) -> Answer<Galaxy> {
    Galaxy::new(setup, seed).map_err(|error| Refusal::of_argument("setup", Code::Conflict, error))
}

/// A player who is in the game. The crate would answer for any other with an empty list.
pub fn seated(galaxy: &Galaxy, player: PlayerId) -> Answer<PlayerId> {
    if galaxy.player(player).is_none() {
        let players = galaxy.player_ids().len();
        let message = format!("there is no player {player}; this game has {players}");
        return Err(Refusal::new("unknown_player", message));
    }
    Ok(player)
}

/// Where a player's ships in one sector can be within some moves or any number, with each route.
pub fn reach(galaxy: &Galaxy, player: PlayerId, from: Hex, moves: Option<u32>) -> Answer<Value> {
    let fleet = Fleet::new(seated(galaxy, player)?, from);
    let reach = galaxy.reach(fleet, moves.unwrap_or(u32::MAX))?;
    let arrivals = reach.arrivals().iter().map(|arrival| {
        let mut value = json!(arrival);
        value["route"] = json!(reach.route(arrival.cell));
        value
    });
    Ok(arrivals.collect())
}

/// A picture, with the zones that `explorer` can explore.
pub fn svg(galaxy: &Galaxy, explorer: Option<PlayerId>) -> Answer<String> {
    let explorer = explorer.map(|player| seated(galaxy, player)).transpose()?;
    let options =
        explorer.into_iter().fold(SvgOptions::new().with_ids(), SvgOptions::with_explorable_zones);
    Ok(galaxy.to_svg_with(&options))
}

impl From<ActionError> for Refusal {
    fn from(error: ActionError) -> Self {
        Self::new(error.code(), error)
    }
}
