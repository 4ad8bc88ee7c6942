use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::rules::joins_unaided;
use crate::{Player, PlayerId, Score, Sector, ShipClass, Square, View};

/// What a monolith is worth to the owner of its sector, in both editions.
const MONOLITH_POINTS: u32 = 3;

/// Who holds what, and who is winning, from [`View::tally`].
///
/// ```
/// use eclipse_map::{Galaxy, Setup, ShipClass};
///
/// let tally = Galaxy::new(&Setup::new(2).with_species(["orion"]), 1)?.tally();
/// let orion = &tally.players[0];
/// assert_eq!((orion.sectors, orion.sector_points), (1, 3));
/// assert_eq!(orion.ships[&ShipClass::Cruiser], 1);
/// # Ok::<(), eclipse_map::SetupError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// In order of id.
    pub players: Vec<Holdings>,
}

/// What one player has on the map. Each count by kind lists every kind, even at 0.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Holdings {
    /// The player.
    pub id: PlayerId,
    /// The id of their species.
    pub species: String,
    /// The sectors that have their disc.
    pub sectors: u32,
    /// The victory points printed on those sectors.
    pub sector_points: u32,
    /// The monoliths in those sectors.
    pub monoliths: u32,
    /// 3 for each monolith.
    pub monolith_points: u32,
    /// Their cubes, by the square that each stands on.
    pub cubes: BTreeMap<Square, u32>,
    /// The squares of their sectors that hold no cube.
    pub free_squares: BTreeMap<Square, u32>,
    /// The artifacts in their sectors.
    pub artifacts: u32,
    /// Their ships, wherever they are.
    pub ships: BTreeMap<ShipClass, u32>,
    /// The other players who hold a sector that is joined to one of theirs by two wormholes or two
    /// warp portals, in order of id. As in diplomacy, a Wormhole Generator does not count.
    pub connected: Vec<PlayerId>,
    /// Their victory points, with those of their sheet.
    pub score: Score,
}

impl View {
    /// Counts what each player has on the map, and their score. Reputation that this view hides is
    /// left out; [`Galaxy::tally`](crate::Galaxy::tally) has it all.
    pub fn tally(&self) -> Tally {
        let players = self.players().map(|player| self.holdings(player));
        Tally { players: players.collect() }
    }

    fn holdings(&self, Player { id, species, .. }: Player<'_>) -> Holdings {
        let sum = |value: &dyn Fn(&Sector) -> u8| -> u32 {
            self.sectors_of(id).map(|sector| u32::from(value(sector))).sum()
        };
        let by_square = |value: &dyn Fn(&Sector, Square) -> u8| {
            Square::ALL.iter().map(|&kind| (kind, sum(&|sector| value(sector, kind)))).collect()
        };
        let tiles = || self.sectors_of(id).filter_map(|sector| self.tile_set().tile(sector.tile));
        let fleet = |class| self.sectors().map(|sector| u32::from(sector.ships(id)[class])).sum();
        let monoliths = sum(&|sector| sector.monolith.into());
        let holdings = Holdings {
            id,
            species: species.id().to_owned(),
            sectors: sum(&|_| 1),
            sector_points: tiles().map(|tile| u32::from(tile.points())).sum(),
            monoliths,
            monolith_points: MONOLITH_POINTS * monoliths,
            cubes: by_square(&|sector, kind| sector.cubes[kind]),
            free_squares: by_square(&|sector, kind| sector.squares[kind] - sector.cubes[kind]),
            artifacts: tiles().map(|tile| u32::from(tile.has_artifact())).sum(),
            ships: ShipClass::ALL.iter().map(|&class| (class, fleet(class))).collect(),
            connected: self.connected_players(id),
            score: Score::default(),
        };
        let ancients = self.sectors().map(|sector| u32::from(sector.ancients)).sum();
        let sheet = self.sheet(id).unwrap_or_default();
        Holdings { score: Score::of(&holdings, sheet, species, ancients), ..holdings }
    }

    fn connected_players(&self, id: PlayerId) -> Vec<PlayerId> {
        let by_wormhole = self.sectors_of(id).flat_map(|near| {
            let around = self.map.around(near.cell).map(|(edge, far)| (edge, self.map.at(far)));
            around.filter(|&(edge, far)| joins_unaided(near, edge, far)).map(|(_, far)| far)
        });
        let has_portal = self.sectors_of(id).any(Sector::has_warp_portal);
        let by_portal = self.sectors().filter(|far| has_portal && far.warp_portal);
        let owners: BTreeSet<_> = by_wormhole.chain(by_portal).filter_map(Sector::owner).collect();
        owners.into_iter().filter(|&owner| owner != id).collect()
    }
}
