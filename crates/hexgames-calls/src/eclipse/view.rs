//! What the players know, and every question about it.

use std::marker::PhantomData;

use eclipse_map::{
    Action, Attack, Battle, Blueprint, CombatClass, Fleet, Galaxy, Journey, Odds, OddsQuery,
    PlayQuery, PlayerId, ReachQuery, Sector, SvgOptions, Tally, Threat, Tile, TileId, View, Zone,
    ZoneLayout,
};
use hexgeo::Hex;
use serde::Serialize;
use serde_json::json;

use crate::argument::Lent;
use crate::file::File;
use crate::output::shapes;
use crate::{Answer, Entry, FileType, Held, Refusal, Type};

/// An action that is a player's own, and no edit.
#[derive(Serialize)]
struct Play(Action);

/// A view as its JSON.
#[derive(Serialize)]
struct Known<'a>(&'a View);

files!(View => FileType::of("View"));
arguments! {
    PlayerId => Type::Int,
    TileId => Type::Int,
    OddsQuery => Type::Shape("OddsQuery"),
    PlayQuery => Type::Shape("PlayQuery"),
    ReachQuery => Type::Shape("ReachQuery"),
}
results! {
    Known<'_> => Type::Shape("View"),
    Play => Type::Alias("Play", &Type::Shape("Action")),
    Zone => Type::Shape("Zone"),
    Odds<'_> => Type::Shape("Odds"),
    eclipse_map::Fraction => Type::Shape("Fraction"),
    Journey => Type::Shape("Journey"),
    Sector => Type::Shape("Sector"),
    Tile => Type::Shape("Tile"),
    Tally => Type::Shape("Tally"),
    Threat => Type::Shape("Threat"),
}
shapes!(Arrival);

class! {
    /// All that the players know. No answer of it can leak a stack, and it stays as it is when the
    /// game goes on.
    pub(super) VIEW: View as "View" = [CALLS, Questions::<View>::CALLS] {
        same_as_its_file!();
    }
}

