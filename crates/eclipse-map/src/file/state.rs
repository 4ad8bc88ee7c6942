//! The keys that a galaxy file and a view file share.

use std::collections::BTreeMap;

use hexgeo::{Hex, Rotation};
use hexgeo_files::form::{At, Field};
use hexgeo_files::json::{COORDINATE, list, same_word};
use hexgeo_files::text::quoted;
use hexgeo_files::{Code, draft};

use super::board::in_full;
use super::values::{EditionName, SpeciesName, each};
use crate::ability::Abilities;
use crate::boards::{Blueprints, Board};
use crate::ids::MAX_PLAYERS;
use crate::validate::{DraftPlayer, Pieces};
use crate::wormholes::Edges;
use crate::{
    CombatClass, DraftSector, Edition, Module, Player, PlayerId, Refit, Sector, Sheet, ShipClass,
    Ships, Species, Squares, Tile, TileId, TileSet, moved_tile,
};

/// Declares the draft of a file that has these keys, then its own. `$stack` gives `DraftStack`s.
macro_rules! state_draft {
    (#[$($doc:tt)*] struct $name:ident: $format:ident, $stack:ident { $($own:tt)* }) => {
        hexgeo_files::draft! {
            #[$($doc)*]
            #[derive(Default)]
            struct $name => [format = $format] {
                /// The word of the tile set; without one, "second_dawn" or "new_dawn".
                edition: Field<Option<super::values::EditionName>>,
                /// The opt-in modules that are on.
                modules: Field<Vec<Module>> => [optional],
                /// The players, in order of id.
                players: Field<Vec<Field<state::PlayerDraft>>> => [least = 2, most = 6, by_check],
                /// In order of placement.
                sectors: Field<Vec<Field<state::SectorDraft>>> => [most = TileSet::MAX_TILES],
                /// The inner, middle and outer stacks; one that is left out is empty.
                stacks: Field<std::collections::BTreeMap<Ring, Field<$stack>>>,
                /// The tiles drawn, between the two steps of exploring.
                hand: Option<crate::Hand>,
                /// The species of the players; the shipped ones if left out.
                species: Field<Vec<Field<species::SpeciesDraft>>>
                    => [optional, most = crate::SpeciesSet::MAX_SPECIES],
                /// What ancients, guardians and the defender have now; the tile set's if left out.
                neutral_blueprints: std::collections::BTreeMap<crate::CombatClass, crate::Refit> => [optional],
                /// All the tiles of the game; those of the shipped edition if left out.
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
                let neutral = crate::CombatClass::ALL.iter();
                let neutral = neutral.filter_map(|&class| Some((class, view.blueprint(None, class)?)));
                Self {
                    edition: Some(super::values::EditionName(view.tile_set().edition().to_owned())).into(),
                    modules: view.modules().to_vec().into(),
                    players: Field(Some(view.players().zip(view.boards.players).map(state::PlayerDraft::of).collect())),
                    sectors: Field(Some(view.sectors().map(state::SectorDraft::of).collect())),
                    stacks: Field(Some(Ring::EACH.map(|ring| (ring, stack(ring).into())).into())),
                    hand: view.hand,
                    species: Field(Some(used.into_iter().map(species::to_draft).collect())),
                    neutral_blueprints: board::in_full(neutral),
                    tile_set: Some(Embedded(view.tile_set().clone())).into(),
                    ..Default::default()
                }
            }

            /// As much as could be read. `None` only without a tile set or a list of sectors.
            fn into_draft(self, at: &At<'_>) -> Option<Draft> {
                let own_tiles = self.tile_set.0.map(|own| own.map(|Embedded(tiles)| tiles));
                // If the list is unreadable, no tile is blamed for its module as well.
                let modules = crate::setup::opt_ins(self.modules.0.unwrap_or(Module::ALL.to_vec()));
                let tiles = state::choose_tiles(self.edition.0, own_tiles, None, &modules, at);
                let sectors = self.sectors.0.map(|list| state::sectors(list, tiles.as_ref(), at));
                let own = self.species.0.and_then(|it| species::check_own(it, &at.key("species")));
                let players = self.players.0.zip(own).and_then(|(list, own)| {
                    let tiles = tiles.clone().unwrap_or_default();
                    state::players(list, &own, &tiles, sectors.as_deref().unwrap_or_default(), at)
                });
                let stacks = self.stacks.0.and_then(|mut stacks| {
                    let [inner, middle, outer] = Ring::EACH.map(|ring| match stacks.remove(&ring) {
                        Some(stack) => stack.0?.check(&at.key("stacks").key(ring.name())),
                        None => Some(DraftStack::default()),
                    });
                    Some([inner?, middle?, outer?])
                });
                let (tiles, sectors, hand) = (tiles?, sectors?, self.hand);
                let neutral = state::neutral(&tiles, &self.neutral_blueprints, at);
                Some(Draft { tiles, modules, players, sectors, stacks, hand, neutral, seed: 0 })
            }
        }
    };
}

pub(super) use state_draft;

