//! [`View::reach`] for many fleets at once, with the routes.

use hexgeo::Hex;
use hexgeo_files::draft;
use serde::Serialize;

use crate::{ActionError, Arrival, Fleet, PlayerId, View};

draft! {
    /// Which fleets to follow, and how far, for [`View::journeys`].
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct ReachQuery {
        /// Only this player's fleets.
        pub player: Option<PlayerId> => [omit],
        /// Only the fleets in this sector.
        pub from: Option<Hex> => [omit],
        /// Only the ways to this sector.
        pub to: Option<Hex> => [omit],
        /// The most moves in an activation, a jump included; no limit if left out.
        pub moves: Option<u32> => [omit],
        /// How often the ships are activated; once if left out.
        pub activations: Option<u32> => [omit],
        /// Move only this many ships. Smaller fleets are left out, or refused if named.
        pub ships: Option<u32> => [omit],
        /// Leave out the fleets of the owner of `to`.
        pub threats: bool => [omit],
    }
}

/// How one fleet gets to one sector.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Journey {
    /// Whose fleet it is.
    pub player: PlayerId,
    /// Where it is now.
    pub from: Hex,
    /// Where it goes.
    pub to: Hex,
    /// The fewest moves in which at least one ship gets there.
    pub moves: u32,
    /// The most ships that get there.
    pub ships: u32,
    /// A route of `moves` moves, both ends included.
    pub route: Vec<Hex>,
    /// A shortest route that brings `ships` ships.
    pub strongest_route: Vec<Hex>,
    /// The sectors that `route` enters by a jump.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub jumps: Vec<Hex>,
    /// Those that `strongest_route` does.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub strongest_jumps: Vec<Hex>,
}

impl View {
    /// Every fleet and sector that the query asks about: the nearest first, then by player and cells.
    ///
    /// # Errors
    ///
    /// If a player or a sector does not exist, or if both `player` and `from` are given and the
    /// ships are not there.
    pub fn journeys(&self, query: &ReachQuery) -> Result<Vec<Journey>, ActionError> {
        query.from.map(|cell| self.check_sector(cell)).transpose()?;
        let goal = query.to.map(|cell| self.check_sector(cell)).transpose()?;
        let spared = goal.and_then(|sector| sector.owner).filter(|_| query.threats);
        let mut journeys = Vec::new();
        for (player, from) in self.fleets(query)?.into_iter().filter(|it| Some(it.0) != spared) {
            let fleet = Fleet::new(player, from).with_activations(query.activations.unwrap_or(1));
            let fleet = query.ships.into_iter().fold(fleet, Fleet::with_ships);
            let reach = self.reach(fleet, query.moves.unwrap_or(u32::MAX))?;
            let jumps = |route: &[Hex]| {
                let unconnected = |step: &&[Hex]| !self.connects(player, step[0], step[1]);
                route.windows(2).filter(unconnected).map(|step| step[1]).collect()
            };
            let wanted =
                reach.arrivals().iter().filter(|it| query.to.is_none_or(|to| to == it.cell));
            journeys.extend(wanted.filter_map(|&Arrival { cell: to, moves, ships }| {
                let (route, strongest_route) = (reach.route(to)?, reach.route_for(to, ships)?);
                Some(Journey {
                    player,
                    from,
                    to,
                    moves,
                    ships,
                    jumps: jumps(&route),
                    strongest_jumps: jumps(&strongest_route),
                    route,
                    strongest_route,
                })
            }));
        }
        journeys.sort_by_key(|journey| (journey.moves, journey.player, journey.from, journey.to));
        Ok(journeys)
    }

    fn fleets(&self, query: &ReachQuery) -> Result<Vec<(PlayerId, Hex)>, ActionError> {
        query.player.map(|player| self.check_player(player)).transpose()?;
        if let Some(named) = query.player.zip(query.from) {
            return Ok(vec![named]);
        }
        let least = query.ships.unwrap_or(1).max(1);
        let sectors = self.sectors().filter(|it| query.from.is_none_or(|from| from == it.cell));
        let fleets = sectors.flat_map(|sector| {
            let large = sector.fleets().filter(move |(_, ships)| ships.mobile() >= least);
            large.map(|(player, _)| (player, sector.cell))
        });
        Ok(fleets.filter(|&(owner, _)| query.player.is_none_or(|it| it == owner)).collect())
    }
}
