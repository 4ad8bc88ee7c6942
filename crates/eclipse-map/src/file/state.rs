//! The keys that a galaxy file and a view file share.

use hexgeo::{Hex, Rotation};
use hexgeo_files::form::{At, Field};
use hexgeo_files::json::{COORDINATE, list, same_word};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, draft};

use super::values::each;
use crate::ability::Abilities;
use crate::ids::MAX_PLAYERS;
use crate::validate::{DraftPlayer, Pieces};
use crate::wormholes::Edges;
use crate::{
    DraftSector, Edition, Player, PlayerId, Sector, ShipClass, Ships, Species, Squares, Tile,
    TileId, TileSet,
};

/// Declares the draft of a file that has these keys, then its own. `$stack` gives `DraftStack`s.
macro_rules! state_draft {
    (#[$($doc:tt)*] struct $name:ident: $format:ident, $stack:ident { $($own:tt)* }) => {
        hexgeo_files::draft! {
            #[$($doc)*]
            #[derive(Default)]
            struct $name => [format = $format] {
                /// The word of the tile set; without one, "second_dawn" or "new_dawn".
                edition: Field<Option<String>>,
                /// The opt-in modules that are on.
                modules: Field<Vec<Module>> => [optional],
                players: Field<Vec<Field<state::PlayerDraft>>> => [least = 2, most = 6, by_check],
                /// In order of placement.
                sectors: Field<Vec<Field<state::SectorDraft>>> => [most = TileSet::MAX_TILES],
                stacks: Field<std::collections::BTreeMap<Ring, Field<$stack>>>,
                /// The tiles drawn, between the two steps of exploring.
                hand: Option<crate::Hand>,
                /// The species of the players; the shipped ones if left out.
                species: Field<Vec<Field<species::SpeciesDraft>>>
                    => [optional, most = crate::SpeciesSet::MAX_SPECIES],
                tile_set: Field<Option<Embedded>>,
                $($own)*
            }
        }

        impl $name {
            #[allow(clippy::needless_update, reason = "a view has no keys of its own")]
            fn of(view: &View, stack: impl Fn(Ring) -> $stack) -> Self {
                let mut used: Vec<&crate::Species> = Vec::new();
                for species in view.players().map(|player| player.species) {
                    used.extend(Some(species).filter(|species| !used.contains(species)));
                }
                Self {
                    edition: Some(view.tile_set().edition().to_owned()).into(),
                    modules: view.modules().to_vec().into(),
                    players: Field(Some(view.players().map(state::PlayerDraft::of).collect())),
                    sectors: Field(Some(view.sectors().map(state::SectorDraft::of).collect())),
                    stacks: Field(Some(Ring::EACH.map(|ring| (ring, stack(ring).into())).into())),
                    hand: view.hand,
                    species: Field(Some(used.into_iter().map(species::to_draft).collect())),
                    tile_set: Some(Embedded(view.tile_set().clone())).into(),
                    ..Default::default()
                }
            }

            /// As much as could be read. `None` only without a tile set or a list of sectors.
            fn into_draft(self, at: &At<'_>) -> Option<Draft> {
                let own_tiles = self.tile_set.0.map(|own| own.map(|Embedded(tiles)| tiles));
                let tiles = state::choose_tiles(self.edition.0, own_tiles, None, at);
                let sectors = self.sectors.0.map(|list| state::sectors(list, tiles.as_ref(), at));
                let own = self.species.0.and_then(|it| species::check_list(it, &at.key("species")));
                let players = self.players.0.zip(own).and_then(|(list, own)| {
                    state::players(list, &own, sectors.as_deref().unwrap_or_default(), at)
                });
                let stacks = self.stacks.0.and_then(|mut stacks| {
                    let [inner, middle, outer] = Ring::EACH.map(|ring| match stacks.remove(&ring) {
                        Some(stack) => stack.0?.check(&at.key("stacks").key(ring.name())),
                        None => Some(DraftStack::default()),
                    });
                    Some([inner?, middle?, outer?])
                });
                // If the list is unreadable, no tile is blamed for its module as well.
                let modules = crate::setup::opt_ins(self.modules.0.unwrap_or(Module::ALL.to_vec()));
                let (tiles, sectors) = (tiles?, sectors?);
                Some(Draft { tiles, modules, players, sectors, stacks, hand: self.hand, seed: 0 })
            }
        }
    };
}

pub(super) use state_draft;

/// The file's `own` tile set, or else `default` or the shipped one that `edition` names. An outer
/// `None` is a value that was wrong.
pub(super) fn choose_tiles(
    edition: Option<Option<String>>,
    own: Option<Option<TileSet>>,
    default: Option<&TileSet>,
    at: &At<'_>,
) -> Option<TileSet> {
    let word = edition.as_ref().and_then(Option::as_deref);
    let is_named = |tiles: &&TileSet| word.is_none_or(|word| same_word(word, tiles.edition()));
    if let Some(tiles) = own? {
        if let Some(found) = word.filter(|_| !is_named(&&tiles)).map(quoted) {
            let own = quoted(tiles.edition());
            let message = format!("expected {own}, the edition of \"tile_set\", found {found}");
            at.key("edition").error(Code::Conflict, message);
        }
        return Some(tiles);
    }
    edition.as_ref()?;
    default.filter(is_named).cloned().or_else(|| {
        let word = word.or_else(|| at.fail(Code::Missing, "the key \"edition\" is missing"))?;
        let names = Edition::ALL.iter().map(|edition| edition.name());
        word.parse()
            .map(Edition::tile_set)
            .ok()
            .or_else(|| unknown(word, names, &at.key("edition")))
    })
}