const CALLS: &[Entry] = calls! { View, |view, call|
    /// Reads an `eclipse_view` file.
    Function from_json(source: File<'_, View>) -> View { source.load(View::from_json_with_warnings)? }

    /// What it holds.
    Method data() -> Known<'_> { Known(view) }

    /// The text of its `eclipse_view` file.
    Method to_json() -> String { view.to_json() }
};

/// A view, or what has one.
pub(super) trait Public: Held {
    fn known(&self) -> &View;

    fn tally(&self) -> Tally;

    /// A player who is in the game. The crate would answer for any other with an empty list.
    fn seated(&self, player: PlayerId) -> Answer<PlayerId> {
        if self.known().player(player).is_none() {
            let players = self.known().player_ids().len();
            let message = format!("there is no player {player}; this game has {players}");
            return Err(Refusal::new("unknown_player", message));
        }
        Ok(player)
    }
}

impl Public for View {
    fn known(&self) -> &View {
        self
    }

    fn tally(&self) -> Tally {
        View::tally(self)
    }
}

impl Public for Galaxy {
    fn known(&self) -> &View {
        self.view()
    }

    fn tally(&self) -> Tally {
        Galaxy::tally(self)
    }
}

/// The entries that a view and a galaxy share.
pub(super) struct Questions<T>(PhantomData<T>);

impl<T: Public> Questions<T> {
    pub(super) const CALLS: &'static [Entry] = calls! { T, |it, call|
        /// Every play that a player may make now.
        Method legal_actions(player: PlayerId) -> Vec<Play> {
            it.known().legal_actions(it.seated(player)?).into_iter().map(Play).collect()
        }

        /// Those of `legal_actions` that a query leaves.
        Method plays(query: PlayQuery) -> Vec<Play> {
            it.known().plays(&query)?.into_iter().map(Play).collect()
        }

        /// Refuses an action as `apply` would, but carries nothing out.
        Method check(action: File<'_, Action>, layout: Option<Lent<'_, ZoneLayout>>) -> () {
            it.known().check(action.located(layout)?)?
        }

        /// The zones that a player can explore.
        Method explorable_zones(player: PlayerId) -> Vec<Zone> {
            it.known().explorable_zones(it.seated(player)?)
        }

        /// The rotations at which a player may place a tile in a zone.
        Method legal_rotations(player: PlayerId, zone: Hex, tile: TileId) -> Vec<u32> {
            let rotations = it.known().legal_rotations(it.seated(player)?, zone, tile);
            rotations.into_iter().map(|rotation| rotation.steps().into()).collect()
        }

        /// The exact odds if a player explored a zone now. Of two tiles drawn, `first_tile` leaves
        /// out the second.
        Method explore_odds(
            player: PlayerId,
            zone: Hex,
            #[option] first_tile: bool = false,
        ) -> Odds<'_> {
            let odds = it.known().explore_odds(it.seated(player)?, zone)?;
            if first_tile { odds.of_first_tile() } else { odds }
        }

        /// The odds of each zone that a query names, with those of beating what may be there.
        Method prospects(query: OddsQuery) -> Vec<Odds<'_>> [Slow] { it.known().prospects(&query)? }

        /// The exact chance of drawing any of some tiles, if a player explored a zone now.
        Method explore_chance(player: PlayerId, zone: Hex, tiles: Vec<TileId>) -> eclipse_map::Fraction {
            let odds = it.known().explore_odds(it.seated(player)?, zone)?;
            odds.chance(|tile| tiles.contains(&tile.id()))
        }

        /// Where a player's ships in one sector can be within some moves, or any number of them.
        ///
        /// `ships` sends only so many, and `activations` grants the moves several times over. Each
        /// arrival has the quickest `route`, and the `strongest_route` that brings all of its `ships`.
        Method reach(
            player: PlayerId,
            start: Hex,
            moves: Option<u32>,
            #[option] ships: Option<u32>,
            #[option] activations: u32 = 1,
        ) -> Vec<Arrival> {
            let fleet = Fleet::new(it.seated(player)?, start).with_activations(activations);
            let fleet = ships.into_iter().fold(fleet, Fleet::with_ships);
            let reach = it.known().reach(fleet, moves.unwrap_or(u32::MAX))?;
            let with_routes = |arrival: &eclipse_map::Arrival| {
                let mut value = json!(arrival);
                value["route"] = json!(reach.route(arrival.cell));
                value["strongest_route"] = json!(reach.route_for(arrival.cell, arrival.ships));
                Arrival(value)
            };
            reach.arrivals().iter().map(with_routes).collect()
        }

        /// The ways of all fleets that a query names.
        Method journeys(query: ReachQuery = {}) -> Vec<Journey> { it.known().journeys(&query)? }

        /// Every fleet that can get to a sector within some moves.
        Method who_can_reach(cell: Hex, moves: u32) -> Vec<Threat> {
            it.known().who_can_reach(cell, moves)
        }

        /// The fleets of `who_can_reach`, but for those of the sector's owner.
        Method threats(cell: Hex, moves: u32) -> Vec<Threat> { it.known().threats(cell, moves) }

        /// Whether a player's ships can pass between two sectors.
        Method connects(player: PlayerId, start: Hex, to: Hex) -> bool {
            it.known().connects(it.seated(player)?, start, to)
        }

        /// How many of a player's ships may leave a sector.
        Method unpinned_ships(player: PlayerId, cell: Hex) -> u32 {
            it.known().unpinned_ships(it.seated(player)?, cell)
        }

        /// The sector at a cell, if a tile lies there.
        Method sector(cell: Hex) -> Option<&Sector> { it.known().sector(cell) }

        /// The sector that a tile is, if it is on the map.
        Method find_tile(tile: TileId) -> Option<&Sector> { it.known().find_tile(tile) }

        /// A tile as it is printed, if the game has it.
        Method tile(tile: TileId) -> Option<&Tile> { it.known().tile_set().tile(tile) }

        /// The battle if a player attacked a sector, for `battle_odds`.
        Method battle(attack: Attack) -> Battle { it.known().battle(&attack)? }

        /// What a player's ships of one kind have now; or, without a player, a neutral kind.
        Method blueprint(kind: CombatClass, player: Option<PlayerId>) -> Option<Blueprint> {
            it.known().blueprint(player, kind)
        }

        /// What each player holds, and their score. A view leaves out the reputation that it hides.
        Method tally() -> Tally { it.tally() }

        /// One of the galaxies that look like this to the players, for a search to play in.
        Method deal(seed: u64) -> Galaxy { it.known().deal(seed) }

        /// A picture, with the zones that `explorer` can explore. The centre is at the origin, and
        /// a hex is 72 from centre to corner.
        Method to_svg(explorer: Option<PlayerId>) -> String {
            let explorer = explorer.map(|player| it.seated(player)).transpose()?.into_iter();
            let options = explorer.fold(SvgOptions::new().with_ids(), SvgOptions::with_explorable_zones);
            it.known().to_svg_with(&options)
        }
    };
}
