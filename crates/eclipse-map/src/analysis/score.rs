use serde::Serialize;

use crate::{Holdings, Sheet, Species, Square};

/// What a technology track is worth, by the number of tiles on it.
const TRACK_POINTS: [i32; 8] = [0, 0, 0, 0, 1, 2, 3, 5];
const DISCOVERY_POINTS: i32 = 2;

/// A player's victory points if the game ended now, part by part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Score {
    /// The points printed on their sectors.
    pub sectors: i32,
    /// 3 for each monolith in those.
    pub monoliths: i32,
    /// The values of their reputation tiles; `None` if those are hidden.
    pub reputation: Option<i32>,
    /// How many reputation tiles they have. It is no part of the total.
    pub reputation_tiles: u8,
    /// 1 for each ambassador.
    pub ambassadors: i32,
    /// 2 for each discovery kept.
    pub discoveries: i32,
    /// 1, 2, 3 or 5 for each track with 4, 5, 6 or 7 tiles.
    pub technologies: i32,
    /// −2 for the traitor, unless their species says otherwise.
    pub traitor: i32,
    /// What their species gets for the map, such as Planta's 1 for each sector.
    pub species: i32,
    /// The free number on their sheet.
    pub other: i32,
    /// The sum of the parts. Hidden reputation is left out.
    pub total: i32,
}

impl Score {
    /// `ancients` are those on the whole map. The limits on a map keep every sum within 32 bits.
    pub(super) fn of(holdings: &Holdings, sheet: Sheet, species: &Species, ancients: u32) -> Self {
        let points = species.0.points;
        let each = |points: i8, count: u32| i32::from(points) * count as i32;
        let values = sheet.reputation.values();
        let parts = Self {
            sectors: holdings.sector_points as i32,
            monoliths: holdings.monolith_points as i32,
            reputation: values.map(|values| values.into_iter().map(i32::from).sum()),
            reputation_tiles: sheet.reputation.tiles(),
            ambassadors: sheet.ambassadors.into(),
            discoveries: DISCOVERY_POINTS * i32::from(sheet.discoveries),
            technologies: sheet.technologies.iter().map(|&it| TRACK_POINTS[usize::from(it)]).sum(),
            traitor: each(points.traitor, sheet.traitor.into()),
            species: each(points.sector, holdings.sectors)
                + each(points.ancient, ancients)
                + each(points.orbital_cube, holdings.cubes[&Square::Orbital]),
            other: sheet.other.into(),
            total: 0,
        };
        let on_map = parts.sectors + parts.monoliths + parts.species;
        let tiles = parts.reputation.unwrap_or(0) + parts.ambassadors + parts.discoveries;
        Self { total: on_map + tiles + parts.technologies + parts.traitor + parts.other, ..parts }
    }
}
