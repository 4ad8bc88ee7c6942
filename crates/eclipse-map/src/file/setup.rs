//! `eclipse_setup`.

use hexgeo::json::{Decode, Format, Kind, Node, Object};
use hexgeo::{Report, Rotation};
use serde::Serialize;

use super::state::tile_set;
use super::values::{MAX_NAME, text};
use super::{file_type, serialize_as};
use crate::ids::{MAX_PLAYERS, MIN_PLAYERS};
use crate::setup::opt_ins;
use crate::{
    Edition, Guardian, Module, Seat, Setup, SpeciesSet, Start, TileId, TileSet, ZoneLayout,
};

pub(super) const SETUP: Format = Format::typed("eclipse_setup");

/// Far more than a table has room for, so that the real limits can speak for themselves.
const MAX_LISTED: usize = 64;

/// How a game of Eclipse starts.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub(super) struct SetupForm<'a> {
    /// "second_dawn" (the default) or "new_dawn"; or the edition of the tile set below.
    edition: Option<&'a str>,
    /// 2 to 6; if left out, the number of seats, or 4.
    players: Option<usize>,
    #[serde(default)]
    seats: Vec<SeatForm<'a>>,
    /// Exactly these; random ones on the empty starting spots if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    guardians: Option<Vec<GuardianForm>>,
    #[serde(default)]
    modules: Vec<Module>,
    /// The layout in which zone ids are looked up; "regular" if left out.
    layout: Option<LayoutChoice<'a>>,
    /// Your own species, beside the shipped ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    species_set: Option<&'a SpeciesSet>,
    /// Your own tiles, instead of a shipped edition's.
    #[serde(skip_serializing_if = "Option::is_none")]
    tile_set: Option<&'a TileSet>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct SeatForm<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    species: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    home: Option<TileId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rotation: Option<Rotation>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
struct GuardianForm {
    tile: TileId,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<Start>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(untagged)]
enum LayoutChoice<'a> {
    Shipped(&'a str),
    Own(&'a ZoneLayout),
}

fn form(setup: &Setup) -> SetupForm<'_> {
    let Setup { tiles, layout, .. } = setup;
    let seats = setup.seats.iter().map(|seat| SeatForm {
        species: seat.species.as_deref(),
        home: seat.home,
        start: seat.start,
        rotation: seat.rotation,
    });
    let guardian = |&Guardian { tile, start }: &Guardian| GuardianForm { tile, start };
    let shipped_tiles = tiles.edition().parse().is_ok_and(|e: Edition| e.tile_set() == *tiles);
    let shipped_layout = ZoneLayout::shipped(layout.name()).as_ref() == Some(layout);
    SetupForm {
        edition: Some(tiles.edition()),
        players: Some(setup.players),
        seats: seats.collect(),
        guardians: setup.guardians.as_ref().map(|list| list.iter().map(guardian).collect()),
        modules: setup.modules.clone(),
        layout: Some(match shipped_layout {
            true => LayoutChoice::Shipped(layout.name()),
            false => LayoutChoice::Own(layout),
        }),
        species_set: setup.own_species.as_ref(),
        tile_set: (!shipped_tiles).then_some(tiles),
    }
}

file_type!(Setup, SETUP);
serialize_as!(Setup, |setup| SETUP.tag(form(setup)));

impl Setup {
    /// Reads a setup file whose missing keys are filled in from this setup, with its warnings.
    /// That is how a setup file can use tiles or species that are in files of their own.
    ///
    /// # Errors
    ///
    /// Every problem in the file, each with its JSON path.
    pub fn overlay_json(&self, json: impl AsRef<[u8]>) -> Result<(Self, Report), Report> {
        SETUP.load(json.as_ref(), |node| overlay(self, node))
    }
}

impl Decode for Setup {
    fn decode(node: Node<'_>) -> Option<Self> {
        overlay(&Self::default(), node)
    }
}

fn overlay(base: &Setup, node: Node<'_>) -> Option<Setup> {
    let object = SETUP.open(
        node,
        &[
            "edition",
            "players",
            "seats",
            "guardians",
            "modules",
            "layout",
            "species_set",
            "tile_set",
        ],
    )?;
    let base = base.clone();
    let tiles = tile_set(object, Some(base.tiles), named_or_whole);
    let own_species = object.read_or("species_set", base.own_species);
    let layout = object.map_or("layout", base.layout, layout);
    let modules = object.read_or("modules", base.modules).map(opt_ins);
    // A seat or guardian that cannot be read is left open, so that the others are still checked.
    let seats = object.map_or("seats", base.seats, |list| {
        Some(list.items_up_to(MAX_LISTED)?.map(|node| seat(node).unwrap_or_default()).collect())
    });
    let guardians = object
        .map_or("guardians", base.guardians, |list| list.list(MAX_LISTED, guardian).map(Some));
    let listed =
        seats.as_ref().map(Vec::len).filter(|&n| n > 0 && object.optional("seats").is_some());
    let players = object.map_or("players", listed.unwrap_or(base.players), |node| {
        let count = node.as_int().and_then(|count| usize::try_from(count).ok());
        count.or_else(|| node.expected("a number of players from 2 to 6"))
    });
    let setup = Setup {
        players: players.unwrap_or(MAX_PLAYERS),
        tiles: tiles?,
        own_species: own_species?,
        seats: seats.unwrap_or_default(),
        guardians: guardians.flatten(),
        modules: modules.unwrap_or_else(|| opt_ins(Module::ALL.iter().copied())),
        layout: layout?,
    };
    let mut report = Report::new();
    let counted = players.is_some_and(|count| (MIN_PLAYERS..=MAX_PLAYERS).contains(&count));
    for fault in setup.lay_out(0).err().into_iter().flatten() {
        if counted || !fault.error.depends_on_players() {
            report.error(fault.path, fault.error);
        }
    }
    node.attach(report);
    Some(setup)
}

fn named_or_whole(node: Node<'_>) -> Option<TileSet> {
    match node.as_text().map(str::parse) {
        None => node.read(),
        Some(Ok(edition)) => Some(Edition::tile_set(edition)),
        Some(Err(_)) => node.expected(
            "second_dawn, new_dawn or a whole tile set (a file of tiles is given beside the setup, \
             as with --tiles)",
        ),
    }
}

fn layout(node: Node<'_>) -> Option<ZoneLayout> {
    match node.as_text() {
        Some(name) => {
            ZoneLayout::shipped(name).or_else(|| node.not_one_of(["regular", "legacy"].into_iter()))
        }
        None => node.read(),
    }
}

/// An optional key; a wrong value has been reported, and counts as absent.
fn lenient<T: Decode>(object: Object<'_>, key: &str) -> Option<T> {
    object.optional(key)?.read()
}

fn seat(node: Node<'_>) -> Option<Seat> {
    if node.kind() == Kind::Text {
        return text(node, MAX_NAME).map(Seat::new);
    }
    let object = node.object(&["species", "home", "start|at|zone|cell", "rotation"])?;
    Some(Seat {
        species: object.optional("species").and_then(|node| text(node, MAX_NAME)),
        home: lenient(object, "home"),
        start: lenient(object, "start"),
        rotation: lenient(object, "rotation"),
    })
}

fn guardian(node: Node<'_>) -> Option<Guardian> {
    if node.kind() != Kind::Object {
        return node.read().map(Guardian::new);
    }
    let object = node.object(&["tile", "start|at|zone|cell"])?;
    let start = lenient(object, "start");
    Some(Guardian { tile: object.read("tile")?, start })
}
