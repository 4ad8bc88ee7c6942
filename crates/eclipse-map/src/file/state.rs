//! The keys that a galaxy file and a view file share.

use hexgeo::json::{Node, Object, same_word};
use hexgeo::text::quoted;
use serde::Serialize;

use super::sector::{SectorForm, sector};
use super::species::{SpeciesForm, species_list};
use crate::player::Abilities;
use crate::setup::opt_ins;
use crate::species::roster;
use crate::validate::{DraftPlayer, DraftStack};
use crate::{
    Draft, DraftSector, Edition, Hand, Module, PlayerId, Ring, Species, TileId, TileSet, View,
};

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
pub(super) struct StateForm<'a, S> {
    edition: &'a str,
    /// The opt-in modules that are on.
    modules: &'a [Module],
    players: Vec<PlayerForm<'a>>,
    /// In order of placement.
    sectors: Vec<SectorForm>,
    stacks: StacksForm<S>,
    /// The tiles drawn, between the two steps of exploring.
    hand: Option<Hand>,
    /// The species of the players.
    species: Vec<SpeciesForm<'a>>,
    tile_set: &'a TileSet,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct PlayerForm<'a> {
    id: PlayerId,
    species: &'a str,
    home: TileId,
    abilities: Abilities,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema), schemars(inline))]
struct StacksForm<S> {
    inner: S,
    middle: S,
    outer: S,
}

impl<'a, S> StateForm<'a, S> {
    pub(super) fn of(view: &'a View, stack: impl FnMut(Ring) -> S) -> Self {
        let players = view.players().map(|player| PlayerForm {
            id: player.id,
            species: player.species.id(),
            home: player.home.tile,
            abilities: player.abilities,
        });
        let mut species: Vec<&Species> = Vec::new();
        for player in view.players() {
            if !species.contains(&player.species) {
                species.push(player.species);
            }
        }
        let [inner, middle, outer] = Ring::EACH.map(stack);
        Self {
            edition: view.tile_set().edition(),
            modules: view.modules(),
            players: players.collect(),
            sectors: view.sectors().map(SectorForm::of).collect(),
            stacks: StacksForm { inner, middle, outer },
            hand: view.hand,
            species: species.into_iter().map(SpeciesForm::of).collect(),
            tile_set: view.tile_set(),
        }
    }
}

/// The embedded `tile_set`, or else the shipped one that `edition` names, or else `default`.
pub(super) fn tile_set(
    object: Object<'_>,
    default: Option<TileSet>,
    read: fn(Node<'_>) -> Option<TileSet>,
) -> Option<TileSet> {
    let edition = object.optional("edition");
    let is_named = |tiles: &TileSet| {
        edition
            .is_none_or(|node| node.as_text().is_some_and(|word| same_word(word, tiles.edition())))
    };
    match (object.optional("tile_set"), edition) {
        (Some(node), _) => {
            let tiles = read(node)?;
            if let Some(edition) = edition.filter(|_| !is_named(&tiles)) {
                let own = quoted(tiles.edition());
                edition.expected::<()>(format_args!("{own}, the edition of \"tile_set\""));
            }
            Some(tiles)
        }
        _ if default.as_ref().is_some_and(is_named) => default,
        _ => object.read("edition").map(Edition::tile_set),
    }
}

/// Reads as much as can be read. `None` only without a tile set or a list of sectors.
pub(super) fn draft(
    object: Object<'_>,
    stack: fn(Node<'_>) -> Option<DraftStack>,
) -> Option<Draft> {
    let tiles = tile_set(object, None, super::tiles::read_without_advice);
    let modules = object.read_or("modules", Vec::new());
    let sectors = object.required("sectors").and_then(|node| {
        let entries = node.items_up_to(TileSet::MAX_TILES)?;
        Some(entries.map(|node| sector(node, tiles.as_ref())).collect::<Vec<_>>())
    });
    let species = object.map_or("species", Vec::new(), species_list);
    let players = object.required("players").and_then(|node| {
        players(node, species.as_deref()?, sectors.as_deref().unwrap_or_default())
    });
    let stacks = object.required("stacks").and_then(|node| {
        let rings = node.object(&["inner", "middle", "outer"])?;
        let [inner, middle, outer] =
            Ring::EACH.map(|ring| rings.map_or(ring.name(), DraftStack::default(), stack));
        Some([inner?, middle?, outer?])
    });
    let hand = object.read_or("hand", None).flatten();
    Some(Draft {
        tiles: tiles?,
        // If the list is unreadable, no tile is blamed for its module as well.
        modules: opt_ins(modules.unwrap_or(Module::ALL.to_vec())),
        players,
        sectors: sectors?,
        stacks,
        hand,
        seed: 0,
    })
}

/// The keys of a stack that both files have, around the face-down tiles under `key`.
pub(super) fn stack(object: Object<'_>, key: &str) -> Option<DraftStack> {
    let [draw, discard] = [key, "discard"].map(|key| {
        object.map_or(key, Vec::new(), |node| node.list(TileSet::MAX_TILES, Node::read))
    });
    let reshuffles = object.read_or("reshuffles", 0);
    Some(DraftStack { draw: draw?, discard: discard?, reshuffles: reshuffles?, size: None })
}

fn players(node: Node<'_>, own: &[Species], sectors: &[DraftSector]) -> Option<Vec<DraftPlayer>> {
    let count = node.items()?.len();
    if count > crate::ids::MAX_PLAYERS {
        return node.fail(format_args!("a game has 2 to 6 players, not {count}"));
    }
    let roster = roster(own);
    let known = || roster.iter();
    let mut homes = Vec::new();
    let mut seats = (0..).map(PlayerId::from_index);
    node.list(count, |node| {
        let seat = seats.next()?;
        let object = node.object(&["id", "species", "home", "abilities"])?;
        let id = object.required("id").and_then(|node| match node.as_int() {
            Some(id) if id == seat.number().into() => Some(()),
            _ => node.expected(format_args!("{seat}, as players are numbered in order from 1")),
        });
        let species = object.required("species").and_then(|node| {
            let word = node.text()?;
            known().find(|s| s.has_id(word)).or_else(|| node.not_one_of(known().map(Species::id)))
        });
        let (home, abilities) = (object.read_or("home", None), object.read_or("abilities", None));
        let species = species?.clone();
        let placed = |id: &&TileId| !homes.contains(*id) && sectors.iter().any(|s| s.tile == **id);
        let home =
            home?.or(species.homes().iter().find(placed).or(species.homes().first()).copied())?;
        homes.push(home);
        let abilities = abilities?.unwrap_or(species.0.abilities);
        id.map(|()| DraftPlayer { species, home, abilities })
    })
}
