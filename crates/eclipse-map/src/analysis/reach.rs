use hexgeo::Hex;
use serde::Serialize;

use crate::{ActionError, PlayerId, View};

/// Some of a player's ships in one sector, which move together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fleet {
    player: PlayerId,
    cell: Hex,
    ships: Option<u32>,
}

impl Fleet {
    /// All the player's ships in a sector, starbases aside.
    pub fn new(player: PlayerId, cell: Hex) -> Self {
        Self { player, cell, ships: None }
    }

    /// Only this many of them. The others stay, and are the first to be pinned.
    #[must_use]
    pub fn with_ships(self, ships: u32) -> Self {
        Self { ships: Some(ships), ..self }
    }
}

/// A sector that a fleet can get to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Arrival {
    /// The sector.
    pub cell: Hex,
    /// The fewest moves in which at least one ship gets there.
    pub moves: u32,
    /// The most ships that can get there within the moves allowed, perhaps by a longer route.
    pub ships: u32,
}

/// A fleet that can get to a given sector.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Threat {
    /// Whose it is.
    pub player: PlayerId,
    /// Where it is now.
    pub from: Hex,
    /// The fewest moves in which at least one of its ships gets there; 0 if it is there already.
    pub moves: u32,
    /// The most of its ships that can get there within the moves allowed.
    pub ships: u32,
    /// A route of `moves` moves, both ends included.
    pub route: Vec<Hex>,
}

/// One way of getting to a sector: with more ships than any way that takes fewer moves.
#[derive(Clone, Copy, Debug)]
struct Way {
    arrival: Arrival,
    /// The sector's position on the map.
    position: usize,
    /// The way that this one extends.
    previous: Option<usize>,
}

/// Where a fleet can be within some number of moves, from [`View::reach`].
///
/// A move takes a ship along one connection. A fleet that passes hostile ships leaves behind as
/// many as they pin, less the player's ships that are there already, and goes on with the rest.
#[derive(Clone, Debug)]
pub struct Reach {
    /// In order of moves.
    ways: Vec<Way>,
    arrivals: Vec<Arrival>,
}

impl Reach {
    /// Every sector that at least one ship can get to, the start included: the nearest first,
    /// then in row-major order.
    pub fn arrivals(&self) -> &[Arrival] {
        &self.arrivals
    }

    /// How the fleet gets to a sector, if it can.
    pub fn arrival(&self, cell: Hex) -> Option<Arrival> {
        self.arrivals.iter().copied().find(|arrival| arrival.cell == cell)
    }

    /// A shortest route that gets at least one ship to a sector, both ends included.
    pub fn route(&self, cell: Hex) -> Option<Vec<Hex>> {
        self.route_for(cell, 1)
    }

    /// A shortest route that gets at least this many ships to a sector, both ends included.
    pub fn route_for(&self, cell: Hex, ships: u32) -> Option<Vec<Hex>> {
        let last =
            self.ways.iter().find(|way| way.arrival.cell == cell && way.arrival.ships >= ships)?;
        let back = std::iter::successors(Some(last), |way| Some(&self.ways[way.previous?]));
        let mut route: Vec<Hex> = back.map(|way| way.arrival.cell).collect();
        route.reverse();
        Some(route)
    }
}

impl View {
    /// Where a fleet can be within `moves` moves, and by which routes. Pass `u32::MAX` for no
    /// limit. How many moves a ship's drives give it is the caller's to know.
    ///
    /// # Errors
    ///
    /// If the player or the sector does not exist, or the ships are not there.
    pub fn reach(&self, fleet: Fleet, moves: u32) -> Result<Reach, ActionError> {
        let Fleet { player, cell, ships } = fleet;
        self.check_player(player)?;
        let start = self.map.position(cell).ok_or(ActionError::NoSector { cell })?;
        let present = self.map.at(start).ships(player).mobile();
        match ships.unwrap_or(present.max(1)) {
            0 => Err(ActionError::ZeroCount {}),
            wanted if wanted > present => {
                Err(ActionError::NoFleet { player, cell, present, wanted })
            }
            ships => Ok(self.search(player, start, ships, moves)),
        }
    }

    /// Every fleet, of any player, that can get a ship to a sector within `moves` moves: the
    /// nearest first, then by player and cell. Each is taken as if the others stood still.
    pub fn who_can_reach(&self, cell: Hex, moves: u32) -> Vec<Threat> {
        let mut threats = Vec::new();
        for (start, sector) in self.map.iter().enumerate() {
            for (player, ships) in sector.fleets().filter(|(_, ships)| ships.mobile() > 0) {
                let reach = self.search(player, start, ships.mobile(), moves);
                if let Some((Arrival { moves, ships, .. }, route)) =
                    reach.arrival(cell).zip(reach.route(cell))
                {
                    threats.push(Threat { player, from: sector.cell, moves, ships, route });
                }
            }
        }
        threats.sort_by_key(|threat| (threat.moves, threat.player, threat.from));
        threats
    }

    /// [`who_can_reach`](Self::who_can_reach) a sector, without the fleets of its owner.
    pub fn threats(&self, cell: Hex, moves: u32) -> Vec<Threat> {
        let owner = self.sector(cell).and_then(|sector| sector.owner);
        let mut threats = self.who_can_reach(cell, moves);
        threats.retain(|threat| Some(threat.player) != owner);
        threats
    }

    /// Breadth first, but a sector is entered again whenever more ships can get there.
    fn search(&self, player: PlayerId, start: usize, ships: u32, budget: u32) -> Reach {
        let arrival = Arrival { cell: self.map.at(start).cell, moves: 0, ships };
        let mut ways = vec![Way { arrival, position: start, previous: None }];
        let mut most = vec![0; self.map.len()];
        most[start] = ships;
        // All portals are one move from each other, so a fleet no larger than one that has
        // already gone through them finds nothing new.
        let mut most_warped = 0;
        let mut next = 0;
        while let Some(&Way { arrival, position, .. }) =
            ways.get(next).filter(|w| w.arrival.moves < budget)
        {
            let sector = self.map.at(position);
            let residents = sector.ships(player).total();
            let present = if position == start { residents } else { residents + arrival.ships };
            let ships = present.saturating_sub(self.pins(player, sector)).min(arrival.ships);
            let warps = sector.warp_portal && ships > most_warped;
            if warps {
                most_warped = ships;
            }
            let portals = (0..if warps { self.map.len() } else { 0 })
                .filter(|&to| self.map.at(to).warp_portal);
            for to in self.by_wormhole(player, sector).chain(portals) {
                if ships > most[to] {
                    most[to] = ships;
                    let arrival =
                        Arrival { cell: self.map.at(to).cell, moves: arrival.moves + 1, ships };
                    ways.push(Way { arrival, position: to, previous: Some(next) });
                }
            }
            next += 1;
        }
        let first_ways = ways.iter().filter_map(|way| {
            let ships = std::mem::take(&mut most[way.position]);
            (ships > 0).then_some(Arrival { ships, ..way.arrival })
        });
        let mut arrivals: Vec<Arrival> = first_ways.collect();
        arrivals.sort_unstable_by_key(|arrival| (arrival.moves, arrival.cell));
        Reach { ways, arrivals }
    }
}