fn unknown<'n, T>(
    word: &str,
    known: impl Iterator<Item = &'n str> + Clone,
    at: &At<'_>,
) -> Option<T> {
    at.unknown(
        format_args!("expected {}, found {}", list(known.clone()), quoted(word)),
        word,
        known,
    )
}

draft! {
    pub(super) struct PlayerDraft {
        /// Players are numbered in order from 1.
        id: Field<PlayerId>,
        species: Field<String>,
        /// The species' home that is on the map if left out.
        home: Field<Option<TileId>>,
        /// The species' if left out.
        abilities: Option<Abilities>,
    }
}

impl PlayerDraft {
    pub(super) fn of(Player { id, species, home, abilities }: Player<'_>) -> Field<Self> {
        let (species, home) = (species.id().to_owned().into(), Some(home.tile).into());
        Self { id: id.into(), species, home, abilities: Some(abilities) }.into()
    }
}

pub(super) fn players(
    list: Vec<Field<PlayerDraft>>,
    own: &[Species],
    sectors: &[DraftSector],
    at: &At<'_>,
) -> Option<Vec<DraftPlayer>> {
    let (roster, mut homes) = (crate::species::roster(own), Vec::new());
    each(list, |index, PlayerDraft { id, species, home, abilities }| {
        let (at, seat) = (at.key("players").index(index), PlayerId::from_index(index));
        if let Some(id) = id.0.filter(|&id| id != seat) {
            let message = format!("expected {seat}, as players are numbered in order, found {id}");
            at.key("id").error(Code::Conflict, message);
        }
        let word = species.0?;
        let species = roster.iter().find(|species| species.has_id(&word)).cloned();
        let species = species
            .or_else(|| unknown(&word, roster.iter().map(Species::id), &at.key("species")))?;
        let placed = |id: &&TileId| !homes.contains(*id) && sectors.iter().any(|s| s.tile == **id);
        let home =
            home.0?.or(species.homes().iter().find(placed).or(species.homes().first()).copied())?;
        homes.push(home);
        Some(DraftPlayer { home, abilities: abilities.unwrap_or(species.0.abilities), species })
    })
}

draft! {
    pub(super) struct SectorDraft {
        tile: TileId,
        q: i32 => [range = COORDINATE],
        r: i32 => [range = COORDINATE],
        rotation: Rotation,
        /// The edges with a wormhole, after rotation; worked out if left out.
        wormholes: Option<Edges>,
        owner: Field<Option<PlayerId>>,
        cubes: Squares = Squares::NONE,
        ships: Vec<Field<ShipsDraft>> => [optional, most = MAX_PLAYERS * ShipClass::ALL.len()],
        ancients: u8 = 0,
        guardians: u8 = 0,
        defender: bool = false,
        discovery: bool = false,
        orbital: Field<bool> => [optional],
        /// As printed if left out.
        warp_portal: Option<bool>,
        monolith: bool => [omit],
    }
}

draft! {
    struct ShipsDraft {
        player: PlayerId,
        ship: ShipClass => [alias = "class"],
        count: u8 = 1 => [range = 1..=u8::MAX],
    }
}

impl SectorDraft {
    pub(super) fn of(sector: &Sector) -> Field<Self> {
        let ships = sector.fleets().flat_map(|(player, ships)| {
            ships.iter().map(move |(ship, count)| ShipsDraft { player, ship, count }.into())
        });
        Field::from(Self {
            tile: sector.tile,
            q: sector.cell.q,
            r: sector.cell.r,
            rotation: sector.rotation,
            wormholes: Some(Edges(sector.wormholes)),
            owner: sector.owner.into(),
            cubes: sector.cubes,
            ships: ships.collect(),
            ancients: sector.ancients,
            guardians: sector.guardians,
            defender: sector.defender,
            discovery: sector.discovery,
            orbital: sector.has_orbital().into(),
            warp_portal: Some(sector.warp_portal),
            monolith: sector.monolith,
        })
    }

    fn check(self, tiles: Option<&TileSet>, at: &At<'_>) -> Option<DraftSector> {
        let Self { tile, q, r, rotation, cubes, ancients, guardians, defender, discovery, .. } =
            self;
        let mut ships = [Ships::NONE; MAX_PLAYERS];
        each(self.ships, |index, ShipsDraft { player, ship, count }| {
            if ships[player.index()][ship] > 0 {
                let message = format_args!("player {player} has a second entry for {ship}");
                return at.key("ships").index(index).fail(Code::Repeated, message);
            }
            ships[player.index()].set(ship, count);
            Some(())
        });
        let printed = tiles.and_then(|tiles| tiles.tile(tile));
        let turned = printed.map(Tile::wormholes).unwrap_or_default().rotated(rotation);
        let wormholes = self.wormholes.map_or(turned, |Edges(edges)| edges);
        let warp_portal = self.warp_portal.unwrap_or(printed.is_some_and(Tile::has_warp_portal));
        let (cell, owner, orbital) = (Hex::new(q, r), self.owner.0?, self.orbital.0?);
        let pieces = Pieces {
            cubes,
            ships,
            ancients,
            guardians,
            defender,
            discovery,
            orbital,
            warp_portal,
            monolith: self.monolith,
        };
        Some(DraftSector { tile, cell, rotation, wormholes, owner, pieces, unread: false })
    }
}

/// An entry that could not be read keeps its place in the list.
pub(super) fn sectors(
    list: Vec<Field<SectorDraft>>,
    tiles: Option<&TileSet>,
    at: &At<'_>,
) -> Vec<DraftSector> {
    let check = |(index, entry): (usize, Field<SectorDraft>)| {
        entry.0?.check(tiles, &at.key("sectors").index(index))
    };
    list.into_iter()
        .enumerate()
        .map(check)
        .map(|it| it.unwrap_or_else(DraftSector::unread))
        .collect()
}
