//! `eclipse_setup`.

use hexgeo_files::form::{At, Either, Field, Form, Key, Schemas, Value};
use hexgeo_files::json::{Format, Node};
use hexgeo_files::{Report, checked, draft, file_type, words};

use super::state::choose_tiles;
use super::values::EditionName;
use crate::ids::{MAX_PLAYERS, MIN_PLAYERS};
use crate::setup::{Known, opt_ins};
use crate::{Edition, Guardian, Module, Seat, Setup, SpeciesSet, TileSet, ZoneLayout};

pub(super) const SETUP: Format = Format::typed("eclipse_setup").up_to(3);

/// Far more than a table has room for, so that the real limits can speak for themselves.
const MAX_LISTED: usize = 64;

draft! {
    /// How a game of Eclipse starts.
    struct SetupDraft => [format = SETUP] {
        /// "second_dawn" (the default) or "new_dawn"; or the edition of the tile set below.
        edition: Field<Option<EditionName>>,
        /// If left out, the number of seats, or 4.
        players: Field<Option<u64>>
            => [range = 2..=6, by_check, expected = "a number of players from 2 to 6"],
        /// The first seats, each a species or an object.
        seats: Option<Vec<Field<Seat>>> => [most = MAX_LISTED],
        /// Exactly these; random ones on the empty starting spots if left out.
        guardians: Option<Vec<Field<Guardian>>> => [omit, most = MAX_LISTED],
        /// The opt-in modules whose tiles are shuffled in.
        modules: Field<Option<Vec<Module>>>,
        /// The layout in which zone ids are looked up; "regular" if left out.
        layout: Field<Option<Either<LayoutName, ZoneLayout>>>,
        /// Your own species, beside the shipped ones.
        species_set: Field<Option<SpeciesSet>> => [omit],
        /// Your own tiles, instead of a shipped edition's.
        tile_set: Field<Option<Either<ShippedTiles, TileSet>>> => [omit],
    }
}

words! {
    enum LayoutName {
        Regular = "regular",
        Legacy = "legacy",
    }
}

/// An edition, where people are apt to put the name of a file.
#[derive(serde::Serialize)]
struct ShippedTiles(Edition);

impl Form for ShippedTiles {
    fn decode(node: Node<'_>) -> Option<Self> {
        node.as_text().and_then(|word| word.parse().ok()).map(Self).or_else(|| {
            node.expected(
                "second_dawn, new_dawn or a whole tile set (a file of tiles is given beside the \
                 setup, as with --tiles)",
            )
        })
    }

    fn schema(key: &Key, schemas: &mut Schemas) -> Value {
        Edition::schema(key, schemas)
    }
}

/// Whatever could not be read is left open, so that the rest is still checked.
fn overlay(base: Setup, draft: SetupDraft, at: &At<'_>) -> Option<Setup> {
    let own_tiles = draft.tile_set.0.map(|tiles| match tiles? {
        Either::Short(ShippedTiles(edition)) => Some(edition.tile_set()),
        Either::Long(tiles) => Some(tiles),
    });
    let modules = draft.modules.0.map(|modules| modules.unwrap_or(base.modules));
    let modules = opt_ins(modules.unwrap_or(Module::ALL.to_vec()));
    let tiles = choose_tiles(draft.edition.0, own_tiles, Some(&base.tiles), &modules, at);
    let layout = draft.layout.0.and_then(|layout| match layout {
        None => Some(base.layout),
        Some(Either::Short(name)) => ZoneLayout::shipped(name.name()),
        Some(Either::Long(layout)) => Some(layout),
    });
    let listed = draft.seats.as_ref().map(Vec::len).filter(|&seats| seats > 0);
    let players = draft.players.0.map(|players| match players {
        Some(players) => usize::try_from(players).unwrap_or(usize::MAX),
        None => listed.unwrap_or(base.players),
    });
    let seats = draft.seats.map(|list| list.into_iter().map(|seat| seat.0.unwrap_or_default()));
    let guardians =
        draft.guardians.map(|list| list.into_iter().map(|guardian| guardian.0).collect());
    let known = Known {
        players: players.is_some_and(|count| (MIN_PLAYERS..=MAX_PLAYERS).contains(&count)),
        tiles: tiles.is_some(),
        species: draft.species_set.0.is_some(),
        layout: layout.is_some(),
    };
    let setup = Setup {
        players: players.unwrap_or(MAX_PLAYERS),
        tiles: tiles.unwrap_or(base.tiles),
        own_species: draft.species_set.0.flatten().or(base.own_species),
        seats: seats.map_or(base.seats, Iterator::collect),
        guardians: guardians.unwrap_or(base.guardians),
        modules,
        layout: layout.unwrap_or_default(),
    };
    at.adopt(setup.problems(known));
    Some(setup)
}

fn to_draft(setup: &Setup) -> SetupDraft {
    let Setup { players, tiles, own_species, seats, guardians, modules, layout } = setup.clone();
    let is_shipped = tiles.edition().parse().is_ok_and(|e: Edition| e.tile_set() == tiles);
    let name =
        LayoutName::ALL.iter().find(|it| ZoneLayout::shipped(it.name()) == Some(layout.clone()));
    SetupDraft {
        edition: Some(EditionName(tiles.edition().to_owned())).into(),
        players: Some(players as u64).into(),
        seats: Some(seats.into_iter().map(Field::from).collect()),
        guardians: guardians.map(|list| list.into_iter().map(Field::from).collect()),
        modules: Some(modules).into(),
        layout: Some(name.copied().map_or(Either::Long(layout), Either::Short)).into(),
        species_set: own_species.into(),
        tile_set: (!is_shipped).then_some(Either::Long(tiles)).into(),
    }
}

checked!(Setup as SetupDraft, |draft, at| overlay(Setup::default(), draft, at), to_draft);
file_type!(Setup, SETUP);

impl Setup {
    /// Reads a setup file whose missing keys are filled in from this setup, with its warnings.
    /// That is how a setup file can use tiles or species that are in files of their own.
    ///
    /// # Errors
    ///
    /// Every problem in the file, each with its JSON path.
    pub fn overlay_json(&self, json: impl AsRef<[u8]>) -> Result<(Self, Report), Report> {
        SETUP.load(json.as_ref(), |node| overlay(self.clone(), node.read()?, &node.into()))
    }
}