/// The file's `own` tile set, or else `default` or the shipped one that `edition` names. An outer
/// `None` is a value that was wrong.
pub(super) fn choose_tiles(
    edition: Option<Option<EditionName>>,
    own: Option<Option<TileSet>>,
    default: Option<&TileSet>,
    modules: &[Module],
    at: &At<'_>,
) -> Option<TileSet> {
    let word = edition.as_ref().and_then(|name| Some(name.as_ref()?.0.as_str()));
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
    let tiles = default.filter(is_named).cloned().or_else(|| {
        let word = word.or_else(|| at.fail(Code::Missing, "the key \"edition\" is missing"))?;
        let names = Edition::ALL.iter().map(|edition| edition.name());
        word.parse()
            .map(Edition::tile_set)
            .ok()
            .or_else(|| unknown(word, names, &at.key("edition")))
    });
    tiles.map(|tiles| moved_tile::as_stored(tiles, modules, at))
}

/// The plain blueprints, with a file's figures for the neutral ones.
pub(super) fn neutral(
    tiles: &TileSet,
    refits: &BTreeMap<CombatClass, Refit>,
    at: &At<'_>,
) -> Blueprints {
    let mut blueprints = tiles.blueprints();
    for (&class, &refit) in refits {
        if !class.is_neutral() {
            let message = format_args!("the {class} is not neutral; each player has its blueprint");
            at.key("neutral_blueprints").key(class.name()).error(Code::Conflict, message);
        }
        blueprints[class as usize] = blueprints[class as usize].with(refit);
    }
    blueprints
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
        /// The id of one of the file's species, or of a shipped one.
        species: Field<SpeciesName>,
        /// The species' home that is on the map if left out.
        home: Field<Option<TileId>>,
        /// All that the player has now; the species' if left out.
        abilities: Option<Abilities>,
        /// What each class of the player's ships has now; a figure that is left out is as it starts.
        blueprints: BTreeMap<ShipClass, Refit> => [optional],
        /// All that scores and is not on the map.
        score: Option<Sheet>,
    }
}

impl PlayerDraft {
    pub(super) fn of((player, board): (Player<'_>, Board)) -> Field<Self> {
        let Player { id, species, home, abilities } = player;
        let (species, home) = (SpeciesName(species.id().to_owned()).into(), Some(home.tile).into());
        let blueprints = in_full(ShipClass::ALL.iter().copied().zip(board.blueprints));
        let (abilities, score) = (Some(abilities), Some(board.sheet));
        Self { id: id.into(), species, home, abilities, blueprints, score }.into()
    }
}

pub(super) fn players(
    list: Vec<Field<PlayerDraft>>,
    own: &[Species],
    tiles: &TileSet,
    sectors: &[DraftSector],
    at: &At<'_>,
) -> Option<Vec<DraftPlayer>> {
    let (roster, mut homes) = (crate::species::roster(own), Vec::new());
    each(list, |index, PlayerDraft { id, species, home, abilities, blueprints, score }| {
        let (at, seat) = (at.key("players").index(index), PlayerId::from_index(index));
        if let Some(id) = id.0.filter(|&id| id != seat) {
            let message = format!("expected {seat}, as players are numbered in order, found {id}");
            at.key("id").error(Code::Conflict, message);
        }
        let SpeciesName(word) = species.0?;
        let species = roster.iter().find(|species| species.has_id(&word)).cloned();
        let species = species
            .or_else(|| unknown(&word, roster.iter().map(Species::id), &at.key("species")))?;
        let placed = |id: &&TileId| !homes.contains(*id) && sectors.iter().any(|s| s.tile == **id);
        let home =
            home.0?.or(species.homes().iter().find(placed).or(species.homes().first()).copied())?;
        homes.push(home);
        let mut board = Board::new(&species, tiles, &tiles.blueprints());
        for (blueprint, &class) in board.blueprints.iter_mut().zip(ShipClass::ALL) {
            *blueprint = blueprint.with_entry(&blueprints, class);
        }
        board.sheet = score.unwrap_or_default();
        let abilities = abilities.unwrap_or(species.0.abilities);
        Some(DraftPlayer { home, abilities, species, board })
    })
}

draft! {
    pub(super) struct SectorDraft {
        /// The number printed on the tile.
        tile: TileId,
        /// The axial column; the centre is at 0.
        q: i32 => [range = COORDINATE],
        /// The axial row; the centre is at 0.
        r: i32 => [range = COORDINATE],
        /// How far the tile is turned; a step takes edge d to edge d + 1.
        rotation: Rotation,
        /// The edges with a wormhole, after rotation; worked out if left out.
        wormholes: Option<Edges>,
        /// The player whose disc is here.
        owner: Field<Option<PlayerId>>,
        /// How many squares of each kind hold a cube.
        cubes: Squares = Squares::NONE,
        /// The players' ships.
        ships: Vec<Field<ShipsDraft>> => [optional, most = MAX_PLAYERS * ShipClass::ALL.len()],
        /// The number of ancients.
        ancients: u8 = 0,
        /// The number of guardians.
        guardians: u8 = 0,
        /// Whether the centre's defender is here.
        defender: bool = false,
        /// Whether a discovery still lies here.
        discovery: bool = false,
        /// Whether an orbital has been built here.
        orbital: Field<bool> => [optional],
        /// Whether there is a warp portal here; as printed if left out.
        warp_portal: Option<bool>,
        /// Whether a monolith has been built here.
        monolith: bool => [omit],
    }
}

draft! {
    struct ShipsDraft {
        /// Whose ships they are.
        player: PlayerId,
        /// Their class.
        ship: ShipClass => [alias = "class"],
        /// How many there are.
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

/// As in a view.
impl serde::Serialize for Sector {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        SectorDraft::of(self).serialize(serializer)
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
