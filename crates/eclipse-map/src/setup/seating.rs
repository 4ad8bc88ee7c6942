//! Giving each seat a species and a home tile.

use hexgeo_files::form::Path;
use hexgeo_files::json::nearest;

use super::plan::Fault;
use super::{Seat, Setup, SetupError};
use crate::file::SpeciesName;
use crate::species::roster;
use crate::{PlayerId, Species, SpeciesSet, Tile, TileId, TileKind};

pub(super) type Seated<'a> = Option<(Species, &'a Tile)>;

impl Setup {
    /// One entry for each of `players`; `None` where a fault was noted.
    pub(super) fn seat_players(&self, players: usize, faults: &mut Vec<Fault>) -> Vec<Seated<'_>> {
        let roster = roster(self.own_species.as_ref().map_or(&[], SpeciesSet::species));
        let mut seated: Vec<Seated<'_>> = vec![None; players];
        // A seat that says more chooses earlier, so that an open seat never takes what it names.
        let open = Seat::default();
        let seat = |index| self.seats.get(index).unwrap_or(&open);
        let choices = |seat: &Seat| match (seat.home, &seat.species) {
            (Some(_), _) => 0,
            (None, Some(SpeciesName(name)))
                if roster.iter().any(|species| species.has_id(name)) =>
            {
                1
            }
            (None, Some(_)) => 2,
            (None, None) => 3,
        };
        let mut order: Vec<usize> = (0..players).collect();
        order.sort_by_key(|&index| choices(seat(index)));
        for index in order {
            match self.seat_one(PlayerId::from_index(index), seat(index), &roster, &seated) {
                Ok(found) => seated[index] = Some(found),
                Err(error) => {
                    let named_home = seat(index).home.is_some()
                        && !matches!(error, SetupError::UnknownSpecies { .. });
                    let key = if named_home { "home" } else { "species" };
                    let path = Path::default().key("seats").index(index).key(key);
                    faults.push(Fault { path, error });
                }
            }
        }
        seated
    }

    fn home_tile(&self, tile: TileId) -> Option<&Tile> {
        self.tiles.tile(tile).filter(|tile| tile.kind() == TileKind::Home)
    }

    fn seat_one(
        &self,
        player: PlayerId,
        seat: &Seat,
        roster: &[Species],
        seated: &[Seated<'_>],
    ) -> Result<(Species, &Tile), SetupError> {
        let mut candidates = self.candidates(seat, roster)?;
        // A species with several homes is given a second seat only if nothing else is left.
        candidates
            .sort_by_key(|&species| seated.iter().flatten().any(|(other, _)| other == species));
        if let Some(tile) = seat.home {
            self.home_tile(tile).ok_or(SetupError::NoSuchTile { tile, kind: TileKind::Home })?;
        }
        let wanted = |home: &&Tile| seat.home.is_none_or(|named| named == home.id);
        let holder = |home: &Tile| {
            seated
                .iter()
                .position(|other| other.as_ref().is_some_and(|(_, held)| held.id == home.id))
        };
        let mut clash = None;
        for species in candidates {
            for home in species.homes().iter().filter_map(|&id| self.home_tile(id)).filter(wanted) {
                match holder(home) {
                    None => return Ok((species.clone(), home)),
                    Some(other) => clash = clash.or(Some((home.id, PlayerId::from_index(other)))),
                }
            }
        }
        if seat.species.is_none() {
            let free = self
                .tiles
                .of_kind(TileKind::Home)
                .filter(wanted)
                .filter(|home| holder(home).is_none());
            let mut plain = free.map(|home| (Species::plain(home), home));
            if let Some(found) =
                plain.find(|(new, _)| !roster.iter().any(|old| old.has_id(new.id())))
            {
                return Ok(found);
            }
        }
        let edition = self.tiles.edition().to_owned();
        Err(match (&seat.species, seat.home, clash) {
            (None, None, _) | (None, _, None) => SetupError::NoHomeLeft { player, edition },
            (_, _, Some((tile, other))) => {
                SetupError::SharedHome { tile, first: other.min(player), second: other.max(player) }
            }
            (Some(SpeciesName(name)), Some(tile), None) => {
                SetupError::ForeignHome { tile, species: name.clone() }
            }
            (Some(SpeciesName(name)), None, None) => {
                SetupError::NoHome { species: name.clone(), edition }
            }
        })
    }

    fn candidates<'a>(
        &self,
        seat: &Seat,
        roster: &'a [Species],
    ) -> Result<Vec<&'a Species>, SetupError> {
        let Some(SpeciesName(name)) = &seat.species else {
            return Ok(roster.iter().collect());
        };
        if let Some(species) = roster.iter().find(|species| species.has_id(name)) {
            return Ok(vec![species]);
        }
        let named: Vec<_> = roster.iter().filter(|species| species.answers_to(name)).collect();
        if !named.is_empty() {
            return Ok(named);
        }
        let playable = |s: &&Species| s.homes().iter().any(|&id| self.home_tile(id).is_some());
        Err(SetupError::UnknownSpecies {
            name: name.clone(),
            nearest: nearest(name, roster.iter().map(Species::id)).map(str::to_owned),
            known: roster.iter().filter(playable).map(|s| s.id().to_owned()).collect(),
        })
    }
}
